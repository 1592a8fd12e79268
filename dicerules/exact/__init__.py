"""Dice, exact distributions, and exact values and how they print."""

from dicerules.exact.dice import D6, Dice, dice_text, die, parse_dice, sub_multisets
from dicerules.exact.distribution import Distribution
from dicerules.exact.pools import count_of, largest_set, longest_straight, rolls, sum_of
from dicerules.exact.printing import as_json, decimal, fraction, one_in, show
from dicerules.exact.ranking import Option, Ranking
from dicerules.exact.values import Enclosure, ratio

__all__ = [
    "D6",
    "Dice",
    "Distribution",
    "Enclosure",
    "Option",
    "Ranking",
    "as_json",
    "count_of",
    "decimal",
    "dice_text",
    "die",
    "fraction",
    "largest_set",
    "longest_straight",
    "one_in",
    "parse_dice",
    "ratio",
    "rolls",
    "show",
    "sub_multisets",
    "sum_of",
]
