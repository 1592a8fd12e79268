"""Keeps, rolls and boxes, numbered so that compiled loops can look them up."""

from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from proofs.shared.scores import DICE, FACES, SIDES, YAHTZEE_BOXES, Dice

Doubles = NDArray[np.float64]
Integers = NDArray[np.int64]

THRESHOLD, UPPER_BONUS, FURTHER_YAHTZEE = 63, 35, 100
FULL_VALUES = {"full-house": 25, "small-straight": 30, "large-straight": 40}

# Fewer dice come first, then lower faces. So of two equally good keeps, the later one is taken.
KEEPS = [keep for size in range(DICE + 1) for keep in combinations_with_replacement(FACES, size)]
KEEP_NUMBER = {keep: number for number, keep in enumerate(KEEPS)}
HANDS = [keep for keep in KEEPS if len(keep) == DICE]
KEEP_COUNT, HAND_COUNT = len(KEEPS), len(HANDS)
FIRST_HAND = KEEP_COUNT - HAND_COUNT
"""The keeps from this number on hold all five dice, and are the hands in order."""


def _with_one_more(keep: Dice) -> list[int]:
    return [KEEP_NUMBER[tuple(sorted((*keep, face)))] for face in FACES]


def _with_one_fewer(keep: Dice) -> list[int]:
    """Padded to one length with the empty keep, which is always allowed."""
    fewer = [KEEP_NUMBER[keep[:place] + keep[place + 1 :]] for place in range(len(keep))]
    return fewer + [0] * (DICE - len(fewer))


ONE_MORE = np.array([_with_one_more(keep) for keep in KEEPS[:FIRST_HAND]], np.uint16)
ONE_FEWER = np.array([_with_one_fewer(keep) for keep in KEEPS], np.uint16)

# The upper box of a face has the number face - 1.
BOXES = list(YAHTZEE_BOXES)
BOX_COUNT, UPPER_COUNT = len(BOXES), SIDES
YAHTZEE_BOX = BOXES.index("yahtzee")
LOWER_BITS = (1 << BOX_COUNT) - (1 << UPPER_COUNT)

POINTS = np.array([[box.score(hand) for hand in HANDS] for box in YAHTZEE_BOXES.values()], np.uint8)
"""By box and hand."""
MOST_POINTS = int(POINTS.max())
CAN_HOLD = np.array([np.isin(np.arange(MOST_POINTS + 1), row) for row in POINTS])
"""By box and points. A joker's full value is among a box's ordinary scores."""
FULL_VALUE = np.array([FULL_VALUES.get(name, 0) for name in BOXES])
"""By box: what a joker scores there in place of the ordinary score, or 0."""
FIVE_ALIKE_FACE = np.array([hand[0] if len(set(hand)) == 1 else 0 for hand in HANDS])
"""By hand: the face of its five alike, or 0."""
FIVE_ALIKE_HANDS = np.flatnonzero(FIVE_ALIKE_FACE)
UPPER_REACH = np.array(
    [
        sum(DICE * face for face in FACES if open_bits >> (face - 1) & 1)
        for open_bits in range(1 << UPPER_COUNT)
    ]
)
"""By the open upper boxes: the most that they can add."""
