"""Compiled steps that follow best play forward from the start."""

import numpy as np

from dicerules.solve.compiling import compiled
from dicerules.solve.scorecard.kernel import Array, Entries, Keeps, Table, successor

HALF = 31
"""A bounded chance is a whole number of units of 2 ** -(2 * HALF), rounded down."""


@compiled
def endings(
    keeps: Keeps, entries: Entries, table: Table, cards: Array, uppers: Array, choices: Array
) -> Array:
    """A row for each way that a turn ends: state, ending, ways, next card, its slot."""
    first_roll, count = len(keeps.larger), 0
    found = np.empty((len(cards) * len(entries.box), 5), np.int64)
    for state in range(len(cards)):
        landed = keeps.ways.astype(np.int64)
        for rerolls in range(keeps.rerolls, 0, -1):
            kept = np.zeros(len(keeps.scale), np.int64)
            for roll in range(len(landed)):
                keep = choices[state, rerolls, roll]
                kept[keep] += landed[roll] * keeps.scale[keep]
            for smaller in range(first_roll):
                for face in range(len(keeps.faces) if kept[smaller] else 0):
                    kept[keeps.larger[smaller, face]] += kept[smaller]
            landed = kept[first_roll:]
        ways = np.zeros(len(entries.box), np.int64)
        for roll in range(len(landed)):
            ways[choices[state, 0, roll]] += landed[roll]
        for entry in range(len(ways)):
            if ways[entry]:
                card, slot, ending = successor(table, entries, entry, cards[state], uppers[state])
                row = found[count]
                row[0], row[1], row[2], row[3], row[4] = state, ending, ways[entry], card, slot
                count += 1
    return found[:count].copy()


@compiled
def add_shifted(
    source: Array, target: Array, starts: Array, ends: Array, places: Array, chances: Array
) -> None:
    """Add each `source[start:end]` times its chance into `target` at its place, rounding down."""
    half, low = np.uint64(HALF), np.uint64((1 << HALF) - 1)
    for step in range(len(starts)):
        coarse, fine = np.uint32(chances[step] >> half), np.uint32(chances[step] & low)
        part, into = source[starts[step] : ends[step]], target[places[step] :]
        for at in range(len(part)):
            top, bottom = np.uint32(part[at] >> half), np.uint32(part[at] & low)
            into[at] += top * coarse + (top * fine + bottom * coarse >> half)
