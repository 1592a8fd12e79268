"""What best play looks like: its boxes, bonuses, variance and final score."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import TYPE_CHECKING, Any

import numpy as np

from dicerules import progress
from dicerules.errors import InputError
from dicerules.exact import Enclosure, ratio
from dicerules.rules import Card, parse_card
from dicerules.rules.notation import CardLike
from dicerules.solve.scorecard import forward
from dicerules.solve.scorecard.kernel import Array
from dicerules.solve.scorecard.levels import Plan, in_parts
from dicerules.solve.scorecard.solver import ScorecardSolver
from dicerules.solve.scorecard.space import State
from dicerules.solve.scorecard.table import refuse_if_too_large

if TYPE_CHECKING:
    from sympy import Rational

ONE = 1 << 2 * forward.HALF
MAX_SPAN = 4000
TIE_RULE = (
    "Among equally good moves: keep the most dice, then the highest faces, and fill a box only "
    "when no reroll is left; then take the box that comes first on the card."
)


@dataclass(frozen=True)
class Description:
    """Best play under `TIE_RULE`. Everything is exact but `scores`, which has proved bounds."""

    mean: Rational
    variance: Rational
    box_means: dict[str, Rational]
    box_chances: dict[str, Rational]
    """The chance that each box ends with more than zero."""
    upper_bonus_chance: Rational
    yahtzee_bonus_mean: Rational
    scores: dict[int, Enclosure]
    """The chance of each final total, from the lowest possible to the highest."""
    arrivals: dict[State, Rational]
    """The chance of each state with `arriving_at` turns left."""

    def at_least(self, total: int) -> Enclosure:
        """The chance of a final total of at least this."""
        below = sum(chance.lower for score, chance in self.scores.items() if score < total)
        above = sum(chance.lower for score, chance in self.scores.items() if score >= total)
        return Enclosure(ratio(0) + above, ratio(1) - below)

    def median(self) -> range:
        """The totals that the bounds allow for the median: usually just one."""
        lower = list(accumulate(chance.lower for chance in self.scores.values()))
        slack, totals = 1 - lower[-1], list(self.scores)
        first = next(t for t, low in zip(totals, lower, strict=True) if 2 * (low + slack) >= 1)
        return range(
            first, next(t for t, low in zip(totals, lower, strict=True) if 2 * low >= 1) + 1
        )


@dataclass
class _Turn:
    """Each ending of one turn from each reached state, sorted by the state that follows."""

    source: Array
    ending: Array
    ways: Array
    gain: Array
    target: Array
    firsts: Array
    following: Array


def _turns(plan: Plan, threads: int | None) -> Iterator[_Turn]:
    reached = np.array([[2 * (2**plan.start.turns - 1) + plan.start.scored, plan.start.upper]])
    for turns in progress.track(range(plan.start.turns, 0, -1), "Following best play"):
        level, _ = plan.level(turns)
        numbered = np.column_stack(
            [np.searchsorted(level.cards, reached[:, 0]), reached[:, 1], np.arange(len(reached))]
        )

        def endings(part: Array) -> Array:
            states = part[:, :2].copy()
            choices = plan.choices(level, states, len(states))  # noqa: B023
            at = level.cards[states[:, 0]], states[:, 1].copy()  # noqa: B023
            found = forward.endings(plan.keeps, plan.entries, plan.table, *at, choices)
            found[:, 0] += part[0, 2]
            return found

        found = np.concatenate(in_parts(endings, numbered, threads))
        code = found[:, 3] * plan.subtotals.shape[1] + found[:, 4]
        order = np.argsort(code, kind="stable")
        source, ending, ways, card, slot = found[order].T
        _, firsts, target = np.unique(code[order], return_index=True, return_inverse=True)
        uppers = plan.subtotals[plan.section_of[card[firsts]], slot[firsts]]
        reached = np.column_stack([card[firsts], uppers])
        gain = plan.gains[plan.entries.gain.ravel()[ending]]
        yield _Turn(source, ending, ways, gain, target, firsts, reached)


class _Scores:
    """For each reached state, a lower bound on the chance of each total so far."""

    def __init__(self, total: int) -> None:
        self.chances = np.array([ONE], np.uint64)
        self.lowest, self.starts = np.array([total]), np.array([0, 1])

    def advance(self, turn: _Turn, turn_ways: int) -> None:
        starts, ends = self.starts[turn.source], self.starts[turn.source + 1]
        low = self.lowest[turn.source] + turn.gain
        self.lowest = np.minimum.reduceat(low, turn.firsts)
        spans = np.maximum.reduceat(low + ends - starts, turn.firsts) - self.lowest
        self.starts = np.concatenate([[0], np.cumsum(spans)])
        places = self.starts[turn.target] + low - self.lowest[turn.target]
        distinct, which = np.unique(turn.ways, return_inverse=True)
        chances = (distinct.astype(object) * ONE // turn_ways).astype(np.uint64)[which]
        before, self.chances = self.chances, np.zeros(self.starts[-1], np.uint64)
        forward.add_shifted(before, self.chances, starts, ends, places, chances)

    def enclosures(self) -> dict[int, Enclosure]:
        totals = np.zeros(int((self.lowest + np.diff(self.starts)).max()), object)
        for low, start, end in zip(self.lowest, self.starts, self.starts[1:], strict=False):
            totals[low : low + end - start] += self.chances[start:end].astype(object)
        # Rounding only ever lost chance, so no total can have more than all that is missing.
        missing = ONE - totals.sum()
        return {
            total: Enclosure(ratio(totals[total], ONE), ratio(totals[total] + missing, ONE))
            for total in range(int(self.lowest.min()), len(totals))
        }


def _sums(values: Array, groups: Array, count: int) -> Array:
    sums = np.zeros(count, object)
    np.add.at(sums, groups, values)
    return sums


class _Moments:
    """Exact sums over all games so far, each a numerator over `games`."""

    def __init__(self, plan: Plan, card: Card) -> None:
        self.plan, self.card, self.games = plan, card, 1
        self.reach = np.array([1], object)
        self.carried = np.array([card.total], object)  # reach, times the total so far
        self.square = card.total**2
        self.taken = np.zeros(plan.entries.gain.shape, object)

    def advance(self, turn: _Turn) -> None:
        turn_ways, ways, gain = self.plan.space.turn_ways, turn.ways.astype(object), turn.gain
        flow, moved = self.reach[turn.source] * ways, self.carried[turn.source] * ways
        taken = _sums(flow, turn.ending, self.taken.size)
        gains = self.plan.gains[self.plan.entries.gain].ravel().astype(object)
        cross = _sums(moved, turn.ending, self.taken.size)
        self.square = self.square * turn_ways + (2 * cross + taken * gains) @ gains
        self.taken = self.taken * turn_ways + taken.reshape(self.taken.shape)
        self.reach = np.add.reduceat(flow, turn.firsts)
        self.carried = np.add.reduceat(moved + flow * gain.astype(object), turn.firsts)
        self.games *= turn_ways

    def description(self, scores: dict[int, Enclosure], arrivals: dict[State, Any]) -> Description:
        plan, card, rules, games = self.plan, self.card, self.card.rules, self.games
        means = {name: card.filled.get(name, 0) * games for name in rules.box_names}
        chances = {name: games * (points > 0) for name, points in means.items()}
        by_entry = zip(plan.entries.box, plan.entry_points.tolist(), self.taken, strict=True)
        for box, points, taken in by_entry:
            name = rules.boxes[plan.places[box]].name
            means[name] += points * taken.sum()
            chances[name] += (points > 0) * taken.sum()
        bonuses = self.taken[..., 1].sum() + games * (rules.bonus_for(card.upper_total) > 0)
        total = self.carried.sum()
        return Description(
            mean=ratio(total, games),
            variance=ratio(self.square * games - total**2, games**2),
            box_means={name: ratio(points, games) for name, points in means.items()},
            box_chances={name: ratio(ways, games) for name, ways in chances.items()},
            upper_bonus_chance=ratio(bonuses, games),
            yahtzee_bonus_mean=ratio(
                total - sum(means.values()) - bonuses * rules.upper_bonus, games
            ),
            scores=scores,
            arrivals=arrivals,
        )


def describe(solver: ScorecardSolver, card: CardLike = None, arriving_at: int = 0) -> Description:
    """Follow best play from a card through every game that it can lead to."""
    space, rules = solver.space, solver.rules
    card = parse_card(rules, card)
    start = space.state_of(card)
    refuse_if_too_large(space, start)
    if not start.open or space.turn_ways >= 2**63 or space.most_to_come(start) > MAX_SPAN:
        raise InputError(
            f"Describing play needs an open box, at most {MAX_SPAN:,} points still to come, and a "
            "turn whose dice can land in fewer than 2^63 ways (four rolls of five dice)."
        )
    plan, table = Plan(space, start), solver.table(start)
    if table.start == start:
        plan.table.rows[:] = table.rows
    else:
        plan.solve(solver.threads)
    moments, scores, arrivals = _Moments(plan, card), _Scores(card.total), {}
    for left, turn in zip(reversed(range(start.turns)), _turns(plan, solver.threads), strict=True):
        moments.advance(turn)
        scores.advance(turn, space.turn_ways)
        if left == arriving_at:
            for (at, upper), weight in zip(turn.following.tolist(), moments.reach, strict=True):
                arrivals[plan.state(at, upper)] = ratio(weight, moments.games)
    return moments.description(scores.enclosures(), arrivals)
