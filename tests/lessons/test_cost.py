"""The measures of error."""

import math
from fractions import Fraction as F

import pytest
from hypothesis import given

from minireg.cost import cost, cost_by_matrix, mse, r_squared, rmse
from minireg.descent import gradient

from ..strategies import designs, vectors


def test_error_measures():
    y, y_hat = [1, 2, 3, 6], [2, 2, 4, 2]  # SSE = 18 and SST = 14
    assert mse(y, y_hat) == 4.5
    assert rmse(y, y_hat) == math.sqrt(4.5)
    assert r_squared(list(map(F, y)), y_hat) == F(-2, 7)
    assert r_squared([0.1] * 3, [0.1] * 3) is None


@given(designs, vectors(5), vectors(3))
def test_the_gradient_is_the_central_difference_of_either_cost(X, y, b):
    assert cost(X, y, b) == cost_by_matrix(X, y, b)
    for j, slope in enumerate(gradient(X, y, b)):  # exact, since J is a quadratic
        up, down = ([v + h * (k == j) for k, v in enumerate(b)] for h in (1, -1))
        assert slope == (cost(X, y, up) - cost(X, y, down)) / 2


def test_rmse_and_r_squared_whatever_the_size_of_y():
    y, y_hat = [1, 2, 3, 6], [2, 2, 4, 2]
    for unit in (1e-100, 7, 1e100):
        scaled = [v * unit for v in y], [v * unit for v in y_hat]
        assert (rmse(*scaled) / unit, r_squared(*scaled)) == pytest.approx((4.5**0.5, -2 / 7))
    assert r_squared([v + 10**18 for v in y], [v + 10**18 for v in y_hat]) == pytest.approx(-2 / 7)
    assert (rmse(y, y), r_squared([5], [4])) == (0, None)


def test_r_squared_is_a_float_unless_all_is_exact():
    assert type(r_squared([1, 2, 3], [1, 2, 4])) is float
    assert type(r_squared([F(1), 2, 3], [1, 2, 4.0])) is float
