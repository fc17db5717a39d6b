"""`fit` and `Model`, as a caller meets them."""

import decimal
import json
import math
import pickle
import random
import shutil
import subprocess
import sys
import tracemalloc
from fractions import Fraction as F
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from minireg import Fourier, Model, Refusal, choose_degree, choose_ridge, fit
from minireg.elimination import SingularError
from minireg.tools import plot
from minireg.tools.explain import explain
from minireg.tools.export import export

from ..strategies import points, small
from ..support import ROOT, close, design_rows, exact_fit, streamed, worst_gap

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
    "B60": "Degree 8 on 30 columns has 48903492 terms. The limit is 1000",
}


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


@pytest.mark.parametrize("degree", [1, 3, 9])
def test_a_long_table_loses_no_digits_that_matter(degree):
    x = [i * 37 % 2503 / 16 for i in range(2500)]
    y = [math.sin(value / 30) + i % 7 / 10 for i, value in enumerate(x)]
    _, exact = exact_fit(design_rows([[value] for value in x], degree), y)
    assert worst_gap(fit(x, y, degree).predict(x), exact, y) < 1e-11


@settings(max_examples=60)
@given(st.integers(0, 10**6))
def test_the_coefficients_are_the_exact_ones_rounded_in_any_row_order(seed):
    rng = random.Random(seed)
    D, degree, intercept = rng.randint(1, 3), rng.randint(1, 3), rng.random() < 0.8
    frames = [(rng.choice([0, 5, 2000]), 10 ** rng.uniform(-1, 3)) for _ in range(D)]
    X = [[rng.gauss(mean * unit / 100, unit) for mean, unit in frames] for _ in range(30)]
    rows = [(x, round(rng.gauss(sum(x), 1), rng.choice([2, 17]))) for x in X]
    b, _ = exact_fit(design_rows(X, degree, intercept), [y for _, y in rows])
    for way in (fit, streamed):
        rng.shuffle(rows)
        assert way(*zip(*rows), degree, intercept=intercept).coefficients == list(map(float, b))


def test_simple_answers_are_simple():
    assert fit([0, 1, 2, 3], [1, 6, 17, 34], 2).coefficients == [1.0, 2.0, 3.0]
    assert fit(range(7), [x**3 for x in range(7)], 4).coefficients == [0, 0, 0, 1, 0]
    assert fit(range(3), [-1.7e308, 0, 1.7e308]).coefficients == [-1.7e308, 1.7e308]


def test_integers_beyond_floats_lose_nothing():
    x = [10**18 + 100 * i for i in range(9)]
    model = fit(x, range(9))
    assert (model.coefficients, model.predict(x)) == ([-1e16, 0.01], close(range(9)))
    assert [eval(str(model)[4:], {"x": value}) for value in x] == close(range(9))


def test_celsius_beside_fahrenheit_in_floats_is_refused():
    X = [(c / 7, c / 7 * 1.8 + 32) for c in range(20)]
    with pytest.raises(SingularError, match="x2 is, but for rounding, a linear combination of x1"):
        fit(X, [c % 3 for c in range(20)])


@pytest.mark.sweep
def test_memory_does_not_grow_with_rows_times_terms():
    def peak(m):
        X = [[i % 13, i % 17, i % 19] for i in range(m)]
        tracemalloc.start()
        fit(X, [1] * m, 4)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert (peak(6000) - peak(2000)) / 4000 < 100  # bytes a row, where 35 terms would take 280


def test_a_model_can_be_called():
    curve, plane = fit(range(4), [1, 6, 17, 34], 2), fit([[1, 2], [2, 1], [3, 5]], [9, 8, 22])
    assert [curve(4), curve(4.0), curve([4]), plane(4, 3), plane([4, 3])] == close(
        [57] * 3 + [18] * 2
    )
    for bad in (math.nan, 1e200, 10**400, "4", None, [1, 2]):
        with pytest.raises(Refusal):
            curve(bad)


def test_a_number_of_another_type_is_refused():
    with pytest.raises(Refusal, match="not a number"):
        fit([1, 2, 3], [pytest.importorskip("mpmath").mpf(2), 4, 7])


def test_a_coefficient_far_smaller_than_its_neighbours_is_rounded_once():
    X = [[10**8, 1], [5, 10**7], [1, 5], [6, 0], [4, 7], [8, 3], [1, 3]]
    y = [3 * 10**8, 5, 8, 6, 0, 6, 2]
    b = fit(X, y, 2).coefficients
    assert b == list(map(float, exact_fit(design_rows(X, 2), y)[0])) and b[1] == 2.414633538070544


def test_a_tie_between_two_floats_goes_to_the_even_one():
    for odd, even in (1, 0), (3, 4):
        assert fit([0, 3], [0, 3 * (2**53 + odd)]).coefficients == [0, 2**53 + even]


def test_the_callers_decimal_context_changes_nothing():
    def work():
        X, y = [decimal.Decimal(k) for k in ("0.1234", "1.5", "2.25", "4", "7")], [3, 1, 4, 1, 5.5]
        model = fit(X, y, 2)
        shown = [model, model.summary(), model.interval(X), choose_degree(X, y), model.score(X, y)]
        shown += [
            choose_ridge(X, y),
            streamed([[x] for x in X], y, 1),
            fit(X, y, solver="gd").history[-1],
        ]
        shown += [plot(model, X, y, sigma=X).svg, explain(X, y, stats=True), export(model, "c")]
        return str(shown), Model.restore(model.state()).coefficients

    expected = work()
    traps = [decimal.Inexact, decimal.Rounded, decimal.FloatOperation, decimal.Underflow]
    with decimal.localcontext(decimal.Context(2, traps=traps)):
        assert work() == expected


def test_a_model_can_be_pickled():
    model = fit([1, 2, 3], [4, 3, 8], solver="gd")
    twin = pickle.loads(pickle.dumps(model))
    assert (twin(5), twin.history) == (model(5), model.history)


def test_changing_what_a_model_shows_does_not_change_it():
    model = fit([[1, 2], [2, 1], [3, 5]], [9, 8, 22])
    model.weights[0] = model.coefficients[0] = 99
    assert (model(4, 3), str(model)) == (18, "y = 1 + 2*x1 + 3*x2")


def test_an_int_beyond_floats_keeps_its_last_digits_in_a_call():
    model = fit([-(2**60) - 4, -(2**60) + 4], [0, 8])
    assert [
        model(-(2**60) + 1),
        fit([-(2.0**60) - 2**40, -(2.0**60) + 2**40], [-(2**40), 2**40])(1 - 2**60),
    ] == [5, 1]


def test_a_small_but_real_sse_is_not_taken_for_zero():
    tiny = fit([-1, 0, 0, 1], [-1 / 3, 2.0**-130, -(2.0**-130), 1 / 3]).summary().residual_sd
    assert tiny == 2.0**-130


@pytest.mark.parametrize("kind", [F, decimal.Decimal])
def test_an_exact_input_is_centred_before_it_is_rounded(kind):
    model = fit([10**15, 10**15 + 2], [0.0, 2.0])
    assert model.predict([kind("1000000000000000.01")]) == pytest.approx([0.01], rel=1e-9)
    assert fit([F(0), 2], [0, 2])(0.1) == F(0.1)


def test_r_squared_is_undefined_only_if_y_is_constant():
    X = [[5, 1], [5, 2], [5, 4]]
    assert fit(X, [1, 2, 4], ridge=0.5).score(X, [1, 2, 4]) > 0
    assert fit([5, 5, 5], [1, 2, 4], 0).summary().r2 == 0
    assert fit([1, 2, 4], [5, 5, 5]).summary().r2 is None


def test_every_input_may_be_an_indicator():
    assert fit([0, 1, 1], [3, 5, 5], 2, indicators=[0]).coefficients == [3, 2]


def test_validation_in_fractions_keeps_the_least_error():
    tiny = F(1, 10**40)
    splits = [([0, 1], [2])]
    assert choose_degree([0, 1, 2], [0, 1, 2 + tiny], [1], splits=splits).validation == {1: tiny**2}


def test_a_refusal_is_pickled_in_a_copy_under_another_name(tmp_path):
    shutil.copytree(ROOT / "minireg", tmp_path / "app" / "curves")
    program = """import pickle, app.curves as c
copy = pickle.loads(pickle.dumps(c.NoUniqueFit("No.", "add rows")))
print(type(copy) is c.NoUniqueFit, copy)"""
    run = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True)
    assert run.stdout.split() == [b"True", b"No.", b"Add", b"rows."], run.stderr
