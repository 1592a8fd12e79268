"""House rules: files, the bundled examples, and the mistakes that authors make."""

from dataclasses import replace

import pytest

from dicerules.bundle import SPEC
from dicerules.rules import (
    HOG,
    PIG,
    SKUNK,
    YACHT,
    YAHTZEE,
    YATZY,
    Box,
    Effect,
    Joker,
    Landed,
    Offer,
    Roll,
    free_joker,
    load,
    parse_card,
    score,
)
from tests.exact.support import refusal

PRELUDE = "from dataclasses import replace\nfrom dicerules.rules import *\n"


def bundled(name):
    return load(SPEC / "house-rules" / f"{name}.py")


@pytest.fixture
def write(tmp_path):
    def house_rule(body, name="my rule.py"):
        (tmp_path / name).write_text(PRELUDE + body, encoding="utf-8")
        return tmp_path / name

    return house_rule


def test_the_bundled_rules_do_what_they_say():
    sevens, summed, kelly = map(bundled, ["sevens-pig", "summed-full-house", "kelly-liese"])
    assert (sevens.effect((3, 4)), sevens.effect((1, 1))) == (Effect("bust"), Effect("score", 2))
    assert score(summed, "66655")["full-house"] == 38
    assert score(kelly, "44444", "yahtzee=50") == {"fours": 20}
    for card in ("yahtzee=0", "yahtzee=50 fours=4"):
        assert score(kelly, "44444", card) == score("yahtzee-free-joker", "44444", card)


def test_a_file_gives_its_name_unless_the_rules_have_their_own(write):
    path = write("RULES = replace(PIG, goal=50)")
    assert (load(path).name, load(str(path)).goal) == ("my-rule", 50)
    assert load(path, "sides=8").name == "my-rule sides=8"
    assert load(str(write("RULES = replace(SKUNK, name='café')", "A.PY"))).name == "café"


@pytest.mark.parametrize("body", ["rules = PIG", "RULES = 'pig'", "RULES = PIG,"])
def test_a_file_must_set_rules(write, body):
    path = write(body)
    expected = f"{path} must set RULES to a rule set, like RULES = replace(PIG, goal=50)"
    assert refusal(load, path) == expected


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("RULES = (", "SyntaxError"),
        ("RULES = replace(PIG, gaol=5)", "TypeError"),
        ("RULES = replace(PIG, goal=0)", "InputError: goal must be a whole number from 1"),
        ("raise SystemExit(3)", "SystemExit: 3"),
    ],
)
def test_a_crash_names_the_file_and_the_cause(write, body, cause):
    path = write(body)
    assert refusal(load, path).startswith(f"The house rule in {path} raised {cause}")


def test_a_missing_file(tmp_path):
    path = tmp_path / "absent.py"
    assert refusal(load, str(path)) == f"There is no house rule file {path}."


@pytest.mark.parametrize(
    ("rules", "field", "least", "most"),
    [(YACHT, "dice", 1, 10), (YACHT, "sides", 2, 20), (PIG, "dice", 1, 10), (SKUNK, "dice", 1, 10)],
)
def test_limits_from_both_sides(rules, field, least, most):
    for value in (least, most):
        assert getattr(replace(rules, **{field: str(value)}), field) == value
    for value in (least - 1, most + 1):
        expected = f"{field} must be a whole number from {least} to {most}, not {value}."
        assert refusal(replace, rules, **{field: value}) == expected


def test_one_to_thirty_boxes():
    boxes = [Box(f"box-{number}", sum) for number in range(31)]
    for count in (1, 30):
        assert replace(YACHT, boxes=boxes[:count]).boxes == tuple(boxes[:count])
    for count in (0, 31):
        expected = f"The number of boxes must be a whole number from 1 to 30, not {count}."
        assert refusal(replace, YACHT, boxes=boxes[:count]) == expected


def test_box_names():
    twice = (*YACHT.boxes, Box("ones", sum))
    assert refusal(replace, YACHT, boxes=twice) == "Boxes need different names."
    for name in ("My Box", "a=b", "12", "", "yahtzee-bonus", None):
        assert refusal(Box, name, sum).startswith(f"A box cannot be named {name!r}. Use lower-case")


def test_a_boxs_own_name_beats_a_synonym():
    rules = replace(YACHT, boxes=(*YACHT.boxes, Box("aces", sum)))
    assert rules.box("aces") is rules.box("ACES") is rules.boxes[-1]


def test_the_yahtzee_box_must_exist():
    expected = "yahtzee_box is 'yahtzee': name a box, or None."
    assert refusal(replace, YACHT, yahtzee_box="yahtzee") == expected


def test_other_dice():
    rules = replace(YACHT, dice=3, sides=12, boxes=[Box("top", max)])
    assert score(rules, "12 1 3") == {"top": 12} and len(rules.all_rolls) == 364
    assert parse_card(rules).fill("12 1 3", "top").total == 12
    assert rules.start().in_the_air == 3 and Landed((12,) * 3) in rules.start().chance_outcomes()
    assert replace(PIG, dice=3).start().apply(Roll()).in_the_air == 3
    assert replace(SKUNK, dice=3).start().in_the_air == 3
    assert [list(r.dice_counts) for r in (PIG, SKUNK, HOG)] == [[1], [2], list(range(1, 11))]


def test_a_box_must_score_a_whole_number_within_limits():
    def scored(points):
        return score(YACHT.with_box("choice", score=lambda dice: points), "54321")["choice"]

    assert (scored(0), scored(10_000)) == (0, 10_000)
    for points in (-1, 10_001, 2.5, None):
        assert refusal(scored, points) == (
            "The box choice, given 1 2 3 4 5, fails. "
            f"The points must be a whole number from 0 to 10,000, not {points}."
        )


def test_a_box_is_not_asked_again_once_its_answer_is_confirmed():
    asked = []
    rules = YACHT.with_box("choice", score=lambda dice: asked.append(dice) or 1)
    first = score(rules, "54321")
    assert set(asked) == {(1, 2, 3, 4, 5)}
    asked.clear()
    assert score(rules, "12345") == first and not asked


def test_a_throw_must_score_a_whole_number():
    def scored(points):
        return replace(PIG, points=lambda dice: points).effect((2, 3)).points

    assert (scored(0), scored(False), scored(10_000)) == (0, 0, 10_000)
    assert type(scored(True)) is int
    for points in (-1, 2.5, 10_001):
        assert refusal(scored, points) == (
            "The rule for points, given 2 3, fails. "
            f"The points must be a whole number from 0 to 10,000, not {points}."
        )


def test_a_crash_in_a_function_names_the_rule():
    def crash(_):
        raise KeyError("x")

    for field in ("wipes", "busts", "points"):
        rules = replace(PIG, **{field: crash})
        assert refusal(rules.effect, (2,)) == f"The rule for {field}, given 2, raised KeyError: 'x'"
    expected = "The box ones, given 1 2 3 4 5, raised KeyError: 'x'"
    assert refusal(score, YACHT.with_box("ones", score=crash), "12345") == expected
    message = refusal(score, replace(YAHTZEE, joker=crash), "11111", "yahtzee=0")
    assert message.startswith("The joker rule, given a joker of 1s with ones, twos, ")
    assert message.endswith("chance open, raised KeyError: 'x'")


@pytest.mark.parametrize(
    ("offer", "cause"),
    [
        (None, "It must return an Offer of one or more open boxes, not None."),
        (Offer((), True), "It must return an Offer of one or more open boxes, but offers none."),
        (Offer((YAHTZEE.box("yahtzee"),), True), "yahtzee, which is not one of its `open_boxes`."),
    ],
)
def test_a_joker_must_offer_open_boxes(offer, cause):
    rules = replace(YAHTZEE, joker=lambda case: offer)
    assert refusal(score, rules, "11111", "yahtzee=0").endswith(cause)


def test_a_joker_may_offer_every_open_box():
    rules = replace(YAHTZEE, joker=lambda case: Offer(case.open_boxes, True))
    scores = score(rules, "11111", "yahtzee=0")
    assert (len(scores), scores["large-straight"]) == (12, 40)


def test_what_a_joker_rule_sees():
    seen = []
    rules = replace(YAHTZEE, joker=lambda case: seen.append(case) or free_joker(case))
    first, second = parse_card(rules, "yahtzee=50"), parse_card(rules, "yahtzee=0 threes=3")
    assert first.offer((3,) * 5).rule == second.offer((3,) * 5).rule == "yahtzee.joker.free"
    assert list(dict.fromkeys(seen)) == [
        Joker(3, first.open_boxes, rules.box("threes"), True),
        Joker(3, second.open_boxes, None, False),
    ]
    assert parse_card("yahtzee-no-joker", first).offer((3,) * 5).rule == "yahtzee.joker.none"


def test_a_card_can_hold_a_jokers_own_points():
    assert parse_card(YAHTZEE.with_box("full-house", joker_points=7), "full-house=7").total == 7


def test_an_offer_adapted_from_a_published_rule_is_checked_too():
    rules = replace(YAHTZEE, joker=lambda case: free_joker(case)._replace(boxes=YAHTZEE.boxes))
    assert "not one of its `open_boxes`" in refusal(score, rules, "11111", "yahtzee=0")


def test_a_joker_needs_a_yahtzee_box_and_an_open_box():
    assert YACHT.is_joker(YACHT.boxes, True, (1,) * 5) is False
    assert YAHTZEE.offer((), True, (1,) * 5) == Offer((), False, "scorecard.card.any-open-box")


def test_a_joker_of_one_die_takes_the_first_box_of_its_face():
    rules = replace(YAHTZEE, dice=1, boxes=(*YAHTZEE.boxes, Box("more-twos", sum, face=2)))
    assert score(rules, "2", "yahtzee=50") == {"twos": 2}


def test_a_forced_joker_has_no_full_value_in_the_upper_section():
    rules = YAHTZEE.with_box("ones", joker_points=9)
    for face, points in [(1, 5), (2, 0)]:
        offer = rules.offer(rules.boxes[:1], True, (face,) * 5)
        assert rules.points(offer.boxes[0], (face,) * 5, offer.full_value) == points


def test_with_more_dice_the_highest_sets_count():
    scores = score(replace(YATZY, dice=10), "1111 33 6666")
    assert [scores[box] for box in ("two-pairs", "three-of-a-kind", "four-of-a-kind")] == [
        18,
        18,
        24,
    ]


def test_a_new_yahtzee_box_brings_no_bonus():
    assert replace(YACHT, yahtzee_box="yacht").extra_yahtzee_bonus(True, (1,) * 5) == 0
