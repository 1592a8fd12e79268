"""Exact values of any length, and proved bounds."""

import copy
import operator
import pickle
import sys
from decimal import Decimal
from fractions import Fraction
from functools import partial

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

from dicerules.exact import Distribution, Enclosure, as_json, decimal, one_in, ratio
from dicerules.exact.long_numbers import is_long
from dicerules.exact.printing import from_json
from dicerules.exact.values import bounds, common_denominator, difference, parts
from tests.exact.support import frac, refusal

ABOVE, BELOW = 10**39_999 + 1, 3 * 10**39_999
ABOVE_TEXT, BELOW_TEXT = "1" + "0" * 39_998 + "1", "3" + "0" * 39_999
LONG = ratio(ABOVE, BELOW)
UNPRINTABLE = Fraction(10**4400 + 1, 3 * 10**4400)


@pytest.fixture(autouse=True)
def default_limit_on_digits():
    yield
    assert sys.get_int_max_str_digits() == sys.int_info.default_max_str_digits


def printed(value):
    above, _, below = str(value).partition("/")
    return Fraction(int(Decimal(above)), int(Decimal(below or 1)))


@given(st.integers(), st.integers().filter(bool), st.sampled_from([0, 1, 700]), st.booleans())
def test_ratio_is_in_lowest_terms(above, below, zeros, cancels):
    above, below = above * 10**zeros, below * 10 ** (zeros * cancels)
    value = ratio(above, below)
    assert isinstance(value, sympy.Rational)
    assert parts(value) == Fraction(above, below).as_integer_ratio()


def test_a_fraction_that_cancels_to_a_short_one_is_sympys_own():
    assert ratio(0, BELOW) is sympy.S.Zero
    assert ratio(BELOW, BELOW) is sympy.S.One
    assert range(ratio(-6 * BELOW, -BELOW)) == range(6)


def test_long_starts_after_2000_bits():
    for length, long in ((2**2000 - 1, False), (2**2000, True)):
        for value in (ratio(length), ratio(-length), ratio(1, length), ratio(1, -length)):
            assert is_long(*parts(value)) == long


def test_forty_thousand_digits_print():
    assert str(LONG) == repr(LONG) == f"{LONG}" == f"{ABOVE_TEXT}/{BELOW_TEXT}"
    assert sympy.pretty(LONG, wrap_line=False).split()[::2] == [ABOVE_TEXT, BELOW_TEXT]
    assert sympy.srepr(LONG) == f"Rational({ABOVE_TEXT}, {BELOW_TEXT})"
    assert sympy.latex(LONG) == rf"\frac{{{ABOVE_TEXT}}}{{{BELOW_TEXT}}}"
    assert sympy.latex(ratio(10**700)) == str(ratio(10**700)) == "1" + "0" * 700


def test_a_notebook_abbreviates_them():
    ends = "10000000...00000001 (40,000 digits)/30000000...00000000 (40,000 digits)"
    assert LONG._repr_latex_() == rf"$\text{{{ends}}}$"
    assert ratio(1, 3)._repr_latex_() == r"$\displaystyle \frac{1}{3}$"


def test_they_round_and_pass_through_json():
    assert (decimal(LONG), one_in(LONG)) == ("0.333333333333", "1 in 3.00000")
    assert decimal(ratio(1, BELOW), 3) == "3.33e-40000"
    assert from_json(as_json(LONG)) == (ABOVE, BELOW)


def test_they_survive_pickling_and_copying():
    for twin in (pickle.loads(pickle.dumps(LONG)), copy.deepcopy(LONG)):
        assert parts(twin) == (ABOVE, BELOW) and str(twin) == str(LONG)


def test_they_compare_and_hash_like_any_rational():
    plain = sympy.Rational(ABOVE, BELOW)
    assert operator.eq(LONG, plain) and operator.eq(plain, LONG) and hash(LONG) == hash(plain)
    assert operator.ne(LONG, ratio(1, 3)) and ratio(1, 3) < LONG < 1
    assert float(LONG) == 1 / 3
    assert str(LONG * 3 - 1) == "1/1" + "0" * 39_999


@pytest.mark.parametrize("operation", [operator.add, operator.sub, operator.mul, operator.truediv])
@pytest.mark.parametrize("other", [2, Fraction(2, 7), UNPRINTABLE + 1])
def test_arithmetic_stays_printable(operation, other):
    long = ratio(*UNPRINTABLE.as_integer_ratio())
    operand = other if isinstance(other, int) else ratio(*other.as_integer_ratio())
    assert printed(operation(long, operand)) == operation(UNPRINTABLE, other)
    assert printed(operation(operand, long)) == operation(other, UNPRINTABLE)


@pytest.mark.parametrize("operation", [operator.neg, lambda x: abs(-x), lambda x: x**-2 % 1])
def test_other_arithmetic_stays_printable(operation):
    assert printed(operation(ratio(*UNPRINTABLE.as_integer_ratio()))) == operation(UNPRINTABLE)


def test_arithmetic_with_symbols():
    x = sympy.Symbol("x")
    assert (LONG + x).subs(x, 0) == LONG


@pytest.mark.parametrize(
    "printer", [str, repr, sympy.srepr, sympy.latex, partial(sympy.pretty, wrap_line=False)]
)
@pytest.mark.parametrize(
    "holder",
    [
        lambda long, x: long + x,
        lambda long, x: long * x - 1 / x,
        lambda long, x: x - long * x**2,
        lambda long, x: x**long,
        lambda long, x: sympy.Eq(x, long),
        lambda long, x: sympy.Poly(long * x + 1, x),
        lambda long, x: sympy.Matrix([[long, 1], [x, -long]]),
        lambda long, x: [long, {x: long}],
    ],
)
def test_they_print_inside_expressions_and_matrices(holder, printer):
    long = ratio(*UNPRINTABLE.as_integer_ratio())
    assert "1" + "0" * 4399 + "1" in printer(holder(long, sympy.Symbol("x")))


def test_differences_from_a_whole_number_stay_printable():
    long = ratio(*UNPRINTABLE.as_integer_ratio())
    assert printed(difference(ratio(1), long)) == 1 - UNPRINTABLE
    assert printed(difference(ratio(1), Enclosure(long, ratio(1))).upper) == 1 - UNPRINTABLE
    signs = Distribution({-1: 10**4400, 1: 1})
    assert printed(signs.variance()) == 1 - frac(signs.mean()) ** 2


def test_common_denominator():
    assert common_denominator([ratio(1, 4), Fraction(5, 6), 2, False], "") == ([3, 10, 24, 0], 12)
    assert refusal(common_denominator, ["1/2"], "A payoff").startswith("A payoff must be exact")
    assert refusal(parts, sympy.sqrt(2)).endswith("not sqrt(2).")


def test_an_enclosure_includes_its_bounds():
    enclosure = Enclosure(ratio(2), ratio(4))
    assert [value in enclosure for value in range(1, 6)] == [False, True, True, True, False]
    assert (bounds(enclosure), bounds(ratio(3))) == ((2, 4), (3, 3))
    with pytest.raises(AttributeError):
        enclosure.lower = 3


def test_difference():
    wide, narrow = Enclosure(ratio(10), ratio(20)), Enclosure(ratio(1), ratio(3))
    assert difference(wide, narrow) == Enclosure(7, 19)
    assert difference(ratio(5), narrow) == Enclosure(2, 4)
    assert difference(ratio(1, 2), ratio(1, 3)) == ratio(1, 6)
