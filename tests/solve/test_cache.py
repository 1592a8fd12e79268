"""Whatever happens to the cache, the answer stays right."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from dicerules.rules import YACHT, YAHTZEE, Offer, load
from dicerules.solve import RaceSolver, ScorecardSolver, cache

CARD = "ones=1 twos=2 threes=3 fours=4 fives=5 sixes=6 yahtzee=50"
SOLVES = [
    lambda **how: ScorecardSolver("yacht", **how).value(),
    lambda **how: RaceSolver(load("two-dice-pig", {"goal": 30}), **how).value(),
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("DICERULES_CACHE", str(tmp_path / "a cache"))
    return tmp_path / "a cache"


@pytest.mark.parametrize("solve", SOLVES)
@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data,
        lambda data: data[:-40],
        lambda data: b"",
        lambda data: data[:-60] + b"\1" * 9 + data[-51:],
    ],
)
def test_a_stored_or_damaged_file_gives_the_same_answer(solve, damage, folder):
    fresh = solve(cache=False)
    assert not folder.exists()
    assert solve() == fresh and list(folder.iterdir())
    for path in folder.iterdir():
        path.write_bytes(damage(path.read_bytes()))
    assert solve() == fresh


def test_a_file_under_another_name_is_ignored(folder):
    cache.write("one", [b"data"])
    assert bytes(cache.read("one")[0]) == b"data"
    (folder / "one").rename(folder / "two")
    assert cache.read("two") is None


def test_an_edited_house_rule_is_solved_again():
    for score in (max, min):
        rules = YACHT.with_box("choice", score=score)
        assert ScorecardSolver(rules).value() == ScorecardSolver(rules, cache=False).value()
    values = set()
    for full in (False, True):
        rules = replace(YAHTZEE, joker=lambda case: Offer(case.open_boxes, full))  # noqa: B023
        values.add(ScorecardSolver(rules).value(CARD))
    assert len(values) == 2


@pytest.mark.parametrize("error", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_failed_write_leaves_nothing_behind(error, folder, monkeypatch):
    def fail(*_):
        raise error

    monkeypatch.setattr(Path, "replace", fail)
    try:
        assert SOLVES[0]() == SOLVES[0](cache=False)
    except KeyboardInterrupt:
        assert isinstance(error, KeyboardInterrupt)
    assert list(folder.iterdir()) == []


def test_a_folder_that_cannot_be_made_only_costs_time(folder):
    folder.write_text("a file is in the way")
    assert SOLVES[0]() == SOLVES[0](cache=False)


def test_two_solves_at_once_agree():
    command = [sys.executable, "-m", "dicerules", "solve", "yacht", "--json"]
    both = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(2)]
    outputs = [each.communicate()[0] for each in both] + [subprocess.check_output(command)]
    assert len(set(outputs)) == 1 and b"166.955" in outputs[0]


def test_compiling_needs_no_folder_to_write_to(monkeypatch):
    from numba.core.caching import CacheImpl

    from dicerules.solve.compiling import compiled

    def double(number):
        return 2 * number

    monkeypatch.setattr(CacheImpl, "_locator_classes", [])
    assert compiled(double)(21) == 42


def test_stale_or_damaged_machine_code_is_compiled_again(tmp_path, monkeypatch):
    import numba

    from dicerules.solve.compiling import compiled

    def double(number):
        return 2 * number

    def is_loaded():
        dispatcher = compiled(double)
        assert dispatcher(21) == 42
        return bool(dispatcher.stats.cache_hits)

    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    assert [is_loaded(), is_loaded()] == [False, True]
    (file,) = tmp_path.rglob("*.compiled")
    file.write_bytes(file.read_bytes().replace(b"ELF", b"FLE") + b"more")
    assert [is_loaded(), is_loaded()] == [False, True]
    monkeypatch.setattr("dicerules.solve.cache._code_digest", lambda: "after an upgrade")
    assert [is_loaded(), is_loaded()] == [False, True]
