"""Run pytest on mutants, each in a process of its own. The working directory is a copy."""

import gc
import json
import os
import resource
import signal
import sys
import time
import traceback
from collections import Counter, defaultdict
from contextlib import contextmanager, suppress
from pathlib import Path
from types import CodeType, FunctionType

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

NOTE = Path("note.json")
MEMORY = 6 * 2**30


def forked(function, *args):
    """The last note that the function leaves in a child process."""
    NOTE.write_text("null")
    if not (pid := os.fork()):
        try:
            os.setpgid(0, 0)
            function(*args)
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(0)
    try:
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    finally:
        with suppress(ProcessLookupError):
            os.killpg(pid, signal.SIGKILL)
    if status in (-signal.SIGPROF, -signal.SIGALRM):
        return ["timeout", None]
    return json.loads(NOTE.read_text())


def leave(note):
    NOTE.write_text(json.dumps(note))
    os._exit(0)


def limit(seconds):
    """Stop after this much processor time, which a busy machine does not stretch."""
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    signal.setitimer(signal.ITIMER_PROF, seconds)
    signal.alarm(60)


@contextmanager
def in_place(mutant):
    path = Path(mutant.file)
    before = path.stat()
    path.write_text(mutant.source(), "utf-8")
    try:
        yield
    finally:
        path.write_text(mutant.text, "utf-8")
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


@contextmanager
def tracing(folder, lines):
    def line(frame, event, _):
        lines.add((frame.f_code.co_filename, frame.f_lineno))
        return line

    sys.settrace(lambda frame, *_: line if frame.f_code.co_filename.startswith(folder) else None)
    try:
        yield
    finally:
        sys.settrace(None)


def codes(code):
    yield code.co_qualname, code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes(constant)


class Session:
    """A pytest plugin that ends its process at the first failure."""

    def start(self, paths):
        quiet = ["-p", "no:terminal", "-p", "no:cacheprovider", "-p", "no:faulthandler", "-s"]
        pytest.main([*quiet, "--assert=plain", "--basetemp=scratch", *paths], [self])
        leave(["killed", "The start of pytest"])

    def pytest_sessionstart(self):
        settings.register_profile("mutation", settings(), phases=[Phase.explicit, Phase.generate])
        settings.load_profile("mutation")

    def pytest_collectreport(self, report):
        if report.failed:
            leave(["killed", report.nodeid])

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, item, call):
        if call.excinfo and not call.excinfo.errisinstance(pytest.skip.Exception):
            leave(["killed", item.nodeid])

    def run(self, items, seconds):
        for item, following in zip(items, [*items[1:], None], strict=False):
            limit(1.5 + 4 * seconds.get(item.nodeid, 1))
            item.ihook.pytest_runtest_protocol(item=item, nextitem=following)


class Fresh(Session):
    """Import the mutated file anew, for code that runs on import."""

    def __init__(self, seconds):
        self.seconds = seconds

    def judge(self, paths):
        limit(10)
        self.start(paths)

    def pytest_runtestloop(self, session):
        self.run(sorted(session.items, key=lambda i: self.seconds.get(i.nodeid, 0)), self.seconds)
        leave(["survived", None])


class Warm(Session):
    """Collect once, then fork for each mutant and swap the code of the loaded functions."""

    def __init__(self, folder, mutants, record):
        self.folder, self.mutants, self.record = os.path.abspath(folder), mutants, record
        self.on_import, self.seconds, self.covering = set(), {}, defaultdict(set)

    @pytest.hookimpl(wrapper=True)
    def pytest_collection(self):
        with tracing(self.folder, self.on_import):
            return (yield)

    def measure(self, item):
        lines, began = set(), time.process_time()
        with tracing(self.folder, lines):
            self.run([item], {item.nodeid: 10})
        leave(["passed", time.process_time() - began, list(lines)])

    def swap_and_run(self, mutant, functions, items):
        path = os.path.abspath(mutant.file)
        new = dict(codes(compile(Path(path).read_text("utf-8"), path, "exec", dont_inherit=True)))
        for function in functions[path]:
            code = new.get(function.__code__.co_qualname)
            if not code or code.co_freevars != function.__code__.co_freevars:
                leave(["fresh", None])
            function.__code__ = code
        self.run(items, self.seconds)
        leave(["survived", None])

    def pytest_runtestloop(self, session):
        assert sys.modules["dicerules"].__file__.startswith(os.getcwd())
        given(st.integers(), st.text())(lambda number, text: None)()  # Hypothesis's own start-up
        functions = defaultdict(list)
        for found in gc.get_objects():
            if type(found) is FunctionType:
                functions[found.__code__.co_filename].append(found)
        gc.freeze()
        # One process a test, so that no cache hides a line from a later test.
        for item in session.items:
            verdict, *measured = forked(self.measure, item)
            if verdict != "passed":
                leave([verdict, item.nodeid])
            self.seconds[item.nodeid], lines = measured
            for line in lines:
                self.covering[tuple(line)].add(item)
        kills, later = defaultdict(Counter), []
        for place, mutant in enumerate(self.mutants):
            lines = [(os.path.abspath(mutant.file), line) for line in mutant.lines]
            near = kills[mutant.file, mutant.key.partition(":")[0]]
            items = sorted(
                set().union(*(self.covering[line] for line in lines)),
                key=lambda item, near=near: (-near[item.nodeid], self.seconds[item.nodeid]),
            )
            verdict, killer = "fresh", None
            if mutant.in_function:
                with in_place(mutant):
                    verdict, killer = forked(self.swap_and_run, mutant, functions, items)
            if verdict == "fresh" or (verdict == "survived" and self.on_import & set(lines)):
                later.append(place)
            else:
                near[killer] += 1
                self.record(mutant, verdict)
        leave(["done", later, self.seconds])


def judge(folder, paths, mutants, record):
    """Call `record(mutant, verdict)` for each mutant: killed, timeout or survived."""
    verdict, *rest = forked(Warm(folder, mutants, record).start, paths)
    if verdict != "done":
        sys.exit(f"{rest[0]} fails without any mutant.")
    later, seconds = rest
    if later and forked(Fresh(seconds).judge, paths)[0] != "survived":
        sys.exit("The tests fail without any mutant when the fastest run first.")
    for place in later:
        with in_place(mutants[place]):
            record(mutants[place], forked(Fresh(seconds).judge, paths)[0])
