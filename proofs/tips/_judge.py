"""The first route for a Yahtzee tip: the library's judge, which works exactly."""

from functools import cache
from itertools import product

from dicerules.model.scorecard import State
from dicerules.rules import YAHTZEE, Card
from dicerules.solve.scorecard.tips import Counterexample, Judge, Judgement, Tip
from proofs.shared.solvers import LATE_TURNS, best_yahtzee, scorecard

__all__ = ["EARLY_TURNS", "Counterexample", "Judgement", "Tip", "card_of", "judge"]

EARLY_TURNS = 3


@cache
def _judge(late_with: str | None) -> Judge:
    solver = scorecard("yahtzee")
    if late_with is None:
        return Judge(solver, {solver.model.state_of(Card.empty(YAHTZEE)): 1}, EARLY_TURNS)
    place = YAHTZEE.box_names[late_with]
    arrivals = best_yahtzee().arrivals
    starts = {state: chance for state, chance in arrivals.items() if state.open >> place & 1}
    return Judge(solver, starts, LATE_TURNS)


def judge(tip: Tip, late_with: str | None) -> Judgement:
    """Judge a tip in the first turns, or in the last if they start with `late_with` open."""
    return _judge(late_with).judge(tip)


def _entries(state: State, place: int) -> list[int | None]:
    """What a box may hold on a card in this state. Only an upper box needs more than one try."""
    model = scorecard("yahtzee").model
    if state.open >> place & 1:
        return [None]
    if YAHTZEE.boxes[place].face:
        return list(model.writings[place])
    if 1 << place == model.yahtzee_bit and not state.scored:
        return [0]
    return [max(model.writings[place])]


def card_of(case: Counterexample) -> Card:
    """A card on which this counterexample arises."""
    model = scorecard("yahtzee").model
    choices = [_entries(case.state, place) for place in range(len(YAHTZEE.boxes))]
    cards = (Card(YAHTZEE, entries) for entries in product(*choices))
    return next(card for card in cards if model.state_of(card) == case.state)
