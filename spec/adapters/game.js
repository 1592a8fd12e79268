// A Yahtzee scorecard with the forced joker. It stands for your own code.
const UPPER = ["ones", "twos", "threes", "fours", "fives", "sixes"];
const FIXED = { "full-house": 25, "small-straight": 30, "large-straight": 40, yahtzee: 50 };
const LOWER = ["three-of-a-kind", "four-of-a-kind", ...Object.keys(FIXED), "chance"];

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

function points(dice, box, joker = false) {
  if (UPPER.includes(box)) return sum(dice.filter((die) => UPPER[die - 1] === box));
  const counts = [0, 0, 0, 0, 0, 0];
  for (const die of dice) counts[die - 1]++;
  const most = Math.max(...counts);
  const present = counts.map((count) => (count ? "x" : ".")).join("");
  const fits = {
    "three-of-a-kind": most >= 3,
    "four-of-a-kind": most >= 4,
    "full-house": most === 3 && counts.includes(2),
    "small-straight": present.includes("xxxx"),
    "large-straight": present.includes("xxxxx"),
    yahtzee: most === 5,
    chance: true,
  };
  return fits[box] || joker ? (FIXED[box] ?? sum(dice)) : 0;
}

class Scorecard {
  boxes = new Map();
  yahtzeeBonus = 0;

  // Returns false, and changes nothing, if the move is illegal.
  fill(dice, box) {
    const isOpen = (name) => !this.boxes.has(name);
    const joker = dice.every((die) => die === dice[0]) && !isOpen("yahtzee");
    const allowed = joker
      ? [[UPPER[dice[0] - 1]], LOWER, UPPER].find((boxes) => boxes.some(isOpen))
      : [...UPPER, ...LOWER];
    if (!isOpen(box) || !allowed?.includes(box)) return false;
    if (joker && this.boxes.get("yahtzee") === 50) this.yahtzeeBonus += 100;
    this.boxes.set(box, points(dice, box, joker));
    return true;
  }

  total() {
    const upper = sum(UPPER.map((box) => this.boxes.get(box) ?? 0));
    return sum([...this.boxes.values()]) + this.yahtzeeBonus + (upper >= 63 ? 35 : 0);
  }
}

module.exports = { Scorecard, points };
