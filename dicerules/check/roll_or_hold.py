"""The value of one turn of Pig or round of SKUNK, given what each way to end it is worth.

A throw that scores leaves the player either free to choose, or obliged to roll again. The turn
totals only rise, so their values follow one from another, highest first. From some limit on, a
free player holds.

An obliged player rolls on past the limit. That is allowed only where every hold past the limit
has the same worth H, so that a roll there has one worth R. Of `total` rolls, let `free` leave a
choice, `obliging` oblige, and the rest lose the turn for a summed worth `lost`. Then
total * R = lost + free * H + obliging * R, which gives R exactly.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple

from dicerules.check.throws import (
    Appraisal,
    EffectCounts,
    EndWorth,
    gains_when_it_scores,
    scores,
)
from dicerules.check.verdict import Rejected
from dicerules.rules.throws import HOLD


class RepeatedThrow:
    """The throw that a turn repeats. `free` and `obliging` count the rolls for each score."""

    def __init__(self, throw: EffectCounts, obliging: Mapping[int, int]) -> None:
        if not gains_when_it_scores(throw):
            raise Rejected(
                "No proof for these rules: a throw that may be repeated never scores, "
                "or can score 0."
            )
        self.total = throw.total
        self.obliging = obliging
        self.free = Counter(scores(throw)) - Counter(obliging)
        self.losing = {
            effect: ways for effect, ways in throw.weights.items() if effect.kind != "score"
        }
        self.least_points = min(scores(throw))
        self.not_obliging = throw.total - sum(obliging.values())
        if not self.not_obliging:
            raise Rejected("The game might never end: every roll obliges another.")


class TurnTotals(NamedTuple):
    """The turn totals that some play can reach."""

    rolling: list[int]
    """Where the player may roll, or must, from the highest down to 0."""
    choosing: frozenset[int]
    """Where a free player chooses."""
    stopping: frozenset[int]
    """Where a free player holds, with no choice."""
    limit: int


@lru_cache(maxsize=1024)
def turn_totals(
    throw: RepeatedThrow, limit: int, exceptions: frozenset[int] = frozenset()
) -> TurnTotals:
    """Where a player can be who holds from `limit` on, but still chooses at the `exceptions`."""
    free: set[int] = set()
    obliged = {0}
    rolling = []
    for turn_total in (*range(limit), *sorted(exceptions)):
        if turn_total in free or turn_total in obliged:
            rolling.append(turn_total)
            free.update(turn_total + points for points in throw.free)
            obliged.update(turn_total + points for points in throw.obliging)
    rolling.reverse()
    choosing = frozenset(free.intersection(rolling))
    return TurnTotals(rolling, choosing, frozenset(free - choosing), limit)


class RollingTurn:
    """One turn, in which every worth is held times `scale`."""

    def __init__(self, throw: RepeatedThrow, totals: TurnTotals, worth: EndWorth) -> None:
        self.throw = throw
        self.totals = totals
        # One factor for each throw before the limit and one for R make every division exact.
        most_throws = totals.rolling[0] // throw.least_points + 1
        self.scale: int = throw.total**most_throws * throw.not_obliging
        self.worth_of_hold: dict[int, int] = {
            turn_total: self.scale * worth(turn_total, HOLD)
            for turn_total in totals.choosing | totals.stopping
        }
        # A bust or a wipe loses the turn total, so it is worth the same at all of them.
        lost = sum(ways * worth(0, effect) for effect, ways in throw.losing.items())
        self.lost = self.scale * lost
        self.roll_past_the_limit = 0
        if throw.obliging:
            held = self.scale * sum(throw.free.values()) * worth(totals.limit, HOLD)
            self.roll_past_the_limit = (self.lost + held) // throw.not_obliging

    def appraise(self, moves: str | None = None) -> Appraisal:
        """The worth of the turn. Without `moves`, the best moves stand for the listed ones."""
        best = self._worth_of_rolls(self._rolling_is_best)
        if moves is None or self._are_best(moves, best):
            return Appraisal(best[0], best[0], self.scale)
        listed = self._worth_of_rolls(lambda turn_total, _: moves[turn_total] == "r")
        return Appraisal(best[0], listed[0], self.scale)

    def _rolling_is_best(self, turn_total: int, worth_of_roll: int) -> bool:
        return worth_of_roll > self.worth_of_hold[turn_total]

    def _are_best(self, moves: str, worth_of_roll: dict[int, int]) -> bool:
        return all(
            (moves[turn_total] == "r")
            == self._rolling_is_best(turn_total, worth_of_roll[turn_total])
            for turn_total in self.totals.choosing
        )

    def _worth_of_rolls(self, chooses_to_roll: Callable[[int, int], bool]) -> dict[int, int]:
        """What a roll is worth at each turn total, to a player who goes on to choose this way."""
        free_rolls = self.throw.free.items()
        obliging_rolls = self.throw.obliging.items()
        worth_when_free = dict(self.worth_of_hold)
        worth_of_roll: dict[int, int] = {}
        for turn_total in self.totals.rolling:
            summed = self.lost
            for points, ways in free_rolls:
                summed += ways * worth_when_free[turn_total + points]
            for points, ways in obliging_rolls:
                summed += ways * worth_of_roll.get(turn_total + points, self.roll_past_the_limit)
            mean = summed // self.throw.total
            worth_of_roll[turn_total] = mean
            if turn_total in self.totals.choosing and chooses_to_roll(turn_total, mean):
                worth_when_free[turn_total] = mean
        return worth_of_roll
