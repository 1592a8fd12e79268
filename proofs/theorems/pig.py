"""The best hold value for one turn of Pig and its variants, with any number of sides."""

from functools import partial
from itertools import product

from sympy import Expr, Max, Poly, Symbol, ceiling, factor

from dicerules.claims import Proof, claim
from dicerules.odds import best_holds, holding, throw
from proofs.shared.pig import DOUBLE_ONES
from proofs.shared.scores import SIDES
from proofs.shared.sources import WIKIPEDIA
from proofs.shared.worked import conclude, listed, number
from proofs.theorems import _formulas as formulas
from proofs.theorems._symbolic import Argument, b, f, s, t

ANY_SIDES = "Fair dice with faces 1 to s, for any s of 2 or more. No goal cuts the turn short."
BEST = "no strategy gives one turn a higher mean than rolling until the turn total reaches this."
SINGLE_ONES = 2 * (s - 1)
"""The rolls of two dice in which just one shows a 1."""
BANKED = (0, 50, 150, 300)
"""Totals at which the formula is tried. At the last, it is best to hold after one roll."""

theorem = partial(
    claim, source=WIKIPEDIA, assumptions=ANY_SIDES, evidence="symbolic", unit="points"
)


def show_faces(argument: Argument) -> Expr:
    return argument.summation("Add the faces other than 1.", f, f, s, formulas.safe_sum())


def show_threshold(argument: Argument, drift: Expr, risk: Expr, even: Expr) -> None:
    """Prove that it is best to roll exactly while the turn total t is below `even`."""
    text = "So one more roll at turn total t changes the player's points by this on average."
    argument.identity(text, drift, risk * (even - t))
    argument.sign("The chance of losing the turn is positive, so a turn ends.", risk, ">")
    argument.proof.step("The change is zero at one value of t, the break-even total.", even)
    gap = Symbol("d", positive=True)
    argument.equal(drift.subs(t, even - gap), risk * gap)
    argument.equal(drift.subs(t, even + gap), -risk * gap)
    argument.sign(
        "A roll at a distance d below that total gains this much on average, and a roll as far "
        "above it loses as much.",
        risk * gap,
        ">",
    )
    argument.proof.step(
        "A turn's mean is the sum, over all turn totals, of that change times the chance of "
        "rolling from there. No strategy rolls from a total more often than one that never holds. "
        "Since the turn total only grows, holding from the break-even total on rolls that often "
        "wherever the change is positive, and never where it is negative. So none does better."
    )


def show_pig(proof: Proof) -> Expr:
    argument = Argument(proof, {s: 2})
    faces = show_faces(argument)
    proof.step("A roll adds one of those faces, or shows a 1 and loses the turn total t.")
    show_threshold(argument, faces / s - t / s, 1 / s, formulas.pig_break_even())
    return formulas.pig_break_even()


@theorem("theorem.pig.best-hold", f"In Pig with a die of s sides, {BEST}", rules="pig")
def pig(proof: Proof) -> Expr:
    even = show_pig(proof)
    proof.step(
        "The break-even total is a sum of faces, so it is a whole number that the turn total can "
        "equal. A roll there changes nothing on average, so holding one point later ties."
    )
    return proof.agree_at(even, {s: SIDES}, best_holds("pig")[0])


@theorem(
    "theorem.pig.tie",
    "In Pig with an ordinary die, the turn total at which rolling once more and holding give "
    "exactly the same mean. Holding there and holding one point later are the only best hold "
    "values for one turn.",
    assumptions="A fair die. No goal cuts the turn short.",
    rules="pig",
)
def tie(proof: Proof) -> Expr:
    even = show_pig(proof).subs(s, SIDES)
    conclude(proof, f"With {SIDES} sides the break-even total is this.", number(even))
    for total in (even - 1, even + 1):
        proof.require((total - 3) % 2 == 0 < total - 3, f"a 3 and some 2s make {total}")
    proof.step(
        f"A 3 and some 2s make {even - 1}, and {even + 1} too. So any lower hold value gives up a "
        "roll that gains, and any higher one makes a roll that loses, with positive chance."
    )
    proof.agree(*(holding("pig", int(hold)).points().mean() for hold in (even, even + 1)))
    found = proof.agree(list(best_holds("pig")), [even, even + 1])
    return proof.agree(found[0], even)


def show_two_dice(argument: Argument) -> Expr:
    text = "Over all the rolls without a 1, each die shows each of those faces s - 1 times."
    points = factor(2 * (s - 1) * show_faces(argument))
    argument.proof.step(f"{text} So their points add up to this.", points)
    return points


@theorem(
    "theorem.two-dice-pig.best-hold",
    f"In Two-Dice Pig with dice of s sides and b points banked, which two 1s would wipe, {BEST} "
    "The same holds for one round of SKUNK.",
    rules="two-dice-pig",
)
def two_dice_pig(proof: Proof) -> Expr:
    argument = Argument(proof, {s: 2, b: 0})
    points = show_two_dice(argument)
    losing = argument.identity(
        "The other rolls have a 1 and lose the turn total t. They are all rolls less those without "
        "a 1. Counted another way, they have a single 1 on either die, or two 1s, which also "
        "lose b.",
        s**2 - (s - 1) ** 2,
        SINGLE_ONES + 1,
    )
    proof.agree(throw("two-dice-pig").bust_chance, (losing / s**2).subs(s, SIDES))
    even = formulas.two_dice_pig_break_even()
    show_threshold(argument, (points - losing * t - b) / s**2, losing / s**2, even)
    proof.step("Turn totals are whole, so round up. The first roll of a turn must be made anyway.")
    formula = Max(1, ceiling(even))
    usual = even.subs(s, SIDES)
    proof.step(f"With {SIDES} sides, the break-even total is this.", usual.together())
    for rules, banked in product(("two-dice-pig", "skunk"), BANKED):
        proof.agree_at(formula, {s: SIDES, b: banked}, best_holds(rules, banked)[0])
    return formula


def show_never_whole(argument: Argument, even: Expr, above: Expr, below: Expr) -> None:
    """Prove that `even` is an odd number over an even one, whether s is even or odd."""
    argument.equal(even, above / below)
    half = Symbol("h", integer=True)
    for sides in (2 * half, 2 * half + 1):
        # A polynomial with whole coefficients is whole wherever its variable is.
        for whole in ((above - 1) / 2, below / 2):
            coefficients = Poly(whole.subs(s, sides), half).coeffs()
            is_whole = all(coefficient.is_Integer for coefficient in coefficients)
            argument.proof.require(is_whole, f"{whole} is whole when s is {sides}")


@theorem(
    "theorem.big-pig.best-hold",
    f"In Big Pig with dice of s sides, where two 1s add {DOUBLE_ONES} and other doubles count "
    f"twice, {BEST} Rolling and holding never tie.",
    rules="big-pig",
)
def big_pig(proof: Proof) -> Expr:
    argument = Argument(proof, {s: 2})
    plain = show_two_dice(argument)
    even, losing = formulas.big_pig_break_even(), SINGLE_ONES
    points = argument.identity(
        f"Each of those doubles adds its sum once more, and two 1s add {DOUBLE_ONES}.",
        plain + 2 * formulas.safe_sum() + DOUBLE_ONES,
        2 * s * formulas.safe_sum() + DOUBLE_ONES,
    )
    proof.step("These rolls have a single 1, on either die, and lose the turn total t.", losing)
    show_threshold(argument, (points - losing * t) / s**2, losing / s**2, even)
    show_never_whole(argument, even, points, losing)
    proof.step(
        "The sum of the faces is whole, so the break-even total is an odd number over an even "
        "one. No turn total equals it, and it is best to hold from the next whole number."
    )
    formula = ceiling(even)
    holds = best_holds("big-pig")
    proof.require(len(holds) == 1, "no other hold value ties")
    proof.step(f"With {SIDES} sides that is {listed(holds)}, the next above:", even.subs(s, SIDES))
    return proof.agree_at(formula, {s: SIDES}, holds[0])
