# dicerules verify yahtzee-free-joker pyhtzee_turns.py
from pyhtzee import Pyhtzee
from pyhtzee.classes import PyhtzeeException
from pyhtzee.maps import dice_roll_to_action_map

from dicerules.rules import YAHTZEE
from dicerules.verify import scripted

REFUSALS = (PyhtzeeException,)


def start(players: int) -> Pyhtzee:
    if players > 1:
        raise PyhtzeeException("pyhtzee is for one player")
    game = Pyhtzee()
    game.fresh = True
    return game


def roll(game: Pyhtzee, keep: list[int], dice: list[int]) -> list[int]:
    if game.fresh and not game.is_finished():
        # pyhtzee has already rolled for this turn, so overwrite its dice.
        game.dice, game.fresh = dice, False
        return dice
    again = [True] * 5
    for face in keep:
        held = [at for at in range(5) if again[at] and game.dice[at] == face]
        if not held:
            raise PyhtzeeException("not showing")
        again[held[0]] = False
    # It has no action for keeping all five, so roll the first die onto its own face.
    dice, again = (dice, again) if dice else (game.dice[:1], [True, *again[1:]])
    with scripted(dice):
        game.take_action(dice_roll_to_action_map[tuple(again)])
    return game.dice


def take(game: Pyhtzee, box: str) -> None:
    game.take_action(31 + YAHTZEE.box_names[box])
    game.fresh = True


def totals(game: Pyhtzee) -> list[int]:
    return [game.get_total_score()]
