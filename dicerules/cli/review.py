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
    from dicerules.exact import decimal

    for finding in report.findings:
        more = f" It is broken {finding.count:,} times in all." if finding.count > 1 else ""
        say(f"Row {finding.row}: {finding.rule}", f"  {finding.reason}{more}")
        say(fill(f'"{finding.text}"', 92, initial_indent="  ", subsequent_indent="  "), "")
    if report.mistakes:
        rows = [
            (decimal(m.cost, 4), m.row, m.player, m.position, m.move, m.best)
            for m in report.mistakes
        ]
        say(
            "The worst mistakes:",
            table([("cost", "row", "player", "position", "move", "best"), *rows]),
            "",
        )
    for game in report.games:
        splits = [
            (
                p.player,
                p.total,
                *(decimal(n, 4) for n in (p.value, p.luck, p.skill, p.result, p.loss)),
            )
            for p in game.players
        ]
        say(f"Game {game.name}{'' if game.finished else ', unfinished, so its result is a mean'}")
        say(
            table(
                [
                    (
                        "player",
                        "total",
                        "game's value",
                        "+ luck",
                        "+ skill",
                        "= result",
                        "own loss",
                    ),
                    *splits,
                ]
            ),
            "",
        )
    for reason in report.no_grade:
        say(f"{'A game has no' if report.game_count > 1 else 'No'} grade, because {reason}")
    if not report.game_count:
        say("The record has a header, but no turns.")
    broken = len(report.findings)
    games = f"{report.game_count:,} game{'s' * (report.game_count != 1)}"
    say(f"{games}, {report.graded:,} graded. {broken or 'No'} rule{'s' * (broken > 1)} broken.")
    if report.average_loss is not None and (report.graded > 1 or not report.games[0].players[1:]):
        say(
            f"A player's average loss in a game: {decimal(report.average_loss, 6)} "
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
