"""Play a record's rows through the rules, and note each rule that they break."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NamedTuple

from dicerules.coach.records import Row
from dicerules.errors import InputError, brief, whole
from dicerules.exact import Dice, dice_text, parse_dice
from dicerules.exact.dice import contains, typed_faces, without
from dicerules.rules import (
    Fill,
    Hold,
    IllegalMove,
    Keep,
    Landed,
    RaceRules,
    Roll,
    RuleSet,
    ScorecardGame,
    ScorecardRules,
    Sit,
    SkunkRules,
    Step,
    Throw,
)
from dicerules.rules.contents import throw_rule
from dicerules.rules.game import next_player

MOST_POINTS = 10**9


class Breach(NamedTuple):
    row: int
    rule: str
    reason: str


class Event(NamedTuple):
    """A legal step, with the states before and after it."""

    row: int
    step: Step
    before: Any
    after: Any


def _names(rules: RuleSet, rows: list[Row], players: int | None) -> list[str]:
    names = list(dict.fromkeys(row.player.casefold() for row in rows))
    if "" in names and len(names) > 1:
        raise InputError(
            f"Row {next(r.number for r in rows if not r.player)}: the player is missing."
        )
    spelt = {row.player.casefold(): row.player for row in reversed(rows)}
    known = [spelt[name] for name in names if name]
    if players is None:
        first_round_only = len(rows) == len(known) or not known
        players = max(len(known), 2 if isinstance(rules, RaceRules) and first_round_only else 1)
    if len(known) > players:
        raise InputError(f"The record names {len(known)} players, not {players}.")
    return known + [f"player {seat + 1}" for seat in range(len(known), players)]


class Replay:
    """One game's steps and breaches. After a breach, play goes on as well as it can."""

    def __init__(self, rules: RuleSet, rows: list[Row], players: int | None) -> None:
        self.rules, self.names = rules, _names(rules, rows, players)
        self.game: Any = rules.start(len(self.names))
        self.events: list[Event] = []
        self.breaches: list[Breach] = []
        self.last = rows[-1]
        if isinstance(rules, SkunkRules):
            for first in range(0, len(rows), len(self.names)):
                self._round(rules, rows[first : first + len(self.names)])
            return
        for row in rows:
            with self._reading(row):
                self._seat(row)
                self._on_a_card(rules, row) if isinstance(rules, ScorecardRules) else self._race(
                    rules, row
                )

    @contextmanager
    def _reading(self, row: Row) -> Iterator[None]:
        try:
            yield
        except IllegalMove as illegal:
            self.breaches.append(Breach(row.number, illegal.rule, illegal.reason))
        except InputError as error:
            raise InputError(f"Row {row.number}: {error}") from None

    def _apply(self, row: Row, step: Step) -> None:
        self.events.append(Event(row.number, step, self.game, after := self.game.apply(step)))
        self.game = after

    def _seat_of(self, row: Row, usual: int) -> int:
        return (
            [name.casefold() for name in self.names].index(row.player.casefold())
            if row.player
            else usual
        )

    def _seat(self, row: Row) -> None:
        seat = self._seat_of(row, self.game.player)
        if seat != self.game.player and not self.game.over:
            due = self.names[self.game.player]
            reason = f"{brief(row.player)} moved, but it was the turn of {brief(due)}."
            self.breaches.append(Breach(row.number, "game.turn-order", reason))
            self.game = replace(self.game, player=seat)

    def _compare(self, row: Row, column: str, rule: str, *right: int) -> None:
        if cell := row.cells.get(column):
            recorded = whole(cell, f"The {column} cell", -MOST_POINTS, MOST_POINTS)
            if recorded not in right:
                what = "points" if column == "points" else "running total"
                self.breaches.append(
                    Breach(row.number, rule, f"Expected {what} {right[0]}, got {recorded}.")
                )

    def _unfinished(self, row: Row, missing: str) -> None:
        if row is not self.last and not (
            isinstance(self.rules, SkunkRules) and not self.last.points
        ):
            raise InputError(
                f"The {missing} cell is empty, which only a game's last turn may have."
            )

    def _rolls(self, rules: ScorecardRules, row: Row) -> tuple[list[Dice], list[Dice]]:
        cells = [row.cells.get(f"roll{n}", "").strip("-") for n in range(1, len(row.cells) + 1)]
        count = max((n for n, cell in enumerate(cells, 1) if cell), default=1)
        if not all(cells[:count]):
            raise InputError(f"The roll{cells.index('') + 1} cell is empty.")
        rolls = [parse_dice(cell, rules.sides, rules.dice) for cell in cells[:count]]
        kept = [row.cells.get(f"keep{n}", "") for n in range(1, len(cells) + 1)]
        keeps = [
            rolls[min(n, count - 1)]
            if cell.lower() == "all"
            else parse_dice(cell, rules.sides)
            if cell
            else ()
            for n, cell in enumerate(kept)
        ]
        for n, keep in enumerate(keeps[count - 1 :], count):
            if keep and keep != rolls[-1] and row.box:
                raise InputError(f"keep{n} has dice to keep, but roll{n + 1} is empty.")
        return rolls, keeps

    def _on_a_card(self, rules: ScorecardRules, row: Row) -> None:
        rolls, keeps = self._rolls(rules, row)
        box, start = rules.box(row.box) if row.box else None, self.game
        if box is None:
            self._unfinished(row, "box")
        elif not row.points:
            raise InputError("The points cell is empty.")
        with self._reading(row):
            self._apply(row, Landed(rolls[0]))
            for keep, roll in zip(keeps, rolls[1:], strict=False):
                self._apply(row, Keep(keep))
                if not contains(roll, keep):
                    reason = (
                        f"{dice_text(keep)} was kept, but the next roll shows {dice_text(roll)}."
                    )
                    raise IllegalMove("scorecard.turn.keep", reason)
                if len(keep) < len(roll):
                    self._apply(row, Landed(without(roll, keep)))
        if box is None or start.over:
            return
        self.game = replace(self.game, dice=rolls[-1])
        card, offer, breaches = start.card, start.card.offer(rolls[-1]), len(self.breaches)
        with self._reading(row):
            self._apply(row, Fill(box.name))
        if len(self.breaches) > breaches:
            entries = {box.name: whole(row.points, "The points cell", 0, MOST_POINTS)} | card.filled
            cards = list(start.cards)
            cards[start.player] = replace(card, entries=tuple(map(entries.get, rules.box_names)))
            self.game = ScorecardGame.turn_of(next_player(start.player, len(cards)), tuple(cards))
            return
        rule = box.rule
        if rules.yahtzee_box and box.joker_points is not None and len(set(rolls[-1])) == 1:
            rule = (
                offer.rule if rules.is_joker(card.open_boxes, rolls[-1]) else "yahtzee.joker.when"
            )
            rule = "yahtzee.joker.full-value" if offer.full_value else rule
            rule = box.rule if rule.endswith("when") and box.name == "full-house" else rule
        after = self.game.cards[start.player]
        self._compare(row, "points", rule, after.filled[box.name])
        if not self.breaches:
            bonus = rules.bonus_for(after.upper_total)
            rule = "scorecard.bonus.upper" if bonus or box.face else "scorecard.card.total"
            rule = (
                "yahtzee.bonus.extra-yahtzee"
                if rules.is_joker(card.open_boxes, rolls[-1])
                else rule
            )
            self._compare(
                row, "runningtotal", rule, after.total, after.total - bonus * (not self.game.over)
            )

    def _throws(self, rules: RaceRules | SkunkRules, row: Row) -> list[Dice]:
        faces = typed_faces(row.rolls, rules.sides)
        size = len(faces) if isinstance(rules, RaceRules) and not rules.roll_or_hold else rules.dice
        if size and len(faces) % size:
            raise InputError(
                f"Each roll has {size} dice, but {brief(row.rolls)} has {len(faces)} in all."
            )
        if not row.points:
            self._unfinished(row, "points")
        return [tuple(sorted(faces[at : at + size])) for at in range(0, len(faces), size or 1)]

    def _score(
        self, rules: RaceRules | SkunkRules, row: Row, throws: list[Dice], before: int, after: int
    ) -> None:
        wiped = rules.effect(throws[-1]).kind == "wipe"
        notable = [dice for dice in throws if len(set(dice)) == 1 or dice is throws[-1]]
        rule = throw_rule(
            rules, throws[-1] if rules.effect(throws[-1]).kind != "score" else notable[0]
        )
        self._compare(row, "points", rule, *([0, -before] if wiped else [after - before]))
        if not self.breaches:
            if after > before:
                rule = "race.turn.bank"
            elif before and row.runningtotal == "0":
                rule = throw_rule(rules, throws[-1], wiped=True)
            self._compare(row, "runningtotal", rule, after)

    def _race(self, rules: RaceRules, row: Row) -> None:
        throws, start = self._throws(rules, row), self.game
        try:
            for number, dice in enumerate(throws):
                if number and not self.game.has_rolled:
                    rule = throw_rule(rules, throws[number - 1])
                    raise IllegalMove(
                        rule, f"A roll of {dice_text(throws[number - 1])} had ended the turn."
                    )
                self._apply(row, Roll() if rules.roll_or_hold else Throw(len(dice)))
                self._apply(row, Landed(dice))
            if not throws or (self.game.has_rolled and row.points):
                self._apply(row, Hold() if rules.roll_or_hold else Throw(0))
        except IllegalMove:
            if self.game is start and not start.over:
                totals = list(start.totals)
                totals[start.player] += whole(row.points or 0, "The points cell", 0, MOST_POINTS)
                self.game = replace(
                    start, totals=tuple(totals), player=next_player(start.player, len(totals))
                )
            raise
        self._score(rules, row, throws, start.totals[start.player], self.game.totals[start.player])

    def _round(self, rules: SkunkRules, rows: list[Row]) -> None:
        """Each row holds the rolls that one player stood for, so all agree as far as they go."""
        stood: dict[int, tuple[Row, list[Dice]]] = {}
        for usual, row in enumerate(rows):
            with self._reading(row):
                stood[self._seat_of(row, usual)] = row, self._throws(rules, row)
        if len(stood) < len(self.names):
            raise InputError(f"Row {rows[0].number}: a round needs one row for each player.")
        start, (bravest, longest) = self.game, max(stood.values(), key=lambda entry: len(entry[1]))
        astray = set()
        for seat, (row, throws) in stood.items():
            if not throws or throws != longest[: len(throws)]:
                rule = "skunk.round.roll" if throws else "skunk.round.start"
                self.breaches.append(
                    Breach(row.number, rule, f"These are not the rolls of row {bravest.number}.")
                )
                stood[seat] = row, longest[: len(throws) or 1]
                astray.add(seat)
        with self._reading(bravest):
            for count, dice in enumerate(longest, 1):
                if self.game.rounds_played > start.rounds_played:
                    raise IllegalMove(
                        throw_rule(rules, longest[count - 2]), "A roll had ended the round."
                    )
                self._apply(bravest, Landed(dice))
                leaving = [seat for seat, (row, throws) in stood.items() if len(throws) == count]
                if self.game.turn_total and all(stood[seat][0].points for seat in leaving):
                    self._apply(rows[0], Sit(tuple(leaving)))
        for seat, (row, throws) in stood.items() if not start.over and longest else ():
            if seat not in astray:
                with self._reading(row):
                    self._score(rules, row, throws, start.totals[seat], self.game.totals[seat])
