"""Faults in the turns, players and dice of scorecard games, and several faults at once."""

from collections import Counter

from .card_faults import BONUS, EXTRA, FIRST, ONCE, TOTAL, WHEN, upper_entries
from .entries import faulty
from .scorecard import Card, FreeJoker, NoJoker, Yacht, Yahtzee, Yatzy, alike, has_run

LIMIT = "scorecard.turn.roll-limit"
KEEP = "scorecard.turn.keep"
FIRST_ROLL = "scorecard.turn.first-roll"
FILL = "scorecard.turn.fill"
LENGTH = "scorecard.game.length"


class History(Yahtzee):
    """Correct, but remembers this turn's keeps and rolls and the last turn's dice."""

    history = keeps = previous = ()

    def land(self, keep, dice):
        super().land(keep, dice)
        self.history += (self.dice,)
        self.keeps += (list(keep),)

    def clear(self):
        self.previous = self.dice
        self.history = self.keeps = ()
        super().clear()


class SavedRolls(Yatzy):
    saved = 0

    def limit(self):
        return 3 + self.saved

    def clear(self):
        self.saved = self.limit() - self.rolled
        super().clear()


class RefusalCostsARoll(Yahtzee):
    def check_roll(self, keep):
        if self.rolled and not self.can_keep(keep):
            self.rolled += 1
        super().check_roll(keep)


def keeping_all_is_free(game, keep, dice):
    game.dice = [*keep, *dice]
    game.rolled += bool(dice)


def extra_for_each_roll(game, card, dice, box):
    held = sum(alike(roll) == 5 for roll in game.history) or 1
    return held * Yahtzee.extra(game, card, dice, box)


def extra_for_any_roll(game, card, dice, box):
    return 100 * (game.has_fifty(card) and any(alike(roll) == 5 for roll in (*game.history, dice)))


def fourth_roll_after_first_turn(game):
    return 3 + (game.turns > 0)


FAULTY = [
    faulty("fourth-roll", Yahtzee, LIMIT, rolls=4),
    faulty("two-rolls-only", Yacht, f"{LIMIT} {KEEP}", rolls=2, levels="game"),
    faulty("fourth-roll-after-first-turn", Yahtzee, LIMIT, limit=fourth_roll_after_first_turn),
    faulty(
        "fourth-roll-on-last-turn",
        Yahtzee,
        LIMIT,
        limit=lambda g: 3 + (len(g.cards[g.player].boxes) == 12),
    ),
    faulty("fourth-roll-for-third-player", FreeJoker, LIMIT, limit=lambda g: 3 + (g.player == 2)),
    faulty("rolls-saved", SavedRolls, LIMIT),
    faulty("rolls-option-ignored", Yahtzee, LIMIT, {"rolls": 2}),
    faulty("keeping-all-is-free", Yahtzee, f"{LIMIT} {KEEP}", land=keeping_all_is_free),
    faulty("refusal-costs-a-roll", RefusalCostsARoll, f"{LIMIT} {KEEP}"),
    faulty("keep-unchecked", Yahtzee, KEEP, can_keep=lambda g, keep: g.rolled or not keep),
    faulty("keep-ignores-counts", Yatzy, KEEP, can_keep=lambda g, keep: set(keep) <= set(g.dice)),
    faulty(
        "keep-all-refused",
        Yahtzee,
        KEEP,
        can_keep=lambda g, keep: len(keep) < 5 and Yahtzee.can_keep(g, keep),
    ),
    faulty(
        "keep-none-refused",
        NoJoker,
        KEEP,
        can_keep=lambda g, keep: (keep or not g.rolled) and Yahtzee.can_keep(g, keep),
    ),
    faulty(
        "keep-is-binding",
        History,
        KEEP,
        can_keep=lambda g, keep: (
            Yahtzee.can_keep(g, keep) and (not g.keeps or Counter(g.keeps[-1]) <= Counter(keep))
        ),
    ),
    faulty(
        "keep-takes-leftmost-dice",
        Yahtzee,
        KEEP,
        land=lambda g, keep, dice: Yahtzee.land(g, g.dice[: len(keep)], dice),
    ),
    faulty(
        "dice-carry-over",
        History,
        FIRST_ROLL,
        can_keep=lambda g, keep: Counter(keep) <= Counter(g.dice or g.previous),
    ),
    faulty(
        "scores-last-turns-dice",
        History,
        f"{FIRST_ROLL} {FILL} dice.count",
        can_take=lambda g: g.rolled or g.previous,
        scored_dice=lambda g: g.dice or g.previous,
    ),
    faulty("third-roll-not-scored", History, FILL, scored_dice=lambda g: g.history[:2][-1]),
    faulty("must-use-all-rolls", Yacht, FILL, can_take=lambda g: g.rolled == 3),
    faulty("extra-for-each-roll", History, EXTRA, extra=extra_for_each_roll),
    faulty("extra-for-rolled-away", History, EXTRA, extra=extra_for_any_roll),
    faulty("extra-only-on-first-roll", Yahtzee, EXTRA, pays=lambda g, c, d, box: g.rolled <= 1),
    faulty(
        "extra-from-anyones-fifty",
        Yahtzee,
        EXTRA,
        has_fifty=lambda g, c: any(card.boxes.get("yahtzee") for card in g.cards),
    ),
    faulty(
        "joker-from-first-players-card",
        Yahtzee,
        WHEN,
        is_joker=lambda g, c, d: alike(d) == 5 and "yahtzee" in g.cards[0].boxes,
    ),
    faulty(
        "joker-unforced-for-second-player",
        Yahtzee,
        FIRST,
        joker_first=lambda g, c, d: (
            g.open_boxes(c)
            if g.player == 1 and Yahtzee.joker_first(g, c, d)
            else Yahtzee.joker_first(g, c, d)
        ),
    ),
    faulty(
        "bonus-from-pooled-subtotals",
        Yahtzee,
        BONUS,
        subtotal=lambda g, c: sum(sum(upper_entries(card)) for card in g.cards),
    ),
    faulty("bonus-for-first-player-only", Yatzy, BONUS, shows_bonus=lambda g, c: c is g.cards[0]),
    faulty("one-card-for-all", Yahtzee, TOTAL, deal=lambda g, players: [Card()] * players),
    faulty("twelve-turns", Yahtzee, LENGTH, over=lambda g: g.turns >= 12 * len(g.cards)),
    faulty(
        "yatzy-thirteen-turns",
        Yatzy,
        LENGTH,
        levels="game",
        without=("winners", "player"),
        over=lambda g: g.turns >= 13 * len(g.cards),
    ),
    faulty(
        "yacht-thirteen-turns",
        Yacht,
        f"{LENGTH} game.over",
        over=lambda g: g.turns >= 13 * len(g.cards),
    ),
    faulty("ends-with-first-full-card", Yahtzee, LENGTH, over=lambda g: g.full(g.cards[0])),
    faulty("roll-after-the-end", Yahtzee, "game.over", can_roll=lambda g: True),
    faulty(
        "turns-go-backwards",
        Yahtzee,
        "game.turn-order",
        next_player=lambda g: (g.player - 1) % len(g.cards),
    ),
    faulty("tie-goes-to-first", Yahtzee, "game.winner", leaders=lambda g, t: [t.index(max(t))]),
    faulty(
        "winner-by-text-order",
        Yacht,
        "game.winner",
        leaders=lambda g, t: [p for p in range(len(t)) if t[p] == max(t, key=str)],
    ),
    faulty(
        "winner-without-upper-bonus",
        Yahtzee,
        "game.winner",
        leaders=lambda g, t: Yahtzee.leaders(g, [g.total(c) - g.upper_bonus(c) for c in g.cards]),
    ),
    faulty(
        "draws-five-on-a-reroll",
        Yahtzee,
        f"dice.count {KEEP}",
        own_dice=True,
        draw=lambda g, count: Yahtzee.draw(g, 5)[:count],
    ),
    faulty("die-never-six", Yahtzee, "dice.fair", face=lambda g, rng: rng.randrange(1, 6)),
    faulty(
        "die-byte-modulo-six",
        Yahtzee,
        "dice.fair",
        levels="dice",
        face=lambda g, rng: rng.getrandbits(8) % 6 + 1,
    ),
    faulty("die-rounded", Yatzy, "dice.fair", face=lambda g, rng: round(rng.uniform(1, 6))),
    faulty(
        "bonus-joker-and-fourth-roll",
        Yahtzee,
        f"{BONUS} {WHEN} {LIMIT}",
        causes=3,
        subtotal=lambda g, c: sum(upper_entries(c)[:5]),
        at_full_value=lambda g, c, d: alike(d) == 5,
        limit=fourth_roll_after_first_turn,
    ),
    faulty(
        "straight-and-extra",
        Yahtzee,
        f"yahtzee.box.large-straight {EXTRA}",
        causes=2,
        large_straight=lambda g, d: 40 * (len(set(d)) == 5),
        has_fifty=lambda g, c: "yahtzee" in c.boxes,
    ),
    faulty(
        "three-boxes-wrong",
        Yahtzee,
        "yahtzee.box.three-of-a-kind yahtzee.box.full-house yahtzee.box.small-straight",
        causes=3,
        three_of_a_kind=lambda g, d: sum(d) * (alike(d) == 3),
        full_house=lambda g, d: 25 * (len(set(d)) == 2),
        small_straight=lambda g, d: 30 * has_run(d, 3),
    ),
    faulty(
        "yatzy-pair-reuse-and-die",
        Yatzy,
        f"yatzy.box.one-pair {ONCE} dice.fair",
        causes=3,
        one_pair=lambda g, d: Yatzy.one_pair(g, d) * (alike(d) == 2),
        is_open=lambda g, c, box: not c.boxes.get(box) and not g.full(c),
        face=lambda g, rng: rng.randint(2, 6),
    ),
]
