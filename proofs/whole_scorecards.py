"""Whole games of Yahtzee, Yatzy and Yacht."""

from typing import Any

from sympy import Rational

from dicerules.claims import Proof, claim
from dicerules.exact import decimal
from dicerules.rules import RULE_SETS, ScorecardRules
from dicerules.solve.scorecard.describe import TIE_RULE
from proofs._certified import YAHTZEE_SOURCE, best_yahtzee, certify, scorecard

ALONE = "Fair dice. One player, who plays for the highest expected total."
DESCRIBED: dict[str, Any] = {
    "source": f"{YAHTZEE_SOURCE}, on advanced strategy",
    "assumptions": f"{ALONE} {TIE_RULE}",
    "rules": "yahtzee",
}


def _value(name: str) -> None:
    @claim(
        f"{name}.game.value",
        f"The expected final total of a game of {name} with best play.",
        source=DESCRIBED["source"] if name == "yahtzee" else "An extension of the sources",
        assumptions=ALONE,
        rules=name,
        evidence="certified",
        unit="points",
        long=name != "yahtzee",
    )
    def value(proof: Proof) -> Rational:
        return certify(proof, scorecard(name), name)


for _name, _rules in RULE_SETS.items():
    if isinstance(_rules, ScorecardRules):
        _value(_name)


def _followed(proof: Proof) -> None:
    proof.step(
        "Follow best play forward from the empty card, keeping each state's exact chance. The mean "
        "that this gives equals the certified value, which was found by working backward."
    )
    proof.agree(best_yahtzee().mean, scorecard("yahtzee").value())


@claim(
    "yahtzee.game.box-means",
    "With best play the 13 boxes of Yahtzee, without bonuses, add up to this on average.",
    unit="points",
    **DESCRIBED,
)
def box_means(proof: Proof) -> Rational:
    _followed(proof)
    play = best_yahtzee()
    rows = [(box, mean, play.box_chances[box]) for box, mean in play.box_means.items()]
    proof.table("Each box:", ("Box", "Mean", "Chance that it scores"), rows)
    return sum(play.box_means.values())


@claim("yahtzee.game.upper-bonus", "The chance of the upper bonus with best play.", **DESCRIBED)
def upper_bonus(proof: Proof) -> Rational:
    _followed(proof)
    return best_yahtzee().upper_bonus_chance


@claim("yahtzee.game.yahtzee", "The chance of 50 in the Yahtzee box with best play.", **DESCRIBED)
def yahtzee(proof: Proof) -> Rational:
    _followed(proof)
    return best_yahtzee().box_chances["yahtzee"]


@claim(
    "yahtzee.game.variance",
    "The variance of the final total of Yahtzee with best play.",
    unit="squared points",
    **DESCRIBED,
)
def variance(proof: Proof) -> Rational:
    _followed(proof)
    play = best_yahtzee()
    proof.step("It lies within the bounds that the distribution of the final total gives.")
    squares = [(total**2, chance) for total, chance in play.scores.items()]
    second_moment = play.variance + play.mean**2
    proof.require(sum(s * chance.lower for s, chance in squares) <= second_moment, "it is not low")
    proof.require(sum(s * chance.upper for s, chance in squares) >= second_moment, "it is not high")
    return play.variance


@claim(
    "yahtzee.game.median",
    "The median final total of Yahtzee with best play.",
    evidence="enclosed",
    unit="points",
    **DESCRIBED,
)
def median(proof: Proof) -> int:
    _followed(proof)
    play = best_yahtzee()
    proof.step(
        "Each total's chance is carried in whole units and always rounded down, so the chance that "
        "goes missing bounds every error."
    )
    rows = [(total, decimal(play.at_least(total), 7)) for total in range(100, 601, 50)]
    proof.table("The chance of reaching a total:", ("Total", "At least that"), rows)
    proof.require(len(play.median()) == 1, "the bounds leave one candidate")
    return play.median()[0]
