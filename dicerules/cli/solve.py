"""`solve`: the value of a whole game."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

from dicerules.cli.output import refuse_overwriting, table
from dicerules.cli.parameters import (
    Against,
    Card,
    Exact,
    Json,
    Need,
    NoCache,
    Rules,
    Set,
    Solitaire,
    one_card,
    option,
    refuse,
)
from dicerules.cli.printout import Printout

if TYPE_CHECKING:
    from collections.abc import Sequence

    from dicerules.asking import Answer
    from dicerules.solve import RaceSolver, ScorecardSolver
    from dicerules.solve.scorecard.strategy import Mistake


def _describe(printout: Printout, solver: ScorecardSolver, card: str | None) -> None:
    from dicerules.exact import decimal
    from dicerules.solve.scorecard.describe import TIE_RULE, describe

    play = describe(solver, card)
    printout.number("variance", "Variance", play.variance, chance=False)
    printout.number("upper_bonus", "Chance of the upper bonus", play.upper_bonus_chance)
    printout.number("yahtzee_bonus", "Mean of the Yahtzee bonuses", play.yahtzee_bonus_mean, False)
    printout.lines.append(f"Median: {' or '.join(map(str, play.median()))}")
    rows = [
        (box, decimal(mean), decimal(play.box_chances[box])) for box, mean in play.box_means.items()
    ]
    printout.paragraph(table([("box", "mean", "chance that it scores"), *rows]))
    printout.paragraph(TIE_RULE)
    printout.data |= {"box_means": play.box_means, "box_chances": play.box_chances}
    printout.data |= {"median": list(play.median()), "scores": play.scores, "tie_rule": TIE_RULE}


def _mistakes_table(mistakes: Sequence[Mistake]) -> str:
    from dicerules.exact import decimal, dice_text

    rows: list[tuple[object, ...]] = [("cost", "dice", "rerolls", "move", "best", "open boxes")]
    for each in mistakes:
        position = dice_text(each.dice), each.rerolls
        open_boxes = " ".join(box.name for box in each.card.open_boxes)
        rows.append((decimal(each.cost, 6), *position, each.move, each.best[0], open_boxes))
    return table(rows)


def _printout(answer: Answer) -> Printout:
    printout = Printout(data={"meaning": answer.meaning})
    for key, each in {"value": answer, **answer.related}.items():
        printout.number(key, each.meaning, each.value, chance=each.unit == "chance")
    if answer.distribution:
        printout.distribution("total", answer.distribution)
    if "best" in answer.related:
        printout.data["mistakes"] = answer.mistakes
    if answer.mistakes:
        printout.paragraph(_mistakes_table(answer.mistakes))
    return printout


def solve(
    rules: Rules,
    card: Card = None,
    need: Need = None,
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
    exact: Exact = False,
    no_cache: NoCache = False,
    options: Set = None,
    as_json: Json = False,
) -> None:
    """The exact value of a whole game."""
    from dicerules import asking, solve
    from dicerules.exact import Enclosure
    from dicerules.rules import ScorecardRules, load

    loaded = load(rules, options or ())
    refuse_overwriting(policy=policy, certificate=certificate)
    if not isinstance(loaded, ScorecardRules):
        refuse(loaded.name, describe=describe)
    else:
        refuse(loaded.name, policy=policy)
        if strategy not in (None, "best") or need is not None:
            other_play = "a stated strategy" if need is None else "play for a target"
            refuse(other_play, describe=describe, certificate=certificate)
    answer = asking.value(
        loaded,
        card=one_card(card),
        solitaire=solitaire,
        need=need,
        strategy=strategy,
        against=against,
        exact=exact or None,
        cache=not no_cache,
    )
    printout = _printout(answer)
    if answer.solver is None:
        refuse("a stated strategy", policy=policy, certificate=certificate)
    elif describe:
        _describe(printout, cast("ScorecardSolver", answer.solver), one_card(card))
    if answer.solver and certificate:
        is_exact = not isinstance(answer.value, Enclosure)
        solve.write_certificate(answer.solver, certificate, one_card(card), is_exact)
    if answer.solver and policy:
        solve.write_policy(cast("RaceSolver", answer.solver), policy)
    printout.print(as_json)
