"""The options of a scorecard game."""

from collections.abc import Callable
from dataclasses import replace

from dicerules.exact import Dice
from dicerules.rules.scorecard import boxes, jokers
from dicerules.rules.scorecard.boxes import Box
from dicerules.rules.scorecard.jokers import JokerRule
from dicerules.rules.scorecard.rules import ScorecardRules
from dicerules.rules.settings import YES_OR_NO, Setting, field_setting

USUAL_FULL_VALUES = {"full-house": 25, "small-straight": 30, "large-straight": 40}
JOKERS = {
    "forced": jokers.forced_joker,
    "free": jokers.free_joker,
    "none": jokers.no_joker,
    "original": jokers.original_joker,
    "highest": jokers.highest_joker,
    "strike": jokers.striking_joker,
}
_WITH_OWN_FULL_VALUES = (jokers.original_joker, jokers.highest_joker, jokers.striking_joker)


def _full_value(rules: ScorecardRules, joker: JokerRule, box: Box) -> int | None:
    if joker is jokers.highest_joker:
        return max(rules.points(box, roll) for roll in rules.all_rolls)
    if joker is jokers.striking_joker:
        return 0
    if joker is jokers.original_joker and box.face is not None:
        return 0
    if rules.joker in _WITH_OWN_FULL_VALUES:
        return USUAL_FULL_VALUES.get(box.name)
    return box.joker_points


def with_joker(rules: ScorecardRules, joker: JokerRule) -> ScorecardRules:
    """The rules with another joker, and with the full values that go with it."""
    changed = (replace(box, joker_points=_full_value(rules, joker, box)) for box in rules.boxes)
    return replace(rules, joker=joker, boxes=tuple(changed))


def _box_setting(name: str, **choices: Callable[[Dice], int]) -> Setting[ScorecardRules]:
    return Setting(
        read=lambda rules: rules.box(name).score,
        write=lambda rules, score: rules.with_box(name, score=score),
        choices=choices,
    )


def _yahtzee_options(rules: ScorecardRules) -> dict[str, Setting[ScorecardRules]]:
    options: dict[str, Setting[ScorecardRules]] = {
        "joker": Setting(lambda rules: rules.joker, with_joker, JOKERS),
        "joker-after-zero": field_setting("joker_after_zero", YES_OR_NO),
        "yahtzee-bonus": field_setting("yahtzee_bonus"),
    }
    if "full-house" in rules.box_names:
        options["five-alike-full-house"] = _box_setting(
            "full-house", no=boxes.full_house, yes=boxes.full_house_or_five_alike
        )
    if "small-straight" in rules.box_names:
        options["large-as-small"] = _box_setting(
            "small-straight", yes=boxes.small_straight, no=boxes.small_straight_only
        )
    return options


def _yacht_options() -> dict[str, Setting[ScorecardRules]]:
    return {
        "five-alike-full-house": _box_setting(
            "full-house", no=boxes.yacht_full_house, yes=boxes.summed_full_house_or_five_alike
        ),
        "four-alike-sum": _box_setting(
            "four-of-a-kind", four=boxes.yacht_four_of_a_kind, all=boxes.summed_four_of_a_kind
        ),
    }


def scorecard_options(rules: ScorecardRules) -> dict[str, Setting[ScorecardRules]]:
    options: dict[str, Setting[ScorecardRules]] = {
        "rolls": field_setting("rolls"),
        "upper-bonus": field_setting("upper_bonus"),
        "upper-threshold": field_setting("upper_threshold"),
    }
    if rules.yahtzee_box is not None:
        return options | _yahtzee_options(rules)
    if {"yacht", "full-house", "four-of-a-kind"} <= rules.box_names.keys():
        return options | _yacht_options()
    return options
