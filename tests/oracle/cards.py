"""Yahtzee, Kniffel, Yatzy, Yacht and Yacht Dice, sentence by sentence."""

from dataclasses import dataclass, replace
from itertools import combinations

UPPER = ("ones", "twos", "threes", "fours", "fives", "sixes")
LOWER = {
    "yahtzee": "three-of-a-kind four-of-a-kind full-house small-straight large-straight "
    "yahtzee chance",
    "yatzy": "one-pair two-pairs three-of-a-kind four-of-a-kind small-straight large-straight "
    "full-house yatzy chance",
    "yacht": "full-house four-of-a-kind little-straight big-straight yacht choice",
}
LOWER["yacht-dice"] = LOWER["yacht"]


@dataclass(frozen=True)
class CardRules:
    family: str
    upper_bonus: int
    upper_threshold: int = 63
    yahtzee_bonus: int = 0
    joker: str = "none"
    rolls: int = 3
    five_alike_full_house: bool = False
    large_as_small: bool = True
    joker_after_zero: bool = True
    four_alike_sum: str = "four"

    @property
    def lower(self):
        return tuple(LOWER[self.family].split())

    @property
    def boxes(self):
        return UPPER + self.lower


CARD_RULES = {
    "yahtzee": CardRules("yahtzee", 35, yahtzee_bonus=100, joker="forced"),
    "yahtzee-free-joker": CardRules("yahtzee", 35, yahtzee_bonus=100, joker="free"),
    "yahtzee-no-joker": CardRules("yahtzee", 35, yahtzee_bonus=100),
    "kniffel": CardRules("yahtzee", 35, yahtzee_bonus=50, joker="highest", joker_after_zero=False),
    "yatzy": CardRules("yatzy", 50),
    "yacht": CardRules("yacht", 0),
    "yacht-dice": CardRules("yacht-dice", 35, five_alike_full_house=True, four_alike_sum="all"),
}


def card_rules(name, **options):
    return replace(CARD_RULES[name], **options)


def best_alike(dice, count):
    """The highest sum of `count` dice that show one face, or zero."""
    return max((sum(some) for some in combinations(dice, count) if len(set(some)) == 1), default=0)


def five_alike(dice):
    return len(set(dice)) == 1


def three_and_two(dice):
    return sorted(dice.count(face) for face in set(dice)) == [2, 3]


def includes(dice, *runs):
    return any(all(int(face) in dice for face in run) for run in runs)


def yahtzee_lower(rules, box, dice):
    large = includes(dice, "12345", "23456")
    match box:
        case "three-of-a-kind":
            return sum(dice) if best_alike(dice, 3) else 0
        case "four-of-a-kind":
            return sum(dice) if best_alike(dice, 4) else 0
        case "full-house":
            fits = three_and_two(dice) or (rules.five_alike_full_house and five_alike(dice))
            return 25 if fits else 0
        case "small-straight":
            if large and not rules.large_as_small:
                return 0
            return 30 if includes(dice, "1234", "2345", "3456") else 0
        case "large-straight":
            return 40 if large else 0
    raise KeyError(box)


def yatzy_lower(box, dice):
    match box:
        case "one-pair":
            return best_alike(dice, 2)
        case "two-pairs":
            for a, b, c, d in combinations(sorted(dice), 4):
                if a == b != c == d:
                    return a + b + c + d
            return 0
        case "three-of-a-kind":
            return best_alike(dice, 3)
        case "four-of-a-kind":
            return best_alike(dice, 4)
        case "small-straight":
            return 15 if includes(dice, "12345") else 0
        case "large-straight":
            return 20 if includes(dice, "23456") else 0
        case "full-house":
            return sum(dice) if three_and_two(dice) else 0
    raise KeyError(box)


def yacht_lower(rules, box, dice):
    match box:
        case "full-house":
            fits = three_and_two(dice) or (rules.five_alike_full_house and five_alike(dice))
            return sum(dice) if fits else 0
        case "four-of-a-kind":
            four = best_alike(dice, 4)
            return sum(dice) if four and rules.four_alike_sum == "all" else four
        case "little-straight" if rules.family == "yacht-dice":
            return 15 if includes(dice, "1234", "2345", "3456") else 0
        case "big-straight" if rules.family == "yacht-dice":
            return 30 if includes(dice, "12345", "23456") else 0
        case "little-straight":
            return 30 if includes(dice, "12345") else 0
        case "big-straight":
            return 30 if includes(dice, "23456") else 0
    raise KeyError(box)


def score(rules, box, dice):
    """The ordinary score, with no joker."""
    assert box in rules.boxes
    if box in UPPER:
        return sum(face for face in dice if face == UPPER.index(box) + 1)
    if box in ("chance", "choice"):
        return sum(dice)
    if box in ("yahtzee", "yatzy", "yacht"):
        return 50 if five_alike(dice) else 0
    if rules.family == "yahtzee":
        return yahtzee_lower(rules, box, dice)
    return yatzy_lower(box, dice) if rules.family == "yatzy" else yacht_lower(rules, box, dice)


def is_joker(rules, card, dice):
    if rules.joker == "none" or not five_alike(dice) or "yahtzee" not in card:
        return False
    return rules.joker_after_zero or card["yahtzee"] == 50


def entries(rules, card, dice):
    """The boxes that may be filled, each with the points that it would hold."""
    ordinary = {box: score(rules, box, dice) for box in rules.boxes if box not in card}
    if not is_joker(rules, card, dice):
        return ordinary
    own = UPPER[dice[0] - 1]
    fixed = {"full-house": 25, "small-straight": 30, "large-straight": 40}
    full = {box: fixed.get(box, sum(dice)) for box in rules.lower if box not in card}
    zeros = dict.fromkeys(ordinary, 0)
    match rules.joker:
        case "forced":
            return (full or zeros) if own in card else {own: ordinary[own]}
        case "free":
            return ordinary | full if own in card else ordinary
        case "original":
            return full or zeros
        case "highest":
            most = fixed | dict(zip(UPPER, (5, 10, 15, 20, 25, 30), strict=True))
            return {box: most.get(box, 30) for box in ordinary}
        case "strike":
            return zeros if own in card else {own: ordinary[own]}
    raise KeyError(rules.joker)


def extra_bonus(rules, card, dice):
    return rules.yahtzee_bonus if five_alike(dice) and card.get("yahtzee") == 50 else 0


def card_total(rules, card, extra=0):
    upper = sum(card.get(box, 0) for box in UPPER)
    return sum(card.values()) + extra + (rules.upper_bonus if upper >= rules.upper_threshold else 0)


def subsets(dice):
    return {some for size in range(len(dice) + 1) for some in combinations(sorted(dice), size)}


class CardGame:
    """A whole game. `to_land` dice are in the air; when it is zero, `player` moves."""

    def __init__(self, rules, players):
        self.rules = rules
        self.cards = [{} for _ in range(players)]
        self.extras = [0] * players
        self.player = 0
        self.dice = ()
        self.rolls_made = 0

    @property
    def over(self):
        return all(len(card) == len(self.rules.boxes) for card in self.cards)

    @property
    def to_land(self):
        return 0 if self.over else 5 - len(self.dice)

    @property
    def totals(self):
        return [card_total(self.rules, *own) for own in zip(self.cards, self.extras, strict=True)]

    def moves(self):
        if self.over or self.to_land:
            return set()
        moves = {("fill", box) for box in entries(self.rules, self.cards[self.player], self.dice)}
        if self.rolls_made < self.rules.rolls:
            moves |= {("keep", some) for some in subsets(self.dice)}
        return moves

    def land(self, faces):
        assert len(faces) == self.to_land
        self.dice = tuple(sorted(self.dice + tuple(faces)))
        self.rolls_made += 1

    def move(self, move):
        assert move in self.moves()
        verb, what = move
        if verb == "keep":
            self.dice = what
            if len(what) == 5:
                self.rolls_made += 1
            return
        card = self.cards[self.player]
        self.extras[self.player] += extra_bonus(self.rules, card, self.dice)
        card[what] = entries(self.rules, card, self.dice)[what]
        self.player = (self.player + 1) % len(self.cards)
        self.dice = ()
        self.rolls_made = 0
