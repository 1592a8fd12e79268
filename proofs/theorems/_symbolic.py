"""Steps that hold for all sizes: identities, signs and inductions, each decided by algebra.

Nothing here tries values. A step that the algebra cannot confirm fails, even if it is true.
"""

from collections.abc import Callable, Mapping
from typing import Literal

from sympy import (
    Add,
    Dummy,
    Expr,
    Float,
    Mul,
    Pow,
    Sum,
    Symbol,
    cancel,
    expand,
    factor,
    factorial,
    latex,
    rf,
    symbols,
    sympify,
)

from dicerules.claims import Proof

Relation = Literal[">", ">=", "<", "<="]
b, f, i, j, k, n, r, s, t = symbols("b f i j k n r s t", integer=True)
x = Symbol("x", real=True)


class Argument:
    """A proof about every value of some symbols, each from its least value upward."""

    def __init__(self, proof: Proof, least: Mapping[Symbol, int]) -> None:
        self.proof = proof
        self.least = dict(least)

    def _shifted(self, expression: Expr) -> Expr:
        """Write each symbol as its least value plus an amount that is not negative."""
        shifts = {
            symbol: least + Dummy(integer=symbol.is_integer, nonnegative=True)
            for symbol, least in self.least.items()
        }
        return sympify(expression).xreplace(shifts)

    def _holds(self, expression: Expr, relation: Relation) -> bool:
        plain = self._shifted(self._rational(expression, {}))
        signed = factor(plain if relation[0] == ">" else -plain)
        return bool(signed.is_nonnegative if "=" in relation else signed.is_positive)

    def _rational(self, expression: Expr, names: dict[Expr, Dummy]) -> Expr:
        """A ratio of polynomials, in which each power and factorial is a positive unknown."""
        expression = sympify(expression)
        self.proof.require(not expression.has(Float), f"{expression} is exact")
        if expression.is_Rational or expression.is_Symbol:
            return expression
        if isinstance(expression, Add | Mul):
            return expression.func(*(self._rational(part, names) for part in expression.args))
        if isinstance(expression, factorial):
            extra, rest = expand(expression.args[0]).as_coeff_Add()
            whole = bool(rest.is_integer and extra.is_Integer and extra >= 0)
            self.proof.require(whole and self._holds(rest, ">="), f"{expression} is defined")
            return names.setdefault(factorial(rest), Dummy(positive=True)) * rf(rest + 1, extra)
        self.proof.require(isinstance(expression, Pow), f"{expression} is plain algebra")
        return self._power(expression.base, expression.exp, names)

    def _power(self, base: Expr, exponent: Expr, names: dict[Expr, Dummy]) -> Expr:
        plain = self._rational(base, names)
        if exponent.is_Integer:
            defined = exponent >= 0 or self._holds(base, ">") or self._holds(base, "<")
            self.proof.require(defined, f"the divisor {base} is never zero")
            return plain**exponent
        self.proof.require(self._holds(base, ">"), f"the base {base} is positive")
        power = sympify(1)
        for term in Add.make_args(expand(exponent)):
            times, rest = term.as_coeff_Mul()
            whole = bool(times.is_Integer and rest.is_integer)
            self.proof.require(whole, f"{exponent} is whole")
            key = Pow(cancel(base), rest, evaluate=False)
            power *= (plain if rest == 1 else names.setdefault(key, Dummy(positive=True))) ** times
        return power

    def equal(self, left: Expr, right: Expr) -> None:
        """Require an identity, without writing a step."""
        names: dict[Expr, Dummy] = {}
        difference = self._rational(left, names) - self._rational(right, names)
        self.proof.require(cancel(difference) == 0, f"{left} always equals {right}")

    def identity(self, text: str, left: Expr, right: Expr) -> Expr:
        """Require an identity, write it as a step, and return its right side."""
        self.equal(left, right)
        self.proof.step(text, *dict.fromkeys((latex(left), latex(right))))
        return right

    def sign(self, text: str, expression: Expr, relation: Relation) -> None:
        """Require that an expression always compares so with zero, and write that as a step."""
        self.proof.require(self._holds(expression, relation), f"{expression} {relation} 0 always")
        symbol = {">=": r"\geq", "<=": r"\leq"}.get(relation, relation)
        self.proof.step(text, f"{latex(expression)} {symbol} 0")

    def induction(
        self, text: str, formula: Expr, index: Symbol, first: Expr, then: Callable[[Expr], Expr]
    ) -> Expr:
        """Prove the formula for a sequence that starts at `first` and goes on by `then`."""
        start = self.least[index]
        self.equal(formula.subs(index, start), first)
        following = formula.subs(index, index + 1)
        self.equal(then(formula), following)
        self.proof.step(f"{text} We claim this, which is {first} at {index} = {start}.", formula)
        text = f"That step carries it from {index} to {index} + 1, so it holds by induction."
        self.proof.step(text, *dict.fromkeys((latex(then(formula)), latex(following))))
        return formula

    def summation(self, text: str, term: Expr, index: Symbol, last: Symbol, closed: Expr) -> Expr:
        """Prove by induction the sum of `term`, as `index` runs from the least `last` to `last`."""
        start = self.least[last]
        self.proof.require(not term.has(last), f"{term} does not depend on {last}")
        self.equal(closed.subs(last, start), term.subs(index, start))
        self.equal(closed + term.subs(index, last + 1), closed.subs(last, last + 1))
        text += f" This holds at {last} = {start}, and adding the next term carries it onward."
        self.proof.step(text, Sum(term, (index, start, last)), closed)
        return closed
