"""One die that may be rolled again, played for a high face."""

from sympy import Rational

from dicerules.claims import Proof
from proofs.shared.scores import DICE, FACES, ROLLS, SIDES
from proofs.shared.worked import conclude, counted, listed, number, over, total


def best_mean(rolls: int) -> Rational:
    """The mean of the last face, with at most so many rolls."""
    fresh = best_mean(rolls - 1) if rolls > 1 else 0
    return sum(max(face, fresh) for face in FACES) / Rational(SIDES)


def faces_kept(rerolls: int) -> list[int]:
    """The faces that beat rolling again."""
    return [face for face in FACES if face > best_mean(rerolls)]


def show_best_mean(proof: Proof, rolls: int) -> Rational:
    """Derive the best rule and its mean, backwards from the last roll."""
    text = "Work backwards. The last roll must be accepted, so it is worth the average face."
    mean = conclude(proof, text, over(total(FACES), SIDES))
    for rerolls in range(1, rolls):
        kept = [face for face in FACES if face > mean]
        proof.require(mean not in FACES, "no face ties with rolling again")
        mean = conclude(
            proof,
            f"With {counted(rerolls, 'more roll', 'more rolls')} allowed, rolling again is worth "
            f"{mean} on average. So keep a higher face, {listed(kept, 'or')}, and roll again on "
            f"the other {SIDES - len(kept)}. A game of {rerolls + 1} rolls is then worth this.",
            over(total(kept), SIDES) + over(SIDES - len(kept), SIDES) * mean,
        )
    return mean


def show_best_sum(proof: Proof) -> Rational:
    """Derive the best mean of the sum of the dice in a turn."""
    proof.step(
        "The score is the sum of the dice, and each die can be kept or rolled whatever is done "
        "with the others. So the best plan is to play each die as well as it can be played alone."
    )
    one = show_best_mean(proof, ROLLS)
    return conclude(proof, f"The means of the {DICE} dice add up.", number(DICE) * one)
