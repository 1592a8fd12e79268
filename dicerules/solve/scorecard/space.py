"""The states between turns, and the moves between them, read off the rules."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property, lru_cache
from math import comb
from typing import NamedTuple

from dicerules.errors import InputError
from dicerules.exact import Dice, sub_multisets
from dicerules.odds.lattice import lattice
from dicerules.rules import Box, Card, ScorecardRules
from dicerules.rules.scorecard.boxes import all_alike

MAX_KEEPS = 20_000


class State(NamedTuple):
    """All that the rest of the game depends on."""

    open: int
    """Bit i is set if box i is open."""
    scored: bool
    """Whether the Yahtzee box holds points."""
    upper: int
    """The upper subtotal, or the threshold once the bonus is settled either way."""

    @property
    def turns(self) -> int:
        return self.open.bit_count()


class Space:
    """Tables for one rule set. Rolls are numbered in the order of the lattice of keeps."""

    def __init__(self, rules: ScorecardRules) -> None:
        if comb(rules.dice + rules.sides, rules.dice) > MAX_KEEPS:
            raise InputError(
                f"{rules.name} is too large to solve: its dice can be kept in over "
                f"{MAX_KEEPS:,} ways. Use fewer dice or fewer sides."
            )
        self.rules = rules
        self.lattice = lattice(rules.dice, rules.sides, False)
        self.keeps: list[Dice] = [
            tuple(face for face, count in enumerate(counts, 1) for _ in range(count))
            for counts in self.lattice.keeps
        ]
        self.keep_place = {keep: place for place, keep in enumerate(self.keeps)}
        self.rolls = self.keeps[self.lattice.first_roll :]
        self.roll_place = {roll: place for place, roll in enumerate(self.rolls)}
        self.ways = [rules.all_rolls.weights[roll] for roll in self.rolls]
        self.alike = [place for place, roll in enumerate(self.rolls) if all_alike(roll)]
        self.points = [[rules.points(box, roll) for roll in self.rolls] for box in rules.boxes]
        self.possible = [
            sorted({*column, rules.points(box, self.rolls[0], True)})
            for box, column in zip(rules.boxes, self.points, strict=True)
        ]
        self.roll_ways = int(rules.sides**rules.dice)
        self.turn_ways = int(self.roll_ways**rules.rolls)
        self.threshold = rules.upper_threshold if rules.upper_bonus else 0
        self.yahtzee_place = rules.box_names.get(rules.yahtzee_box or "", -1)
        self.upper_bits = sum(1 << i for i, box in enumerate(rules.boxes) if box.face is not None)
        self.boxes_of = lru_cache(maxsize=4096)(self._boxes_of)
        self.settled_subtotals = lru_cache(maxsize=4096)(self._settled_subtotals)
        self._upper_reach = lru_cache(maxsize=4096)(self._reach)

    def places(self, bits: int) -> list[int]:
        return [place for place in range(len(self.rules.boxes)) if bits >> place & 1]

    def _boxes_of(self, bits: int) -> tuple[Box, ...]:
        return tuple(self.rules.boxes[place] for place in self.places(bits))

    def _reach(self, upper_bits: int) -> int:
        return sum(self.possible[place][-1] for place in self.places(upper_bits))

    @cached_property
    def keeps_within(self) -> list[list[int]]:
        """For each roll, the places of its keeps: most dice first, then highest faces."""
        return [[self.keep_place[k] for k in reversed(sub_multisets(roll))] for roll in self.rolls]

    def settled(self, open_bits: int, upper: int) -> int:
        """A subtotal that has reached the threshold, or never can, counts as the threshold."""
        in_play = upper < self.threshold <= upper + self._upper_reach(open_bits & self.upper_bits)
        return upper if in_play else self.threshold

    def state_of(self, card: Card) -> State:
        bits = sum(1 << place for place, points in enumerate(card.entries) if points is None)
        return State(bits, card.yahtzee_scored, self.settled(bits, card.upper_total))

    def most_to_come(self, state: State) -> int:
        """No play from this state scores more."""
        boxes = sum(self.possible[place][-1] for place in self.places(state.open))
        bonus = self.rules.upper_bonus if state.upper < self.threshold else 0
        may_score = state.scored or self.yahtzee_place in self.places(state.open)
        return boxes + bonus + (state.turns * self.rules.yahtzee_bonus if may_score else 0)

    def after(self, state: State, place: int, points: int) -> tuple[State, int]:
        """The state after entering points in a box, and the gain with any upper bonus."""
        bits = state.open ^ 1 << place
        scored = points > 0 if place == self.yahtzee_place else state.scored
        if not self.upper_bits >> place & 1:
            return State(bits, scored, state.upper), points
        upper = state.upper + points
        bonus = self.rules.bonus_for(upper) if state.upper < self.threshold else 0
        return State(bits, scored, self.settled(bits, upper)), points + bonus

    def fills(self, state: State, dice: Dice) -> Iterator[tuple[str, State, int]]:
        """Each box that these dice may take, with the state and the whole gain that follow."""
        rules = self.rules
        offer = rules.offer(self.boxes_of(state.open), state.scored, dice)
        extra = rules.extra_yahtzee_bonus(state.scored, dice)
        for box in offer.boxes:
            points = rules.points(box, dice, offer.full_value)
            following, gain = self.after(state, rules.box_names[box.name], points)
            yield box.name, following, gain + extra

    def subtotals(self, start: State, open_bits: int) -> list[int]:
        """The upper subtotals, capped but not settled, that play from `start` can leave."""
        reached = {start.upper}
        for place in self.places(start.open & ~open_bits & self.upper_bits):
            reached = {min(self.threshold, a + b) for a in reached for b in self.possible[place]}
        return sorted(reached)

    def _settled_subtotals(self, start: State, open_bits: int) -> set[int]:
        return {self.settled(open_bits, upper) for upper in self.subtotals(start, open_bits)}


space_of = lru_cache(maxsize=16)(Space)
