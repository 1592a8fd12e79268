"""Known ways to get rolling, keeping, filling and the end of a game on a card wrong."""

from dicerules.diagnose.causes import Catalogue
from dicerules.diagnose.scorecard.table import (
    ANY_OPEN_BOX,
    BOX_ONCE,
    FILL,
    FIRST_ROLL,
    KEEP,
    LENGTH,
    ROLL_LIMIT,
    CardTable,
)
from dicerules.exact import Dice
from dicerules.exact.dice import contains
from dicerules.rules import Box

CAUSES = Catalogue()


def _kept_all(table: CardTable) -> bool:
    return len(table.kept) == table.rules.dice


def _among(dice: Dice, kept: Dice) -> bool:
    return contains(tuple(sorted(dice)), tuple(sorted(kept)))


@CAUSES.choice("keeping-all=ends-the-rolls", ROLL_LIMIT, KEEP)
class KeepingAllEndsTheRolls(CardTable):
    """After keeping all the dice, a player may roll no more in that turn."""

    def rolls_left(self) -> int:
        return 0 if _kept_all(self) else super().rolls_left()


@CAUSES.fault("no-limit", ROLL_LIMIT)
class NoRollLimit(CardTable):
    """A player may roll as often as they like."""

    def rolls_left(self) -> int:
        return 1


@CAUSES.fault("one-more-after-the-first-turn", ROLL_LIMIT)
class OneMoreRollAfterTheFirstTurn(CardTable):
    """Every turn but the first has one roll too many."""

    def rolls_left(self) -> int:
        return super().rolls_left() + (1 if self.turns else 0)


@CAUSES.fault("keeping-all-is-free", ROLL_LIMIT, KEEP)
class KeepingAllIsFree(CardTable):
    """Keeping all the dice does not use up a roll."""

    def roll(self, kept: Dice, landed: Dice) -> Dice:
        if not landed:
            self.rolls = self.rolls[:-1]
        return super().roll(kept, landed)


@CAUSES.fault("unchecked", KEEP)
class KeepUnchecked(CardTable):
    """Dice that do not show may be kept."""

    def roll_refusal(self, kept: Dice) -> str:
        refusal = super().roll_refusal(kept)
        return "" if refusal == KEEP else refusal


@CAUSES.fault("ignores-counts", KEEP)
class KeepIgnoresCounts(CardTable):
    """More dice of a face may be kept than show."""

    def roll_refusal(self, kept: Dice) -> str:
        return super().roll_refusal(tuple(set(kept)))


@CAUSES.fault("all-refused", KEEP, ROLL_LIMIT)
class KeepingAllRefused(CardTable):
    """A roll that keeps all the dice is refused."""

    def roll_refusal(self, kept: Dice) -> str:
        return super().roll_refusal(kept) or (KEEP if len(kept) == self.rules.dice else "")


@CAUSES.fault("none-refused", KEEP, ROLL_LIMIT)
class KeepingNoneRefused(CardTable):
    """A reroll that keeps no dice is refused."""

    def roll_refusal(self, kept: Dice) -> str:
        return super().roll_refusal(kept) or (KEEP if self.rolls and not kept else "")


@CAUSES.fault("is-binding", KEEP)
class KeepIsBinding(CardTable):
    """A die that was kept once cannot be rolled again."""

    def roll_refusal(self, kept: Dice) -> str:
        return super().roll_refusal(kept) or ("" if _among(kept, self.kept) else KEEP)


@CAUSES.fault("dice-carry-over", FIRST_ROLL)
class DiceCarryOver(CardTable):
    """Dice from the turn before may be kept on the first roll."""

    def roll_refusal(self, kept: Dice) -> str:
        refusal = super().roll_refusal(kept)
        carried = refusal == FIRST_ROLL and self.last_turn and _among(self.last_turn[-1], kept)
        return "" if carried else refusal


@CAUSES.fault("needs-all-rolls", FILL)
class FillNeedsAllRolls(CardTable):
    """A box may be filled only after the last roll."""

    def take_refusal(self) -> str:
        return super().take_refusal() or (FILL if self.rolls_left() > 0 else "")


@CAUSES.fault("last-roll-ignored", FILL)
class LastRollIgnored(CardTable):
    """The dice from before the last allowed roll are scored."""

    def scored(self) -> Dice:
        return self.rolls[: max(self.rules.rolls - 1, 1)][-1]


@CAUSES.fault("overwritten", BOX_ONCE)
class BoxOverwritten(CardTable):
    """A filled box may be filled again."""

    def is_open(self, box: Box) -> bool:
        return True


@CAUSES.fault("zero-looks-open", BOX_ONCE)
class ZeroLooksOpen(CardTable):
    """A box that holds a zero may be filled again."""

    def is_open(self, box: Box) -> bool:
        return bool(self.card.open_boxes) and not self.card.filled.get(box.name)


@CAUSES.fault("no-zero-by-choice", ANY_OPEN_BOX)
class NoZeroByChoice(CardTable):
    """A box may take a zero only when the dice score nowhere."""

    def box_refusal(self, dice: Dice, box: Box) -> str:
        scores = self.card.scores(dice)
        by_choice = scores.get(box.name) == 0 and any(scores.values())
        return ANY_OPEN_BOX if by_choice else super().box_refusal(dice, box)


@CAUSES.fault("zero-refused", ANY_OPEN_BOX)
class ZeroRefused(CardTable):
    """A box is refused unless the dice score in it."""

    def box_refusal(self, dice: Dice, box: Box) -> str:
        return super().box_refusal(dice, box) or ("" if self.points(dice, box) else ANY_OPEN_BOX)


@CAUSES.fault("one-turn-short", LENGTH)
class OneTurnShort(CardTable):
    """The game ends with one box still open."""

    def over(self) -> bool:
        return len(self.card.open_boxes) <= 1


@CAUSES.fault("ends-with-the-first-full-card", LENGTH)
class EndsWithTheFirstFullCard(CardTable):
    """The game ends when the first player's card is full."""

    def over(self) -> bool:
        return not self.cards[0].open_boxes


@CAUSES.fault("never-ends", LENGTH, "game.over")
class CardGameNeverEnds(CardTable):
    """The game is not over when every card is full."""

    def over(self) -> bool:
        return False
