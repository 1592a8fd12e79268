"""The values of a policy: within proved bounds, or exactly."""

from dataclasses import dataclass

from gmpy2 import mpz

from dicerules.errors import InputError
from dicerules.solve.race.denominator import common_denominator
from dicerules.solve.race.equations import Equations, Numerators

BOUND_BITS = 220
SURE_BITS = 64
FIRST_GUESS_BITS = 512
MAX_EXACT_BITS = 1_500_000
MAX_EXACT_BYTES = 3_000_000_000


class FractionTooLong(InputError):
    """The exact value is past a limit. Proved bounds can still be had."""


@dataclass(frozen=True)
class Values:
    """Each numerator, over `one`, is within `error` of the truth."""

    numerators: Numerators
    one: int
    error: int = 0
    residual: int = 0
    """By how much the numerators can miss their equations."""


@dataclass(frozen=True)
class BorderGuess:
    """Fractions that are probably the border's exact values. Only substitution confirms them."""

    numerators: list[int]
    denominator: int


def _residual_of_rounding(equations: Equations) -> int:
    """With no border, an equation is missed only by rounding down the two values of its block.

    That costs under 2 units, or under 3 if one of the two busts into an extra turn and the other
    does not. `spec/methods/race.md` proves both.
    """
    for block in equations.blocks:
        if block.second is not None:
            first, second = equations.of[block.first], equations.of[block.second]
            if first.sideways_weight * second.sideways_weight < 0:
                return 3
    return 2


def enclose(equations: Equations, turns_bound: int) -> Values:
    """Values that miss their equations by r are within r times the game's length of the truth."""
    bits = BOUND_BITS + turns_bound.bit_length()
    if not equations.border:
        numerators = equations.substitute(1 << bits, border=[])
        residual = _residual_of_rounding(equations)
        return Values(numerators, 1 << bits, residual * turns_bound, residual)
    from dicerules.solve.race.refinement import Refinement

    refinement = Refinement(equations)
    one = 1 << refinement.refine(bits)
    border = equations.blank(one)
    for place, position in enumerate(equations.border):
        border[position] = int(refinement.value(place))
    numerators = equations.substitute(one, border)
    residual = equations.largest_residual(one, numerators)
    return Values(numerators, one, residual * turns_bound, residual)


def _denominator_near(value: int, bits: int, error: int) -> int | None:
    """The denominator of a fraction suspiciously close to `value / 2 ** bits`, if there is one.

    Euclid's algorithm gives the continued fraction. Its remainder is how far each convergent is
    from the value, so stop once that is no more than the error explains.
    """
    dividend = mpz(1) << bits
    remainder = value % dividend
    earlier_denominator, denominator = 0, mpz(1)
    error_bits = error.bit_length() + 1
    while remainder.bit_length() > denominator.bit_length() + error_bits:
        quotient, next_remainder = divmod(dividend, remainder)
        dividend, remainder = remainder, next_remainder
        earlier_denominator, denominator = denominator, quotient * denominator + earlier_denominator
    # Any number is this close to some fraction with half as many digits. Ours must be shorter.
    is_suspicious = 2 * denominator.bit_length() + error_bits + SURE_BITS < bits
    return denominator if is_suspicious else None


def _round_to_nearest(fixed_point: int, fraction_bits: int) -> int:
    half = 1 << (fraction_bits - 1)
    return (fixed_point + half) >> fraction_bits


def _refuse_too_long(bits: int) -> None:
    if bits > MAX_EXACT_BITS:
        raise FractionTooLong("The exact fraction has over 450,000 digits, which is the limit.")


def guess_border(equations: Equations) -> BorderGuess:
    """Find ever more digits of the border's values, until each looks like a fraction."""
    if not equations.border:
        return BorderGuess([], 1)
    from dicerules.solve.race.refinement import Refinement

    refinement = Refinement(equations)
    bits = refinement.refine(FIRST_GUESS_BITS)
    denominator = mpz(1)
    places = range(len(equations.border))
    for place in places:
        # The values share most of their denominator, so look only for what is still missing.
        while not (
            factor := _denominator_near(
                refinement.value(place) * denominator, bits, 2 * denominator
            )
        ):
            _refuse_too_long(bits // 2)
            bits = refinement.refine(bits * 5 // 4)
        denominator *= factor
    numerators = [_round_to_nearest(refinement.value(at) * denominator, bits) for at in places]
    return BorderGuess(numerators, denominator)


def _refuse_too_large(equations: Equations, bits: int, forgetting: bool) -> None:
    held = len(equations.order)
    if forgetting:
        levels = int(equations.model.levels[-1])
        held = min(held, 2 * held * (equations.largest_gain + 1) // levels)
    if held * bits > 8 * MAX_EXACT_BYTES:
        raise FractionTooLong("The exact values take over 3 GB, which is the limit.")


def solve_exactly(equations: Equations, wanted: set[int] | None, guess: BorderGuess) -> Values:
    """Exact values of the `wanted` positions, or of all, from a guess at the border."""
    scale = common_denominator(equations)
    _refuse_too_long(scale.bit_length())
    one = guess.denominator * scale
    _refuse_too_large(equations, one.bit_length(), forgetting=wanted is not None)
    border = equations.blank(one)
    for position, numerator in zip(equations.border, guess.numerators, strict=True):
        border[position] = numerator * scale
    kept = None if wanted is None else wanted | set(equations.border)
    numerators = equations.substitute(one, border, kept)
    if any(numerators[position] != border[position] for position in equations.border):
        raise ArithmeticError("The guessed fractions do not satisfy the equations.")
    return Values(numerators, one)
