"""The options that `--set` changes."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from dicerules.errors import InputError, brief, pick, slug, whole
from dicerules.rules import boxes, jokers, throws
from dicerules.rules.library import RuleSet
from dicerules.rules.race import RaceRules
from dicerules.rules.scorecard import ScorecardRules

Settings = Mapping[str, object] | Iterable[str]
_YES_OR_NO = {"true": "yes", "on": "yes", "1": "yes", "false": "no", "off": "no", "0": "no"}


@dataclass(frozen=True)
class Setting:
    """One option: a whole number, or one of some named choices."""

    read: Callable[[Any], object]
    write: Callable[[Any, Any], RuleSet]
    choices: Mapping[str, object] | None = None

    def current(self, rules: RuleSet) -> str:
        value = self.read(rules)
        if self.choices is None:
            return str(value)
        return next((name for name, choice in self.choices.items() if choice == value), "house")

    def changed(self, rules: RuleSet, name: str, text: str) -> RuleSet:
        if self.choices is None:
            if not text.strip().lstrip("-").isdecimal():
                raise InputError(f"{name} must be a whole number, not {brief(text)}.")
            return self.write(rules, whole(text, name, -(10**29), 10**29))
        meant = _YES_OR_NO.get(slug(text), text) if "no" in self.choices else text
        return self.write(rules, self.choices[pick(meant, self.choices, f"value for {name}:")])


def _field(name: str, choices: Mapping[str, object] | None = None) -> Setting:
    return Setting(
        lambda rules: getattr(rules, name),
        lambda rules, value: replace(rules, **{name: value}),
        choices,
    )


def _box(name: str, **choices: object) -> Setting:
    return Setting(
        lambda rules: rules.box(name).score,
        lambda rules, score: rules.with_box(name, score=score),
        choices,
    )


def _scorecard_options(rules: ScorecardRules) -> dict[str, Setting]:
    options = {slug(name): _field(name) for name in ("rolls", "upper_bonus", "upper_threshold")}
    if rules.yahtzee_box is None:
        return options
    kinds = {"forced": jokers.forced_joker, "free": jokers.free_joker, "none": jokers.no_joker}
    options |= {"joker": _field("joker", kinds), "yahtzee-bonus": _field("yahtzee_bonus")}
    if "full-house" in rules.box_names:
        options["five-alike-full-house"] = _box(
            "full-house", no=boxes.full_house, yes=boxes.full_house_or_five_alike
        )
    if "small-straight" in rules.box_names:
        options["large-as-small"] = _box(
            "small-straight", yes=boxes.small_straight, no=boxes.small_straight_only
        )
    return options


def options_of(rules: RuleSet) -> dict[str, Setting]:
    """The options that a rule set has, by name."""
    if isinstance(rules, ScorecardRules):
        return _scorecard_options(rules)
    options = {"sides": _field("sides")}
    if rules.dice == 2:
        options["wipe"] = _field("wipes", {"yes": throws.two_ones, "no": throws.never})
    if not isinstance(rules, RaceRules):
        return options | {"rounds": _field("rounds")}
    options["goal"] = _field("goal")
    options["ending"] = _field("equal_turns", {"equal-turns": True, "sudden-win": False})
    if rules.roll_or_hold:
        return options
    wipes = {
        "no": throws.never,
        "three-or-more": throws.three_or_more_ones,
        "exactly-three": throws.exactly_three_ones,
    }
    return options | {
        "max-dice": _field("max_dice"),
        "bust-points": _field("bust_points"),
        "wipe": _field("wipes", wipes),
    }


def _pairs(settings: Settings) -> Iterable[tuple[str, str]]:
    if isinstance(settings, Mapping):
        return [(name, str(value)) for name, value in settings.items()]
    texts = [settings] if isinstance(settings, str) else list(settings)
    for text in texts:
        if "=" not in text:
            raise InputError(f"Write an option as NAME=VALUE, like goal=50, not {brief(text)}.")
    return [(name, value) for name, _, value in (text.partition("=") for text in texts)]


def with_options(rules: RuleSet, settings: Settings) -> RuleSet:
    """The rule set with options changed. Its name then lists them."""
    for typed, text in _pairs(settings):
        options = options_of(rules)
        name = pick(typed, options, f"option of {rules.name.split()[0]}:")
        changed = options[name].changed(rules, name, text)
        if options[name].read(changed) != options[name].read(rules):
            base, *listed = rules.name.split(" ")
            listed = [each for each in listed if not each.startswith(f"{name}=")]
            listed.append(f"{name}={options[name].current(changed)}")
            rules = replace(changed, name=" ".join([base, *sorted(listed)]))
    return rules
