"""The tables in which the calculators look their answers up."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from dicerules.exact import Ranking, decimal, fraction, one_in
from dicerules.odds import box_odds
from dicerules.rules import YAHTZEE, Throw, score
from dicerules.solve import RaceSolver, ScorecardSolver
from dicerules.solve.race.policy import Lookahead

PLACES = 6
race = cache(RaceSolver)
yahtzee = cache(lambda: ScorecardSolver(YAHTZEE))


def _opening(ranking: Ranking[Any]) -> list[list[str]]:
    return [
        [str(o.move), decimal(o.value, PLACES), "best" if o.loss == 0 else decimal(o.loss, PLACES)]
        for o in ranking
    ]


def yahtzee_table() -> dict[str, Any]:
    """For each sorted roll and number of rerolls left: rows for the boxes and the opening moves."""
    turns = {name: box_odds(YAHTZEE, name).turn for name in YAHTZEE.box_names}
    found: dict[str, Any] = {}
    for dice in YAHTZEE.all_rolls:
        stages = found["".join(map(str, dice))] = []
        for rerolls in range(YAHTZEE.rolls):
            boxes = []
            for name, points in score(YAHTZEE, dice).items():
                chance = turns[name].value(dice, rerolls)
                keeps = turns[name].best_keeps(dice, rerolls) if rerolls else []
                keep = " or ".join("".join(map(str, each)) or "none" for each in keeps[:2])
                keep += f" or {len(keeps) - 2} more" * (len(keeps) > 2)
                boxes.append(
                    [name, points, keep, fraction(chance), decimal(chance, PLACES), one_in(chance)]
                )
            stages.append({"boxes": boxes, "moves": _opening(yahtzee().advise(dice, rerolls))})
    return found


def _millionths(value: int, one: int, error: int) -> int:
    low, high = ((2 * 10**PLACES * (value + side) + one) // (2 * one) for side in (-error, error))
    if low != high:
        raise ArithmeticError("The bounds on a chance do not settle its rounding.")
    return low


def _pig(solver: RaceSolver) -> Iterator[tuple[int, str, Any]]:
    board, policy, values = solver.board, solver.policy, solver.policy.values
    look = Lookahead(board, 2)
    coarse = look.coarse(values.numerators)
    leads, after = look.pig(coarse, policy.moves, policy.free)[1], look.after(coarse).tolist()
    totals = board.possible_totals(board.goal + board.reach, busts_score=False)
    scores = sorted(score for score in board.possible_scores if score < board.goal)
    for own in scores:
        for other in scores:
            start = values.numerators[board.position(0, own, other)]
            line = {0: ["roll", _millionths(start, values.one, values.error)]}
            gains = leads[:, own, other].tolist()
            for total in (t for t in totals if 0 < t < board.goal - own + board.reach):
                lead = gains[total] if own + total < board.goal else look.error * 4
                if abs(lead) > 2 * look.error:
                    move = "hold" if lead > 0 else "roll"
                else:
                    move = " or ".join(map(str, solver.advise(own, other, total, exact=False).best))
                best = after[other][own + total] - min(lead, 0)
                line[total] = [move, _millionths(best, 1 << look.bits, 2 * look.error)]
            yield own, f"1 {other}", line


def _hog(solver: RaceSolver) -> Iterator[tuple[int, str, Any]]:
    board, policy, values = solver.board, solver.policy, solver.policy.values
    look = Lookahead(board, 2)
    worths = look.hog(look.coarse(values.numerators))
    near = (worths >= worths.max(axis=2, keepdims=True) - 2 * look.error).tolist()
    for row, (seat, other) in enumerate(board.rows):
        for own in range(board.goal):
            if {own, other} <= board.possible_scores:
                position = board.position(seat, own, other)
                counts = [count for count, close in enumerate(near[row][own], 1) if close]
                if len(counts) > 1:
                    turns = {Throw(count): policy.turns.throwing(count) for count in counts}
                    best = policy.best_of(position, turns, values)
                    counts = [m.count for m in best or solver.advise(own, other, 0, seat).best]  # type: ignore[union-attr]
                chance = _millionths(values.numerators[position], values.one, values.error)
                move = f"throw {' or '.join(map(str, counts))}"
                yield own, f"{seat + 1} {other}", {0: [move, chance]}


def race_tables(name: str) -> dict[int, dict[str, Any]]:
    """For each own score: "seat other", then the turn total, gives the move and its chance."""
    solver = race(name)
    tables: dict[int, dict[str, Any]] = {}
    for own, key, line in (_pig if solver.rules.roll_or_hold else _hog)(solver):
        tables.setdefault(own, {})[key] = line
    return tables
