"""The closed forms that the theorems prove and tie to the library.

n counts dice, s sides, r rolls, k dice of one face, and b the points that are banked.
"""

from functools import cache

from sympy import Expr, ImmutableMatrix, Rational, binomial, cancel, factor, summation

from proofs.shared.alike import any_face, first_roll
from proofs.shared.one_die import best_mean
from proofs.shared.pig import DOUBLE_ONES
from proofs.shared.scores import FACES, SIDES
from proofs.theorems._symbolic import b, f, k, n, r, s, x

MISS = (s - 1) / s
"""The chance that one die avoids one given face."""


@cache
def safe_sum(power: int = 1) -> Expr:
    """The sum of the faces from 2 to s, or of their squares."""
    return factor(summation(f**power, (f, 2, s)))


def safe_die() -> Expr:
    """x^2 + ... + x^s, for x other than 1."""
    return (x ** (s + 1) - x**2) / (x - 1)


def hog_bust() -> Expr:
    return 1 - MISS**n


def hog_generating_function() -> Expr:
    return hog_bust() + (safe_die() / s) ** n


def hog_mean() -> Expr:
    return MISS**n * n * factor(safe_sum() / (s - 1))


def hog_mean_square() -> Expr:
    mean, square = (cancel(safe_sum(power) / (s - 1)) for power in (1, 2))
    return MISS**n * factor(n * square + n * (n - 1) * mean**2)


def hog_variance() -> Expr:
    return hog_mean_square() - hog_mean() ** 2


def exactly_ones(ones: int) -> Expr:
    """The chance of so many 1s among n dice."""
    return binomial(n, ones).expand(func=True).factor() * MISS**n / (s - 1) ** ones


def hog_wipe() -> Expr:
    return 1 - MISS**n * sum(exactly_ones(ones) / MISS**n for ones in range(3))


def pig_break_even() -> Expr:
    """The turn total at which one more roll neither gains nor loses on average."""
    return safe_sum()


def two_dice_pig_break_even() -> Expr:
    return (factor(2 * (s - 1) * safe_sum()) - b) / (2 * s - 1)


def big_pig_break_even() -> Expr:
    return (2 * s * safe_sum() + DOUBLE_ONES) / (2 * s - 2)


def exactly_of_a_face() -> Expr:
    return binomial(n, k) * (1 - MISS**r) ** k * MISS ** (r * (n - k))


@cache
def largest_set_chances() -> list[Expr]:
    """The chance of each size of the largest set after r rolls, from the matrix's eigenvectors."""
    vectors, values = any_face().diagonalize(sort=True)
    before, after = ImmutableMatrix([first_roll()]) * vectors, vectors.inv()
    places = range(values.rows)
    return [
        sum(before[e] * after[e, size] / values[e, e] * values[e, e] ** r for e in places)
        for size in places
    ]


def settled_rolls() -> int:
    """The fewest rolls that are worth more than the second highest face."""
    rolls = 1
    while best_mean(rolls) <= FACES[-2]:
        rolls += 1
    return rolls


def one_die_mean() -> Expr:
    """The best mean of one die with r rolls, from `settled_rolls()` on."""
    start = settled_rolls()
    return SIDES - (SIDES - best_mean(start)) * Rational(SIDES - 1, SIDES) ** (r - start)
