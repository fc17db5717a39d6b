"""Ridge."""

from fractions import Fraction as F

import pytest
from hypothesis import given

from minireg import Matrix, fit
from minireg.cost import cost
from minireg.elimination import SingularError
from minireg.further.ridge import add_ridge, ridge_cost, ridge_equations, ridge_step
from minireg.further.step_size import step_by_sums

from ..strategies import designs, vectors
from ..support import exact_fit


@given(designs, vectors(5), vectors(3))
def test_ridge_agrees_with_itself(X, y, b):
    alpha, ridge, c = F(1, 1000), F(3, 2), (X.T @ Matrix.column(y)).flat()
    A = add_ridge((X.T @ X).rows, 5, ridge)
    assert ridge_step(X, y, b, alpha, ridge) == step_by_sums(A, c, 5, b, alpha)
    best = ridge_equations(X, y, ridge)
    assert best == exact_fit(X, y, ridge)[0] == ridge_step(X, y, best, alpha, ridge)
    assert ridge_cost(X, y, b, ridge) == cost(X, y, b) + ridge * (b[1] ** 2 + b[2] ** 2) / 2
    inputs, options = [x[1:] for x in X], {"ridge": ridge, "scale": False}
    assert fit(inputs, y, **options).coefficients == best
    model = fit(inputs, y, solver="gd", alpha=alpha, steps=2, **options)
    assert model.history[-1] == ridge_cost(X, y, model.coefficients, ridge)


def test_without_an_intercept_every_coefficient_is_charged():
    X, y, b = [[1], [3]], [F(2), 4], [3]  # by hand: XᵀX = 10, Xᵀy = 14, and the misses are 1 and 5
    assert ridge_equations(X, y, 5, intercept=False) == [F(14, 20)]
    assert ridge_cost(X, y, b, F(5), intercept=False) == F(26, 4) + F(45, 2)
    assert ridge_step(X, y, b, F(1, 10), 5, intercept=False) == [3 - F(8 + 15, 10)]
    assert add_ridge([[10]], 2, 5, intercept=False) == Matrix([[20]])
    assert add_ridge([[10]], 2, 5) == Matrix([[10]])


@pytest.mark.parametrize("ridge", [-0.5, float("nan")])
def test_a_negative_penalty_is_refused(ridge):
    X, y, b = [[1, 1], [1, 2]], [4, 3], [0, 0]
    for work in (
        lambda: ridge_equations(X, y, ridge),
        lambda: ridge_cost(X, y, b, ridge),
        lambda: ridge_step(X, y, b, 0.1, ridge),
        lambda: add_ridge(X, 2, ridge),
    ):
        with pytest.raises(ValueError, match=r"0 or more|NaN"):
            work()


def test_only_a_penalty_settles_columns_that_differ_by_rounding():
    X, y = [[1, c, c * 1.8 + 32] for c in (3.1, 7.7, 12.3, 18.9, 21.4)], [4, 3, 8, 7, 12]
    with pytest.raises(SingularError, match="Rounding decides"):
        ridge_equations(X, y, 0)
    assert ridge_equations(X, y, 0.5) == list(map(float, exact_fit(X, y, 0.5)[0]))


def test_a_penalty_taken_from_an_array_of_ints_does_not_overflow():
    [ridge] = pytest.importorskip("numpy").array([2])
    X, y = [[1, 10**6], [1, 7], [1, 3 * 10**6]], [10**9, 2, 4]
    assert ridge_equations(X, y, ridge) == list(map(float, exact_fit(X, y, 2)[0]))
