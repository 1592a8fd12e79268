"""Judge a tip: a rule of thumb that limits the moves in some positions."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from dicerules.exact import Dice, ratio
from dicerules.rules import Fill, Keep
from dicerules.solve.scorecard.solver import ScorecardSolver
from dicerules.solve.scorecard.space import State
from dicerules.solve.scorecard.turn import TurnValues

if TYPE_CHECKING:
    from sympy import Rational

Tip = Callable[[frozenset[str], Dice, int], Collection[Keep | Fill] | None]
"""From the open boxes, the dice and the rerolls left, to the moves that the tip allows, or None
where it says nothing. A tip is never asked about a joker."""


@dataclass(frozen=True)
class Counterexample:
    """A position where the best move that the tip allows is not a best move."""

    state: State
    dice: Dice
    rerolls: int
    move: Keep | Fill
    best: Keep | Fill
    loss: Rational


@dataclass(frozen=True)
class Judgement:
    """Where a tip applies, where it is wrong, and what always following it costs."""

    positions: int
    wrong: int
    worst: list[Counterexample]
    """The worst case for each roll and number of rerolls on which it is ever wrong, worst first."""
    cost: Rational


class Judge:
    """Judges tips over some turns, from states reached with given chances."""

    def __init__(self, solver: ScorecardSolver, starts: Mapping[State, Rational], turns: int):
        self.solver, self.space, self.starts = solver, solver.space, starts
        self.last = max(start.turns for start in starts) - turns
        self._best: dict[State, TurnValues] = {}

    def _best_turn(self, state: State) -> TurnValues:
        if state not in self._best:
            self._best[state] = self.solver.turn(state)
        return self._best[state]

    def judge(self, tip: Tip) -> Judgement:
        """The cost is that of the best play that obeys the tip throughout these turns."""
        space, solver = self.space, self.solver
        obeying: dict[State, int] = {}
        advice: dict[int, list[dict[int, Collection[Keep | Fill]]]] = {}

        def to_come(state: State) -> int:
            if state.turns <= self.last:
                return solver.to_come(state)
            if state not in obeying:
                if state.open not in advice:
                    advice[state.open] = self._advice(tip, state)
                worth = partial(ending, space.turn_ways ** (state.turns - 1))
                obeying[state] = TurnValues(space, state, worth, advice[state.open]).start
            return obeying[state]

        def ending(unit: int, state: State, gain: int) -> int:
            return gain * unit + to_come(state)

        cost = sum(
            chance * ratio(solver.to_come(start) - to_come(start), space.turn_ways**start.turns)
            for start, chance in self.starts.items()
        )
        return Judgement(*self._exceptions({s: advice[s.open] for s in sorted(obeying)}), cost)

    def _advice(self, tip: Tip, state: State) -> list[dict[int, Collection[Keep | Fill]]]:
        rules, boxes = self.space.rules, self.space.boxes_of(state.open)
        names = frozenset(box.name for box in boxes)
        plain = [(at, d) for at, d in enumerate(self.space.rolls) if not rules.is_joker(boxes, d)]
        return [
            {at: moves for at, dice in plain if (moves := tip(names, dice, rerolls))}
            for rerolls in range(rules.rolls)
        ]

    def _exceptions(
        self, advice: Mapping[State, list[dict[int, Collection[Keep | Fill]]]]
    ) -> tuple[int, int, list[Counterexample]]:
        positions, wrong = 0, 0
        worst: dict[tuple[Dice, int], tuple[int, State, Collection[Keep | Fill]]] = {}
        finest = self.solver.denominator(max(advice, key=lambda s: s.turns), self.space.rules.rolls)
        for state, stages in advice.items():
            for rerolls, stage in enumerate(stages):
                positions += len(stage)
                scale = finest // self.solver.denominator(state, rerolls)
                for at, moves in stage.items():
                    turn, dice = self._best_turn(state), self.space.rolls[at]
                    loss = turn.best(dice, rerolls) - max(turn.of_moves(dice, rerolls, moves))
                    wrong += loss > 0
                    if loss * scale > worst.get((dice, rerolls), (0,))[0]:
                        worst[dice, rerolls] = loss * scale, state, moves
        cases = []
        for (dice, rerolls), (loss, state, moves) in sorted(worst.items(), key=lambda w: -w[1][0]):
            turn = self._best_turn(state)
            move = turn.best_of(dice, rerolls, moves)
            best = turn.best_of(dice, rerolls, turn.moves(dice, rerolls > 0))
            cases.append(Counterexample(state, dice, rerolls, move, best, ratio(loss, finest)))
        return positions, wrong, cases
