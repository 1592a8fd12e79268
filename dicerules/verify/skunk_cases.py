"""Whole games of SKUNK."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import cast

from dicerules.diagnose.requests import Case, request
from dicerules.diagnose.throwing.tables import SkunkTable
from dicerules.exact import Dice
from dicerules.rules import SkunkRules
from dicerules.verify.throw_cases import RANDOM_GAMES, Script, ThrowCases

ONE_IN_SO_MANY_SITS = (1, 2, 2, 3, 3, 4, 12)


def _play_rounds(
    script: Script, until: int, one_in: int, throws: Sequence[Dice], slips: bool = False
) -> None:
    """With `slips`, a player sometimes tries to sit twice, or before the roll."""
    random, table = script.cases.random, cast("SkunkTable", script.table)
    while table.game.rounds_played < until and not table.over():
        game = table.game
        seated = sorted(set(range(len(game.totals))) - set(game.standing))
        can_slip = bool(seated) != bool(game.in_the_air)
        if slips and can_slip and random.randrange(4) == 0:
            script.add(request("sit", (seated[0] + 1 if seated else 1,)))
        if game.in_the_air:
            script.roll(random.choice(throws))
        else:
            sitting = [player + 1 for player in game.standing if random.randrange(one_in) == 0]
            script.add(request("sit", tuple(sitting)))


def skunk_games(cases: ThrowCases, player_counts: Sequence[int]) -> Iterator[Case]:
    """Each throw in each round, then games with every kind of seating, ties and high totals."""
    rounds = cast("SkunkRules", cases.rules).rounds
    good = list(cases.scoring.values()) or cases.throws
    for players, played, dice in product(player_counts[:2], range(min(rounds, 6)), cases.typical):
        script = Script(cases, players)
        _play_rounds(script, played, 1, good)
        script.roll(dice)
        _play_rounds(script, played + 1, 1, good)
        yield tuple(script.steps)
    mixes = [
        good[:1],
        good,
        good * 4 + cases.typical,
        cases.typical,
        good * 3 + cases.throws[:1] * 4,
    ]
    for number in range(4 * RANDOM_GAMES):
        script = Script(cases, player_counts[number % len(player_counts)])
        one_in = ONE_IN_SO_MANY_SITS[number % len(ONE_IN_SO_MANY_SITS)]
        _play_rounds(script, rounds, one_in, mixes[number % len(mixes)], slips=number % 3 == 0)
        yield (*script.steps, request("roll", good[0]))
