"""fit, Model, choose_degree and RunningFit, as a caller meets them."""

import array
import copy
import json
import math
import pickle
import re
from decimal import Decimal
from fractions import Fraction as F
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from minireg import Fourier, Matrix, RunningFit, choose_degree, fit, monomials
from minireg.selection import hold_out, k_fold, leave_one_out

from .support import design_rows, exact_fit, worst_gap
from .test_right_or_refused import streamed

PITFALLS = json.loads(Path(__file__).with_name("pitfalls.json").read_text())
CAUSES = {
    "B01": "x2 is.* linear combination of x1 and the intercept",
    "B03": "x1 is constant.*intercept",
    "B04": r"x is constant \(0.1\)",
    "B05": "5 terms.* 3 rows",
    "B21": "y is missing in row 2",
    "B23": "y is NaN in row 2",
    "B25": "y in row 1 is the text '0.5'",
    "B32": "same point of the period 7",
    "B37": "diverges: J rose at step 1, so alpha=3 is too large",
    "B50": "X has 4 rows but y has 3",
    "B60": "Degree 8 on 30 columns has 48903492 terms, on 3 rows. The limit is 1000",
}
small = st.integers(-9, 9)
points = st.lists(st.tuples(small, small), min_size=6, max_size=12, unique_by=lambda p: p[0])


def close(values):
    return pytest.approx([float(F(value)) for value in values], rel=1e-8, abs=1e-9)


@pytest.mark.parametrize("case", PITFALLS, ids=lambda case: case["id"])
def test_pitfalls(case):
    X, y = case["X"], [math.nan if value == "NaN" else value for value in case["y"]]
    options = case["options"] | (
        {"features": Fourier(**case["fourier"])} if "fourier" in case else {}
    )
    if "error" in case:
        with pytest.raises(ValueError, match=CAUSES[case["id"]]):
            fit(X, y, **options)
        return
    model = fit(X, y, **options)
    for value, expected in zip(model.coefficients, map(F, case["coefficients"]), strict=True):
        assert value == pytest.approx(expected, rel=1e-8, abs=0 if expected else 1e-9)
    if "fitted" in case:
        assert model.predict(X) == close(case["fitted"])
        assert [model.score(X, y)] == ([None] if case["r2"] is None else close([case["r2"]]))
    assert model.predict(case.get("predict_at", [])) == close(case.get("predictions", []))


@settings(max_examples=30)
@given(points, st.integers(0, 2), st.sampled_from([0, 0.5]), st.booleans())
def test_the_two_solvers_and_the_stream_agree(points, degree, ridge, intercept):
    assume(degree or intercept)
    X, y = [[x] for x, _ in points], [t for _, t in points]
    options = {"ridge": ridge, "intercept": intercept}
    expected = pytest.approx(fit(X, y, degree, **options).coefficients, abs=1e-7)
    assert fit(X, y, degree, solver="gd", **options).coefficients == expected
    assert streamed(X, y, degree, **options).coefficients == expected


@given(st.lists(small, min_size=6, max_size=6), st.integers(-(10**9), 10**9))
def test_exact_polynomials_are_recovered(b, shift):
    X = [[F(i + shift), F(j, 3)] for i in range(3) for j in range(3)]
    y = [sum(map(F.__mul__, row, b)) for row in design_rows(X, 2)]
    for model in (fit(X, y, 2), streamed(X, y, 2)):
        assert model.coefficients == b
        assert {type(value) for value in model.coefficients + model.predict([[1, 2]])} == {F}


@given(points)
def test_training_error_never_rises_with_the_degree(points):
    X, y = [F(x) for x, _ in points], [t for _, t in points]
    training = choose_degree(X, y, range(4)).training
    assert training[0] >= training[1] >= training[2] >= training[3]


@settings(max_examples=20)
@given(points)
def test_validation_pools_squared_errors_over_unequal_folds(points):
    X, y = [[x] for x, _ in points], [t for _, t in points]
    choice = choose_degree(X, y, range(3), splits=k_fold(len(y), 4, seed=3))
    for M in range(3):
        rows, total = design_rows(X, M), 0
        for train, held in k_fold(len(y), 4, seed=3):
            b, _ = exact_fit([rows[i] for i in train], [y[i] for i in train])
            total += sum((y[i] - sum(map(F.__mul__, rows[i], b))) ** 2 for i in held)
        assert [choice.validation[M]] == close([total / len(y)])


def test_validation_with_seasons_indicators_and_ridge_equals_separate_fits():
    X, y = [[i % 2, i] for i in range(30)], [i * i % 11 for i in range(30)]
    options = {"features": Fourier(1, 7), "indicators": [0], "ridge": 0.1}
    [(train, held)] = splits = hold_out(30)
    choice = choose_degree(X, y, range(4), splits=splits, **options)
    for M in range(4):
        model = fit([X[i] for i in train], [y[i] for i in train], M, **options)
        errors = [(model.predict([X[i]])[0] - y[i]) ** 2 for i in held]
        assert choice.validation[M] == pytest.approx(sum(errors) / 6)


def test_splits_share_out_the_rows_by_seed():
    for splits in (k_fold(11, 3), leave_one_out(11)):
        splits = list(splits)
        assert sorted(i for _, held in splits for i in held) == list(range(11))
        assert all(sorted(train + held) == list(range(11)) for train, held in splits)
    assert hold_out(50, seed=1) == hold_out(50, seed=1) != hold_out(50, seed=2)
    assert len(hold_out(50, 0.3)[0][1]) == 15


def test_an_unsupported_degree_is_left_out_with_its_reason():
    choice = choose_degree([1, 2, 3] * 4, [1, 4, 9] * 4, range(12), splits=leave_one_out(12))
    assert (choice.degree, sorted(choice.validation)) == (2, [0, 1, 2])
    assert "4 distinct values of x, but there are only 3" in choice.skipped[3]
    assert "12 terms" in choice.skipped[11]


class Array:
    """As much of a numpy array or scalar as minireg relies on."""

    def __init__(self, values):
        self.values, self.shape = values, (len(values),) if isinstance(values, list) else ()

    def tolist(self):
        return self.values


@pytest.mark.parametrize(
    "X",
    [
        (1, 2, 3),
        range(1, 4),
        [(1,), range(2, 3), [3.0]],
        [Decimal(1), Decimal("2.0"), 3],
        array.array("f", [1, 2, 3]),
        Array([[1], [2], [3]]),
        [Array([1]), Array([2]), Array([3])],
        [Array(1), Array(2), Array(3)],
        Matrix([[1], [2], [3]]),
    ],
)
def test_any_sequence_of_numbers_will_do(X):
    model = fit(X, (Decimal("2.5"), 4.5, F(13, 2)))
    assert model.coefficients == close([0.5, 2])
    assert {type(value) for value in model.coefficients + model.predict(X)} == {float}


def test_inputs_are_left_alone():
    X, y = [[1, 2], [2, 1], [3, 5], [4, 3]], [9, 8, 22, 18]
    before = copy.deepcopy((X, y))
    fit(X, y, features=lambda row: [1, row.pop(), row.pop()]).predict(X)
    choose_degree(X, y)
    assert (X, y) == before


def test_trend_and_seasons():
    y = [3 + x * x / 10 + 2 * math.cos(math.pi * x / 3) for x in range(20)]
    model = fit(range(20), y, 2, features=Fourier(1, 6))
    assert model.terms == ["1", "x", "x^2", "sin(2*pi*x/6)", "cos(2*pi*x/6)"]
    assert model.coefficients == close([3, 0, 0.1, 0, 2])
    assert [eval(str(model)[4:], vars(math) | {"x": x}) for x in range(20)] == close(y)
    assert streamed([[x] for x in range(20)], y, 2, features=Fourier(1, 6)).coefficients == close(
        [3, 0, 0.1, 0, 2]
    )


def test_any_function_as_the_feature_map():
    model = fit([1, 2, 4], [5, 8, 11], features=lambda row: [1, math.log2(row[0])])
    assert (model.terms, model.coefficients) == (["1", "psi[1]"], close([5, 3]))
    assert model.predict([8]) == close([14])
    with pytest.raises(ValueError, match="fails on row 2"):
        model.predict([1, -1])
    # By hand, the centred x gives b1 = 4/(2 + 2λ), and the intercept is not charged.
    assert fit([-1, 1], [F(1), 5], features=lambda x: [1, x[0]], ridge=1).coefficients == [3, 1]


def test_indicators_are_not_raised_to_powers():
    X = [[flag, x] for flag in (0, 1) for x in range(3)]
    model = fit(X, [1 + 5 * flag + x * x for flag, x in X], 2, indicators=[0], names=["big", "t"])
    assert (model.terms, model.coefficients) == (["1", "big", "t", "t^2"], close([1, 5, 0, 1]))


@pytest.mark.parametrize("kind", [float, F])
@pytest.mark.parametrize(("start", "step"), [(2015, 1), (1_700_000_000, 60), (-3, 1)])
def test_a_pasted_equation_gives_the_predictions(kind, start, step):
    X, y = [kind(start + step * i) for i in range(8)], [5, 7, 6, 9, 14, 13, 20, 31]
    model = fit(X, y, 3)
    pasted = [eval(str(model)[4:], {"x": float(x)}) for x in X]
    assert pasted == pytest.approx(exact_fit(design_rows([[x] for x in X], 3), y)[1], abs=26e-6)


def test_divergence_names_a_step_that_works():
    X, y, options = [1, 2, 3, 4], [3, 7.1, 14.9, 31.2], {"solver": "gd", "scale": False}
    with pytest.raises(ValueError, match="J rose at step 1,") as refusal:
        fit(X, y, 2, alpha=0.1, steps=10**6, **options)
    alpha = float(re.search(r"alpha=(\S+) is safe", str(refusal.value))[1])
    expected, _ = exact_fit(design_rows([[x] for x in X], 2), y)
    assert fit(X, y, 2, alpha=alpha, **options).coefficients == pytest.approx(expected)


def test_stopping_short_never_passes_for_converged():
    years, y = [2000, 2001, 2002], [1, 2, 4]  # J is flat after a few steps, far from the optimum
    assert not fit(years, y, solver="gd", scale=False, steps=5000).converged
    assert fit(years, y, solver="gd", steps=200).converged
    assert not fit([[1, 1], [2, 2]], [1, 2], solver="gd", steps=200).converged
    for options in ({"scale": False}, {"alpha": 1e-12}, {"alpha": 2}):
        with pytest.raises(ValueError, match="will not converge"):
            fit(years, y, solver="gd", **options)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"degree": -1}, "degree must be a whole number"),
        ({"degree": 1.5}, "degree must be a whole number"),
        ({"degree": 10**9}, "1000000001 terms"),
        ({"degree": 10**9, "ridge": 1}, "limit is 1000 terms"),
        ({"degree": 0, "intercept": False}, "no terms"),
        ({"solver": "sgd"}, "'normal' or 'gd'"),
        ({"alpha": 0.1}, "belong to gradient descent"),
        ({"solver": "gd", "alpha": 0}, "alpha must be"),
        ({"solver": "gd", "steps": 10**9}, "limit is 1000000 steps"),
        ({"ridge": -1}, "ridge must be"),
        ({"ridge": math.nan}, "ridge must be"),
        ({"features": "cubic"}, "features must be"),
        ({"features": lambda x: 1}, "fails on row 1"),
        ({"features": lambda x: [1, math.sin(math.pi * x[0])]}, r"psi\[1\] is"),
        ({"features": Fourier(2, 4)}, "Harmonic 2 is aliased"),
        ({"names": ["a", "b"]}, "2 names for 1 inputs"),
        ({"indicators": [1]}, "indicators must be"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(ValueError, match=message):
        fit(range(8), [1, 4, 2, 8, 5, 7, 3, 6], **options)


@pytest.mark.parametrize(
    ("work", "message"),
    [
        (lambda: fit([], []), "empty"),
        (lambda: fit(5, [1]), "X must be a list"),
        (lambda: fit([[1, 2], [3]], [1, 2]), "Row 2 of X has 1 values"),
        (lambda: fit([[1], 2], [1, 2]), "Row 2 of X must be"),
        (lambda: fit([1, math.inf], [1, 2]), "x is infinite.* row 2"),
        (lambda: fit([1, 10**400], [1, 2]), "x is infinite.* row 2"),
        (lambda: fit([1, 2j], [1, 2]), "x in row 2 is 2j"),
        (lambda: fit([1, 2], [[1, 2], [3, 4]]), "one target"),
        (lambda: fit([1, 2], [1, 2]).predict([[1, 2]]), "rows of 1, but X has rows of 2"),
        (lambda: fit([1, 2, 3], [1, 4, 9], 2).predict([1, 1e200]), "row 2 overflows"),
        (lambda: fit([[1, 2]] * 5, range(5), features=Fourier(1, 2)), "one numeric input"),
        (lambda: fit([F(k, 10**3000) + 1 for k in range(9)] + [5], range(10), 9), "30000 digits"),
        (lambda: Fourier(10**9, 1), "limit is 499 harmonics"),
        (lambda: Fourier(1, 0), "period must be"),
        (lambda: monomials(30, 8), "too many terms"),
        (lambda: choose_degree([1], [1]), "2 folds need 2 rows"),
        (lambda: choose_degree([1, 2], [1, 2], range(10**9)), "between 1 and 1000 degrees"),
        (lambda: choose_degree([1, 2], [1, 2], [5]), "No degree can be validated"),
        (lambda: choose_degree([1, 2], [1e-200, 2e-200]), "squares of y"),
        (lambda: RunningFit(2), "bounds"),
        (lambda: RunningFit(2, (0, 1)), "Each .low, high."),
        (lambda: RunningFit(2, [(1, 1)]), "low below high"),
        (lambda: RunningFit(8, [(0, 1)] * 30), "48903492 terms"),
        (lambda: RunningFit(1, [(0, 1)]).model(), "0 rows"),
    ],
)
def test_bad_input_is_refused(work, message):
    with pytest.raises(ValueError, match=message):
        work()


@pytest.mark.parametrize(
    ("X", "degree", "features"),
    [
        ([[3]] * 4, 1, None),
        ([[1], [2]] * 3, 2, None),
        ([[1], [2]], 2, None),
        ([[k, 2 * k + 1] for k in range(5)], 1, None),
        ([[k] for k in range(8)], None, Fourier(2, 4)),
        ([[k] for k in range(0, 28, 7)], None, Fourier(1, 7)),
    ],
)
def test_a_stream_is_refused_in_the_same_words(X, degree, features):
    running = RunningFit(degree, [(0, 30)] * len(X[0]), features=features)
    for y, x in enumerate(X):
        running.add(x, y)
    with pytest.raises(ValueError) as batch:
        fit(X, range(len(X)), degree, features=features)
    with pytest.raises(ValueError) as stream:
        running.model()
    assert str(batch.value).split(" has ")[-1] == str(stream.value).split(" has ")[-1]


def test_a_bad_reading_spoils_nothing():
    running = RunningFit(1, [(0, 10)])
    for x in range(4):
        for bad in [
            ([math.nan], 1),
            ([1], math.inf),
            ([11], 1),
            ([1, 2], 1),
            (["1"], 1),
            (1, None),
            (1, 1e200),
        ]:
            with pytest.raises(ValueError, match=r"Skip|Give"):
                running.add(*bad)
        running.add(x, 1 + 2 * x)
    assert (running.m, running.model().coefficients) == (4, close([1, 2]))


def test_a_stream_does_not_grow():
    running, sizes = RunningFit(3, [(0, 1)]), []
    for count in (300, 3000):
        for i in range(count):
            running.add(i / count, math.sin(i))
        sizes.append(len(pickle.dumps(running)))
    assert sizes[0] == sizes[1]


@pytest.mark.parametrize("degree", [1, 3, 9])
def test_a_long_table_loses_no_digits_that_matter(degree):
    x = [i * 37 % 2503 / 16 for i in range(2500)]
    y = [math.sin(value / 30) + i % 7 / 10 for i, value in enumerate(x)]
    _, exact = exact_fit(design_rows([[value] for value in x], degree), y)
    assert worst_gap(fit(x, y, degree).predict(x), exact, y) < 1e-11
