"""The source's examples of scoring."""

from sympy import Rational

from dicerules.claims import Proof, claim
from dicerules.exact import dice_text
from dicerules.rules import YAHTZEE, Card
from proofs.shared.scores import DICE, FACES, UPPER, YAHTZEE_BOXES, Dice, title
from proofs.shared.sources import CORNELL
from proofs.shared.worked import listed, number, total, work

SOURCE = f"{CORNELL}, rules and scoring"
NO_JOKER = "The box is open, and no joker is in play."


def declare_example(box: str, dice: Dice, stated: int) -> None:
    @claim(
        f"scoring.{box}",
        f"The points that the dice {dice_text(dice)} score in Yahtzee's {title(box)} box.",
        source=SOURCE,
        assumptions=NO_JOKER,
        rules="yahtzee",
        unit="points",
    )
    def example(proof: Proof) -> Rational:
        scoring = YAHTZEE_BOXES[box]
        proof.step(f"{title(box)} pays {scoring.pays}.")
        if scoring.face:
            counted = total(face for face in dice if face == scoring.face)
            derived = work(proof, "Add those dice, and ignore the others.", counted)
        else:
            runs = [run for run in scoring.runs if set(run) <= set(dice)]
            sets = [(face,) * dice.count(face) for face in FACES if face in dice]
            found = listed(map(dice_text, runs or sets))
            text = f"In order the dice are {dice_text(sorted(dice))}, which include {found}."
            derived = work(proof, text, number(scoring.score(dice)))
        proof.require(derived == stated, "the source gives the same score")
        return proof.agree(Card.empty(YAHTZEE).fill(dice, box).total, derived)


declare_example("threes", (5, 3, 3, 5, 3), stated=9)
declare_example("fives", (5, 3, 3, 5, 3), stated=10)
declare_example("full-house", (2, 6, 6, 2, 2), stated=25)
declare_example("small-straight", (3, 2, 4, 4, 5), stated=30)
declare_example("large-straight", (5, 2, 4, 6, 3), stated=40)


@claim(
    "scoring.upper-threshold",
    "The total of Yahtzee's upper section with three dice of the right face in each of its six "
    "boxes. It is exactly the least total that earns the upper bonus, which explains the 63.",
    source=SOURCE,
    assumptions=NO_JOKER,
    rules="yahtzee",
    unit="points",
)
def upper_threshold(proof: Proof) -> Rational:
    derived = work(proof, "Each face counts three times.", number(3) * total(FACES))
    card = Card.empty(YAHTZEE)
    for box, scoring in UPPER.items():
        others = [face for face in FACES if face != scoring.face]
        card = card.fill([scoring.face] * 3 + others[:2], box)
    bonus = card.total - card.upper_total
    proof.require(bonus > 0, "three of each face earn the bonus")
    proof.require(YAHTZEE.bonus_for(card.upper_total - 1) == 0, "one point less earns none")
    proof.step(f"A card filled this way gets the bonus of {bonus}. One point less gets none.")
    return proof.agree(card.upper_total, derived)


@claim(
    "scoring.chance-least",
    "The fewest points that Yahtzee's Chance box can hold. The source lists Chance among the "
    "boxes in which a failed try for a Yahtzee can be scored as zero, but it never scores zero.",
    source=f"{CORNELL}, basic tips",
    assumptions="The box is open.",
    rules="yahtzee",
    unit="points",
)
def chance_least(proof: Proof) -> Rational:
    text = "Chance pays the sum of the dice, which is least when each shows its lowest face."
    derived = work(proof, text, number(DICE) * min(FACES))
    proof.require(derived > 0, "Chance always scores")
    proof.verdict("false", f"Even {dice_text([min(FACES)] * DICE)} scores {derived} in Chance.")
    box = YAHTZEE.box("chance")
    scores = (YAHTZEE.points(box, d, joker) for d in YAHTZEE.all_rolls for joker in (False, True))
    return proof.agree(min(scores), derived)
