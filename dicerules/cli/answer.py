"""An answer that can be printed as text or as JSON."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from dicerules.cli.output import bars, say, say_json
from dicerules.errors import InputError

if TYPE_CHECKING:
    from dicerules.exact import Distribution


@dataclass
class Answer:
    """The same answer as data and as lines."""

    data: dict[str, Any] = field(default_factory=dict)
    lines: list[str] = field(default_factory=list)

    def number(self, key: str, label: str, value: Any, chance: bool = True) -> None:
        from dicerules.exact import show

        self.data[key] = value
        self.lines.append(f"{label}: {show(value, chance)}")

    def distribution(self, heading: str, distribution: Distribution[Any]) -> None:
        self.data["distribution"] = distribution
        self.lines += ["", bars(distribution, heading)]

    def tail(
        self, key: str, of: Distribution[int], at_least: int | None, exactly: int | None
    ) -> None:
        if at_least is not None and exactly is not None:
            raise InputError("Give either --at-least or --exactly, not both.")
        if at_least is not None:
            self.number(key, f"Chance of at least {at_least}", of.at_least(at_least))
        if exactly is not None:
            self.number(key, f"Chance of exactly {exactly}", of[exactly])

    def print(self, as_json: bool) -> None:
        if not as_json:
            return say(*self.lines)
        if "distribution" in self.data:
            items = self.data["distribution"].items()
            self.data["distribution"] = [{"outcome": outcome, "chance": p} for outcome, p in items]
        return say_json(self.data)
