"""On hostile data, a fit agrees with exact arithmetic or is refused."""

import itertools
import random
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minireg import Refusal, fit

from ..support import design_rows, exact_fit, hostile, streamed, worst_gap

WAYS = {
    "normal": fit,
    "unscaled": lambda *data, **options: fit(*data, scale=False, **options),
    "running": streamed,
    "gd": lambda X, y, degree, **options: fit(X, y, degree, solver="gd", **options),
}


def check(seed, way):
    """Whether the fit was accepted, having checked it if so."""
    X, y, degree, intercept = hostile(seed)
    if way == "gd":
        degree = min(degree, 2)
    try:
        model = WAYS[way](X, y, degree, intercept=intercept)
    except Refusal as refusal:
        assert refusal.remedies or "bounds" in refusal.cause
        return False
    exact = exact_fit(design_rows(X, degree, intercept), y)
    assert exact, "a singular problem was not refused"
    fitted, tolerance = model.predict(X), 1e-6
    assert worst_gap(fitted, exact[1], y) <= tolerance
    names = ["x1", "x2", "x3"] if X[0][1:] else ["x"]
    pasted = [eval(str(model)[4:], dict(zip(names, map(float, row)))) for row in X]
    assert worst_gap(pasted, map(Fraction, fitted), y) <= tolerance
    return True


@pytest.mark.parametrize("way", ["normal", "unscaled", "running"])
@settings(max_examples=80)
@given(seed=st.integers(0, 10**6))
def test_right_or_refused(way, seed):
    check(seed, way)


@pytest.mark.parametrize("way", WAYS)
def test_refusing_everything_would_not_pass(way):
    accepted = (seed for seed in range(40) if check(seed, way))
    assert len(list(itertools.islice(accepted, 6))) == 6


@pytest.mark.parametrize("m", [13, 14, 30, 3000])
@pytest.mark.parametrize("start", [0, 2000, 1.7e9])
@pytest.mark.parametrize("way", [fit, streamed])
def test_degree_12_on_even_points_is_never_refused(m, start, way):
    rng = random.Random(m)
    X, y = [[start + i] for i in range(m)], [rng.randint(-99, 99) for _ in range(m)]
    _, exact = exact_fit([[i**k for k in range(13)] for i in range(m)], y)
    assert worst_gap(way(X, y, 12).predict(X), exact, y) <= 1e-6


@pytest.mark.sweep
def test_a_dependent_column_is_found_however_many_rows_gather_rounding():
    levels = [(0.1, 0.7), (0.3, 0.2), (0.7, 0.9), (1.1, 0.4), (0.2, 0.3)]
    X = [(a, b, a / 3 + b / 7) for a, b in levels for _ in range(20_000)]
    with pytest.raises(ValueError, match=r"x3 is.* combination of x1, x2"):
        fit(X, range(len(X)))


@pytest.mark.parametrize(
    ("X", "y", "degree", "message"),
    [
        (range(4), [10**18 + i for i in range(4)], 1, "y varies only in its last digits"),
        (range(4), [1e15, 1e15 + 1, 1e15 + 1, 1e15 + 3], 1, "y varies only in its last digits"),
        ([1e200, 2e200, 3e200], [1, 4, 9], 2, r"coefficient of x\^2 is too large or too small"),
        ([1e-200, 2e-200, 3e-200], [1, 4, 9], 2, r"coefficient of x\^2 is too large or too small"),
        (range(3), [0, 5e-324, 2e-323], 1, "too large or too small"),
    ],
)
def test_what_floats_cannot_hold_is_refused(X, y, degree, message):
    with pytest.raises(ValueError, match=message):
        fit(X, y, degree)


@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_r_squared_survives_squares_that_floats_cannot_hold(unit):
    X, y = [0, 1, 2], [0, 2 * unit, unit]  # by hand: SSE = 3/2 and SST = 2
    assert fit(X, y).score(X, y) == pytest.approx(0.25)


FOLLOW = {
    "exact": lambda X, y, options: ([map(Fraction, x) for x in X], map(Fraction, y), options),
    "scale": lambda X, y, options: (X, y, options | {"scale": True}),
    "ridge": lambda X, y, options: (X, y, options | {"ridge": 0.01}),
}


@pytest.mark.parametrize("scale", [True, False])
@pytest.mark.sweep
def test_advice_does_not_lead_to_another_refusal(scale):
    followed = 0
    for seed in range(150):
        X, y, degree, intercept = hostile(seed)
        options = {"degree": degree, "intercept": intercept, "scale": scale}
        try:
            fit(X, y, **options)
        except Refusal as refusal:
            for option, _ in refusal.remedies:
                if option in FOLLOW and (option != "exact" or degree <= 12):  # or it takes minutes
                    rows, targets, changed = FOLLOW[option](X, y, options)
                    followed += bool(fit(list(map(list, rows)), list(targets), **changed))
    assert followed > 20
