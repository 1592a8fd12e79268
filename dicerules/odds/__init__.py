"""Questions about one roll or one turn."""

from dicerules.odds.questions import Odds, alike_odds, box_odds, face_odds
from dicerules.odds.race import Outcomes, best_holds, dice_counts, holding, throw
from dicerules.odds.turn import Turn

__all__ = [
    "Odds",
    "Outcomes",
    "Turn",
    "alike_odds",
    "best_holds",
    "box_odds",
    "dice_counts",
    "face_odds",
    "holding",
    "throw",
]
