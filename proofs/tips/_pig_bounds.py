"""A second solver for two-player Pig, from the prose of the rules and none of the code.

It counts chances in whole units of 1 / ONE, and keeps a lower and an upper bound on each. One
turn played against upper bounds on the opponent's chances, rounding down, gives lower bounds on
the mover's, and the other way round. So bounds stay true at every sweep, starting from 0 and 1.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray
from sympy import Rational

from dicerules.exact import Enclosure
from proofs.shared.scores import FACES, SIDES

GOAL = 100
SCORING_FACES = FACES[1:]
ONE = 2**58
"""Six chances of this size still add up within 64 bits."""
CLOSE_ENOUGH = ONE // 10**12

Chances = NDArray[np.int64]


@dataclass(frozen=True)
class Bound:
    """One bound on the mover's chance to win, by own score plus turn total, own score and other."""

    rolling: Chances
    holding: Chances

    @property
    def at_turn_start(self) -> Chances:
        """By own score and other score. A turn starts with a roll."""
        scores = np.arange(GOAL)
        return self.rolling[scores, scores]


def _sweep(opponent: Chances, round_up: bool) -> Bound:
    """Play one turn as well as possible, given the opponent's chances at the start of theirs."""
    ending_on = np.ascontiguousarray(ONE - opponent.T)
    rolling = np.zeros((GOAL, GOAL, GOAL), np.int64)
    holding = np.broadcast_to(ending_on[:, None, :], rolling.shape)
    # A player who has reached the goal holds, and wins.
    best = np.full((GOAL + SIDES, GOAL, GOAL), ONE)
    for reached in reversed(range(GOAL)):
        own = slice(reached + 1)
        total = ending_on[own] + (SIDES - 1 if round_up else 0)
        for face in SCORING_FACES:
            total += best[reached + face, own]
        rolling[reached, own] = total // SIDES
        best[reached, own] = np.maximum(rolling[reached, own], ending_on[reached])
    return Bound(rolling, holding)


@cache
def _bounds() -> tuple[Bound, Bound]:
    upper = _sweep(np.zeros((GOAL, GOAL), np.int64), round_up=True)
    while True:
        lower = _sweep(upper.at_turn_start, round_up=False)
        upper = _sweep(lower.at_turn_start, round_up=True)
        if (upper.at_turn_start - lower.at_turn_start).max() <= CLOSE_ENOUGH:
            return lower, upper


def chance_to_win(own: int, other: int) -> Enclosure:
    """The mover's, at the start of a turn."""
    lower, upper = (int(bound.rolling[own, own, other]) for bound in _bounds())
    return Enclosure(Rational(lower, ONE), Rational(upper, ONE))


@cache
def best_holds() -> NDArray[np.bool_]:
    """By own score plus turn total, own score and other score: whether holding is best."""
    lower, upper = _bounds()
    holds = lower.holding > upper.rolling
    rolls = lower.rolling > upper.holding
    if not (holds | rolls)[np.tril_indices(GOAL, -1)].all():
        raise ArithmeticError("The bounds do not tell holding from rolling everywhere.")
    return holds


def holds(own: int, other: int, turn_total: int) -> bool:
    """Whether best play holds, short of the goal."""
    return bool(best_holds()[own + turn_total, own, other])


def at_stake(own: int, other: int, turn_total: int) -> Enclosure:
    """What the worse of rolling and holding loses against the better."""
    lower, upper = _bounds()
    at = own + turn_total, own, other
    least = int(lower.rolling[at]) - int(upper.holding[at])
    most = int(upper.rolling[at]) - int(lower.holding[at])
    if holds(own, other, turn_total):
        least, most = -most, -least
    return Enclosure(Rational(least, ONE), Rational(most, ONE))
