"""One turn of Hog and of Busted Hog."""

from functools import partial

from sympy import Expr, Poly, Rational, Symbol

from dicerules.claims import Proof, claim
from dicerules.odds import dice_counts, throw
from dicerules.rules import load
from proofs.shared.scores import FACES, SIDES
from proofs.shared.sources import BUSTED_HOG, FELDMAN
from proofs.shared.worked import Worked, choose, conclude, counted, number, over, total, work

COUNTS = range(1, 11)
SAFE_FACES = FACES[1:]
SAFE = over(len(SAFE_FACES), SIDES)
AVERAGE = over(total(SAFE_FACES), len(SAFE_FACES))
HOG = "A turn of Hog scores the sum of its dice, or nothing if any shows a 1."

hog = partial(claim, source=FELDMAN, rules="hog")


def mean_of(count: int) -> Worked:
    return SAFE**count * count * number(AVERAGE.value)


def show_average(proof: Proof) -> Rational:
    text = "A die that is known not to be a 1 is equally likely to be any other face. Its mean:"
    return work(proof, text, AVERAGE)


def show_mean(proof: Proof, count: int) -> Rational:
    show_average(proof)
    text = "The mean score is the chance of no 1, times the mean sum when there is no 1."
    return conclude(proof, text, mean_of(count))


def declare_hog(count: int) -> None:
    prefix, dice = f"hog.turn.{count}-dice", counted(count, "die", "dice")

    @hog(f"{prefix}.bust", f"{HOG} The chance that a turn with {dice} scores nothing.")
    def bust(proof: Proof) -> Rational:
        text = "The turn scores only if each die, independently, avoids the 1."
        safe = work(proof, text, SAFE**count)
        derived = conclude(proof, "Every other throw is a bust.", number(1) - safe)
        return proof.agree(throw("hog", count).bust_chance, derived)

    @hog(f"{prefix}.mean", f"{HOG} The mean score with {dice}.", unit="points")
    def mean(proof: Proof) -> Rational:
        return proof.agree(throw("hog", count).points().mean(), show_mean(proof, count))

    @hog(
        f"{prefix}.variance", f"{HOG} The variance of the score with {dice}.", unit="points squared"
    )
    def variance(proof: Proof) -> Rational:
        mean = show_mean(proof, count)
        squares = over(total(number(face) ** 2 for face in SAFE_FACES), len(SAFE_FACES))
        text = "The variance of a die that is not a 1 is its mean square less its squared mean."
        spread = work(proof, text, squares - number(AVERAGE.value) ** 2)
        text = (
            "Without a 1, the variances of the dice add, and the mean square of their sum is that "
            "variance plus the squared mean. A bust adds nothing to the score's mean square."
        )
        given = number(count) * spread + (number(count) * AVERAGE.value) ** 2
        square = work(proof, text, SAFE**count * given)
        derived = conclude(proof, "Take away the squared mean.", number(square) - number(mean) ** 2)
        return proof.agree(throw("hog", count).points().variance(), derived)

    @hog(
        f"{prefix}.distribution",
        f"{HOG} The whole distribution with {dice}: the chance of scoring k is the coefficient "
        "of x^k in this polynomial.",
    )
    def distribution(proof: Proof) -> Expr:
        x = Symbol("x")
        one_die = sum(x**face for face in SAFE_FACES)
        proof.step(
            "Write a die as a polynomial with one power of x for each face but the 1. Multiplying "
            "adds the exponents, so with one factor for each die, the coefficient of x^k counts "
            "the throws without a 1 that sum to k.",
            one_die**count,
        )
        ways = {k: int(c) for (k,), c in reversed((Poly(one_die, x) ** count).terms())}
        text = "All the other throws score zero."
        busts = work(proof, text, number(SIDES) ** count - number(len(SAFE_FACES)) ** count)
        throws = SIDES**count
        rows = [(k, n, Rational(n, throws)) for k, n in ({0: int(busts)} | ways).items()]
        proof.table("Multiplied out:", ("Score", f"Throws out of {throws:,}", "Chance"), rows)
        proof.agree(throw("hog", count).points().items(), [(k, chance) for k, _, chance in rows])
        formula = (busts + one_die**count) / throws
        found = sum(chance * x**score for score, chance in throw("hog", count).points().items())
        return proof.agree_at(formula, {}, found)


for each_count in COUNTS:
    declare_hog(each_count)


def best_counts(proof: Proof) -> list[int]:
    show_average(proof)
    means = {count: mean_of(count).value for count in COUNTS}
    proof.table(
        f"With n dice the mean is the chance of no 1, times n, times {AVERAGE.value}.",
        ("Dice", "Chance of no 1", "Mean"),
        [(count, (SAFE**count).value, mean) for count, mean in means.items()],
    )
    proof.agree({option.move.count: option.value for option in dice_counts("hog")}, means)
    first, second = best = [count for count in COUNTS if means[count] == max(means.values())]
    text = (
        f"One more die multiplies the mean by {SAFE.value} for the added risk, and by (n + 1)/n "
        f"for the added points. From {first} dice to {second} these cancel exactly. With fewer "
        "dice the product is above 1, and with more it is below."
    )
    proof.agree(work(proof, text, SAFE * over(second, first)), 1)
    return best


@hog(
    "hog.turn.best-count",
    f"{HOG} The fewest dice, from 1 to 10, that give the highest mean score. One die more gives "
    "exactly the same mean, and no other number does.",
    unit="dice",
)
def best_count(proof: Proof) -> int:
    best = best_counts(proof)
    found = proof.agree([move.count for move in dice_counts("hog").best], best)
    proof.require(best[1] == best[0] + 1, "one die more ties")
    return proof.agree(found[0], best[0])


@hog("hog.turn.best-mean", f"{HOG} The highest mean score with 1 to 10 dice.", unit="points")
def best_mean(proof: Proof) -> Rational:
    derived = conclude(proof, "The highest mean.", mean_of(best_counts(proof)[0]))
    return proof.agree(dice_counts("hog")[0].value, derived)


def declare_busted_hog(count: int) -> None:
    def with_ones(ones: int) -> Worked:
        return choose(count, ones) * number(len(SAFE_FACES)) ** (count - ones)

    @claim(
        f"busted-hog.turn.{count}-dice.wipe",
        "In Busted Hog, three or more 1s in a throw wipe out the player's total. The chance of "
        f"that with {counted(count, 'die', 'dice')}.",
        source=BUSTED_HOG,
        rules="busted-hog",
    )
    def wipe(proof: Proof) -> Rational:
        text = (
            "Count the throws with fewer than three 1s. For each number of 1s, choose which dice "
            f"show them, and give every other die one of the other {len(SAFE_FACES)} faces."
        )
        spared = work(proof, text, total(with_ones(ones) for ones in range(min(count + 1, 3))))
        throws = number(SIDES) ** count
        derived = conclude(proof, "Every other throw wipes.", number(1) - over(spared, throws))
        if count > 3:
            text = "Under the other reading of the rule, where only exactly three 1s wipe, it is:"
            exactly = conclude(proof, text, over(with_ones(3), throws))
            variant = load("busted-hog", {"wipe": "exactly-three"})
            proof.agree(throw(variant, count).wipe_chance, exactly)
        return proof.agree(throw("busted-hog", count).wipe_chance, derived)


for each_count in COUNTS:
    declare_busted_hog(each_count)
