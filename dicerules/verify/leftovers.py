"""Find state that one game leaves behind for the next."""

from collections.abc import Iterable, Sequence

from dicerules.rules import RuleSet
from dicerules.verify.blame import Blame
from dicerules.verify.judging import NONSENSE, Mismatch, answer_to, judge
from dicerules.verify.protocol import Case
from dicerules.verify.reference import Reference
from dicerules.verify.run import Run
from dicerules.verify.tally import Evidence

LEFT_OVER = Blame("game.start")
LONGEST_ABANDONED = 8


def first_finished(rules: RuleSet, cases: Iterable[Case]) -> list[Case]:
    """The first of these games that is played to its end, if any is."""
    for case in cases:
        reference = Reference(rules)
        for step in case:
            reference.answer(step)
        if reference.game.over:
            return [case]
    return []


def depends_on_earlier(run: Run, game: Case, earlier_games: Iterable[Case]) -> bool:
    """Whether the answers in a game change once another has been played. If so, it is tallied.

    Only the adapter's own answers are compared, so no other fault can pass for this one.
    """
    game = run.with_looks(game)
    alone = run.ask(game)
    for earlier in earlier_games:
        after = run.ask(earlier + game)[len(earlier) :]
        if after == alone:
            continue
        mismatches = (*judge(run.rules, game, alone), *judge(run.rules, game, after))
        if any(mismatch.blame is NONSENSE for mismatch in mismatches):
            return False
        reference = Reference(run.rules)
        for place, asked in enumerate(game):
            right = reference.answer(asked)
            first, second = answer_to(asked, alone[place]), answer_to(asked, after[place])
            if first != second:
                expected = first if second == right else right
                mismatch = Mismatch(LEFT_OVER, len(earlier) + place, expected, second)
                run.tally.setdefault(LEFT_OVER, Evidence()).add(earlier + game, mismatch)
                return True
    return False


def leaves_state(run: Run, games: Sequence[Case]) -> bool:
    """Play each game again after itself, and after each of its openings is abandoned."""
    openings = range(2, LONGEST_ABANDONED + 1)
    return any(
        depends_on_earlier(run, game, dict.fromkeys([game, *(game[:end] for end in openings)]))
        for game in games
    )
