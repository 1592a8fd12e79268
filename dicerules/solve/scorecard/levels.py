"""Turn the rules into the kernel's arrays, and run it level by level from the last turn back."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from dicerules import progress
from dicerules.rules.scorecard.boxes import all_alike
from dicerules.solve.scorecard import kernel
from dicerules.solve.scorecard.jokers import joker_table
from dicerules.solve.scorecard.kernel import Array
from dicerules.solve.scorecard.space import Space, State
from dicerules.solve.scorecard.table import LANES, limb_bits, width

STATES_PER_TASK = 1500


def _bit_rows(flags: Any) -> Array:
    """Pack the last axis of an array of flags into int64 words."""
    flags = np.asarray(flags, bool)
    padding = [(0, 0)] * (flags.ndim - 1) + [(0, -flags.shape[-1] % 64)]
    return np.packbits(np.pad(flags, padding), axis=-1, bitorder="little").view("<i8")


class Plan:
    """The arrays for solving from one state. Boxes are renumbered among those open there."""

    def __init__(self, space: Space, start: State) -> None:
        self.space, self.start = space, start
        self.places = space.places(start.open)
        self.widths = [width(space, start, turns) for turns in range(start.turns + 2)]
        # Ordering by size and then by faces makes the kernel's tie rule the documented one.
        self.ordered = sorted(space.keeps, key=lambda keep: (len(keep), keep))
        self.rolls = self.ordered[space.lattice.first_roll :]
        self.keeps = self._keeps()
        self.entries = self._entries()
        self.table = self._table()

    def _keeps(self) -> kernel.Keeps:
        rules, place = self.space.rules, {keep: at for at, keep in enumerate(self.ordered)}
        faces = tuple(range(1, rules.sides + 1))
        partial = self.ordered[: -len(self.rolls)]
        larger = [[place[tuple(sorted((*keep, face)))] for face in faces] for keep in partial]
        links = [
            (place[keep], place[keep[:at] + keep[at + 1 :]])
            for size in range(1, rules.dice + 1)
            for at in range(size)
            for keep in self.ordered
            if len(keep) == size and keep.index(keep[at]) == at
        ]
        above, below = np.array(links, np.uint32).T.copy()
        return kernel.Keeps(
            faces,
            np.array(larger, np.uint32),
            above,
            below,
            np.array([rules.sides ** len(keep) for keep in self.ordered], np.uint32),
            np.array([rules.all_rolls.weights[roll] for roll in self.rolls], np.uint32),
            rules.rolls - 1,
        )

    def _entries(self) -> kernel.Entries:
        space, rules = self.space, self.space.rules
        found: dict[tuple[int, int, int, bool], Array] = {}
        for box, place in enumerate(self.places):
            for at, dice in enumerate(self.rolls):
                extra = rules.extra_yahtzee_bonus(space.yahtzee_place >= 0, dice)
                for full in (False, True)[: 1 + (space.yahtzee_place >= 0 and all_alike(dice))]:
                    entry = box, rules.points(rules.boxes[place], dice, full), extra, full
                    if entry not in found:
                        found[entry] = np.zeros(len(self.rolls), bool)
                    found[entry][at] = True
        box_of, points, extras, full_value = np.array(list(found), np.int64).T.copy()
        self.entry_points = points
        place_of = np.array(self.places)[box_of]
        either = np.arange(2)
        gains = (points[:, None] + extras[:, None] * either)[..., None] + rules.upper_bonus * either
        self.gains, gain = np.unique(gains, return_inverse=True)
        return kernel.Entries(
            box_of,
            points * (space.upper_bits >> place_of & 1),
            ((place_of == space.yahtzee_place) & (points > 0)).astype(np.int64),
            full_value,
            _bit_rows(list(found.values())),
            gain.reshape(gains.shape),
        )

    def _table(self) -> kernel.Table:
        space, start = self.space, self.start
        cards = np.arange(2 << start.turns)
        bits = sum((cards >> box + 1 & 1) << place for box, place in enumerate(self.places))
        scored = np.full(len(cards), start.scored)
        if space.yahtzee_place in self.places:
            scored = (cards & 1) & ~(bits >> space.yahtzee_place)
        sections, section_of = np.unique(bits & space.upper_bits, return_inverse=True)
        slots = np.zeros((len(sections), space.threshold + 1), np.int64)
        self.subtotals = slots.copy()
        counts = np.zeros(len(sections), np.int64)
        for at, section in enumerate(sections.tolist()):
            reached = space.subtotals(start, section)
            settled = [space.settled(section, upper) for upper in reached]
            distinct, slot = np.unique(settled, return_inverse=True)
            slots[at, reached] = slots[at, settled] = slot
            self.subtotals[at, : len(distinct)], counts[at] = distinct, len(distinct)
        self.section_of, self.turns = section_of, np.bitwise_count(cards >> 1)
        self.counts = counts[section_of] * (cards & 1 == scored)
        sizes = self.counts * np.array(self.widths)[self.turns + 1]
        return kernel.Table(
            np.cumsum(sizes) - sizes,
            section_of * slots.shape[1],
            slots.ravel(),
            np.zeros(sizes.sum(), np.int64),
            space.threshold,
        )

    def state(self, card: int, upper: int) -> State:
        """The state that the kernel knows as this card and subtotal."""
        bits = sum((card >> box + 1 & 1) << place for box, place in enumerate(self.places))
        return State(bits, bool(card & 1), upper)

    def _allowed(self, cards: Array) -> Array:
        """Which rolls may go in which box, at ordinary and at full value."""
        space, boxes = self.space, np.arange(1, len(self.places) + 1)
        every_roll = _bit_rows(np.ones(len(self.rolls)))
        allowed = np.zeros((len(cards), 2, len(boxes), len(every_roll)), np.int64)
        allowed[:, 0] = (cards[:, None] >> boxes & 1)[..., None] * every_roll
        if space.yahtzee_place >= 0:
            offers = np.array(joker_table(space, self.start)).reshape(-1, len(space.alike))[cards]
            for offer, roll in zip(offers.T, space.alike, strict=True):
                word, at = divmod(self.rolls.index(space.rolls[roll]), 64)
                joker = np.flatnonzero(offer)
                allowed[joker, 0, :, word] &= ~(np.int64(1) << at)
                offered = offer[joker, None] >> boxes & 1
                allowed[joker, offer[joker] & 1, :, word] |= offered << at
        return allowed

    def level(self, turns: int) -> tuple[kernel.Level, Array]:
        """The level with so many boxes open, and its states."""
        bits, lanes = limb_bits(self.space), self.widths[turns]
        unit = self.space.turn_ways ** (turns - 1)
        key_unit = (
            bits - max(self.space.most_to_come(self.start), *self.gains.tolist()).bit_length()
        )
        gains = [
            [gain * unit >> bits * lane & (1 << bits) - 1 for lane in range(lanes - 1)]
            + [gain << key_unit]
            for gain in self.gains.tolist()
        ]
        cards = np.flatnonzero((self.turns == turns) & (self.counts > 0))
        counts = self.counts[cards]
        place = np.repeat(np.arange(len(cards)), counts)
        slot = np.arange(len(place)) - (np.cumsum(counts) - counts)[place]
        # Each roll of each turn cuts a key by under 2 units, which undoing its shifts can double
        # and more. A keep's key is that error times the ways to roll.
        margin = min(turns * 3 ** (self.space.rules.rolls + 1), 1 << bits)
        index_bits = len(self.ordered).bit_length()
        level = kernel.Level(
            lanes,
            self.widths[turns + 1],
            bits,
            index_bits,
            margin,
            min(margin * self.space.roll_ways + (3 << index_bits), 2**63 - 1),
            np.array(gains, np.int64).ravel(),
            cards,
            self._allowed(cards),
        )
        return level, np.column_stack([place, self.subtotals[self.section_of[cards[place]], slot]])

    def choices(self, level: kernel.Level, states: Array, room: int) -> Array:
        """Solve these states. With room for all of them, the result holds their moves."""
        choices = np.zeros((room, self.space.rules.rolls, len(self.rolls)), np.uint32)
        kernel.solve_states(self.keeps, self.entries, self.table, level, states, choices)
        return choices

    def solve(self, threads: int | None) -> kernel.Table:
        done, total = 0, int(self.counts[self.turns > 0].sum())
        task = f"Solving {self.space.rules.name}"
        progress.report(f"{task} (compiling, the first time)", 0, total)
        for turns in range(1, self.start.turns + 1):
            level, states = self.level(turns)
            in_parts(lambda part: self.choices(level, part, LANES), states, threads)  # noqa: B023
            done += len(states)
            progress.report(task, done, total)
        return self.table


def in_parts(work: Callable[[Array], Any], states: Array, threads: int | None) -> list[Any]:
    """Share the states among threads, in parts small enough for Ctrl-C to act at once."""
    parts = np.array_split(states, len(states) // STATES_PER_TASK + 1)
    with ThreadPoolExecutor(threads or os.cpu_count()) as pool:
        return list(pool.map(work, parts))
