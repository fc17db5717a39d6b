"""The line from the means."""

from hypothesis import given

from minireg.line import correlation, line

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
