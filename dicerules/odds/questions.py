"""The usual questions about a roll-and-keep turn: a box, a face, or dice alike."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING

from dicerules.errors import InputError, whole
from dicerules.exact import (
    Dice,
    Distribution,
    Ranking,
    count_of,
    dice_text,
    die,
    parse_dice,
    ratio,
    rolls,
)
from dicerules.exact.dice import MAX_SIDES, contains
from dicerules.exact.pools import MAX_DICE, fair_ways_at_most
from dicerules.odds.turn import MAX_ROLLS, KnownPayoff, Payoff, Turn, Typed
from dicerules.rules import IllegalMove, Keep
from dicerules.rules.loading import Named, load_scorecard

if TYPE_CHECKING:
    from sympy import Rational

MAX_ALIKE = 1000
MAX_FACE_THROWS = 30_000
MAX_CASES = 5000
MAX_EXPLAINED_DICE = 500


@dataclass(frozen=True)
class TurnPosition:
    """A point in a turn. Without `dice` or `keep`, the first roll is still to come."""

    count: int
    sides: int
    rerolls: int
    dice: Dice | None
    keep: Dice | None

    @classmethod
    def read(
        cls, count: int, sides: int, rerolls: int, dice: Typed | None, keep: Typed | None
    ) -> TurnPosition:
        count = whole(count, "The number of dice", 1, MAX_DICE)
        sides = whole(sides, "The number of sides", 2, MAX_SIDES)
        rerolls = whole(rerolls, "The number of rerolls", 0, MAX_ROLLS - 1)
        showing = None if dice is None else parse_dice(dice, sides, count)
        kept = None if keep is None else parse_dice(keep, sides)
        if kept is not None:
            whole(len(kept), "The number of dice kept", 0, count)
            if rerolls == 0:
                raise IllegalMove("scorecard.turn.roll-limit", "No reroll is left to keep for.")
            if showing is not None and not contains(showing, kept):
                reason = f"Cannot keep {dice_text(kept)} from {dice_text(showing)}."
                raise IllegalMove("scorecard.turn.keep", reason)
        return cls(count, sides, rerolls, showing, kept)

    @property
    def fresh(self) -> bool:
        return self.dice is None and self.keep is None

    @property
    def rolls_to_come(self) -> int:
        return self.rerolls + self.fresh


@dataclass(frozen=True)
class Case:
    """The next rolls that leave the same value: one of them, and their joint chance."""

    example: Dice
    chance: Rational
    value: Rational


@dataclass(frozen=True)
class Odds:
    """The answer to a question about one turn. Each part is computed when first read."""

    position: TurnPosition
    payoff: Payoff
    symmetric: bool = False

    @cached_property
    def turn(self) -> Turn:
        at = self.position
        payoff = KnownPayoff(self.payoff)
        return Turn(payoff, at.count, at.rerolls + 1, die(at.sides), self.symmetric)

    @cached_property
    def value(self) -> Rational:
        """The chance or mean, with best play after any keep that was given."""
        at = self.position
        return self.turn.value(at.dice) if at.keep is None else self.turn.keep_value(at.keep)

    @cached_property
    def keeps(self) -> Ranking[Keep] | None:
        """Every keep ranked, if dice show and a reroll is left."""
        at = self.position
        return self.turn.keeps(at.dice) if at.dice is not None and at.rerolls else None

    def _first_keep(self) -> Dice:
        at = self.position
        if at.keep is not None or at.dice is None:
            return at.keep or ()
        return self.turn.best_keeps(at.dice, at.rerolls)[0] if at.rerolls else at.dice

    def _value_after(self, dice: Dice, rerolls: int) -> Rational:
        return self.turn.value(dice, rerolls)

    def _next_roll(self) -> Distribution[Dice]:
        kept, at = self._first_keep(), self.position
        landed = rolls(at.count - len(kept), die(at.sides))
        return landed.map(lambda new: tuple(sorted(kept + new)))

    def _next_cases(self) -> Distribution[Dice]:
        """The next roll. One roll may stand for all that the question cannot tell apart."""
        return self._next_roll()

    @cached_property
    def cases(self) -> list[Case]:
        """The answer case by case: `value` is the sum of each case's chance times its value."""
        landed = self._next_cases()
        whole(len(landed), "To explain, the number of cases", 1, MAX_CASES)
        groups: dict[Rational, list[Dice]] = {}
        for dice in landed:
            value = self._value_after(dice, max(self.position.rolls_to_come - 1, 0))
            groups.setdefault(value, []).append(dice)
        return [
            Case(max(group), landed.chance(set(group).__contains__), value)
            for value, group in sorted(groups.items(), reverse=True)
        ]

    @cached_property
    def distribution(self) -> Distribution[Rational | int]:
        """The final payoff under best play, keeping the most and highest dice among equals."""
        left = max(self.position.rolls_to_come - 1, 0)
        return self.turn.play_on(self._next_roll(), left).map(self.payoff)


def box_odds(
    rules: Named,
    box: str,
    dice: Typed | None = None,
    keep: Typed | None = None,
    rerolls: int | None = None,
    points: bool = False,
) -> Odds:
    """The chance that a box scores, or with `points` its mean, in a turn played for that."""
    rules = load_scorecard(rules)
    score = partial(rules.points, rules.box(box))
    left = rules.rolls - 1 if rerolls is None else rerolls
    left = whole(left, f"The number of rerolls in {rules.name}", 0, rules.rolls - 1)
    position = TurnPosition.read(rules.dice, rules.sides, left, dice, keep)
    return Odds(position, score if points else lambda roll: score(roll) > 0)


def _wanted(at_least: int | None, exactly: int | None, count: int) -> range:
    if (at_least is None) == (exactly is None):
        raise InputError('Say either "at least" (--at-least K) or "exactly" (--exactly K).')
    least = whole(exactly if at_least is None else at_least, "The number wanted", 0, count)
    return range(least, (least if at_least is None else count) + 1)


@dataclass(frozen=True, kw_only=True)
class FaceOdds(Odds):
    """Odds when every die of one face is kept and all the others are rolled again."""

    face: int
    wanted: range

    def _counts(self, held: int, loose: int, rolls_left: int) -> Distribution[int]:
        sides = self.position.sides
        misses = (sides - 1) ** rolls_left
        if rolls_left == 0:
            return Distribution({held: 1})
        return count_of(1, loose, die({1: sides**rolls_left - misses, 0: misses})) + held

    def _first_keep(self) -> Dice:
        at = self.position
        if at.keep is not None or at.dice is None:
            return at.keep or ()
        return (self.face,) * at.dice.count(self.face) if at.rerolls else at.dice

    def _next_cases(self) -> Distribution[Dice]:
        kept, at = self._first_keep(), self.position
        loose, other = at.count - len(kept), self.face % at.sides + 1
        whole(loose, "To explain, the number of dice rolled", 0, MAX_EXPLAINED_DICE)
        hits = count_of(self.face, loose, die(at.sides))
        return hits.map(lambda k: tuple(sorted(kept + (self.face,) * k + (other,) * (loose - k))))

    def _value_after(self, dice: Dice, rerolls: int) -> Rational:
        held = dice.count(self.face)
        return self._counts(held, len(dice) - held, rerolls).chance(self.wanted.__contains__)

    def _after_keeping(self, kept: Dice) -> Distribution[int]:
        at, held = self.position, kept.count(self.face)
        rolled = self._counts(held, at.count - len(kept), at.rolls_to_come)
        return rolled + self._counts(0, len(kept) - held, max(at.rolls_to_come - 1, 0))

    @cached_property
    def distribution(self) -> Distribution[int]:
        """How many dice show the face at the end."""
        return self._after_keeping(self._first_keep())

    @cached_property
    def value(self) -> Rational:
        return self.distribution.chance(self.wanted.__contains__)

    @cached_property
    def keeps(self) -> Ranking[Keep] | None:
        """The keep that the value assumes: every die of the face."""
        at = self.position
        if at.dice is None or at.keep is not None or not at.rerolls:
            return None
        return Ranking.of([(Keep(self._first_keep()), self.value.p)], self.value.q)

    @cached_property
    def _hits_turn(self) -> Turn:
        """The same turn with dice that show only 1, for the face, or 0."""
        at = self.position
        payoff = KnownPayoff(lambda hits: sum(hits) in self.wanted)
        return Turn(payoff, at.count, at.rerolls + 1, die({0: at.sides - 1, 1: 1}))

    def _hits(self, dice: Dice) -> Dice:
        return tuple(sorted(int(face == self.face) for face in dice))

    @cached_property
    def best_value(self) -> Rational:
        """With best play, which for "exactly" may stop early or roll a surplus away."""
        at = self.position
        if at.keep is not None:
            return self._hits_turn.keep_value(self._hits(at.keep))
        return self._hits_turn.value(None if at.dice is None else self._hits(at.dice))

    @cached_property
    def best_keeps(self) -> list[Keep]:
        """The keeps that give `best_value`. Dice of other faces are all alike, so one stands in."""
        at = self.position
        if at.dice is None or at.keep is not None or not at.rerolls:
            return []
        other_dice = [face for face in at.dice if face != self.face]
        best = self._hits_turn.best_keeps(self._hits(at.dice), at.rerolls)
        return [Keep((*[self.face] * hits.count(1), *other_dice[: hits.count(0)])) for hits in best]


def face_odds(
    face: int,
    *,
    at_least: int | None = None,
    exactly: int | None = None,
    count: int = 5,
    sides: int = 6,
    rerolls: int = 2,
    dice: Typed | None = None,
    keep: Typed | None = None,
) -> FaceOdds:
    """The chance of ending with so many of one face, keeping every die that shows it."""
    at = TurnPosition.read(count, sides, rerolls, dice, keep)
    whole(at.count * (at.rerolls + 1), "For one face, dice times rolls", 1, MAX_FACE_THROWS)
    face, wanted = whole(face, "The face", 1, at.sides), _wanted(at_least, exactly, at.count)
    return FaceOdds(at, lambda roll: roll.count(face) in wanted, face=face, wanted=wanted)


@dataclass(frozen=True, kw_only=True)
class AlikeOdds(Odds):
    """Odds on the size of the largest matching set."""

    wanted: range

    @cached_property
    def value(self) -> Rational:
        at = self.position
        if at.fresh and at.rerolls == 0:
            too_few, up_to_most = (
                fair_ways_at_most(most, at.count, at.sides)
                for most in (self.wanted[0] - 1, self.wanted[-1])
            )
            return ratio(up_to_most - too_few, at.sides**at.count)
        return super().value

    def _next_cases(self) -> Distribution[Dice]:
        return self.turn.landing(self._first_keep())


def alike_odds(
    *,
    at_least: int | None = None,
    exactly: int | None = None,
    count: int = 5,
    sides: int = 6,
    rerolls: int = 2,
    dice: Typed | None = None,
    keep: Typed | None = None,
) -> AlikeOdds:
    """The chance that the largest matching set ends at this size, with best play for that."""
    at = TurnPosition.read(count, sides, rerolls, dice, keep)
    wanted = _wanted(at_least, exactly, whole(at.count, "For dice alike, the dice", 1, MAX_ALIKE))
    return AlikeOdds(
        at, lambda roll: max(map(roll.count, set(roll))) in wanted, True, wanted=wanted
    )
