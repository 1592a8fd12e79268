"""One verification: play every level, explain the answers, and try the variant they suggest."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from dicerules.diagnose.causes import Cause
from dicerules.diagnose.explanation import Explanation
from dicerules.diagnose.numbers import is_a_guess
from dicerules.diagnose.requests import UNSUPPORTED, Case, moves_of, request
from dicerules.diagnose.search import Fit, explain, fit_of
from dicerules.errors import InputError
from dicerules.rules import RaceRules, RuleSet, ScorecardRules
from dicerules.verify.card_levels import CardLevels
from dicerules.verify.choices import Choices
from dicerules.verify.connection import AdapterFailed, Connection
from dicerules.verify.diagnosis import best_fit
from dicerules.verify.dice_level import check_dice, check_ranges
from dicerules.verify.leftovers import depends_on_earlier
from dicerules.verify.levels import NOT_OFFERED, Levels
from dicerules.verify.run import Run
from dicerules.verify.throw_levels import RaceLevels, SkunkLevels

MAX_VARIANTS_TRIED = 5
MAX_EXHAUSTIVE_RUNS = 3


def _levels_of(run: Run) -> Levels:
    match run.rules:
        case ScorecardRules():
            return CardLevels(run, run.rules)
        case RaceRules():
            return RaceLevels(run, run.rules)
    return SkunkLevels(run, run.rules)


class Session:
    def __init__(self, rules: RuleSet, connection: Connection) -> None:
        self.run = Run(rules, connection)
        self.levels = _levels_of(self.run)
        self.fit = Fit(self.run.by_the_rules, [])
        self.failure: AdapterFailed | None = None
        self.ruled_out: set[str] = set()
        """The options whose numbers the answers do not fix."""
        self.tried: list[tuple[Cause, ...]] = [()]
        """The sets of options under which a whole run has been made."""

    @property
    def variant(self) -> Explanation:
        """The rules with every option that the answers point to."""
        seen = [*self.fit.explanation.causes, *(each.cause for each in self.levels.evidence())]
        options = {cause.topic: cause for cause in seen if cause and cause.kind == "option"}
        return self.run.by_the_rules.only(*options.values())

    def _diagnose(self) -> None:
        if len(self.fit.places) < len(self.run.places) or not self.run.places:
            self.fit = best_fit(self.run, self.fit, self.ruled_out)

    def _try_variants(self) -> None:
        """Other options need other cases: a game to 50 must be tried at 49 and at 50."""
        for _ in range(MAX_VARIANTS_TRIED):
            variant = self.variant
            if variant.causes in self.tried:
                return
            with suppress(InputError):
                self.levels.check_under(variant)
                self.tried.append(variant.causes)
            self._diagnose()

    def _rule_out_guesses(self) -> bool:
        explanation, places = self.fit.explanation, self.fit.places
        for cause in explanation.causes:
            if is_a_guess(cause, explanation, places, self.run.transcripts):
                self.ruled_out.add(cause.topic)
        if self.ruled_out:
            self.fit = Fit(self.run.by_the_rules, [])
            self._diagnose()
        return bool(self.ruled_out)

    def _exhaust(self) -> None:
        for _ in range(MAX_EXHAUSTIVE_RUNS):
            explanation = self.fit.explanation
            self.levels.exhaust(explanation)
            self._diagnose()
            if self.fit.explanation.causes == explanation.causes:
                return

    def _check_dice(self) -> None:
        check_dice(self.run)
        cases = [each.case for each in self.run.transcripts if each.repeatable]
        openings = (moves_of(case)[:2] for case in cases)
        first_rolls = (opening for opening in openings if opening[-1].verb == "roll")
        if cases:
            check_ranges(self.run, next(first_rolls, cases[0]))

    def _check_all(self, exhaustive: bool) -> None:
        self.levels.check()
        self._diagnose()
        self._try_variants()
        if self._rule_out_guesses():
            self._try_variants()
        if exhaustive:
            self._exhaust()
        self._check_dice()
        coverage = self.run.coverage
        nothing = all(how == NOT_OFFERED for level, how in coverage.items() if level != "dice")
        if nothing and not self.run.evidence:
            what = "no level at all" if coverage["dice"] == NOT_OFFERED else "only its die"
            reason = f"It offers {what}, so no rule of the game was checked."
            raise AdapterFailed(reason, [], "", UNSUPPORTED)

    def _replay(self, case: Case) -> None:
        run = self.run
        run.coverage = {"replay": "only the requests given"}
        first = request("dice", (1,)) if case[0].verb == "dice" else case[0]
        if not run.offers(first):
            raise AdapterFailed("It does not offer this level.", [], str(first), UNSUPPORTED)
        if case[0].verb == "dice":
            return check_dice(run)
        if case[-1].verb == "ranges":
            return check_ranges(run, case[:-1])
        last_start = max(place for place, step in enumerate(case) if step.verb == case[0].verb)
        earlier, game = case[:last_start], case[last_start:]
        if game[0].verb == "start":
            self.levels.take_seats(game[0].numbers)
        if not (earlier and depends_on_earlier(run, game, [earlier])):
            self.levels.replay(game)
        return None

    @contextmanager
    def _until_it_fails(self) -> Iterator[None]:
        try:
            yield
        except AdapterFailed as failure:
            self.failure = failure
            for level, how in self.run.coverage.items():
                if how == NOT_OFFERED:
                    self.run.coverage[level] = "not checked: the adapter failed"

    def check(self, exhaustive: bool) -> None:
        with self._until_it_fails():
            self._check_all(exhaustive)
        self._diagnose()

    def replay(self, case: Case, choices: Choices) -> None:
        """One game cannot tell causes apart, so only the harmless choices are looked for."""
        with self._until_it_fails():
            self._replay(case)
        transcripts = self.run.transcripts
        details = [cause for cause in self.run.diagnostician.catalogue if cause.kind == "detail"]
        start = fit_of(self.run.by_the_rules.only(*choices.pinned), transcripts)
        self.fit = explain(start, start, transcripts, lambda _: [*choices.open, *details])
