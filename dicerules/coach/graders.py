"""What any state of a game is worth to each player, with best play from there."""

from __future__ import annotations

from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, Protocol

from dicerules.errors import InputError
from dicerules.exact import Ranking, ratio
from dicerules.rules import (
    RaceGame,
    RaceRules,
    Roll,
    RuleSet,
    ScorecardGame,
    ScorecardRules,
    SkunkGame,
    Throw,
)

if TYPE_CHECKING:
    from sympy import Rational

    from dicerules.solve.race.evaluation import Values


class Grader(Protocol):
    unit: str
    """What values count: points, chance or turns."""

    @property
    def one(self) -> Any:
        """One of `unit`, in the grader's own units."""

    def worth(self, game: Any, player: int) -> Any:
        """In the grader's own units, in which more is better."""

    def options(self, game: Any, player: int) -> Ranking[Any]: ...


class ScorecardGrader:
    """Each player is graded on their own expected total."""

    unit = "points"

    def __init__(self, rules: ScorecardRules) -> None:
        from dicerules.solve import ScorecardSolver

        self.solver = ScorecardSolver(rules)
        self.one = self.solver.space.turn_ways ** len(rules.boxes)
        self.solver.value()

    def worth(self, game: ScorecardGame, player: int) -> int:
        solver, card = self.solver, game.cards[player]
        state, rolls = solver.space.state_of(card), card.rules.rolls
        if player != game.player or (not game.dice and game.rerolls == rolls - 1):
            to_come, unit = solver.to_come(state), solver.space.turn_ways**state.turns
        elif game.in_the_air:
            to_come = solver.turn(state).kept(game.dice, game.rerolls + 1)
            unit = solver.denominator(state, game.rerolls + 1)
        else:
            to_come = solver.turn(state).best(game.dice, game.rerolls)
            unit = solver.denominator(state, game.rerolls)
        return int(card.total * self.one + to_come * (self.one // unit))

    def options(self, game: ScorecardGame, player: int) -> Ranking[Any]:
        return self.solver.advise(game.dice, game.rerolls, game.card)


class RaceGrader:
    """Two players are graded on the chance to win, and one on the turns to the goal."""

    def __init__(self, rules: RaceRules, players: int) -> None:
        from dicerules.solve import RaceSolver

        if players > 2:
            raise InputError(f"best play in {rules.name} is solved for one or two players only.")
        self.solver = RaceSolver(rules, solitaire=players == 1)
        self.unit = "chance" if players == 2 else "turns"
        self._best = lru_cache(maxsize=4096)(self._best_of)

    @cached_property
    def values(self) -> Values:
        return self.solver.exact_everywhere()

    @property
    def one(self) -> Any:
        return self.values.one

    def _totals(self, game: RaceGame) -> tuple[int, int]:
        return game.totals[game.player], sum(game.totals) - game.totals[game.player]

    def _best_of(self, position: int, turn_total: int, in_the_air: int) -> Any:
        from dicerules.solve.race.improvement import worths

        turns = self.solver.turns(position, turn_total)
        if in_the_air:
            move = Roll() if self.solver.rules.roll_or_hold else Throw(in_the_air)
            turns = {move: turns[move]}
        return max(worths(self.solver.board, position, turns, self.values).values())

    def worth(self, game: RaceGame, player: int) -> Any:
        board, one = self.solver.board, self.one
        if result := game.result():
            return (player in result.winners) * one // len(result.winners) * (board.players - 1)
        position = board.position(game.player, *self._totals(game))
        # Every turn total that reaches the goal is worth the same.
        best = self._best(position, min(game.turn_total, board.goal), game.in_the_air)
        return best if player == game.player else one - best

    def options(self, game: RaceGame, player: int) -> Ranking[Any]:
        return self.solver.advise(*self._totals(game), game.turn_total, game.player, exact=False)


class SkunkGrader:
    """Each player is graded on their own expected total."""

    unit = "points"

    def __init__(self, rules: RuleSet) -> None:
        from dicerules.solve import SkunkSolver

        self.solver = SkunkSolver(rules)
        self.one = self.solver.denominators[0]

    def worth(self, game: SkunkGame, player: int) -> int:
        solver, played, total = self.solver, game.rounds_played, game.totals[player]
        if game.over:
            return total * self.one
        if player in game.standing:
            standing = solver.standing(played, total, game.turn_total)[game.turn_total]
            sitting = solver.sitting(played, total + game.turn_total)
            best = standing if game.in_the_air else max(standing, sitting)
        else:
            best = solver.sitting(played, total)
        return best * (self.one // solver.denominators[played])

    def options(self, game: SkunkGame, player: int) -> Ranking[Any]:
        return self.solver.advise(game.rounds_played + 1, game.totals[player], game.turn_total)


def number(grader: Grader, worth: Any) -> Rational:
    return ratio(worth.numerator, worth.denominator * grader.one)


def grader_for(rules: RuleSet, players: int) -> Grader:
    """Raises InputError, with the reason, if the solvers do not cover this game."""
    if isinstance(rules, ScorecardRules):
        return ScorecardGrader(rules)
    return RaceGrader(rules, players) if isinstance(rules, RaceRules) else SkunkGrader(rules)
