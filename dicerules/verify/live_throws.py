"""Play Hog, Pig or SKUNK with the adapter's own dice."""

from collections.abc import Iterator
from typing import cast

from dicerules.diagnose.requests import DREW, OK, REFUSED, request
from dicerules.diagnose.throwing.tables import RaceTable, SkunkTable
from dicerules.diagnose.throwing.throw_faults import AnyTable
from dicerules.rules import RaceRules
from dicerules.rules.throws import never
from dicerules.verify.live import LivePlayer

BUST, WIPE = "a bust", "a wipe"
EXACT_GOAL, ONE_SHORT = "exactly the goal", "one short of the goal"
EARLY_HOLD, GOAL_IN_HAND = "a hold before rolling", "a roll with the goal in hand"
TOO_MANY = "too many dice"


class ThrowPlayer(LivePlayer):
    def situations(self) -> Iterator[str]:
        yield BUST
        if cast("RaceRules", self.run.rules).wipes is not never:
            yield WIPE

    def roll(self, count: int) -> None:
        any_dice = request("roll", (2,) * count)
        dice = self.thrown(request("throw", (count,)))
        if dice is None:
            self.write_down(any_dice, REFUSED)
        elif len(dice) != count:
            self.write_down(any_dice, f"{DREW} {len(dice)}")
        else:
            self.write_down(request("roll", dice), OK)
            kind = cast("AnyTable", self.table).effect(dice).kind if dice else "score"
            self.note({"bust": BUST, "wipe": WIPE}.get(kind, kind))
        self.look()

    def try_a_move_after_the_end(self) -> None:
        self.roll(cast("AnyTable", self.table).rules.dice_counts[-1])


class RacePlayer(ThrowPlayer):
    def situations(self) -> Iterator[str]:
        yield from super().situations()
        yield from (EXACT_GOAL, ONE_SHORT)
        holds = cast("RaceRules", self.run.rules).roll_or_hold
        yield from (EARLY_HOLD, GOAL_IN_HAND) if holds else (TOO_MANY,)

    def _in_pig(self, table: RaceTable, game: int) -> None:
        at, goal = table.game, table.rules.goal
        in_hand = at.own + at.turn_total
        if not at.has_rolled and game % 10 == 0 and self.sometimes(5):
            self.note(EARLY_HOLD)
            return self.move(request("hold"))
        if in_hand >= goal and game % 10 == 1:
            self.note(GOAL_IN_HAND)
        elif at.has_rolled and (in_hand >= goal - 1 or at.turn_total >= 8 + game % 20):
            self.move(request("hold"))
            if not at.must_roll:
                return None
        return self.roll(table.rules.dice)

    def _in_hog(self, table: RaceTable, game: int) -> None:
        counts = table.rules.dice_counts
        if game % 10 == 0 and self.sometimes(10):
            self.note(TOO_MANY)
            self.roll(counts[-1] + 1)
        self.roll(self.random.choice(counts if self.sometimes(3) else counts[:4]))

    def play_on(self, game: int) -> None:
        table = cast("RaceTable", self.table)
        seat, turns = table.player, table.turns
        (self._in_pig if table.rules.roll_or_hold else self._in_hog)(table, game)
        if table.turns > turns:
            to_go = table.rules.goal - table.totals()[seat]
            self.note({0: EXACT_GOAL, 1: ONE_SHORT}.get(to_go, ""))


class SkunkPlayer(ThrowPlayer):
    def play_on(self, game: int) -> None:
        table = cast("SkunkTable", self.table)
        if table.game.in_the_air:
            return self.roll(table.rules.dice)
        sitting = [player + 1 for player in table.game.standing if self.sometimes(3)]
        return self.move(request("sit", tuple(sitting)))
