"""Gaussian elimination."""

from fractions import Fraction as F

import pytest

from minireg.elimination import SingularError, solve


def test_pivoting_takes_the_largest_entry():
    assert solve([[0, 1], [1, 0]], [2, 3]) == [3, 2]
    assert solve([[1e-20, 1], [1, 1]], [1, 2]) == [1, 1]


@pytest.mark.parametrize("kind", [float, F])
def test_a_singular_system_is_refused(kind):
    A = [[kind(f"0.{3 * i + j + 1}") for j in range(3)] for i in range(3)]
    with pytest.raises(SingularError, match="column 3"):
        solve(A, [1, 2, 4])
