"""Distributions, against icepool and at their edges."""

import operator
import pickle
from fractions import Fraction
from unittest.mock import ANY

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sympy import Rational

from dicerules.exact import D6, Distribution, die, distribution, ratio
from tests.exact.support import chances, frac, icepool_chances, refusal, weights

COIN = Distribution({"tails": 2, "heads": 1})


@settings(max_examples=50)
@given(weights(), st.integers(-5, 10), st.integers(0, 100))
def test_summaries_agree_with_icepool(faces, bound, percent):
    ours, theirs = Distribution(faces), icepool.Die(faces)
    assert chances(ours) == icepool_chances(theirs)
    assert frac(ours.mean()) == theirs.mean()
    assert frac(ours.variance()) == theirs.variance()
    assert frac(ours.at_least(bound)) == theirs.probability(">=", bound)
    assert frac(ours.at_most(bound)) == theirs.probability("<=", bound)
    assert ours.median() == theirs.median_low()
    enough = [face for face in faces if 100 * theirs.probability("<=", face) >= percent]
    assert ours.quantile(ratio(percent, 100)) == min(enough)


@settings(max_examples=40)
@given(weights(), weights(), st.integers(-3, 3))
def test_operations_agree_with_icepool(first, second, k):
    a, b, x, y = Distribution(first), Distribution(second), icepool.Die(first), icepool.Die(second)
    least = min(first)
    pairs = [
        *((a + b, x + y), (a - b, x - y), (a + k, x + k), (k + a, k + x)),
        *((a - k, x - k), (k - a, k - x), (a.combine(b, operator.mul), x * y)),
        (a.map(abs), abs(x)),
        (a.then(lambda n: b + n if n % 2 else a), x.map(lambda n: y + n if n % 2 else x)),
        (
            a.given(lambda n: n == least or n > k),
            x.filter(lambda n: n == least or n > k, depth="inf"),
        ),
    ]
    for ours, theirs in pairs:
        assert chances(ours) == icepool_chances(theirs)


def test_weights_may_be_fractions_or_zero():
    mixed = Distribution({1: ratio(1, 2), 2: Fraction(1, 3), 3: 0, 4: True})
    assert (dict(mixed.weights), mixed.total, len(mixed)) == ({1: 3, 2: 2, 4: 6}, 11, 3)
    assert (mixed[3], mixed["absent"]) == (0, 0)
    assert isinstance(mixed[1], Rational)
    assert 4 in mixed and 3 not in mixed
    assert list(Distribution.counted({1: 0, 2: 5})) == [2]


@pytest.mark.parametrize("faces", [{}, {1: 0}, {1: 2, 2: -1}])
def test_weights_must_make_a_chance(faces):
    expected = "Weights cannot be negative, and at least one must be positive."
    assert refusal(Distribution, faces) == expected


def test_floats_are_refused_everywhere():
    assert refusal(Distribution, {1: 0.5}).startswith("A weight must be exact")
    assert refusal(Distribution({0.5: 1}).mean).startswith("An outcome with a mean must be exact")
    assert refusal(D6.quantile, 0.5).startswith("A quantile's share must be exact")


def test_moments_of_fractions():
    halves = Distribution({ratio(1, 2): 1, ratio(1, 3): 2})
    assert (halves.mean(), halves.variance()) == (ratio(7, 18), ratio(1, 162))


def test_quantiles_at_the_edges():
    assert [D6.quantile(share) for share in (0, ratio(1, 6), ratio(1001, 6000), 1)] == [1, 1, 2, 6]
    assert (D6.median(), die(5).median()) == (3, 3)
    assert refusal(D6.quantile, ratio(3, 2)) == "A quantile's share must be from 0 to 1, not 3/2."
    assert refusal(D6.quantile, -1) == "A quantile's share must be from 0 to 1, not -1."


def test_an_impossible_condition_is_refused():
    expected = "The condition is true of no outcome, so nothing follows from it."
    assert refusal(D6.given, lambda face: face > 6) == expected


def test_items_ascend_where_outcomes_have_an_order():
    assert COIN.items() == [("heads", ratio(1, 3)), ("tails", ratio(2, 3))]
    assert [outcome for outcome, _ in Distribution({"b": 1, 1: 1}).items()] == ["b", 1]


def test_addition_keeps_its_sides():
    assert list("<" + COIN + ">") == ["<tails>", "<heads>"]


def test_equality_is_of_chances():
    scaled = Distribution({"heads": 5, "tails": 10})
    assert scaled == COIN and hash(scaled) == hash(COIN) != hash(D6)
    assert Distribution({"heads": 2, "tails": 1}) != COIN
    assert Distribution({"heads": 1}) != COIN
    assert dict(COIN.weights) != COIN
    assert Distribution({"edge": 1}) != COIN
    assert Distribution({1: 1, 2: 2, 3: 3}) != die(3)
    assert COIN == ANY


def test_a_distribution_cannot_change():
    source = {1: 1}
    sure = Distribution(source)
    source[2] = 1
    assert list(sure) == [1]
    with pytest.raises(AttributeError, match=r"^A distribution cannot be changed\.$"):
        sure.total = 2
    with pytest.raises(TypeError):
        sure.weights[1] = 2


def test_pickling():
    assert pickle.loads(pickle.dumps(COIN)) == COIN


def test_the_number_of_pairs_is_limited(monkeypatch):
    wide = Distribution.counted(dict.fromkeys(range(30_001), 1))
    expected = "Combining these takes over 30,000,000 pairs of outcomes."
    assert refusal(operator.add, wide, die(1000)) == expected
    monkeypatch.setattr(distribution, "MAX_PAIRS", 36)
    assert len(D6 + D6) == 11
    assert "over 36 pairs" in refusal(operator.add, die(37), 1)


def test_repr_shows_sixty_outcomes():
    assert repr(COIN) == "Distribution({'heads': 1/3, 'tails': 2/3})"
    assert repr(die(60)).endswith(" 60: 1/60})")
    assert repr(die(61)).endswith(" 60: 1/61, and 1 more})")
    assert repr(die(1000) + die(61)).endswith(", and 1,000 more})")


def test_notebook_table_escapes_outcomes():
    assert Distribution({"<b>&": 1, "x": 3})._repr_html_() == (
        "<table><tr><th>Outcome<th>Chance<th>Decimal<th></tr>"
        "<tr><td>&lt;b&gt;&amp;</td><td>1/4</td><td>0.250000</td>"
        '<td><meter max="100" value="33"></meter></tr>'
        "<tr><td>x</td><td>3/4</td><td>0.750000</td>"
        '<td><meter max="100" value="100"></meter></tr></table>'
    )
    html = die(62)._repr_html_()
    assert html.count("<meter") == 60 and html.endswith("</table>and 2 more")


def test_weights_stay_counts_of_ways():
    assert D6.map(lambda face: face > 2).weights == {False: 2, True: 4}
    assert die(2).then(die).weights == {1: 3, 2: 1}
    assert (die(2) + die(2)).weights == {2: 1, 3: 2, 4: 1}
    assert (die(2) + 1).weights == {2: 1, 3: 1}
