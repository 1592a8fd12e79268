"""Review a record: the rules that it breaks, and what each decision cost."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from heapq import nlargest
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from dicerules import catalog, progress
from dicerules.coach.graders import Grader, grader_for, number
from dicerules.coach.records import read_games
from dicerules.coach.replay import Event, Replay
from dicerules.errors import InputError
from dicerules.exact import dice_text
from dicerules.rules import Landed, RaceGame, ScorecardGame, Sit, load
from dicerules.rules.game import seats
from dicerules.rules.loading import Named
from dicerules.rules.moves import move_text

if TYPE_CHECKING:
    from sympy import Rational

DETAILED_GAMES = 20
LISTED_MISTAKES = 10
LISTED_ROWS = 20


@dataclass(frozen=True)
class Finding:
    """A broken rule, at the first row that breaks it. `rows` lists the first few that do."""

    rule: str
    text: str
    row: int
    reason: str
    rows: tuple[int, ...]
    count: int


@dataclass(frozen=True)
class Decision:
    """A move, and what it cost against the best."""

    row: int
    player: str
    position: str
    move: str
    best: str
    cost: Rational


@dataclass(frozen=True)
class Split:
    """`result = value + luck + skill`. In an unfinished game the result is what is now expected.

    `loss` is what the player's own moves cost. In a race, skill includes the opponent's errors.
    """

    player: str
    total: int
    result: Rational
    value: Rational
    luck: Rational
    skill: Rational
    loss: Rational


@dataclass(frozen=True)
class GameReview:
    name: str
    finished: bool
    unit: str
    players: list[Split]
    decisions: list[Decision]


@dataclass
class Review:
    """The result of `review`. Only the first 20 graded games are in `games`."""

    rules: str
    findings: list[Finding] = field(default_factory=list)
    game_count: int = 0
    graded: int = 0
    games: list[GameReview] = field(default_factory=list)
    mistakes: list[Decision] = field(default_factory=list)
    average_loss: Rational | None = None
    """What a player's moves cost in one game, on average."""
    unit: str = ""
    no_grade: list[str] = field(default_factory=list)
    """Why some games have no grade."""


class _Choice(NamedTuple):
    loss: Any
    event: Event
    seat: int
    name: str


def _position(game: Any, seat: int) -> str:
    if isinstance(game, ScorecardGame):
        return f"{dice_text(game.dice)}, roll {game.rules.rolls - game.rerolls}"
    totals = [game.totals[seat], *(t for at, t in enumerate(game.totals) if at != seat)]
    where = " to ".join(map(str, totals)) if isinstance(game, RaceGame) else f"total {totals[0]}"
    return f"{where}, turn total {game.turn_total}" if game.turn_total else where


def _decision(grader: Grader, choice: _Choice) -> Decision:
    event, step = choice.event, choice.event.step
    move = (
        ("sit" if choice.seat in step.players else "stand") if isinstance(step, Sit) else str(step)
    )
    best = (
        move_text(grader.options(event.before, choice.seat)[0].move, isinstance(step, Sit))
        if choice.loss
        else move
    )
    position = _position(event.before, choice.seat)
    return Decision(event.row, choice.name, position, move, best, number(grader, choice.loss))


class _Grading:
    """Each step changes what the game is worth: by luck for dice, by skill for a move."""

    def __init__(self, grader: Grader, replay: Replay) -> None:
        self.grader, self.replay = grader, replay
        players = range(len(replay.names))
        start = replay.rules.start(len(players))
        self.value = [grader.worth(start, seat) for seat in players]
        self.result, self.luck, self.skill = (
            self.value.copy(),
            [0] * len(players),
            [0] * len(players),
        )
        self.choices: list[_Choice] = []
        self.turns = 0
        for event in replay.events:
            self._take(event)

    def _take(self, event: Event) -> None:
        before, is_chance = event.before, isinstance(event.step, Landed)
        movers = getattr(before, "standing", [before.player])
        if self.grader.unit == "turns" and not (event.after.in_the_air or event.after.has_rolled):
            self.turns += 1
        for seat in range(len(self.value)) if isinstance(before, RaceGame) else movers:
            worth = self.grader.worth(event.after, seat) - self.turns * self.grader.one
            change, self.result[seat] = worth - self.result[seat], worth
            (self.luck if is_chance else self.skill)[seat] += change
            if not is_chance and seat in movers and not _forced(before):
                self.choices.append(_Choice(-change, event, seat, self.replay.names[seat]))

    def details(self, name: str) -> GameReview:
        grader, game = self.grader, self.replay.game
        sign, splits = -1 if grader.unit == "turns" else 1, []
        for seat, player in enumerate(self.replay.names):
            parts = (sign * part[seat] for part in (self.result, self.value, self.luck, self.skill))
            loss = sum(choice.loss for choice in self.choices if choice.seat == seat)
            splits.append(
                Split(player, game.totals[seat], *(number(grader, n) for n in (*parts, loss)))
            )
        decisions = [_decision(grader, choice) for choice in self.choices]
        return GameReview(name, game.over, grader.unit, splits, decisions)


def _forced(game: Any) -> bool:
    return isinstance(game, RaceGame) and game.rules.roll_or_hold and not game.has_rolled


def _note(findings: dict[str, Finding], replay: Replay) -> None:
    for row, rule, reason in replay.breaches:
        old = findings.get(rule) or Finding(rule, catalog.rule(rule).text, row, reason, (), 0)
        findings[rule] = replace(old, rows=(*old.rows, row)[:LISTED_ROWS], count=old.count + 1)


def review(rules: Named, path: str | Path, players: int | None = None) -> Review:
    """Replay a record, finished or not. `players` is needed only if the record cannot tell."""
    loaded, players = load(rules), None if players is None else seats(players)
    report, findings, reasons = Review(loaded.name), dict[str, Finding](), dict[str, None]()
    grader, worst, loss, seated = None, list[_Choice](), 0, 0
    racing, graded_players = isinstance(loaded.start(), RaceGame), 0
    for rows in progress.track(read_games(path, loaded), "Reviewing games"):
        replay = Replay(loaded, rows, players)
        report.game_count += 1
        _note(findings, replay)
        try:
            if replay.breaches:
                raise InputError("it breaks a rule.")
            if grader and racing and len(replay.names) != graded_players:
                raise InputError("it has another number of players than the first graded game.")
            grader, graded_players = (
                grader or grader_for(loaded, len(replay.names)),
                len(replay.names),
            )
            grading = _Grading(grader, replay)
        except InputError as reason:
            reasons[str(reason)] = None
            continue
        report.graded, seated = report.graded + 1, seated + len(replay.names)
        mistakes = [choice for choice in grading.choices if choice.loss]
        loss += sum(choice.loss for choice in mistakes)
        worst = nlargest(LISTED_MISTAKES, worst + mistakes, key=lambda choice: choice.loss)
        if len(report.games) < DETAILED_GAMES:
            report.games.append(grading.details(rows[0].game or "1"))
    report.findings, report.no_grade = list(findings.values()), list(reasons)
    if grader and seated:
        report.mistakes = [_decision(grader, choice) for choice in worst]
        report.average_loss, report.unit = number(grader, loss) / seated, grader.unit
    return report
