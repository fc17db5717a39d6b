"""A refusal names its cause, and offers just the remedies that apply."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minireg import Fourier, Refusal, choose_degree, fit

from ..support import cases, exact_fit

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
        "x10 is a linear combination of x1, x2, x3, x4, x5, x6, 3 more terms.",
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


def refusal_of(X, y=None, **options):
    with pytest.raises(Refusal) as refusal:
        fit(X, y or [i * i % 7 for i in range(len(X))], **options)
    return str(refusal.value)


@cases("D, end", six=(6, "x5, x6."), seven=(7, "x6, x7."), eight=(8, "x6, 2 more terms."))
def test_a_long_list_of_columns_is_cut_short(D, end):
    assert end in refusal_of([[*x[:D], sum(x[:D])] for x in SUMS])


@cases("share, named", small=(2**-15, "x1, x2."), dust=(2**-18, "of x1."))
def test_a_column_is_named_if_it_makes_up_a_hundred_thousandth(share, named):
    corners = [(a, b) for a in (-1, 1) for b in (-1, 1)] * 2
    assert named in refusal_of([(a, b, a + share * b) for a, b in corners])


@cases(
    "X, options, message",
    one_term=([0], {"intercept": False, "sample_weight": [1]}, "Column x is constant (0)"),
    one_row=([1], {}, "1 column has 2 terms, which need at least as many rows, but there is 1 row"),
    two_columns=([[1, 2]] * 2, {}, "Degree 1 on 2 columns has 3 terms"),
    own_map=([1], {"features": lambda x: [1, 2]}, "The feature map has 2 terms"),
    many=([1], {"degree": 10**18 - 2}, f"has {10**18 - 1} terms"),
    countless=([1], {"degree": 10**18 - 1}, "has countless terms"),
    exactly=([[1, 2], [2, 4], [4, 8]], {}, "x2 is a linear combination of x1. "),
    shifted=([[1, 3], [2, 5], [4, 9]], {}, "x2 is a linear combination of x1 and the intercept. "),
    zero=([[0, 1], [0, 2], [1, 0]] * 2, {"degree": 2, "intercept": False}, "x1^2 is a linear"),
    no_intercept=([2, 2, 2], {"degree": 2, "intercept": False}, "of x. Lower the degree or add"),
    unscaled=([1, 3] * 2, {"degree": 2, "scale": False}, "of x and the intercept. Lower the"),
    has_an_intercept=([3] * 3, {}, "Remove it (the intercept is already there) or add ridge"),
    more_ridge=([3] * 3, {"ridge": 1e-60, "scale": False}, "raise ridge"),
    weights=([1, 2], {"sample_weight": [1, -1]}, "sample_weight is -1 in row 2"),
    sigma=([1, 2], {"sigma": [1, -1]}, "sigma is -1 in row 2"),
    slow=([-1, 1], {"solver": "gd", "alpha": 1.2345e-9}, "1000000 steps at alpha=1.23e-09 (alpha"),
    rounded_advice=([-7, 7], {"solver": "gd", "alpha": 9, "scale": False}, "alpha=0.019 is safe"),
    rounded_advice_if_slow=(
        [-7, 7],
        {"solver": "gd", "alpha": 1e-12, "scale": False},
        "(alpha=0.019 is safe)",
    ),
)
def test_the_wording(X, options, message):
    assert message in refusal_of(X, **options)


def test_a_safe_step_that_is_too_slow_is_not_offered_again():
    assert "safe" not in refusal_of([2000, 2001, 2002], solver="gd", scale=False)


def test_trouble_in_y_is_said_beside_a_dependent_column():
    for top, also in (5.5e8, False), (5.7e8, True):  # where 8ε·y passes 10⁻⁶
        message = refusal_of([3, 3], [top, top + 1])
        assert message.endswith("values. Subtract a constant from y.") == also
        assert message.startswith("Column x is constant")


@cases("step, is_one_point", close=(1e-4, True), apart=(2e-4, False))
def test_rows_fall_at_one_point_of_a_period_if_their_angles_are_within_a_thousandth(
    step, is_one_point
):
    x = [3 / 8 + turn + sign * step for turn in range(3) for sign in (-1, 1)]
    assert ("same point" in refusal_of(x, features=Fourier(1, 1))) == is_one_point


def offers_fractions(X, **options):
    """y varies only in its last digits, which Fractions would cure."""
    with pytest.raises(Refusal, match="last digits") as refusal:
        fit(X, CLOCK[: len(X)], **options)
    return "exact" in dict(refusal.value.remedies)


@given(st.lists(st.lists(st.integers(-1, 2), min_size=3, max_size=3), min_size=4, max_size=4))
def test_fractions_are_offered_only_where_they_would_meet_no_zero_pivot(X):
    X = [[t, *x[1:]] for t, x in zip(CLOCK[::-1], X)]
    with pytest.raises(Refusal, match="x1 varies only in its last digits") as refusal:
        fit(X, range(4))
    is_sound = exact_fit([[1, *x] for x in X], [0] * 4) is not None
    assert ("exact" in dict(refusal.value.remedies)) == is_sound


@cases(
    "x, options, offered",
    floats=([1, 2, 4], {}, True),
    own_map=([1, 2, 4], {"features": lambda x: [1, x[0]]}, False),
    tied_but_for_ridge=([3, 3, 3], {"ridge": 1}, True),
    most_terms=([0, 1, -1], {"degree": 99, "ridge": 1}, True),
    too_many_terms=([0, 1, -1], {"degree": 100, "ridge": 1}, False),
    most_digits=([0, 1, 2**1000], {"degree": 4, "ridge": 1}, True),  # 20,000 bits on A's diagonal
    too_many_digits=([0, 1, 2**1001], {"degree": 5, "ridge": 1}, False),
)
def test_fractions_are_offered_only_where_they_would_finish(x, options, offered):
    assert offers_fractions(x, **options) == offered


def test_whole_floats_are_taken_as_exact_up_to_the_last_whole_number():
    assert fit([2.0**52 - k for k in (2, 1, 0)], [0, 1, 2]).coefficients == [2 - 2**52, 1]
    assert "last digits" in refusal_of([2.0**53 - k for k in (2, 1, 0)])
