"""The tables in which the calculators look their answers up."""

from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import Any

from dicerules.exact import Ranking, decimal, fraction, one_in
from dicerules.odds import box_odds
from dicerules.rules import YAHTZEE, score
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
                keep = "".join(map(str, keeps[-1])) or "none" if keeps else ""
                keep += "*" * (len(keeps) > 1)
                numbers = decimal(chance, PLACES), fraction(chance), one_in(chance)
                boxes.append([name, points, keep, *numbers])
            stages.append({"boxes": boxes, "moves": _opening(yahtzee().advise(dice, rerolls))})
    return found


def _entry(
    solver: RaceSolver,
    position: tuple[int, int, int, int],
    move: str | None,
    value: int,
    one: int,
    error: int,
) -> list[Any]:
    """The best moves and the chance in millionths. Whatever rough values leave open is asked."""
    low, high = ((2 * 10**PLACES * (value + side) + one) // (2 * one) for side in (-error, error))
    if move and low == high:
        return [move, low]
    ranking = solver.advise(*position, exact=low != high)
    chance = int(decimal(ranking[0].value, PLACES).replace(".", "")) if low != high else low
    return [" or ".join(map(str, ranking.best)), chance]


def _pig(solver: RaceSolver) -> Iterator[tuple[int, str, Any]]:
    board, policy, values = solver.board, solver.policy, solver.policy.values
    look = Lookahead(board, 2)
    coarse, one, error = look.coarse(values.numerators), 1 << look.bits, 2 * look.error
    leads, after = look.pig(coarse, policy.moves, policy.free)[1], look.after(coarse).tolist()
    totals = board.possible_totals(board.goal + board.reach, busts_score=False)
    scores = sorted(score for score in board.possible_scores if score < board.goal)
    for own, other in product(scores, scores):
        gains, line = leads[:, own, other].tolist(), {}
        for total in (t for t in totals if t < board.goal - own + board.reach):
            lead = gains[total] if own + total < board.goal else one
            best = after[other][own + total] - (min(lead, 0) if total else lead)
            move = "roll" if lead < -error or not total else "hold" if lead > error else None
            line[total] = _entry(solver, (own, other, total, 0), move, best, one, error)
        yield own, f"1 {other}", line


def _hog(solver: RaceSolver) -> Iterator[tuple[int, str, Any]]:
    board, values = solver.board, solver.policy.values
    look = Lookahead(board, 2)
    worths = look.hog(look.coarse(values.numerators))
    near = (worths >= worths.max(axis=2, keepdims=True) - 2 * look.error).tolist()
    for (row, (seat, other)), own in product(enumerate(board.rows), range(board.goal)):
        if {own, other} <= board.possible_scores:
            counts = [count for count, close in enumerate(near[row][own], 1) if close]
            move = f"throw {counts[0]}" if len(counts) == 1 else None
            move = "anything, the game is lost" if board.decided[row, own] else move
            chance = values.numerators[board.position(seat, own, other)], values.one, values.error
            yield (
                own,
                f"{seat + 1} {other}",
                {0: _entry(solver, (own, other, 0, seat), move, *chance)},
            )


def race_tables(name: str) -> dict[int, dict[str, Any]]:
    """For each own score: "seat other", then the turn total, gives the move and its chance."""
    solver = race(name)
    tables: dict[int, dict[str, Any]] = {}
    for own, key, line in (_pig if solver.rules.roll_or_hold else _hog)(solver):
        tables.setdefault(own, {})[key] = line
    return tables
