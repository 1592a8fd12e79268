"""The solved table of a scorecard game, readable without NumPy or numba."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from hashlib import sha256
from typing import Any

from dicerules.errors import InputError
from dicerules.rules import forced_joker, free_joker, no_joker
from dicerules.solve import cache
from dicerules.solve.scorecard.jokers import joker_table
from dicerules.solve.scorecard.space import Space, State

MAX_OPEN = 18
MAX_WORK = 20_000_000_000
MAX_BYTES = 1_500_000_000
MAX_ROLL_WAYS = 2**24
LANES = 8


def limb_bits(space: Space) -> int:
    """How many bits a limb may use, if a sum over every roll is to fit in an int64."""
    return 63 - (space.roll_ways * 65 // 64 + 1).bit_length()


def width(space: Space, start: State, turns: int) -> int:
    """The lanes in a row during a turn with so many boxes open."""
    largest = space.most_to_come(start) * space.turn_ways**turns // space.roll_ways
    limbs = -(-int(largest).bit_length() // limb_bits(space))
    return -(-(limbs + 1) // LANES) * LANES


def why_too_large(space: Space, start: State) -> str | None:
    """The reason not to solve from this state, if there is one."""
    if start.turns > MAX_OPEN:
        return f"it has {start.turns} open boxes, and the limit is {MAX_OPEN}"
    if space.roll_ways > MAX_ROLL_WAYS:
        return f"its dice can land in over {MAX_ROLL_WAYS:,} ways"
    reach = sum(space.possible[place][-1] for place in space.places(start.open & space.upper_bits))
    subtotals = 1 + min(space.threshold - start.upper, reach) // 2
    states = 2**start.turns * subtotals * (3 if space.yahtzee_place >= 0 else 2) // 2
    lanes = width(space, start, start.turns // 2 + 2)
    work = states * len(space.keeps) * space.rules.rolls * lanes // LANES
    maps = 2 ** (start.open & space.upper_bits).bit_count() * (space.threshold + 1)
    if work > MAX_WORK or 8 * (states * lanes + maps) > MAX_BYTES:
        return (
            f"it has about {states:,} states and needs {work:,} steps; the limits are "
            f"{MAX_WORK:,} steps and {MAX_BYTES // 10**6:,} MB"
        )
    return None


def refuse_if_too_large(space: Space, start: State) -> None:
    if reason := why_too_large(space, start):
        raise InputError(f"{space.rules.name} is too large to solve: {reason}. Try a later card.")


class Table:
    """The points still to come with best play, from `start` and every state after it."""

    def __init__(self, space: Space, start: State, sections: Sequence[Any]) -> None:
        self.space, self.start = space, start
        self.first, self.slots_at, self.slots, self.rows = (
            memoryview(section).cast("B").cast("q") for section in sections
        )
        self._places = space.places(start.open)
        self._widths = [width(space, start, turns + 1) for turns in range(start.turns + 1)]
        self._limb_bits = limb_bits(space)
        self._whole_card = start.open & (start.open + 1) == 0

    def holds(self, state: State) -> bool:
        """Whether a state of a possible card follows from this table's start."""
        space, start = self.space, self.start
        if start.turns == len(space.rules.boxes):
            return True
        free = space.yahtzee_place in self._places
        if state.open & ~start.open or (state.scored != start.scored and not free):
            return False
        return state.upper in space.settled_subtotals(start, state.open & space.upper_bits)

    def to_come(self, state: State) -> int:
        """The numerator, over `turn_ways ** state.turns`."""
        bits = state.open
        if not self._whole_card:
            bits = sum((bits >> place & 1) << new for new, place in enumerate(self._places))
        card, lanes = 2 * bits + state.scored, self._widths[bits.bit_count()]
        at = self.first[card] + lanes * self.slots[self.slots_at[card] + state.upper]
        value = 0
        for limb in reversed(self.rows[at : at + lanes - 1].tolist()):
            value = value << self._limb_bits | limb
        return value


def _name(space: Space, start: State) -> str:
    rules = space.rules
    # Our own jokers are covered by the digest of our code. A house rule is known by its answers.
    if rules.joker in (forced_joker, free_joker, no_joker):
        joker = rules.joker.__name__
    else:
        joker = sha256(joker_table(space, start)).hexdigest()
    boxes = [(box.face, box.joker_points) for box in rules.boxes]
    bonuses = rules.upper_bonus, space.threshold, space.yahtzee_place, rules.yahtzee_bonus
    dice = rules.dice, rules.sides, rules.rolls
    return cache.key("scorecard", sys.byteorder, dice, boxes, space.points, bonuses, joker, start)


def cached_table(space: Space, start: State) -> Table | None:
    sections = None if why_too_large(space, start) else cache.read(_name(space, start))
    return Table(space, start, sections) if sections else None


def solve_table(space: Space, start: State, store: bool, threads: int | None = None) -> Table:
    refuse_if_too_large(space, start)
    from dicerules.solve.scorecard.levels import Plan

    sections = Plan(space, start).solve(threads)[:4]
    if store:
        cache.write(_name(space, start), sections)
    return Table(space, start, sections)
