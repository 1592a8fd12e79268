"""The best reply to a fixed strategy, as an exact model for the Storm model checker."""

from collections import Counter
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import stormpy


def _pig(goal):
    def roll(other):
        gains = " + ".join(f"1/6:(t'=t+{face})" for face in range(2, 7))
        return f"1/6:(t'=0)&(p'={other}) + {gains}"

    return f"""t:[0..{goal + 6}];
    [roll] p=0 & a<{goal} & b<{goal} & a+t<{goal} -> {roll(1)};
    [hold] p=0 & a<{goal} & b<{goal} & t>0 -> (a'=min({goal},a+t))&(t'=0)&(p'=1);
    [them] p=1 & a<{goal} & b<{goal} & t<20 & b+t<{goal} -> {roll(0)};
    [bank] p=1 & a<{goal} & b<{goal} & (t>=20 | b+t>={goal}) -> (b'=min({goal},b+t))&(t'=0)&(p'=0);
    """


def _hog(goal):
    def throw(count, total, other):
        sums = Counter({0: 1})
        for _ in range(count):
            before, sums = sums, Counter()
            for (points, ways), face in product(before.items(), range(2, 7)):
                sums[points + face] += ways
        sums[0] = 6**count - 5**count
        return " + ".join(
            f"{ways}/{6**count}:({total}'=min({goal},{total}+{points}))&(p'={other})"
            for points, ways in sums.items()
        )

    going = f"a<{goal} & b<{goal}"
    own = [f"[throw{count}] p=0 & {going} -> {throw(count, 'a', 1)};" for count in range(1, 11)]
    return "\n".join([*own, f"[them] p=1 & {going} -> {throw(5, 'b', 0)};"])


def best_reply(game, goal):
    """The first player's chance against hold-at-20 in Pig, or always-5 in sudden-win Hog."""
    body = _pig(goal) if game == "pig" else _hog(goal)
    with TemporaryDirectory() as folder:
        path = Path(folder, "model.prism")
        path.write_text(
            f"mdp\nmodule game\na:[0..{goal}]; b:[0..{goal}]; p:[0..1];\n{body}\nendmodule"
        )
        program = stormpy.parse_prism_program(str(path))
    properties = stormpy.parse_properties(f"Pmax=? [F a={goal}]", program)
    model = stormpy.build_model[stormpy.Rational](program, properties)
    return str(stormpy.model_checking(model, properties[0]).get_value(model.initial_states[0]))
