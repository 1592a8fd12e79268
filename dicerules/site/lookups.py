"""The tables in which the calculators look their answers up."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple, cast

from dicerules.exact import Ranking, decimal, fraction, one_in
from dicerules.model.race import Place
from dicerules.model.totals import totals_up_to
from dicerules.odds import box_odds
from dicerules.rules import RULE_SETS, YAHTZEE, Move, RaceRules, score
from dicerules.solve import RaceSolver, ScorecardSolver
from dicerules.solve.race.hog import HogPolicy
from dicerules.solve.race.improvement import as_floats
from dicerules.solve.race.pig import PigPolicy
from dicerules.solve.race.policy import Floats

PLACES = 6
RACES = [rules for rules in RULE_SETS.values() if isinstance(rules, RaceRules)]
race = cache(RaceSolver)
yahtzee = cache(lambda: ScorecardSolver(YAHTZEE))


def _opening(ranking: Ranking[Move]) -> list[list[str]]:
    return [
        [str(o.move), decimal(o.value, PLACES), "best" if o.loss == 0 else decimal(o.loss, PLACES)]
        for o in ranking
    ]


def yahtzee_table() -> dict[str, list[object]]:
    """For each sorted roll and number of rerolls left: rows for the boxes and the opening moves."""
    turns = {name: box_odds(YAHTZEE, name).turn for name in YAHTZEE.box_names}
    found: dict[str, list[object]] = {}
    for dice in YAHTZEE.all_rolls:
        stages = found["".join(map(str, dice))] = []
        for rerolls in range(YAHTZEE.rolls):
            boxes = []
            for name, points in score(YAHTZEE, dice).items():
                chance = turns[name].value(dice, rerolls)
                keeps = turns[name].best_keeps(dice, rerolls) if rerolls else []
                keep = "".join(map(str, keeps[-1])) or "none" if keeps else ""
                keep += "*" * (len(keeps) > 1)
                numbers = decimal(chance, PLACES), fraction(chance), one_in(chance)
                boxes.append([name, points, keep, *numbers])
            stages.append({"boxes": boxes, "moves": _opening(yahtzee().advise(dice, rerolls))})
    return found


class _Known(NamedTuple):
    """What floats tell about a position: the best move if it is clear, and its chance to win."""

    place: Place
    turn_total: int
    move: str | None
    chance: float


def _entry(solver: RaceSolver, known: _Known, error: float) -> list[object]:
    """The best moves and the chance in millionths. Whatever the floats leave open is asked."""
    lowest = round((known.chance - 2 * error) * 10**PLACES)
    highest = round((known.chance + 2 * error) * 10**PLACES)
    if known.move and lowest == highest:
        return [known.move, lowest]
    seat, own, other = known.place
    ranking = solver.advise(own, other, known.turn_total, seat, exact=lowest != highest)
    millionths = int(decimal(ranking[0].value, PLACES).replace(".", ""))
    return [" or ".join(map(str, ranking.best)), lowest if lowest == highest else millionths]


def _in_pig(policy: PigPolicy, after: Floats, error: float) -> Iterator[_Known]:
    model = policy.model
    stages = {stage.total: stage for stage in policy.stages(after)}
    steps = model.all_throws[0].scores
    turn_totals = totals_up_to(steps, model.goal + model.reach)
    for position, place in model.possible_places():
        row = position // model.width
        for turn_total in turn_totals:
            total = place.own + turn_total
            if total >= model.goal + model.reach:
                break
            if total >= model.goal:
                yield _Known(place, turn_total, "hold", 1.0)
                continue
            rolling = stages[total].rolling.item(place.own, row)
            holding = stages[total].holding.item(row) if turn_total else -1.0
            move = "hold" if holding > rolling else "roll"
            is_clear = abs(holding - rolling) > 2 * error
            yield _Known(place, turn_total, move if is_clear else None, max(holding, rolling))


def _in_hog(policy: HogPolicy, after: Floats, error: float) -> Iterator[_Known]:
    model = policy.model
    worths = policy.move_worths(after).reshape(model.size, -1).tolist()
    for position, place in model.possible_places():
        best = max(worths[position])
        rivals = [
            n
            for n, worth in zip(policy.counts, worths[position], strict=True)
            if worth >= best - 2 * error
        ]
        move = f"throw {rivals[0]}" if len(rivals) == 1 else None
        if policy.decided.flat[position]:
            move = f"anything, the game is {'won' if best > 0.5 else 'lost'}"
        yield _Known(place, 0, move, best)


def race_tables(name: str) -> dict[int, dict[str, dict[int, list[object]]]]:
    """For each own score: "seat other", then the turn total, gives the move and its chance."""
    solver = race(name)
    policy = solver.policy
    values = as_floats(solver.enclosed_everywhere)
    after = policy.worth_after(solver.objective, values)
    error = policy.rounding_error(values)
    if isinstance(policy, PigPolicy):
        positions = _in_pig(policy, after, error)
    else:
        positions = _in_hog(cast("HogPolicy", policy), after, error)
    tables: dict[int, dict[str, dict[int, list[object]]]] = {}
    for known in positions:
        seat, own, other = known.place
        line = tables.setdefault(own, {}).setdefault(f"{seat + 1} {other}", {})
        line[known.turn_total] = _entry(solver, known, error)
    return tables
