"""Name the rule that a wrong answer breaks in Hog, Pig or SKUNK."""

from typing import Any

from dicerules.rules import RaceRules, SkunkRules
from dicerules.rules.throws import doubles_count_twice
from dicerules.verify.blame import ORDER, Blame, Moment

Rules = RaceRules | SkunkRules
BANK, ROLL_OR_HOLD, TURN_ORDER = "race.turn.bank", "pig.turn.roll-or-hold", "game.turn-order"
SIT, START, ONE_THROW = "skunk.round.sit", "skunk.round.start", "hog.turn.one-throw"
THROWS = ("race.throw", "big-pig.", "two-dice-pig.", "busted-hog.", "game.house-rule", ORDER)
SHORT_TURN = 3


def _ending(rules: Rules) -> str:
    if isinstance(rules, SkunkRules):
        return "skunk.game.rounds"
    return "race.end.equal-turns" if rules.equal_turns else "race.end.sudden-win"


def wrong_total(rules: Rules, at: Moment, banked: int, got: object) -> Blame:
    """One player's total is wrong at the end of their turn."""
    skunk, in_a_game = isinstance(rules, SkunkRules), at.move.verb != "turn"
    adding = "skunk.round.roll" if skunk else ROLL_OR_HOLD
    if rules.effect(tuple(sorted(at.dice))).kind != "score":
        if at.throws > SHORT_TURN:
            return Blame(adding, (*THROWS, "skunk.", BANK))
        rule = rules.rule_of_throw(at.dice, mistaken_for_wipe=banked > 0 and got == 0)
        return Blame(rule, (ORDER, *[BANK] * (banked > 0), *[SIT, START, TURN_ORDER] * in_a_game))
    if skunk and in_a_game and at.before.rounds_played and got == banked:
        return Blame(START, (*THROWS, SIT))
    if banked or (skunk and in_a_game and len(at.before.totals) > 1):
        return Blame(SIT if skunk else BANK, (*THROWS, adding, START, TURN_ORDER, ONE_THROW))
    if at.throws > 1 or not at.first_turn:
        holds = skunk or (isinstance(rules, RaceRules) and rules.roll_or_hold)
        return Blame(adding if holds else BANK, (*THROWS, TURN_ORDER, ONE_THROW, "skunk.round.b"))
    return Blame(rules.rule_of_throw(at.dice), (ORDER,))


def _in_mid_turn(rules: RaceRules, at: Moment) -> Blame:
    game = at.after
    if game.totals[game.player] + game.turn_total >= rules.goal:
        return Blame("pig.end.hold-to-win", (ROLL_OR_HOLD, *THROWS))
    if rules.points is doubles_count_twice and 1 in at.dice:
        return Blame(
            rules.rule_of_throw(at.dice), (ROLL_OR_HOLD, *(() if at.first_turn else THROWS))
        )
    return Blame(ROLL_OR_HOLD, THROWS)


def _wrong_player(rules: Rules, at: Moment, got: Any) -> Blame:
    if got != (at.before.player + 1,):
        return Blame(TURN_ORDER, ("race.end",))
    if rules.effect(tuple(sorted(at.dice))).kind != "score":
        return Blame(rules.rule_of_throw(at.dice), (TURN_ORDER, ONE_THROW))
    return Blame(TURN_ORDER if at.move.verb == "hold" else ONE_THROW, ("race.end", TURN_ORDER))


def wrong_look(rules: Rules, at: Moment, look: str, expected: Any, got: Any) -> Blame:
    """The totals, the player or the winners are wrong after a move."""
    if at.move.verb == "start":
        return Blame({"player": TURN_ORDER, "totals": BANK}.get(look, _ending(rules)))
    if isinstance(rules, RaceRules) and at.after.has_rolled:
        return _in_mid_turn(rules, at)
    if look == "winners":
        if expected and (got or len(expected) > 1):
            return Blame("game.winner", ("skunk.round", *([] if got else [_ending(rules)])))
        return Blame(_ending(rules), ("skunk.round", ONE_THROW, TURN_ORDER))
    if look == "player":
        return _wrong_player(rules, at, got)
    wrong = [p for p, pair in enumerate(zip(expected, got, strict=True)) if pair[0] != pair[1]]
    scored = rules.effect(tuple(sorted(at.dice))).kind == "score"
    if isinstance(rules, RaceRules) and wrong != [at.before.player]:
        if scored:
            return Blame(BANK, (TURN_ORDER, ONE_THROW, *THROWS))
        return Blame(rules.rule_of_throw(at.dice, got[wrong[0]] == 0), (TURN_ORDER, BANK))
    if at.move.verb == "sit" and wrong[0] + 1 not in at.move.numbers:
        return Blame(SIT, (START, *THROWS))
    if isinstance(rules, SkunkRules) and at.move.verb == "roll" and scored:
        return Blame("skunk.round.roll", (SIT, START))
    return wrong_total(rules, at, at.before.totals[wrong[0]], got[wrong[0]])


def wrong_move(rules: Rules, at: Moment, refusal: str) -> Blame:
    """A move was wrongly refused or wrongly allowed."""
    game = at.before
    if refusal == "game.over":
        just_reached = isinstance(rules, RaceRules) and max(game.totals) == rules.goal
        rule = _ending(rules) if just_reached else refusal
        return Blame(rule, (_ending(rules), refusal, *THROWS))
    if refusal:
        alone = at.first_turn or refusal == "hog.turn.dice-count"
        return Blame(refusal, () if alone else (*THROWS, START))
    earlier = (*THROWS, "race.", "pig.", "skunk.", TURN_ORDER, ONE_THROW)
    if isinstance(rules, SkunkRules):
        if not game.turn_total and game.rounds_played == rules.rounds - 1:
            return Blame(_ending(rules), earlier)
        return Blame(START if game.rounds_played or not game.turn_total else SIT, earlier)
    if game.has_rolled:
        return Blame(_in_mid_turn(rules, at._replace(after=game)).rule, earlier)
    if max(game.totals) >= rules.goal - 1:
        return Blame(_ending(rules), ("hog.turn", TURN_ORDER))
    return Blame(ROLL_OR_HOLD if rules.roll_or_hold else "hog.turn.dice-count", earlier)
