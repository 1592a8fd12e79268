"""Why the equations of a race or of solitaire have only one solution.

Let q be the least chance, over all play, that a player scores `goal` points before any bust or
wipe. Every other turn scores at least 1, and in Pig a player holds at the goal. So from any state,
with chance q or more, the mover is at the goal within `goal` turns of their own, and the game is
over when that round is. Each block of `players * (goal + 1)` turns thus ends the game with chance
q or more, and any play lasts at most L = players * (goal + 1) / q turns on average.

Let v meet every equation to within e, on states that include all their successors, and let v*
be the true values. Two maxima differ by at most the largest difference of their terms, so at each
state |v - v*| <= e + the mean of |v - v*| after some move. Follow those moves to the end, where
v = v*: then |v - v*| <= e * L. With e = 0, v is v*. A stated seat is a player with one move.
"""

from pathlib import Path

from dicerules.check.throws import scores, throws_of
from dicerules.check.verdict import Rejected
from dicerules.errors import InputError
from dicerules.rules import RuleSet
from dicerules.rules.game import seats
from dicerules.rules.loading import load_race

MAX_GOAL = 1000


def turns_bound(rules: RuleSet | str | Path, players: int) -> int:
    """A proved bound on the expected number of turns in a race, from any state, under any play.

    Pig players are taken to hold at the goal. Raises `Rejected` where the proof does not apply.
    """
    race, players = load_race(rules), seats(players)
    if race.goal > MAX_GOAL:
        raise InputError(f"The checker takes a goal of at most {MAX_GOAL:,}.")
    if race.roll_or_hold and race.equal_turns:
        raise Rejected("No proof for Pig with equal turns: holding at the goal need not be best.")
    throws = [(scores(throw), throw.total) for throw in throws_of(race).values()]
    # At most `goal` throws are needed, so at this scale every division is exact.
    certain: int = max(total for _, total in throws) ** race.goal
    # least[n] is the least chance to score n more points. Holding changes nothing in it.
    least = [certain]
    for needed in range(1, race.goal + 1):
        chances = (
            sum(n * least[max(needed - points, 0)] for points, n in gains.items()) // total
            for gains, total in throws
        )
        least.append(min(chances))
    return -(-players * (race.goal + 1) * certain // least[race.goal])
