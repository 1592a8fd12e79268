"""The causes worth trying for Hog, Pig or SKUNK."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import cast

from dicerules.diagnose import ending_faults
from dicerules.diagnose.causes import Cause, option
from dicerules.diagnose.explanation import Mismatch
from dicerules.diagnose.numbers import commonest, surpluses
from dicerules.diagnose.throwing import race_faults, skunk_faults, throw_faults
from dicerules.diagnose.throwing.tables import DICE_COUNT, ROLL_OR_HOLD, ROUNDS, RaceTable
from dicerules.diagnose.throwing.throw_faults import BUSTS, WIPES
from dicerules.rules import RULE_SETS, RaceRules, RuleSet, SkunkRules
from dicerules.rules.options import options_of, with_options

RACE_CATALOGUE = [*throw_faults.CAUSES, *race_faults.CAUSES, *ending_faults.CAUSES]
PIG_CATALOGUE = [*race_faults.PIG_CAUSES, *RACE_CATALOGUE]
HOG_CATALOGUE = [*race_faults.HOG_CAUSES, *RACE_CATALOGUE]
SKUNK_CATALOGUE = [*throw_faults.CAUSES, *skunk_faults.CAUSES, *ending_faults.CAUSES]
# No option leads from one of these games to the other.
_RELATIVES = {"two-dice-pig": "big-pig", "big-pig": "two-dice-pig"}
_BROKEN_BY_A_RELATIVE = (
    "big-pig.throw.doubles",
    "race.throw.sum",
    "big-pig.throw.double-ones",
    *WIPES,
)


def _named_options(rules: RuleSet, breaks: dict[str, tuple[str, ...]]) -> Iterator[Cause]:
    for name, setting in options_of(rules).items():
        for value in setting.choices or ():
            if value != setting.current(rules):
                yield option(name, value, breaks[name])


def _relative(rules: RaceRules) -> Iterator[Cause]:
    base, *options = rules.name.split()
    if name := _RELATIVES.get(base):

        def change(_: RuleSet) -> RuleSet:
            return with_options(RULE_SETS[name], options)

        says = f"It scores its throws as {name} does."
        yield Cause(f"plays={name}", "option", _BROKEN_BY_A_RELATIVE, says, change=change)


def _highest_total_shown(mismatch: Mismatch) -> int:
    steps = zip(mismatch.transcript.case, mismatch.transcript.answers, strict=False)
    totals = (total for asked, answer in steps if asked.verb == "totals" for total in answer)
    return max((total for total in totals if isinstance(total, int)), default=0)


def _race_numbers(mismatch: Mismatch) -> Iterator[Cause]:
    """Options with the numbers that would make this one answer right."""
    table = cast("RaceTable", mismatch.after)
    rules = table.rules
    for _, surplus in surpluses(mismatch):
        yield option("bust-points", rules.bust_points + surplus, BUSTS)
    if mismatch.asked.verb == "roll":
        count = len(mismatch.asked.numbers)
        yield option("max-dice", count if table.refusal else count - 1, (DICE_COUNT,))
        yield option("min-dice", count if table.refusal else count + 1, (DICE_COUNT,))
    if mismatch.move.verb in ("roll", "hold"):
        before = cast("RaceTable", mismatch.before)
        yield option("goal", _highest_total_shown(mismatch), (rules.ending_rule,))
        for game in (before.game, table.game):
            highest = max(*game.totals, game.own + game.turn_total)
            yield option("goal", highest + 1 if table.over() else highest, (rules.ending_rule,))


def race_candidates(rules: RaceRules, mismatches: Sequence[Mismatch]) -> Iterator[Cause]:
    breaks: dict[str, tuple[str, ...]] = {
        "ending": (rules.ending_rule,),
        "wipe": WIPES,
        "doubles": ("two-dice-pig.option.doubles", ROLL_OR_HOLD),
        "sus-fuss": ("cs61a-hog.turn.sus-fuss",),
    }
    yield from _named_options(rules, breaks)
    yield from _relative(rules)
    # Where the goal in hand is not yet a win, it matters what happens then.
    goal_wins = not (rules.equal_turns or rules.adjust)
    for cause in PIG_CATALOGUE if rules.roll_or_hold else HOG_CATALOGUE:
        matters = cause.topic == "goal-in-hand" and not goal_wins
        yield replace(cause, kind="fault") if matters else cause
    # These come last, so that no limit at all wins a tie with a limit that nothing reached.
    yield from commonest(cause for mismatch in mismatches for cause in _race_numbers(mismatch))


def skunk_candidates(rules: SkunkRules, mismatches: Sequence[Mismatch]) -> Iterator[Cause]:
    yield from _named_options(rules, {"wipe": WIPES})
    played = {mismatch.after.turns + more for mismatch in mismatches for more in (0, 1)}
    yield from commonest(option("rounds", count, (ROUNDS, "game.over")) for count in sorted(played))
    yield from SKUNK_CATALOGUE
