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


def process(*arguments, runs=1, **environment):
    """A Python process's best wall time, its peak memory in MB, and its output. Needs a Unix."""
    best = float("inf")
    for _ in range(runs):
        start = time.perf_counter()
        with subprocess.Popen(
            [sys.executable, *arguments], stdout=subprocess.PIPE, env=os.environ | environment
        ) as child:
            output = child.stdout.read().decode()
            _, status, usage = os.wait4(child.pid, 0)
        best = min(best, time.perf_counter() - start)
        assert status == 0, (arguments, output[-500:])
    return best, usage.ru_maxrss // 1024, output


def command(*arguments, **options):
    return process("-m", "dicerules", *arguments, **options)


def seconds(value):
    return f"{value * 1000:.3g} ms" if value < 1 else f"{value:.3g} s"


def times(ratio):
    return f"{ratio:,.0f}×" if ratio >= 20 else f"{ratio:.2g}×"
