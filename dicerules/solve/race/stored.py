"""A race's results in the cache."""

from collections.abc import Callable, Iterable

from gmpy2 import from_binary, mpz, to_binary

import dicerules.solve.cache as cache


def packed(numbers: Iterable[int]) -> list[bytes]:
    return [to_binary(mpz(number)) for number in numbers]


def unpacked(sections: Iterable[memoryview]) -> list[int]:
    return [int(from_binary(bytes(section))) for section in sections]


def remembered(name: str | None, compute: Callable[[], list[int]]) -> list[int]:
    """The numbers stored under a name, computed if they are not. None leaves the cache alone."""
    if name and (sections := cache.read(name)):
        return unpacked(sections)
    numbers = compute()
    if name:
        cache.write(name, packed(numbers))
    return numbers
