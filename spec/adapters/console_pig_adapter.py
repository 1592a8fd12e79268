# dicerules verify pig console_pig_adapter.py
import re
from pathlib import Path

from dicerules.verify import Console

SCRIPT = Path(__file__).with_name("console_pig.py")


class Refused(Exception):
    pass


REFUSALS = (Refused,)


def start(players: int) -> Console:
    if players != 2:
        raise Refused
    return Console(SCRIPT)


def say(game: Console, line: str) -> None:
    if game.wants is None:
        raise Refused
    game.type(line)


def roll(game: Console, dice: list[int]) -> None:
    say(game, "roll")
    game.land(dice)


def hold(game: Console) -> None:
    say(game, "hold")


def totals(game: Console) -> list[int]:
    return game.variables["scores"]


def player(game: Console) -> int:
    return game.variables["player"]


def winners(game: Console) -> list[int]:
    return [int(number) - 1 for number in re.findall(r"Player (\d) wins", game.screen)]
