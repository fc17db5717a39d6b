"""The remedies for those who have only floats."""

from minireg._engine.accuracy import add_compensated, refine

from ..support import close


def test_refinement_mends_a_wrong_slope():
    columns, A = [[1, 1, 1], [1, 2, 3]], [[3, 6], [6, 14]]
    assert refine(columns, [4, 3, 8], A, [0, 0], [1, 2.1], 1e-9) == close([1, 2])


def test_a_compensated_sum_keeps_what_a_plain_one_loses():
    total, lost = 1e16, 0.0
    for _ in range(10):
        total, lost = add_compensated(total, lost, 1.0)
    assert total == 1e16 + 10
