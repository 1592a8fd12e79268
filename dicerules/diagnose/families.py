"""The one place where the diagnosis asks which family a game belongs to."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from dicerules.diagnose.causes import Cause
from dicerules.diagnose.explanation import Explanation, Mismatch
from dicerules.diagnose.requests import DREW
from dicerules.diagnose.scorecard import blame as card_blame
from dicerules.diagnose.scorecard import candidates as card_candidates
from dicerules.diagnose.scorecard.table import CardTable
from dicerules.diagnose.search import Blame, Candidates
from dicerules.diagnose.throwing import blame, candidates
from dicerules.diagnose.throwing.tables import RaceTable, SkunkTable
from dicerules.rules import RaceRules, RuleSet, ScorecardRules


class Diagnostician(NamedTuple):
    """All that is needed to diagnose an implementation of one rule set."""

    by_the_rules: Explanation
    candidates: Candidates
    catalogue: Sequence[Cause]
    blame: Blame

    def rules_broken(self, mismatches: Sequence[Mismatch]) -> list[str]:
        """The first rule that each wrong answer breaks."""
        miscounted = [str(mismatch.got).startswith(DREW) for mismatch in mismatches]
        others = [each for each, drew in zip(mismatches, miscounted, strict=True) if not drew]
        rules = iter(self.blame(others))
        return ["dice.count" if drew else next(rules) for drew in miscounted]


def diagnostician(rules: RuleSet) -> Diagnostician:
    match rules:
        case ScorecardRules():
            return Diagnostician(
                Explanation(rules, CardTable),
                partial(card_candidates.candidates, rules),
                card_candidates.CATALOGUE,
                card_blame.rules_broken,
            )
        case RaceRules():
            return Diagnostician(
                Explanation(rules, RaceTable),
                partial(candidates.race_candidates, rules),
                candidates.PIG_CATALOGUE if rules.roll_or_hold else candidates.HOG_CATALOGUE,
                blame.race_rules_broken,
            )
    return Diagnostician(
        Explanation(rules, SkunkTable),
        partial(candidates.skunk_candidates, rules),
        candidates.SKUNK_CATALOGUE,
        blame.skunk_rules_broken,
    )
