"""A second solver for the whole game of Yahtzee, from the prose of the rules and none of the code.

Read `tables` first, then `turn`, then `game`. It works in doubles, and `rounding` turns each
result into an enclosure.
"""
