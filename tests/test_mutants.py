"""The tests bite: each classic slip, planted in a copy of the chapters, fails one."""

import shutil
import subprocess
import sys

from .support import ROOT, cases

AGREE = "test_solvers_agree.py -k "
DESCENT = "Model(system, path.end,"


@cases(
    "chapter, right, wrong, test",
    one_at_a_time=(
        "descent",
        "(y_hat[i] - y[i])",
        "(hypothesis(X[i], new_b) - y[i])",
        "lessons/test_descent.py",
    ),
    two_over_m=("descent", "alpha * total / m", "alpha * 2 * total / m", "lessons/test_descent.py"),
    three_coefficients=("descent", "in range(p):", "in range(min(p, 3)):", AGREE + "plain_loop"),
    no_row_swap=(
        "elimination",
        "range(k, p), key=lambda i: abs",
        "[k], key=lambda i: abs",
        "lessons/test_elimination.py",
    ),
    no_descent=("model", DESCENT, "Model(system, solve(system.A, system.c),", AGREE + "iterate"),
    loosely_converged=("convergence", "best) <= near", "best) <= near * 1000**2", AGREE + "means"),
    no_tie_rule=(
        "selection",
        ".values()) + self.rounding",
        ".values())",
        "engine/test_selection.py -k tie",
    ),
)
def test_a_slip_is_caught(chapter, right, wrong, test, tmp_path):
    for folder in ("minireg", "tests"):
        shutil.copytree(
            ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
    source = tmp_path / "minireg" / f"{chapter}.py"
    assert source.read_bytes().count(right.encode()) == 1
    source.write_bytes(source.read_bytes().replace(right.encode(), wrong.encode()))
    words = f"-m pytest -qx --hypothesis-profile=no-shrinking tests/{test}"
    command = [sys.executable, *words.split()]
    assert b"1 failed" in subprocess.run(command, cwd=tmp_path, capture_output=True).stdout
