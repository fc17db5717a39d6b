"""Descent from the sums, and the safe step."""

from fractions import Fraction as F

import pytest

from minireg.further.step_size import safe_alpha, step_by_sums


def test_a_step_by_hand():
    A, c = [[3, 6], [6, 14]], [15, 34]  # of (1, 4), (2, 3) and (3, 8)
    assert step_by_sums(A, c, 3, [1, 1], F(1, 10)) == [F(6, 5), F(22, 15)]
    with pytest.raises(ValueError, match="length 2 and 3"):
        step_by_sums(A, [*c, 1], 3, [1, 1], 0.1)


def test_a_safe_step_is_m_over_the_largest_row_sum():
    assert safe_alpha([[2, -3], [-3, F(6)]], 4) == F(4, 9)
    assert safe_alpha([[0]], 2.5) == 2.5
