"""SKUNK: best play for one player's expected total, and players who sit at a fixed total."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from math import comb
from operator import mul
from typing import TYPE_CHECKING

from dicerules import progress
from dicerules.errors import InputError, whole
from dicerules.exact import Distribution, Ranking, ratio
from dicerules.odds.race import MAX_HOLD, Outcomes, holding, scoring_roll
from dicerules.rules import Hold, Roll, SkunkRules, load
from dicerules.rules.loading import Named

if TYPE_CHECKING:
    from sympy import Rational

MAX_ROUNDS = 12
MAX_SIT = 200
MAX_STEPS = 60_000_000


def _load(rules: Named) -> SkunkRules:
    loaded = load(rules)
    if not isinstance(loaded, SkunkRules):
        raise InputError(f"{loaded.name} is not SKUNK. Use skunk or a variant of it.")
    whole(loaded.rounds, "For the solver, rounds", 1, MAX_ROUNDS)
    return loaded


def _afford(rules: SkunkRules, steps: int) -> None:
    if steps > MAX_STEPS:
        raise InputError(
            f"{rules.name} is too large to solve: the limit is {MAX_STEPS:,} steps. "
            "Use fewer sides or fewer rounds."
        )


@lru_cache(maxsize=32)
def _turn_totals(scores: tuple[int, ...], start: int, end: int) -> dict[int, list[int]]:
    """The turn totals of a player who sits from `end` on, highest first, and where each leads."""
    onwards: dict[int, list[int]] = {start: []}
    for turn_total in range(start, end):
        if turn_total in onwards:
            onwards[turn_total] = [turn_total + points for points in scores]
            onwards |= {later: [] for later in onwards[turn_total]}
    return dict(sorted(onwards.items(), reverse=True))


class SkunkSolver:
    """The best time to sit, for every round and total. Sitting is `Hold`; standing is `Roll`.

    No turn total is cut off. Let V be the value after this round, as a function of the total, and
    a the chance that the first throws of the later rounds bring no wipe. No play keeps a point
    with a chance above a, and sitting at once does keep it so: hence a x <= V(x) <= V(0) + a x.
    One more roll at turn total t therefore gains at most a * gain - lose * (a t - V(0)), which
    falls with t. From where that is 0 or less, sitting is best.
    """

    def __init__(self, rules: Named = "skunk") -> None:
        self.rules = _load(rules)
        self.roll = roll = scoring_roll(self.rules)
        if not roll.scores or not roll.bust + roll.wipe:
            raise InputError(
                f"{self.rules.name} needs rolls that score and rolls that end a round."
            )
        self._values: dict[tuple[int, int], int] = {}
        self._sitting: dict[tuple[int, int], int] = {}
        self.sit_from: dict[int, int] = {}
        self.denominators = {self.rules.rounds: 1}
        gain = sum(points * ways for points, ways in roll.scores.items())
        lose = roll.bust + roll.wipe
        for played in reversed(range(self.rules.rounds)):
            later, unit = self.rules.rounds - played - 1, self.denominators[played + 1]
            kept, games = (roll.total - roll.wipe) ** later, roll.total**later
            above = gain * kept * unit + lose * self.numerator(played + 1, 0) * games
            self.sit_from[played] = bound = -(-above // (lose * kept * unit))
            totals = 1 + bound * comb(self.rules.rounds, 2)
            _afford(self.rules, totals * bound * len(roll.scores))
            self.denominators[played] = unit * roll.total ** (bound // min(roll.scores) + 1)

    def sitting(self, played: int, total: int) -> int:
        """The value of ending the round after `played` on this total."""
        if (played, total) not in self._sitting:
            scale = self.denominators[played] // self.denominators[played + 1]
            self._sitting[played, total] = scale * self.numerator(played + 1, total)
        return self._sitting[played, total]

    def standing(self, played: int, total: int, start: int = 0) -> dict[int, int]:
        """The value of rolling on, at each turn total from `start` up to where sitting is best."""
        roll, end = self.roll, max(self.sit_from[played], start + 1)
        losing = roll.bust * self.sitting(played, total) + roll.wipe * self.sitting(played, 0)
        onwards = _turn_totals(tuple(roll.scores), start, end)
        best = {t: self.sitting(played, total + t) for t in onwards}
        rolling = {}
        for turn_total in (t for t in onwards if t < end):
            onward = sum(map(mul, roll.scores.values(), map(best.__getitem__, onwards[turn_total])))
            rolling[turn_total] = (losing + onward) // roll.total
            best[turn_total] = max(best[turn_total], rolling[turn_total])
        return rolling

    def numerator(self, played: int, total: int) -> int:
        """The expected final total after `played` rounds, over `denominators[played]`."""
        if played == self.rules.rounds:
            return total
        if (played, total) not in self._values:
            self._values[played, total] = self.standing(played, total)[0]
            progress.report("Solving SKUNK", len(self._values))
        return self._values[played, total]

    def _checked(self, round_number: int, total: int) -> tuple[int, int]:
        played = whole(round_number, "The round", 1, self.rules.rounds) - 1
        total = whole(total, "The total", 0, MAX_HOLD if played else 0)
        self._possible(total, "total")
        return played, total

    def _possible(self, total: int, what: str) -> None:
        reached = 1
        for below in range(total):
            if reached >> below & 1:
                for points in self.roll.scores:
                    reached |= 1 << below + points
        if not reached >> total & 1:
            steps = ", ".join(map(str, sorted(self.roll.scores)))
            raise InputError(f"A {what} of {total} is impossible: a roll adds {steps}.")

    def value(self, round_number: int = 1, total: int = 0) -> Rational:
        """The expected final total from the start of a round, counted from 1."""
        played, total = self._checked(round_number, total)
        return ratio(self.numerator(played, total), self.denominators[played])

    def advise(self, round_number: int, total: int, turn_total: int) -> Ranking[Hold | Roll]:
        """Sitting and standing, ranked by the expected final total."""
        played, total = self._checked(round_number, total)
        turn_total = whole(turn_total, "The turn total", 0, MAX_HOLD)
        self._possible(turn_total, "turn total")
        sit = [(Hold(), self.sitting(played, total + turn_total))] if turn_total else []
        stand = Roll(), self.standing(played, total, turn_total)[turn_total]
        return Ranking.of([*sit, stand], self.denominators[played])

    def states(self) -> list[tuple[int, int]]:
        """Each (rounds played, total) that play can reach if it sits when it must."""
        self.numerator(0, 0)
        return sorted(self._values)

    def policy_rows(self) -> Iterator[tuple[object, ...]]:
        """The policy as rows for a CSV file, header first. Ties sit, and so do higher totals."""
        yield "round", "total", "turn_total_from", "turn_total_to", "move"
        for played, total in self.states():
            rolling = self.standing(played, total)
            stands = {t: v > self.sitting(played, total + t) for t, v in rolling.items() if t}
            for stand, run in groupby(sorted(stands), stands.__getitem__):
                totals = list(run)
                yield played + 1, total, totals[0], totals[-1], "stand" if stand else "sit"


def _endings(turn: Outcomes) -> list[tuple[int | None, int]]:
    """Each score of a round with its ways. None stands for a wipe."""
    return [(None, turn.wipe), (0, turn.bust), *turn.scores.items()]


def _after(total: int, score: int | None) -> int:
    return 0 if score is None else total + score


def sit_at(hold: int, rules: Named = "skunk") -> Distribution[int]:
    """The final total of a player who sits at a turn total of `hold` or more."""
    rules = _load(rules)
    one_round = Distribution(dict(_endings(holding(rules, whole(hold, "Sit at", 1, MAX_SIT)))))
    totals = Distribution({0: 1})
    for _ in range(rules.rounds):
        totals = totals.combine(one_round, _after)
    return totals


@dataclass(frozen=True)
class Duel:
    """The chances that the first player ends ahead of, level with, or behind the second."""

    win: Rational
    tie: Rational
    loss: Rational


def duel(first: int, second: int, rules: Named = "skunk") -> Duel:
    """Two players on the same dice, who sit at these turn totals."""
    rules = _load(rules)
    holds = [whole(hold, "Sit at", 1, MAX_SIT) for hold in (first, second)]

    def bolder(score: int | None) -> Distribution[tuple[int | None, int | None]]:
        later = _endings(holding(rules, max(holds), score)) if score else [(score, 1)]
        return Distribution({(score, other): ways for other, ways in later})

    one_round = Distribution(dict(_endings(holding(rules, min(holds))))).then(bolder)
    totals = Counter({(0, 0): 1})
    for _ in progress.track(range(rules.rounds), "Playing rounds"):
        _afford(rules, len(totals) * len(one_round) * rules.rounds)
        following: Counter[tuple[int, int]] = Counter()
        for (careful, bold), weight in totals.items():
            for (one, other), ways in one_round.weights.items():
                following[_after(careful, one), _after(bold, other)] += weight * ways
        totals = following
    side = 1 if holds[0] <= holds[1] else -1
    lead = Distribution(totals).map(lambda pair: side * (pair[0] - pair[1]))
    return Duel(lead.at_least(1), lead[0], lead.at_most(-1))
