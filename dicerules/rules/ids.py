"""The permanent IDs that join each paragraph of the specification to its code."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from dicerules import catalog
from dicerules.errors import InputError

F = TypeVar("F", bound=Callable[..., Any])

HOUSE_RULE = "game.house-rule"
IMPLEMENTATIONS: dict[str, Callable[..., Any]] = {}


def rule(*rule_ids: str) -> Callable[[F], F]:
    """Mark the function that implements these rules."""

    def register(function: F) -> F:
        IMPLEMENTATIONS.update(dict.fromkeys(rule_ids, function))
        function.rule_ids = rule_ids  # type: ignore[attr-defined]
        return function

    return register


def rules_of(function: Callable[..., Any]) -> tuple[str, ...]:
    """The rules that a function implements. A user's own function is a house rule."""
    inner = function.func if isinstance(function, partial) else function
    return getattr(inner, "rule_ids", (HOUSE_RULE,))


class IllegalMove(InputError):
    """A move that the rules forbid. The message names and quotes the rule."""

    def __init__(self, rule_id: str, reason: str) -> None:
        super().__init__(rule_id, reason)
        self.rule = rule_id
        self.reason = reason

    def __str__(self) -> str:
        return f'{self.reason} Rule {self.rule}: "{catalog.rule(self.rule).text}"'
