"""Large cards are shared between processes, which must not depend on how Python was started."""

import multiprocessing
import os
import subprocess
import sys
from pathlib import Path

import pytest

from dicerules.check import Rejected, scorecard, workers
from tests.check import naive
from tests.check.games import CARDS

UNGUARDED_SCRIPT = """
import multiprocessing, sys
multiprocessing.set_start_method(sys.argv[1], force=True)
with open(sys.argv[3], "a") as runs:
    runs.write("ran")

from dicerules.check import check, scorecard, workers
from tests.check.games import CARDS

scorecard.WORKERS_FROM_STATES = 1
workers.means_of = None  # so that only a worker can answer
print(check(CARDS, sys.argv[2]).value)
"""


@pytest.fixture
def started(monkeypatch):
    """Use workers for any card, and list their processes."""
    processes, start = [], workers._start_process

    def recording():
        processes.append(start())
        return processes[-1]

    monkeypatch.setattr(workers, "_start_process", recording)
    monkeypatch.setattr(scorecard, "WORKERS_FROM_STATES", 1)
    monkeypatch.setattr(scorecard, "BATCH_LINES", 3)
    return processes


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_a_script_needs_no_guard(tmp_path, method):
    script, certificate, runs = (tmp_path / name for name in ("script.py", "file", "runs"))
    document = naive.scorecard(CARDS)
    script.write_text(UNGUARDED_SCRIPT)
    certificate.write_bytes(document.bytes())
    done = subprocess.run(
        [sys.executable, script, method, certificate, runs],
        env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert (done.stdout.strip(), done.stderr) == (str(document.value), "")
    assert runs.read_text() == "ran"


def test_workers_find_every_wrong_line_and_are_stopped(run, started, monkeypatch):
    monkeypatch.setattr(workers, "means_of", None)
    good = naive.scorecard(CARDS)
    assert run(CARDS, good).value == good.value
    for index in (0, 4, -1):
        bad = good.copy()
        bits, scored, values = bad.rows[index]
        values[min(values)] = naive.plus(values[min(values)], 1)
        with pytest.raises(Rejected, match=f"Wrong equation at open={bits} scored={scored}"):
            run(CARDS, bad)
    assert len(started) == 8
    assert all(process.returncode is not None for process in started)


@pytest.mark.parametrize(
    ("module", "name", "value"),
    [
        (sys, "executable", ""),
        (sys, "executable", "no-such-python"),
        (sys, "frozen", True),
        (workers, "WORKER_PROGRAM", "pass"),
        (workers, "WORKER_PROGRAM", "import sys; sys.stdin.buffer.read(1)"),
    ],
)
def test_the_check_goes_on_without_workers(run, started, monkeypatch, module, name, value):
    monkeypatch.setattr(module, name, value, raising=False)
    document = naive.scorecard(CARDS).copy()
    assert run(CARDS, document).value == document.value
    assert (started == [None, None]) == (module is sys)
    document.rows[-1][2]["0"] = "1"
    with pytest.raises(Rejected, match="Wrong equation at open=15"):
        run(CARDS, document)


def test_a_small_card_starts_no_workers(run, started, monkeypatch):
    document = naive.scorecard(CARDS)
    states = sum(len(row[2]) for row in document.rows)
    monkeypatch.setattr(scorecard, "WORKERS_FROM_STATES", states + 1)
    run(CARDS, document)
    assert not started
    monkeypatch.setattr(scorecard, "WORKERS_FROM_STATES", states)
    run(CARDS, document)
    assert len(started) == 2
