# dicerules verify yahtzee console_adapter.py
from pathlib import Path

from dicerules.verify import Console

SCRIPT = Path(__file__).with_name("console_game.py")


class Refused(Exception):
    pass


REFUSALS = (Refused,)


def start(players: int) -> Console:
    if players != 1:
        raise Refused
    return Console(SCRIPT)


def say(game: Console, line: str) -> None:
    if game.wants != "input" or "cannot" in game.type(line):
        raise Refused


def roll(game: Console, keep: list[int], dice: list[int]) -> list[int]:
    # The script makes a turn's first roll by itself, and waits for those dice.
    if keep or game.wants != "die":
        say(game, " ".join(["keep", *map(str, keep)]))
    game.land(dice)
    return game.variables["dice"]


def take(game: Console, box: str) -> None:
    say(game, box)


def totals(game: Console) -> list[int]:
    return [game.variables["total"]]
