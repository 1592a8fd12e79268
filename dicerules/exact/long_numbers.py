"""Print fractions that are longer than Python's limit on digits.

Arithmetic on a long fraction gives plain SymPy numbers, alone or inside expressions and matrices.
So SymPy's printers need the remedy too. It lifts the limit only while one of them writes a long
number, and leaves it to guard all other code.
"""

import sys
from functools import cache, wraps
from threading import RLock

# Python refuses to print an integer of over 4,300 digits, or 640 at its strictest setting.
PRINTABLE_BITS = 2000
NO_LIMIT = 0
READABLE_DIGITS = 24
ENDS = 8
_ONE_AT_A_TIME = RLock()


def is_long(numerator: int, denominator: int) -> bool:
    return max(abs(numerator), denominator).bit_length() > PRINTABLE_BITS


def digits(number: int) -> str:
    """`str(number)` at any length."""
    if number.bit_length() <= PRINTABLE_BITS:
        return str(number)
    from mpmath.libmp import numeral

    return str(numeral(number, size=number.bit_length() // 3))


def _abbreviated(number: int) -> str:
    text = digits(number)
    if len(text) <= READABLE_DIGITS:
        return text
    return f"{text[:ENDS]}...{text[-ENDS:]} ({len(text.lstrip('-')):,} digits)"


def fraction_text(numerator: int, denominator: int, whole: bool = False) -> str:
    write = digits if whole else _abbreviated
    return write(numerator) if denominator == 1 else f"{write(numerator)}/{write(denominator)}"


def _abbreviate_in_notebooks() -> None:
    """A notebook would otherwise typeset every one of some 40,000 digits."""
    from sympy import Rational

    usual_latex = Rational._repr_latex_

    def short_latex(value: Rational) -> object:
        if is_long(value.p, value.q):
            return rf"$\text{{{fraction_text(value.p, value.q)}}}$"
        return usual_latex(value)

    Rational._repr_latex_ = short_latex


@cache
def let_sympy_print_them() -> None:
    from sympy import Rational
    from sympy.printing.printer import Printer

    usual_print = Printer._print

    @wraps(usual_print)
    def print_any_length(printer: Printer, value: object, **options: object) -> object:
        if not isinstance(value, Rational) or not is_long(value.p, value.q):
            return usual_print(printer, value, **options)
        with _ONE_AT_A_TIME:
            limit = sys.get_int_max_str_digits()
            sys.set_int_max_str_digits(NO_LIMIT)
            try:
                return usual_print(printer, value, **options)
            finally:
                sys.set_int_max_str_digits(limit)

    Printer._print = print_any_length
    _abbreviate_in_notebooks()
