"""Faults in the ordinary score of a box."""

from itertools import pairwise

from .entries import faulty
from .scorecard import (
    FreeJoker,
    NoJoker,
    Yacht,
    Yahtzee,
    Yatzy,
    alike,
    best_set,
    faces_with,
    has_run,
    shape,
)


def steps(dice):
    return [high - low for low, high in pairwise(dice)]


def run_in(dice):
    """Whether four neighbours in the list, as it lies, go up by one."""
    return [1, 1, 1] in (steps(dice)[:3], steps(dice)[1:])


def box(name, base, box, score, rule=None, **changes):
    rule = rule or f"{base.rules.split('-')[0]}.box.{box}"
    return faulty(name, base, rule, **{box.replace("-", "_"): lambda _, d: score(d)}, **changes)


def ordering(name, base, which, score, **changes):
    """A score that is right for sorted dice, so that either rule describes the fault."""
    return box(name, base, which, score, f"dice.order {base.rules}.box.{which}", **changes)


THREE, FOUR, HOUSE = "three-of-a-kind", "four-of-a-kind", "full-house"
SMALL, LARGE = "small-straight", "large-straight"

FAULTY = [
    box("exactly-three", Yahtzee, THREE, lambda d: sum(d) * (alike(d) == 3)),
    box("exactly-four", Yahtzee, FOUR, lambda d: sum(d) * (alike(d) == 4), levels="boxes"),
    box("three-sums-only-matching", Yahtzee, THREE, lambda d: best_set(d, 3)),
    box("four-sums-only-matching", FreeJoker, FOUR, lambda d: best_set(d, 4), levels="card"),
    box("three-misses-sixes", NoJoker, THREE, lambda d: sum(d) * (alike(d) >= 3 > d.count(6))),
    box("four-from-two-faces", Yahtzee, FOUR, lambda d: sum(d) * (len(set(d)) <= 2)),
    box("four-and-one-house", Yahtzee, HOUSE, lambda d: 25 * (len(set(d)) == 2)),
    box("five-alike-house", Yahtzee, HOUSE, lambda d: 25 * (shape(d) in ([3, 2], [5]))),
    box("house-scores-sum", Yahtzee, HOUSE, lambda d: sum(d) * (shape(d) == [3, 2])),
    box(
        "house-needs-low-triple",
        Yahtzee,
        HOUSE,
        lambda d: 25 * (shape(d) == [3, 2] and d.count(min(d)) == 3),
        levels="game",
    ),
    box("small-trips-on-duplicate", Yahtzee, SMALL, lambda d: 30 * run_in(sorted(d))),
    box(
        "small-trips-on-stray-die",
        Yahtzee,
        SMALL,
        lambda d: 30 * (has_run(d, 4) and max(steps(sorted(d))) == 1),
    ),
    box(
        "small-ignores-gap",
        Yahtzee,
        SMALL,
        lambda d: 30 * (has_run(d, 4) or max(d) - min(d) == 3 == len(set(d))),
    ),
    box(
        "small-counts-any-three-steps",
        Yahtzee,
        SMALL,
        lambda d: 30 * (steps(sorted(d)).count(1) >= 3),
        levels="card",
    ),
    box("small-refuses-large", Yahtzee, SMALL, lambda d: 30 * (has_run(d, 4) > has_run(d, 5))),
    box(
        "small-misses-one-roll",
        Yahtzee,
        SMALL,
        lambda d: 30 * (has_run(d, 4) and sorted(d) != [1, 3, 4, 5, 6]),
        levels="game",
    ),
    box("large-any-five-faces", Yahtzee, LARGE, lambda d: 40 * (len(set(d)) == 5)),
    box("large-from-span", Yahtzee, LARGE, lambda d: 40 * (max(d) - min(d) == 4), levels="boxes"),
    box("large-pays-twenty", Yahtzee, LARGE, lambda d: 20 * has_run(d, 5)),
    box(
        "yahtzee-misses-ones",
        Yahtzee,
        "yahtzee",
        lambda d: 50 * (alike(d) == 5 and d[0] > 1),
        levels="boxes",
    ),
    box(
        "chance-zero-for-five-alike",
        Yahtzee,
        "chance",
        lambda d: sum(d) * (alike(d) < 5),
        "scorecard.box.chance",
    ),
    faulty(
        "upper-counts-four-at-most",
        Yahtzee,
        "scorecard.box.upper",
        upper=lambda _, d, face: face * min(d.count(face), 4),
    ),
    faulty(
        "fives-counted-not-summed",
        Yacht,
        "scorecard.box.upper",
        upper=lambda _, d, face: d.count(face) * (1 if face == 5 else face),
    ),
    ordering("small-assumes-sorted", Yahtzee, SMALL, lambda d: 30 * run_in(list(dict.fromkeys(d)))),
    ordering(
        "large-assumes-sorted", Yahtzee, LARGE, lambda d: 40 * (steps(d) == [1] * 4), levels="card"
    ),
    ordering(
        "house-assumes-grouped",
        Yahtzee,
        HOUSE,
        lambda d: 25 * (shape(d) == [3, 2] and d[0] == d[1] and d[3] == d[4]),
        levels="game",
    ),
    ordering("three-counts-middle-die", Yahtzee, THREE, lambda d: sum(d) * (d.count(d[2]) >= 3)),
    ordering("four-counts-first-die", Yahtzee, FOUR, lambda d: sum(d) * (d.count(d[0]) >= 4)),
    ordering(
        "large-misses-one-ordering",
        Yahtzee,
        LARGE,
        lambda d: 40 * (has_run(d, 5) and d != [4, 2, 6, 3, 5]),
        levels="boxes",
    ),
    ordering(
        "yahtzee-compares-the-ends",
        Yahtzee,
        "yahtzee",
        lambda d: 50 * (d[0] == d[4]),
        levels="boxes",
    ),
    ordering(
        "yatzy-last-pair-found",
        Yatzy,
        "one-pair",
        lambda d: next((2 * face for face in reversed(d) if d.count(face) >= 2), 0),
    ),
    box("yatzy-lower-pair", Yatzy, "one-pair", lambda d: 2 * min(faces_with(d, 2), default=0)),
    box(
        "yatzy-four-alike-two-pairs",
        Yatzy,
        "two-pairs",
        lambda d: best_set(d, 4) or Yatzy.two_pairs(None, d),
    ),
    box(
        "yatzy-house-not-two-pairs",
        Yatzy,
        "two-pairs",
        lambda d: 2 * sum(faces_with(d, 2)) * (shape(d) == [2, 2, 1]),
        levels="card",
    ),
    box("yatzy-three-sums-all", Yatzy, THREE, lambda d: sum(d) * (alike(d) >= 3)),
    box(
        "yatzy-four-counts-fifth",
        Yatzy,
        FOUR,
        lambda d: sum(d) if alike(d) == 5 else best_set(d, 4),
        levels="boxes",
    ),
    box("yatzy-small-any-five-run", Yatzy, SMALL, lambda d: 15 * has_run(d, 5)),
    box("yatzy-large-from-sum", Yatzy, LARGE, lambda d: 20 * (sum(d) == 20)),
    box("yatzy-house-pays-25", Yatzy, HOUSE, lambda d: 25 * (shape(d) == [3, 2])),
    box("yatzy-adds-pips", Yatzy, "yatzy", lambda d: (50 + sum(d)) * (alike(d) == 5)),
    box("yacht-five-alike-house", Yacht, HOUSE, lambda d: sum(d) * (shape(d) in ([3, 2], [5]))),
    box("yacht-exactly-four", Yacht, FOUR, lambda d: best_set(d, 4) * (alike(d) == 4)),
    box(
        "yacht-little-without-six",
        Yacht,
        "little-straight",
        lambda d: 30 * (has_run(d, 4) and 6 not in d),
        levels="game",
    ),
    box("yacht-big-pays-40", Yacht, "big-straight", lambda d: 40 * (sorted(d) == [2, 3, 4, 5, 6])),
    box("yacht-from-four-alike", Yacht, "yacht", lambda d: 50 * (alike(d) >= 4), levels="boxes"),
    box(
        "yacht-choice-of-distinct-faces",
        Yacht,
        "choice",
        lambda d: sum(set(d)),
        "scorecard.box.chance",
    ),
]
