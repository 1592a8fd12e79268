"""The boxes level: every ordering of every roll in every box."""

from itertools import islice

from dicerules import progress
from dicerules.exact import Dice
from dicerules.rules import ScorecardRules
from dicerules.verify.blame import Blame
from dicerules.verify.judging import NONSENSE, Mismatch, judge
from dicerules.verify.protocol import (
    Case,
    Request,
    parse_answer,
    request,
)
from dicerules.verify.run import Run
from dicerules.verify.scorecard_cases import orderings


def check_boxes(run: Run, rules: ScorecardRules, verb: str, every: bool, players: int = 1) -> int:
    """Each roll in each box. Wrong scores become `known`, so that they hide nothing else."""
    rolls, run.known = orderings(rules, every), {}
    names = progress.track(rules.box_names, "Checking the boxes")
    batches = ([single(verb, name, dice, players) for dice in rolls] for name in names)
    for (cases, lines), name in zip(run.exchanges(batches), rules.box_names, strict=True):
        _score(run, rules, name, dict(zip(rolls, cases, strict=True)), lines)
    return len(rolls) * len(rules.boxes)


def single(verb: str, box: str, dice: Dice, players: int) -> Case:
    if verb == "take":
        turn = request("roll", (), dice), request("take", box=box)
        return request("start", (players,)), *turn, request("totals")
    asked = Request(verb, box, (dice,))
    return (asked,) if verb == "score" else (request("new"), asked)


def _score(
    run: Run, rules: ScorecardRules, name: str, cases: dict[Dice, Case], lines: list[str]
) -> None:
    box, size = rules.box(name), len(next(iter(cases.values())))
    right = {dice: rules.points(box, dice) for dice in rules.all_rolls}
    wrong: dict[Dice, tuple[Case, list[str], Mismatch]] = {}
    for number, (dice, line) in enumerate(zip(cases, lines[size - 1 :: size], strict=False)):
        points = right[tuple(sorted(dice))]
        if parse_answer(line)[:1] == (points,) and (size == 4 or len(parse_answer(line)) == 1):
            if number % 997 == 0:
                run.sample.append((cases[dice], lines[number * size : (number + 1) * size]))
            continue
        answers = lines[number * size : (number + 1) * size]
        for mismatch in judge(rules, cases[dice], answers):
            if mismatch.blame is NONSENSE:
                run.fail(cases[dice], answers[mismatch.place], mismatch.place)
            elif mismatch.blame.rule == box.rule or size == 1 or len(set(dice)) > 1:
                wrong[dice] = cases[dice], answers, mismatch
    # A roll that is right in one order and wrong in another breaks the rule on order.
    orders: dict[Dice, set[bool]] = {}
    for dice in islice(cases, len(lines) // size) if wrong else ():
        orders.setdefault(tuple(sorted(dice)), set()).add(dice in wrong)
    by_order = any(len(seen) > 1 for seen in orders.values())
    for dice in sorted(wrong, key=lambda dice: -len(orders[tuple(sorted(dice))])):
        case, answers, mismatch = wrong[dice]
        got = (
            mismatch.got[0]
            if isinstance(mismatch.got, tuple) and mismatch.place == size - 1
            else ""
        )
        if isinstance(got, int):
            run.known[name, dice] = got
            mismatch = mismatch._replace(blame=Blame("dice.order" if by_order else box.rule))
        run.record(case, answers, mismatch)
