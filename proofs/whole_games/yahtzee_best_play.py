"""What best play looks like in Yahtzee."""

from functools import partial

from sympy import Rational

from dicerules.claims import Proof, claim
from dicerules.exact import decimal
from proofs.shared.bounds import added, difference, squared
from proofs.shared.solvers import TIE_RULE, best_yahtzee, scorecard
from proofs.shared.sources import CORNELL
from proofs.shared.yahtzee.game import BestPlay, best_play

HALF = Rational(1, 2)
SHOWN_TOTALS = range(100, 601, 50)

described = partial(
    claim,
    source=f"{CORNELL}, on advanced strategy",
    assumptions=f"Fair dice. One player, who plays for the highest expected total. {TIE_RULE}",
    rules="yahtzee",
)


def follow_twice(proof: Proof) -> BestPlay:
    """Check that both routes follow best play, and return the second."""
    proof.step(
        "Follow best play forward from the empty card, keeping each state's exact chance. The mean "
        "that this gives equals the certified value, which was found by working backward."
    )
    proof.agree(best_yahtzee().mean, scorecard("yahtzee").value())
    proof.step(
        "A second solver, written from the prose of the rules, solves and follows the whole game "
        "again within a proved bound on rounding. Its bounds hold the same results."
    )
    proof.agree(best_yahtzee().mean, best_play().mean)
    return best_play()


@described(
    "yahtzee.game.box-means",
    "With best play the 13 boxes of Yahtzee, without bonuses, add up to this on average.",
    unit="points",
)
def box_means(proof: Proof) -> Rational:
    play, second = best_yahtzee(), follow_twice(proof)
    rows = []
    for box in second.box_means:
        mean = proof.agree(play.box_means[box], second.box_means[box])
        chance = proof.agree(play.box_chances[box], second.box_chances[box])
        rows.append((box, mean, chance))
    proof.table("Each box:", ("Box", "Mean", "Chance that it scores"), rows)
    return proof.agree(sum(play.box_means.values()), added(second.box_means.values()))


@described("yahtzee.game.upper-bonus", "The chance of the upper bonus with best play.")
def upper_bonus(proof: Proof) -> Rational:
    second = follow_twice(proof)
    return proof.agree(best_yahtzee().upper_bonus_chance, second.upper_bonus_chance)


@described("yahtzee.game.yahtzee", "The chance of 50 in the Yahtzee box with best play.")
def yahtzee(proof: Proof) -> Rational:
    second = follow_twice(proof)
    return proof.agree(best_yahtzee().box_chances["yahtzee"], second.box_chances["yahtzee"])


@described(
    "yahtzee.game.variance",
    "The variance of the final total of Yahtzee with best play.",
    unit="squared points",
)
def variance(proof: Proof) -> Rational:
    play, second = best_yahtzee(), follow_twice(proof)
    proof.step("It lies within the bounds that the distribution of the final total gives.")
    squares = [(total**2, chance) for total, chance in play.scores.items()]
    second_moment = play.variance + play.mean**2
    proof.require(sum(s * chance.lower for s, chance in squares) <= second_moment, "it is not low")
    proof.require(sum(s * chance.upper for s, chance in squares) >= second_moment, "it is not high")
    return proof.agree(play.variance, difference(second.mean_square, squared(second.mean)))


@described(
    "yahtzee.game.median",
    "The median final total of Yahtzee with best play.",
    evidence="enclosed",
    unit="points",
)
def median(proof: Proof) -> int:
    play, second = best_yahtzee(), follow_twice(proof)
    proof.step(
        "Each total's chance is carried in whole units and always rounded down, so the chance that "
        "goes missing bounds every error."
    )
    for total in SHOWN_TOTALS:
        if total <= len(second.at_most):
            proof.agree(play.at_least(total), difference(1, second.at_most[total - 1]))
    rows = [(total, decimal(play.at_least(total), 7)) for total in SHOWN_TOTALS]
    proof.table("The chance of reaching a total:", ("Total", "At least that"), rows)
    proof.require(len(play.median()) == 1, "the bounds leave one candidate")
    derived = next(total for total, chance in enumerate(second.at_most) if chance.lower >= HALF)
    proof.require(second.at_most[derived - 1].upper < HALF, "no lower total is a median")
    return proof.agree(play.median()[0], derived)
