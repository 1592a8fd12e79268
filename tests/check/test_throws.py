"""One turn, with any worth for its endings and any listed moves."""

from fractions import Fraction
from functools import cache
from itertools import product
from random import Random

import pytest

from dicerules.check import throws
from dicerules.check.roll_or_hold import RepeatedThrow, RollingTurn, turn_totals
from dicerules.errors import InputError
from dicerules.exact import Distribution
from dicerules.rules import Effect
from tests.check.games import HOGLET

THROW = Distribution({Effect("bust"): 1, Effect("score", 1): 2, Effect("score", 3): 4})


@pytest.mark.parametrize("seed", range(5))
def test_every_list_of_moves_has_its_exact_worth(seed):
    random = Random(seed)
    held = [10 * total + random.randrange(30) for total in range(9)]

    def worth(total, effect):
        return held[total] if effect.kind == "score" else 5

    @cache
    def rolled(total, moves):
        return Fraction(5 + 2 * at(total + 1, moves) + 4 * at(total + 3, moves), 7)

    def at(total, moves):
        return rolled(total, moves) if moves[total : total + 1] == "r" else held[total]

    lists = ["r" + "".join(letters) for letters in product("rh", repeat=5)]
    throw = RepeatedThrow(THROW, obliging={})
    for moves in lists:
        turn = RollingTurn(throw, turn_totals(throw, 6), worth).appraise(moves)
        assert Fraction(turn.listed, turn.scale) == rolled(0, moves)
        assert Fraction(turn.best, turn.scale) == max(rolled(0, other) for other in lists)


def test_obliged_rolls_past_the_limit_are_summed_exactly():
    # Of 7 rolls, 1 busts and 4 oblige. The first that does not oblige scores 2 times in 3.
    throw = RepeatedThrow(THROW, obliging={1: 1, 3: 3})
    turn = RollingTurn(throw, turn_totals(throw, 1), lambda _, effect: int(effect.kind == "score"))
    appraisal = turn.appraise("r")
    assert Fraction(appraisal.listed, appraisal.scale) == Fraction(2, 3)


def test_the_limit_on_rolls_is_inclusive(monkeypatch):
    monkeypatch.setattr(throws, "MAX_ROLLS", 3 + 6 + 10)
    assert list(throws.throws_of(HOGLET, 3)) == [1, 2, 3]
    monkeypatch.setattr(throws, "MAX_ROLLS", 18)
    with pytest.raises(InputError, match="at most 18 different rolls"):
        throws.throws_of(HOGLET, 3)
