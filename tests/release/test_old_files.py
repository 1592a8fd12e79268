"""The files beside this one were written by version 0.1.0, and must always open."""

from pathlib import Path

import pytest

from dicerules import load
from dicerules.check import check
from dicerules.coach import review
from dicerules.exact import decimal

HERE = Path(__file__).parent


@pytest.mark.parametrize(
    ("file", "name", "options", "value"),
    [
        ("pig", "pig", "goal=6", "24/31"),
        ("solitaire", "pig", "goal=6", "24/17"),
        ("hog", "hog", "goal=4 max-dice=2 sides=3", "1/2"),
        ("two-dice-pig", "two-dice-pig", "goal=7 sides=3", "81/146"),
        ("skunk", "skunk", "rounds=2 sides=3", "340/81"),
        ("yahtzee", "yahtzee", "", "34603266502554597661/222111625233825792"),
    ],
)
def test_certificates(file, name, options, value):
    checked = check(load(name, options.split()), HERE / f"{file}.jsonl")
    assert (checked.evidence, str(checked.value)) == ("certified", value)


@pytest.mark.parametrize(
    ("name", "options", "totals", "loss"),
    [
        ("hog", "goal=20", [12, 25], "0.0800"),
        ("two-dice-pig", "goal=25", [14, 31], "0.1501"),
        ("skunk", "", [23, 62], "9.4854"),
    ],
)
def test_records(name, options, totals, loss):
    (game,) = review(load(name, options), HERE / f"{name}.csv").games
    assert game.finished and [player.total for player in game.players] == totals
    assert decimal(game.players[0].loss, 4) == loss
