"""Which cause explains one recorded entry on a card."""

from typing import cast

from dicerules.diagnose.causes import Cause
from dicerules.diagnose.explanation import Explanation
from dicerules.diagnose.scorecard import joker_faults
from dicerules.diagnose.scorecard.blame import rule_of_points
from dicerules.diagnose.scorecard.box_faults import box_causes
from dicerules.diagnose.scorecard.table import CardTable, five_alike
from dicerules.exact import Dice
from dicerules.rules import Box, Card, ScorecardRules


def _table_with(explanation: Explanation, card: Card) -> CardTable:
    table = cast("CardTable", explanation.table())
    table.start(1)
    table.write(Card(table.rules, card.entries, card.yahtzee_bonus))
    return table


def explain_points(card: Card, dice: Dice, box: Box, points: int) -> tuple[str, Cause | None]:
    """The rule that these wrong points break, and a known cause that would give them."""
    rules = cast("ScorecardRules", card.rules)
    by_the_rules = Explanation(rules, CardTable)
    rule = rule_of_points(_table_with(by_the_rules, card), dice, box, points)
    jokers = joker_faults.CAUSES if five_alike(dice) and rules.yahtzee_box else []
    for cause in (*box_causes(rules, box), *jokers):
        table = _table_with(by_the_rules.plus(cause), card)
        if table.points(dice, table.rules.box(box.name)) == points:
            is_the_boxs_own = cause.change is not None
            return (box.rule if is_the_boxs_own else rule.partition("/")[0]), cause
    return rule.partition("/")[0], None
