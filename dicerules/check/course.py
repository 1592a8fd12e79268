"""The course of a race between turns: what follows once a turn's points are banked."""

from functools import lru_cache
from typing import NamedTuple

from dicerules.errors import InputError
from dicerules.rules import Effect, RaceRules
from dicerules.rules.game import highest_totals

MAX_GOAL = 1000
REMEMBERED_SEQUELS = 200_000


class TurnStart(NamedTuple):
    """The start of a turn of the player in `seat`, who has `own` points against `other`."""

    seat: int
    own: int
    other: int

    def __str__(self) -> str:
        return f"seat={self.seat} own={self.own} other={self.other}"


FIRST_TURN = TurnStart(0, 0, 0)


class GameOver(NamedTuple):
    half_wins: int
    """For the player who has just moved: 2 for a win, 1 for a shared win, 0 for a loss."""


class NextTurn(NamedTuple):
    start: TurnStart
    same_player: bool


OUTRIGHT_WIN = GameOver(half_wins=2)
SHARED_WIN = GameOver(half_wins=1)
LOSS = GameOver(half_wins=0)


class RaceCourse:
    """A race of one player or two. If it is `symmetric`, seat 0 stands for both seats."""

    def __init__(self, rules: RaceRules, players: int, symmetric: bool = False) -> None:
        if rules.goal > MAX_GOAL:
            raise InputError(f"The checker takes a goal of at most {MAX_GOAL:,}.")
        self.rules = rules
        self.players = players
        self.symmetric = symmetric
        # Many turns bank the same totals, and a house rule is slow to ask.
        self._remembered_sequel = lru_cache(REMEMBERED_SEQUELS)(self._sequel)

    def after(self, start: TurnStart, turn_total: int, effect: Effect) -> GameOver | NextTurn:
        """What follows a turn that ends at this turn total, with this effect."""
        banked = self.rules.total_after(start.own, turn_total, effect)
        return self._remembered_sequel(start.seat, banked, start.other)

    def is_over(self, start: TurnStart) -> bool:
        return self.rules.ends(self._totals_by_seat(*start), start.seat)

    def _totals_by_seat(self, seat: int, own: int, other: int) -> tuple[int, ...]:
        if self.players == 1:
            return (own,)
        return (own, other) if seat == 0 else (other, own)

    def _sequel(self, seat: int, banked: int, other: int) -> GameOver | NextTurn:
        totals = self.rules.adjusted(self._totals_by_seat(seat, banked, other), seat)
        next_seat = self.rules.player_after(totals, seat)
        if self.rules.ends(totals, next_seat):
            winners = highest_totals(totals)
            if seat not in winners:
                return LOSS
            return OUTRIGHT_WIN if len(winners) == 1 else SHARED_WIN
        next_own = totals[next_seat]
        next_other = sum(totals) - next_own
        listed_seat = 0 if self.symmetric else next_seat
        return NextTurn(TurnStart(listed_seat, next_own, next_other), next_seat == seat)
