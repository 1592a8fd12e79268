"""What is known about one cause, before it is written up as a finding."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from hashlib import sha256
from typing import NamedTuple

from dicerules.diagnose.causes import Cause
from dicerules.diagnose.explanation import Mismatch
from dicerules.diagnose.requests import Answer, Case, Given, Transcript


class Example(NamedTuple):
    """Requests, the last of which got a wrong answer."""

    case: Case
    expected: Answer
    got: Answer
    given: Given
    repeatable: bool = True

    @classmethod
    def of(cls, mismatch: Mismatch) -> "Example":
        case, _, given, repeatable = mismatch.transcript
        return cls(case[: mismatch.place + 1], mismatch.expected, mismatch.got, given, repeatable)


Shows = Callable[[Transcript], Mismatch | None]
"""The wrong answer in a transcript that shows a certain cause, if there is one."""


@dataclass
class Evidence:
    rule: str
    """The rule that is broken. A house rule's ID is followed by its box."""
    name: str
    says: str
    count: int
    example: Example
    shows: Shows | None = None
    """With this, the example can be shortened, and confirmed from a fresh start."""
    cause: Cause | None = None
    also_breaks: tuple[str, ...] = field(default=())

    @property
    def id(self) -> str:
        return f"{self.rule}/{self.name}"


UNLISTED = "No known variant or fault gives these answers."


def unlisted_name(wrong_answers: Iterable[object]) -> str:
    """A name that changes with any of the wrong answers, so that it excuses only these."""
    lines = sorted(set(map(str, wrong_answers)))
    return f"unlisted-{sha256(chr(10).join(lines).encode(errors='replace')).hexdigest()[:8]}"
