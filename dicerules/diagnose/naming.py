"""The shortest name of a rule set that options have changed."""

from contextlib import suppress
from dataclasses import fields

from dicerules.errors import InputError
from dicerules.rules import RULE_SETS, RuleSet
from dicerules.rules.options import options_of, with_options


def _same_game(first: RuleSet, second: RuleSet) -> bool:
    names = [field.name for field in fields(first) if field.name != "name"]
    return all(getattr(first, name) == getattr(second, name) for name in names)


def plainest_name(rules: RuleSet) -> str:
    """`hog ending=sudden-win` is `hog-sudden-win`. A house rule keeps its own name."""
    settings = {name: setting.current(rules) for name, setting in options_of(rules).items()}
    names = []
    for named in RULE_SETS.values():
        with suppress(InputError):
            changed = with_options(named, settings) if type(named) is type(rules) else None
            if changed and _same_game(changed, rules):
                names.append(changed.name)
    stated = rules.name.split()[0]

    def effort(name: str) -> tuple[int, bool]:
        return name.count(" "), name.split()[0] != stated

    return min(names, key=effort, default=rules.name)
