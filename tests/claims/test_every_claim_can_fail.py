"""A wrong value from its first route fails every one of the project's claims."""

from dataclasses import replace

import pytest
from sympy import FiniteSet, Rational

from dicerules.claims import Proof, collect
from dicerules.exact import Enclosure
from dicerules.rules import RULE_SETS
from tests.claims.wrong_routes import CACHES_OF_FIRST_ROUTES, faults_of, nudged

CLAIMS = {claim.id: claim for claim in collect()}
# These solve a whole game for one claim alone.
SLOW_ENDINGS = (".game.value", ".game.solitaire")
# Yahtzee's tips differ only in their advice, so one early and one late tip stand for the rest.
QUICK = (
    "pig.game.value",
    "tip.pig.ignore-rolls",
    "tip.pig.go-for-the-goal",
    "tip.yahtzee.dump-low",
    "tip.yahtzee.zero-yahtzee-late",
)
FAILED_CHECKS = ("The routes differ", "It is not true", "Rejected")


def is_slow(claim):
    takes_seconds = claim.long or claim.id.startswith("tip.") or claim.id.endswith(SLOW_ENDINGS)
    return takes_seconds and claim.id not in QUICK


every_claim = pytest.mark.parametrize(
    "claim",
    [
        pytest.param(claim, id=claim.id, marks=[pytest.mark.slow] if is_slow(claim) else [])
        for claim in CLAIMS.values()
    ],
)


def forget_first_routes():
    for function in CACHES_OF_FIRST_ROUTES:
        function.cache_clear()


class Recording(Proof):
    """A proof that keeps the two sides of its latest comparison, to try it again."""

    def agree(self, first, second):
        self.sides = first, second
        return super().agree(first, second)


def wrong(value):
    if isinstance(value, FiniteSet):
        return value + FiniteSet(0)
    is_polynomial = bool(getattr(value, "free_symbols", None))
    return value + Rational(1, 10**7) if is_polynomial else nudged(value)


@every_claim
def test_the_claim_holds_and_a_fault_behind_its_first_route_fails_it(claim):
    proof = Recording()
    entry = claim.run_with(proof)
    assert entry["status"] == "proved", entry["error"]

    if "value" in entry or "formula" in entry:
        # The comparison that gave the claim's own value tells it from a slightly wrong one.
        first, second = proof.sides
        rerun = replace(claim, function=lambda proof: proof.agree(wrong(first), second))
        assert rerun.run(thorough=False)["error"].startswith("The routes differ")

    assert faults_of(claim.id), "Give this claim a fault in wrong_routes.py."
    for fault in faults_of(claim.id):
        forget_first_routes()
        with pytest.MonkeyPatch.context() as monkeypatch:
            fault(monkeypatch)
            entry = claim.run(thorough=False)
        forget_first_routes()
        assert entry["status"] == "failed" and entry["error"].startswith(FAILED_CHECKS)


def returns_something_else(proof):
    proof.agree(Rational(1, 3), Enclosure(Rational(1, 3), Rational(1, 3)))
    return Rational(1, 2)


def only_requires(proof):
    proof.require(True, "it holds")


def changes_the_agreed_value(proof):
    return 1 - proof.agree(Rational(1, 3), Rational(1, 3))


@pytest.mark.parametrize(
    "function", [returns_something_else, only_requires, changes_the_agreed_value]
)
def test_a_project_claim_needs_two_routes_to_its_own_value(function):
    ours = replace(CLAIMS["problem-1"], function=function)
    assert "only one route" in ours.run(thorough=False)["error"]
    assert replace(ours, needs_two_routes=False).run(thorough=False)["status"] == "proved"


def test_the_rule_binds_every_claim_and_every_rule_set_has_one():
    assert all(claim.needs_two_routes for claim in CLAIMS.values())
    assert {f"{name}.game.value" for name in RULE_SETS} <= CLAIMS.keys()
