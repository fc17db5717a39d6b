"""A refusal names its cause, and offers just the remedies that apply."""

import math
from fractions import Fraction as F

import pytest

from minireg import Fourier, Refusal, choose_degree, fit
from minireg._engine.wide import check_exact_size, narrow, wide_arithmetic

from ..support import cases

SUMS = [[*x, sum(x)] for x in ([(i + 2) ** j % 101 for j in range(1, 10)] for i in range(14))]
CLOCK = [2.0**60 + 256 * i for i in range(6)]
THIRDS = [0.1, 0.1 + 2**-56, 0.7, 0.7 + 2**-53, 0.1, 0.7]


@cases(
    "X, options, cause, remedies",
    constant=([3] * 4, {}, "Column x is constant (3), so", [None, "ridge"]),
    zero=(
        [0] * 4,
        {"intercept": False},
        "constant (0), so no slope can be found. Remove it or",
        [None, "ridge"],
    ),
    last_digits=(CLOCK, {}, "x varies only in its last digits", [None, "exact"]),
    few_values=(
        [1, 2, 4] * 2,
        {"degree": 3},
        "x^3 needs 4 distinct values of x, but there are only 3.",
        ["degree", "ridge"],
    ),
    many_others=(
        SUMS,
        {},
        "x10 is a linear combination of x1, x2, x3, x4, x5, x6, 3 more terms and",
        [None, "ridge"],
    ),
    a_multiple=(
        [[1, 0, 2], [2, 1, 4], [5, 7, 10]],
        {"intercept": False},
        "x3 is a linear combination of x1.",
        [None, "ridge"],
    ),
    a_product=(
        [[0, 1], [0, 2], [0, 5], [1, 0], [2, 0], [7, 0]],
        {"degree": 2, "scale": False},
        "x1*x2 is ",
        ["degree", "ridge"],
    ),
    near_twins=(
        THIRDS,
        {"degree": 2},
        "x^2 is, but for rounding, a linear",
        ["degree", "ridge", "exact"],
    ),
    too_little_ridge=([3] * 4, {"ridge": 1e-60, "scale": False}, "constant (3)", [None, "ridge"]),
    same_phase=(
        [1, 8, 15, 22],
        {"features": Fourier(1, 7)},
        "same point of the period 7",
        ["period", None],
    ),
    first_harmonic=(
        range(6),
        {"features": Fourier(1, 2)},
        "Harmonic 1 is aliased",
        ["ridge", None],
    ),
    third_harmonic=(
        range(9),
        {"features": Fourier(3, 6)},
        "Harmonic 3 is aliased",
        ["features", "ridge", None],
    ),
    beside_a_flag=(
        [[i % 2, i] for i in range(9)],
        {"features": Fourier(2, 3), "indicators": [0]},
        "Harmonic 2 is",
        ["features", "ridge", None],
    ),
    beside_two_flags=(
        [[i % 2, i // 7, i] for i in range(14)],
        {"features": Fourier(3, 6), "indicators": [0, 1], "intercept": False},
        "Harmonic 3 is",
        ["features", "ridge", None],
    ),
    two_values=([1, 3] * 3, {"degree": 2}, "x^2 needs 3 distinct values", ["degree", "ridge"]),
    own_twins=(
        range(1, 6),
        {"features": lambda x: [1, x[0], 2 * x[0]]},
        "psi[2] is a linear combination of psi[1] and",
        [None, "ridge"],
    ),
    rounded_period=(
        [i * 0.1 + 1e5 for i in range(9)],
        {"features": Fourier(2, 0.4)},
        "Harmonic 2 is",
        ["features", "ridge", None],
    ),
    dust=(
        range(1, 6),
        {"features": lambda x: [1, math.sin(math.pi * x[0])]},
        "only the dust",
        [None, "ridge"],
    ),
    unscaled=(
        range(10**6, 10**6 + 6),
        {"degree": 3, "scale": False},
        "x^3",
        ["scale", "degree", "exact"],
    ),
    huge=([1e200, 2e200, 4e200], {"degree": 2}, "x^2 is too large or too small", [None, "exact"]),
    huge_descent=(
        [1e200, 2e200, 4e200],
        {"solver": "gd", "scale": False},
        "for descent",
        ["scale", None],
    ),
)
def test_the_cause_and_the_remedies(X, options, cause, remedies):
    with pytest.raises(Refusal) as refusal:
        fit(X, [i * i % 7 for i in range(len(X))], **options)
    assert cause in str(refusal.value)
    assert [option for option, _ in refusal.value.remedies] == remedies


def test_fractions_are_not_offered_where_they_would_meet_a_zero_pivot():
    with pytest.raises(Refusal, match="last digits") as refusal:
        fit([[t, i, 3 * i + 1] for i, t in enumerate([*CLOCK[1:], CLOCK[0]])], range(6))
    assert "exact" not in dict(refusal.value.remedies)


def test_descent_names_a_step_just_under_the_safe_one():
    # At x = ±1, XᵀX is m times the identity, so the safe step is 1.
    for alpha, message in (3, "step 1, so alpha=3 is too large; alpha=0.95 is"), (1e-9, "=0.95 is"):
        with pytest.raises(Refusal, match=message):
            fit([-1, 1], [1, 5], solver="gd", alpha=alpha)


@cases(
    "x, features, peaks",  # what each term's rounding is in proportion to
    whole=([96, 100, 101, 104], None, [1, 1]),
    rounded=([96.0, 100.5, 101.0, 104.0], None, [1, 104 / 4]),
    whole_period=([0, 1, 2, 3, 4, 9], Fourier(2, 7), [1] * 6),
    rounded_period=([1, 2, 3, 4, 5, 9], Fourier(2, 7.5), [1, 1, 7.4, 7.4, 13.8, 13.8]),
    rounded_phase=([1.0, 2.5, 3.0, 4.0, 5.0, 14.0], Fourier(2, 7), [1, 14 / 6.5, 13, 13, 25, 25]),
)
def test_rounding_is_judged_by_an_inputs_size_before_it_was_centred(x, features, peaks):
    """A wave's angle is about 6kx/P, so it takes on that many roundings."""
    model = fit(x, range(len(x)), 1, features=features, ridge=1)
    with wide_arithmetic():
        sizes = list(map(float, model.system().sizes()))
    assert sizes == pytest.approx([len(x) * peak**2 for peak in peaks])


def test_the_limit_on_exact_numbers_is_in_digits():
    check_exact_size([F(10**15_000), F(1, 10**15_000)], "")
    with pytest.raises(Refusal, match="30000 digits"):
        check_exact_size([F(10**15_100), F(1, 10**15_100)], "")


def test_narrowing_rounds_to_256_times_the_noise_and_overflows_with_its_sign():
    assert [narrow(F(n, 10), noise=2**-8) for n in (-16, -14, 4, 6, 27)] == [-2, -1, 0, 1, 3]
    assert [narrow(n, noise=4) for n in (500, 520, 1500, 1540)] == [0, 1024, 1024, 2048]
    assert (narrow(10**400), narrow(-(10**400))) == (math.inf, -math.inf)


@cases(
    "X, options, advice",
    powers=([1, 2], {"degree": 2}, "lower the degree"),
    inputs=([[1, 2], [3, 5]], {}, "use fewer features"),
    harmonics=([1, 2], {"features": Fourier(2, 7)}, "use fewer harmonics"),
    one_harmonic=([1, 2], {"features": Fourier(1, 7), "degree": 1}, "drop the Fourier terms"),
)
def test_too_few_rows_names_what_can_go(X, options, advice):
    for attempt in (fit, lambda X, y, degree=1, **more: choose_degree(X, y, [degree], **more)):
        with pytest.raises(Refusal, match="there are 2 rows") as refusal:
            attempt(X, [1, 2], **options)
        assert [words for _, words in refusal.value.remedies] == ["add rows", "add ridge", advice]


def test_a_whole_float_is_rounded_only_past_the_last_whole_number():
    for top, rounded in ((2.0**52, False), (2.0**54, True)):
        assert fit([0.0, top], [0, 1]).sums.rounded == [rounded, False]
