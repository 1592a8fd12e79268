"""One roll of Pig, its variants and SKUNK, from the prose of the rules and none of their code."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from sympy import QQ, Rational
from sympy.polys.ring_series import rs_series_inversion, rs_trunc
from sympy.polys.rings import PolyElement, ring

from proofs.shared.scores import Dice
from proofs.shared.search import ordered_rolls

BUST, WIPE = "bust", "wipe"
HOLDS = range(1, 101)
DOUBLE_ONES = 25


def plain(dice: Dice) -> int | str:
    return BUST if min(dice) == 1 else sum(dice)


def wiping(dice: Dice) -> int | str:
    return WIPE if max(dice) == 1 else plain(dice)


def big(dice: Dice) -> int | str:
    first, second = dice
    if first != second:
        return plain(dice)
    return DOUBLE_ONES if first == 1 else 2 * (first + second)


@dataclass(frozen=True)
class Pig:
    """A game in which a player rolls until a hold or a bust."""

    name: str
    rule: str
    dice: int
    effect: Callable[[Dice], int | str]
    turn: str = "turn"

    @cached_property
    def ways(self) -> Counter[int | str]:
        """How many ordered rolls have each effect."""
        return Counter(map(self.effect, ordered_rolls(self.dice)))

    @property
    def rolls(self) -> int:
        return self.ways.total()

    @property
    def losing(self) -> int:
        return self.ways[BUST] + self.ways[WIPE]

    @property
    def scores(self) -> dict[int, int]:
        return dict(sorted((k, n) for k, n in self.ways.items() if isinstance(k, int)))

    @cached_property
    def _series(self) -> tuple[PolyElement, PolyElement, PolyElement]:
        _, x = ring("x", QQ)
        terms = (QQ(ways, self.rolls) * x**points for points, ways in self.scores.items())
        roll: PolyElement = sum(terms)
        return x, roll, rs_series_inversion(1 - roll, x, HOLDS[-1] + 1)

    def passing(self, turn_total: int) -> Rational:
        """The chance that a player who never holds has exactly this turn total at some time."""
        return QQ.to_sympy(self._series[2].get((turn_total,), QQ.zero))

    @cached_property
    def endings(self) -> dict[int, dict[int, Rational]]:
        """For each hold value, the chance of each score, with 0 for a lost turn."""
        x, roll, visits = self._series
        endings = {}
        for hold in HOLDS:
            held = 1 - (1 - roll) * rs_trunc(visits, x, hold)
            chances = held + 1 - held(1)
            endings[hold] = {k: QQ.to_sympy(chance) for (k,), chance in sorted(chances.items())}
        return endings

    @cached_property
    def means(self) -> dict[int, Rational]:
        """For each hold value, the mean score."""
        return {h: sum(k * p for k, p in ends.items()) for h, ends in self.endings.items()}


_TWO_DICE = "two dice add their sum, any 1 loses the {} total, and two 1s also wipe what is banked"
GAMES = {
    "pig": Pig("Pig", "one die adds its face, and a 1 loses the turn total", 1, plain),
    "two-dice-pig": Pig("Two-Dice Pig", _TWO_DICE.format("turn"), 2, wiping),
    "big-pig": Pig(
        "Big Pig",
        f"two dice add their sum, a single 1 loses the turn total, two 1s add {DOUBLE_ONES}, and "
        "other doubles add twice their sum",
        2,
        big,
    ),
    "skunk": Pig("SKUNK", _TWO_DICE.format("round's"), 2, wiping, "round"),
}
