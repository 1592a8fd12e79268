"""A roll-and-keep turn, played for any payoff."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from operator import mul
from typing import TYPE_CHECKING, Any

from dicerules.errors import InputError, brief, whole
from dicerules.exact import D6, Dice, Distribution, Ranking, dice_text, parse_dice, ratio
from dicerules.exact import rolls as all_rolls
from dicerules.exact.dice import contains, sub_multisets
from dicerules.exact.values import common_denominator
from dicerules.odds.lattice import lattice
from dicerules.rules import IllegalMove, Keep

if TYPE_CHECKING:
    from sympy import Rational

Typed = str | Iterable[int]
Strategy = Callable[[Dice, int], Typed]
MAX_DICE = 1000
MAX_ROLLS = 1000
MAX_WORK = 60_000_000


class Turn:
    """Roll `dice` dice up to `rolls` times, keeping any in between, to maximise a payoff.

    `payoff` takes the final dice as a sorted tuple. It returns True or False for a goal, or an
    integer or fraction. Pass `symmetric` if it cares only how large the matching sets are.
    """

    def __init__(
        self,
        payoff: Callable[[Dice], Any],
        dice: int = 5,
        rolls: int = 3,
        die: Distribution[int] = D6,
        symmetric: bool = False,
    ) -> None:
        self.payoff = payoff
        self.dice = whole(dice, "The number of dice", 1, MAX_DICE)
        self.rolls = whole(rolls, "The number of rolls", 1, MAX_ROLLS)
        self.die = die
        self._faces = sorted(die.weights)
        self._singles = [(face,) for face in self._faces]
        self._weights = [die.weights[face] for face in self._faces]
        if symmetric and len(set(self._weights)) > 1:
            raise InputError("Only a fair die has interchangeable faces: leave out `symmetric`.")
        self._lattice = lattice(self.dice, len(die), symmetric)
        words = 1 + self.rolls * self.dice * die.total.bit_length() // 1000
        if len(self._lattice.larger) * len(die) * self.rolls * words > MAX_WORK:
            raise InputError(
                f"{self.rolls:,} rolls of {self.dice:,} dice take over {MAX_WORK:,} steps, "
                "which is the limit. Use fewer dice or fewer rolls."
            )
        finals = map(self._dice_of, self._lattice.keeps[self._lattice.first_roll :])
        payoffs, self._scale = common_denominator(map(payoff, finals), "A payoff")
        # _keeps[n] holds each keep's value when n more keeps can follow the coming roll.
        self._keeps = [self._lattice.average(payoffs, self._weights)]

    def _dice_of(self, counts: tuple[int, ...]) -> Dice:
        return sum(map(mul, self._singles, counts), ())

    def _worth(self, keep: Dice, rerolls: int) -> int:
        while len(self._keeps) < rerolls:
            best = self._lattice.best_within(self._keeps[-1])
            self._keeps.append(self._lattice.average(best, self._weights))
        return self._keeps[rerolls - 1][self._place(keep)]

    def _place(self, keep: Dice) -> int:
        return self._lattice.place(tuple(map(keep.count, self._faces)))

    def _denominator(self, rerolls: int) -> int:
        return int(self._scale * self.die.total ** (self.dice * rerolls))

    def _read(self, dice: Typed, count: int | None = None) -> Dice:
        if isinstance(dice, str):
            dice = parse_dice(dice, self._faces[-1])
        faces = tuple(dice) if isinstance(dice, Iterable) else (dice,)
        if any(face not in self._faces for face in faces):
            raise InputError(f"The faces are {brief(self._faces)}, so {brief(faces)} cannot show.")
        if count is not None and len(faces) != count:
            raise InputError(f"{count} dice are needed, but {dice_text(faces)} has {len(faces)}.")
        return tuple(sorted(faces))

    def _kept(self, keep: Typed, dice: Dice) -> Dice:
        kept = self._read(keep)
        if not contains(dice, kept):
            reason = f"Cannot keep {dice_text(kept)} from {dice_text(dice)}."
            raise IllegalMove("scorecard.turn.keep", reason)
        return kept

    def _rerolls(self, rerolls: int | None, least: int) -> int:
        left = self.rolls - 1 if rerolls is None else rerolls
        if self.rolls - 1 < least:
            raise InputError("A turn of one roll has no reroll, so there is nothing to keep.")
        return whole(left, "The number of rerolls", least, self.rolls - 1)

    def value(self, dice: Typed | None = None, rerolls: int | None = None) -> Rational:
        """The mean payoff with best play: before the first roll, or from dice that show."""
        left = self._rerolls(rerolls, 0)
        if dice is None:
            return ratio(self._worth((), left + 1), self._denominator(left + 1))
        showing = self._read(dice, self.dice)
        if left == 0:
            return ratio(self._worth(showing, 1), self._denominator(1))
        return self.keep_value(self.best_keeps(showing, left)[0], left)

    def keep_value(self, keep: Typed, rerolls: int | None = None) -> Rational:
        """The mean payoff of keeping these dice now and playing best from then on."""
        left, kept = self._rerolls(rerolls, 1), self._read(keep)
        whole(len(kept), "The number of dice kept", 0, self.dice)
        return ratio(self._worth(kept, left), self._denominator(left))

    def keeps(self, dice: Typed, rerolls: int | None = None) -> Ranking[Keep]:
        """Every different keep from these dice, best first, with exact ties."""
        left = self._rerolls(rerolls, 1)
        choices = sub_multisets(self._read(dice, self.dice))
        worth = [(Keep(keep), self._worth(keep, left)) for keep in reversed(choices)]
        return Ranking.of(worth, self._denominator(left))

    def best_keeps(self, dice: Dice, rerolls: int) -> list[Dice]:
        """The keeps from sorted dice that tie for best: most dice first, then highest faces."""
        worth = {keep: self._worth(keep, rerolls) for keep in reversed(sub_multisets(dice))}
        top = max(worth.values())
        return [keep for keep, value in worth.items() if value == top]

    def landing(self, keep: Dice) -> Distribution[Dice]:
        """The dice after keeping these. If `symmetric`, one roll stands for each pattern."""
        keeps, kept = self._lattice.keeps, [0] * len(self._lattice.keeps)
        kept[self._place(keep)] = 1
        finals = map(self._dice_of, keeps[self._lattice.first_roll :])
        ways = self._lattice.spread(kept, self._weights)
        return Distribution.counted(dict(zip(finals, ways, strict=True)))

    def outcomes(
        self,
        strategy: Strategy | None = None,
        dice: Typed | None = None,
        rerolls: int | None = None,
    ) -> Distribution[Dice]:
        """The final dice when `strategy(dice, rerolls_left)` says what to keep.

        Without a strategy, play takes the first of `best_keeps`.
        """
        choose = strategy or (lambda showing, left: self.best_keeps(showing, left)[0])
        if dice is None:
            table = all_rolls(self.dice, self.die)
        else:
            table = Distribution({self._read(dice, self.dice): 1})
        return self.play_on(table, self._rerolls(rerolls, 0), choose)

    def play_on(
        self, table: Distribution[Dice], rerolls: int, choose: Strategy
    ) -> Distribution[Dice]:
        """The final dice, from a distribution of the dice that show now."""
        for left in range(rerolls, 0, -1):
            kept: Counter[Dice] = Counter()
            for showing, weight in table.weights.items():
                kept[self._kept(choose(showing, left), showing)] += weight
            table = self._rerolled(kept)
        return table

    def _rerolled(self, kept: Counter[Dice]) -> Distribution[Dice]:
        # The missing dice land one at a time, so that keeps merge as early as they can.
        for _ in range(self.dice - min(map(len, kept))):
            grown: Counter[Dice] = Counter()
            for keep, weight in kept.items():
                if len(keep) == self.dice:
                    grown[keep] += weight * self.die.total
                    continue
                for face, ways in self.die.weights.items():
                    grown[tuple(sorted((*keep, face)))] += weight * ways
            kept = grown
        return Distribution.counted(dict(kept))

    def strategy_value(
        self, strategy: Strategy, dice: Typed | None = None, rerolls: int | None = None
    ) -> Rational:
        """The mean payoff when `strategy(dice, rerolls_left)` says what to keep."""
        return self.outcomes(strategy, dice, rerolls).map(self.payoff).mean()
