"""Solvers shared by the whole-game claims, and the step that has the checker confirm them."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from sympy import Rational

from dicerules.check import check
from dicerules.claims import Proof
from dicerules.exact import Enclosure
from dicerules.solve import RaceSolver, ScorecardSolver, SkunkSolver, describe, write_certificate
from dicerules.solve.scorecard.describe import Description

SAMPLE = 200
LATE_TURNS = 3
YAHTZEE_SOURCE = "Cornell Math Explorers' Club, Yahtzee"
PIG_SOURCE = "Tips for Pig, in the source's text on Hog"
HOG_SOURCE = "Feldman and Morgan, Hog"

scorecard = cache(ScorecardSolver)
race = cache(RaceSolver)


@cache
def best_yahtzee() -> Description:
    return describe(scorecard("yahtzee"), arriving_at=LATE_TURNS)


def certify(
    proof: Proof, solver: ScorecardSolver | RaceSolver | SkunkSolver, name: str, exact: bool = True
) -> Rational | Enclosure:
    """The game's value, once the independent checker has accepted the solver's certificate.

    Without `exact`, the certificate has bounds at every state, and is far shorter.
    """
    in_full = proof.thorough or isinstance(solver, SkunkSolver)
    with TemporaryDirectory() as folder:
        path = Path(folder, "certificate.jsonl")
        write_certificate(solver, path, exact=in_full and exact)
        checked = check(solver.rules, path, None if in_full else SAMPLE)
    quick_bounds = isinstance(solver, RaceSolver) and solver.board.wipes and not in_full
    value = solver.bounds() if isinstance(solver, RaceSolver) and quick_bounds else solver.value()
    proof.agree(value, checked.value)
    proof.step(
        f"The solver lists the value of {checked.states:,} states. The checker, which shares no "
        "code with it, works out each state's equation from the rules and accepts the list."
    )
    if checked.turns_bound:
        proof.step(
            f"No play lasts over {checked.turns_bound:,} turns on average, so the equations have "
            "only this solution."
        )
    if in_full:
        proof.require(checked.checked == checked.states, "every state was checked")
        proof.certificate(name, checked.sha256)
    else:
        proof.sampled(f"the checker saw {checked.checked:,} of {checked.states:,} states")
    return value
