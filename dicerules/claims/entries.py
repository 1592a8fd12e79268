"""The shape of a claim's result, as the ledger and `--json` hold it."""

from typing import Literal, NotRequired, TypedDict

Evidence = Literal["enumerated", "symbolic", "certified", "enclosed"]
Verdict = Literal["true", "false", "true except in listed cases"]
Status = Literal["proved", "failed", "left to --all"]

Number = dict[str, str]
"""What `dicerules.exact.as_json` writes: `decimal`, with `exact` or with `lower` and `upper`."""
Cell = str | Number


class ProofStep(TypedDict):
    """One step of a derivation: a sentence, alone or with a line of LaTeX or a table."""

    text: str
    math: NotRequired[str]
    columns: NotRequired[list[str]]
    rows: NotRequired[list[list[Cell]]]


class ClaimHeading(TypedDict):
    """What a claim says before it is run."""

    id: str
    statement: str
    source: str
    assumptions: str
    rules: str
    evidence: Evidence


class ClaimAnswer(TypedDict, total=False):
    """What a claim returned: a number with its unit, or a formula, or nothing."""

    value: Number
    unit: str
    shown: str
    formula: str
    latex: str


class ClaimNotes(TypedDict, total=False):
    """What a claim recorded beside its answer."""

    verdict: Verdict
    counterexample: str
    sampled: str
    certificates: dict[str, str]


class Entry(ClaimHeading, ClaimAnswer, ClaimNotes):
    """One claim's result. A proved claim has a `derivation`, and a failed one an `error`."""

    status: Status
    derivation: NotRequired[list[ProofStep]]
    error: NotRequired[str]
