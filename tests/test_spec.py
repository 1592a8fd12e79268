"""The specification, the code and the worked examples agree."""

import re
from dataclasses import replace

import pytest

from dicerules import catalog
from dicerules.bundle import SPEC
from dicerules.exact import fraction, parse_dice
from dicerules.rules import (
    RULE_SETS,
    Fill,
    IllegalMove,
    Landed,
    ScorecardRules,
    load,
    parse_card,
    parse_step,
    rule_ids,
)
from dicerules.rules.ids import HOUSE_RULE, IMPLEMENTATIONS

RULES = catalog.all_rules()
EXAMPLES = {f"{rule.id}/{e.name}": (rule.id, e) for rule in RULES.values() for e in rule.examples}


def clauses(text):
    return [clause.strip() for clause in text.split(";") if clause.strip()]


def numbers(text):
    return tuple(int(number) for number in re.findall(r"\d+", text))


def rules_of(example):
    name, *options = example.rules.split()
    return load(SPEC / name if name.endswith(".py") else name, options)


def started(rules, start):
    settings = dict(clause.split(" ", 1) for clause in clauses(start))
    game = rules.start(int(settings["players"])) if "players" in settings else rules.start()
    if not isinstance(rules, ScorecardRules):
        return replace(game, totals=numbers(settings["totals"])) if "totals" in settings else game
    card = settings.get("card")
    if "only" in settings:
        others = [box for box in rules.boxes if box.name not in settings["only"].split()]
        card = {box.name: rules.possible_points(box)[0] for box in others}
    return replace(game, cards=(parse_card(rules, card),) * len(game.cards))


def observed(clause, before, step, game):
    if clause.startswith("chance of"):
        dice, _, chance = clause.removeprefix("chance of").partition(" is ")
        return fraction(game.chance_outcomes()[Landed(parse_dice(dice, game.sides))]), chance
    match re.sub(r"[\d ]+$", "", clause):
        case "scores":
            assert isinstance(step, Fill)
            found = (game.cards[before.player].filled[step.box],)
        case "showing":
            return game.dice, parse_dice(clause.split()[1])
        case "totals":
            found = game.totals
        case "turn total":
            found = (game.turn_total,)
        case "player":
            found = None if game.over else (game.player + 1,)
        case "round":
            found = None if game.over else (game.rounds_played + 1,)
        case "winners":
            found = tuple(winner + 1 for winner in game.result().winners)
    return found, numbers(clause)


@pytest.mark.parametrize("name", EXAMPLES)
def test_example(name):
    rule_id, example = EXAMPLES[name]
    rules = rules_of(example)
    game = started(rules, example.start)
    *steps, last = (parse_step(rules, text) for text in clauses(example.play))
    for step in steps:
        game = game.apply(step)
    if example.result == "refused":
        with pytest.raises(IllegalMove) as refusal:
            game.apply(last)
        assert refusal.value.rule == rule_id
        assert RULES[rule_id].text in str(refusal.value)
        return
    for clause in clauses(example.result):
        found, expected = observed(clause, game, last, game.apply(last))
        assert found == expected, clause


def test_every_rule_has_prose_code_and_an_example():
    assert set(RULES) == set(IMPLEMENTATIONS)
    for rule in RULES.values():
        assert len(rule.text) > 20 and rule.examples, rule.id


def test_rule_and_example_names_are_unique():
    pages = "".join(page.read_text("utf-8") for page in (SPEC / "rules").glob("*.md"))
    assert len(re.findall(r"\{ #\S+\.\S+ \}", pages)) == len(RULES)
    assert len(EXAMPLES) == sum(len(rule.examples) for rule in RULES.values())


def test_each_rule_is_in_force_in_its_first_example():
    for rule in RULES.values():
        assert rule.id in [*rule_ids(rules_of(rule.examples[0])), HOUSE_RULE]


def test_there_are_fifteen_rule_sets_and_all_their_rules_exist():
    assert len(RULE_SETS) == 15
    for rules in RULE_SETS.values():
        assert set(rule_ids(rules)) <= set(RULES) - {HOUSE_RULE}
