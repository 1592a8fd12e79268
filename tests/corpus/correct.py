"""Implementations that follow their rule set, and ones that faithfully follow another."""

from . import styles
from .entries import Entry, correct, variant
from .race import BigPig, BustedHog, Hog, Pig, Skunk, SuddenHog, TwoDicePig
from .scorecard import UPPER, FreeJoker, NoJoker, Yacht, Yahtzee, Yatzy, has_run, shape

GAMES = (
    *(Yahtzee, FreeJoker, NoJoker, Yatzy, Yacht),
    *(Hog, SuddenHog, BustedHog, Pig, TwoDicePig, BigPig, Skunk),
)


def section_full(game, card):
    return all(box in card.boxes for box in UPPER)


def five_alike_house(game, dice):
    return 25 * (shape(dice) in ([3, 2], [5]))


def strict_small(game, dice):
    return 30 * (has_run(dice, 4) and not has_run(dice, 5))


def exactly_three(game, dice):
    return dice.count(1) == 3


class YatzyCalledYahtzee(Yatzy):
    yahtzee = Yatzy.yatzy


CORRECT = [
    *(correct(f"plain-{game.rules}", game) for game in GAMES),
    correct("bonus-with-full-section", Yahtzee, shows_bonus=section_full),
    correct("bonus-with-full-card", Yahtzee, shows_bonus=Yahtzee.full),
    correct("bonus-when-all-have-finished", Yahtzee, shows_bonus=lambda game, card: game.over()),
    correct("yatzy-bonus-with-full-section", Yatzy, shows_bonus=section_full),
    Entry("immutable-counts-and-floats", "yahtzee", {}, styles.immutable_counts),
    Entry("chatty-table", "yahtzee", {}, styles.chatty_table),
    *(
        correct(f"own-dice-{game.rules}", game, own_dice=True)
        for game in (Yahtzee, BustedHog, Pig, Skunk)
    ),
    *(
        correct(f"bare-game-{game.rules}", game, levels="game", without=("player", "winners"))
        for game in (Yahtzee, Hog, Pig, Skunk)
    ),
    correct("only-boxes", Yahtzee, levels="boxes"),
    correct("only-card", Yahtzee, levels="card"),
    correct("only-throw", Hog, levels="throw"),
    correct("only-turn", TwoDicePig, levels="turn"),
    correct("with-two-rolls", Yahtzee, {"rolls": 2}, rolls=2),
    correct(
        "with-five-alike-house",
        Yahtzee,
        {"five-alike-full-house": "yes"},
        full_house=five_alike_house,
    ),
    correct(
        "with-other-bonuses",
        Yahtzee,
        {"upper-bonus": 50, "upper-threshold": 70, "yahtzee-bonus": 0},
        bonus=50,
        threshold=70,
        yahtzee_bonus=0,
    ),
    correct("with-bust-points", BustedHog, {"bust-points": 1}, bust_points=1),
    correct("with-fifteen-dice", Hog, {"max-dice": 15}, max_dice=15),
    correct("with-eight-sides", Pig, {"sides": 8, "goal": 50}, sides=8, goal=50, own_dice=True),
    correct("with-three-rounds", Skunk, {"rounds": 3, "wipe": "no"}, rounds=3, wipes=Pig.wipes),
]

VARIANTS = [
    variant("really-free-joker", "yahtzee", FreeJoker, "yahtzee-free-joker"),
    variant("really-no-joker", "yahtzee", NoJoker, "yahtzee-no-joker", levels="card"),
    variant("really-forced-joker", "yahtzee-free-joker", Yahtzee, "yahtzee"),
    variant(
        "really-five-alike-house",
        "yahtzee",
        Yahtzee,
        "yahtzee five-alike-full-house=yes",
        full_house=five_alike_house,
    ),
    variant(
        "really-strict-small",
        "yahtzee",
        Yahtzee,
        "yahtzee large-as-small=no",
        small_straight=strict_small,
        levels="boxes",
    ),
    variant(
        "really-no-yahtzee-bonus", "yahtzee", Yahtzee, "yahtzee yahtzee-bonus=0", yahtzee_bonus=0
    ),
    variant(
        "really-no-joker-or-bonus",
        "yahtzee",
        NoJoker,
        "yahtzee-no-joker yahtzee-bonus=0",
        yahtzee_bonus=0,
    ),
    variant("really-upper-bonus-50", "yahtzee", Yahtzee, "yahtzee upper-bonus=50", bonus=50),
    variant("really-yatzy", "yahtzee", YatzyCalledYahtzee, "yatzy", levels="boxes"),
    variant("really-bust-points", "hog", Hog, "hog bust-points=1", bust_points=1),
    variant("really-sudden-win", "hog", SuddenHog, "hog-sudden-win"),
    variant("really-berkeley-hog", "hog", SuddenHog, "hog-sudden-win bust-points=1", bust_points=1),
    variant("really-equal-turns", "hog-sudden-win", Hog, "hog"),
    variant("really-busted-hog", "hog", BustedHog, "busted-hog"),
    variant(
        "really-exactly-three",
        "busted-hog",
        BustedHog,
        "busted-hog wipe=exactly-three",
        wipes=exactly_three,
    ),
    variant("really-goal-50", "pig", Pig, "pig goal=50", goal=50),
    variant("really-equal-turns-pig", "pig", Pig, "pig ending=equal-turns", equal_turns=True),
    variant("really-big-pig", "two-dice-pig", BigPig, "big-pig"),
    variant(
        "really-two-dice-without-wipe",
        "two-dice-pig",
        TwoDicePig,
        "two-dice-pig wipe=no",
        wipes=Pig.wipes,
    ),
    variant("really-skunk-without-wipe", "skunk", Skunk, "skunk wipe=no", wipes=Pig.wipes),
]
