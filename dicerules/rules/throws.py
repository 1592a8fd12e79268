"""What one throw does in Hog, Pig, their variants and SKUNK."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from dicerules.exact import Dice, dice_text
from dicerules.rules.fields import check_function, check_name, check_number, read_points, read_truth
from dicerules.rules.ids import rule, rule_of
from dicerules.rules.questioning import Questioner


class Effect(NamedTuple):
    """A throw scores its points, busts, or busts and wipes the player's total too."""

    kind: Literal["score", "bust", "wipe"]
    points: int = 0


BUST = Effect("bust")
WIPE = Effect("wipe")
HOLD = Effect("score")
"""A hold banks the turn total, as a throw that scored nothing more would."""


@rule("race.throw.bust")
def any_one(dice: Dice) -> bool:
    return 1 in dice


@rule("race.throw.sum")
def sum_of_faces(dice: Dice) -> int:
    return sum(dice)


@rule("race.throw.no-wipe")
def never(dice: Dice) -> bool:
    return False


@rule("busted-hog.throw.wipe")
def three_or_more_ones(dice: Dice) -> bool:
    return dice.count(1) >= 3


@rule("busted-hog.option.exactly-three")
def exactly_three_ones(dice: Dice) -> bool:
    return dice.count(1) == 3


@rule("two-dice-pig.throw.wipe")
def two_ones(dice: Dice) -> bool:
    return dice.count(1) == 2


@rule("big-pig.throw.bust")
def a_single_one(dice: Dice) -> bool:
    return dice.count(1) == 1


@rule("big-pig.throw.doubles", "big-pig.throw.double-ones")
def doubles_count_twice(dice: Dice) -> int:
    if dice == (1, 1):
        return 25
    return 2 * sum(dice) if len(set(dice)) == 1 else sum(dice)


@rule("two-dice-pig.option.doubles")
def doubles(dice: Dice) -> bool:
    return len(set(dice)) == 1


# These look at nothing but the number of 1s, so their odds need no list of all rolls.
COUNTING_ONES = (any_one, never, three_or_more_ones, exactly_three_ones, two_ones, a_single_one)
MAX_SIDES = 100


@dataclass(frozen=True, eq=False, kw_only=True)
class ThrowRules:
    """The part of a rule set that judges one throw. Each function takes sorted dice."""

    name: str
    sides: int = 6
    wipes: Callable[[Dice], bool] = never
    busts: Callable[[Dice], bool] = any_one
    points: Callable[[Dice], int] = sum_of_faces

    def __post_init__(self) -> None:
        check_name(self.name)
        check_number(self, "sides", 2, MAX_SIDES)
        for field in ("wipes", "busts", "points"):
            check_function(self, field)

    def __repr__(self) -> str:
        return f"<rules {self.name}>"

    @cached_property
    def _wipes(self) -> Questioner[bool]:
        return Questioner(self.wipes, "The rule for wipes", read_truth, dice_text)

    @cached_property
    def _busts(self) -> Questioner[bool]:
        return Questioner(self.busts, "The rule for busts", read_truth, dice_text)

    @cached_property
    def _points(self) -> Questioner[int]:
        return Questioner(self.points, "The rule for points", read_points, dice_text)

    def effect(self, dice: Dice) -> Effect:
        """What these sorted dice do."""
        if self._wipes(dice):
            return WIPE
        if self._busts(dice):
            return BUST
        return Effect("score", self._points(dice))

    def rule_of_throw(self, dice: Dice, mistaken_for_wipe: bool = False) -> str:
        """The rule that says what this throw does."""
        kind = self.effect(tuple(sorted(dice))).kind
        if kind == "score" and self.points is doubles_count_twice:
            return "big-pig.throw.double-ones" if set(dice) == {1} else "big-pig.throw.doubles"
        if kind == "score":
            return rule_of(self.points)
        could_be_a_wipe = self.wipes is never or dice.count(1) > 1
        if kind == "wipe" or (mistaken_for_wipe and could_be_a_wipe):
            return rule_of(self.wipes)
        return rule_of(self.busts)
