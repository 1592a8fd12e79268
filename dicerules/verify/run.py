"""Put cases to an adapter, and keep its answers."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from dicerules import progress
from dicerules.diagnose.explanation import ALL_RIGHT, Explanation
from dicerules.diagnose.families import diagnostician
from dicerules.diagnose.requests import (
    LOOKS,
    UNSUPPORTED,
    Answer,
    Case,
    Given,
    Request,
    Transcript,
)
from dicerules.rules import RuleSet
from dicerules.verify.connection import AdapterFailed, Connection
from dicerules.verify.evidence import Evidence
from dicerules.verify.protocol import answer_to, line_of

CASES_PER_BATCH = 400
MAX_SIFTED = 20_000


class Prepared(NamedTuple):
    """A case with its looks, and the answers that the rules give."""

    case: Case
    expected: tuple[Answer, ...]


def _answers(requests: Iterable[Request], lines: Iterable[str]) -> tuple[Answer, ...]:
    return tuple([answer_to(step.verb, line) for step, line in zip(requests, lines, strict=False)])


class Run:
    """Asks and remembers. Judging the answers is the diagnosis's job."""

    def __init__(self, rules: RuleSet, connection: Connection) -> None:
        self.connection = connection
        self.use(rules)
        self.transcripts: list[Transcript] = []
        self.places: list[int] = []
        """For each transcript, the place of its first answer that breaks the rules."""
        self.evidence: list[Evidence] = []
        """What was found without a search: boxes, dice, and state left over."""
        self.coverage: dict[str, str] = {}
        self.gaps: list[str] = []
        """What went unchecked within levels that were checked."""
        self.looks: list[Request] = []
        self.lasting: list[Case] = []
        """Games that would show in later ones, if anything carried over."""
        self.requests = 0
        self._played: set[int] = set()

    def use(self, rules: RuleSet) -> None:
        self.rules = rules
        self.diagnostician = diagnostician(rules)
        self.by_the_rules = self.diagnostician.by_the_rules

    def _send(self, requests: Iterable[Request]) -> Callable[[], list[str]]:
        lines = list(map(line_of, requests))
        self.requests += len(lines)
        return self.connection.send(lines)

    def ask(self, requests: Sequence[Request]) -> tuple[Answer, ...]:
        return _answers(requests, self._send(requests)())

    def offers(self, *requests: Request) -> bool:
        return UNSUPPORTED not in self.ask(requests)

    def exchanges(self, batches: Iterable[list[Case]]) -> Iterator[tuple[Answer, ...]]:
        """The answers in each case. While one batch is read, the adapter works on the next.

        If the adapter fails, the answers so far come first. Read this to its end.
        """
        sent: list[Case] = []
        receive: Callable[[], list[str]] = list
        for batch in chain(batches, [[]]):
            try:
                lines = iter(receive())
            except AdapterFailed as failure:
                lines = iter(failure.answers)
                for case in sent:
                    answers = _answers(case, lines)
                    if len(answers) < len(case):
                        failure.case = case[: len(answers) + 1]
                        break
                    yield answers
                raise
            if batch:
                receive = self._send(chain.from_iterable(batch))
            for case in sent:
                yield _answers(case, lines)
            sent = batch

    def prepared(self, case: Case, planned_for: Explanation | None = None) -> Prepared:
        """The case with questions about the game after each move that can change the answers."""
        table = (planned_for or self.by_the_rules).table()
        looks = self.looks if case[0].verb == "start" else []
        steps, expected = [], []
        for move in case:
            if move.verb in LOOKS:
                continue
            steps.append(move)
            expected.append(table.answer(move))
            shows_dice = len(move.groups) == 2 and move.verb == "roll"
            for look in () if shows_dice else looks:
                if look.verb in ("totals", "winners") or not table.over():
                    steps.append(look)
                    expected.append(table.answer(look))
        return Prepared(tuple(steps), tuple(expected))

    def transcript(self, case: Case, given: Given) -> Transcript:
        return Transcript(case, self.ask(case), given)

    def keep(self, transcript: Transcript) -> None:
        self.transcripts.append(transcript)
        self.places.append(self.by_the_rules.first_mismatch(transcript))

    def _played_out(
        self, level: str, cases: Iterable[Case], planned_for: Explanation | None
    ) -> Iterator[tuple[Prepared, tuple[Answer, ...]]]:
        waiting: list[Prepared] = []

        def batches() -> Iterator[list[Case]]:
            unsent = iter(cases)
            while batch := [self.prepared(c, planned_for) for c in islice(unsent, CASES_PER_BATCH)]:
                waiting[:0] = reversed(batch)
                yield [prepared.case for prepared in batch]

        for count, answers in enumerate(self.exchanges(batches())):
            if count % CASES_PER_BATCH == 0:
                progress.report(f"Checking the {level} level", count)
            yield waiting.pop(), answers

    def _is_new(self, case: Case) -> bool:
        before = len(self._played)
        self._played.add(hash(case))
        return len(self._played) > before

    def play(
        self,
        level: str,
        cases: Iterable[Case],
        given: Given | None = None,
        planned_for: Explanation | None = None,
    ) -> int:
        """Play the cases that have not been played yet, and count them."""
        before = len(self.transcripts)
        for prepared, answers in self._played_out(level, filter(self._is_new, cases), planned_for):
            transcript = Transcript(prepared.case, answers, given or {})
            if answers == prepared.expected and not planned_for and not given:
                self.transcripts.append(transcript)
                self.places.append(ALL_RIGHT)
            else:
                self.keep(transcript)
        return len(self.transcripts) - before

    def sift(
        self, level: str, cases: Iterable[Case], given: Given, explanation: Explanation
    ) -> int:
        """Play more cases than can be kept, and keep those that the explanation does not fit."""
        played = kept = 0
        for prepared, answers in self._played_out(level, cases, explanation):
            played += 1
            transcript = Transcript(prepared.case, answers, given)
            plainly_fits = answers == prepared.expected and not given
            if plainly_fits or kept == MAX_SIFTED:
                continue
            if explanation.first_mismatch(transcript) != ALL_RIGHT:
                self.keep(transcript)
                kept += 1
        return played
