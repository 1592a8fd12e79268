"""Tiny, slow solvers that write certificates by playing the rules' own state machines."""

import json
from copy import deepcopy
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from itertools import product
from math import lcm

from dicerules.exact import sub_multisets
from dicerules.rules import Hold, RaceGame, Roll, Sit, SkunkGame, Throw, parse_card


@dataclass
class Document:
    header: dict
    rows: list

    def copy(self):
        return deepcopy(self)

    def lines(self):
        return [self.header, *self.rows, {"end": len(self.rows)}]

    def bytes(self):
        return "".join(json.dumps(line) + "\n" for line in self.lines()).encode()

    @property
    def value(self):
        return Fraction(*(int(part, 16) for part in self.header["value"]))


def hexed(number):
    assert number.denominator == 1
    return f"{int(number):x}"


def plus(text, units):
    return hexed(int(text, 16) + units)


def header(rules, game, value, **more):
    pair = [hexed(value.numerator), hexed(value.denominator)]
    common = {"format": "dicerules-certificate", "version": 1, "rules": rules.name}
    return {**common, "game": game, "value": pair, **more}


@cache
def landings(game):
    outcomes = game.chance_outcomes()
    return [(Fraction(n, outcomes.total), game.apply(o)) for o, n in outcomes.weights.items()]


@cache
def scorecard(rules, start=""):
    known = {}

    def to_come(card):
        bits = sum(1 << i for i, points in enumerate(card.entries) if points is None)
        upper = min(card.upper_total, rules.upper_threshold) if rules.upper_bonus else 0
        key = bits, int(card.yahtzee_scored), upper
        if bits and key not in known:
            known[key] = turn(card)
        return known.get(key, Fraction(0))

    def turn(card):
        @cache
        def throw(kept, left):
            new = list(product(range(1, rules.sides + 1), repeat=rules.dice - len(kept)))
            return sum(showing(tuple(sorted(kept + d)), left - 1) for d in new) / len(new)

        @cache
        def showing(dice, left):
            if left:
                return max(showing(dice, 0), *(throw(k, left) for k in sub_multisets(dice)))
            cards = [card.fill(dice, name) for name in card.scores(dice)]
            return max(after.total - card.total + to_come(after) for after in cards)

        return throw((), rules.rolls)

    card = parse_card(rules, start)
    value = card.total + to_come(card)
    lines = {}
    for bits, scored, upper in sorted(known, key=lambda key: (key[0].bit_count(), key)):
        unit = rules.sides ** (rules.dice * rules.rolls * bits.bit_count())
        lines.setdefault((bits, scored), {})[str(upper)] = hexed(known[bits, scored, upper] * unit)
    rows = [[*line, values] for line, values in lines.items()]
    return Document(header(rules, "scorecard", value, start=start), rows)


def solve_linear(equations):
    """Solve x[s] = sum(c * x[t]), where the key None holds the constant."""
    for state, row in equations.items():
        rest = 1 - row.pop(state, 0)
        row.update({key: c / rest for key, c in row.items()})
        for other in equations.values():
            if factor := other.pop(state, 0):
                for key, c in row.items():
                    other[key] = other.get(key, 0) + factor * c
    return {state: Fraction(row.get(None, 0)) for state, row in equations.items()}


@cache
def race(rules, seats=("best", "best"), players=2, habit=None):
    """Find moves by iterating in floats, then solve for their values exactly.

    A stated seat follows `habit`: a number of dice, or a turn total at which to hold.
    """

    @cache
    def form(game, mover):
        """A state between turns as (constant, sign, state): its worth to the player who moved."""
        if game.over:
            winners = game.result().winners
            return Fraction(mover in winners, len(winners)) * (players - 1), 0, None
        state = (game.player % len(seats), game.own, game.other)
        if players == 2 and game.player == mover:
            return 0, 1, state
        return players - 1, -1, state

    def opening(state):
        seat, own, other = state
        return RaceGame(rules, ((other, own) if seat else (own, other))[:players], seat)

    def choices(game):
        if Hold() in game.legal_moves() and game.own + game.turn_total >= rules.goal:
            result = game.apply(Hold()).result()
            if result and result.winners == (game.player,):
                return (Hold(),)
        return game.legal_moves()

    def merged(game):
        """To an obliged player, all turn totals with the goal in hand are alike."""
        if game.must_roll:
            return replace(game, turn_total=min(game.turn_total, rules.goal - game.own))
        return game

    def outcomes(game, move):
        after = game.apply(move)
        ends = landings(after) if after.in_the_air else [(Fraction(1), after)]
        ends = [(p, merged(g) if g.has_rolled else form(g, game.player)) for p, g in ends]
        # A roll that changes nothing is as good as never made.
        leaving = sum(p for p, g in ends if g != game)
        return [(p / leaving, g) for p, g in ends if g != game]

    @cache
    def plans(game):
        """Each move, with what can follow it: a later point in the turn, or a form."""
        return {move: outcomes(game, move) for move in choices(game)}

    def habitual(game):
        if not rules.roll_or_hold:
            return Throw(habit)
        return choices(game)[-1 if game.turn_total >= habit else 0]

    def best(game, seen):
        if type(game) is tuple:
            return game[0] + (game[1] and game[1] * guess.setdefault(game[2], 0.5))
        if game not in seen:
            worth = {
                move: sum(float(p) * best(g, seen) for p, g in ends)
                for move, ends in plans(game).items()
            }
            stated = seats[game.player] == "stated"
            chosen[game] = habitual(game) if stated else max(worth, key=worth.get)
            seen[game] = worth[chosen[game]]
        return seen[game]

    def expand(game, chance, row):
        if type(game) is tuple:
            row[None] = row.get(None, 0) + chance * game[0]
            row[game[2]] = row.get(game[2], 0) + chance * game[1]
        else:
            for p, after in plans(game)[chosen[game]]:
                expand(after, chance * p, row)
        return row

    guess, chosen, before = {(0, 0, 0): 0.5}, {}, {}
    while len(before) < len(guess) or any(abs(guess[s] - before[s]) > 1e-7 for s in before):
        before = dict(guess)
        for state in sorted(before, key=sum, reverse=True):
            worth = best(opening(state), {})
            guess[state] = worth if players == 2 else 1 - worth
    sign = 1 if players == 2 else -1
    values = solve_linear(
        {s: expand(opening(s), Fraction(sign), {None: Fraction(2 - players)}) for s in guess}
    )

    def moves(state):
        game = opening(state)
        if not rules.roll_or_hold:
            return chosen[game].count
        free = [replace(game, turn_total=t, has_rolled=True) for t in range(1, 4 * rules.goal)]
        letters = "".join("r" if chosen.get(g) == Roll() else "h" for g in free)
        choosing = [g.turn_total for g in free if g in chosen and len(choices(g)) == 2]
        length = max(rules.goal - game.own, max(choosing, default=0) + 1)
        return f"r{letters}"[:length]

    unit = lcm(*(value.denominator for value in values.values()))
    rows = [[*state, hexed(value * unit), moves(state)] for state, value in values.items()]
    more = {"denominator": hexed(unit), "tolerance": "0", "seats": list(seats)}
    return Document(
        header(rules, ("solitaire", "race")[players - 1], values[0, 0, 0], **more), rows
    )


def rounded(document, bits, tolerance):
    """An exact race certificate, rounded down to so many binary places."""
    document = document.copy()
    unit = int(document.header["denominator"], 16)
    for row in document.rows:
        row[3] = hexed((int(row[3], 16) << bits) // unit)
    value = [document.rows[0][3], hexed(1 << bits)]
    document.header |= {"value": value, "denominator": value[1], "tolerance": hexed(tolerance)}
    return document


@cache
def skunk(rules, limits):
    """Best play among those that sit from turn total `limits[played]` on."""
    known = {}

    @cache
    def worth(game):
        if game.over:
            return Fraction(game.totals[0])
        if not game.in_the_air:
            may_roll = game.turn_total < limits[game.rounds_played]
            return max(worth(game.apply(move)) for move in [Sit((0,)), Sit(())][: 1 + may_roll])
        value = sum(p * worth(after) for p, after in landings(game))
        if game.turn_total == 0:
            known[game.rounds_played, game.totals[0]] = value
        return value

    value = worth(SkunkGame.round_of(rules, 0, (0,)))
    unit = lcm(*(each.denominator for each in known.values()))
    rows = [[*state, hexed(each * unit)] for state, each in sorted(known.items())]
    return Document(header(rules, "skunk", value, denominator=hexed(unit)), rows)
