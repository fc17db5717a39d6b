"""Which terms a model has."""

import math
from contextlib import nullcontext
from fractions import Fraction as F

import pytest

from minireg import Fourier, fit

from ..support import cases, close, exact_fit, streamed, worst_gap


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


def bumps(row):
    return [math.exp(-((row[0] - k / 8) ** 2) / (2 * 0.3**2)) for k in range(9)]


@cases(
    "x, psi",
    nine_bumps=([i / 49 for i in range(50)], bumps),
    wavelengths=([4e-7 + 1e-8 * i for i in range(31)], lambda x: [1, x[0], x[0] ** 2]),
    raw_years=(range(2000, 2026), lambda x: [1, x[0], x[0] ** 2, x[0] ** 3]),
)
def test_an_ill_conditioned_map_of_your_own_fits(x, psi):
    y = [math.sin(6 * i / len(x)) for i in range(len(x))]
    b, fitted = exact_fit([psi([value]) for value in x], y)
    model = fit(x, y, features=psi)
    assert model.coefficients == list(map(float, b))
    assert worst_gap(model.predict(x), fitted, y) < 1e-6


def test_waves_on_integer_nanoseconds():
    t = [1_798_258_705_123_456_789 + 100 * i for i in range(40)]
    y = [3 + 2 * math.sin(2 * math.pi * (x % 1000) / 1000) for x in t]
    model = fit(t, y, features=Fourier(1, 1000))
    assert model.coefficients == close([3, 2, 0]) and model.predict(t) == close(y)
    assert [eval(str(model)[4:], vars(math) | {"x": x}) for x in t] == close(y)


def test_terms_of_your_own_can_be_named():
    options = {"features": lambda x: [1, x[0] + 1], "term_names": ["one", "x+1"]}
    model = fit([1, 2, 3], [7, 10, 13], **options)
    assert (model.terms, str(model)) == (["one", "x+1"], "y = 1 + 3*(x+1)")


def test_the_names_of_three_harmonics():
    terms = fit(range(9), range(9), features=Fourier(3, 9)).terms
    assert terms[1:] == [f"{wave}({k}*pi*x/9)" for k in (2, 4, 6) for wave in ("sin", "cos")]
    assert len(fit(range(9), range(9), features=Fourier(4, 9)).terms) == 9


def test_a_map_may_have_hundreds_of_terms():
    model = fit([0, 1], [3, 5], features=lambda x: [1, *x * 299], solver="gd", steps=0)
    assert model.coefficients == [0] * 300


def test_a_map_that_takes_only_certain_values_may_have_a_tiny_term():
    table = {1.0: 1e-20, 2.0: 3e-20}
    assert fit([1, 2], [1, 3], features=lambda x: [table[x[0]]]).coefficients == close([1e20])


@cases("far, harmonic", near=(1e10, 0), second_lost=(1.6e14, 2), both_lost=(3e14, 1))
def test_a_higher_harmonic_feels_the_rounding_of_x_sooner(far, harmonic):
    x, y = [far + 0.25 + k for k in range(7)], [3, 1, 4, 1, 5, 9, 2]
    with pytest.raises(ValueError, match=f"Harmonic {harmonic}") if harmonic else nullcontext():
        assert fit(x, y, features=Fourier(2, 7)).m == 7
