"""Solve equations that have a border to any precision, as in long division.

Floats propose the next digit of every value. What those digits leave over in each equation is kept
exactly, and shifted up to become the next problem. So the floats never count: a bad digit only
leaves a larger remainder, and the caller checks the result against the equations.

A digit has `DIGIT_BITS` bits. An equation's weights can be longer than a machine word, so they and
its remainder are cut into *limbs* of `LIMB_BITS` bits, lowest first.
"""

from typing import NamedTuple

import numpy as np
from gmpy2 import mpz
from numpy.typing import NDArray

from dicerules import progress
from dicerules.errors import InputError
from dicerules.model.race import Ints
from dicerules.solve.compiling import compiled_roughly
from dicerules.solve.race.equations import Equations
from dicerules.solve.race.policy import Floats
from dicerules.solve.race.rough import (
    TOO_LONG,
    Indexes,
    RoughEquations,
    rough_equations,
    row_ends,
    solve_roughly,
)
from dicerules.solve.race.terms import LongInts, TermList, list_terms

LIMB_BITS = 18
LIMB_MASK = (1 << LIMB_BITS) - 1
DIGIT_BITS = 2 * LIMB_BITS
DIGITS_PER_CALL = 200
# A total must fit in a float.
MAX_TOTAL_BITS = 950


class LimbEquations(NamedTuple):
    """The left sides, `total * value - terms`, as a sparse matrix with a row for each limb."""

    limb_ends: Ints
    """Equation i has the limbs from `limb_ends[i]` up to `limb_ends[i + 1]`."""
    term_ends: Indexes
    columns: Indexes
    weights: NDArray[np.int32]
    totals: Floats


@compiled_roughly
def _rough_remainders(exact: LimbEquations, remainder: Ints) -> Floats:
    """Each equation's remainder, divided by its total."""
    rough = np.zeros(len(exact.totals))
    for row in range(len(rough)):
        joined = 0.0
        for limb in range(exact.limb_ends[row + 1] - 1, exact.limb_ends[row] - 1, -1):
            joined = joined * (1 << LIMB_BITS) + remainder[limb]
        rough[row] = joined / exact.totals[row]
    return rough


@compiled_roughly
def _take_away(exact: LimbEquations, remainder: Ints, digits: Ints, shift: int) -> None:
    """Shift each remainder up, and subtract what these digits account for."""
    for row in range(len(digits)):
        top_limb = exact.limb_ends[row + 1] - 1
        carry = 0
        for limb in range(exact.limb_ends[row], top_limb + 1):
            carry += remainder[limb] << shift
            for term in range(exact.term_ends[limb], exact.term_ends[limb + 1]):
                carry -= exact.weights[term] * digits[exact.columns[term]]
            remainder[limb] = carry if limb == top_limb else carry & LIMB_MASK
            carry >>= LIMB_BITS


@compiled_roughly
def _find_digits(
    rough: RoughEquations, exact: LimbEquations, remainder: Ints, found: Ints, shift: int
) -> bool:
    """Fill `found` with the border's next digits. False if the floats are too rough to help."""
    digits = np.zeros(len(exact.totals), np.int64)
    for step in range(len(found)):
        left_over = solve_roughly(rough, _rough_remainders(exact, remainder))
        for row in range(len(digits)):
            # After the whole part, what is left of each value must be less than a unit or two.
            if shift and not -2 < left_over[row] < 2:
                return False
            digits[row] = np.rint(left_over[row] * (1 << shift))
        for place in range(len(rough.border)):
            found[step, place] = digits[rough.border[place]]
        _take_away(exact, remainder, digits, shift)
    return True


def _in_limbs(numbers: LongInts, limb_ends: Ints) -> Ints:
    """Each number cut into its limbs. The top limb keeps the sign and all that is left."""
    limbs = np.zeros(limb_ends[-1], np.int64)
    lengths = np.diff(limb_ends)
    for limb in range(lengths.max()):
        rows = np.flatnonzero(lengths > limb)
        shifted = numbers[rows] >> (LIMB_BITS * limb)
        is_top = lengths[rows] == limb + 1
        limbs[limb_ends[rows] + limb] = np.where(is_top, shifted, shifted & LIMB_MASK)
    return limbs


def _limb_equations(terms: TermList) -> LimbEquations:
    lengths = [total.bit_length() // LIMB_BITS + 1 for total in terms.totals]
    limb_ends = np.concatenate([[0], np.cumsum(lengths)])
    diagonal = np.arange(len(terms.totals))
    rows = np.concatenate([terms.rows, diagonal])
    columns = np.concatenate([terms.columns, diagonal]).astype(np.uint32)
    weights = np.concatenate([-terms.weights, terms.totals])
    signs = np.sign(weights).astype(np.int32)

    # Peel one limb at a time off each weight that has any left.
    limb_rows = limb_ends[rows]
    rest = abs(weights)
    pieces = []
    while len(rest):
        pieces.append((limb_rows, columns, signs * (rest & LIMB_MASK).astype(np.int32)))
        rest = rest >> LIMB_BITS
        more = np.flatnonzero(rest)
        limb_rows, columns, signs, rest = (
            limb_rows[more] + 1,
            columns[more],
            signs[more],
            rest[more],
        )

    all_rows, all_columns, all_limbs = map(np.concatenate, zip(*pieces, strict=True))
    order = np.argsort(all_rows, kind="stable")
    term_ends = row_ends(all_rows[order], limb_ends[-1])
    totals = terms.totals.astype(float)
    return LimbEquations(limb_ends, term_ends, all_columns[order], all_limbs[order], totals)


def _joined(digits: list[int]) -> int:
    """The number with these digits, highest first. Halving keeps it quick for long ones."""
    if len(digits) == 1:
        return mpz(digits[0])  # type: ignore[no-any-return]
    half = len(digits) // 2
    high, low = _joined(digits[:half]), _joined(digits[half:])
    return (high << (DIGIT_BITS * (len(digits) - half))) + low


class Refinement:
    """The values of the border, as ever more digits."""

    def __init__(self, equations: Equations) -> None:
        terms = list_terms(equations)
        if max(terms.totals).bit_length() > MAX_TOTAL_BITS:
            raise InputError("The chances in one turn are too fine to solve where totals can fall.")
        self._rough = rough_equations(equations, terms)
        self._exact = _limb_equations(terms)
        self._remainder = _in_limbs(terms.doubled_constants, self._exact.limb_ends)
        self._digits = np.zeros((0, len(equations.border)), np.int64)
        self._extend(1, shift=0)

    def _extend(self, count: int, shift: int) -> None:
        found = np.zeros((count, self._digits.shape[1]), np.int64)
        if not _find_digits(self._rough, self._exact, self._remainder, found, shift):
            raise InputError(TOO_LONG)
        self._digits = np.concatenate([self._digits, found])

    @property
    def _fraction_bits(self) -> int:
        # The first digit is the whole part, and the constants were doubled.
        return DIGIT_BITS * (len(self._digits) - 1) + 1

    def refine(self, bits: int) -> int:
        """Go on to more than this many bits after the point, and return how many there are."""
        while self._fraction_bits <= bits:
            missing = (bits - self._fraction_bits) // DIGIT_BITS + 1
            self._extend(min(missing, DIGITS_PER_CALL), DIGIT_BITS)
            progress.report("Finding digits", self._fraction_bits * 3 // 10)
        return self._fraction_bits

    def value(self, place: int) -> int:
        """A border value in fixed point, to within 2 units."""
        return _joined(self._digits[:, place].tolist())
