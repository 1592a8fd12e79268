"""A policy's equations as flat arrays, with a row for each position in the order of the blocks."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dicerules.model.race import Flags, Ints
from dicerules.solve.race.equations import Equations

LongInts = NDArray[np.object_]


class TermList(NamedTuple):
    """For each row: `totals * value = half of doubled_constants + the sum of its terms`."""

    row_of: Ints
    """The row of each position."""
    totals: LongInts
    doubled_constants: LongInts
    """Doubled, so that a shared win is whole. Finished games are counted in here."""
    rows: Ints
    columns: Ints
    weights: LongInts
    falls: Flags
    """Whether each term is on the border."""


def list_terms(equations: Equations) -> TermList:
    order = [position for block in equations.blocks for position in block.positions]
    targets: list[int] = []
    weights: list[int] = []
    counts = []
    falling_terms: list[int] = []
    for position in order:
        equation = equations.of[position]
        first_term = len(targets)
        targets += equation.targets
        weights += equation.weights
        if equation.sideways is not None:
            targets.append(equation.sideways)
            weights.append(equation.sideways_weight)
        for target, weight in equation.border_terms:
            falling_terms.append(len(targets))
            targets.append(target)
            weights.append(weight)
        counts.append(len(targets) - first_term)

    rows = np.repeat(np.arange(len(order)), counts)
    target_array = np.array(targets)
    weight_array = np.array(weights, object)
    falls = np.zeros(len(targets), bool)
    falls[falling_terms] = True
    totals = np.array([equations.of[position].total for position in order], object)
    constants = np.array([2 * equations.of[position].constant for position in order], object)

    finished = target_array >= equations.model.size
    finished_halves = np.array(equations.blank(one=2), object)[target_array[finished]]
    np.add.at(constants, rows[finished], weight_array[finished] * finished_halves)
    row_of = np.zeros(equations.model.size, np.int64)
    row_of[order] = range(len(order))
    live = ~finished
    columns = row_of[target_array[live]]
    return TermList(row_of, totals, constants, rows[live], columns, weight_array[live], falls[live])
