"""One denominator for all the exact values of a policy.

Solving a block divides by its determinant. So a value's denominator is its block's determinant,
times the denominators of the values that it depends on. Each factor is then needed as often as it
occurs along one chain of blocks, which is far less often than it occurs in all.
"""

from collections import Counter
from functools import lru_cache

import numpy as np
from gmpy2 import mpz, remove

from dicerules.solve.race.equations import Block, Equations

# The primes that can divide a number of sides.
SMALL_PRIMES = [n for n in range(2, 100) if all(n % smaller for smaller in range(2, n))]


@lru_cache(maxsize=100_000)
def _factors(determinant: int) -> list[tuple[int, int]]:
    """Small primes with their powers, and then whatever is left."""
    factors = []
    rest = determinant
    for prime in SMALL_PRIMES:
        if rest % prime == 0:
            rest, power = remove(rest, prime)
            factors.append((prime, int(power)))
    return factors if rest == 1 else [*factors, (int(rest), 1)]


def _depends_on(equations: Equations, block: Block) -> list[int]:
    targets = equations.of[block.first].targets
    return targets if block.second is None else targets + equations.of[block.second].targets


def common_denominator(equations: Equations) -> int:
    """An even number that makes every division in `substitute` exact, if the border is whole."""
    uses: Counter[int] = Counter()
    for determinant, blocks in Counter(block.determinant for block in equations.blocks).items():
        for factor, power in _factors(determinant):
            uses[factor] += power * blocks
    column_of = {factor: column for column, factor in enumerate(uses)}
    # powers[row_of[position], column]: how often the factor is needed for that position's value.
    row_of = np.zeros(len(equations.blank(2)), np.intp)
    smallest_type = np.min_scalar_type(max(uses.values(), default=0))
    powers = np.zeros((len(equations.blocks) + 1, len(column_of)), smallest_type)
    for row, block in enumerate(equations.blocks, start=1):
        earlier_rows = row_of.take(_depends_on(equations, block))
        needed = powers.take(earlier_rows, axis=0).max(axis=0, initial=0, out=powers[row])
        for factor, power in _factors(block.determinant):
            needed[column_of[factor]] += power
        for position in block.positions:
            row_of[position] = row
    product = mpz(2)
    for factor, power in zip(column_of, powers.max(axis=0).tolist(), strict=True):
        product *= mpz(factor) ** power
    return product  # type: ignore[no-any-return]
