"""Hog, Pig and SKUNK, sentence by sentence."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import combinations


@dataclass(frozen=True)
class RaceRules:
    family: str
    dice: int = 0
    wipe: str = "no"
    ending: str = "sudden-win"
    big: bool = False
    goal: int = 100
    sides: int = 6
    max_dice: int = 10
    bust_points: int = 0
    rounds: int = 5
    min_dice: int = 1
    no_dice: Callable | None = None
    sides_at: Callable | None = None
    adjust: Callable | None = None
    again: Callable | None = None
    must_roll: Callable | None = None


def boar_brawl(own, other):
    tens, ones = int(f"{other:02}"[-2]), int(str(own)[-1])
    return max(1, 3 * abs(tens - ones))


def factors(number):
    return [factor for factor in range(1, number + 1) if number % factor == 0]


def sus_fuss(own, other):
    if len(factors(own)) in (3, 4):
        while len(factors(own)) != 2:
            own += 1
    return own, other


def is_double(dice):
    return len(dice) == 2 and dice[0] == dice[1]


RACE_RULES = {
    "hog": RaceRules("hog", ending="equal-turns"),
    "hog-sudden-win": RaceRules("hog"),
    "busted-hog": RaceRules("hog", ending="equal-turns", wipe="three-or-more"),
    "cs61a-hog": RaceRules("hog", min_dice=0, bust_points=1, no_dice=boar_brawl, adjust=sus_fuss),
    "pig": RaceRules("pig", dice=1),
    "two-dice-pig": RaceRules("pig", dice=2, wipe="two-ones"),
    "big-pig": RaceRules("pig", dice=2, big=True),
    "skunk": RaceRules("skunk", dice=2, wipe="two-ones"),
}


def race_rules(name, **options):
    if "sus_fuss" in options:
        options["adjust"] = sus_fuss if options.pop("sus_fuss") else None
    if "doubles" in options:
        options["must_roll"] = {"roll-again": is_double}[options.pop("doubles")]
    return replace(RACE_RULES[name], **options)


def effect(rules, faces):
    """What a throw does: ("wipe", 0), ("bust", points) or ("score", points)."""
    ones = list(faces).count(1)
    if rules.big:
        if ones == 1:
            return "bust", 0
        if ones == 2:
            return "score", 25
        return "score", 2 * sum(faces) if faces[0] == faces[1] else sum(faces)
    wipes = {
        "no": False,
        "two-ones": ones == 2,
        "three-or-more": ones >= 3,
        "exactly-three": ones == 3,
    }
    if wipes[rules.wipe]:
        return "wipe", 0
    return ("bust", rules.bust_points) if ones else ("score", sum(faces))


def winners(totals):
    return [seat for seat, total in enumerate(totals) if total == max(totals)]


class RaceGame:
    """A whole game of Hog or Pig. `to_land` dice are in the air; otherwise `player` moves."""

    def __init__(self, rules, players):
        self.rules = rules
        self.totals = [0] * players
        self.turns = [0] * players
        self.player = 0
        self.turn_total = 0
        self.may_hold = False
        self.to_land = 0

    @property
    def own_and_other(self):
        assert len(self.totals) == 2
        return self.totals[self.player], self.totals[1 - self.player]

    @property
    def sides(self):
        """The totals stand still during a turn, so these are the dice that it started with."""
        if self.rules.sides_at:
            return self.rules.sides_at(*self.own_and_other)
        return self.rules.sides

    @property
    def reached(self):
        return any(total >= self.rules.goal for total in self.totals)

    @property
    def over(self):
        return self.reached and (self.rules.ending == "sudden-win" or len(set(self.turns)) == 1)

    def moves(self):
        if self.over or self.to_land:
            return set()
        if self.rules.family == "hog":
            counts = range(self.rules.min_dice, self.rules.max_dice + 1)
            return {("throw", count) for count in counts}
        return {("roll", None), ("hold", None)} if self.may_hold else {("roll", None)}

    def move(self, move):
        assert move in self.moves()
        verb, count = move
        if verb == "hold":
            self.end_turn(self.turn_total)
        elif count == 0:
            self.end_turn(self.rules.no_dice(*self.own_and_other) if self.rules.no_dice else 0)
        else:
            self.to_land = count if verb == "throw" else self.rules.dice

    def land(self, faces):
        assert len(faces) == self.to_land
        assert all(1 <= face <= self.sides for face in faces)
        self.to_land = 0
        kind, points = effect(self.rules, faces)
        if kind == "wipe":
            self.totals[self.player] = 0
        if kind == "score" and self.rules.family == "pig":
            self.turn_total += points
            obliged = self.rules.must_roll and self.rules.must_roll(tuple(sorted(faces)))
            self.may_hold = not obliged
        else:
            self.end_turn(points)

    def end_turn(self, points):
        self.totals[self.player] += points
        self.turn_total = 0
        self.may_hold = False
        if self.rules.adjust:
            own, other = self.rules.adjust(*self.own_and_other)
            self.totals[self.player], self.totals[1 - self.player] = own, other
        if self.rules.again and not self.reached and self.rules.again(*self.own_and_other):
            return  # A run of extra turns counts as one turn.
        self.turns[self.player] += 1
        self.player = (self.player + 1) % len(self.totals)


class SkunkGame:
    """A whole game of SKUNK. A move names everybody who sits."""

    def __init__(self, rules, players):
        self.rules = rules
        self.totals = [0] * players
        self.sides = rules.sides
        self.round = 0
        self.next_round()

    @property
    def over(self):
        return self.round > self.rules.rounds

    def next_round(self):
        self.round += 1
        self.standing = list(range(len(self.totals)))
        self.turn_total = 0
        self.to_land = 0 if self.over else 2

    def moves(self):
        if self.over or self.to_land:
            return set()
        sizes = range(len(self.standing) + 1)
        return {("sit", some) for size in sizes for some in combinations(self.standing, size)}

    def move(self, move):
        assert move in self.moves()
        for seat in move[1]:
            self.totals[seat] += self.turn_total
            self.standing.remove(seat)
        if self.standing:
            self.to_land = 2
        else:
            self.next_round()

    def land(self, faces):
        assert len(faces) == self.to_land
        kind, points = effect(self.rules, faces)
        if kind == "score":
            self.turn_total += points
            self.to_land = 0
            return
        if kind == "wipe":
            for seat in self.standing:
                self.totals[seat] = 0
        self.next_round()
