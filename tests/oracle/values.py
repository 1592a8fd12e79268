"""The chance to win a race for two, by value iteration in floats over every reachable position."""

from collections import Counter
from copy import copy
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, prod

from tests.oracle.races import RaceGame, effect, winners


@cache
def throws(rules, count, sides):
    """One throw for each different thing that the dice can do, with the chance of that thing."""
    examples, chances = {}, Counter()
    for faces in combinations_with_replacement(range(1, sides + 1), count):
        kind = effect(rules, faces), bool(rules.must_roll and rules.must_roll(faces))
        orders = factorial(count) // prod(map(factorial, Counter(faces).values()))
        chances[examples.setdefault(kind, faces)] += orders / sides**count
    return chances


def clone(game):
    twin = copy(game)
    twin.totals, twin.turns = list(game.totals), list(game.turns)
    return twin


def position(game):
    if game.over:
        return tuple(winners(game.totals))
    return *game.totals, game.player, game.turn_total, game.may_hold


def outcomes(game, move, margin):
    """The games that a move leads to, each with its chance."""
    game = clone(game)
    game.move(move)
    if not game.to_land:
        yield game, 1.0
        return
    for faces, chance in throws(game.rules, game.to_land, game.sides).items():
        after = clone(game)
        after.land(faces)
        own, other = after.own_and_other
        if after.turn_total and own + after.turn_total >= max(after.rules.goal, other) + margin:
            after.end_turn(after.turn_total)
        yield after, chance


def win_chance(rules, first=None, second=None, *, margin=60, tolerance=1e-13, sweeps=100_000):
    """The first player's chance to win, where a tie counts half.

    A strategy is a function from a `RaceGame` to one of its `moves()`, and must not look at
    `turns`. None is best play, which against a strategy is the best reply to it.

    A Pig turn is banked, even if another roll is obliged, once that would put the player `margin`
    past both the goal and the opponent. Every position starts at one half, so where play can go on
    for ever the answer is only one of several that fit the equations.
    """
    start = RaceGame(rules, 2)
    ends = {(0,): 1.0, (0, 1): 0.5, (1,): 0.0}
    numbers = {key: number for number, key in enumerate([*ends, position(start)])}
    games, equations = [start], []
    for game in games:
        strategy, choices = (first, second)[game.player], []
        for move in [strategy(game)] if strategy else sorted(game.moves()):
            chances = Counter()
            for after, chance in outcomes(game, move, margin):
                key = position(after)
                if key not in numbers:
                    numbers[key] = len(numbers)
                    games.append(after)
                chances[numbers[key]] += chance
            choices.append(list(chances.items()))
        equations.append((numbers[position(game)], (max, min)[game.player], choices))

    values = [*ends.values()] + [0.5] * len(games)
    for _ in range(sweeps):
        change = 0.0
        for number, best, choices in reversed(equations):
            value = best(sum(values[to] * chance for to, chance in choice) for choice in choices)
            change = max(change, abs(value - values[number]))
            values[number] = value
        if change < tolerance:
            return values[numbers[position(start)]]
    raise ArithmeticError(f"The values still move by {change} after {sweeps} sweeps.")
