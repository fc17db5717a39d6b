"""The tests bite: each classic slip, planted in a copy of the chapters, fails one."""

import shutil
import subprocess
import sys

import pytest

from .support import ROOT

LOOP = "sum((y_hat[i] - y[i]) * X[i][j]"
SLIPS = {
    "one at a time": (
        "descent",
        LOOP,
        LOOP.replace("y_hat[i]", "hypothesis(X[i], new_b)"),
        "by_hand",
    ),
    "2/m": ("descent", "alpha * total / m", "alpha * 2 * total / m", "by_hand"),
    "no row swap": ("elimination", "max(range(k, p),", "max([k],", "pivoting"),
}


@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_is_caught(slip, tmp_path):
    chapter, right, wrong, test = SLIPS[slip]
    for folder in ("minireg", "tests"):
        shutil.copytree(
            ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
    source = tmp_path / "minireg" / f"{chapter}.py"
    source.write_bytes(source.read_bytes().replace(right.encode(), wrong.encode()))
    command = [sys.executable, "-m", "pytest", "-q", "tests/test_chapters.py", "-k", test]
    assert b"1 failed" in subprocess.run(command, cwd=tmp_path, capture_output=True).stdout
