"""Compiled steps that follow best play forward from the start."""

import numpy as np
from numpy.typing import NDArray

from dicerules.solve.compiling import compiled, inlined
from dicerules.solve.scorecard.compiled.arrays import (
    Entries,
    Indexes,
    Ints,
    Keeps,
    Layout,
    successor,
)

Chances = NDArray[np.uint64]
HALF = 31
"""A bounded chance is a whole number of units of 2 ** -(2 * HALF), rounded down."""


@inlined
def _last_rolls(keeps: Keeps, choices: Indexes) -> Ints:
    """The ways to end a turn on each roll, given the keep chosen for each [rerolls, roll]."""
    first_roll = len(keeps.larger)
    landed = keeps.ways.astype(np.int64)
    for rerolls in range(keeps.rerolls, 0, -1):
        kept = np.zeros(len(keeps.scale), np.int64)
        for roll in range(len(landed)):
            keep = choices[rerolls, roll]
            kept[keep] += landed[roll] * keeps.scale[keep]
        for keep in range(first_roll):
            if kept[keep]:
                for face in range(len(keeps.faces)):
                    kept[keeps.larger[keep, face]] += kept[keep]
        landed = kept[first_roll:]
    return landed


@compiled
def endings(
    keeps: Keeps, entries: Entries, layout: Layout, cards: Ints, uppers: Ints, choices: Indexes
) -> Ints:
    """A row for each way that a turn ends: state, ending, ways, next card, its slot."""
    found = np.empty((len(cards) * len(entries.box), 5), np.int64)
    count = 0
    for state in range(len(cards)):
        last_rolls = _last_rolls(keeps, choices[state])
        ways = np.zeros(len(entries.box), np.int64)
        for roll in range(len(last_rolls)):
            ways[choices[state, 0, roll]] += last_rolls[roll]
        for entry in range(len(ways)):
            if ways[entry]:
                card, slot, ending = successor(layout, entries, entry, cards[state], uppers[state])
                row = found[count]
                row[0], row[1], row[2], row[3], row[4] = state, ending, ways[entry], card, slot
                count += 1
    return found[:count].copy()


@compiled
def add_shifted(
    source: Chances, target: Chances, starts: Ints, ends: Ints, places: Ints, chances: Chances
) -> None:
    """Add each `source[start:end]` times its chance into `target` at its place, rounding down."""
    half = np.uint64(HALF)
    low_half = np.uint64((1 << HALF) - 1)
    for step in range(len(starts)):
        chance_high = np.uint32(chances[step] >> half)
        chance_low = np.uint32(chances[step] & low_half)
        part = source[starts[step] : ends[step]]
        into = target[places[step] :]
        for index in range(len(part)):
            high = np.uint32(part[index] >> half)
            low = np.uint32(part[index] & low_half)
            # The product of the two low halves is less than a unit, and is dropped.
            cross_terms = high * chance_low + low * chance_high
            into[index] += high * chance_high + (cross_terms >> half)
