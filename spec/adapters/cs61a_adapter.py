# dicerules verify cs61a-hog cs61a_adapter.py
from collections.abc import Callable
from dataclasses import dataclass, field

import hog

from dicerules.verify import DiceMiscount

REFUSALS = (AssertionError,)
# With --set sus-fuss=no, use hog.simple_update.
UPDATE = hog.sus_update


def with_dice(faces: list[int], action: Callable[[Callable[[], int]], object]) -> object:
    """The result of an action that must draw exactly these faces from its die."""
    drawn = 0

    def die() -> int:
        nonlocal drawn
        drawn += 1
        return faces[drawn - 1] if drawn <= len(faces) else 2

    result = action(die)
    if drawn != len(faces):
        raise DiceMiscount(drawn, len(faces))
    return result


def score(dice: list[int]) -> object:
    return with_dice(dice, lambda die: hog.roll_dice(len(dice), die))


def turn(own: int, other: int, rolls: list[list[int]]) -> object:
    return with_dice(rolls[0], lambda die: UPDATE(len(rolls[0]), own, other, die))


class Paused(Exception):
    """`play` asked for a move that has not been made yet."""


@dataclass
class Game:
    throws: list[list[int]] = field(default_factory=list)
    scores: tuple[int, ...] = (0, 0)
    to_move: int | None = 0


def replayed(throws: list[list[int]]) -> Game:
    """`play` cannot be paused, so it is run from the start through all the throws so far."""
    game, unplayed, faces = Game(throws), throws[::-1], []

    def strategy_of(seat: int) -> Callable[[int, int], int]:
        def strategy(own: int, other: int) -> int:
            game.scores, game.to_move = ((own, other), (other, own))[seat], seat
            if not unplayed:
                raise Paused
            faces[:] = unplayed.pop()
            return len(faces)

        return strategy

    def die() -> int:
        return faces.pop(0) if faces else 2

    try:
        game.scores = hog.play(strategy_of(0), strategy_of(1), UPDATE, dice=die)
        game.to_move = None
    except Paused:
        pass
    return game


def start(players: int) -> list[Game]:
    assert players == 2
    return [replayed([])]


def roll(table: list[Game], dice: list[int]) -> None:
    assert table[0].to_move is not None
    table[0] = replayed([*table[0].throws, dice])


def totals(table: list[Game]) -> tuple[int, ...]:
    return table[0].scores


def player(table: list[Game]) -> int | None:
    return table[0].to_move


def winners(table: list[Game]) -> list[int]:
    scores = table[0].scores
    return [scores.index(max(scores))] if table[0].to_move is None else []
