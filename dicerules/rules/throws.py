"""What one throw does in Hog, Pig, their variants and SKUNK."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from dicerules.errors import whole
from dicerules.exact import Dice, dice_text
from dicerules.rules.ids import rule
from dicerules.rules.scorecard import MAX_POINTS, call_users, settle


class Effect(NamedTuple):
    """A throw scores its points, busts, or busts and wipes the player's total too."""

    kind: Literal["score", "bust", "wipe"]
    points: int = 0


BUST = Effect("bust")
WIPE = Effect("wipe")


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


# These look at nothing but the number of 1s, so their odds need no list of all rolls.
COUNTING_ONES = (any_one, never, three_or_more_ones, exactly_three_ones, two_ones, a_single_one)


@dataclass(frozen=True, eq=False, kw_only=True)
class ThrowRules:
    """The part of a rule set that judges one throw. Each function takes sorted dice."""

    name: str
    sides: int = 6
    wipes: Callable[[Dice], bool] = never
    busts: Callable[[Dice], bool] = any_one
    points: Callable[[Dice], int] = sum_of_faces

    def __post_init__(self) -> None:
        settle(self, "sides", 2, 100)

    def __repr__(self) -> str:
        return f"<rules {self.name}>"

    def effect(self, dice: Dice) -> Effect:
        """What these sorted dice do."""
        if call_users(self.wipes, dice, "The rule for wipes"):
            return WIPE
        if call_users(self.busts, dice, "The rule for busts"):
            return BUST
        points = call_users(self.points, dice, "The rule for points")
        if type(points) is not int or points < 0:
            points = whole(points, f"The points for {dice_text(dice)}", 0, MAX_POINTS)
        return Effect("score", points)
