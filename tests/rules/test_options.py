"""Rule sets by name, and their options."""

from dataclasses import replace

import pytest

from dicerules.rules import BIG_PIG, HOG, PIG, RULE_SETS, SKUNK, TWO_DICE_PIG, YAHTZEE, YATZY, load
from dicerules.rules.loading import load_race, load_scorecard, load_throwing
from dicerules.rules.options import options_of
from tests.exact.support import refusal
from tests.oracle.cards import CARD_RULES
from tests.oracle.races import RACE_RULES

DEFAULTS = {
    "yahtzee": "rolls=3 upper-bonus=35 upper-threshold=63 joker=forced joker-after-zero=yes "
    "yahtzee-bonus=100 five-alike-full-house=no large-as-small=yes",
    "kniffel": "rolls=3 upper-bonus=35 upper-threshold=63 joker=highest joker-after-zero=no "
    "yahtzee-bonus=50 five-alike-full-house=no large-as-small=yes",
    "yatzy": "rolls=3 upper-bonus=50 upper-threshold=63",
    "yacht": "rolls=3 upper-bonus=0 upper-threshold=63 five-alike-full-house=no "
    "four-alike-sum=four",
    "yacht-dice": "rolls=3 upper-bonus=35 upper-threshold=63 five-alike-full-house=yes "
    "four-alike-sum=all",
    "hog": "sides=6 goal=100 ending=equal-turns min-dice=1 max-dice=10 bust-points=0 wipe=no",
    "busted-hog": "sides=6 goal=100 ending=equal-turns min-dice=1 max-dice=10 bust-points=0 "
    "wipe=three-or-more",
    "cs61a-hog": "sides=6 goal=100 ending=sudden-win min-dice=0 max-dice=10 bust-points=1 "
    "wipe=no sus-fuss=yes",
    "pig": "sides=6 goal=100 ending=sudden-win",
    "two-dice-pig": "sides=6 goal=100 ending=sudden-win wipe=yes doubles=may-hold",
    "big-pig": "sides=6 goal=100 ending=sudden-win wipe=no doubles=may-hold",
    "skunk": "sides=6 wipe=yes rounds=5",
}


def test_names():
    assert list(RULE_SETS) == [*CARD_RULES, *RACE_RULES]
    for name, rules in RULE_SETS.items():
        assert load(name) is load(name.upper().replace("-", " ")) is load(rules) is rules
        assert repr(rules) == f"<rules {name}>"
    assert load("Big Hog") is BIG_PIG and load("two_dice_hog") is TWO_DICE_PIG
    assert refusal(load, "yahtze").startswith(
        "Unknown rule set 'yahtze'. Did you mean yahtzee? Allowed: yahtzee, yahtzee-free-joker, "
    )


def test_loading_one_kind_of_game():
    assert load_scorecard("yatzy") is YATZY and load_race("pig") is PIG
    assert load_throwing("skunk") is SKUNK and load_throwing("hog") is HOG
    expected = "skunk is not a race to a goal. Use hog, pig or a variant."
    assert refusal(load_race, "skunk") == expected
    expected = "yatzy is played on a card. Use hog, pig, skunk or a variant."
    assert refusal(load_throwing, "yatzy") == expected


@pytest.mark.parametrize("name", DEFAULTS)
def test_defaults_change_nothing(name):
    rules = load(name)
    current = [f"{key}={option.current(rules)}" for key, option in options_of(rules).items()]
    assert current == DEFAULTS[name].split()
    assert load(name, current) is rules


@pytest.mark.parametrize(
    "typed", ["max-dice=12", [" Max Dice = 12 "], iter(["max_dice=012"]), {"MAXDICE": 12}]
)
def test_ways_to_type_an_option(typed):
    rules = load("hog", typed)
    assert (rules.name, rules.max_dice, HOG.max_dice) == ("hog max-dice=12", 12, 10)


@pytest.mark.parametrize("yes", ["yes", "True", "ON", " 1", True, 1])
def test_ways_to_say_yes(yes):
    assert load("big-pig", {"wipe": yes}).name == "big-pig wipe=yes"


@pytest.mark.parametrize("no", ["No", "false", "off", "0", False])
def test_ways_to_say_no(no):
    assert load("busted-hog", {"wipe": no}).name == "busted-hog wipe=no"


def test_a_name_lists_the_options_that_changed():
    rules = load("hog", ["ending=Sudden Win", "sides=6", "goal=50"])
    assert rules.name == "hog ending=sudden-win goal=50"
    assert refusal(load, rules, "rolls=2").startswith("Unknown option of hog: 'rolls'.")


@pytest.mark.parametrize(
    ("name", "option", "least", "most"),
    [
        ("yahtzee", "rolls", 1, 20),
        ("yahtzee", "yahtzee-bonus", 0, 10_000),
        ("yatzy", "upper-bonus", 0, 10_000),
        ("yacht", "upper-threshold", 0, 10_000),
        ("hog", "goal", 1, 1_000_000),
        ("hog", "max-dice", 1, 2000),
        ("hog", "bust-points", 0, 100),
        ("pig", "sides", 2, 100),
        ("skunk", "sides", 2, 100),
        ("skunk", "rounds", 1, 100),
    ],
)
def test_limits_from_both_sides(name, option, least, most):
    for value in (least, most):
        assert getattr(load(name, {option: value}), option.replace("-", "_")) == value
    for value in (least - 1, most + 1, 10**29, -(10**29)):
        expected = f"{option} must be a whole number from {least} to {most:,}, not {value}."
        assert refusal(load, name, {option: value}) == expected


@pytest.mark.parametrize(
    ("name", "typed", "message"),
    [
        ("pig", "goal 50", "Write an option as NAME=VALUE, like goal=50, not 'goal 50'."),
        ("pig", "goal=", "goal must be a whole number, not ''."),
        ("pig", "goal=1e2", "goal must be a whole number, not '1e2'."),
        ("pig", "goal=5=6", "goal must be a whole number, not '5=6'."),
        ("pig", "x=1", "Unknown option of pig: 'x'. Allowed: sides, goal, ending."),
        ("skunk", "wipe=2", "Unknown value for wipe: '2'. Allowed: yes, no."),
        (
            "yahtzee",
            "joker=1",
            "Unknown value for joker: '1'. Allowed: forced, free, none, original, highest, strike.",
        ),
    ],
)
def test_bad_options(name, typed, message):
    assert refusal(load, name, typed) == message


def test_options_of_a_house_rule():
    own = YAHTZEE.with_box("full-house", score=sum)
    assert options_of(own)["five-alike-full-house"].current(own) == "house"
    short = replace(YAHTZEE, boxes=YAHTZEE.boxes[-2:])
    assert list(options_of(short))[-3:] == ["joker", "joker-after-zero", "yahtzee-bonus"]


def test_a_name_lists_each_option_once_and_in_order():
    assert load(load("pig", ["sides=8", "goal=50"]), "goal=60").name == "pig goal=60 sides=8"
    assert load("pig", ["goal=50", "GOAL=050"]).name == "pig goal=50"
    assert "goal is set twice" in refusal(load, "pig", ["goal=50", "goal=60"])
    assert load("pig", "") is PIG


def test_a_number_past_every_limit():
    assert f"from {-(10**29):,} to {10**29:,}, not" in refusal(load, "pig", {"goal": 10**29 + 1})
