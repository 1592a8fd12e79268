"""Moves ranked by exact value."""

import pytest

from dicerules.exact import Enclosure, Option, Ranking, ratio

RANKING = Ranking.of([("<low>", 1), ("b", 6), ("a", 6)], 3)


def test_best_first_with_ties_in_the_order_given():
    assert list(RANKING) == [
        Option("b", 2, 0),
        Option("a", 2, 0),
        Option("<low>", ratio(1, 3), ratio(5, 3)),
    ]
    assert RANKING.best == ("b", "a")


def test_a_tiny_loss_is_no_tie():
    assert Ranking.of([("second", 10**700 - 1), ("first", 10**700)], 10**700).best == ("first",)
    unsure = Enclosure(ratio(0), ratio(1, 10**70))
    assert Ranking([Option("sure", 1, 0), Option("unsure", 1, unsure)]).best == ("sure",)


def test_one_option():
    assert RANKING.option("<low>") is RANKING[2]
    with pytest.raises(KeyError):
        RANKING.option("absent")
    with pytest.raises(AttributeError):
        RANKING[0].loss = 1


def test_printing():
    assert repr(RANKING) == "b: 2\na: 2\n<low>: 1/3 = 0.333333333333"
    assert RANKING._repr_html_() == (
        "<table><tr><th>Move<th>Value<th>Loses</tr>"
        "<tr><td>b<td>2<td>best</tr><tr><td>a<td>2<td>best</tr>"
        "<tr><td>&lt;low&gt;<td>1/3 = 0.333333333333<td>1.666667</tr></table>"
    )
