"""What a verification found."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Finding:
    """One cause of wrong answers. `game` is the shortest list of requests found that shows it."""

    id: str
    rule: str
    text: str
    game: tuple[str, ...]
    expected: str
    got: str
    mismatches: int
    replay: str
    known: bool = False
    variant: str = ""
    """The closest rule set, if it explains this finding."""


@dataclass(frozen=True)
class Failure:
    """The adapter itself failed. That is never a broken rule."""

    reason: str
    request: str
    answer: str
    stderr: str


@dataclass
class Report:
    """The result of `verify`."""

    rules: str
    findings: list[Finding] = field(default_factory=list)
    closest: str = ""
    """The rule set, with options, that fits the adapter best."""
    closest_passes: bool = False
    """Whether a whole run showed that the adapter follows `closest` without a finding."""
    coverage: dict[str, str] = field(default_factory=dict)
    """For each level: whether it was exhaustive, sampled or not checked."""
    failure: Failure | None = None
    stale: list[str] = field(default_factory=list)
    """Known failures that no longer occur."""
    requests: int = 0

    @property
    def status(self) -> int:
        """0 if all is well, 1 if a rule is broken or a known failure is stale, 3 on a failure."""
        if self.failure:
            return 3
        return int(bool(self.stale) or any(not finding.known for finding in self.findings))
