"""Rule sets with random options, paired with the oracle's, and dice that reach rare rules."""

from dataclasses import dataclass, replace
from random import Random

from hypothesis import strategies as st

from dicerules.rules import Fill, Hold, Keep, Roll, Sit, Throw, load
from tests.oracle.cards import CARD_RULES, card_rules
from tests.oracle.races import RACE_RULES, race_rules

SEEDS = st.integers(0, 2**32)
JOKERS = ["forced", "free", "none", "original", "highest", "strike"]
STEPS = {"keep": Keep, "fill": Fill, "throw": Throw, "sit": Sit}


def step_of(move):
    verb, what = move
    return {"roll": Roll(), "hold": Hold()}[verb] if what is None else STEPS[verb](what)


def options_for(name):
    if name in CARD_RULES:
        options = {
            "rolls": st.integers(1, 4),
            "upper_bonus": st.integers(0, 60),
            "upper_threshold": st.integers(0, 70),
        }
        if CARD_RULES[name].family == "yahtzee":
            options |= {
                "joker": st.sampled_from(JOKERS),
                "joker_after_zero": st.booleans(),
                "yahtzee_bonus": st.integers(0, 150),
                "five_alike_full_house": st.booleans(),
                "large_as_small": st.booleans(),
            }
        elif name != "yatzy":
            options |= {
                "five_alike_full_house": st.booleans(),
                "four_alike_sum": st.sampled_from(["four", "all"]),
            }
        return options
    rules, options = RACE_RULES[name], {"sides": st.integers(2, 8)}
    if rules.dice == 2 and not rules.big:
        options["wipe"] = st.sampled_from(["no", "two-ones"])
    if rules.family == "skunk":
        return options | {"rounds": st.integers(1, 7)}
    options |= {
        "goal": st.integers(1, 60),
        "ending": st.sampled_from(["equal-turns", "sudden-win"]),
    }
    if rules.family == "hog":
        options |= {
            "max_dice": st.integers(1, 12),
            "bust_points": st.integers(0, 3),
            "wipe": st.sampled_from(["no", "three-or-more", "exactly-three"]),
        }
    if name == "cs61a-hog":
        options["sus_fuss"] = st.booleans()
    return options


def paired(name, **options):
    """The package's rule set and the oracle's, with the same options."""
    ours = load(name, {key: "yes" if v == "two-ones" else v for key, v in options.items()})
    return ours, (card_rules if name in CARD_RULES else race_rules)(name, **options)


def pairs(name):
    options = st.fixed_dictionaries({}, optional=options_for(name))
    return options.map(lambda chosen: paired(name, **chosen))


def changed(pair, **fields):
    """Both rule sets of a pair, with the same house rules."""
    return tuple(replace(rules, **fields) for rules in pair)


@dataclass(frozen=True)
class Arbitrary:
    """Functions with no pattern, which give the same answer whenever they are asked again."""

    seed: int

    def random(self, *question):
        return Random(repr((self.seed, *question)))

    def no_dice(self, own, other):
        return self.random("no dice", own, other).randint(0, 9)

    def sides_at(self, own, other):
        return self.random("sides", own, other).randint(2, 8)

    def adjust(self, own, other):
        random = self.random("adjust", own, other)
        gift = random.randint(1, 9)
        rare = [(other, own), (own + gift, other), (own, other + gift), (own // 2, other // 2)]
        return random.choice([(own, other), random.choice(rare)])

    def again(self, own, other):
        return self.random("again", own, other).random() < 0.4

    def must_roll(self, dice):
        return self.random("must roll", *sorted(dice)).random() < 0.4


@st.composite
def race_pairs(draw, name, functions=()):
    """Like `pairs`, with the options that limit moves, and arbitrary functions in some fields."""
    options = draw(st.fixed_dictionaries({}, optional=options_for(name)))
    rules = race_rules(name, **options)
    if "no_dice" in functions:
        options["min_dice"] = 0
    elif rules.family == "hog":
        options["min_dice"] = draw(st.integers(0, min(3, rules.max_dice)))
    elif rules.dice == 2 and draw(st.booleans()):
        options["doubles"] = "roll-again"
    arbitrary = Arbitrary(draw(SEEDS))
    return changed(paired(name, **options), **{key: getattr(arbitrary, key) for key in functions})


def card_faces(random, showing, count):
    """Five alike half of the time, so that jokers and bonuses are common."""
    if random.random() < 0.5:
        return (random.choice(showing or range(1, 7)),) * count
    return tuple(random.choices(range(1, 7), k=count))


def race_faces(random, sides, count):
    """Often many 1s, for wipes, and often only 2s, for ties."""
    faces = random.choice([(1, 1, 2), (2,), range(1, sides + 1), range(2, sides + 1)])
    return tuple(random.choices(faces, k=count))
