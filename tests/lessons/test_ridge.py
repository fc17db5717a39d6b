"""Ridge."""

from fractions import Fraction as F

from hypothesis import given

from minireg import Matrix, fit
from minireg.cost import cost
from minireg.descent import step_by_sums
from minireg.further.ridge import add_ridge, ridge_cost, ridge_equations, ridge_step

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
    assert (add_ridge([[10]], 2, 5, intercept=False), add_ridge([[10]], 2, 5)) == ([[20]], [[10]])
