"""The linear equations of one policy, solved by working back from the end of the game."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from operator import mul
from typing import Any, NamedTuple

import numpy as np
from gmpy2 import mpz

from dicerules import progress
from dicerules.solve.race.board import Board, Turn

Number = Any


class Block(NamedTuple):
    """Two positions that bust into each other, or a position twice if it stands alone."""

    first: int
    second: int
    there: int
    """The weight of the first's link to the second."""
    back: int
    determinant: int


class Equations:
    """`total * value = sum of ways * (base + sign * next value)`, for each position.

    Leave wipes aside, and the only way back to a position is a bust by each player in turn. So the
    positions fall into blocks of one or two, each of which depends only on blocks before it. The
    positions that wipes lead to are the `border`: once their values are given, the rest follow.
    """

    def __init__(self, board: Board, turns: list[Turn], roots: Iterable[int] | None = None) -> None:
        self.board, self.turns = board, turns
        links, goal = board.lines, board.goal
        self.next: dict[int, list[int]] = {}
        self.wiped: dict[int, int] = {}
        waiting = list(range(board.size) if roots is None else roots)
        while waiting:
            if (position := waiting.pop()) < board.size and position not in self.next:
                (row, own), turn = divmod(position, goal), turns[position]
                line = links[row]
                self.next[position] = following = [line[own + gain] for gain in turn.gains]
                if turn.wipe:
                    self.wiped[position] = line[0]
                if roots is not None:
                    waiting += [*following, line[0]] if turn.wipe else following
        self.border = sorted({link for link in self.wiped.values() if link < board.size})
        self.level = board.progress().tolist()
        self.order = sorted(self.next, key=self.level.__getitem__, reverse=True)

    @cached_property
    def blocks(self) -> list[Block]:
        """Every block, each after those that it depends on."""
        turns, sign, blocks, done = self.turns, self.board.sign, [], set[int]()
        for first in self.order:
            if first in done:
                continue
            turn, second = turns[first], self.next[first][0]
            if turn.gains[0] or second >= self.board.size or second in done:
                second, there = first, 0
            else:
                there = sign * turn.ways[0]
            if first == second:
                blocks.append(Block(first, first, there, there, turn.total - there))
            else:
                other = turns[second]
                returns = other.gains[0] == 0 and self.next[second][0] == first
                back = sign * other.ways[0] if returns else 0
                determinant = turn.total * other.total - there * back
                blocks.append(Block(first, second, there, back, determinant))
            done.update((first, second))
        return blocks

    def blank(self, one: Number) -> list[Number]:
        """Values of 0, followed by those of the finished games. `one` must be even."""
        return [0] * self.board.size + [0, one // 2, one]

    def _sum(self, position: int, values: list[Number], border: list[Number]) -> Number:
        turn, board = self.turns[position], self.board
        total = sum(map(mul, turn.ways, map(values.__getitem__, self.next[position])))
        if turn.wipe:
            total += turn.wipe * border[self.wiped[position]]
        return board.base * turn.total * values[-1] + board.sign * total

    def substitute(self, border: list[Number], wanted: set[int] | None = None) -> list[Number]:
        """Every value from the border's, rounded down to the unit that `border[-1]` holds.

        With `wanted`, other values are forgotten once nothing depends on them.
        """
        values, forgotten = self.blank(border[-1]), 0
        span = max(self.turns[position].gains[-1] for position in self.order)
        blocks = progress.track(self.blocks, "Working back from the end")
        for first, second, there, back, determinant in blocks:
            own = self._sum(first, values, border)
            if first == second:
                values[first] = own // determinant
            else:
                other = self._sum(second, values, border)
                values[first] = (own * self.turns[second].total + there * other) // determinant
                values[second] = (other + back * values[first]) // self.turns[second].total
            while wanted and self.level[self.order[forgotten]] > self.level[first] + span:
                if self.order[forgotten] not in wanted:
                    values[self.order[forgotten]] = None
                forgotten += 1
        return values

    def largest_residual(self, values: list[Number]) -> int:
        """By how many units, at most, the values miss their equations."""
        misses = (
            abs(self._sum(at, values, values) - self.turns[at].total * values[at])
            // self.turns[at].total
            for at in self.order
        )
        return int(max(misses)) + 1

    def denominator(self) -> Number:
        """A number that makes every division in `substitute` exact, if the border is whole.

        A block's denominator is its determinant times those of the blocks that it depends on, so
        each determinant is needed as often as it occurs along one chain of blocks.
        """
        sides, factors, needs = self.board.rules.sides, {1: 1}, []
        for first, second, _, _, determinant in self.blocks:
            totals = self.turns[first].total * self.turns[second].total
            if totals % determinant == 0:
                # No cycle: the determinant divides a power of the number of sides.
                power = next(n for n in range(totals.bit_length()) if sides**n % determinant == 0)
                needs.append((0, power))
            else:
                needs.append((factors.setdefault(determinant, len(factors) + 1), 1))
        powers = np.zeros((self.board.size + 3, len(factors) + 1), np.int16)
        for (first, second, *_), (factor, power) in zip(self.blocks, needs, strict=True):
            chain = powers.take(self.next[first] + self.next[second], axis=0).max(axis=0)
            chain[factor] += power
            powers[first] = powers[second] = chain
        most, product = powers.max(axis=0).tolist(), mpz(2)
        for base, column in [(sides, 0), *factors.items()]:
            product *= mpz(base) ** most[column]
        return product
