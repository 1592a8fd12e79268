"""Review a record: the rules that it breaks, and what each decision cost."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from heapq import nlargest
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from dicerules import catalog, progress
from dicerules.coach.families import coaching_for
from dicerules.coach.graders import Grader, Worth
from dicerules.coach.records import Record, Row
from dicerules.coach.replay import Event, Replay, player_names
from dicerules.errors import InputError
from dicerules.exact import Enclosure
from dicerules.rules import Game, Hold, Landed, Move, Roll, RuleSet, Sit, load
from dicerules.rules.game import seats
from dicerules.rules.loading import Named

if TYPE_CHECKING:
    from sympy import Rational

DETAILED_GAMES = 20
LISTED_MISTAKES = 10
LISTED_ROWS = 20


@dataclass(frozen=True)
class BrokenRule:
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
    cost: Rational | Enclosure


@dataclass(frozen=True)
class Split:
    """`result = value + luck + skill`. In an unfinished game the result is what is now expected.

    `loss` is what the player's own moves cost. In a race, skill includes the opponent's errors.
    """

    player: str
    total: int
    result: Rational | Enclosure
    value: Rational | Enclosure
    luck: Rational | Enclosure
    skill: Rational | Enclosure
    loss: Rational | Enclosure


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
    findings: list[BrokenRule] = field(default_factory=list)
    game_count: int = 0
    graded: int = 0
    games: list[GameReview] = field(default_factory=list)
    mistakes: list[Decision] = field(default_factory=list)
    average_loss: Rational | Enclosure | None = None
    """What a player's moves cost in one game, on average."""
    unit: str = ""
    no_grade: list[str] = field(default_factory=list)
    """Why some games have no grade."""
    ties_count_half: bool = False
    """Whether a game can be tied. In a chance to win, a tie then counts one half."""
    ignored_columns: list[str] = field(default_factory=list)
    title_rows: list[int] = field(default_factory=list)
    """The rows with text above the header, which were taken for a title."""


class _Graded(NamedTuple):
    """One player's move, and what it lost in the grader's units."""

    loss: Worth
    game: Game
    move: Move
    seat: int
    name: str
    row: int


def _own_move(move: Move, seat: int) -> Move:
    """One player's part in a move that all make at once."""
    if isinstance(move, Sit):
        return Hold() if seat in move.players else Roll()
    return move


def _decision(grader: Grader[Game], graded: _Graded) -> Decision:
    game = graded.game
    best = grader.best_move(game, graded.seat) if graded.loss else graded.move
    position = grader.position_text(game, graded.seat)
    moves = game.move_text(graded.move), game.move_text(best)
    return Decision(graded.row, graded.name, position, *moves, cost=grader.number(graded.loss))


class _Grading:
    """Each step changes what the game is worth: by luck for dice, by skill for a move."""

    def __init__(self, grader: Grader[Game], replay: Replay[Game]) -> None:
        self.grader = grader
        self.replay = replay
        self.value = [grader.worth(replay.start, seat) for seat in range(len(replay.names))]
        self.result = self.value.copy()
        self.luck = [0] * len(self.value)
        self.skill = [0] * len(self.value)
        self.moves: list[_Graded] = []
        self._used_up = 0
        for event in replay.events:
            self._take(event)

    def _take(self, event: Event) -> None:
        grader = self.grader
        rows, step, before, after = event
        self._used_up += grader.cost_of_reaching(after)
        for seat in grader.affected(before):
            worth = grader.worth(after, seat) - self._used_up
            change = worth - self.result[seat]
            self.result[seat] = worth
            if isinstance(step, Landed):
                self.luck[seat] += change
                continue
            self.skill[seat] += change
            if seat in before.movers and grader.has_choice(before):
                loss = -change if -change > grader.error else 0
                name = self.replay.names[seat]
                move = _own_move(step, seat)
                self.moves.append(_Graded(loss, before, move, seat, name, rows[seat]))

    def details(self, name: str) -> GameReview:
        grader = self.grader
        game = self.replay.game
        # Fewer turns are better, so their worth is negative.
        sign = -1 if grader.unit == "turns" else 1
        splits = []
        for seat, player in enumerate(self.replay.names):
            parts = self.result, self.value, self.luck, self.skill
            result, value, luck, skill = (grader.number(sign * part[seat]) for part in parts)
            loss = grader.number(sum(move.loss for move in self.moves if move.seat == seat))
            splits.append(Split(player, game.totals[seat], result, value, luck, skill, loss))
        decisions = [_decision(grader, move) for move in self.moves]
        return GameReview(name, game.over, grader.unit, splits, decisions)


class _Reviewer:
    """Builds the report, game by game."""

    def __init__(self, rules: RuleSet, players: int | None) -> None:
        self.rules = rules
        self.coaching = coaching_for(rules)
        self.report = Review(rules.name)
        self._players = players
        self._broken: dict[str, BrokenRule] = {}
        self._grader: Grader[Game] | None = None
        self._graded_players = 0
        self._worst: list[_Graded] = []
        self._loss = 0
        self._cards_graded = 0

    def take(self, name: str, rows: list[Row]) -> None:
        players = self._players or (2 if getattr(self.rules, "for_two", False) else None)
        names = player_names(rows, players, self.coaching.usual_players)
        replay = self.coaching.replay(self.rules.start(len(names)), names, rows)
        self.report.game_count += 1
        self._note_breaches(replay)
        try:
            self._grade(name or "1", replay)
        except InputError as reason:
            if str(reason) not in self.report.no_grade:
                self.report.no_grade.append(str(reason))

    def _note_breaches(self, replay: Replay[Game]) -> None:
        for row, rule, reason in replay.breaches:
            if rule not in self._broken:
                self._broken[rule] = BrokenRule(rule, catalog.rule(rule).text, row, reason, (), 0)
            so_far = self._broken[rule]
            rows = (*so_far.rows, row)[:LISTED_ROWS]
            self._broken[rule] = replace(so_far, rows=rows, count=so_far.count + 1)

    def _grader_for(self, players: int) -> Grader[Game]:
        if self._grader is None:
            self._grader = self.coaching.grader(players)
            self._graded_players = players
        if self.coaching.players_interact and players != self._graded_players:
            raise InputError("it has another number of players than the first graded game.")
        return self._grader

    def _grade(self, name: str, replay: Replay[Game]) -> None:
        if replay.breaches:
            raise InputError("it breaks a rule.")
        grading = _Grading(self._grader_for(len(replay.names)), replay)
        if len(self.report.games) < DETAILED_GAMES:
            self.report.games.append(grading.details(name))
        self.report.graded += 1
        self._cards_graded += len(replay.names)
        mistakes = [move for move in grading.moves if move.loss]
        self._loss += sum(move.loss for move in mistakes)
        self._worst = nlargest(LISTED_MISTAKES, self._worst + mistakes, key=lambda move: move.loss)

    def finish(self, record: Record) -> Review:
        report, grader = self.report, self._grader
        report.findings = list(self._broken.values())
        report.ignored_columns = [name for _, name in sorted(record.ignored_columns.items())]
        report.title_rows = record.title_rows
        if grader and self._cards_graded:
            report.mistakes = [_decision(grader, move) for move in self._worst]
            report.average_loss = grader.number(self._loss, shared_by=self._cards_graded)
            report.unit = grader.unit
            report.ties_count_half = grader.ties_count_half
        return report


def review(rules: Named, path: str | Path, players: int | None = None) -> Review:
    """Replay a record, finished or not. `players` is needed only if the record cannot tell."""
    reviewer = _Reviewer(load(rules), None if players is None else seats(players))
    record = Record(path, reviewer.coaching.columns)
    for name, rows in progress.track(record.games(), "Reviewing games"):
        reviewer.take(name, rows)
    return reviewer.finish(record)
