import hashlib
from dataclasses import replace

import pytest

from dicerules.check import Checked, Rejected, scorecard
from dicerules.check.keeps import multisets
from dicerules.errors import InputError
from dicerules.exact import ratio
from dicerules.progress import listening
from dicerules.rules import YACHT, YAHTZEE, Offer, free_joker, no_joker
from tests.check import naive
from tests.check.games import CARDS

LATE = (
    "ones=3 twos=6 threes=9 fours=12 fives=15 three-of-a-kind=20 four-of-a-kind=0 full-house=25 "
    "small-straight=30 yahtzee=50 chance=20 yahtzee-bonus=100"
)
VARIANTS = [
    {"joker": no_joker},
    {"joker": lambda joker: Offer(joker.open_boxes[-1:], joker.yahtzee_scored)},
    {"rolls": 1},
    {"rolls": 4},
    {"dice": 1},
    {"dice": 3, "rolls": 2},
    {"sides": 4},
    {"upper_bonus": 0},
    {"upper_threshold": 0},
    {"upper_threshold": 6},
    {"yahtzee_bonus": 0},
    {"yahtzee_box": None},
]


@pytest.mark.parametrize(
    ("rules", "start"),
    [
        (CARDS, ""),
        (CARDS, "twos=4 threes=6"),
        (replace(CARDS, joker=free_joker, sides=4), ""),
        (CARDS, "twos=2 yahtzee=1 yahtzee-bonus=0"),
        (CARDS, "twos=4 threes=3 run=0 yahtzee=0"),
        (replace(YAHTZEE, rolls=1), LATE),
        *((replace(CARDS, **changes), "") for changes in VARIANTS),
    ],
)
def test_accepts(run, rules, start):
    document = naive.scorecard(rules, start)
    states = sum(len(row[2]) for row in document.rows)
    value = ratio(*document.value.as_integer_ratio())
    digest = hashlib.sha256(document.bytes()).hexdigest()
    expected = Checked("scorecard", value, "certified", states, states, digest, None, (), start)
    assert run(rules, document) == expected


def test_chance_alone_is_worth_70_thirds_by_name(run):
    start = " ".join(f"{box.name}=0" for box in YACHT.boxes[:-2]) + " yacht=0"
    head = naive.header(YACHT, "scorecard", naive.Fraction(70, 3), start=start)
    document = naive.Document(head, [[1 << 10, 0, {"0": naive.hexed(70 * 6**15 // 3)}]])
    assert run("yacht", document).value == ratio(70, 3)


@pytest.mark.parametrize("changes", VARIANTS)
def test_other_rules_under_the_same_name_are_refused(run, changes):
    with pytest.raises((Rejected, InputError), match=r"Wrong equation|Missing|at line"):
        run(replace(CARDS, **changes), naive.scorecard(CARDS))


def test_every_state_matters(run):
    good = naive.scorecard(CARDS)
    for index, (bits, scored, values) in enumerate(good.rows):
        for upper, numerator in values.items():
            state = f"open={bits} scored={scored} upper={upper}"
            bad = good.copy()
            for units in (1, -1):
                bad.rows[index][2][upper] = naive.plus(numerator, units)
                with pytest.raises(Rejected, match=f"^Wrong equation at {state}:"):
                    run(CARDS, bad)
            del bad.rows[index][2][upper]
            bad.rows = [row for row in bad.rows if row[2]]
            with pytest.raises(Rejected, match=f"^Missing state: {state} "):
                run(CARDS, bad)


def test_duplicates(run):
    document = naive.scorecard(CARDS).copy()
    twice = document.bytes().replace(b'{"0": ', b'{"0": "1", "0": ', 1)
    with pytest.raises(Rejected, match="Duplicate state: 0 comes again on line 2"):
        run(CARDS, twice)
    document.rows.insert(0, document.rows[0])
    with pytest.raises(Rejected, match=r"Duplicate state: .*open=1.* line 3"):
        run(CARDS, document)


@pytest.mark.parametrize(
    "row",
    [
        [0, 0, {"0": "0"}],
        [16, 0, {"0": "0"}],
        [True, 0, {"0": "0"}],
        [1, 2, {"0": "0"}],
        [1, -1, {"0": "0"}],
        [8, 1, {"0": "0"}],
        [1, 0, {}],
        [1, 0, [["0", "0"]]],
        *([1, 0, {key: "0"}] for key in ("8", "-1", "00", " 0")),
        [1, 0, {"0": None}],
    ],
)
def test_states_outside_the_game(run, row):
    document = naive.scorecard(CARDS).copy()
    document.rows.insert(0, row)
    with pytest.raises(InputError, match="at line 2:"):
        run(CARDS, document)


def test_lines_out_of_order(run):
    document = naive.scorecard(CARDS).copy()
    document.rows.insert(0, document.rows.pop())
    with pytest.raises(InputError, match="line 3: lines must come in order"):
        run(CARDS, document)


@pytest.mark.parametrize("start", ["twos=3", "?", None, "," + " " * 1990 + "x"])
def test_a_start_that_is_no_card(run, start):
    document = naive.scorecard(CARDS).copy()
    document.header["start"] = start
    with pytest.raises(InputError, match="line 1: start"):
        run(CARDS, document)


def test_a_sample_is_repeatable_and_has_the_start(run):
    document = naive.scorecard(CARDS).copy()
    states = run(CARDS, document).states
    assert run(CARDS, document, 0).checked == 1
    assert run(CARDS, document, states).checked == states
    assert 10 < run(CARDS, document, 20).checked == run(CARDS, document, 20).checked < 32
    document.rows[-1][2]["0"] = "1"
    with pytest.raises(Rejected, match="Wrong equation at open=15"):
        run(CARDS, document, 0)


def test_the_verdict_gives_the_card_on_one_line(run):
    document = naive.scorecard(CARDS, "twos=4 threes=6").copy()
    document.header["start"] = "twos=4\r\n\n threes=6"
    assert run(CARDS, document).start == "twos=4 threes=6"


def test_too_many_keeps(run):
    with pytest.raises(InputError, match="20,000 different keeps"):
        run(replace(CARDS, dice=10, sides=20), naive.scorecard(CARDS))


def test_progress(run):
    heard, document = [], naive.scorecard(CARDS)
    with listening(lambda *news: heard.append(news)):
        run(CARDS, document)
    assert ("Reading the certificate", *[len(document.bytes())] * 2) in heard
    assert heard[-1] == ("Checking the equations", 2, 2)


def test_the_limit_on_keeps_is_inclusive(run, monkeypatch):
    monkeypatch.setattr(scorecard, "MAX_KEEPS", 1 + 3 + 6)
    run(CARDS, naive.scorecard(CARDS))
    monkeypatch.setattr(scorecard, "MAX_KEEPS", 9)
    with pytest.raises(InputError, match="9 different keeps"):
        run(CARDS, naive.scorecard(CARDS))


def test_only_faces_of_the_die_are_rolled():
    assert multisets(2, 2) == [(1, 1), (1, 2), (2, 2)]


def test_a_sample_spends_no_work_on_other_lines(run, monkeypatch):
    heard = []
    monkeypatch.setattr(scorecard, "BATCH_LINES", 1)
    with listening(lambda *news: heard.append(news)):
        run(CARDS, naive.scorecard(CARDS), 0)
    assert heard[-1] == ("Checking the equations", 1, 1)
