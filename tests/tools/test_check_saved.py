"""`minireg check` on scripts and notebooks as they are saved, and on right code in odd forms."""

import json

import pytest

from ..support import cases, reference

COST = """def compute_cost(X, y, theta):
    misses = [sum(t * v for t, v in zip(theta, x)) - u for x, u in zip(X, y)]
    return sum(e * e for e in misses) / (2 * len(y))
"""
STEP = """def update(X, y, theta, lr):
    misses = [sum(t * v for t, v in zip(theta, x)) - u for x, u in zip(X, y)]
    slopes = [sum(e * v for e, v in zip(misses, column)) / len(y) for column in zip(*X)]
    return [t - lr * slope for t, slope in zip(theta, slopes)]
"""


@pytest.fixture
def check(minireg, tmp_path):
    def run(source, name="mine.py"):
        (tmp_path / name).write_text(source, "utf-8")
        result = minireg("check", name)
        result.text = " ".join((result.err + result.out).split())
        return result

    return run


@pytest.mark.sweep
def test_no_right_one_fails_and_no_buggy_one_passes(minireg):
    pytest.importorskip("numpy")
    paths = [path for path in reference("learners").iterdir() if path.is_file()]
    statuses = {path.stem: minireg("check", path).code for path in paths}
    judged = {name: status for name, status in statuses.items() if status != 3}
    assert judged == {name: int(name.endswith("buggy")) for name in judged}
    assert 2 * len(judged) > len(statuses)


@pytest.mark.parametrize(
    "line",
    [
        "rows = open('absent.csv').read()",
        "out = open('kept.txt', 'w')",
        "rate = float(input())",
        "while True: pass",
        "slow = [k for k in range(10**10) if k < 0]",
        "theta = lost_cell + 1",
        "assert compute_cost([[1]], [1], [0]) == 7",
        "compute_cost = 0",
        "import no_such_module",
        "!pip install numpy",
        "print 'done'",
    ],
)
def test_the_script_is_not_run_and_its_line_is_named(check, tmp_path, line):
    (tmp_path / "kept.txt").write_text("kept")
    result = check(COST + line + "\n")
    assert "Skipped line 4." in result.err and result.out.endswith("1 of 1 passed.\n")
    assert (tmp_path / "kept.txt").read_text() == "kept"


def test_cheap_assignments_and_modules_of_the_working_folder_are_there(check, tmp_path):
    (tmp_path / "helper.py").write_text("TWO = 2\n")
    (tmp_path / "inner").mkdir()
    head = "try:\n    from helper import TWO\nexcept ImportError:\n    pass\nimport math\n"
    head += "HALF = math.sqrt(1 / 4) * len([TWO])\n"
    result = check(head + COST.replace("/ (2 * len(y))", "* HALF / len(y)"), "inner/mine.py")
    assert "Skipped" not in result.err and "1 of 1 passed" in result.out


def test_a_notebook_names_cells_and_lines(check):
    sources = ["%%bash\nls -l *", "%%time\n" + COST.replace("(2 *", "2(1 *"), STEP, "def broken(:"]
    cells = [{"cell_type": "code", "source": source.splitlines(True)} for source in sources]
    text = check(
        json.dumps({"cells": [{"cell_type": "markdown", "source": "Hi"}, *cells]}), "n.ipynb"
    ).text
    assert "Skipped lines 1, 2 of cell 2, line 1 of cell 3, line 1 of cell 5." in text
    assert "TypeError on line 4 of cell 3" in text and "SyntaxError on line 1 of cell 5" in text
    assert text.endswith("1 of 2 passed, and 1 not checked.")
    assert "not a notebook" in check("print(1)", "n.ipynb").refusal


@cases(
    "divisor, slope, name",
    half_mean=("(2 * len(y))", "/ len(y)", "half-mean"),
    mean=("len(y)", "* 2 / len(y)", "mean"),
    half_sum=("2", "", "half-sum"),
    whole_sum=("1", "* 2", "sum"),
)
def test_each_convention_passes_and_is_named(check, divisor, slope, name):
    cost, step = COST.replace("(2 * len(y))", divisor), STEP.replace("/ len(y)", slope)
    result = check(cost + step)
    assert result.text.count(f"(--cost {name})") == 2
    assert result.code == check(cost.replace("compute_", "")).code == 0
    assert check(step).code == (3 if name.endswith("sum") else 0)
    assert check(COST + step).code == name.endswith("sum")


@cases(
    "source",
    count_from_a_missing_file="y = load()\nm = len(y)\n" + COST.replace("len(y)", "m"),
    count_from_a_shape="N, n = X.shape\n" + COST.replace("len(y)", "N"),
    rate_inside=STEP.replace(", lr)", ")").replace("lr *", "0.01 *"),
    data_outside="goal = load()\n" + STEP.replace("zip(X, y)", "zip(X, goal)"),
    three_coefficients=STEP.replace(
        "sum(t * v for t, v in zip(theta, x))", "theta[0] + theta[1] * x[1] + theta[2] * x[2]"
    ),
    rate_outside="lr = 0.3\n" + STEP.replace(", lr)", ")"),
    named_gradient=STEP.replace("update", "step_gradient"),
    two_coefficients=COST.replace(
        "sum(t * v for t, v in zip(theta, x))", "theta[0] + theta[1] * x[1]"
    ),
    plots="import seaborn.absent as sns\n"
    + COST.replace("    return", "    sns.plot()\n    return"),
)
def test_right_code_in_odd_forms_is_never_failed(check, source):
    result = check(source)
    assert result.code == (0 if "step_gradient" in source or "seaborn" in source else 3)


@cases(
    "source, reason, status",
    skipped_helper=(
        "total = load()\n" + STEP.replace("sum(e", "total.of(e"),
        "It reads total from the script",
        3,
    ),
    lost_helpers=(
        "from utils import *\n" + STEP.replace("sum(e", "total(e"),
        "name 'total' is not defined",
        3,
    ),
    default=(STEP.replace("lr)", "lr=rate)"), "did not load. NameError", 3),
    loop=("b = 0\nfor _ in range(9):\n    b += 0.1 * (b - 3)\n", "line 5 not checked", 3),
    foreign_loop=("b = 0\nwhile b:\n    b -= 2 * open('f').tell()\n", "line 5 not checked", 3),
    loose_solve=("b = np.linalg.inv(X.T @ X) @ X.T @ y\n", "line 4 not checked", 3),
)
def test_what_cannot_be_judged_is_counted_with_its_reason(check, source, reason, status):
    result = check(COST + source)
    assert reason in result.text and result.out.endswith("1 of 1 passed, and 1 not checked.\n")
    assert result.code == status


@pytest.mark.parametrize("slip", ["e(e)", "e ^ 2", "math.square(e)"])
def test_a_crash_that_may_come_from_how_it_was_called_is_not_checked(check, slip):
    result = check("import math\n" + COST.replace("e * e", slip))
    assert result.code == 3 and "Error on line 4" in result.text


@cases(
    "rest, status",
    nowhere=("", 1),
    in_another_function=("def other():\n    typo = 1\n", 1),
    on_a_skipped_line=("typo = load()\n", 3),
    in_a_loop=("for typo in load(): pass\n", 3),
    made_global=("def other():\n    global typo\n    typo = 1\n", 3),
    under_an_if=("if load():\n    def typo(): pass\n", 3),
    imported=("from absent import typo\n", 3),
    by_a_star=("from pylab import *\n", 3),
    by_ipython=("typo = !ls\n", 3),
)
def test_a_name_that_is_defined_nowhere_fails(check, rest, status):
    result = check(COST.replace("e * e", "e * typo") + rest)
    assert result.code == status and ("typo is defined nowhere" in result.text) == (status == 1)


def test_a_later_import_does_not_hide_a_definition(check):
    assert "1 of 1 passed" in check(COST + "from math import fsum as compute_cost\n").out


def notebook(*sources):
    return json.dumps({"cells": [{"cell_type": "code", "source": source} for source in sources]})


WRONG = COST.replace("e * e", "e * e + 1")


@cases(
    "cells",
    switched_off=[COST, "%%script false\n" + WRONG],
    written_out=[COST, "%%writefile old.py\n" + WRONG],
    indented=[WRONG, "".join(" " + line for line in COST.splitlines(True))],
    continued=["%%capture\n!pip install numpy \\\n  scipy \\\n  pandas\n" + COST],
)
def test_the_cells_that_ipython_would_run_are_the_ones_checked(check, cells):
    assert check(notebook(*cells), "n.ipynb").out.endswith("1 of 1 passed.\n")


def test_a_name_from_a_file_that_is_run_is_no_crash(check):
    text = check(
        notebook("%run helpers.py", COST, STEP.replace("sum(e", "total(e")), "n.ipynb"
    ).text
    assert "update not checked NameError" in text


def test_a_file_that_powershell_saved(minireg, tmp_path):
    (tmp_path / "mine.py").write_text(COST, "utf-16")
    assert "Out-File -Encoding utf8" in minireg("check", "mine.py").refusal
    (tmp_path / "mine.py").write_text(COST, "utf-8-sig", newline="\r\n")
    assert minireg("check", "mine.py").code == 0


def test_a_module_of_a_package(check, tmp_path):
    (tmp_path / "models").mkdir()
    (tmp_path / "models" / "__init__.py").write_text("raise SystemExit")
    (tmp_path / "models" / "near.py").write_text("TWO = 2")
    (tmp_path / "far.py").write_text("ONE = 1")
    source = "from .near import TWO\nfrom ..far import ONE\n" + COST.replace("(2 *", "(ONE * TWO *")
    assert check(source, "models/mine.py").out.endswith("1 of 1 passed.\n")
