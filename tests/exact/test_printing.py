"""Fractions, decimals, "1 in N" and JSON."""

import json
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicerules.exact import Enclosure, as_json, decimal, fraction, one_in, ratio, show
from dicerules.exact.printing import Pair, from_json
from tests.exact.support import refusal


def exact(text):
    return ratio(*Fraction(text).as_integer_ratio())


def between(lower, upper):
    return Enclosure(exact(lower), exact(upper))


def test_short_fractions_print_in_lowest_terms():
    values = (ratio(22, 72), ratio(1, -3), ratio(4, 2), 0, True, Fraction(1, 2))
    assert list(map(fraction, values)) == ["11/36", "-1/3", "2", "0", "1", "1/2"]


def test_over_24_digits_are_abbreviated():
    long = 1234567890123456789012347
    assert fraction(long // 10) == str(long // 10)
    assert fraction(ratio(1, long)) == "1/12345678...89012347 (25 digits)"
    assert fraction(ratio(-long, 2)) == "-1234567...89012347 (25 digits)/2"
    assert fraction(10**1000) == "10000000...00000000 (1,001 digits)"
    assert fraction(ratio(long, long + 1), whole=True) == f"{long}/{long + 1}"


@pytest.mark.parametrize(
    ("value", "places", "text"),
    [
        ("2/3", 12, "0.666666666667"),
        ("0", 12, "0.000000000000"),
        ("100", 0, "100"),
        ("100", 1, "100.0"),
        ("1/8", 2, "0.13"),
        ("-1/8", 2, "-0.13"),
        ("0.124999999999999999999", 2, "0.12"),
        ("5/2", 0, "3"),
        ("-1/2", 0, "-1"),
        ("1/3", 0, "0"),
        ("-1/3", 0, "0"),
        ("9.995", 2, "10.00"),
        ("1e-6", 12, "0.000001000000"),
        ("0.00000099", 12, "9.9e-7"),
        ("-1/3000000", 12, "-3.33333333333e-7"),
        ("0.01", 2, "0.01"),
        ("0.00125", 2, "1.3e-3"),
        ("0.09", 1, "9e-2"),
    ],
)
def test_decimals(value, places, text):
    assert decimal(exact(value), places) == text


@given(st.fractions(), st.integers(0, 30))
def test_a_decimal_is_within_half_a_place(value, places):
    assert abs(Fraction(decimal(value, places)) - value) <= Fraction(1, 2 * 10**places)


@pytest.mark.parametrize(
    ("lower", "upper", "text"),
    [
        ("0.33333333333331", "0.33333333333334", "0.333333333333"),
        ("0.12341", "0.12349", "0.123"),
        ("0.123411", "0.123419", "0.1234"),
        ("0.49999999999999999", "0.50000000000000001", "0.500000000000"),
        ("-1e-70", "1e-70", "0.000000000000"),
        ("0", "4.9e-13", "0.000000000000"),
        ("0", "5e-13", "0.00000000000"),
        ("-5e-13", "0", "0.00000000000"),
        ("1e-70", "1e-70", "1e-70"),
        ("2.6", "3.4", "3"),
        ("1", "5", "1 to 5"),
    ],
)
def test_an_enclosure_prints_only_the_places_that_it_proves(lower, upper, text):
    assert decimal(between(lower, upper)) == text


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        ("0", "never"),
        ("1", "1 in 1"),
        ("2/3", "1 in 1.5"),
        ("2/199999", "1 in 99,999.5"),
        ("1/1296", "1 in 1,296"),
        ("347897/7558272", "1 in 21.7256"),
        ("100000/1000005", "1 in 10.0001"),
        ("4/3999997", "1 in 999,999"),
        ("1/1000001", "1 in 1,000,001"),
        ("2/2000001", "1 in 1,000,001"),
        ("7/7000003", "1 in 1,000,000"),
        ("1/999999999999999", "1 in 999,999,999,999,999"),
        ("1e-15", "1 in 1.00000e+15"),
        ("3e-30", "1 in 3.33333e+29"),
    ],
)
def test_one_in(chance, text):
    assert one_in(exact(chance)) == text


def test_show():
    assert show(ratio(7, 2)) == "7/2 = 3.500000000000"
    assert show(ratio(25)) == "25"
    assert show(ratio(1, 6), chance=True) == "1/6 = 0.166666666667 = 1 in 6"
    assert show(ratio(0), chance=True) == "0 = never"
    assert show(between("0.2499", "0.25")) == "0.250 (proved bounds)"
    assert show(between("0.2499", "0.25"), chance=True) == "0.250 (proved bounds) = 1 in 4"


def test_json():
    assert as_json(ratio(-1, 4)) == {"exact": "-1/4", "decimal": "-0.250000000000"}
    assert as_json(between("0.32", "1/3")) == {"lower": "8/25", "upper": "1/3", "decimal": "0.3"}
    assert from_json({"exact": "7"}) == Pair(7, 1)


@given(st.integers(-(10**40), 10**40), st.integers(1, 10**40))
def test_json_reads_back_whole(numerator, denominator):
    value = ratio(numerator, denominator)
    for number in (value, Enclosure(value, value + ratio(1, 10**30))):
        read = from_json(json.loads(json.dumps(as_json(number))))
        assert as_json(read) == as_json(number)
        assert show(read) == show(number)
    assert read.lower == (value.p, value.q)


@pytest.mark.parametrize("printer", [fraction, decimal, one_in, show, as_json])
def test_a_float_is_never_printed_as_exact(printer):
    assert refusal(printer, 0.1) == (
        "A value must be exact: an integer, True or False, or a fraction such as "
        "sympy.Rational(1, 3), not 0.1."
    )
