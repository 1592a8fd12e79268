"""A claim, and the proof that it writes as it runs."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from dicerules.exact import Distribution, Enclosure, as_json, show
from dicerules.exact.values import bounds, parts

Evidence = Literal["enumerated", "symbolic", "certified", "enclosed"]
Verdict = Literal["true", "false", "true except in listed cases"]


class ClaimFailed(AssertionError):
    """A check in a proof did not hold."""


def _is_number(value: Any) -> bool:
    return isinstance(value, Enclosure) or hasattr(value, "denominator")


def _latex(expression: Any) -> str:
    from sympy import latex

    return expression if isinstance(expression, str) else str(latex(expression))


def _cell(value: Any) -> Any:
    if isinstance(value, float):
        raise ClaimFailed(f"The float {value} cannot stand in a proof.")
    return as_json(value) if _is_number(value) and not isinstance(value, int) else str(value)


def _equal(left: Any, right: Any) -> bool:
    if isinstance(left, Enclosure) or isinstance(right, Enclosure):
        (low, high), (other_low, other_high) = bounds(left), bounds(right)
        return bool(low <= other_high and other_low <= high)
    if any(isinstance(side, float) or getattr(side, "is_Float", False) for side in (left, right)):
        raise ClaimFailed("A float cannot decide a comparison.")
    return bool(left == right)


@dataclass
class Proof:
    """What a claim's function is given. It records the derivation and counts the checks."""

    thorough: bool = False
    """True under `prove --all`, where nothing may be sampled."""
    steps: list[dict[str, Any]] = field(default_factory=list)
    facts: dict[str, Any] = field(default_factory=dict)
    checks: int = 0

    def step(self, text: str, *chain: Any) -> None:
        """One step for the reader: a sentence, then SymPy expressions or LaTeX joined by `=`."""
        math = {"math": " = ".join(map(_latex, chain))} if chain else {}
        self.steps.append({"text": text, **math})

    def table(self, text: str, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
        """A table of exact numbers and text."""
        cells = [[_cell(value) for value in row] for row in rows]
        self.steps.append({"text": text, "columns": list(columns), "rows": cells})

    def distribution(self, text: str, outcome: str, distribution: Distribution[Any]) -> None:
        """A table of outcomes and their chances."""
        self.table(text, (outcome, "Chance"), distribution.items())

    def require(self, condition: object, what: str) -> None:
        """Fail the claim unless the condition holds."""
        self.checks += 1
        if not condition:
            raise ClaimFailed(f"It is not true that {what}.")

    def agree(self, kernel: Any, derived: Any) -> Any:
        """Require that two routes give the same result, and return the first."""
        self.checks += 1
        if not _equal(kernel, derived):
            raise ClaimFailed(f"The routes differ: {str(kernel)[:200]} and {str(derived)[:200]}.")
        return kernel

    def verdict(self, verdict: Verdict, counterexample: str | None = None) -> None:
        """Judge a tip, with its worst counterexample."""
        self.facts["verdict"] = verdict
        if counterexample:
            self.facts["counterexample"] = counterexample

    def sampled(self, what: str) -> None:
        """Say what this run sampled or left to `prove --all`."""
        self.require(not self.thorough, "the long tier samples nothing")
        self.checks -= 1
        self.facts["sampled"] = what

    def certificate(self, name: str, sha256: str) -> None:
        """Record the digest of a certificate that was checked."""
        self.facts.setdefault("certificates", {})[name] = sha256


@dataclass(frozen=True)
class Claim:
    """A statement with the function that computes and checks it."""

    id: str
    statement: str
    function: Callable[[Proof], Any]
    source: str
    assumptions: str
    rules: str
    evidence: Evidence
    unit: str
    long: bool

    def run(self, thorough: bool) -> dict[str, Any]:
        """Compute and check the claim, and return its entry for the ledger."""
        proof = Proof(thorough)
        entry: dict[str, Any] = self.describe()
        try:
            value = self.function(proof)
            if not proof.checks:
                raise ClaimFailed("The claim checks nothing: call agree() or require().")
            if _is_number(value) or isinstance(value, float):
                if not isinstance(value, Enclosure):
                    parts(value, "A claim's value")
                shown = show(value, chance=self.unit == "chance" and 0 <= bounds(value)[1] <= 1)
                entry |= {"value": as_json(value), "unit": self.unit, "shown": shown}
            elif value is not None:
                entry |= {"formula": str(value), "latex": _latex(value)}
        except Exception as error:
            named = "" if isinstance(error, ClaimFailed) else f"{type(error).__name__}: "
            return entry | {"status": "failed", "error": f"{named}{error}"}
        if isinstance(value, Enclosure):
            entry["evidence"] = "enclosed"
        return entry | {"status": "proved", **proof.facts, "derivation": proof.steps}

    def describe(self) -> dict[str, Any]:
        names = ("id", "statement", "source", "assumptions", "rules", "evidence")
        return {name: getattr(self, name) for name in names}


DECLARED: list[Claim] = []


def claim(
    claim_id: str,
    statement: str,
    *,
    source: str = "",
    assumptions: str = "Fair dice.",
    rules: str = "",
    evidence: Evidence = "enumerated",
    unit: str = "chance",
    long: bool = False,
) -> Callable[[Callable[[Proof], Any]], Callable[[Proof], Any]]:
    """Declare a claim. Its function takes a `Proof` and returns the value, a formula or None.

    `unit` is "chance", or what the value counts. A `long` claim runs only under `prove --all`.
    """

    def declare(function: Callable[[Proof], Any]) -> Callable[[Proof], Any]:
        details = source, assumptions, rules, evidence, unit, long
        DECLARED.append(Claim(claim_id, statement, function, *details))
        return function

    return declare
