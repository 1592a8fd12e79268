"""Compile a function with numba, once if the result can be kept."""

from typing import Any, TypeVar

from numba import njit

F = TypeVar("F")


def compiled(function: F, **options: Any) -> F:
    options |= {"nogil": True, "error_model": "numpy"}
    try:
        made: F = njit(function, cache=True, **options)
    except RuntimeError:
        # numba refuses to cache where neither the package nor the home folder can be written.
        made = njit(function, **options)
    return made
