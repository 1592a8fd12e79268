"""`solve`: the value of a whole game."""

from __future__ import annotations

import csv
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from dicerules.cli.answer import Answer
from dicerules.cli.output import new_file, table, unused
from dicerules.cli.parameters import (
    Against,
    Card,
    Json,
    NoCache,
    Rules,
    Set,
    Solitaire,
    option,
    refuse,
)
from dicerules.errors import InputError

if TYPE_CHECKING:
    from dicerules.rules import RaceRules, SkunkRules
    from dicerules.solve import RaceSolver, ScorecardSolver, SkunkSolver


def _describe(answer: Answer, solver: ScorecardSolver, card: str | None) -> None:
    from dicerules.exact import decimal
    from dicerules.solve.scorecard.describe import TIE_RULE, describe

    play = describe(solver, card)
    answer.number("variance", "Variance", play.variance, chance=False)
    answer.number("upper_bonus", "Chance of the upper bonus", play.upper_bonus_chance)
    answer.number("yahtzee_bonus", "Mean of the Yahtzee bonuses", play.yahtzee_bonus_mean, False)
    rows = [
        (box, decimal(mean), decimal(play.box_chances[box])) for box, mean in play.box_means.items()
    ]
    answer.lines += [f"Median: {' or '.join(map(str, play.median()))}", ""]
    answer.lines += [table([("box", "mean", "chance that it scores"), *rows]), "", TIE_RULE]
    answer.data |= {"box_means": play.box_means, "box_chances": play.box_chances}
    answer.data |= {"median": list(play.median()), "scores": play.scores, "tie_rule": TIE_RULE}


def _evaluate(answer: Answer, solver: ScorecardSolver, card: str | None, path: str) -> None:
    from dicerules.exact import decimal, dice_text
    from dicerules.solve import evaluate
    from dicerules.solve.strategies import from_file

    found = evaluate(solver, from_file(path), card)
    answer.number("value", "Expected total with this strategy", found.value, chance=False)
    answer.number("best", "With best play", found.best, chance=False)
    answer.data["mistakes"] = found.mistakes
    rows = [
        (
            decimal(m.cost, 6),
            dice_text(m.dice),
            m.rerolls,
            m.move,
            m.best[0],
            " ".join(b.name for b in m.card.open_boxes),
        )
        for m in found.mistakes
    ]
    if rows:
        answer.lines += [
            "",
            table([("cost", "dice", "rerolls", "move", "best", "open boxes"), *rows]),
        ]


def _race(
    answer: Answer,
    rules: RaceRules,
    strategy: str | None,
    against: str | None,
    solitaire: bool,
    cache: bool,
) -> RaceSolver:
    from dicerules.solve import RaceSolver

    solver = RaceSolver(rules, strategy, against, solitaire, cache)
    who = strategy or ("the best reply" if against else "best play")
    if solitaire:
        answer.number("value", f"Expected turns to {rules.goal}, with {who}", solver.value(), False)
    elif strategy is None and against is None:
        answer.number("value", "The first player's chance to win, with best play", solver.value())
    else:
        match = f"Chance that {who} beats {against or 'the best reply to it'}"
        answer.number("value", f"{match}, going first", solver.value())
        answer.number(
            "second",
            f"{match}, going second",
            1 - RaceSolver(rules, against, strategy, cache=cache).value(),
        )
    return solver


def _skunk(
    answer: Answer, rules: SkunkRules, strategy: str | None, against: str | None
) -> SkunkSolver | None:
    from dicerules.solve import SkunkSolver, duel, sit_at
    from dicerules.solve.strategies import hold_value

    if strategy in (None, "best") and against is None:
        solver = SkunkSolver(rules)
        answer.number("value", "Expected total with best play", solver.value(), chance=False)
        return solver
    own, other = hold_value(strategy or ""), hold_value(against or "")
    if not own or (against and not other):
        raise InputError(
            "SKUNK compares players who sit at a fixed turn total: --strategy sit-at-20, with "
            "or without --against sit-at-25."
        )
    totals = sit_at(own, rules)
    answer.number("value", f"Expected total, sitting at {own}", totals.mean(), chance=False)
    if other:
        result = duel(own, other, rules)
        for key, label in {"win": "beat", "tie": "tie with", "loss": "lose to"}.items():
            answer.number(key, f"Chance to {label} sitting at {other}", getattr(result, key))
    answer.distribution("total", totals)
    return None


def solve(
    rules: Rules,
    card: Card = None,
    against: Against = None,
    strategy: Annotated[
        str | None, option("Your own play, in place of the best.", "STRATEGY")
    ] = None,
    solitaire: Solitaire = False,
    describe: Annotated[bool, option("Box means, bonuses and spread.", None, "--describe")] = False,
    policy: Annotated[
        Path | None, option("Write a race's or SKUNK's moves as CSV.", "FILE")
    ] = None,
    certificate: Annotated[Path | None, option("Write a certificate for `check`.", "FILE")] = None,
    no_cache: NoCache = False,
    options: Set = None,
    as_json: Json = False,
) -> None:
    """The exact value of a whole game."""
    from dicerules import solve
    from dicerules.rules import RaceRules, ScorecardRules, load

    loaded, answer = load(rules, options or ()), Answer()
    unused(policy)
    unused(certificate)
    solver: Any
    if isinstance(loaded, ScorecardRules):
        refuse(loaded.name, against=against, solitaire=solitaire, policy=policy)
        solver = solve.ScorecardSolver(loaded, cache=not no_cache)
        if strategy:
            refuse("a stated strategy", describe=describe, certificate=certificate)
            _evaluate(answer, solver, card, strategy)
        else:
            answer.number(
                "value", "Expected total with best play", solver.value(card), chance=False
            )
        if describe:
            _describe(answer, solver, card)
    else:
        refuse(loaded.name, card=card, describe=describe)
        if isinstance(loaded, RaceRules):
            solver = _race(answer, loaded, strategy, against, solitaire, not no_cache)
        elif not (solver := _skunk(answer, loaded, strategy, against)):
            refuse("a stated strategy in SKUNK", policy=policy, certificate=certificate)
    if policy:
        with new_file(policy) as file:
            csv.writer(file).writerows(solver.policy_rows())
    if certificate:
        solve.write_certificate(solver, certificate, card)
    answer.print(as_json)
