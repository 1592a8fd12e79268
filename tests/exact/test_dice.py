"""Single dice, and rolls as people type them."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicerules.exact import D6, dice_text, die, parse_dice, ratio, sub_multisets
from dicerules.exact.dice import contains, without
from tests.exact.support import refusal
from tests.oracle.cards import subsets

ROLLS = st.lists(st.integers(1, 6), max_size=6).map(sorted).map(tuple)


def test_a_fair_die():
    assert dict(die().weights) == dict(D6.weights) == dict.fromkeys(range(1, 7), 1)
    assert list(die(1)) == [1]
    assert len(die(1000)) == len(die(dict.fromkeys(range(1000), 1))) == 1000


def test_a_weighted_die_sorts_its_faces_and_drops_impossible_ones():
    loaded = die({10**6: ratio(1, 2), 3: 0, -(10**6): ratio(1, 3)})
    assert list(loaded.weights.items()) == [(-(10**6), 2), (10**6, 3)]
    assert die({4: 7})[4] == 1


@pytest.mark.parametrize("sides", [0, 1001, 2.0, "six"])
def test_sides_are_limited(sides):
    expected = f"The number of sides must be a whole number from 1 to 1,000, not {sides!r}."
    assert refusal(die, sides) == expected


@pytest.mark.parametrize("sides", [0, 1001])
def test_weighted_sides_are_limited(sides):
    assert refusal(die, dict.fromkeys(range(sides), 1)) == refusal(die, sides)


@pytest.mark.parametrize("face", [10**6 + 1, -(10**6) - 1, 1.5])
def test_faces_are_limited(face):
    expected = f"A face must be a whole number from -1,000,000 to 1,000,000, not {face}."
    assert refusal(die, {face: 1}) == expected


@pytest.mark.parametrize(
    "typed",
    [
        *("54431", "5 4 4 3 1", "5,4,4,3,1", "5, 4, 4, 3, 1,", "5;4;4;3;1;", " 544 31\n"),
        *("5-4-4-3-1", "5+4+4+3+1", "5|4|4|3|1", "5/4/4/3/1", "5\t4\t4\t3\t1"),
        *("[5, 4, 4, 3, 1]", " ( 54431 ) ", "{5,4,4,3,1}", "'54431'", '"54431"'),
        *(54431, [5, 4, 4, 3, 1], ("5", "4", "4", "3", "1")),
    ],
)
def test_ways_to_type_a_roll(typed):
    assert parse_dice(typed) == parse_dice(typed, count=5) == (1, 3, 4, 4, 5)


@pytest.mark.parametrize("typed", ["", " ", "-", "none", "NONE", "Nothing", "[]", "( )", []])
def test_ways_to_type_no_dice(typed):
    assert parse_dice(typed) == parse_dice(typed, count=0) == ()


@pytest.mark.parametrize("typed", ["five", "3.5", "-3", "3-", "3x5", "X1X", "٣", ",", 2.5])
def test_unreadable_rolls(typed):
    expected = f"Cannot read {str(typed)!r} as dice. Write them as 54431 or 5 4 4 3 1."
    assert refusal(parse_dice, typed) == expected


@pytest.mark.parametrize(("typed", "shown"), [("170", "'7'"), ("10", "'0'"), ([2.0], "2.0")])
def test_a_face_must_be_on_the_die(typed, shown):
    expected = f"A face of a 6-sided die must be a whole number from 1 to 6, not {shown}."
    assert refusal(parse_dice, typed) == expected


def test_digits_run_together_only_below_ten_sides():
    assert parse_dice("919", 9) == (1, 9, 9)
    assert parse_dice("10", 10) == (10,)
    assert parse_dice("12 1,2", 12) == (1, 2, 12)
    assert parse_dice("100", 100) == (100,)
    expected = "'919' is ambiguous with 10 sides: put spaces between dice."
    assert refusal(parse_dice, "919", 10) == expected
    assert "from 1 to 10, not '919'" in refusal(parse_dice, "919 1", 10)


def test_the_count_is_checked():
    assert refusal(parse_dice, "4321", count=5) == "5 dice are needed, but 1 2 3 4 has 4."
    assert refusal(parse_dice, "", count=1) == "1 die is needed, but none has 0."
    assert refusal(parse_dice, "1" * 99, count=0) == f"0 dice are needed, but {'1 ' * 30} has 99."


def test_the_length_of_typed_dice_is_limited():
    assert parse_dice("1" + " " * 19_998 + "2") == (1, 2)
    assert refusal(parse_dice, "1" * 20_001) == "A roll can be at most 20,000 characters long."


def test_dice_text():
    assert (dice_text((3, 4, 12)), dice_text(())) == ("3 4 12", "none")


@given(st.integers(1, 200), st.data())
def test_printed_dice_read_back(sides, data):
    dice = data.draw(st.lists(st.integers(1, sides), max_size=6))
    assert parse_dice(dice_text(dice), sides) == tuple(sorted(dice))


@given(ROLLS, ROLLS)
def test_multisets_agree_with_subsets(dice, part):
    assert sub_multisets(dice) == sorted(subsets(dice), key=lambda keep: (len(keep), keep))
    assert contains(dice, part) == (part in subsets(dice))
    assert Counter(without(dice, part)) == Counter(dice) - Counter(part)
    assert without(tuple(sorted(dice + part)), part) == dice


def test_keeps_are_sorted_even_if_the_dice_are_not():
    assert sub_multisets((2, 1)) == [(), (1,), (2,), (1, 2)]
