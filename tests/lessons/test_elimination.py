"""Gaussian elimination."""

from fractions import Fraction as F

import pytest
from hypothesis import assume, given

from minireg import Matrix
from minireg.elimination import SingularError, eliminate, solve

from ..strategies import matrices, vectors
from ..support import exact_fit


def test_pivoting_takes_the_largest_entry():
    assert solve([[0, 1], [1, 0]], [2, 3]) == [3, 2]
    assert solve([[1e-20, 1], [1, 1]], [1, 2]) == [1, 1]


@pytest.mark.parametrize(("kind", "why"), [(float, "rounding.*Fractions"), (F, "no unique")])
def test_a_singular_system_is_refused(kind, why):
    A = [[kind(f"0.{3 * i + j + 1}") for j in range(3)] for i in range(3)]
    with pytest.raises(SingularError, match="column 3 .*" + why):
        solve(A, [1, 2, 4])


@given(matrices(4, 4), vectors(4))
def test_it_finds_the_b_that_made_c(A, b):
    assume(exact_fit(A, b))
    assert solve(A, A @ Matrix.column(b)) == b


def test_each_operation_is_reported_as_on_paper():
    rows = [[F(v) for v in row] for row in ([0, 2, 1, 7], [-1, 1, 0, 1], [3, 1, 1, 8])]
    steps = list(eliminate(rows, on_paper=True))
    assert steps == [(1, 0, None), (2, 0, -3), (2, 1, 2)]
    assert rows == [[-1, 1, 0, 1], [0, 2, 1, 7], [0, 0, -1, -3]]
    assert list(eliminate([[1, 1], [-4, 2]])) == [(1, 0, None), (1, 0, -0.25)]


def test_what_is_cleared_is_exactly_zero():
    rows = [[49.0, 1.0], [1.0, 1.0]]  # in floats, 1 − (1/49)·49 is not 0
    list(eliminate(rows))
    assert rows[1][0] == 0


@pytest.mark.parametrize("unit", [1e-30, 1, 3e30])
@pytest.mark.parametrize("p", [2, 5])
def test_a_pivot_must_be_more_than_4p_roundings_of_its_entry(p, unit):
    def with_last_pivot(roundings):
        A = [[unit * (j == k) for j in range(p)] for k in range(p)]
        A[0][-1], A[-1][0], A[-1][-1] = unit, unit, unit * (1 + roundings * 2.0**-52)
        return solve(A, [unit] + [0] * (p - 2) + [unit])

    assert with_last_pivot(4 * p + 1) == [1] + [0] * (p - 1)
    with pytest.raises(SingularError, match=f"column {p} is zero, or lost in rounding"):
        with_last_pivot(4 * p - 1)
