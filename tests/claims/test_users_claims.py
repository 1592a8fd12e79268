"""Whatever a user's claim supplies is checked, and a careless claim fails with the cause."""

import json
import subprocess
import sys
from textwrap import indent

import pytest

from dicerules import InputError
from dicerules.claims import prove

HEADER = """
import sys
from collections import deque
from dataclasses import make_dataclass
from decimal import Decimal
from fractions import Fraction
import gmpy2, mpmath, numpy, sympy
from sympy import Float, Matrix, Rational, sqrt
from dicerules.claims import claim
from dicerules.exact import D6, Distribution, Enclosure

x, half, tiny = sympy.Symbol("x"), Rational(1, 2), Rational(1, 10**9)
Holder = make_dataclass("Holder", ["number"])
"""
CHECKED = "proof.require(True, 'it holds')\n"
FLOATS = [
    "0.5",
    "float('nan')",
    "float('inf')",
    "0.5j",
    "numpy.float32(0.5)",
    "numpy.longdouble(0.5)",
    "numpy.array(0.5)",
    "numpy.array([0.5, 0.25])",
    "mpmath.mpf(0.5)",
    "mpmath.iv.mpf([0, 1])",
    "mpmath.matrix([0.5])",
    "gmpy2.mpfr(0.5)",
    "Decimal('0.5')",
    "Float(0.5)",
    "half.evalf()",
    "0.5 * x",
    "sympy.Poly(0.5 * x, x)",
    "sympy.FiniteSet(0.5)",
    "Matrix([[half, 0.5]])",
    "sympy.ImmutableMatrix([[0.5 * x]])",
    "[1, (2, {3: 0.5})]",
    "{0.5: 1}",
    "deque([0.5])",
    "Holder(0.5)",
    "Distribution({0.5: 1})",
    "Enclosure(0.5, half)",
    "[Enclosure(half, Float(0.5))]",
]


def claim_file(tmp_path, body, arguments="'mine', 'A claim.'", kind="def"):
    path = tmp_path / "my claims.py"
    path.write_text(f"{HEADER}@claim({arguments})\n{kind} mine(proof):\n{indent(body, '    ')}\n")
    return path


def result_of(tmp_path, body, **how):
    (entry,) = prove(claim_file(tmp_path, body, **how))
    json.dumps(entry)
    return entry


def error_of(tmp_path, body, **how):
    entry = result_of(tmp_path, body, **how)
    assert entry["status"] == "failed" and "value" not in entry
    return entry["error"]


def test_a_users_claim_is_proved(tmp_path):
    entry = result_of(tmp_path, "return proof.agree(Rational(11, 36), 1 - Rational(5, 6) ** 2)")
    assert entry["value"] == {"exact": "11/36", "decimal": "0.305555555556"}
    assert entry["shown"].endswith("1 in 3.27273")


@pytest.mark.parametrize(
    ("body", "field", "expected"),
    [
        (f"{CHECKED}return half", "shown", "1/2"),
        (f"{CHECKED}return Fraction(1, 2)", "shown", "1/2"),
        (f"{CHECKED}return gmpy2.mpq(1, 2)", "shown", "1/2"),
        (f"{CHECKED}return numpy.int64(1)", "shown", "1"),
        (f"{CHECKED}return 1 - half**x", "formula", "1 - "),
        (f"{CHECKED}return sqrt(2) / 2", "formula", "sqrt(2)/2"),
        (f"{CHECKED}return True", "status", "proved"),
        ("proof.require(half < 1, 'it holds')", "status", "proved"),
        ("proof.require(numpy.ones(2).all(), 'it holds')", "status", "proved"),
        ("proof.agree(numpy.arange(2), [0, 1])", "status", "proved"),
        ("proof.agree(D6, D6.map(int))", "status", "proved"),
        ("proof.agree(0, Rational(0))", "status", "proved"),
        ("return proof.agree(Matrix([half]), Matrix([half]))", "formula", "Matrix"),
        ("return proof.agree(Enclosure(half, half + tiny), half)", "evidence", "enclosed"),
        ("return proof.agree_at(x**2, {x: half}, Rational(1, 4))", "formula", "x**2"),
        (f"{CHECKED}proof.distribution('A die.', 'Face', D6)", "status", "proved"),
        (f"{CHECKED}proof.table('Wide.', ['a'], [[Enclosure(0, 1)]])", "status", "proved"),
        (f"{CHECKED}proof.verdict('false', 'Not at 3.')", "counterexample", "Not at 3."),
    ],
)
def test_reasonable_claims_are_proved(tmp_path, body, field, expected):
    entry = result_of(tmp_path, body)
    assert entry["status"] == "proved", entry["error"]
    assert entry[field].startswith(expected)


@pytest.mark.parametrize(
    ("condition", "remedy"),
    [
        ("[False, False]", "all("),
        ("(False for _ in range(2))", "all("),
        ("numpy.array([True])", "all("),
        ("map(bool, [0])", "all("),
        ("lambda: False", "Call the function"),
        ("'it holds'", "condition comes first"),
        ("x > 0", "not decided"),
        ("sympy.Eq(x, 1)", "not decided"),
        ("(x > 0) & (x < 1)", "not decided"),
        ("x.is_positive", "may not know"),
        ("x", "comparison"),
        ("1", "comparison"),
        ("half", "comparison"),
        ("0.5", "comparison"),
    ],
)
def test_require_takes_only_a_truth_value(tmp_path, condition, remedy):
    error = error_of(tmp_path, f"proof.require({condition}, 'it holds')")
    assert "True or False" in error and remedy in error


@pytest.mark.parametrize("value", FLOATS)
@pytest.mark.parametrize(
    "use",
    [
        "return value",
        "proof.agree(value, value)",
        "proof.agree(half, value)",
        "proof.agree(Enclosure(half, half), value)",
        "proof.table('A table.', ['a'], [[value]])",
        "proof.step('A step.', value)",
    ],
)
def test_no_float_stands_in_a_proof(tmp_path, value, use):
    assert "must be exact" in error_of(tmp_path, f"{CHECKED}value = {value}\n{use}")


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("proof.agree(Rational(1, 3), half)", "routes differ"),
        ("proof.agree(numpy.array([1, 1]), 1)", "routes differ"),
        ("proof.agree(Enclosure(half, half + tiny), half - tiny)", "routes differ"),
        ("proof.agree_at(x**2, {x: half}, half)", "routes differ"),
        ("proof.require(False, 'the sky is green')", "the sky is green"),
        ("proof.require(half > 1, 'the sky is green')", "the sky is green"),
        ("proof.require(numpy.False_, 'the sky is green')", "the sky is green"),
        ("proof.require(True, False)", "must be text"),
        ("return 1 // 0", "ZeroDivisionError"),
        ("raise ValueError(10**5000)", "ValueError"),
        ("raise GeneratorExit", "GeneratorExit"),
        ("raise BaseException('stop')", "stop"),
        ("sys.exit()", "sys.exit"),
        ("return False", "not true"),
        ("return half > 1", "not true"),
        ("return numpy.False_", "not true"),
        ("return [True, False]", "not true"),
        ("return sympy.Eq(x, 1)", "not true"),
        ("return []", "Return a value"),
        ("return D6.mean", "Call it"),
        ("return map(int, '12')", "list("),
        ("yield half", "generator"),
        ("return sympy.nan", "not a number"),
        ("return half / 0", "not a number"),
        ("proof.agree(x + sympy.nan, sympy.nan)", "not a number"),
        ("return 7", "from 0 to 1"),
        ("return -tiny", "from 0 to 1"),
        ("return sqrt(2)", "from 0 to 1"),
        ("return sympy.oo", "from 0 to 1"),
        ("return Enclosure(1, 1 + tiny)", "from 0 to 1"),
        ("return Enclosure(half + tiny, half)", "lower bound first"),
        ("proof.table('A table.', ['a'], [[Enclosure(1, 0)]])", "lower bound first"),
        ("return Enclosure(0, x)", "integer or a fraction"),
        ("return Enclosure(0, 1)", "too wide"),
        ("proof.agree(half, Enclosure(-(10**9), 10**9))", "too wide"),
        ("proof.agree(None, None)", "nothing was compared"),
        ("proof.agree([], [])", "nothing was compared"),
        ("proof.agree({}, {})", "nothing was compared"),
        ("proof.agree('', '')", "nothing was compared"),
        ("proof.agree([None, []], [None, []])", "nothing was compared"),
        ("proof.agree(Matrix([]), Matrix([]))", "nothing was compared"),
        ("proof.agree(D6.mean, D6.mean)", "Call it"),
        ("rolls = iter([1])\nproof.agree(rolls, rolls)", "list("),
        ("try:\n    proof.agree(0, 1)\nexcept AssertionError:\n    pass", "a failed check stands"),
        ("try:\n    proof.require([1], 'a')\nexcept Exception:\n    pass", "a failed check stands"),
        ("proof.verdict(True)", "'true', 'false'"),
        ("proof.verdict('maybe')", "'true', 'false'"),
        ("proof.verdict('false', 3)", "must be text"),
        ("proof.verdict('true', 'Not at 3.')", "no counterexample"),
        ("proof.verdict('false')\nproof.verdict('true')", "one verdict"),
        ("proof.step(half)", "must be text"),
        ("proof.table('A table.', 'ab', [[1, 2]])", "must be a list"),
        ("proof.table('A table.', ['a'], [1, 2])", "must be a list"),
        ("proof.table('A table.', ['a'], [[1, 2]])", "one cell for each"),
        ("proof.distribution('A die.', 'Face', {1: 7})", "no Distribution"),
        ("proof.sampled(None)", "must be text"),
        ("proof.certificate('mine', 'trust me')", "no SHA-256"),
    ],
)
def test_a_careless_claim_fails_though_another_check_holds(tmp_path, body, cause):
    assert cause in error_of(tmp_path, CHECKED + body)


@pytest.mark.parametrize("body", ["return half", "assert True", "proof.sampled('some')"])
def test_a_claim_must_check_something(tmp_path, body):
    assert "checks nothing" in error_of(tmp_path, body)


@pytest.mark.parametrize("body", [CHECKED, f"{CHECKED}yield"])
def test_an_async_claim_fails(tmp_path, body):
    assert "never ran" in error_of(tmp_path, body, kind="async def")


def test_a_value_with_a_unit_may_pass_1(tmp_path):
    entry = result_of(tmp_path, f"{CHECKED}return 7", arguments="'mine', 'A mean.', unit='points'")
    assert (entry["shown"], entry["unit"]) == ("7", "points")


def test_nothing_is_sampled_in_a_thorough_run(tmp_path):
    (entry,) = prove(claim_file(tmp_path, f"{CHECKED}proof.sampled('some')"), thorough=True)
    assert "Nothing may be sampled" in entry["error"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("1, 'A claim.'", "ID must be text"),
        ("' ', 'A claim.'", "ID must be text"),
        ("'mine', None", "statement must be text"),
        ("'mine', 'A claim.', rules=D6", "rules must be text"),
        ("'mine', 'A claim.', source=['a book']", "source must be text"),
        ("'mine', 'A claim.', unit=None", "unit must be text"),
        ("'mine', 'A claim.', evidence='simulated'", "one of enumerated"),
        ("'mine', 'A claim.', long='no'", "True or False"),
    ],
)
def test_a_bad_declaration_is_bad_input(tmp_path, arguments, cause):
    with pytest.raises(InputError, match=cause):
        list(prove(claim_file(tmp_path, CHECKED, arguments)))


def test_an_interrupt_stops_the_run(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        list(prove(claim_file(tmp_path, "raise KeyboardInterrupt")))


def test_the_run_goes_on_after_an_exit_and_ends_with_status_1(tmp_path):
    path = claim_file(tmp_path, "sys.exit(0)")
    with path.open("a") as file:
        file.write("claim('later', 'Another.')(lambda proof: proof.agree(half, half))\n")
    command = [sys.executable, "-m", "dicerules", "prove", str(path)]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1 and "Claims proved: 1. Failed: 1." in done.stdout
