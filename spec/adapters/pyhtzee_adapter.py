# dicerules verify yahtzee pyhtzee_adapter.py
from pyhtzee import Pyhtzee
from pyhtzee.classes import PyhtzeeException

from dicerules.rules import YAHTZEE

REFUSALS = (PyhtzeeException,)
new_game = Pyhtzee


def fill(game: Pyhtzee, dice: list[int], box: str) -> int:
    game.dice = dice
    game.take_action(31 + YAHTZEE.box_names[box])
    return game.get_total_score()
