"""Published implementations, and the manual's example adapters."""

import shutil
import subprocess
from types import SimpleNamespace

import pytest
import yatzy_solver

from dicerules.bundle import SPEC
from dicerules.rules import load
from dicerules.verify import assert_conforms, verify, write_starter

ADAPTERS = SPEC / "adapters"


def test_pyhtzee_has_two_bugs_on_the_card_and_a_free_joker():
    report = verify("yahtzee", ADAPTERS / "pyhtzee_adapter.py")
    variants = {finding.rule: finding.variant for finding in report.findings}
    assert variants == {
        "scorecard.bonus.upper": "",
        "yahtzee.joker.when": "",
        "yahtzee.joker.upper-box-first": "yahtzee-free-joker",
    }
    assert report.closest == "yahtzee-free-joker"


def test_pyhtzee_allows_a_fourth_roll_from_the_second_turn():
    report = verify("yahtzee-free-joker", ADAPTERS / "pyhtzee_turns.py")
    found = {finding.rule: finding for finding in report.findings}
    assert {"scorecard.turn.roll-limit", "scorecard.bonus.upper", "yahtzee.joker.when"} <= set(
        found
    )
    verbs = [line.split()[0] for line in found["scorecard.turn.roll-limit"].game]
    assert verbs == ["start", "roll", "take", "roll", "roll", "roll", "roll"]


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("yahtzee", "american+forced-joker"),
        ("yahtzee-free-joker", "american"),
        ("yatzy", "yatzy-scandinavian"),
    ],
)
def test_yatzy_solver_passes(ours, theirs):
    variant = yatzy_solver.Variant(theirs)
    names = dict(zip(load(ours).box_names, variant.categories, strict=True))

    def fill(game, dice, box):
        game.state, points = variant.apply_score(game.state, dice, names[box])
        game.total += points
        return game.total

    adapter = SimpleNamespace(
        REFUSALS=(ValueError,),
        score=lambda dice, box: variant.score(names[box], dice),
        new_game=lambda: SimpleNamespace(state="upper 0 | filled -", total=0),
        fill=fill,
    )
    assert_conforms(ours, adapter)


def test_open_spiel_passes_with_its_own_choices():
    pyspiel = pytest.importorskip("pyspiel")

    def act(game, action):
        if action not in game.legal_actions():
            raise ValueError("illegal")
        game.apply_action(action)

    def roll(game, dice):
        act(game, 0)
        game.apply_action(dice[0] - 1)

    def start(players):
        if players < 2:
            raise ValueError("too few players")
        return pyspiel.load_game("pig", {"players": players}).new_initial_state()

    adapter = SimpleNamespace(
        REFUSALS=(ValueError,),
        start=start,
        roll=roll,
        hold=lambda game: act(game, 1),
        totals=lambda game: [int(n) for n in str(game).split(",")[0].split()[1:]],
        winners=lambda game: [seat for seat, won in enumerate(game.returns()) if won > 0],
    )
    report = verify("pig", adapter)
    assert (report.status, report.findings) == (0, [])
    assert {"hold-before-rolling=passes", "goal-in-hand=must-hold"} <= set(report.choices)
    (finding,) = verify("pig", adapter, insist=["hold-before-rolling"]).findings
    assert (finding.rule, finding.game) == ("pig.turn.roll-first", ("start 2", "hold"))
    released = ["pig.turn.roll-first", "pig.end.hold-to-win"]
    assert verify("pig", adapter, known=released).status == 0


@pytest.mark.parametrize(
    ("language", "build", "command"),
    [
        ("python", None, None),
        ("javascript", None, ["node", "adapter.js"]),
        ("java", ["javac", "Adapter.java", "Game.java"], ["java", "Adapter"]),
        ("c", ["cc", "-o", "adapter", "adapter.c", "game.c"], ["./adapter"]),
        ("go", ["go", "build", "-o", "adapter", "adapter.go", "game.go"], ["./adapter"]),
    ],
)
def test_each_starter_passes(language, build, command, tmp_path, monkeypatch):
    tool = (build or command or [None])[0]
    if tool and not shutil.which(tool):
        pytest.skip(f"{tool} is not installed")
    monkeypatch.chdir(tmp_path)
    adapter, *_ = write_starter(language)
    if build:
        subprocess.run(build, check=True)
    report = verify("yahtzee", command or adapter)
    assert report.status == 0
    assert report.coverage["boxes"].startswith("exhaustive")
    assert report.coverage["card"].startswith("sampled")


def test_the_pig_starter_scripts_its_dice():
    report = verify("pig", ADAPTERS / "pig_adapter.py")
    assert report.status == 0
    assert report.coverage["dice"].startswith("sampled")


@pytest.mark.slow
def test_an_exhaustive_run_passes():
    report = verify("yahtzee", ADAPTERS / "adapter.py", exhaustive=True)
    assert report.status == 0
    assert report.coverage["card"].startswith("exhaustive")
