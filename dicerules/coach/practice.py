"""A practice game: the dice, the opponent, and the record that is saved turn by turn."""

from __future__ import annotations

import csv
from itertools import count
from pathlib import Path
from random import Random
from typing import IO, Any

from dicerules.coach.graders import Grader, grader_for, number
from dicerules.coach.records import columns
from dicerules.errors import InputError, whole
from dicerules.exact import Dice, Option, Ranking, parse_dice
from dicerules.rules import (
    Fill,
    Hold,
    Keep,
    Landed,
    Move,
    RaceRules,
    Roll,
    ScorecardRules,
    Sit,
    SkunkRules,
    Step,
    load,
)
from dicerules.rules.loading import Named
from dicerules.solve.strategies import BEST, Position, StrategyLike, ask, load_strategy


def _new_file(path: Path | None, stem: str) -> IO[str]:
    for candidate in [path] if path else (Path(f"{stem}-{n}.csv") for n in count(1)):
        try:
            return candidate.open("x", encoding="utf-8", newline="")
        except FileExistsError:
            continue
    raise InputError(f"{path} already exists, and a record is never written over. Name a new file.")


class Practice:
    """One person's game. Races and SKUNK have an opponent; scorecard games are played alone."""

    def __init__(
        self,
        rules: Named,
        against: StrategyLike | None = None,
        seat: int = 0,
        seed: int | None = None,
        record: Path | None = None,
    ) -> None:
        self.rules = rules = load(rules)
        if isinstance(rules, ScorecardRules) and against is not None:
            raise InputError(
                f"{rules.name} is played alone, for your own total: leave out --against."
            )
        players = 1 if isinstance(rules, ScorecardRules) else 2
        self.strategy = (
            None if isinstance(rules, ScorecardRules) else load_strategy(rules, against or BEST)
        )
        self.seat = whole(seat, "Your seat, counted from 0,", 0, players - 1)
        self.names = ["you" if at == self.seat else "opponent" for at in range(players)]
        self.game: Any = rules.start(players)
        self.random = Random(seed)
        self.grader: Grader | None = None
        self.no_grade = ""
        try:
            self.grader = grader_for(rules, players)
        except InputError as reason:
            if players > 1 and not self.strategy:
                raise
            self.no_grade = str(reason)
        self._file = _new_file(record, Path(rules.name.split()[0]).name)
        self.record = Path(self._file.name)
        self._turns: dict[int, list[str]] = {}
        self._banked = self.game.totals
        self._write(["player", *columns(rules)])

    def _write(self, cells: list[Any]) -> None:
        csv.writer(self._file).writerow(cells)
        self._file.flush()

    def _dice_cell(self, dice: Dice) -> str:
        return ("" if self.rules.sides < 10 else " ").join(map(str, dice))

    def _save(self, seat: int, ending: list[Any]) -> None:
        cells = self._turns.pop(seat)
        if isinstance(self.rules, ScorecardRules):
            cells += [""] * (2 * self.rules.rolls - 1 - len(cells))
        else:
            cells = [" ".join(cells)]
        self._write([self.names[seat], *cells, *ending])

    def apply(self, step: Step) -> None:
        """Take a step, and save the turn if that ends it."""
        before, after = self.game, self.game.apply(step)
        self.game, on_a_card = after, isinstance(self.rules, ScorecardRules)
        for seat in getattr(before, "standing", [before.player]):
            if isinstance(step, Keep):
                self._turns[seat].append(self._dice_cell(step.dice))
            if isinstance(step, Landed | Keep) and not (on_a_card and after.in_the_air):
                dice = after.dice if on_a_card else step.dice
                self._turns.setdefault(seat, []).append(self._dice_cell(dice))
        if isinstance(step, Fill):
            self._save(before.player, [step.box, after.cards[before.player].filled[step.box]])
        elif self._ends_a_turn(before, after):
            for seat in sorted(self._turns):
                self._save(seat, [max(after.totals[seat] - self._banked[seat], 0)])
            self._banked = after.totals

    def _ends_a_turn(self, before: Any, after: Any) -> bool:
        if isinstance(self.rules, SkunkRules):
            return bool(after.rounds_played > before.rounds_played)
        return isinstance(self.rules, RaceRules) and after.player != before.player

    def close(self) -> None:
        """Save the turn in progress, if there is one."""
        for seat in sorted(self._turns):
            sat = self.game.totals[seat] - self._banked[seat]
            self._save(seat, ["", ""] if isinstance(self.rules, ScorecardRules) else [sat or ""])
        self._file.close()

    def thrown(self, typed: str | None = None) -> Landed:
        """The dice in the air: as typed, or rolled."""
        sides, dice = self.rules.sides, self.game.in_the_air
        if typed is not None:
            return Landed(parse_dice(typed, sides, dice))
        return Landed(tuple(sorted(self.random.randint(1, sides) for _ in range(dice))))

    @property
    def your_move(self) -> bool:
        game = self.game
        if isinstance(self.rules, RaceRules) and game.legal_moves() == (Roll(),):
            return False
        return not game.in_the_air and self.seat in getattr(game, "standing", [game.player])

    def hints(self) -> Ranking[Any]:
        if not self.grader:
            raise InputError(f"There are no hints, because {self.no_grade}")
        return self.grader.options(self.game, self.seat)

    def cost(self, move: Move) -> tuple[Any, Option[Any]] | None:
        """What a legal move of yours loses, and the best option."""
        if not self.grader:
            return None
        options = self.hints()
        if isinstance(move, Fill):
            gone = self.grader.worth(self.game, 0) - self.grader.worth(self.game.apply(move), 0)
            return number(self.grader, gone), options[0]
        return options.option(move).loss, options[0]

    def _opponent(self) -> Any:
        game, seat = self.game, 1 - self.seat
        if self.strategy and not isinstance(self.rules, ScorecardRules):
            own, other = game.totals[seat], game.totals[self.seat]
            if game.turn_total and own + game.turn_total >= getattr(self.rules, "goal", 10**9):
                return Hold()
            return ask(self.rules, self.strategy, Position(own, other, game.turn_total, seat))
        return self.grader.options(game, seat)[0].move if self.grader else None

    def completed(self, yours: Move | None) -> Move:
        """The next move: yours, the opponent's, or in SKUNK both at once."""
        if isinstance(self.rules, SkunkRules):
            moves = {
                seat: yours if seat == self.seat else self._opponent()
                for seat in self.game.standing
            }
            return Sit(tuple(seat for seat, move in moves.items() if move == Hold()))
        legal = self.game.legal_moves() if yours is None else (yours,)
        move: Move = legal[0] if len(legal) == 1 else self._opponent()
        return move
