"""The value of one scorecard turn with best play. Only integers come here, never rules."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations_with_replacement
from operator import itemgetter
from typing import NamedTuple

from dicerules.exact import Dice

Picker = Callable[[list[int]], tuple[int, ...]]


class TurnPayoffs(NamedTuple):
    """Turns that differ only in what their outcomes pay."""

    dice: int
    sides: int
    rolls: int
    menus: Sequence[Sequence[int]]
    """For each roll, in the order of `multisets`, the outcomes that the player may take."""
    payoffs: Sequence[tuple[int, ...]]
    """For each turn, what each outcome pays."""


def multisets(size: int, sides: int) -> list[Dice]:
    return list(combinations_with_replacement(range(1, sides + 1), size))


@cache
def lattice(dice: int, sides: int) -> tuple[list[Picker], list[tuple[int, Picker]]]:
    """Number the keeps, from whole rolls down to no dice, and link each to its neighbours."""
    keeps = [keep for size in range(dice, -1, -1) for keep in multisets(size, sides)]
    place = {keep: index for index, keep in enumerate(keeps)}
    larger: list[Picker] = []
    smaller: list[tuple[int, Picker]] = []
    for index, keep in enumerate(keeps):
        if len(keep) < dice:
            grown = [place[tuple(sorted((*keep, face)))] for face in range(1, sides + 1)]
            larger.append(itemgetter(*grown))
        if keep:
            shrunk = {place[keep[:gone] + keep[gone + 1 :]] for gone in range(len(keep))}
            smaller.append((index, itemgetter(index, *shrunk)))
    return larger, smaller[::-1]


def best_means(turns: TurnPayoffs) -> list[int]:
    """Each turn's expected payoff, times `sides ** (dice * rolls)`."""
    dice, sides, rolls, menus, _ = turns
    larger, smaller = lattice(dice, sides)
    # A turn throws at most dice * rolls dice, so at this scale every division is exact.
    scale = sides ** (dice * rolls)
    # With one index repeated, even a menu of one outcome is picked as a tuple.
    pickers = [itemgetter(menu[0], *menu) for menu in menus]
    means = []
    for payoffs in turns.payoffs:
        scaled = [payoff * scale for payoff in payoffs]
        worth = [max(pick(scaled)) for pick in pickers]
        for earlier_rolls in reversed(range(rolls)):
            # A keep is worth the mean of the keeps with one more die.
            for pick in larger:
                worth.append(sum(pick(worth)) // sides)
            if earlier_rolls:
                # A roll is worth the best keep within it. Keeping it all is as good as stopping.
                for index, pick in smaller:
                    worth[index] = max(pick(worth))
                del worth[len(menus) :]
        means.append(worth[-1])
    return means
