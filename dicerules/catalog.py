"""Read the text and the worked examples of each rule from `spec/rules/`."""

import re
from dataclasses import dataclass
from functools import cache

from dicerules.bundle import SPEC
from dicerules.errors import pick

_HEADING = re.compile(r"^#+ (?P<title>.+?)(?: \{ #(?P<id>[\w.-]+) \})?$", re.MULTILINE)


@dataclass(frozen=True)
class Example:
    """One row of a rule's table of examples, in the notation that `spec/rules/index.md` gives."""

    name: str
    rules: str
    start: str
    play: str
    result: str


@dataclass(frozen=True)
class Rule:
    """A rule as the specification states it."""

    id: str
    title: str
    text: str
    rulings: tuple[str, ...]
    examples: tuple[Example, ...]
    page: str


def _rule(rule_id: str, title: str, body: str, page: str) -> Rule:
    text, *rest = (" ".join(block.split()) for block in body.strip().split("\n\n"))
    rulings = [block.removeprefix("!!! ruling ") for block in rest if block.startswith("!!! ")]
    rows = [line for line in body.splitlines() if line.startswith("|")][2:]
    examples = [Example(*(cell.strip(" `") for cell in row[1:-1].split("|"))) for row in rows]
    return Rule(rule_id, title, text, tuple(rulings), tuple(examples), page)


@cache
def all_rules() -> dict[str, Rule]:
    """Every rule by its ID."""
    found = {}
    for path in sorted((SPEC / "rules").glob("*.md")):
        _, *pieces = _HEADING.split(path.read_text(encoding="utf-8"))
        for title, rule_id, body in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
            if rule_id and "." in rule_id:
                found[rule_id] = _rule(rule_id, title, body, path.stem)
    return found


def rule(rule_id: str) -> Rule:
    """The rule with this ID."""
    return all_rules()[pick(rule_id, all_rules(), "rule")]
