"""Rule sets with random options, paired with the oracle's, and dice that reach rare rules."""

from hypothesis import strategies as st

from dicerules.rules import Fill, Hold, Keep, Roll, Sit, Throw, load
from tests.oracle.cards import CARD_RULES, card_rules
from tests.oracle.races import RACE_RULES, race_rules

SEEDS = st.integers(0, 2**32)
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
                "joker": st.sampled_from(["forced", "free", "none"]),
                "yahtzee_bonus": st.integers(0, 150),
                "five_alike_full_house": st.booleans(),
                "large_as_small": st.booleans(),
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
    return options


def paired(name, **options):
    """The package's rule set and the oracle's, with the same options."""
    ours = load(name, {key: "yes" if v == "two-ones" else v for key, v in options.items()})
    return ours, (card_rules if name in CARD_RULES else race_rules)(name, **options)


def pairs(name):
    options = st.fixed_dictionaries({}, optional=options_for(name))
    return options.map(lambda chosen: paired(name, **chosen))


def card_faces(random, showing, count):
    """Five alike half of the time, so that jokers and bonuses are common."""
    if random.random() < 0.5:
        return (random.choice(showing or range(1, 7)),) * count
    return tuple(random.choices(range(1, 7), k=count))


def race_faces(random, sides, count):
    """Often many 1s, for wipes, and often only 2s, for ties."""
    faces = random.choice([(1, 1, 2), (2,), range(1, sides + 1), range(2, sides + 1)])
    return tuple(random.choices(faces, k=count))
