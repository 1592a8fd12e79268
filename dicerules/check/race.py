"""Hog and Pig, as a race of two or as solitaire. `ending` shows that the solution is unique."""

from abc import ABC, abstractmethod
from functools import partial
from typing import NamedTuple

from dicerules.check.appraisers import ListedPlay, appraiser_for
from dicerules.check.course import FIRST_TURN, GameOver, RaceCourse, TurnStart
from dicerules.check.ending import listed_turns_bound
from dicerules.check.reading import MAX_TOTAL, Certificate
from dicerules.check.verdict import Rejected, StartValue
from dicerules.progress import track
from dicerules.rules import Effect, RaceRules


class ListedTurn(NamedTuple):
    value: int
    play: ListedPlay


def check_race(rules: RaceRules, certificate: Certificate) -> StartValue:
    seats = _read_seats(certificate, players=2)
    symmetric = len(seats) == 1
    if symmetric and (rules.equal_turns or seats != ["best"]):
        raise Rejected("Missing states: one seat serves both only with a sudden win and best play.")
    return WinEquations(RaceCourse(rules, 2, symmetric), certificate, seats).check()


def check_solitaire(rules: RaceRules, certificate: Certificate) -> StartValue:
    seats = _read_seats(certificate, players=1)
    if rules.for_two:
        raise Rejected(f"Wrong rule set: {rules.name} looks at both totals, so needs two players.")
    return SolitaireEquations(RaceCourse(rules, 1), certificate, seats).check()


def _read_seats(certificate: Certificate, players: int) -> list[str]:
    seats = certificate.header.get("seats")
    if type(seats) is not list or not 1 <= len(seats) <= players:
        raise certificate.malformed("seats must list one seat, or in a race two")
    if any(kind not in ("best", "stated") for kind in seats):
        raise certificate.malformed('a seat must be "best" or "stated"')
    return seats


class RaceEquations(ABC):
    """The listed values, and the equation that each of them must meet.

    Every number is doubled on reading, so that half a win is a whole number.
    """

    highest_other: int

    def __init__(self, course: RaceCourse, certificate: Certificate, seats: list[str]) -> None:
        self.course = course
        self.certificate = certificate
        self.seats = seats
        header = certificate.header
        self.half = certificate.long(header.get("denominator"), "denominator", least=1)
        self.one = 2 * self.half
        self.tolerance = 2 * certificate.long(header.get("tolerance"), "tolerance")
        self.appraiser = appraiser_for(course)
        self.listed: dict[TurnStart, ListedTurn] = {}

    @abstractmethod
    def _worth_of_end(self, start: TurnStart, turn_total: int, effect: Effect) -> int:
        """What this end of a turn is worth to its player, who wants the highest mean."""

    @abstractmethod
    def _claimed_worth(self, start: TurnStart) -> int:
        """The mean worth of this turn's end, if the listed value is right."""

    def check(self) -> StartValue:
        self._read_lines()
        first_value = self._value(FIRST_TURN)
        bound = listed_turns_bound(self.appraiser, self.listed)
        chosen = [
            start for start in self.listed if self.certificate.chosen() or start == FIRST_TURN
        ]
        for start in track(chosen, "Checking the equations"):
            self._confirm_equation(start)
        return StartValue(
            numerator=first_value,
            denominator=self.one,
            states_checked=len(chosen),
            error=self.tolerance * bound,
            turns_bound=bound,
            stated_seats=tuple(seat for seat, kind in enumerate(self.seats) if kind == "stated"),
        )

    def _read_lines(self) -> None:
        certificate = self.certificate
        rules = self.course.rules
        # Only an adjustment can put a player at the goal before their own turn.
        highest_own = MAX_TOTAL if rules.adjust and rules.equal_turns else rules.goal - 1
        for seat, own, other, numerator, moves in certificate.rows(5):
            start = TurnStart(
                certificate.number(seat, "seat", 0, len(self.seats) - 1),
                certificate.number(own, "own", 0, highest_own),
                certificate.number(other, "other", 0, self.highest_other),
            )
            if self.course.is_over(start):
                raise certificate.malformed("a finished game cannot be listed")
            play = self.appraiser.read_moves(certificate, start, moves)
            value = 2 * certificate.long(numerator, "a value")
            certificate.add(self.listed, start, ListedTurn(value, play))

    def _value(self, start: TurnStart) -> int:
        try:
            return self.listed[start].value
        except KeyError:
            raise Rejected(f"Missing state: {start} can be reached.") from None

    def _confirm_equation(self, start: TurnStart) -> None:
        appraisal = self.listed[start].play(partial(self._worth_of_end, start))
        claimed = self._claimed_worth(start) * appraisal.scale
        slack = self.tolerance * appraisal.scale
        listed_moves_fit = abs(appraisal.listed - claimed) <= slack
        best_moves_fit = abs(appraisal.best - claimed) <= slack
        if self.seats[start.seat] == "best" and listed_moves_fit != best_moves_fit:
            raise Rejected(f"Worse move at {start}: other moves do better than those listed.")
        if not listed_moves_fit:
            raise Rejected(f"Wrong equation at {start}: the listed moves give another value.")


class WinEquations(RaceEquations):
    """A race of two. A value, and a worth, is the chance that the player whose turn it is wins."""

    highest_other = MAX_TOTAL

    def _worth_of_end(self, start: TurnStart, turn_total: int, effect: Effect) -> int:
        sequel = self.course.after(start, turn_total, effect)
        if isinstance(sequel, GameOver):
            return sequel.half_wins * self.half
        value = self._value(sequel.start)
        return value if sequel.same_player else self.one - value

    def _claimed_worth(self, start: TurnStart) -> int:
        return self._value(start)


class SolitaireEquations(RaceEquations):
    """One player. A value is the turns to the goal, and a worth is minus the turns to come."""

    highest_other = 0

    def _worth_of_end(self, start: TurnStart, turn_total: int, effect: Effect) -> int:
        sequel = self.course.after(start, turn_total, effect)
        return 0 if isinstance(sequel, GameOver) else -self._value(sequel.start)

    def _claimed_worth(self, start: TurnStart) -> int:
        turns_after_this_one = self._value(start) - self.one
        return -turns_after_this_one
