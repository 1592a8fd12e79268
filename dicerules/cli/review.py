"""`review`: the rules that a record breaks, and what its decisions cost."""

from __future__ import annotations

from pathlib import Path
from textwrap import fill
from typing import TYPE_CHECKING, Annotated

from typer import Exit

from dicerules.cli.output import say, say_json, table
from dicerules.cli.parameters import Json, Rules, Set, argument, option

if TYPE_CHECKING:
    from dicerules.coach import Review

UNITS = {"points": "points", "chance": "of the chance to win", "turns": "turns"}


def print_review(report: Review) -> None:
    from dicerules.exact import decimal, show

    for finding in report.findings:
        more = f" It is broken {finding.count:,} times in all." if finding.count > 1 else ""
        say(f"Row {finding.row}: {finding.rule}", f"  {finding.reason}{more}")
        say(fill(f'"{finding.text}"', 92, initial_indent="  ", subsequent_indent="  "), "")
    if report.mistakes:
        rows = [
            (decimal(m.cost, 6), m.row, m.player, m.position, m.move, m.best)
            for m in report.mistakes
        ]
        say(
            "The worst mistakes:",
            table([("cost", "row", "player", "position", "move", "best"), *rows]),
            "",
        )
    for game in report.games:
        splits = [
            (p.player, p.total, *(decimal(n, 6) for n in (p.result, p.value, p.luck, p.skill)))
            for p in game.players
        ]
        say(f"Game {game.name}{'' if game.finished else ', unfinished, so its result is a mean'}")
        say(table([("player", "total", "result =", "value +", "luck +", "skill"), *splits]), "")
    for reason in report.no_grade:
        say(f"{'A game has no' if report.game_count > 1 else 'No'} grade, because {reason}")
    broken = len(report.findings)
    games = f"{report.game_count:,} game{'s' * (report.game_count != 1)}"
    say(f"{games}, {report.graded:,} graded. {broken or 'No'} rule{'s' * (broken > 1)} broken.")
    if report.average_loss is not None:
        say(
            f"Average loss for each player and game: {show(report.average_loss)} "
            f"{UNITS[report.unit]}"
        )


def review(
    rules: Rules,
    record: Annotated[Path, argument("A CSV file with a row for each turn.", "FILE")],
    players: Annotated[int | None, option("How many play, if the record cannot tell.", "N")] = None,
    options: Set = None,
    as_json: Json = False,
) -> None:
    """Check a recorded game against the rules, and grade its decisions."""
    from dicerules.coach import review
    from dicerules.rules import load

    report = review(load(rules, options or ()), record, players)
    say_json(report) if as_json else print_review(report)
    raise Exit(1 if report.findings else 0)
