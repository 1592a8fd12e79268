"""Accept or reject a certificate, in plain integers, from the rules alone.

Read `checking` first. It opens the file with `reading` and hands it to one game: `scorecard`
(with `keeps`), or `race` or `skunk` (with `throws`). `ending` proves that a race's equations
have only one solution.
"""

from dicerules.check.checking import check
from dicerules.check.ending import turns_bound
from dicerules.check.verdict import Checked, Rejected

__all__ = ["Checked", "Rejected", "check", "turns_bound"]
