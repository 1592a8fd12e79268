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
from itertools import product

from dicerules.diagnose.causes import Cause
from dicerules.diagnose.explanation import ALL_RIGHT, Explanation, Mismatch
from dicerules.diagnose.numbers import surpluses
from dicerules.diagnose.requests import Transcript
from dicerules.errors import InputError

Candidates = Callable[[Sequence[Mismatch]], Iterable[Cause]]
"""The causes worth trying, given some wrong answers from which to read numbers."""
Blame = Callable[[Sequence[Mismatch]], list[str]]
"""The first rule that each wrong answer breaks."""

MAX_ROUNDS = 12
EXAMPLES_OF_A_KIND = 3
SORTED_BY_KIND = 100
FINE_KINDS = 5
MAX_KINDS = 40
GUARDS = 150
TARGETS_FOR_TWO = 4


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


def wrong_ones(transcripts: Sequence[Transcript], places: Sequence[int]) -> list[Transcript]:
    """The transcripts that have a mismatch, given the place of the first in each."""
    pairs = zip(transcripts, places, strict=True)
    return [transcript for transcript, place in pairs if place != ALL_RIGHT]


def _spread(items: Sequence[int], count: int) -> Sequence[int]:
    return items[:: len(items) // count + 1]


def _rough_kind(transcript: Transcript, place: int) -> tuple[object, ...]:
    asked, got = transcript.case[place], transcript.answers[place]
    earlier_verbs = tuple(step.verb for step in transcript.case[max(place - 2, 0) : place])
    move = transcript.case[place - 1] if asked.verb == "totals" else asked
    all_alike = len(set(move.numbers)) == 1
    return asked.verb, earlier_verbs, got if isinstance(got, str) else "", all_alike


def _fine_kind(mismatch: Mismatch) -> tuple[object, ...]:
    return mismatch.after.refusal, *(surplus for _, surplus in surpluses(mismatch))


def _examples(fit: Fit, transcripts: Sequence[Transcript]) -> list[int]:
    """The numbers of a few wrong transcripts of each kind, so that no rare fault is crowded out."""
    rough_kinds: dict[tuple[object, ...], list[int]] = {}
    for number, place in enumerate(fit.places):
        if place != ALL_RIGHT:
            rough_kinds.setdefault(_rough_kind(transcripts[number], place), []).append(number)
    chosen: list[int] = []
    for numbers in list(rough_kinds.values())[:MAX_KINDS]:
        fine_kinds: dict[tuple[object, ...], list[int]] = {}
        for number in _spread(sorted(numbers, key=fit.places.__getitem__), SORTED_BY_KIND):
            mismatch = next(fit.explanation.mismatches(transcripts[number]))
            fine_kinds.setdefault(_fine_kind(mismatch), []).append(number)
        commonest_first = sorted(fine_kinds.values(), key=len, reverse=True)
        for alike in commonest_first[:FINE_KINDS]:
            chosen += _spread(alike, EXAMPLES_OF_A_KIND)
    return chosen


class _Trials:
    """Tries causes on a sample that grows."""

    def __init__(self, candidates: Candidates) -> None:
        self.sample: list[Transcript] = []
        self.candidates = candidates
        self._hopeless: set[tuple[int, int]] = set()
        """The number and the place of each mismatch that no cause mends."""

    def _no_worse(self, explanation: Explanation, fit: Fit) -> Fit | None:
        places = []
        for transcript, before in zip(self.sample, fit.places, strict=True):
            places.append(explanation.first_mismatch(transcript))
            if places[-1] < before:
                return None
        return Fit(explanation, places)

    def _causes(self, fit: Fit, wrong: Sequence[int]) -> list[Cause]:
        mismatches = [next(fit.explanation.mismatches(self.sample[number])) for number in wrong]
        return list(dict.fromkeys(self.candidates(mismatches)))

    def _extensions(self, fit: Fit, wrong: Sequence[int]) -> list[Explanation]:
        """The explanation with each cause that is worth trying."""
        extensions = []
        for cause in self._causes(fit, wrong):
            with suppress(InputError):
                extensions.append(fit.explanation.plus(cause))
                # An earlier cause under the same rule may have fitted only the smaller sample.
                for rival in fit.explanation.causes:
                    if rival.breaks[:1] == cause.breaks[:1] and rival.topic != cause.topic:
                        extensions.append(fit.explanation.minus(rival).plus(cause))
        return extensions

    def _improved(self, fit: Fit) -> Fit | None:
        """Of the causes that mend the shortest mismatch that any can, the one that does best."""
        wrong = [number for number, place in enumerate(fit.places) if place != ALL_RIGHT]
        targets = [number for number in wrong if (number, fit.places[number]) not in self._hopeless]
        extensions = self._extensions(fit, wrong) if targets else []
        spoilers: list[Explanation] = []
        for number in sorted(targets, key=fit.places.__getitem__):
            target = self.sample[number].up_to(fit.places[number])
            menders = [each for each in extensions if each.first_mismatch(target) == ALL_RIGHT]
            if not menders:
                self._hopeless.add((number, fit.places[number]))
            fits = [self._no_worse(each, fit) for each in menders if each not in spoilers]
            if any(fits):
                return max(filter(None, fits), key=lambda each: each.merit)
            spoilers += menders
        return None

    def _improved_by_two(self, fit: Fit) -> Fit | None:
        """Some causes show only together, such as a lower goal and a win without a hold."""
        wrong = [number for number, place in enumerate(fit.places) if place != ALL_RIGHT]
        if not wrong:
            return None
        causes = self._causes(fit, wrong)
        numbers = [cause for cause in causes if cause.is_a_number]
        ways = [c for c in causes if c.kind in ("option", "choice") and not c.is_a_number]
        shortest = sorted(wrong, key=fit.places.__getitem__)
        targets = [self.sample[n].up_to(fit.places[n]) for n in _spread(shortest, TARGETS_FOR_TWO)]
        fits = []
        for number, way in product(numbers, ways):
            with suppress(InputError):
                both = fit.explanation.plus(way).plus(number)
                if any(both.first_mismatch(target) == ALL_RIGHT for target in targets):
                    fits.append(self._no_worse(both, fit))
        return max(filter(None, fits), key=lambda each: each.merit, default=None)

    def _simplified(self, fit: Fit) -> Fit:
        """Drop each cause that later ones made needless, and prefer an option to a fault."""
        options = [cause for cause in self.candidates([]) if cause.kind == "option"]
        for cause in fit.explanation.causes:
            for stand_in in [None, *options] if cause.kind == "fault" else [None]:
                with suppress(InputError):
                    fewer = fit.explanation.minus(cause)
                    other = fewer.plus(stand_in) if stand_in else fewer
                    if simpler := self._no_worse(other, fit):
                        fit = simpler
                        break
        return fit

    def best(self, start: Explanation) -> Explanation:
        fit = fit_of(start, self.sample)
        while better := self._improved(fit) or self._improved_by_two(fit):
            fit = better
        return self._simplified(fit).explanation


def _spoilt(fit: Fit, before: Fit) -> Fit:
    """The fit with only the mismatches that come earlier than they did."""
    pairs = zip(fit.places, before.places, strict=True)
    return Fit(fit.explanation, [now if now < then else ALL_RIGHT for now, then in pairs])


def explain(
    plain: Fit, so_far: Fit, transcripts: Sequence[Transcript], candidates: Candidates
) -> Fit:
    """The best explanation. `plain` is the fit of the rules, and `so_far` one to start from."""
    trials = _Trials(candidates)
    sampled: set[int] = set()
    best = plain
    fit = so_far
    for round_number in range(MAX_ROUNDS):
        news = _examples(_spoilt(fit, plain), transcripts)
        if not news:
            best = max(fit, best, key=lambda each: each.merit)
            news = _examples(fit, transcripts)
        news = [number for number in news if number not in sampled]
        if not news:
            break
        if round_number == 0:
            news += _examples(plain, transcripts) if fit is not plain else []
            news += _spread(range(len(transcripts)), GUARDS)
        trials.sample += [transcripts[n] for n in dict.fromkeys(news) if n not in sampled]
        sampled.update(news)
        explanation = trials.best(best.explanation)
        if explanation.causes != fit.explanation.causes:
            fit = fit_of(explanation, transcripts)
    return best


def _rules_left(fit: Fit, transcripts: Sequence[Transcript], blame: Blame) -> Counter[str]:
    wrong = wrong_ones(transcripts, fit.places)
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
