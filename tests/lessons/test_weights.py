"""Weighted least squares."""

import math
from fractions import Fraction as F

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from minireg.further.ridge import ridge_equations
from minireg.further.weights import (
    chi_squared,
    divide_rows,
    locally_weighted,
    weighted_equations,
    weighted_mse,
)
from minireg.least_squares import normal_equations

from ..strategies import designs, vectors
from ..support import exact_fit

counts = st.lists(st.integers(1, 3), min_size=5, max_size=5)


def test_three_points_by_hand():
    X, y, sigma = [[1, 1], [1, 2], [1, 3]], [F(4), F(3), F(8)], [F(1), F(3), F(2)]
    assert weighted_equations(X, y, [1, 2, 1]) == [F(1, 2), 2]  # 4b0 + 8b1 = 18, 8b0 + 18b1 = 40
    assert divide_rows(X, y, sigma) == ([[1, 1], [F(1, 3), F(2, 3)], [0.5, 1.5]], [4, 1, 4])
    assert weighted_mse(y, [3, 5, 5], [1, 2, 4]) == F(1 + 2 * 4 + 4 * 9, 7)
    assert chi_squared(y, [3, 5, 5], sigma) == 1 + F(4, 9) + F(9, 4)


@given(designs, vectors(5), counts, st.booleans())
def test_a_weight_of_3_is_a_row_given_3_times(X, y, w, intercept):
    rows = [i for i in range(5) for _ in range(w[i])]
    repeated = [X[i] for i in rows], [y[i] for i in rows]
    ridge, options = F(3, 2), {} if intercept else {"intercept": False}
    expected = ridge_equations(*repeated, ridge, intercept)
    assert weighted_equations(X, y, w, ridge, **options) == expected


@given(designs, vectors(5), counts)
def test_dividing_by_sigma_is_weighing_by_one_over_its_square(X, y, sigma):
    assume(exact_fit(X, y))
    plain = normal_equations(*divide_rows(X, y, list(map(F, sigma))))
    assert weighted_equations(X, y, [F(1, s * s) for s in sigma]) == plain


def test_near_rows_count_most():
    """At this τ, a row at a distance of 3 has the weight 1/2: so (4/2 + 3 + 8/2) / 2."""
    X, tau = [[1, 0], [1, 3], [1, 6]], 3 / math.sqrt(2 * math.log(2))
    assert locally_weighted(X, [4, 3, 8], [1, 3], tau) == pytest.approx(4.5)


def test_a_weight_of_zero_leaves_the_row_out():
    assert weighted_equations([[1, 1], [1, 2], [1, 3]], [4, 3, 8], [0.5, 0, 0.25]) == [2, 2]


@pytest.mark.parametrize("w", [[1, -0.5, 1], [0, 0, 0]])
def test_weights_that_are_negative_or_all_zero_are_refused(w):
    with pytest.raises(ValueError, match="weights of 0 or more"):
        weighted_equations([[1], [1], [1]], [4, 3, 8], w)
    with pytest.raises(ValueError, match="weights of 0 or more"):
        weighted_mse([4, 3, 8], [3, 5, 7], w)


@pytest.mark.parametrize("bad", [0, -0.5])
def test_an_error_bar_and_tau_must_be_above_zero(bad):
    for work in (
        lambda: divide_rows([[1], [1]], [1, 2], [1, bad]),
        lambda: chi_squared([1, 2], [2, 2], [1, bad]),
        lambda: locally_weighted([[1], [1]], [1, 2], [1], bad),
    ):
        with pytest.raises(ValueError, match=f"above 0, not {bad}"):
            work()


def test_each_row_needs_one_weight_or_error_bar():
    for work in (
        lambda: divide_rows([[1], [1]], [1, 2], [1]),
        lambda: chi_squared([1], [2], [1, 1]),
        lambda: weighted_equations([[1], [1]], [1, 2], [1, 1, 1]),
    ):
        with pytest.raises(ValueError, match="Check the lengths"):
            work()


def test_columns_that_differ_by_rounding_need_a_ridge():
    X, y = [[1, c, c * 1.8 + 32] for c in (3.1, 7.7, 12.3, 18.9, 21.4)], [4, 3, 8, 7, 12]
    with pytest.raises(ValueError, match="Rounding decides"):
        weighted_equations(X, y, [2] * 5)
    assert weighted_equations(X, y, [2] * 5, 0.5) == list(map(float, exact_fit(X, y, 0.5)[0]))
    with pytest.raises(ValueError, match="0 or more"):
        weighted_equations(X, y, [2] * 5, -0.5)
