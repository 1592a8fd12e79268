"""Solve equations with wipes to any precision, by iterative refinement in integers.

Floats only propose each further digit of the answer. What the digits leave over is kept exactly,
and the caller checks the result against the equations.
"""

from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from gmpy2 import mpz

from dicerules import progress
from dicerules.errors import InputError
from dicerules.solve import compiling
from dicerules.solve.race.board import Array
from dicerules.solve.race.equations import Equations, Number

compiled: Callable[[Any], Any] = partial(compiling.compiled, fastmath=True)
LIMB = 18
DIGIT = 2 * LIMB
DIGITS_PER_CALL = 200
TOO_LONG = "With this play a game lasts too many turns to solve: the limit is about 100,000."


class Rounded(NamedTuple):
    """The equations in floats, each divided by its total, in the order of the blocks."""

    ends: Array  # where each row's terms end
    columns: Array
    chances: Array
    partner: Array  # the weight on the next row for the first of a pair, else 0
    scale: Array  # 1 / the determinant for the first of a block, else 1
    wipe: Array
    wipe_to: Array  # a place in `border`
    border: Array


class Exact(NamedTuple):
    """The same equations as a sparse matrix with one row for each limb of each equation."""

    limb_ends: Array
    ends: Array
    columns: Array
    limbs: Array
    totals: Array


@compiled
def _terms(rounded: Rounded, row: int, values: Array) -> Any:
    total = 0.0
    for term in range(rounded.ends[row], rounded.ends[row + 1]):
        total += rounded.chances[term] * values[rounded.columns[term]]
    return total


@compiled
def _substitute(rounded: Rounded, right: Array, border: Array) -> Array:
    values = right + rounded.wipe * border[rounded.wipe_to]
    for row in range(len(values)):
        total = values[row] + _terms(rounded, row, values)
        if rounded.partner[row]:
            values[row] = 0.0
            total += rounded.partner[row] * (values[row + 1] + _terms(rounded, row + 1, values))
        values[row] = total * rounded.scale[row]
    return values


@compiled
def _refine(
    rounded: Rounded, exact: Exact, inverse: Array, remainder: Array, found: Array, shift: int
) -> bool:
    """Fill `found` with the border's next digits. False if the floats are too rough to help."""
    right, digits = np.zeros(len(exact.totals)), np.zeros(len(exact.totals), np.int64)
    for step in range(len(found)):
        for row in range(len(right)):
            total = 0.0
            for limb in range(exact.limb_ends[row + 1] - 1, exact.limb_ends[row] - 1, -1):
                total = total * (1 << LIMB) + remainder[limb]
            right[row] = total / exact.totals[row]
        border = _substitute(rounded, right, np.zeros(len(inverse)))[rounded.border]
        values = _substitute(rounded, right, (inverse * border).sum(axis=1))
        for row in range(len(right)):
            if shift and not -2 < values[row] < 2:
                return False
            digits[row] = np.rint(values[row] * (1 << shift))
        for place in range(len(inverse)):
            found[step, place] = digits[rounded.border[place]]
        for row in range(len(right)):
            carry, last = 0, exact.limb_ends[row + 1] - 1
            for limb in range(exact.limb_ends[row], last + 1):
                carry += remainder[limb] << shift
                for term in range(exact.ends[limb], exact.ends[limb + 1]):
                    carry -= exact.limbs[term] * digits[exact.columns[term]]
                remainder[limb] = carry if limb == last else carry & ((1 << LIMB) - 1)
                carry >>= LIMB
    return True


def _ends(owners: Array, count: int) -> Array:
    return np.searchsorted(owners, np.arange(count + 1)).astype(np.uint32)


def _joined(digits: list[int]) -> Number:
    if len(digits) == 1:
        return mpz(digits[0])
    half = len(digits) // 2
    return (_joined(digits[:half]) << DIGIT * (len(digits) - half)) + _joined(digits[half:])


class Refinement:
    """Twice the values of the border, which keeps a shared win whole, as ever more digits."""

    def __init__(self, equations: Equations) -> None:
        board, blocks = equations.board, equations.blocks
        order = [at for block in blocks for at in dict.fromkeys(block[:2])]
        place = np.full(board.size + 3, -1)
        place[order] = range(len(order))
        turns = [equations.turns[position] for position in order]
        # Each row's terms: its wipe, then each way to end the turn.
        links = np.array(
            [*chain(*([equations.wiped.get(at, board.size), *equations.next[at]] for at in order))]
        )
        ways = np.array([*chain(*((turn.wipe, *turn.ways) for turn in turns))], object) * board.sign
        counts = np.array([1 + len(turn.ways) for turn in turns])
        rows, firsts = np.repeat(np.arange(len(order)), counts), np.cumsum(counts) - counts
        totals = np.array([turn.total for turn in turns], object)
        finished = np.maximum(links - board.size, 0)
        right = 2 * board.base * totals + np.add.reduceat(ways * finished, firsts)
        live, border = links < board.size, place[equations.border]
        self._keep_exact(rows[live], place[links[live]], -ways[live], totals, right)

        chances = np.where(live, (ways / totals[rows]).astype(float), 0)
        partner, scale = np.zeros(len(order)), np.ones(len(order))
        for first, second, there, _, determinant in blocks:
            total = equations.turns[first].total
            partner[place[first]] = there / total if first != second else 0
            pair_total = total * (equations.turns[second].total if first != second else 1)
            scale[place[first]] = pair_total / determinant
        earlier = live & (place[links] < rows)
        earlier[firsts] = False
        self.rounded = Rounded(
            _ends(rows[earlier], len(order)),
            place[links[earlier]].astype(np.uint32),
            chances[earlier],
            partner,
            scale,
            chances[firsts],
            np.searchsorted(equations.border, links[firsts] * live[firsts]).astype(np.uint32),
            border,
        )
        unit, nothing = np.eye(len(border)), np.zeros(len(order))
        response = [_substitute(self.rounded, nothing, given)[border] for given in unit]
        try:
            self.inverse = np.linalg.inv(unit - np.array(response).T)
        except np.linalg.LinAlgError:
            raise InputError(TOO_LONG) from None
        self.digits = np.zeros((0, len(border)), np.int64)
        self._extend(1, shift=0)

    def _keep_exact(
        self, rows: Array, columns: Array, ways: Array, totals: Array, right: Array
    ) -> None:
        diagonal = np.arange(len(totals))
        rows, columns, ways = (
            np.concatenate(pair) for pair in ((rows, diagonal), (columns, diagonal), (ways, totals))
        )
        lengths = np.array([total.bit_length() // LIMB + 1 for total in totals])
        limb_ends = np.concatenate([[0], np.cumsum(lengths)])
        self.remainder, pieces = np.zeros(limb_ends[-1], np.int64), []
        signs, rest, mask = np.sign(ways).astype(np.int64), abs(ways), (1 << LIMB) - 1
        for limb in range(lengths.max()):
            long = np.flatnonzero(lengths > limb)
            part = right[long] >> LIMB * limb
            self.remainder[limb_ends[long] + limb] = np.where(
                lengths[long] > limb + 1, part & mask, part
            )
            pieces.append([limb_ends[rows] + limb, columns, signs * (rest & mask).astype(np.int64)])
            rest = rest >> LIMB
            more = np.flatnonzero(rest)
            rows, columns, signs, rest = rows[more], columns[more], signs[more], rest[more]
        terms = np.concatenate(pieces, axis=1)
        owners, columns, limbs = terms[:, np.argsort(terms[0], kind="stable")]
        sparse = _ends(owners, limb_ends[-1]), columns.astype(np.uint32), limbs.astype(np.int32)
        self.exact = Exact(limb_ends, *sparse, totals.astype(float))

    def _extend(self, count: int, shift: int) -> None:
        found = np.zeros((count, len(self.inverse)), np.int64)
        if not _refine(self.rounded, self.exact, self.inverse, self.remainder, found, shift):
            raise InputError(TOO_LONG)
        self.digits = np.concatenate([self.digits, found])

    def refine(self, bits: int) -> int:
        """Go on to at least this many bits after the point, and return how many there are."""
        while (missing := bits // DIGIT + 2 - len(self.digits)) > 0:
            self._extend(min(missing, DIGITS_PER_CALL), DIGIT)
            progress.report("Finding digits", len(self.digits) * DIGIT * 3 // 10)
        return DIGIT * (len(self.digits) - 1) + 1

    def value(self, place: int) -> Number:
        """A border value in fixed point, to within 2 units."""
        return _joined(self.digits[:, place].tolist())
