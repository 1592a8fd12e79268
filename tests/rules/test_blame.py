"""The rule that is named for a throw or a box."""

import pickle
from dataclasses import replace
from functools import wraps

import pytest

from dicerules.rules import (
    BIG_PIG,
    BUSTED_HOG,
    HOG,
    SKUNK,
    TWO_DICE_PIG,
    Box,
    IllegalMove,
    rule_ids,
    throws,
)

EXACTLY_THREE = replace(HOG, wipes=throws.exactly_three_ones)


@pytest.mark.parametrize(
    ("rules", "dice", "rule", "if_wiped"),
    [
        (HOG, (2, 3), "race.throw.sum", None),
        (HOG, (1, 3), "race.throw.bust", "race.throw.no-wipe"),
        (BUSTED_HOG, (1, 3, 3), "race.throw.bust", None),
        (BUSTED_HOG, (1, 1, 3), "race.throw.bust", "busted-hog.throw.wipe"),
        (BUSTED_HOG, (1, 1, 1), "busted-hog.throw.wipe", None),
        (EXACTLY_THREE, (1, 1, 1, 1), "race.throw.bust", "busted-hog.option.exactly-three"),
        (TWO_DICE_PIG, (1, 1), "two-dice-pig.throw.wipe", None),
        (BIG_PIG, (1, 1), "big-pig.throw.double-ones", None),
        (BIG_PIG, (2, 2), "big-pig.throw.doubles", None),
        (BIG_PIG, (1, 2), "big-pig.throw.bust", "race.throw.no-wipe"),
        (SKUNK, (1, 1), "skunk.round.wipe", None),
        (SKUNK, (1, 2), "skunk.round.bust", None),
        (replace(SKUNK, wipes=throws.never), (1, 1), "skunk.round.bust", "race.throw.no-wipe"),
        (replace(SKUNK, busts=throws.a_single_one), (1, 2), "big-pig.throw.bust", None),
        (
            replace(HOG, busts=lambda dice: dice == (3, 4)),
            (4, 3),
            "game.house-rule",
            "race.throw.no-wipe",
        ),
    ],
)
def test_the_rule_of_a_throw(rules, dice, rule, if_wiped):
    assert rules.rule_of_throw(dice) == rule
    assert rules.rule_of_throw(dice, mistaken_for_wipe=True) == (if_wiped or rule)


def test_a_function_with_two_rules_is_named_by_its_first():
    function = throws.doubles_count_twice
    assert Box("box", function).rule == "big-pig.throw.doubles"
    for field in ("points", "busts", "wipes"):
        assert replace(HOG, **{field: function}).rule_of_throw((2, 3)) == "big-pig.throw.doubles"


def test_a_wrapper_of_our_function_is_a_house_rule():
    wrapper = wraps(throws.sum_of_faces)(lambda dice: 2 * sum(dice))
    assert replace(HOG, points=wrapper).rule_of_throw((2, 3)) == "game.house-rule"


def test_a_house_wipe_in_skunk_still_takes_the_standing_players_totals():
    ids = rule_ids(replace(SKUNK, wipes=lambda dice: 6 in dice))
    assert {"skunk.round.wipe", "game.house-rule"} <= set(ids)


def test_never_is_false():
    assert throws.never((1, 1)) is False


def test_a_refusal_made_with_keywords_crosses_processes():
    error = IllegalMove(rule_id="game.over", reason="No.")
    assert str(pickle.loads(pickle.dumps(error))) == str(error)
