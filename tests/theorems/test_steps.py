"""The helpers that check a theorem's steps accept true ones and reject false ones."""

from math import prod

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sympy import Abs, Rational, factorial, sqrt

from dicerules.claims import ClaimFailed, Proof
from proofs.shared.worked import choose, conclude, number, orders, over, total
from proofs.theorems._symbolic import Argument, f, k, n, s, x

Q = (s - 1) / s
examples = settings(max_examples=40, deadline=None)


def argument():
    return Argument(Proof(), {n: 0, s: 2})


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ((n + s) ** 2, n**2 + 2 * n * s + s**2),
        (Q ** (n + 1), Q**n - Q**n / s),
        (Q ** (2 * n + 2), (Q * Q**n) ** 2),
        (factorial(n + 2), (n + 1) * (n + 2) * factorial(n)),
        ((s**2 - 1) / (s - 1), s + 1),
    ],
)
def test_true_identity(left, right):
    assert argument().identity("True.", left, right) == right


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ((n + s) ** 2, n**2 + s**2),
        (Q ** (n + 1), Q**n),
        (Q**n, Q**s),
        (Q**n, (1 / s) ** n),
        (factorial(n + 1), n * factorial(n)),
        (factorial(n), factorial(s)),
        pytest.param(prod(n - m for m in range(20)), 0, id="true at the first twenty sizes"),
        pytest.param(n + Rational(1, 10**50), n, id="all but equal"),
        pytest.param(n / 2, 0.5 * n, id="a float"),
        pytest.param((s**2 - 4) / (s - 2), s + 2, id="a divisor that can be zero"),
        pytest.param((s - 2) ** (n - 1) * s, s * (s - 2) ** n / (s - 2), id="a zero base"),
        pytest.param(factorial(n - 1) * n, factorial(n), id="a negative factorial"),
        pytest.param(sqrt(x**2), x, id="a root"),
        pytest.param(Abs(n - 1), n - 1, id="an unknown function"),
    ],
)
def test_false_identity(left, right):
    steps = argument()
    with pytest.raises(ClaimFailed):
        steps.identity("False.", left, right)
    assert not steps.proof.steps


@pytest.mark.parametrize(
    ("expression", "relation"),
    [(s - 1, ">"), (s - 2, ">="), (Q**n / s, ">"), (1 - s - n, "<"), (-n * Q**n, "<=")],
)
def test_true_sign(expression, relation):
    argument().sign("True.", expression, relation)


@pytest.mark.parametrize(
    ("expression", "relation"),
    [
        (s - 2, ">"),
        (s - 3, ">="),
        (n, ">"),
        (-n, "<"),
        (s - 1, "<"),
        (s - 1 - n, ">="),
        (s - 1 - n, "<="),
        (Q**n - Rational(1, 10**9), ">"),
        ((1 - s) ** n, ">"),
        pytest.param(10**9 - n, ">", id="true at the first billion sizes"),
        pytest.param((n - 1000) ** 2, ">", id="false at one size"),
        pytest.param(1 / n, ">=", id="undefined at one size"),
        pytest.param(k, ">=", id="a symbol with no least value"),
    ],
)
def test_false_sign(expression, relation):
    with pytest.raises(ClaimFailed):
        argument().sign("False.", expression, relation)


@examples
@given(
    st.lists(st.integers(-5, 5), min_size=1, max_size=4), st.sampled_from([">", ">=", "<", "<="])
)
def test_an_accepted_sign_holds_wherever_it_is_tried(coefficients, relation):
    polynomial = sum(c * s**power for power, c in enumerate(coefficients))
    try:
        argument().sign("Perhaps.", polynomial, relation)
    except ClaimFailed:
        return
    for value in (polynomial.subs(s, size) for size in range(2, 15)):
        assert {">": value > 0, ">=": value >= 0, "<": value < 0, "<=": value <= 0}[relation]


@examples
@given(st.integers(-9, 9).filter(bool), st.integers(0, 3), st.integers(0, 2))
def test_any_added_term_spoils_an_identity(coefficient, degree, power):
    with pytest.raises(ClaimFailed):
        argument().equal(Q ** (n + 1), Q * Q**n + coefficient * n**degree * Q ** (power * n))


def test_induction_needs_its_base_and_its_step():
    assert argument().induction("True.", 2**n, n, 1, lambda last: 2 * last) == 2**n
    with pytest.raises(ClaimFailed):
        argument().induction("A wrong base.", 3 * 2**n, n, 1, lambda last: 2 * last)
    with pytest.raises(ClaimFailed):
        argument().induction("A wrong step.", n + 1, n, 1, lambda last: 2 * last)


def test_summation_needs_its_base_and_its_step():
    closed = s * (s + 1) / 2 - 1
    assert argument().summation("True.", f, f, s, closed) == closed
    for term, wrong in [(f, closed + 1), (f, 3 * s - 4), (s, closed)]:
        with pytest.raises(ClaimFailed):
            argument().summation("False.", term, f, s, wrong)


@pytest.mark.parametrize(
    ("worked", "latex", "value"),
    [
        (over(4, 36), r"\frac{4}{36}", Rational(1, 9)),
        (number(1) - over(5, 6) ** 2, r"1 - \left(\frac{5}{6}\right)^{2}", Rational(11, 36)),
        (number(3) * total([1, 2]), r"3 \cdot \left(1 + 2\right)", 9),
        (number(9) - (number(2) - 1), r"9 - \left(2 - 1\right)", 8),
        (number(-2) ** 2, r"\left(-2\right)^{2}", 4),
        (choose(5, 2) * orders(3), r"\binom{5}{2} \cdot 3!", 60),
    ],
)
def test_worked_arithmetic_shows_what_it_computes(worked, latex, value):
    assert (worked.latex, worked.value) == (latex, value)


def test_a_conclusion_says_whether_its_decimal_is_rounded():
    proof = Proof()
    conclude(proof, "Exact.", over(2, 8))
    conclude(proof, "Rounded.", over(2, 3))
    assert [step["math"] for step in proof.steps] == [
        r"\frac{2}{8} = \frac{1}{4} = 0.25",
        r"\frac{2}{3} \approx 0.666667",
    ]
