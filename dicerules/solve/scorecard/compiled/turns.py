"""Best play for one turn, from each of many states."""

import numpy as np

from dicerules.solve.compiling import compiled, inlined
from dicerules.solve.scorecard.compiled.arrays import (
    Entries,
    Indexes,
    Ints,
    Keeps,
    Layout,
    Level,
    at,
    slot_of,
)
from dicerules.solve.scorecard.compiled.boxes import (
    choose_entries,
    list_entries,
    sort_entries,
    value_entries,
)
from dicerules.solve.scorecard.compiled.keeps import (
    CHOICES_PER_WORD,
    choose_keeps,
    enter_keys,
    hand_out,
    read_choices,
    rescale,
    sum_keeps,
    tally,
)
from dicerules.solve.scorecard.compiled.lanes import load, splat, store
from dicerules.solve.scorecard.compiled.limbs import RowFormat, low_bits, spare_bits, zeroed_rows
from dicerules.solve.scorecard.sizes import LANES


@inlined
def _sum_first_rolls(width: int, source: Ints, winners: Indexes, ways: Ints, total: Ints) -> None:
    """Add up each choice's row, times the ways of the first rolls that make it."""
    for lane in range(0, width, LANES):
        summed = splat(0)
        for choice in winners:
            summed = summed + load(source, choice * width + lane) * splat(ways[choice])
        store(total, lane, summed)


@inlined
def _store_value(keeps: Keeps, form: RowFormat, total: Ints, words: Ints, first: int) -> None:
    """Write a state's value, with its carries settled."""
    carry = 0
    for limb in range(form.next_width - 1):
        if limb < form.width - 1:
            carry += total[limb]
        words[at(first + limb)] = carry & low_bits(form.limb_bits)
        carry >>= form.limb_bits
    # Each reroll shifted the key where it should have divided, so undo the difference.
    roll_ways = keeps.scale[-1]
    key = total[form.width - 1] // roll_ways
    for _ in range(keeps.rerolls):
        key = (key << spare_bits(form)) // roll_ways
    words[at(first + form.next_width - 1)] = key


@compiled
def solve_states(
    keeps: Keeps,
    entries: Entries,
    layout: Layout,
    words: Ints,
    level: Level,
    form: RowFormat,
    states: Ints,
    choices: Indexes,
) -> None:
    """Write into `words` the value of each state: a place in `level.cards`, and a subtotal.

    `choices[state, rerolls, roll]` receives the best entry or keep. If it has room for fewer
    states, a multiple of `LANES`, that room is used again and again.
    """
    width = form.width
    most_choices = max(len(keeps.scale), len(entries.box)) + 1
    keep_rows = zeroed_rows(LANES * most_choices, width).reshape(LANES, most_choices * width)
    entry_rows = zeroed_rows(most_choices, width)
    total = zeroed_rows(1, width)
    best = zeroed_rows(len(keeps.scale) + 1, LANES)
    ways = zeroed_rows(most_choices // CHOICES_PER_WORD + 1, CHOICES_PER_WORD)
    winners = np.zeros(most_choices, np.uint32)
    offers = entries.rolls.copy()
    listed = np.zeros(0, np.uint32)
    listed_for = -1

    for first_state in range(0, len(states), LANES):
        in_batch = min(LANES, len(states) - first_state)
        first_choice = first_state % len(choices)
        # Work back from the last roll to the first.
        for rerolls in range(keeps.rerolls + 1):
            is_first_roll = rerolls == keeps.rerolls
            if rerolls:
                enter_keys(keeps, form, keep_rows, best)
                choose_keeps(keeps, form, keep_rows, in_batch, best)
            for lane in range(in_batch):
                place = states[first_state + lane, 0]
                upper = states[first_state + lane, 1]
                card = level.cards[place]
                chosen = choices[first_choice + lane, rerolls]
                source = keep_rows[lane] if rerolls else entry_rows

                if rerolls:
                    read_choices(keeps, form, best, lane, chosen)
                else:
                    if place != listed_for:
                        listed = list_entries(entries, level.allowed[place], offers)
                        listed_for = place
                    value_entries(layout, words, entries, form, card, upper, listed, source)
                    sort_entries(listed, source, form)
                    choose_entries(listed, offers, chosen)

                made = tally(keeps, chosen, ways, winners) if rerolls or is_first_roll else 0
                if rerolls:
                    rescale(keeps, form, winners, made, source)
                if is_first_roll:
                    _sum_first_rolls(width, source, winners[:made], ways, total)
                    first = layout.first_word[card] + slot_of(layout, card, upper) * form.next_width
                    _store_value(keeps, form, total, words, first)
                else:
                    hand_out(keeps, width, chosen, source, keep_rows[lane])
                    sum_keeps(keeps, width, keep_rows[lane])
