"""Change a rule set's options."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import cast

from dicerules.errors import InputError, brief, pick
from dicerules.rules.library import RuleSet
from dicerules.rules.race.options import race_options
from dicerules.rules.race.rules import RaceRules
from dicerules.rules.scorecard.options import scorecard_options
from dicerules.rules.scorecard.rules import ScorecardRules
from dicerules.rules.settings import Setting
from dicerules.rules.skunk.options import skunk_options

Settings = Mapping[str, object] | Iterable[str]


def options_of(rules: RuleSet) -> Mapping[str, Setting[RuleSet]]:
    """The options that a rule set has, by name."""
    options: object
    match rules:
        case ScorecardRules():
            options = scorecard_options(rules)
        case RaceRules():
            options = race_options(rules)
        case _:
            options = skunk_options(rules)
    return cast("Mapping[str, Setting[RuleSet]]", options)


def _pairs(settings: Settings) -> list[tuple[str, str]]:
    if isinstance(settings, Mapping):
        return [(name, str(value)) for name, value in settings.items()]
    pairs = []
    for text in [settings] if isinstance(settings, str) else settings:
        name, equals, value = text.partition("=")
        if not equals:
            raise InputError(f"Write an option as NAME=VALUE, like goal=50, not {brief(text)}.")
        pairs.append((name, value))
    return pairs


def _name_with(rules_name: str, option: str, value: str) -> str:
    base, *listed = rules_name.split(" ")
    others = [each for each in listed if not each.startswith(f"{option}=")]
    return " ".join([base, *sorted([*others, f"{option}={value}"])])


def with_options(rules: RuleSet, settings: Settings) -> RuleSet:
    """The rule set with options changed. Its name then lists them."""
    options = options_of(rules)
    wanted: dict[str, object] = {}
    for typed, text in _pairs(settings):
        name = pick(typed, options, f"option of {rules.name.split()[0]}:")
        value = options[name].parse(name, text)
        if wanted.setdefault(name, value) != value:
            raise InputError(f"The option {name} is set twice, to different values. Give one.")
    # The most dice must be raised before the fewest can be.
    for name in sorted(wanted, key=lambda name: name == "min-dice"):
        option = options[name]
        if option.read(rules) != wanted[name]:
            changed = option.changed(rules, wanted[name])
            rules = replace(changed, name=_name_with(rules.name, name, option.current(changed)))
    return rules
