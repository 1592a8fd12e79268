"""Exact numbers as rows of 64-bit words.

All but the last word of a row are the *limbs* of a numerator, lowest first, with enough spare bits
to add up every roll. The last is a *key*: the same value cut down to one word, and never more than
a known margin too small. Keys that are further apart than that settle a comparison. Closer ones
are settled by the limbs. Nothing here is a float.

Rows lie end to end in one flat array. `spec/methods/scorecard.md` proves the margins.
"""

from typing import NamedTuple

import numpy as np

from dicerules.solve.compiling import inlined
from dicerules.solve.scorecard.compiled.arrays import Ints, at
from dicerules.solve.scorecard.compiled.lanes import Lanes, moved_up, splat
from dicerules.solve.scorecard.sizes import LANES, WORD_BITS, WORD_BYTES

CACHE_LINE_BYTES = 64


class RowFormat(NamedTuple):
    """How numbers are held during one level: the turns with the same number of open boxes."""

    width: int
    """The words in a row."""
    next_width: int
    """The words in a row of this level's results, as the level solved next reads them."""
    limb_bits: int
    """The bits of a numerator that one limb stands for."""
    index_bits: int
    """The low bits of a keep's key that give way to the keep's own number."""
    margin: int
    """The keys of two ways to fill a box settle which is better, if they differ by more."""
    keep_margin: int
    """The same for the keys of two keeps."""
    gains: Ints
    """A row for each different number of points that a turn can gain."""


@inlined
def low_bits(count: int) -> int:
    """The mask that keeps a word's lowest `count` bits."""
    return (1 << count) - 1


@inlined
def spare_bits(form: RowFormat) -> int:
    """What a key is shifted down by after each reroll, to make room for the next sums."""
    return WORD_BITS - form.limb_bits


@inlined
def key_at(form: RowFormat, row: int) -> int:
    """The index of a row's key, which is its last word."""
    return at(row * form.width + form.width - 1)


@inlined
def compare(rows: Ints, form: RowFormat, row: int, scale: int, rival: int, rival_scale: int) -> int:
    """A number with the exact sign of `row` times its scale, minus `rival` times its scale."""
    # Long subtraction, lowest limb first. Of the digits, it matters only whether all are 0.
    carry = 0
    any_digit = 0
    for limb in range(form.width - 1):
        carry += rows[at(row * form.width + limb)] * scale
        carry -= rows[at(rival * form.width + limb)] * rival_scale
        any_digit |= carry & low_bits(form.limb_bits)
        carry >>= form.limb_bits
    # No digit is negative, and a carry out of the top limb outweighs them all.
    return carry if carry else any_digit


@inlined
def carried(limbs: Lanes, overflow_below: Lanes, limb_bits: int) -> tuple[Lanes, Lanes]:
    """Move each limb's overflow one limb up, which makes room for more sums.

    A long row takes several calls. The second result of each is `overflow_below` for the next.
    """
    overflow = limbs >> splat(limb_bits)
    kept = limbs & splat(low_bits(limb_bits))
    return kept + moved_up(overflow_below, overflow), overflow


@inlined
def zeroed_rows(count: int, width: int) -> Ints:
    """Rows that start on a cache line, so that no load of eight words spans two."""
    room = np.zeros(count * width + LANES, np.int64)
    address = np.int64(room.ctypes.data)
    bytes_to_next_line = -address % CACHE_LINE_BYTES
    start = bytes_to_next_line // WORD_BYTES
    return room[start : start + count * width]
