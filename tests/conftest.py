import json
import os
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, Phase, settings

from minireg.tools.cli import main

collect_ignore = [f"board/{name}.py" for name in ("life", "refit", "serve")]
settings.register_profile(
    "minireg",
    derandomize=True,
    max_examples=40,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile(
    "no-shrinking", settings.get_profile("minireg"), phases=[Phase.explicit, Phase.generate]
)
settings.load_profile("minireg")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """.ci/run provides everything, so there a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("MINIREG_NO_SKIPS"):
        report.outcome = "failed"
    return report


@dataclass
class Result:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out, parse_constant=pytest.fail)

    @property
    def refusal(self):
        assert self.code != 0 and not self.out, self.out
        return self.err.splitlines()[-1]


@pytest.fixture
def minireg(capsys, tmp_path, monkeypatch):
    """The command, run in an empty folder. `.fit(text, ...)` saves a table and fits it as JSON."""

    def run(*words):
        try:
            code = main([str(word) for word in words])
        except SystemExit as stop:
            code = stop.code
        return Result(code, *capsys.readouterr())

    def fit(table, *words):
        (tmp_path / "t.csv").write_bytes(table.encode() if isinstance(table, str) else table)
        return run("fit", "t.csv", *words, "--json")

    monkeypatch.chdir(tmp_path)
    run.fit = fit
    return run
