"""Prove that a race ends however it is played, and bound how many turns that takes on average.

If every run of K turns ends the game with a chance of at least q, then any play lasts at most K / q
turns on average. An error in each turn's equation can add up only that many times.
"""

from typing import NamedTuple

import numpy as np

from dicerules.errors import InputError
from dicerules.model.race import Flags, RaceModel
from dicerules.solve.race.objective import STALLING, WANDERING
from dicerules.solve.race.policy import Policy

# Far above the smallest float, so that an underflow on the way cannot matter.
LEAST_CHANCE = 1e-250


class Ending(NamedTuple):
    turns_bound: int
    playable: Flags
    """[row, own]: the positions that the bound covers. No move leads out of them."""


def _only_adds(model: RaceModel) -> bool:
    """Whether each turn either busts or adds at least a point, and nothing else happens."""
    always_gains = all(throw.scores and 0 not in throw.scores for throw in model.all_throws)
    return always_gains and not model.rules.for_two and 0 not in model.rules.dice_counts


def _bound_by_scoring(model: RaceModel) -> int:
    """A player who never busts reaches the goal in `goal` turns, and one more round ends it."""
    throws = model.all_throws
    certain = max(throw.total for throw in throws) ** model.goal
    # least[n] is the least chance, out of `certain`, of n more points without a bust.
    least = [certain]
    for needed in range(1, model.goal + 1):
        chances = [
            sum(ways * least[max(needed - points, 0)] for points, ways in throw.scores.items())
            // throw.total
            for throw in throws
        ]
        least.append(min(chances))
    turns = model.players * (model.goal + 1)
    return int(turns * certain // min(least) + 1)


def _leading_to(policy: Policy, targets: Flags) -> Flags:
    """The positions from which some play can reach one of these."""
    while True:
        chances = policy.look_ahead(policy.worth_after(WANDERING, targets.astype(float)))
        wider = targets | (chances > 0)
        if (wider == targets).all():
            return targets
        targets = wider


def _refuse_endless(model: RaceModel, stuck: Flags) -> InputError:
    first_stuck = min(np.flatnonzero(stuck).tolist(), key=model.levels.__getitem__)
    _, own, other = model.place(first_stuck)
    where = f"{own} to {other}" if model.players == 2 else own
    return InputError(
        f"A game of {model.rules.name} need not end, so it has no value: from a score of {where}, "
        "some play goes on for ever, whatever the dice show."
    )


def _bound_by_stalling(policy: Policy) -> Ending:
    """Let both players stall, and find the chance that the game ends within K turns anyway."""
    model = policy.model
    playable = model.playable.ravel()
    ending_chance = np.zeros(model.size)
    stuck = playable
    turns = 0
    while stuck.any():
        ending_chance = -policy.look_ahead(policy.worth_after(STALLING, -ending_chance))
        turns += 1
        still_stuck = playable & (ending_chance == 0)
        if (still_stuck == stuck).all():
            break
        stuck = still_stuck
    if stuck.any():
        doomed = _leading_to(policy, stuck)
        if doomed[0]:
            raise _refuse_endless(model, stuck)
        playable = playable & ~doomed
    least = float(ending_chance[playable].min())
    if least < LEAST_CHANCE:
        raise InputError(f"A game of {model.rules.name} can last too long to be solved.")
    # These floats are sums and products of one sign, so they are far within a factor of two.
    return Ending(2 * turns * (int(1 / least) + 1), playable.reshape(model.playable.shape))


def prove_ending(free_policy: Policy) -> Ending:
    """From a policy in which every row is free. Raises InputError if the game need not end."""
    model = free_policy.model
    if _only_adds(model):
        return Ending(_bound_by_scoring(model), model.playable)
    return _bound_by_stalling(free_policy)
