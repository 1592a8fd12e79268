"""What every game shares: chance steps, turn order, the end, and the winners."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Self

from dicerules.errors import InputError, whole
from dicerules.exact import Dice, Distribution, die, parse_dice, rolls
from dicerules.rules.ids import IllegalMove, rule
from dicerules.rules.moves import Landed, Move, Step

MAX_PLAYERS = 1000


def seats(players: int) -> int:
    return whole(players, "The number of players", 1, MAX_PLAYERS)


@dataclass(frozen=True)
class Result:
    """The final totals, and the players, counted from 0, who share the win."""

    totals: tuple[int, ...]
    winners: tuple[int, ...]


@rule("game.winner")
def highest_totals(totals: tuple[int, ...]) -> tuple[int, ...]:
    highest = max(totals)
    return tuple(player for player, total in enumerate(totals) if total == highest)


@rule("game.turn-order")
def next_player(player: int, players: int) -> int:
    return (player + 1) % players


class Game(ABC):
    """An immutable state of a game. It waits for dice, waits for a move, or is over."""

    totals: tuple[int, ...]
    player: int
    in_the_air: int
    over: bool

    @property
    @abstractmethod
    def sides(self) -> int: ...

    @property
    def movers(self) -> tuple[int, ...]:
        """The players whom the next step concerns."""
        return (self.player,)

    @abstractmethod
    def _moves(self) -> tuple[Move, ...]: ...

    @abstractmethod
    def _move(self, move: Move) -> Self: ...

    @abstractmethod
    def _land(self, dice: Dice) -> Self: ...

    def move_text(self, move: Move) -> str:
        """One player's move in this game's own words."""
        return str(move)

    def legal_moves(self) -> tuple[Move, ...]:
        """The moves open to the player; none while dice are in the air or after the end."""
        return () if self.over or self.in_the_air else self._moves()

    @rule("dice.fair")
    def chance_outcomes(self) -> Distribution[Landed]:
        """Each way that the dice in the air can land, with its exact chance."""
        if not self.in_the_air:
            raise InputError("No dice are in the air: the game waits for a move, or is over.")
        return rolls(self.in_the_air, die(self.sides)).map(Landed)

    @rule("game.over")
    def apply(self, step: Step) -> Self:
        """The state after a move, or after dice land."""
        if self.over:
            raise IllegalMove("game.over", "The game is over.")
        if isinstance(step, Landed):
            return self._land(self._read(step.dice))
        if self.in_the_air:
            raise IllegalMove("dice.count", f"Cannot {step} before the dice have landed.")
        return self._move(step)

    @rule("dice.count", "dice.order")
    def _read(self, faces: Dice) -> Dice:
        dice = parse_dice(faces, self.sides)
        if len(dice) != self.in_the_air or not dice:
            reason = f"{len(dice)} dice landed, but {self.in_the_air} were thrown."
            raise IllegalMove("dice.count", reason)
        return dice

    def result(self) -> Result | None:
        """The totals and the winners, or None while the game goes on."""
        return Result(self.totals, highest_totals(self.totals)) if self.over else None
