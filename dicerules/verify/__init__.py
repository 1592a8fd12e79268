"""Test someone else's implementation of the rules."""

from dicerules.verify.console import Console
from dicerules.verify.exporting import vectors
from dicerules.verify.report import Failure, Finding, Report
from dicerules.verify.scripting import DiceMiscount, scripted
from dicerules.verify.starters import write_starter
from dicerules.verify.verifier import assert_conforms, verify

__all__ = [
    "Console",
    "DiceMiscount",
    "Failure",
    "Finding",
    "Report",
    "assert_conforms",
    "scripted",
    "vectors",
    "verify",
    "write_starter",
]
