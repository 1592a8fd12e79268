"""Whole games of SKUNK."""

from sympy import Rational

from dicerules.claims import Proof, claim
from dicerules.solve import SkunkSolver, sit_at
from proofs.shared.certified import certified_value
from proofs.shared.pig import GAMES, WIPE
from proofs.shared.sources import EXTENSION, WIKIPEDIA

ROUNDS = 5
SITS = range(1, 61)
SHOWN_SITS = range(10, 31)


@claim(
    "skunk.game.value",
    "A player's expected final total in SKUNK with best play.",
    source=WIKIPEDIA,
    assumptions="Fair dice. The player plays for the highest expected total.",
    rules="skunk",
    evidence="certified",
    unit="points",
)
def value(proof: Proof) -> Rational:
    solver = SkunkSolver()
    rows = [(played + 1, bound) for played, bound in sorted(solver.sit_from.items())]
    proof.table(
        "No turn total is cut off: from these on, one more roll is proved not to gain.",
        ("Round", "Turn total"),
        rows,
    )
    return proof.agree(solver.value(), certified_value(proof, solver, "skunk"))


def mean_sitting_at(sit: int) -> Rational:
    """A round's points count at the end if no later round is wiped."""
    game = GAMES["skunk"]
    lost = game.endings[sit][0]
    not_wiped = 1 - lost * game.ways[WIPE] / game.losing
    return sum(game.means[sit] * not_wiped**later for later in range(ROUNDS))


@claim(
    "skunk.game.fixed-sit",
    "The best expected total in SKUNK for a player who always sits at one turn total, of 1 to 60.",
    source=EXTENSION,
    rules="skunk",
    unit="points",
)
def fixed_sit(proof: Proof) -> Rational:
    proof.step(
        "Rounds are independent, and a round's points count if no later round ends in a wipe. "
        "With m the mean of one round and w its chance of a wipe, the mean total is this. The "
        "whole distribution of the total gives the same.",
        rf"m \sum_{{k=0}}^{{{ROUNDS - 1}}} (1 - w)^{{k}}",
    )
    derived = {sit: mean_sitting_at(sit) for sit in SITS}
    means = proof.agree({sit: sit_at(sit).mean() for sit in SITS}, derived)
    best = max(means, key=means.__getitem__)
    rows = [(sit, means[sit]) for sit in SHOWN_SITS]
    proof.table(f"Sitting at {best} is best:", ("Sit at", "Mean"), rows)
    proof.require(means[best] <= SkunkSolver().value(), "no fixed rule beats best play")
    return proof.agree(means[best], max(derived.values()))
