"""Each theorem's formula gives what the library computes, at sizes that Hypothesis picks."""

from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sympy import Rational, sympify

from dicerules.claims import Proof, collect
from dicerules.odds import Turn, best_holds, dice_counts, face_odds, holding, throw
from dicerules.rules import load

dice, sides = st.integers(1, 40), st.integers(2, 20)
examples = settings(max_examples=30, deadline=None)


@cache
def claims():
    return {claim.id: claim for claim in collect("theorem") if claim.evidence == "symbolic"}


@cache
def formula(claim_id):
    """What the claim itself returns, so that the published formula is the one under test."""
    return sympify(claims()[claim_id].function(Proof()))


def at(claim_id, **values):
    expression = formula(claim_id)
    return expression.subs({symbol: values[symbol.name] for symbol in expression.free_symbols})


def five_alike(roll):
    return len(set(roll)) == 1


@pytest.mark.parametrize("claim_id", sorted(claims()))
def test_theorem_is_proved_symbolically(claim_id):
    entry = claims()[claim_id].run(thorough=True)
    assert (entry["status"], entry["evidence"]) == ("proved", "symbolic"), entry.get("error")


@examples
@given(dice, sides)
def test_hog_bust_mean_and_variance(n, s):
    turn = throw(load("hog", {"sides": s}), n)
    assert at("theorem.hog.bust", n=n, s=s) == turn.bust_chance
    assert at("theorem.hog.mean", n=n, s=s) == turn.points().mean()
    assert at("theorem.hog.variance", n=n, s=s) == turn.points().variance()


@examples
@given(st.integers(1, 12), sides)
def test_hog_generating_function(n, s):
    # At a point above every count of throws, the counts are the digits of the value.
    x = s**n + 1
    scores = throw(load("hog", {"sides": s}), n).points().items()
    expected = sum(chance * x**score for score, chance in scores)
    assert at("theorem.hog.generating-function", n=n, s=s, x=x) == expected


@examples
@given(sides, st.integers(1, 10))
def test_hog_best_count(s, spare):
    ranking = dice_counts(load("hog", {"sides": s, "max-dice": s + spare}))
    assert set(at("theorem.hog.best-count", s=s)) == {move.count for move in ranking.best}


@examples
@given(dice, sides)
def test_busted_hog_wipe(n, s):
    usual = load("busted-hog", {"sides": s})
    variant = load(usual, {"wipe": "exactly-three"})
    assert at("theorem.busted-hog.wipe", n=n, s=s) == throw(usual, n).wipe_chance
    assert at("theorem.busted-hog.exactly-three", n=n, s=s) == throw(variant, n).wipe_chance


@examples
@given(st.sampled_from(["pig", "two-dice-pig", "big-pig"]), st.integers(2, 10), st.data())
def test_no_strategy_beats_the_best_hold(name, s, data):
    rules, banked = load(name, {"sides": s}), data.draw(st.integers(0, 300))
    hold = int(at(f"theorem.{name}.best-hold", s=s, b=banked))
    assert hold in best_holds(rules, banked)
    best = holding(rules, hold).points(banked).mean()
    limit = data.draw(st.integers(1, 2 * hold + 5))
    early = data.draw(st.sets(st.integers(1, limit), max_size=5))
    rival = holding(rules, lambda total: total >= limit or total in early)
    assert rival.points(banked).mean() <= best


@examples
@given(st.integers(0, 300))
def test_skunk_holds_where_two_dice_pig_does(banked):
    assert at("theorem.two-dice-pig.best-hold", s=6, b=banked) in best_holds("skunk", banked)


@examples
@given(st.integers(3, 15))
def test_pig_ties_at_the_break_even_total(s):
    rules, even = load("pig", {"sides": s}), int(at("theorem.pig.best-hold", s=s))
    below, first, second, above = (
        holding(rules, hold).points().mean() for hold in range(even - 1, even + 3)
    )
    assert below < first == second > above


def test_the_tie_is_the_general_formula_with_six_sides():
    assert formula("theorem.pig.tie") == at("theorem.pig.best-hold", s=6) == 20


@examples
@given(dice, sides, st.integers(1, 8), st.data())
def test_face_count(n, s, r, data):
    k = data.draw(st.integers(0, n))
    chances = [at("theorem.face-count", n=n, s=s, r=r, k=count) for count in range(k, n + 1)]
    assert chances[0] == face_odds(1, exactly=k, count=n, sides=s, rerolls=r - 1).value
    assert sum(chances) == face_odds(1, at_least=k, count=n, sides=s, rerolls=r - 1).value


@examples
@given(st.integers(1, 30))
def test_yahtzee_within(r):
    assert at("theorem.yahtzee.within", r=r) == Turn(five_alike, rolls=r).value()


@examples
@given(st.integers(1, 40))
def test_mean_rolls_lies_within_the_librarys_partial_sums(r):
    turn = Turn(five_alike, rolls=r, symmetric=True)
    waiting = [1 - turn.value(rerolls=left) for left in range(r)]
    least, mean = 1 + sum(waiting[:-1]), formula("theorem.yahtzee.mean-rolls")
    # From any hand, the wait that remains is at least one roll and at most that of a fresh start.
    assert least + waiting[-1] <= mean <= least + waiting[-1] * mean


@examples
@given(st.integers(5, 100))
def test_one_die_stopping(r):
    turn = Turn(sum, dice=1, rolls=r + 1)
    assert at("theorem.one-die.stopping", r=r) == turn.value(rerolls=r - 1)
    assert [face for face in range(1, 7) if turn.best_keeps((face,), r) != [()]] == [6]


def test_published_chance_of_a_yahtzee():
    assert at("theorem.yahtzee.within", r=3) == Rational(347897, 7558272)
