import pytest

from dicerules.check import check


@pytest.fixture
def run(tmp_path):
    """Check a document, or raw bytes."""

    def run(rules, document, sample=None):
        path = tmp_path / "certificate.jsonl"
        path.write_bytes(document if isinstance(document, bytes) else document.bytes())
        return check(rules, path, sample)

    return run
