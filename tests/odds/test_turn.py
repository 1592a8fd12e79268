"""Roll-and-keep turns for any payoff, against trying every subset."""

from collections import Counter
from fractions import Fraction
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicerules.exact import die, ratio
from dicerules.odds import Turn
from dicerules.rules import IllegalMove, Keep
from tests.exact.support import chances, frac, refusal
from tests.oracle.cards import five_alike, subsets
from tests.oracle.odds import BestTurn, mapped, mean, rolls, stated_turn
from tests.rules.support import SEEDS

SHAPES = given(st.integers(1, 4), st.integers(2, 4), st.integers(1, 4), SEEDS)


def random_payoff(random, key=tuple):
    """A goal, small integers that tie often, or fractions of either sign."""
    values = random.choice([(True, False, False), range(4), [Fraction(n, 6) for n in range(-9, 9)]])
    worth = cache(lambda _: random.choice(values))
    return lambda dice: worth(key(dice))


def pattern(dice):
    return tuple(sorted(Counter(dice).values()))


@pytest.mark.parametrize("symmetric", [False, True])
@settings(max_examples=40)
@SHAPES
def test_best_play(symmetric, count, sides, turns, seed):
    random = Random(seed)
    payoff = random_payoff(random, pattern if symmetric else tuple)
    turn, oracle = Turn(payoff, count, turns, die(sides), symmetric), BestTurn(payoff, count, sides)
    best = oracle.keeping((), turns)
    assert frac(turn.value()) == mean(chances(turn.outcomes().map(payoff))) == best
    dice = random.choice(list(rolls(count, sides)))
    for left in range(turns):
        assert frac(turn.value(dice, left)) == oracle.showing(dice, left)
        assert frac(turn.value(rerolls=left)) == oracle.keeping((), left + 1)
    for left in range(1, turns):
        worth = {keep: oracle.keeping(keep, left) for keep in subsets(dice)}
        order = sorted(worth, key=lambda keep: (worth[keep], len(keep), keep), reverse=True)
        top = worth[order[0]]
        ranked = [(o.move, frac(o.value), frac(o.loss)) for o in turn.keeps(dice, left)]
        assert ranked == [(Keep(keep), worth[keep], top - worth[keep]) for keep in order]
        assert turn.best_keeps(dice, left) == [keep for keep in order if worth[keep] == top]
        assert {keep: frac(turn.keep_value(keep, left)) for keep in worth} == worth


@settings(max_examples=40)
@SHAPES
def test_stated_strategies(count, sides, turns, seed):
    random = Random(seed)
    payoff = random_payoff(random)
    strategy = cache(lambda dice, left: random.choice(sorted(subsets(dice))))
    turn = Turn(payoff, count, turns, die(sides))
    final = stated_turn(strategy, turns, (), count, sides)
    assert chances(turn.outcomes(strategy)) == final
    assert frac(turn.strategy_value(strategy)) == mean(mapped(final, payoff))
    assert turn.strategy_value(strategy) <= turn.value()
    dice = random.choice(list(rolls(count, sides)))
    for left in range(1, turns):
        final = stated_turn(strategy, left, strategy(dice, left), count, sides)
        assert chances(turn.outcomes(strategy, dice, left)) == final


@settings(max_examples=30)
@given(st.lists(st.integers(-2, 3), min_size=1, max_size=5), st.integers(1, 3), SEEDS)
def test_a_weighted_die_is_a_fair_one_with_repeated_labels(labels, count, seed):
    payoff = random_payoff(Random(seed))
    oracle = BestTurn(
        lambda dice: payoff(tuple(sorted(labels[side - 1] for side in dice))), count, len(labels)
    )
    turn = Turn(payoff, count, 3, die(Counter(labels)))
    assert frac(turn.value()) == mean(chances(turn.outcomes().map(payoff))) == oracle.keeping((), 3)


def test_the_published_chance_of_a_yahtzee():
    published = Fraction(347897, 7558272)
    assert BestTurn(five_alike).keeping((), 3) == published
    assert frac(Turn(five_alike).value()) == published
    assert frac(Turn(five_alike, symmetric=True).value()) == published


def test_dice_may_be_typed():
    turn = Turn(five_alike)
    assert turn.value("66656") == turn.keep_value("6 6 6 6") == ratio(11, 36)
    assert turn.strategy_value(lambda dice, left: "none") == ratio(1, 1296)
    assert turn.keep_value(6) == turn.keep_value([6])


def test_refusals():
    turn = Turn(sum)
    assert refusal(Turn, lambda dice: 0.5).startswith("A payoff must be exact")
    assert "from 1 to 1,000, not 0" in refusal(Turn, sum, dice=0)
    assert "from 1 to 1,000, not 1001" in refusal(Turn, sum, rolls=1001)
    assert "Only a fair die" in refusal(Turn, sum, die=die({1: 1, 2: 2}), symmetric=True)
    assert "The limit is 500,000 keeps" in refusal(Turn, sum, dice=24)
    assert "60,000,000 steps" in refusal(Turn, sum, dice=9, rolls=1000)
    assert "nothing to keep" in refusal(Turn(sum, rolls=1).keeps, "12345")
    assert "from 0 to 2, not 3" in refusal(turn.value, "12345", 3)
    assert "from 1 to 2, not 0" in refusal(turn.keeps, "12345", 0)
    assert "from 0 to 5, not 6" in refusal(turn.keep_value, "111111")
    assert refusal(turn.value, "1234") == "5 dice are needed, but 1 2 3 4 has 4."
    assert "(7,) cannot show" in refusal(turn.keep_value, [7])
    with pytest.raises(IllegalMove, match="Cannot keep 6 6 from 1 2 3 4 6"):
        turn.outcomes(lambda dice, left: (6, 6), "12346")
