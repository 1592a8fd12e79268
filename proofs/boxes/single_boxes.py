"""Every box of Yahtzee, Yatzy and Yacht: on one roll, and in a turn played for it alone."""

from functools import partial
from itertools import pairwise

from sympy import Rational

from dicerules.claims import Proof, claim
from dicerules.exact import dice_text
from dicerules.odds import box_odds
from proofs.shared import alike
from proofs.shared.one_die import show_best_sum
from proofs.shared.scores import CARDS, DICE, ROLLS, SIDES, Scoring, source_of, title
from proofs.shared.search import ALL_ROLLS, landings, search
from proofs.shared.worked import conclude, listed, number, orders, over, total, work

MISS = over(SIDES - 1, SIDES)
ALWAYS = "Any dice have a positive sum, so the box always scores."


def count_runs(proof: Proof, scoring: Scoring) -> Rational:
    runs, length = scoring.runs, len(scoring.runs[0])
    if length == DICE:
        text = f"The dice must be {listed(map(dice_text, runs), 'or')}, in any order."
        return work(proof, text, number(len(runs)) * orders(DICE))
    text = (
        f"Count the rolls that include one given run of {length}. The fifth die shows one of the "
        f"{SIDES - length} faces outside the run, or it repeats one of the {length} inside, which "
        "halves the number of different orders."
    )
    outside, inside = number(SIDES - length) * orders(DICE), number(length) * over(orders(DICE), 2)
    each = work(proof, text, outside + inside)
    shared = [sorted({*low, *high}) for low, high in pairwise(runs)]
    text = (
        f"There are {len(runs)} runs. The orders of {listed(map(dice_text, shared))} each "
        "include two of them and were counted twice, so take them away once."
    )
    return work(proof, text, number(len(runs)) * each - number(len(shared)) * orders(DICE))


def one_roll(proof: Proof, scoring: Scoring) -> Rational:
    if scoring.kind == "any":
        return work(proof, ALWAYS, over(ALL_ROLLS, ALL_ROLLS))
    if scoring.kind == "face":
        text = f"The box scores unless all {DICE} dice miss the {scoring.face}."
        return conclude(proof, text, number(1) - MISS**DICE)
    if scoring.kind == "runs":
        proof.step(f"Tell the dice apart, so that there are {ALL_ROLLS:,} equally likely rolls.")
        counts = [count_runs(proof, scoring)]
    else:
        proof.step(alike.HOW_TO_COUNT)
        fitting = [sizes for sizes in alike.SHAPES if scoring.fits(alike.example(sizes))]
        counts = [alike.show_shape(proof, sizes) for sizes in fitting]
    return conclude(proof, "Divide the rolls that score by all.", over(total(counts), ALL_ROLLS))


def five_alike(proof: Proof) -> Rational:
    proof.step("It is best to keep a largest matching set after each roll, as problem 8 shows.")
    alike.show_matrix(proof, alike.any_face())
    return alike.show_chain(proof, alike.any_face())


def best_chance(proof: Proof, scoring: Scoring) -> Rational:
    if scoring.kind == "any":
        return work(proof, ALWAYS, over(ALL_ROLLS, ALL_ROLLS))
    if scoring.kind == "face":
        text = (
            f"Roll all the dice until a {scoring.face} shows, and keep it. That fails only if "
            f"{DICE} dice miss on each of {ROLLS} rolls, and no plan has more tries than that."
        )
        return conclude(proof, text, number(1) - MISS ** (DICE * ROLLS))
    if scoring.kind == "alike":
        return five_alike(proof)
    return search(scoring.fits).show(proof, "Chance")


def best_mean(proof: Proof, scoring: Scoring) -> Rational:
    if scoring.kind == "any":
        return show_best_sum(proof)
    if scoring.kind == "face":
        text = (
            f"Each die counts by itself, so it is best to keep every {scoring.face} and roll the "
            f"rest. A die then ends as a {scoring.face} unless it misses {ROLLS} times."
        )
        hit = work(proof, text, number(1) - MISS**ROLLS)
        text = f"Each of the {DICE} dice adds {scoring.face} with that chance."
        return conclude(proof, text, number(DICE) * scoring.face * hit)
    payouts = sorted(set(map(scoring.score, landings(()))) - {0})
    if len(payouts) > 1:
        return search(scoring.score).show(proof, "Mean score")
    chance = search(scoring.fits).value()
    text = (
        f"The box pays {payouts[0]} or nothing, so the play with the best chance of scoring has "
        "the best mean too. That chance is derived in a claim of its own."
    )
    return conclude(proof, text, number(payouts[0]) * chance)


def declare_box(game: str, box: str, scoring: Scoring) -> None:
    declare = partial(
        claim,
        source=source_of(game),
        assumptions="Fair dice. No joker is in play, and no bonus is counted.",
        rules=game,
    )
    prefix = f"{game}.box.{box}"
    about = f"In {title(game)}, the {title(box)} box pays {scoring.pays}."

    @declare(f"{prefix}.one-roll", f"{about} The chance that one roll of five dice scores there.")
    def on_one_roll(proof: Proof) -> Rational:
        derived = one_roll(proof, scoring)
        scoring_rolls = sum(ways for hand, ways in landings(()).items() if scoring.fits(hand))
        proof.agree(Rational(scoring_rolls, ALL_ROLLS), derived)
        return proof.agree(box_odds(game, box, rerolls=0).value, derived)

    @declare(
        f"{prefix}.best-chance",
        f"{about} The chance of scoring more than zero there, in a turn of three rolls played "
        "for that alone.",
    )
    def with_best_chance(proof: Proof) -> Rational:
        derived = best_chance(proof, scoring)
        proof.agree(search(scoring.fits).value(), derived)
        return proof.agree(box_odds(game, box).value, derived)

    @declare(
        f"{prefix}.best-mean",
        f"{about} Its mean score in a turn of three rolls played for the highest mean there.",
        unit="points",
    )
    def with_best_mean(proof: Proof) -> Rational:
        derived = best_mean(proof, scoring)
        proof.agree(search(scoring.score).value(), derived)
        return proof.agree(box_odds(game, box, points=True).value, derived)


for each_game, card in CARDS.items():
    for each_box, each_scoring in card.items():
        declare_box(each_game, each_box, each_scoring)
