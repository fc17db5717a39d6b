"""A stream in plain floats. tests/board has it in 32 bits, and beside its twin in C."""

import math

import pytest

from minireg.further.rotations import FloatFit, Triangle

from ..board.streams import EPOCH, is_right, stream
from ..support import cases


def test_our_three_points_by_hand():
    """The count and the means, Sxx and the slope, and the SSE."""
    triangle, rows = Triangle(2), [[1, 1, 4], [1, 2, 3], [1, 3, 8]]
    for row in rows:
        triangle.rotate(row)
    assert sum(triangle.T, []) == pytest.approx([3, 2, 5, 0, 2, 2, 0, 0, 6])  # noqa: RUF017
    assert triangle.solve() == pytest.approx([1, 2]) and rows[2] == [1, 3, 8]


@pytest.mark.parametrize("whole", [False, True])
def test_fitted_values_are_those_of_the_lessons_or_are_refused(whole):
    answered = 0
    for each in (stream(seed, whole) for seed in range(100)):
        fit = FloatFit(each.degree, each.span)
        for reading in each.readings:
            fit.fade(each.factor)
            fit.add(*reading)
        try:
            b = fit.solve()
        except ValueError:
            continue
        answered += 1
        assert is_right([fit.predict(b, x) for x, _, _ in each.readings], each, 2**-52), each
    assert answered > 70


def test_a_term_that_follows_from_the_others_is_refused():
    triangle = Triangle(3)
    for celsius in 10.1, 20.3, 30.7, 15.9, 25.2:
        triangle.rotate([1, celsius, 1.8 * celsius + 32, math.sin(celsius)])
    with pytest.raises(ValueError, match="Rounding would decide"):
        triangle.solve()


@pytest.mark.parametrize("share", [0.97, 1.03])
def test_what_is_left_of_a_term_must_be_1024_times_its_rounding(share):
    """At x = 8 ± d, 2d² is left. The squares of x add to 128, as do those of its mean."""
    d, triangle = share * math.sqrt(256 / 2) * 1024 * 2**-52, Triangle(2)
    for x in (8 - d, 8 + d):
        triangle.rotate([1, x, 5])
    if share > 1:
        assert triangle.solve() == [5, 0]
    else:
        with pytest.raises(ValueError, match="Rounding would decide"):
            triangle.solve()


def test_kahans_sum_keeps_what_is_too_small_to_add():
    triangle = Triangle(1)
    triangle.rotate([1, 0], weight=2.0**53)
    for _ in range(1000):
        triangle.rotate([1, 0])
    assert triangle.T[0][0] == 2**53 + 1000


def test_nanoseconds_and_unsigned_ints_lose_nothing():
    fit, start = FloatFit(1), EPOCH * 10**9
    for k in 3, 0, 1:
        fit.add(pytest.importorskip("numpy").uint64(start + k), 2 * k)
    assert fit.predict(fit.solve(), start + 2) == pytest.approx(4)


@cases(
    "slip",
    nan=lambda fit: fit.add(math.nan, 1),
    huge=lambda fit: fit.add(1, 1e16),
    a_negative_weight=lambda fit: fit.add(1, 1, -1),
    a_short_row=lambda fit: fit.rotate([1, 2]),
    a_low_factor=lambda fit: fit.fade(0.49),
    a_high_factor=lambda fit: fit.fade(1.01),
    no_span=lambda fit: FloatFit(1, span=0),
    a_negative_span=lambda fit: FloatFit(1, span=-1),
    an_endless_span=lambda fit: FloatFit(1, span=math.inf),
    no_terms=lambda fit: FloatFit(-1),
)
def test_a_slip_is_refused_and_changes_nothing(slip):
    fit = FloatFit()
    fit.add(1, 3)
    with pytest.raises(ValueError):
        slip(fit)
    fit.add(2, 5)
    assert fit.predict(fit.solve(), 4) == 9
