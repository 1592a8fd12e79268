"""Whole games: exact values, best moves, strategies and certificates.

Names load on first use, so that advice on a Yahtzee roll never waits for NumPy.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from dicerules.solve.certificates import write_certificate as write_certificate
    from dicerules.solve.race.solver import RaceSolver as RaceSolver
    from dicerules.solve.scorecard.describe import describe as describe
    from dicerules.solve.scorecard.solver import ScorecardSolver as ScorecardSolver
    from dicerules.solve.scorecard.strategy import evaluate as evaluate
    from dicerules.solve.skunk import SkunkSolver as SkunkSolver
    from dicerules.solve.skunk import duel as duel
    from dicerules.solve.skunk import sit_at as sit_at
    from dicerules.solve.strategies import Position as Position

_MODULES = {
    "Position": "strategies",
    "RaceSolver": "race.solver",
    "ScorecardSolver": "scorecard.solver",
    "SkunkSolver": "skunk",
    "describe": "scorecard.describe",
    "duel": "skunk",
    "evaluate": "scorecard.strategy",
    "sit_at": "skunk",
    "write_certificate": "certificates",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"dicerules.solve has no {name}. It has {', '.join(_MODULES)}.")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return list(_MODULES)
