"""Replays, known failures, house rules, vectors, strategies and the dice test."""

import random
import shlex
from types import SimpleNamespace

import jsonschema
import pytest
from hypothesis import given, settings

from dicerules import InputError
from dicerules.bundle import SPEC
from dicerules.rules import RULE_SETS, YAHTZEE, load, parse_card
from dicerules.verify import assert_conforms, scripted, strategies, vectors, verify, write_starter
from dicerules.verify.exporting import SCHEMA
from dicerules.verify.fairness import unfairness
from dicerules.verify.host import Host
from dicerules.verify.protocol import parse_answer
from dicerules.verify.scripting import DiceMiscount
from tests.corpus import CORRECT

NO_BUST = SimpleNamespace(score=sum)
SMALL = {"max-dice": 3}


def test_a_finding_is_short_and_its_command_replays_it():
    path = SPEC / "adapters" / "pyhtzee_adapter.py"
    findings = verify("yahtzee", path).findings
    for finding in findings:
        words = shlex.split(finding.replay)
        (again,) = verify("yahtzee", words[-1], replay=words[words.index("--replay") + 1]).findings
        assert (again.rule, again.expected, again.got) == (
            finding.rule,
            finding.expected,
            finding.got,
        )
    assert min(len(finding.game) for finding in findings) == 2


def test_a_replay_that_checks_nothing_is_no_pass():
    assert verify("hog", NO_BUST, replay="dice 1000").status == 3


def test_known_failures_pass_until_they_are_stale(tmp_path):
    (known := tmp_path / "known.txt").write_text("# for now\r\nRace.Throw.Bust  # 1s\r\n\r\n")
    assert verify("hog", NO_BUST, options=SMALL, known=known).status == 0
    fixed = SimpleNamespace(score=lambda dice: 0 if 1 in dice else sum(dice))
    report = verify("hog", fixed, options=SMALL, known=known)
    assert (report.status, report.stale) == (1, ["race.throw.bust"])
    known.write_text("race.throw.bst")
    with pytest.raises(InputError, match=r"Did you mean race\.throw\.bust"):
        verify("hog", fixed, known=known)


def test_one_call_fails_a_pytest_test_with_the_report():
    with pytest.raises(AssertionError, match=r"race\.throw\.bust"):
        assert_conforms("hog", NO_BUST, options=SMALL)


def test_a_house_rule_is_verified_as_its_own_rule():
    plain = SimpleNamespace(score=lambda dice, box: YAHTZEE.box(box).score(tuple(sorted(dice))))
    report = verify(SPEC / "house-rules" / "summed-full-house.py", plain)
    assert [finding.id.split("/")[:2] for finding in report.findings] == [
        ["game.house-rule", "full-house"]
    ]
    house_rule = SPEC / "house-rules" / "summed-full-house.py"
    assert verify(house_rule, plain, known=["game.house-rule/full-house"]).status == 0
    assert report.closest == "yahtzee"


@pytest.mark.parametrize("name", ["yahtzee", "yacht", "busted-hog", "big-pig", "skunk"])
def test_vectors_fit_their_schema_and_an_independent_implementation(name):
    exported = vectors(name)
    jsonschema.validate({**exported, "cases": exported["cases"][::40]}, SCHEMA)
    assert len({case["id"] for case in exported["cases"]}) == len(exported["cases"])
    host = Host(next(e for e in CORRECT if e.rules == name and not e.options).adapter())
    for step in (step for case in exported["cases"] for step in case["steps"]):
        got = parse_answer(host.answer(step["request"]))
        got = tuple(sorted(got)) if step["request"][:4] == "roll" and type(got) is tuple else got
        assert got in [parse_answer(str(step[key])) for key in ("expect", "or") if key in step]


@given(strategies.cards("yahtzee"))
def test_drawn_cards_are_possible(card):
    assert parse_card(YAHTZEE, str(card)) == card


@pytest.mark.parametrize("name", RULE_SETS)
def test_drawn_games_are_legal(name):
    players = 2 if getattr(load(name), "for_two", False) else 3

    @settings(max_examples=5)
    @given(strategies.games(name, players))
    def check(steps):
        game = load(name).start(players)
        for step in steps:
            game = game.apply(step)
        assert game.over or len(steps) == strategies.MAX_STEPS

    check()


def test_scripted_dice_reach_every_way_of_rolling_and_then_stop():
    own, before = random.Random(), random.Random(5).random()
    with scripted([6, 1, 4, 2, 5, 3]):
        faces = [own.randint(1, 6), random.randrange(6) + 1, random.choice([1, 2, 3, 4, 5, 6])]
        faces += [*random.choices(range(1, 7), k=2), int(random.random() * 6) + 1]
    assert faces == [6, 1, 4, 2, 5, 3]
    assert random.Random(5).random() == before
    with pytest.raises(DiceMiscount), scripted([1, 2]):
        random.randint(1, 6)


def test_the_dice_test_catches_a_byte_modulo_six_and_passes_fair_dice():
    chooser = random.Random(1)
    assert unfairness([byte % 6 + 1 for byte in chooser.randbytes(10**6)], 6)
    assert unfairness(chooser.choices(range(1, 7), k=10**6), 6) is None
    assert "pair" in unfairness([1, 2, 3, 4, 5, 6] * 1000, 6)[0]


def test_a_starter_never_overwrites(tmp_path):
    (tmp_path / "game.py").write_text("mine")
    assert [path.name for path in write_starter("Python", tmp_path)] == ["adapter.py"]
    assert (tmp_path / "game.py").read_text() == "mine"
    with pytest.raises(InputError, match="already exists"):
        write_starter("py", tmp_path)
