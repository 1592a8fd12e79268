"""Name the rule that a wrong answer breaks."""

from typing import Any, NamedTuple

from dicerules.exact import Dice
from dicerules.rules import Card, Effect, RaceRules, ScorecardGame, ScorecardRules, SkunkRules
from dicerules.rules.boxes import all_alike
from dicerules.rules.ids import rules_of
from dicerules.rules.throws import any_one, doubles_count_twice, never, two_ones
from dicerules.verify.protocol import REFUSED, Answer, Request

UPPER_BONUS, EXTRA_BONUS = "scorecard.bonus.upper", "yahtzee.bonus.extra-yahtzee"
JOKER_WHEN, FULL_VALUE = "yahtzee.joker.when", "yahtzee.joker.full-value"
TOTAL, BANK, LENGTH = "scorecard.card.total", "race.turn.bank", "scorecard.game.length"


class Blame(NamedTuple):
    """A rule, and other rules whose breach would explain this one too, by the start of their IDs."""

    rule: str
    unless: tuple[str, ...] = ()
    detail: str = ""


class Moment(NamedTuple):
    """A move, the states around it, and what led to it."""

    move: Request
    before: Any
    after: Any
    dice: Dice
    """The dice scored, or the last ones thrown."""
    throws: int
    """How many throws this turn has had."""


def _joker_detail(card: Card) -> str:
    return "scored" if card.yahtzee_scored else "zeroed"


def gain_on_a_card(rules: ScorecardRules, at: Moment, surplus: int, bonus_due: bool) -> Blame:
    """The total moved by `surplus` more than the box and any Yahtzee bonus explain."""
    card, box, dice = at.before.card, rules.box(at.move.box), tuple(sorted(at.dice))
    joker, extra = rules.is_joker(card.open_boxes, dice), rules.yahtzee_bonus or 100
    surpluses = {surplus, surplus - rules.upper_bonus * bonus_due}
    earned = rules.extra_yahtzee_bonus(card.yahtzee_scored, dice)
    if (all_alike(dice) or at.throws > 1) and any(s and s % extra == 0 for s in surpluses):
        return Blame(EXTRA_BONUS, (TOTAL,))
    if all_alike(dice) and rules.yahtzee_box and box.joker_points is not None:
        swing = box.joker_points - rules.points(box, dice)
        offer = card.offer(dice)
        if swing and swing in surpluses and not offer.full_value:
            return Blame(offer.rule if joker else JOKER_WHEN, (), _joker_detail(card))
        if offer.full_value and not (bonus_due and abs(surplus) > box.joker_points):
            lost = -swing in surpluses or -swing - earned in surpluses
            return Blame(FULL_VALUE, (TOTAL,), _joker_detail(card) if lost else "amount")
    if bonus_due or abs(surplus) in (rules.upper_bonus, 35, 50)[: 1 if joker else 3]:
        lower_box_at_fault = not bonus_due and box.face is None and card.open_boxes[1:]
        return Blame(UPPER_BONUS, (TOTAL, box.rule) if lower_box_at_fault else (TOTAL,))
    if earned and not (box.joker_points is None and -surplus == rules.points(box, dice)):
        return Blame(EXTRA_BONUS, (TOTAL, "yahtzee.joker"))
    if joker:
        offer = card.offer(dice)
        rule = FULL_VALUE if offer.full_value and box.face is None else offer.rule
        return Blame(rule, (TOTAL, box.rule), "amount")
    return Blame(box.rule, (TOTAL, UPPER_BONUS, EXTRA_BONUS), "in a game")


def move_on_a_card(rules: ScorecardRules, at: Moment, got: Answer, refusal: str) -> Blame:
    """A move was wrongly refused, wrongly allowed, or shows the wrong dice."""
    game: ScorecardGame = at.before
    card, dice = game.card, tuple(sorted(at.dice))
    if refusal == "game.over":
        return Blame("game.over", (LENGTH, "scorecard.card.box-once"))
    if refusal:
        return Blame(refusal, (), _joker_detail(card) if "joker" in refusal else "")
    last_turn = (len(card.open_boxes) == 1 and (LENGTH,)) or ()
    if at.move.verb == "roll":
        if not game.dice:
            rule = LENGTH if last_turn and got == REFUSED else "scorecard.turn.first-roll"
            return Blame(
                rule,
                ("scorecard.turn.roll-limit", "scorecard.turn.keep", LENGTH)[
                    : 3 if not last_turn else 2
                ],
            )
        at_limit = got == REFUSED and game.rerolls == 1
        detail = (
            ""
            if got != REFUSED
            else "kept all"
            if not at.move.numbers
            else f"kept {len(at.move.groups[0])}"
        )
        return Blame("scorecard.turn.roll-limit" if at_limit else "scorecard.turn.keep", (), detail)
    if rules.is_joker(card.open_boxes, dice):
        return Blame(card.offer(dice).rule, ("scorecard.card", LENGTH), _joker_detail(card))
    if all_alike(dice) and rules.yahtzee_box:
        return Blame(JOKER_WHEN, ("scorecard.card", "scorecard.turn", LENGTH))
    if last_turn:
        return Blame(LENGTH, ("scorecard.card", "scorecard.turn"))
    if rules.points(rules.box(at.move.box), dice) == 0:
        return Blame("scorecard.card.any-open-box", ("scorecard.turn.fill",))
    others = ("scorecard.turn.fill", "game.turn-order")
    return Blame("scorecard.card.box-once" if card.filled or game.player else others[0], others)


def throw_rule(rules: RaceRules | SkunkRules, dice: Dice, wiped: bool = False) -> str:
    """The rule that says what this throw does. `wiped` if the adapter took it for a wipe."""
    effect, skunk = rules.effect(tuple(sorted(dice))), isinstance(rules, SkunkRules)
    if rules.points is doubles_count_twice and effect.kind == "score":
        return "big-pig.throw.double-ones" if set(dice) == {1} else "big-pig.throw.doubles"
    if effect.kind == "score":
        return rules_of(rules.points)[0]
    if effect.kind == "wipe" or (wiped and (rules.wipes is never or dice.count(1) > 1)):
        return "skunk.round.wipe" if skunk and rules.wipes is two_ones else rules_of(rules.wipes)[0]
    return "skunk.round.bust" if skunk and rules.busts is any_one else rules_of(rules.busts)[0]


def total_by_throws(
    rules: RaceRules | SkunkRules, dice: Dice, throws: int, banked: int, got: object
) -> Blame:
    """One player's total is wrong at the end of their turn."""
    effect = rules.effect(tuple(sorted(dice)))
    scoring = "race.throw.sum", "big-pig.throw", "game.house-rule", "dice.order"
    if effect.kind != "score":
        return Blame(
            throw_rule(rules, dice, wiped=banked > 0 and got == 0),
            ("dice.order", BANK) if banked else ("dice.order",),
        )
    holding = "skunk.round.roll" if isinstance(rules, SkunkRules) else "pig.turn.roll-or-hold"
    if banked:
        return Blame(
            "skunk.round.sit" if isinstance(rules, SkunkRules) else BANK,
            (*scoring, holding, "race.throw", "skunk.round"),
        )
    return (
        Blame(holding, (*scoring, "race.throw"))
        if throws > 1
        else Blame(throw_rule(rules, dice), ("dice.order",))
    )


def ending_rule(rules: RaceRules | SkunkRules) -> str:
    if isinstance(rules, SkunkRules):
        return "skunk.game.rounds"
    return "race.end.equal-turns" if rules.equal_turns else "race.end.sudden-win"


def _in_mid_turn(rules: RaceRules, at: Moment) -> Blame:
    game = at.after
    if game.totals[game.player] + game.turn_total >= rules.goal:
        return Blame("pig.end.hold-to-win", ("pig.turn.roll-or-hold", "big-pig.throw"))
    if rules.points is doubles_count_twice and 1 in at.dice:
        return Blame(throw_rule(rules, at.dice), ("pig.turn.roll-or-hold",))
    return Blame("pig.turn.roll-or-hold", ("race.throw",))


def look_by_throws(
    rules: RaceRules | SkunkRules, at: Moment, look: str, expected: Any, got: Any
) -> Blame:
    """The totals, the player or the winners are wrong after a move."""
    before, after = at.before, at.after
    if at.move.verb == "start":
        return Blame({"player": "game.turn-order", "totals": BANK}.get(look, ending_rule(rules)))
    effect: Effect = rules.effect(tuple(sorted(at.dice))) if at.dice else Effect("score")
    if isinstance(rules, RaceRules) and after.has_rolled:
        return _in_mid_turn(rules, at)
    if look == "winners":
        return Blame("game.winner" if expected and got else ending_rule(rules), ("skunk.round",))
    if look == "player":
        if effect.kind != "score" and got == (before.player + 1,):
            return Blame(throw_rule(rules, at.dice), ("game.turn-order", "hog.turn.one-throw"))
        stays = (
            got == (before.player + 1,) and isinstance(rules, RaceRules) and not rules.roll_or_hold
        )
        return Blame("hog.turn.one-throw" if stays else "game.turn-order", ("race.end",))
    wrong = [p for p, pair in enumerate(zip(expected, got, strict=True)) if pair[0] != pair[1]]
    if isinstance(rules, RaceRules):
        if wrong != [before.player]:
            return Blame(
                BANK if effect.kind == "score" else throw_rule(rules, at.dice, got[wrong[0]] == 0),
                ("game.turn-order", BANK),
            )
    elif at.move.verb == "sit" and wrong[0] + 1 not in at.move.numbers:
        return Blame("skunk.round.sit", ("skunk.round",))
    elif at.move.verb == "roll" and effect.kind == "score":
        return Blame("skunk.round.roll")
    return total_by_throws(rules, at.dice, at.throws, before.totals[wrong[0]], got[wrong[0]])


def move_by_throws(rules: RaceRules | SkunkRules, at: Moment, refusal: str) -> Blame:
    """A move was wrongly refused or wrongly allowed."""
    if refusal:
        return Blame(refusal, (ending_rule(rules),) if refusal == "game.over" else ())
    game, earlier = at.before, ("race.", "big-pig.", "pig.", "skunk.", "game.turn-order")
    if isinstance(rules, SkunkRules):
        if not game.turn_total:
            last = game.rounds_played == rules.rounds - 1
            return Blame("skunk.game.rounds" if last else "skunk.round.start", earlier)
        return Blame("skunk.round.sit", earlier)
    if game.has_rolled:
        return Blame(_in_mid_turn(rules, at._replace(after=game)).rule, earlier)
    if max(game.totals) >= rules.goal - 1:
        return Blame(ending_rule(rules), ("hog.turn.dice-count",))
    return Blame("pig.turn.roll-or-hold" if rules.roll_or_hold else "hog.turn.dice-count", earlier)
