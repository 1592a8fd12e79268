"""The harmless choices that an implementation may make, and insisting on one."""

from collections.abc import Iterable, Sequence

from dicerules.diagnose.causes import Cause
from dicerules.errors import pick

ALL = "all"


def _topics(catalogue: Sequence[Cause]) -> list[str]:
    return list(dict.fromkeys(cause.topic for cause in catalogue if cause.kind == "choice"))


def read_insisted(insist: str | Iterable[str], catalogue: Sequence[Cause]) -> set[str]:
    """The topics on which only the way of the specification's examples will do."""
    allowed = [*_topics(catalogue), "long-game", ALL]
    typed = insist.split(",") if isinstance(insist, str) else [*insist]
    words = [word for each in typed for word in each.split(",") if word.strip()]
    topics = {pick(word, allowed, "choice to insist on:") for word in words}
    return set(allowed) if ALL in topics else topics


def accepted(causes: Iterable[Cause], insisted: set[str]) -> list[Cause]:
    return [cause for cause in causes if cause.kind == "choice" and cause.topic not in insisted]
