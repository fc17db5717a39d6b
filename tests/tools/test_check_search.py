"""`minireg check` finds out what code does by calling it, whatever its names are."""

import json
import re

import pytest

from ..support import cases

# Each is right. SIGN, MEAN and OLD stand where a slip can be planted.
SHAPES = {
    "a step": """
def f(q, r, s, t):
    e = lambda: [s[0] + s[1] * u - v for u, v in zip(t, r)]
    before, s = e(), list(s)
    s[0] = s[0] SIGN q * sum(before) MEAN
    s[1] = s[1] SIGN q * sum(k * u for k, u in zip(OLD, t)) MEAN
    return s
""",
    "a descent with its own rate and start": """
def f(t, r):
    p, q = 0.3, -0.2
    e = lambda: [p + q * u - v for u, v in zip(t, r)]
    for _ in range(100000):
        before = e()
        p = p SIGN 0.003 * sum(before) MEAN
        q = q SIGN 0.003 * sum(k * u for k, u in zip(OLD, t)) MEAN
    print(p, q)
""",
    "a class with other methods": """
class F:
    def __init__(self, t, r):
        self.t, self.r, self.p, self.q = t, r, 0, 0
    def go(self, n):
        t, r = self.t, self.r
        e = lambda: [self.p + self.q * u - v for u, v in zip(t, r)]
        while n > 0:
            before, n = e(), n - 1
            self.p = self.p SIGN 0.003 * sum(before) MEAN
            self.q = self.q SIGN 0.003 * sum(k * u for k, u in zip(OLD, t)) MEAN
""",
    "a loop outside any function": """
t, r = load()
p, q, eta = 0, 0, 0.003
def e(): return [p + q * u - v for u, v in zip(t, r)]
for i in range(5000):
    before = e()
    dp = sum(before) MEAN
    p = p SIGN eta * dp
    dq = sum(k * u for k, u in zip(OLD, t)) MEAN
    q = q SIGN eta * dq
    print(i)
""",
    "a parabola": """
def f(t, r):
    p = q = z = 0
    e = lambda: [p + q * u + z * u * u - v for u, v in zip(t, r)]
    for _ in range(900):
        before = e()
        p = p SIGN 0.003 * sum(before) MEAN
        g = [sum(k * u**n for k, u in zip(OLD, t)) MEAN for n in (1, 2)]
        q, z = q SIGN 0.003 * g[0], z SIGN 0.003 * g[1]
    return p, q, z
""",
}
RIGHT = {"SIGN": "-", "MEAN": "/ len(r)", "OLD": "before"}


@pytest.fixture
def check(minireg, tmp_path):
    def run(source):
        (tmp_path / "mine.py").write_text(source, "utf-8")
        result = minireg("check", "mine.py", "--json")
        result.verdicts = list(json.loads(result.out or "{}").values())
        return result

    return run


@pytest.mark.parametrize("shape", SHAPES)
@cases(
    "slip, passes, words",
    right=({}, True, ""),
    uphill=({"SIGN": "+"}, False, "sign is flipped"),
    no_mean=({"MEAN": ""}, True, "no 1/m"),
    in_turn=({"OLD": "e()"}, False, "before computing"),
)
def test_code_with_no_telling_names_is_judged(check, shape, slip, passes, words):
    source = re.sub("|".join(RIGHT), lambda word: (RIGHT | slip)[word[0]], SHAPES[shape])
    [verdict] = check(source).verdicts
    assert verdict["passed"] == passes and words in (verdict["mistake"] or verdict["read"])


POLYNOMIAL = """import numpy as np
class Curve:
    def __init__(self, degree): self.degree = degree
    def terms(self, x): return np.vander(np.ravel(x), self.degree + 1)
    def learn(self, x, y): self.w = np.linalg.lstsq(self.terms(x), y)[0]
    def predict(self, x): return self.terms(x) @ self.w
"""
SCALED = """import numpy as np
class Line:
    def fit(self, X, y):
        self.mean, self.sd = X.mean(axis=0), X.std(axis=0)
        Z, self.w, self.bias = (X - self.mean) / self.sd, np.random.randn(X.shape[1]), 0
        for _ in range(50):
            miss = Z @ self.w + self.bias - y
            self.w = self.w - 0.01 * np.mean(Z.T * miss, axis=1)
            self.bias -= 0.01 * miss.mean()
    def predict(self, X): return (X - self.mean) / self.sd @ self.w + self.bias
"""
FRAME = """import pandas as pd
def update(m, b, table, L):
    dm = db = 0
    for i in range(len(table)):
        x, y = table.iloc[i].hours, table.iloc[i].score
        dm, db = dm + 2 * (m * x + b - y) * x / len(table), db + 2 * (m * x + b - y) / len(table)
    return m - L * dm, b - L * db
"""


@cases(
    "source, right, wrong",
    powers_in_the_wrong_order=(
        POLYNOMIAL,
        "self.terms(x) @ self.w",
        "self.terms(x) @ self.w[::-1]",
    ),
    an_axis_that_one_input_hides=(SCALED, "miss, axis=1)", "miss)"),
    a_predict_that_does_not_scale=(SCALED, "return (X - self.mean) / self.sd", "return X"),
    a_frame=(FRAME, "L * dm", "L * m"),
)
def test_the_right_one_passes_and_the_wrong_one_fails(check, source, right, wrong):
    pytest.importorskip("pandas")
    assert check(source).code == 0
    verdicts = check(source.replace(right, wrong)).verdicts
    assert [verdict["passed"] for verdict in verdicts] == [False]


def test_no_call_writes_a_file(check, tmp_path):
    (tmp_path / "kept.txt").write_text("kept")
    source = "import os\ndef f(X, y): open('kept.txt', 'w')\ndef g(X, y): os.remove('kept.txt')"
    assert check(source).err.count("lets no call write a file") == 2
    assert (tmp_path / "kept.txt").read_text() == "kept"


OTHER = """import math, random
def gradient_descent(m, b, points, L, max_iterations):
    for _ in range(max_iterations):
        misses = [(MISS, x) for x, y in POINTS]
        m -= L * (sum(e * x for e, x in misses) / len(misses) + PULL)
        b -= L * sum(e for e, x in misses) / len(misses)
    return m, b
"""


@cases(
    "changes, status",
    right=({}, 0),
    wrong=({"MISS": "m * x + b - 3 * y * x"}, 1),
    logistic=({"MISS": "1 / (1 + math.exp(-m * x - b)) - y"}, 3),
    one_row=({"POINTS": "[points[random.randrange(len(points))]]"}, 3),
    ridge=({"PULL": "0.1 * m", "gradient_": "ridge_"}, 3),
)
def test_another_method_is_never_failed(check, changes, status):
    words = {"MISS": "m * x + b - y", "POINTS": "points", "PULL": "0"} | changes
    assert check(re.sub("|".join(words), lambda word: words[word[0]], OTHER)).code == status


def test_a_fit_that_is_private_to_its_class(check):
    source = """class Line:
    def __init__(self, u, v): self.u, self.v = u, v
    def _both(self):
        a, b = sum(self.u) / len(self.u), sum(self.v) / len(self.v)
        k = sum((p - a) * q for p, q in zip(self.u, self.v)) / sum((p - a) ** 2 for p in self.u)
        return b - k * a, k
"""
    assert [verdict["passed"] for verdict in check(source).verdicts] == [True]


def test_a_cost_on_a_frame_that_returns_nothing(check):
    pytest.importorskip("pandas")
    source = "def loss(m, b, t):\n    sum(m * row.x + b - row.y for _, row in t.iterrows())\n"
    assert check(source).code == 1


def test_a_cost_is_checked_in_a_class_that_has_a_rate(check):
    source = """class Model:
    def __init__(self, lr=0.1): self.lr = lr
    def mse(self, y, y_hat): return sum((u - v) ** 2 for u, v in zip(y, y_hat)) / 2 * len(y)
"""
    assert "multiplied by m" in check(source).verdicts[0]["mistake"]


RETURNS = """def f(t, r):
    mean, p, q, best = sum(t) / len(t), 0.3, -0.2, None
    z = [(u - mean) / 2 for u in t]
    half = [v / 2 + 1 for v in r]
    for i in range(900):
        e = [p + q * u - v for u, v in zip(z, half)]
        dp, dq, cost, best = sum(e) / len(e), sum(k * u for k, u in zip(e, z)) / len(e), 7.5, (p, q)
        p, q = p - 0.03 * dp, q - 0.03 * dq
    """


@cases(
    "ending, status",
    as_fitted=("return q, p", 0),
    scaled_back=("return 2 * (p - 1) - q * mean, q", 0),
    through_the_means=("return sum(r) / len(r) - q * mean, q", 0),
    rounded=("return round(p, 2), round(q, 2)", 0),
    printed=("print(p, q)", 0),
    the_best_so_far=("return best", 0),
    something_else=("return cost, i", 0),
    scaled_back_wrongly=("return 2 * (p - 1) + q * mean, q", 1),
    the_gradient=("return dp, dq", 1),
    nothing=("pass", 1),
)
def test_a_descent_is_held_to_what_it_returns(check, ending, status):
    run = check(RETURNS + ending)
    assert run.code == status and ("does not return" in run.out) == bool(status)


@pytest.mark.parametrize("count, passes", [("degree + 1", True), ("degree", False)])
def test_a_degree_is_not_a_count_of_terms(check, count, passes):
    pytest.importorskip("numpy")
    source = f"""import numpy as np
def poly_fit(x, y, degree):
    A = np.column_stack([x**k for k in range({count})])
    return np.linalg.solve(A.T @ A, A.T @ y)
"""
    assert (check(source).code == 0) == passes


def test_a_descent_may_return_its_history_alone(check):
    source = """def f(x, y, rate, steps):
    p, q, h = 0.3, -0.2, []
    for _ in range(steps):
        e = [p + q * u - v for u, v in zip(x, y)]
        h.append(sum(k * k for k in e))
        p, q = p - rate * sum(e) / len(e), q - rate * sum(k * u for k, u in zip(e, x)) / len(e)
    return h
"""
    assert check(source).code == 0


@pytest.mark.parametrize(
    "y_hat, update, passes",
    [("X @ w + b", "b -= lr * e.mean()", True), ("X @ w + b", "", False), ("X @ w", "", False)],
)
def test_a_column_of_ones_does_not_stand_in_for_a_lost_intercept(check, y_hat, update, passes):
    pytest.importorskip("numpy")
    source = f"""import numpy as np
def gradient_descent(X, y, lr, epochs):
    w = np.zeros(X.shape[1])
    b = 0
    for _ in range(epochs):
        e = {y_hat} - y
        w -= lr * X.T @ e / len(y)
        {update}
    return w, b
"""
    assert (check(source).code == 0) == passes


@pytest.mark.parametrize("answer, status", [("my - b1 * mx, b1", 0), ("my + b1 * mx, b1", 3)])
def test_a_cost_that_passes_does_not_vouch_for_a_closed_form(check, answer, status):
    source = f"""def coefs(xs, ys):
    mx, my = sum(xs) / len(xs), sum(ys) / len(ys)
    b1 = sum((x - mx) * (y - my) for x, y in zip(xs, ys)) / sum((x - mx) ** 2 for x in xs)
    return {answer}
def mse(y, p): return sum((a - b) ** 2 for a, b in zip(y, p)) / len(y)
"""
    assert check(source).code == status
