"""Name the rule that a wrong answer breaks in a scorecard game."""

from collections.abc import Sequence

from dicerules.exact.dice import contains
from dicerules.rules import Card, ScorecardRules
from dicerules.rules.scorecard.boxes import all_alike
from dicerules.verify.blame import ORDER, Blame, Moment
from dicerules.verify.protocol import REFUSED, Answer

UPPER_BONUS, EXTRA_BONUS = "scorecard.bonus.upper", "yahtzee.bonus.extra-yahtzee"
JOKER_WHEN, FULL_VALUE = "yahtzee.joker.when", "yahtzee.joker.full-value"
TOTAL, LENGTH = "scorecard.card.total", "scorecard.game.length"
KEEP, ROLL_LIMIT = "scorecard.turn.keep", "scorecard.turn.roll-limit"
FIRST_ROLL, FILL = "scorecard.turn.first-roll", "scorecard.turn.fill"
SCORING = ("scorecard.box", "scorecard.bonus", "yahtzee.", "yatzy.", "yacht.", "game.house", ORDER)
IN_A_GAME, UNTIMELY = "in a game", "untimely"
# What implementations pay when they follow some other game's rules.
USUAL_UPPER_BONUSES, USUAL_EXTRA_BONUS = (35, 50), 100
HUGE_TOTAL, LAST_TURNS = 1000, 3


def _joker_state(card: Card) -> str:
    return "scored" if card.yahtzee_scored else "zeroed"


def _extra_bonus(rules: ScorecardRules) -> str:
    """The rule that says what further five alike earn."""
    own = [box.rule for box in rules.boxes if box.name in ("yatzy", "yacht")]
    return own[0] if own and not rules.yahtzee_box else EXTRA_BONUS


def _five_alike(rules: ScorecardRules, at: Moment, surpluses: set[int]) -> Blame | None:
    """A box's full value was paid or withheld."""
    card, box, dice = at.before.card, rules.box(at.move.box), at.dice
    if not (all_alike(tuple(sorted(dice))) and rules.yahtzee_box and box.joker_points):
        return None
    swing, offer = box.joker_points - rules.points(box, dice), card.offer(dice)
    if swing and swing in surpluses and not offer.full_value:
        if rules.is_joker(card.open_boxes, card.yahtzee_scored, dice):
            return Blame(offer.rule, (box.rule, TOTAL, JOKER_WHEN), _joker_state(card))
        return Blame(JOKER_WHEN, (box.rule, TOTAL), box.rule)
    lost = {-swing, -swing - rules.extra_yahtzee_bonus(card.yahtzee_scored, dice)}
    if offer.full_value and lost & surpluses:
        return Blame(FULL_VALUE, (TOTAL,), _joker_state(card))
    return None


def wrong_gain(rules: ScorecardRules, at: Moment, surplus: int, bonus_due: bool) -> Blame:
    """The total moved by `surplus` more than the box and any Yahtzee bonus explain."""
    card, box, dice = at.before.card, rules.box(at.move.box), tuple(sorted(at.dice))
    joker, extra = (
        rules.is_joker(card.open_boxes, card.yahtzee_scored, dice),
        rules.yahtzee_bonus or USUAL_EXTRA_BONUS,
    )
    surpluses = {surplus, surplus - rules.upper_bonus * bonus_due}
    if at.throws == 1 and (found := _five_alike(rules, at, surpluses)):
        return found
    after = at.after.cards[at.before.player]
    if after.total >= HUGE_TOTAL and -extra != surplus < 0:
        return Blame(TOTAL, SCORING)
    if (all_alike(dice) or at.throws > 1) and any(s and s % extra == 0 for s in surpluses):
        return Blame(_extra_bonus(rules), (TOTAL,))
    if at.throws > 1:
        return Blame(FILL, (*SCORING, TOTAL))
    if bonus_due or abs(surplus) in (rules.upper_bonus, *(() if joker else USUAL_UPPER_BONUSES)):
        unexpected = joker or (not bonus_due and box.face is None and card.open_boxes[1:])
        return Blame(UPPER_BONUS, (TOTAL, box.rule, "yahtzee.joker") if unexpected else (TOTAL,))
    near_bonus = not card.open_boxes[1:] or rules.bonus_for(after.upper_total)
    upper = (UPPER_BONUS,) if near_bonus else ()
    others = TOTAL, *upper, ORDER, box.rule
    if rules.extra_yahtzee_bonus(card.yahtzee_scored, dice):
        return Blame(EXTRA_BONUS, (*others, "yahtzee.joker"))
    if joker:
        offer = card.offer(dice)
        return Blame(FULL_VALUE if offer.full_value and not box.face else offer.rule, others, "sum")
    return Blame(box.rule, (TOTAL, *upper, EXTRA_BONUS, ORDER), IN_A_GAME)


def _wrong_roll(at: Moment, got: Answer) -> Blame:
    game, kept = at.before, at.move.groups[0]
    if not game.dice:
        late = got == REFUSED and len(game.card.open_boxes) <= LAST_TURNS
        return Blame(LENGTH if late else FIRST_ROLL, (ROLL_LIMIT, KEEP, FIRST_ROLL, TOTAL))
    if got != REFUSED:
        return Blame(KEEP)
    if game.rerolls == 1 and contains(kept, at.kept):
        return Blame(ROLL_LIMIT, (), f"kept {len(kept)}")
    return Blame(KEEP, (), f"kept {len(kept)}")


def wrong_move(rules: ScorecardRules, at: Moment, got: Answer, refusal: str) -> Blame:
    """A move was wrongly refused, wrongly allowed, or shows the wrong dice."""
    card, dice = at.before.card, tuple(sorted(at.dice))
    if refusal == "game.over":
        return Blame(refusal, (LENGTH, "scorecard.card.box-once"))
    if refusal:
        return (
            Blame(refusal, (TOTAL,), _joker_state(card)) if "joker" in refusal else Blame(refusal)
        )
    if at.move.verb == "roll":
        return _wrong_roll(at, got)
    flow = "scorecard.card", "scorecard.turn", LENGTH, "game.turn-order"
    if rules.is_joker(card.open_boxes, card.yahtzee_scored, dice):
        return Blame(card.offer(dice).rule, flow, _joker_state(card))
    if all_alike(dice) and rules.yahtzee_box:
        return Blame(JOKER_WHEN, flow)
    if rules.points(rules.box(at.move.box), dice) == 0:
        return Blame(
            "scorecard.card.any-open-box", (FILL, TOTAL, LENGTH, "scorecard.card.box-once")
        )
    if len(card.open_boxes) <= LAST_TURNS:
        return Blame(LENGTH, ("scorecard.card.box-once", TOTAL, "scorecard.turn"))
    return Blame(FILL if at.first_turn else "scorecard.card.box-once", (FILL, TOTAL, flow[-1]))


class Totals:
    """Follows each card's total, which may show the upper bonus at any of the allowed times."""

    def __init__(self, rules: ScorecardRules, players: int) -> None:
        self.rules = rules
        self.offsets = [0] * players  # what the adapter shows, beyond boxes and Yahtzee bonuses
        self.shown = [False] * players
        self.wrong = self.upper_wrong = False
        self.following = [0] * players  # the totals that follow from those last shown

    def compare(self, at: Moment, totals: Sequence[int | str]) -> Blame | None:
        """The blame for a new difference. After one, only the bonuses are still told apart."""
        found = None
        for player, (card, total) in enumerate(zip(at.after.cards, totals, strict=True)):
            if isinstance(total, str):
                return Blame(TOTAL)
            bonus = self.rules.bonus_for(card.upper_total)
            surplus = total - (card.total - bonus) - self.offsets[player]
            self.offsets[player] += surplus
            self.following[player] = total - surplus
            if surplus or (bonus and not self.shown[player]):
                found = self._explain(at, player, surplus, bonus) or found
        if not found:
            return None
        telling = (EXTRA_BONUS, FULL_VALUE, *(() if self.upper_wrong else (UPPER_BONUS,)))
        worth_telling = not self.wrong or found.rule in telling
        self.wrong = True
        self.upper_wrong |= bool(at.move.box and self.rules.box(at.move.box).face)
        return found if worth_telling else None

    def _may_show(self, at: Moment, player: int) -> bool:
        if at.after.over or self.rules.bonus_for(0):
            return True
        if not at.move.box or player != at.before.player:
            return False
        left = at.after.cards[player].open_boxes
        section_full = self.rules.box(at.move.box).face and not any(box.face for box in left)
        return bool(
            section_full or not left or not self.rules.bonus_for(at.before.card.upper_total)
        )

    def _explain(self, at: Moment, player: int, surplus: int, bonus: int) -> Blame | None:
        due = bonus > 0 and not self.shown[player] and self._may_show(at, player)
        if due and surplus == bonus:
            self.shown[player] = True
            return None
        if not surplus:
            self.shown[player] = due and at.after.over
            return Blame(UPPER_BONUS, (TOTAL,)) if self.shown[player] else None
        if at.move.box and player == at.before.player and at.before is not at.after:
            found = wrong_gain(self.rules, at, surplus, due)
        elif abs(surplus) == self.rules.upper_bonus or due:
            found = Blame(UPPER_BONUS, (TOTAL,))
        elif self.rules.yahtzee_bonus and surplus % self.rules.yahtzee_bonus == 0:
            found = Blame(EXTRA_BONUS, (TOTAL,))
        else:
            found = Blame(TOTAL, ("game.turn-order",))
        # Once the total has gone wrong near the bonus, nothing more can be said about it.
        self.shown[player] |= due or (found.rule == UPPER_BONUS and surplus > 0)
        return found
