"""What can be said about a position, and asked about it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypedDict

from dicerules.errors import InputError, NotApplicable, brief, whole
from dicerules.rules.notation import CardLike
from dicerules.rules.race.rules import MAX_TOTAL
from dicerules.rules.strategies import StrategyLike


class Facts(TypedDict, total=False):
    """A position. What is left out is as at the start of a game."""

    card: CardLike
    dice: str | Iterable[int] | None
    rerolls: int | None
    scores: Sequence[int] | int | None
    turn_total: int | None
    must_roll: bool
    seat: int | None
    round: int | None
    solitaire: bool


@dataclass(frozen=True)
class Question:
    """How to play, and how to answer."""

    need: int | None = None
    strategy: StrategyLike | None = None
    against: StrategyLike | None = None
    exact: bool | None = None
    cache: bool = True

    def refuse(self, subject: str, *names: str) -> None:
        refuse_others(subject, {name: getattr(self, name) for name in names})


def refuse_others(subject: str, given: Mapping[str, object], *allowed: str) -> None:
    """What would be ignored is an error, so that no answer is to another question."""
    for name, fact in given.items():
        if name not in allowed and fact is not None and fact is not False:
            raise NotApplicable(name, subject)


def read_scores(scores: Sequence[int] | int | None, count: int) -> tuple[int, ...]:
    if scores is None:
        return (0,) * count
    is_list = isinstance(scores, Iterable) and not isinstance(scores, str)
    listed = tuple(scores) if is_list and isinstance(scores, Iterable) else (scores,)
    if len(listed) != count:
        wanted = "yours, then your opponent's, as in 40,70" if count == 2 else "just your own"
        raise InputError(f"The scores must be {wanted}, not {brief(scores)}.")
    return tuple(whole(score, "A score", 0, MAX_TOTAL) for score in listed)


def strategy_name(strategy: StrategyLike) -> str:
    return getattr(strategy, "__name__", "the strategy") if callable(strategy) else str(strategy)
