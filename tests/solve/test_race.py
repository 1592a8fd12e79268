"""The race and SKUNK solvers against dense exact solves, a peer and published figures."""

from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicerules import InputError
from dicerules.check import check
from dicerules.exact import Enclosure, decimal, fraction, ratio
from dicerules.rules import HOG, PIG, SKUNK, TWO_DICE_PIG, Hold, Roll, Sit, Throw, load
from dicerules.rules.throws import never, two_ones
from dicerules.solve import (
    RaceSolver,
    ScorecardSolver,
    SkunkSolver,
    duel,
    sit_at,
    write_certificate,
)
from dicerules.solve.race.equations import Equations
from tests.solve.plain import Race, best_value, chances, exact

# Few sides make busts so likely that holding matters even with a low goal, and make true ties.
hogs = st.builds(
    lambda **changes: replace(HOG, **changes),
    goal=st.integers(1, 9),
    sides=st.integers(2, 4),
    max_dice=st.integers(1, 3),
    bust_points=st.integers(0, 1),
    equal_turns=st.booleans(),
    wipes=st.sampled_from([never, two_ones]),
)
pigs = st.builds(
    lambda **changes: replace(PIG, **changes), goal=st.integers(1, 9), sides=st.integers(2, 4)
) | st.builds(
    lambda **changes: replace(TWO_DICE_PIG, **changes),
    goal=st.integers(5, 14),
    sides=st.integers(2, 3),
    wipes=st.sampled_from([never, two_ones]),
)


def assert_same_advice(solver, plain):
    for game in list(plain.options)[:: len(plain.options) // 12 + 1]:
        seat, totals = game.player, (*game.totals, 0)
        position = totals[seat], totals[1 - seat], game.turn_total, seat
        ranking, bounded = (
            solver.advise(*position, exact=True),
            solver.advise(*position, exact=False),
        )
        assert bounded.best == ranking.best
        for move in plain.options[game]:
            worth, value = plain.worth(game, move), ranking.option(move).value
            if plain.players == 1:
                assert exact(value) == game.has_rolled - worth
            else:
                assert exact(value) == (1 - worth if seat else worth)
            enclosed = bounded.option(move).value
            assert value in enclosed if isinstance(enclosed, Enclosure) else value == enclosed


@settings(max_examples=60)
@given(hogs | pigs, st.sampled_from([1, 2, 2]))
def test_small_races_match_a_dense_solve(rules, players):
    solver, plain = RaceSolver(rules, solitaire=players == 1, cache=False), Race(rules, players)
    assert exact(solver.value()) == abs(plain.values[rules.start(players)])
    assert solver.value() in solver.bounds()
    values = solver.enclosed_everywhere
    equations = Equations(solver.policy, solver.objective)
    assert equations.largest_residual(values.one, values.numerators) <= values.residual
    assert_same_advice(solver, plain)


@settings(max_examples=25)
@given(pigs, st.integers(1, 8), st.integers(0, 1))
def test_best_replies_match_a_dense_solve(rules, hold, seat):
    plain = Race(rules, 2, {seat: lambda game: Hold() if game.turn_total >= hold else Roll()})
    solver = RaceSolver(rules, *[None] * seat, f"hold at {hold}", cache=False)
    assert exact(solver.value()) == plain.values[rules.start()]


def test_true_ties_and_holding_are_recognised():
    assert RaceSolver("hog").advise(0, 130, seat=1).best == tuple(map(Throw, range(1, 11)))
    coins = RaceSolver(load("pig", {"sides": 2, "goal": 8}), solitaire=True)
    assert coins.advise(0, turn_total=2).best == (Hold(), Roll())
    assert RaceSolver(load("pig", {"sides": 3, "goal": 30})).advise(0, 0, 8).best == (Hold(),)


@pytest.mark.parametrize(
    ("name", "figure", "digits"),
    [
        ("hog", "0.474283038646", 866),
        ("hog-sudden-win", "0.530664924549", 713),
        ("pig", "0.530592725274", 20_855),
        ("big-pig", "0.535963070534", 29_860),
        ("two-dice-pig", "0.519558893861", 42_742),
        pytest.param("busted-hog", "0.465570034099", 32_647, marks=pytest.mark.slow),
    ],
)
def test_values_match_an_earlier_independent_solver(name, figure, digits):
    value = RaceSolver(name).value()
    assert decimal(value) == figure
    assert (
        len(fraction(value, whole=True).partition("/")[2])
        == digits
        == len(str(value).split("/")[1])
    )


def test_neller_and_pressers_figures():
    assert decimal(RaceSolver("pig", "hold-at-20", "hold-at-20").value(), 4) == "0.5347"
    for strategy, percent in (("hold-at-20", "8.0"), ("hold-at-25", "4.2"), ("keep-pace", "0.9")):
        first, second = RaceSolver("pig", strategy, "best"), RaceSolver("pig", "best", strategy)
        assert decimal(100 * (second.value() - first.value()), 1) == percent


@pytest.mark.parametrize(
    ("game", "goal", "against"), [("pig", 26, "hold-at-20"), ("hog-sudden-win", 35, "always-5")]
)
def test_best_replies_match_storm(game, goal, against):
    pytest.importorskip("stormpy")
    from tests.benchmarks.storm import best_reply

    assert fraction(
        RaceSolver(load(game, {"goal": goal}), None, against).value(), True
    ) == best_reply(game, goal)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: RaceSolver(load("pig", {"goal": 251})), "limit on the goal is 250"),
        (lambda: RaceSolver(load("hog", {"max-dice": 41})), "max-dice is 40"),
        (lambda: RaceSolver(replace(PIG, busts=lambda dice: True)), "need not end"),
        (lambda: RaceSolver(replace(HOG, points=lambda dice: 0)), "need not end"),
        (lambda: RaceSolver(load("pig", {"ending": "equal-turns"})), "no last position"),
        (lambda: RaceSolver("hog", "always-11"), "hog.turn.dice-count"),
        (lambda: RaceSolver("pig", lambda at: 3), "pig.turn.roll-or-hold"),
        (lambda: RaceSolver("pig", lambda at: 1 // 0), "ZeroDivisionError"),
        (lambda: RaceSolver("hog", "hold-at-20"), "always-N"),
        (lambda: RaceSolver("pig").advise(100, 0), "over"),
        (lambda: RaceSolver("hog").advise(0, 100), "second seat"),
        (lambda: RaceSolver("pig").advise(1, 0), "impossible"),
        (lambda: RaceSolver("pig").advise(0, 0, 1), "impossible"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(InputError, match=message):
        call()


@pytest.mark.parametrize("wipes", [never, two_ones])
def test_skunk_matches_expectimax_with_a_far_higher_cap(wipes):
    class Capped:
        def __init__(self, game):
            self.game, self.over, self.in_the_air = game, game.over, game.in_the_air
            self.chance_outcomes = game.chance_outcomes

        def __hash__(self):
            return hash(self.game)

        def __eq__(self, other):
            return self.game == other.game

        def apply(self, step):
            return Capped(self.game.apply(step))

        def legal_moves(self):
            return self.game.legal_moves()[self.game.turn_total > 60 :]

    rules = replace(SKUNK, sides=4, rounds=2, wipes=wipes)
    expected = best_value(Capped(rules.start(1)), lambda end: end.game.totals[0])
    assert exact(SkunkSolver(rules).value()) == expected


def test_skunk_players_on_the_same_dice_match_the_state_machine():
    rules, holds = replace(SKUNK, sides=3, rounds=3), (11, 5)
    live, finals = {rules.start(2): Fraction(1)}, {}
    while live:
        game, reach = live.popitem()
        if game.over:
            finals[game.totals] = finals.get(game.totals, 0) + reach
            continue
        sits = Sit(tuple(seat for seat in game.standing if game.turn_total >= holds[seat]))
        for step, chance in chances(game) if game.in_the_air else [(sits, 1)]:
            live[after] = live.get(after := game.apply(step), 0) + reach * chance
    result = duel(*holds, rules)
    assert exact(result.win) == sum(p for (a, b), p in finals.items() if a > b)
    assert exact(result.loss) == sum(p for (a, b), p in finals.items() if a < b)
    assert exact(sit_at(11, rules).mean()) == sum(a * p for (a, _), p in finals.items())
    assert result.win + result.tie + result.loss == ratio(1)


@settings(max_examples=25)
@given(hogs | pigs, st.booleans(), st.booleans())
def test_the_checker_accepts_race_certificates(tmp_path_factory, rules, solitaire, in_full):
    path = tmp_path_factory.mktemp("certificates") / "race.jsonl"
    solver = RaceSolver(rules, solitaire=solitaire, cache=False)
    write_certificate(solver, path, exact=in_full)
    checked = check(rules, path)
    assert checked.value == solver.value() if in_full else solver.value() in checked.value


def test_the_checker_accepts_a_late_card_and_skunk(tmp_path):
    card = "ones=0 twos=2 threes=3 full-house=25 small-straight=0 large-straight=0 chance=9 fours=4"
    for solver, start in ((ScorecardSolver("yahtzee"), [card]), (SkunkSolver(), [])):
        write_certificate(solver, tmp_path / "file", *start)
        assert check(solver.rules, tmp_path / "file").value == solver.value(*start)


def test_bounds_are_certified_where_only_one_of_two_stalling_players_moves_again(tmp_path):
    def adjust(own, other):
        if own - other == 3:
            return own - 1, other + 1
        if own - other == 1 and other >= 1:
            return own - 2, other + 2
        return (other, own) if other - own in (1, 3) else (own, other)

    changes = {"adjust": adjust, "again": lambda own, other: own - other == 1}
    rules = replace(load("hog-sudden-win"), name="stalls", goal=60, min_dice=10, **changes)
    write_certificate(RaceSolver(rules, cache=False), tmp_path / "bounds", exact=False)
    assert check(rules, tmp_path / "bounds").evidence == "enclosed"
