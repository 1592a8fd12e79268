"""Problems 6 to 8: when to stop rolling one die, and the chance of a Yahtzee."""

from functools import partial

from sympy import ImmutableMatrix, Rational

from dicerules.claims import Proof, claim
from dicerules.exact import Distribution, largest_set, rolls
from dicerules.odds import Turn, box_odds
from proofs.shared import alike
from proofs.shared.alike import SHAPES, SIZES, five_alike
from proofs.shared.one_die import best_mean, faces_kept, show_best_mean, show_best_sum
from proofs.shared.scores import DICE, FACES, ROLLS, SIDES, Dice, commonest, largest
from proofs.shared.search import ALL_ROLLS, search
from proofs.shared.sources import CORNELL
from proofs.shared.worked import conclude, number, over, total, work

problem_6 = partial(claim, source=f"{CORNELL}, problem 6", rules="yahtzee")
problem_7 = partial(claim, source=f"{CORNELL}, problem 7", rules="yahtzee")
problem_8 = partial(claim, source=f"{CORNELL}, problem 8", rules="yahtzee")


def keeping_from(least: int, otherwise: Rational) -> Rational:
    """The mean of stopping on `least` or more, when rolling again is worth `otherwise`."""
    return sum(face if face >= least else otherwise for face in FACES) / Rational(SIDES)


def declare_one_die(word: str, count: int) -> None:
    game = f"One die may be rolled up to {word} times, and scores the last face that it shows."

    @problem_6(
        f"problem-6.{word}-rolls.rule",
        f"{game} The lowest face that best play keeps on the first roll.",
        unit="pips",
    )
    def rule(proof: Proof) -> Rational:
        show_best_mean(proof, count)
        means = {least: keeping_from(least, best_mean(count - 1)) for least in FACES}
        proof.table(
            "As a check, try each lowest face to keep on the first roll, with best play after it.",
            ("Lowest face kept", "Mean"),
            means.items(),
        )
        derived = proof.agree(max(FACES, key=means.__getitem__), faces_kept(count - 1)[0])
        if count == 2:
            proof.require(faces_kept(1) == [4, 5, 6], "the source's rule is the best")
            proof.verdict("true")
        turn = Turn(sum, dice=1, rolls=count)
        kept = [face for face in FACES if turn.best_keeps((face,), count - 1) == [(face,)]]
        proof.agree(kept, faces_kept(count - 1))
        return proof.agree(kept[0], derived)

    @problem_6(
        f"problem-6.{word}-rolls.mean", f"{game} The mean score with best play.", unit="points"
    )
    def mean(proof: Proof) -> Rational:
        derived = show_best_mean(proof, count)
        text = "So the extra roll adds this much to the mean."
        added = conclude(proof, text, number(derived) - best_mean(count - 1))
        proof.require(added > 0, "another roll helps")
        return proof.agree(Turn(sum, dice=1, rolls=count).value(), derived)


declare_one_die("two", 2)
declare_one_die("three", 3)


@problem_6(
    "problem-6.chance-box",
    "The mean score of a Yahtzee turn, five dice and three rolls, played for Chance alone.",
    unit="points",
)
def chance_box(proof: Proof) -> Rational:
    return proof.agree(box_odds("yahtzee", "chance", points=True).value, show_best_sum(proof))


def show_counting(proof: Proof) -> None:
    proof.step(alike.HOW_TO_COUNT)
    counts = [alike.show_shape(proof, sizes) for sizes in SHAPES]
    proof.agree(work(proof, "Together these are all the rolls.", total(counts)), ALL_ROLLS)
    alike.show_first_roll(proof)


def show_same_face(proof: Proof) -> None:
    work(
        proof,
        f"With i dice held, the other {DICE} - i are rolled, and each shows the chosen face with "
        f"chance {Rational(1, SIDES)}. So the number gained is binomial. For example, to go from "
        "two dice to three, exactly one of the three rolled dice must match.",
        alike.gain(2, 3),
    )
    alike.show_matrix(proof, alike.same_face())


def chasing(turn: Turn, first: Dice, rerolls: int) -> Distribution[int]:
    """By the library: how many dice end on the commonest face of `first`, if only it is kept."""
    face = commonest(first)
    final = turn.outcomes(lambda dice, left: (face,) * dice.count(face), first, rerolls)
    return final.map(lambda dice: dice.count(face))


@problem_7(
    "problem-7",
    "The chance of a Yahtzee in three rolls without changing face. After the first roll the dice "
    "of one commonest face are kept, a single die if all five differ, and from then on only that "
    "face is kept.",
)
def without_changing(proof: Proof) -> Rational:
    show_counting(proof)
    show_same_face(proof)
    derived = alike.show_chain(proof, alike.same_face())
    hit = number(1) - over(SIDES - 1, SIDES) ** (ROLLS - 1)
    text = "As a check, follow each die that is not kept at first. It matches within two rolls."
    matches = work(proof, text, hit)
    chances = zip(SIZES, alike.first_roll(), strict=True)
    by_dice = total(number(chance) * number(matches) ** (DICE - held) for held, chance in chances)
    proof.agree(work(proof, "A Yahtzee needs all of those dice to match.", by_dice), derived)
    turn = Turn(five_alike)
    played = rolls(DICE).then(lambda first: chasing(turn, first, ROLLS - 1))
    return proof.agree(played[DICE], derived)


@problem_7(
    "problem-7.first-roll",
    "The distribution of the size of the largest matching set in one roll of five dice.",
)
def first_roll(proof: Proof) -> None:
    show_counting(proof)
    proof.agree(largest_set(DICE).items(), list(zip(SIZES, alike.first_roll(), strict=True)))


@problem_7(
    "problem-7.transitions",
    "The chances of going from i to j dice of a chosen face in one roll, when those that show it "
    "are kept and the rest of the five are rolled.",
)
def same_face_transitions(proof: Proof) -> None:
    show_same_face(proof)
    turn = Turn(five_alike)
    rows = [chasing(turn, alike.hand_with(held), 1) for held in SIZES]
    proof.agree(ImmutableMatrix([[row[j] for j in SIZES] for row in rows]), alike.same_face())


@problem_8(
    "problem-8",
    "The chance of a Yahtzee in three rolls when the face may change. After each roll one "
    "largest matching set is kept, and five different faces are all rolled again.",
)
def with_changing(proof: Proof) -> Rational:
    proof.step("All that matters is the size of the largest set. Problem 7 counts the first roll.")
    alike.show_first_roll(proof)
    alike.show_any_face(proof)
    derived = alike.show_chain(proof, alike.any_face())
    fixed = (ImmutableMatrix([alike.first_roll()]) * alike.same_face() ** (ROLLS - 1))[-1]
    text = "Being free to change face adds this much to the chance in problem 7."
    proof.require(conclude(proof, text, number(derived) - fixed) > 0, "changing face helps")
    return proof.agree(Turn(five_alike).strategy_value(alike.keep_largest_set), derived)


@problem_8(
    "problem-8.transitions",
    "The chances that the largest matching set among five dice goes from i to j dice in one "
    "roll, when one largest set is kept and five different faces are all rolled again.",
)
def any_face_transitions(proof: Proof) -> None:
    alike.show_first_roll(proof)
    alike.show_any_face(proof)
    for size in SIZES:
        proof.require(largest(alike.hand_with(size)) == size, "each row starts from its size")
    proof.agree(alike.library_any_face(), alike.any_face())


@problem_8(
    "problem-8.best-play",
    "The highest chance of a Yahtzee in three rolls that any strategy has. Keeping one largest "
    "matching set after each roll reaches it, whether one die or none is kept from five "
    "different faces.",
)
def best_play(proof: Proof) -> Rational:
    alike.show_largest_set_is_best(proof)
    alike.show_matrix(proof, alike.any_face())
    derived = alike.show_chain(proof, alike.any_face())
    proof.agree(search(five_alike).value(), derived)
    return proof.agree(Turn(five_alike).value(), derived)
