"""One-turn odds by brute force: every ordered roll, and every subset as a keep."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

from tests.oracle.cards import subsets
from tests.oracle.races import effect


@cache
def rolls(count, sides=6):
    """The chance of each sorted roll, from counting the ordered ones."""
    ordered = product(range(1, sides + 1), repeat=count)
    ways = Counter(tuple(sorted(roll)) for roll in ordered)
    return {roll: Fraction(number, sides**count) for roll, number in ways.items()}


@cache
def after_keeping(kept, count=5, sides=6):
    return {tuple(sorted(kept + new)): p for new, p in rolls(count - len(kept), sides).items()}


def mean(chances):
    return sum(value * p for value, p in chances.items())


def mapped(chances, function):
    result = Counter()
    for outcome, p in chances.items():
        result[function(outcome)] += p
    return dict(result)


class BestTurn:
    """The highest mean of `payoff(final dice)`, over all ways of keeping."""

    def __init__(self, payoff, count=5, sides=6):
        self.payoff, self.count, self.sides = payoff, count, sides
        self.showing = cache(self.showing)
        self.keeping = cache(self.keeping)

    def showing(self, dice, rolls_left):
        if rolls_left == 0:
            return Fraction(self.payoff(dice))
        return max(self.keeping(kept, rolls_left) for kept in subsets(dice))

    def keeping(self, kept, rolls_left):
        chances = after_keeping(kept, self.count, self.sides)
        return sum(p * self.showing(dice, rolls_left - 1) for dice, p in chances.items())


def stated_turn(keep, rolls_left, kept=(), count=5, sides=6):
    """The final dice when `keep(dice, rolls left)` chooses what stays."""
    chances = after_keeping(kept, count, sides)
    for left in range(rolls_left - 1, 0, -1):
        following = Counter()
        for dice, p in chances.items():
            for new, q in after_keeping(tuple(sorted(keep(dice, left))), count, sides).items():
                following[new] += p * q
        chances = dict(following)
    return chances


def hog_turn(rules, count, banked=0):
    """The change in the player's total from one throw."""

    def change(faces):
        kind, points = effect(rules, faces)
        return -banked if kind == "wipe" else points

    return mapped(rolls(count, rules.sides), change)


def pig_turn(rules, holds, banked=0):
    """The change in the player's total when `holds(turn total, rolls made)` says when to stop."""
    assert rules.must_roll is None, "Obliged rolls give a turn no longest length."
    result = Counter()
    rolling, made = {0: Fraction(1)}, 0
    while rolling:
        following, made = Counter(), made + 1
        for (total, p), (faces, q) in product(
            rolling.items(), rolls(rules.dice, rules.sides).items()
        ):
            kind, points = effect(rules, faces)
            if kind != "score":
                result[-banked if kind == "wipe" else 0] += p * q
            elif holds(total + points, made):
                result[total + points] += p * q
            else:
                following[total + points] += p * q
        rolling = following
    return dict(result)
