# dicerules verify yahtzee adapter.py
from game import IllegalMove, Scorecard, points

REFUSALS = (IllegalMove,)
score = points
new_game = Scorecard


def fill(game: Scorecard, dice: list[int], box: str) -> int:
    game.fill(dice, box)
    return game.total()
