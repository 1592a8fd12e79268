"""Write a stated strategy into a policy, and a policy out as rows."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np

from dicerules.odds.race import best_holds, dice_counts
from dicerules.rules import Hold, RaceGame, Roll, Throw
from dicerules.solve.race.board import Array, Board
from dicerules.solve.strategies import Position, Strategy, ask


def first_guess(board: Board) -> Array:
    """The policy that plays each turn for its own mean."""
    shape = len(board.rows), board.goal
    if not board.rules.roll_or_hold:
        return np.full(shape, dice_counts(board.rules).best[0].count, np.int64)
    roll = board.throws[0]
    hold = best_holds(board.rules)[0] if roll.bust + roll.wipe else board.goal
    return np.broadcast_to(np.arange(board.goal) >= hold, (*shape, board.goal)).copy()


def _refuse(board: Board, at: Position, move: Roll | Hold | Throw) -> None:
    """Let the rules say why the move is illegal."""
    RaceGame(board.rules, (at.own,), 0, at.turn_total, at.turn_total > 0).apply(move)


def _holds(board: Board, strategy: Strategy, seat: int, own: int, other: int) -> bytearray:
    steps = list(board.throws[0].scores)
    holds, reached, last = bytearray(b"\1" * board.goal), set(steps), max(steps)
    for total in range(1, board.goal - own):
        if total > last:
            break
        if total in reached:
            move = ask(board.rules, strategy, at := Position(own, other, total, seat))
            if isinstance(move, Roll):
                holds[total], last = 0, total + board.reach
                reached.update(map(total.__add__, steps))
            elif not isinstance(move, Hold):
                _refuse(board, at, move)
    return holds


def write_strategy(board: Board, moves: Array, seat: int, strategy: Strategy) -> None:
    """Ask the strategy about every position that its seat can meet."""
    possible = board.possible_scores
    for row, (row_seat, other) in enumerate(board.rows):
        for own in range(board.goal) if row_seat == seat and other in possible else ():
            if own in possible and board.rules.roll_or_hold:
                moves[row, own] = np.frombuffer(_holds(board, strategy, seat, own, other), bool)
            elif own in possible:
                move = ask(board.rules, strategy, at := Position(own, other, 0, seat))
                if not isinstance(move, Throw) or move.count not in board.rules.dice_counts:
                    _refuse(board, at, move)
                moves[row, own] = move.count


def policy_rows(board: Board, moves: Array) -> Iterator[tuple[object, ...]]:
    """A header, then Hog's dice for each position, or each run of turn totals with Pig's move."""
    pig = board.rules.roll_or_hold
    yield (
        "seat",
        "own",
        "other",
        *(("turn_total_from", "turn_total_to", "move") if pig else ["dice"]),
    )
    possible = board.possible_scores
    turn_totals = board.possible_totals(board.goal, busts_score=False)
    for row, (seat, other) in enumerate(board.rows):
        for own in sorted(possible & set(range(board.goal))) if other in possible else ():
            start = seat + 1 if board.seats == 2 else "any", own, other
            if not pig:
                yield *start, int(moves[row, own])
                continue
            holds = [False, *moves[row, own, 1:].tolist()]
            short = (total for total in turn_totals if own + total < board.goal)
            for hold, run in groupby(short, holds.__getitem__):
                totals = list(run)
                yield *start, totals[0], totals[-1], "hold" if hold else "roll"
