"""The options of SKUNK."""

from dicerules.rules.race.options import TWO_DICE_WIPES
from dicerules.rules.settings import Setting, field_setting
from dicerules.rules.skunk.rules import SkunkRules


def skunk_options(rules: SkunkRules) -> dict[str, Setting[SkunkRules]]:
    options: dict[str, Setting[SkunkRules]] = {"sides": field_setting("sides")}
    if rules.dice == 2:
        options["wipe"] = field_setting("wipes", TWO_DICE_WIPES)
    return options | {"rounds": field_setting("rounds")}
