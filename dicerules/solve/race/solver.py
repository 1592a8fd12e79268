"""The exact chance to win a race, and the ranked moves in any position."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from functools import cached_property
from hashlib import sha256
from operator import itemgetter
from typing import TYPE_CHECKING, Any

import numpy as np
from gmpy2 import from_binary, mpq, mpz, to_binary

from dicerules.errors import InputError, whole
from dicerules.exact import Enclosure, Option, Ranking, ratio
from dicerules.exact.values import difference
from dicerules.odds.race import MAX_HOLD
from dicerules.rules import Hold, Roll, Throw
from dicerules.rules.loading import Named, load_race
from dicerules.solve import cache as disk
from dicerules.solve.race.board import Board, Turn
from dicerules.solve.race.evaluation import Values, guess_border, holding_now, solve_exactly
from dicerules.solve.race.improvement import Policy, worths
from dicerules.solve.race.stated import first_guess, policy_rows, write_strategy
from dicerules.solve.strategies import StrategyLike, load_strategy

if TYPE_CHECKING:
    from sympy import Rational

RaceMove = Roll | Hold | Throw


def _packed(numbers: list[Any]) -> list[bytes]:
    return [to_binary(mpz(number)) for number in numbers]


def _unpacked(sections: list[memoryview]) -> list[int]:
    return [int(from_binary(bytes(section))) for section in sections]


class RaceSolver:
    """Hog, Pig or a variant, for two players or with `solitaire` for one.

    `first` and `second` state a player's strategy. A player with none makes the best reply.
    Values are the mover's chance to win, or in solitaire the expected turns to the goal.
    """

    def __init__(
        self,
        rules: Named,
        first: StrategyLike | None = None,
        second: StrategyLike | None = None,
        solitaire: bool = False,
        cache: bool = True,
    ) -> None:
        self.rules, self.cache = load_race(rules), cache
        if solitaire and second is not None:
            raise InputError("Solitaire has no opponent, so it takes no second strategy.")
        stated = {
            seat: load_strategy(self.rules, strategy)
            for seat, strategy in enumerate((first, second))
            if strategy is not None
        }
        players = 1 if solitaire else 2
        # Best play is already the best reply to best play.
        stated = stated if any(stated.values()) else {}
        seats = players if stated or self.rules.equal_turns else 1
        self.board = board = Board(self.rules, players, seats)
        self.stated = tuple(stated)
        self._guess = first_guess(board)
        seat_of = np.array(board.rows)[:, 0]
        for seat, strategy in stated.items():
            if strategy:
                write_strategy(board, self._guess, seat, strategy)
        for seat in (seat for seat, strategy in stated.items() if not strategy):
            best = RaceSolver(self.rules, cache=cache).policy.moves
            self._guess[seat_of == seat] = (
                best if len(best) < len(seat_of) else best[seat_of == seat]
            )
        self._free = ~np.isin(seat_of, self.stated)

    @cached_property
    def _name(self) -> str:
        board, rules = self.board, self.rules
        throws = [(each.bust, each.wipe, sorted(each.scores.items())) for each in board.throws]
        shape = rules.goal, rules.roll_or_hold, rules.equal_turns, rules.bust_points, board.players
        stated = self.stated, sha256(self._guess.tobytes()).hexdigest()
        return disk.key("race", sys.byteorder, throws, shape, stated)

    @cached_property
    def policy(self) -> Policy:
        """The moves, proved best for each player without a stated strategy."""
        board, guess = self.board, self._guess
        if self.cache and (sections := disk.read(self._name)):
            moves = np.frombuffer(sections[0], guess.dtype).reshape(guess.shape)
            error, residual, *numerators = _unpacked(sections[1:])
            return Policy(board, moves, self._free, Values(numerators, error, residual))
        policy = Policy(board, guess.copy(), self._free)
        if self.cache:
            numbers = [policy.values.error, policy.values.residual, *policy.values.numerators]
            disk.write(self._name, [policy.moves.tobytes(), *_packed(numbers)])
        return policy

    def _remembered(self, what: object, compute: Callable[[], list[Any]]) -> list[Any]:
        name = disk.key(self._name, what)
        if self.cache and (sections := disk.read(name)):
            return _unpacked(sections)
        numbers = compute()
        if self.cache:
            disk.write(name, _packed(numbers))
        return numbers

    def _exact(self, wanted: set[int]) -> Values:
        places = [*sorted(wanted), -3, -2, -1]
        found = self._remembered(
            places, lambda: list(itemgetter(*places)(self.policy.exact(wanted).numerators))
        )
        numerators: list[Any] = [None] * (self.board.size + 3)
        for place, numerator in zip(places, found, strict=True):
            numerators[place] = numerator
        return Values(numerators)

    def exact_everywhere(self) -> Values:
        """Every position's exact numerator. They are too many to store, but the border is not."""
        equations = self.policy.equations()
        border = self._remembered("border", lambda: guess_border(equations))
        return solve_exactly(equations, None, border)

    def _number(self, value: Any, values: Values) -> Rational | Enclosure:
        shown = mpq(value if self.board.players == 2 else -value) / values.one
        if not values.error:
            return ratio(shown.numerator, shown.denominator)
        # Rounded outward to whole units, and kept within what a chance can be.
        middle, one = int(shown * values.one), int(values.one)
        upper = middle + values.error + 1
        lower, upper = (
            max(middle - values.error, 0),
            upper if self.board.players == 1 else min(upper, one),
        )
        return Enclosure(ratio(lower, one), ratio(upper, one))

    def position(self, own: int, other: int, seat: int) -> int:
        """The number of a position, which must be possible and unfinished."""
        board, goal = self.board, self.rules.goal
        seat = whole(seat, "The seat, counted from 0,", 0, board.players - 1)
        own, other = (whole(total, "A score", 0, 10**9) for total in (own, other))
        if board.players == 1 and other:
            raise InputError("Solitaire has no opponent, so give only one score.")
        if own >= goal or (other >= goal and not (seat and self.rules.equal_turns)):
            last_turn = " Only the second seat has a last turn." if self.rules.equal_turns else ""
            raise InputError(
                f"The game is over at {own} to {other}: the goal is {goal}.{last_turn}"
            )
        for total in {own, other} - board.possible_scores:
            possible = sorted(board.possible_scores)
            start = ", ".join(map(str, possible[:4]))
            raise InputError(
                f"A score of {total} is impossible in {self.rules.name}: scores run {start}, ... "
                f"and no further than {possible[-1]}."
            )
        return board.position(seat, own, other)

    def value(self, own: int = 0, other: int = 0, seat: int = 0) -> Rational:
        """The exact value at the start of a turn; by default, of the game."""
        position = self.position(own, other, seat)
        values = self._exact({position})
        return self._number(values.numerators[position], values)

    def bounds(self, own: int = 0, other: int = 0, seat: int = 0) -> Enclosure:
        """The same value within proved bounds that agree to over 60 digits, which is quicker."""
        values = self.policy.values
        return self._number(values.numerators[self.position(own, other, seat)], values)

    def turns(self, position: int, turn_total: int) -> dict[RaceMove, Turn]:
        """Each legal move, in the order that breaks ties, with how the turn then ends."""
        policy = self.policy
        if not self.rules.roll_or_hold:
            return {Throw(count): policy.turns.throwing(count) for count in self.rules.dice_counts}
        hold: dict[RaceMove, Turn] = {Hold(): holding_now(turn_total)} if turn_total else {}
        return hold | {Roll(): policy.turns.rolling(policy.moves, position, turn_total)}

    def _turn_total(self, turn_total: int) -> int:
        most = MAX_HOLD - 1 if self.rules.roll_or_hold else 0
        turn_total = whole(turn_total, f"The turn total in {self.rules.name}", 0, most)
        if turn_total not in self.board.possible_totals(turn_total, busts_score=False):
            steps = ", ".join(map(str, sorted(self.board.throws[0].scores)))
            raise InputError(f"A turn total of {turn_total} is impossible: a roll adds {steps}.")
        return turn_total

    def advise(
        self,
        own: int,
        other: int = 0,
        turn_total: int = 0,
        seat: int = 0,
        exact: bool | None = None,
    ) -> Ranking[RaceMove]:
        """Every move ranked, with exact ties.

        Values are exact by default, but in games with wipes are proved bounds unless `exact`.
        """
        position, turn_total = self.position(own, other, seat), self._turn_total(turn_total)
        policy, turns = self.policy, self.turns(position, turn_total)
        exact = not self.board.wipes if exact is None else exact
        values = policy.values
        if exact or not (best := policy.best_of(position, turns, values)):
            values = self._exact(policy.needed(position, turns))
            best = policy.best_of(position, turns, values) or []
        worth = worths(self.board, position, turns, values)
        order = best + sorted(worth.keys() - best, key=lambda move: (-worth[move], str(move)))
        shown = {move: self._number(worth[move], values) for move in order}

        def loss(move: RaceMove) -> Rational | Enclosure:
            pair = (shown[best[0]], shown[move])[:: 1 if self.board.players == 2 else -1]
            return ratio(0) if move in best else difference(*pair)

        return Ranking(Option(move, shown[move], loss(move)) for move in order)

    def policy_rows(self) -> Iterator[tuple[object, ...]]:
        """The policy as rows for a CSV file, header first. Ties hold, or throw the fewest dice."""
        return policy_rows(self.board, self.policy.moves)
