"""The line from the means."""

import pytest
from hypothesis import given

from minireg.further.line import correlation, line

from ..strategies import points
from ..support import close, exact_fit


@given(points)
def test_it_is_the_least_squares_line(points):
    x, y = zip(*points)
    assert line(x, y) == close(exact_fit([[1, value] for value in x], y)[0])


def test_the_correlation_has_the_sign_of_the_slope():
    assert [correlation([1, 2, 3, 4], y) for y in ([1, 3, 2, 4], [4, 2, 3, 1])] == close(
        [0.8, -0.8]
    )


def test_two_points_are_enough():
    assert (line([1, 3], [5, 1]), correlation([1, 3], [5, 1])) == ([7, -2], -1)


def test_the_correlation_does_not_depend_on_the_units():
    assert [correlation([0.1, 0.2, 0.3], [k * v for v in (4, 3, 8)]) for k in (0.1, -0.1)] == close(
        [(4 / 7) ** 0.5, -((4 / 7) ** 0.5)]
    )


def test_large_ints_keep_their_digits():
    x, y = [10**18 + k for k in (1, 2, 3)], [4, 3, 8]
    assert line(x, y) == [float(1 - 2 * 10**18), 2]
    assert line([1, 2, 3], [10**18 + v for v in y])[1] == 2
    assert [correlation(x, y)] == close([(4 / 7) ** 0.5])


def test_a_weak_correlation_keeps_its_sign():
    assert [correlation([0, 1], y) for y in ([0, 0.5], [0.5, 0])] == [1, -1]
    assert correlation([1, 2, 3], [1, 5, 1]) == 0


def test_what_has_no_line_or_no_r_is_refused():
    with pytest.raises(ValueError, match="two different values"):
        line([2, 2], [1, 3])
    with pytest.raises(ValueError, match="y is constant"):
        correlation([1, 2], [3, 3])


def test_no_correlation_has_no_sign():
    assert str(correlation([1, 2, 3], [1, 0, 1])) == "0.0"


def test_the_correlation_of_huge_numbers_does_not_overflow():
    """Sxx = 2, Sxy = 1 and Syy = 2, each times 10 to the 400."""
    assert correlation([1e200, 2e200, 3e200], [1e200, 3e200, 2e200]) == pytest.approx(0.5)
