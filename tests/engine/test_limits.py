"""Each limit and margin, tried just inside and just outside."""

import math
from decimal import Decimal
from fractions import Fraction as F

import pytest
from minireg._engine import door
from minireg._engine.centred import holds_in
from minireg._engine.checks import amount
from minireg._engine.convergence import _hopeless
from minireg._engine.design import Design
from minireg._engine.finite import only_finite
from minireg._engine.scores import r_squared_and_rmse, sse
from minireg._engine.validation import _of_like_size
from minireg._engine.wide import root, wide_arithmetic
from minireg.accuracy import DependentColumn, condition, refine

from minireg import Fourier, Refusal, choose_degree, choose_ridge, fit

from ..support import cases

EPS, SINGLE = 2.0**-52, 2.0**-23
X, Y = [1, 2, 3], [4, 3, 8]


def cancels(w, **options):
    """Whether these weights are refused on x from −1 to 1, where y's range is 10⁶."""
    with wide_arithmetic():
        system = fit([-1, 0, 1], [0, 5, 10**6], **options).system()
        system.test_cancelling([system.widen(weight) for weight in w])


@cases(
    "inside, outside, message",
    terms=(lambda: Design(["x"], 999), lambda: Design(["x"], 1000), "1001 terms"),
    steps=(
        lambda: door.check_solver("gd", None, 10**6, None, 0),
        lambda: door.check_solver("gd", None, 10**6 + 1, None, 0),
        "limit is",
    ),
    degrees=(
        lambda: door.degrees(range(5), 5, True),
        lambda: door.degrees(range(6), 5, True),
        "between 1 and 5",
    ),
    no_degrees=(lambda: choose_degree(X, Y, [0]), lambda: choose_degree(X, Y, []), "between"),
    low_level=(lambda: fit(X, Y).summary(0.001), lambda: fit(X, Y).summary(0), "between"),
    high_level=(lambda: fit(X, Y).summary(0.999), lambda: fit(X, Y).summary(1), "between"),
    small_option=(
        lambda: amount(F(1, 10**300), "a", zero=True),
        lambda: amount(F(1, 10**400), "a", zero=True),
        "0 or more and within",
    ),
    large_option=(lambda: amount(10**308, "a"), lambda: amount(10**309, "a"), r"not 10{29}\.$"),
    zero_fraction=(lambda: amount(0, "a", F, True), lambda: amount(0, "a", F), "above 0"),
    negative_fraction=(lambda: amount(0.5, "a", F), lambda: amount(-0.5, "a", F, True), "not -"),
    decimals=(
        lambda: only_finite([Decimal("1e308")], "x"),
        lambda: only_finite([Decimal("2e308")], "x"),
        "too large",
    ),
    slope=(lambda: cancels([0, 0.99 / 8 / EPS]), lambda: cancels([0, 1.01 / 8 / EPS]), "all x,"),
    intercept=(lambda: cancels([0.99 / 2 / EPS, 9]), lambda: cancels([1.01 / 2 / EPS, 9]), "all 1"),
    first_term=(
        lambda: cancels([0.99 / 8 / EPS], intercept=False),
        lambda: cancels([-1.01 / 8 / EPS], intercept=False),
        "cancel",
    ),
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


def test_a_pivot_must_be_256_times_its_rounding():
    A, sizes = [[3, 6], [6, 14]], [3, 14]  # the second pivot is 2, of 26 that cancelled
    assert condition(A, sizes, 0.999 * 2 / 26 / 256) == 14
    with pytest.raises(DependentColumn):
        condition(A, sizes, 1.001 * 2 / 26 / 256)
    with pytest.raises(DependentColumn):
        condition([[1.0, 1.0], [1.0, 1 + 256 * EPS]], [1, 1])


def test_refinement_takes_ten_rounds_at_most():
    """With an A twice too large, each round moves b half of the way to 1024."""
    assert refine([[1]], [1024], [[2]], [0], [0], 1) == [1023]
    assert refine([[1]], [1024], [[2]], [0], [0], 300) == [768]
    with pytest.raises(Refusal, match="cannot settle"):
        refine([[1]], [1024], [[2]], [0], [0], 0.5)


@cases(
    "y, allowed",
    range=([-3, 4], 7e-6),
    constant=([-5, -5], 5e-6),
    positive=([5, 5], 5e-6),
    zero=([0, 0], 1e-6),
)
def test_a_fit_may_be_off_by_a_millionth_of_the_size_of_y(y, allowed):
    assert fit([0, 1], y).allowed == allowed


def test_the_noise_of_wide_numbers_grows_with_the_condition_and_the_terms():
    with wide_arithmetic():
        system = fit([[-4, 0], [1, 0], [2, 0]], [-7, 1, 5], scale=False, ridge=1).system()
        noise = system.noise([system.wide(w) for w in (2, -3, 9)], 6)
    size = 7 + 2 * 1 + 3 * 4  # y, and each weight times its term's peak
    assert [float(v) * 2**170 for v in noise] == pytest.approx([6 * size, 6 * size / 4, 6 * size])


@cases("bits, kept", noise=(86, False), real=(83, True))
def test_an_sse_below_the_noise_of_wide_numbers_is_zero(bits, kept):
    """The squares that cancel add up to 4, and the noise is 2⁻¹⁷⁰ of that."""
    with wide_arithmetic():
        system = fit([0, 1], [1, 1], 0).system()
        SSE = sse(system, [1 + system.wide(1) / 2**bits])
    assert float(SSE) == pytest.approx(kept * 2 * 4.0**-bits, rel=1e-3, abs=0)


def test_an_r_squared_is_rounded_to_30_places_unless_it_is_exact():
    y = [0, 1, 0]  # x explains a share of about t²/12, if it is (−1, t/2, 1)
    for t, kept in (2.0**-40, True), (2.0**-50, False):
        r2 = r_squared_and_rmse(fit([-1, t / 2, 1], y))[0]
        assert r2 == pytest.approx(kept * t * t / 12, rel=1e-2, abs=0)
        assert r_squared_and_rmse(fit([-1, F(t) / 2, 1], y))[0] == F(t) ** 2 / (12 + F(t) ** 2)


@pytest.mark.parametrize("k", [-600, -3, 0, 1, 600])
def test_a_root_may_be_of_a_number_that_no_float_can_hold(k):
    assert root(9 * F(4) ** k) == 3 * 2.0**k
    assert root(2 * F(4) ** k) == math.sqrt(2) * 2.0**k


def test_only_a_decimal_far_below_any_float_becomes_zero():
    column = [Decimal("1e-999"), Decimal("1e-1000"), Decimal("1.5")]
    assert list(map(repr, only_finite(column, "x"))) == [repr(column[0]), "0.0", repr(column[2])]


def test_descent_is_hopeless_if_its_present_rate_would_not_get_there():
    """From 32 to 16 in 100 steps, 400 more bring it to 1."""
    assert [_hopeless(32, 16, left) for left in (0, 399, 400, 900)] == [True, True, False, False]
    assert _hopeless(0.5, 0.5, 900) and _hopeless(0.25, 0.5, 100) and _hopeless(0.5, 0.25, 0)


@pytest.mark.parametrize("share", [0.99, 1.01])
def test_converged_is_half_the_allowed_error_over_the_length_of_the_peaks(share):
    """The peaks are 1 and 3, and the optimum is (4, 1)."""
    start = [4 + share * 6e-6 / 2 / math.sqrt(10), 1]
    model = fit([-3, 3], [1, 7], solver="gd", scale=False, steps=0, start=start)
    assert model.converged == (share < 1)


def test_a_fold_is_summed_afresh_beside_a_value_a_billion_times_its_own():
    assert _of_like_size((-3, 1), (-3, 3 * 2**30)) and not _of_like_size((-3, 1), (-4 * 2**30, 1))
    assert not _of_like_size((0, 1), (0, 2**30 + 1))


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
    wave = model.with_weights([3 * (j == term) for j in range(7)])
    assert holds_in(wave, SINGLE) == (share < 1) and holds_in(wave, SINGLE, whole_first=True)


@pytest.mark.parametrize("share", [0.99, 1.01])
@cases("whole_first, roundings", plain=(False, 2 + 10 / 2), whole_first=(True, 2 + 1 / 2 / 2))
def test_narrow_floats_round_each_term_twice_and_blur_each_factor(whole_first, roundings, share):
    """The centre is 10 spreads from 0, and of that only the part below 1 need be rounded."""
    model = fit([18, 22], [0, 16]).with_weights([0, share * 8192 * 16 / roundings])
    assert holds_in(model, SINGLE, whole_first) == (share < 1)
