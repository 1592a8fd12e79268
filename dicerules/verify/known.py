"""Known failures: which findings they excuse, and which of them are stale."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from dicerules import catalog
from dicerules.diagnose.causes import Cause
from dicerules.user_files import read_text
from dicerules.verify.evidence import Evidence


def read_known(known: str | Path | Iterable[str]) -> list[str]:
    """Finding IDs, as given or from a file that has one to a line, with # for comments."""
    is_file = isinstance(known, str | Path)
    lines = read_text(Path(str(known)), "known-failures").splitlines() if is_file else known
    ids = []
    for line in lines:  # type: ignore[union-attr]
        if entry := line.partition("#")[0].strip():
            rule, slash, name = entry.partition("/")
            ids.append(catalog.rule(rule).id + slash + name.lower())
    return list(dict.fromkeys(ids))


def _oldest_meaning(evidence: Evidence) -> tuple[bool, int]:
    """A bare ID most likely meant a variant, or else the commonest finding under its rule."""
    is_option = evidence.cause is not None and evidence.cause.kind == "option"
    return is_option, evidence.count


def excused(known: Sequence[str], found: Sequence[Evidence]) -> set[str]:
    """The IDs of the findings that are expected. Each entry excuses one at most."""
    ids = {evidence.id for evidence in found if evidence.id in known}
    unused = [entry for entry in known if entry not in ids]
    for by_own_rule in (True, False):
        for rule in unused.copy():
            fitting = [
                evidence
                for evidence in found
                if evidence.id not in ids
                and rule in ((evidence.rule,) if by_own_rule else evidence.also_breaks)
            ]
            if fitting:
                ids.add(max(fitting, key=_oldest_meaning).id)
                unused.remove(rule)
    return ids


def stale(known: Sequence[str], found: Sequence[Evidence], choices: Iterable[Cause]) -> list[str]:
    """The entries that name nothing that the run saw."""
    seen = {rule for choice in choices for rule in choice.breaks}
    for evidence in found:
        seen |= {evidence.id, evidence.rule, *evidence.also_breaks}
    return [entry for entry in known if entry not in seen]
