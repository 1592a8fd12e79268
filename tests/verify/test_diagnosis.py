"""Faults that are easy to miss, to hide behind another, or to mistake for a variant."""

import shlex
from types import SimpleNamespace

import pytest

from dicerules.verify import verify
from tests.oracle import cards

YAHTZEE = """
UPPER = ["ones", "twos", "threes", "fours", "fives", "sixes"]
FIXED = {"full-house": 25, "small-straight": 30, "large-straight": 40}
LOWER = ["three-of-a-kind", "four-of-a-kind", *FIXED, "yahtzee", "chance"]
REFUSALS = (AssertionError,)

class Game:
    def __init__(self):
        self.boxes, self.extra, self.rolls, self.dice = {}, 0, 0, []

def total(game):
    upper = sum(game.boxes.get(box, 0) for box in UPPER)
    return sum(game.boxes.values()) + game.extra + 35 * (upper >= 63)

def fill(game, dice, box):
    assert box not in game.boxes
    points = score(dice, box)
    if len(set(dice)) == 1 and "yahtzee" in game.boxes:
        own, lower = UPPER[dice[0] - 1], [each for each in LOWER if each not in game.boxes]
        assert box in ([own] if own not in game.boxes else lower or UPPER)
        points = FIXED.get(box, points)
        game.extra += 100 * (game.boxes["yahtzee"] == 50)
    game.boxes[box] = points
    return total(game)

def roll(game, keep, dice):
    assert game.rolls < 3 and len(game.boxes) < 13
    assert all(keep.count(face) <= game.dice.count(face) for face in keep)
    game.rolls, game.dice = game.rolls + 1, keep + dice
    return game.dice

def take(game, box):
    assert game.dice
    fill(game, game.dice, box)
    game.rolls, game.dice = 0, []

def start(players):
    assert players == 1
    return Game()

new_game, totals = Game, lambda game: [total(game)]
"""
PIG = """
REFUSALS = (AssertionError,)
state = {"at risk": 0}

def start(players):
    assert players == 1
    state["total"] = 0

def roll(_, dice):
    assert state["total"] < 100
    state["at risk"] = 0 if dice == [1] else state["at risk"] + dice[0]

def hold(_):
    assert state["at risk"]
    state["total"], state["at risk"] = state["total"] + state["at risk"], 0

totals = lambda _: [state["total"]]
"""
CARD, GAME = ("new_game", "fill"), ("start", "roll", "take", "hold", "totals")
SHARED_BOXES = "self.boxes, self.extra", "self.boxes = globals().setdefault('B', {}); _, self.extra"
RESETS_FIRST = "    assert game.dice\n", "    assert game.dice\n    game.rolls = 0\n"
JOKER_VALUE = "FIXED.get(box, points)", "40 if 'straight' in box else FIXED.get(box, points)"
LATE_BONUS = "in UPPER)\n    return", "in UPPER[:5])\n    return"


def score(dice, box):
    return cards.score(cards.CARD_RULES["yahtzee"], box, tuple(dice))


def adapter(source, functions, *edits):
    for old, new in edits:
        assert source.count(old) == 1
        source = source.replace(old, new)
    names = {"score": score}
    exec(source, names)
    return SimpleNamespace(**{n: names[n] for n in ("REFUSALS", *functions) if n in names})


@pytest.mark.parametrize(
    ("rules", "made", "broken"),
    [
        ("pig", (PIG, GAME), ["game.start"]),
        ("yahtzee", (YAHTZEE, CARD, SHARED_BOXES), ["game.start"]),
        ("yahtzee", (YAHTZEE, GAME, RESETS_FIRST), ["scorecard.card.box-once"]),
        (
            "yahtzee",
            (YAHTZEE, CARD, JOKER_VALUE, LATE_BONUS),
            ["scorecard.bonus.upper", "yahtzee.joker.full-value"],
        ),
    ],
)
def test_each_cause_is_found_once_and_replays_on_a_fresh_adapter(rules, made, broken):
    report = verify(rules, adapter(*made))
    assert sorted(finding.rule for finding in report.findings) == broken
    for finding in report.findings:
        assert finding.expected != finding.got and not finding.variant
        words = shlex.split(finding.replay)
        again = verify(rules, adapter(*made), replay=words[words.index("--replay") + 1])
        assert finding.rule in [each.rule for each in again.findings]


def test_a_bug_that_another_game_happens_to_share_is_no_variant():
    def missing_duplicates(dice, box):
        return 0 if box == "small-straight" and len(set(dice)) < 5 else score(dice, box)

    report = verify("yahtzee", SimpleNamespace(score=missing_duplicates))
    assert (report.closest, [each.variant for each in report.findings]) == ("yahtzee", [""])
