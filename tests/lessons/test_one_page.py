"""The one page gives what the lessons give."""

from fractions import Fraction as F

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from minireg import choose_degree, one_page
from minireg.cost import cost, r_squared
from minireg.descent import gradient_descent, step_by_coefficient
from minireg.features import polynomial
from minireg.least_squares import normal_equations
from minireg.scaling import z_scores

from ..strategies import designs, vectors
from ..support import exact_fit


@given(designs, vectors(5), vectors(3), st.integers(0, 4))
def test_it_equals_the_lessons(X, y, b, M):
    X = [[F(value) for value in row] for row in X]
    assume(exact_fit(X, y) and len(set(y)) > 1)
    assert one_page.polynomial(b, M) == polynomial(b, M)
    assert one_page.cost(X, y, b) == cost(X, y, b)
    assert one_page.step(X, y, b, F(1, 10)) == step_by_coefficient(X, y, b, F(1, 10))
    assert one_page.descend(X, y, F(1, 10), M) == list(gradient_descent(X, y, F(1, 10), M))[-1][0]
    assert one_page.normal_equations(X, y) == normal_equations(X, y)
    y_hat = one_page.predict(X, b)
    assert one_page.r_squared(y, y_hat) == r_squared(y, y_hat)
    inputs = [row[1:] for row in X]
    assert one_page.z_scores(inputs, [b[1:]])[0] == pytest.approx(z_scores(inputs)([b[1:]])[0])


def test_it_swaps_rows_and_chooses_a_degree():
    assert one_page.solve([[0, 2], [4, 1]], [6, 11]) == [2, 3]
    x = [[F(i * 5 % 11)] for i in range(11)]
    y = [v * v + i % 3 for i, (v,) in enumerate(x)]
    chosen = choose_degree(x, y, range(5), splits=[(range(8), range(8, 11))]).degree
    assert one_page.choose_degree(x, y, held=3, most=4) == chosen >= 2


def test_it_judges_a_degree_on_just_the_last_rows():
    x = [[F(i)] for i in range(6)]
    for y, degree in ([0, 1, 4, 9, 16, 25], 2), ([0, 1, 4, 9, 11, 14], 1), ([0, 1, 4, 9, 3, 4], 0):
        assert one_page.choose_degree(x, y, held=2, most=2) == degree
    assert one_page.choose_degree(x, [0, 1, 8, 27, 64, 125], held=2, most=2) == 2
    assert one_page.choose_degree(x, [0, 1, 8, 27, 64, 125], held=2, most=3) == 3
