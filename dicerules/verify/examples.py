"""Shorten the game that shows a fault, and confirm it from a fresh start."""

from collections.abc import Iterator
from contextlib import closing, suppress

from dicerules.diagnose.requests import Case, Transcript, moves_of
from dicerules.errors import InputError
from dicerules.verify.connection import AdapterFailed
from dicerules.verify.evidence import Shows, Witness
from dicerules.verify.run import Run

MAX_REQUESTS = 30_000
"""What may be spent on shortening one example."""


def _shorter_games(moves: Case) -> Iterator[Case]:
    """The game without a stretch of its moves, long stretches first."""
    halves = {len(moves) >> times for times in range(1, 8)}
    for size in sorted((halves | {4, 3, 2, 1}) - {0}, reverse=True):
        for start in range(1, len(moves) - size, max(size // 4, 1)):
            yield (*moves[:start], *moves[start + size :])


def _example_in(run: Run, moves: Case, like: Witness, shows: Shows) -> Witness | None:
    with suppress(InputError):
        mismatch = shows(run.transcript(run.prepared(moves).case, like.given))
        if mismatch and mismatch.place < len(like.case) - 1:
            return Witness.of(mismatch)
    return None


def shortened(run: Run, example: Witness, shows: Shows) -> Witness:
    """Drop moves for as long as the same thing goes wrong."""
    budget = run.requests + MAX_REQUESTS
    while True:
        for moves in _shorter_games(moves_of(example.case)):
            if run.requests > budget:
                return example
            if shorter := _example_in(run, moves, example, shows):
                example = shorter
                break
        else:
            return example


def _recurs(run: Run, case: Case, example: Witness) -> bool:
    """Whether an adapter that has done nothing else gives the same wrong answer."""
    with closing(run.connection.fresh()) as connection, suppress(AdapterFailed):
        fresh = Run(run.rules, connection)
        transcript: Transcript = fresh.transcript(case, example.given)
        return transcript.answers[-1] == example.got
    return False


def confirmed(run: Run, *examples: Witness) -> Witness | None:
    """The first example that recurs from a fresh start, if need be after an earlier game."""
    for example in examples:
        if _recurs(run, example.case, example):
            return example
    last = examples[-1]
    for earlier in run.lasting:
        if earlier[0].verb == last.case[0].verb and _recurs(run, earlier + last.case, last):
            return last._replace(case=earlier + last.case, answers=())
    return None
