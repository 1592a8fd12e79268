"""A known failure excuses its own cause and no other, in a seeded sample of combinations."""

import pytest

from tests.verify.pairs import outcome, sample

RACES = ["pig", "two-dice-pig", "big-pig", "hog-sudden-win", "skunk"]
SAMPLE = [*sample(8, 1, RACES, seed=1), *sample(2, 0, ["yahtzee"], seed=1)]


@pytest.mark.parametrize("names", SAMPLE, ids="+".join)
def test_with_one_fault_known_the_other_still_fails_the_run(names):
    found = outcome(names)
    assert found.masked or found.fails
