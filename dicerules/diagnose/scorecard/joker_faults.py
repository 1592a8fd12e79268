"""Known ways to get the joker wrong. The jokers that are real variants are options."""

from dicerules.diagnose.causes import Catalogue
from dicerules.diagnose.scorecard.table import (
    FULL_VALUE,
    JOKER_WHEN,
    LOWER_BOX_NEXT,
    OWN_BOX_FIRST,
    CardTable,
    five_alike,
)
from dicerules.exact import Dice
from dicerules.rules import Box

CAUSES = Catalogue()
FREE, NONE = "yahtzee.joker.free", "yahtzee.joker.none"


def _own_box_is_open(table: CardTable, dice: Dice) -> bool:
    return any(box.face == dice[0] for box in table.card.open_boxes)


def _yahtzee_box_is_open(table: CardTable) -> bool:
    return any(box.name == table.rules.yahtzee_box for box in table.card.open_boxes)


@CAUSES.detail("joker-scored-by-the-box")
class JokerScoredByTheBox(CardTable):
    """Where a box scores five alike wrongly, it does so for a joker too."""

    def has_own_full_value(self, box: Box) -> bool:
        return box.joker_points is not None


@CAUSES.fault("any-five-alike", JOKER_WHEN, NONE)
class AnyFiveAlike(CardTable):
    """Five alike always have a joker's full value, even while the Yahtzee box is open."""

    def at_full_value(self, dice: Dice) -> bool:
        return five_alike(dice)


@CAUSES.fault("value-while-box-open", JOKER_WHEN, NONE)
class ValueWhileBoxOpen(CardTable):
    """Five alike whose upper box is filled have full value even while the Yahtzee box is open."""

    def at_full_value(self, dice: Dice) -> bool:
        return five_alike(dice) and not _own_box_is_open(self, dice)


@CAUSES.fault("forced-while-box-open", JOKER_WHEN)
class ForcedWhileBoxOpen(CardTable):
    """Five alike are forced into their upper box, or the Yahtzee box, while both are open."""

    def box_refusal(self, dice: Dice, box: Box) -> str:
        forced = five_alike(dice) and _yahtzee_box_is_open(self) and _own_box_is_open(self, dice)
        if forced and box.face != dice[0] and box.name != self.rules.yahtzee_box:
            return JOKER_WHEN
        return super().box_refusal(dice, box)


@CAUSES.fault("goes-anywhere", OWN_BOX_FIRST, FREE, LOWER_BOX_NEXT)
class JokerGoesAnywhere(CardTable):
    """A joker may go in any open box, always at full value."""

    def box_refusal(self, dice: Dice, box: Box) -> str:
        allowed = self.is_joker(dice) and self.is_open(box)
        return "" if allowed else super().box_refusal(dice, box)

    def at_full_value(self, dice: Dice) -> bool:
        return self.is_joker(dice) or super().at_full_value(dice)


@CAUSES.fault("may-skip-own-box", OWN_BOX_FIRST)
class JokerMaySkipOwnBox(CardTable):
    """A joker may go in a lower box, at full value, while its own upper box is open."""

    def box_refusal(self, dice: Dice, box: Box) -> str:
        refusal = super().box_refusal(dice, box)
        return "" if refusal == OWN_BOX_FIRST and box.face is None else refusal

    def at_full_value(self, dice: Dice) -> bool:
        return self.is_joker(dice) or super().at_full_value(dice)


@CAUSES.fault("may-zero-early", LOWER_BOX_NEXT)
class JokerMayZeroEarly(CardTable):
    """A joker may go in another upper box while a lower box is open."""

    def box_refusal(self, dice: Dice, box: Box) -> str:
        refusal = super().box_refusal(dice, box)
        return "" if refusal == LOWER_BOX_NEXT else refusal


@CAUSES.fault("never-at-full-value", FULL_VALUE)
class JokerNeverAtFullValue(CardTable):
    """A joker scores no more than ordinary dice would."""

    def at_full_value(self, dice: Dice) -> bool:
        return False


@CAUSES.fault("only-after-fifty", NONE)
class JokerThatShouldNotBe(CardTable):
    """Five alike have full value once the Yahtzee box is scored and their upper box filled."""

    def at_full_value(self, dice: Dice) -> bool:
        after_fifty = five_alike(dice) and self.card.yahtzee_scored
        return after_fifty and not _own_box_is_open(self, dice)
