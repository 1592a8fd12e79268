"""Faults in SKUNK."""

from .entries import faulty
from .race import Pig, Skunk
from .race_faults import last_roll_only

SIT = "skunk.round.sit"


def first_sitter_takes_all(game, players):
    Skunk.pay(game, players[:1])


def sitting_resets_turn_total(game, players):
    Skunk.pay(game, players)
    if players:
        game.turn_total = 0


def bust_pays_the_standing(game):
    game.pay(game.standing)
    game.end_round()


def last_round_bust_wipes(game):
    if game.turns == 4:
        for player in game.standing:
            game.banked[player] = 0
    game.end_round()


FAULTY = [
    faulty("skunk-wipes-the-seated", Skunk, "skunk.round.wipe", wiped=Skunk.everyone),
    faulty("skunk-no-wipe", Skunk, "skunk.round.wipe", wipes=Pig.wipes, levels="turn"),
    faulty(
        "skunk-first-roll-cannot-wipe",
        Skunk,
        "skunk.round.wipe",
        wipes=lambda g, d: d == [1, 1] and g.turn_total > 0,
    ),
    faulty("skunk-bust-pays", Skunk, "skunk.round.bust", bust=bust_pays_the_standing),
    faulty("skunk-last-bust-wipes", Skunk, "skunk.round.bust", bust=last_round_bust_wipes),
    faulty("skunk-last-roll-only", Skunk, "skunk.round.roll", add=last_roll_only),
    faulty("skunk-sits-twice", Skunk, SIT, stands=lambda g, players: True),
    faulty("skunk-first-sitter-takes-all", Skunk, SIT, pay=first_sitter_takes_all),
    faulty(
        "skunk-sitting-resets-turn-total",
        Skunk,
        f"{SIT} skunk.round.roll",
        pay=sitting_resets_turn_total,
    ),
    faulty(
        "skunk-round-ends-when-two-sit",
        Skunk,
        SIT,
        round_done=lambda g: not g.standing or len(g.everyone() - g.standing) >= 2,
    ),
    faulty(
        "skunk-sits-before-the-roll",
        Skunk,
        "skunk.round.start",
        can_sit=lambda g: g.choosing or not g.turn_total,
    ),
    faulty(
        "skunk-seated-stay-seated",
        Skunk,
        "skunk.round.start",
        next_standing=lambda g: g.standing or g.everyone(),
    ),
    faulty("skunk-four-rounds", Skunk, "skunk.game.rounds", rounds=4),
    faulty("skunk-six-rounds", Skunk, "skunk.game.rounds game.over", rounds=6, levels="game"),
    faulty(
        "skunk-has-a-goal",
        Skunk,
        "skunk.game.rounds",
        over=lambda g: g.turns >= 5 or max(g.banked) >= 100,
    ),
    faulty(
        "skunk-tie-has-no-winner",
        Skunk,
        "game.winner",
        leaders=lambda g, t: Skunk.leaders(g, t) * (t.count(max(t)) == 1),
    ),
]
