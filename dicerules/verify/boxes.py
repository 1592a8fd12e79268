"""The boxes level: every ordering of every roll in every box."""

from collections.abc import Iterator, Sequence

from dicerules import progress
from dicerules.diagnose.causes import Cause
from dicerules.diagnose.explanation import Mismatch
from dicerules.diagnose.requests import (
    BY_ORDER,
    OK,
    Answer,
    Case,
    Given,
    Request,
    Transcript,
    request,
)
from dicerules.diagnose.scorecard.box_faults import Scores, cause_of_scores, changed_box
from dicerules.diagnose.scorecard.table import finding_rule, five_alike
from dicerules.exact import Dice
from dicerules.rules import Box, ScorecardRules
from dicerules.verify.evidence import UNLISTED, Evidence, Witness, unlisted_name
from dicerules.verify.run import Run
from dicerules.verify.scorecard_cases import orderings

MAX_ODD_ANSWERS = 300
"""How many refusals and other answers without a score are kept for each box."""


def single(verb: str, box: str, dice: Dice, players: int) -> Case:
    """One roll in one box of an empty card, asked with the requests of some level."""
    if verb == "take":
        turn = request("roll", (), dice), request("take", box=box)
        return request("start", (players,)), *turn, request("totals")
    asked = Request(verb, box, (dice,))
    return (asked,) if verb == "score" else (request("new"), asked)


def _points(dice: Dice, answers: Sequence[Answer]) -> int | None:
    """The first player's points, if all else about the answers is as it should be."""
    *earlier, last = answers
    if earlier and earlier not in ([OK], [OK, tuple(sorted(dice)), OK]):
        return None
    if isinstance(last, str) or not last or any(last[1:]) or (last[1:] and len(earlier) < 3):
        return None
    return last[0] if isinstance(last[0], int) else None


def _depends_on_order(scores: Scores) -> bool:
    of_roll: dict[Dice, int] = {}
    return any(of_roll.setdefault(tuple(sorted(d)), scores[d]) != scores[d] for d in scores)


class Boxes:
    """Checks the boxes at each level, and finds the cause of each box's wrong scores."""

    def __init__(self, run: Run, rules: ScorecardRules) -> None:
        self.run = run
        self.rules = rules
        self.seen: list[tuple[Box, Scores]] = []
        self._by_order: set[str] = set()
        self._five_alike: dict[tuple[str, Dice], int] = {}
        """What five alike are known to score wrongly, with no joker involved."""
        self._evidence: dict[tuple[str, Cause | None], Evidence] = {}
        self._unlisted: dict[str, set[tuple[str, Dice, int]]] = {}

    def check(self, verb: str, every_order: bool, players: int = 1) -> tuple[int, Given]:
        """The number of scores asked for, and the wrong ones, for the rest of this level."""
        rolls = orderings(self.rules, every_order)
        boxes = progress.track(self.rules.boxes, "Checking the boxes")
        batches = ([single(verb, box.name, dice, players) for dice in rolls] for box in boxes)
        given: dict[str, Scores] = {}
        answers: dict[Dice, tuple[Answer, ...]] = {}
        unread = iter(self.rules.boxes)
        try:
            for answer in self.run.exchanges(batches):
                answers[rolls[len(answers)]] = answer
                if len(answers) == len(rolls):
                    self._read(next(unread), verb, players, answers, given)
                    answers = {}
        finally:
            if answers:
                self._read(next(unread), verb, players, answers, given)
        return len(rolls) * len(self.rules.boxes), given

    def _right(self, box: Box, dice: Dice) -> int:
        return self.rules.points(box, tuple(sorted(dice)))

    def _read(
        self,
        box: Box,
        verb: str,
        players: int,
        answers: dict[Dice, tuple[Answer, ...]],
        given: dict[str, Scores],
    ) -> None:
        def transcript(dice: Dice, given: Given) -> Transcript:
            return Transcript(single(verb, box.name, dice, players), answers[dice], given)

        points = {dice: _points(dice, answer) for dice, answer in answers.items()}
        scores = {dice: score for dice, score in points.items() if score is not None}
        self.seen.append((box, scores))
        # On a card, five alike may be taken for a joker, which is no fault of the box.
        plain = {d: score for d, score in scores.items() if verb == "score" or not five_alike(d)}
        wrong = {dice: score for dice, score in plain.items() if score != self._right(box, dice)}
        if wrong:
            self._explain(box, plain, [transcript(dice, {}) for dice in wrong], list(wrong))
        for dice in filter(five_alike, scores):
            if self._five_alike.get((box.name, dice)) == scores[dice]:
                wrong[dice] = scores[dice]
        if box.name in self._by_order:
            right_five_alike = {d: self._right(box, d) for d in filter(five_alike, answers)}
            given[box.name] = {BY_ORDER: 0} | right_five_alike | plain | wrong
        elif wrong:
            given[box.name] = {tuple(sorted(dice)): score for dice, score in wrong.items()}
        odd = [dice for dice in answers if dice not in scores]
        for dice in [*odd[:: len(odd) // MAX_ODD_ANSWERS + 1], *filter(five_alike, scores)]:
            self.run.keep(transcript(dice, given))

    def _explain(
        self, box: Box, scores: Scores, transcripts: list[Transcript], rolls: list[Dice]
    ) -> None:
        """Give each wrong score to the cause that reproduces it, or else to the box's rule."""
        if _depends_on_order(scores):
            self._by_order.add(box.name)
        by_order = box.name in self._by_order
        cause = None if by_order else cause_of_scores(self.rules, box, scores)
        scorer = changed_box(self.rules, box, cause).score if cause else box.score
        for dice in filter(five_alike, self.rules.all_rolls):
            points = scores.get(dice, scorer(dice) if cause else self._right(box, dice))
            if points != self._right(box, dice):
                self._five_alike[box.name, dice] = points
        for dice, transcript in zip(rolls, transcripts, strict=True):
            if cause and scorer(tuple(sorted(dice))) == scores[dice]:
                self._note(box, finding_rule(box), cause, transcript)
                continue
            rule = "dice.order" if by_order else finding_rule(box)
            roll = dice if by_order else tuple(sorted(dice))
            self._unlisted.setdefault(rule, set()).add((box.name, roll, scores[dice]))
            self._note(box, rule, None, transcript)

    def _shows(self, transcript: Transcript) -> Mismatch | None:
        return next(self.run.by_the_rules.mismatches(transcript), None)

    def _note(self, box: Box, rule: str, cause: Cause | None, transcript: Transcript) -> None:
        if (rule, cause) not in self._evidence and (mismatch := self._shows(transcript)):
            name, says = (cause.name, cause.says) if cause else ("", UNLISTED)
            example = Witness.of(mismatch)
            also = (finding_rule(box),)
            evidence = Evidence(rule, name, says, 0, example, self._shows, cause, also)
            self._evidence[rule, cause] = evidence
        if evidence_so_far := self._evidence.get((rule, cause)):
            evidence_so_far.count += 1

    def evidence(self) -> Iterator[Evidence]:
        for evidence in self._evidence.values():
            if not evidence.cause:
                evidence.name = unlisted_name(self._unlisted[evidence.rule])
            yield evidence

    def all_fit(self, rules: ScorecardRules) -> bool:
        """Whether every score that was seen is right under these rules."""
        return all(
            score == rules.points(theirs, tuple(sorted(dice)))
            for box, scores in self.seen
            for theirs in [rules.box(box.name)]
            for dice, score in scores.items()
        )
