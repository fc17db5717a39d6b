"""Whole files, by subject in cases/, each with the results or refusals that are right."""

import json
import re
from pathlib import Path

import pytest

FILES = sorted(Path(__file__).with_name("cases").glob("*.json"))
CASES = [case for path in FILES for case in json.loads(path.read_text())]


def near(value):
    return list(map(near, value)) if isinstance(value, list) else pytest.approx(value)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_a_case(case, minireg, tmp_path):
    for name, text in case["files"].items():
        (tmp_path / name).write_text(text)
    run = minireg("fit", "t.csv", *case["args"], "--json")

    def holds(result=(), stderr=""):
        if result is None and (run.code == 0 or run.out):
            return False
        if result and (run.code or any(run.json[k] != near(v) for k, v in result.items())):
            return False
        return re.search(stderr, run.err)

    assert any(holds(**outcome) for outcome in case["accept"]), run
