"""Strategies for Hog, Pig and SKUNK: the named ones, and users' functions."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from dicerules.bundle import run_file
from dicerules.errors import InputError, brief, pick, slug, whole
from dicerules.odds.race import MAX_HOLD, chooses_dice
from dicerules.rules import Hold, RaceRules, Roll, SkunkRules, Throw, parse_step
from dicerules.rules.race import MAX_DICE

BEST = "best"
ROLL, HOLD = Roll(), Hold()


class Position(NamedTuple):
    """What a strategy sees. `seat` is 0 for the first player and 1 for the second."""

    own: int
    other: int
    turn_total: int
    seat: int


Strategy = Callable[[Position], Roll | Hold | Throw | int | str]
"""Returns "roll" or "hold" in Pig, after each roll, and a number of dice in Hog."""
StrategyLike = Strategy | str | Path


def _keep_pace(goal: int) -> Strategy:
    """Neller and Presser's rule, whose 71 is taken as 29 short of the goal."""

    def strategy(at: Position) -> Roll | Hold:
        if max(at.own, at.other) >= goal - 29:
            return ROLL
        return HOLD if at.turn_total >= 21 + (at.other - at.own + 4) // 8 else ROLL

    return strategy


def hold_value(name: str) -> int | None:
    """The N of `hold-at-N` or `sit-at-N`."""
    found = re.fullmatch(r"(?:hold|sit)-?(?:at)?-?([0-9]+)", slug(name))
    return whole(found[1], "The hold value", 1, MAX_HOLD) if found else None


def from_file(path: str | Path) -> Callable[..., Any]:
    """The function `strategy` in a user's file."""
    function = run_file(Path(path), "strategy").get("strategy")
    if not callable(function):
        raise InputError(f"{path} must define a function named strategy.")
    return function


def load_strategy(rules: RaceRules | SkunkRules, strategy: StrategyLike) -> Strategy | None:
    """A strategy from its name, its file or itself. None stands for `best`."""
    if callable(strategy):
        return strategy
    name = str(strategy)
    if name.lower().endswith(".py"):
        return from_file(name)
    if chooses_dice(rules):
        if found := re.fullmatch(r"always-?([0-9]+)", slug(name)):
            count = whole(found[1], "The number of dice", 0, MAX_DICE)
            return lambda _: count
        allowed = [BEST, "always-N"]
    elif hold := hold_value(name):
        return lambda at: HOLD if at.turn_total >= hold else ROLL
    else:
        allowed = (
            [BEST, "hold-at-N", "keep-pace"] if isinstance(rules, RaceRules) else [BEST, "sit-at-N"]
        )
    chosen = pick(name, allowed, f"strategy for {rules.name}:")
    if chosen.endswith("N"):
        raise InputError(f"Put a number in place of the N in {chosen}.")
    return _keep_pace(rules.goal) if isinstance(rules, RaceRules) and chosen != BEST else None


def ask(rules: RaceRules | SkunkRules, strategy: Strategy, at: Position) -> Any:
    """The strategy's move. A crash, or an answer that is no move, is bad input."""
    try:
        answer = strategy(at)
    except Exception as error:
        raise InputError(f"At {at} the strategy raised {type(error).__name__}: {error}") from error
    if isinstance(answer, Roll | Hold | Throw):
        return answer
    if isinstance(answer, str) and not answer.strip().isdecimal():
        return parse_step(rules, answer)
    if isinstance(answer, bool) or not (isinstance(answer, str) or hasattr(answer, "__index__")):
        raise InputError(
            f'At {at} the strategy returned {brief(answer)}, not "roll", "hold" or a number.'
        )
    return Throw(int(answer))
