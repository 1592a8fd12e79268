"""The oracle's value iteration, on races small enough to solve on paper."""

import pytest

from tests.oracle.races import race_rules
from tests.oracle.values import win_chance

COIN = {"sides": 2, "goal": 2}
ONE_COIN = COIN | {"max_dice": 1}


def hold_at_once(game):
    return ("hold", None) if game.may_hold else ("roll", None)


@pytest.mark.parametrize(
    ("name", "options", "chance"),
    [
        # Any score wins: p = 5/6 + (1 - p) / 6.
        ("pig", {"goal": 2}, 6 / 7),
        # Piglet to two heads, where it is best never to hold on one.
        ("pig", {"sides": 2, "goal": 4}, 4 / 7),
        ("hog-sudden-win", ONE_COIN, 2 / 3),
        ("hog", ONE_COIN, 1 / 2),
        ("hog-sudden-win", ONE_COIN | {"adjust": lambda own, other: (other, own)}, 1 / 3),
        ("hog-sudden-win", ONE_COIN | {"again": lambda own, other: True}, 1),
        ("hog", ONE_COIN | {"again": lambda own, other: True}, 3 / 4),
        ("hog-sudden-win", ONE_COIN | {"sides_at": lambda own, other: 3}, 3 / 4),
        ("hog-sudden-win", COIN | {"min_dice": 0, "no_dice": lambda own, other: 2}, 1),
        # Only a 3 may be held, so a turn wins half of the time.
        ("pig", {"sides": 3, "goal": 2, "must_roll": lambda dice: dice == (2,)}, 2 / 3),
    ],
)
def test_best_play(name, options, chance):
    assert win_chance(race_rules(name, **options)) == pytest.approx(chance, abs=1e-10)


def test_stated_strategies():
    rules = race_rules("hog-sudden-win", **COIN, max_dice=2)

    def two_dice(game):
        return "throw", 2

    # A turn wins with chance a or b, so the first player wins with chance a / (a + b - ab).
    assert win_chance(rules, two_dice, two_dice) == pytest.approx(4 / 7)
    assert win_chance(rules, first=two_dice) == pytest.approx(2 / 5)
    assert win_chance(rules, second=two_dice) == pytest.approx(4 / 5)


def test_holding_too_soon_costs_either_player():
    rules = race_rules("pig", goal=8)
    assert win_chance(rules, first=hold_at_once) < win_chance(rules)
    assert win_chance(rules, second=hold_at_once) > win_chance(rules)
