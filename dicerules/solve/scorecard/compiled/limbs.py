"""Exact numbers as rows of 64-bit words.

All but the last word of a row are the *limbs* of a numerator, lowest first, with enough spare bits
to add up every roll. The last is a *key*: the same value cut down to one word, and never more than
a known margin too small. Keys that are further apart than that settle a comparison. Closer ones
are settled by the limbs. Nothing here is a float.
"""

from typing import NamedTuple

import numpy as np

from dicerules.solve.compiling import inlined
from dicerules.solve.scorecard.compiled.arrays import Ints, at
from dicerules.solve.scorecard.compiled.lanes import Lanes, moved_up, splat
from dicerules.solve.scorecard.sizes import LANES, WORD_BITS, WORD_BYTES

CACHE_LINE_BYTES = 64


class RowFormat(NamedTuple):
    """How numbers are held during the turns of one level."""

    width: int
    """The words in a row."""
    next_width: int
    """The words in a row of this level's results, which the level before it reads."""
    limb_bits: int
    index_bits: int
    """The low bits of a keep's key that give way to the keep's own number."""
    margin: int
    keep_margin: int
    gains: Ints
    """A row for each different gain."""


@inlined
def low_bits(count: int) -> int:
    return (1 << count) - 1


@inlined
def spare_bits(form: RowFormat) -> int:
    """What a key is shifted down by after each reroll, to make room for the next sums."""
    return WORD_BITS - form.limb_bits


@inlined
def key_at(form: RowFormat, row: int) -> int:
    """Where a row's key is."""
    return at(row * form.width + form.width - 1)


@inlined
def compare(rows: Ints, form: RowFormat, a: int, a_scale: int, b: int, b_scale: int) -> int:
    """A number with the exact sign of row `a` times its scale, minus row `b` times its scale."""
    carry = 0
    any_low_bits = 0
    for limb in range(form.width - 1):
        carry += rows[at(a * form.width + limb)] * a_scale
        carry -= rows[at(b * form.width + limb)] * b_scale
        any_low_bits |= carry & low_bits(form.limb_bits)
        carry >>= form.limb_bits
    return carry if carry else any_low_bits


@inlined
def carried(limbs: Lanes, overflow_below: Lanes, limb_bits: int) -> tuple[Lanes, Lanes]:
    """Move each limb's overflow into the next. Also return the overflow, for the next lanes."""
    overflow = limbs >> splat(limb_bits)
    kept = limbs & splat(low_bits(limb_bits))
    return kept + moved_up(overflow_below, overflow), overflow


@inlined
def zeroed_rows(count: int, width: int) -> Ints:
    """Rows that start on a cache line, so that no load of eight words spans two."""
    room = np.zeros(count * width + LANES, np.int64)
    bytes_to_line = -np.int64(room.ctypes.data) & (CACHE_LINE_BYTES - 1)
    start = bytes_to_line // WORD_BYTES
    return room[start : start + count * width]
