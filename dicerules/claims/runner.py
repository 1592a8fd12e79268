"""Run claims, as pytest runs tests, and compare the results with the ledger."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from dicerules import progress
from dicerules.claims import ledger
from dicerules.claims.collecting import Target, collect, is_file
from dicerules.claims.entries import Entry


@dataclass(frozen=True)
class Audit:
    """What a run of claims found."""

    results: list[Entry]
    failed: list[str]
    """The IDs of the claims that failed."""
    stale: list[str]
    """The IDs on which the ledger differs from the results. Empty if any claim failed."""

    @property
    def passed(self) -> bool:
        return not self.failed and not self.stale


def prove(target: Target = None, thorough: bool = False) -> Iterator[Entry]:
    """Compute and check claims.

    `thorough` also runs the claims marked as long, and checks every case where a quick run
    checks a sample.
    """
    for claim in progress.track(collect(target), "Proving claims"):
        if claim.long and not thorough:
            yield claim.entry(status="left to --all")
        else:
            yield claim.run(thorough)


def audit(
    target: Target = None,
    thorough: bool = False,
    on_result: Callable[[Entry], None] | None = None,
) -> Audit:
    """Prove claims and compare the project's own with the ledger, as `dicerules prove` does.

    A thorough run of all the project's claims in which none fails writes the ledger.
    `on_result` is given each result as soon as it is known.
    """
    results = []
    for entry in prove(target, thorough):
        results.append(entry)
        if on_result:
            on_result(entry)
    failed = [entry["id"] for entry in results if entry["status"] == "failed"]
    # The ledger holds only the project's claims, so it has nothing to say on a user's file.
    if failed or is_file(target):
        return Audit(results, failed, stale=[])
    ran_every_claim = target is None
    if thorough and ran_every_claim:
        ledger.write(results)
    stale = ledger.stale(results, complete=ran_every_claim)
    return Audit(results, failed, stale)
