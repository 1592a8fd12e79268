"""An earlier term of Berkeley's Hog, with Free Bacon, Hog Wild and Swine Swap."""

from dataclasses import replace

from dicerules.rules import CS61A_HOG


def free_bacon(own: int, other: int) -> int:
    """No dice score one more than the largest digit of the opponent's total."""
    return 1 + max(int(digit) for digit in str(other))


def hog_wild(own: int, other: int) -> int:
    """The dice have four sides when the totals add up to a multiple of seven."""
    return 4 if (own + other) % 7 == 0 else 6


def swine_swap(own: int, other: int) -> tuple[int, int]:
    """The totals swap when one is double the other."""
    if own == 2 * other or other == 2 * own:
        return other, own
    return own, other


RULES = replace(
    CS61A_HOG, name="swine-swap", no_dice=free_bacon, sides_at=hog_wild, adjust=swine_swap
)
