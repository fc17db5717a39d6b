import os

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "minireg",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("minireg")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """.ci/run provides everything, so there a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("MINIREG_NO_SKIPS"):
        report.outcome = "failed"
    return report
