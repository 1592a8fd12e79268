"""Check what a house joker rule offers."""

from collections.abc import Iterable

from dicerules.errors import InputError, brief
from dicerules.rules.fields import read_truth
from dicerules.rules.ids import HOUSE_RULE, IMPLEMENTATIONS
from dicerules.rules.scorecard.boxes import Box
from dicerules.rules.scorecard.jokers import Joker, Offer


def joker_text(joker: Joker) -> str:
    open_names = ", ".join(box.name for box in joker.open_boxes)
    return f"a joker of {joker.face}s with {open_names} open"


def _is_copy(box: Box, original: Box, dice: tuple[int, ...]) -> bool:
    if (box.face, box.joker_points) != (original.face, original.joker_points):
        return False
    return box.score is original.score or box.score(dice) == original.score(dice)


def read_offer(dice_count: int, answer: object, joker: Joker) -> Offer:
    """The offer with the card's own boxes, each once, in the card's order."""
    if not isinstance(answer, Offer) or not isinstance(answer.boxes, Iterable):
        raise InputError(f"It must return an Offer of one or more open boxes, not {brief(answer)}.")
    open_boxes = {box.name: box for box in joker.open_boxes}
    offered = set()
    # A filled `own_box` is None, which offers nothing.
    for box in filter(None, answer.boxes):
        if not isinstance(box, Box) or box.name not in open_boxes:
            name = box.name if isinstance(box, Box) else brief(box)
            raise InputError(f"It offers {name}, which is not one of its `open_boxes`.")
        original = open_boxes[box.name]
        if box is not original and not _is_copy(box, original, (joker.face,) * dice_count):
            raise InputError(f"It offers a changed {box.name}. Change a box with `with_box`.")
        offered.add(box.name)
    if not offered:
        raise InputError("It must return an Offer of one or more open boxes, but offers none.")
    if answer.rule not in IMPLEMENTATIONS:
        raise InputError(f"An Offer's rule must be a rule ID such as {HOUSE_RULE}, or left out.")
    boxes = tuple(box for box in joker.open_boxes if box.name in offered)
    # `case.own_box and ...` is a natural way to say it, and can give a box.
    full_value = isinstance(answer.full_value, Box) or read_truth(answer.full_value)
    return Offer(boxes, full_value, answer.rule)
