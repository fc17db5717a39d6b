"""The printed equation."""

import math
from fractions import Fraction as F

import pytest

from minireg import Fourier, fit
from minireg.engine import (
    decimal,
    identifiers,
    with_weights,
    written_sum,
)
from minireg.tools.equations import coefficient_rows, in_u

from ..support import cases, design_rows, exact_fit


@pytest.mark.parametrize("kind", [float, F])
@pytest.mark.parametrize(("start", "step"), [(2015, 1), (1_700_000_000, 60), (-3, 1)])
def test_a_pasted_equation_gives_the_predictions(kind, start, step):
    X, y = [kind(start + step * i) for i in range(8)], [5, 7, 6, 9, 14, 13, 20, 31]
    model = fit(X, y, 3)
    pasted = [eval(str(model)[4:], {"x": float(x)}) for x in X]
    assert pasted == pytest.approx(exact_fit(design_rows([[x] for x in X], 3), y)[1], abs=26e-6)


@pytest.mark.parametrize("name", ["a+b", "1", "2*x", "lambda", "pi"])
def test_a_name_cannot_change_the_meaning(name):
    model = fit(range(4), [1, 6, 17, 34], 2, names=[name])
    [variable] = compile(str(model)[4:], "", "eval").co_names
    assert eval(str(model)[4:], {variable: 4}) == 57
    assert len(set(model.terms)) == 3 and model.terms[2] in (f"({name})^2", f"{name}^2")


def test_the_names_of_an_equation():
    model = fit([[1, 2], [2, 1], [3, 5]], [9, 8, 22], names=["a.b", "c"])
    assert model.equation() == "y = 1 + 2*a_b + 3*c"
    assert model.equation(target="self.y") == "self.y = 1 + 2*a_b + 3*c"
    assert model.equation(["row[0]", "row[1]"], "f(x)") == "f_x = 1 + 2*row[0] + 3*row[1]"
    assert model.equation(["t.u", "t.u"]) == "y = 1 + 2*t_u + 3*t_u_"


def test_a_number_has_as_many_digits_as_the_predictions_need():
    assert str(fit([0, 3], [0, 1])) == "y = 0.3333333*x"
    assert str(fit([0, 3], [F(1, 7), -1])) == "y = 1/7 - 8/21*x"
    assert (str(fit([0, 1], [-1, -1])), str(fit([0, 1], [0, 0]))) == ("y = -1", "y = 0")
    assert str(fit([0, 1], [1e-10, 1])) == "y = 1e-10 + 1*x"  # small, but more than dust
    assert str(fit([0, 1], [1e-14, 1])) == "y = 1*x"
    assert [decimal(F(10) ** k / 3, 3) for k in (400, 2, -400)] == [
        "3.33e+399",
        "33.3",
        "3.33e-401",
    ]


def test_far_from_zero_the_equation_is_centred():
    for centre, text in (10**12, " - 1000000000000"), (-(10**12) - 0.5, " + 1000000000000.5"):
        model = fit([centre - 2, centre, centre + 2], [2, 1, 6], 2)
        assert str(model) == f"y = 1 + 2*((x{text})/2) + 3*((x{text})/2)**2"
    model = fit([F(10**18 + i) for i in (-1, 0, 1)], [-1, F(1, 2), 2])
    exact, _, note = str(model).partition("  # ")
    assert exact == "y = (1/2)*1 + (3/2)*(x - 1000000000000000000)" and "fractions only" in note


@pytest.mark.parametrize("eps", [2.0**-23, 2.0**-52])
def test_what_narrower_floats_can_hold(eps):
    """Rounding x by ε/2 of its size must move ŷ by no more than 10⁻⁶ of its range, or 8192ε."""
    limit = 2 * max(1e-6, 8192 * eps) / eps  # of x over its range, for a line
    for share, holds in (0.9, True), (1.1, False):
        centre = round(6 * share * limit)
        assert fit([centre - 3, centre + 3], [-5, 5]).formulas.holds_in(eps) == holds
    for share, holds in (0.01, True), (1, False):
        x = [round(share * limit * 8) + i for i in range(8)]
        waves = fit(x, [0, 1, 0, -1, 0, 1, 0.5, -1], features=Fourier(2, 8))
        assert waves.formulas.holds_in(eps) == holds


@pytest.mark.parametrize("period", [7, 2.5])
def test_far_from_zero_a_pasted_wave_keeps_its_phase(period):
    x, y = [10**14 + i for i in range(9)], [3, 1, 4, 1, 5, 9, 2, 6, 5]
    model = fit(x, y, features=Fourier(2, period))
    pasted = [eval(str(model)[4:], vars(math) | {"x": value}) for value in x]
    assert pasted == pytest.approx(model.predict(x), abs=8e-6)


def test_terms_are_bracketed_only_beside_others():
    model = fit([[1, 2], [2, 1], [3, 5]], [9, 8, 22], 2, ridge=1, names=["a+b", "m²"])
    assert model.terms == ["1", "a+b", "m²", "(a+b)^2", "(a+b)*m²", "m²^2"]


def test_a_name_starts_as_python_allows():
    """An accent may stand within a name, but not first."""
    assert identifiers(["\u0301a", "9", "", "if"]) == ["x_\u0301a", "x_9", "x_", "if_"]


def test_a_whole_centre_is_taken_off_an_int_before_it_is_rounded():
    start = 2**60
    model = fit([float(start + 2**30 * k) for k in (-1, 1)], [-(2**30), 2**30])
    assert model.predict([start + 1]) == [1]


@cases(
    "value, text",
    six_digits=(2 / 3, "0.666667"),
    minus_zero=(-0.0, "0"),
    zero=(F(0), "0"),
    small=(F(2, 10**300), "2e-300"),
    smaller=(F(-1, 2 * 10**300), "-5.00000e-301"),
    large=(F(10**300, 2), "5e+299"),
    larger=(F(2 * 10**300), "2.00000e+300"),
)
def test_a_number_as_text(value, text):
    assert decimal(value) == text


@cases(
    "b, peak, most, text",  # y's range is 4·10⁶, so each of two terms may be off by 1
    dust=([0.9e-6, 1], 1, 12, "1*x"),
    not_dust=([1.1e-6, 1], 1, 12, "1.1e-06 + 1*x"),
    dust_at_its_peak=([1, 1.0], 0.9e-6, 12, "1"),
    within_its_share=([1234560.9, 0], 1, 12, "1.23456e+06"),
    past_its_share=([1234561.2, 0], 1, 12, "1234561"),
    six_at_least=([1.23456789, 0], 1, 12, "1.23457"),
    twelve_digits=([0, 1 / 3], 10**12, 12, "0.333333333333*x"),
    thirteen=([0, 1 / 3], 10**13, 12, ""),
    sixteen=([0, 1 / 3], 10**30, 17, "0.3333333333333333*x"),
    seventeen=([0, 0.1 + 0.2], 10**30, 17, "0.30000000000000004*x"),
    short_fraction=([F(1, 10**12 - 1), 0], 1, 12, "1/999999999999"),
    long_fraction=([F(1, 10**12), 0], 1, 12, "1e-12"),
    never_seen=([0, F(10**12 + 3, 10**6)], 0, 12, "1e+06*x"),
)
def test_each_term_has_the_digits_that_its_share_of_the_error_needs(b, peak, most, text):
    assert written_sum(b, ["1", "x"], [1, peak], 4, most) == text


@pytest.mark.parametrize("share", [0.99, 1.01])
def test_an_equation_is_centred_once_eight_roundings_of_its_terms_would_show(share):
    start = round(share * 1e-6 * 2**52 / 8 / 2)  # the terms are −start and x, and y's range is 1
    assert ("(x - " in str(fit([start, start + 1], [0, 1]))) == (share > 1)


def test_a_centred_equation_in_fractions_stays_exact():
    model = fit([F(1, 3), F(4, 5)], [0, 1])
    assert model.formulas.scaled_inputs(["a+b"]) == ["((a+b - (17/30))/(7/30))"]
    assert fit([F(-4), 4], [0, 1]).formulas.scaled_inputs(["a+b"]) == ["((a+b)/4)"]


@cases(
    "last, period, wave",  # the plain form may cost a hundredth of the allowed error
    near=(0.98, 4, "sin(2*pi*x/4)"),
    far=(1.02, 4, "sin(2*pi*(x % 4)/4)"),
    fractional=(1.02, 2.5, "sin(2*pi*(x*2 % 5)/5)"),
)
def test_whole_periods_are_taken_off_only_where_it_matters(last, period, wave):
    last = round(last * period * 16e-8 / (7 * 2**-52 * 3))
    model = fit(range(last - 4, last + 1), [0, 0, 0, 0, 16], features=Fourier(1, period))
    assert str(with_weights(model, [0, 3, 0])) == f"y = 3*{wave}"


def test_a_sign_after_the_brackets_have_closed_is_outside_them():
    model = fit([1, 2, 4], [3, 1, 5], 2, names=["log(a)+b"])
    assert model.terms == ["1", "log(a)+b", "(log(a)+b)^2"]


def test_three_terms_share_the_allowed_error():
    """Each may be off by 6/(2·3) = 1."""
    for b, text in (1234560.9, "1.23456e+06"), (1234561.1, "1234561"):
        assert written_sum([b, 0, 0], ["1", "x", "z"], [1, 1, 1], 6) == text


def test_a_centred_table_defines_each_u_once():
    """y = 1 + 2·u1 + 3·u2 + 4·u1·u2, far from 0. An input called u1 keeps its name."""
    X = [[10**12 + 4 * i, 10**13 + j] for i in (-1, 0, 1) for j in (-1, 0, 1)]
    y = [1 + 2 * i + 3 * j + 4 * i * j for i in (-1, 0, 1) for j in (-1, 0, 1)]
    model = fit(X, y, 2)
    where = ["u1 = (a - 1000000000000)/4", "u2 = b - 10000000000000"]
    rows = [["1", "1"], ["u1", "2"], ["u2", "3"], ["u1^2", "0"], ["u1*u2", "4"], ["u2^2", "0"]]
    assert coefficient_rows(model, ["a", "b"]) == (where, rows)
    assert model.formulas.weighted_sum(in_u(model, ["u1", "b"])[1]) == "1 + 2*u1_ + 3*u2 + 4*u1_*u2"
    assert in_u(fit([-1, 1], [0, 2]), ["x"]) == (["u = x"], ["1", "u"])
    exact = fit(X, list(map(F, y)), 2)
    assert [term for term, _ in coefficient_rows(exact, ["a", "b"])[1]][:3] == ["1", "x1", "x2"]


@pytest.mark.parametrize("k", range(-1, 14))
@pytest.mark.parametrize("share", [0.95, 1.05])
def test_a_table_has_the_digits_that_a_ten_thousandth_of_the_range_needs(k, share):
    """The two terms reach about `start` each, and each may be off by 5 in its next digit."""
    start = F(share) * F(10) ** k
    model = fit([start + F(1, 7), start + F(8, 7)], [0.0, 1.0])
    needed = math.ceil(math.log10(5 * (2 * start + F(9, 7)) * 10**4))
    where, rows = coefficient_rows(model, ["x"])
    assert bool(where) == (needed > 15)
    assert where or rows[0][1] == f"{float(-start - F(1, 7)):.{max(needed, 10)}g}"
    summary = fit([start + F(1, 7), start + F(8, 7)], [0.0, 1.0], sigma=[1, 1]).summary()
    assert summary.rows()[1][1] == f"{float(-start - F(1, 7)):.{min(max(needed, 6), 17)}g}"
    assert ("Predict with the equation" in str(summary)) == (needed > 15)
