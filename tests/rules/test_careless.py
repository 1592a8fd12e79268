"""Careless house rules: each is refused, or every route to its value agrees."""

import random
import sys
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import count

import numpy as np
import pytest
import sympy

from dicerules import InputError
from dicerules.check import check
from dicerules.rules import (
    HOG,
    PIG,
    YAHTZEE,
    YAHTZEE_FREE_JOKER,
    Box,
    Card,
    Offer,
    RaceRules,
    ScorecardRules,
    SkunkRules,
    free_joker,
    load,
    parse_card,
)
from dicerules.rules.scorecard.boxes import upper
from dicerules.solve import RaceSolver, ScorecardSolver, write_certificate
from dicerules.solve.scorecard.table import solve_table
from tests.exact.support import refusal
from tests.solve.plain import Race, best_value, exact, turn_of

SMALL_CARD = ScorecardRules(
    "small",
    (
        Box("ones", partial(upper, face=1), 1),
        Box("twos", partial(upper, face=2), 2),
        Box("mixed", lambda dice: 5 * (dice[0] != dice[1]), joker_points=5),
        Box("alike", lambda dice: 4 * (dice[0] == dice[1])),
    ),
    dice=2,
    sides=2,
    rolls=2,
    upper_threshold=4,
    upper_bonus=3,
    yahtzee_box="alike",
    yahtzee_bonus=6,
    joker=free_joker,
)
SMALL_HOG = replace(HOG, goal=4, sides=3, max_dice=2)
SMALL_PIG = replace(PIG, goal=6, sides=3)

USABLE_NUMBERS = [0, 1, 2, 3, True, "2", np.int64(2), np.uint8(3), sympy.Integer(2)]
NUMBERS = [*USABLE_NUMBERS * 3, -10, 2.5, 2.0, "two", None, 10**7, [2], Fraction(5, 2), len]
TRUTHS = [*[True, False, 0, 1, np.True_, sympy.false] * 2, None, "no", 0.5, [False], {1}]


def leave(*_):
    sys.exit()


def careless_function(chooser, answers, usual):
    """A function that is right but for one thing."""
    odd_answer = chooser.choice(answers)
    calls = count()
    coin = random.Random(chooser.random())

    def sometimes_odd(*question):
        return odd_answer if sum(np.ravel(question)) % 3 == 0 else usual(*question)

    unsound = [
        leave,
        odd_answer,
        lambda *question: 1 // 0,
        lambda *question: next(calls) % 2,
        lambda *question: coin.randint(0, 1),
    ]
    return sometimes_odd if chooser.random() < 0.8 else chooser.choice(unsound)


def careless_joker(chooser):
    offered = chooser.choice(
        [
            lambda case: (case.own_box, *case.open_boxes),
            lambda case: case.open_boxes * 2,
            lambda case: (box for box in case.open_boxes),
            lambda case: set(case.open_boxes[:2]),
            lambda case: reversed(case.open_boxes),
            lambda case: [replace(box) for box in case.open_boxes],
            lambda case: [replace(box, joker_points=9) for box in case.open_boxes],
            lambda case: [box.name for box in case.open_boxes],
            lambda case: [box for box in case.open_boxes if box.face],
            lambda case: case.open_boxes[0],
            lambda case: SMALL_CARD.boxes,
        ]
    )
    full_value = chooser.choice(TRUTHS)
    return lambda case: Offer(offered(case), full_value)


def careless_card(chooser):
    box = chooser.choice(SMALL_CARD.boxes)
    number = chooser.choice(NUMBERS)
    field = chooser.choice(["rolls", "upper_threshold", "upper_bonus", "yahtzee_bonus"])
    rules = replace(SMALL_CARD, joker=careless_joker(chooser))
    changes = [
        lambda: rules,
        lambda: replace(rules, **{field: number}),
        lambda: replace(rules, joker_after_zero=chooser.choice(TRUTHS)),
        lambda: replace(rules, boxes=chooser.choice([iter, reversed, list])(rules.boxes)),
        lambda: rules.with_box(box.name, joker_points=number),
        lambda: rules.with_box(box.name, face=number),
        lambda: rules.with_box(box.name, score=careless_function(chooser, NUMBERS, box.score)),
    ]
    return chooser.choice(changes)()


def careless_race(chooser):
    totals = [(1, 2), [2, 0], np.array([0, 3]), ("1", "1"), (9, 0), (1,), (-1, 0), {1, 2}, 3, None]
    function = partial(careless_function, chooser)
    changes = [
        {"goal": chooser.choice(NUMBERS)},
        {"bust_points": chooser.choice(NUMBERS)},
        {"equal_turns": chooser.choice(TRUTHS)},
        {"points": function(NUMBERS, sum)},
        {"busts": function(TRUTHS, lambda dice: 1 in dice)},
        {"wipes": function(TRUTHS, lambda dice: False)},
        {"min_dice": 0, "no_dice": function(NUMBERS, lambda own, other: 1)},
        {"sides_at": function(NUMBERS, lambda own, other: 3)},
        {"again": function(TRUTHS, lambda own, other: False)},
        {"adjust": function(totals, lambda own, other: (own, other))},
    ]
    first, second = chooser.sample(changes, 2)
    return replace(chooser.choice([SMALL_HOG, SMALL_HOG, SMALL_PIG]), **first, **second)


def card_values(rules, solver):
    """From the compiled solver, and from trying every move of the state machine."""
    start = solver.model.empty
    to_come = solve_table(solver.model, start, store=False).to_come(start)
    empty = Card.empty(rules)
    compiled = empty.total + Fraction(to_come, solver.model.turn_ways**start.turns)
    return [compiled, best_value(turn_of(empty), lambda end: end.totals[0])]


def race_values(rules, solver):
    """From a dense solve of the state machine, which takes each hold at the goal for a win."""
    if rules.roll_or_hold and rules.adjust:
        return []
    return [Race(rules, 2).values[rules.start()]]


@pytest.mark.parametrize(
    ("careless", "solver_for", "other_values"),
    [(careless_card, ScorecardSolver, card_values), (careless_race, RaceSolver, race_values)],
)
def test_each_is_refused_or_all_agree(careless, solver_for, other_values, tmp_path):
    solved = 0
    for seed in range(120):
        try:
            rules = careless(random.Random(seed))
            solver = solver_for(rules, cache=False)
            value = solver.value()
        except InputError:
            continue
        solved += 1
        write_certificate(solver, tmp_path / "proof.jsonl")
        assert check(rules, tmp_path / "proof.jsonl").value == value, seed
        assert all(other == exact(value) for other in other_values(rules, solver)), seed
    assert 25 < solved < 95


@pytest.mark.parametrize(
    "boxes",
    [
        lambda case: (case.own_box, *case.open_boxes),
        lambda case: (box for box in case.open_boxes),
        lambda case: [replace(box) for box in reversed(case.open_boxes)],
    ],
)
def test_a_free_joker_written_carelessly_is_the_free_joker(boxes):
    card = "ones=3 twos=6 threes=9 fives=15 three-of-a-kind=20 four-of-a-kind=0 yahtzee=50 chance=9"
    rules = replace(YAHTZEE, joker=lambda case: Offer(boxes(case), case.own_box is None))
    expected = ScorecardSolver(YAHTZEE_FREE_JOKER).value(card)
    assert ScorecardSolver(rules, cache=False).value(parse_card(rules, card)) == expected


@pytest.mark.parametrize("points", [-10, 25.5, "25", len, 10**7])
def test_bad_joker_points(points):
    message = refusal(YAHTZEE.with_box, "large-straight", joker_points=points)
    assert message.startswith("joker_points of large-straight must be a whole number")


@pytest.mark.parametrize(
    ("rules", "change", "message"),
    [
        (PIG, {"equal_turns": "no"}, "equal_turns must be True or False, not 'no'."),
        (PIG, {"max_dice": 2}, "max_dice is for Hog."),
        (PIG, {"min_dice": 0}, "min_dice and no_dice are for Hog."),
        (HOG, {"dice": 2}, "dice is for Pig."),
        (HOG, {"must_roll": bool}, "must_roll is for Pig."),
    ],
)
def test_a_field_that_would_be_misread_or_ignored(rules, change, message):
    assert refusal(replace, rules, **change).startswith(message)


@pytest.mark.parametrize(
    ("base", "name", "message"),
    [
        (RaceRules, "total_after", "Mine overrides total_after"),
        (RaceRules, "effect", "Mine overrides effect"),
        (SkunkRules, "bust_points", "Mine overrides bust_points"),
        (ScorecardRules, "bonus_for", "Mine overrides bonus_for"),
        (RaceRules, "goal", "Mine sets goal in its body"),
        (RaceRules, "busts", "Mine sets busts in its body"),
        (RaceRules, "adjust", "Mine sets adjust in its body"),
        (SkunkRules, "points", "Mine sets points in its body"),
        (ScorecardRules, "joker", "Mine sets joker in its body"),
    ],
)
def test_a_subclass_cannot_change_the_game_unseen(base, name, message):
    subclass = type("Mine", (base,), {name: lambda *_: 1})
    boxes = {"boxes": YAHTZEE.boxes} if base is ScorecardRules else {}
    assert refusal(subclass, name="mine", **boxes).startswith(message)


def test_a_dataclass_may_give_a_field_another_default():
    @dataclass(frozen=True, kw_only=True)
    class ShortPig(RaceRules):
        goal: int = 2
        roll_or_hold: bool = True

    assert str(RaceSolver(ShortPig(name="short")).value()) == "6/7"


def test_each_file_imports_the_module_beside_it(tmp_path):
    for goal in (10, 20):
        folder = tmp_path / str(goal)
        folder.mkdir()
        (folder / "our_goal.py").write_text(f"GOAL = {goal}")
        (folder / "rule.py").write_text(
            "import dicerules, our_goal\nRULES = dicerules.load('pig', {'goal': our_goal.GOAL})"
        )
        assert load(folder / "rule.py").goal == goal


def test_sides_is_no_option_where_a_rule_picks_the_dice():
    rules = replace(HOG, sides_at=lambda own, other: 4)
    assert refusal(load, rules, "sides=8").startswith("Unknown option of hog: 'sides'.")
