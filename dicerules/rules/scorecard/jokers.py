"""Where five alike may go once the Yahtzee box is filled."""

from collections.abc import Callable
from typing import NamedTuple

from dicerules.rules.ids import HOUSE_RULE, rule
from dicerules.rules.scorecard.boxes import Box


class Joker(NamedTuple):
    """All that a joker rule may look at. The solver's states rest on this."""

    face: int
    open_boxes: tuple[Box, ...]
    own_box: Box | None
    """The upper box of the rolled face, or None if it is filled."""
    yahtzee_scored: bool
    """Whether the Yahtzee box holds points, not a zero."""


class Offer(NamedTuple):
    """The boxes that a joker may take, whether they pay in full, and the rule that says so."""

    boxes: tuple[Box, ...]
    full_value: bool
    rule: str = HOUSE_RULE


JokerRule = Callable[[Joker], Offer]


@rule("yahtzee.joker.upper-box-first", "yahtzee.joker.lower-box-next", "yahtzee.joker.zero-last")
def forced_joker(joker: Joker) -> Offer:
    if joker.own_box:
        return Offer((joker.own_box,), False, "yahtzee.joker.upper-box-first")
    if lower_boxes := tuple(box for box in joker.open_boxes if box.face is None):
        return Offer(lower_boxes, True, "yahtzee.joker.lower-box-next")
    return Offer(joker.open_boxes, False, "yahtzee.joker.zero-last")


@rule("yahtzee.joker.free")
def free_joker(joker: Joker) -> Offer:
    return Offer(joker.open_boxes, joker.own_box is None, "yahtzee.joker.free")


@rule("yahtzee.joker.none")
def no_joker(joker: Joker) -> Offer:
    return Offer(joker.open_boxes, False, "yahtzee.joker.none")


@rule("yahtzee.joker.original")
def original_joker(joker: Joker) -> Offer:
    lower_boxes = tuple(box for box in joker.open_boxes if box.face is None)
    return Offer(lower_boxes or joker.open_boxes, True, "yahtzee.joker.original")


@rule("kniffel.joker.highest")
def highest_joker(joker: Joker) -> Offer:
    return Offer(joker.open_boxes, True, "kniffel.joker.highest")


@rule("kniffel.joker.strike")
def striking_joker(joker: Joker) -> Offer:
    if joker.own_box:
        return Offer((joker.own_box,), False, "kniffel.joker.strike")
    return Offer(joker.open_boxes, True, "kniffel.joker.strike")


OUR_JOKERS = (forced_joker, free_joker, no_joker, original_joker, highest_joker, striking_joker)
