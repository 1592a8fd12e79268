"""Mangled input is either read or refused with an InputError, never anything else."""

from random import Random

import pytest

from dicerules import InputError
from dicerules.exact import parse_dice
from dicerules.rules import HOG, YAHTZEE, YATZY, load, parse_card, parse_step, score

JUNK = [*" \t\n,;:=-+_./\\[](){}\"'%*0123456789ax²٣É⚀\0\ud800", "9" * 5000, "none", "1e9", "  "]
STEPS = ["keep 3 3", "fill full house", "throw 5", "roll", "hold", "sit 1 3", "54431"]
CARDS = ["ones=3 full house: 25", "yahtzee=50 fours=20 yahtzee-bonus=100", '{"chance": 9}']
PARSERS = {
    "dice": (parse_dice, ["54431", "[5, 4, 4]", "none"]),
    "many-sided dice": (lambda text: parse_dice(text, 20, 2), ["12 20", "1,2"]),
    "box": (YATZY.box, ["3 of a kind", "1s", "two pair"]),
    "card": (lambda text: parse_card(YAHTZEE, text), CARDS),
    "score": (lambda text: score(YAHTZEE, text, "yahtzee=50"), ["44444", "1 2 3 4 5"]),
    "card step": (lambda text: parse_step(YAHTZEE, text), STEPS),
    "race step": (lambda text: HOG.start().apply(parse_step(HOG, text)), STEPS),
    "rule set": (load, ["two-dice-pig", "hog"]),
    "race option": (lambda text: load(HOG, text), ["goal=50", "wipe=no", "max-dice=12"]),
    "card option": (lambda text: load(YAHTZEE, text), ["joker=free", "large-as-small=0"]),
}


def mangled(random, text):
    for _ in range(random.randint(1, 3)):
        start = random.randint(0, len(text))
        insert = random.choice(["", random.choice(JUNK), random.choice(JUNK), text[:start]])
        text = text[:start] + insert + text[start + random.choice([0, 0, 1, 4]) :]
    return text


@pytest.mark.parametrize("name", PARSERS)
def test_only_input_errors(name):
    (parse, examples), random, messages = PARSERS[name], Random(name), []
    for _ in range(400):
        try:
            parse(mangled(random, random.choice(examples)))
        except InputError as error:
            messages.append(str(error))
    assert 0 < len(messages) < 400
    assert max(map(len, messages)) < 500
