"""What a verification found."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Finding:
    """One cause of wrong answers. `game` is the shortest list of requests found that shows it."""

    id: str
    """The rule, a slash and the name of the cause. A known-failures file lists these."""
    rule: str
    text: str
    game: tuple[str, ...]
    expected: str
    got: str
    mismatches: int
    replay: str
    """The command that plays `game`. Empty if the dice fell by chance."""
    known: bool = False
    variant: str = ""
    """The closest rule set, if this finding goes away under it."""
    cause: str = ""
    """What the implementation does, in words."""


@dataclass(frozen=True)
class Failure:
    """The adapter itself failed. That is never a broken rule."""

    reason: str
    request: str
    """The moves that led to it, separated by semicolons."""
    answer: str
    stderr: str
    replay: str = ""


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
    """For each level: whether it was exhaustive, sampled, observed or not checked."""
    failure: Failure | None = None
    stale: list[str] = field(default_factory=list)
    """Known failures that no longer occur."""
    requests: int = 0
    choices: dict[str, str] = field(default_factory=dict)
    """The harmless choices in which the adapter differs from the specification's examples."""
    unchecked: list[str] = field(default_factory=list)
    """The levels that were not checked, and what was left out of the others."""

    @property
    def status(self) -> int:
        """0 if all is well, 1 if a rule is broken or a known failure is stale, 3 on a failure."""
        if self.failure:
            return 3
        has_news = any(not finding.known for finding in self.findings)
        return 1 if has_news or self.stale else 0
