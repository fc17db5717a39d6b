"""The central test: the lesson's loop and the normal equations find the same coefficients.

The two share nothing but the design matrix. The loop stops when its own steps become tiny.
"""

import itertools
import math
import random
from fractions import Fraction

import pytest

from minireg import Matrix, fit
from minireg.descent import step_by_coefficient
from minireg.features import polynomial
from minireg.least_squares import normal_equations

from .support import design_rows, exact_fit, worst_gap


def problem(D, M):
    """Noise at jittered points of a grid. Its spacing keeps the valley wide and the test quick."""
    rng = random.Random(10 * D + M)
    grid = itertools.product([-1.4, -0.6, 0.6, 1.4] if M > 1 else [-1, 0, 1], repeat=D)
    points = list(grid)
    if D == 4:
        points = points[::3] if M > 1 else points[::2]
    inputs = [[value + rng.uniform(-0.1, 0.1) for value in point] for point in points]
    return inputs, [rng.uniform(-5, 5) for _ in inputs]


def descend_until_still(X, y):
    """The step size comes from the largest stretch that repeated multiplication by XᵀX finds."""
    A, v = (X.T @ X).rows, [1.0] * X.shape[1]
    for _ in range(50):
        v = [sum(a * u for a, u in zip(row, v)) for row in A]
        stretch = math.hypot(*v)
        v = [u / stretch for u in v]
    alpha, b = 1.8 * len(y) / stretch, [0.0] * X.shape[1]
    for _ in range(20_000):
        before, b = b, step_by_coefficient(X, y, b, alpha)
        if math.dist(before, b) < 1e-9:
            return b
    pytest.fail("the loop never came to rest")


@pytest.mark.parametrize("M", [1, 2, 3], ids="degree {}".format)
@pytest.mark.parametrize("D", [1, 2, 3, 4], ids="{} inputs".format)
def test_the_plain_loop_reaches_the_plain_normal_equations(D, M):
    inputs, y = problem(D, M)
    X = Matrix(polynomial(x, M) for x in inputs)
    solved = normal_equations(X, y)
    assert descend_until_still(X, y) == pytest.approx(solved, abs=1e-5)
    assert solved == pytest.approx(exact_fit(design_rows(inputs, M), y)[0], abs=1e-9)
    assert fit(inputs, y, M).coefficients == pytest.approx(solved, abs=1e-9)
    assert fit(inputs, y, M, solver="gd").coefficients == pytest.approx(solved, abs=1e-6)


def test_descent_returns_the_iterate_of_the_step_that_it_reports():
    # At x = ±1, A is 4 times the identity, so each step closes the share α of the gap to (4, 2).
    model = fit([-1, -1, 1, 1], [1, 3, 5, 7], solver="gd", alpha=0.05)
    left = float(Fraction(19, 20) ** model.steps)
    assert 1e-13 < left < 1e-6
    gaps = [4 - model.coefficients[0], 2 - model.coefficients[1]]
    assert gaps == pytest.approx([4 * left, 2 * left], rel=0.02, abs=0)


def test_converged_means_within_a_millionth_of_the_range_of_y():
    X, y = [[x] for x in range(6)], [3, 1, 4, 1, 5, 9]
    _, exact = exact_fit(design_rows(X, 2), y)
    verdicts = set()
    for steps in range(0, 400, 5):
        model = fit(X, y, 2, solver="gd", steps=steps)
        gap = worst_gap(model.predict(X), exact, y)
        assert gap <= 1e-6 if model.converged else gap > 1e-8
        verdicts.add(model.converged)
    assert verdicts == {False, True}
