# dicerules verify pig pig_adapter.py
from operator import attrgetter

from pig import IllegalMove, Pig, roll_die

from dicerules.verify import scripted

REFUSALS = (IllegalMove,)
start, hold, winners, die = Pig, Pig.hold, Pig.winners, roll_die
totals, player = attrgetter("scores"), attrgetter("current")


def roll(game: Pig, dice: list[int]) -> None:
    with scripted(dice):
        game.roll()
