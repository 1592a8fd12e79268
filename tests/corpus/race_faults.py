"""Faults in Hog and Pig."""

from .entries import faulty
from .race import BigPig, BustedHog, Hog, Pig, SuddenHog, TwoDicePig

BUST = "race.throw.bust"
SUM = "race.throw.sum"
BANK = "race.turn.bank"
EQUAL = "race.end.equal-turns"
SUDDEN = "race.end.sudden-win"
COUNT = "hog.turn.dice-count"
WIPE = "busted-hog.throw.wipe"
HOLD = "pig.turn.roll-or-hold"
PIG_WIPE = "two-dice-pig.throw.wipe"


def draws_each_die_twice(game, count):
    """Looks for a 1 on one draw, and scores another."""
    return [1 if Hog.draw(game, 1) == [1] else Hog.draw(game, 1)[0] for _ in range(count)]


def stops_at_a_one(game, count):
    dice = []
    while len(dice) < count and 1 not in dice:
        dice += Hog.draw(game, 1)
    return dice


def capped(game, points):
    game.banked[game.player] = min(game.banked[game.player] + points, game.goal)


def in_a_signed_byte(game, points):
    game.banked[game.player] = (game.banked[game.player] + points + 128) % 256 - 128


def third_banks_for_second(game, points):
    game.banked[1 if game.player == 2 else game.player] += points


def wipes_everyone(game):
    game.banked = [0] * len(game.banked)


def wipes_first_player(game):
    game.banked[0] = 0


def bust_leaves_turn_total(game):
    game.throws = 0
    game.end_turn()


def wins_without_holding(game, points):
    game.turn_total += points
    if game.banked[game.player] + game.turn_total >= game.goal:
        game.stop()


def holds_after_twenty_rolls(game, points):
    game.turn_total += points
    if game.throws == 20:
        game.stop()


def turn_total_in_a_byte(game, points):
    game.turn_total = (game.turn_total + points) % 256


def last_roll_only(game, points):
    game.turn_total = points


class ExtraRound(Hog):
    """Gives everyone else one more turn, wherever the leader sits."""

    last_turn = None

    def ends(self):
        if self.last_turn is None and self.reached():
            self.last_turn = self.turns + len(self.banked) - 1
        return self.turns == self.last_turn


class SixesThrowAgain(Hog):
    def play(self, dice):
        if dice == [6, 6]:
            self.bank(12)
        else:
            super().play(dice)


class FixedCount(Hog):
    chosen = None

    def can_throw(self, count):
        return super().can_throw(count) and self.chosen in (None, count)

    def play(self, dice):
        self.chosen = len(dice)
        super().play(dice)


class DoublesForceARoll(TwoDicePig):
    doubled = False

    def play(self, dice):
        self.doubled = dice[0] == dice[1]
        super().play(dice)

    def can_hold(self):
        return super().can_hold() and not self.doubled


class NeverRepeats(Pig):
    last = None

    def face(self, rng):
        self.last = rng.choice([face for face in range(1, 7) if face != self.last])
        return self.last


class ShuffledBag(Hog):
    bag = ()

    def face(self, rng):
        self.bag = self.bag or rng.sample(range(1, 7), 6)
        return self.bag.pop()


FAULTY = [
    faulty("hog-bust-scores-one", Hog, BUST, bust_points=1),
    faulty(
        "hog-bust-counts-the-ones",
        Hog,
        BUST,
        levels="throw",
        score=lambda g, d: d.count(1) or sum(d),
    ),
    faulty("hog-bust-needs-exactly-one", Hog, BUST, busts=lambda g, d: d.count(1) == 1),
    faulty("hog-tenth-die-cannot-bust", Hog, f"{BUST} dice.order", busts=lambda g, d: 1 in d[:9]),
    faulty(
        "hog-only-last-die-busts",
        SuddenHog,
        f"{BUST} dice.order",
        levels="turn",
        busts=lambda g, d: d[-1] == 1,
    ),
    faulty("hog-bust-option-ignored", Hog, BUST, {"bust-points": 1}),
    faulty("hog-throw-capped-at-50", Hog, SUM, points=lambda g, d: min(sum(d), 50)),
    faulty("hog-ten-sixes", Hog, SUM, points=lambda g, d: sum(d) % 60, levels="throw"),
    faulty(
        "hog-all-ones-wipe",
        Hog,
        "race.throw.no-wipe",
        wipes=lambda g, d: len(d) > 1 and set(d) == {1},
    ),
    faulty("hog-draws-twice", Hog, "dice.count", own_dice=True, draw=draws_each_die_twice),
    faulty("hog-stops-at-a-one", Hog, "dice.count", own_dice=True, draw=stops_at_a_one),
    faulty("hog-eleven-dice", Hog, COUNT, max_dice=11),
    faulty("hog-nine-dice", SuddenHog, COUNT, max_dice=9, levels="game"),
    faulty("hog-no-dice", Hog, COUNT, can_throw=lambda g, count: count <= 10),
    faulty(
        "hog-two-sixes-throw-again",
        SixesThrowAgain,
        "hog.turn.one-throw game.turn-order",
        levels="game",
    ),
    faulty("hog-count-is-fixed", FixedCount, COUNT),
    faulty("hog-dice-option-ignored", Hog, COUNT, {"max-dice": 15}),
    faulty("hog-total-capped", Hog, BANK, bank=capped),
    faulty("hog-total-in-a-signed-byte", Hog, BANK, bank=in_a_signed_byte, levels="game"),
    faulty("hog-third-banks-for-second", Hog, BANK, bank=third_banks_for_second),
    faulty("hog-no-last-turn", Hog, EQUAL, equal_turns=False),
    faulty(
        "hog-no-last-turn-for-third",
        Hog,
        EQUAL,
        round_done=lambda g: g.player >= min(1, len(g.banked) - 1),
    ),
    faulty("hog-extra-round", ExtraRound, EQUAL),
    faulty("hog-must-pass-the-goal", Hog, EQUAL, reached=lambda g: max(g.banked) > 100),
    faulty(
        "hog-tie-plays-on",
        Hog,
        f"{EQUAL} game.winner",
        reached=lambda g: max(g.banked) >= 100 and g.banked.count(max(g.banked)) == 1,
    ),
    faulty("hog-tie-goes-to-last", Hog, "game.winner", leaders=lambda g, t: Hog.leaders(g, t)[-1:]),
    faulty(
        "hog-all-past-the-goal-win",
        Hog,
        "game.winner",
        leaders=lambda g, t: [p for p in range(len(t)) if t[p] >= 100],
    ),
    faulty("hog-play-after-a-win", SuddenHog, "game.over", can_roll=lambda g: True),
    faulty("hog-sudden-win-at-99", SuddenHog, SUDDEN, goal=99),
    faulty("hog-sudden-win-exact-only", SuddenHog, SUDDEN, reached=lambda g: 100 in g.banked),
    faulty("hog-sudden-win-finishes-round", SuddenHog, SUDDEN, equal_turns=True),
    faulty("hog-die-from-a-bag", ShuffledBag, "dice.fair"),
    faulty("busted-two-ones-wipe", BustedHog, WIPE, wipes=lambda g, d: d.count(1) >= 2),
    faulty("busted-exactly-three", BustedHog, WIPE, wipes=lambda g, d: d.count(1) == 3),
    faulty(
        "busted-ones-must-touch",
        BustedHog,
        f"{WIPE} dice.order",
        levels="turn",
        wipes=lambda g, d: "111" in "".join(map(str, d)),
    ),
    faulty("busted-wipes-everyone", BustedHog, WIPE, wipe=wipes_everyone),
    faulty(
        "busted-safe-on-last-turn",
        BustedHog,
        WIPE,
        wipes=lambda g, d: d.count(1) >= 3 and not g.reached(),
    ),
    faulty(
        "busted-stops-at-a-one",
        BustedHog,
        "dice.count",
        own_dice=True,
        draw=stops_at_a_one,
        levels="game",
    ),
    faulty(
        "busted-option-ignored",
        BustedHog,
        "busted-hog.option.exactly-three",
        {"wipe": "exactly-three"},
    ),
    faulty("pig-bust-banks", Pig, f"{BUST} {HOLD}", bust=Pig.stop),
    faulty("pig-bust-wipes", Pig, "race.throw.no-wipe", wipes=Pig.busts, levels="turn"),
    faulty(
        "pig-first-roll-cannot-bust",
        Pig,
        BUST,
        levels="game",
        busts=lambda g, d: d == [1] and g.throws > 1,
    ),
    faulty("pig-turn-total-survives-bust", Pig, HOLD, bust=bust_leaves_turn_total),
    faulty("pig-banks-last-roll-only", Pig, HOLD, add=last_roll_only, levels="turn"),
    faulty("pig-holds-after-twenty-rolls", Pig, HOLD, add=holds_after_twenty_rolls),
    faulty(
        "pig-totals-show-turn-total",
        Pig,
        f"{HOLD} {BANK}",
        totals=lambda g: [t + g.turn_total * (p == g.player) for p, t in enumerate(g.banked)],
    ),
    faulty("pig-hold-before-rolling", Pig, "pig.turn.roll-first", can_hold=lambda g: True),
    faulty(
        "pig-hold-unchecked-after-first-turn",
        BigPig,
        "pig.turn.roll-first",
        can_hold=lambda g: g.throws or g.turns,
    ),
    faulty(
        "pig-wins-without-holding",
        Pig,
        "pig.end.hold-to-win",
        add=wins_without_holding,
        levels="throw game",
    ),
    faulty("pig-must-pass-the-goal", Pig, SUDDEN, goal=101, without=("winners",)),
    faulty("pig-third-player-cannot-win", Pig, SUDDEN, reached=lambda g: max(g.banked[:2]) >= 100),
    faulty("pig-goal-option-ignored", Pig, SUDDEN, {"goal": 50}),
    faulty("pig-play-after-a-win", Pig, "game.over", can_roll=lambda g: True),
    faulty("pig-draw-after-200-turns", Pig, SUDDEN, ends=lambda g: g.reached() or g.turns == 200),
    faulty(
        "pig-third-player-skipped",
        Pig,
        "game.turn-order",
        next_player=lambda g: (g.player + 1) % min(2, len(g.banked)),
    ),
    faulty("pig-draws-twice", Pig, "dice.count", own_dice=True, draw=draws_each_die_twice),
    faulty("pig-die-three-bits", Pig, "dice.fair", face=lambda g, rng: rng.getrandbits(3) % 6 + 1),
    faulty(
        "pig-die-one-too-rare",
        Pig,
        "dice.fair",
        levels="dice",
        face=lambda g, rng: rng.choices(range(1, 7), [9, 10, 10, 10, 10, 10])[0],
    ),
    faulty("pig-die-never-repeats", NeverRepeats, "dice.fair"),
    faulty("pig-sides-option-ignored", Pig, "dice.fair", {"sides": 8}, levels="dice"),
    faulty("two-dice-no-wipe", TwoDicePig, PIG_WIPE, wipes=Pig.wipes),
    faulty("two-dice-wipes-first-player", TwoDicePig, PIG_WIPE, wipe=wipes_first_player),
    faulty(
        "two-dice-no-wipe-on-first-roll",
        TwoDicePig,
        PIG_WIPE,
        levels="turn",
        wipes=lambda g, d: d == [1, 1] and g.turn_total > 0,
    ),
    faulty(
        "two-dice-second-one-ignored",
        TwoDicePig,
        f"{BUST} dice.order",
        busts=lambda g, d: d[0] == 1,
    ),
    faulty("two-dice-doubles-force-a-roll", DoublesForceARoll, HOLD),
    faulty(
        "big-pig-double-ones-score-four",
        BigPig,
        "big-pig.throw.double-ones",
        double_ones=lambda g: 4,
    ),
    faulty(
        "big-pig-double-ones-bust",
        BigPig,
        "big-pig.throw.double-ones big-pig.throw.bust",
        busts=Pig.busts,
    ),
    faulty("big-pig-plain-doubles", BigPig, "big-pig.throw.doubles", doubles=lambda g, f: 2 * f),
    faulty(
        "big-pig-squared-doubles",
        BigPig,
        "big-pig.throw.doubles",
        doubles=lambda g, f: f * f,
        levels="throw",
    ),
    faulty(
        "big-pig-one-and-six-score",
        BigPig,
        "big-pig.throw.bust",
        busts=lambda g, d: d.count(1) == 1 and 6 not in d,
    ),
    faulty("big-pig-turn-total-in-a-byte", BigPig, f"{HOLD} {BANK}", add=turn_total_in_a_byte),
    faulty(
        "hog-bust-and-eleven-dice",
        Hog,
        f"{BUST} {COUNT}",
        causes=2,
        busts=lambda g, d: d.count(1) == 1,
        max_dice=11,
    ),
    faulty(
        "big-pig-doubles-hold-and-die",
        BigPig,
        "big-pig.throw.doubles pig.turn.roll-first dice.fair",
        causes=3,
        doubles=lambda g, f: 2 * f,
        can_hold=lambda g: True,
        face=lambda g, rng: rng.randint(1, 5),
    ),
]
