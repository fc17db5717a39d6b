"""`minireg check`, on the one page with a slip planted in it, and on files in other styles."""

import json

import pytest

from ..support import ROOT, cases

PAGE = (ROOT / "minireg" / "one_page.py").read_text("utf-8")
NUMPY = """import numpy as np
def predict(X, b): return X @ b
def cost(X, y, b): return np.sum((X @ b - y) ** 2) / (2 * len(y))
def step(X, y, b, alpha): return b - alpha * X.T @ (X @ b - y) / len(y)
def normal_equations(X, y): return np.linalg.solve(X.T @ X, X.T @ y)
def z_scores(train, new): return (new - train.mean(axis=0)) / train.std(axis=0)
"""


@pytest.fixture
def check(minireg, tmp_path):
    def run(source, *flags):
        (tmp_path / "mine.py").write_text(source, "utf-8")
        result = minireg("check", "mine.py", "--json", *flags)
        verdicts = json.loads(result.out)
        failed = {name: verdict for name, verdict in verdicts.items() if not verdict["passed"]}
        assert (result.code == 1) == bool(failed) and "Running mine.py" in result.err
        return failed

    return run


@cases(
    "name, right, wrong, phrase",
    mse=("cost", "(2 * len(y))", "len(y)", "MSE"),
    precedence=("cost", "/ (2 * len(y))", "/ 2 * len(y)", "multiplied by m"),
    two_over_m=("step", "alpha * slope", "2 * alpha * slope", "2/m"),
    no_m=("step", "X)) / len(y) for j", "X)) for j", "left out the 1/m"),
    uphill=("step", "b_j - alpha", "b_j + alpha", "sign"),
    one_slope=("step", "error * x[j]", "error", "one slope"),
    in_place=("step", "return [b_j - alpha", "b[:] = new = [b_j - alpha", None),
    no_cross=("polynomial", "range(last, len(x))", "([last] if _ else range(len(x)))", "missing"),
    doubled=("polynomial", "range(last, len(x))", "range(len(x))", "doubled"),
    no_constant=("polynomial", "list[float] = [1]", "list[float] = []", "constant"),
    too_low=("polynomial", "in range(M):", "in range(M - 1):", "too low"),
    too_high=("polynomial", "in range(M):", "in range(M + 1):", "too high"),
    sorted_by_value=("polynomial", "return row", "return sorted(row)", "same order"),
    twins_by_value=("polynomial", "return row", "return list(dict.fromkeys(row))", None),
    too_few=("descend", "in range(steps)", "in range(1, steps)", "too few"),
    no_swap=("solve", "max(range(k, p),", "max([k],", "no row swap"),
    upside_down=("r_squared", "1 - SSE / SST", "SSE / SST", "upside down"),
    about_zero=("r_squared", "(truth - mean)", "truth", "about zero"),
    new_rows=("z_scores", "len(train), list(zip(*train))", "len(new), list(zip(*new))", "new rows"),
    unknown=("cost", "(2 * len(y))", "(7 * len(y))", None),
)
def test_a_slip_is_named(check, name, right, wrong, phrase):
    assert PAGE.count(right) == 1
    failed = check(PAGE.replace(right, wrong))
    assert list(failed) == [name] + ["descend"] * (name == "step")
    assert phrase in failed[name]["mistake"] if phrase else failed[name]["mistake"] is None


@pytest.mark.parametrize(("errors", "phrase"), [("b", "before computing"), ("old", "caller's b")])
def test_updating_in_place(check, errors, phrase):
    source = f"""def update(X, y, b, alpha):
    old = b[:]
    for j in range(len(b)):
        guesses = [sum(u * v for u, v in zip(x, {errors})) for x in X]
        b[j] -= alpha * sum((g - t) * x[j] for g, t, x in zip(guesses, y, X)) / len(y)
    return b
"""
    assert phrase in check(source, "--as", "step=update")["step"]["mistake"]


def test_other_right_answers_pass(check):
    assert not check(PAGE.replace("return row", "return row[::-1]").replace("(m - 1)", "m"))
    assert not check("""from statistics import mean, stdev
print("hello")
def z_scores(train, new): return [(x - mean(train)) / stdev(train) for x in new]
""")


def test_numpy(check):
    pytest.importorskip("numpy")
    assert not check(NUMPY) and not check(NUMPY, "--columns")
    assert not check(
        NUMPY
        + PAGE[PAGE.index("def poly") : PAGE.index("def predict")].replace("len(x)", "len([] + x)")
    )
    for source, flags in (("y.reshape(-1, 1))", []), ("y.ravel())", ["--columns"])):
        failed = check(NUMPY.replace("- y)", "- " + source), *flags)
        assert list(failed) == ["cost", "step"]
        assert all("broadcast" in verdict["mistake"] for verdict in failed.values())


def test_an_exception_or_an_endless_loop_gives_its_line(check):
    source = "def predict(X, b):\n    while True: pass\ndef cost(X, y, b):\n    return b[99]\n"
    failed = check(source + "def solve(A, c):\n    import os; os._exit(3)\n")
    assert [verdict["line"] for verdict in failed.values()] == [2, 4, None]
    assert "endless loop" in failed["predict"]["error"] and "IndexError" in failed["cost"]["error"]
    assert check("x = 1\ndef cost(:\n")["file"]["line"] == 2


def test_the_template_and_the_report(minireg, tmp_path):
    template = minireg("check", "--template").out
    (tmp_path / "mine.py").write_text(template + "def r_squared(y, y_hat): return 0.5\n")
    out = minireg("check", "mine.py").out
    assert template.count("def ") == 9 and out.count("not written yet") == 8
    assert "given     y=[" in out and "got       0.5" in out and "0 of 9 passed" in out


SHAPES = """
def slopes(X, y, theta):
    errors = [sum(t * v for t, v in zip(theta, x)) - truth for x, truth in zip(X, y)]
    return [sum(e * x[j] for e, x in zip(errors, X)) / len(y) for j in range(len(theta))]
def computeCost(theta, X, y):
    return sum((sum(t * v for t, v in zip(theta, x)) - u) ** 2 for x, u in zip(X, y)) / len(y) / 2
def gradient_descent(X, y, theta, alpha, num_iters):
    costs = []
    for _ in range(num_iters):
        theta = [t - alpha * g for t, g in zip(theta, slopes(X, y, theta))]
        costs.append(computeCost(theta, X, y))
    return theta, costs
def predict(x, m, c): return m * x + c
class Model:
    def __init__(self, learning_rate, epochs): self.rate, self.epochs = learning_rate, epochs
    def fit(self, X, y):
        X = [[1, *x] for x in X]
        self.w = [0.5] * len(X[0])
        for _ in range(self.epochs):
            self.w = [w - self.rate * g for w, g in zip(self.w, slopes(X, y, self.w))]
    def predict(self, X): return [self.w[0] + sum(w * v for w, v in zip(self.w[1:], x)) for x in X]
def residuals(X, y, theta): return [0 for _ in y]
def load(path): raise SystemExit
"""


def test_the_report_says_what_was_shown_and_what_was_not(minireg, tmp_path):
    (tmp_path / "mine.py").write_text(SHAPES)
    out = " ".join(minireg("check", "mine.py").out.split())
    assert out.endswith("Also in the file, and not checked: residuals, load. 5 of 5 passed.")
    assert "right predictions, on 2 test tables. More than one input was not checked." in out
    assert "Its steps are right, with 1/m" in out and "What else it returns was not checked" in out
    result = minireg("check", "mine.py", "--json")
    assert list(result.json) == ["slopes", "computeCost", "gradient_descent", "predict", "Model"]


@cases(
    "name, right, wrong, phrase",
    too_few=("gradient_descent", "range(num_iters)", "range(1, num_iters)", "too few"),
    no_mean=("gradient_descent", "alpha * g", "len(y) * alpha * g", "left out the 1/m"),
    no_intercept=("Model", "[self.w[0] + sum", "[sum", "left out b0"),
)
def test_a_slip_in_another_shape_is_named(check, name, right, wrong, phrase):
    assert SHAPES.count(right) == 1
    source = SHAPES if name == "Model" else SHAPES[: SHAPES.index("class")]
    failed = check(source.replace(right, wrong))
    assert list(failed) == [name] and phrase in failed[name]["mistake"]


def test_the_mse_and_its_gradient_pass_together_and_are_remarked_on(minireg, tmp_path):
    source = SHAPES[: SHAPES.index("class")].replace("len(y) / 2", "len(y)")
    (tmp_path / "mine.py").write_text(source.replace("alpha * g", "2 * alpha * g"))
    verdicts = minireg("check", "mine.py", "--json").json
    assert "MSE" in verdicts["computeCost"]["read"]
    assert "2/m" in verdicts["gradient_descent"]["read"]


def test_a_solve_that_truncates_integers(check):
    pytest.importorskip("numpy")
    source = """import numpy as np
def solve(A, c):
    b = np.zeros_like(c)
    b[:] = np.linalg.solve(A, c)
    return b
"""
    assert "integers" in check(source)["solve"]["mistake"]


def test_right_code_in_rarer_forms_is_never_failed(minireg, tmp_path):
    pytest.importorskip("numpy")
    (tmp_path / "mine.py").write_text("""import numpy as np
def computeCost(X, y, theta): return np.sum(np.power(X * theta.T - y, 2)) / (2 * len(X))
def upright_cost(X, y, w): return np.mean(((X @ w).reshape(-1, 1) - y) ** 2) / 2
def frame_cost(X, y, w): return np.mean((X.values @ w - y) ** 2) / 2
def descend(X, y, w, lr, n_iter):
    path = [w]
    for _ in range(n_iter): path.append(path[-1] - lr * X.T @ (X @ path[-1] - y) / len(y))
    return path
def with_momentum(X, y, w, lr, n_iter):
    velocity = 0
    for _ in range(n_iter):
        velocity = 0.9 * velocity + 0.1 * X.T @ (X @ w - y) / len(y)
        w = w - lr * velocity
    return w
""")
    result = minireg("check", "mine.py")
    assert result.code == 3 and "FAILED" not in result.out


SOLUTIONS = (ROOT / "tests" / "tools" / "solutions.txt").read_text("utf-8").split("\n==== ")[1:]


@pytest.mark.parametrize("text", SOLUTIONS, ids=lambda text: text.split('"')[1])
def test_solutions_written_without_sight_of_the_checker(minireg, tmp_path, text):
    heading, source = text.split("\n", 1)
    _, right, wrong = json.loads(heading)
    if "numpy" in source:
        pytest.importorskip("numpy")
    (tmp_path / "mine.py").write_text(source, "utf-8")
    verdicts = json.loads(minireg("check", "mine.py", "--json").out)
    passed = {name: verdict["passed"] for name, verdict in verdicts.items()}
    assert passed == dict.fromkeys(right, True) | dict.fromkeys(wrong, False)
    assert all(phrase in verdicts[name]["mistake"] for name, phrase in wrong.items())


OTHER_METHODS = (ROOT / "tests/tools/other_methods.txt").read_text("utf-8").split("\n==== ")[1:]


@pytest.mark.parametrize("text", OTHER_METHODS, ids=lambda text: text.split()[0])
def test_right_code_of_another_kind_is_never_failed(minireg, tmp_path, text):
    if "numpy" in text:
        pytest.importorskip("numpy")
    (tmp_path / "mine.py").write_text(text.split("\n", 1)[1], "utf-8")
    result = minireg("check", "mine.py")
    assert result.code in (0, 3) and "FAILED" not in result.out
