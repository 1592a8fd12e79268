"""Find the fewest causes that reproduce an implementation's answers.

A cause mends a transcript if it moves the first mismatch later, and spoils one if it moves it
earlier. A true cause spoils none. So the search takes the cause that mends most and spoils
nothing, again and again. It tries causes on a small sample, and then checks the result on every
transcript. One that shows the result to be wrong or unfinished joins the sample.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from dicerules.diagnose.causes import Cause
from dicerules.diagnose.explanation import ALL_RIGHT, Explanation, Mismatch
from dicerules.diagnose.requests import Transcript
from dicerules.errors import InputError

Candidates = Callable[[Sequence[Mismatch]], Iterable[Cause]]
"""The causes worth trying, given some wrong answers from which to read numbers."""
Blame = Callable[[Sequence[Mismatch]], list[str]]
"""The first rule that each wrong answer breaks."""

MAX_ROUNDS = 12
EXAMPLES_OF_A_KIND = 3
MAX_KINDS = 40
GUARDS = 150


@dataclass(frozen=True)
class Fit:
    """An explanation, and the place of its first mismatch in each of some transcripts."""

    explanation: Explanation
    places: list[int]

    @property
    def merit(self) -> tuple[int, int]:
        wrong = [place for place in self.places if place != ALL_RIGHT]
        return -len(wrong), sum(wrong)


def fit_of(explanation: Explanation, transcripts: Iterable[Transcript]) -> Fit:
    return Fit(explanation, list(map(explanation.first_mismatch, transcripts)))


def _spread(items: Sequence[int], count: int) -> Sequence[int]:
    return items[:: len(items) // count + 1]


def _kind(transcript: Transcript, place: int) -> tuple[object, ...]:
    """Roughly what went wrong, so that a rare fault is not crowded out by a common one."""
    asked, got = transcript.case[place], transcript.answers[place]
    earlier_verbs = tuple(step.verb for step in transcript.case[max(place - 2, 0) : place])
    move = transcript.case[place - 1] if asked.verb == "totals" else asked
    all_alike = len(set(move.numbers)) == 1
    return asked.verb, earlier_verbs, got if isinstance(got, str) else "", all_alike


def _examples(transcripts: Sequence[Transcript], places: Sequence[int]) -> list[int]:
    """The numbers of a few wrong transcripts of each kind: the shortest, and some others."""
    kinds: dict[tuple[object, ...], list[int]] = {}
    for number, place in enumerate(places):
        if place != ALL_RIGHT:
            kinds.setdefault(_kind(transcripts[number], place), []).append(number)
    chosen: list[int] = []
    for numbers in list(kinds.values())[:MAX_KINDS]:
        chosen.append(min(numbers, key=places.__getitem__))
        chosen += _spread(numbers, EXAMPLES_OF_A_KIND)
    wrong = [number for numbers in kinds.values() for number in numbers]
    return [*chosen, *_spread(wrong, MAX_KINDS)]


class _Trials:
    """Tries causes on the sample."""

    def __init__(self, sample: list[Transcript], candidates: Candidates) -> None:
        self.sample = sample
        self.candidates = candidates

    def _no_worse(self, explanation: Explanation, fit: Fit, must_mend: bool) -> Fit | None:
        places = fit.places.copy()
        wrong = [number for number, place in enumerate(places) if place != ALL_RIGHT]
        right = [number for number, place in enumerate(places) if place == ALL_RIGHT]
        for numbers in (wrong, right):
            for number in numbers:
                places[number] = explanation.first_mismatch(self.sample[number])
                if places[number] < fit.places[number]:
                    return None
            if must_mend and places == fit.places:
                return None
        return Fit(explanation, places)

    def _causes_to_try(self, fit: Fit) -> list[Cause]:
        pairs = zip(self.sample, fit.places, strict=True)
        wrong = [transcript for transcript, place in pairs if place != ALL_RIGHT]
        mismatches = [next(fit.explanation.mismatches(transcript)) for transcript in wrong]
        return list(dict.fromkeys(self.candidates(mismatches)))

    def _improved(self, fit: Fit) -> Fit | None:
        better = []
        for cause in self._causes_to_try(fit) if fit.merit[0] else ():
            with suppress(InputError):
                better.append(self._no_worse(fit.explanation.plus(cause), fit, must_mend=True))
        return max(filter(None, better), key=lambda each: each.merit, default=None)

    def _simplified(self, fit: Fit, fixed: Sequence[Cause]) -> Fit:
        """Drop each cause that later ones made needless, and prefer an option to a fault."""
        options = [cause for cause in self.candidates([]) if cause.kind == "option"]
        for cause in fit.explanation.causes:
            stand_ins = [None, *options] if cause.kind == "fault" else [None]
            for stand_in in stand_ins if cause not in fixed else ():
                with suppress(InputError):
                    fewer = fit.explanation.minus(cause)
                    other = fewer.plus(stand_in) if stand_in else fewer
                    if simpler := self._no_worse(other, fit, must_mend=False):
                        fit = simpler
                        break
        return fit

    def best(self, start: Explanation) -> Explanation:
        fit = fit_of(start, self.sample)
        while better := self._improved(fit):
            fit = better
        return self._simplified(fit, start.causes).explanation


def explain(start: Fit, transcripts: Sequence[Transcript], candidates: Candidates) -> Fit:
    """The best explanation that adds causes to `start`, which is a fit of all the transcripts."""
    best = start
    known = {start.explanation.causes: start}
    chosen = list(_spread(range(len(transcripts)), GUARDS))
    news = _examples(transcripts, start.places)
    for _ in range(MAX_ROUNDS):
        if not news:
            break
        chosen = list(dict.fromkeys([*news, *chosen]))
        sample = [transcripts[number] for number in chosen]
        explanation = _Trials(sample, candidates).best(start.explanation)
        if explanation.causes not in known:
            known[explanation.causes] = fit_of(explanation, transcripts)
        fit = known[explanation.causes]
        pairs = zip(fit.places, start.places, strict=True)
        spoilt = [place if place < before else ALL_RIGHT for place, before in pairs]
        news = _examples(transcripts, spoilt)
        if not news:
            best = max(fit, best, key=lambda each: each.merit)
            news = _examples(transcripts, fit.places)
        news = [number for number in news if number not in chosen]
    return best


def _rules_left(fit: Fit, transcripts: Sequence[Transcript], blame: Blame) -> Counter[str]:
    pairs = zip(transcripts, fit.places, strict=True)
    wrong = [transcript for transcript, place in pairs if place != ALL_RIGHT]
    mismatches = [next(fit.explanation.mismatches(transcript)) for transcript in wrong]
    return Counter(blame([mismatch for mismatch in mismatches if mismatch.makes_sense]))


def without_accidents(fit: Fit, transcripts: Sequence[Transcript], blame: Blame) -> Fit:
    """Drop each cause that mends less than it leaves wrong under its own rule.

    A bonus that is wrong in many ways is also wrong at exactly 63. That is no `upper-threshold=64`.
    """
    left = _rules_left(fit, transcripts, blame) if fit.explanation.causes else Counter()
    for cause in fit.explanation.causes:
        left_wrong = sum(left[rule] for rule in cause.breaks)
        if cause.kind == "choice" or not left_wrong:
            continue
        fewer = fit_of(fit.explanation.minus(cause), transcripts)
        mended = sum(place < now for place, now in zip(fewer.places, fit.places, strict=True))
        if mended < left_wrong:
            fit = fewer
    return fit
