"""A table for games on a card."""

from functools import lru_cache

from dicerules.diagnose.requests import BY_ORDER, OK, Answer, Request
from dicerules.diagnose.table import CannotTell, Numbers, Table
from dicerules.errors import InputError
from dicerules.exact import Dice, parse_dice
from dicerules.rules import Box, Card, IllegalMove, Keep, ScorecardGame, ScorecardRules
from dicerules.rules.game import next_player
from dicerules.rules.ids import HOUSE_RULE

FIRST_ROLL, ROLL_LIMIT = "scorecard.turn.first-roll", "scorecard.turn.roll-limit"
KEEP, FILL = "scorecard.turn.keep", "scorecard.turn.fill"
BOX_ONCE, ANY_OPEN_BOX = "scorecard.card.box-once", "scorecard.card.any-open-box"
TOTAL, LENGTH = "scorecard.card.total", "scorecard.game.length"
UPPER_BONUS, EXTRA_BONUS = "scorecard.bonus.upper", "yahtzee.bonus.extra-yahtzee"
JOKER_WHEN, FULL_VALUE = "yahtzee.joker.when", "yahtzee.joker.full-value"
OWN_BOX_FIRST, LOWER_BOX_NEXT = "yahtzee.joker.upper-box-first", "yahtzee.joker.lower-box-next"


def five_alike(dice: Dice) -> bool:
    return dice.count(dice[0]) == len(dice)


def finding_rule(box: Box) -> str:
    """A box's rule as a finding's ID starts with it. House rules all share one ID."""
    return f"{HOUSE_RULE}/{box.name}" if box.rule == HOUSE_RULE else box.rule


# Thousands of games begin alike, and a card remembers its own sums.
_empty = lru_cache(maxsize=100)(Card.empty)
_written = lru_cache(maxsize=30_000)(Card.written)


@lru_cache(maxsize=20_000)
def _sorted(dice: Dice, sides: int, count: int) -> Dice:
    return parse_dice(dice, sides, count)


@lru_cache(maxsize=20_000)
def _keep_refusal(rules: ScorecardRules, showing: Dice, rerolls: int, kept: Dice) -> str:
    game = ScorecardGame(rules, (_empty(rules),), 0, tuple(sorted(showing)), rerolls)
    try:
        game.apply(Keep(kept))
    except IllegalMove as illegal:
        return illegal.rule
    return ""


class CardTable(Table[ScorecardRules]):
    rolls: tuple[Dice, ...] = ()
    """What showed after each roll of this turn."""

    def start(self, players: int) -> None:
        self.cards = (_empty(self.rules),) * len(self.rules.start(players).cards)
        self.player = 0
        self.rolls = ()
        self.kept: Dice = ()
        self.last_turn: tuple[Dice, ...] = ()
        self.filled: tuple[Box, ...] = ()
        """The boxes in the order in which they were filled, by all players in turn."""
        self.offsets: Numbers = (0,) * players
        """How far each total was seen to be off."""

    @property
    def card(self) -> Card:
        return self.cards[self.player]

    def over(self) -> bool:
        return not self.card.open_boxes and not any(card.open_boxes for card in self.cards)

    def play(self, asked: Request) -> Answer:
        rules = self.rules
        match asked.verb, asked.groups:
            case "fill", (dice,):
                refusal = self.fill(dice, rules.box(asked.box))
                return self.refuse(refusal) if refusal else self.totals()
            case "roll", (kept, landed):
                refusal = self.roll_refusal(kept)
                return self.refuse(refusal) if refusal else self.roll(kept, landed)
            case "take", _:
                refusal = self.take_refusal() or self.fill(self.scored(), rules.box(asked.box))
                return self.refuse(refusal) if refusal else OK
            case "new", _:
                self.start(1)
                return OK
            case "score", (dice,):
                return (self.ordinary_points(dice, rules.box(asked.box)),)
        raise self.unknown(asked)

    def _sorted(self, dice: Dice) -> Dice:
        return _sorted(dice, self.rules.sides, self.rules.dice)

    # Rolling

    def rolls_left(self) -> int:
        return self.rules.rolls - len(self.rolls)

    def roll_refusal(self, kept: Dice) -> str:
        if self.refuses_all_moves():
            return "game.over"
        if not self.rolls:
            return FIRST_ROLL if kept else ""
        return _keep_refusal(self.rules, self.rolls[-1], max(self.rolls_left(), 0), kept)

    def roll(self, kept: Dice, landed: Dice) -> Dice:
        showing = kept + landed
        if len(showing) != self.rules.dice:
            raise InputError(f"A roll needs {self.rules.dice} dice, kept and new together.")
        self.rolls += (showing,)
        self.kept = kept
        return self._sorted(showing)

    # Filling a box

    def take_refusal(self) -> str:
        if self.over():
            return "game.over"
        return "" if self.rolls else FIRST_ROLL

    def scored(self) -> Dice:
        return self.rolls[-1]

    def is_open(self, box: Box) -> bool:
        return self.card.entries[self.rules.box_names[box.name]] is None

    def is_joker(self, dice: Dice) -> bool:
        card = self.card
        return five_alike(dice) and self.rules.is_joker(card.open_boxes, card.yahtzee_scored, dice)

    def box_refusal(self, dice: Dice, box: Box) -> str:
        if not self.is_open(box):
            return BOX_ONCE
        if not self.is_joker(dice):
            return ""
        offer = self.card.offer(dice)
        return "" if box in offer.boxes else offer.rule

    def at_full_value(self, dice: Dice) -> bool:
        return self.is_joker(dice) and self.card.offer(dice).full_value

    def has_own_full_value(self, box: Box) -> bool:
        """Whether a joker's points here are worked out apart from the box's ordinary score."""
        return box.joker_points is not None or not box.face

    def points(self, dice: Dice, box: Box) -> int:
        roll = self._sorted(dice)
        if self.has_own_full_value(box) and self.at_full_value(roll):
            return self.rules.points(box, roll, full_value=True)
        return self.ordinary_points(dice, box)

    def ordinary_points(self, dice: Dice, box: Box) -> int:
        roll = self._sorted(dice)
        given = self.given.get(box.name)
        if given is None:
            return self.rules.points(box, roll)
        if BY_ORDER not in given:
            return given.get(roll, self.rules.points(box, roll))
        # After a reroll, nobody knows in what order the dice lie.
        if dice not in given or (len(self.rolls) > 1 and not five_alike(dice)):
            raise CannotTell("The score depends on an order of the dice that was not seen.")
        return given[dice]

    def extra_bonus(self, dice: Dice, box: Box) -> int:
        return self.rules.extra_yahtzee_bonus(self.card.yahtzee_scored, dice)

    def fill(self, dice: Dice, box: Box) -> str:
        """Score the dice and pass the turn on, or else name the rule that forbids it."""
        roll = self._sorted(dice)
        if refusal := "game.over" if self.over() else self.box_refusal(roll, box):
            return refusal
        bonus = self.extra_bonus(roll, box)
        self.write(_written(self.card, box, self.points(dice, box), bonus))
        self.filled += (box,)
        self.turns += 1
        self.player = next_player(self.player, len(self.cards))
        self.last_turn, self.rolls, self.kept = self.rolls, (), ()
        return ""

    def write(self, card: Card) -> None:
        self.cards = (*self.cards[: self.player], card, *self.cards[self.player + 1 :])

    # Totals

    def subtotal(self, seat: int) -> int:
        return self.cards[seat].upper_total

    def upper_bonus(self, seat: int) -> int:
        return self.rules.bonus_for(self.subtotal(seat))

    def shows_upper_bonus(self, seat: int) -> bool:
        return True

    def total(self, seat: int) -> int:
        card = self.cards[seat]
        without_bonus = card.total - self.rules.bonus_for(card.upper_total)
        bonus = self.upper_bonus(seat)
        return without_bonus + (bonus if bonus and self.shows_upper_bonus(seat) else 0)

    def totals(self) -> Numbers:
        return tuple([self.total(seat) + offset for seat, offset in enumerate(self.offsets)])

    def follow(self, totals: Numbers) -> bool:
        self.offsets = tuple(total - self.total(seat) for seat, total in enumerate(totals))
        return True
