"""The library's solvers, made once for all the claims that use them."""

from functools import cache

from dicerules.rules import ScorecardRules, load
from dicerules.solve import RaceSolver, ScorecardSolver, describe
from dicerules.solve.scorecard.describe import TIE_RULE, Description

__all__ = [
    "LATE_TURNS",
    "TIE_RULE",
    "best_yahtzee",
    "race",
    "scorecard",
    "scorecard_rules",
    "solvers_turns_bound",
]

LATE_TURNS = 3

scorecard = cache(ScorecardSolver)
race = cache(RaceSolver)


def scorecard_rules(name: str) -> ScorecardRules:
    rules = load(name)
    assert isinstance(rules, ScorecardRules)
    return rules


@cache
def best_yahtzee() -> Description:
    """The library's description of best play, with the states that begin the last turns."""
    return describe(scorecard("yahtzee"), arriving_at=LATE_TURNS)


def solvers_turns_bound(name: str) -> int:
    """The bound on a race's expected number of turns on which its solver relies."""
    return race(name).turns_bound
