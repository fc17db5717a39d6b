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
from minireg.further.ridge import ridge_equations
from minireg.further.standard_errors import interval, inverse, vif
from minireg.further.testing import sums_of_squares
from minireg.further.weights import locally_weighted, weighted_equations
from minireg.least_squares import normal_equations
from minireg.scaling import z_scores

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
@given(temperatures(), st.sampled_from(["float64", "float32"]))
def test_a_column_that_follows_from_another_is_refused(name, rows, kind):
    numpy, (celsius, y) = pytest.importorskip("numpy"), rows
    X = [[1, c, c * 1.8 + 32] for c in celsius]
    for form in (numpy.array(X, kind), list(numpy.array(X, kind)), X):
        with pytest.raises(ValueError, match=r"[Cc]olumn [23]|samples have a fit"):
            answer(name, X, y, lambda _, form=form: form)


@pytest.mark.parametrize("M", [1, 2])
@pytest.mark.parametrize("is_scaled", [False, True])
def test_rows_that_are_made_from_float32_are_no_surer_than_it(M, is_scaled):
    numpy = pytest.importorskip("numpy")

    def fitted(rows, y):
        inputs = numpy.array(rows, "float32")
        inputs = z_scores(inputs)(inputs) if is_scaled else inputs
        X = [polynomial(x, M) for x in inputs]
        return [hypothesis(x, normal_equations(X, y)) for x in X]

    celsius, y = [10.1, 20.3, 30.7, 15.9, 25.2, 3.3, 41.9], [1, 3, 4, 2, 2, 0, 6]
    with pytest.raises(SingularError, match="column 3"):
        fitted([[c, c * 1.8 + 32] for c in celsius], y)
    assert fitted([[c, v] for c, v in zip(celsius, [5, 1, 7, 2, 9, 4, 4])], celsius) == (
        pytest.approx(celsius, rel=1e-5)
    )


@every_lesson
@settings(max_examples=4)
@given(temperatures(), st.integers(0, 5), st.sampled_from([None, math.nan, -math.inf, "7"]))
def test_what_is_no_number_is_refused_by_its_place(name, rows, i, bad):
    X, y = [[1, c] for c in rows[0]], rows[1]

    def spoilt(rows):
        return [[*x[:-1], bad] if k == i else x for k, x in enumerate(rows)]

    with pytest.raises(ValueError, match=rf"X\w*\[{i}\]\[[01]\] is {bad!r}"):
        answer(name, X, y, spoilt)
    if "y" in inspect.signature(LESSONS[name]).parameters:
        with pytest.raises(ValueError, match=rf"y\[{i}\] is {bad!r}"):
            answer(name, X, [*y[:i], bad, *y[i + 1 :]])


@every_lesson
def test_masks_labels_and_misshapen_rows_are_refused(name):
    numpy, pandas, polars = map(pytest.importorskip, ("numpy", "pandas", "polars"))
    X, y = [[1, 1, 4], [1, 2, 3], [1, 3, -999], [1, 4, 7], [1, 5, 2]], [3, 5, 6, 9, 11]
    for form, words in (
        (lambda rows: numpy.ma.masked_equal(rows, -999), r"\[2\]\[[12]\] is None.*masked"),
        (pandas.DataFrame, "has labels. Use fit"),
        (lambda rows: polars.DataFrame(rows, orient="row"), "has labels. Use fit"),
        (lambda rows: [], "has 0 values"),
        (lambda rows: [*rows[:4], [1]], r"\[4\] is not as long"),
    ):
        with pytest.raises(ValueError, match=words):
            answer(name, X, y, form)
    if "y" in inspect.signature(LESSONS[name]).parameters:
        with pytest.raises(ValueError, match=r"y has labels.*y\.to_numpy"):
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


@pytest.mark.parametrize("kind", ["float64", "float32"])
def test_degree_9_on_ten_points_is_answered(kind):
    inputs = pytest.importorskip("numpy").array([[k / 9] for k in range(10)], kind)
    X, y = [polynomial(x, 9) for x in inputs], [math.sin(k) for k in range(10)]
    assert normal_equations(X, y) == list(map(float, exact_fit(X, y)[0]))


@pytest.mark.parametrize("kind, first", [("float32", 2000), ("float16", 1)])
def test_a_line_in_narrow_floats_is_answered(kind, first):
    X = pytest.importorskip("numpy").array([[1, first + k] for k in range(26)], kind)
    assert normal_equations(X, range(0, 52, 2)) == [-2 * first, 2]


def test_a_system_that_is_singular_as_typed_is_refused_and_one_of_ints_is_exact():
    for work in (lambda A: solve(A, [1, 2]), inverse):
        with pytest.raises(SingularError, match="column 2"):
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
        with pytest.raises(SingularError, match="column 3"):
            work()


@cases(
    "work, message",
    masked=(
        lambda np: line(range(5), np.ma.masked_equal([3, 5, -9, 9, 11], -9)),
        r"y\[2\] is None",
    ),
    frame=(
        lambda np: z_scores([[1, 2], [3, 5]])(pytest.importorskip("pandas").DataFrame([[1, 2]])),
        "labels",
    ),
    lengths=(lambda np: mse([1, 2], [1]), "y has 2 values, but the length of y_hat is 1"),
    coefficients=(lambda np: hypothesis([1, 2], [1, 2, 3]), "length of b is 3"),
    rows_for_a_row=(lambda np: polynomial([[1, 2], [3, 4]], 2), r"x\[0\] has 2 values"),
    a_set=(lambda np: mse({1, 2}, [1, 2]), "must be a number"),
    in_bytes=(lambda np: mse([b"1"], [1]), r"y\[0\] is b'1'"),
    long_doubles=(lambda np: mse(np.ones(2, np.longdouble), [1, 2]), "such as a float"),
    two_inputs=(lambda np: Fourier(1, 12)([1, 2]), "one input, not 2"),
    in_place=(lambda np: list(eliminate([[1, math.nan]])), r"rows\[0\]\[1\] is nan"),
    no_ones=(lambda np: sums_of_squares([1, 2, 3], [10, 10, 11]), "column of ones"),
    t_star=(lambda np: interval([[1], [1]], [1, 2], [1], -2), "0 or more, not -2"),
    no_such_column=(lambda np: vif([[1, 2], [1, 3]], 2), "needs a column 2"),
)
def test_a_slip_is_named(work, message):
    with pytest.raises(ValueError, match=message):
        work(pytest.importorskip("numpy"))
