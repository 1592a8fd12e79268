"""A second solver for two-player Hog with equal turns, from the prose of the rules.

It keeps bounds in whole units, in the way that `_pig_bounds` explains.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from sympy import Rational

from dicerules.exact import Enclosure
from proofs.shared.scores import SIDES
from proofs.tips._pig_bounds import CLOSE_ENOUGH, GOAL, ONE, SCORING_FACES, Chances


def _throws(ending_on: Chances, most_dice: int, round_up: bool) -> Chances:
    """The mover's chance by the number of dice less one, own score and other score.

    `ending_on` has it by the score after the turn and the other score.
    """
    rounding = SIDES - 1 if round_up else 0
    # With one more die, these are the parts of the chance that come with no 1 and with some 1.
    scoring, busting = ending_on, np.zeros_like(ending_on[:GOAL])
    by_count = []
    for _ in range(most_dice):
        scores = len(scoring) - SIDES
        landed = sum(scoring[face : face + scores] for face in SCORING_FACES)
        scoring = np.floor_divide(landed + rounding, SIDES)
        busting = (ending_on[:GOAL] + len(SCORING_FACES) * busting + rounding) // SIDES
        by_count.append(np.minimum(scoring[:GOAL] + busting, ONE))
    return np.array(by_count)


@dataclass(frozen=True)
class HogBounds:
    """For each seat, a lower and an upper bound on what `_throws` gives."""

    lower: tuple[Chances, Chances]
    upper: tuple[Chances, Chances]

    def chance(
        self, own: int = 0, other: int = 0, seat: int = 0, most: int | None = None
    ) -> Enclosure:
        """The mover's chance to win, if this one throw has at most `most` dice."""
        lower = int(self.lower[seat][:most, own, other].max())
        upper = int(self.upper[seat][:most, own, other].max())
        return Enclosure(Rational(lower, ONE), Rational(upper, ONE))


@cache
def hog_bounds(most_dice: int) -> HogBounds:
    """Solve the game in which a throw has at most so many dice."""
    scores = np.arange(GOAL + SIDES * most_dice)
    # Once the first player is at the goal, the second has one last turn. A tie counts one half.
    result = (1 + np.sign(scores[:, None] - scores[None, GOAL:])) * (ONE // 2)
    last_turn = {up: _throws(result, most_dice, up) for up in (False, True)}

    def second_seat(first: Chances, round_up: bool) -> Chances:
        ending_on = np.full((len(scores), GOAL), ONE)
        ending_on[:GOAL] -= first.max(axis=0).T
        return np.concatenate([_throws(ending_on, most_dice, round_up), last_turn[round_up]], 2)

    def first_seat(second: Chances, round_up: bool) -> Chances:
        ending_on = np.ascontiguousarray(ONE - second.max(axis=0).T)
        return _throws(ending_on, most_dice, round_up)

    first_lower = np.zeros((1, GOAL, GOAL), np.int64)
    first_upper = first_lower + ONE
    while True:
        second_lower = second_seat(first_upper, round_up=False)
        second_upper = second_seat(first_lower, round_up=True)
        first_lower = first_seat(second_upper, round_up=False)
        first_upper = first_seat(second_lower, round_up=True)
        if (first_upper - first_lower).max() <= CLOSE_ENOUGH:
            return HogBounds((first_lower, second_lower), (first_upper, second_upper))
