"""`dicerules.load`, `position`, `value` and `advise`, and the strategies that they take."""

import random
import sys
from dataclasses import replace
from fractions import Fraction
from itertools import cycle

import pytest

import dicerules
from dicerules import advise, load, position, value
from dicerules.exact import decimal
from dicerules.rules import SKUNK, Fill, Hold, IllegalMove, Keep, Landed, Roll, Sit, Throw
from tests.exact.support import refusal

PIG = load("pig", {"goal": 10})
HOG = load("hog", {"goal": 20})
DOUBLES = load("two-dice-pig", ["goal=20", "doubles=roll-again"])
LATE = (
    "ones=3 twos=6 threes=9 fours=4 fives=15 sixes=6 three-of-a-kind=20 four-of-a-kind=0 "
    "full-house=0 small-straight=0 yahtzee=50"
)
FULL = f"{LATE} chance=5 large-straight=0"


def test_the_exported_names():
    assert all(hasattr(dicerules, name) for name in dicerules.__all__)
    assert dir(dicerules) == sorted([*dicerules.__all__, "__version__"])


@pytest.mark.parametrize(
    ("rules", "facts", "steps"),
    [
        (PIG, {"turn_total": 4}, [Roll(), Landed((4,))]),
        (HOG, {"scores": (0, 5), "seat": 1}, [Throw(2), Landed((2, 3))]),
        (DOUBLES, {"turn_total": 8, "must_roll": True}, [Roll(), Landed((4, 4))]),
        (load("cs61a-hog", "goal=20"), {"scores": (0, 5), "seat": 1}, [Throw(1), Landed((4,))]),
    ],
)
def test_facts_and_a_game_in_progress_are_the_same_position(rules, facts, steps):
    game = rules.start()
    for step in steps:
        game = game.apply(step)
    assert position(rules, **facts) == game
    assert value(game).value == value(rules, **facts).value == advise(game).value
    assert {option.move for option in advise(game).options} == set(game.legal_moves())


@pytest.mark.parametrize(
    "start",
    [
        position("yahtzee", card=LATE, dice="12346", rerolls=1).apply(Keep((1, 2, 3, 4))),
        position(PIG, turn_total=4).apply(Roll()),
        position("skunk", round=5, scores=20),
    ],
)
def test_dice_in_the_air_are_worth_the_mean_of_their_landings(start):
    def worth(game):
        found = value(game).value
        return found if game.player == start.player else 1 - found

    landings = start.chance_outcomes().items()
    assert worth(start) == sum(chance * worth(start.apply(step)) for step, chance in landings)


def test_advice_for_a_target_has_every_tie():
    answer = advise("yahtzee", card=LATE, dice="12346", rerolls=1, need=150)
    assert (answer.unit, answer.meaning) == ("chance", "Chance of at least 150")
    assert set(answer.best) == {Keep((1, 2, 3, 4)), Keep((2, 3, 4, 6))}


def test_skunk_asks_for_a_seat_once_the_players_differ():
    game = SKUNK.start(2).apply(Landed((3, 4))).apply(Sit((0,)))
    assert "Say who asks" in refusal(value, game)
    assert value(game, seat=0).value == value("skunk", round=2, scores=7).value


@pytest.mark.parametrize(
    ("game", "arguments", "message"),
    [
        (PIG, {"score": (4, 7)}, "Did you mean scores?"),
        (PIG, {"scores": {4, 7}}, "yours, then your opponent's"),
        (PIG, {"scores": (10, 0)}, "The game is over"),
        (PIG, {"solitaire": "no"}, "solitaire must be True or False"),
        (PIG, {"exact": "no"}, "exact must be True or False"),
        (PIG, {"cache": "no"}, "cache must be True or False"),
        (DOUBLES, {"turn_total": 8, "must_roll": "no"}, "must_roll must be True or False"),
        (PIG, {"strategy": {"roll": 1}}, "strategy must be a name, a file or a function"),
        (PIG, {"against": 20}, "against must be a name, a file or a function"),
        (PIG, {"need": 0}, "need does not apply"),
        (PIG, {"card": LATE}, "card does not apply"),
        (PIG.start(), {"scores": (4, 7)}, "does not apply to a game in progress"),
        (PIG.start(3), {}, "one or two players"),
        ("cs61a-hog", {"solitaire": True}, "a game of two players"),
        ("yahtzee", {"card": FULL, "dice": "12345", "rerolls": 0}, "The card is full"),
        ("yahtzee", {"card": LATE, "dice": "12345"}, "both the dice and the rerolls"),
        ("skunk", {"scores": 25}, "The total before round 1 must be 0"),
    ],
)
def test_nothing_is_ignored_or_misread(game, arguments, message):
    assert message in refusal(value, game, **arguments)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"against": "always-2"}, "the best reply beats always-2"),
        ({"against": "best"}, "best play beats best play"),
        ({"strategy": "always-2"}, "always-2 beats the best reply to it"),
        ({"strategy": lambda at: 2, "against": "best"}, "the strategy beats best play"),
    ],
)
def test_a_match_says_who_plays_and_how_a_tie_counts(arguments, words):
    expected = f"Chance that {words}, a tie counting half, going first"
    assert value(HOG, **arguments).meaning == expected


def test_wins_and_ties_are_given_apart():
    answer = value("hog", strategy="always-5", against="always-6")
    figures = [decimal(answer.related[key].value, 6) for key in ("win", "tie")]
    assert (decimal(answer.value, 6), figures) == ("0.505368", ["0.504180", "0.002376"])


@pytest.mark.parametrize(
    "weights", [{"roll": 1, "hold": 1}, {Roll(): Fraction(1, 2), Hold(): Fraction(1, 2)}]
)
def test_tossing_a_coin_is_solved_exactly(weights):
    answer = value(PIG, solitaire=True, strategy=lambda at: weights)
    assert (answer.unit, decimal(answer.value)) == ("turns", "2.682402383675")


def test_a_random_number_of_dice_is_solved_exactly():
    answer = value("hog", strategy=lambda at: dict.fromkeys(range(1, 11), 1), against="always-5")
    assert decimal(answer.value, 6) == "0.373346"


def test_weights_on_a_card():
    def any_box(card, dice, rerolls):
        return {Fill(box): 1 for box in card.scores(dice)}

    def first_box(card, dice, rerolls):
        return Fill(min(card.scores(dice)))

    def last_box(card, dice, rerolls):
        return Fill(max(card.scores(dice)))

    mixed, *pure = (value("yahtzee", card=LATE, strategy=f) for f in (any_box, first_box, last_box))
    assert 2 * mixed.value == sum(each.value for each in pure)


def alternating():
    moves = cycle(["roll", "hold"])
    return lambda at: next(moves)


def rarely_holding():
    chooser = random.Random(1)
    return lambda at: "hold" if chooser.random() < 0.02 else "roll"


@pytest.mark.parametrize(
    ("strategy", "message"),
    [
        (alternating(), "does not repeat itself"),
        (rarely_holding(), "return a weight for each move"),
        (lambda at: sys.exit(), "raised SystemExit"),
        (lambda at: {"roll": 0.5, "hold": 0.5}, "A weight must be exact"),
        (lambda at: {"roll": -1, "hold": 2}, "cannot be negative"),
        (lambda at: {}, "at least one must be positive"),
        (lambda at: at.turn_total < 5, "It returned True"),
    ],
)
def test_a_careless_strategy_is_refused(strategy, message):
    assert message in refusal(value, PIG, against=strategy)


def test_a_strategys_illegal_move_names_its_rule():
    with pytest.raises(IllegalMove, match="The strategy, given Position") as caught:
        value(replace(HOG, max_dice=3), strategy=lambda at: 4)
    assert caught.value.rule == "hog.turn.dice-count"


@pytest.mark.parametrize(
    ("options", "figure"), [("", "191.774369188"), ("five-alike-full-house=no", "191.760879752")]
)
def test_yacht_dice_matches_an_earlier_independent_solver(options, figure):
    assert decimal(value(load("yacht-dice", options)).value, 9) == figure
