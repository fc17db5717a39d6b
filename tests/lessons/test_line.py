"""The line from the means."""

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
