"""The normal equations."""

from fractions import Fraction as F

import pytest
from hypothesis import assume, given

from minireg import Matrix, monomials
from minireg.elimination import SingularError
from minireg.features import polynomial, polynomial_columns
from minireg.least_squares import cross_products, normal_equations
from minireg.scaling import unit_range

from ..strategies import designs, matrices, vectors
from ..support import exact_fit


@given(matrices(4, 3))
def test_the_fast_forms_equal_the_plain_ones(inputs):
    X = Matrix(polynomial(x, 2) for x in inputs)
    columns = polynomial_columns(inputs.T.rows, monomials(3, 2), [F(1)] * 4)
    assert Matrix(columns) == X.T
    assert Matrix(cross_products(columns)) == X.T @ X


def test_cross_products_of_many_blocks():
    n = 2500
    total, squares = n * (n - 1) // 2, (n - 1) * n * (2 * n - 1) // 6
    assert cross_products([[1] * n, range(n)]) == [[n, total], [total, squares]]


@given(designs, vectors(5))
def test_residuals_are_orthogonal_to_the_columns(X, y):
    assume(exact_fit(X, y))
    residuals = Matrix.column(y) - X @ Matrix.column(normal_equations(X, y))
    assert (X.T @ residuals).flat() == [0, 0, 0]


def test_raw_years_are_told_to_scale_and_the_advice_works():
    years, cubes = range(2000, 2026), [k**3 for k in range(26)]
    raw = Matrix(polynomial([year], 3) for year in years)
    with pytest.raises(SingularError, match="Scale the inputs, use Fractions"):
        normal_equations(raw, cubes)
    assert normal_equations(raw * F(1), cubes) == [-(2000**3), 3 * 2000**2, -6000, 1]
    scaled = [polynomial(u, 3) for u in unit_range([(2000, 2025)])(years)]
    assert normal_equations(scaled, cubes)[3] == pytest.approx(12.5**3)
