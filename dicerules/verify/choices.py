"""The harmless choices that an implementation may make, and insisting on one."""

from collections.abc import Iterable, Sequence

from dicerules.diagnose.causes import Cause
from dicerules.errors import pick

ALL = "all"


class Choices:
    """Which ways are accepted. On a topic that is insisted on, only the examples' way is."""

    def __init__(
        self, insist: str | Iterable[str], catalogue: Sequence[Cause], replaying: bool
    ) -> None:
        ways = {cause.name: cause for cause in catalogue if cause.kind == "choice"}
        topics = list(dict.fromkeys(cause.topic for cause in ways.values()))
        allowed = [*topics, ALL, *(ways if replaying else ())]
        typed = ",".join([insist] if isinstance(insist, str) else insist).split(",")
        self.words = [pick(w, allowed, "choice to insist on:") for w in typed if w.strip()]
        self.insisted = set(topics) if ALL in self.words else {w.split("=")[0] for w in self.words}
        self.pinned = [ways[word] for word in self.words if word in ways]
        """The ways that a replay takes for granted."""
        self.open = [cause for cause in ways.values() if cause.topic not in self.insisted]

    def accepted(self, causes: Iterable[Cause]) -> list[Cause]:
        ways = (cause for cause in causes if cause.kind == "choice")
        return [way for way in ways if way in self.open or way in self.pinned]
