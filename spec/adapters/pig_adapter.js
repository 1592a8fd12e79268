// dicerules verify pig -- node pig_adapter.js
const { Pig } = require("./pig.js");
let game;
function answer([request, number]) {
  if (request === "start") { game = new Pig(Number(number)); return "ok"; }
  if (request === "roll") return game.roll(Number(number)) ? "ok" : "refused";
  if (request === "hold") return game.hold() ? "ok" : "refused";
  if (request === "totals") return game.scores.join(" ");
  if (request === "player") return game.current + 1;
  if (request === "winners") return game.winner < 0 ? "none" : game.winner + 1;
  return "unsupported";
}
const lines = require("node:readline").createInterface({ input: process.stdin });
lines.on("line", (line) => process.stdout.write(`${answer(line.split(" "))}\n`));
