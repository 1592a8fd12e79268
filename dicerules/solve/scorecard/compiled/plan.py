"""Turn a model into the arrays for solving from one state."""

from collections import defaultdict

import numpy as np
from numpy.typing import ArrayLike

from dicerules.exact import Dice
from dicerules.model.jokers import FULL_VALUE_BIT, joker_table
from dicerules.model.scorecard import BoxEntry, CardModel, State, bits_of, places_in
from dicerules.solve.scorecard.compiled.arrays import (
    ROLLS_PER_WORD,
    Entries,
    Ints,
    Keeps,
    Layout,
    Level,
)
from dicerules.solve.scorecard.sizes import row_width


def _as_bit_words(flags: ArrayLike) -> Ints:
    """Pack the last axis of an array of flags into 64-bit words."""
    array = np.asarray(flags, bool)
    padding = [(0, 0)] * (array.ndim - 1) + [(0, -array.shape[-1] % ROLLS_PER_WORD)]
    return np.packbits(np.pad(array, padding), axis=-1, bitorder="little").view("<i8")


def _links_down(keeps: list[Dice], dice: int) -> list[tuple[Dice, Dice]]:
    """Each keep with each keep one die smaller, the smallest first.

    Links that write to the same keep are set far apart, so that the processor can overlap them.
    """
    links = []
    for size in range(1, dice + 1):
        for dropped in range(size):
            for keep in keeps:
                if len(keep) == size and keep.index(keep[dropped]) == dropped:
                    links.append((keep, keep[:dropped] + keep[dropped + 1 :]))
    return links


class Plan:
    """The arrays for one start. Box i of these is the i-th box that is open there."""

    def __init__(self, model: CardModel, start: State) -> None:
        self.model = model
        self.start = start
        self.places = places_in(start.open)
        # Ordering by size and then by faces makes the compiled tie rule the documented one.
        self.ordered_keeps = sorted(model.keeps, key=lambda keep: (len(keep), keep))
        self.rolls = self.ordered_keeps[model.lattice.first_roll :]
        self.keeps = self._keeps()
        self.entries = self._entries()
        self._number_the_slots()
        self.widths = [row_width(model, start, turns) for turns in range(start.turns + 2)]
        # A state's value is held in the width of the turn that reads it.
        words_by_card = self.slot_counts * np.array(self.widths)[self.turns_of + 1]
        self.word_count = int(words_by_card.sum())
        first_word = np.cumsum(words_by_card) - words_by_card
        slots_at = self.section_of * self._slots.shape[1]
        self.layout = Layout(first_word, slots_at, self._slots.ravel(), model.threshold)

    def _keeps(self) -> Keeps:
        model = self.model
        number = {keep: index for index, keep in enumerate(self.ordered_keeps)}
        faces = tuple(model.die)
        partial_keeps = self.ordered_keeps[: model.lattice.first_roll]
        larger = [[number[tuple(sorted((*keep, f)))] for f in faces] for keep in partial_keeps]
        links = _links_down(self.ordered_keeps, dice=len(self.rolls[0]))
        return Keeps(
            faces,
            larger=np.array(larger, np.uint32),
            above=np.array([number[keep] for keep, _ in links], np.uint32),
            below=np.array([number[smaller] for _, smaller in links], np.uint32),
            scale=np.array([len(faces) ** len(keep) for keep in self.ordered_keeps], np.uint32),
            ways=np.array([model.ways[model.roll_number[r]] for r in self.rolls], np.uint32),
            rerolls=model.rerolls,
        )

    def _entries(self) -> Entries:
        model = self.model
        rolls_giving: dict[BoxEntry, list[bool]] = defaultdict(lambda: [False] * len(self.rolls))
        for place in self.places:
            for roll, dice in enumerate(self.rolls):
                for entry in model.entries(place, dice):
                    rolls_giving[entry][roll] = True
        self.entry_list = entries = list(rolls_giving)
        gains = [
            [
                [entry.points + extra + upper_bonus for upper_bonus in (0, model.upper_bonus)]
                for extra in (0, entry.extra_bonus)
            ]
            for entry in entries
        ]
        self.gains, gain_numbers = np.unique(gains, return_inverse=True)
        writings = [model.writings[entry.place][entry.points] for entry in entries]
        return Entries(
            box=np.array([self.places.index(entry.place) for entry in entries], np.int64),
            upper_points=np.array([writing.upper_points for writing in writings], np.int64),
            scores_yahtzee=np.array([writing.scores_yahtzee for writing in writings], np.int64),
            full_value=np.array([entry.full_value for entry in entries], np.int64),
            rolls=_as_bit_words(list(rolls_giving.values())),
            gain=gain_numbers.reshape(len(entries), 2, 2),
        )

    def _number_the_slots(self) -> None:
        """Cards with the same open upper boxes, their *section*, have the same subtotals."""
        model, start = self.model, self.start
        cards = np.arange(2 << start.turns)
        self.turns_of = np.bitwise_count(cards >> 1)
        self.open_bits: Ints = np.zeros_like(cards)
        for box, place in enumerate(self.places):
            self.open_bits |= ((cards >> (box + 1)) & 1) << place
        sections, self.section_of = np.unique(
            self.open_bits & model.upper_bits, return_inverse=True
        )

        self._slots = np.zeros((len(sections), model.threshold + 1), np.int64)
        self.subtotals = np.zeros_like(self._slots)
        """[section, slot]: the subtotal."""
        counts = np.zeros(len(sections), np.int64)
        for number, section in enumerate(sections.tolist()):
            reached = model.subtotals(start, section)
            settled = [model.settled(section, upper) for upper in reached]
            different, slots = np.unique(settled, return_inverse=True)
            self._slots[number, reached] = self._slots[number, settled] = slots
            self.subtotals[number, : len(different)] = different
            counts[number] = len(different)

        yahtzee_filled_since = (start.open & ~self.open_bits & model.yahtzee_bit) != 0
        can_occur = yahtzee_filled_since | ((cards & 1) == start.scored)
        self.slot_counts: Ints = counts[self.section_of] * can_occur

    @property
    def start_card(self) -> int:
        return 2 * bits_of(range(self.start.turns)) + self.start.scored

    def state(self, card: int, upper: int) -> State:
        """The state that the compiled code knows as this card and subtotal."""
        return State(int(self.open_bits[card]), bool(card & 1), upper)

    def _allowed(self, cards: Ints) -> Ints:
        """Which rolls may go in which box, at ordinary and at full value."""
        box_shifts = np.arange(1, len(self.places) + 1)
        every_roll = _as_bit_words(np.ones(len(self.rolls)))
        is_open = (cards[:, None] >> box_shifts) & 1
        allowed = np.zeros((len(cards), 2, len(box_shifts), len(every_roll)), np.int64)
        allowed[:, 0] = is_open[:, :, None] * every_roll
        if not self.model.yahtzee_bit:
            return allowed
        five_alike = self.model.five_alike_rolls
        table = np.frombuffer(joker_table(self.model, self.start), np.int64)
        offers_by_face = table.reshape(-1, len(five_alike))[cards].T
        for dice, offers in zip(five_alike, offers_by_face, strict=True):
            word, bit = divmod(self.rolls.index(dice), ROLLS_PER_WORD)
            jokers = np.flatnonzero(offers)
            is_offered = (offers[jokers, None] >> box_shifts) & 1
            allowed[jokers, 0, :, word] &= ~(np.int64(1) << bit)
            allowed[jokers, offers[jokers] & FULL_VALUE_BIT, :, word] |= is_offered << bit
        return allowed

    def level(self, turns: int) -> Level:
        """The cards with so many boxes open."""
        cards = np.flatnonzero((self.turns_of == turns) & (self.slot_counts > 0))
        return Level(cards, self._allowed(cards))

    def states_of(self, level: Level) -> Ints:
        """A row for each state of a level: its card's place in the level, and its subtotal."""
        counts = self.slot_counts[level.cards]
        places = np.repeat(np.arange(len(level.cards)), counts)
        first_states = np.cumsum(counts) - counts
        slots = np.arange(len(places)) - first_states[places]
        subtotals = self.subtotals[self.section_of[level.cards[places]], slots]
        return np.column_stack([places, subtotals])
