"""Make every run repeatable, and keep it out of the user's own cache."""

import os
from tempfile import TemporaryDirectory

from hypothesis import HealthCheck, settings

# Derandomizing seeds each test from its own source. A busy machine must not fail a test.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_configure(config):
    if "DICERULES_CACHE" not in os.environ:
        folder = TemporaryDirectory(prefix="dicerules-")
        config.add_cleanup(folder.cleanup)
        os.environ["DICERULES_CACHE"] = folder.name
