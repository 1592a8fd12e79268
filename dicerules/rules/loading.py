"""Find a rule set by its name, or load a house rule from its file."""

from dataclasses import replace
from pathlib import Path

from dicerules.bundle import run_file
from dicerules.errors import InputError, pick
from dicerules.rules.ids import HOUSE_RULE, rule
from dicerules.rules.library import OTHER_NAMES, RULE_SETS, RuleSet
from dicerules.rules.options import Settings, with_options
from dicerules.rules.race import RaceRules
from dicerules.rules.scorecard import ScorecardRules
from dicerules.rules.skunk import SkunkRules

Named = RuleSet | str | Path


@rule(HOUSE_RULE)
def _house_rule(path: Path) -> RuleSet:
    rules = run_file(path, "house rule").get("RULES")
    if not isinstance(rules, RuleSet):
        raise InputError(f"{path} must set RULES to a rule set, like RULES = replace(PIG, goal=50)")
    name = path.stem if rules.name in RULE_SETS else rules.name
    return replace(rules, name="-".join(name.split()))


def load(rules: Named, options: Settings = ()) -> RuleSet:
    """A rule set from its name or its file, with options: `load("hog", {"goal": 50})`."""
    if isinstance(rules, str) and not rules.lower().endswith(".py"):
        known = RULE_SETS | OTHER_NAMES
        rules = known[pick(rules, known, "rule set")]
    elif not isinstance(rules, RuleSet):
        rules = _house_rule(Path(rules))
    return with_options(rules, options) if options else rules


def load_scorecard(rules: Named) -> ScorecardRules:
    loaded = load(rules)
    if not isinstance(loaded, ScorecardRules):
        raise InputError(f"{loaded.name} has no card. Use yahtzee, yatzy, yacht or a variant.")
    return loaded


def load_race(rules: Named) -> RaceRules:
    loaded = load(rules)
    if not isinstance(loaded, RaceRules):
        raise InputError(f"{loaded.name} is not a race to a goal. Use hog, pig or a variant.")
    return loaded


def load_throwing(rules: Named) -> RaceRules | SkunkRules:
    loaded = load(rules)
    if isinstance(loaded, ScorecardRules):
        raise InputError(f"{loaded.name} is played on a card. Use hog, pig, skunk or a variant.")
    return loaded
