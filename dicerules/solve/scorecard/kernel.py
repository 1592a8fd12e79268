"""The compiled heart of the solver: best play for one turn from each of many states.

A number is a row of int64 lanes. All but the last are the limbs of an exact numerator, lowest
first, with enough spare bits to add up every roll. The last is a key: the same value cut down to
one word, never more than `margin` too small. Keys further apart than that settle a comparison;
closer ones are settled by the limbs. Nothing here is a float, and nothing knows a rule.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numba import njit

from dicerules.solve.compiling import compiled
from dicerules.solve.scorecard.lanes import (
    LANES,
    higher,
    load,
    lowest_bit,
    moved_up,
    splat,
    store,
    within,
)

Array = Any
F = TypeVar("F")
inlined: Callable[[F], F] = njit(
    error_model="numpy", forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True
)


class Keeps(NamedTuple):
    """The lattice of keeps. On an exact tie the later keep wins; the rolls come last."""

    faces: tuple[int, ...]  # a tuple, so that its length is known to the compiler
    larger: Array  # for each keep short of a roll, the keeps one die larger
    above: Array  # with `below`: each keep and a keep one die smaller, the smallest keeps first
    below: Array
    scale: Array  # sides ** size: brings each keep's sum to the denominator of a whole roll
    ways: Array  # for each roll
    rerolls: int


class Entries(NamedTuple):
    """Each way to end a turn: a box and its points. On an exact tie the earlier entry wins."""

    box: Array
    upper: Array  # what it adds to the upper subtotal
    scores_yahtzee: Array
    full_value: Array
    rolls: Array  # a bit for each roll that gives it
    gain: Array  # [entry, Yahtzee scored, upper bonus earned] -> a row of `Level.gains`


class Table(NamedTuple):
    """Where each state's row is. A card is `2 * open boxes + Yahtzee scored`."""

    first: Array  # for each card, where its rows begin
    slots_at: Array  # for each card, where its map from subtotal to row begins in `slots`
    slots: Array
    rows: Array
    threshold: int


class Level(NamedTuple):
    """What is shared by the states with the same number of open boxes."""

    width: int
    next_width: int
    limb_bits: int
    index_bits: int
    margin: int
    keep_margin: int
    gains: Array
    cards: Array
    allowed: Array  # [card, full value, box] -> a bit for each roll that may go there


@inlined
def _compare(rows: Array, level: Level, a: int, a_scale: int, b: int, b_scale: int) -> int:
    """The exact sign of row `a` times its scale, minus row `b` times its scale."""
    carry, remainder = 0, 0
    for lane in range(level.width - 1):
        first = rows[np.uint64(a * level.width + lane)] * a_scale
        carry += first - rows[np.uint64(b * level.width + lane)] * b_scale
        remainder |= carry & ((1 << level.limb_bits) - 1)
        carry >>= level.limb_bits
    return carry if carry else remainder


@inlined
def _carried(value: Any, below: Any, limb_bits: int) -> tuple[Any, Any]:
    """Move each limb's overflow into the next. Also return the overflow, for the next lanes."""
    overflow = value >> splat(limb_bits)
    return (value & splat((1 << limb_bits) - 1)) + moved_up(below, overflow), overflow


@inlined
def successor(table: Table, entries: Entries, entry: int, card: int, upper: int) -> tuple[int, ...]:
    """The next card, the slot of its subtotal, and the ending: a flat place in `entries.gain`."""
    following = (card ^ 2 << entries.box[entry]) | entries.scores_yahtzee[entry]
    subtotal = min(upper + entries.upper[entry], table.threshold)
    slot = table.slots[np.uint64(table.slots_at[np.uint64(following)] + subtotal)]
    return following, slot, 4 * entry + 2 * (card & 1) + (upper < table.threshold == subtotal)


@inlined
def _value_entries(
    table: Table, entries: Entries, level: Level, card: int, upper: int, order: Array, rows: Array
) -> None:
    """Give each entry a row: its gain plus the value of the state that follows."""
    width = level.width
    for entry in order:
        following, slot, ending = successor(table, entries, entry, card, upper)
        gain = entries.gain.flat[ending]
        later, overflow = table.first[np.uint64(following)] + slot * width, splat(0)
        for lane in range(0, width, LANES):
            total = load(table.rows, later + lane) + load(level.gains, gain * width + lane)
            value, overflow = _carried(total, overflow, level.limb_bits)
            store(rows, entry * width + lane, value)


@inlined
def _sort_entries(order: Array, rows: Array, level: Level) -> None:
    """Best first, by insertion: the order barely changes from one subtotal to the next."""
    key = level.width - 1
    for place in range(1, len(order)):
        entry, free = order[place], np.uint64(place)
        own = rows[np.uint64(entry * level.width + key)]
        while free:
            other = order[free - np.uint64(1)]
            lead = own - rows[np.uint64(other * level.width + key)]
            if abs(lead) <= level.margin:
                lead = _compare(rows, level, entry, 1, other, 1)
            if lead < 0 or (lead == 0 and other < entry):
                break
            order[free] = other
            free -= np.uint64(1)
        order[free] = entry


@inlined
def _choose_boxes(order: Array, offers: Array, chosen: Array) -> None:
    """Give each roll the first entry in the order that it can make."""
    for word in range(offers.shape[1]):
        taken = 0
        for entry in order:
            fresh = offers[entry, word] & ~taken
            taken |= fresh
            while fresh:
                chosen[np.uint64(64 * word + lowest_bit(fresh))] = entry
                fresh &= fresh - 1


@inlined
def _sum_keeps(keeps: Keeps, width: int, rows: Array) -> None:
    """Each keep's row is the sum of the rows of the keeps one die larger."""
    for lane in range(0, width, LANES):
        for keep in range(len(keeps.larger) - 1, -1, -1):
            total = splat(0)
            for face in range(len(keeps.faces)):
                total = total + load(rows, keeps.larger[np.uint64(keep), face] * width + lane)
            store(rows, keep * width + lane, total)


@inlined
def _choose_keeps(keeps: Keeps, level: Level, rows: Array, count: int, best: Array) -> None:
    """The best keep within each keep is itself, or the best within one a die smaller.

    This works on `count` states at once, one to a lane. `best` holds each winner's key, with the
    winner's own place in the low bits.
    """
    place_mask, in_use = (1 << level.index_bits) - 1, (1 << count) - 1
    for link in range(len(keeps.above)):
        above, below = keeps.above[link] * LANES, keeps.below[link] * LANES
        own, rival = load(best, above), load(best, below)
        # Adding the gain, and not choosing a side, keeps LLVM from using slow masked stores.
        gain = higher(rival - own, splat(0))
        top = own + gain
        close = within(gain + (top - rival), splat(level.keep_margin)) & in_use
        store(best, above, top)
        if close:
            store(best, len(best) - LANES, own + rival - top)
        while close:
            lane = lowest_bit(close)
            close &= close - 1
            loser = best[len(best) - LANES + lane]
            a, b = best[above + lane] & place_mask, loser & place_mask
            lead = _compare(rows[lane], level, a, keeps.scale[a], b, keeps.scale[b])
            if lead < 0 or (lead == 0 and a < b):
                best[above + lane] = loser


@inlined
def _enter_keys(keeps: Keeps, level: Level, rows: Array, best: Array) -> None:
    for keep in range(len(keeps.scale)):
        at, scale = np.uint64((keep + 1) * level.width - 1), keeps.scale[keep]
        for lane in range(LANES):
            key = rows[lane, at] * scale >> level.index_bits << level.index_bits
            best[np.uint64(keep * LANES + lane)] = key | keep


@inlined
def _tally(keeps: Keeps, chosen: Array, ways: Array, winners: Array) -> Any:
    """List each choice once in `winners`, and add up the ways of the rolls that make it."""
    ways[:] = 0
    for roll in range(len(chosen)):
        ways[chosen[roll]] += keeps.ways[roll]
    count = 0
    for first in range(0, len(ways), 64):
        found = 0
        for start in range(0, 64, LANES):
            found |= within(load(ways, first + start), splat(1 << 62)) << start
        while found:
            winners[np.uint64(count)] = first + lowest_bit(found)
            count, found = count + 1, found & found - 1
    return count


@inlined
def _rescale(keeps: Keeps, level: Level, winners: Array, count: int, rows: Array) -> None:
    """Bring the winning keeps to one denominator, with room for the next sums."""
    for winner in range(count):
        start, scale = winners[winner] * level.width, keeps.scale[winners[winner]]
        key, overflow = rows[np.uint64(start + level.width - 1)] * scale, splat(0)
        for lane in range(start, start + level.width, LANES):
            value, overflow = _carried(load(rows, lane) * splat(scale), overflow, level.limb_bits)
            store(rows, lane, value)
        rows[np.uint64(start + level.width - 1)] = key >> (63 - level.limb_bits)


@inlined
def _hand_out(keeps: Keeps, width: int, chosen: Array, source: Array, rows: Array) -> None:
    """Each roll takes the value of what is chosen for it."""
    for lane in range(0, width, LANES):
        for roll in range(len(chosen)):
            value = load(source, chosen[roll] * width + lane)
            store(rows, (len(keeps.larger) + roll) * width + lane, value)


@inlined
def _store_mean(keeps: Keeps, level: Level, total: Array, out: Array, at: int) -> None:
    """Write the sum over the first roll, with its carries settled."""
    carry = 0
    for lane in range(level.next_width - 1):
        carry += total[lane] if lane < level.width - 1 else 0
        out[np.uint64(at + lane)] = carry & ((1 << level.limb_bits) - 1)
        carry >>= level.limb_bits
    # Each reroll shifted the key where it should have divided, so undo the difference.
    roll_ways = keeps.scale[-1]
    key = total[level.width - 1] // roll_ways
    for _ in range(keeps.rerolls):
        key = (key << (63 - level.limb_bits)) // roll_ways
    out[np.uint64(at + level.next_width - 1)] = key


@inlined
def _list_entries(entries: Entries, allowed: Array, offers: Array) -> Array:
    """The entries that this card allows. `offers` receives the rolls that may make each."""
    order, count = np.empty(len(offers), np.uint32), 0
    for entry in range(len(offers)):
        some = 0
        for word in range(offers.shape[1]):
            here = allowed[entries.full_value[entry], entries.box[entry], word]
            offers[entry, word] = entries.rolls[entry, word] & here
            some |= offers[entry, word]
        order[count] = entry
        count += some != 0
    return order[:count]


@inlined
def _rows(count: int, width: int) -> Array:
    """Zeroed rows that start on a cache line."""
    room = np.zeros(count * width + LANES, np.int64)
    start = (-np.int64(room.ctypes.data) & 63) // 8
    return room[start : start + count * width]


@compiled
def solve_states(
    keeps: Keeps, entries: Entries, table: Table, level: Level, states: Array, choices: Array
) -> None:
    """Write the value of each state, given as its place in `level.cards` and its subtotal.

    `choices[state, rerolls, roll]` receives the best entry or keep. If it has room for fewer
    states, a multiple of `LANES`, that room is used again and again.
    """
    width, room = level.width, max(len(keeps.scale), len(entries.box)) + 1
    rows = _rows(LANES * room, width).reshape(LANES, room * width)
    entry_rows, total = _rows(room, width), _rows(1, width)
    best, offers = _rows(len(keeps.scale) + 1, LANES), entries.rolls.copy()
    ways, winners = _rows(room // 64 + 1, 64), np.zeros(room, np.uint32)
    order, current = np.zeros(0, np.uint32), -1
    for first in range(0, len(states), LANES):
        count, at = min(LANES, len(states) - first), first % len(choices)
        for rerolls in range(keeps.rerolls + 1):
            if rerolls:
                _enter_keys(keeps, level, rows, best)
                _choose_keeps(keeps, level, rows, count, best)
            for lane in range(count):
                place, upper = states[first + lane, 0], states[first + lane, 1]
                card, chosen = level.cards[place], choices[at + lane, rerolls]
                source = rows[lane] if rerolls else entry_rows
                if rerolls:
                    for roll in range(len(chosen)):
                        winner = best[np.uint64((len(keeps.larger) + roll) * LANES + lane)]
                        chosen[roll] = winner & ((1 << level.index_bits) - 1)
                else:
                    if place != current:
                        order, current = _list_entries(entries, level.allowed[place], offers), place
                    _value_entries(table, entries, level, card, upper, order, source)
                    _sort_entries(order, source, level)
                    _choose_boxes(order, offers, chosen)
                winning = (
                    _tally(keeps, chosen, ways, winners) if rerolls or not keeps.rerolls else 0
                )
                _rescale(keeps, level, winners, winning if rerolls else 0, source)
                if rerolls < keeps.rerolls:
                    _hand_out(keeps, width, chosen, source, rows[lane])
                    _sum_keeps(keeps, width, rows[lane])
                    continue
                for start in range(0, width, LANES):
                    mean = splat(0)
                    for choice in winners[:winning]:
                        mean = mean + load(source, choice * width + start) * splat(ways[choice])
                    store(total, start, mean)
                slot = table.slots[table.slots_at[card] + upper]
                _store_mean(
                    keeps, level, total, table.rows, table.first[card] + slot * level.next_width
                )
