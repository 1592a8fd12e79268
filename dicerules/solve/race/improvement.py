"""Improve a policy until no move is better, and prove that none is."""

from collections import Counter
from collections.abc import Iterator
from operator import mul
from typing import Any

import numpy as np
from gmpy2 import mpq

from dicerules import progress
from dicerules.errors import InputError
from dicerules.solve.race.board import Array, Board, Turn
from dicerules.solve.race.equations import Equations
from dicerules.solve.race.evaluation import (
    Values,
    enclose,
    guess_border,
    holding_now,
    solve_exactly,
)
from dicerules.solve.race.policy import Lookahead, Turns

SIMULTANEOUS_ROUNDS = 15
MAX_ROUNDS = 300

Cell = tuple[int, ...]
CloseCall = tuple[Cell, dict[Any, Turn]]


def worths(board: Board, position: int, turns: dict[Any, Turn], values: Values) -> dict[Any, Any]:
    """The value of playing out each move's turn, in the units of `values`."""
    line = board.line(position, max(turn.gains[-1] for turn in turns.values()))
    *gaining, wiped = map(values.numerators.__getitem__, line)

    def worth(turn: Turn) -> Any:
        total = sum(map(mul, turn.ways, map(gaining.__getitem__, turn.gains)))
        total += turn.wipe and turn.wipe * wiped
        return board.base * values.one + mpq(board.sign * total, turn.total)

    return {move: worth(turn) for move, turn in turns.items()}


def _form(board: Board, position: int, turn: Turn) -> dict[int, Any]:
    """A turn's value as a linear form in the unknown values. Equal forms are a true tie."""
    form: Counter[int] = Counter()
    for link, ways in board.ends(position, turn):
        if link < board.size:
            form[link] += mpq(ways, turn.total)
        else:
            form[board.size] += mpq(ways * (link - board.size), turn.total)
    return {link: chance for link, chance in form.items() if chance}


class Policy:
    """A move for every position. Rows that are `free` are chosen by the solver."""

    def __init__(self, board: Board, moves: Array, free: Array, values: Values | None = None):
        self.board, self.moves, self.free = board, moves, free
        self.turns = Turns(board)
        self.values = values or self._optimise()

    def equations(self, roots: set[int] | None = None) -> Equations:
        return Equations(self.board, self.turns.of(self.moves), roots)

    def exact(self, wanted: set[int]) -> Values:
        """Values that are exact at the wanted positions."""
        equations = self.equations(wanted)
        return solve_exactly(equations, wanted, guess_border(equations))

    def needed(self, position: int, turns: dict[Any, Turn]) -> set[int]:
        """The positions that these turns can lead to, and the position itself."""
        ends = (link for turn in turns.values() for link, _ in self.board.ends(position, turn))
        return {position, *(link for link in ends if link < self.board.size)}

    def best_of(self, position: int, turns: dict[Any, Turn], values: Values) -> list[Any] | None:
        """The moves that tie for best, or None if only exact values can tell."""
        board = self.board
        worth = worths(board, position, turns, values)
        top = max(worth.values())
        close = [move for move, value in worth.items() if top - value <= 2 * values.error]
        if values.error and len(close) > 1:
            first, *others = (_form(board, position, turns[move]) for move in close)
            if any(other != first for other in others):
                return None
        return close

    def _optimise(self) -> Values:
        chooser = np.random.default_rng(0)
        if self.board.players == 2 and self.free.any():
            look = Lookahead(self.board, 2)
            self.moves, _ = self._ahead(look, look.warm_up(self.moves, self.free))
        for rounds in range(MAX_ROUNDS):
            progress.report("Improving the policy", rounds)
            values = enclose(self.equations())
            if not self.free.any():
                return values
            better, close_calls = self._look_ahead(values)
            changed = better != self.moves
            # Two players who both change at once can go round in circles. Chance breaks them.
            if changed.any() and rounds >= SIMULTANEOUS_ROUNDS:
                changed &= chooser.integers(0, 2, changed.shape) == 0
                self.moves = np.where(changed, better, self.moves)
            elif changed.any():
                self.moves = better
            elif not self._settle(list(close_calls), values):
                return values
        raise InputError(f"No best policy was found in {MAX_ROUNDS} rounds, which is the limit.")

    def _look_ahead(self, values: Values) -> tuple[Array, Iterator[CloseCall]]:
        """The moves, improved where a move is clearly better, and the cases too close to call."""
        look = Lookahead(self.board, int(max(map(abs, values.numerators[:-3])) // values.one) + 2)
        return self._ahead(look, look.coarse(values.numerators))

    def _ahead(self, look: Lookahead, values: Array) -> tuple[Array, Iterator[CloseCall]]:
        ahead = self._ahead_in_pig if self.board.rules.roll_or_hold else self._ahead_in_hog
        return ahead(look, values)

    def _ahead_in_pig(self, look: Lookahead, values: Array) -> tuple[Array, Iterator[CloseCall]]:
        goal, leads = self.board.goal, look.pig(values, self.moves, self.free)[1].T
        own, total = np.ogrid[:goal, :goal]
        choice = self.free[:, None, None] & ((total > 0) & (own + total < goal))
        clear = (leads > 2 * look.error) | (leads < -2 * look.error)

        def close_calls() -> Iterator[CloseCall]:
            for row, own, total in np.argwhere(choice & ~clear).tolist():
                rolling = self.turns.rolling(self.moves, row * goal + own, total)
                yield (row, own, total), {True: holding_now(total), False: rolling}

        return np.where(choice & clear, leads > 0, self.moves), close_calls()

    def _ahead_in_hog(self, look: Lookahead, values: Array) -> tuple[Array, Iterator[CloseCall]]:
        board, worth = self.board, look.hog(values)
        near = worth >= worth.max(axis=2, keepdims=True) - 2 * look.error
        stays = np.take_along_axis(near, self.moves[..., None] - 1, axis=2)[..., 0]
        decided = board.decided
        better = np.where(decided, 1, np.where(stays, self.moves, worth.argmax(axis=2) + 1))

        def close_calls() -> Iterator[CloseCall]:
            for cell in np.argwhere(
                self.free[:, None] & ~decided & (near.sum(axis=2) > 1)
            ).tolist():
                counts = (np.flatnonzero(near[*cell]) + 1).tolist()
                yield tuple(cell), {count: self.turns.throwing(count) for count in counts}

        return np.where(self.free[:, None], better, self.moves), close_calls()

    def _settle(self, close_calls: list[CloseCall], values: Values) -> bool:
        """Decide the close calls at full precision, then exactly. True if any move improved."""
        cases = [(cell, cell[0] * self.board.goal + cell[1], turns) for cell, turns in close_calls]
        best = {cell: self.best_of(position, turns, values) for cell, position, turns in cases}
        improved = any(tied and self.moves[cell] not in tied for cell, tied in best.items())
        if not improved and (undecided := [case for case in cases if not best[case[0]]]):
            exact = self.exact(set().union(*(self.needed(at, turns) for _, at, turns in undecided)))
            best |= {cell: self.best_of(at, turns, exact) for cell, at, turns in undecided}
        for cell, tied in best.items():
            if tied:
                improved |= self.moves[cell] not in tied
                self.moves[cell] = tied[0]
        return improved
