"""One turn of Hog, for any number of dice with any number of sides."""

from functools import partial

from sympy import Add, Expr, FiniteSet, factor, solve

from dicerules.claims import Proof, claim
from dicerules.odds import dice_counts, throw
from dicerules.rules import load
from proofs.shared.scores import SIDES
from proofs.shared.sources import BUSTED_HOG, FELDMAN
from proofs.theorems import _formulas as formulas
from proofs.theorems._formulas import MISS, exactly_ones, safe_sum
from proofs.theorems._symbolic import Argument, f, k, n, s, x

HOG = "A turn of Hog with n dice of s sides scores their sum, or nothing if any shows a 1."
USUAL = {n: 5, s: SIDES}

theorem = partial(
    claim,
    source=FELDMAN,
    assumptions="Fair dice with faces 1 to s. Any whole n of 1 or more, and s of 2 or more.",
    rules="hog",
    evidence="symbolic",
)


def any_throw(proof: Proof) -> Argument:
    return Argument(proof, {n: 0, s: 2})


def show_safe(argument: Argument) -> Expr:
    text = "There is no 1 among n + 1 dice if there is none among n, and the last is no 1 either."
    return argument.induction(text, MISS**n, n, 1, lambda safe: safe * MISS)


def show_mean(argument: Argument) -> Expr:
    safe = show_safe(argument)
    faces = argument.summation("Add the faces other than 1.", f, f, s, safe_sum())
    text = (
        "One more die keeps the old score if it is no 1, and adds its own face if the others had "
        "no 1."
    )
    return argument.induction(
        text, formulas.hog_mean(), n, 0, lambda m: MISS * m + safe * faces / s
    )


@theorem("theorem.hog.bust", f"{HOG} The chance that it scores nothing.")
def bust(proof: Proof) -> Expr:
    argument = any_throw(proof)
    safe = show_safe(argument)
    formula = argument.identity("Every other throw is a bust.", 1 - safe, formulas.hog_bust())
    return proof.agree_at(formula, USUAL, throw("hog", USUAL[n]).bust_chance)


@theorem(
    "theorem.hog.generating-function",
    f"{HOG} Once x - 1 is divided out, the chance of scoring k is the coefficient of x^k in this "
    "function.",
)
def generating_function(proof: Proof) -> Expr:
    proof.step("Two polynomials that agree for every x from 2 upward are the same, so take x so.")
    argument = Argument(proof, {n: 0, s: 2, x: 2})
    die = argument.summation("Give each face but 1 its power.", x**f, f, s, formulas.safe_die())
    proof.step(
        "Multiplying powers adds their exponents. So one more die multiplies the polynomial of "
        "the throws without a 1 by its own, and n dice give the n-th power.",
        (die / s) ** n,
    )
    safe = show_safe(argument)
    formula = formulas.hog_generating_function()
    proof.agree(1 - safe + (die / s) ** n, formula)
    proof.step("All other throws score 0, which is the constant term.", "G(x)", formula)
    scores = throw("hog", USUAL[n]).points().items()
    found = Add(*(chance * x**score for score, chance in scores))
    argument.equal(found, formula.subs(USUAL))
    return proof.agree_at(formula, USUAL | {x: 2}, found.subs(x, 2))


@theorem("theorem.hog.mean", f"{HOG} Its mean score.", unit="points")
def mean(proof: Proof) -> Expr:
    formula = show_mean(any_throw(proof))
    return proof.agree_at(formula, USUAL, throw("hog", USUAL[n]).points().mean())


@theorem("theorem.hog.variance", f"{HOG} The variance of its score.", unit="points squared")
def variance(proof: Proof) -> Expr:
    argument = any_throw(proof)
    first = show_mean(argument)
    squares = argument.summation("Add the squares of those faces.", f**2, f, s, safe_sum(2))
    second = argument.induction(
        "Now the mean square. One more die that shows f turns a sum S into S + f, whose square "
        "is S^2 + 2 S f + f^2. Average each of the three terms over the throws without a 1.",
        formulas.hog_mean_square(),
        n,
        0,
        lambda square: MISS * square + 2 * first * safe_sum() / s + MISS**n * squares / s,
    )
    formula = formulas.hog_variance()
    argument.identity("Take away the squared mean.", second - first**2, formula)
    return proof.agree_at(formula, USUAL, throw("hog", USUAL[n]).points().variance())


@theorem(
    "theorem.hog.best-count",
    f"{HOG} Its mean is greatest with s - 1 dice and with s dice, and with no other number.",
    assumptions="Fair dice with faces 1 to s, for any s of 2 or more. No limit on the dice.",
    unit="dice",
)
def best_count(proof: Proof) -> Expr:
    argument = any_throw(proof)
    formula = show_mean(argument)
    change = formula.subs(n, n + 1) - formula
    scale = MISS**n * factor(safe_sum() / (s * (s - 1)))
    margin = s - 1 - n
    argument.identity("One more die changes the mean by this.", change, scale * margin)
    argument.sign(f"The sign is that of {margin}, because the rest is positive.", scale, ">")
    apart = Argument(proof, {k: 0})
    apart.sign("With n = s - 2 - k dice, one more is better.", margin.subs(n, s - 2 - k), ">")
    apart.equal(margin.subs(n, s - 1), 0)
    proof.step("With n = s - 1 dice, one more changes nothing.")
    apart.sign("With n = s + k dice, one more is worse.", margin.subs(n, s + k), "<")
    (tying,) = solve(margin, n)
    found = FiniteSet(*(move.count for move in dice_counts("hog").best))
    return proof.agree_at(FiniteSet(tying, tying + 1), USUAL, found)


def show_ones(argument: Argument, most: int) -> list[Expr]:
    chances = [show_safe(argument)]
    for ones in range(1, most + 1):
        text = (
            f"The number of 1s among n + 1 dice is {ones} if it is {ones} among n and the last die "
            f"is no 1, or {ones - 1} among n and the last is a 1."
        )
        then = partial(lambda fewer, same: MISS * same + fewer / s, chances[-1])
        chances.append(argument.induction(text, exactly_ones(ones), n, 0, then))
    return chances


@theorem(
    "theorem.busted-hog.wipe",
    "In Busted Hog, three or more 1s wipe out the player's total. The chance of that with n dice "
    "of s sides.",
    source=BUSTED_HOG,
    rules="busted-hog",
)
def wipe(proof: Proof) -> Expr:
    argument = any_throw(proof)
    spared = sum(show_ones(argument, 2))
    formula = argument.identity("Every other throw wipes.", 1 - spared, formulas.hog_wipe())
    return proof.agree_at(formula, USUAL, throw("busted-hog", USUAL[n]).wipe_chance)


@theorem(
    "theorem.busted-hog.exactly-three",
    "The chance of a wipe with n dice of s sides, in the reading of Busted Hog where exactly "
    "three 1s wipe out the player's total and four or more do not.",
    source=BUSTED_HOG,
    rules="busted-hog",
)
def exactly_three(proof: Proof) -> Expr:
    formula = show_ones(any_throw(proof), 3)[-1]
    variant = load("busted-hog", {"wipe": "exactly-three"})
    return proof.agree_at(formula, USUAL, throw(variant, USUAL[n]).wipe_chance)
