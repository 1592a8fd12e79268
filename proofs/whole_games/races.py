"""Whole games of Hog, Pig and their variants."""

from dicerules.claims import Proof, claim
from dicerules.rules import RULE_SETS, RaceRules
from dicerules.solve import RaceSolver
from proofs.shared.bounds import Value
from proofs.shared.certified import certified_value
from proofs.shared.races import SOURCES_RACES, WITH_WIPES
from proofs.shared.solvers import race
from proofs.shared.sources import EXTENSION, FELDMAN, WIKIPEDIA


def solved(proof: Proof, solver: RaceSolver) -> Value:
    """With wipes the exact value takes long, so outside `prove --all` bounds stand for it."""
    bounds_will_do = solver.rules.name in WITH_WIPES and not proof.thorough
    return solver.bounds() if bounds_will_do else solver.value()


def declare_value(rules: RaceRules) -> None:
    name = rules.name

    @claim(
        f"{name}.game.value",
        f"The first player's chance to win {name}, to {rules.goal}, when both play best.",
        source=f"{FELDMAN}; {WIKIPEDIA}" if name in SOURCES_RACES else EXTENSION,
        assumptions="Fair dice. Two players. A shared win counts one half.",
        rules=name,
        evidence="certified",
    )
    def value(proof: Proof) -> Value:
        solver = race(name)
        return proof.agree(solved(proof, solver), certified_value(proof, solver, name))


def declare_solitaire(name: str) -> None:
    @claim(
        f"{name}.game.solitaire",
        f"The fewest expected turns in which one player reaches the goal in {name}.",
        source=EXTENSION,
        rules=name,
        evidence="certified",
        unit="turns",
    )
    def turns(proof: Proof) -> Value:
        solver = race(name, solitaire=True)
        checked = certified_value(proof, solver, f"{name} solitaire")
        return proof.agree(solved(proof, solver), checked)


for each_rules in RULE_SETS.values():
    if isinstance(each_rules, RaceRules):
        declare_value(each_rules)
for each_name in ("hog", "busted-hog", "pig", "two-dice-pig", "big-pig"):
    declare_solitaire(each_name)
