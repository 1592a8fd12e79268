"""Count mismatches by the rule that they blame, and merge those that share a cause."""

from collections import Counter
from dataclasses import dataclass, field

from dicerules.rules import RuleSet, ScorecardRules
from dicerules.rules.ids import HOUSE_RULE
from dicerules.verify.blame import Blame
from dicerules.verify.card_blame import (
    EXTRA_BONUS,
    FULL_VALUE,
    IN_A_GAME,
    JOKER_WHEN,
    KEEP,
    ROLL_LIMIT,
    TOTAL,
    UNTIMELY,
)
from dicerules.verify.judging import AFTER, Mismatch
from dicerules.verify.protocol import Case

KEPT_CASES = 12
FULL_HOUSE = "yahtzee.box.full-house"
# Five alike as a full house, and a total that is right but late, look innocent.
POOR_EXAMPLES = FULL_HOUSE, UNTIMELY


@dataclass
class Evidence:
    """How often one blame was laid, and the shortest cases that show it."""

    count: int = 0
    cases: list[tuple[Case, Mismatch]] = field(default_factory=list)

    def add(self, case: Case, mismatch: Mismatch) -> None:
        self.count += 1
        if len(self.cases) < KEPT_CASES or mismatch.place < self.cases[-1][1].place:
            self.cases.append((case[: mismatch.place + 1], mismatch))
            self.cases.sort(key=lambda shown: shown[1].place)
            del self.cases[KEPT_CASES:]


Tally = dict[Blame, Evidence]


def _first_guess(tally: Tally) -> dict[Blame, str]:
    """A mismatch that only ever follows a refusal is put down to the refusal."""
    plain = [blame.rule for blame in tally if not blame.detail.startswith(AFTER)]
    if tally and not plain:
        commonest = max(tally, key=lambda blame: tally[blame].count)
        paid = commonest.rule in (EXTRA_BONUS, TOTAL)
        plain = [commonest.rule if paid else commonest.detail.removeprefix(AFTER)]
    return {blame: blame.rule if blame.rule in plain else plain[0] for blame in tally}


def _patterns(tally: Tally, rule_of: dict[Blame, str]) -> dict[str, str]:
    """Rules that were blamed for what, seen together, is one fault in another rule."""
    details: dict[str, set[str]] = {}
    for blame, rule in rule_of.items():
        if not blame.detail.startswith(AFTER):
            details.setdefault(rule, set()).add(blame.detail)
    moved: dict[str, str] = {}
    in_games = [rule for rule, seen in details.items() if seen == {IN_A_GAME}]
    if len(in_games) > 2:
        moved |= dict.fromkeys(in_games, TOTAL)
    if details.get(JOKER_WHEN) == {FULL_HOUSE}:
        moved[JOKER_WHEN] = FULL_HOUSE
    jokers = [rule for rule in details if rule.startswith("yahtzee.joker.") and rule != JOKER_WHEN]
    if len(jokers) > 1:
        states = set().union(*(details[rule] for rule in jokers))
        order = (
            "upper-box-first",
            "lower-box-next",
            "free",
            "none",
            "zero-last",
            FULL_VALUE,
        )
        first = next(rule for name in order for rule in jokers if rule.endswith(name))
        absent = FULL_VALUE in jokers and (len(jokers) > 2 or states in ({"zeroed"}, {"scored"}))
        moved |= dict.fromkeys(jokers, JOKER_WHEN if absent else first)
    if KEEP in details and ROLL_LIMIT in details and "" not in details[ROLL_LIMIT]:
        # Refusing a roll whatever is kept is about the limit. Refusing some keeps is not.
        limit = len(details[ROLL_LIMIT]) > 2 and "" not in details[KEEP]
        moved |= {KEEP: ROLL_LIMIT} if limit else {ROLL_LIMIT: KEEP}
    return moved


def causes(rules: RuleSet, tally: Tally) -> dict[str, list[Blame]]:
    """Each finding's ID, with the blames that it accounts for, the most direct first."""
    rule_of = _first_guess(tally)
    moved = _patterns(tally, rule_of)
    rule_of = {blame: moved.get(rule, rule) for blame, rule in rule_of.items()}
    counts: Counter[str] = Counter()
    for blame, rule in rule_of.items():
        counts[rule] += tally[blame].count
    # Rarest first, so that of two rules that could each explain the other, the commoner stays.
    for rule in sorted(counts, key=lambda rule: (counts[rule], rule)):
        own = [b for b in tally if rule_of[b] == rule == moved.get(b.rule, b.rule)]
        own = [b for b in own if not b.detail.startswith(AFTER)] or own
        others = sorted(set(rule_of.values()) - {rule}, key=lambda other: (-counts[other], other))
        better = [[other for other in others if other.startswith(b.unless)] for b in own]
        if own and all(better):
            rule_of = {b: better[0][0] if r == rule else r for b, r in rule_of.items()}
    found: dict[str, list[Blame]] = {}
    for blame, rule in rule_of.items():
        found.setdefault(rule, []).append(blame)
    for rule, blames in found.items():
        blames.sort(
            key=lambda b: (b.rule != rule, b.detail in POOR_EXAMPLES, tally[b].cases[0][1].place)
        )
    if HOUSE_RULE in found and isinstance(rules, ScorecardRules):
        box = tally[found[HOUSE_RULE][0]].cases[0][0][-1].box
        found[f"{HOUSE_RULE}/{box}".rstrip("/")] = found.pop(HOUSE_RULE)
    return found
