"""Where our own rules and claims are: inside a wheel, or beside the package."""

from pathlib import Path

PACKAGE = Path(__file__).parent
ROOT = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent
SPEC = ROOT / "spec"
PROOFS = ROOT / "proofs"
