"""Problems 1 to 4: the same face, tried for more than once."""

from sympy import Rational

from dicerules.claims import Proof, claim
from dicerules.exact import count_of, dice_text
from dicerules.odds import Turn, face_odds
from dicerules.rules import YAHTZEE
from proofs.shared.scores import FACES, SIDES, YAHTZEE_BOXES, Dice
from proofs.shared.search import search
from proofs.shared.sources import CORNELL
from proofs.shared.worked import Worked, choose, conclude, listed, number, over, total, work

SIX = 6
REROLLS = 2


@claim(
    "problem-1",
    "The chance of at least one 6 in three rolls of a die.",
    source=f"{CORNELL}, problem 1",
    assumptions="A fair die.",
    rules="yahtzee",
)
def at_least_one_six(proof: Proof) -> Rational:
    rolls, hit, miss = 3, over(1, SIDES), over(SIDES - 1, SIDES)
    text = (
        f"It is easier to find the chance of no 6 at all. One roll misses on {SIDES - 1} faces "
        f"out of {SIDES}. The rolls are independent, so their chances multiply."
    )
    none = work(proof, text, miss**rolls)
    derived = conclude(proof, "Every other outcome has at least one 6.", number(1) - none)
    text = "As a check, add the chances that the first 6 comes on the first, second or third roll."
    by_cases = total(miss**misses * hit if misses else hit for misses in range(rolls))
    proof.agree(work(proof, text, by_cases), derived)
    text = (
        "Adding the chance of a 6 once for each roll is a common mistake. It gives too much, "
        "because it counts outcomes with several 6s more than once."
    )
    proof.require(work(proof, text, total([hit] * rolls)) > derived, "the plain sum is too large")
    return proof.agree(count_of(SIX, rolls).at_least(1), derived)


def completing(keep: Dice) -> list[int]:
    return [face for face in FACES if YAHTZEE_BOXES["large-straight"].fits((*keep, face))]


def two_tries(keep: Dice) -> Worked:
    hits = len(completing(keep))
    return over(hits, SIDES) + over(SIDES - hits, SIDES) * over(hits, SIDES)


def fill_a_straight(proof: Proof, hand: Dice, keep: Dice) -> Rational:
    faces = completing(keep)
    text = f"{dice_text(keep)} becomes a large straight if the fifth die is {listed(faces, 'or')}."
    work(proof, f"{text} This is the chance on one roll.", over(len(faces), SIDES))
    text = "Either the first try succeeds, or it fails and the second succeeds."
    derived = conclude(proof, text, two_tries(keep))
    misses = over(SIDES - len(faces), SIDES) ** REROLLS
    text = "As a check, the only way to fail is to miss twice."
    proof.agree(work(proof, text, number(1) - misses), derived)
    ranked = search(YAHTZEE_BOXES["large-straight"].fits).ranked(hand, REROLLS)
    proof.agree(ranked[0], (keep, derived))
    proof.step(f"A search of all {len(ranked)} keeps from these dice finds no better plan.")
    turn = Turn(lambda dice: YAHTZEE.points(YAHTZEE.box("large-straight"), dice) > 0)
    played = turn.strategy_value(lambda dice, rerolls: dice if turn.payoff(dice) else keep, hand)
    return proof.agree(played, derived)


OPEN_ENDED, INSIDE = (2, 3, 4, 5), (2, 3, 5, 6)


@claim(
    "problem-2",
    "The first roll of a turn is 5 5 4 3 2. The chance of a large straight when 2 3 4 5 is kept "
    "and the fifth die is rolled up to twice.",
    source=f"{CORNELL}, problem 2",
    rules="yahtzee",
)
def open_ended(proof: Proof) -> Rational:
    return fill_a_straight(proof, (2, 3, 4, 5, 5), OPEN_ENDED)


@claim(
    "problem-3",
    "The first roll of a turn is 6 5 5 3 2. The chance of a large straight when 2 3 5 6 is kept "
    "and the fifth die is rolled up to twice. It is less than when 2 3 4 5 is kept.",
    source=f"{CORNELL}, problem 3",
    rules="yahtzee",
)
def inside(proof: Proof) -> Rational:
    chance = fill_a_straight(proof, (2, 3, 5, 5, 6), INSIDE)
    text = (
        f"This is not the chance in problem 2. {dice_text(OPEN_ENDED)} can be completed at either "
        "end, but a gap in the middle can be filled in only one way. The difference is this."
    )
    gap = conclude(proof, text, number(two_tries(OPEN_ENDED).value) - chance)
    proof.require(gap > 0, "the open-ended straight is the likelier")
    return chance


def declare_sixes(name: str, what: str, wanted: range) -> None:
    hand = (6, 6, 5, 2, 1)
    held = hand.count(SIX)
    loose = len(hand) - held

    @claim(
        f"problem-4.{name}",
        "The first roll of a turn is 6 6 5 2 1. Every 6 is kept, and the other dice are rolled "
        f"on both remaining rolls. The chance of ending with {what}.",
        source=f"{CORNELL}, problem 4",
        rules="yahtzee",
    )
    def sixes(proof: Proof) -> Rational:
        text = (
            f"Follow each of the {loose} other dice by itself. It gets {REROLLS} tries, and ends "
            "as something other than a 6 only if it misses on both."
        )
        miss = work(proof, text, over(SIDES - 1, SIDES) ** REROLLS)
        hit = work(proof, "Otherwise it ends as a 6.", number(1) - miss)
        ways = {
            held + new: choose(loose, new) * number(hit) ** new * number(miss) ** (loose - new)
            for new in range(loose + 1)
        }
        proof.table(
            "The dice are independent, so the number of new 6s is binomial: choose which dice "
            f"become 6s, then multiply by {hit} for each of them and by {miss} for each other.",
            ("New 6s", "6s in all", "Ways to choose", "Chance"),
            [(k - held, k, int(choose(loose, k - held).value), w.value) for k, w in ways.items()],
        )
        if len(wanted) == 1:
            text = f"Ending with {what} takes exactly {wanted[0] - held} new 6s."
            derived = conclude(proof, text, ways[wanted[0]])
        else:
            text = "The only way to fall short is to get no new 6."
            derived = conclude(proof, text, number(1) - number(miss) ** loose)
        proof.agree(sum(ways[count].value for count in wanted), derived)
        turn = Turn(lambda dice: dice.count(SIX) in wanted)
        played = turn.strategy_value(lambda dice, rerolls: (SIX,) * dice.count(SIX), hand)
        proof.agree(sum(face_odds(SIX, exactly=k, dice=hand).value for k in wanted), derived)
        return proof.agree(played, derived)


declare_sixes("at-least-three", "at least three 6s", range(3, 6))
declare_sixes("exactly-four", "exactly four 6s", range(4, 5))
declare_sixes("five", "five 6s (a Yahtzee)", range(5, 6))
