"""Collect claim files and run them, as pytest runs test files."""

import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from dicerules import progress
from dicerules.bundle import PROOFS, run_file
from dicerules.claims.claim import DECLARED, Claim
from dicerules.errors import InputError, pick, slug

Entry = dict[str, Any]


@contextmanager
def _importable(folder: Path) -> Iterator[None]:
    sys.path.insert(0, str(folder))
    try:
        yield
    finally:
        sys.path.remove(str(folder))


def _declared_in(path: Path) -> list[Claim]:
    DECLARED.clear()
    with _importable(PROOFS.parent), _importable(path.resolve().parent):
        run_file(path, "claim")
    return DECLARED.copy()


def collect(target: str | Path | None = None) -> list[Claim]:
    """The claims in a file, or the project's own whose IDs start with `target`."""
    is_file = isinstance(target, Path) or str(target).lower().endswith(".py")
    files = [Path(str(target))] if is_file else sorted(PROOFS.glob("[a-z]*.py"))
    claims = [claim for path in files for claim in _declared_in(path)]
    if not claims:
        raise InputError(f"{target} declares no claim. Mark a function with @claim(id, statement).")
    repeated, times = Counter(claim.id for claim in claims).most_common(1)[0]
    if times > 1:
        raise InputError(f"{times} claims have the ID {repeated}. Each needs its own.")
    if is_file or not target:
        return claims
    prefix = slug(str(target))
    if exact := [claim for claim in claims if f"{claim.id}.".startswith(f"{prefix}.")]:
        return exact
    if not any(claim.id.startswith(prefix) for claim in claims):
        splits = [claim.id.split(".") for claim in claims]
        known = {".".join(words[: n + 1]) for words in splits for n in range(len(words))}
        prefix = pick(prefix, sorted(known), "claim")
    return [claim for claim in claims if claim.id.startswith(prefix)]


def prove(target: str | Path | None = None, thorough: bool = False) -> Iterator[Entry]:
    """Compute and check claims. `thorough` runs the long tier too and samples nothing."""
    for claim in progress.track(collect(target), "Proving claims"):
        if claim.long and not thorough:
            yield claim.describe() | {"status": "left to --all"}
        else:
            yield claim.run(thorough)
