"""Replay a record of a game on a card."""

from dataclasses import replace
from functools import lru_cache

from dicerules.coach.records import Row
from dicerules.coach.replay import Replay
from dicerules.diagnose.scorecard.records import explain_points
from dicerules.errors import InputError
from dicerules.exact import Dice, dice_text, parse_dice
from dicerules.exact.dice import contains, without
from dicerules.rules import Box, Card, Fill, IllegalMove, Keep, Landed, ScorecardGame

_explained = lru_cache(maxsize=10_000)(explain_points)


def _cells(row: Row, kind: str) -> dict[int, str]:
    """The filled cells of `roll1`, `roll2`, ... or of `keep1`, ..., by their number."""
    columns = [name for name in row.cells if name.startswith(kind) and name[-1].isdecimal()]
    return {
        int(name[len(kind) :]): row.cells[name] for name in columns if row.cells[name].strip("-")
    }


def _rule_of_total(before: Card, after: Card, box: Box, dice: Dice) -> str:
    """The likeliest rule behind a wrong running total, when the box's points are right."""
    rules = before.rules
    if rules.is_joker(before.open_boxes, True, dice):
        return "yahtzee.bonus.extra-yahtzee"
    if box.face or rules.bonus_for(after.upper_total):
        return "scorecard.bonus.upper"
    return "scorecard.card.total"


class CardReplay(Replay[ScorecardGame]):
    def _play(self, rows: list[Row]) -> None:
        for row in rows:
            with self._reading(row):
                self._give_turn_to(row)
                self._turn(row)

    def _rolls(self, row: Row) -> list[Dice]:
        rules = self.game.rules
        cells = _cells(row, "roll")
        numbers = range(1, max(cells, default=1) + 1)
        for number in numbers:
            if number not in cells:
                raise InputError(f"The roll{number} cell is empty.")
        return [parse_dice(cells[number], rules.sides, rules.dice) for number in numbers]

    def _keeps(self, row: Row, rolls: list[Dice]) -> list[Dice]:
        """The dice kept after each roll but the last."""
        keeps: list[Dice] = [()] * (len(rolls) - 1)
        for number, cell in _cells(row, "keep").items():
            showing = rolls[min(number, len(rolls)) - 1]
            keep = showing if cell.lower() == "all" else parse_dice(cell, self.game.sides)
            if number < len(rolls):
                keeps[number - 1] = keep
            elif keep and keep != showing and row.cell("box"):
                raise InputError(f"keep{number} has dice to keep, but roll{number + 1} is empty.")
        return keeps

    def _roll_and_keep(self, row: Row, rolls: list[Dice], keeps: list[Dice]) -> None:
        self._apply_for_mover(row, Landed(rolls[0]))
        for keep, roll in zip(keeps, rolls[1:], strict=True):
            self._apply_for_mover(row, Keep(keep))
            if not contains(roll, keep):
                reason = f"{dice_text(keep)} was kept, but the next roll shows {dice_text(roll)}."
                raise IllegalMove("scorecard.turn.keep", reason)
            if new_dice := without(roll, keep):
                self._apply_for_mover(row, Landed(new_dice))

    def _turn(self, row: Row) -> None:
        start = self.game
        rolls = self._rolls(row)
        keeps = self._keeps(row, rolls)
        box = start.rules.box(row.cell("box")) if row.cell("box") else None
        if box is None:
            self._refuse_unless_last(row, "box")
            if row.cell("points"):
                raise InputError("The box cell is empty, but the points cell is not.")
        elif not row.cell("points"):
            raise InputError("The points cell is empty.")
        with self._reading(row):
            self._roll_and_keep(row, rolls, keeps)
        if box is not None and not start.over:
            # Even after an illegal reroll, the last dice are the ones that were scored.
            self.game = replace(self.game, dice=rolls[-1])
            self._fill(row, box)

    def _fill(self, row: Row, box: Box) -> None:
        before = self.game
        try:
            self._apply_for_mover(row, Fill(box.name))
        except IllegalMove:
            is_open = box in before.card.open_boxes
            points = self._recorded_points(row)
            self.game = before.passed_on(
                before.card.written(box, points) if is_open else before.card
            )
            raise
        card = self.game.cards[before.player]
        right, recorded = card.filled[box.name], self._recorded(row, "points")
        if recorded is not None and recorded != right:
            rule, cause = _explained(before.card, before.dice, box, recorded)
            likely = f" One cause of that: {cause.says}" if cause else ""
            self._breach(row, rule, f"Expected points {right}, got {recorded}.{likely}")
        if not self.breaches:
            # The upper bonus may be shown as late as the end of the game.
            may_wait = 0 if self.game.over else card.rules.bonus_for(card.upper_total)
            rule = _rule_of_total(before.card, card, box, before.dice)
            self._compare(row, "runningtotal", rule, card.total, card.total - may_wait)
