"""The values of a policy: within proved bounds, or exactly."""

from dataclasses import dataclass

from gmpy2 import mpz

from dicerules.errors import InputError
from dicerules.solve.race.board import Turn
from dicerules.solve.race.equations import Equations, Number

BOUND_BITS = 220
SURE_BITS = 64
# With no border, an equation is missed only by rounding down the two values of its block.
ROUNDING = 2
MAX_EXACT_BITS = 3_000_000
MAX_EXACT_BYTES = 3_000_000_000


@dataclass(frozen=True)
class Values:
    """A numerator for each position, each within `error` of the truth. The last is `one`."""

    numerators: list[Number]
    error: int = 0
    residual: int = 0

    @property
    def one(self) -> Number:
        return self.numerators[-1]


def enclose(equations: Equations) -> Values:
    """Values that miss their equations by r are within r times the game's length of the truth."""
    board = equations.board
    bits = BOUND_BITS + board.turns_bound.bit_length()
    if equations.border:
        from dicerules.solve.race.refinement import Refinement

        refinement = Refinement(equations)
        border = equations.blank(1 << refinement.refine(bits))
        for place, position in enumerate(equations.border):
            border[position] = int(refinement.value(place))
    else:
        border = equations.blank(1 << bits)
    values = equations.substitute(border)
    residual = equations.largest_residual(values) if equations.border else ROUNDING
    return Values(values, residual * board.turns_bound, residual)


def _denominator_near(value: Number, bits: int, error: Number) -> Number | None:
    """The denominator of a fraction suspiciously close to `value / 2 ** bits`, by Euclid."""
    before, remainder, last, denominator = mpz(1) << bits, value % (mpz(1) << bits), 0, mpz(1)
    room = error.bit_length() + 1
    while remainder.bit_length() > denominator.bit_length() + room:
        quotient, rest = divmod(before, remainder)
        before, remainder = remainder, rest
        last, denominator = denominator, quotient * denominator + last
    return denominator if 2 * denominator.bit_length() + room + SURE_BITS < bits else None


def guess_border(equations: Equations) -> list[Number]:
    """The border's numerators, then their denominator. Only substitution confirms them."""
    if not equations.border:
        return [1]
    from dicerules.solve.race.refinement import Refinement

    refinement, wanted = Refinement(equations), 512
    common, place = mpz(1), 0
    while place < len(equations.border):
        bits = refinement.refine(wanted)
        if bits > MAX_EXACT_BITS:
            raise InputError("The exact fraction has over 450,000 digits, which is the limit.")
        if factor := _denominator_near(refinement.value(place) * common, bits, 2 * common):
            common, place = common * factor, place + 1
        else:
            wanted = bits * 5 // 4
    places = range(len(equations.border))
    return [*((refinement.value(at) * common >> bits - 1) + 1 >> 1 for at in places), common]


def solve_exactly(equations: Equations, wanted: set[int] | None, guess: list[Number]) -> Values:
    """Exact values of the `wanted` positions, or of all, from a guess at the border."""
    scale = equations.denominator()
    border = equations.blank(guess[-1] * scale)
    for position, numerator in zip(equations.border, guess, strict=False):
        border[position] = numerator * scale
    if wanted is None and len(equations.order) * border[-1].bit_length() > 8 * MAX_EXACT_BYTES:
        raise InputError("The exact values of all positions take over 3 GB, which is the limit.")
    values = equations.substitute(border, wanted and wanted | set(equations.border))
    if any(values[position] != border[position] for position in equations.border):
        raise ArithmeticError("The guessed fractions do not satisfy the equations.")
    return Values(values)


def holding_now(turn_total: int) -> Turn:
    return Turn(1, (turn_total,), (1,), 0)
