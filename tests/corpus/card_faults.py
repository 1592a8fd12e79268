"""Faults that need a card: bonuses, jokers, open boxes and totals."""

from .entries import faulty
from .scorecard import FIXED, UPPER, FreeJoker, NoJoker, Yacht, Yahtzee, Yatzy, alike, own_box

BONUS = "scorecard.bonus.upper"
EXTRA = "yahtzee.bonus.extra-yahtzee"
TOTAL = "scorecard.card.total"
ONCE = "scorecard.card.box-once"
ANY_BOX = "scorecard.card.any-open-box"
WHEN = "yahtzee.joker.when"
FIRST = "yahtzee.joker.upper-box-first"
NEXT = "yahtzee.joker.lower-box-next"
VALUE = "yahtzee.joker.full-value"
LAST = "yahtzee.joker.zero-last"


def upper_entries(card):
    """In the order in which they were filled."""
    return [points for box, points in card.boxes.items() if box in UPPER]


def bonus_for_each_later_box(game, card):
    entries = upper_entries(card)
    return 35 * sum(sum(entries[: count + 1]) >= 63 for count in range(len(entries)))


def earned_before_the_last_turn(game, card):
    return sum(points for box, points in list(card.boxes.items())[:12] if box in UPPER) >= 63


def zero_scores_the_dice(game, card, dice, box):
    if box in UPPER and game.is_joker(card, dice):
        return sum(dice)
    return Yahtzee.points(game, card, dice, box)


class StaticFlag(Yahtzee):
    """Remembers a 50 on the class, so that it outlives the game."""

    seen_fifty = False

    def write(self, card, dice, box):
        super().write(card, dice, box)
        if card.boxes.get("yahtzee"):
            type(self).seen_fifty = True

    def has_fifty(self, card):
        return self.seen_fifty and "yahtzee" in card.boxes


class PaysBeforeChecking(Yahtzee):
    def write(self, card, dice, box):
        if box not in self.allowed(card, dice) and not self.full(card):
            card.extra += self.extra(card, dice, box)
        super().write(card, dice, box)


FAULTY = [
    faulty("bonus-over-63", Yahtzee, BONUS, earned=lambda g, c: g.subtotal(c) > 63),
    faulty("bonus-at-62", Yahtzee, BONUS, threshold=62, levels="card"),
    faulty("bonus-only-at-63", Yahtzee, BONUS, earned=lambda g, c: g.subtotal(c) == 63),
    faulty(
        "bonus-over-63-shown-last",
        Yahtzee,
        BONUS,
        threshold=64,
        levels="game",
        shows_bonus=lambda g, c: g.over(),
    ),
    faulty("bonus-from-whole-card", Yahtzee, BONUS, subtotal=lambda g, c: sum(c.boxes.values())),
    faulty(
        "bonus-ignores-sixes",
        Yahtzee,
        BONUS,
        subtotal=lambda g, c: sum(c.boxes.get(box, 0) for box in UPPER[:5]),
    ),
    faulty(
        "bonus-ignores-sixth-entry", Yahtzee, BONUS, subtotal=lambda g, c: sum(upper_entries(c)[:5])
    ),
    faulty(
        "bonus-counts-yahtzee-bonus",
        Yahtzee,
        f"{BONUS} {EXTRA}",
        subtotal=lambda g, c: sum(upper_entries(c)) + c.extra,
    ),
    faulty(
        "bonus-again-at-the-end",
        Yahtzee,
        BONUS,
        upper_bonus=lambda g, c: 35 * g.earned(c) * (1 + g.full(c)),
    ),
    faulty("bonus-for-each-later-box", Yahtzee, BONUS, upper_bonus=bonus_for_each_later_box),
    faulty(
        "bonus-lost-with-an-upper-zero",
        Yahtzee,
        BONUS,
        shows_bonus=lambda g, c: all(c.boxes.get(box) for box in UPPER),
    ),
    faulty("bonus-missed-on-last-turn", Yahtzee, BONUS, earned=earned_before_the_last_turn),
    faulty("bonus-never-paid", FreeJoker, BONUS, bonus=0, levels="card"),
    faulty("bonus-lost-above-99", NoJoker, BONUS, earned=lambda g, c: 63 <= g.subtotal(c) < 100),
    faulty("yatzy-bonus-35", Yatzy, BONUS, bonus=35),
    faulty(
        "yatzy-bonus-counts-one-pair",
        Yatzy,
        BONUS,
        subtotal=lambda g, c: sum(upper_entries(c)) + c.boxes.get("one-pair", 0),
    ),
    faulty("yacht-has-a-bonus", Yacht, BONUS, bonus=35),
    faulty("threshold-option-ignored", Yahtzee, BONUS, {"upper-threshold": 60}),
    faulty("extra-after-a-zero", Yahtzee, EXTRA, has_fifty=lambda g, c: "yahtzee" in c.boxes),
    faulty(
        "extra-for-the-first-too",
        Yahtzee,
        EXTRA,
        extra=lambda g, c, d, box: 100 * (alike(d) == 5 and (box == "yahtzee" or g.has_fifty(c))),
    ),
    faulty("extra-only-once", Yahtzee, EXTRA, pays=lambda g, c, d, box: not c.extra),
    faulty("extra-three-at-most", FreeJoker, EXTRA, pays=lambda g, c, d, box: c.extra < 300),
    faulty("extra-skips-ninth-yahtzee", Yahtzee, EXTRA, pays=lambda g, c, d, box: c.extra != 700),
    faulty(
        "extra-skips-thirteenth-yahtzee",
        Yahtzee,
        EXTRA,
        levels="card",
        pays=lambda g, c, d, box: c.extra < 1100,
    ),
    faulty("extra-not-on-last-turn", Yahtzee, EXTRA, pays=lambda g, c, d, box: len(c.boxes) < 12),
    faulty(
        "extra-not-with-a-zero",
        Yahtzee,
        f"{EXTRA} {LAST}",
        pays=lambda g, c, d, box: g.points(c, d, box) > 0,
    ),
    faulty(
        "extra-not-for-ones-in-chance",
        Yahtzee,
        EXTRA,
        pays=lambda g, c, d, box: (d[0], box) != (1, "chance"),
    ),
    faulty("extra-dropped-with-the-joker", NoJoker, f"{EXTRA} yahtzee.joker.none", yahtzee_bonus=0),
    faulty("extra-option-ignored", Yahtzee, EXTRA, {"yahtzee-bonus": 0}),
    faulty("extra-flag-outlives-game", StaticFlag, EXTRA, levels="card"),
    faulty("extra-paid-on-refused-move", PaysBeforeChecking, f"{EXTRA} {TOTAL}"),
    faulty(
        "yatzy-pays-extra",
        Yatzy,
        "yatzy.box.yatzy",
        extra=lambda g, c, d, box: 100 * (alike(d) == 5 and c.boxes.get("yatzy") == 50),
    ),
    faulty("joker-while-box-open", Yahtzee, WHEN, at_full_value=lambda g, c, d: alike(d) == 5),
    faulty(
        "joker-forced-while-box-open",
        Yahtzee,
        WHEN,
        allowed=lambda g, c, d: (
            [own_box(d), "yahtzee"]
            if alike(d) == 5 and not {own_box(d), "yahtzee"} & set(c.boxes)
            else Yahtzee.allowed(g, c, d)
        ),
    ),
    faulty(
        "joker-only-after-fifty",
        Yahtzee,
        WHEN,
        is_joker=lambda g, c, d: alike(d) == 5 and g.has_fifty(c),
    ),
    faulty(
        "joker-absent", Yahtzee, f"{WHEN} {FIRST} {NEXT} {VALUE}", is_joker=lambda g, c, d: False
    ),
    faulty("joker-goes-anywhere", Yahtzee, f"{FIRST} {NEXT}", allowed=FreeJoker.allowed),
    faulty(
        "joker-may-skip-own-box",
        Yahtzee,
        FIRST,
        joker_first=lambda g, c, d: [own_box(d), *g.open_lower(c)] * g.is_open(c, own_box(d)),
    ),
    faulty(
        "joker-sixes-not-forced",
        Yahtzee,
        FIRST,
        levels="card",
        joker_first=lambda g, c, d: (
            g.open_boxes(c) if d[0] == 6 and g.is_open(c, "sixes") else Yahtzee.joker_first(g, c, d)
        ),
    ),
    faulty("joker-may-zero-early", Yahtzee, NEXT, joker_next=lambda g, c, d: g.open_boxes(c)),
    faulty(
        "joker-may-zero-with-only-chance",
        Yahtzee,
        NEXT,
        joker_next=lambda g, c, d: [] if g.open_lower(c) == ["chance"] else g.open_lower(c),
    ),
    faulty(
        "joker-takes-first-lower-box", Yahtzee, NEXT, joker_next=lambda g, c, d: g.open_lower(c)[:1]
    ),
    faulty(
        "joker-no-full-house",
        Yahtzee,
        VALUE,
        full_value=lambda g, d, box: 0 if box == "full-house" else FIXED.get(box, sum(d)),
    ),
    faulty(
        "joker-small-pays-40",
        Yahtzee,
        VALUE,
        levels="game",
        full_value=lambda g, d, box: 40 if box == "small-straight" else FIXED.get(box, sum(d)),
    ),
    faulty(
        "joker-plain-if-own-box-zero",
        Yahtzee,
        f"{VALUE} {NEXT}",
        at_full_value=lambda g, c, d: g.is_joker(c, d) and c.boxes.get(own_box(d)),
    ),
    faulty(
        "joker-plain-in-last-box",
        Yahtzee,
        f"{VALUE} {NEXT}",
        at_full_value=lambda g, c, d: g.is_joker(c, d) and len(c.boxes) < 12,
    ),
    faulty("joker-stuck-without-lower-box", Yahtzee, LAST, joker_last=lambda g, c, d: []),
    faulty(
        "joker-zero-in-lowest-box", Yahtzee, LAST, joker_last=lambda g, c, d: g.open_boxes(c)[:1]
    ),
    faulty("joker-zero-scores-the-dice", Yahtzee, LAST, points=zero_scores_the_dice),
    faulty(
        "free-joker-always-full",
        FreeJoker,
        "yahtzee.joker.free",
        at_full_value=Yahtzee.at_full_value,
    ),
    faulty(
        "free-joker-no-other-upper-box",
        FreeJoker,
        "yahtzee.joker.free",
        allowed=lambda g, c, d: (
            (g.joker_first(c, d) + g.open_lower(c) or g.open_boxes(c))
            if g.is_joker(c, d)
            else g.open_boxes(c)
        ),
    ),
    faulty(
        "no-joker-has-one",
        NoJoker,
        "yahtzee.joker.none",
        at_full_value=lambda g, c, d: alike(d) == 5 and g.has_fifty(c) and own_box(d) in c.boxes,
    ),
    faulty(
        "house-option-ignored",
        Yahtzee,
        "yahtzee.option.five-alike-full-house",
        {"five-alike-full-house": "yes"},
    ),
    faulty(
        "small-option-ignored", Yahtzee, "yahtzee.option.large-as-small", {"large-as-small": "no"}
    ),
    faulty("box-used-twice", Yacht, ONCE, is_open=lambda g, c, box: not g.full(c)),
    faulty(
        "zero-looks-open",
        Yatzy,
        ONCE,
        is_open=lambda g, c, box: not c.boxes.get(box) and not g.full(c),
    ),
    faulty(
        "chance-used-twice",
        Yahtzee,
        ONCE,
        levels="card",
        allowed=lambda g, c, d: (
            Yahtzee.allowed(g, c, d) + ["chance"] * (alike(d) < 5 and not g.full(c))
        ),
    ),
    faulty(
        "zeroed-yahtzee-box-refilled",
        Yahtzee,
        ONCE,
        allowed=lambda g, c, d: (
            Yahtzee.allowed(g, c, d)
            + ["yahtzee"] * (alike(d) == 5 and c.boxes.get("yahtzee") == 0 and not g.full(c))
        ),
    ),
    faulty(
        "no-zero-by-choice",
        Yacht,
        ANY_BOX,
        allowed=lambda g, c, d: [b for b in g.open_boxes(c) if g.score(d, b)] or g.open_boxes(c),
    ),
    faulty(
        "yatzy-last-box-must-fit",
        Yatzy,
        ANY_BOX,
        allowed=lambda g, c, d: [b for b in g.open_boxes(c) if len(c.boxes) < 14 or g.score(d, b)],
    ),
    faulty("total-in-a-byte", Yatzy, TOTAL, total=lambda g, c: Yatzy.total(g, c) % 256),
    faulty("total-in-three-digits", Yahtzee, TOTAL, total=lambda g, c: Yahtzee.total(g, c) % 1000),
    faulty(
        "total-capped-at-1500",
        Yahtzee,
        TOTAL,
        levels="card",
        total=lambda g, c: min(Yahtzee.total(g, c), 1500),
    ),
    faulty(
        "total-leaves-out-choice",
        Yacht,
        f"{TOTAL} scorecard.box.chance",
        total=lambda g, c: Yacht.total(g, c) - c.boxes.get("choice", 0),
    ),
]
