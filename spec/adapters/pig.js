// A game of Pig. It stands for your own code. An illegal move returns false and changes nothing.
const GOAL = 100;

class Pig {
  current = 0;
  turnTotal = 0;

  constructor(players) {
    this.scores = Array(players).fill(0);
  }

  // The winner's index, or -1 while the game goes on.
  get winner() {
    return this.scores.findIndex((score) => score >= GOAL);
  }

  roll(face = 1 + Math.floor(Math.random() * 6)) {
    if (this.winner >= 0) return false;
    if (face === 1) this.#passDie();
    else this.turnTotal += face;
    return true;
  }

  hold() {
    if (this.turnTotal === 0) return false;
    this.scores[this.current] += this.turnTotal;
    this.#passDie();
    return true;
  }

  #passDie() {
    this.turnTotal = 0;
    this.current = (this.current + 1) % this.scores.length;
  }
}

module.exports = { Pig };
