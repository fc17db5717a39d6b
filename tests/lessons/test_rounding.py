"""Every lesson is right or refused. The lessons are found, so that a new one cannot be missed."""

import inspect
import math
import pkgutil
import random
from collections.abc import Iterator
from fractions import Fraction as F
from importlib import import_module

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import minireg.further
from minireg import Fourier
from minireg.cost import hypothesis, mse
from minireg.cross_validation import leave_one_out
from minireg.elimination import SingularError, eliminate, solve
from minireg.features import polynomial
from minireg.further.line import line
from minireg.further.ridge import add_penalties, ridge_equations
from minireg.further.standard_errors import interval, inverse, quadratic_form, vif
from minireg.further.step_size import safe_alpha, step_by_sums
from minireg.further.testing import sums_of_squares
from minireg.further.weights import divide_rows, locally_weighted, weighted_equations
from minireg.least_squares import normal_equations
from minireg.scaling import Scaler, z_scores

from ..support import NIST, cases, exact_fit, read_nist, reference
from ..test_layout import LESSONS as PART_I

MODULES = PART_I.split() + [
    f"further.{m.name}" for m in pkgutil.iter_modules(minireg.further.__path__)
]
LESSONS = {
    name: function
    for module in map(import_module, [f"minireg.{name}" for name in MODULES])
    for name, function in vars(module).items()
    if inspect.isfunction(function) and function.__module__ == module.__name__
    if {"X", "X_big"} & set(inspect.signature(function).parameters)
}
# These need no unique b. Any other lesson must refuse a dependent column.
ANY_COLUMNS = {"cost", "cost_by_matrix", "gradient", "step_by_coefficient", "step_by_matrix"}
ANY_COLUMNS |= {"gradient_descent", "pick", "lasso", "epoch", "ridge_cost", "ridge_step"}
ANY_COLUMNS |= {"z_scores", "min_max", "divide_rows", "weighted_sums"}
SCALERS = {"z_scores", "min_max"}
every_lesson = pytest.mark.parametrize("name", LESSONS)
every_solver = pytest.mark.parametrize("name", sorted(LESSONS.keys() - ANY_COLUMNS))


def run(name, X, y, m, p, first_row):
    values = {"X": X, "X_big": X, "X_small": [[1]] * m, "y": y, "b": [0] * p, "j": p - 1}
    values |= {"psi": first_row, "at": first_row, "w": [2] * m, "sigma": [2] * m, "rows": [0]}
    values |= {"alpha": 0.001, "steps": 1, "sweeps": 1, "size": 2, "penalty": 1, "t_star": 2}
    values |= {"ridge": 0, "tau": 1e60, "splits": leave_one_out(m)[:2], "samples": [range(m)] * 2}
    wanted = inspect.signature(LESSONS[name]).parameters
    answer = LESSONS[name](**{key: values[key] for key in wanted if key in values})
    return list(answer) if isinstance(answer, Iterator) else answer


def answer(name, X, y, form=lambda rows: rows):
    rows = [x[1:] for x in X] if name in SCALERS else X
    return run(name, form(rows), y, len(X), len(X[0]), X[0])


def test_the_search_finds_the_lessons():
    assert len(LESSONS) >= 30 and {"normal_equations", "nested_f", "vif", *ANY_COLUMNS} <= set(
        LESSONS
    )


@st.composite
def temperatures(draw):
    """Celsius to one decimal, and targets that no line fits."""
    tenths = draw(st.lists(st.integers(-300, 500), min_size=6, max_size=9, unique=True))
    return [k / 10 for k in tenths], [math.sin(k) for k in tenths]


@every_solver
@settings(max_examples=6)
@given(temperatures())
def test_a_column_that_follows_from_another_is_refused(name, rows):
    numpy, (celsius, y) = pytest.importorskip("numpy"), rows
    X = [[1, c, c * 1.8 + 32] for c in celsius]
    for form in (numpy.array(X), list(numpy.array(X)), X):
        with pytest.raises(ValueError, match=r"[Cc]olumn|samples have a fit"):
            answer(name, X, y, lambda _, form=form: form)


def test_a_large_intercept_does_not_hide_slopes_that_rounding_decides():
    X = [[1, c * 1e20, c * 1e20 / 3] for c in (10.1, 20.3, 30.7, 15.9, 25.2)]
    with pytest.raises(SingularError, match="Scale the inputs"):
        normal_equations(X, [10**6 + v for v in (1, 3, 4, 2, 2)])


@pytest.mark.parametrize("last", range(41, 200, 5))
def test_one_rounded_entry_is_enough_to_refuse(last):
    X = [[1.0, c, c * 1.8 + 32] for c in (10.0, 20.0, 30.0, float(last))]
    with pytest.raises(SingularError):
        normal_equations(X, [1, 3, 4, 2])


@pytest.mark.parametrize("kind", [int, float])
def test_timestamps_in_milliseconds_are_exact(kind):
    start = 1_798_070_400_000
    X = [[1, kind(start + k)] for k in range(5)]
    assert normal_equations(X, [0.5 * k for k in range(5)]) == [-start / 2, 0.5]
    cubic = [polynomial([start + k], 3) for k in range(5)]
    assert normal_equations(cubic, [k**3 for k in range(5)])[2:] == [-3 * start, 1]


def spoilt(name, rows, i, bad):
    """Calls of the lesson with one entry of X, and then one of y, changed."""
    X, y = [[1, c] for c in rows[0]], rows[1]
    yield lambda: answer(name, X, y, lambda X: [*X[:i], [*X[i][:-1], bad], *X[i + 1 :]])
    if "y" in inspect.signature(LESSONS[name]).parameters:
        yield lambda: answer(name, X, [*y[:i], bad, *y[i + 1 :]])


@every_lesson
@settings(max_examples=4)
@given(temperatures(), st.integers(0, 5), st.sampled_from([None, "7", b"7"]))
def test_what_is_no_number_is_refused(name, rows, i, bad):
    for call in spoilt(name, rows, i, bad):
        with pytest.raises(ValueError, match="Use fit"):
            call()


@pytest.mark.parametrize("name", sorted(LESSONS.keys() - {"pick"}))
@settings(max_examples=4)
@given(temperatures(), st.integers(0, 5))
def test_a_nan_gives_nan_or_a_refusal(name, rows, i):
    for call in spoilt(name, rows, i, math.nan):
        try:
            result = repr(call())
        except ValueError as refusal:
            result = str(refusal).lower()
        assert "nan" in result


@pytest.mark.parametrize("name", sorted(LESSONS.keys() - SCALERS - {"leverage", "vif"}))
@pytest.mark.parametrize("m", [4, 6])
def test_one_y_is_needed_for_each_row(name, m):
    with pytest.raises(ValueError, match="Check the lengths"):
        answer(name, [[1, k] for k in range(5)], [k * k for k in range(m)])


@every_lesson
def test_masks_labels_float32_and_misshapen_rows_are_refused(name):
    numpy, pandas, polars = map(pytest.importorskip, ("numpy", "pandas", "polars"))
    X, y = [[1, 1, 4], [1, 2, 3], [1, 3, -999], [1, 4, 7], [1, 5, 2]], [3, 5, 6, 9, 11]
    for form, words in (
        (lambda rows: numpy.ma.masked_equal(rows, -999), "None is no int.*Use fit"),
        (lambda rows: numpy.array(rows, "float32"), "float64.*Use fit"),
        (pandas.DataFrame, "no DataFrame. Use fit"),
        (lambda rows: polars.DataFrame(rows, orient="row"), "no DataFrame. Use fit"),
        (lambda rows: [], "one or more rows"),
        (lambda rows: [*rows[:4], [1]], "all of one length"),
    ):
        with pytest.raises(ValueError, match=words):
            answer(name, X, y, form)
    if "y" in inspect.signature(LESSONS[name]).parameters:
        with pytest.raises(ValueError, match=r"no Series\. Use fit"):
            answer(name, X, pandas.Series(y))


def ordinary(kind):
    rng = random.Random(1)
    if kind == "years":
        return [polynomial([year], 3) for year in range(2000, 2026)]
    if kind == "unlike_rows":
        return [[1, 1e40, 3], *([1, rng.random(), rng.random()] for _ in range(8))]
    return [[1, rng.uniform(50, 150), rng.randint(1, 20) / 10] for _ in range(12)]


@every_lesson
@pytest.mark.parametrize("kind", ["years", "flats", "unlike_rows"])
def test_ordinary_rows_get_the_answer_of_exact_arithmetic(name, kind):
    X = ordinary(kind)
    y = [round(math.sin(i), 2) for i in range(len(X))]
    got = answer(name, X, y)
    if name not in ANY_COLUMNS:
        exact = answer(name, [list(map(F, x)) for x in X], list(map(F, y)))
        assert got == pytest.approx(exact, rel=1e-6)


@pytest.mark.parametrize("name", NIST)
def test_nist_is_answered(name):
    inputs, y, options, certified = read_nist(reference(f"nist/{name}.dat"), float)
    X = [polynomial(x, options["degree"])[not options["intercept"] :] for x in inputs]
    assert normal_equations(X, y) == pytest.approx(list(map(float, certified)), rel=1e-7)


def test_degree_9_on_ten_points_is_answered():
    X, y = [polynomial([k / 9], 9) for k in range(10)], [math.sin(k) for k in range(10)]
    assert normal_equations(X, y) == list(map(float, exact_fit(X, y)[0]))


def test_a_system_that_is_singular_as_typed_is_refused_and_one_of_ints_is_exact():
    for work in (lambda A: solve(A, [1, 2]), inverse):
        with pytest.raises(SingularError, match="Rounding decides"):
            work([[0.1, 0.3], [0.3, 0.9]])
    n = 10**9
    assert solve([[n + 1, n], [n, n - 1]], [1, 1]) == [1, -1]


def test_only_rows_that_weigh_can_tell_columns_apart():
    X = [[1, c, c * 1.8 + 32] for c in (10.1, 20.3, 30.7, 15.9, 25.2)] + [[1, 5, 5]]
    y = [1, 3, 4, 2, 2, 7]
    assert weighted_equations(X, y, [1] * 6) == list(map(float, exact_fit(X, y)[0]))
    for work in (
        lambda: weighted_equations(X, y, [1, 1, 1, 1, 1, 0]),
        lambda: locally_weighted(X, y, X[1], tau=4),
        lambda: ridge_equations(X[:5], y[:5], 1e-40),
    ):
        with pytest.raises(SingularError, match="Rounding decides"):
            work()


@cases(
    "work, message",
    masked=(
        lambda np: line(range(5), np.ma.masked_equal([3, 5, -9, 9, 11], -9)),
        "None is no int",
    ),
    frame=(
        lambda np: z_scores([[1, 2], [3, 5]])(pytest.importorskip("pandas").DataFrame([[1, 2]])),
        "no DataFrame",
    ),
    lengths=(lambda np: mse([1, 2], [1]), "length 2 and 1"),
    nothing=(lambda np: mse([], []), "length 0"),
    coefficients=(lambda np: hypothesis([1, 2], [1, 2, 3]), "length 3 and 2"),
    spreads=(lambda np: Scaler([10, 20], [2]), "length 2 and 1"),
    a_form=(lambda np: quadratic_form([1, 2], [[1, 0], [0, 1], [1, 1]]), "Check the lengths"),
    sums=(lambda np: step_by_sums([[1, 0], [0, 1]], [1], 2, [0, 0], 1), "Check the lengths"),
    more_sums=(lambda np: step_by_sums([[1, 0]], [1], 2, [0, 0], 1), "Check the lengths"),
    equations=(lambda np: solve([[1, 0], [0, 1]], [1, 2, 3]), "Check the lengths"),
    weights=(lambda np: weighted_equations([[1], [1]], [1, 2], [1, 1, 1]), "Check the lengths"),
    bars=(lambda np: divide_rows([[1], [1], [1]], [1, 2], [1, 1]), "Check the lengths"),
    penalties=(lambda np: add_penalties([[1, 0], [0, 1]], 2, [1]), "Check the lengths"),
    rows_for_a_row=(lambda np: polynomial([[1, 2], [3, 4]], 2), r"\[1, 2\] is no int"),
    a_set=(lambda np: mse({1, 2}, [1, 2]), "no set"),
    a_dict=(lambda np: mse({1: 5, 2: 6}, [1, 2]), "no dict"),
    long_doubles=(lambda np: mse(np.ones(2, np.longdouble), [1, 2]), "is no int, float64"),
    a_step=(lambda np: safe_alpha([[1, 0], [0, math.nan]], 2), "NaN"),
    a_wave=(lambda np: Fourier(1, 12)([math.inf]), "infinity"),
    tau=(lambda np: locally_weighted([[1, 1], [1, 2]], [1, 2], [1, 99], 0.1), "Raise tau"),
    rounding=(lambda np: z_scores([0.1 + 0.2, 0.3, 0.3]), "x1 is constant"),
    ones=(lambda np: z_scores([[1, 1], [1, 2]]), "ones after scaling"),
    two_inputs=(lambda np: Fourier(1, 12)([1, 2]), "one input, not 2"),
    in_place=(lambda np: list(eliminate(np.array([[1, 2]]))), "Give a list of rows"),
    no_ones=(lambda np: sums_of_squares([1, 2, 3], [10, 10, 11]), "column of ones"),
    t_star=(lambda np: interval([[1], [1]], [1, 2], [1], -2), "0 or more, not -2"),
    no_such_column=(lambda np: vif([[1, 2], [1, 3]], 2), "needs a column 2"),
)
def test_a_slip_is_named(work, message):
    with pytest.raises(ValueError, match=message):
        work(pytest.importorskip("numpy"))
