"""A stated strategy against best play in Pig: its disadvantage by the solver and by the checker."""

import json
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from sympy import Rational

from dicerules.claims import Proof
from dicerules.exact import Enclosure
from dicerules.solve import RaceSolver
from proofs.shared.bounds import Value, difference, lower, upper
from proofs.shared.certified import check_solver, show_check
from proofs.tips import _pig_bounds
from proofs.tips._pig_bounds import GOAL

LEAST_TURN_TOTAL = 2
SCORES = [0, *range(LEAST_TURN_TOTAL, GOAL)]

Holds = Callable[[int, int, int], bool]
"""From own score, other score and turn total, to whether a strategy holds."""
Listed = dict[tuple[int, int, int], tuple[int, str]]
"""From seat, own score and other score, to a certificate's numerator and moves."""


def _read(path: Path) -> tuple[Listed, int]:
    """A race's certificate, in the format that the manual gives, and its denominator."""
    header, *lines, _end = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    listed = {(seat, own, other): (int(top, 16), moves) for seat, own, other, top, moves in lines}
    return listed, int(header["denominator"], 16)


def _follows(listed: Listed, seat: int, holds: Holds) -> bool:
    """Whether a seat's listed moves are those of a strategy, wherever a turn can go."""
    for own in SCORES:
        for other in SCORES:
            moves, reached = listed[seat, own, other][1], {0}
            for turn_total in range(GOAL - own):
                if turn_total not in reached:
                    continue
                holding = turn_total > 0 and holds(own, other, turn_total)
                if holding != (moves[turn_total] == "h"):
                    return False
                if not holding:
                    reached.update(turn_total + face for face in _pig_bounds.SCORING_FACES)
    return True


def _checked_disadvantage(proof: Proof, match: RaceSolver, name: str, holds: Holds) -> Value:
    with TemporaryDirectory() as folder:
        path = Path(folder, "certificate.jsonl")
        checked = check_solver(match, path, proof.thorough, exact=False)
        listed, denominator = _read(path)
    show_check(proof, checked, name, proof.thorough)
    # The checker takes the listed moves of a stated seat as given.
    proof.require(_follows(listed, 0, holds), "the first seat plays the stated strategy")
    proof.require(_follows(listed, 1, _pig_bounds.holds), "the second seat plays best")
    proof.step(
        "The listed moves are those of the strategy in one seat, and in the other those that a "
        "second solver finds best. The list has the chance to win from either start."
    )
    # Every listed value is as near to the truth as that of the start.
    error = (upper(checked.value) - lower(checked.value)) / 2
    best_first = Rational(listed[1, 0, 0][0], denominator)
    return difference(Enclosure(best_first - error, best_first + error), checked.value)


def disadvantage(proof: Proof, match: RaceSolver, name: str, holds: Holds) -> Rational:
    """The best player's chance when going first, less the stated player's when going first."""
    checked = _checked_disadvantage(proof, match, name, holds)
    return proof.agree(difference(match.value(seat=1), match.value(seat=0)), checked)
