"""`advise`: every move ranked."""

from __future__ import annotations

import re
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

from dicerules.cli.output import ranking_table, say, say_json
from dicerules.cli.parameters import (
    Against,
    Card,
    Dice,
    Json,
    NoCache,
    Rerolls,
    Rules,
    Set,
    Solitaire,
    option,
    refuse,
)
from dicerules.errors import InputError, brief, whole

if TYPE_CHECKING:
    from dicerules.exact import Ranking


def _scores(text: str | None, count: int) -> list[int]:
    typed = re.split(r"\s*(?:[,;:/\s]|(?<=\d)-|to)\s*", (text or "0," * count).strip(" ,[]()"))
    if len(typed) != count:
        example = "your score, then your opponent's, as in 40,70" if count == 2 else "just your own"
        raise InputError(f"--scores takes {example}, not {brief(text)}.")
    return [whole(score, "A score", 0, 10**9) for score in typed]


def advise(
    rules: Rules,
    dice: Dice = None,
    rerolls: Rerolls = None,
    card: Card = None,
    need: Annotated[int | None, option("Play for a final total of at least N.", "N")] = None,
    scores: Annotated[str | None, option("Your score, then your opponent's.", "OWN,OTHER")] = None,
    turn_total: Annotated[int | None, option("Pig and SKUNK: the points at risk.", "N")] = None,
    seat: Annotated[int | None, option("1 if you began the game, else 2.", "N")] = None,
    round_: Annotated[int | None, option("SKUNK: the round, from 1.", "N", "--round")] = None,
    against: Against = None,
    solitaire: Solitaire = False,
    exact: Annotated[bool, option("Fractions even in games with wipes.", None, "--exact")] = False,
    no_cache: NoCache = False,
    options: Set = None,
    as_json: Json = False,
) -> None:
    """Rank every move in a position.

    \b
    dicerules advise yahtzee --dice 11256 --rerolls 2
    dicerules advise pig --scores 40,70 --turn-total 18
    dicerules advise skunk --round 3 --scores 25 --turn-total 14
    """
    from dicerules import solve
    from dicerules.exact import Option
    from dicerules.exact.values import difference
    from dicerules.rules import RaceRules, ScorecardRules, load
    from dicerules.rules.moves import move_text

    loaded = load(rules, options or ())
    extra: dict[str, Any] = {}
    ranking: Ranking[Any]
    if isinstance(loaded, ScorecardRules):
        refuse(loaded.name, scores=scores, turn_total=turn_total, seat=seat, round=round_)
        refuse(loaded.name, against=against, solitaire=solitaire)
        if dice is None or rerolls is None:
            raise InputError("Give the dice and the rerolls left, as in --dice 11256 --rerolls 2.")
        solver = solve.ScorecardSolver(loaded, cache=not no_cache)
        ranking = solver.advise(dice, rerolls, card, need)
        heading = "expected total" if need is None else f"chance of {need}"
        if rerolls:
            boxes = solver.advise(dice, rerolls, card, need, boxes=True)
            extra["boxes"] = [
                Option(o.move, o.value, difference(ranking[0].value, o.value)) for o in boxes
            ]
    elif isinstance(loaded, RaceRules):
        refuse(loaded.name, dice=dice, rerolls=rerolls, card=card, need=need, round=round_)
        own, other, *_ = *_scores(scores, 1 if solitaire else 2), 0
        you = whole(1 if seat is None else seat, "--seat", 1, 1 if solitaire else 2) - 1
        first, second = (against, None) if you else (None, against)
        race = solve.RaceSolver(loaded, first, second, solitaire, cache=not no_cache)
        ranking = race.advise(own, other, turn_total or 0, you, exact or None)
        heading = "expected turns" if solitaire else "chance to win"
        extra["seat"] = you + 1
    else:
        refuse(
            loaded.name,
            dice=dice,
            rerolls=rerolls,
            card=card,
            need=need,
            seat=seat,
            against=against,
        )
        (total,) = _scores(scores, 1)
        ranking = solve.SkunkSolver(loaded).advise(
            1 if round_ is None else round_, total, turn_total or 0
        )
        heading = "expected total"
    name = partial(move_text, skunk=not isinstance(loaded, ScorecardRules | RaceRules))
    if as_json:
        listed = [{"move": name(o.move), "value": o.value, "loss": o.loss} for o in ranking]
        return say_json({"options": listed, **extra})
    if isinstance(loaded, RaceRules) and loaded.equal_turns and seat is None and not solitaire:
        say("For the player who began the game. The other has the last turn: use --seat 2.")
    say(ranking_table(ranking, heading, name))
    if "boxes" in extra:
        say("\nOr stop now:", ranking_table(type(ranking)(extra["boxes"][:3]), heading))
    return None
