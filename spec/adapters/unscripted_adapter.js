// dicerules verify yahtzee -- node unscripted_adapter.js
const { Game } = require("./unscripted_game.js");

let game;
/** @param {string[]} words */
function answer([request, ...words]) {
  if (request === "start" && words[0] !== "1") return "refused";
  if (request === "start") { game = new Game(); return "ok"; }
  if (request === "throw") return game.roll(words.map(Number)) ? game.dice.join(" ") : "refused";
  if (request === "take") return game.take(words[0]) ? "ok" : "refused";
  if (request === "totals") return game.card.total();
  return "unsupported";
}
const lines = require("node:readline").createInterface({ input: process.stdin });
lines.on("line", (line) => process.stdout.write(`${answer(line.split(" "))}\n`));
