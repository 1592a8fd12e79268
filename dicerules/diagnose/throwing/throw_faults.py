"""Known ways to get one throw wrong, in Hog, Pig or SKUNK."""

from dicerules.diagnose.causes import Catalogue
from dicerules.diagnose.throwing.tables import ThrowTable
from dicerules.exact import Dice
from dicerules.rules import Effect, RaceRules, SkunkRules
from dicerules.rules.throws import BUST, WIPE

CAUSES = Catalogue()
AnyTable = ThrowTable[RaceRules | SkunkRules]
BUSTS = ("skunk.round.bust", "big-pig.throw.bust", "race.throw.bust")
WIPES = (
    "skunk.round.wipe",
    "two-dice-pig.throw.wipe",
    "busted-hog.throw.wipe",
    "busted-hog.option.exactly-three",
    "race.throw.no-wipe",
)


def _bust_only_if(busts: bool, usual: Effect, dice: Dice) -> Effect:
    return Effect("score", sum(dice)) if usual == BUST and not busts else usual


@CAUSES.fault("needs-exactly-one", *BUSTS)
class BustNeedsExactlyOne(AnyTable):
    """A throw with several 1s does not bust."""

    def effect(self, dice: Dice) -> Effect:
        return _bust_only_if(dice.count(1) == 1, super().effect(dice), dice)


@CAUSES.fault("only-the-first-die", *BUSTS, "dice.order")
class OnlyTheFirstDieBusts(AnyTable):
    """A 1 busts only on the first die."""

    def effect(self, dice: Dice) -> Effect:
        return _bust_only_if(dice[0] == 1, super().effect(dice), dice)


@CAUSES.fault("only-the-last-die", *BUSTS, "dice.order")
class OnlyTheLastDieBusts(AnyTable):
    """A 1 busts only on the last die."""

    def effect(self, dice: Dice) -> Effect:
        return _bust_only_if(dice[-1] == 1, super().effect(dice), dice)


@CAUSES.fault("not-on-the-first-roll", *BUSTS)
class FirstRollCannotBust(AnyTable):
    """The first roll of a turn cannot bust."""

    def effect(self, dice: Dice) -> Effect:
        return _bust_only_if(len(self.throws) > 1, super().effect(dice), dice)


@CAUSES.fault("every-bust-wipes", *WIPES)
class EveryBustWipes(AnyTable):
    """A bust also takes away the points of earlier turns."""

    def effect(self, dice: Dice) -> Effect:
        usual = super().effect(dice)
        return WIPE if usual == BUST else usual


@CAUSES.fault("two-ones-wipe", *WIPES)
class TwoOnesWipe(AnyTable):
    """Any throw with two or more 1s wipes."""

    def effect(self, dice: Dice) -> Effect:
        return WIPE if dice.count(1) >= 2 else super().effect(dice)


@CAUSES.fault("double-ones-bust", "big-pig.throw.double-ones", *BUSTS)
class DoubleOnesBust(AnyTable):
    """Two 1s are a bust."""

    def effect(self, dice: Dice) -> Effect:
        usual = super().effect(dice)
        return BUST if dice == (1, 1) and usual.kind == "score" else usual


@CAUSES.fault("double-ones-like-other-doubles", "big-pig.throw.double-ones")
class DoubleOnesLikeOtherDoubles(AnyTable):
    """Two 1s score twice their sum, as other doubles do."""

    def effect(self, dice: Dice) -> Effect:
        usual = super().effect(dice)
        return Effect("score", 4) if dice == (1, 1) and usual.kind == "score" else usual


@CAUSES.fault("plain-doubles", "big-pig.throw.doubles")
class PlainDoubles(AnyTable):
    """Doubles score only their sum."""

    def effect(self, dice: Dice) -> Effect:
        usual = super().effect(dice)
        return Effect("score", sum(dice)) if 1 not in dice and usual.kind == "score" else usual
