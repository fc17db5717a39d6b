"""The mean absolute error."""

from fractions import Fraction as F

from minireg.further.absolute_error import mae


def test_misses_of_either_sign_add():
    assert mae([F(4), 3, 8], [3, 5, 7]) == F(4, 3)
