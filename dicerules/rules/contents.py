"""Which rules make up a rule set."""

from collections.abc import Callable
from typing import Any

from dicerules.exact import Dice
from dicerules.rules.ids import IMPLEMENTATIONS, rules_of
from dicerules.rules.jokers import no_joker
from dicerules.rules.library import RuleSet
from dicerules.rules.race import RaceRules
from dicerules.rules.scorecard import ScorecardRules
from dicerules.rules.skunk import SkunkRules
from dicerules.rules.throws import any_one, doubles_count_twice, never, two_ones


def _under(*prefixes: str) -> list[str]:
    return [
        rule_id for start in prefixes for rule_id in IMPLEMENTATIONS if rule_id.startswith(start)
    ]


def _of(*functions: Callable[..., Any]) -> list[str]:
    return [rule_id for function in functions for rule_id in rules_of(function)]


def _scorecard(rules: ScorecardRules) -> list[str]:
    ids = _under("game.turn-order", "scorecard.turn", "scorecard.card", "scorecard.game")
    ids += [box.rule for box in rules.boxes]
    ids += ["scorecard.bonus.upper"] if rules.upper_bonus else []
    if rules.yahtzee_box:
        ids += ["yahtzee.bonus.extra-yahtzee"] if rules.yahtzee_bonus else []
        if rules.joker is not no_joker:
            ids += ["yahtzee.joker.when", "yahtzee.joker.full-value"]
        ids += _of(rules.joker)
    return ids


def _race(rules: RaceRules) -> list[str]:
    turn = _under("game.turn-order", "pig." if rules.roll_or_hold else "hog.")
    ending = "race.end.equal-turns" if rules.equal_turns else "race.end.sudden-win"
    return [*turn, *_of(rules.points, rules.busts, rules.wipes), "race.turn.bank", ending]


def rule_ids(rules: RuleSet) -> list[str]:
    """The ID of every rule in force."""
    if isinstance(rules, ScorecardRules):
        own = _scorecard(rules)
    elif isinstance(rules, RaceRules):
        own = _race(rules)
    else:
        wipe = ["skunk.round.wipe"] if rules.wipes is two_ones else _of(rules.wipes)
        own = [i for i in _under("skunk.") if i != "skunk.round.wipe" or rules.wipes is not never]
        own += [*_of(rules.points, rules.busts), *wipe]
    return list(dict.fromkeys([*_under("dice."), "game.start", *own, "game.over", "game.winner"]))


def throw_rule(rules: RaceRules | SkunkRules, dice: Dice, wiped: bool = False) -> str:
    """The rule that says what this throw does. `wiped` if it was mistaken for a wipe."""
    effect, skunk = rules.effect(tuple(sorted(dice))), isinstance(rules, SkunkRules)
    if rules.points is doubles_count_twice and effect.kind == "score":
        return "big-pig.throw.double-ones" if set(dice) == {1} else "big-pig.throw.doubles"
    if effect.kind == "score":
        return rules_of(rules.points)[0]
    if effect.kind == "wipe" or (wiped and (rules.wipes is never or dice.count(1) > 1)):
        return "skunk.round.wipe" if skunk and rules.wipes is two_ones else rules_of(rules.wipes)[0]
    return "skunk.round.bust" if skunk and rules.busts is any_one else rules_of(rules.busts)[0]
