"""Mutation testing of rules, exact and check, on a temporary copy: `python -m tests.mutation`."""

import argparse
import compileall
import importlib
import os
import shutil
import sys
import tomllib
from collections import Counter
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.mutation.mutants import mutants_of
from tests.mutation.running import judge

ROOT = Path(__file__).parents[2]
EQUIVALENT = tomllib.loads(Path(__file__).with_name("equivalent.toml").read_text("utf-8"))
TESTS = {
    "rules": ["tests/test_spec.py", "tests/rules"],
    "exact": ["tests/exact"],
    "check": ["tests/check"],
}
LOG = Path("verdicts.txt")


def name(mutant):
    return f"{mutant.file} {mutant.key}"


def listed(mutant):
    return mutant.key in EQUIVALENT.get(mutant.file, {})


def record(mutant, verdict):
    if listed(mutant):
        verdict = "equivalent" if verdict == "survived" else "wrongly-listed"
    with LOG.open("a") as log:
        print(verdict, file=log)
    if verdict not in ("killed", "equivalent"):
        print(verdict, name(mutant), flush=True)


def score(package, options):
    """Print one package's score. Return whether every mutant is accounted for."""
    folder = f"dicerules/{package}"
    mutants = [m for file in sorted(Path(folder).rglob("*.py")) for m in mutants_of(str(file))]
    ours = {f"{f} {key}" for f in EQUIVALENT if f.startswith(folder) for key in EQUIVALENT[f]}
    stale = sorted(ours - set(map(name, mutants)))
    for entry in stale:
        print("stale", entry, flush=True)
    mutants = [m for m in mutants if not options.only or any(t in name(m) for t in options.only)]
    chosen = [m for m in mutants if options.equivalents or not listed(m)]
    LOG.write_text("equivalent\n" * (len(mutants) - len(chosen)))
    if chosen:
        judge(folder, TESTS[package], chosen, record)
    counts = Counter(LOG.read_text().split())
    summary = ", ".join(f"{count} {verdict}" for verdict, count in counts.most_common())
    print(f"{package}: {len(mutants)} mutants: {summary}", flush=True)
    return not stale and set(counts) <= {"killed", "timeout", "equivalent"}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.mutation", description=__doc__)
    parser.add_argument("--package", action="append", choices=TESTS, help="default: all three")
    parser.add_argument("--only", action="append", help="mutants whose name has this text")
    parser.add_argument("--equivalents", action="store_true", help="run the listed ones too")
    options = parser.parse_args()
    for library in ("sympy", "sympy.tensor.tensor", "sympy.combinatorics", "icepool"):
        importlib.import_module(library)  # once, not in every child
    with TemporaryDirectory(prefix="mutation-") as copy, chdir(copy):
        for folder in ("dicerules", "spec", "tests"):
            shutil.copytree(ROOT / folder, folder, ignore=shutil.ignore_patterns("__pycache__"))
            compileall.compile_dir(os.path.abspath(folder), quiet=2)
        shutil.copy(ROOT / "pyproject.toml", copy)
        sys.dont_write_bytecode = True
        os.environ |= {
            "PYTHONDONTWRITEBYTECODE": "1",
            "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
            "PYTHONPATH": os.getcwd(),
            "DICERULES_CACHE": os.path.abspath("cache"),
        }
        sys.path.insert(0, os.getcwd())
        del sys.modules["tests"]  # so that the tests too come from the copy
        results = [score(package, options) for package in options.package or TESTS]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
