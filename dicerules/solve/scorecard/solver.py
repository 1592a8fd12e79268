"""Exact values and ranked moves for any card."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

from dicerules import progress
from dicerules.errors import InputError, whole
from dicerules.exact import Ranking, parse_dice, ratio
from dicerules.rules import Card, Fill, Keep, parse_card
from dicerules.rules.loading import Named, load_scorecard
from dicerules.rules.notation import CardLike
from dicerules.solve.scorecard.space import State, space_of
from dicerules.solve.scorecard.table import Table, cached_table, solve_table, why_too_large
from dicerules.solve.scorecard.turn import TurnValues, Worth

if TYPE_CHECKING:
    from sympy import Rational

Typed = str | Iterable[int]
# Up to here, plain Python is done before numba has loaded.
PLAIN_TURNS = 4
PARTIAL_TURNS = 9
MAX_NEED_TURNS = 5


class ScorecardSolver:
    """Best play for one player's expected total, in Yahtzee, Yatzy, Yacht or a house rule.

    Nothing is solved until it is asked for, and a late card solves only what follows it.
    """

    def __init__(self, rules: Named, cache: bool = True, threads: int | None = None) -> None:
        self.rules = load_scorecard(rules)
        self.space = space_of(self.rules)
        self.cache, self.threads = cache, threads
        self._tables: list[Table] = []
        self._late: dict[State, int] = {}
        self._chances: dict[tuple[State, int], int] = {}
        self._by_endings: dict[tuple[int, ...], int] = {}
        self.turn = lru_cache(maxsize=64)(self._turn)

    def table(self, state: State) -> Table:
        """A table that holds this state: from memory, the cache, or a new solve."""
        for table in self._tables:
            if table.holds(state):
                return table
        space, whole_game = self.space, self.space.state_of(Card.empty(self.rules))
        # A second mid-game card suggests a batch, which one whole solve serves best.
        partial = state.turns <= PARTIAL_TURNS and not self._tables
        start = state if partial or why_too_large(space, whole_game) else whole_game
        starts = dict.fromkeys([whole_game, start] if self.cache else [])
        stored = next(filter(None, (cached_table(space, each) for each in starts)), None)
        self._tables = [stored or solve_table(space, start, self.cache, self.threads)]
        return self._tables[0]

    def to_come(self, state: State) -> int:
        """The expected points still to come, as a numerator over `turn_ways ** state.turns`."""
        if state.turns > PLAIN_TURNS or (self._tables and self._tables[0].holds(state)):
            return self.table(state).to_come(state)
        if state not in self._late:
            self._late[state] = self._turn(state).start if state.open else 0
        return self._late[state]

    def worth(self, state: State) -> Worth:
        """What each ending of a turn from this state is worth, with best play after it."""
        unit, to_come = self.space.turn_ways ** (state.turns - 1), self.to_come
        if state.turns > PLAIN_TURNS or (self._tables and self._tables[0].holds(state)):
            to_come = self.table(state).to_come
        return lambda following, gain: gain * unit + to_come(following)

    def _turn(self, state: State) -> TurnValues:
        return TurnValues(self.space, state, self.worth(state))

    def _reaching(self, state: State, need: int) -> int:
        """The best chance of `need` more points, over `turn_ways ** state.turns`."""
        if need <= 0:
            return int(self.space.turn_ways**state.turns)
        if need > self.space.most_to_come(state):
            return 0
        if (state, need) not in self._chances:
            turn = TurnValues(self.space, state, self._chance_worth(need))
            # Many states differ in nothing that matters to the rest of this turn.
            endings = tuple(turn.rolls[0])
            if endings not in self._by_endings:
                self._by_endings[endings] = turn.start
                progress.report("Weighing positions", len(self._chances))
            self._chances[state, need] = self._by_endings[endings]
        return self._chances[state, need]

    def _chance_worth(self, need: int) -> Worth:
        return lambda following, gain: self._reaching(following, need - gain)

    def _missing(self, card: Card, need: int) -> int:
        if len(card.open_boxes) > MAX_NEED_TURNS:
            raise InputError(
                f"The chance of reaching a total is solved for the last {MAX_NEED_TURNS} turns, "
                f"but this card has {len(card.open_boxes)} open boxes."
            )
        return whole(need, "The total needed", 0, 10**6) - card.total

    def denominator(self, state: State, rerolls: int) -> int:
        """The denominator of values within a turn from this state."""
        return int(self.space.turn_ways ** (state.turns - 1) * self.space.roll_ways**rerolls)

    def value(self, card: CardLike = None, need: int | None = None) -> Rational:
        """The expected final total, card included; with `need`, the chance of at least that."""
        card = parse_card(self.rules, card)
        state = self.space.state_of(card)
        denominator = self.space.turn_ways**state.turns
        if need is not None:
            return ratio(self._reaching(state, self._missing(card, need)), denominator)
        return ratio(card.total * denominator + self.to_come(state), denominator)

    def advise(
        self,
        dice: Typed,
        rerolls: int,
        card: CardLike = None,
        need: int | None = None,
        boxes: bool = False,
    ) -> Ranking[Keep | Fill]:
        """Every keep ranked, or every box if no reroll is left or `boxes` asks for them.

        Values are as for `value`. Keeping all the dice is as good as stopping, or better.
        """
        card = parse_card(self.rules, card)
        roll = parse_dice(dice, self.rules.sides, self.rules.dice)
        rerolls = whole(rerolls, "The number of rerolls", 0, self.rules.rolls - 1)
        if not card.open_boxes:
            raise InputError("The card is full, so the game is over. Leave at least one box open.")
        state = self.space.state_of(card)
        denominator = self.denominator(state, rerolls)
        if need is None:
            turn, banked = self.turn(state), card.total * denominator
        else:
            worth = self._chance_worth(self._missing(card, need))
            turn, banked = TurnValues(self.space, state, worth), 0
        moves = turn.moves(roll, keeps=rerolls > 0 and not boxes)
        values = (banked + value for value in turn.of_moves(roll, rerolls, moves))
        return Ranking.of(zip(moves, values, strict=True), denominator)

    def advise_all(
        self, positions: Iterable[tuple[Typed, int, CardLike]]
    ) -> list[Ranking[Keep | Fill]]:
        """`advise` for each `(dice, rerolls, card)`. Positions on like cards share their work."""
        batch = [(dice, left, parse_card(self.rules, card)) for dice, left, card in positions]
        order = sorted(range(len(batch)), key=lambda at: self.space.state_of(batch[at][2]))
        answers = {at: self.advise(*batch[at]) for at in progress.track(order[::-1], "Advising")}
        return [answers[at] for at in range(len(batch))]
