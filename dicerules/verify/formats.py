"""A report as terminal text, JSON, JUnit XML or Markdown. An adapter's text stays text."""

import re
from collections.abc import Iterator
from dataclasses import asdict
from textwrap import fill, indent
from xml.etree import ElementTree

from dicerules.verify.report import Failure, Finding, Report


def printable(text: str) -> str:
    """Spell out control characters, which could steer a terminal or break XML."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def _finding(finding: Finding) -> str:
    *moves, last = finding.game
    lines = [fill(f'"{finding.text}"', 92), ""]
    lines += [*moves, last, f"  expected: {finding.expected}", f"  got:      {finding.got}", ""]
    lines.append(fill(f"Cause: {finding.cause}", 92))
    replay = finding.replay or "none, since the dice fell by chance"
    return printable("\n".join([*lines, f"Replay: {replay}"]))


def _title(finding: Finding) -> str:
    count = f"{finding.mismatches:,} mismatch{'es' * (finding.mismatches > 1)}"
    return f"{finding.id} ({count}{', known' * finding.known})"


def _failure(failure: Failure) -> str:
    lines = [failure.reason]
    lines += [f"Last request: {failure.request}"] if failure.request else []
    lines += [f"Its answer:   {failure.answer}"] if failure.answer else []
    lines += [f"Replay: {failure.replay}"] if failure.replay else []
    lines += ["Its standard error:", indent(failure.stderr.strip(), "  ")] if failure.stderr else []
    return printable("\n".join(lines))


def verdict(report: Report) -> str:
    new = sum(not finding.known for finding in report.findings)
    known = f" ({len(report.findings) - new} known)" * (len(report.findings) > new)
    count = f"{new or 'no'} {'new ' * bool(known)}finding{'s' * (new != 1)}{known}"
    word = {0: "PASS", 1: "FAIL", 3: "ADAPTER FAILED"}[report.status]
    line = f"{word}: {count} against {report.rules}."
    if report.status == 0:
        line += f" Not checked: {'; '.join(report.unchecked) or 'nothing'}."
    return printable(line)


def _notes(report: Report) -> Iterator[str]:
    for name, says in report.choices.items():
        yield f"Accepted choice {name}: {says}"
    if report.closest_passes and report.findings:
        yield f"It matches {report.closest}, if you meant that: it passes under those rules."
    elif report.closest != report.rules:
        yield f"The closest rule set is {report.closest}: it explains some of the findings."
    for name in report.stale:
        yield f"Stale known failure: {name} no longer occurs. Remove it from the file."


def as_text(report: Report) -> str:
    parts = [f"{_title(each)}\n{indent(_finding(each), '  ')}" for each in report.findings]
    if report.failure:
        parts.append(
            "The adapter failed. This is not a broken rule.\n"
            + indent(_failure(report.failure), "  ")
        )
    levels = [f"{level:6} {how}" for level, how in report.coverage.items()]
    parts.append("\n".join(fill(line, 96, subsequent_indent=" " * 7) for line in levels))
    parts.append("\n".join([*map(printable, _notes(report)), verdict(report)]))
    return "\n\n".join(filter(None, parts))


def as_json(report: Report) -> dict[str, object]:
    return {**asdict(report), "status": report.status}


def _fenced(text: str) -> str:
    fence = "`" * (3 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence}text\n{text}\n{fence}"


def as_markdown(report: Report) -> str:
    parts = [
        "# dicerules verify",
        _fenced("\n".join([verdict(report), *map(printable, _notes(report))])),
    ]
    for each in report.findings:
        parts += [f"## {each.rule}", _fenced(f"{printable(_title(each))}\n\n{_finding(each)}")]
    if report.failure:
        parts += ["## The adapter failed", _fenced(_failure(report.failure))]
    rows = [f"| {level} | {how} |" for level, how in report.coverage.items()]
    return "\n\n".join([*parts, "\n".join(["| Level | Coverage |", "|---|---|", *rows])]) + "\n"


def as_junit(report: Report) -> str:
    suite = ElementTree.Element("testsuite", name=printable(f"dicerules verify {report.rules}"))

    def case(name: str, outcome: str | None = None, message: str = "", text: str = "") -> None:
        element = ElementTree.SubElement(
            suite, "testcase", classname="dicerules", name=printable(name)
        )
        if outcome:
            ElementTree.SubElement(element, outcome, message=printable(message)).text = text

    for level, how in report.coverage.items():
        case(f"{level} level ran", "skipped" if how.startswith("not") else None, how)
    for each in report.findings:
        case(each.id, "skipped" if each.known else "failure", _title(each), _finding(each))
    for name in report.stale:
        case(name, "failure", "This known failure no longer occurs.")
    if report.failure:
        case("adapter", "error", report.failure.reason, _failure(report.failure))
    counts = {
        "tests": "testcase",
        "failures": "*/failure",
        "errors": "*/error",
        "skipped": "*/skipped",
    }
    suite.attrib |= {name: str(len(suite.findall(path))) for name, path in counts.items()}
    ElementTree.SubElement(suite, "system-out").text = printable("\n".join(_notes(report)))
    root = ElementTree.Element("testsuites")
    root.append(suite)
    ElementTree.indent(root)
    return f"{ElementTree.tostring(root, 'utf-8', xml_declaration=True).decode()}\n"
