"""The odds of a box, a face and dice alike, from any point in a turn."""

from functools import partial
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicerules.exact import decimal, ratio
from dicerules.odds import alike_odds, box_odds, face_odds
from dicerules.rules import Keep
from tests.exact.support import chances, frac, refusal
from tests.oracle import cards
from tests.oracle.odds import BestTurn, mapped, mean, rolls, stated_turn
from tests.rules.support import SEEDS


@st.composite
def questions(draw):
    """Arguments for a question, and the counts that it wants."""
    count, sides, rerolls = (draw(st.integers(*span)) for span in ((1, 4), (2, 4), (0, 3)))
    random = Random(draw(SEEDS))
    dice = random.choice(list(rolls(count, sides)))
    keep = random.choice(sorted(cards.subsets(dice))) if rerolls and draw(st.booleans()) else None
    number, exactly = random.randint(0, count), draw(st.booleans())
    arguments = {"count": count, "sides": sides, "rerolls": rerolls, "keep": keep}
    arguments["dice"] = dice if draw(st.booleans()) else None
    arguments["exactly" if exactly else "at_least"] = number
    return arguments, {number} if exactly else set(range(number, count + 1))


def best_value(payoff, count, sides, rerolls, dice, keep, **_):
    oracle = BestTurn(payoff, count, sides)
    if keep is not None:
        return oracle.keeping(keep, rerolls)
    return oracle.keeping((), rerolls + 1) if dice is None else oracle.showing(dice, rerolls)


def cases_add_up(odds):
    assert sum(case.chance for case in odds.cases) == 1
    assert sum(case.chance * case.value for case in odds.cases) == odds.value
    values = [case.value for case in odds.cases]
    assert values == sorted(set(values), reverse=True)


@given(questions())
def test_alike(question):
    arguments, wanted = question
    odds = alike_odds(**arguments)
    expected = best_value(lambda dice: max(map(dice.count, dice)) in wanted, **arguments)
    assert frac(odds.value) == frac(odds.distribution[True]) == expected
    assert (odds.keeps is None) == (arguments["dice"] is None or arguments["rerolls"] == 0)
    cases_add_up(odds)


@given(questions(), st.integers(1, 2))
def test_one_face(question, face):
    arguments, wanted = question
    count, sides, rerolls, keep, dice, _ = arguments.values()

    def every_one(showing, left=None):
        return (face,) * showing.count(face)

    if keep is None and dice is None:
        final = stated_turn(every_one, rerolls + 1, (), count, sides)
    elif rerolls:
        kept = every_one(dice) if keep is None else keep
        final = stated_turn(every_one, rerolls, kept, count, sides)
    else:
        final = {dice: 1}
    counts = mapped(final, lambda roll: roll.count(face))
    odds = face_odds(face, **arguments)
    assert chances(odds.distribution) == counts
    assert frac(odds.value) == sum(counts.get(number, 0) for number in wanted)
    assert frac(odds.best_value) == best_value(lambda roll: roll.count(face) in wanted, **arguments)
    if dice and keep is None and rerolls:
        assert [(o.move, o.value) for o in odds.keeps] == [(Keep(every_one(dice)), odds.value)]
    else:
        assert odds.keeps is None
    cases_add_up(odds)


@settings(max_examples=15)
@given(st.sampled_from(["yahtzee", "yatzy", "yacht"]), SEEDS, st.booleans())
def test_boxes(name, seed, points):
    rules, random = cards.card_rules(name), Random(seed)
    box, dice = random.choice(rules.boxes), random.choice(list(rolls(5)))
    score = partial(cards.score, rules, box)
    oracle = BestTurn(score if points else lambda roll: score(roll) > 0)
    odds = box_odds(name, box, dice, points=points)
    assert frac(odds.value) == mean(chances(odds.distribution)) == oracle.showing(dice, 2)
    worth = {Keep(keep): oracle.keeping(keep, 2) for keep in cards.subsets(dice)}
    assert {option.move: frac(option.value) for option in odds.keeps} == worth
    last = box_odds(name, box, dice, dice[:2], rerolls=1, points=points)
    assert frac(last.value) == oracle.keeping(dice[:2], 1)
    cases_add_up(odds)


@pytest.mark.parametrize(
    ("box", "ways"),
    [
        ("three-of-a-kind", 1656),
        ("four-of-a-kind", 156),
        ("full-house", 300),
        ("small-straight", 1200),
        ("large-straight", 240),
    ],
)
def test_published_chances_in_one_roll(box, ways):
    assert box_odds("yahtzee", box, rerolls=0).value == ratio(ways, 7776)


def test_the_published_chance_of_a_yahtzee():
    published = ratio(347897, 7558272)
    assert box_odds("yahtzee", "yahtzee").value == alike_odds(at_least=5).value == published


def test_means_that_follow_from_one_die():
    assert box_odds("yahtzee", "chance", points=True).value == 5 * ratio(14, 3)
    assert decimal(box_odds("yahtzee", "ones", points=True).value, 2) == "2.11"
    assert face_odds(6, exactly=5).value == ratio(91, 216) ** 5
    assert face_odds(6, at_least=1, count=1000).value == 1 - ratio(5, 6) ** 3000


def test_cases_name_a_roll():
    cases = box_odds("yahtzee", "large-straight", keep="2345", rerolls=1).cases
    assert [(case.example, case.chance, case.value) for case in cases] == [
        ((2, 3, 4, 5, 6), ratio(1, 3), 1),
        ((2, 3, 4, 5, 5), ratio(2, 3), 0),
    ]


def test_large_questions_are_explained():
    cases_add_up(alike_odds(at_least=5, sides=20))
    cases_add_up(alike_odds(exactly=10, count=20, keep="11223"))
    cases_add_up(face_odds(6, at_least=30, count=50, keep="566"))


def test_refusals():
    assert refusal(alike_odds) == refusal(alike_odds, at_least=1, exactly=1)
    assert "--at-least K" in refusal(alike_odds)
    assert "from 0 to 5, not 6" in refusal(alike_odds, at_least=6)
    assert "from 0 to 5, not 6" in refusal(alike_odds, at_least=1, keep="111111")
    assert "from 1 to 6, not 7" in refusal(face_odds, 7, at_least=1)
    assert "from 2 to 1,000, not 1" in refusal(face_odds, 1, at_least=1, sides=1)
    assert "from 0 to 999, not 1000" in refusal(face_odds, 1, at_least=1, rerolls=1000)
    assert "from 1 to 10,000, not 0" in refusal(face_odds, 1, at_least=0, count=0)
    assert "from 1 to 5,000, not 9192" in refusal(lambda: alike_odds(at_least=3, count=50).cases)
    assert "from 0 to 500, not 501" in refusal(lambda: face_odds(1, at_least=3, count=501).cases)
    assert "from 0 to 2, not 3" in refusal(box_odds, "yacht", "yacht", rerolls=3)
    assert "scorecard.turn.keep" in refusal(box_odds, "yacht", "yacht", "12345", "11")
    assert "roll-limit" in refusal(box_odds, "yacht", "yacht", keep="1", rerolls=0)
    assert "pig has no card" in refusal(box_odds, "pig", "ones")
