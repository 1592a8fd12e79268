"""What each family of games answers."""

from abc import ABC, abstractmethod

from dicerules.asking.answer import Answer
from dicerules.errors import InputError
from dicerules.rules import Game


class Family(ABC):
    @abstractmethod
    def value(self) -> Answer: ...

    @abstractmethod
    def advise(self) -> Answer: ...


def refuse_without_a_move(game: Game) -> None:
    if game.over:
        raise InputError("The game is over, so there is no move to make.")
    if game.in_the_air:
        raise InputError("Dice are in the air. Let them land, and then ask for advice.")
