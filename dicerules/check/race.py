"""Hog and Pig, as a race of two or as solitaire. `ending` shows that the solution is unique."""

import re
from functools import partial
from typing import Any, NamedTuple

from dicerules.check.ending import turns_bound
from dicerules.check.reading import MAX_TOTAL, Certificate
from dicerules.check.throws import one_throw, roll_or_hold, throws_of
from dicerules.check.verdict import Finding, Rejected
from dicerules.progress import track
from dicerules.rules import Effect, RaceRules
from dicerules.rules.game import highest_totals, next_player


class State(NamedTuple):
    seat: int
    own: int
    other: int

    def __str__(self) -> str:
        return f"seat={self.seat} own={self.own} other={self.other}"


START = State(0, 0, 0)


def check_race(rules: RaceRules, certificate: Certificate, players: int) -> Finding:
    # Every number is doubled on reading, so that half a win is a whole number.
    one = 2 * certificate.long(certificate.header.get("denominator"), "denominator", least=1)
    tolerance = 2 * certificate.long(certificate.header.get("tolerance"), "tolerance")
    seats = _seats(rules, certificate, players)
    bound, throws = turns_bound(rules, players), throws_of(rules)
    table = _read(rules, certificate, players, len(seats))

    def value(state: State) -> int:
        if state not in table:
            raise Rejected(f"Missing state: {state} can be reached.")
        return table[state][0]

    def in_solitaire(state: State, turn_total: int, effect: Effect) -> int:
        """Minus the turns to come, so that here too the best move has the highest worth."""
        own = rules.total_after(state.own, turn_total, effect)
        return 0 if rules.ends((own,), 0) else -value(State(0, own, 0))

    def in_race(state: State, turn_total: int, effect: Effect) -> int:
        own = rules.total_after(state.own, turn_total, effect)
        totals = (state.other, own) if state.seat else (own, state.other)
        following = next_player(state.seat, players)
        if rules.ends(totals, following):
            winners = highest_totals(totals)
            return one // len(winners) if state.seat in winners else 0
        # A symmetric race lists only seat 0, which stands for both.
        return one - value(State(following % len(seats), state.other, own))

    start = value(START)
    work = [state for state in table if certificate.chosen() or state == START]
    for state in track(work, "Checking the equations"):
        numerator, moves = table[state]
        worth = partial(in_race if players == 2 else in_solitaire, state)
        if rules.roll_or_hold:
            turn = roll_or_hold(throws[rules.dice], worth, moves)
        else:
            turn = one_throw(throws, worth, moves)
        # In solitaire, value = one turn + the turns to come = one - the mean worth.
        claimed = (numerator if players == 2 else one - numerator) * turn.scale
        slack = tolerance * turn.scale
        listed_fits, best_fits = (abs(mean - claimed) <= slack for mean in (turn.listed, turn.best))
        if seats[state.seat] == "best" and listed_fits != best_fits:
            raise Rejected(f"Worse move at {state}: other moves do better than those listed.")
        if not listed_fits:
            raise Rejected(f"Wrong equation at {state}: the listed moves give another value.")
    stated = tuple(seat for seat, kind in enumerate(seats) if kind == "stated")
    return Finding(start, one, len(work), tolerance * bound, bound, stated)


def _seats(rules: RaceRules, certificate: Certificate, players: int) -> list[str]:
    seats = certificate.header.get("seats")
    if type(seats) is not list or not 1 <= len(seats) <= players:
        raise certificate.malformed("seats must list one seat, or in a race two")
    if any(kind not in ("best", "stated") for kind in seats):
        raise certificate.malformed('a seat must be "best" or "stated"')
    if len(seats) < players and (rules.equal_turns or seats != ["best"]):
        raise Rejected("Missing states: one seat serves both only with a sudden win and best play.")
    return seats


def _read(
    rules: RaceRules, certificate: Certificate, players: int, seats: int
) -> dict[State, tuple[int, Any]]:
    table: dict[State, tuple[int, Any]] = {}
    for seat, own, other, numerator, moves in certificate.rows(5):
        certificate.number(seat, "seat", 0, seats - 1)
        certificate.number(own, "own", 0, rules.goal - 1)
        certificate.number(other, "other", 0, MAX_TOTAL if players == 2 else 0)
        if rules.ends((other, own) if seat else (own, other), seat):
            raise certificate.malformed("a finished game cannot be listed")
        needed = rules.goal - own
        if not rules.roll_or_hold:
            certificate.number(moves, "the number of dice", 1, rules.max_dice)
        elif type(moves) is not str or len(moves) != needed or not re.fullmatch("r[rh]*", moves):
            raise certificate.malformed(f"moves must be {needed} letters, r or h, the first one r")
        entry = 2 * certificate.long(numerator, "a value"), moves
        certificate.add(table, State(seat, own, other), entry)
    return table
