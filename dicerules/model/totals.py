"""The totals that a run of throws can add up to."""

from collections.abc import Callable, Collection, Iterator
from heapq import heappop, heappush

from dicerules.errors import InputError


def reachable_totals(
    steps: Collection[int], goes_on: Callable[[int], bool], start: int = 0
) -> Iterator[int]:
    """Each total that steps lead to from `start`, lowest first, as far as play `goes_on`."""
    waiting = [start]
    seen = {start}
    while waiting:
        total = heappop(waiting)
        yield total
        if goes_on(total):
            for step in steps:
                if total + step not in seen:
                    seen.add(total + step)
                    heappush(waiting, total + step)


def totals_up_to(steps: Collection[int], most: int) -> list[int]:
    """The totals from 0 to `most` that steps can add up to."""
    totals = reachable_totals(steps, goes_on=lambda total: total < most)
    return [total for total in totals if total <= most]


def refuse_impossible(total: int, steps: Collection[int], what: str) -> None:
    if total not in totals_up_to(steps, total):
        listed = ", ".join(map(str, sorted(steps)))
        raise InputError(f"A {what} of {total} is impossible: a roll adds {listed}.")
