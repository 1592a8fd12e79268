"""The value of each scorecard game."""

from sympy import Rational

from dicerules.claims import Proof, claim
from dicerules.rules import RULE_SETS, ScorecardRules
from proofs.shared.certified import certified_value
from proofs.shared.solvers import scorecard
from proofs.shared.sources import CORNELL, EXTENSION


def declare_value(name: str) -> None:
    @claim(
        f"{name}.game.value",
        f"The expected final total of a game of {name} with best play.",
        source=f"{CORNELL}, on advanced strategy" if name == "yahtzee" else EXTENSION,
        assumptions="Fair dice. One player, who plays for the highest expected total.",
        rules=name,
        evidence="certified",
        unit="points",
        long=name != "yahtzee",
    )
    def value(proof: Proof) -> Rational:
        solver = scorecard(name)
        return proof.agree(solver.value(), certified_value(proof, solver, name))


for each_name, each_rules in RULE_SETS.items():
    if isinstance(each_rules, ScorecardRules):
        declare_value(each_name)
