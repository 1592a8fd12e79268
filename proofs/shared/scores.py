"""Every box scored a second time, from the prose of the rules and none of their code.

These functions take dice in any order.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from proofs.shared.sources import CORNELL

Dice = tuple[int, ...]
FACES = (1, 2, 3, 4, 5, 6)
SIDES = len(FACES)
DICE = 5
ROLLS = 3
LOW, HIGH = FACES[:-1], FACES[1:]
RUNS_OF_FOUR = (FACES[:4], FACES[1:5], FACES[2:])


@dataclass(frozen=True, eq=False)
class Scoring:
    """What a box pays, in words and as a function, and what its fit depends on."""

    pays: str
    score: Callable[[Dice], int]
    kind: Literal["face", "any", "shape", "alike", "runs"]
    face: int = 0
    runs: tuple[Dice, ...] = ()

    def fits(self, dice: Dice) -> bool:
        return self.score(dice) > 0


def shape(dice: Dice) -> Dice:
    """The sizes of the matching sets, largest first: (3, 2) for a full house."""
    return tuple(sorted(filter(None, map(dice.count, FACES)), reverse=True))


def largest(dice: Dice) -> int:
    """The size of the largest matching set."""
    return max(map(dice.count, FACES))


def commonest(dice: Dice) -> int:
    """The face that shows most often, the highest among equals."""
    return max(reversed(FACES), key=dice.count)


def _upper(face: int) -> Scoring:
    pays = f"the sum of the dice that show {face}"
    return Scoring(pays, lambda dice: sum(d for d in dice if d == face), "face", face)


def _runs(points: int, what: str, *runs: Dice) -> Scoring:
    def score(dice: Dice) -> int:
        return points * any(all(face in dice for face in run) for run in runs)

    return Scoring(f"{points} for {what}", score, "runs", runs=runs)


def _all_dice(alike: int) -> Scoring:
    pays = f"the sum of all the dice if at least {alike} are alike"
    return Scoring(pays, lambda dice: sum(dice) * (largest(dice) >= alike), "shape")


def _matching(alike: int, sets: int, pays: str) -> Scoring:
    def score(dice: Dice) -> int:
        faces = [face for face in FACES if dice.count(face) >= alike]
        return alike * sum(faces[-sets:]) * (len(faces) >= sets)

    return Scoring(pays, score, "shape")


def _house(pays: str, points: Callable[[Dice], int]) -> Scoring:
    pays += " for three of one face and two of another"
    return Scoring(pays, lambda dice: points(dice) * (shape(dice) == (3, 2)), "shape")


UPPER = {
    name: _upper(face)
    for face, name in zip(FACES, ("ones", "twos", "threes", "fours", "fives", "sixes"), strict=True)
}
_CHANCE = Scoring("the sum of all the dice", sum, "any")
_FIVE_ALIKE = Scoring("50 for five alike", lambda dice: 50 * (largest(dice) == DICE), "alike")
_FOUR_MATCHING = _matching(4, 1, "the sum of four dice that are alike")
_SUMMED_HOUSE = _house("the sum of all the dice", sum)

YAHTZEE_BOXES = UPPER | {
    "three-of-a-kind": _all_dice(3),
    "four-of-a-kind": _all_dice(4),
    "full-house": _house("25", lambda dice: 25),
    "small-straight": _runs(30, "four consecutive faces", *RUNS_OF_FOUR),
    "large-straight": _runs(40, "five consecutive faces", LOW, HIGH),
    "yahtzee": _FIVE_ALIKE,
    "chance": _CHANCE,
}
CARDS = {
    "yahtzee": YAHTZEE_BOXES,
    "yatzy": UPPER
    | {
        "one-pair": _matching(2, 1, "the sum of the highest pair"),
        "two-pairs": _matching(2, 2, "the sum of two pairs of different faces"),
        "three-of-a-kind": _matching(3, 1, "the sum of three dice that are alike"),
        "four-of-a-kind": _FOUR_MATCHING,
        "small-straight": _runs(15, "1 2 3 4 5", LOW),
        "large-straight": _runs(20, "2 3 4 5 6", HIGH),
        "full-house": _SUMMED_HOUSE,
        "chance": _CHANCE,
        "yatzy": _FIVE_ALIKE,
    },
    "yacht": UPPER
    | {
        "full-house": _SUMMED_HOUSE,
        "four-of-a-kind": _FOUR_MATCHING,
        "little-straight": _runs(30, "1 2 3 4 5", LOW),
        "big-straight": _runs(30, "2 3 4 5 6", HIGH),
        "choice": _CHANCE,
        "yacht": _FIVE_ALIKE,
    },
}

GAMES = {
    "yahtzee": ("yahtzee", "Yahtzee with the forced joker"),
    "yahtzee-free-joker": ("yahtzee", "Yahtzee with the free joker"),
    "yahtzee-no-joker": ("yahtzee", "Yahtzee with no joker"),
    "yatzy": ("yatzy", "Yatzy"),
    "yacht": ("yacht", "Yacht"),
}
"""Each scorecard rule set's card, and its name in words."""


def title(name: str) -> str:
    """`Three of a Kind`, from `three-of-a-kind`."""
    return " ".join(word if word in ("of", "a") else word.title() for word in name.split("-"))


def source_of(card: str) -> str:
    return f"{CORNELL}, rules and scoring" if card == "yahtzee" else f"Rules of {title(card)}"
