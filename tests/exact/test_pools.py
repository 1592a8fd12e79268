"""Pools of dice, against brute force and icepool."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicerules.exact import (
    Distribution,
    count_of,
    die,
    largest_set,
    longest_straight,
    pools,
    ratio,
    rolls,
    sum_of,
)
from tests.exact.support import chances, icepool_chances, refusal, weights
from tests.oracle.odds import mapped

QUESTIONS = [rolls, sum_of, largest_set, longest_straight, lambda count, d: count_of(1, count, d)]


def longest_run(dice):
    runs = (range(a, b + 1) for a in dice for b in dice)
    return max((len(run) for run in runs if set(run) <= set(dice)), default=0)


@given(weights(-2, 6, sides=5), st.integers(0, 4))
def test_small_pools_agree_with_every_ordered_roll(faces, count):
    ways = Counter()
    for roll in product(faces, repeat=count):
        ways[tuple(sorted(roll))] += prod(faces[face] for face in roll)
    every = {roll: Fraction(number, ways.total()) for roll, number in ways.items()}
    loaded, face = die(faces), max(faces)
    assert chances(rolls(count, loaded)) == every
    assert chances(sum_of(count, loaded)) == mapped(every, sum)
    assert chances(count_of(face, count, loaded)) == mapped(every, lambda roll: roll.count(face))
    assert chances(longest_straight(count, loaded)) == mapped(every, longest_run)
    sizes = mapped(every, lambda roll: max(map(roll.count, roll), default=0))
    assert chances(largest_set(count, loaded)) == sizes


@settings(max_examples=40)
@given(weights(), st.integers(1, 12))
def test_larger_pools_agree_with_icepool(faces, count):
    ours, theirs = die(faces), icepool.Die(faces)
    pool = theirs.pool(count)
    assert chances(sum_of(count, ours)) == icepool_chances(count @ theirs)
    assert chances(largest_set(count, ours)) == icepool_chances(pool.largest_count())
    assert chances(longest_straight(count, ours)) == icepool_chances(pool.largest_straight())


def test_thirty_dice_agree_with_icepool():
    assert chances(sum_of(30)) == icepool_chances(30 @ icepool.d6)
    assert chances(largest_set(30)) == icepool_chances(icepool.d6.pool(30).largest_count())


def test_published_counts_of_five_dice():
    assert (len(rolls(5)), rolls(5).total) == (252, 7776)
    assert [largest_set(5).at_least(size) * 7776 for size in (3, 4, 5)] == [1656, 156, 6]
    assert [longest_straight(5).at_least(size) * 7776 for size in (4, 5)] == [1200, 240]
    assert count_of(6, 2)[0] == ratio(25, 36)


@pytest.mark.parametrize("face", [0, 7, -1])
def test_a_counted_face_must_be_on_the_die(face):
    assert refusal(count_of, face, 2) == f"The faces are [1, 2, 3, 4, 5, 6], so {face} cannot show."


@pytest.mark.parametrize("question", QUESTIONS)
@pytest.mark.parametrize("count", [-1, 10_001, 2.0])
def test_the_number_of_dice_is_limited(question, count):
    expected = f"The number of dice must be a whole number from 0 to 10,000, not {count}."
    assert refusal(question, count, die(1)) == expected


def test_ten_thousand_dice_are_allowed():
    assert sum_of(10_000, die(1))[10_000] == 1
    assert longest_straight(10_000, die(2))[1] == ratio(2, 2**10_000)


def test_too_many_rolls_to_list():
    assert refusal(rolls, 2, die(1000)) == (
        "2 dice of 1,000 sides have too many different rolls to list: "
        "the limits are 500,000 rolls and 30,000,000 dice in all."
    )
    assert refusal(rolls, 5477, die(2)).startswith("5,477 dice of 2 sides have too many")


@pytest.mark.parametrize("question", [sum_of, largest_set, longest_straight])
def test_too_much_work(question):
    assert refusal(question, 10_000, die(1000)) == (
        "10,000 dice of 1,000 sides are too many for this question: "
        "the limits are 30,000,000 steps and 250 MB of fractions."
    )


@pytest.mark.parametrize(
    ("question", "sides", "limit", "needed"),
    [
        (rolls, 6, "MAX_ROLLS", 56),
        (rolls, 6, "MAX_STEPS", 56 * 3),
        (sum_of, 6, "MAX_STEPS", 15),
        (sum_of, {10: 1, 20: 1, 50: 1}, "MAX_STEPS", 12 * 2),
        (sum_of, {1: 1, 4: 1}, "MAX_STEPS", 3),
        (sum_of, 6, "MAX_BITS", 15 * 3 * 3),
        (largest_set, 6, "MAX_STEPS", 6 * 3**2),
        (largest_set, {1: 1, 2: 2}, "MAX_STEPS", 2 * 3**3),
        (largest_set, 6, "MAX_BITS", 3 * 3 * 3),
        (longest_straight, 6, "MAX_STEPS", 6 * 3**2 * 6),
        (longest_straight, {1: 9, 2: 9}, "MAX_STEPS", 2 * 2**2 * 4),
        (longest_straight, {1: 9, 2: 9, 3: 9}, "MAX_STEPS", 3 * 3**2 * 8),
        (longest_straight, 2, "MAX_BITS", 2 * 3 * 2),
    ],
)
def test_limits_hold_from_both_sides(monkeypatch, question, sides, limit, needed):
    expected = question(3, die(sides))
    monkeypatch.setattr(pools, limit, needed)
    assert question(3, die(sides)) == expected
    monkeypatch.setattr(pools, limit, needed - 1)
    assert "too many" in refusal(question, 3, die(sides))


def test_the_limit_on_memory_is_250_megabytes():
    assert pools.MAX_BITS == 250 * 8 * 10**6


@pytest.mark.parametrize("question", QUESTIONS)
def test_weights_count_ordered_rolls_whatever_the_order_of_the_faces(question):
    faces = {2: 1, 3: 4, 1: 2}
    answer = question(3, Distribution(faces))
    assert answer == question(3, die(faces)) and answer.total == 7**3


@pytest.mark.parametrize("sides", range(1, 6))
def test_the_shortcuts_for_fair_dice_agree_with_the_general_count(sides):
    for count in range(14):
        for most in range(count + 1):
            general = pools._weighted_ways_at_most(most, count, [1] * sides)
            assert pools.fair_ways_at_most(most, count, sides) == general


@pytest.mark.parametrize("sides", [1, 2, 3, 6, 20])
def test_fair_sums_count_ordered_rolls(sides):
    added = Distribution({0: 1})
    for count in range(12):
        assert sum_of(count, die(sides)).weights == added.weights
        added += die(sides)
