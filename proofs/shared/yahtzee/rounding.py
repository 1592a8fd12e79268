"""From a computed double to proved bounds. `spec/manual/trust.md` has the argument.

Every double here comes from numbers that are not negative, by sums, products, division by 6 and
maxima. If no input passes through more than n roundings, the relative error is below n / 2^52.
"""

from sympy import Rational

from dicerules.exact import Enclosure

BACKWARD_ROUNDINGS = 2**11
"""A turn adds two gains, and averages 15 dice in 6 operations each: 13 * 92 in a game."""
FORWARD_ROUNDINGS = 2**17
"""In a turn, a chance joins sums of under 2,000 terms in all, and then one of under 6,000 for the
state that follows: 13 * 8,000 in a game. A last sum, over one card's states, has under 8,000."""
PRECISION = 2**52
SAME_WITHIN = BACKWARD_ROUNDINGS / PRECISION
"""Two moves whose worths differ by a smaller share than this are taken to tie."""


def enclosed(computed: float, roundings: int) -> Enclosure:
    """Bounds on the exact result of a calculation that gave this double."""
    middle = Rational(*float(computed).as_integer_ratio())
    error = middle * Rational(roundings, PRECISION)
    return Enclosure(middle - error, middle + error)
