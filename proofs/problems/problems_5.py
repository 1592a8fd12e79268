"""Problem 5: two plans for a straight from 5 4 4 3 1, and best play."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from sympy import Rational

from dicerules.claims import Proof, claim
from dicerules.exact import dice_text
from dicerules.odds import Turn
from dicerules.rules import YAHTZEE
from proofs.shared.scores import DICE, SIDES, YAHTZEE_BOXES, Dice
from proofs.shared.search import ordered_rolls, search
from proofs.shared.sources import CORNELL
from proofs.shared.worked import Worked, conclude, counted, listed, number, over, total

HAND, CORE = (1, 3, 4, 4, 5), (3, 4, 5)
SOURCE = f"{CORNELL}, problem 5"
OPENING = "The first roll of a turn is 5 4 4 3 1."
LARGE, SMALL = (YAHTZEE_BOXES[box].fits for box in ("large-straight", "small-straight"))


@dataclass(frozen=True)
class Goal:
    """An ending that is asked about, judged from whether the two straight boxes would score."""

    name: str
    what: str
    judge: Callable[[bool, bool], bool]

    def met(self, dice: Dice) -> bool:
        return self.judge(SMALL(dice), LARGE(dice))

    def met_by_the_rules(self, dice: Dice) -> bool:
        boxes = map(YAHTZEE.box, ("small-straight", "large-straight"))
        small, large = (YAHTZEE.points(box, dice) > 0 for box in boxes)
        return self.judge(small, large)


GOALS = (
    Goal("large-straight", "a large straight", lambda small, large: large),
    Goal("small-or-better", "a small straight or better", lambda small, large: small),
    Goal("small-only", "a small straight but no large one", lambda small, large: small > large),
)


@dataclass(frozen=True)
class Case:
    """What the second roll may bring, and what is kept then. A keep of None stops."""

    what: str
    applies: Callable[[Dice], bool]
    keep: Dice | None


@dataclass(frozen=True)
class Plan:
    """A first keep, and cases for the new dice of which the first that applies is taken."""

    name: str
    words: str
    remark: str
    keep: Dice
    cases: tuple[Case, ...]
    strategy: Callable[[Dice, int], Dice]


def first_strategy(dice: Dice, rerolls: int) -> Dice:
    if rerolls == 2:
        return CORE
    if GOALS[0].met_by_the_rules(dice):
        return dice
    return (2, *CORE) if 2 in dice else (*CORE, 6) if 6 in dice else CORE


def second_strategy(dice: Dice, rerolls: int) -> Dice:
    return dice if 2 in dice else (*CORE, 6) if 6 in dice else (1, *CORE)


PLANS = (
    Plan(
        "first-plan",
        "Keep 3 4 5 and roll two dice. Stop on a large straight. Otherwise keep 3 4 5 with a 2 "
        "if there is one, or else with a 6 if there is one, and roll the rest once more.",
        "The source names 1 and 2 as the lucky second roll, but 2 and 6 make a large straight "
        "too, and we stop on both. It keeps only a 2 or a 6, so a 1 without a 2 is rolled again.",
        CORE,
        (
            Case("A 2 with a 1 or a 6", lambda new: 2 in new and (1 in new or 6 in new), None),
            Case("Any other roll with a 2", lambda new: 2 in new, (2, *CORE)),
            Case("A 6 and no 2", lambda new: 6 in new, (*CORE, 6)),
            Case("No 2 and no 6", lambda new: True, CORE),
        ),
        first_strategy,
    ),
    Plan(
        "second-plan",
        "Keep 1 3 4 5 and roll one die. Stop on a 2. On a 6, keep 3 4 5 6 and roll the 1. "
        "Otherwise roll the same die once more.",
        "Trading the 1 for a 6 leaves the chance of a large straight as it was, since a 2 is "
        "needed either way, but it makes a small straight certain.",
        (1, *CORE),
        (
            Case("A 2", lambda new: 2 in new, None),
            Case("A 6", lambda new: 6 in new, (*CORE, 6)),
            Case("Any other face", lambda new: True, (1, *CORE)),
        ),
        second_strategy,
    ),
)


@cache
def library_turn(goal: Goal) -> Turn:
    return Turn(goal.met_by_the_rules)


def second_rolls(plan: Plan) -> dict[Case, list[Dice]]:
    groups: dict[Case, list[Dice]] = {case: [] for case in plan.cases}
    for new in ordered_rolls(DICE - len(plan.keep)):
        groups[next(case for case in plan.cases if case.applies(new))].append(new)
    return groups


def last_roll(keep: Dice, goal: Goal) -> tuple[Worked, str]:
    """The chance that the last roll meets the goal, and the new dice that do."""
    rolls = ordered_rolls(DICE - len(keep))
    good = [new for new in rolls if goal.met(keep + new)]
    names = [dice_text(new) for new in good if new == tuple(sorted(new))]
    if len(good) in (0, len(rolls)):
        return number(int(bool(good))), "anything" if good else "impossible"
    order = ", in either order" if len(good) > len(names) else ""
    return over(len(good), len(rolls)), listed(names, "or") + order


def by_cases(plan: Plan, goal: Goal) -> tuple[Worked, list[tuple[object, ...]]]:
    rolls = SIDES ** (DICE - len(plan.keep))
    terms = []
    rows: list[tuple[object, ...]] = []
    for case, group in second_rolls(plan).items():
        if case.keep is None:
            (met,) = {goal.met(plan.keep + new) for new in group}
            chance, needs = number(int(met)), "no last roll"
        else:
            chance, needs = last_roll(case.keep, goal)
        terms.append(over(len(group), rolls) * chance)
        kept = "all five" if case.keep is None else dice_text(case.keep)
        rows.append((case.what, f"{len(group)} of {rolls}", kept, needs, chance.value))
    return total(terms), rows


def declare_plan(plan: Plan, goal: Goal) -> None:
    @claim(
        f"problem-5.{plan.name}.{goal.name}",
        f"{OPENING} {plan.words} The chance of ending with {goal.what}.",
        source=SOURCE,
        rules="yahtzee",
    )
    def planned(proof: Proof) -> Rational:
        proof.step(plan.remark)
        if goal is not GOALS[0]:
            proof.step(
                "The source asks for a small straight without saying whether a large one counts. "
                f"Both readings are claims; this one is {goal.what}."
            )
        worked, rows = by_cases(plan, goal)
        loose = DICE - len(plan.keep)
        proof.table(
            f"The second roll, of {counted(loose, 'die', 'dice')}, has {SIDES**loose} equally "
            "likely outcomes. Sort them by what the plan does next, and find in each case the "
            f"chance of going on to {goal.what}.",
            ("Second roll", "Outcomes", "Keep", "The last roll must be", "Chance from there"),
            rows,
        )
        text = "Multiply the chance of each case by the chance from there, and add."
        derived = conclude(proof, text, worked)
        if goal is GOALS[2]:
            large, small = (by_cases(plan, other)[0].value for other in GOALS[:2])
            text = "As a check, take the large straights away from the small straights or better."
            proof.agree(conclude(proof, text, number(small) - large), derived)
        return proof.agree(library_turn(goal).strategy_value(plan.strategy, HAND), derived)


def declare_best(goal: Goal) -> None:
    @claim(
        f"problem-5.best-play.{goal.name}",
        f"{OPENING} The chance of ending with {goal.what}, when the two remaining rolls are "
        "played as well as possible for that alone.",
        source=SOURCE,
        rules="yahtzee",
    )
    def best(proof: Proof) -> Rational:
        found = search(goal.met)
        ranked = found.ranked(HAND, 2)
        proof.table(
            "This is a search of every case, backwards from the last roll: a keep is worth the "
            "average over the ways that the other dice can land, and a hand is worth its best "
            "keep. These are all the first keeps, each followed by best play.",
            ("Keep", "Chance"),
            [(dice_text(keep), chance) for keep, chance in ranked],
        )
        proof.agree({o.move.dice: o.value for o in library_turn(goal).keeps(HAND)}, dict(ranked))
        keep = ranked[0][0]
        rolls = ordered_rolls(DICE - len(keep))
        groups: dict[tuple[str, Rational], list[Dice]] = {}
        for new in rolls:
            then, chance = found.ranked(tuple(sorted(keep + new)), 1)[0]
            kept = "all five" if len(then) == DICE else dice_text(then)
            groups.setdefault((kept, chance), []).append(new)
        proof.table(
            f"Best play after keeping {dice_text(keep)}.",
            ("New dice, in any order", f"Outcomes of {len(rolls)}", "A best keep", "Chance then"),
            [
                (_in_any_order(group), len(group), kept, chance)
                for (kept, chance), group in groups.items()
            ],
        )
        chances = sorted({chance for _, chance in groups}, reverse=True)
        ways = [sum(len(g) for (_, c), g in groups.items() if c == chance) for chance in chances]
        worked = total(over(n, len(rolls)) * c for n, c in zip(ways, chances, strict=True))
        derived = conclude(proof, "Collect the outcomes that leave the same chance.", worked)
        plans = [(plan.name.replace("-", " "), by_cases(plan, goal)[0].value) for plan in PLANS]
        proof.require(all(chance <= derived for _, chance in plans), "no plan beats best play")
        proof.table(
            "The source's plans, beside best play.",
            ("Plan", "Chance", "Short of best play by"),
            [(f"The {name}", chance, derived - chance) for name, chance in plans],
        )
        return proof.agree(library_turn(goal).value(HAND), derived)


def _in_any_order(rolls: list[Dice]) -> str:
    return ", ".join(dice_text(new) for new in rolls if new == tuple(sorted(new)))


for each_plan in PLANS:
    for each_goal in GOALS:
        declare_plan(each_plan, each_goal)
for each_goal in GOALS:
    declare_best(each_goal)
