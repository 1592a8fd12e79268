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

ROLL_LETTER = "r"
"""A certificate lists a turn's moves as one letter for each turn total."""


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
    """The turn total from which a free player holds."""


@lru_cache(maxsize=1024)
def turn_totals(
    throw: RepeatedThrow, limit: int, exceptions: frozenset[int] = frozenset()
) -> TurnTotals:
    """Where a player can be who holds from `limit` on, but still chooses at the `exceptions`.

    The exceptions are turn totals at or past the limit.
    """
    free: set[int] = set()
    # Every turn starts with a roll.
    obliged = {0}
    rolling = []
    for turn_total in (*range(limit), *sorted(exceptions)):
        if turn_total in free or turn_total in obliged:
            rolling.append(turn_total)
            free.update(turn_total + points for points in throw.free)
            obliged.update(turn_total + points for points in throw.obliging)
    rolling.reverse()
    choosing = frozenset(free.intersection(rolling))
    stopping = frozenset(free - choosing)
    return TurnTotals(rolling, choosing, stopping, limit)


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
        self.summed_worth_of_losing = self.scale * lost
        # R, from the equation at the top of this file. Only an obliged player meets it.
        self.roll_past_the_limit = 0
        if throw.obliging:
            hold_past_the_limit = self.scale * worth(totals.limit, HOLD)
            summed = self.summed_worth_of_losing + throw.free.total() * hold_past_the_limit
            self.roll_past_the_limit = summed // throw.not_obliging

    def appraise(self, moves: str | None = None) -> Appraisal:
        """The worth of the turn. Without `moves`, the best moves stand for the listed ones."""
        with_best_moves = self._worth_of_rolls(self._rolling_is_best)
        if moves is None or self._are_best(moves, with_best_moves):
            with_listed_moves = with_best_moves
        else:
            with_listed_moves = self._worth_of_rolls(
                lambda turn_total, _worth: moves[turn_total] == ROLL_LETTER
            )
        # A turn is worth what its first roll is, at a turn total of 0.
        return Appraisal(best=with_best_moves[0], listed=with_listed_moves[0], scale=self.scale)

    def _rolling_is_best(self, turn_total: int, worth_of_roll: int) -> bool:
        return worth_of_roll > self.worth_of_hold[turn_total]

    def _are_best(self, moves: str, worth_of_roll: dict[int, int]) -> bool:
        for turn_total in self.totals.choosing:
            listed_as_roll = moves[turn_total] == ROLL_LETTER
            if listed_as_roll != self._rolling_is_best(turn_total, worth_of_roll[turn_total]):
                return False
        return True

    def _worth_of_rolls(self, chooses_to_roll: Callable[[int, int], bool]) -> dict[int, int]:
        """What a roll is worth at each turn total, to a player who goes on to choose this way."""
        free_rolls = self.throw.free.items()
        obliging_rolls = self.throw.obliging.items()
        worth_when_free = dict(self.worth_of_hold)
        worth_of_roll: dict[int, int] = {}
        for turn_total in self.totals.rolling:
            summed = self.summed_worth_of_losing
            for points, ways in free_rolls:
                summed += ways * worth_when_free[turn_total + points]
            for points, ways in obliging_rolls:
                summed += ways * worth_of_roll.get(turn_total + points, self.roll_past_the_limit)
            mean = summed // self.throw.total
            worth_of_roll[turn_total] = mean
            if turn_total in self.totals.choosing and chooses_to_roll(turn_total, mean):
                worth_when_free[turn_total] = mean
        return worth_of_roll
