"""Each limit and margin, tried just inside and just outside."""

import math
from decimal import Decimal
from fractions import Fraction as F

import pytest

from minireg import Fourier, Refusal, RunningFit, choose_degree, choose_ridge, fit
from minireg.engine import with_weights

from ..support import cases

EPS, SINGLE = 2.0**-52, 2.0**-23
X, Y = [1, 2, 3], [4, 3, 8]


def apart(share):
    """Each x is `share` times 16 of its own roundings from the mean, so a pivot is 256 of them."""
    middle = 2.0**46 * 4 / share + 0.5
    return [middle - 1, middle - 1, middle + 1, middle + 1]


@cases(
    "inside, outside, message",
    terms=(
        lambda: RunningFit(1, [(0, 1)] * 999),
        lambda: RunningFit(1, [(0, 1)] * 1000),
        "1001 terms",
    ),
    degrees=(
        lambda: choose_degree(X, Y, [0] * 1000),
        lambda: choose_degree(X, Y, [0] * 1001),
        "between 1 and 1000",
    ),
    degree=(
        lambda: fit(range(60), range(60), 51, ridge=1),
        lambda: fit(range(60), range(60), 51),
        "Above degree 50",
    ),
    degree_with_ridge=(
        lambda: fit([-1, 1], [0, 1], 250, solver="gd", steps=0),
        lambda: fit([-1, 1], [0, 1], 251, ridge=1),
        "limit is degree 250",
    ),
    exact_terms=(
        lambda: fit([[0] * 200], [1], ridge=1),
        lambda: fit([[0] * 200], [F(1)], ridge=1),
        "201 terms. In fractions the limit is 200",
    ),
    exact_work=(
        lambda: fit([-1, 0, 1], [F(1), 2, 4], 70, ridge=10**6),
        lambda: fit([-9, 0, 9], [F(1), 2, 4], 100, ridge=1),
        "would take too long",
    ),
    exact_digits=(
        lambda: fit([0, F(10**14_900)], [0, 1]),
        lambda: fit([0, F(10**15_100)], [0, 1]),
        "30000 digits",
    ),
    no_degrees=(lambda: choose_degree(X, Y, [0]), lambda: choose_degree(X, Y, []), "between"),
    low_level=(lambda: fit(X, Y).summary(0.001), lambda: fit(X, Y).summary(0), "between"),
    high_level=(lambda: fit(X, Y).summary(0.999), lambda: fit(X, Y).summary(1), "between"),
    small_option=(
        lambda: fit(X, Y, ridge=F(1, 10**300)),
        lambda: fit(X, Y, ridge=F(1, 10**400)),
        "0 or more and within",
    ),
    large_option=(
        lambda: fit(X, Y, ridge=10**308),
        lambda: fit(X, Y, ridge=10**309),
        r"not 10{29}\.$",
    ),
    zero_alpha=(
        lambda: fit(X, [F(4), 3, 8], solver="gd", steps=1, alpha=0.5, ridge=0),
        lambda: fit(X, [F(4), 3, 8], solver="gd", steps=1, alpha=0),
        "above 0",
    ),
    decimals=(
        lambda: fit([0, 1], [0, Decimal("1e308")]),
        lambda: fit([0, 1], [0, Decimal("2e308")]),
        "too large",
    ),
    pivot=(lambda: fit(apart(1.01), range(4)), lambda: fit(apart(0.99), range(4)), "last digits"),
    last_digits=(
        lambda: fit([0, 1], [2.2e9, 2.2e9 + 1], 0),  # 2ε·ŷ must be within 10⁻⁶
        lambda: fit([0, 1], [2.3e9, 2.3e9 + 1], 0),
        "y varies only in its last digits",
    ),
    smallest_coefficient=(
        lambda: fit([0, 1e150], [0, 1e-150]),
        lambda: fit([0, 1e150], [0, 1e-160]),
        "too small",
    ),
    squares_for_descent=(
        lambda: fit([-1, 1], [0, 1e150], solver="gd"),
        lambda: fit([-1, 1], [0, 1e153], solver="gd"),
        "for descent",
    ),
    small_squares_for_descent=(
        lambda: fit([-1, 1], [0, 1e-150], solver="gd"),
        lambda: fit([-1, 1], [0, 1e-153], solver="gd"),
        "for descent",
    ),
    squares_for_validation=(
        lambda: choose_degree(X, [1e150, 3e150, 2e150], [0]),
        lambda: choose_degree(X, [1e160, 3e160, 2e160], [0]),
        "squares of y",
    ),
)
def test_a_limit(inside, outside, message):
    inside()
    with pytest.raises(Refusal, match=message):
        outside()


@pytest.mark.parametrize("share", [0.99, 1.01])
def test_converged_is_half_the_allowed_error_over_the_length_of_the_peaks(share):
    """The peaks are 1 and 3, and the optimum is (4, 1)."""
    start = [4 + share * 6e-6 / 2 / math.sqrt(10), 1]
    model = fit([-3, 3], [1, 7], solver="gd", scale=False, steps=0, start=start)
    assert model.converged == (share < 1)


def test_the_ridges_that_are_tried_are_zero_and_powers_of_ten():
    tried = list(choose_ridge(X, Y).validation)
    assert tried == [0] + [float(F(10) ** k) for k in range(-8, 3)]
    assert list(choose_degree(range(20), [i % 3 for i in range(20)]).validation) == list(range(10))


@pytest.mark.parametrize("share", [0.99, 1.01])
@pytest.mark.parametrize("term", range(1, 7))
def test_narrow_floats_blur_a_wave_by_its_height_its_harmonic_and_its_turns(term, share):
    """Rounding x by ε/2 turns harmonic k by under 3.5·ε·k·x/P. ŷ may move by 8192ε of 16."""
    k = (term + 1) // 2
    last = round(share * (8192 * 16 - 2 * 3) / (3.5 * k * 3) * 11)
    model = fit(range(last - 10, last + 1), [0] * 10 + [16], features=Fourier(3, 11))
    wave = with_weights(model, [3 * (j == term) for j in range(7)])
    assert wave.formulas.holds_in(SINGLE) == (share < 1)
    assert wave.formulas.holds_in(SINGLE, as_ints=[0])


@pytest.mark.parametrize("share", [0.99, 1.01])
@cases("as_ints, roundings", plain=([], 2 + 10 / 2), as_int=([0], 2 + 1 / 2 / 2))
def test_narrow_floats_round_each_term_twice_and_blur_each_factor(as_ints, roundings, share):
    """The centre is 10 spreads from 0, and of that only the part below 1 need be rounded."""
    model = with_weights(fit([18, 22], [0, 16]), [0, share * 8192 * 16 / roundings])
    assert model.formulas.holds_in(SINGLE, as_ints) == (share < 1)


def test_a_decimal_far_below_any_float_is_zero():
    assert fit([0, 1], [Decimal("1e-999999999"), 2]).coefficients == [0, 2]


@pytest.mark.parametrize("k", [-600, 0, 601])
def test_a_deviation_may_be_the_root_of_a_number_that_no_float_can_hold(k):
    assert fit([0, 1], [-(2.0**k), 2.0**k], 0).summary().residual_sd == math.sqrt(2) * 2.0**k


@pytest.mark.parametrize("t", [2.0**-40, 2.0**-60])
def test_a_tiny_r_squared_is_not_lost(t):
    r2 = fit([-1, t / 2, 1], [0, 1, 0]).summary().r2
    assert r2 == pytest.approx(t * t / (12 + t * t), rel=1e-9, abs=0)


@pytest.mark.parametrize("degree", [250, 251])
def test_ridge_is_offered_only_up_to_its_own_limit_on_the_degree(degree):
    with pytest.raises(ValueError, match="Above degree 50") as caught:
        fit(range(300), range(300), degree)
    assert ("add ridge" in str(caught.value)) == (degree == 250)


@pytest.mark.parametrize("offset", [-1, 1])
def test_your_own_map_gets_a_long_int_whole_whichever_way_it_would_round(offset):
    x = [2**60 + offset * k for k in range(1, 5)]
    model = fit(x, [3, 5, 7, 9], features=lambda row: [1, abs(row[0] - 2**60)])
    assert model.coefficients == [1, 2]
