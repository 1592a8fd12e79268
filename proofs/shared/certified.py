"""The second route for a solver's value: the checker reads its certificate."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from sympy import Rational

from dicerules.check import Checked, check
from dicerules.claims import Proof
from dicerules.exact import Enclosure
from dicerules.solve import RaceSolver, ScorecardSolver, SkunkSolver, write_certificate

SAMPLE = 200
"""How many states the checker tries, outside `prove --all`."""

Solver = ScorecardSolver | RaceSolver | SkunkSolver


def check_solver(solver: Solver, path: Path, in_full: bool, exact: bool) -> Checked:
    """Write the solver's certificate to a file, and have it checked.

    Without `exact`, a race's certificate has bounds at every state, and is far shorter.
    """
    write_certificate(solver, path, exact=exact)
    return check(solver.rules, path, None if in_full else SAMPLE)


def show_check(proof: Proof, checked: Checked, name: str, in_full: bool) -> None:
    """Write down what the checker accepted, and whether it only sampled."""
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


@cache
def _checked(solver: Solver, in_full: bool, exact: bool) -> Checked:
    with TemporaryDirectory() as folder:
        return check_solver(solver, Path(folder, "certificate.jsonl"), in_full, exact)


def certified_value(
    proof: Proof, solver: Solver, name: str, exact: bool = True
) -> Rational | Enclosure:
    """The game's value as the checker finds it."""
    in_full = proof.thorough or isinstance(solver, SkunkSolver)
    checked = _checked(solver, in_full, exact and in_full)
    show_check(proof, checked, name, in_full)
    return checked.value
