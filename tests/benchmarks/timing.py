"""Clocks for functions and for whole processes."""

import os
import subprocess
import sys
import time


def timed(function, before=None, budget=1.0):
    """The result, and the best time of as many runs as fit in the budget."""
    best, began = float("inf"), time.perf_counter()
    while best == float("inf") or time.perf_counter() - began < budget:
        if before:
            before()
        start = time.perf_counter()
        result = function()
        best = min(best, time.perf_counter() - start)
    return result, best


# A child's peak memory starts at its parent's, so a small process stands in between.
LAUNCHER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.spawnv(os.P_NOWAIT, sys.executable, sys.argv[1:]), 0)
print("", time.perf_counter() - start, usage.ru_maxrss // 1024, status)
"""


def process(*arguments, runs=1, **environment):
    """A Python process's best wall time, its peak memory in MB, and its output. Needs Linux."""
    best, launch = float("inf"), [sys.executable, "-S", "-c", LAUNCHER, sys.executable, *arguments]
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""} | environment
    for _ in range(runs):
        printed = subprocess.check_output(launch, env=environment, encoding="utf-8")
        output, taken, memory, status = printed.rsplit(" ", 3)
        assert int(status) == 0, (arguments, output[-500:])
        best = min(best, float(taken))
    return best, int(memory), output


def command(*arguments, **options):
    return process("-m", "dicerules", *arguments, **options)


def seconds(value):
    if value >= 600:
        return f"{value / 60:.0f} min"
    return f"{value * 1000:.3g} ms" if value < 1 else f"{value:.3g} s"


def times(ratio):
    return f"{ratio:,.0f}×" if ratio >= 20 else f"{ratio:.1f}×"
