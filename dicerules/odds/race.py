"""One turn of Hog, Pig, their variants or SKUNK."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import lru_cache
from math import comb
from typing import TYPE_CHECKING, NamedTuple

from dicerules.errors import InputError, whole
from dicerules.exact import Distribution, Ranking, die, ratio, rolls, sum_of
from dicerules.rules import Effect, RaceRules, SkunkRules, Throw
from dicerules.rules.loading import Named, load_throwing
from dicerules.rules.race import MAX_DICE
from dicerules.rules.throws import COUNTING_ONES, any_one, never, sum_of_faces

if TYPE_CHECKING:
    from sympy import Rational

MAX_HOLD = 10_000


class Outcomes(NamedTuple):
    """How a throw or a turn can end, as weights: a bust, a wipe, or each score."""

    bust: int
    wipe: int
    scores: Mapping[int, int]
    total: int
    bust_points: int = 0

    @property
    def bust_chance(self) -> Rational:
        """The chance of losing the turn, wipes included."""
        return ratio(self.bust + self.wipe, self.total)

    @property
    def wipe_chance(self) -> Rational:
        """The chance of losing the whole total."""
        return ratio(self.wipe, self.total)

    def points(self, banked: int = 0) -> Distribution[int]:
        """The change in the total of a player who has `banked` points, which a wipe loses."""
        weights = self.scores | {self.bust_points: self.scores.get(self.bust_points, 0) + self.bust}  # type: ignore[operator]
        if self.wipe:
            weights[-banked] = weights.get(-banked, 0) + self.wipe
        return Distribution.counted(weights)

    def __repr__(self) -> str:
        return repr(self.points())

    def _repr_html_(self) -> str:
        return self.points()._repr_html_()


def _by_counting_ones(
    rules: RaceRules | SkunkRules, count: int
) -> tuple[int, int, Mapping[int, int]]:
    others = rules.sides - 1
    wipe = 0
    for ones in () if rules.wipes is never else range(1, count + 1):
        if rules.wipes((1,) * ones + (2,) * (count - ones)):
            wipe += comb(count, ones) * others ** (count - ones)
    no_ones = Distribution.counted(dict.fromkeys(range(2, rules.sides + 1), 1))
    return rules.sides**count - others**count - wipe, wipe, sum_of(count, no_ones).weights


@lru_cache(maxsize=256)
def _throw(rules: RaceRules | SkunkRules, count: int) -> Outcomes:
    if rules.busts is any_one and rules.points is sum_of_faces and rules.wipes in COUNTING_ONES:
        bust, wipe, scores = _by_counting_ones(rules, count)
    else:
        effects = rolls(count, die(rules.sides)).map(rules.effect).weights
        bust, wipe = effects.get(Effect("bust"), 0), effects.get(Effect("wipe"), 0)
        scores = {points: ways for (kind, points), ways in effects.items() if kind == "score"}
    return Outcomes(bust, wipe, scores, rules.sides**count, getattr(rules, "bust_points", 0))


def chooses_dice(rules: RaceRules | SkunkRules) -> bool:
    """Whether a turn is Hog's single throw, and not a series of rolls."""
    return isinstance(rules, RaceRules) and not rules.roll_or_hold


def throw(rules: Named, count: int | None = None) -> Outcomes:
    """One throw: a whole turn of Hog with `count` dice, or one roll of Pig or SKUNK."""
    rules = load_throwing(rules)
    if chooses_dice(rules):
        return _throw(rules, whole(count, "The number of dice", 1, MAX_DICE))
    if count not in (None, rules.dice):
        raise InputError(f"{rules.name} always rolls {rules.dice}, and has a hold value instead.")
    return _throw(rules, rules.dice)


def scoring_roll(rules: Named) -> Outcomes:
    """One roll of a game in which the player holds. Each roll must add to the turn total."""
    rules = load_throwing(rules)
    if chooses_dice(rules):
        raise InputError(f"{rules.name} has no holding: a turn is one throw of some dice.")
    roll = throw(rules)
    if 0 in roll.scores:
        raise InputError(f"In {rules.name} a roll can score 0 and go on, so a turn need not end.")
    return roll


def holding(
    rules: Named, hold: int | Callable[[int], bool], turn_total: int = 0, most: int = MAX_HOLD
) -> Outcomes:
    """A turn of Pig or SKUNK that holds at a turn total of `hold` or more.

    `hold` may instead be a function of the turn total that says when to hold. It must hold
    from `most` on.
    """
    roll = scoring_roll(rules)
    turn_total = whole(turn_total, "The turn total", 0, MAX_HOLD)
    if callable(hold):
        holds = hold
    else:
        most = whole(hold, "The hold value", 1, MAX_HOLD)
        holds = most.__le__
    # No turn has more rolls than this, so every weight divides exactly.
    total = roll.total ** (max(0, most - turn_total) // min(roll.scores, default=1) + 1)
    steps = list(roll.scores.items())
    live, held, rolled = {turn_total: total}, {}, 0
    for reached in range(turn_total, max(most, turn_total) + max(roll.scores, default=0) + 1):
        if not (weight := live.pop(reached, 0)):
            continue
        if reached and holds(reached):
            held[reached] = weight
        elif reached < most:
            share = weight // roll.total
            rolled += share
            for points, ways in steps:
                live[reached + points] = live.get(reached + points, 0) + share * ways
        else:
            raise InputError(f"The strategy must hold by a turn total of {most:,}.")
    return Outcomes(rolled * roll.bust, rolled * roll.wipe, held, total, roll.bust_points)


def dice_counts(rules: Named, banked: int = 0) -> Ranking[Throw]:
    """Hog's choices of dice, ranked by the mean change in the total in one turn."""
    rules = load_throwing(rules)
    if not chooses_dice(rules):
        raise InputError(f"{rules.name} has no choice of dice: its choice is when to hold.")
    counts = rules.dice_counts
    whole(len(counts), "For a ranking, max-dice", 1, 200)
    denominator = rules.sides ** counts[-1]
    means = [throw(rules, count).points(banked).mean() * denominator for count in counts]
    return Ranking.of(zip(map(Throw, counts), map(int, means), strict=True), denominator)


def best_holds(rules: Named, banked: int = 0) -> range:
    """The hold values that give the best mean for one turn."""
    roll = scoring_roll(rules)
    if not roll.bust + roll.wipe:
        raise InputError("No roll busts under these rules, so no hold value is best.")
    # Rolling once more at turn total t gains `gain - t * losing` on average. That falls as t
    # grows, so it is best to stop where it first fails to be positive.
    gain = sum(points * ways for points, ways in roll.scores.items())
    gain += roll.bust * roll.bust_points - roll.wipe * banked
    even, remainder = divmod(gain, roll.bust + roll.wipe)
    last = even + 1
    first = last if remainder else even
    reachable = [True]
    for total in range(1, whole(max(last, 1), "The best hold value", 1, MAX_HOLD) + 1):
        reachable.append(any(p <= total and reachable[total - p] for p in roll.scores))
    first, last = max(first, 1), max(last, 1)
    # Hold values that differ only on turn totals that cannot occur are the same strategy.
    while first > 1 and not reachable[first - 1]:
        first -= 1
    while roll.scores and not reachable[last]:
        last += 1
        reachable.append(any(p <= last and reachable[last - p] for p in roll.scores))
    return range(first, last + 1)
