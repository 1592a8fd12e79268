"""Play a game on a card with the adapter's own dice, chasing five alike and the upper bonus."""

from collections.abc import Iterator
from contextlib import suppress
from typing import cast

from dicerules.diagnose.requests import DREW, REFUSED, request
from dicerules.diagnose.scorecard.table import CardTable, five_alike
from dicerules.exact import Dice
from dicerules.exact.dice import contains, without
from dicerules.rules import ScorecardRules
from dicerules.verify.live import Abandoned, LivePlayer

ONE_ROLL_TOO_MANY, FALSE_KEEP = "a roll too many", "a keep that does not show"
USED_BOX, BONUS, JUST_BONUS = "a used box", "the upper bonus", "exactly the bonus's threshold"
EARLY_FIVE = "five alike with the Yahtzee box open"
AFTER_FIFTY, AFTER_ZERO = "five alike after a score there", "five alike after a zero there"
FULL_VALUE = "a joker at full value"
FURTHER_ROLLS = 5


class CardPlayer(LivePlayer):
    @property
    def at(self) -> CardTable:
        return cast("CardTable", self.table)

    def situations(self) -> Iterator[str]:
        rules = cast("ScorecardRules", self.run.rules)
        yield from (ONE_ROLL_TOO_MANY, FALSE_KEEP, USED_BOX)
        if rules.upper_bonus:
            yield from (BONUS, JUST_BONUS)
        if rules.yahtzee_box:
            yield from (EARLY_FIVE, AFTER_FIFTY, AFTER_ZERO)
        if "yahtzee.joker.full-value" in rules.own_rule_ids():
            yield FULL_VALUE

    def _roll(self, kept: Dice) -> None:
        count = self.at.rules.dice
        any_dice = (1,) * (count - len(kept))
        thrown = self.thrown(request("throw", kept))
        if thrown is None:
            return self.write_down(request("roll", kept, any_dice), REFUSED)
        if len(thrown) != count:
            miscount = f"{DREW} {len(thrown) - len(kept)}"
            return self.write_down(request("roll", kept, any_dice), miscount)
        showing = tuple(sorted(thrown))
        landed = without(showing, kept) if contains(showing, kept) else any_dice
        return self.write_down(request("roll", kept, landed), showing)

    def _showing(self) -> Dice:
        return tuple(sorted(self.at.rolls[-1]))

    def _keep(self, game: int) -> Dice:
        dice = self._showing()
        if game % 8 == 7:
            return tuple(sorted(set(dice)))[:4]
        open_faces = {box.face for box in self.at.card.open_boxes}
        face = max(dice, key=lambda face: (dice.count(face), face in open_faces, face))
        return (face,) * dice.count(face)

    def _box(self, game: int) -> str:
        table, dice = self.at, self._showing()
        scores = table.card.scores(dice)
        yahtzee_box = table.rules.yahtzee_box or ""
        if five_alike(dice):
            self._note_five_alike(dice)
            early = yahtzee_box in scores and not self.sometimes(4)
            return yahtzee_box if early else self.random.choice(list(scores))
        if yahtzee_box in scores and game % 4 == 1:
            return yahtzee_box
        if game % 8 == 7:
            return self.random.choice(list(scores))

        def appeal(name: str) -> tuple[bool, bool, bool, int]:
            face = table.rules.box(name).face
            toward_the_bonus = face is not None and dice.count(face) >= 3
            return toward_the_bonus, name != yahtzee_box, face is None, scores[name]

        return max(scores, key=appeal)

    def _note_five_alike(self, dice: Dice) -> None:
        card = self.at.card
        if card.rules.yahtzee_box not in card.filled:
            self.note(EARLY_FIVE)
        else:
            self.note(AFTER_FIFTY if card.yahtzee_scored else AFTER_ZERO)
        if self.at.at_full_value(dice):
            self.note(FULL_VALUE)

    def _roll_past_the_limit(self) -> None:
        """If one more roll is allowed, a few more show where the limit lies."""
        kept = self._showing()[:1]
        try:
            self._roll(kept)
        except Abandoned:
            for _ in range(FURTHER_ROLLS):
                with suppress(Abandoned):
                    self._roll(kept)
            raise

    def _try_illegal_moves(self) -> None:
        table, dice = self.at, self._showing()
        if not table.rolls_left() and self.sometimes(40):
            self.note(ONE_ROLL_TOO_MANY)
            self._roll_past_the_limit()
        if table.card.filled and self.sometimes(60):
            self.note(USED_BOX)
            self.move(request("take", box=self.random.choice(list(table.card.filled))))
        allowed = table.card.scores(dice)
        barred = [box.name for box in table.card.open_boxes if box.name not in allowed]
        if barred and self.sometimes(2):
            self.move(request("take", box=self.random.choice(barred)))

    def play_on(self, game: int) -> None:
        table = self.at
        self._roll(())
        while table.rolls_left() and not five_alike(self._showing()):
            absent = sorted(set(range(1, table.rules.sides + 1)) - set(self._showing()))
            if absent and self.sometimes(200):
                self.note(FALSE_KEEP)
                self._roll((absent[0],))
            self._roll(self._keep(game))
        self._try_illegal_moves()
        seat = table.player
        had_bonus = table.upper_bonus(seat)
        self.move(request("take", box=self._box(game)))
        if table.upper_bonus(seat) and not had_bonus:
            self.note(BONUS)
        if table.subtotal(seat) == table.rules.upper_threshold and not table.cards[seat].open_boxes:
            self.note(JUST_BONUS)

    def try_a_move_after_the_end(self) -> None:
        self._roll(())
