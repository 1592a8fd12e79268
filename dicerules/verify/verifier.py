"""Verify an implementation: run every level, and turn the mismatches into findings."""

import shlex
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path

from dicerules import catalog
from dicerules.errors import InputError
from dicerules.rules import RULE_SETS, RuleSet, ScorecardRules, load
from dicerules.rules.loading import Named
from dicerules.rules.options import Settings
from dicerules.verify import formats
from dicerules.verify.blame import Blame
from dicerules.verify.boxes import check_boxes
from dicerules.verify.closest import closest
from dicerules.verify.connection import AdapterFailed, connect
from dicerules.verify.judging import judge
from dicerules.verify.leftovers import LEFT_OVER, depends_on_earlier
from dicerules.verify.levels import check_dice, check_levels, player_counts
from dicerules.verify.protocol import LOOKS, UNSUPPORTED, Case, answer_text, parse_case, request
from dicerules.verify.reference import Reference
from dicerules.verify.report import Failure, Finding, Report
from dicerules.verify.run import Run
from dicerules.verify.shrinking import shrunk
from dicerules.verify.tally import causes

MAX_TIMEOUT = 3600
CLOSEST_TRIES = 3


def read_known(path: str | Path) -> list[str]:
    """The finding IDs in a known-failures file: one to a line, with # for comments."""
    try:
        lines = Path(path).read_text(encoding="utf-8-sig").splitlines()
    except (OSError, UnicodeError) as error:
        raise InputError(f"Cannot read the known failures in {path}: {error}") from None
    ids = [name.partition("/") for line in lines if (name := line.partition("#")[0].strip())]
    return [catalog.rule(rule).id + slash + box.lower() for rule, slash, box in ids]


def _replay_command(rules: Named, loaded: RuleSet, adapter: object, case: Case) -> str:
    name, *options = loaded.name.split()
    is_file = isinstance(rules, Path) or (isinstance(rules, str) and rules.lower().endswith(".py"))
    words = ["dicerules", "verify", str(rules) if is_file else name]
    words += [word for option in options for word in ("--set", option)]
    words += ["--replay", "; ".join(str(step) for step in case if step.verb not in LOOKS)]
    if isinstance(adapter, list | tuple):
        return shlex.join([*words, "--", *map(str, adapter)])
    path = adapter if isinstance(adapter, str | Path) else getattr(adapter, "__file__", "ADAPTER")
    return shlex.join([*words, str(path)])


def _replay(run: Run, case: Case) -> None:
    first = request("dice", (1,)) if case[0].verb == "dice" else case[0]
    if not run.offers(first):
        raise AdapterFailed("It does not offer this level.", [], str(first), UNSUPPORTED)
    if case[0].verb == "dice":
        return check_dice(run)
    if case[0].verb == "start":
        player_counts(run)
    run.coverage["replay"] = "only the requests given"
    last_start = max(at for at, step in enumerate(case) if step.verb == case[0].verb)
    if last_start and depends_on_earlier(run, case[last_start:], [case[:last_start]]):
        return None
    if isinstance(run.rules, ScorecardRules):
        # The boxes' own faults are needed to tell them from others, but were not asked about.
        verb = {"new": "fill", "start": "take"}.get(case[0].verb, "score")
        check_boxes(run, run.rules, verb, verb == "score", *case[0].numbers[: verb == "take"])
        run.tally, run.failure = {}, None
        run.known = run.known if sum(bool(step.box) for step in case) > 1 else {}
    run.play("replayed", [case])
    return None


def _finish(run: Run, exhaustive: bool, replay: Case | None) -> bool:
    """Run to the end. False if the adapter cannot be asked anything more."""
    try:
        _replay(run, replay) if replay else check_levels(run, exhaustive)
    except AdapterFailed as failure:
        run.failure = run.failure or failure
        unfinished = "not checked: the adapter failed"
        run.coverage = {
            k: unfinished if v.startswith("not") else v for k, v in run.coverage.items()
        }
        return False
    return True


def _closest(run: Run, can_ask: bool) -> tuple[RuleSet, bool]:
    """The best fit, and whether the adapter passes a whole run under it."""
    transcripts = run.failing + run.sample
    for _ in range(CLOSEST_TRIES):
        best, fits = closest(run.rules, transcripts)
        named = RULE_SETS.get(best.name.split()[0], best)
        other_boxes = getattr(named, "box_names", None) != getattr(run.rules, "box_names", None)
        if best is run.rules or other_boxes or not (fits and can_ask):
            break
        again = Run(best, run.connection)
        if not _finish(again, False, None) or again.failure:
            break
        if not again.tally:
            return best, True
        transcripts = again.failing + transcripts
    return best, False


def _explains(rules: RuleSet, blames: list[Blame], run: Run) -> bool:
    """Whether a finding's examples are right under these rules. A few may show another fault."""
    if LEFT_OVER in blames:
        return False
    kept = [case for blame in blames for case, _ in run.tally[blame].cases]
    with suppress(InputError, AdapterFailed):
        right = [not any(judge(rules, case, run.ask(case))) for case in kept]
        return right[0] and 2 * sum(right) > len(right)
    return False


def verify(
    rules: Named,
    adapter: object,
    *,
    options: Settings = (),
    exhaustive: bool = False,
    known: str | Path | Iterable[str] = (),
    timeout: float = 10,
    replay: str | None = None,
) -> Report:
    """Check an adapter: the path of a Python file, a command as a list, or a module or object.

    `known` lists finding IDs that are expected, or names a file of them.
    """
    loaded = load(rules, options)
    expected = read_known(known) if isinstance(known, str | Path) else list(known)
    if not 0 < timeout <= MAX_TIMEOUT:
        raise InputError(f"The timeout must be over 0 and at most {MAX_TIMEOUT:,} seconds.")
    case = parse_case(replay) if replay is not None else None
    if case and case[0].verb != "dice":
        reference = Reference(loaded)
        for step in case:
            reference.answer(step)  # bad requests are the user's error, not the adapter's
    report = Report(loaded.name, closest=loaded.name)
    with closing(connect(adapter, timeout)) as connection:
        run = Run(loaded, connection)
        alive = _finish(run, exhaustive, case)
        found, best = causes(loaded, run.tally), loaded
        if run.failure:
            failure = run.failure
            texts = failure.reason, failure.request[-500:], failure.answer[:500]
            report.failure = Failure(*texts, connection.errors())
        if run.failing and not case:
            best, report.closest_passes = _closest(run, alive and not run.failure)
        if report.closest_passes:
            found = {next(iter(found)): [blame for blames in found.values() for blame in blames]}

        def finding(name: str, blames: list[Blame]) -> Finding:
            shown, mismatch = run.tally[blames[0]].cases[0]
            if alive and not case and blames[0] != LEFT_OVER:
                with suppress(AdapterFailed):
                    shown, mismatch = shrunk(run, shown, mismatch)
            rule = catalog.rule(name.partition("/")[0])
            game = [str(step) for step in shown[:-1] if step.verb not in LOOKS] + [str(shown[-1])]
            answers = answer_text(mismatch.expected), answer_text(mismatch.got)[:500]
            count = sum(run.tally[blame].count for blame in blames)
            command = _replay_command(rules, loaded, adapter, shown)
            # Rules that explained the only finding would have passed as a whole.
            in_part = best is not loaded and len(found) > 1
            explained = in_part and alive and _explains(best, blames, run)
            variant = best.name if report.closest_passes or explained else ""
            details = tuple(game), *answers, count, command, name in expected, variant
            return Finding(name, rule.id, rule.text, *details)

        report.findings = [finding(*cause) for cause in found.items()]
    if any(finding.variant for finding in report.findings):
        report.closest = best.name
    report.closest_passes |= not (found or case or report.failure)
    unchecked = case or report.failure or LEFT_OVER.rule in found
    report.stale = [] if unchecked else [i for i in expected if i not in found]
    report.coverage, report.requests = run.coverage, run.requests
    return report


def assert_conforms(
    rules: Named,
    adapter: object,
    *,
    options: Settings = (),
    exhaustive: bool = False,
    known: str | Path | Iterable[str] = (),
) -> None:
    """`verify` for a pytest test: fails with the whole report unless all is well."""
    __tracebackhide__ = True
    report = verify(rules, adapter, options=options, exhaustive=exhaustive, known=known)
    if report.status:
        raise AssertionError(formats.as_text(report))
