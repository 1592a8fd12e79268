"""Verify an implementation."""

from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from dicerules.diagnose.explanation import Explanation
from dicerules.diagnose.families import diagnostician
from dicerules.diagnose.requests import Case
from dicerules.errors import InputError
from dicerules.exact import parse_dice
from dicerules.rules import load
from dicerules.rules.loading import Named
from dicerules.rules.options import Settings
from dicerules.rules.throws import MAX_SIDES
from dicerules.verify import formats
from dicerules.verify.choices import Choices
from dicerules.verify.connection import connect
from dicerules.verify.known import read_known
from dicerules.verify.protocol import parse_case
from dicerules.verify.report import Report
from dicerules.verify.session import Session
from dicerules.verify.writing_up import Asked, WriteUp

MAX_TIMEOUT = 3600


def _read_replay(text: str, by_the_rules: Explanation) -> Case:
    """Bad requests are the user's error, not the adapter's, so the rules try them first."""
    case = parse_case(text)
    rules, table = by_the_rules.rules, by_the_rules.table()
    sides = MAX_SIDES if getattr(rules, "sides_at", None) else rules.sides
    for step in case:
        if step.verb in ("score", "turn", "roll"):
            throws = step.groups[1:] if step.verb == "turn" else step.groups
            for dice in throws:
                parse_dice(dice, sides)
        if step.verb not in ("dice", "ranges"):
            table.answer(step)
    return case


def verify(
    rules: Named,
    adapter: object,
    *,
    options: Settings = (),
    exhaustive: bool = False,
    known: str | Path | Iterable[str] = (),
    insist: str | Iterable[str] = (),
    timeout: float = 10,
    replay: str | None = None,
) -> Report:
    """Check an adapter: the path of a Python file, a command as a list, or a module or object.

    `known` lists finding IDs that are expected, or names a file of them. `insist` names the
    harmless choices that are not to be accepted, or is "all".
    """
    loaded = load(rules, options)
    doctor = diagnostician(loaded)
    expected = read_known(known)
    choices = Choices(insist, doctor.catalogue, replaying=replay is not None)
    if not 0 < timeout <= MAX_TIMEOUT:
        raise InputError(f"The timeout must be over 0 and at most {MAX_TIMEOUT:,} seconds.")
    case = None if replay is None else _read_replay(replay, doctor.by_the_rules)
    with closing(connect(adapter, timeout)) as connection:
        session = Session(loaded, connection)
        if case:
            session.replay(case, choices)
        else:
            session.check(exhaustive)
        asked = Asked(rules, adapter, expected, choices, replaying=case is not None)
        return WriteUp(session, asked).report()


def assert_conforms(
    rules: Named,
    adapter: object,
    *,
    options: Settings = (),
    exhaustive: bool = False,
    known: str | Path | Iterable[str] = (),
    insist: str | Iterable[str] = (),
) -> None:
    """`verify` for a pytest test: fails with the whole report unless all is well."""
    __tracebackhide__ = True
    report = verify(
        rules, adapter, options=options, exhaustive=exhaustive, known=known, insist=insist
    )
    if report.status:
        raise AssertionError(formats.as_text(report))
