"""The reason that each illegal step gives, and the rules that each rule set lists."""

import pytest

from dicerules.rules import SKUNK, IllegalMove, Landed, Sit, load, parse_step, rule_ids
from dicerules.rules.ids import HOUSE_RULE
from tests.exact.support import refusal


@pytest.mark.parametrize(
    ("name", "play", "rule", "reason"),
    [
        ("hog", "throw 3; 1 4", "dice.count", "2 dice landed, but 3 were thrown."),
        ("yahtzee", "keep 1", "dice.count", "Cannot keep 1 before the dice have landed."),
        ("hog", "throw 11", "hog.turn.dice-count", "Cannot throw 11: throw 1 to 10 dice."),
        ("hog max-dice=2", "roll", "hog.turn.dice-count", "Cannot roll: throw 1 to 2 dice."),
        ("pig", "hold", "pig.turn.roll-first", "Cannot hold before rolling."),
        ("pig", "throw 2", "pig.turn.roll-or-hold", "Cannot throw 2: roll or hold."),
        ("pig goal=2", "roll; 2; hold; roll", "game.over", "The game is over."),
        ("skunk", "22; sit 3", "skunk.round.sit", "Cannot sit 3: only standing players may sit."),
        ("yacht", "12345; hold", "scorecard.turn.fill", "Cannot hold: keep dice or fill a box."),
        ("yacht", "12345; keep 55", "scorecard.turn.keep", "Cannot keep 5 5 from 1 2 3 4 5."),
        (
            "yatzy rolls=2",
            "12345; keep 12345; keep 1",
            "scorecard.turn.roll-limit",
            "No rolls are left in this turn.",
        ),
        (
            "yatzy",
            "12345; fill sixes; 66666; fill sixes",
            "scorecard.card.box-once",
            "The sixes box is already filled.",
        ),
        (
            "yahtzee",
            "12345; fill yahtzee; 66666; fill chance",
            "yahtzee.joker.upper-box-first",
            "This joker cannot go in chance, only sixes.",
        ),
        (
            "yahtzee",
            "12345; fill yahtzee; 12345; fill sixes; 66666; fill ones",
            "yahtzee.joker.lower-box-next",
            "This joker cannot go in ones, only three-of-a-kind, four-of-a-kind, full-house, "
            "small-straight, large-straight, chance.",
        ),
    ],
)
def test_reasons(name, play, rule, reason):
    name, *options = name.split()
    rules = load(name, options)
    game = rules.start()
    *steps, last = (parse_step(rules, text) for text in play.split(";"))
    for step in steps:
        game = game.apply(step)
    with pytest.raises(IllegalMove) as caught:
        game.apply(last)
    assert (caught.value.rule, caught.value.reason) == (rule, reason)


def test_skunk_lists_moves_for_at_most_sixteen_players():
    assert len(SKUNK.start(16).apply(Landed((2, 3))).legal_moves()) == 2**16
    crowd = SKUNK.start(17).apply(Landed((2, 3)))
    assert refusal(crowd.legal_moves) == (
        "Moves are listed for at most 16 standing players. "
        "Any group of them may sit: apply Sit(players)."
    )
    assert crowd.apply(Sit((16, 0, 16))).totals == (5, *[0] * 15, 5)


EVERY = "dice.fair dice.count dice.order game.start game.over game.winner"
THROW = "race.throw.bust race.throw.sum"
RACE = "game.turn-order race.turn.bank"
HOG = f"{RACE} {THROW} hog.turn.dice-count hog.turn.one-throw race.end.equal-turns"
PIG = f"{RACE} pig.turn.roll-first pig.turn.roll-or-hold pig.end.hold-to-win race.end.sudden-win"
ROUNDS = "skunk.round.start skunk.round.roll skunk.round.sit skunk.round.bust skunk.game.rounds"
BIG = "big-pig.throw.bust big-pig.throw.doubles big-pig.throw.double-ones"
CARD = (
    "game.turn-order scorecard.turn.first-roll scorecard.turn.keep scorecard.turn.roll-limit "
    "scorecard.turn.fill scorecard.card.any-open-box scorecard.card.box-once scorecard.card.total "
    "scorecard.game.length scorecard.box.upper scorecard.box.chance"
)
YACHT = (
    "yacht.box.full-house yacht.box.four-of-a-kind yacht.box.little-straight "
    "yacht.box.big-straight yacht.box.yacht"
)
YAHTZEE = (
    f"{CARD} scorecard.bonus.upper yahtzee.box.three-of-a-kind yahtzee.box.four-of-a-kind "
    "yahtzee.box.full-house yahtzee.box.small-straight yahtzee.box.large-straight "
    "yahtzee.box.yahtzee"
)
JOKER = "yahtzee.bonus.extra-yahtzee yahtzee.joker.when yahtzee.joker.full-value"
FORCED = "yahtzee.joker.upper-box-first yahtzee.joker.lower-box-next yahtzee.joker.zero-last"
IN_FORCE = {
    "hog": f"{HOG} race.throw.no-wipe",
    "busted-hog": f"{HOG} busted-hog.throw.wipe",
    "hog wipe=exactly-three": f"{HOG} busted-hog.option.exactly-three",
    "two-dice-pig": f"{PIG} {THROW} two-dice-pig.throw.wipe",
    "big-pig": f"{PIG} {BIG} race.throw.no-wipe",
    "skunk": f"{ROUNDS} {THROW} skunk.round.wipe",
    "skunk wipe=no": f"{ROUNDS} {THROW} race.throw.no-wipe",
    "yacht": f"{CARD} {YACHT}",
    "yahtzee": f"{YAHTZEE} {JOKER} {FORCED}",
    "yahtzee-free-joker": f"{YAHTZEE} {JOKER} yahtzee.joker.free",
    "yahtzee-no-joker yahtzee-bonus=0": f"{YAHTZEE} yahtzee.joker.none",
}


@pytest.mark.parametrize("typed", IN_FORCE)
def test_rules_in_force(typed):
    name, *options = typed.split()
    assert sorted(rule_ids(load(name, options))) == sorted(f"{EVERY} {IN_FORCE[typed]}".split())


def test_a_users_function_is_listed_as_a_house_rule():
    ids = rule_ids(load("yacht").with_box("yacht", score=max))
    assert HOUSE_RULE in ids and "yacht.box.yacht" not in ids
