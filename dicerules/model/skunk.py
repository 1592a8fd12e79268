"""SKUNK as the solvers see it: one roll, and a number of rounds."""

from typing import NamedTuple

from dicerules.errors import InputError, whole
from dicerules.model.rolling import one_roll
from dicerules.model.throws import Outcomes
from dicerules.rules import SkunkRules

MAX_ROUNDS = 12
MAX_STEPS = 60_000_000


class SkunkModel(NamedTuple):
    name: str
    roll: Outcomes
    rounds: int

    @classmethod
    def of(cls, rules: SkunkRules) -> "SkunkModel":
        rounds = whole(rules.rounds, "For the solver, rounds", 1, MAX_ROUNDS)
        return cls(rules.name, one_roll(rules, rules.sides), rounds)

    def refuse_over_limit(self, steps: int) -> None:
        if steps > MAX_STEPS:
            raise InputError(
                f"{self.name} is too large to solve: the limit is {MAX_STEPS:,} steps. "
                "Use fewer sides or fewer rounds."
            )
