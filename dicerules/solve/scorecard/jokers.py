"""The joker rule as a table, made by asking it about every card."""

from array import array
from functools import lru_cache

from dicerules.solve.scorecard.space import Space, State


@lru_cache(maxsize=2)
def joker_table(space: Space, start: State) -> "array[int]":
    """For each card and face: twice the bits of the boxes offered, plus 1 at full value.

    Bits count only the boxes open at `start`. A card is `2 * open bits + Yahtzee scored`, and
    its entries are 0 where five alike are no joker.
    """
    rules, boxes = space.rules, space.boxes_of(start.open)
    if rules.yahtzee_box is None:
        return array("q")
    bit = {id(box): 2 << place for place, box in enumerate(boxes)}.__getitem__
    subsets = [boxes[:0]]
    for box in boxes:
        subsets += [(*subset, box) for subset in subsets]
    alike = [space.rolls[place] for place in space.alike]
    table = array("q", bytes(16 * len(subsets) * len(alike)))
    for bits, open_boxes in enumerate(subsets):
        if not open_boxes or not rules.is_joker(open_boxes, alike[0]):
            continue
        at, last, code = 2 * bits * len(alike), None, 0
        for scored in (False, True):
            for dice in alike:
                offered, full_value, _ = rules.joker_offer(open_boxes, scored, dice[0])
                if offered != last:
                    last, code = offered, sum(map(bit, map(id, offered)))
                table[at] = code + bool(full_value)
                at += 1
    return table
