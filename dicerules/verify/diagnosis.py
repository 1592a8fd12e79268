"""Turn a run's answers into evidence: one piece for each cause, and one for each rule left over."""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from functools import partial

from dicerules.diagnose.causes import Cause
from dicerules.diagnose.explanation import ALL_RIGHT, Explanation, Mismatch
from dicerules.diagnose.numbers import surpluses
from dicerules.diagnose.requests import LOOKS, REFUSED, Transcript
from dicerules.diagnose.search import Fit, explain, fit_of, without_accidents, wrong_ones
from dicerules.rules import rule_ids
from dicerules.verify.evidence import UNLISTED, Evidence, Witness, unlisted_name
from dicerules.verify.run import Run

MAX_RETRIED = 2000
_AFTER_A_REFUSAL = "A move that was refused still changed the game."


def best_fit(run: Run, earlier: Fit, ruled_out: Set[str]) -> Fit:
    """`earlier` is a fit of the transcripts that were there then. Some topics may be ruled out."""

    def candidates(mismatches: Sequence[Mismatch]) -> Iterator[Cause]:
        causes = run.diagnostician.candidates(mismatches)
        return (cause for cause in causes if cause.topic not in ruled_out)

    plain = so_far = Fit(run.by_the_rules, run.places.copy())
    if earlier.explanation.causes:
        added = fit_of(earlier.explanation, run.transcripts[len(earlier.places) :])
        so_far = Fit(earlier.explanation, earlier.places + added.places)
    fit = explain(plain, so_far, run.transcripts, candidates)
    return without_accidents(fit, run.transcripts, run.diagnostician.rules_broken)


def _first(explanation: Explanation, transcript: Transcript) -> Mismatch | None:
    return next(explanation.mismatches(transcript), None)


def _shows_cause(
    accepted: Explanation, whole: Explanation, cause: Cause, transcript: Transcript
) -> Mismatch | None:
    """The first wrong answer, if it takes this cause to reproduce it."""
    mismatch = _first(accepted, transcript)
    if mismatch is None or not mismatch.makes_sense:
        return None
    so_far = transcript.up_to(mismatch.place)
    reproduced = whole.first_mismatch(so_far) == ALL_RIGHT
    needs_it = whole.minus(cause).first_mismatch(so_far) == mismatch.place
    return mismatch if reproduced and needs_it else None


class Diagnosis:
    """`accepted` is the rules with the choices that are no findings."""

    def __init__(self, run: Run, fit: Fit, accepted: Explanation) -> None:
        self.run = run
        self.fit = fit
        self.whole = fit.explanation
        self.accepted = accepted
        self.senseless: list[Mismatch] = []
        """Answers that are no answers at all, such as a crash."""

    def _owned(self, causes: list[Cause]) -> dict[Cause, list[tuple[int, Transcript]]]:
        """For each cause, the transcripts whose first wrong answer is its doing."""
        owned: dict[Cause, list[tuple[int, Transcript]]] = {cause: [] for cause in causes}
        without = {cause: self.whole.minus(cause) for cause in causes}
        run = self.run
        for transcript, place, explained_to in zip(
            run.transcripts, run.places, self.fit.places, strict=True
        ):
            if place < explained_to and self.accepted.causes:
                place = self.accepted.first_mismatch(transcript)
            if place >= explained_to:
                continue
            so_far = transcript.up_to(place)
            for cause in causes:
                if len(causes) == 1 or without[cause].first_mismatch(so_far) == place:
                    owned[cause].append((place, transcript))
                    # Neighbouring transcripts are alike, so this cause is the best first guess.
                    causes = [cause, *(other for other in causes if other != cause)]
                    break
        return owned

    def _seen_behind_others(self, cause: Cause) -> list[tuple[int, Transcript]]:
        without = self.whole.minus(cause)
        places = map(without.first_mismatch, self.run.transcripts)
        triples = zip(places, self.run.transcripts, self.fit.places, strict=True)
        return [(place, transcript) for place, transcript, reached in triples if place < reached]

    def _of_cause(self, cause: Cause, owned: list[tuple[int, Transcript]]) -> Iterator[Evidence]:
        against = self.accepted if owned else self.whole.minus(cause)
        owned = owned or self._seen_behind_others(cause)
        shows = partial(_shows_cause, against, self.whole, cause)
        shortest_first = sorted(owned, key=lambda each: each[0])
        mismatch = next(filter(None, (shows(each) for _, each in shortest_first)), None)
        if mismatch:
            in_force = rule_ids(self.run.rules)
            rule = next((rule for rule in cause.breaks if rule in in_force), cause.breaks[0])
            example = Witness.of(mismatch)
            yield Evidence(
                rule, cause.name, cause.says, len(owned), example, shows, cause, cause.breaks
            )

    def explained(self) -> Iterator[Evidence]:
        causes = [cause for cause in self.whole.causes if cause not in self.accepted.causes]
        if not causes:
            return
        for cause, owned in self._owned(causes).items():
            yield from self._of_cause(cause, owned)

    def _left_over(self) -> list[Mismatch]:
        wrong = wrong_ones(self.run.transcripts, self.fit.places)
        mismatches = [each for transcript in wrong for each in self.whole.mismatches(transcript)]
        self.senseless = [each for each in mismatches if not each.makes_sense]
        return [each for each in mismatches if each.makes_sense]

    def _needs_a_refusal(self, mismatch: Mismatch) -> bool:
        """Whether the same answer is right once the refused moves before it are left out."""
        case, answers, given, repeatable = mismatch.transcript.up_to(mismatch.place)
        if REFUSED not in answers[:-1] or not repeatable:
            return False
        pairs = zip(case, answers[:-1], strict=False)
        steps = (*(step for step, answer in pairs if answer != REFUSED), mismatch.asked)
        return self.run.transcript(steps, given).answers[-1] == mismatch.expected

    def _rule_of_refusals(self, mismatches: list[Mismatch], rules: list[str]) -> str:
        """A refusal that pays breaks the rule on those points. Any other breaks its own."""
        rule, _ = Counter(rules).most_common(1)[0]
        shortest = min(mismatches, key=lambda mismatch: mismatch.place)
        if any(surpluses(shortest)):
            return rule
        table = self.whole.table(shortest.transcript.given)
        for step in shortest.transcript.case[: shortest.place]:
            if table.answer(step) == REFUSED:
                rule = table.refusal
        return rule

    def _shows_rule(self, rule: str | None, transcript: Transcript) -> Mismatch | None:
        mismatch = _first(self.whole, transcript)
        if mismatch is None or not mismatch.makes_sense:
            return None
        if rule is None:
            return mismatch if self._needs_a_refusal(mismatch) else None
        return mismatch if self.run.diagnostician.rules_broken([mismatch]) == [rule] else None

    def _plainest(self, mismatches: Sequence[Mismatch]) -> Mismatch:
        """The shortest that is the first wrong answer of its game, if there is one."""
        shortest_first = sorted(mismatches, key=lambda mismatch: mismatch.place)
        for mismatch in shortest_first:
            if self.accepted.first_mismatch(mismatch.transcript) == mismatch.place:
                return mismatch
        return shortest_first[0]

    def _unlisted(self, rule: str, mismatches: list[Mismatch], after_refusal: bool) -> Evidence:
        by_chance = not all(mismatch.transcript.repeatable for mismatch in mismatches)
        name = "unlisted" if by_chance else unlisted_name(map(_fingerprint, mismatches))
        says = _AFTER_A_REFUSAL if after_refusal else UNLISTED
        shows = partial(self._shows_rule, None if after_refusal else rule)
        example = Witness.of(self._plainest(mismatches))
        return Evidence(rule, name, says, len(mismatches), example, shows)

    def unexplained(self, can_ask: bool) -> Iterator[Evidence]:
        mismatches = self._left_over()
        rules = self.run.diagnostician.rules_broken(mismatches)
        by_rule: dict[str, list[Mismatch]] = {}
        for mismatch, rule in zip(mismatches, rules, strict=True):
            by_rule.setdefault(rule, []).append(mismatch)
        after_refusals: list[Mismatch] = []
        their_rules: list[str] = []
        for rule, broken in by_rule.items():
            if can_ask and all(map(self._needs_a_refusal, broken[:MAX_RETRIED])):
                after_refusals += broken
                their_rules += [rule] * len(broken)
            else:
                yield self._unlisted(rule, broken, after_refusal=False)
        if after_refusals:
            rule = self._rule_of_refusals(after_refusals, their_rules)
            yield self._unlisted(rule, after_refusals, after_refusal=True)


def _fingerprint(mismatch: Mismatch) -> tuple[object, ...]:
    """A wrong answer, with the later answers that it keeps from being judged."""
    case, answers, *_ = mismatch.transcript
    moves = [str(step) for step in case[: mismatch.place + 1] if step.verb not in LOOKS]
    off_by = list(surpluses(mismatch))
    game_goes_on = off_by and mismatch.move.box
    return moves, off_by if game_goes_on else answers[mismatch.place :]
