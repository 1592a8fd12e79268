"""Where the rules' prose and the project's claims are: inside a wheel, or beside the package."""

from pathlib import Path

PACKAGE = Path(__file__).parent
# Only a wheel has this folder: pyproject.toml copies `proofs` and parts of `spec` into it.
_IN_A_WHEEL = PACKAGE / "bundled"
_IN_A_CHECKOUT = PACKAGE.parent

ROOT = _IN_A_WHEEL if _IN_A_WHEEL.is_dir() else _IN_A_CHECKOUT
SPEC = ROOT / "spec"
PROOFS = ROOT / "proofs"
