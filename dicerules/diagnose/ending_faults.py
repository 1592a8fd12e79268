"""Known ways to get the end of any game wrong."""

from dicerules.diagnose.causes import Catalogue
from dicerules.diagnose.table import Numbers, Table
from dicerules.rules import RuleSet

CAUSES = Catalogue()


@CAUSES.fault("play-goes-on", "game.over")
class PlayGoesOn(Table[RuleSet]):
    """Play may go on after the game is over."""

    def refuses_all_moves(self) -> bool:
        return False


@CAUSES.fault("tie-goes-to-the-first", "game.winner")
class TieGoesToTheFirst(Table[RuleSet]):
    """Of players with equal totals, only the first wins."""

    def leaders(self) -> Numbers:
        return super().leaders()[:1]


@CAUSES.fault("tie-goes-to-the-last", "game.winner")
class TieGoesToTheLast(Table[RuleSet]):
    """Of players with equal totals, only the last wins."""

    def leaders(self) -> Numbers:
        return super().leaders()[-1:]


@CAUSES.fault("tie-has-no-winner", "game.winner")
class TieHasNoWinner(Table[RuleSet]):
    """Nobody wins when the highest totals are equal."""

    def leaders(self) -> Numbers:
        leaders = super().leaders()
        return leaders if len(leaders) == 1 else ()
