"""A scorecard game's rule set: Yahtzee, Yatzy, Yacht, or a house rule."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from dicerules.errors import InputError, brief, pick, slug, whole
from dicerules.exact import Dice, Distribution, dice_text, die, rolls
from dicerules.rules.boxes import Box, all_alike
from dicerules.rules.ids import HOUSE_RULE, rule, rules_of
from dicerules.rules.jokers import Joker, JokerRule, Offer, no_joker

if TYPE_CHECKING:
    from dicerules.rules.scorecard_game import ScorecardGame

MAX_POINTS = 10_000
_NUMBERS = dict(enumerate(("one", "two", "three", "four", "five", "six"), start=1))
_PLURALS = {"1s": "ones", "2s": "twos", "3s": "threes", "4s": "fours", "5s": "fives", "6s": "sixes"}
_SYNONYMS = {"aces": "ones", "pair": "one-pair", "two-pair": "two-pairs", **_PLURALS}


def call_users(function: Callable[[Any], Any], argument: Any, what: str) -> Any:
    """Call a function that a user may have written, so that its crash reads as bad input."""
    try:
        return function(argument)
    except Exception as error:
        raise InputError(f"{what} raised {type(error).__name__}: {error}") from error


def settle(rules: object, field: str, least: int, most: int) -> None:
    """Check a number in a frozen rule set, and hold it as an int however it was written."""
    object.__setattr__(rules, field, whole(getattr(rules, field), slug(field), least, most))


@dataclass(frozen=True, eq=False)
class ScorecardRules:
    """Boxes, bonuses and a joker rule. Make a house rule with `dataclasses.replace`."""

    name: str
    boxes: tuple[Box, ...]
    dice: int = 5
    sides: int = 6
    rolls: int = 3
    upper_threshold: int = 63
    upper_bonus: int = 0
    yahtzee_box: str | None = None
    """The box that, once filled, brings the joker and the Yahtzee bonus into play."""
    yahtzee_bonus: int = 0
    joker: JokerRule = no_joker

    def __post_init__(self) -> None:
        object.__setattr__(self, "boxes", tuple(self.boxes))
        whole(len(self.boxes), "The number of boxes", 1, 30)
        settle(self, "dice", 1, 10)
        settle(self, "sides", 2, 20)
        settle(self, "rolls", 1, 20)
        for field in ("upper_threshold", "upper_bonus", "yahtzee_bonus"):
            settle(self, field, 0, MAX_POINTS)
        if len(self.box_names) < len(self.boxes) or any(n != slug(n) for n in self.box_names):
            raise InputError("Boxes need different names, in lower case with hyphens for spaces.")
        if self.yahtzee_box is not None and self.yahtzee_box not in self.box_names:
            raise InputError(f"yahtzee_box is {brief(self.yahtzee_box)}: name a box, or None.")

    def __repr__(self) -> str:
        return f"<rules {self.name}>"

    @cached_property
    def box_names(self) -> dict[str, int]:
        """Each box's name, and its place on the card."""
        return {box.name: place for place, box in enumerate(self.boxes)}

    def box(self, name: str) -> Box:
        """The box with this name, however it is typed."""
        if name not in self.box_names and slug(name) not in self.box_names:
            head, dash, tail = slug(name).partition("-")
            spelt = _NUMBERS.get(int(head), head) if head in tuple("123456") else head
            usual = _SYNONYMS.get(spelt + dash + tail, spelt + dash + tail)
            name = usual if usual in self.box_names else name
        return self.boxes[self.box_names[pick(name, self.box_names, f"{self.name} box")]]

    def with_box(self, name: str, **changes: Any) -> ScorecardRules:
        """These rules with one box changed: `YAHTZEE.with_box("chance", score=max)`."""
        old = self.box(name)
        boxes = tuple(replace(box, **changes) if box is old else box for box in self.boxes)
        return replace(self, boxes=boxes)

    @cached_property
    def all_rolls(self) -> Distribution[Dice]:
        """Every different roll of all the dice."""
        return rolls(self.dice, die(self.sides))

    @cached_property
    def _scores(self) -> dict[tuple[str, Dice], int]:
        return {}

    @rule("yahtzee.joker.full-value")
    def points(self, box: Box, dice: Dice, full_value: bool = False) -> int:
        """What sorted dice score in a box; with `full_value`, as a joker."""
        if full_value and box.joker_points is not None:
            return box.joker_points
        if (box.name, dice) not in self._scores:
            what = f"The score of {dice_text(dice)} in {box.name}"
            points = call_users(box.score, dice, what)
            self._scores[box.name, dice] = whole(points, what, 0, MAX_POINTS)
        return self._scores[box.name, dice]

    @rule("yahtzee.joker.when")
    def is_joker(self, open_boxes: tuple[Box, ...], dice: Dice) -> bool:
        if self.yahtzee_box is None or not all_alike(dice):
            return False
        return all(box.name != self.yahtzee_box for box in open_boxes)

    @rule("scorecard.card.any-open-box")
    def offer(self, open_boxes: tuple[Box, ...], yahtzee_scored: bool, dice: Dice) -> Offer:
        """The boxes in which these sorted dice may be scored."""
        if not open_boxes or not self.is_joker(open_boxes, dice):
            return Offer(open_boxes, False, "scorecard.card.any-open-box")
        return self.joker_offer(open_boxes, yahtzee_scored, dice[0])

    def joker_offer(self, open_boxes: tuple[Box, ...], yahtzee_scored: bool, face: int) -> Offer:
        """The boxes in which a joker of this face may be scored."""
        own_box = None
        for box in open_boxes:
            if box.face == face:
                own_box = box
                break
        joker = Joker(face, open_boxes, own_box, yahtzee_scored)
        offer: Offer = call_users(self.joker, joker, "The joker rule")
        if not isinstance(offer, Offer) or (
            HOUSE_RULE in rules_of(self.joker)
            and not (offer.boxes and set(offer.boxes) <= set(open_boxes))
        ):
            raise InputError("A joker rule must return an Offer of one or more open boxes.")
        return offer

    @rule("yahtzee.bonus.extra-yahtzee")
    def extra_yahtzee_bonus(self, yahtzee_scored: bool, dice: Dice) -> int:
        return self.yahtzee_bonus if yahtzee_scored and all_alike(dice) else 0

    @rule("scorecard.bonus.upper")
    def bonus_for(self, upper_total: int) -> int:
        return self.upper_bonus if upper_total >= self.upper_threshold else 0

    @rule("game.start")
    def start(self, players: int = 1) -> ScorecardGame:
        """A new game, with the first player's dice in the air."""
        from dicerules.rules.scorecard_game import ScorecardGame

        return ScorecardGame.new(self, players)
