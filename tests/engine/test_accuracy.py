"""The remedies for those who have only floats."""

import pytest
from minireg.accuracy import DependentColumn, add_compensated, condition, refine

from ..support import close


def test_refinement_mends_a_wrong_slope():
    columns, A = [[1, 1, 1], [1, 2, 3]], [[3, 6], [6, 14]]
    assert refine(columns, [4, 3, 8], A, [0, 0], [1, 2.1], 1e-9) == close([1, 2])


def test_a_compensated_sum_keeps_what_a_plain_one_loses():
    total, lost = 1e16, 0.0
    for _ in range(10):
        total, lost = add_compensated(total, lost, 1.0)
    assert total == 1e16 + 10


def test_refinement_keeps_to_the_ridge_and_gives_up_on_a_wrong_matrix():
    columns, y = [[1, 1, 1], [1, 2, 3]], [4, 3, 8]
    assert refine(columns, y, [[3, 6], [6, 17]], [0, 3], [1, 2], 1e-9) == close([3.4, 0.8])
    with pytest.raises(ValueError, match="cannot settle"):
        refine(columns, y, [[1, 0], [0, 1]], [0, 0], [0, 0], 1e-9)


def test_a_dependent_column_is_named_with_its_recipe():
    with pytest.raises(DependentColumn, match="Column 4 is a") as fault:
        condition([[1, 0, 0, 2], [0, 1, 0, 3], [0, 0, 1, 0], [2, 3, 0, 13]], [1, 1, 1, 13])
    assert (fault.value.k, fault.value.g) == (3, [2, 3, 0])
