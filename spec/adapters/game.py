"""A Yahtzee scorecard with the forced joker. It stands for your own code."""

from collections import Counter

UPPER = ["ones", "twos", "threes", "fours", "fives", "sixes"]
FIXED = {"full-house": 25, "small-straight": 30, "large-straight": 40, "yahtzee": 50}
LOWER = ["three-of-a-kind", "four-of-a-kind", *FIXED, "chance"]


class IllegalMove(Exception):
    pass


def points(dice: list[int], box: str, joker: bool = False) -> int:
    if box in UPPER:
        face = UPPER.index(box) + 1
        return face * dice.count(face)
    counts = sorted(Counter(dice).values())
    faces = "".join(map(str, sorted(set(dice))))
    fits = {
        "three-of-a-kind": counts[-1] >= 3,
        "four-of-a-kind": counts[-1] >= 4,
        "full-house": counts == [2, 3],
        "small-straight": any(run in faces for run in ("1234", "2345", "3456")),
        "large-straight": faces in ("12345", "23456"),
        "yahtzee": counts == [5],
        "chance": True,
    }
    return FIXED.get(box, sum(dice)) if fits[box] or joker else 0


class Scorecard:
    def __init__(self) -> None:
        self.boxes: dict[str, int] = {}
        self.yahtzee_bonus = 0

    def open(self, boxes: list[str]) -> list[str]:
        return [box for box in boxes if box not in self.boxes]

    def fill(self, dice: list[int], box: str) -> None:
        joker = len(set(dice)) == 1 and "yahtzee" in self.boxes
        allowed = self.open(UPPER + LOWER)
        if joker:
            allowed = self.open([UPPER[dice[0] - 1]]) or self.open(LOWER) or allowed
        if box not in allowed:
            raise IllegalMove(f"{box} cannot be used")
        if joker and self.boxes["yahtzee"] == 50:
            self.yahtzee_bonus += 100
        self.boxes[box] = points(dice, box, joker)

    def total(self) -> int:
        upper = sum(self.boxes.get(box, 0) for box in UPPER)
        return sum(self.boxes.values()) + self.yahtzee_bonus + (35 if upper >= 63 else 0)
