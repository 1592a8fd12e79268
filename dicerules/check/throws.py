"""What the dice do in Hog, Pig and SKUNK, and the terms in which a turn of them is valued."""

from collections.abc import Callable
from math import comb
from typing import NamedTuple

from dicerules.errors import InputError
from dicerules.exact import Distribution, die, rolls
from dicerules.rules import Effect, RaceRules, SkunkRules

MAX_ROLLS = 2_000_000

EffectCounts = Distribution[Effect]
"""For one throw, the number of rolls that have each effect."""

EndWorth = Callable[[int, Effect], int]
"""What it is worth to end the turn at this turn total, with this effect."""


class Appraisal(NamedTuple):
    """A turn's mean worth with the best moves and with the listed moves, both times `scale`."""

    best: int
    listed: int
    scale: int


def throws_of(rules: RaceRules | SkunkRules, sides: int) -> dict[int, EffectCounts]:
    """What each allowed throw of one die or more does, from asking the rules about every roll."""
    counts = [count for count in rules.dice_counts if count > 0]
    different_rolls = sum(comb(count + sides - 1, count) for count in counts)
    if different_rolls > MAX_ROLLS:
        raise InputError(f"The checker takes throws with at most {MAX_ROLLS:,} different rolls.")
    return {count: rolls(count, die(sides)).map(rules.effect) for count in counts}


def scores(throw: EffectCounts) -> dict[int, int]:
    """The number of rolls that score each number of points."""
    return {effect.points: ways for effect, ways in throw.weights.items() if effect.kind == "score"}


def gains_when_it_scores(throw: EffectCounts) -> bool:
    """Whether this throw can score, and never scores 0."""
    return min(scores(throw), default=0) > 0


def divide_rounding_up(numerator: int, denominator: int) -> int:
    return -(-numerator // denominator)
