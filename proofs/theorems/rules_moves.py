"""What holds of every roll and move: one is always legal, order is nothing, boxes imply boxes."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations, permutations, product
from typing import NoReturn, cast

from dicerules.claims import ClaimFailed, Proof, claim
from dicerules.exact import dice_text
from dicerules.rules import (
    RULE_SETS,
    Card,
    Fill,
    Game,
    Hold,
    Keep,
    Landed,
    Move,
    RaceGame,
    RaceRules,
    Roll,
    ScorecardGame,
    Sit,
    SkunkGame,
    SkunkRules,
    Throw,
)
from proofs.shared.races import PIGS, SOURCES_RACES, WITH_EQUAL_TURNS
from proofs.shared.scores import CARDS, DICE, FACES, GAMES, ROLLS, UPPER, Dice, source_of, title
from proofs.shared.search import ALL_ROLLS, all_keeps, keeps_from, landings, ordered_rolls
from proofs.shared.solvers import scorecard_rules
from proofs.shared.sources import FELDMAN, WIKIPEDIA
from proofs.shared.worked import listed
from proofs.theorems._reachable import FIVE_ALIKE, card_of, kinds

STRIDE = 31
MOST_ORDERED = 6
MOST_STANDING = 8
HOG_DICE = 10
THROWING_GAMES = (*SOURCES_RACES, "skunk")
# The legal moves, by whether the player has rolled yet in this turn.
PIG_MOVES: dict[bool, tuple[Move, ...]] = {False: (Roll(),), True: (Roll(), Hold())}
HOG_MOVES: dict[bool, tuple[Move, ...]] = {False: tuple(map(Throw, range(1, HOG_DICE + 1)))}
UPPER_BOX = dict(zip(FACES, UPPER, strict=True))

theorem = partial(claim, assumptions="Any dice may be rolled, and any legal move made.")


def allowed(name: str, open_boxes: list[str], face: int) -> tuple[str, list[str]]:
    """Where five alike may go, by the prose of the rules: the case, and its boxes."""
    if GAMES[name][0] != "yahtzee" or "yahtzee" in open_boxes:
        return "They are ordinary dice, and go in any open box", open_boxes
    if name != "yahtzee":
        return "The Yahtzee box is filled, and they go in any open box", open_boxes
    if UPPER_BOX[face] in open_boxes:
        return "A joker goes in its own upper box", [UPPER_BOX[face]]
    if lower := [box for box in open_boxes if box not in UPPER]:
        return "That is filled, so it goes in an open lower box", lower
    return "Those are filled too, so it is a zero in an open upper box", open_boxes


def declare_legal_move(name: str, card: str, words: str) -> None:
    @theorem(
        f"theorem.rules.legal-move.{name}",
        f"In {words}, whatever the card and the dice, a player with an open box can legally fill "
        "one. This is the fewest boxes ever on offer.",
        source=source_of(card),
        rules=name,
        unit="boxes",
    )
    def legal_move(proof: Proof) -> int:
        rules = scorecard_rules(name)
        playing = [kind for kind in kinds(rules) if kind.open_boxes]
        ordinary = [dice for dice in landings(()) if dice not in FIVE_ALIKE]
        if not proof.thorough:
            playing = [*playing[::STRIDE], playing[-1]]
            proof.sampled(f"One set of filled boxes in {STRIDE} was tried.")
        cases: Counter[str] = Counter()
        fewest = fewest_by_the_prose = len(rules.boxes)
        for kind in playing:
            sheet, names = card_of(rules, kind), [box.name for box in kind.open_boxes]
            offers = (sheet.offer(dice) for dice in ordinary)
            free = all(o.boxes == kind.open_boxes and not o.full_value for o in offers)
            proof.require(free, "dice that are not all alike may go in any open box")
            for dice in FIVE_ALIKE:
                case, boxes = allowed(name, names, dice[0])
                moves = ScorecardGame(rules, (sheet,), 0, dice, 0).legal_moves()
                proof.agree(moves, tuple(map(Fill, boxes)))
                cases[case] += 1
                fewest = min(fewest, len(moves))
                fewest_by_the_prose = min(fewest_by_the_prose, len(boxes))
        paid = any(rules.extra_yahtzee_bonus(True, dice) for dice in ordinary)
        proof.require(not paid, "only five alike earn a further bonus")
        proof.step(
            "The boxes on offer depend only on the dice, the open boxes, and whether any Yahtzee "
            f"box holds points. {len(playing):,} such cards were tried, each with all "
            f"{len(landings(()))} rolls. Dice that are not all alike may go in any open box."
        )
        proof.table(
            "For five alike, the state machine's moves are just those that the prose allows.",
            ("Case", "Cards and faces"),
            cases.items(),
        )
        for dice, rerolls in product(landings(()), range(ROLLS)):
            moves = ScorecardGame(rules, (Card.empty(rules),), 0, dice, rerolls).legal_moves()
            keeps = sorted(move.dice for move in moves if isinstance(move, Keep))
            if rerolls:
                proof.agree(keeps, sorted(keeps_from(dice)))
            else:
                proof.require(not keeps, "nothing is kept after the last roll")
        proof.step("While a roll is left, every subset of the dice may be kept as well.")
        proof.require(fewest > 0, "some box is always on offer")
        return proof.agree(fewest, fewest_by_the_prose)


class Unread:
    """Stands for any number at all, by failing the claim if the rules so much as look at it."""

    def _read(self, *others: object) -> NoReturn:
        raise ClaimFailed("The legal moves depend on a number that was taken to be of no account.")

    __bool__ = __eq__ = __hash__ = __index__ = __lt__ = __le__ = __gt__ = __ge__ = _read


ANY_NUMBER = cast(int, Unread())


@theorem(
    "theorem.rules.legal-move.races",
    f"In {listed(SOURCES_RACES)} for two players, a game that is not over and has no "
    "dice in the air always has a legal move.",
    source=f"{FELDMAN}; {WIKIPEDIA}",
)
def races(proof: Proof) -> None:
    stride = 1 if proof.thorough else STRIDE
    if not proof.thorough:
        proof.sampled(f"One pair of totals in {STRIDE} was tried.")
    rows = []
    for name in SOURCES_RACES:
        rules = RULE_SETS[name]
        assert isinstance(rules, RaceRules)
        holds = name in PIGS
        moves = PIG_MOVES if holds else HOG_MOVES
        highest = rules.goal if holds else rules.goal - 1 + HOG_DICE * max(FACES)
        pairs = list(product(range(highest + 1), repeat=2))[::stride]
        # Few pairs of answers differ from one another, and each such pair is compared once.
        answers = set()
        for totals, player, rolled in product(pairs, (0, 1), moves):
            game = RaceGame(rules, totals, player, turn_total=ANY_NUMBER, has_rolled=rolled)
            last_turn = name in WITH_EQUAL_TURNS and player == 1
            going = max(totals) < rules.goal or last_turn
            answers.add(((game.over, game.legal_moves()), (not going, moves[rolled] * going)))
        for found, derived in answers:
            proof.agree(found, derived)
        rows.append((name, highest, "roll, and after a roll hold" if holds else "throw dice"))
    proof.table(
        "Every pair of totals up to a limit was tried, with each player to move. A higher total "
        "occurs only once the game is over. The turn total was replaced by a stand-in that fails "
        "if it is read, so the result holds for any turn total.",
        ("Rules", "Totals up to", "Moves"),
        rows,
    )


@theorem(
    "theorem.rules.legal-move.skunk",
    f"In SKUNK for up to {MOST_STANDING} players, after a scoring roll any group of those who "
    "stand may sit, so there is always a legal move.",
    source=WIKIPEDIA,
    rules="skunk",
)
def skunk(proof: Proof) -> None:
    rules = RULE_SETS["skunk"]
    assert isinstance(rules, SkunkRules)

    def groups(players: Dice) -> Iterator[Dice]:
        return (g for size in range(len(players) + 1) for g in combinations(players, size))

    for players, played in product(range(1, MOST_STANDING + 1), range(rules.rounds)):
        for standing in filter(None, groups(tuple(range(players)))):
            game = SkunkGame(rules, (ANY_NUMBER,) * players, played, standing, ANY_NUMBER, 0)
            proof.agree(set(game.legal_moves()), set(map(Sit, groups(standing))))
    proof.step(
        "Every round and every group of standing players was tried. The totals were replaced by "
        "stand-ins that fail if they are read, so the result holds for any totals."
    )


def any_order(proof: Proof, game: Game) -> int:
    """Require that the dice in the air lead to one state in all their orders; count the orders."""
    after: dict[Dice, Game] = {}
    rolls = ordered_rolls(game.in_the_air)
    for dice in rolls:
        state = game.apply(Landed(dice))
        proof.agree(after.setdefault(tuple(sorted(dice)), state), state)
    return len(rolls)


def declare_order(card: str) -> None:
    @theorem(
        f"theorem.rules.order.{card}",
        f"In {title(card)}, the order of the dice never matters: every order of a roll scores the "
        "same in every box, and leads to the same state of the game after any keep.",
        source=source_of(card),
        rules=card,
    )
    def order(proof: Proof) -> None:
        rules = scorecard_rules(card)
        empty = Card.empty(rules)
        for dice in ordered_rolls(DICE):
            derived = {box: scoring.score(dice) for box, scoring in CARDS[card].items()}
            proof.agree(empty.scores(dice), derived)
            proof.agree(empty.scores(sorted(dice)), derived)
        proof.step(
            f"All {ALL_ROLLS:,} ordered rolls were scored in all {len(derived)} boxes, by the "
            "rules and by a second scorer that does not sort the dice. Each scores what its "
            "sorted roll does."
        )
        games = (ScorecardGame(rules, (empty,), 0, keep, 0) for keep in all_keeps())
        tried = sum(any_order(proof, game) for game in games if game.in_the_air)
        for keep in all_keeps():
            proof.agree({Keep(order) for order in set(permutations(keep))}, {Keep(keep)})
        proof.step(
            f"After each keep, every order in which the other dice can land was played, {tried:,} "
            "in all. The orders of one roll lead to one state, and the orders of one keep are one "
            "move. A joker and a bonus are judged from that state."
        )


@theorem(
    "theorem.rules.order.throws",
    f"In {listed(THROWING_GAMES)}, every order of a throw leads to the same state of "
    f"the game. For Hog this is checked with up to {MOST_ORDERED} dice.",
    source=f"{FELDMAN}; {WIKIPEDIA}",
)
def throws(proof: Proof) -> None:
    most = MOST_ORDERED if proof.thorough else MOST_ORDERED - 2
    if not proof.thorough:
        proof.sampled(f"Hog was tried with up to {most} dice.")
    rows, totals = [], (30, 40)
    for name in THROWING_GAMES:
        rules = RULE_SETS[name]
        games: list[Game] = []
        if isinstance(rules, RaceRules):
            games += [RaceGame(rules, totals, in_the_air=n) for n in rules.dice_counts[:most]]
        elif isinstance(rules, SkunkRules):
            games.append(SkunkGame.round_of(rules, 0, totals))
        rows.append((name, sum(any_order(proof, game) for game in games)))
    proof.table(
        f"Every ordered throw was played from totals of {listed(totals)}, where a score, a bust "
        "and a wipe all lead to different states.",
        ("Rules", "Ordered throws"),
        rows,
    )


def implications(boxes: list[str], fits: Callable[[str, Dice], bool]) -> dict[str, list[str]]:
    rolls = {box: {dice for dice in landings(()) if fits(box, dice)} for box in boxes}
    return {a: [b for b in boxes if b != a and rolls[a] <= rolls[b]] for a in boxes}


def declare_implications(card: str) -> None:
    @theorem(
        f"theorem.rules.implications.{card}",
        f"The number of ordered pairs of different boxes in {title(card)} such that every roll "
        "that scores in the first also scores in the second.",
        source=source_of(card),
        assumptions="No joker is in play. To score is to get more than zero.",
        rules=card,
        unit="pairs",
    )
    def implied(proof: Proof) -> int:
        rules, boxes = scorecard_rules(card), CARDS[card]
        derived = implications(list(boxes), lambda box, dice: boxes[box].fits(dice))
        found = implications(list(boxes), lambda box, dice: rules.points(rules.box(box), dice) > 0)
        proof.agree(found, derived)
        rows = []
        for box, others in derived.items():
            example = dice_text(next(dice for dice in landings(()) if boxes[box].fits(dice)))
            rows.append((title(box), example, listed(map(title, others)) if others else "none"))
        proof.table(
            f"All {len(landings(()))} rolls were tried in every box. For each pair that is not "
            "listed, some roll scores in the first box and not in the second.",
            ("A roll that scores in", "Such as", "Always scores in"),
            rows,
        )
        return proof.agree(sum(map(len, found.values())), sum(map(len, derived.values())))


for each_name, (each_card, each_words) in GAMES.items():
    declare_legal_move(each_name, each_card, each_words)
for each_card in CARDS:
    declare_order(each_card)
    declare_implications(each_card)
