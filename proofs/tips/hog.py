"""The source's tips for Hog, each made precise and judged."""

from typing import NamedTuple

from sympy import Rational

from dicerules.claims import Proof, claim
from dicerules.exact import decimal
from dicerules.rules import Throw, load
from dicerules.solve import RaceSolver
from proofs.shared.bounds import Value, difference, lower
from proofs.shared.certified import certified_value
from proofs.shared.solvers import race
from proofs.shared.sources import FELDMAN
from proofs.tips._hog_bounds import hog_bounds

USUAL_DICE = 10
BOTH_BEST = "Fair dice. Two players, to 100, both playing best."


class Choice(NamedTuple):
    """A position, with the number of dice that the solver throws there. Seats count from 0."""

    own: int
    other: int
    seat: int
    dice: int


def choices(solver: RaceSolver) -> list[Choice]:
    _header, *rows = solver.policy_rows()
    numbers = ([int(str(cell)) for cell in row] for row in rows)
    return [Choice(own, other, seat - 1, dice) for seat, own, other, dice in numbers]


def loss_with_usual_dice(proof: Proof, solver: RaceSolver, at: Choice) -> Value:
    ranking = solver.advise(at.own, at.other, seat=at.seat, exact=False)
    proof.require(Throw(at.dice) in ranking.best, "the policy's move ranks first")
    usual = {Throw(count) for count in range(1, USUAL_DICE + 1)}
    return next(option.loss for option in ranking if option.move in usual)


def worst_choice(proof: Proof, solver: RaceSolver, more: list[Choice]) -> tuple[Choice, Value]:
    """Where a limit of ten dice loses most, and how much."""
    chances = {at: solver.bounds(at.own, at.other, at.seat).upper for at in more}
    worst, *others = sorted(more, key=chances.__getitem__, reverse=True)
    worst_loss = loss_with_usual_dice(proof, solver, worst)
    for at in others:
        # A loss is at most the whole chance to win, so the hopeless positions need no ranking.
        if chances[at] < lower(worst_loss):
            break
        loss = loss_with_usual_dice(proof, solver, at)
        if lower(loss) > lower(worst_loss):
            worst, worst_loss = at, loss
    return worst, worst_loss


def declare_more_dice(most: int) -> None:
    @claim(
        f"tip.hog.ten-dice.{most}",
        f"Ten dice are enough in Hog: with {most} on offer, more than ten are never best. The "
        "value is how much the extra dice add to the first player's chance to win.",
        source=FELDMAN,
        assumptions=BOTH_BEST,
        rules=f"hog max-dice={most}",
        evidence="enclosed",
        unit="of the chance to win",
    )
    def enough(proof: Proof) -> Value:
        solver, second = RaceSolver(load("hog", {"max-dice": most})), hog_bounds(most)
        everywhere = choices(solver)
        more = [at for at in everywhere if at.dice > USUAL_DICE]
        proof.step(
            f"More than ten dice are best in {len(more):,} of {len(everywhere):,} positions, where "
            "the player is far behind."
        )
        (own, other, seat, dice), loss = worst_choice(proof, solver, more)
        limited = second.chance(own, other, seat, most=USUAL_DICE)
        proof.agree(loss, difference(second.chance(own, other, seat), limited))
        proof.require(lower(loss) > 0, "ten dice or fewer lose something there")
        proof.verdict(
            "false",
            f"Player {seat + 1}, with {own} against {other}, should throw {dice} dice. Ten or "
            f"fewer lose {decimal(loss, 6)} of the chance to win.",
        )
        proof.step(
            "A second solver, written from the prose of the rules, bounds the same loss and the "
            "values of both games."
        )
        proof.agree(solver.bounds(), second.chance())
        if proof.thorough:
            checked = certified_value(proof, solver, solver.rules.name, exact=False)
            proof.agree(solver.bounds(), checked)
        else:
            proof.sampled("the checker saw no state")
        added = difference(solver.bounds(), race("hog").bounds())
        return proof.agree(added, difference(second.chance(), hog_bounds(USUAL_DICE).chance()))


def declare_favoured(name: str, ending: str, seat: str) -> None:
    def of_the_seat(first_players: Value) -> Value:
        return first_players if seat == "first" else difference(1, first_players)

    @claim(
        f"tip.hog.favoured.{ending}",
        f"With the {ending} ending, Hog favours the {seat} player. The value is their chance to "
        "win.",
        source=FELDMAN,
        assumptions=f"{BOTH_BEST} A shared win counts one half.",
        rules=name,
    )
    def favoured(proof: Proof) -> Rational:
        chance = of_the_seat(race(name).value())
        proof.step(f"This follows from the value of the game, as in the claim {name}.game.value.")
        checked = of_the_seat(certified_value(proof, race(name), name))
        proof.require(2 * lower(checked) > 1, "the chance is over one half")
        proof.verdict("true")
        return proof.agree(chance, checked)


declare_more_dice(15)
declare_more_dice(30)
declare_favoured("hog", "equal-turns", "second")
declare_favoured("hog-sudden-win", "sudden-win", "first")
