"""Write a solver's results as a certificate, in the format that the manual gives."""

from __future__ import annotations

import json
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gmpy2 import gcd

from dicerules import progress
from dicerules.rules import parse_card
from dicerules.rules.notation import CardLike
from dicerules.solve.race.solver import RaceSolver
from dicerules.solve.scorecard.solver import ScorecardSolver
from dicerules.solve.scorecard.space import State
from dicerules.solve.skunk import SkunkSolver

if TYPE_CHECKING:
    from sympy import Rational


def _hex(number: Any) -> str:
    return format(int(number), "x")


def _fraction(value: Rational) -> list[str]:
    return [_hex(value.p), _hex(value.q)]


def _scorecard(solver: ScorecardSolver, card: CardLike) -> Iterator[Any]:
    space, card = solver.space, parse_card(solver.rules, card)
    yield {"game": "scorecard", "start": str(card), "value": _fraction(solver.value(card))}
    start = space.state_of(card)._replace(upper=min(card.upper_total, space.threshold))
    subtotals: dict[int, list[int]] = {}
    for turns in range(1, start.turns + 1):
        for places in combinations(space.places(start.open), turns):
            bits = sum(1 << place for place in places)
            section = bits & space.upper_bits
            if section not in subtotals:
                subtotals[section] = space.subtotals(start, section)
            filled_since = space.yahtzee_place in space.places(start.open & ~bits)
            for scored in (False, True) if filled_since else (start.scored,):
                settled = {upper: space.settled(bits, upper) for upper in subtotals[section]}
                values = {
                    u: _hex(solver.to_come(State(bits, scored, u))) for u in {*settled.values()}
                }
                yield [bits, int(scored), {upper: values[u] for upper, u in settled.items()}]


def _race(solver: RaceSolver, exact: bool) -> Iterator[Any]:
    board, policy = solver.board, solver.policy
    values = solver.exact_everywhere() if exact else policy.values
    common = gcd(*values.numerators) if exact else 1
    sign = 1 if board.players == 2 else -1
    yield {
        "game": "race" if board.players == 2 else "solitaire",
        "value": [_hex(sign * values.numerators[0] // common), _hex(values.one // common)],
        "denominator": _hex(values.one // common),
        "tolerance": _hex(values.residual),
        "seats": ["stated" if seat in solver.stated else "best" for seat in range(board.seats)],
    }
    for row, (seat, other) in enumerate(board.rows):
        for own in range(board.goal):
            moves = policy.moves[row, own].tolist()
            if board.rules.roll_or_hold:
                moves = "r" + "".join("rh"[hold] for hold in moves[1 : board.goal - own])
            numerator = sign * values.numerators[row * board.goal + own] // common
            yield [seat, own, other, _hex(numerator), moves]


def _skunk(solver: SkunkSolver) -> Iterator[Any]:
    unit = solver.denominators[0]
    yield {"game": "skunk", "value": _fraction(solver.value()), "denominator": _hex(unit)}
    for played, total in solver.states():
        scale = unit // solver.denominators[played]
        yield [played, total, _hex(scale * solver.numerator(played, total))]


def write_certificate(
    solver: ScorecardSolver | RaceSolver | SkunkSolver,
    path: str | Path,
    card: CardLike = None,
    exact: bool = True,
) -> None:
    """Write every state's value. Without `exact`, a race's are short and within a tolerance."""
    if isinstance(solver, ScorecardSolver):
        lines = _scorecard(solver, card)
    else:
        lines = _race(solver, exact) if isinstance(solver, RaceSolver) else _skunk(solver)
    header = {"format": "dicerules-certificate", "version": 1, "rules": solver.rules.name}
    header |= next(lines)
    count = 0
    with Path(path).open("w", encoding="utf-8", newline="\n") as file:
        print(json.dumps(header), file=file)
        for count, line in enumerate(progress.track(lines, "Writing the certificate"), 1):  # noqa: B007
            print(json.dumps(line, separators=(",", ":")), file=file)
        print(json.dumps({"end": count}), file=file)
