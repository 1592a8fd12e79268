"""Best play in one turn by plain brute force: every ordered roll, and every subset of the dice."""

from collections import Counter
from collections.abc import Callable
from functools import cache
from itertools import combinations, product

from sympy import Rational

from dicerules.claims import Proof
from dicerules.exact import dice_text
from proofs.shared.scores import DICE, FACES, ROLLS, SIDES, Dice
from proofs.shared.worked import conclude, over

ALL_ROLLS: int = SIDES**DICE


def ordered_rolls(count: int) -> list[Dice]:
    """The equally likely ways for dice that can be told apart to land."""
    return list(product(FACES, repeat=count))


@cache
def landings(keep: Dice) -> Counter[Dice]:
    """In how many ordered ways each hand of five arises when the other dice are rolled."""
    return Counter(tuple(sorted(keep + new)) for new in ordered_rolls(DICE - len(keep)))


@cache
def keeps_from(hand: Dice) -> list[Dice]:
    """Every different keep, fewest dice first."""
    subsets = (keep for size in range(len(hand) + 1) for keep in combinations(hand, size))
    return list(dict.fromkeys(subsets))


@cache
def all_keeps() -> list[Dice]:
    """Every keep from any hand."""
    return list(dict.fromkeys(keep for hand in landings(()) for keep in keeps_from(hand)))


class Search:
    """The worth of every hand and keep, found backwards from the last roll.

    With n rolls to come, a worth is held as an integer over ALL_ROLLS ** n.
    """

    def __init__(self, payoff: Callable[[Dice], int]) -> None:
        self._hands = [{hand: int(payoff(hand)) for hand in landings(())}]
        self._keeps: list[dict[Dice, int]] = [{}]
        for _ in range(ROLLS - 1):
            keeps = {keep: self._after(keep) for keep in all_keeps()}
            self._keeps.append(keeps)
            self._hands.append({h: max(keeps[k] for k in keeps_from(h)) for h in landings(())})

    def _after(self, keep: Dice) -> int:
        worth = self._hands[-1]
        scale: int = SIDES ** len(keep)
        return scale * sum(ways * worth[hand] for hand, ways in landings(keep).items())

    def keep_value(self, keep: Dice, rerolls: int) -> Rational:
        return Rational(self._keeps[rerolls][keep], ALL_ROLLS**rerolls)

    def ranked(self, hand: Dice, rerolls: int) -> list[tuple[Dice, Rational]]:
        """Every keep with its value, best first; among equals, the most and highest dice."""
        keeps = sorted(keeps_from(hand), key=self._keeps[rerolls].__getitem__)[::-1]
        return [(keep, self.keep_value(keep, rerolls)) for keep in keeps]

    def value(self) -> Rational:
        """The value before the first roll."""
        return Rational(self._after(()), ALL_ROLLS**ROLLS)

    def show(self, proof: Proof, worth: str) -> Rational:
        """Write the search as steps, with the first rolls grouped by their worth."""
        proof.step(
            "No short formula gives best play here, so this is a search of every case, backwards "
            "from the last roll. A keep is worth the average over all the equally likely ways "
            "that the other dice can land. A hand with a roll to come is worth its best keep. "
            f"There are {len(landings(()))} different hands and {len(all_keeps())} different keeps."
        )
        ways: Counter[int] = Counter()
        example = {}
        for hand, count in landings(()).items():
            ways[self._hands[-1][hand]] += count
            example[self._hands[-1][hand]] = hand
        rows = []
        for scaled in sorted(ways, reverse=True):
            keep, value = self.ranked(example[scaled], ROLLS - 1)[0]
            rows.append((dice_text(example[scaled]), dice_text(keep), ways[scaled], value))
        proof.table(
            "The first rolls, grouped by what they are worth with best play.",
            ("Example", "A best keep from it", f"Rolls out of {ALL_ROLLS:,}", worth),
            rows,
        )
        weighted = sum(count * value for _, _, count, value in rows)
        text = "Multiply the last two columns, add up the rows, and divide by the number of rolls."
        return conclude(proof, text, over(1, ALL_ROLLS) * weighted)


@cache
def search(payoff: Callable[[Dice], int]) -> Search:
    """The search for a payoff, shared between claims."""
    return Search(payoff)
