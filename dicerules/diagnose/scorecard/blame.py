"""Name the first rule that a wrong answer breaks in a game on a card."""

from collections.abc import Sequence
from typing import cast

from dicerules.diagnose.explanation import Mismatch
from dicerules.diagnose.numbers import surpluses
from dicerules.diagnose.requests import REFUSED
from dicerules.diagnose.scorecard.table import (
    ANY_OPEN_BOX,
    EXTRA_BONUS,
    FILL,
    FIRST_ROLL,
    FULL_VALUE,
    JOKER_WHEN,
    KEEP,
    LENGTH,
    ROLL_LIMIT,
    TOTAL,
    UPPER_BONUS,
    CardTable,
    finding_rule,
    five_alike,
)
from dicerules.exact import Dice
from dicerules.rules import Box, ScorecardRules

# What implementations pay when they follow some other game's rules.
USUAL_UPPER_BONUSES, USUAL_EXTRA_BONUS = (35, 50), 100
LAST_TURNS = 3
HUGE_TOTAL = 1000


def _extra_bonus_rule(rules: ScorecardRules) -> str:
    """The rule that says what further five alike earn."""
    own = [box.rule for box in rules.boxes if box.name in ("yatzy", "yacht")]
    return own[0] if own and not rules.yahtzee_box else EXTRA_BONUS


def rule_of_points(table: CardTable, dice: Dice, box: Box, points: int) -> str:
    """The rule that is broken when these dice are given so many points in this box."""
    if not (five_alike(dice) and table.rules.yahtzee_box):
        return finding_rule(box)
    if not table.is_joker(dice):
        return JOKER_WHEN if points == box.joker_points else finding_rule(box)
    if table.at_full_value(dice) and not box.face:
        return FULL_VALUE
    return table.card.offer(dice).rule


def _dice_scored(before: CardTable, mismatch: Mismatch) -> Dice:
    return mismatch.move.numbers or (before.rolls[-1] if before.rolls else ())


def _bonus_behind(before: CardTable, mismatch: Mismatch, surplus: int) -> str:
    """The bonus that a total is off by, if it is off by one."""
    rules, after = before.rules, cast("CardTable", mismatch.after)
    rolls = filter(None, (*before.rolls, _dice_scored(before, mismatch)))
    upper_bonuses = (rules.upper_bonus,) if rules.upper_bonus else USUAL_UPPER_BONUSES
    extra_bonus = rules.yahtzee_bonus or USUAL_EXTRA_BONUS
    saw_five_alike = any(map(five_alike, rolls)) or before.card.yahtzee_scored
    if saw_five_alike and abs(surplus) == extra_bonus:
        return _extra_bonus_rule(rules)
    if abs(surplus) in upper_bonuses:
        return UPPER_BONUS
    both = [extra_bonus + sign * bonus for bonus in upper_bonuses for sign in (1, -1)]
    both = both if before.upper_bonus(before.player) != after.upper_bonus(before.player) else []
    if saw_five_alike and abs(surplus) in (
        *both,
        *range(2 * extra_bonus, 6 * extra_bonus, extra_bonus),
    ):
        return _extra_bonus_rule(rules)
    return ""


def _wrong_total(before: CardTable, after: CardTable, mismatch: Mismatch) -> str:
    seat, surplus = next(surpluses(mismatch), (before.player, 0))
    if bonus_rule := _bonus_behind(before, mismatch, surplus):
        return bonus_rule
    if after.refusal or seat != before.player or not mismatch.move.box:
        return TOTAL
    dice = _dice_scored(before, mismatch)
    box = before.rules.box(mismatch.move.box)
    points = after.cards[seat].filled[box.name] + surplus
    if not 0 <= points <= USUAL_EXTRA_BONUS:
        return TOTAL
    if after.upper_bonus(seat) != before.upper_bonus(seat) and not five_alike(dice):
        return UPPER_BONUS
    if len(before.rolls) > 1 and box.name not in before.given:
        return FILL
    return rule_of_points(before, dice, box, points)


def _wrongly_refused(before: CardTable, mismatch: Mismatch) -> str:
    near_the_end = len(before.card.open_boxes) <= LAST_TURNS
    if mismatch.asked.verb == "roll":
        if not before.rolls:
            return LENGTH if near_the_end else FIRST_ROLL
        return ROLL_LIMIT if before.rolls_left() == 1 else KEEP
    dice = _dice_scored(before, mismatch)
    box = before.rules.box(mismatch.move.box)
    if before.is_joker(dice):
        return before.card.offer(dice).rule
    if five_alike(dice) and before.rules.yahtzee_box and mismatch.asked.verb == "fill":
        return JOKER_WHEN
    if before.rules.points(box, tuple(sorted(dice))) == 0:
        return ANY_OPEN_BOX
    return LENGTH if near_the_end else FILL


def _first_rule_broken(mismatch: Mismatch) -> str:
    before, after = cast("CardTable", mismatch.before), cast("CardTable", mismatch.after)
    verb = mismatch.asked.verb
    if verb == "score":
        return finding_rule(after.rules.box(mismatch.asked.box))
    if mismatch.move.verb in ("new", "start"):
        return "game.start"
    if verb == "player":
        return "game.turn-order"
    if verb == "winners":
        a_winner_is_due = mismatch.expected and (mismatch.got or len(mismatch.expected) > 1)
        return "game.winner" if a_winner_is_due else LENGTH
    if mismatch.expected == REFUSED:
        return after.refusal
    if mismatch.got == REFUSED:
        return _wrongly_refused(before, mismatch)
    if verb == "roll":
        return KEEP if before.rolls else FIRST_ROLL
    return _wrong_total(before, after, mismatch)


def _after_an_earlier_slip(mismatch: Mismatch, earlier: Mismatch, earlier_rule: str) -> str:
    """A total that has gone wrong once may come right, or go wrong again, on any turn."""
    before = cast("CardTable", mismatch.before)
    _, surplus = next(surpluses(mismatch))
    rule = _bonus_behind(before, mismatch, surplus) or earlier_rule
    slipped_in_the_upper_section = earlier.move.box and before.rules.box(earlier.move.box).face
    is_its_effect = rule == UPPER_BONUS and slipped_in_the_upper_section
    return earlier_rule if is_its_effect and earlier_rule != EXTRA_BONUS else rule


def _at_a_huge_total(mismatch: Mismatch) -> bool:
    is_a_total = mismatch.asked.verb in ("fill", "totals") and any(surpluses(mismatch))
    return is_a_total and max(mismatch.after.totals()) >= HUGE_TOTAL


def rules_broken(mismatches: Sequence[Mismatch]) -> list[str]:
    """The rule that each mismatch breaks. Those of one game stand together, in order."""
    broken: list[str] = []
    for number, mismatch in enumerate(mismatches):
        earlier = mismatches[number - 1]
        same_game = number > 0 and earlier.transcript is mismatch.transcript
        if same_game and any(surpluses(mismatch)):
            broken.append(_after_an_earlier_slip(mismatch, earlier, broken[-1]))
        else:
            broken.append(_first_rule_broken(mismatch))
    # Only jokers reach a huge total. If they go wrong nowhere else, it is the total that does.
    pairs = list(zip(mismatches, broken, strict=True))
    anywhere = {rule for mismatch, rule in pairs if not _at_a_huge_total(mismatch)}
    return [rule if rule in (*anywhere, EXTRA_BONUS) else TOTAL for _, rule in pairs]
