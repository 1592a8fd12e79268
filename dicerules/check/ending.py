"""Why the equations of a race or of solitaire have only one solution.

Suppose that from every state, whatever the moves, the game ends within K turns with chance q or
more, where q > 0. Then any play lasts at most L = K / q turns on average.

Let v meet every equation to within e, on states that include all their successors, and let v*
be the true values. Two maxima differ by at most the largest difference of their terms, so at each
state |v - v*| <= e + the mean of |v - v*| after some move. Follow those moves to the end, where
v = v*: then |v - v*| <= e * L. With e = 0, v is v*. A stated seat is a player with one move.

There are two ways to find K and q. `_bound_by_gains` is a formula for plain rules, and
`EndingProof` works through the states of any game.
"""

from collections.abc import Collection, Iterable
from functools import partial
from pathlib import Path

from dicerules.check.appraisers import Appraiser, appraiser_for
from dicerules.check.course import FIRST_TURN, GameOver, NextTurn, RaceCourse, TurnStart
from dicerules.check.reading import MAX_STATES
from dicerules.check.throws import EffectCounts, divide_rounding_up, gains_when_it_scores, scores
from dicerules.check.verdict import Rejected
from dicerules.errors import InputError
from dicerules.progress import report, track
from dicerules.rules import Effect, RuleSet
from dicerules.rules.game import seats
from dicerules.rules.loading import load_race

SMALL_ENOUGH_BOUND = 2**40
PRECISION_STEP = 2**128
LEAST_PRECISE_CHANCE = 2**32


def turns_bound(rules: RuleSet | str | Path, players: int) -> int:
    """A proved bound on the expected number of turns left in a race, under any play.

    It holds at every state that the start can reach. Pig players are taken to hold at the goal
    when that wins. Raises `Rejected` if the game might never end, or if no proof applies.
    """
    race = load_race(rules)
    players = seats(players)
    if not race.for_two:
        return _bound_for_separate_totals(appraiser_for(RaceCourse(race, players=1)), players)
    if players != 2:
        raise InputError(f"{race.name} looks at both totals, so it is a game of two players.")
    appraiser = appraiser_for(RaceCourse(race, players, symmetric=not race.equal_turns))
    return EndingProof(appraiser, _reachable(appraiser)).bound()


def listed_turns_bound(appraiser: Appraiser, listed: Collection[TurnStart]) -> int:
    """A bound like `turns_bound` that holds at every listed state, reachable or not."""
    if appraiser.rules.for_two:
        return EndingProof(appraiser, listed).bound()
    return _bound_for_separate_totals(appraiser, appraiser.course.players)


def _bound_for_separate_totals(appraiser: Appraiser, players: int) -> int:
    """Where no rule looks at both totals, a race ends within a round of one player's solitaire."""
    rules = appraiser.rules
    throws = appraiser.throws(rules.sides).values()
    if rules.min_dice > 0 and not rules.must_roll and all(map(gains_when_it_scores, throws)):
        return _bound_by_gains(throws, rules.goal, players)
    alone = appraiser_for(RaceCourse(rules, players=1))
    every_total = [TurnStart(0, own, 0) for own in range(rules.goal)]
    own_turns = EndingProof(alone, every_total).bound()
    return players * (own_turns + 1)


def _bound_by_gains(throws: Collection[EffectCounts], goal: int, players: int) -> int:
    """L for rules in which every turn without a bust or a wipe scores at least 1.

    Let q be the least chance, over all play, that a player scores `goal` points before any bust
    or wipe. With that chance the mover is at the goal within `goal` turns of their own, and the
    game is over when that round is. So K = players * (goal + 1).
    """
    # At most `goal` throws are needed, so at this scale every division is exact.
    certain: int = max(throw.total for throw in throws) ** goal
    gains_and_totals = [(scores(throw), throw.total) for throw in throws]
    # The least chance to score so many more points. Holding changes nothing in it.
    least_chance = [certain]
    for needed in range(1, goal + 1):
        chances = []
        for gains, total in gains_and_totals:
            summed = sum(
                ways * least_chance[max(needed - points, 0)] for points, ways in gains.items()
            )
            chances.append(summed // total)
        least_chance.append(min(chances))
    turns = players * (goal + 1)
    return divide_rounding_up(turns * certain, least_chance[goal])


def _reachable(appraiser: Appraiser) -> set[TurnStart]:
    """Every state that some play leads to. Appraising a turn visits each of its ends."""
    found = {FIRST_TURN}
    waiting = [FIRST_TURN]

    def visit(start: TurnStart, turn_total: int, effect: Effect) -> int:
        sequel = appraiser.course.after(start, turn_total, effect)
        if isinstance(sequel, NextTurn) and sequel.start not in found:
            found.add(sequel.start)
            waiting.append(sequel.start)
        return 0

    while waiting:
        report("Finding the states", len(found))
        if len(found) > MAX_STATES:
            raise InputError(f"The checker takes games of at most {MAX_STATES:,} states.")
        start = waiting.pop()
        appraiser.best_play(start, partial(visit, start))
    return found


class EndingProof:
    """Finds K and q by induction on the states, and rejects a game that might never end.

    From each state, whatever the moves, the game ends within `turns` turns with a chance of at
    least `chances[state] / certain`. That is true at first, when all of them are 0. A step
    gives some states the least, over their moves, of the mean chance after the move, rounded
    down. So it is true again, with one more turn.

    A step takes one layer: the states whose totals have the same sum. A sweep takes every layer,
    highest first, since totals mostly rise. No chance ever falls, and none is rounded to 0. So
    if a sweep lifts no state from 0, each state still at 0 has moves that lead only to others
    like it, and players who make those moves never finish.
    """

    def __init__(self, appraiser: Appraiser, states: Iterable[TurnStart]) -> None:
        self.appraiser = appraiser
        self.turns = 0
        self.certain = PRECISION_STEP
        self.chances = dict.fromkeys(states, 0)
        by_sum: dict[int, list[TurnStart]] = {}
        for state in self.chances:
            by_sum.setdefault(state.own + state.other, []).append(state)
        self.layers = [by_sum[total] for total in sorted(by_sum, reverse=True)]

    def bound(self) -> int:
        """L, once it is small, or once a further sweep no longer halves it."""
        self._sweep_until_every_state_can_end()
        bound = self._present_bound()
        while bound > SMALL_ENOUGH_BOUND:
            self._sweep()
            earlier, bound = bound, self._present_bound()
            if 2 * bound > earlier:
                return min(bound, earlier)
        return bound

    def _present_bound(self) -> int:
        return divide_rounding_up(self.turns * self.certain, min(self.chances.values()))

    def _sweep_until_every_state_can_end(self) -> None:
        stuck = list(self.chances)
        while stuck:
            self._sweep()
            still_stuck = [state for state in stuck if self.chances[state] == 0]
            if still_stuck == stuck:
                raise Rejected(
                    f"The game might never end: from {min(stuck)}, some moves keep it going "
                    "for ever, whatever the dice show."
                )
            stuck = still_stuck

    def _sweep(self) -> None:
        for layer in track(self.layers, "Proving that the game ends"):
            self._step(layer)

    def _step(self, layer: list[TurnStart]) -> None:
        exact = {state: self._least_mean_chance(state) for state in layer}
        finer = 1
        for numerator, denominator in exact.values():
            while 0 < numerator * finer < denominator * LEAST_PRECISE_CHANCE:
                finer *= PRECISION_STEP
        if finer > 1:
            self.certain *= finer
            self.chances = {state: chance * finer for state, chance in self.chances.items()}
        for state, (numerator, denominator) in exact.items():
            self.chances[state] = numerator * finer // denominator
        self.turns += 1

    def _least_mean_chance(self, start: TurnStart) -> tuple[int, int]:
        """As a numerator and a denominator. The least chance is the best of minus the chance."""
        after = self.appraiser.course.after

        def minus_the_chance(turn_total: int, effect: Effect) -> int:
            sequel = after(start, turn_total, effect)
            if isinstance(sequel, GameOver):
                return -self.certain
            try:
                return -self.chances[sequel.start]
            except KeyError:
                raise Rejected(f"Missing state: {sequel.start} can be reached.") from None

        appraisal = self.appraiser.best_play(start, minus_the_chance)
        return -appraisal.best, appraisal.scale
