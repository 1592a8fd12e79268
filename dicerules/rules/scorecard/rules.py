"""A scorecard game's rule set: Yahtzee, Yatzy, Yacht, or a house rule."""

from dataclasses import dataclass

from dicerules.rules.fields import check_no_overrides
from dicerules.rules.ids import rule, rules_of, rules_under
from dicerules.rules.scorecard.game import ScorecardGame
from dicerules.rules.scorecard.jokers import no_joker
from dicerules.rules.scorecard.scoring import Scoring


@dataclass(frozen=True, eq=False, repr=False)
class ScorecardRules(Scoring):
    """Boxes, bonuses and a joker rule. Make a house rule with `dataclasses.replace`."""

    def __post_init__(self) -> None:
        check_no_overrides(self, ScorecardRules)
        super().__post_init__()

    def own_rule_ids(self) -> list[str]:
        """The rules in force, beyond those of every game."""
        ids = rules_under("game.turn-order", "scorecard.turn", "scorecard.card", "scorecard.game")
        ids += [box.rule for box in self.boxes]
        if self.upper_bonus:
            ids.append("scorecard.bonus.upper")
        if self.yahtzee_box is None:
            return ids
        if self.yahtzee_bonus:
            ids.append("yahtzee.bonus.extra-yahtzee")
        if self.joker is not no_joker:
            ids += ["yahtzee.joker.when", "yahtzee.joker.full-value"]
        if not self.joker_after_zero:
            ids.append("yahtzee.option.joker-after-zero")
        return [*ids, *rules_of(self.joker)]

    @rule("game.start")
    def start(self, players: int = 1) -> ScorecardGame:
        """A new game, with the first player's dice in the air."""
        return ScorecardGame.new(self, players)
