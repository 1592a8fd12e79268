"""The exact worth of a strategy that a user writes as a function."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from heapq import nlargest
from typing import TYPE_CHECKING, NamedTuple, cast

from dicerules import progress
from dicerules.errors import InputError
from dicerules.exact import Dice, ratio
from dicerules.model.following import Visit, Weight, follow_turn
from dicerules.rules import Card, Fill, Keep, parse_card
from dicerules.rules.notation import CardLike
from dicerules.rules.strategies import CardStrategy, StrategyLike, card_position_text, card_strategy
from dicerules.solve.scorecard.solver import ScorecardSolver

if TYPE_CHECKING:
    from sympy import Rational

MAX_TURNS = 4
LISTED = 10


@dataclass(frozen=True)
class Mistake:
    """A position where the strategy's move is not best. `cost` is `chance` times `loss`."""

    card: Card
    dice: Dice
    rerolls: int
    move: Keep | Fill
    best: tuple[Keep | Fill, ...]
    chance: Rational
    loss: Rational
    cost: Rational


@dataclass(frozen=True)
class Evaluation:
    """A strategy's expected final total, best play's, and the mistakes that cost most."""

    value: Rational
    best: Rational
    mistakes: list[Mistake]


class _Slip(NamedTuple):
    """A mistake in the solver's units. `weight` is that of the games that make it."""

    weight: Weight
    loss: int
    card: Card
    visit: Visit

    def cost(self) -> Weight:
        return self.weight * self.loss


class _Walk:
    """Follow a strategy through every position that it can reach, turn by turn."""

    def __init__(self, solver: ScorecardSolver, strategy: CardStrategy, card: Card) -> None:
        self._solver = solver
        self._strategy = strategy
        self.cards: dict[Card, Weight] = {card: 1}

    def _fill(self, card: Card, visit: Visit, box: str) -> Card:
        try:
            return card.fill(visit.dice, box)
        except InputError as error:
            at = card_position_text(card, visit.dice, visit.rerolls)
            raise InputError(f"The strategy, given {at}, fails. {error}") from error

    def _turn(self, card: Card, weight: Weight, following: dict[Card, Weight]) -> Iterator[_Slip]:
        model = self._solver.model
        turn = self._solver.turn(model.state_of(card))
        first_rolls = {
            dice: weight * ways for dice, ways in zip(model.rolls, model.ways, strict=True)
        }
        choose = partial(self._strategy, card)
        for visit in follow_turn(first_rolls, model.rerolls, model.die, choose):
            move = cast("Keep | Fill", visit.move)
            if isinstance(move, Fill):
                unused_rolls = model.roll_ways**visit.rerolls
                following[self._fill(card, visit, move.box)] += visit.weight * unused_rolls
            best = turn.best(visit.dice, visit.rerolls)
            if loss := best - turn.of_move(visit.dice, visit.rerolls, move):
                yield _Slip(visit.weight, loss, card, visit)

    def slips(self, turns: int) -> Iterator[_Slip]:
        for _ in range(turns):
            following: dict[Card, Weight] = defaultdict(int)
            # Cards in the same state share their values, so take them together.
            cards = sorted(self.cards, key=self._solver.model.state_of)
            for card in progress.track(cards, "Following the strategy"):
                yield from self._turn(card, self.cards[card], following)
            self.cards = following


def _over(weight: Weight, denominator: int) -> Rational:
    return ratio(weight.numerator, weight.denominator * denominator)


def _mistake(solver: ScorecardSolver, slip: _Slip, games: int) -> Mistake:
    dice, rerolls, move, _ = slip.visit
    one_point = solver.denominator(solver.model.state_of(slip.card), rerolls)
    chance = _over(slip.weight * one_point, games)
    loss = ratio(slip.loss, one_point)
    best = solver.advise(dice, rerolls, slip.card).best
    made = cast("Keep | Fill", move)
    return Mistake(slip.card, dice, rerolls, made, best, chance, loss, cost=chance * loss)


def evaluate(solver: ScorecardSolver, strategy: StrategyLike, card: CardLike) -> Evaluation:
    """Play `strategy(card, dice, rerolls)` in every position that follows from a late card."""
    start = parse_card(solver.rules, card)
    turns = len(start.open_boxes)
    if turns > MAX_TURNS:
        raise InputError(
            f"A strategy is called on every position, so the card may have at most {MAX_TURNS} "
            f"open boxes, not {turns}."
        )
    walk = _Walk(solver, card_strategy(strategy), start)
    games = solver.model.turn_ways**turns
    worst = nlargest(LISTED, walk.slips(turns), key=_Slip.cost)
    points = sum(final.total * weight for final, weight in walk.cards.items())
    mistakes = [_mistake(solver, slip, games) for slip in worst]
    return Evaluation(_over(points, games), solver.value(start), mistakes)
