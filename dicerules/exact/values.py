"""Exact values: SymPy Rationals made on demand, and proved bounds."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from math import lcm
from typing import TYPE_CHECKING, Any

from dicerules.errors import InputError, brief

if TYPE_CHECKING:
    from sympy import Rational

# Python refuses to print an integer of over 4,300 digits, or 640 at its strictest setting.
PRINTABLE_BITS = 2000


def ratio(numerator: int, denominator: int = 1) -> Rational:
    """The fraction as a SymPy Rational that prints at any length."""
    from sympy import Rational

    value = Rational(int(numerator), int(denominator))
    if max(abs(value.p), value.q).bit_length() <= PRINTABLE_BITS:
        return value
    from dicerules.exact.long_rational import LongRational

    return LongRational.of(value.p, value.q)


def parts(value: Any, what: str = "A value") -> tuple[int, int]:
    """The numerator and denominator of an integer or a fraction. A float is refused."""
    try:
        return int(value.numerator), int(value.denominator)
    except (AttributeError, TypeError):
        raise InputError(
            f"{what} must be exact: an integer, True or False, or a fraction such as "
            f"sympy.Rational(1, 3), not {brief(value)}."
        ) from None


def common_denominator(values: Iterable[Any], what: str) -> tuple[list[int], int]:
    """Write exact values as integers over one denominator."""
    pairs = [parts(value, what) for value in values]
    denominator = lcm(*{below for _, below in pairs})
    return [above * (denominator // below) for above, below in pairs], denominator


@dataclass(frozen=True)
class Enclosure:
    """Proved bounds on a value: `lower <= value <= upper`."""

    lower: Rational
    upper: Rational

    def __contains__(self, value: Rational) -> bool:
        return bool(self.lower <= value <= self.upper)


def bounds(value: Rational | Enclosure) -> tuple[Rational, Rational]:
    """The bounds of an enclosure, or an exact value twice."""
    return (value.lower, value.upper) if isinstance(value, Enclosure) else (value, value)


def difference(left: Rational | Enclosure, right: Rational | Enclosure) -> Rational | Enclosure:
    """`left - right`, exact when both are."""
    (low, high), (other_low, other_high) = bounds(left), bounds(right)
    # SymPy's own 1 or 1/2, less a long fraction, gives a Rational that cannot print.
    lower, upper = ratio(*parts(low - other_high)), ratio(*parts(high - other_low))
    return lower if lower == upper else Enclosure(lower, upper)
