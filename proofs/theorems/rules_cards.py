"""What whole scorecard games can come to: their length, their totals and their states."""

from collections import Counter
from functools import partial
from itertools import combinations, product

from sympy import Rational

from dicerules.claims import Proof, claim
from dicerules.exact import dice_text
from dicerules.rules import Fill, Landed, ScorecardGame, ScorecardRules
from proofs.shared.scores import CARDS, DICE, FACES, GAMES, ROLLS, UPPER, Dice, source_of, title
from proofs.shared.search import landings
from proofs.shared.solvers import scorecard_rules
from proofs.shared.worked import number, total, work
from proofs.theorems._reachable import FIVE_ALIKE, card_of, kinds, reachable

THRESHOLD, FURTHER_YAHTZEE = 63, 100
UPPER_BONUS = {"yahtzee": 35, "yatzy": 50, "yacht": 0}
ANY_DICE = "Any dice may be rolled, and any legal move made."
STRIDE = 31
MOST_PLAYERS = 4


def replay(proof: Proof, rules: ScorecardRules, turns: list[tuple[Dice, str]]) -> int:
    """Play a game through the state machine, write it as a table, and return its total."""
    game, rows = rules.start(), []
    for turn, (dice, box) in enumerate(turns, start=1):
        game = game.apply(Landed(dice)).apply(Fill(box))
        rows.append((turn, dice_text(dice), title(box), game.card.filled[box], game.totals[0]))
    proof.require(game.over, "the game is complete")
    columns = ("Turn", "Dice", "Box", "Points", "Total with bonuses")
    proof.table("This game reaches the bound. The rules accept each of its moves.", columns, rows)
    return game.totals[0]


def turn_order(rules: ScorecardRules, players: int) -> list[int]:
    """Who has each turn of a whole game."""
    game, order = rules.start(players), []
    while not game.over:
        order.append(game.player)
        rolled = game.apply(Landed(FACES[:DICE]))
        game = rolled.apply(Fill(rolled.card.open_boxes[0].name))
    return order


def box_scores(name: str) -> dict[str, list[int]]:
    """What each box can hold. A joker's full value is one of a box's ordinary scores."""
    card = CARDS[GAMES[name][0]]
    return {box: sorted(set(map(scoring.score, landings(())))) for box, scoring in card.items()}


def show_highest(proof: Proof, name: str) -> Rational:
    card, scores = GAMES[name][0], box_scores(name)
    most = {box: possible[-1] for box, possible in scores.items()}
    text = "Add the most that each box can hold, in the order of the card."
    worked = number(work(proof, text, total(most.values())))
    if UPPER_BONUS[card]:
        worked += UPPER_BONUS[card]
    if card != "yahtzee":
        return work(proof, "With any upper bonus, no total can be above this.", worked)
    further = len(most) - 1
    text = (
        f"The upper bonus is paid once. Only the {further} turns after the Yahtzee box is filled "
        f"can earn the further {FURTHER_YAHTZEE}."
    )
    worked += number(further) * FURTHER_YAHTZEE
    if name == "yahtzee-no-joker":
        for box, scoring in CARDS[card].items():
            if not any(map(scoring.fits, FIVE_ALIKE)):
                proof.require(most[box] < FURTHER_YAHTZEE, f"the bonus is worth more than {box}")
                worked -= most[box]
        text += (
            " Without a joker, five alike score nothing in Full House and the straights, so each "
            "of those turns gives up either the box's points or the larger bonus."
        )
    return work(proof, f"{text} No total can be above this.", worked)


def show_lowest(proof: Proof, name: str) -> Rational:
    least = [possible[0] for possible in box_scores(name).values()]
    text = "Add the least that each box can hold. No bonus is negative, so no total is below this."
    return work(proof, text, total(least))


def subtotals(faces: Dice, cap: int) -> int:
    """How many different capped subtotals the upper boxes of these faces can have."""
    sums = {0}
    for face in faces:
        sums = {min(old + face * dice, cap) for old, dice in product(sums, range(DICE + 1))}
    return len(sums)


def show_states(proof: Proof, card: str) -> list[int]:
    """Count the states after each number of turns, treating the two sections apart."""
    cap = THRESHOLD if UPPER_BONUS[card] else 0
    sizes = range(len(FACES) + 1)
    upper = [sum(subtotals(faces, cap) for faces in combinations(FACES, n)) for n in sizes]
    text = (
        f"An upper box holds its face times 0 to {DICE}. For each set of filled upper boxes, list "
        f"the sums that they can have, and treat all from {cap} on as one. Add up the counts for "
        f"sets of 0 to {len(FACES)} boxes."
    )
    if not cap:
        text = "With no bonus the subtotal is of no account. Count the sets of filled upper boxes."
    worked = number(work(proof, text, total(upper)))
    lower = [box for box in CARDS[card] if box not in UPPER]
    text = "Each lower box is open or filled."
    if card == "yahtzee":
        text = "The Yahtzee box is open, zero or 50, and each other lower box is open or filled."
        worked = worked * 3 * number(2) ** (len(lower) - 1)
    else:
        worked *= number(2) ** len(lower)
    text += " Play reaches every combination, by filling the upper boxes first."
    states = work(proof, text, worked)
    by_turn = Counter(dict(enumerate(upper)))
    for box in lower:
        ways = 2 if box == card == "yahtzee" else 1
        by_turn += Counter({turns + 1: ways * count for turns, count in by_turn.items()})
    proof.agree(by_turn.total(), states)
    return [by_turn[turns] for turns in sorted(by_turn)]


def declare_game(name: str, card: str, words: str) -> None:
    theorem = partial(claim, source=source_of(card), assumptions=ANY_DICE, rules=name)

    @theorem(
        f"theorem.rules.turns.{name}",
        f"The number of turns that each player has in every game of {words}.",
        unit="turns",
    )
    def turns(proof: Proof) -> int:
        rules = scorecard_rules(name)
        cards = kinds(rules)
        if not proof.thorough:
            cards = [*cards[::STRIDE], cards[-1]]
            proof.sampled(f"One set of filled boxes in {STRIDE} was tried.")
        for kind in cards:
            start = ScorecardGame.turn_of(0, (card_of(rules, kind),))
            proof.agree(start.over, not kind.open_boxes)
            rolls = (FACES[:DICE], FIVE_ALIKE[kind.filled % len(FACES)]) if kind.open_boxes else ()
            for dice in rolls:
                rolled = start.apply(Landed(dice))
                for box in rolled.card.offer(dice).boxes:
                    left = tuple(other for other in kind.open_boxes if other is not box)
                    after = rolled.apply(Fill(box.name))
                    proof.require(after.card.open_boxes == left, "just that box is closed")
                    proof.require(after.rerolls == ROLLS - 1, "a new turn begins")
        proof.step(
            "On every set of filled boxes, each legal box was filled through the state machine, "
            "once with a straight and once with five alike. That always closes just that box. "
            "The game is over exactly when no box is open, so there is one turn for each box."
        )
        lower = len(CARDS[card]) - len(UPPER)
        derived = work(proof, "Add the two sections.", number(len(UPPER)) + lower)
        for players in range(1, MOST_PLAYERS + 1):
            proof.agree(turn_order(rules, players), list(range(players)) * derived)
        proof.step(f"In whole games of 1 to {MOST_PLAYERS} players, each gets that many, in order.")
        return proof.agree(len(turn_order(rules, 1)), derived)

    def declare_extreme(which: str, sign: int) -> None:
        @theorem(
            f"theorem.rules.{which}-total.{name}",
            f"The {which} total that a finished game of {words} can have.",
            unit="points",
        )
        def extreme(proof: Proof) -> int:
            rules = scorecard_rules(name)
            bound = show_highest(proof, name) if sign > 0 else show_lowest(proof, name)
            found, game = reachable(rules).extreme(sign)
            proof.agree(found, bound)
            proof.step(
                f"A pass over every reachable state, which keeps the {which} total for each set "
                "of filled boxes, upper subtotal and content of any Yahtzee box, ends at the same."
            )
            return proof.agree(replay(proof, rules, game), bound)

    declare_extreme("highest", 1)
    declare_extreme("lowest", -1)

    state = "the set of filled boxes"
    if UPPER_BONUS[card]:
        state += f" and the upper subtotal, capped at {THRESHOLD}"
    if card == "yahtzee":
        state += ", with whether the Yahtzee box holds 50"

    @theorem(
        f"theorem.rules.states.{name}",
        f"The number of states that one player of {words} can reach between turns. A state is "
        f"{state}. The empty card and the full cards are counted.",
        unit="states",
    )
    def states(proof: Proof) -> int:
        derived = show_states(proof, card)
        counts = proof.agree(reachable(scorecard_rules(name)).states_by_turn(), derived)
        text = "A pass forward from the empty card, by the rules, finds the same after each turn."
        proof.table(text, ("Turns played", "States"), enumerate(counts))
        text = "Without the full cards, these are the states in which a turn starts."
        work(proof, text, number(sum(counts)) - counts[-1])
        return proof.agree(sum(counts), sum(derived))


for each_name, (each_card, each_words) in GAMES.items():
    declare_game(each_name, each_card, each_words)
