"""The two special rules of Berkeley's Hog project, spring 2024."""

from math import isqrt

from dicerules.rules.ids import rule


def factor_count(number: int) -> int:
    """How many whole numbers divide this one, itself and 1 included."""
    small_factors = [factor for factor in range(1, isqrt(number) + 1) if number % factor == 0]
    large_factors = [number // factor for factor in small_factors]
    return len({*small_factors, *large_factors})


def next_prime(number: int) -> int:
    candidate = number + 1
    while factor_count(candidate) != 2:
        candidate += 1
    return candidate


@rule("cs61a-hog.turn.boar-brawl")
def boar_brawl(own: int, other: int) -> int:
    own_ones_digit = own % 10
    other_tens_digit = other // 10 % 10
    return max(3 * abs(other_tens_digit - own_ones_digit), 1)


@rule("cs61a-hog.turn.sus-fuss")
def sus_fuss(own: int, other: int) -> tuple[int, int]:
    if factor_count(own) in (3, 4):
        return next_prime(own), other
    return own, other
