// A game of Yahtzee whose dice cannot be scripted. It stands for your own program.
const { randomInt } = require("node:crypto");
const { Scorecard } = require("./game.js");

class Game {
  card = new Scorecard();
  /** @type {number[]} */
  dice = [];
  rolls = 0;

  /** Returns false if the roll is illegal. @param {number[]} keep */
  roll(keep) {
    const count = (dice, face) => dice.filter((die) => die === face).length;
    const showing = keep.every((face) => count(keep, face) <= count(this.dice, face));
    if (this.rolls === 3 || !showing || this.card.boxes.size === 13) return false;
    this.dice = [...keep];
    while (this.dice.length < 5) this.dice.push(randomInt(1, 7));
    this.rolls += 1;
    return true;
  }

  /** Returns false if the box cannot be used. @param {string} box */
  take(box) {
    if (this.rolls === 0 || !this.card.fill(this.dice, box)) return false;
    this.dice = [];
    this.rolls = 0;
    return true;
  }
}

module.exports = { Game };
