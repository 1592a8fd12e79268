"""Hog, Pig and SKUNK, sentence by sentence."""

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


RACE_RULES = {
    "hog": RaceRules("hog", ending="equal-turns"),
    "hog-sudden-win": RaceRules("hog"),
    "busted-hog": RaceRules("hog", ending="equal-turns", wipe="three-or-more"),
    "pig": RaceRules("pig", dice=1),
    "two-dice-pig": RaceRules("pig", dice=2, wipe="two-ones"),
    "big-pig": RaceRules("pig", dice=2, big=True),
    "skunk": RaceRules("skunk", dice=2, wipe="two-ones"),
}


def race_rules(name, **options):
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
        self.has_rolled = False
        self.to_land = 0

    @property
    def over(self):
        reached = any(total >= self.rules.goal for total in self.totals)
        return reached and (self.rules.ending == "sudden-win" or len(set(self.turns)) == 1)

    def moves(self):
        if self.over or self.to_land:
            return set()
        if self.rules.family == "hog":
            return {("throw", count) for count in range(1, self.rules.max_dice + 1)}
        return {("roll", None), ("hold", None)} if self.has_rolled else {("roll", None)}

    def move(self, move):
        assert move in self.moves()
        verb, count = move
        if verb == "hold":
            self.end_turn(self.turn_total)
        else:
            self.to_land = count if verb == "throw" else self.rules.dice

    def land(self, faces):
        assert len(faces) == self.to_land
        self.to_land = 0
        kind, points = effect(self.rules, faces)
        if kind == "wipe":
            self.totals[self.player] = 0
        if kind == "score" and self.rules.family == "pig":
            self.turn_total += points
            self.has_rolled = True
        else:
            self.end_turn(points)

    def end_turn(self, points):
        self.totals[self.player] += points
        self.turns[self.player] += 1
        self.player = (self.player + 1) % len(self.totals)
        self.turn_total = 0
        self.has_rolled = False


class SkunkGame:
    """A whole game of SKUNK. A move names everybody who sits."""

    def __init__(self, rules, players):
        self.rules = rules
        self.totals = [0] * players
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
