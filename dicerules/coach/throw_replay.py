"""Replay a record of Hog, Pig or SKUNK."""

from typing import NamedTuple

from dicerules.coach.records import Row
from dicerules.coach.replay import Replay
from dicerules.errors import InputError, brief
from dicerules.exact import Dice, dice_text
from dicerules.exact.dice import typed_faces
from dicerules.rules import (
    Hold,
    IllegalMove,
    Landed,
    RaceGame,
    RaceRules,
    Sit,
    SkunkGame,
    SkunkRules,
)
from dicerules.rules.throws import Effect

MAX_ROLLS = 1000
BANKING = "race.turn.bank"


def _throws(row: Row, rules: RaceRules | SkunkRules, sides: int) -> list[Dice]:
    """Each throw of the row. In Hog there is one, which may have no dice."""
    cell = row.cell("rolls")
    faces = () if cell == "0" else typed_faces(cell, sides)
    if not rules.roll_or_hold:
        return [tuple(sorted(faces))]
    if len(faces) % rules.dice:
        raise InputError(
            f"Each roll has {rules.dice} dice, but {brief(cell)} has {len(faces)} in all."
        )
    if len(faces) > MAX_ROLLS * rules.dice:
        raise InputError(f"A turn can have at most {MAX_ROLLS:,} rolls.")
    return [tuple(sorted(faces[at : at + rules.dice])) for at in range(0, len(faces), rules.dice)]


def _rule_of_points(rules: RaceRules | SkunkRules, throws: list[Dice]) -> str:
    """The rule of the throw that ended the turn, or else of the first with dice all alike."""
    last = throws[-1]
    if last and rules.effect(last).kind != "score":
        return rules.rule_of_throw(last)
    return rules.rule_of_throw(next((dice for dice in throws if len(set(dice)) == 1), last))


def _rule_of_total(
    rules: RaceRules | SkunkRules, row: Row, throws: list[Dice], before: int, after: int
) -> str:
    if after > before:
        return BANKING
    if before and row.cell("runningtotal") == "0":
        return rules.rule_of_throw(throws[-1], mistaken_for_wipe=True)
    return _rule_of_points(rules, throws)


class RaceReplay(Replay[RaceGame]):
    def _play(self, rows: list[Row]) -> None:
        for row in rows:
            with self._reading(row):
                self._give_turn_to(row)
                self._turn(row)

    def _throw_all(self, row: Row, throws: list[Dice]) -> None:
        rules = self.game.rules
        for number, dice in enumerate(throws):
            if number and not self.game.has_rolled:
                earlier = throws[number - 1]
                reason = f"A roll of {dice_text(earlier)} had ended the turn."
                raise IllegalMove(rules.rule_of_throw(earlier), reason)
            self._apply_for_mover(row, self.game.move_to_throw(len(dice)))
            if dice:
                self._apply_for_mover(row, Landed(dice))
        if not throws or (self.game.has_rolled and row.cell("points")):
            self._apply_for_mover(row, Hold())

    def _turn(self, row: Row) -> None:
        start = self.game
        throws = _throws(row, start.rules, start.sides)
        if not row.cell("points"):
            self._refuse_unless_last(row, "points")
        try:
            self._throw_all(row, throws)
        except IllegalMove:
            turn_goes_on = self.game is start or self.game.has_rolled
            if turn_goes_on and not start.over:
                self.game = start.after_turn(Effect("score", self._recorded_points(row)))
            raise
        self._check_numbers(row, throws, start)

    def _check_numbers(self, row: Row, throws: list[Dice], start: RaceGame) -> None:
        rules = start.rules
        before = start.own
        after = self.game.totals[start.player]
        effects = [rules.effect(dice) for dice in throws if dice]
        *earlier, last = effects or [rules.no_dice_effect(start.own, start.other)]
        banked = rules.total_after(before, sum(effect.points for effect in earlier), last)
        # The turn's own score, or the whole change in the total.
        scored = 0 if last.kind == "wipe" else banked - before
        self._compare(row, "points", _rule_of_points(rules, throws), scored, after - before)
        if not self.breaches:
            rule = _rule_of_total(rules, row, throws, before, after)
            if rules.adjust and (after != banked or row.cell("points") == str(scored)):
                rule = rules.rule_of_field("adjust")
            self._compare(row, "runningtotal", rule, after)


class _Stand(NamedTuple):
    """One player's row of a round, and the throws that they stood for."""

    row: Row
    throws: list[Dice]


class SkunkReplay(Replay[SkunkGame]):
    def _play(self, rows: list[Row]) -> None:
        players = len(self.names)
        for first in range(0, len(rows), players):
            self._round(rows[first : first + players])

    def _stands(self, rows: list[Row]) -> dict[int, _Stand]:
        rules = self.game.rules
        stands = {}
        for usual_seat, row in enumerate(rows):
            with self._reading(row):
                if not row.cell("points") and rows[-1] is not self._last_row:
                    self._refuse_unless_last(row, "points")
                stands[self._seat_of(row, usual_seat)] = _Stand(
                    row, _throws(row, rules, rules.sides)
                )
        if len(stands) < len(self.names):
            raise InputError(f"Row {rows[0].number}: a round needs one row for each player.")
        return stands

    def _round(self, rows: list[Row]) -> None:
        """Each row holds the rolls that one player stood for, so all agree as far as they go."""
        start = self.game
        stands = self._stands(rows)
        longest = max(stands.values(), key=lambda stand: len(stand.throws))
        agreeing = {}
        for seat, (row, throws) in stands.items():
            if throws and throws == longest.throws[: len(throws)]:
                agreeing[seat] = stands[seat]
            else:
                rule = "skunk.round.roll" if throws else "skunk.round.start"
                self._breach(row, rule, f"These are not the rolls of row {longest.row.number}.")
        with self._reading(longest.row):
            self._roll_and_sit(longest.throws, stands)
        if not start.over:
            for seat, stand in agreeing.items():
                with self._reading(stand.row):
                    self._check_numbers(stand, start.totals[seat], self.game.totals[seat])

    def _roll_and_sit(self, throws: list[Dice], stands: dict[int, _Stand]) -> None:
        rounds_before = self.game.rounds_played
        row_numbers = {seat: stand.row.number for seat, stand in stands.items()}
        for count, dice in enumerate(throws, start=1):
            if self.game.rounds_played > rounds_before:
                rule = self.game.rules.rule_of_throw(throws[count - 2])
                raise IllegalMove(rule, "A roll had ended the round.")
            self._apply(Landed(dice), row_numbers)
            leaving = [seat for seat, stand in stands.items() if max(len(stand.throws), 1) == count]
            # A player whose points are still empty has not yet chosen.
            all_chose = all(stands[seat].row.cell("points") for seat in leaving)
            if not self.game.in_the_air and not self.game.over and all_chose:
                self._apply(Sit(tuple(leaving)), row_numbers)

    def _check_numbers(self, stand: _Stand, before: int, after: int) -> None:
        rules = self.game.rules
        row, throws = stand
        scored = 0 if rules.effect(throws[-1]).kind == "wipe" else after - before
        self._compare(row, "points", _rule_of_points(rules, throws), scored, after - before)
        if not self.breaches:
            rule = _rule_of_total(rules, row, throws, before, after)
            self._compare(row, "runningtotal", rule, after)
