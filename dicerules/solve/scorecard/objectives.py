"""What a player on a card can play for.

A value is a numerator over `turn_ways ** state.turns`. `need` is the points still needed, for an
objective that has a target, and otherwise 0.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable

from dicerules.model.scorecard import CardModel, State
from dicerules.solve.scorecard.turn import Limits


class CardObjective(ABC):
    counts_points: bool
    """Whether points are worth something in themselves. If not, they only lower the need."""

    @abstractmethod
    def known(self, state: State, need: int) -> int | None:
        """The value, if it is known without playing another turn."""

    def limits(self, state: State) -> Limits:
        """The moves that are allowed in a turn from this state, where not all are."""
        return ()


class HighestMean(CardObjective):
    """The points still to come, on average. `solved` gives the values that are known elsewhere."""

    counts_points = True

    def __init__(self, solved: Callable[[State], int | None]) -> None:
        self._solved = solved

    def known(self, state: State, need: int) -> int | None:
        return self._solved(state) if state.open else 0


class Target(CardObjective):
    """The chance of scoring `need` more points."""

    counts_points = False

    def __init__(self, model: CardModel) -> None:
        self._model = model

    def known(self, state: State, need: int) -> int | None:
        if need <= 0:
            return int(self._model.turn_ways**state.turns)
        if need > self._model.most_to_come(state):
            return 0
        return None
