"""Races with swaps, extra turns and changing dice, against the oracle and the checker."""

from dataclasses import replace
from functools import partial

import pytest

from dicerules import InputError
from dicerules.check import check
from dicerules.exact import decimal
from dicerules.rules import CS61A_HOG, HOG, PIG, Hold, Roll
from dicerules.solve import RaceSolver, write_certificate
from tests.oracle.values import win_chance
from tests.rules.support import Arbitrary, changed, paired


def swap_on_double(own, other):
    return (other, own) if own == 2 * other or other == 2 * own else (own, other)


def steal_two(own, other):
    stolen = min(other, 2) if own % 4 == 0 else 0
    return own + stolen, other - stolen


TERMS = {
    "swap": {"adjust": swap_on_double},
    "steal": {"adjust": steal_two},
    "gift": {"adjust": lambda own, other: (own, other + 3 * (own % 5 == 0))},
    "setback": {"adjust": lambda own, other: (own - 3 * (own == 7), other)},
    "chase": {"again": lambda own, other: other - own in (1, 2)},
    "wild": {"sides_at": lambda own, other: 4 if (own + other) % 7 == 0 else 3},
}
TERMS["all"] = TERMS["swap"] | TERMS["chase"] | TERMS["wild"]
hog = partial(paired, goal=9, sides=3, max_dice=3)
GAMES = {
    "hog": hog("hog"),
    "busted-hog": hog("busted-hog"),
    "cs61a-hog": hog("cs61a-hog"),
    "no-dice": changed(hog("hog", min_dice=0), no_dice=lambda own, other: 1 + other % 3),
    "pig": paired("pig", goal=9, sides=3),
    "two-dice-pig": paired("two-dice-pig", goal=12, sides=3),
}


def assert_agree(solver, expected, path):
    value = solver.value()
    assert float(value) == pytest.approx(expected, abs=1e-9)
    write_certificate(solver, path)
    assert check(solver.rules, path).value == value
    write_certificate(solver, path, exact=False)
    assert value in check(solver.rules, path).value


@pytest.mark.parametrize("term", TERMS)
@pytest.mark.parametrize("game", GAMES)
def test_best_play(game, term, tmp_path):
    ours, oracles = changed(GAMES[game], **TERMS[term])
    expected = win_chance(oracles, margin=20, tolerance=1e-12)
    assert_agree(RaceSolver(ours, cache=False), expected, tmp_path / "proof")


@pytest.mark.parametrize("seed", range(8))
def test_stated_strategies_under_rules_with_no_pattern(seed, tmp_path):
    rule = Arbitrary(seed)
    fields = {name: getattr(rule, name) for name in ("adjust", "again", "sides_at")}
    ours, oracles = changed(paired("hog-sudden-win", goal=7, max_dice=2, bust_points=1), **fields)

    def dice(own, other):
        return 1 + (own + other) % 2

    def oracles_dice(game):
        return "throw", dice(*game.own_and_other)

    seats = [(0,), (1,), (0, 1)][seed % 3]
    stated = [dice if seat in seats else None for seat in (0, 1)]
    expected = win_chance(oracles, *(each and oracles_dice for each in stated), tolerance=1e-12)
    assert_agree(RaceSolver(ours, *stated, cache=False), expected, tmp_path / "proof")


@pytest.mark.parametrize("term", [{}, TERMS["chase"]])
def test_doubles_that_oblige_another_roll(term, tmp_path):
    pair = paired("two-dice-pig", goal=12, sides=3, doubles="roll-again")
    ours, oracles = changed(pair, **term)
    expected = win_chance(oracles, margin=80, tolerance=1e-12)
    assert_agree(RaceSolver(ours, cache=False), expected, tmp_path / "proof")


def test_pig_with_a_swap_has_advice_wherever_a_roll_first_passes_the_goal():
    solver = RaceSolver(replace(PIG, goal=20, adjust=swap_on_double), cache=False)
    for other in range(20):
        for in_hand in range(21, 26):
            options = solver.advise(19, other, in_hand - 19)
            would_swap = in_hand == 2 * other
            assert options.best == ((Roll(),) if would_swap else (Hold(),))


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        (replace(HOG, goal=9, min_dice=0), "need not end"),
        (replace(HOG, goal=9, adjust=lambda own, other: (own % 9, other)), "need not end"),
        (replace(CS61A_HOG, adjust=lambda own, other: (own, other * (own != other))), "not end"),
        (replace(PIG, goal=9, adjust=lambda own, other: (own % 10, other)), "no last position"),
    ],
)
def test_a_game_that_might_never_end_is_refused(rules, reason):
    with pytest.raises(InputError, match=reason):
        RaceSolver(rules)


def test_berkeleys_hog_matches_an_earlier_independent_solver():
    assert decimal(RaceSolver("cs61a-hog").value()) == "0.569240345216"
    assert decimal(RaceSolver("cs61a-hog", None, "always-6").value()) == "0.804426434783"
