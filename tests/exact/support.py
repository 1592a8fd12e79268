"""Bridges from the package's values to the oracle's, and a check of refusals."""

from fractions import Fraction

import pytest
from hypothesis import strategies as st

from dicerules import InputError


def frac(value):
    return Fraction(value.p, value.q)


def chances(distribution):
    return {outcome: frac(chance) for outcome, chance in distribution.items()}


def icepool_chances(pool):
    return {outcome: Fraction(ways, pool.denominator()) for outcome, ways in pool.items() if ways}


def refusal(function, *args, **kwargs):
    """The message of the InputError that the call must raise."""
    with pytest.raises(InputError) as caught:
        function(*args, **kwargs)
    return str(caught.value)


def weights(least=-4, most=9, sides=6):
    """Weighted dice with gaps between faces, and fair ones, which take shortcuts of their own."""
    faces = st.integers(least, most)
    weighted = st.dictionaries(faces, st.integers(1, 5), min_size=1, max_size=sides)
    fair = st.builds(dict.fromkeys, st.sets(faces, min_size=1, max_size=sides), st.integers(1, 3))
    return weighted | fair
