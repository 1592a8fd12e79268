"""What every rule set and every bundled house rule must do."""

import pickle
from dataclasses import fields
from random import Random

import pytest

from dicerules import catalog
from dicerules.bundle import SPEC
from dicerules.rules import (
    RULE_SETS,
    Fill,
    Hold,
    IllegalMove,
    Keep,
    Landed,
    RaceRules,
    Roll,
    ScorecardRules,
    Sit,
    Throw,
    load,
    parse_step,
    rule_ids,
)
from tests.exact.support import chances, refusal
from tests.oracle.odds import rolls
from tests.rules.support import card_faces

EXAMPLES = sorted((SPEC / "house-rules").glob("*.py"))
HOUSE_RULES = [path for path in EXAMPLES if "\nRULES = " in path.read_text("utf-8")]
NAMED = {name: name for name in RULE_SETS} | {path.stem: path for path in HOUSE_RULES}
CANDIDATES = [
    *(Roll(), Hold(), Throw(0), Throw(1), Throw(10), Throw(11), Sit(), Sit((0, 1)), Sit((3,))),
    *(Keep(()), Keep((1, 1)), Keep((6,) * 5), Keep((6,) * 6), Fill("ones"), Fill("full-house")),
]


def is_for_two(rules):
    return isinstance(rules, RaceRules) and rules.for_two


def players_in(rules):
    return 2 if is_for_two(rules) else 3


@pytest.fixture(scope="module", params=NAMED)
def played(request):
    """The states of one random game of three players, or else two, and the steps between them."""
    rules, random = load(NAMED[request.param]), Random(request.param)
    states, steps = [rules.start(players_in(rules))], []
    while not (game := states[-1]).over and len(steps) < 5000:
        if not game.in_the_air:
            moves = game.legal_moves()
            step = random.choice(moves[:3] if Throw(1) in moves else moves)
        elif isinstance(rules, ScorecardRules):
            step = Landed(card_faces(random, game.dice, game.in_the_air))
        else:
            step = Landed(tuple(random.choices(range(1, game.sides + 1), k=game.in_the_air)))
        steps.append(step)
        states.append(game.apply(step))
    return states, steps


def sample(played):
    states, _ = played
    return [*states[:6], *states[6 :: len(states) // 30 + 1], *states[-3:]]


def test_the_game_ends_with_a_result(played):
    *before, last = played[0]
    assert all(game.result() is None for game in before)
    assert last.over and last.legal_moves() == () and last.in_the_air == 0
    result = last.result()
    assert result.totals == last.totals and len(result.totals) == players_in(last.rules)
    leaders = [player for player, total in enumerate(last.totals) if total == max(last.totals)]
    assert result.winners == tuple(leaders)


def test_a_game_waits_for_exactly_one_thing(played):
    for game in played[0]:
        assert bool(game.in_the_air) + bool(game.legal_moves()) + game.over == 1


def test_every_legal_move_applies_and_changes_only_a_copy(played):
    for game in sample(played):
        before = repr(game)
        assert all(game.apply(move) != game for move in game.legal_moves())
        assert repr(game) == before


def test_states_and_rules_are_frozen(played):
    game = played[0][5]
    for frozen in (game, game.rules, *getattr(game, "cards", ()), played[0][-1].result()):
        for field in fields(frozen):
            with pytest.raises(AttributeError):
                setattr(frozen, field.name, None)


def test_printed_steps_replay_to_equal_states(played):
    states, steps = played
    game = states[0].rules.start(len(states[0].totals))
    for step, expected in zip(steps, states[1:], strict=True):
        game = game.apply(parse_step(game.rules, str(step)))
        assert game == expected and hash(game) == hash(expected)


def test_illegal_steps_name_and_quote_a_rule_in_force(played):
    in_force = {*rule_ids(played[0][0].rules), "game.house-rule"}
    for game in sample(played):
        miscounted = {game.in_the_air + 1, max(game.in_the_air - 1, 0)}
        legal = game.legal_moves()
        for step in [*CANDIDATES, *(Landed((2,) * count) for count in miscounted)]:
            if step not in legal:
                with pytest.raises(IllegalMove) as caught:
                    game.apply(step)
                error = caught.value
                assert error.rule in in_force and (error.rule == "game.over") == game.over
                text = catalog.rule(error.rule).text
                assert str(error) == f'{error.reason} Rule {error.rule}: "{text}"'
    assert str(pickle.loads(pickle.dumps(error))) == str(error)


def test_chance_outcomes_are_fair_and_all_apply(played):
    kinds = {(game.in_the_air, game.sides): game for game in played[0]}
    for (count, sides), game in kinds.items():
        if count == 0:
            expected = "No dice are in the air: the game waits for a move, or is over."
            assert refusal(game.chance_outcomes) == expected
            continue
        outcomes = chances(game.chance_outcomes())
        assert sum(outcomes.values()) == 1
        assert outcomes == {Landed(roll): chance for roll, chance in rolls(count, sides).items()}
        for landed in list(outcomes)[::5]:
            assert game.apply(landed) == game.apply(Landed(landed.dice[::-1]))
        assert f"from 1 to {sides}, not 7" in refusal(game.apply, Landed((7,) * count))


def test_one_to_a_thousand_players(played):
    rules = played[0][0].rules
    assert rules.start().totals == ((0,) if isinstance(rules, ScorecardRules) else (0, 0))
    if is_for_two(rules):
        assert all("a game of two players" in refusal(rules.start, players) for players in (1, 3))
    else:
        assert rules.start(1).player == 0 and rules.start(1000).totals == (0,) * 1000
    for players in (0, 1001):
        expected = f"The number of players must be a whole number from 1 to 1,000, not {players}."
        assert refusal(rules.start, players) == expected
