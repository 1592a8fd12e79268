"""Known ways to get the bonuses and the total wrong, and the times at which a bonus may show."""

from dicerules.diagnose.causes import Catalogue
from dicerules.diagnose.scorecard.table import (
    EXTRA_BONUS,
    TOTAL,
    UPPER_BONUS,
    CardTable,
    five_alike,
)
from dicerules.exact import Dice
from dicerules.rules import Box, Card

CAUSES = Catalogue()


@CAUSES.choice("upper-bonus-shows=with-full-section", UPPER_BONUS)
class BonusWithFullSection(CardTable):
    """The upper bonus shows once the upper section is full."""

    def shows_upper_bonus(self, seat: int) -> bool:
        return all(box.face is None for box in self.cards[seat].open_boxes)


@CAUSES.choice("upper-bonus-shows=with-full-card", UPPER_BONUS)
class BonusWithFullCard(CardTable):
    """The upper bonus shows once the card is full."""

    def shows_upper_bonus(self, seat: int) -> bool:
        return not self.cards[seat].open_boxes


@CAUSES.choice("upper-bonus-shows=at-the-end", UPPER_BONUS)
class BonusAtTheEnd(CardTable):
    """The upper bonus shows once everyone has finished."""

    def shows_upper_bonus(self, seat: int) -> bool:
        return self.over()


def _upper_entries(table: CardTable, seat: int, turns: int | None = None) -> list[int]:
    """A player's points in upper boxes, in the order of their turns."""
    points = table.cards[seat].filled
    boxes = table.filled[seat :: len(table.cards)][:turns]
    return [points[box.name] for box in boxes if box.face]


@CAUSES.fault("only-at-the-threshold", UPPER_BONUS)
class BonusOnlyAtTheThreshold(CardTable):
    """The upper bonus is paid only for a subtotal of exactly the threshold."""

    def upper_bonus(self, seat: int) -> int:
        exactly = self.subtotal(seat) == self.rules.upper_threshold
        return super().upper_bonus(seat) if exactly else 0


@CAUSES.fault("from-the-whole-card", UPPER_BONUS)
class BonusFromTheWholeCard(CardTable):
    """Lower boxes count toward the upper bonus too."""

    def subtotal(self, seat: int) -> int:
        return sum(self.cards[seat].filled.values())


@CAUSES.fault("without-sixes", UPPER_BONUS)
class BonusWithoutSixes(CardTable):
    """Sixes does not count toward the upper bonus."""

    def subtotal(self, seat: int) -> int:
        return super().subtotal(seat) - self.cards[seat].filled.get("sixes", 0)


@CAUSES.fault("without-the-last-entry", UPPER_BONUS)
class BonusWithoutTheLastEntry(CardTable):
    """The upper box that is filled last does not count toward the upper bonus."""

    def subtotal(self, seat: int) -> int:
        return sum(_upper_entries(self, seat)[: self.rules.sides - 1])


@CAUSES.fault("missed-on-the-last-turn", UPPER_BONUS)
class BonusMissedOnTheLastTurn(CardTable):
    """The last turn does not count toward the upper bonus."""

    def subtotal(self, seat: int) -> int:
        return sum(_upper_entries(self, seat, len(self.rules.boxes) - 1))


@CAUSES.fault("from-everyones-boxes", UPPER_BONUS)
class BonusFromEveryonesBoxes(CardTable):
    """All players' upper boxes count toward each one's upper bonus."""

    def subtotal(self, seat: int) -> int:
        return sum(card.upper_total for card in self.cards)


@CAUSES.fault("again-at-the-end", UPPER_BONUS)
class BonusAgainAtTheEnd(CardTable):
    """The upper bonus is paid a second time when the card is full."""

    def upper_bonus(self, seat: int) -> int:
        times = 1 if self.cards[seat].open_boxes else 2
        return times * super().upper_bonus(seat)


@CAUSES.fault("again-for-each-upper-box", UPPER_BONUS)
class BonusForEachUpperBox(CardTable):
    """Once earned, the upper bonus is paid again with each upper box."""

    def upper_bonus(self, seat: int) -> int:
        entries = _upper_entries(self, seat)
        subtotals = (sum(entries[: count + 1]) for count in range(len(entries)))
        return sum(map(self.rules.bonus_for, subtotals))


@CAUSES.fault("after-a-zero", EXTRA_BONUS)
class ExtraBonusAfterAZero(CardTable):
    """The Yahtzee bonus is also paid when the Yahtzee box holds a zero."""

    def extra_bonus(self, dice: Dice, box: Box) -> int:
        is_filled = five_alike(dice) and self.rules.yahtzee_box in self.card.filled
        return self.rules.extra_yahtzee_bonus(is_filled, dice)


@CAUSES.fault("for-the-first-too", EXTRA_BONUS)
class ExtraBonusForTheFirstToo(CardTable):
    """The Yahtzee bonus is also paid for the five alike that fill the Yahtzee box."""

    def extra_bonus(self, dice: Dice, box: Box) -> int:
        if box.name == self.rules.yahtzee_box:
            return self.rules.extra_yahtzee_bonus(True, dice)
        return super().extra_bonus(dice, box)


@CAUSES.fault("only-once", EXTRA_BONUS)
class ExtraBonusOnlyOnce(CardTable):
    """The Yahtzee bonus is paid only once in a game."""

    def extra_bonus(self, dice: Dice, box: Box) -> int:
        return 0 if self.card.yahtzee_bonus else super().extra_bonus(dice, box)


@CAUSES.fault("not-with-a-zero", EXTRA_BONUS, "yahtzee.joker.zero-last")
class NoExtraBonusWithAZero(CardTable):
    """The Yahtzee bonus is withheld when the five alike score nothing in their box."""

    def extra_bonus(self, dice: Dice, box: Box) -> int:
        bonus = super().extra_bonus(dice, box)
        return bonus if bonus and self.points(dice, box) else 0


@CAUSES.fault("for-each-roll", EXTRA_BONUS)
class ExtraBonusForEachRoll(CardTable):
    """The Yahtzee bonus is paid for each roll through which five alike are held."""

    def extra_bonus(self, dice: Dice, box: Box) -> int:
        times = max(sum(map(five_alike, self.rolls)), 1)
        return times * super().extra_bonus(dice, box)


@CAUSES.fault("for-dice-rolled-away", EXTRA_BONUS)
class ExtraBonusForDiceRolledAway(CardTable):
    """The Yahtzee bonus is paid for five alike that were then rolled again."""

    def extra_bonus(self, dice: Dice, box: Box) -> int:
        return super().extra_bonus(next(filter(five_alike, self.rolls), dice), box)


@CAUSES.fault("from-anyones-card", EXTRA_BONUS)
class ExtraBonusFromAnyonesCard(CardTable):
    """The Yahtzee bonus is paid once any player has scored in the Yahtzee box."""

    def extra_bonus(self, dice: Dice, box: Box) -> int:
        anyone_scored = any(card.yahtzee_scored for card in self.cards)
        return self.rules.extra_yahtzee_bonus(anyone_scored, dice)


@CAUSES.fault("one-card-for-all", TOTAL)
class OneCardForAll(CardTable):
    """All players write on the same card."""

    def write(self, card: Card) -> None:
        self.cards = (card,) * len(self.cards)


@CAUSES.fault("in-one-byte", TOTAL)
class TotalInOneByte(CardTable):
    """The total starts again from 0 at 256."""

    def total(self, seat: int) -> int:
        return super().total(seat) % 256
