"""One turn, with any worth for its endings and any listed moves."""

from fractions import Fraction
from functools import cache
from itertools import product
from random import Random

import pytest

from dicerules.check import throws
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
    for moves in lists:
        turn = throws.roll_or_hold(THROW, worth, moves)
        assert Fraction(turn.listed, turn.scale) == rolled(0, moves)
        assert Fraction(turn.best, turn.scale) == max(rolled(0, other) for other in lists)


def test_the_limit_on_rolls_is_inclusive(monkeypatch):
    monkeypatch.setattr(throws, "MAX_ROLLS", 3 + 6 + 10)
    assert list(throws.throws_of(HOGLET)) == [1, 2, 3]
    monkeypatch.setattr(throws, "MAX_ROLLS", 18)
    with pytest.raises(InputError, match="at most 18 different rolls"):
        throws.throws_of(HOGLET)
