"""Every roll in every box, and every joker, against the oracle."""

from itertools import product

import pytest

from dicerules.rules import YAHTZEE, Card, score
from tests.oracle import cards
from tests.oracle.odds import rolls
from tests.rules.support import JOKERS, paired

VARIANTS = [(name, {}) for name in cards.CARD_RULES] + [
    ("yahtzee", {"five_alike_full_house": True}),
    ("yahtzee", {"large_as_small": False}),
    ("yacht", {"five_alike_full_house": True}),
    ("yacht", {"four_alike_sum": "all"}),
    ("yacht-dice", {"five_alike_full_house": False}),
    ("yacht-dice", {"four_alike_sum": "four"}),
    *(("kniffel", {"joker": joker}) for joker in JOKERS),
]


@pytest.mark.parametrize(("name", "options"), VARIANTS)
def test_every_roll_in_every_box(name, options):
    ours, oracle = paired(name, **options)
    table = {roll: cards.entries(oracle, {}, roll) for roll in rolls(5)}
    assert {roll: score(ours, reversed(roll)) for roll in table} == table
    rows = list(table.values())
    if "yahtzee" in oracle.boxes:
        for face, own in enumerate(cards.UPPER, 1):
            for card in ({"yahtzee": 50}, {"yahtzee": 50, own: 0}):
                rows.append(cards.entries(oracle, card, (face,) * 5))
    for box in ours.boxes:
        points = {row[box.name] for row in rows if box.name in row}
        assert list(ours.possible_points(box)) == sorted(points)


@pytest.mark.parametrize("joker", JOKERS)
@pytest.mark.parametrize("held", [None, 0, 50])
@pytest.mark.parametrize("name", ["yahtzee", "kniffel"])
def test_five_alike_on_every_lower_section(name, joker, held):
    ours, oracle = paired(name, joker=joker, large_as_small=False)
    varied = ["twos", "fives", *(box for box in oracle.lower if box != "yahtzee")]
    for face, *points in product([2, 6], *[[None, 0]] * len(varied)):
        boxes = dict(zip(varied, points, strict=True)) | {"yahtzee": held}
        filled = {box: entry for box, entry in boxes.items() if entry is not None}
        card, dice = Card(ours, tuple(map(filled.get, ours.box_names))), (face,) * 5
        expected = cards.entries(oracle, filled, dice)
        assert card.scores(dice) == expected
        box, bonus = max(expected), cards.extra_bonus(oracle, filled, dice)
        total = cards.card_total(oracle, filled | {box: expected[box]}, bonus)
        assert card.fill(dice, box).total == total


def test_published_counts_of_scoring_rolls():
    def ways(box):
        return YAHTZEE.all_rolls.chance(YAHTZEE.box(box).score) * 7776

    boxes = ["three-of-a-kind", "four-of-a-kind", "full-house", "small-straight", "large-straight"]
    assert list(map(ways, boxes)) == [1656, 156, 300, 1200, 240]


def test_the_highest_game_of_yahtzee_is_1575():
    card = Card.empty(YAHTZEE).fill("66666", "yahtzee")
    while card.open_boxes:
        box = card.open_boxes[0]
        card = card.fill([box.face or 6] * 5, box.name)
    assert (card.total, card.upper_total, card.yahtzee_bonus) == (1575, 105, 1200)
    assert card.scores("66666") == {}
