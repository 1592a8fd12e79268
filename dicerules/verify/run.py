"""Put cases to an adapter, and tally what it gets wrong."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice

from dicerules import progress
from dicerules.exact import Dice
from dicerules.rules import RuleSet, ScorecardRules
from dicerules.verify.closest import Transcript
from dicerules.verify.connection import AdapterFailed, Connection
from dicerules.verify.judging import NONSENSE, Mismatch, judge
from dicerules.verify.protocol import (
    ERROR,
    LOOKS,
    UNSUPPORTED,
    Case,
    Request,
    parse_answer,
)
from dicerules.verify.reference import Reference
from dicerules.verify.tally import Evidence, Tally

CASES_PER_BATCH = 400
SAMPLE_STRIDE = 53
MAX_SAMPLE = 400
_line = lru_cache(maxsize=20_000)(Request.__str__)


class Run:
    """Asks, judges and tallies. A failure that ends the adapter is raised; others are kept."""

    def __init__(self, rules: RuleSet, connection: Connection) -> None:
        self.rules, self.connection = rules, connection
        self.tally: Tally = {}
        self.known: dict[tuple[str, Dice], int] = {}
        self.sample: list[Transcript] = []
        self.failing: list[Transcript] = []
        self.coverage: dict[str, str] = {}
        self.failure: AdapterFailed | None = None
        self.looks: list[Request] = []
        self.requests = self.cases = 0

    def _send(self, requests: Iterable[Request]) -> Callable[[], list[str]]:
        lines = list(map(_line, requests))
        self.requests += len(lines)
        return self.connection.send(lines)

    def ask(self, requests: Iterable[Request]) -> list[str]:
        return self._send(requests)()

    def exchanges(self, batches: Iterable[list[Case]]) -> Iterator[tuple[list[Case], list[str]]]:
        """Each batch with its answers. While one is judged, the adapter works on the next.

        If the adapter fails, the answers so far come first. Read this to its end.
        """
        sent: list[Case] = []
        receive: Callable[[], list[str]] = list
        for batch in chain(batches, [[]]):
            try:
                answers = receive()
            except AdapterFailed as failure:
                yield sent, failure.answers
                raise
            if batch:
                receive = self._send(chain.from_iterable(batch))
            if sent:
                yield sent, answers
            sent = batch

    def offers(self, *requests: Request) -> bool:
        return all(parse_answer(line) != UNSUPPORTED for line in self.ask(requests))

    def with_looks(self, case: Case) -> Case:
        """The case with questions about the game after each move that can change the answers."""
        if case[0].verb != "start":
            return case
        reference, steps = Reference(self.rules), list[Request]()
        on_cards = isinstance(self.rules, ScorecardRules)
        for step in (step for step in case if step.verb not in LOOKS):
            steps.append(step)
            reference.answer(step)
            if not (on_cards and step.verb == "roll"):
                steps += [k for k in self.looks if k.verb != "player" or not reference.game.over]
        return tuple(steps)

    def fail(self, case: Case, line: str, place: int) -> None:
        crashed = line.startswith(f"{ERROR} ")
        reason = f"It raised {line[len(ERROR) + 1 :]}" if crashed else "Its answer makes no sense."
        if crashed and case[place].verb in ("fill", "roll", "take", "hold", "sit"):
            reason += ". If that means an illegal move, add its type to REFUSALS."
        moves = "; ".join(str(step) for step in case[:place] if step.verb not in LOOKS)
        asked = f"{moves}; {case[place]}" if moves else str(case[place])
        self.failure = self.failure or AdapterFailed(reason, [], asked, line)

    def record(self, case: Case, lines: list[str], mismatch: Mismatch) -> None:
        evidence = self.tally.setdefault(mismatch.blame, Evidence())
        evidence.add(case, mismatch)
        if evidence.count < 8 or evidence.count.bit_count() == 1:
            self.failing.append((case, lines))

    def _judge(self, cases: list[Case], lines: list[str]) -> None:
        start = 0
        for case in cases:
            answers, start = lines[start : start + len(case)], start + len(case)
            for mismatch in judge(self.rules, case, answers, self.known):
                if mismatch.blame is NONSENSE:
                    self.fail(case, answers[mismatch.place], mismatch.place)
                else:
                    self.record(case, answers, mismatch)
            self.cases += 1
            if self.cases % SAMPLE_STRIDE == 0 and len(self.sample) < MAX_SAMPLE:
                self.sample.append((case, answers))

    def play(self, level: str, cases: Iterable[Case]) -> int:
        before, waiting = self.cases, map(self.with_looks, cases)
        batches = iter(lambda: list(islice(waiting, CASES_PER_BATCH)), [])
        for batch, answers in self.exchanges(batches):
            self._judge(batch, answers)
            progress.report(f"Checking the {level} level", self.cases - before)
        return self.cases - before
