"""The options of Hog and Pig."""

from dicerules.rules import throws
from dicerules.rules.race import berkeley
from dicerules.rules.race.rules import RaceRules
from dicerules.rules.settings import Setting, field_setting

Options = dict[str, Setting[RaceRules]]
TWO_DICE_WIPES = {"yes": throws.two_ones, "no": throws.never}
HOG_WIPES = {
    "no": throws.never,
    "three-or-more": throws.three_or_more_ones,
    "exactly-three": throws.exactly_three_ones,
}


def _pig_options(rules: RaceRules) -> Options:
    if rules.dice != 2:
        return {}
    doubles = {"may-hold": None, "roll-again": throws.doubles}
    return {
        "wipe": field_setting("wipes", TWO_DICE_WIPES),
        "doubles": field_setting("must_roll", doubles),
    }


def _hog_options(rules: RaceRules) -> Options:
    options: Options = {
        "min-dice": field_setting("min_dice"),
        "max-dice": field_setting("max_dice"),
        "bust-points": field_setting("bust_points"),
        "wipe": field_setting("wipes", HOG_WIPES),
    }
    if rules.no_dice is berkeley.boar_brawl:
        options["sus-fuss"] = field_setting("adjust", {"yes": berkeley.sus_fuss, "no": None})
    return options


def race_options(rules: RaceRules) -> Options:
    options: Options = {
        "sides": field_setting("sides"),
        "goal": field_setting("goal"),
        "ending": field_setting("equal_turns", {"equal-turns": True, "sudden-win": False}),
    }
    if rules.sides_at:
        # That rule picks the dice for every turn, so the option would change nothing.
        del options["sides"]
    return options | (_pig_options(rules) if rules.roll_or_hold else _hog_options(rules))
