"""The exact worth of a strategy that a user writes as a function."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from heapq import nlargest
from typing import TYPE_CHECKING

from dicerules import progress
from dicerules.errors import InputError, brief
from dicerules.exact import Dice, dice_text, ratio
from dicerules.rules import Card, Fill, Keep, ScorecardGame, parse_card, parse_step
from dicerules.rules.notation import CardLike
from dicerules.rules.scorecard import call_users
from dicerules.solve.scorecard.solver import ScorecardSolver

if TYPE_CHECKING:
    from sympy import Rational

Strategy = Callable[[Card, Dice, int], Keep | Fill | str]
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


Found = tuple[int, int, Card, Dice, int, Keep | Fill]


class _Walk:
    """Follow a strategy through every position that it can reach, turn by turn."""

    def __init__(self, solver: ScorecardSolver, strategy: Strategy, card: Card) -> None:
        self.solver, self.strategy = solver, strategy
        self.cards = Counter({card: 1})
        self._read = lru_cache(maxsize=4096)(partial(parse_step, card.rules))

    def _ask(self, card: Card, dice: Dice, rerolls: int) -> Keep | Fill:
        answer = call_users(lambda at: self.strategy(*at), (card, dice, rerolls), "The strategy")
        move = self._read(answer) if isinstance(answer, str) else answer
        if not isinstance(move, Keep | Fill):
            raise InputError(
                f"A strategy must return Keep(dice) or Fill(box), not {brief(answer)}."
            )
        if isinstance(move, Fill):
            return Fill(card.rules.box(move.box).name)
        space = self.solver.space
        legal = space.keeps_within[space.roll_place[dice]] if rerolls else []
        if space.keep_place.get(move.dice) not in legal:
            ScorecardGame(card.rules, (card,), 0, dice, rerolls).apply(move)
        return move

    def _turn(self, card: Card, reach: int, following: Counter[Card]) -> Iterator[Found]:
        space = self.solver.space
        turn = self.solver.turn(space.state_of(card))
        kept = [reach] + [0] * (len(space.keeps) - 1)
        for rerolls in reversed(range(card.rules.rolls)):
            landed = space.lattice.spread(kept, [1] * card.rules.sides)
            kept = [0] * len(space.keeps)
            for dice, weight in zip(space.rolls, landed, strict=True):
                if not weight:
                    continue
                try:
                    move = self._ask(card, dice, rerolls)
                    filled = card.fill(dice, move.box) if isinstance(move, Fill) else card
                except InputError as error:
                    at = f"{dice_text(dice)} with {rerolls} rerolls left on the card '{card}'"
                    raise InputError(f"The strategy fails on {at}: {error}") from error
                if isinstance(move, Keep):
                    kept[space.keep_place[move.dice]] += weight
                else:
                    following[filled] += weight * space.roll_ways**rerolls
                if loss := turn.best(dice, rerolls) - turn.of_moves(dice, rerolls, [move])[0]:
                    yield weight * loss, loss, card, dice, rerolls, move

    def mistakes(self, turns: int) -> Iterator[Found]:
        for _ in range(turns):
            following: Counter[Card] = Counter()
            alike_together = sorted(self.cards, key=self.solver.space.state_of)
            for card in progress.track(alike_together, "Following the strategy"):
                yield from self._turn(card, self.cards[card], following)
            self.cards = following


def evaluate(solver: ScorecardSolver, strategy: Strategy, card: CardLike) -> Evaluation:
    """Play `strategy(card, dice, rerolls)` in every position that follows from a late card."""
    start = parse_card(solver.rules, card)
    turns = len(start.open_boxes)
    if turns > MAX_TURNS:
        raise InputError(
            f"A strategy is called on every position, so the card may have at most {MAX_TURNS} "
            f"open boxes, not {turns}."
        )
    walk, games = _Walk(solver, strategy, start), solver.space.turn_ways**turns
    mistakes = []
    for cost, loss, at, dice, rerolls, move in nlargest(
        LISTED, walk.mistakes(turns), lambda m: m[0]
    ):
        unit = solver.denominator(solver.space.state_of(at), rerolls)
        numbers = ratio(cost // loss * unit, games), ratio(loss, unit), ratio(cost, games)
        best = solver.advise(dice, rerolls, at).best
        mistakes.append(Mistake(at, dice, rerolls, move, best, *numbers))
    points = sum(final.total * weight for final, weight in walk.cards.items())
    return Evaluation(ratio(points, games), solver.value(start), mistakes)
