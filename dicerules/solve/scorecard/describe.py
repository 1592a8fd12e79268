"""What best play looks like: its boxes, bonuses, variance and final score."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from dicerules import progress
from dicerules.errors import InputError
from dicerules.exact import Enclosure, ratio
from dicerules.model.scorecard import State
from dicerules.rules import Card, parse_card
from dicerules.rules.notation import CardLike
from dicerules.solve.scorecard.compiled import forward
from dicerules.solve.scorecard.compiled.arrays import Ints, Level
from dicerules.solve.scorecard.compiled.exact_solve import ExactSolve
from dicerules.solve.scorecard.compiled.limbs import RowFormat
from dicerules.solve.scorecard.compiled.plan import Plan
from dicerules.solve.scorecard.compiled.threads import in_parts
from dicerules.solve.scorecard.sizes import refuse_if_too_large
from dicerules.solve.scorecard.solver import ScorecardSolver

if TYPE_CHECKING:
    from sympy import Rational

LongInts = NDArray[np.object_]
ONE = 1 << (2 * forward.HALF)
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
        at_most = list(accumulate(chance.lower for chance in self.scores.values()))
        unaccounted = 1 - at_most[-1]
        pairs = list(zip(self.scores, at_most, strict=True))
        first = next(total for total, chance in pairs if 2 * (chance + unaccounted) >= 1)
        last = next(total for total, chance in pairs if 2 * chance >= 1)
        return range(first, last + 1)


@dataclass
class _Step:
    """Each ending of one turn from each reached state, sorted by the state that follows."""

    source: Ints
    ending: Ints
    ways: Ints
    gain: Ints
    target: Ints
    firsts: Ints
    """For each following state, where its endings begin."""
    following: Ints
    """For each following state, its card and its subtotal."""


def _endings(solve: ExactSolve, level: Level, form: RowFormat, numbered_states: Ints) -> Ints:
    plan = solve.plan
    places, uppers, numbers = numbered_states.T.copy()
    choices = solve.choices(level, form, np.column_stack([places, uppers]), room=len(places))
    cards = level.cards[places]
    found = forward.endings(plan.keeps, plan.entries, plan.layout, cards, uppers, choices)
    found[:, 0] = numbers[found[:, 0]]
    return found


def _steps(solve: ExactSolve, threads: int | None) -> Iterator[_Step]:
    plan = solve.plan
    reached = np.array([[plan.start_card, plan.start.upper]])
    for turns in progress.track(range(plan.start.turns, 0, -1), "Following best play"):
        level = plan.level(turns)
        places = np.searchsorted(level.cards, reached[:, 0])
        numbered_states = np.column_stack([places, reached[:, 1], np.arange(len(reached))])
        endings_of = partial(_endings, solve, level, solve.row_format(turns))
        found = np.concatenate(in_parts(endings_of, numbered_states, threads))
        state_codes = found[:, 3] * plan.subtotals.shape[1] + found[:, 4]
        order = np.argsort(state_codes, kind="stable")
        source, ending, ways, card, slot = found[order].T
        _, firsts, target = np.unique(state_codes[order], return_index=True, return_inverse=True)
        uppers = plan.subtotals[plan.section_of[card[firsts]], slot[firsts]]
        reached = np.column_stack([card[firsts], uppers])
        gain = plan.gains[plan.entries.gain.ravel()[ending]]
        yield _Step(source, ending, ways, gain, target, firsts, reached)


class _Scores:
    """For each reached state, a lower bound on the chance of each total so far.

    State i has `chances[starts[i] : starts[i + 1]]`, for the totals from `lowest[i]` up.
    """

    def __init__(self, total: int) -> None:
        self.chances = np.array([ONE], np.uint64)
        self.lowest = np.array([total])
        self.starts = np.array([0, 1])

    def advance(self, step: _Step, turn_ways: int) -> None:
        starts = self.starts[step.source]
        ends = self.starts[step.source + 1]
        lowest_after = self.lowest[step.source] + step.gain
        self.lowest = np.minimum.reduceat(lowest_after, step.firsts)
        spans = np.maximum.reduceat(lowest_after + ends - starts, step.firsts) - self.lowest
        self.starts = np.concatenate([[0], np.cumsum(spans)])
        places = self.starts[step.target] + lowest_after - self.lowest[step.target]
        different_ways, which = np.unique(step.ways, return_inverse=True)
        chances = (different_ways.astype(object) * ONE // turn_ways).astype(np.uint64)[which]
        before = self.chances
        self.chances = np.zeros(self.starts[-1], np.uint64)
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


def _sums(values: LongInts, groups: Ints, count: int) -> LongInts:
    sums = np.zeros(count, object)
    np.add.at(sums, groups, values)
    return sums


class _Moments:
    """Exact sums over all games so far, each a numerator over `games`."""

    def __init__(self, plan: Plan, card: Card) -> None:
        self.plan = plan
        self.card = card
        self.games = 1
        self.reach = np.array([1], object)
        """For each reached state, the games that reach it."""
        self.points = np.array([card.total], object)
        """For each reached state, the sum of those games' totals so far."""
        self.squares = card.total**2
        self.taken = np.zeros(plan.entries.gain.shape, object)
        """For each ending, the games that have taken it."""

    def advance(self, step: _Step) -> None:
        turn_ways = self.plan.model.turn_ways
        ways = step.ways.astype(object)
        games = self.reach[step.source] * ways
        points = self.points[step.source] * ways
        taken = _sums(games, step.ending, self.taken.size)
        points_before = _sums(points, step.ending, self.taken.size)
        gains = self.plan.gains[self.plan.entries.gain].ravel().astype(object)
        # (total + gain)^2 = total^2 + (2 * total + gain) * gain
        self.squares = self.squares * turn_ways + (2 * points_before + taken * gains) @ gains
        self.taken = self.taken * turn_ways + taken.reshape(self.taken.shape)
        self.reach = np.add.reduceat(games, step.firsts)
        self.points = np.add.reduceat(points + games * step.gain.astype(object), step.firsts)
        self.games *= turn_ways

    def description(
        self, scores: dict[int, Enclosure], arrivals: dict[State, Rational]
    ) -> Description:
        model, card, games = self.plan.model, self.card, self.games
        in_box = {name: card.filled.get(name, 0) * games for name in model.box_names}
        scoring = {name: games if points else 0 for name, points in in_box.items()}
        for entry, taken in zip(self.plan.entry_list, self.taken, strict=True):
            if entry.points:
                in_box[model.box_names[entry.place]] += entry.points * taken.sum()
                scoring[model.box_names[entry.place]] += taken.sum()
        has_bonus = card.rules.bonus_for(card.upper_total) > 0
        bonuses = games if has_bonus else self.taken[:, :, 1].sum()
        total = self.points.sum()
        yahtzee_bonuses = total - sum(in_box.values()) - bonuses * model.upper_bonus
        return Description(
            mean=ratio(total, games),
            variance=ratio(self.squares * games - total**2, games**2),
            box_means={name: ratio(points, games) for name, points in in_box.items()},
            box_chances={name: ratio(ways, games) for name, ways in scoring.items()},
            upper_bonus_chance=ratio(bonuses, games),
            yahtzee_bonus_mean=ratio(yahtzee_bonuses, games),
            scores=scores,
            arrivals=arrivals,
        )


def _solved_from(solver: ScorecardSolver, start: State) -> ExactSolve:
    solve = ExactSolve(solver.model, start)
    table = solver.table(start)
    if table.start == start:
        solve.words[:] = table.words
    else:
        solve.run(solver.threads)
    return solve


def describe(solver: ScorecardSolver, card: CardLike = None, arriving_at: int = 0) -> Description:
    """Follow best play from a card through every game that it can lead to."""
    model = solver.model
    card = parse_card(solver.rules, card)
    start = model.state_of(card)
    refuse_if_too_large(model, start)
    if not start.open or model.turn_ways >= 2**63 or model.most_to_come(start) > MAX_SPAN:
        raise InputError(
            f"Describing play needs an open box, at most {MAX_SPAN:,} points still to come, and a "
            "turn whose dice can land in fewer than 2^63 ways (four rolls of five dice)."
        )
    solve = _solved_from(solver, start)
    moments = _Moments(solve.plan, card)
    scores = _Scores(card.total)
    arrivals = {}
    for turns_played, step in enumerate(_steps(solve, solver.threads), start=1):
        moments.advance(step)
        scores.advance(step, model.turn_ways)
        if start.turns - turns_played == arriving_at:
            for (number, upper), games in zip(step.following.tolist(), moments.reach, strict=True):
                arrivals[solve.plan.state(number, upper)] = ratio(games, moments.games)
    return moments.description(scores.enclosures(), arrivals)
