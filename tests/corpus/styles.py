"""Correct Yahtzees that share no code with `scorecard`, and look as unlike it as they can."""

import random
import sys
from types import SimpleNamespace
from typing import NamedTuple

NAMES = [
    *("ones", "twos", "threes", "fours", "fives", "sixes", "three-of-a-kind", "four-of-a-kind"),
    *("full-house", "small-straight", "large-straight", "yahtzee", "chance"),
]


def row_of(counts, joker=False):
    """All 13 scores, as floats, from how many dice show each face."""
    upper = [float(face * count) for face, count in enumerate(counts, 1)]
    pips, most = sum(upper), max(counts)
    present = "".join("x" if count else "." for count in counts)
    return [
        *upper,
        pips * (most >= 3),
        pips * (most >= 4),
        25.0 * (joker or (most == 3 and 2 in counts)),
        30.0 * (joker or "xxxx" in present),
        40.0 * (joker or "xxxxx" in present),
        50.0 * (most == 5),
        pips,
    ]


class Sheet(NamedTuple):
    used: int = 0
    upper: float = 0.0
    points: float = 0.0
    fifty: bool = False


def after(sheet, counts, slot):
    """The next sheet. The upper bonus arrives with the sixth upper box."""
    if sheet.used >> slot & 1:
        raise KeyError(slot)
    joker = 5 in counts and bool(sheet.used >> 11 & 1)
    if joker:
        own = counts.index(5)
        wanted = next(mask for mask in (1 << own, 0x1FC0, 0x3F) if mask & ~sheet.used)
        if not wanted >> slot & 1:
            raise PermissionError(slot)
    gain = row_of(counts, joker)[slot]
    used, upper = sheet.used | 1 << slot, sheet.upper + gain * (slot < 6)
    bonuses = 100 * (joker and sheet.fifty) + 35 * (slot < 6 and used & 63 == 63 and upper >= 63)
    return Sheet(
        used, upper, sheet.points + gain + bonuses, sheet.fifty or (slot, gain) == (11, 50)
    )


def immutable_counts():
    """Dice as counts, floats for points, immutable sheets and built-in exceptions."""

    def counted(dice):
        return tuple(list(dice).count(face) for face in range(1, 7))

    def fill(history, dice, box):
        history.append(after(history[-1], counted(dice), NAMES.index(box)))
        return history[-1].points

    return SimpleNamespace(
        REFUSALS=(KeyError, PermissionError),
        score=lambda dice, box: row_of(counted(dice))[NAMES.index(box)],
        new_game=lambda: [Sheet()],
        fill=fill,
    )


class TableError(RuntimeError):
    pass


class NoRollsLeft(TableError):
    pass


class WrongCategory(TableError):
    pass


def value(dice, name, wild=False):
    a, b, c, d, e = sorted(dice)
    run = "".join(map(str, sorted(set(dice))))
    match name:
        case "three-of-a-kind":
            return sum(dice) if a == c or b == d or c == e else 0
        case "four-of-a-kind":
            return sum(dice) if a == d or b == e else 0
        case "full-house":
            return 25 if wild or (a == b != d == e and c in (a, e)) else 0
        case "small-straight":
            return 30 if wild or "1234" in run or "2345" in run or "3456" in run else 0
        case "large-straight":
            return 40 if wild or run in ("12345", "23456") else 0
        case "yahtzee":
            return 50 if a == e else 0
        case "chance":
            return sum(dice)
    return sum(die for die in dice if NAMES[die - 1] == name)


class Table:
    """A chatty console game that rolls its own dice, and adds the upper bonus when all is over."""

    def __init__(self, seats):
        self.pads = [dict.fromkeys(NAMES) for _ in range(seats)]
        self.chips = [0] * seats
        self.turn = 0
        self.cup = [0] * 5
        self.left = 3

    @property
    def seat(self):
        return self.turn % len(self.pads)

    @property
    def finished(self):
        return self.turn == 13 * len(self.pads)

    def shake(self, held):
        if self.finished or not self.left:
            raise NoRollsLeft
        self.cup = [
            die if place in held else random.choice([1, 2, 3, 4, 5, 6])
            for place, die in enumerate(self.cup)
        ]
        self.left -= 1
        print("You rolled", self.cup)

    def mark(self, name):
        pad = self.pads[self.seat]
        if self.left == 3 or pad[name] is not None:
            raise WrongCategory(name)
        wild = len(set(self.cup)) == 1 and pad["yahtzee"] is not None
        if wild:
            own = NAMES[self.cup[0] - 1]
            if pad[own] is None and name != own:
                raise WrongCategory(name)
            if pad[own] is not None and name in NAMES[:6] and None in map(pad.get, NAMES[6:]):
                raise WrongCategory(name)
            self.chips[self.seat] += pad["yahtzee"] == 50
        pad[name] = value(self.cup, name, wild)
        print("refused? no:", name, pad[name], file=sys.stderr if wild else sys.stdout)
        self.turn, self.cup, self.left = self.turn + 1, [0] * 5, 3

    def standings(self):
        return tuple(
            sum(filter(None, pad.values()))
            + 100 * chips
            + (35 if self.finished and sum(pad[name] for name in NAMES[:6]) > 62 else 0)
            for pad, chips in zip(self.pads, self.chips, strict=True)
        )


def chatty_table():
    def fill(table, dice, box):
        table.cup, table.left = list(dice), 0
        table.mark(box)
        return table.standings()[0]

    def roll(table, keep, dice):
        from dicerules.verify import scripted

        free, held = list(table.cup), []
        for face in keep:
            held.append(free.index(face))
            free[held[-1]] = None
        with scripted(dice):
            table.shake(held)
        return tuple(table.cup)

    def winners(table):
        if not table.finished:
            return None
        totals = table.standings()
        return [seat for seat, total in enumerate(totals) if total == max(totals)]

    return SimpleNamespace(
        REFUSALS=(TableError, ValueError),
        score=value,
        new_game=lambda: Table(1),
        fill=fill,
        start=Table,
        roll=roll,
        take=Table.mark,
        totals=Table.standings,
        player=lambda table: table.seat,
        winners=winners,
    )
