"""Claims: statements that are computed and checked, and the ledger of their results."""

from dicerules.claims.claim import Claim, ClaimFailed, Proof, claim
from dicerules.claims.ledger import search
from dicerules.claims.runner import prove

__all__ = ["Claim", "ClaimFailed", "Proof", "claim", "prove", "search"]
