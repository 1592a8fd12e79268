"""Why a race ends, however it is played."""

from sympy import Rational, ceiling

from dicerules.check import turns_bound
from dicerules.claims import Proof, claim
from dicerules.odds import throw
from dicerules.rules import RaceRules, load
from proofs.shared.races import SOURCES_RACES
from proofs.shared.solvers import solvers_turns_bound
from proofs.shared.sources import FELDMAN, WIKIPEDIA

PLAYERS = 2


def least_chance_of_a_clean_run(rules: RaceRules) -> Rational:
    """The chance to reach the goal without a bust, with the worst choice at every throw."""
    throws = [throw(rules, count) for count in rules.dice_counts]
    by_need = [Rational(1)]
    for need in range(1, rules.goal + 1):
        chances = []
        for each in throws:
            onward = (ways * by_need[max(need - points, 0)] for points, ways in each.scores.items())
            chances.append(sum(onward) / each.total)
        by_need.append(min(chances))
    return min(by_need)


def declare_ending(name: str) -> None:
    @claim(
        f"theorem.rules.ends.{name}",
        f"A two-player game of {name} ends with probability 1, however it is played. The value "
        "bounds its expected number of turns, and is the bound on which the solver relies.",
        source=f"{FELDMAN}; {WIKIPEDIA}",
        assumptions="Fair dice. In Pig, a player holds on reaching the goal.",
        rules=name,
        unit="turns",
    )
    def ends(proof: Proof) -> int:
        rules = load(name)
        assert isinstance(rules, RaceRules)
        least, block = least_chance_of_a_clean_run(rules), PLAYERS * (rules.goal + 1)
        proof.require(least > 0, "a run to the goal without a bust is always possible")
        proof.step(
            "Working up from 1 point needed, and taking the worst choice at every throw, a player "
            "reaches the goal without a bust with a chance of at least q.",
            "q",
            least,
        )
        proof.step(
            f"Each such throw scores, so any {block} turns in a row end the game with a chance of "
            "at least q, whatever came before. The expected number of such blocks is at most 1/q."
        )
        derived = ceiling(block / least)
        proof.agree(turns_bound(rules, PLAYERS), derived)
        return proof.agree(solvers_turns_bound(name), derived)


for each_name in SOURCES_RACES:
    declare_ending(each_name)
