"""Whole games, step by step beside the oracle."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicerules.rules import Landed, Result
from tests.oracle.cards import CARD_RULES, CardGame
from tests.oracle.odds import rolls
from tests.oracle.races import RACE_RULES, RaceGame, SkunkGame, effect, winners
from tests.rules.support import (
    SEEDS,
    Arbitrary,
    card_faces,
    changed,
    paired,
    pairs,
    race_faces,
    race_pairs,
    step_of,
)

FUNCTIONS = {
    "hog": ["no_dice", "sides_at", "adjust", "again"],
    "pig": ["must_roll", "sides_at", "adjust", "again"],
}
RACES = [name for name, rules in RACE_RULES.items() if rules.family in FUNCTIONS]


def agree(game, oracle):
    assert (game.over, game.in_the_air) == (oracle.over, oracle.to_land)
    assert list(game.totals) == oracle.totals
    assert Counter(game.legal_moves()) == Counter(map(step_of, oracle.moves()))
    if isinstance(oracle, CardGame):
        assert (game.player, game.dice) == (oracle.player, oracle.dice)
        assert [card.filled for card in game.cards] == oracle.cards
    elif isinstance(oracle, RaceGame):
        assert (game.player, game.turn_total) == (oracle.player, oracle.turn_total)
        assert oracle.over or game.sides == oracle.sides
    else:
        assert (game.rounds_played + 1, game.turn_total) == (oracle.round, oracle.turn_total)
        assert list(game.standing) == oracle.standing


def choose(random, moves, dice=()):
    if ("fill", "yahtzee") in moves and len(set(dice)) == 1 and random.random() < 0.5:
        return "fill", "yahtzee"
    verb = random.choice(sorted({verb for verb, _ in moves}))
    return random.choice(sorted(move for move in moves if move[0] == verb))


def play(pair, players, seed):
    """Every state of one game, each checked against the oracle."""
    (ours, rules), random = pair, Random(seed)
    carded = rules.family in CARD_RULES
    machine = CardGame if carded else SkunkGame if rules.family == "skunk" else RaceGame
    states, oracle = [ours.start(players)], machine(rules, players)
    # With wipes and a far goal, random play can go on for a very long time.
    while not oracle.over and (carded or len(states) < 300):
        agree(states[-1], oracle)
        if count := oracle.to_land:
            if carded:
                faces = card_faces(random, oracle.dice, count)
            else:
                faces = race_faces(random, oracle.sides, count)
            oracle.land(faces)
            states.append(states[-1].apply(Landed(faces)))
        else:
            move = choose(random, oracle.moves(), oracle.dice if carded else ())
            oracle.move(move)
            states.append(states[-1].apply(step_of(move)))
    agree(states[-1], oracle)
    result = Result(tuple(oracle.totals), tuple(winners(oracle.totals)))
    assert states[-1].result() == (result if oracle.over else None)
    return states


@pytest.mark.parametrize("name", [*CARD_RULES, *RACE_RULES])
@settings(max_examples=20)
@given(data=st.data(), players=st.integers(1, 4), seed=SEEDS)
def test_games_with_random_options(name, data, players, seed):
    pair = data.draw(race_pairs(name) if name in RACES else pairs(name))
    if name in RACES and (name == "cs61a-hog" or pair[1].min_dice == 0):
        players = 2
    states = play(pair, players, seed)
    assert {len(game.totals) for game in states} == {players}


@pytest.mark.parametrize("name", RACES)
@settings(max_examples=40)
@given(data=st.data(), seed=SEEDS)
def test_races_with_random_functions(name, data, seed):
    fields = st.sets(st.sampled_from(FUNCTIONS[RACE_RULES[name].family]), min_size=1)
    play(data.draw(race_pairs(name, data.draw(fields))), 2, seed)


@pytest.mark.parametrize("name", ["hog", "two-dice-pig"])
@pytest.mark.parametrize("ending", ["equal-turns", "sudden-win"])
def test_short_races_with_every_function(name, ending):
    options = {"min_dice": 0, "max_dice": 3} if name == "hog" else {}
    pair = paired(name, goal=12, ending=ending, **options)
    steps = []
    for seed in range(150):
        functions = {key: getattr(Arbitrary(seed), key) for key in FUNCTIONS[pair[1].family]}
        steps += pairwise(play(changed(pair, **functions), 2, seed))
    going = [(old, new) for old, new in steps if not new.over]
    assert any(old.totals != new.totals and old.player == new.player for old, new in going)
    assert any(new.over and new.totals[old.player] < 12 for old, new in steps)
    pulled_back = any(max(old.totals) >= 12 > max(new.totals) for old, new in going)
    assert pulled_back == (ending == "equal-turns")


def test_berkeleys_rules_on_every_total():
    ours, oracle = paired("cs61a-hog")
    for own in range(250):
        assert ours.adjust(own, 21) == oracle.adjust(own, 21)
        for other in range(0, 250, 7):
            assert ours.no_dice(own, other) == oracle.no_dice(own, other)


def test_games_reach_both_bonuses_and_every_joker_rule():
    games = [play(paired("yahtzee"), 2, seed) for seed in range(25)]
    shown = [game for states in games for game in states if game.legal_moves()]
    assert {game.card.offer(game.dice).rule for game in shown} == {
        "scorecard.card.any-open-box",
        "yahtzee.joker.upper-box-first",
        "yahtzee.joker.lower-box-next",
        "yahtzee.joker.zero-last",
    }
    assert any(game.card.yahtzee_bonus > 100 for game in shown)
    assert any(game.card.upper_total >= 63 for game in shown)


def test_games_reach_wipes_and_ties():
    games = [play(paired("busted-hog", goal=12, max_dice=4), 3, seed) for seed in range(60)]
    assert any(len(states[-1].result().winners) > 1 for states in games)
    sums = [[sum(game.totals) for game in states] for states in games]
    assert any(history != sorted(history) for history in sums)


@pytest.mark.parametrize(
    ("name", "options"),
    [*((name, {}) for name in RACE_RULES), ("hog", {"wipe": "exactly-three"})],
)
def test_every_throw(name, options):
    ours, oracle = paired(name, **options)
    oracle = replace(oracle, bust_points=0)  # In the package, these are no part of an effect.
    for count in [oracle.dice] if oracle.dice else range(1, 6):
        assert all(ours.effect(roll) == effect(oracle, roll) for roll in rolls(count))
