"""Throws and single turns of Hog, Pig and SKUNK, and what their whole games are built from."""

from collections.abc import Iterator
from itertools import combinations_with_replacement, product
from math import comb
from random import Random
from typing import Self, cast

from dicerules.diagnose.families import diagnostician
from dicerules.diagnose.requests import REFUSED, Case, Request, request
from dicerules.diagnose.throwing.throw_faults import AnyTable
from dicerules.errors import whole
from dicerules.exact import Dice
from dicerules.rules import RaceRules, SkunkRules

MAX_ORDERINGS = 8000
MAX_ROLLS = 3500
MAX_GOAL = 1000
MAX_DICE = 100
MAX_TOTALS_PAIRED = 120
RANDOM_GAMES = 120
HOLD = request("hold")


def on_dice_of(sides: int, usual_sides: int, dice: Dice) -> Dice:
    """The same kind of throw on other dice: a highest face stays the highest."""
    return tuple(sides if face == usual_sides else min(face, sides) for face in dice)


class ThrowCases:
    def __init__(self, rules: RaceRules | SkunkRules) -> None:
        self.rules = rules
        self.by_the_rules = diagnostician(rules).by_the_rules
        self.random = Random(0)
        self.goal = whole(getattr(rules, "goal", 200), "To verify, the goal", 1, MAX_GOAL)
        whole(rules.dice_counts[-1], "To verify, max-dice", 1, MAX_DICE)
        self.complete = True
        """Whether `throws` holds every different throw."""
        counts = filter(None, rules.dice_counts)
        self.throws = [dice for count in counts for dice in self._throws_of(count)]
        self.effects = {dice: rules.effect(tuple(sorted(dice))) for dice in self.throws}
        self.scoring = {
            effect.points: dice
            for dice, effect in reversed(self.effects.items())
            if effect.kind == "score"
        }
        """The simplest throw for each score."""
        self.busts = [dice for dice, effect in self.effects.items() if effect.kind == "bust"]
        self.typical = self._typical_throws()

    def _throws_of(self, count: int) -> list[Dice]:
        faces = range(1, self.rules.sides + 1)
        if self.rules.sides**count <= MAX_ORDERINGS:
            return list(product(faces, repeat=count))
        if comb(count + len(faces) - 1, count) <= MAX_ROLLS:
            rolls = list(combinations_with_replacement(faces, count))
        else:
            self.complete = False
            draws = (self.random.choices(faces[1:], k=count) for _ in range(300))
            rolls = [(*[1] * (number % 6), *dice)[:count] for number, dice in enumerate(draws)]
        a_single_one = [(*[faces[-1]] * at, 1, *[2] * (count - at - 1)) for at in range(count)]
        return a_single_one + [tuple(self.random.sample(dice, count)) for dice in rolls]

    def _typical_throws(self) -> list[Dice]:
        """The small throws, and one of each kind of the others."""

        def kind(dice: Dice) -> tuple[int, int, bool, bool]:
            return len(dice), dice.count(1), dice[0] == 1, len(set(dice)) == 1

        small = [dice for dice in self.throws[:60] if len(dice) < 3]
        of_each_kind = list({kind(dice): dice for dice in self.throws}.values())
        no_dice: list[Dice] = [()] if 0 in self.rules.dice_counts else []
        return no_dice + small + of_each_kind[:250]

    def scores(self) -> Iterator[Case]:
        return ((request("score", dice),) for dice in self.throws)

    def _lead_ups(self) -> list[list[Dice]]:
        """Throws that may come before the last of a turn."""
        scoring = list(self.scoring.values())
        if not self.rules.roll_or_hold or not scoring:
            return [[]]
        runs = [self.random.choices(scoring, k=length) for length in (2, 3, 4, 5, 7, 10, 14, 20)]
        return [[], *([dice] for dice in scoring[:12]), *runs]

    def _lone_turns(self) -> Iterator[tuple[int, list[Dice]]]:
        for dice in self.throws:
            yield 0, [dice]
        goal = self.goal
        totals = sorted({0, min(8, goal - 1), goal // 2, goal - 2, goal - 1} - {-1})
        for total, lead_up, dice in product(totals, self._lead_ups(), self.typical):
            if total + sum(self.effects[each].points for each in lead_up) < goal:
                yield total, [*lead_up, dice]

    def _turns_for_two(self, rules: RaceRules) -> Iterator[tuple[int, int, list[Dice]]]:
        """From every pair of totals: no dice, a bust, and a throw that scores."""
        for total, throws in self._lone_turns():
            yield total, total * 7 % self.goal, throws
        totals = range(0, self.goal, self.goal // MAX_TOTALS_PAIRED + 1)
        scoring = list(self.scoring.values()) or self.throws
        for number, (own, other) in enumerate(product(totals, totals)):
            if 0 in rules.dice_counts:
                yield own, other, [()]
            yield own, other, [(self.busts or self.throws)[0]]
            yield own, other, [scoring[number % len(scoring)]]

    def turns(self) -> Iterator[Case]:
        rules = self.rules
        if isinstance(rules, RaceRules) and rules.for_two:
            for own, other, throws in self._turns_for_two(rules):
                sides = rules.sides_for(own, other)
                fitted = [on_dice_of(sides, rules.sides, dice) for dice in throws]
                if self._is_a_whole_turn(fitted):
                    yield (request("turn", (own, other), *fitted),)
            return
        for total, throws in self._lone_turns():
            if self._is_a_whole_turn(throws):
                yield (request("turn", (total,), *throws),)

    def _is_a_whole_turn(self, throws: list[Dice]) -> bool:
        """Whether all but the last throw score, and the player may then stop."""
        rules = self.rules
        if not rules.roll_or_hold:
            return True
        *earlier, last = (tuple(sorted(dice)) for dice in throws)
        obliged = isinstance(rules, RaceRules) and rules.obliges_a_roll(last)
        may_stop = not obliged or rules.effect(last).kind != "score"
        return may_stop and all(rules.effect(dice).kind == "score" for dice in earlier)


class Script:
    """A game being written, with the rules playing along."""

    def __init__(self, cases: ThrowCases, players: int) -> None:
        self.cases = cases
        self.table = cast("AnyTable", cases.by_the_rules.table())
        self.steps: list[Request] = []
        self.add(request("start", (players,)))

    def add(self, *steps: Request) -> Self:
        for step in steps:
            self.steps.append(step)
            if self.table.answer(step) == REFUSED:
                break
        return self

    def roll(self, *throws: Dice) -> Self:
        usual_sides = self.cases.rules.sides
        for dice in throws:
            self.add(request("roll", on_dice_of(self.table.sides(), usual_sides, dice)))
            if self.table.refusal:
                break
        return self

    def finish_turn(self) -> Self:
        if self.table.turn_total:
            self.add(HOLD)
        if self.table.turn_total:
            # The last roll obliges another.
            self.roll(next(iter(self.cases.scoring.values()))).add(HOLD)
        return self

    def probe(self) -> Case:
        """End with a turn for everyone, which shows what was left behind, or is refused."""
        for _ in self.table.totals():
            was_over = self.table.over()
            self.roll(*list(self.cases.scoring.values())[-1:]).finish_turn()
            if was_over:
                return (*self.steps, *([HOLD] if self.cases.rules.roll_or_hold else []))
        return tuple(self.steps)
