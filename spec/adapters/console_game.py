"""Yahtzee at the keyboard. It stands for your own script, which needs no change."""

import random

UPPER = ["ones", "twos", "threes", "fours", "fives", "sixes"]
FIXED = {"full-house": 25, "small-straight": 30, "large-straight": 40, "yahtzee": 50}
LOWER = ["three-of-a-kind", "four-of-a-kind", *FIXED, "chance"]


def points(dice: list[int], box: str, joker: bool) -> int:
    if box in UPPER:
        return sum(face for face in dice if UPPER[face - 1] == box)
    counts = sorted(dice.count(face) for face in set(dice))
    faces = "".join(map(str, sorted(set(dice))))
    fits = {
        "three-of-a-kind": counts[-1] >= 3,
        "four-of-a-kind": counts[-1] >= 4,
        "full-house": counts == [2, 3],
        "small-straight": "1234" in faces or "2345" in faces or "3456" in faces,
        "large-straight": faces in ("12345", "23456"),
        "yahtzee": counts == [5],
        "chance": True,
    }
    return FIXED.get(box, sum(dice)) if fits[box] or joker else 0


card: dict[str, int] = {}
extra = total = 0
while len(card) < 13:
    dice = [random.randint(1, 6) for _ in range(5)]
    rolls = 1
    while True:
        print("Dice:", *dice)
        words = input("Type keep and some faces, or a box: ").split() or [""]
        joker = len(set(dice)) == 1 and "yahtzee" in card
        groups = [[UPPER[dice[0] - 1]], LOWER, UPPER] if joker else [UPPER + LOWER]
        allowed = next(group for group in groups if set(group) - set(card))
        kept = [int(word) for word in words[1:] if word.isdigit()]
        if words[0] == "keep" and rolls < 3 and all(kept.count(k) <= dice.count(k) for k in kept):
            dice = kept + [random.randint(1, 6) for _ in range(5 - len(kept))]
            rolls += 1
        elif words[0] in allowed and words[0] not in card:
            break
        else:
            print("You cannot do that.")
    if joker and card["yahtzee"] == 50:
        extra += 100
    card[words[0]] = points(dice, words[0], joker)
    upper = sum(card.get(box, 0) for box in UPPER)
    total = sum(card.values()) + extra + (35 if upper >= 63 else 0)
    print("Total:", total)
