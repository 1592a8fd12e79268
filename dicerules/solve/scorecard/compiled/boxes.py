"""The end of a turn: give each roll the best box that it may take."""

import numpy as np

from dicerules.solve.compiling import inlined
from dicerules.solve.scorecard.compiled.arrays import (
    ROLLS_PER_WORD,
    Entries,
    Indexes,
    Ints,
    Layout,
    at,
    successor,
)
from dicerules.solve.scorecard.compiled.lanes import load, lowest_bit, splat, store
from dicerules.solve.scorecard.compiled.limbs import RowFormat, carried, compare, key_at
from dicerules.solve.scorecard.sizes import LANES


@inlined
def without_lowest_bit(bits: int) -> int:
    return bits & (bits - 1)


@inlined
def list_entries(entries: Entries, allowed: Ints, offers: Ints) -> Indexes:
    """The entries that a card allows. `offers` receives the rolls that may make each."""
    listed = np.empty(len(offers), np.uint32)
    count = 0
    for entry in range(len(offers)):
        any_roll = 0
        for word in range(offers.shape[1]):
            may_go_there = allowed[entries.full_value[entry], entries.box[entry], word]
            offers[entry, word] = entries.rolls[entry, word] & may_go_there
            any_roll |= offers[entry, word]
        listed[count] = entry
        count += any_roll != 0
    return listed[:count]


@inlined
def value_entries(
    layout: Layout,
    words: Ints,
    entries: Entries,
    form: RowFormat,
    card: int,
    upper: int,
    listed: Indexes,
    rows: Ints,
) -> None:
    """Give each listed entry a row: its gain, plus the value of the state that follows."""
    width = form.width
    for entry in listed:
        following, slot, ending = successor(layout, entries, entry, card, upper)
        gain_row = int(entries.gain.flat[ending]) * width
        following_row = layout.first_word[at(following)] + slot * width
        overflow = splat(0)
        for lane in range(0, width, LANES):
            total = load(words, following_row + lane) + load(form.gains, gain_row + lane)
            value, overflow = carried(total, overflow, form.limb_bits)
            store(rows, entry * width + lane, value)


@inlined
def sort_entries(listed: Indexes, rows: Ints, form: RowFormat) -> None:
    """Best first, by insertion: the order barely changes from one subtotal to the next."""
    for unsorted in range(1, len(listed)):
        entry = listed[unsorted]
        key = rows[key_at(form, entry)]
        gap = at(unsorted)
        while gap:
            rival = listed[gap - at(1)]
            lead = key - rows[key_at(form, rival)]
            if abs(lead) <= form.margin:
                lead = compare(rows, form, entry, 1, rival, 1)
            if lead < 0 or (lead == 0 and rival < entry):
                break
            listed[gap] = rival
            gap -= at(1)
        listed[gap] = entry


@inlined
def choose_entries(best_first: Indexes, offers: Ints, chosen: Indexes) -> None:
    """Give each roll the first entry that it can make."""
    for word in range(offers.shape[1]):
        served = 0
        for entry in best_first:
            waiting = offers[entry, word] & ~served
            served |= waiting
            while waiting:
                chosen[at(ROLLS_PER_WORD * word + lowest_bit(waiting))] = entry
                waiting = without_lowest_bit(waiting)
