"""Exact values and ranked moves for any card."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

from dicerules import progress
from dicerules.errors import InputError, whole
from dicerules.exact import Ranking, parse_dice, ratio
from dicerules.model.scorecard import State, card_model
from dicerules.rules import Card, Fill, Keep, ScorecardGame, parse_card
from dicerules.rules.loading import Named, load_scorecard
from dicerules.rules.notation import CardLike
from dicerules.solve.scorecard.objectives import HighestMean, Target
from dicerules.solve.scorecard.plain import PlainSolver
from dicerules.solve.scorecard.sizes import why_too_large
from dicerules.solve.scorecard.table import ValueTable, cached_table, solve_table
from dicerules.solve.scorecard.turn import TurnValues, Worth

if TYPE_CHECKING:
    from sympy import Rational

Typed = str | Iterable[int]
# Up to here, plain Python is done before numba has loaded.
PLAIN_TURNS = 4
PARTIAL_TURNS = 9
MAX_NEED_TURNS = 5
MAX_THREADS = 1024


class ScorecardSolver:
    """Best play for one player's expected total, in Yahtzee, Yatzy, Yacht or a house rule.

    Nothing is solved until it is asked for, and a late card solves only what follows it.
    """

    def __init__(self, rules: Named, cache: bool = True, threads: int | None = None) -> None:
        self.rules = load_scorecard(rules)
        self.model = card_model(self.rules)
        self.cache = cache
        self.threads = None if threads is None else whole(threads, "threads", 1, MAX_THREADS)
        self._table: ValueTable | None = None
        self._for_the_mean = PlainSolver(self.model, HighestMean(self._from_a_table))
        self._for_a_target = PlainSolver(self.model, Target(self.model))
        self.turn = lru_cache(maxsize=64)(self._turn)

    def _start_of_a_table_for(self, state: State) -> State:
        # A second mid-game card suggests a batch, which one whole solve serves best.
        is_only_card = state.turns <= PARTIAL_TURNS and self._table is None
        if is_only_card or why_too_large(self.model, self.model.empty):
            return state
        return self.model.empty

    def table(self, state: State) -> ValueTable:
        """A table that holds this state: from memory, the cache, or a new solve."""
        if self._table is not None and self._table.holds(state):
            return self._table
        model = self.model
        start = self._start_of_a_table_for(state)
        stored = None
        if self.cache:
            stored = cached_table(model, model.empty) or cached_table(model, start)
        self._table = stored or solve_table(model, start, self.cache, self.threads)
        return self._table

    def _from_a_table(self, state: State) -> int | None:
        if self._table is not None and self._table.holds(state):
            return self._table.to_come(state)
        return self.table(state).to_come(state) if state.turns > PLAIN_TURNS else None

    def to_come(self, state: State) -> int:
        """The expected points still to come, as a numerator over `turn_ways ** state.turns`."""
        return self._for_the_mean.value(state)

    def worth(self, state: State) -> Worth:
        """What each ending of a turn from this state is worth, with best play after it."""
        if state.turns > PLAIN_TURNS:
            # One table from here serves all the states that follow.
            self.table(state)
        return self._for_the_mean.worth(state)

    def _turn(self, state: State) -> TurnValues:
        return TurnValues(self.model, state, self.worth(state))

    def _missing(self, card: Card, need: int) -> int:
        if len(card.open_boxes) > MAX_NEED_TURNS:
            raise InputError(
                f"The chance of reaching a total is solved for the last {MAX_NEED_TURNS} turns, "
                f"but this card has {len(card.open_boxes)} open boxes."
            )
        return whole(need, "The total needed", 0, 10**6) - card.total

    def denominator(self, state: State, rerolls: int) -> int:
        """The denominator of values within a turn from this state."""
        return int(self.model.turn_ways ** (state.turns - 1) * self.model.roll_ways**rerolls)

    def value(self, card: CardLike = None, need: int | None = None) -> Rational:
        """The expected final total, card included; with `need`, the chance of at least that."""
        card = parse_card(self.rules, card)
        state = self.model.state_of(card)
        denominator = self.model.turn_ways**state.turns
        if need is not None:
            return ratio(self._for_a_target.value(state, self._missing(card, need)), denominator)
        return ratio(card.total * denominator + self.to_come(state), denominator)

    def numerator_of(self, game: ScorecardGame, turn: TurnValues) -> tuple[int, int]:
        """What is still to come for the player in mid-turn, as a numerator and a denominator."""
        state = self.model.state_of(game.card)
        if game.in_the_air:
            return turn.kept(game.dice, game.rerolls + 1), self.denominator(state, game.rerolls + 1)
        return turn.best(game.dice, game.rerolls), self.denominator(state, game.rerolls)

    def value_of(self, game: ScorecardGame, need: int | None = None) -> Rational:
        """`value` for the player to move in a game in progress, even with dice in the air."""
        card = game.card
        if game.over or game.before_first_roll:
            return self.value(card, need)
        state = self.model.state_of(card)
        if need is None:
            return card.total + ratio(*self.numerator_of(game, self.turn(state)))
        turn = self._for_a_target.turn(state, self._missing(card, need))
        return ratio(*self.numerator_of(game, turn))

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
        state = self.model.state_of(card)
        denominator = self.denominator(state, rerolls)
        if need is None:
            turn = self.turn(state)
            banked = card.total * denominator
        else:
            turn = self._for_a_target.turn(state, self._missing(card, need))
            banked = 0
        moves = turn.moves(roll, keeps=rerolls > 0 and not boxes)
        values = (banked + value for value in turn.of_moves(roll, rerolls, moves))
        return Ranking.of(zip(moves, values, strict=True), denominator)

    def advise_all(
        self, positions: Iterable[tuple[Typed, int, CardLike]]
    ) -> list[Ranking[Keep | Fill]]:
        """`advise` for each `(dice, rerolls, card)`. Positions on like cards share their work."""
        batch = [(dice, left, parse_card(self.rules, card)) for dice, left, card in positions]
        order = sorted(range(len(batch)), key=lambda at: self.model.state_of(batch[at][2]))
        earliest_first = progress.track(order[::-1], "Advising")
        answers = {at: self.advise(*batch[at]) for at in earliest_first}
        return [answers[at] for at in range(len(batch))]
