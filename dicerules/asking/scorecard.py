"""Value and advice on a card."""

from dataclasses import replace
from functools import lru_cache

from dicerules.asking.answer import Answer, Unit
from dicerules.asking.family import Family
from dicerules.asking.question import Facts, Question, refuse_others
from dicerules.errors import InputError, whole
from dicerules.exact import Option, Ranking, parse_dice
from dicerules.exact.values import difference
from dicerules.rules import Move, ScorecardGame, ScorecardRules, parse_card
from dicerules.rules.strategies import BEST, StrategyLike
from dicerules.solve.scorecard.solver import ScorecardSolver
from dicerules.solve.scorecard.strategy import evaluate

_solver_for = lru_cache(maxsize=2)(ScorecardSolver)
_HOW_TO_GIVE_DICE = "Give both the dice and the rerolls left, such as 11256 and 2."
_CARD_IS_FULL = "The card is full, so the game is over. Leave at least one box open."


class Scorecard(Family):
    def __init__(self, game: ScorecardGame, question: Question) -> None:
        question.refuse(game.rules.name, "against")
        self.game = game
        self.question = question
        self.solver = _solver_for(game.rules, question.cache)
        self.unit: Unit = "points" if question.need is None else "chance"

    @staticmethod
    def position(rules: ScorecardRules, facts: Facts) -> ScorecardGame:
        refuse_others(rules.name, facts, "card", "dice", "rerolls")
        game = ScorecardGame.turn_of(0, (parse_card(rules, facts.get("card")),))
        dice = facts.get("dice")
        rerolls = facts.get("rerolls")
        if dice is None and rerolls is None:
            return game
        if dice is None or rerolls is None:
            raise InputError(_HOW_TO_GIVE_DICE)
        if game.over:
            raise InputError(_CARD_IS_FULL)
        showing = parse_dice(dice, rules.sides, rules.dice)
        left = whole(rerolls, "The number of rerolls", 0, rules.rolls - 1)
        return replace(game, dice=showing, rerolls=left)

    @property
    def _goal(self) -> str:
        need = self.question.need
        return "Expected total" if need is None else f"Chance of at least {need}"

    def value(self) -> Answer:
        strategy = self.question.strategy
        if strategy is not None and strategy != BEST:
            return self._of_strategy(strategy)
        value = self.solver.value_of(self.game, self.question.need)
        return Answer(value, self.unit, f"{self._goal} with best play", solver=self.solver)

    def _of_strategy(self, strategy: StrategyLike) -> Answer:
        self.question.refuse("a stated strategy", "need")
        if not self.game.before_first_roll:
            raise InputError("A stated strategy is valued from the start of a turn.")
        found = evaluate(self.solver, strategy, self.game.card)
        related = {"best": Answer(found.best, "points", "With best play")}
        meaning = "Expected total with this strategy"
        return Answer(found.value, "points", meaning, related=related, mistakes=found.mistakes)

    def advise(self) -> Answer:
        game, need = self.game, self.question.need
        if game.in_the_air:
            raise InputError(_HOW_TO_GIVE_DICE)
        if game.over:
            raise InputError(_CARD_IS_FULL)
        options = self.solver.advise(game.dice, game.rerolls, game.card, need)
        best = options[0].value
        stops = self.solver.advise(game.dice, game.rerolls, game.card, need, boxes=True)
        boxes = [Option[Move](o.move, o.value, difference(best, o.value)) for o in stops]
        stopping = Ranking(boxes if game.rerolls else ())
        return Answer(best, self.unit, self._goal, options, stopping, solver=self.solver)
