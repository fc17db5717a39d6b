"""Gradient descent, by hand and in both its forms."""

from fractions import Fraction as F

from hypothesis import given

from minireg import Matrix, fit
from minireg.cost import cost
from minireg.descent import gradient_descent, step_by_matrix

from ..strategies import designs, vectors


@given(designs, vectors(5))
def test_every_form_of_descent_gives_the_same_iterates(X, y):
    alpha, b = F(1, 1000), [0, 0, 0]
    loop = list(gradient_descent(X, y, alpha, 3))
    assert len(loop) == 4
    for iterate in loop:
        assert iterate == (b, cost(X, y, b))
        b = step_by_matrix(X, y, b, alpha)
    model = fit([x[1:] for x in X], y, solver="gd", alpha=alpha, steps=3, scale=False)
    assert (model.coefficients, model.history) == (loop[-1][0], [J for _, J in loop])


def test_two_steps_by_hand():
    steps = gradient_descent(Matrix([[1, 1], [1, 2], [1, 3]]), [2, 4, 6], F(1, 10), 2)
    assert [b for b, _ in steps][1:] == [[F(2, 5), F(14, 15)], [F(43, 75), F(304, 225)]]


def test_a_step_from_a_given_start():
    X, y, expected = [[1, 1], [1, 2], [1, 3]], [F(4), 3, 8], [F(6, 5), F(22, 15)]  # by hand
    assert list(gradient_descent(X, y, F(1, 10), 1, start=[1, 1]))[1][0] == expected
    options = {"solver": "gd", "alpha": 0.1, "start": [1, 1]}
    assert fit([1, 2, 3], y, steps=1, scale=False, **options).coefficients == expected
    assert fit([1, 2, 3], y, steps=0, **options).coefficients == [1, 1]
