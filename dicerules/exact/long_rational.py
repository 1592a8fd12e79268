"""A Rational that prints past Python's limit on digits, without changing that limit."""

from collections.abc import Callable
from typing import Any

from sympy import Expr, Rational

from dicerules.exact.printing import digits, fraction
from dicerules.exact.values import ratio


def _staying_printable(name: str) -> Callable[..., Any]:
    def operation(self: "LongRational", *others: Any) -> Any:
        plain = Rational.from_coprime_ints(self.p, self.q)
        result = getattr(plain, name)(*others)
        return ratio(result.p, result.q) if isinstance(result, Rational) else result

    return operation


class LongRational(Rational):  # type: ignore[misc]
    """Made by `ratio` for long fractions. Its arithmetic gives printable results too."""

    __slots__ = ()

    @classmethod
    def of(cls, numerator: int, denominator: int) -> Rational:
        value = Expr.__new__(cls)
        value.p, value.q = numerator, denominator
        return value

    def __hash__(self) -> int:
        return hash(Rational.from_coprime_ints(self.p, self.q))

    def __eq__(self, other: object) -> bool:
        return bool(Rational.from_coprime_ints(self.p, self.q) == other)

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return ratio, (self.p, self.q)

    def _sympystr(self, printer: object) -> str:
        return fraction(self, whole=True)

    def _sympyrepr(self, printer: object) -> str:
        return f"Rational({digits(self.p)}, {digits(self.q)})"

    def _latex(self, printer: object) -> str:
        return digits(self.p) if self.q == 1 else rf"\frac{{{digits(self.p)}}}{{{digits(self.q)}}}"

    def _pretty(self, printer: Any) -> Any:
        return printer.emptyPrinter(fraction(self, whole=True))

    def _repr_latex_(self) -> str:
        return rf"$\text{{{fraction(self)}}}$"


for _name in "add radd sub rsub mul rmul truediv rtruediv mod pow neg abs".split():  # noqa: SIM905
    setattr(LongRational, f"__{_name}__", _staying_printable(f"__{_name}__"))
