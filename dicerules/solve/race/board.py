"""The positions of a race at the start of a turn, and where each new total leads."""

from __future__ import annotations

from functools import cached_property
from math import gcd
from typing import Any, NamedTuple

import numpy as np

from dicerules.errors import InputError
from dicerules.odds.race import Outcomes, scoring_roll, throw
from dicerules.rules import RaceRules
from dicerules.rules.game import highest_totals

Array = Any
MAX_GOAL = 250
MAX_SOLITAIRE_GOAL = 1000
MAX_DICE = 40
MAX_POSITIONS = 200_000
MAX_TERMS = 120_000_000


class Turn(NamedTuple):
    """How a turn can end, as whole numbers of ways out of `total`."""

    total: int
    gains: tuple[int, ...]
    ways: tuple[int, ...]
    wipe: int

    @classmethod
    def of(cls, outcomes: Outcomes) -> Turn:
        gains = dict(outcomes.scores)
        gains[outcomes.bust_points] = gains.get(outcomes.bust_points, 0) + outcomes.bust
        common = gcd(outcomes.wipe, *gains.values())
        ways = {gain: count // common for gain, count in sorted(gains.items()) if count}
        total, wipe = outcomes.total // common, outcomes.wipe // common
        return cls(total, tuple(ways), tuple(ways.values()), wipe)


def _throws(rules: RaceRules, players: int) -> list[Outcomes]:
    limit = MAX_GOAL if players == 2 else MAX_SOLITAIRE_GOAL
    if rules.goal > limit:
        raise InputError(f"The solver's limit on the goal is {limit:,}, not {rules.goal:,}.")
    if len(rules.dice_counts) > MAX_DICE:
        raise InputError(f"The solver's limit on max-dice is {MAX_DICE}, not {rules.max_dice:,}.")
    if rules.roll_or_hold and rules.equal_turns and players == 2:
        raise InputError(
            "Pig with equal turns cannot be solved: the first player may roll on past the goal, "
            "so the game has no last position. Use ending=sudden-win."
        )
    if rules.roll_or_hold:
        throws = [scoring_roll(rules)]
    else:
        throws = [throw(rules, count) for count in reversed(rules.dice_counts)][::-1]
    if any(not outcomes.scores or 0 in outcomes.scores for outcomes in throws):
        raise InputError(
            f"A game of {rules.name} need not end: the solver needs every throw to have a chance "
            "of scoring, and every score to be at least 1."
        )
    return throws


def turns_bound(throws: list[Outcomes], goal: int, players: int) -> int:
    """A bound on the expected number of turns, however the players choose.

    Each throw that scores adds a point or more. So a player who does not bust reaches the goal in
    `goal` turns, and the game is over within one round more.
    """
    scale = max(outcomes.total for outcomes in throws) ** goal
    survive = [scale]
    for need in range(1, goal + 1):
        survive.append(
            min(
                sum(ways * survive[max(need - points, 0)] for points, ways in each.scores.items())
                // each.total
                for each in throws
            )
        )
    return int(players * (goal + 1) * scale // min(survive) + 1)


class Board:
    """Position `row * goal + own` is the turn of a player with `own` points.

    A row is a seat and an opposing total. Values are the mover's: the chance to win, or in
    solitaire minus the turns to come. A turn that ends on total n is worth
    `base + sign * value[links[row, n]]`. The three places after the last position stand for
    finished games, and are worth 0, 1/2 and 1.
    """

    def __init__(self, rules: RaceRules, players: int, seats: int) -> None:
        self.rules, self.players, self.seats, self.goal = rules, players, seats, rules.goal
        self.throws = _throws(rules, players)
        self.base, self.sign = (1, -1) if players == 2 else (-1, 1)
        self.reach = max(rules.bust_points, *(max(each.scores) for each in self.throws))
        self.wipes = any(each.wipe for each in self.throws)
        last_chance = self.reach if rules.equal_turns else 0
        others = [self.goal, self.goal + last_chance] if players == 2 else [1]
        self.rows = [(seat, other) for seat in range(seats) for other in range(others[seat])]
        self.size = len(self.rows) * self.goal
        steps = sum(len(each.scores) for each in self.throws)
        terms = self.size * steps * (self.goal // 2 if rules.roll_or_hold else 1)
        if self.size > MAX_POSITIONS or max(terms, self.reach * self.size) > MAX_TERMS:
            raise InputError(
                f"{rules.name} is too large to solve: it has {self.size:,} positions and "
                f"{terms:,} outcomes, and the limits are {MAX_POSITIONS:,} and {MAX_TERMS:,}. "
                "Lower the goal, the dice or the sides."
            )
        totals = range(self.goal + self.reach)
        self.lines = [[self._link(*row, total) for total in totals] for row in self.rows]
        self.links = np.array(self.lines)
        self.turns_bound = turns_bound(self.throws, self.goal, players)

    def position(self, seat: int, own: int, other: int) -> int:
        return (seat % self.seats * self.goal + other) * self.goal + own

    def _link(self, seat: int, other: int, total: int) -> int:
        if self.players == 1:
            return self.size if self.rules.ends((total,), 0) else total
        totals = (other, total) if seat else (total, other)
        if not self.rules.ends(totals, 1 - seat):
            return self.position(1 - seat, other, total)
        winners = highest_totals(totals)
        return self.size + 2 * (1 - seat in winners) // len(winners)

    def line(self, position: int, most: int) -> list[int]:
        """Where each gain from 0 to `most` leads from this position, and last where a wipe does."""
        row, own = divmod(position, self.goal)
        line = self.lines[row]
        return line[own : own + most + 1] + line[-1:] * (own + most + 1 - len(line)) + line[:1]

    def ends(self, position: int, turn: Turn) -> list[tuple[int, int]]:
        """Where a turn from this position can lead, each with its ways."""
        line = self.line(position, turn.gains[-1])
        wipes = [(line[-1], turn.wipe)] if turn.wipe else []
        return [*zip(map(line.__getitem__, turn.gains), turn.ways, strict=True), *wipes]

    def possible_totals(self, most: int, busts_score: bool = True) -> list[int]:
        """The totals up to `most` that throws can add up to."""
        steps = {points for each in self.throws for points in each.scores}
        if busts_score and self.rules.bust_points:
            steps.add(self.rules.bust_points)
        reached = {0}
        for total in range(most + 1):
            if total in reached:
                reached.update(total + step for step in steps)
        return sorted(total for total in reached if total <= most)

    @cached_property
    def possible_scores(self) -> set[int]:
        return set(self.possible_totals(self.goal - 1 + self.reach))

    @cached_property
    def decided(self) -> Array:
        """[row, own] in Hog: even the highest throw ends the game as a wipe would."""
        worst = self.links[:, :1]
        return (worst >= self.size) & (self.links[:, self.reach :] == worst)

    def progress(self) -> Array:
        """The sum of both totals at each position. Only a wipe ever lowers it."""
        return (np.array(self.rows)[:, 1:] + np.arange(self.goal)).ravel()
