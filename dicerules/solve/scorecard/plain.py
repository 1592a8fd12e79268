"""The plain solver: work back from the full card, one turn at a time, for any objective."""

from dicerules import progress
from dicerules.model.scorecard import CardModel, State
from dicerules.solve.scorecard.objectives import CardObjective
from dicerules.solve.scorecard.turn import TurnValues, Worth


class PlainSolver:
    def __init__(self, model: CardModel, objective: CardObjective) -> None:
        self.model = model
        self.objective = objective
        self.values: dict[tuple[State, int], int] = {}
        self._by_last_rolls: dict[tuple[int, ...], int] = {}

    def value(self, state: State, need: int = 0) -> int:
        """The value of a state before its first roll, over `turn_ways ** state.turns`."""
        known = self.objective.known(state, need)
        if known is not None:
            return known
        if (state, need) not in self.values:
            self.values[state, need] = self._start_of_turn(state, need)
        return self.values[state, need]

    def worth(self, state: State, need: int = 0) -> Worth:
        """What each ending of a turn from this state is worth, with best play after it."""
        if not self.objective.counts_points:
            return lambda following, gain: self.value(following, need - gain)
        one_point = self.model.turn_ways ** (state.turns - 1)
        return lambda following, gain: gain * one_point + self.value(following)

    def turn(self, state: State, need: int = 0) -> TurnValues:
        return TurnValues(self.model, state, self.worth(state, need), self.objective.limits(state))

    def _start_of_turn(self, state: State, need: int) -> int:
        turn = self.turn(state, need)
        if self.objective.counts_points:
            return turn.start
        # With a target, many states differ in nothing that matters to the rest of this turn.
        last_rolls = tuple(turn.of_rolls(rerolls=0))
        if last_rolls not in self._by_last_rolls:
            self._by_last_rolls[last_rolls] = turn.start
            progress.report("Weighing positions", len(self.values))
        return self._by_last_rolls[last_rolls]
