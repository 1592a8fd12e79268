"""Claims: statements that are computed and checked, and the ledger of their results."""

from dicerules.claims.claim import Claim, claim
from dicerules.claims.collecting import collect
from dicerules.claims.entries import Entry
from dicerules.claims.ledger import search, stale
from dicerules.claims.proof import Proof
from dicerules.claims.runner import Audit, audit, prove
from dicerules.claims.supplied import ClaimFailed

__all__ = [
    "Audit",
    "Claim",
    "ClaimFailed",
    "Entry",
    "Proof",
    "audit",
    "claim",
    "collect",
    "prove",
    "search",
    "stale",
]
