"""The rule that a wrong answer is put down to, and the moment at which it came."""

from typing import Any, NamedTuple

from dicerules.exact import Dice
from dicerules.verify.protocol import Request

ORDER = "dice.order"


class Blame(NamedTuple):
    """A rule, and the starts of the IDs of other rules whose breach would explain this too."""

    rule: str
    unless: tuple[str, ...] = ()
    detail: str = ""


class Moment(NamedTuple):
    """A move, the states around it, and what led to it."""

    move: Request
    before: Any = None
    after: Any = None
    dice: Dice = ()
    """The dice scored, or the last ones thrown."""
    throws: int = 0
    """How many throws this turn has had."""
    kept: Dice = ()
    """The keep before this move."""
    first_turn: bool = True
