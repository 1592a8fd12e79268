"""Yahtzee in which a full house scores the sum of its dice plus 10."""

from dicerules.rules import YAHTZEE


def full_house(dice: tuple[int, ...]) -> int:
    counts = sorted(dice.count(face) for face in set(dice))
    return sum(dice) + 10 if counts == [2, 3] else 0


RULES = YAHTZEE.with_box("full-house", score=full_house)
