"""Every lesson takes lists, arrays and Decimals alike."""

from decimal import Decimal
from fractions import Fraction as F

import pytest

from minireg import Matrix
from minireg.cost import cost, cost_by_matrix, hypothesis, mse, r_squared
from minireg.cross_validation import leave_one_out, validation_mse
from minireg.descent import gradient, gradient_descent, step_by_coefficient, step_by_matrix
from minireg.elimination import solve
from minireg.features import polynomial
from minireg.further.bootstrap import bootstrap
from minireg.further.lasso import lasso
from minireg.further.line import line
from minireg.further.min_max import min_max
from minireg.further.minibatch import epoch
from minireg.further.refinement import refine
from minireg.further.ridge import ridge_cost, ridge_equations, ridge_step
from minireg.further.standard_errors import interval, standard_errors
from minireg.further.testing import f_statistic
from minireg.further.weights import weighted_equations, weighted_mse
from minireg.least_squares import normal_equations
from minireg.scaling import z_scores

from ..support import cases

X, Y, B = [[1, 1], [1, 2], [1, 3]], [4, 3, 8], [2, 1]
STEP = [F(21, 10), F(19, 15)]


def array(values, kind):
    return pytest.importorskip("numpy").array(values, kind)


def decimals(values):
    return [decimals(v) if isinstance(v, list) else Decimal(v) for v in values]


forms = cases(
    "form",
    lists=list,
    floats=lambda values: array(values, "float64"),
    tuples=tuple,
    ints=lambda values: array(values, "int8"),
    unsigned=lambda values: array(values, "uint8"),
    upright=lambda values: array(values, "float64").reshape(len(values), -1),
    upright_lists=lambda values: [v if isinstance(v, list) else [v] for v in values],
    decimals=decimals,
)
lessons = cases(
    "work, expected",  # by hand. At b = (2, 1), ŷ − y is −1, 1 and −3
    cost=(cost, F(11, 6)),
    cost_by_matrix=(cost_by_matrix, F(11, 6)),
    gradient=(gradient, [-1, F(-8, 3)]),
    step_by_coefficient=(lambda *p: step_by_coefficient(*p, 0.1), STEP),
    step_by_matrix=(lambda *p: step_by_matrix(*p, 0.1), STEP),
    descent=(lambda X, y, b: list(gradient_descent(X, y, 0.1, 1, start=b))[1][0], STEP),
    normal_equations=(lambda X, y, b: normal_equations(X, y), [1, 2]),
    validation=(lambda X, y, b: validation_mse(X, y, leave_one_out(3)), 27),
    epoch=(lambda *p: epoch(*p, 0.1, size=3), STEP),
    refine=(refine, [1, 2]),
    ridge_cost=(lambda *p: ridge_cost(*p, 1), F(14, 6)),
    ridge_step=(lambda *p: ridge_step(*p, 0.1, 1), [F(21, 10), F(7, 6)]),
    ridge_equations=(lambda X, y, b: ridge_equations(X, y, 1), [F(17, 5), F(4, 5)]),
    lasso=(lambda X, y, b: lasso(X, y, 1, sweeps=1), [5, F(1, 14)]),
    weights=(lambda X, y, b: weighted_equations(X, y, [1, 2, 1]), [0.5, 2]),
    standard_errors=(lambda X, y, b: standard_errors(X, y), [14**0.5, 3**0.5]),
    interval=(lambda *p: interval(*p, 1, mean=True), (4 - 35**0.5, 4 + 35**0.5)),
    f_statistic=(lambda X, y, b: f_statistic(X, y), F(4, 3)),
    bootstrap=(lambda X, y, b: bootstrap(X, y, [[0, 1], [0, 2], [1, 2]]), [39**0.5, 3]),
)


@lessons
@forms
def test_a_lesson_takes_any_form(work, expected, form):
    assert work(form(X), form(Y), form(B)) == pytest.approx(expected, rel=1e-12)


@forms
def test_so_do_the_lessons_that_take_no_design_matrix(form):
    x, y, y_hat = form([1, 2, 3]), form(Y), form([3, 5, 7])
    assert (mse(y, y_hat), r_squared(y, y_hat)) == (2, 4 / 7)
    assert weighted_mse(y, y_hat, x) == 2
    assert hypothesis(x, y) == 34
    assert polynomial(form([100, 3]), 2) == [1, 100, 3, 10_000, 300, 9]
    assert solve(form([[0, 2], [4, 1]]), form([6, 11])) == [2, 3]
    assert line(x, y) == [1, 2]
    assert z_scores(x)(y) == [[2], [1], [6]] and min_max(x)(y) == [[1.5], [1], [3.5]]
    assert isinstance(y, (list, tuple)) or (Matrix(X).T @ y).flat() == [15, 34]
    assert Matrix(form(X)) == Matrix(X) and Matrix.column(y) == Matrix([[4], [3], [8]])


def test_an_array_of_ints_does_not_overflow():
    y = array([100_000, 0], "int32")
    assert mse(y, y * 0) == 5e9
    assert normal_equations(array([[1, 0], [1, 4 * 10**9]], "int64"), y) == [100_000, -2.5e-5]


def test_decimals_become_floats():
    assert repr(line(decimals(["0.5", "1", "2"]), decimals(["1.5", "3", "6"]))) == "[0.0, 3.0]"


def test_arguments_go_by_name_too_and_none_is_dropped():
    assert normal_equations(y=Y, X=X) == [1, 2] and cost(X, b=B, y=Y) == 11 / 6
    for slip in (lambda: cost(X, Y, B, B), lambda: cost(X, Y, B, y=Y), lambda: cost(X, Y)):
        with pytest.raises(TypeError):
            slip()


def test_a_descent_that_diverges_is_followed_to_the_end():
    *_, (_, J) = gradient_descent(X, Y, 10.0, 400)
    assert not J < 1e308


def test_so_is_a_loop_of_steps():
    b = B
    for _ in range(400):
        b = step_by_coefficient(X, Y, b, 10.0)
    assert not abs(b[0]) < 1e308
