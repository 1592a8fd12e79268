"""One turn of Hog, Pig and SKUNK, against brute force, icepool and published figures."""

from dataclasses import replace

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicerules.bundle import SPEC
from dicerules.exact import decimal, ratio
from dicerules.odds import best_holds, dice_counts, holding, throw
from dicerules.rules import HOG, PIG, Throw, load
from tests.exact.support import chances, frac, icepool_chances, refusal
from tests.oracle.odds import hog_turn, mapped, mean, pig_turn, rolls
from tests.oracle.races import effect
from tests.rules.support import paired, pairs

HOGS = st.sampled_from(["hog", "hog-sudden-win", "busted-hog"]).flatmap(pairs)
HOLDING = ["pig", "two-dice-pig", "big-pig", "skunk"]
PIGS = st.sampled_from(HOLDING).flatmap(pairs)
BANKED = st.integers(0, 120)


@settings(max_examples=60)
@given(HOGS, st.integers(1, 5), BANKED)
def test_a_throw_of_hog(pair, count, banked):
    ours, oracle = pair
    outcomes = throw(ours, count)
    assert chances(outcomes.points(banked)) == hog_turn(oracle, count, banked)
    kinds = mapped(rolls(count, oracle.sides), lambda faces: effect(oracle, faces)[0])
    assert frac(outcomes.bust_chance) == 1 - kinds["score"]
    assert frac(outcomes.wipe_chance) == kinds.get("wipe", 0)
    # A function that the package does not know takes the path that lists every roll.
    assert throw(replace(ours, points=sum), count) == outcomes


@pytest.mark.parametrize("count", [10, 25])
def test_many_dice_agree_with_icepool(count):
    # Each 1 is worth more than all other dice together, so a sum shows whether any fell.
    marked = count @ icepool.Die([1000, 2, 3, 4, 5, 6])
    expected = marked.map(lambda total: -7 if total >= 3000 else 0 if total >= 1000 else total)
    assert chances(throw("busted-hog", count).points(7)) == icepool_chances(expected)


@settings(max_examples=25)
@given(HOGS, BANKED)
def test_ranking_the_number_of_dice(pair, banked):
    ours, oracle = pair
    ranking = dice_counts(replace(ours, max_dice=4), banked)
    means = {Throw(count): mean(hog_turn(oracle, count, banked)) for count in range(1, 5)}
    assert {option.move: frac(option.value) for option in ranking} == means
    assert set(ranking.best) == {move for move in means if means[move] == max(means.values())}


@settings(max_examples=50)
@given(PIGS, st.integers(1, 30), st.integers(0, 35), BANKED)
def test_holding_at_a_total(pair, hold, start, banked):
    ours, oracle = pair
    expected = pig_turn(oracle, lambda total, _: total >= hold, banked)
    assert chances(holding(ours, hold).points(banked)) == expected
    scores = holding(ours, hold, start).scores
    if start >= hold:
        assert list(scores) == [start]
    else:
        assert holding(ours, hold, start).bust_chance == holding(ours, hold - start).bust_chance
        assert set(scores) == {start + points for points in holding(ours, hold - start).scores}


@settings(max_examples=15)
@given(PIGS, st.sets(st.integers(0, 25)), BANKED)
def test_holding_by_a_stated_strategy(pair, stops, banked):
    ours, oracle = pair

    def holds(total, rolls_made=None):
        return total in stops or total > 25

    assert chances(holding(ours, holds).points(banked)) == pig_turn(oracle, holds, banked)


@settings(max_examples=20)
@given(st.sampled_from(HOLDING), st.integers(2, 6), st.integers(0, 300))
def test_best_holds_are_all_that_tie_for_best(name, sides, banked):
    rules, _ = paired(name, sides=sides)
    means = {hold: holding(rules, hold).points(banked).mean() for hold in range(1, 45)}
    top = max(means.values())
    assert list(best_holds(rules, banked)) == [hold for hold in means if means[hold] == top]


def test_nellers_figures_for_holding_at_twenty():
    points = holding("pig", 20).points()
    assert [decimal(points[n], 6) for n in (0, 20, 25)] == ["0.624541", "0.099713", "0.017173"]
    assert best_holds("pig") == range(20, 22)


def test_five_and_six_dice_tie_in_hog():
    ranking = dice_counts("hog")
    assert ranking.best == (Throw(5), Throw(6)) and ranking[0].value == 20 * ratio(5, 6) ** 5


def test_house_rules():
    sevens = throw(SPEC / "house-rules" / "sevens-pig.py")
    assert (sevens.bust_chance, sevens.points()[2]) == (ratio(1, 6), ratio(1, 36))
    assert holding(replace(PIG, busts=lambda dice: True), 20).bust_chance == 1


def test_outcomes_print_as_their_points():
    outcomes = throw("pig")
    assert repr(outcomes) == repr(outcomes.points())
    assert outcomes._repr_html_() == outcomes.points()._repr_html_()


def test_refusals():
    assert "from 1 to 2,000, not None" in refusal(throw, "hog")
    assert "from 1 to 2,000, not 2001" in refusal(throw, "hog", 2001)
    assert "pig always rolls 1" in refusal(throw, "pig", 2)
    assert "played on a card" in refusal(throw, "yacht", 2)
    assert "hog has no holding" in refusal(holding, HOG, 20)
    assert "from 1 to 10,000, not 0" in refusal(holding, "pig", 0)
    assert "from 0 to 10,000, not -1" in refusal(holding, "pig", 20, -1)
    assert "must hold by a turn total of 10,000" in refusal(holding, "pig", lambda _: False, 9990)
    assert holding("pig", 10_000, 9999).bust_chance == ratio(1, 6)
    assert "need not end" in refusal(holding, replace(PIG, points=lambda dice: 0), 20)
    assert "No roll busts" in refusal(best_holds, replace(PIG, busts=lambda dice: False))
    assert "from 1 to 200, not 201" in refusal(dice_counts, load("hog", "max-dice=201"))
