"""Files of rules and claims: ours, inside a wheel or beside the package, and users' own."""

import os
import runpy
from pathlib import Path

from dicerules.errors import InputError

PACKAGE = Path(__file__).parent
ROOT = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent
SPEC = ROOT / "spec"
PROOFS = ROOT / "proofs"


def run_file(path: Path, what: str) -> dict[str, object]:
    """Run a user's Python file and return its globals."""
    if not os.path.isfile(path):
        raise InputError(f"There is no {what} file {path}.")
    try:
        return runpy.run_path(str(path))
    except (Exception, SystemExit) as error:
        raise InputError(f"The {what} in {path} raised {type(error).__name__}: {error}") from error
