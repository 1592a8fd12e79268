"""Find state that one game leaves behind for the next."""

from collections.abc import Iterable, Sequence

from dicerules.diagnose.requests import Case, Transcript
from dicerules.verify.evidence import Evidence, Witness
from dicerules.verify.run import Run

LEFT_OVER = "game.start"
LONGEST_ABANDONED = 8


def _makes_sense(run: Run, transcript: Transcript) -> bool:
    return all(mismatch.makes_sense for mismatch in run.by_the_rules.mismatches(transcript))


def depends_on_earlier(run: Run, moves: Case, earlier_games: Iterable[Case]) -> bool:
    """Whether the answers in a game change once another has been played. If so, it is noted.

    Only the adapter's own answers are compared, so no other fault can pass for this one.
    """
    game, right = run.prepared(moves)
    alone = run.ask(game)
    for earlier in earlier_games:
        after = run.ask(earlier + game)[len(earlier) :]
        if after == alone:
            continue
        if not all(_makes_sense(run, Transcript(game, each, {})) for each in (alone, after)):
            return False
        place = next(place for place in range(len(game)) if alone[place] != after[place])
        expected = alone[place] if after[place] == right[place] else right[place]
        example = Witness(earlier + game[: place + 1], expected, after[place], {})
        says = "The same game gets other answers once another has been played."
        run.evidence.append(Evidence(LEFT_OVER, "state-left-over", says, 1, example))
        return True
    return False


def leaves_state(run: Run, games: Sequence[Case]) -> bool:
    """Play each game again after itself, and after each of its openings is abandoned."""
    run.lasting += games
    for game in games:
        openings = (game[:end] for end in range(2, LONGEST_ABANDONED + 1))
        if depends_on_earlier(run, game, dict.fromkeys([game, *openings])):
            return True
    return False
