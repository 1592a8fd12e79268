"""Share compiled work among the processor's cores."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import numpy as np

from dicerules.solve.scorecard.compiled.arrays import Ints

T = TypeVar("T")
ROWS_PER_TASK = 1500


def in_parts(work: Callable[[Ints], T], rows: Ints, threads: int | None) -> list[T]:
    """Do the work on the rows, in parts small enough for Ctrl-C to act at once."""
    parts = np.array_split(rows, len(rows) // ROWS_PER_TASK + 1)
    with ThreadPoolExecutor(threads or os.cpu_count()) as pool:
        return list(pool.map(work, parts))
