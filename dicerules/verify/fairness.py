"""A test of an adapter's dice, with a proved bound on its false alarms."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

THROWS = 1_000_000
PER_REQUEST = 1000


class Unfair(NamedTuple):
    expected: str
    got: str
    name: str
    says: str


def _too_uneven(counts: Sequence[int]) -> bool:
    """True with a chance under 1 in 2,000,000 if all kinds are equally likely.

    By the Bretagnolle-Huber-Carol inequality, n draws of k kinds deviate from their expected counts
    by a sum of d or more with a chance of at most 2^k exp(-d^2 / 2n).
    And 0.7 > ln 2, 14.6 > ln 2e6.
    """
    kinds, draws = len(counts), sum(counts)
    deviation = sum(abs(kinds * count - draws) for count in counts)
    return 10 * deviation**2 >= 2 * draws * kinds**2 * (7 * kinds + 146)


def unfairness(faces: Sequence[int | str], sides: int) -> Unfair | None:
    """What was expected and what came, if these throws cannot be from a fair die."""
    counts, proper = Counter(faces), range(1, sides + 1)
    if stray := [face for face in counts if face not in proper]:
        says = "A die showed a face that it should not have."
        return Unfair(f"faces from 1 to {sides}", f"a face of {stray[0]}", "stray-face", says)
    if _too_uneven([counts[face] for face in proper]):
        seen = ", ".join(f"{face}: {counts[face]:,}" for face in proper)
        says = "Some faces come more often than others."
        return Unfair(f"about {len(faces) // sides:,} of each face", seen, "uneven-faces", says)
    pairs = Counter(zip(faces[::2], faces[1::2], strict=False))
    every_pair = [(first, second) for first in proper for second in proper]
    if _too_uneven([pairs[pair] for pair in every_pair]):
        usual = len(faces) // 2 // sides**2
        first, second = max(every_pair, key=lambda pair: abs(pairs[pair] - usual))
        seen = f"{first} then {second}: {pairs[first, second]:,}"
        says = "A face depends on the one before."
        return Unfair(f"about {usual:,} of each pair of faces in a row", seen, "dependent", says)
    return None
