"""Roll-and-keep turns with any number of rolls."""

from functools import partial

from sympy import Add, Expr, ImmutableMatrix, Rational, Symbol, eye, factorial, ones, symbols

from dicerules.claims import Proof, claim
from dicerules.odds import Turn, face_odds
from proofs.shared import alike
from proofs.shared.alike import SIZES
from proofs.shared.one_die import best_mean, faces_kept
from proofs.shared.scores import DICE, FACES, ROLLS, SIDES
from proofs.shared.sources import CORNELL
from proofs.shared.worked import conclude, listed, number, over, total
from proofs.theorems import _formulas as formulas
from proofs.theorems._formulas import MISS
from proofs.theorems._symbolic import Argument, i, j, k, n, r, s

theorem = partial(claim, rules="yahtzee", evidence="symbolic")


@theorem(
    "theorem.face-count",
    "n dice of s sides are rolled up to r times, and every die that shows a chosen face is kept. "
    "The chance of ending with exactly k of that face. For at least k, add these from k to n.",
    source=f"{CORNELL}, problems 1 and 4",
    assumptions="Fair dice. Any whole n and r of 1 or more, s of 2 or more, and k from 0 to n.",
)
def face_count(proof: Proof) -> Expr:
    argument = Argument(proof, {r: 0, s: 2, i: 0, j: 0})
    text = "One die misses the face on r + 1 rolls if it misses on r, and then once more."
    missed = argument.induction(text, MISS**r, r, 1, lambda before: before * MISS)
    hit, miss = symbols("p q", positive=True)
    chance = factorial(i + j) / (factorial(i) * factorial(j)) * hit**i * miss**j
    proof.step(
        "Call that chance q, and let p = 1 - q. The dice are independent. We show that this is "
        "the chance that i of them end on the face and the other j do not.",
        "B(i, j)",
        chance,
    )

    def at(hits: Expr, misses: Expr) -> Expr:
        return chance.subs({i: hits, j: misses}, simultaneous=True)

    argument.induction("With no misses, every die hits.", at(i, 0), i, 1, lambda c: c * hit)
    argument.induction("With no hits, every die misses.", at(0, j), j, 1, lambda c: c * miss)
    argument.identity(
        "Otherwise the last die either hits or misses. The formula obeys that recurrence, so it "
        "holds by induction on the number of dice.",
        hit * at(i, j + 1) + miss * at(i + 1, j),
        at(i + 1, j + 1),
    )
    formula = formulas.exactly_of_a_face()
    proof.agree(formula.rewrite(factorial), at(k, n - k).subs({hit: 1 - missed, miss: missed}))
    proof.step("Put k for i and n - k for j.", "B(k, n - k)", formula)
    for count in range(DICE + 1):
        usual = {n: DICE, s: SIDES, r: ROLLS, k: count}
        proof.agree_at(formula, usual, face_odds(SIDES, exactly=count).value)
    return formula


def show_closed_form(proof: Proof) -> Expr:
    matrix, chances = alike.any_face(), formulas.largest_set_chances()
    alike.show_first_roll(proof)
    alike.show_any_face(proof)
    proof.agree(alike.library_any_face(), matrix)
    proof.step(
        "The matrix is triangular, so the chances after r rolls are sums of the r-th powers of "
        f"its diagonal entries, {listed(matrix.diagonal())}. Each formula below gives the first "
        "roll's chance at r = 1, and the matrix carries all five from r to r + 1. So they hold by "
        "induction."
    )
    argument = Argument(proof, {r: 1})
    following = ImmutableMatrix([chances]) * matrix
    for size, chance, first, after in zip(
        SIZES, chances, alike.first_roll(), following, strict=True
    ):
        argument.equal(chance.subs(r, 1), first)
        argument.equal(after, chance.subs(r, r + 1))
        proof.step(f"The largest set has size {size}.", f"P_{{{size}}}(r)", chance)
    return chances[-1]


@theorem(
    "theorem.yahtzee.within",
    "The highest chance of a Yahtzee within r rolls of five dice. Keeping one largest matching "
    "set after each roll reaches it.",
    source=f"{CORNELL}, problem 8",
    assumptions="Fair dice. Any whole r of 1 or more.",
)
def yahtzee_within(proof: Proof) -> Expr:
    formula = show_closed_form(proof)
    alike.show_largest_set_is_best(proof)
    return proof.agree_at(formula, {r: ROLLS}, Turn(alike.five_alike).value())


@theorem(
    "theorem.yahtzee.mean-rolls",
    "The mean number of rolls of five dice until a Yahtzee, with no limit on rolls, when one "
    "largest matching set is kept each time. No strategy needs fewer on average.",
    source=f"{CORNELL}, problem 8",
    unit="rolls",
)
def mean_rolls(proof: Proof) -> Rational:
    within = show_closed_form(proof)
    argument = Argument(proof, {r: 1})
    argument.equal(within.subs(r, 0), 0)
    proof.step(
        "The mean number of rolls is the sum, over r from 0 on, of the chance of no Yahtzee "
        "within r rolls. Keeping a largest set makes each of these as small as it can be, as "
        "theorem.yahtzee.within shows. The formula holds at r = 0 too.",
        f"1 - P_{{{DICE}}}(r)",
        1 - within,
    )
    terms = [term.as_coeff_Mul() for term in Add.make_args(1 - within)]
    series = sorted((power.base, weight) for weight, power in terms)
    for ratio, _ in series:
        proof.require(0 < ratio < 1, "each geometric series converges")
    argument.equal(sum(weight * ratio**r for ratio, weight in series), 1 - within)
    text = "Each term is a geometric series with a ratio between 0 and 1. Add their sums."
    derived = conclude(proof, text, total(over(w, number(1) - ratio) for ratio, w in series))
    waiting = alike.library_any_face()[:-1, :-1]
    means = (eye(waiting.rows) - waiting).solve(ones(waiting.rows, 1))
    proof.table(
        "As a check, the mean from each size is 1 plus the mean from wherever the next roll "
        "leads. Solving those equations gives this. A fresh start is the first row.",
        ("Dice alike", "Mean rolls still needed"),
        zip(SIZES[:-1], means, strict=True),
    )
    return proof.agree(means[0], derived)


@theorem(
    "theorem.one-die.stopping",
    "One die may be rolled up to r times, and scores its last face. It is best to keep a 4, 5 or "
    "6 with one more roll allowed, a 5 or 6 with two to four more, and only a 6 with five or "
    "more. This is the mean with best play, for any r of 5 or more.",
    source=f"{CORNELL}, problem 6",
    assumptions="A fair die.",
    unit="points",
)
def stopping(proof: Proof) -> Expr:
    start, (*lower, second, top) = formulas.settled_rolls(), FACES
    proof.table(
        "Let V(r) be the mean with r rolls. With r more rolls allowed, a face is worth keeping if "
        "it beats V(r), so V(r + 1) is the average over the faces of the larger of the two.",
        ("r", "V(r)", "Keep, with r more allowed"),
        [(m, best_mean(m), listed(faces_kept(m), "or")) for m in range(1, start + 1)],
    )
    proof.agree([faces_kept(m)[0] for m in range(1, start + 1)], [4, 5, 5, 5, 6])
    proof.require(all(best_mean(m) not in FACES for m in range(1, start)), "no choice is a tie")
    proof.require(second < best_mean(start) < top, f"V({start}) lies between the top two faces")

    def one_more(value: Expr) -> Expr:
        return (top + len([*lower, second]) * value) / SIDES

    argument = Argument(proof, {r: start})
    odds, v = Symbol("w", positive=True), Symbol("V")
    between = second + odds / (1 + odds)
    proof.step(
        f"V({start}) lies strictly between {second} and {top}. From any such value V, only a "
        f"{top} is kept, and the next value is this.",
        one_more(v),
    )
    proof.step("Every such V can be written with some positive w.", v, between)
    argument.sign(f"The next value is still above {second}.", one_more(between) - second, ">")
    argument.sign(f"It is still below {top}.", one_more(between) - top, "<")
    text = f"So from r = {start} on, the rule and the recurrence never change."
    formula = argument.induction(text, formulas.one_die_mean(), r, best_mean(start), one_more)
    for rolls in range(1, start):
        proof.agree(Turn(sum, dice=1, rolls=rolls).value(), best_mean(rolls))
    for rolls in (start, start + 1):
        proof.agree_at(formula, {r: rolls}, Turn(sum, dice=1, rolls=rolls).value())
    return formula
