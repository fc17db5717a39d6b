"""Standard errors and what follows from them: by hand, and against NIST."""

import math
from fractions import Fraction as F

import pytest
from hypothesis import assume, given

from minireg import Matrix
from minireg.further.standard_errors import (
    adjusted_r_squared,
    interval,
    inverse,
    leverage,
    noise_variance,
    quadratic_form,
    standard_errors,
    t_values,
    vif,
)

from ..strategies import designs
from ..support import exact_fit, read_nist, reference

# Columns at right angles, so XᵀX has 6, 4 and 12 down its diagonal, and b = (5, 3/2, 1/2).
# The residuals are ±1, ±1 and ±2: SSE = 12, and SST = 12 + 9 + 3.
X = Matrix([[1, -1, 1], [1, 0, -2], [1, 1, 1]] * 2) * F(1)
Y = [F(v) for v in (5, 5, 9, 3, 3, 5)]


def test_six_points_by_hand():
    assert noise_variance(X, Y) == F(12, 6 - 3)
    errors = [2 / math.sqrt(6), 1, 2 / math.sqrt(12)]
    assert standard_errors(X, Y) == pytest.approx(errors)
    assert t_values(X, Y) == pytest.approx([5 / errors[0], 1.5, 0.5 / errors[2]])
    assert adjusted_r_squared(X, Y) == 1 - 4 / F(24, 5)
    assert vif(X, 1) == vif(X, 2) == 1


def test_an_interval_by_hand():
    psi, h = [1, 2, 2], F(1, 6) + F(4, 4) + F(4, 12)  # there ŷ = 9, and s = 2
    assert leverage(X, psi) == h
    for options, root in ({"mean": True}, math.sqrt(h)), ({}, math.sqrt(1 + h)):
        assert interval(X, Y, psi, 3, **options) == pytest.approx((9 - 6 * root, 9 + 6 * root))


def test_the_inverse_and_a_quadratic_form():
    assert inverse([[F(1), 2], [3, 4]]) == [[-2, 1], [F(3, 2), F(-1, 2)]]
    assert quadratic_form([2, -3], [[1, 2], [3, 4]]) == 4 - 12 - 18 + 36
    with pytest.raises(ValueError, match="pivot in column 2"):
        inverse([[1, 2], [2, 4]])


@given(designs)
def test_the_leverages_add_up_to_the_number_of_terms(X):
    assume(exact_fit(X, [0] * 5))
    assert sum(leverage(X, x) for x in X) == 3


def test_two_inputs_inflate_each_other_by_one_over_one_less_r_squared():
    X = Matrix([[1, 1, 1], [1, 2, 3], [1, 3, 2], [1, 4, 4]]) * F(1)  # they have r = 4/5
    assert vif(X, 1) == vif(X, 2) == F(25, 9)


@pytest.mark.parametrize("kind", [F, float])
def test_longleys_certified_figures(kind):
    inputs, y, _, _ = read_nist(reference("nist/Longley.dat"), kind)
    X = [[1, *x] for x in inputs]
    assert math.sqrt(noise_variance(X, y)) == pytest.approx(304.854073561965, rel=1e-13)
    assert standard_errors(X, y)[:2] == pytest.approx([890420.383607373, 84.9149257747669], 1e-13)


@pytest.mark.parametrize("value", [5, 0.1, F(1, 3)])
def test_a_constant_y_has_no_adjusted_r_squared(value):
    assert adjusted_r_squared(X, [value] * 6) is None


def test_adjusted_r_squared_of_three_points():
    assert adjusted_r_squared([[1, 1], [1, 2], [1, 3]], [F(4), 3, 8]) == 1 - 6 / F(14, 2)


def test_an_exact_fit_has_errors_of_zero_and_no_t():
    y = [1 + 2 * x[1] for x in X]
    assert standard_errors(X, y) == [0, 0, 0]
    with pytest.raises(ValueError, match="fit is exact"):
        t_values(X, y)


@pytest.mark.parametrize("m", [1, 2])
def test_the_noise_needs_a_spare_row(m):
    with pytest.raises(ValueError, match="No row is left"):
        noise_variance([[1, 1], [1, 2]][:m], [1, 2][:m])


def test_a_constant_or_redundant_column_has_no_vif():
    for rows, j in ([[1, 1], [1, 2], [1, 4]], 0), ([[1, 1, 3], [1, 2, 5], [1, 4, 9]], 2):
        with pytest.raises(ValueError, match=f"Column {j} is constant or follows"):
            vif(rows, j)
