"""A reroll: each keep is worth the mean of its rolls, and each roll takes its best keep.

`rows` has a row for each keep of one state. Choosing is done for `LANES` states at once, one to a
lane: `best[keep * LANES + lane]` is the key of the best keep within that keep, with the winner's
number in its low bits.
"""

from dicerules.solve.compiling import inlined
from dicerules.solve.scorecard.compiled.arrays import Indexes, Ints, Keeps, at
from dicerules.solve.scorecard.compiled.boxes import without_lowest_bit
from dicerules.solve.scorecard.compiled.lanes import higher, load, lowest_bit, splat, store, within
from dicerules.solve.scorecard.compiled.limbs import (
    RowFormat,
    carried,
    compare,
    key_at,
    low_bits,
    spare_bits,
)
from dicerules.solve.scorecard.sizes import LANES

CHOICES_PER_WORD = 64
ABOVE_ANY_COUNT = 1 << 62


@inlined
def hand_out(keeps: Keeps, width: int, chosen: Indexes, source: Ints, rows: Ints) -> None:
    """Each roll takes the value of what is chosen for it."""
    first_roll = len(keeps.larger)
    for lane in range(0, width, LANES):
        for roll in range(len(chosen)):
            value = load(source, chosen[roll] * width + lane)
            store(rows, (first_roll + roll) * width + lane, value)


@inlined
def sum_keeps(keeps: Keeps, width: int, rows: Ints) -> None:
    """Each keep's row is the sum of the rows of the keeps one die larger."""
    for lane in range(0, width, LANES):
        for keep in range(len(keeps.larger) - 1, -1, -1):
            total = splat(0)
            for face in range(len(keeps.faces)):
                total = total + load(rows, keeps.larger[at(keep), face] * width + lane)
            store(rows, keep * width + lane, total)


@inlined
def enter_keys(keeps: Keeps, form: RowFormat, rows_by_lane: Ints, best: Ints) -> None:
    """At first, the best within each keep is the keep itself."""
    key_bits = ~low_bits(form.index_bits)
    for keep in range(len(keeps.scale)):
        key_place = key_at(form, keep)
        scale = keeps.scale[keep]
        for lane in range(LANES):
            key = rows_by_lane[lane, key_place] * scale
            best[at(keep * LANES + lane)] = (key & key_bits) | keep


@inlined
def _beats(keeps: Keeps, form: RowFormat, rows: Ints, key: int, rival_key: int) -> bool:
    """Whether the keep in one key is better than that in another, by their limbs."""
    keep = key & low_bits(form.index_bits)
    rival = rival_key & low_bits(form.index_bits)
    lead = compare(rows, form, keep, keeps.scale[keep], rival, keeps.scale[rival])
    return lead > 0 or (lead == 0 and keep > rival)


@inlined
def choose_keeps(
    keeps: Keeps, form: RowFormat, rows_by_lane: Ints, states: int, best: Ints
) -> None:
    """The best keep within each keep is itself, or the best within one a die smaller."""
    lanes_in_use = low_bits(states)
    runners_up = len(best) - LANES
    for link in range(len(keeps.above)):
        above = keeps.above[link] * LANES
        own = load(best, above)
        rival = load(best, keeps.below[link] * LANES)
        # Adding the rival's lead, and not choosing a side, keeps LLVM from slow masked stores.
        rivals_lead = higher(rival - own, splat(0))
        highest = own + rivals_lead
        distance = rivals_lead + (highest - rival)
        too_close = within(distance, splat(form.keep_margin)) & lanes_in_use
        store(best, above, highest)
        if too_close:
            store(best, runners_up, own + rival - highest)
        while too_close:
            lane = lowest_bit(too_close)
            too_close = without_lowest_bit(too_close)
            runner_up = best[runners_up + lane]
            if _beats(keeps, form, rows_by_lane[lane], runner_up, best[above + lane]):
                best[above + lane] = runner_up


@inlined
def read_choices(keeps: Keeps, form: RowFormat, best: Ints, lane: int, chosen: Indexes) -> None:
    first_roll = len(keeps.larger)
    for roll in range(len(chosen)):
        winning_key = best[at((first_roll + roll) * LANES + lane)]
        chosen[roll] = winning_key & low_bits(form.index_bits)


@inlined
def tally(keeps: Keeps, chosen: Indexes, ways: Ints, winners: Indexes) -> int:
    """Add up the ways of the rolls that make each choice. List those made, and count them."""
    ways[:] = 0
    for roll in range(len(chosen)):
        ways[chosen[roll]] += keeps.ways[roll]
    count = 0
    for first in range(0, len(ways), CHOICES_PER_WORD):
        made = 0
        for offset in range(0, CHOICES_PER_WORD, LANES):
            made |= within(load(ways, first + offset), splat(ABOVE_ANY_COUNT)) << offset
        while made:
            winners[at(count)] = first + lowest_bit(made)
            count += 1
            made = without_lowest_bit(made)
    return count


@inlined
def rescale(keeps: Keeps, form: RowFormat, winners: Indexes, count: int, rows: Ints) -> None:
    """Bring the winning keeps to one denominator, with room for the next sums."""
    for place in range(count):
        keep = winners[place]
        scale = keeps.scale[keep]
        key = rows[key_at(form, keep)] * scale
        overflow = splat(0)
        first_word = keep * form.width
        for word in range(first_word, first_word + form.width, LANES):
            value, overflow = carried(load(rows, word) * splat(scale), overflow, form.limb_bits)
            store(rows, word, value)
        rows[key_at(form, keep)] = key >> spare_bits(form)
