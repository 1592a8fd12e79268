"""The starters for real programs pass, and catch a fault that is put into their games."""

import shutil
import subprocess
from dataclasses import replace
from types import SimpleNamespace

import pytest

from dicerules.bundle import SPEC
from dicerules.rules import load
from dicerules.verify import Console, vectors, verify, write_starter

# Written from the rules' prose, with the course's function names.
SOLUTION = """
def roll_dice(num_rolls, dice):
    faces = [dice() for _ in range(num_rolls)]
    return 1 if 1 in faces else sum(faces)

def factors(n):
    return sum(n % k == 0 for k in range(1, n + 1))

def sus_update(num_rolls, own, other, dice):
    assert 0 <= num_rolls <= 10
    own += roll_dice(num_rolls, dice) if num_rolls else max(3 * abs(other // 10 % 10 - own % 10), 1)
    if factors(own) in (3, 4):
        while factors(own) != 2:
            own += 1
    return own

def play(strategy0, strategy1, update, score0=0, score1=0, dice=None, goal=100):
    while score0 < goal and score1 < goal:
        score0 = update(strategy0(score0, score1), score0, score1, dice)
        if score0 < goal:
            score1 = update(strategy1(score1, score0), score1, score0, dice)
    return score0, score1
"""


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert text.count(old) == 1
    path.write_text(text.replace(old, new), "utf-8")


def ids(report):
    assert report.failure is None
    return [finding.id for finding in report.findings]


def test_a_web_page_shows_a_fourth_throw(tmp_path):
    node = shutil.which("node")
    if not node or subprocess.run([node, "-e", "require('jsdom')"], check=False).returncode:
        pytest.skip("jsdom is not on NODE_PATH")
    adapter, page = write_starter("web", tmp_path)
    edit(page, "rolls === 3", "rolls === 4")
    report = verify("yahtzee", [node, adapter])
    assert ids(report) == ["scorecard.turn.roll-limit/rolls=4"] and report.closest_passes


def test_a_console_yahtzee_passes(tmp_path):
    adapter, _ = write_starter("console", tmp_path)
    report = verify("yahtzee", adapter)
    assert report.status == 0 and report.coverage["game"].startswith("sampled")


def test_a_console_pig_that_plays_to_50_is_named(tmp_path):
    adapter, script = write_starter("console", tmp_path, "pig")
    edit(script, "< 100", "< 50")
    assert ids(verify("pig", adapter)) == ["race.end.sudden-win/goal=50"]


@pytest.mark.skipif(not shutil.which("node"), reason="node is not installed")
def test_a_program_with_its_own_dice_passes(tmp_path):
    adapter, *_ = write_starter("unscripted", tmp_path)
    report = verify("yahtzee", ["node", adapter])
    assert report.status == 0 and "a roll too many (" in report.coverage["game"]


@pytest.mark.parametrize(
    ("slip", "broken"),
    [
        (("", ""), []),
        (("other // 10 % 10", "other % 10"), ["cs61a-hog.turn.boar-brawl"]),
        (("in (3, 4)", "in (4,)"), ["cs61a-hog.turn.sus-fuss"]),
    ],
)
def test_a_cs61a_solution(tmp_path, slip, broken):
    (tmp_path / "hog.py").write_text(SOLUTION.replace(*slip))
    (adapter,) = write_starter("cs61a", tmp_path)
    assert [id.partition("/")[0] for id in ids(verify("cs61a-hog", adapter))] == broken


class Swaps:
    """The manual's term with swaps, and an extra turn on equal totals, written from the prose."""

    swaps = True

    def __init__(self, players):
        assert players == 2
        self.totals, self.player = [0, 0], 0

    def roll(self, dice):
        own, other = self.totals[self.player], self.totals[1 - self.player]
        assert max(self.totals) < 100 and len(dice) <= 10
        assert max(dice, default=1) <= self.sides()
        own += 1 if 1 in dice else sum(dice) or 1 + int(max(str(other)))
        if self.swaps and (own == 2 * other or other == 2 * own):
            own, other = other, own
        self.totals[self.player], self.totals[1 - self.player] = own, other
        if own != other:
            self.player = 1 - self.player

    def sides(self):
        return 6 if sum(self.totals) % 7 else 4


@pytest.mark.parametrize(("swaps", "broken"), [(True, []), (False, ["race.turn.adjust"])])
def test_a_term_with_swaps_other_dice_and_extra_turns(swaps, broken):
    rules = replace(load(SPEC / "house-rules" / "swine-swap.py"), again=lambda a, b: a == b)
    game = type("Game", (Swaps,), {"swaps": swaps})
    looks = {"totals": lambda g: g.totals, "player": lambda g: g.player, "sides": game.sides}
    adapter = SimpleNamespace(REFUSALS=(AssertionError,), start=game, roll=game.roll, **looks)
    assert [finding.rule for finding in verify(rules, adapter).findings] == broken
    assert any(case["steps"][0]["request"].endswith("/") for case in vectors(rules)["cases"])


def test_a_console_script_gets_its_arguments(tmp_path):
    (script := tmp_path / "game.py").write_text("import sys\nprint(input(sys.argv[1]).upper())")
    game = Console(script, arguments=["Name? "])
    assert (game.prompt, game.type("ann"), game.wants) == ("Name? ", "ANN\n", None)
