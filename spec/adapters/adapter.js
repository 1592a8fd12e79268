// dicerules verify yahtzee -- node adapter.js
const { Scorecard, points } = require("./game.js");

let card;
function answer(line) {
  const [request, box, ...faces] = line.split(" ");
  const dice = faces.map(Number);
  if (request === "score") return points(dice, box);
  if (request === "new") { card = new Scorecard(); return "ok"; }
  if (request === "fill") return card.fill(dice, box) ? card.total() : "refused";
  return "unsupported";
}
const lines = require("node:readline").createInterface({ input: process.stdin });
lines.on("line", (line) => process.stdout.write(`${answer(line)}\n`));
