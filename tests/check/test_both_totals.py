"""Races that look at both totals, throws that score 0, and rolls that oblige another."""

from dataclasses import replace
from fractions import Fraction
from functools import cache

import pytest

from dicerules.check import Rejected, ending, turns_bound
from dicerules.errors import InputError
from dicerules.rules import CS61A_HOG, RaceGame, throws
from tests.check import naive
from tests.check.games import HOGLET, PIGLET, SUDDEN, WIPING_PIGLET

BOTH, ONE = ("best", "best"), ("best",)


def swap(own, other):
    return (other, own) if own == 2 * other or other == 2 * own else (own, other)


def gift(own, other):
    """Both players can reach the goal at once, and share the win."""
    return (own, own) if own in (5, 7) else (own, other)


def setback(own, other):
    return own, 0 if own == other else other


def just_behind(own, other):
    return other - own in (1, 2)


def two_or_three_sides(own, other):
    return 2 if (own + 2 * other) % 3 == 0 else 3


def brawl(own, other):
    return 1 + (own + 2 * other) % 3


EVERYTHING = {"sides_at": two_or_three_sides, "adjust": swap, "again": just_behind}
SWAPPING_PIG = replace(PIGLET, adjust=swap)
OBLIGING_PIG = replace(WIPING_PIGLET, must_roll=throws.doubles, goal=11)
SCORES_ZERO = replace(HOGLET, points=lambda dice: sum(dice) - 2)
HOG_CHANGES = {
    "no dice": {"min_dice": 0, "no_dice": brawl},
    "a pass": {"min_dice": 0, "no_dice": lambda own, other: int(own <= other)},
    "sides": {"sides_at": two_or_three_sides},
    "swap": {"adjust": swap},
    "gift": {"adjust": gift},
    "setback": {"adjust": setback},
    "again": {"again": just_behind},
    "everything": {"min_dice": 0, "no_dice": brawl, **EVERYTHING},
}
CASES = {
    **{f"equal turns, {name}": (replace(HOGLET, **c), BOTH) for name, c in HOG_CHANGES.items()},
    **{f"symmetric, {name}": (replace(SUDDEN, **c), ONE) for name, c in HOG_CHANGES.items()},
    "two seats, again": (replace(SUDDEN, again=just_behind), BOTH),
    "stated no dice": (replace(SUDDEN, min_dice=0, no_dice=brawl), ("stated", "best"), 2, 0),
    "berkeley": (replace(CS61A_HOG, goal=8, sides=3, max_dice=2), ONE),
    "scores zero": (SCORES_ZERO, BOTH),
    "scores zero alone": (SCORES_ZERO, ONE, 1),
    "pig, swap": (SWAPPING_PIG, ONE),
    "pig, gift": (replace(PIGLET, adjust=gift), ONE),
    "pig, jump": (replace(PIGLET, adjust=lambda own, other: (own * (1 + (own == 4)), other)), ONE),
    "pig, everything": (replace(PIGLET, **EVERYTHING), ONE),
    "pig, stated swap": (SWAPPING_PIG, ("best", "stated"), 2, 3),
    "obliged": (OBLIGING_PIG, ONE),
    "obliged alone": (replace(OBLIGING_PIG, goal=24), ONE, 1),
    "obliged and stated": (OBLIGING_PIG, ("stated", "best"), 2, 4),
    "obliged by some of a score": (replace(OBLIGING_PIG, sides=4, goal=9), ONE),
    "obliged, again": (replace(OBLIGING_PIG, again=just_behind), ONE),
}


def state_of(row):
    return "seat={} own={} other={}".format(*row[:3])


@pytest.mark.parametrize("case", CASES)
def test_accepts_exact_and_enclosed(run, case):
    rules, _, *rest = CASES[case]
    document = naive.race(*CASES[case])
    checked = run(rules, document)
    assert (checked.value, checked.evidence) == (document.value, "certified")
    assert checked.turns_bound == turns_bound(rules, rest[0] if rest else 2)
    assert checked.value in run(rules, naive.rounded(document, 64, 2)).value


@pytest.mark.parametrize("case", CASES)
def test_every_state_matters(run, case):
    rules, good = CASES[case][0], naive.race(*CASES[case])
    for index, row in list(enumerate(good.rows))[::3]:
        rest = good.rows[:index] + good.rows[index + 1 :]
        wrong = [*row[:3], naive.plus(row[3], 1), row[4]]
        with pytest.raises(Rejected, match=f"^Wrong equation at {state_of(row)}:"):
            run(rules, naive.Document(good.header, [wrong, *rest]))
        with pytest.raises(Rejected, match=f"^Missing state: {state_of(row)} "):
            run(rules, naive.Document(good.header, rest))


@pytest.mark.parametrize(
    ("case", "field"),
    [
        *(("equal turns, everything", field) for field in EVERYTHING),
        *(("pig, everything", field) for field in EVERYTHING),
        ("obliged", "must_roll"),
    ],
)
def test_a_certificate_that_ignores_a_rule(run, case, field):
    rules, seats = CASES[case]
    with pytest.raises(Rejected, match=r"Wrong equation|Worse move|Missing"):
        run(rules, naive.race(replace(rules, **{field: None}), seats))


def test_no_dice_count_among_the_best_moves(run):
    rules, seats = CASES["symmetric, no dice"]
    document = naive.race(rules, seats).copy()
    row = next(row for row in document.rows if row[4] == 0)
    row[4] = 3
    with pytest.raises(Rejected, match=f"Worse move at {state_of(row)}"):
        run(rules, document)


def test_too_few_dice(run):
    with pytest.raises(InputError, match="number of dice must be an integer from 2 to 3"):
        run(replace(SUDDEN, min_dice=2), naive.race(SUDDEN, ONE))


def test_the_last_player_may_start_at_the_goal():
    rows = naive.race(*CASES["equal turns, gift"]).rows
    assert any(min(own, other) >= HOGLET.goal for _, own, other, *_ in rows)


def test_a_state_that_the_start_cannot_reach_is_checked_too(run):
    rules, seats = CASES["equal turns, swap"]
    document = naive.race(rules, seats).copy()
    document.rows.append([1, 90, 5, document.header["denominator"], 1])
    assert run(rules, document).evidence == "certified"
    document.rows[-1][3] = "0"
    with pytest.raises(Rejected, match="Wrong equation at seat=1 own=90 other=5"):
        run(rules, document)


def test_moves_must_cover_every_hold_that_does_not_win(run):
    good = naive.race(SWAPPING_PIG, ONE)
    long = [index for index, row in enumerate(good.rows) if len(row[4]) > PIGLET.goal - row[1]]
    assert long
    for index in long:
        bad = good.copy()
        row = bad.rows[index]
        row[4] = row[4][:-1]
        with pytest.raises(Rejected, match=f"Missing moves at {state_of(row)}: .* {len(row[4])},"):
            run(SWAPPING_PIG, bad)


def test_a_letter_past_the_goal_is_followed(run):
    document = naive.race(SWAPPING_PIG, ONE).copy()
    row = next(row for row in document.rows if row[1:3] == [6, 4])
    assert row[4][2] == "r"
    row[4] = "rhh"
    with pytest.raises(Rejected, match="Worse move at seat=0 own=6 other=4"):
        run(SWAPPING_PIG, document)


@pytest.mark.parametrize("case", ["pig, swap", "pig, stated swap", "obliged"])
def test_a_hold_that_wins_is_taken_whatever_the_letter(run, case):
    document = naive.race(*CASES[case]).copy()
    for row in document.rows:
        row[4] += "r" * 20
    assert run(CASES[case][0], document).value == document.value


def test_an_obliged_player_rolls_whatever_the_letter(run):
    document = naive.race(OBLIGING_PIG, ONE).copy()
    for letter in "rh":
        moves = document.rows[0][4]
        document.rows[0][4] = moves[:4] + letter + moves[5:]
        assert run(OBLIGING_PIG, document).value == document.value


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        (replace(SUDDEN, min_dice=0), "might never end"),
        (replace(SUDDEN, min_dice=0, no_dice=lambda own, other: int(own < 3)), "might never end"),
        (replace(HOGLET, adjust=lambda own, other: (own % 5, other)), "might never end"),
        (replace(PIGLET, adjust=lambda own, other: (own * (own > 6), other)), "might never end"),
        (replace(PIGLET, must_roll=lambda dice: True), "might never end"),
        (replace(PIGLET, must_roll=lambda dice: True, busts=throws.never), "every roll obliges"),
        (replace(PIGLET, adjust=lambda own, other: (own % 8, other)), "No proof that a turn ends"),
        (replace(PIGLET, points=lambda dice: dice[0] - 2), "can score 0"),
        (replace(OBLIGING_PIG, adjust=swap), "both must_roll and adjust"),
    ],
)
def test_games_without_a_bound(rules, reason):
    with pytest.raises(Rejected, match=reason):
        turns_bound(rules, 2)


@pytest.mark.parametrize("sample", [None, 0])
def test_a_game_that_might_never_end_has_false_solutions(run, sample):
    # No throw scores, so the one state meets its equation with any value.
    rules = replace(SUDDEN, busts=lambda dice: True, again=lambda own, other: True)
    head = naive.header(rules, "race", Fraction(1), denominator=1, tolerance=0, seats=["best"])
    with pytest.raises(Rejected, match="might never end: from seat=0 own=0 other=0"):
        run(rules, naive.Document(head, [[0, 0, 0, 1, 1]]), sample)


def test_both_totals_need_two_players(run):
    with pytest.raises(Rejected, match="needs two players"):
        run(replace(SUDDEN, adjust=swap), naive.race(SUDDEN, ONE, 1))
    for players in (1, 3):
        with pytest.raises(InputError, match="game of two players"):
            turns_bound("cs61a-hog", players)


def longest_mean_game(rules):
    """The expected turns of Hog when both players drag it out, from below and in floats."""

    @cache
    def plans(game):
        moved = [game.apply(move) for move in game.legal_moves()]
        return [naive.landings(after) if after.in_the_air else [(1, after)] for after in moved]

    turns = {RaceGame(rules, (0, 0)): 0.0}
    for _ in range(60):
        for game in list(turns):
            turns[game] = 1 + max(
                sum(float(p) * turns.setdefault(g, 0.0) for p, g in ends if not g.over)
                for ends in plans(game)
            )
    return max(turns.values())


@pytest.mark.parametrize(
    "case", ["equal turns, everything", "symmetric, setback", "symmetric, a pass", "scores zero"]
)
def test_the_bound_is_above_the_longest_play(case):
    rules = CASES[case][0]
    longest = longest_mean_game(rules)
    assert longest <= turns_bound(rules, 2) < 2**40 * longest


def test_tiny_chances_are_not_rounded_to_nothing():
    # Only ten sixes score, and any other throw wipes, so the goal takes a run of 30 of them.
    rules = replace(
        SUDDEN, sides=6, min_dice=10, max_dice=10, goal=30, wipes=lambda dice: dice[0] < 6
    )
    rules = replace(rules, points=lambda dice: 1, adjust=lambda own, other: (own, other))
    assert 6**300 < turns_bound(rules, 2) < 6**300 * 2**150


def test_the_limit_on_states(monkeypatch):
    monkeypatch.setattr(ending, "MAX_STATES", 5)
    with pytest.raises(InputError, match="at most 5 states"):
        turns_bound(SWAPPING_PIG, 2)


@pytest.mark.slow
def test_berkeleys_hog_in_full(run):
    """Every turn raises a total, so one pass in falling order solves it, to 256 binary places."""
    rules, one, values, rows = CS61A_HOG, 2**256, {}, []
    game = RaceGame(rules, (0, 0))
    effects = [
        replace(game, in_the_air=count).chance_outcomes().map(lambda d: rules.effect(d.dice))
        for count in range(1, 11)
    ]
    for own, other in sorted(((a, b) for a in range(100) for b in range(100)), key=sum)[::-1]:

        @cache
        def worth(effect, own=own, other=other):
            after = RaceGame(rules, (own, other)).after_turn(effect)
            return one if after.over else one - values[after.own, after.other]

        means = [worth(rules.no_dice_effect(own, other))]
        means += [sum(n * worth(e) for e, n in d.weights.items()) // d.total for d in effects]
        values[own, other] = max(means)
        rows.append([0, own, other, max(means), means.index(max(means))])
    more = {"denominator": one, "tolerance": 1, "seats": ["best"]}
    document = naive.Document(
        naive.header(rules, "race", Fraction(values[0, 0], one), **more), rows
    )
    checked = run(rules, document)
    assert (checked.evidence, checked.states, checked.turns_bound) == ("enclosed", 10_000, 199)
