"""Choosing by validation."""

from minireg import choose_degree


def test_of_degrees_that_tie_but_for_rounding_the_lowest_wins():
    # In floats these are not quite lines, and some higher degree fits their rounding better.
    for k in range(1, 12):
        x = [i / 7 for i in range(10 + k)]
        assert choose_degree(x, [0.1 * k + 0.3 * value for value in x], range(6)).degree == 1
    # A bend of 10⁻¹² is below what counts as a difference, and one of 10⁻⁶ is not.
    for bend, degree in ((1e-12, 1), (1e-6, 2)):
        assert choose_degree(range(12), [x + bend * x * x for x in range(12)]).degree == degree
