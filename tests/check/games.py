"""Rule sets small enough for the naive solvers."""

from dataclasses import replace

from dicerules.rules import HOG, PIG, SKUNK, YAHTZEE, Box, throws

CARDS = replace(
    YAHTZEE,
    name="cards",
    boxes=(
        *YAHTZEE.boxes[1:3],
        Box("run", lambda dice: 7 * (len(set(dice)) == len(dice)), joker_points=9),
        Box("yahtzee", lambda dice: int(len(set(dice)) == 1)),
    ),
    dice=2,
    sides=3,
    upper_threshold=7,
    upper_bonus=11,
    yahtzee_bonus=5,
)
HOGLET = replace(HOG, name="hoglet", sides=3, max_dice=3, goal=5)
SUDDEN = replace(HOGLET, equal_turns=False)
PIGLET = replace(PIG, name="piglet", sides=3, goal=7)
POLECAT = replace(SKUNK, name="polecat", sides=3, rounds=3)
WIPING_PIGLET = replace(PIGLET, dice=2, wipes=throws.two_ones, goal=9)
