"""The value of one turn of Hog or Pig, given what each way to end it is worth."""

from collections.abc import Callable
from functools import lru_cache
from math import comb
from typing import NamedTuple

from dicerules.check.verdict import Rejected
from dicerules.errors import InputError
from dicerules.exact import Distribution, die, rolls
from dicerules.rules import Effect, RaceRules, SkunkRules

MAX_ROLLS = 2_000_000
HOLD = Effect("score")

Throw = Distribution[Effect]
Worth = Callable[[int, Effect], int]
"""What it is worth to end the turn at this turn total, with this effect."""


class Turn(NamedTuple):
    """The mean worth of the best moves and of the listed moves, both times `scale`."""

    best: int
    listed: int
    scale: int


def throws_of(rules: RaceRules | SkunkRules) -> dict[int, Throw]:
    """What each allowed number of dice does, found by asking the rules about every roll."""
    if sum(comb(count + rules.sides - 1, count) for count in rules.dice_counts) > MAX_ROLLS:
        raise InputError(f"The checker takes throws with at most {MAX_ROLLS:,} different rolls.")
    throws = {n: rolls(n, die(rules.sides)).map(rules.effect) for n in rules.dice_counts}
    for count, throw in throws.items():
        if min(scores(throw), default=0) == 0:
            reason = f"a throw of {count} dice never scores, or can score 0"
            raise Rejected(f"No proof that the solution is unique: {reason}.")
    return throws


def scores(throw: Throw) -> dict[int, int]:
    """The number of rolls that score each number of points."""
    return {effect.points: n for effect, n in throw.weights.items() if effect.kind == "score"}


def one_throw(throws: dict[int, Throw], worth: Worth, listed: int) -> Turn:
    """Hog: choose the number of dice."""
    scale = throws[max(throws)].total
    ends = {effect: worth(0, effect) for effect in set().union(*throws.values())}
    means = {
        count: sum(n * ends[effect] for effect, n in throw.weights.items()) * (scale // throw.total)
        for count, throw in throws.items()
    }
    return Turn(max(means.values()), means[listed], scale)


@lru_cache(maxsize=1024)
def turn_totals(points: tuple[int, ...], limit: int) -> list[int]:
    """The turn totals that a player can reach who stops at `limit`, highest first."""
    reached = set(points)
    for total in range(limit):
        if total in reached:
            reached.update(total + more for more in points)
    return sorted(reached, reverse=True)


def roll_or_hold(throw: Throw, worth: Worth, moves: str) -> Turn:
    """Pig: roll once, then choose at each turn total below `len(moves)`, and hold from there."""
    gains, limit = scores(throw), len(moves)
    # A turn has at most this many throws, so at this scale every division is exact.
    scale = throw.total ** -(-limit // min(gains))
    # A bust or a wipe loses the turn total, so it is worth the same at all of them.
    lost = scale * sum(n * worth(0, e) for e, n in throw.weights.items() if e.kind != "score")

    def roll(values: dict[int, int], total: int) -> int:
        return sum((n * values[total + more] for more, n in gains.items()), lost) // throw.total

    best: dict[int, int] = {}
    listed: dict[int, int] = {}
    same = True  # while the two tables are equal, one sum serves both
    for total in turn_totals(tuple(gains), limit):
        best[total] = listed[total] = scale * worth(total, HOLD)
        if total < limit:
            rolled = roll(best, total)
            best[total] = max(best[total], rolled)
            if moves[total] == "r":
                listed[total] = rolled if same else roll(listed, total)
            same = same and listed[total] == best[total]
    return Turn(roll(best, 0), roll(listed, 0), scale)
