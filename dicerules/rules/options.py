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
"""Options as a user gives them: `{"goal": 50}`, `["goal=50"]` or just `"goal=50"`."""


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
    # Each option fits only its own family, which is safe while it is used on these rules.
    return cast("Mapping[str, Setting[RuleSet]]", options)


def _name_and_value(text: str) -> tuple[str, str]:
    name, equals_sign, value = str(text).partition("=")
    if not equals_sign:
        raise InputError(f"Write an option as NAME=VALUE, like goal=50, not {brief(text)}.")
    return name, value


def _names_and_values(settings: Settings) -> list[tuple[str, str]]:
    """The settings as they were typed, not yet checked against any rule set."""
    if isinstance(settings, Mapping):
        return [(name, str(value)) for name, value in settings.items()]
    if isinstance(settings, str):
        return [_name_and_value(settings)]
    return [_name_and_value(text) for text in settings]


def _wanted_values(
    rules: RuleSet, options: Mapping[str, Setting[RuleSet]], settings: Settings
) -> dict[str, object]:
    """The value that the settings ask for, under each option's proper name."""
    wanted: dict[str, object] = {}
    for typed_name, typed_value in _names_and_values(settings):
        base_name = rules.name.split()[0]
        name = pick(typed_name, options, f"option of {base_name}:")
        value = options[name].parse(name, typed_value)
        if name in wanted and wanted[name] != value:
            raise InputError(f"The option {name} is set twice, to different values. Give one.")
        wanted[name] = value
    return wanted


def _name_with(rules_name: str, option: str, value: str) -> str:
    """A name that lists this value among its options, as in `hog goal=50 sides=8`."""
    base_name, *listed = rules_name.split(" ")
    others = [setting for setting in listed if not setting.startswith(f"{option}=")]
    in_order = sorted([*others, f"{option}={value}"])
    return " ".join([base_name, *in_order])


def _must_come_last(option: str) -> bool:
    """The rules are checked after each change, so max-dice must rise before min-dice can."""
    return option == "min-dice"


def with_options(rules: RuleSet, settings: Settings) -> RuleSet:
    """The rule set with options changed. Its name then lists them."""
    options = options_of(rules)
    wanted = _wanted_values(rules, options, settings)
    for name in sorted(wanted, key=_must_come_last):
        option = options[name]
        if option.read(rules) != wanted[name]:
            changed = option.changed(rules, wanted[name])
            new_name = _name_with(rules.name, name, option.current(changed))
            rules = replace(changed, name=new_name)
    return rules
