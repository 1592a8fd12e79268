from dataclasses import replace
from fractions import Fraction
from itertools import count

import pytest

from dicerules.check import Rejected, skunk
from dicerules.check.skunk import cut_off
from dicerules.check.throws import throws_of
from dicerules.errors import InputError
from dicerules.exact import ratio
from dicerules.rules import SKUNK, throws
from tests.check import naive
from tests.check.games import POLECAT

FAR = (20, 20, 20)


@pytest.mark.parametrize(
    "rules",
    [
        POLECAT,
        replace(POLECAT, wipes=throws.never, rounds=2),
        replace(POLECAT, busts=throws.never, wipes=throws.any_one, dice=1),
        replace(POLECAT, rounds=1, points=lambda dice: 3, sides=6),
    ],
)
def test_the_cut_off_loses_nothing_against_far_longer_rounds(run, rules):
    document = naive.skunk(rules, FAR)
    checked = run(rules, document)
    assert checked.value == ratio(*document.value.as_integer_ratio())
    assert (checked.game, checked.evidence, checked.turns_bound) == ("skunk", "certified", None)
    assert checked.states == checked.checked == len(document.rows)


@pytest.mark.parametrize("later", range(4))
@pytest.mark.parametrize("value", [Fraction(0), Fraction(7, 3), Fraction(9, 11), Fraction(40)])
def test_the_cut_off_is_that_of_the_manual(later, value):
    lose, gain, a = Fraction(11, 36), Fraction(200, 36), Fraction(35, 36) ** later
    least = next(t for t in count() if lose * (a * t - value) >= a * gain)
    assert cut_off(throws_of(SKUNK, 6)[2], later, *value.as_integer_ratio()) == least


def least_document(rules=POLECAT):
    far = naive.skunk(rules, FAR)
    unit = int(far.header["denominator"], 16)
    zero = {played: int(value, 16) for played, total, value in far.rows if total == 0}
    throw = throws_of(rules, rules.sides)[rules.dice]
    limits = tuple(cut_off(throw, 2 - n, zero.get(n + 1, 0), unit) for n in range(3))
    return naive.skunk(rules, limits)


def test_exactly_the_states_up_to_the_cut_off_matter(run):
    good = least_document()
    assert good.value == naive.skunk(POLECAT, FAR).value
    assert run(POLECAT, good).states == len(good.rows)
    assert run(POLECAT, good, 0).checked == 1
    for index, (played, total, numerator) in enumerate(good.rows):
        bad, state = good.copy(), f"played={played} total={total}"
        for units in (1, -1):
            bad.rows[index][2] = naive.plus(numerator, units)
            with pytest.raises(Rejected, match=f"^Wrong equation at {state}:"):
                run(POLECAT, bad)
        del bad.rows[index]
        with pytest.raises(Rejected, match=f"^Missing state: {state} "):
            run(POLECAT, bad)


def test_sitting_too_soon(run):
    with pytest.raises(Rejected):
        run(replace(POLECAT, sides=6), naive.skunk(replace(POLECAT, sides=6), (1, 1, 1)))


@pytest.mark.parametrize("state", [(3, 0), (-1, 0), (0, -1), (0, 10**10), (False, 1)])
def test_states_outside_the_game(run, state):
    document = least_document().copy()
    document.rows.insert(0, [*state, "0"])
    with pytest.raises(InputError, match="at line 2:"):
        run(POLECAT, document)


def test_a_duplicate_and_a_zero_denominator(run):
    document = least_document().copy()
    document.rows.append(document.rows[0])
    with pytest.raises(Rejected, match=r"Duplicate state: \(0, 0\)"):
        run(POLECAT, document)
    document.header["denominator"] = "0"
    with pytest.raises(InputError, match="line 1: denominator"):
        run(POLECAT, document)


def test_rules_that_cannot_be_checked(run):
    with pytest.raises(Rejected, match="can score 0"):
        run(replace(POLECAT, points=lambda dice: sum(dice) - 4), least_document())
    with pytest.raises(Rejected, match="No finite value"):
        run(replace(POLECAT, busts=throws.never, wipes=throws.never), least_document())
    with pytest.raises(InputError, match="turn totals of at most 5,000"):
        run(replace(POLECAT, points=lambda dice: 10_000), least_document())


def test_likely_wipes_need_no_states_past_the_cut_off(run):
    rules = replace(POLECAT, busts=throws.never, wipes=throws.any_one, dice=1)
    assert run(rules, least_document(rules)).evidence == "certified"


def test_a_sample_has_the_start(run):
    document = least_document().copy()
    document.rows[0][2] = "1"
    with pytest.raises(Rejected, match="Wrong equation at played=0 total=0"):
        run(POLECAT, document, 0)


def test_whole_values_and_a_cut_off_at_the_limit(run, monkeypatch):
    rules = replace(POLECAT, sides=2, dice=1, rounds=1)
    document = naive.Document(naive.header(rules, "skunk", Fraction(1), denominator=1), [[0, 0, 1]])
    monkeypatch.setattr(skunk, "MAX_CUT_OFF", 2)
    assert run(rules, document).value == 1
    monkeypatch.setattr(skunk, "MAX_CUT_OFF", 1)
    with pytest.raises(InputError, match="turn totals of at most 1"):
        run(rules, document)
