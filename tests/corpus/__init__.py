"""Implementations for the verifier to judge: correct ones, faulty ones and variants.

The corpus is model-written and model-labelled, from the rules, the adapter page and a list of
faults seen in real programs. It was written without sight of the verifier. The catalogue in
`dicerules.diagnose` came later, and lists many of the same faults.
"""

from . import box_faults, card_faults, flow_faults, race_faults, skunk_faults
from .correct import CORRECT, VARIANTS

FAULTY = [
    *box_faults.FAULTY,
    *card_faults.FAULTY,
    *flow_faults.FAULTY,
    *race_faults.FAULTY,
    *skunk_faults.FAULTY,
]

__all__ = ["CORRECT", "FAULTY", "VARIANTS"]
