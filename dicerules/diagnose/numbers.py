"""Read numbers, such as a goal or a bonus, from wrong answers."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from dicerules.diagnose.causes import Cause, option
from dicerules.diagnose.explanation import Explanation, Mismatch
from dicerules.diagnose.requests import Transcript
from dicerules.errors import InputError

VALUES_TRIED = 4


def surpluses(mismatch: Mismatch) -> Iterator[tuple[int, int]]:
    """Each seat whose total or score is wrong, and by how much it is too high."""
    expected, got = mismatch.expected, mismatch.got
    shows_points = mismatch.asked.verb in ("fill", "totals", "score", "turn")
    if not shows_points or isinstance(expected, str) or isinstance(got, str):
        return
    for seat, (right, shown) in enumerate(zip(expected, got, strict=False)):
        if isinstance(right, int) and isinstance(shown, int) and right != shown:
            yield seat, shown - right


def _value(cause: Cause) -> int:
    return int(cause.name.partition("=")[2])


def commonest(options: Iterable[Cause]) -> Iterator[Cause]:
    """For each option, the values that were suggested most often, and the lowest and highest."""
    by_topic: dict[str, Counter[Cause]] = {}
    for cause in options:
        if _value(cause) >= 0:
            by_topic.setdefault(cause.topic, Counter())[cause] += 1
    for counts in by_topic.values():
        often = [cause for cause, _ in counts.most_common(VALUES_TRIED)]
        yield from sorted({*often, min(counts, key=_value), max(counts, key=_value)}, key=_value)


def is_a_guess(
    cause: Cause, explanation: Explanation, places: Sequence[int], transcripts: Sequence[Transcript]
) -> bool:
    """Whether the cause is a number that the answers do not fix: the next one fits as well."""
    if not cause.is_a_number:
        return False
    try:
        next_up = explanation.plus(option(cause.topic, _value(cause) + 1, cause.breaks))
    except InputError:
        return False
    pairs = zip(transcripts, places, strict=True)
    return all(next_up.first_mismatch(transcript) >= place for transcript, place in pairs)
