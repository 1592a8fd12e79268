from dataclasses import replace
from fractions import Fraction
from math import ceil

import pytest

from dicerules.check import Rejected, turns_bound
from dicerules.errors import InputError
from dicerules.exact import Enclosure, ratio
from dicerules.rules import HOG, PIG, throws
from tests.check import naive
from tests.check.games import HOGLET, PIGLET, SUDDEN, WIPING_PIGLET

BOTH, ONE = ("best", "best"), ("best",)
CAUTIOUS = replace(PIGLET, sides=2, goal=9, points=lambda dice: 2)
CASES = {
    "equal turns": (HOGLET, BOTH),
    "sudden win": (SUDDEN, BOTH),
    "symmetric": (SUDDEN, ONE),
    "wipes": (replace(HOGLET, wipes=throws.two_ones), BOTH),
    "bust points": (replace(HOGLET, bust_points=1, goal=4), BOTH),
    "one point": (replace(SUDDEN, points=lambda dice: 1, goal=3), ONE),
    "stated second": (HOGLET, ("best", "stated"), 2, 3),
    "stated first": (PIGLET, ("stated", "best"), 2, 3),
    "both stated": (SUDDEN, ("stated", "stated"), 2, 1),
    "pig": (PIGLET, ONE),
    "pig that holds": (CAUTIOUS, ONE),
    "pig with wipes": (WIPING_PIGLET, ONE),
    "pig with bust points": (replace(PIGLET, bust_points=1, goal=5), BOTH),
    "big pig": (
        replace(PIGLET, dice=2, busts=throws.a_single_one, points=throws.doubles_count_twice),
        ONE,
    ),
    "hog alone": (replace(HOGLET, goal=12, wipes=throws.two_ones), ONE, 1),
    "pig alone": (replace(PIGLET, goal=14), ONE, 1),
    "stated pig alone": (replace(PIGLET, goal=14), ("stated",), 1, 9),
}


def exact(document):
    return ratio(*document.value.as_integer_ratio())


@pytest.mark.parametrize("case", CASES)
def test_accepts_exact_and_enclosed(run, case):
    rules, seats, *rest = CASES[case]
    players = rest[0] if rest else 2
    document = naive.race(*CASES[case])
    checked = run(rules, document)
    assert (checked.value, checked.evidence) == (exact(document), "certified")
    assert checked.game == ("race" if players == 2 else "solitaire")
    assert checked.states == checked.checked == len(document.rows)
    assert checked.stated == tuple(i for i, seat in enumerate(seats) if seat == "stated")
    assert checked.turns_bound == turns_bound(rules, players)

    near = naive.rounded(document, 64, 2)
    enclosed = run(rules, near)
    error = ratio(2 * checked.turns_bound, 2**64)
    assert enclosed.evidence == "enclosed"
    assert enclosed.value == Enclosure(exact(near) - error, exact(near) + error)
    assert checked.value in enclosed.value


@pytest.mark.parametrize("case", ["equal turns", "pig with wipes", "stated first", "hog alone"])
def test_every_state_matters(run, case):
    rules, good = CASES[case][0], naive.race(*CASES[case])
    for index, (seat, own, other, numerator, _) in enumerate(good.rows):
        # First in the file, so that its own equation is the first to fail.
        rest = good.rows[:index] + good.rows[index + 1 :]
        state = f"seat={seat} own={own} other={other}"
        for units in (1, -1) if int(numerator, 16) else (1,):
            row = [seat, own, other, naive.plus(numerator, units), good.rows[index][4]]
            with pytest.raises(Rejected, match=f"^Wrong equation at {state}:"):
                run(rules, naive.Document(good.header, [row, *rest]))
        with pytest.raises(Rejected, match=f"^Missing state: {state} "):
            run(rules, naive.Document(good.header, rest))


@pytest.mark.parametrize(
    ("case", "moves"),
    [("symmetric", 3), ("hog alone", 1), ("pig", "rhhhhhh"), ("pig alone", "r" * 14)],
)
def test_a_worse_move_beside_the_best_value(run, case, moves):
    document = naive.race(*CASES[case]).copy()
    document.rows[0][4] = moves
    for each in (document, naive.rounded(document, 64, 2)):
        with pytest.raises(Rejected, match="Worse move at seat=0 own=0 other=0"):
            run(CASES[case][0], each)


@pytest.mark.parametrize(
    ("case", "seat"), [("stated second", 1), ("stated first", 0), ("stated pig alone", 0)]
)
def test_worse_moves_with_their_own_true_values(run, case, seat):
    document = naive.race(*CASES[case]).copy()
    document.header["seats"][seat] = "best"
    with pytest.raises(Rejected, match=f"Worse move at seat={seat}"):
        run(CASES[case][0], document)


def test_a_stated_seat_must_have_the_value_of_its_moves(run):
    document = naive.race(SUDDEN, BOTH).copy()
    document.header["seats"][0] = "stated"
    document.rows[0][4] = 3
    with pytest.raises(Rejected, match="Wrong equation at seat=0 own=0 other=0"):
        run(SUDDEN, document)


@pytest.mark.parametrize(("error", "fits"), [(-5, 0), (-4, 1), (4, 1), (5, 0)])
def test_the_tolerance_is_exact(run, error, fits):
    # v = 1 + v / 2 has the solution 2, and misses by half of any error.
    rules, unit = replace(PIG, sides=2, goal=1), 10**9
    more = {"denominator": unit, "tolerance": 2, "seats": ["best"]}
    head = naive.header(rules, "solitaire", Fraction(2 * unit + error, unit), **more)
    document = naive.Document(head, [[0, 0, 0, 2 * unit + error, "r"]])
    if fits:
        assert ratio(2) in run(rules, document).value
    else:
        with pytest.raises(Rejected, match="Wrong equation"):
            run(rules, document)


@pytest.mark.parametrize(("rules", "seat"), [(HOGLET, "best"), (SUDDEN, "stated")])
def test_one_seat_needs_symmetry(run, rules, seat):
    document = naive.race(SUDDEN, ONE).copy()
    document.header["seats"] = [seat]
    with pytest.raises(Rejected, match="one seat serves both only"):
        run(rules, document)


@pytest.mark.parametrize(
    ("case", "row"),
    [
        *(("symmetric", [*s, "0", 1]) for s in [(1, 0, 0), (-1, 0, 0), (0, -1, 0), (0, 0, -1)]),
        *(("equal turns", [*s, "0", 1]) for s in [(2, 0, 0), (0, 0, 5), (1, 5, 0), (1, 0, 10**10)]),
        ("sudden win", [1, 0, 5, "0", 1]),
        ("hog alone", [0, 0, 1, "0", 1]),
        *(("symmetric", [0, 1, 1, "0", moves]) for moves in (0, 4, True, "1", 1.0)),
        *(
            ("pig", [0, 5, 1, "0", m])
            for m in ("r", "r" * 10_001, "hr", "rx", "r\n", 2, ["r", "r"])
        ),
    ],
)
def test_states_and_moves_outside_the_game(run, case, row):
    document = naive.race(*CASES[case]).copy()
    document.rows.insert(1, row)
    with pytest.raises(InputError, match="at line 3:"):
        run(CASES[case][0], document)


def test_solitaire_has_one_seat(run):
    document = naive.race(*CASES["hog alone"]).copy()
    document.header["seats"] = ["best", "best"]
    with pytest.raises(InputError, match="line 1: seats"):
        run(CASES["hog alone"][0], document)


def test_a_duplicate_state(run):
    document = naive.race(SUDDEN, ONE).copy()
    document.rows.insert(0, document.rows[0])
    with pytest.raises(Rejected, match="Duplicate state: seat=0 own=0 other=0 comes again"):
        run(SUDDEN, document)


def test_a_sample_has_the_start(run):
    document = naive.race(HOGLET, BOTH).copy()
    assert run(HOGLET, document, 0).checked == 1
    assert 5 < run(HOGLET, document, 12).checked < 20
    document.rows[0][3] = "1"
    with pytest.raises(Rejected, match="seat=0 own=0 other=0"):
        run(HOGLET, document, 0)


@pytest.mark.parametrize(
    ("rules", "least"),
    [
        (replace(PIG, goal=1), Fraction(5, 6)),
        (replace(PIG, goal=3), Fraction(4, 6) + Fraction(1, 6) * Fraction(5, 6)),
        (replace(HOG, goal=1), Fraction(5, 6) ** 10),
        (replace(HOG, goal=5, sides=2, max_dice=2), Fraction(1, 16)),
        (replace(HOG, goal=4, max_dice=1, points=lambda dice: 1), Fraction(5, 6) ** 4),
    ],
)
@pytest.mark.parametrize("players", [1, 2, 5])
def test_the_bound_on_turns(rules, least, players):
    assert turns_bound(rules, players) == ceil(players * (rules.goal + 1) / least)


def test_the_bound_holds_for_reckless_solitaire():
    rules = replace(WIPING_PIGLET, goal=14)
    for habit in (1, 14):
        assert naive.race(rules, ("stated",), 1, habit).value < turns_bound(rules, 1)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"min_dice": 0}, "might never end"),
        ({"busts": lambda dice: len(dice) == 2}, "might never end"),
        ({"roll_or_hold": True, "max_dice": 1, "equal_turns": True}, "Pig with equal turns"),
    ],
)
def test_rules_without_a_proof(run, changes, reason):
    with pytest.raises(Rejected, match=reason):
        run(replace(SUDDEN, **changes), naive.race(SUDDEN, BOTH))


def test_limits_of_the_bound():
    assert turns_bound(replace(PIG, goal=1000), 2) > turns_bound("pig", 2)
    for rules, players, reason in [
        (replace(PIG, goal=1001), 2, "goal of at most 1,000"),
        (replace(HOG, max_dice=31), 2, "2,000,000 different rolls"),
        ("yacht", 2, "not a race"),
        ("pig", 0, "players"),
    ]:
        with pytest.raises(InputError, match=reason):
            turns_bound(rules, players)


def test_a_sample_is_not_called_a_proof(run):
    document = naive.race(HOGLET, BOTH)
    for each in (document, naive.rounded(document, 64, 2)):
        assert run(HOGLET, each, 3).evidence == "sampled"
    assert run(HOGLET, document, len(document.rows)).evidence == "certified"


@pytest.mark.parametrize("sample", [None, 0])
def test_a_wide_tolerance_does_not_prove_a_false_header(run, sample):
    document = naive.race(SUDDEN, ONE).copy()
    document.header |= {"value": [99, 100], "denominator": 100, "tolerance": 100}
    for row in document.rows:
        row[3] = 99
    with pytest.raises(Rejected, match=r"Loose bounds: .* one millionth"):
        run(SUDDEN, document, sample)


def test_bounds_may_be_exactly_one_millionth_away(run):
    rules = replace(PIG, sides=2, goal=1)

    def document(unit):
        more = {"denominator": unit, "tolerance": 1, "seats": ["best"]}
        head = naive.header(rules, "solitaire", Fraction(2), **more)
        return naive.Document(head, [[0, 0, 0, 2 * unit, "r"]])

    least_unit = turns_bound(rules, 1) * 10**6
    assert run(rules, document(least_unit)).value.upper == 2 + ratio(1, 10**6)
    with pytest.raises(Rejected, match="Loose bounds"):
        run(rules, document(least_unit - 1))


def test_whole_values_need_no_denominator(run):
    rules = replace(PIG, sides=2, goal=1)
    head = naive.header(rules, "solitaire", Fraction(2), denominator=1, tolerance=0, seats=["best"])
    assert run(rules, naive.Document(head, [[0, 0, 0, 2, "r"]])).value == 2
