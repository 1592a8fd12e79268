"""A policy's equations in floats, which solve them quickly to about twelve digits.

Row i is the i-th position in the order of the blocks, and each equation is divided by its total.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dicerules.errors import InputError
from dicerules.model.race import Ints
from dicerules.solve.compiling import compiled_roughly
from dicerules.solve.race.equations import Equations
from dicerules.solve.race.policy import Floats
from dicerules.solve.race.terms import TermList

Indexes = NDArray[np.uint32]
MAX_BORDER = 4000
TOO_LONG = "With this play a game lasts too many turns to solve: the limit is about 100,000."


class Terms(NamedTuple):
    """A sparse matrix. Row i has the terms from `ends[i]` up to `ends[i + 1]`."""

    ends: Indexes
    columns: Indexes
    chances: Floats


class RoughEquations(NamedTuple):
    earlier: Terms
    """The terms on earlier rows."""
    falling: Terms
    """The terms on the border. Their columns are places in `border`."""
    to_partner: Floats
    """For the first row of a pair, its chance of going to the next row. Otherwise 0."""
    loop_scale: Floats
    """For the first row of a block, what going round its loop multiplies a value by."""
    border: Ints
    """The rows of the border."""
    border_inverse: Floats
    """From the border's values if every fall were worth 0, to its true values."""


def row_ends(rows: Ints, count: int) -> Indexes:
    """Where each row's terms begin and end, from the row of each term in order."""
    return np.searchsorted(rows, np.arange(count + 1)).astype(np.uint32)


@compiled_roughly
def _row_sum(terms: Terms, row: int, values: Floats) -> float:
    total = 0.0
    for term in range(terms.ends[row], terms.ends[row + 1]):
        total += terms.chances[term] * values[terms.columns[term]]
    return total


@compiled_roughly
def _substitute(rough: RoughEquations, right: Floats, border_values: Floats) -> Floats:
    values = right.copy()
    for row in range(len(values)):
        values[row] += _row_sum(rough.falling, row, border_values)
    for row in range(len(values)):
        known = values[row] + _row_sum(rough.earlier, row, values)
        if rough.to_partner[row]:
            # The partner's term that leads back here is in `loop_scale`, so it counts as 0.
            values[row] = 0.0
            partner_known = values[row + 1] + _row_sum(rough.earlier, row + 1, values)
            known += rough.to_partner[row] * partner_known
        values[row] = known * rough.loop_scale[row]
    return values


@compiled_roughly
def solve_roughly(rough: RoughEquations, right: Floats) -> Floats:
    """The values for which each equation's constant is `right`."""
    size = len(rough.border)
    without_falls = _substitute(rough, right, np.zeros(size))[rough.border]
    border_values = np.zeros(size)
    for place in range(size):
        for other in range(size):
            border_values[place] += rough.border_inverse[place, other] * without_falls[other]
    return _substitute(rough, right, border_values)


def _sparse(terms: TermList, chosen: NDArray[np.bool_], columns: Ints, rows: int) -> Terms:
    chances = (terms.weights[chosen] / terms.totals[terms.rows[chosen]]).astype(float)
    return Terms(row_ends(terms.rows[chosen], rows), columns.astype(np.uint32), chances)


def _loops(equations: Equations, terms: TermList) -> tuple[Floats, Floats]:
    """`to_partner` and `loop_scale`."""
    to_partner = np.zeros(len(terms.totals))
    loop_scale = np.ones(len(terms.totals))
    for block in equations.blocks:
        row = terms.row_of[block.first]
        first = equations.of[block.first]
        totals = first.total
        if block.second is not None:
            to_partner[row] = first.sideways_weight / first.total
            totals *= equations.of[block.second].total
        loop_scale[row] = totals / block.determinant
    return to_partner, loop_scale


def _border_inverse(rough: RoughEquations) -> Floats:
    """See how each border value, through every fall to it, comes back to the border."""
    identity = np.eye(len(rough.border))
    no_constants = np.zeros(len(rough.loop_scale))
    responses = [_substitute(rough, no_constants, given)[rough.border] for given in identity]
    try:
        return np.ascontiguousarray(np.linalg.inv(identity - np.array(responses).T), float)
    except np.linalg.LinAlgError:
        raise InputError(TOO_LONG) from None


def rough_equations(equations: Equations, terms: TermList) -> RoughEquations:
    if len(equations.border) > MAX_BORDER:
        raise InputError(
            f"Under {equations.model.rules.name} the totals can fall to {len(equations.border):,} "
            f"different positions, and the limit is {MAX_BORDER:,}. Lower the goal."
        )
    rows = len(terms.totals)
    border = terms.row_of[equations.border]
    place_in_border = np.zeros(rows, np.int64)
    place_in_border[border] = range(len(border))
    is_earlier = ~terms.falls & (terms.columns < terms.rows)
    earlier = _sparse(terms, is_earlier, terms.columns[is_earlier], rows)
    falling = _sparse(terms, terms.falls, place_in_border[terms.columns[terms.falls]], rows)
    rough = RoughEquations(earlier, falling, *_loops(equations, terms), border, np.zeros((0, 0)))
    return rough._replace(border_inverse=_border_inverse(rough))
