"""A policy for every position, and one step of looking ahead to improve it.

In Hog a policy is an array [row, own] of dice counts. In Pig it is an array [row, own, turn total]
that is True to hold. A Pig player always holds at the goal, which nothing can beat.
"""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from dicerules.odds.race import holding
from dicerules.solve.race.board import Array, Board, Turn

WARM_UP_STEPS = 100
WARM_UP_BITS = 18


class Turns:
    """The ways that a turn ends under each choice, remembered because few choices differ."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self._hog = [Turn.of(outcomes) for outcomes in board.throws]
        self._pig = lru_cache(maxsize=100_000)(self._holding)

    def _holding(self, holds: bytes, start: int) -> Turn:
        def hold(total: int) -> bool:
            return total > start and (total >= len(holds) or holds[total] == 1)

        return Turn.of(holding(self.board.rules, hold, start, most=max(len(holds), start + 1)))

    def rolling(self, policy: Array, position: int, turn_total: int = 0) -> Turn:
        """Pig: roll at this turn total, and follow the policy from then on."""
        row, own = divmod(position, self.board.goal)
        holds = policy[row, own, : self.board.goal - own].tobytes().rstrip(b"\1")
        return self._pig(holds, turn_total)

    def throwing(self, count: int) -> Turn:
        return self._hog[count - 1]

    def of(self, policy: Array) -> list[Turn]:
        """The whole turn from each position."""
        if self.board.rules.roll_or_hold:
            return [self.rolling(policy, position) for position in range(self.board.size)]
        return [self._hog[count - 1] for count in policy.ravel().tolist()]


class Lookahead:
    """Every move's value in int64 fixed point, from values of the positions that follow.

    Values have `bits` bits after the point and must be within 1 of the truth. A move's value is
    then within `error`, so a larger gap between two moves is a proof.
    """

    def __init__(self, board: Board, largest: int) -> None:
        self.board = board
        room = 61 - largest.bit_length()
        if board.rules.roll_or_hold:
            self.bits, self.error = room - board.throws[0].total.bit_length(), board.goal + 2
            return
        self.chance_bits = (room + largest.bit_length()) // 2
        self.bits = room - self.chance_bits
        chances = np.zeros((board.reach + 2, len(board.throws)), np.int64)
        for column, turn in enumerate(map(Turn.of, board.throws)):
            for gain, ways in (*zip(turn.gains, turn.ways, strict=True), (-1, turn.wipe)):
                chances[gain, column] = (ways << self.chance_bits) // turn.total
        self.chances = chances
        self.error = (board.reach + 2) * ((largest << self.bits >> self.chance_bits) + 1) + 2

    def coarse(self, numerators: list[Any]) -> Array:
        """Cut precise values, which end with those of the finished games, down to `bits`."""
        shift = numerators[-1].bit_length() - 1 - self.bits
        return (np.array(numerators[:-3], object) >> shift).astype(np.int64)

    def after(self, values: Array) -> Array:
        one = 1 << self.bits
        finished = np.concatenate([values, [0, one // 2, one]])
        return self.board.base * one + self.board.sign * finished[self.board.links]

    def hog(self, values: Array) -> Array:
        """[row, own, dice - 1]: the value of each throw."""
        after = self.after(values)
        windows = sliding_window_view(after, self.board.reach + 1, axis=1)
        worth = np.empty((*windows.shape[:2], self.chances.shape[1]), np.int64)
        for count, column in enumerate(self.chances.T):
            used = np.flatnonzero(column[:-1])
            span = slice(used[1] if len(used) > 1 else 0, used.max(initial=0) + 1)
            worth[..., count] = np.einsum("rot,t->ro", windows[..., span], column[span].copy())
            if len(used) > 1:
                worth[..., count] += windows[..., used[0]] * column[used[0]]
        return (worth + after[:, :1, None] * self.chances[-1]) >> self.chance_bits

    def pig(self, values: Array, policy: Array, free: Array) -> tuple[Array, Array]:
        """Each position's value, and [turn total, own, row]: what holding gains over rolling.

        Rows that are `free` take the better move. The others follow the policy.
        """
        board, roll, goal = self.board, self.board.throws[0], self.board.goal
        after = np.ascontiguousarray(self.after(values).T)
        bust = after[board.rules.bust_points :][:goal]
        losing = roll.bust * bust + roll.wipe * after[0]
        leads = np.zeros((goal, goal, len(board.rows)), np.int64)
        later: dict[int, Array] = {}
        for total in reversed(range(goal)):
            short = goal - total
            rolling = losing[:short].copy()
            for points, ways in roll.scores.items():
                going = max(short - points, 0)
                if going:
                    rolling[:going] += ways * later[total + points]
                rolling[going:] += ways * after[goal]
            rolling //= roll.total
            later.pop(total + board.reach, None)
            lead = leads[total, :short] = after[total:goal] - rolling
            holds = np.where(free, lead >= 0, policy[:, :short, total].T)
            later[total] = rolling + lead * holds
        return rolling.T.ravel(), leads

    def warm_up(self, policy: Array, free: Array) -> Array:
        """Values that are roughly right, from looking ahead again and again."""
        values = np.full(self.board.size, 1 << self.bits - 1)
        for _ in range(WARM_UP_STEPS):
            before = values
            if self.board.rules.roll_or_hold:
                values, _ = self.pig(values, policy, free)
            else:
                worths = self.hog(values)
                stated = np.take_along_axis(worths, policy[..., None] - 1, axis=2)[..., 0]
                values = np.where(free[:, None], worths.max(axis=2), stated).ravel()
            if abs(values - before).max() < 1 << self.bits - WARM_UP_BITS:
                break
        return values
