"""The F test: by hand, and against NIST."""

from fractions import Fraction as F

import pytest

from minireg.further.standard_errors import t_values
from minireg.further.testing import f_statistic, nested_f, sums_of_squares

from ..support import read_nist, reference

# Columns at right angles. Of an SST of 24, the second explains 9 and the third 3.
X = [[1, -1, 1], [1, 0, -2], [1, 1, 1]] * 2
Y = [F(v) for v in (5, 5, 9, 3, 3, 5)]
LINE = [x[:2] for x in X]


def test_six_points_by_hand():
    assert sums_of_squares(X, Y) == (12, 12, 24) and sums_of_squares(LINE, Y) == (9, 15, 24)
    assert f_statistic(X, Y) == F(24 - 12, 2) / 4
    assert nested_f(LINE, X, Y) == F(3, 4) == pytest.approx(t_values(X, Y)[2] ** 2)


def test_one_model_must_be_inside_the_other():
    for small, big in ((X, LINE), (X, X), ([[1, i] for i in range(6)], X)):
        with pytest.raises(ValueError, match="not inside"):
            nested_f(small, big, Y)


def test_an_exact_fit_has_no_f():
    with pytest.raises(ValueError, match="fit is exact"):
        f_statistic(X, [1 + 2 * x[1] for x in X])


def test_longleys_certified_f():
    inputs, y, _, _ = read_nist(reference("nist/Longley.dat"), float)
    assert f_statistic([[1, *x] for x in inputs], y) == pytest.approx(330.285339234588, rel=1e-13)
