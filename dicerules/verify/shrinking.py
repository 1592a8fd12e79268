"""Shorten a game that shows a fault."""

from contextlib import suppress

from dicerules.errors import InputError
from dicerules.verify.judging import Mismatch, judge
from dicerules.verify.protocol import (
    LOOKS,
    Case,
    answer_text,
)
from dicerules.verify.reference import Reference
from dicerules.verify.run import Run


def shrunk(run: Run, case: Case, mismatch: Mismatch) -> tuple[Case, Mismatch]:
    """Drop moves for as long as the same rule is broken in the same way."""
    progressing = case[0].verb in ("new", "start")
    while progressing:
        progressing, moves = False, [step for step in case if step.verb not in LOOKS]
        spans = [(at, at + size) for size in (8, 4, 3, 2, 1) for at in range(1, len(moves) - size)]
        for start, end in spans[:400]:
            if found := _same(run, (*moves[:start], *moves[end:]), mismatch):
                (case, mismatch), progressing = found, True
                break
    return case, mismatch


def _same(run: Run, moves: Case, wanted: Mismatch) -> tuple[Case, Mismatch] | None:
    with suppress(InputError):
        reference = Reference(run.rules)
        if all(answer_text(reference.answer(step)) != "refused" for step in moves[:-1]):
            case = run.with_looks(moves)
            for mismatch in judge(run.rules, case, run.ask(case), run.known):
                if mismatch.blame == wanted.blame and mismatch.place < wanted.place:
                    return case[: mismatch.place + 1], mismatch
    return None
