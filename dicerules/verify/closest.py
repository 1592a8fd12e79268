"""Find the rule set and options that best explain an adapter's answers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from dicerules.errors import InputError
from dicerules.rules import RULE_SETS, RaceRules, RuleSet, ScorecardRules
from dicerules.rules.options import options_of, with_options
from dicerules.verify.judging import judge
from dicerules.verify.protocol import REFUSED, Case

Transcript = tuple[Case, Sequence[str]]

# Values in real use. Any other number is taken for a bug, not for a variant.
USUAL_NUMBERS = {
    "yahtzee-bonus": (0, 100),
    "upper-bonus": (0, 35, 50),
    "bust-points": (0, 1),
    "goal": (50, 100),
}
MENDED_FOR_EACH_SPOILT = 10
_SAME_BOX = [
    ("yahtzee", "yatzy", "yacht"),
    ("chance", "choice"),
    ("small-straight", "little-straight"),
    ("large-straight", "big-straight"),
]


def _with_names_of(rules: ScorecardRules, other: ScorecardRules) -> ScorecardRules:
    """Another game's rules, under the box names that the adapter was asked about."""
    renamed = {a: b for names in _SAME_BOX for a in names for b in names if b in rules.box_names}
    boxes = [replace(box, name=renamed.get(box.name, box.name)) for box in other.boxes]
    trigger = other.yahtzee_box and renamed.get(other.yahtzee_box, other.yahtzee_box)
    shared = tuple(box for box in boxes if box.name in rules.box_names)
    return replace(other, boxes=shared, yahtzee_box=trigger)


def _relatives(rules: RuleSet) -> Iterator[RuleSet]:
    for other in RULE_SETS.values():
        if isinstance(rules, ScorecardRules) and isinstance(other, ScorecardRules):
            try:
                same = list(other.box_names) == list(rules.box_names)
                yield other if same else _with_names_of(rules, other)
            except InputError:
                continue
        elif isinstance(rules, RaceRules) and isinstance(other, RaceRules):
            same_turn = (rules.roll_or_hold, rules.dice) == (other.roll_or_hold, other.dice)
            yield from [other] * same_turn


def _plainest(rules: RuleSet) -> RuleSet:
    """The same rules under the name that needs the fewest options."""
    settings = {name: option.current(rules) for name, option in options_of(rules).items()}
    base = RULE_SETS.get(rules.name.split()[0])
    if base is None or "house" in settings.values() or _family(base) != _family(rules):
        return rules
    family = [other for other in RULE_SETS.values() if _family(other) == _family(base)]
    family.sort(key=lambda other: other.name.startswith("busted") == (settings.get("wipe") == "no"))
    return min((with_options(other, settings) for other in family), key=lambda r: r.name.count(" "))


def _family(rules: RuleSet) -> tuple[object, ...]:
    """All that no option changes."""
    fixed = "box_names", "dice", "roll_or_hold", "busts", "points"
    kept = [
        getattr(rules, name, None)
        for name in fixed[: 2 if isinstance(rules, ScorecardRules) else 5]
    ]
    return type(rules), *kept


def _neighbours(rules: RuleSet) -> Iterator[RuleSet]:
    for name, option in options_of(rules).items():
        for value in option.choices or USUAL_NUMBERS.get(name, ()):
            if str(value) != option.current(rules):
                yield with_options(rules, {name: value})


def _misfits(rules: RuleSet, transcripts: Sequence[Transcript], give_up_at: int) -> dict[int, str]:
    """The first rule that each transcript breaks, by its place, if it breaks one."""
    broken = {}
    for place, transcript in enumerate(transcripts):
        try:
            for mismatch in islice(judge(rules, *transcript), 1):
                # A lone turn that these rules never come to, with a lower goal, says nothing.
                if (transcript[0][0].verb, mismatch.expected) != ("turn", REFUSED):
                    broken[place] = mismatch.blame.rule
        except InputError:
            broken[place] = ""
        if len(broken) >= give_up_at:
            break
    return broken


def _improves(broken: dict[int, str], before: dict[int, str]) -> bool:
    """A change fits by accident if it mends only part of a breach, or spoils what was right."""
    mended, spoilt = before.keys() - broken.keys(), broken.keys() - before.keys()
    ends_a_breach = set(before.values()) - set(broken.values())
    return bool(ends_a_breach) and len(spoilt) * MENDED_FOR_EACH_SPOILT < len(mended)


def closest(rules: RuleSet, transcripts: Sequence[Transcript]) -> tuple[RuleSet, bool]:
    """The best fit, changing one thing at a time, and whether it explains every transcript."""
    best, fewest = rules, _misfits(rules, transcripts, len(transcripts))
    candidates = [*_relatives(rules), *_neighbours(rules)]
    while fewest:
        before, were_broken = best, fewest
        for candidate in candidates:
            broken = _misfits(candidate, transcripts, len(fewest))
            if len(broken) < len(fewest) and _improves(broken, were_broken):
                best, fewest = candidate, broken
        if best is before:
            break
        candidates = list(_neighbours(best))
    return best if best is rules else _plainest(best), not fewest
