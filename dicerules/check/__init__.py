"""Accept or reject a certificate, in plain integers, from the rules alone.

Read `checking` first. It opens the file with `reading` and hands it to one family:

- `scorecard`, where `keeps` works out one turn and `workers` shares out the turns;
- `race`, where `course` says what follows a turn, `appraisers` works out one turn of Hog or Pig,
  and `ending` proves that the equations have only one solution;
- `skunk`, which shares with Pig the dice of `throws` and the turn of `roll_or_hold`.
"""

from dicerules.check.checking import check
from dicerules.check.ending import turns_bound
from dicerules.check.verdict import Checked, Rejected

__all__ = ["Checked", "Rejected", "check", "turns_bound"]
