"""Whole games of Hog, Pig, their variants and SKUNK."""

from sympy import Min, Rational, ceiling

from dicerules.check import turns_bound
from dicerules.claims import Proof, claim
from dicerules.exact import Enclosure
from dicerules.odds import throw
from dicerules.rules import RULE_SETS, RaceRules
from dicerules.solve import SkunkSolver, sit_at
from proofs._certified import HOG_SOURCE, certify, race


def _declare(rules: RaceRules) -> None:
    name, source = rules.name, f"{HOG_SOURCE}; Wikipedia, Pig"

    @claim(
        f"{name}.game.value",
        f"The first player's chance to win {name}, to {rules.goal}, when both play best.",
        source=source,
        assumptions="Fair dice. Two players. A shared win counts one half.",
        rules=name,
        evidence="certified",
    )
    def value(proof: Proof) -> Rational | Enclosure:
        return certify(proof, race(name), name)

    @claim(
        f"theorem.rules.ends.{name}",
        f"A two-player game of {name} ends with probability 1, however it is played. The value "
        "bounds its expected number of turns, and is the bound on which the solver relies.",
        source=source,
        assumptions="Fair dice. In Pig, a player holds on reaching the goal.",
        rules=name,
        unit="turns",
    )
    def ends(proof: Proof) -> int:
        throws = [throw(rules, count) for count in rules.dice_counts]
        survive = [Rational(1)]
        for need in range(1, rules.goal + 1):
            chances = (
                sum(ways * survive[max(need - points, 0)] for points, ways in each.scores.items())
                / each.total
                for each in throws
            )
            survive.append(min(chances))
        least, block = Min(*survive), 2 * (rules.goal + 1)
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
        bound = race(name).board.turns_bound
        proof.require(bound >= block / least, "the solver's bound is large enough")
        proof.agree(turns_bound(rules, 2), ceiling(block / least))
        return bound


for _rules in RULE_SETS.values():
    if isinstance(_rules, RaceRules):
        _declare(_rules)


def _solitaire(name: str) -> None:
    @claim(
        f"{name}.game.solitaire",
        f"The fewest expected turns in which one player reaches the goal in {name}.",
        source="An extension of the sources",
        rules=name,
        evidence="certified",
        unit="turns",
    )
    def turns(proof: Proof) -> Rational | Enclosure:
        return certify(proof, race(name, solitaire=True), f"{name} solitaire")


for _name in ("hog", "busted-hog", "pig", "two-dice-pig", "big-pig"):
    _solitaire(_name)


@claim(
    "skunk.game.value",
    "A player's expected final total in SKUNK with best play.",
    source="Wikipedia, Pig",
    assumptions="Fair dice. The player plays for the highest expected total.",
    rules="skunk",
    evidence="certified",
    unit="points",
)
def skunk(proof: Proof) -> Rational | Enclosure:
    solver = SkunkSolver()
    rows = [(played + 1, bound) for played, bound in sorted(solver.sit_from.items())]
    proof.table(
        "No turn total is cut off: from these on, one more roll is proved not to gain.",
        ("Round", "Turn total"),
        rows,
    )
    return certify(proof, solver, "skunk")


@claim(
    "skunk.game.fixed-sit",
    "The best expected total in SKUNK for a player who always sits at one turn total, of 1 to 60.",
    source="An extension of the sources",
    rules="skunk",
    unit="points",
)
def fixed_sit(proof: Proof) -> Rational:
    means = {hold: sit_at(hold).mean() for hold in range(1, 61)}
    best = max(means, key=means.__getitem__)
    proof.table(f"Sitting at {best} is best:", ("Sit at", "Mean"), list(means.items())[9:30])
    proof.require(means[best] <= SkunkSolver().value(), "no fixed rule beats best play")
    return means[best]
