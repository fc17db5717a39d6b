"""What a lesson may be given, and how the rest is refused."""

from fractions import Fraction as F

import pytest

from minireg import Fourier, Matrix, Refusal
from minireg.cost import cost, cost_by_matrix, hypothesis, mse
from minireg.cross_validation import deal, hold_out
from minireg.descent import gradient, step_by_coefficient, step_by_matrix
from minireg.elimination import back_substitute, eliminate, solve
from minireg.features import monomials
from minireg.further.line import correlation, line
from minireg.further.minibatch import epoch
from minireg.further.ridge import ridge_equations, ridge_step
from minireg.further.standard_errors import noise_variance, vif
from minireg.further.weights import chi_squared, divide_rows
from minireg.least_squares import normal_equations
from minireg.scaling import unit_range, z_scores

from ..support import cases


@cases(
    "work, expected",  # by hand, on (1, 4), (2, 3), (3, 8) at b = (1, 1)
    cost=(cost, F(20, 6)),
    cost_by_matrix=(cost_by_matrix, F(20, 6)),
    gradient=(gradient, [-2, F(-14, 3)]),
    step_by_coefficient=(lambda *p: step_by_coefficient(*p, 0.1), [F(6, 5), F(22, 15)]),
    step_by_matrix=(lambda *p: step_by_matrix(*p, 0.1), [F(6, 5), F(22, 15)]),
    ridge_step=(lambda *p: ridge_step(*p, 0.1, 1), [F(6, 5), F(41, 30)]),
    normal_equations=(lambda X, y, b: normal_equations(X, y), [1, 2]),
    ridge_equations=(lambda X, y, b: ridge_equations(X, y, 1), [F(17, 5), F(4, 5)]),
)
@pytest.mark.parametrize("form", ["lists", "Matrix", "flat arrays", "upright arrays"])
def test_a_lesson_takes_any_form_whose_shapes_agree(work, expected, form):
    def given(X, y, b):
        if "arrays" in form:
            numpy, shape = pytest.importorskip("numpy"), -1 if "flat" in form else (-1, 1)
            return numpy.array(X), numpy.reshape(y, shape), numpy.reshape(b, shape)
        return (X, y, b) if form == "lists" else (Matrix(X), Matrix.column(y), Matrix.column(b))

    X = [[1, 1], [1, 2], [1, 3]]
    assert work(*given(X, [4, 3, 8], [1, 1])) == pytest.approx(expected)
    with pytest.raises(Refusal, match="y has 4 values, not 3"):
        work(*given(X, [4, 3, 8, 9], [1, 1]))


def test_small_integer_arrays_do_not_overflow():
    y = pytest.importorskip("numpy").array([100_000, 0], "int32")
    assert mse(y, y * 0) == 5e9


@cases(
    "work, message",
    short_b=(lambda: hypothesis([1, 2], [1]), "b has 1"),
    short_y_hat=(lambda: mse([1, 2], [1]), "2 targets and 1 predictions"),
    oblong=(lambda: solve([[1, 2]], [1]), "square"),
    tall=(lambda: list(eliminate([[1], [2]])), "more rows than columns"),
    no_c=(lambda: back_substitute([[1, 2, 3], [0, 4, 5], [0, 0, 6]]), "3 rows need 4 columns"),
    two_cs=(lambda: back_substitute([[1, 2, 3]]), "1 rows need 2 columns"),
    many_terms=(lambda: monomials(30, 8), "too many terms"),
    high_degree=(lambda: monomials(0, 10_001), "too many terms"),
    long_terms=(lambda: monomials(1, 3162), "too many terms"),
    no_harmonics=(lambda: Fourier(0, 1), "1 or more"),
    many_harmonics=(lambda: Fourier(500, 1), "limit is 499 harmonics"),
    period=(lambda: Fourier(1, 0), "period must be"),
    wide_rows=(lambda: unit_range([(0, 1)])([[1, 2]]), "rows of 1 inputs, not 2"),
    narrow_rows=(lambda: unit_range([(0, 1)] * 2)([1, 2]), "rows of 2 inputs, not 1"),
    three_bounds=(lambda: unit_range([(0, 1, 2)]), "3 values, not 2"),
    huge_variance=(lambda: z_scores([0, 1e200]), "range of floats"),
    no_variance=(lambda: z_scores([0, 1e-200]), "range of floats"),
    tiny_variance=(lambda: z_scores([0, 1e-160]), "range of floats"),
    one_fold=(lambda: deal(5, 1), "2 or more"),
    empty_fold=(lambda: deal(2, 3), "3 folds need 3 rows"),
    all_held=(lambda: hold_out(5, 1), "leaves none"),
    more_than_all=(lambda: hold_out(5, 2), "leaves none"),
    one_x=(lambda: line([2, 2], [1, 3]), "two different values"),
    no_points=(lambda: line([], []), "two different values"),
    one_y=(lambda: correlation([1, 2], [3, 3]), "y is constant"),
    empty_batch=(lambda: epoch([[1]], [1], [0], 1, size=0), "1 or more"),
    no_spare_row=(lambda: noise_variance([[1, 1], [1, 2]], [1, 2]), "No row is left"),
    too_few_rows=(lambda: noise_variance([[1, 1]], [1]), "No row is left"),
    vif_of_ones=(lambda: vif([[1, 1], [1, 2], [1, 4]], 0), "Column 0 is constant"),
    short_sigma=(lambda: divide_rows([[1], [1]], [1, 2], [1]), "sigma has 1"),
    long_sigma=(lambda: chi_squared([1], [2], [1, 1]), "sigma has 2"),
)
def test_what_has_no_answer_is_refused(work, message):
    with pytest.raises(Refusal, match=message):
        work()
