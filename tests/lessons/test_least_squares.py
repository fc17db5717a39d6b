"""The normal equations."""

import random
from fractions import Fraction as F

import pytest
from hypothesis import assume, given

from minireg import Matrix
from minireg.elimination import SingularError
from minireg.features import polynomial
from minireg.least_squares import normal_equations
from minireg.scaling import z_scores

from ..strategies import designs, vectors
from ..support import NIST, design_rows, digits, exact_fit, read_nist, reference


def right_or_refused(X, y, exact):
    try:
        return digits(normal_equations(X, y), exact) >= 3
    except SingularError:
        return True


@given(designs, vectors(5))
def test_residuals_are_orthogonal_to_the_columns(X, y):
    assume(exact_fit(X, y))
    residuals = Matrix.column(y) - X @ Matrix.column(normal_equations(X, y))
    assert (X.T @ residuals).flat() == [0, 0, 0]


@pytest.mark.parametrize("name", NIST)
def test_nist_in_floats_is_right_and_only_filip_may_be_refused(name):
    inputs, y, options, certified = read_nist(reference(f"nist/{name}.dat"), float)
    X = [polynomial(x, options["degree"])[not options["intercept"] :] for x in inputs]
    if name == "Filip":
        assert right_or_refused(X, y, certified)
    else:
        assert digits(normal_equations(X, y), certified) >= 10


@pytest.mark.parametrize("kind", [int, float])
@pytest.mark.parametrize("degree", [4, 5, 6])
@pytest.mark.parametrize("seed", range(3))
def test_a_polynomial_in_raw_years_is_right_or_refused(kind, degree, seed):
    rng, years = random.Random(seed), [[kind(year)] for year in range(2000, 2026)]
    y = [round(k / 10 + rng.gauss(0, 1), 2) for k in range(26)]
    exact, _ = exact_fit(design_rows(years, degree), y)
    assert right_or_refused([polynomial(x, degree) for x in years], y, exact)


def test_the_advice_to_scale_works():
    years, y = [[float(year)] for year in range(2000, 2026)], [k * k % 7 for k in range(26)]
    with pytest.raises(SingularError, match="Scale the inputs"):
        normal_equations([polynomial(x, 7) for x in years], y)
    X = [polynomial(u, 7) for u in z_scores(years)(years)]
    _, fitted = exact_fit(design_rows(years, 7), y)
    assert (Matrix(X) @ Matrix.column(normal_equations(X, y))).flat() == pytest.approx(fitted)


@pytest.mark.parametrize("kind", [int, float, F])
def test_a_column_that_is_the_difference_of_two_is_refused(kind):
    X = [[1, 94, 96, 2], [1, 370, 373, 3], [1, 754, 759, 5], [1, 258, 262, 4]]
    with pytest.raises(SingularError, match="column 4"):
        normal_equations([list(map(kind, x)) for x in X], [1, 2, 4, 3])


@pytest.mark.parametrize("unit", [1e-20, 1, -1e20])
def test_fahrenheit_beside_celsius_is_refused(unit):
    X = [[1, c, c * 1.8 + 32] for c in (3.1, 7.7, 12.3, 18.9, 21.4, 30.2)]
    with pytest.raises(SingularError, match=r"Rounding decides.*remove a column"):
        normal_equations(X, [unit * v for v in (4, 3, 8, 7, 12, 11)])


@pytest.mark.parametrize("seed", range(20))
def test_ordinary_data_is_not_refused(seed):
    rng = random.Random(seed)
    D, M = rng.choice([(1, 1), (1, 3), (2, 2), (4, 1)])
    low, unit = rng.choice([-5, 0, 20]), 10.0 ** rng.randint(-4, 4)
    inputs = [[unit * rng.uniform(low, low + 10) for _ in range(D)] for _ in range(15)]
    y = [x[0] / unit + rng.gauss(0, 1) for x in inputs]
    exact, _ = exact_fit(design_rows(inputs, M), y)
    assert digits(normal_equations([polynomial(x, M) for x in inputs], y), exact) >= 8


def test_a_coefficient_of_zero_is_no_reason_to_refuse():
    x = [k / 10 for k in range(12)]
    X = [polynomial([v], 3) for v in x]
    assert normal_equations(X, [0.3 + 0.7 * v for v in x]) == pytest.approx([0.3, 0.7, 0, 0])
    assert normal_equations(X, [0.0] * 12) == [0] * 4


def test_fahrenheit_beside_celsius_is_refused_even_if_the_residuals_round_to_zero():
    with pytest.raises(SingularError):
        normal_equations([[1, c, 1.8 * c + 32] for c in [0.1, 10.2, 20.3, 30.4]], [1, 3, 4, 8])


@pytest.mark.parametrize("unit", [2.0**-30, -(2.0**30)])
def test_columns_that_differ_only_in_their_last_digits_are_refused_in_floats(unit):
    def solved(gap, kind=float):
        return normal_equations([[kind(1), 1], [1, 1 + kind(gap)]], [0, kind(unit)])

    assert solved(2**-33) == [-unit * 2**33, unit * 2**33]
    assert solved(2**-40, F) == [-unit * 2**40, unit * 2**40]
    with pytest.raises(SingularError, match="Rounding decides"):
        solved(2**-40)
