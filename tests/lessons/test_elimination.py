"""Gaussian elimination."""

from fractions import Fraction as F

import pytest
from hypothesis import assume, given

from minireg import Matrix
from minireg.elimination import SingularError, back_substitute, eliminate, solve

from ..strategies import matrices, vectors
from ..support import cases, exact_fit


def test_pivoting_takes_the_largest_entry():
    assert solve([[0, 1], [1, 0]], [2, 3]) == [3, 2]
    assert solve([[1e-20, 1], [1, 1]], [1, 2]) == [1, 1]


def test_a_huge_entry_does_not_swamp_the_answer():
    # b1 = (10¹⁷ − 2) / (10¹⁷ − 1) and b0 = 2 − b1. Elimination in floats gives b0 = 0.
    assert solve([[1, 1e17], [1, 1]], [1e17, 2]) == [1, 1]


@pytest.mark.parametrize("kind", [int, float, F])
def test_a_singular_system_is_refused(kind):
    A = [[1, 94, 96, 2], [1, 370, 373, 3], [1, 754, 759, 5], [1, 258, 262, 4]]
    with pytest.raises(SingularError, match=r"column 4 .*no unique"):
        solve([list(map(kind, row)) for row in A], [1, 2, 4, 3])


@pytest.mark.parametrize("k", range(3))
def test_the_column_without_a_pivot_is_named(k):
    with pytest.raises(SingularError, match=f"column {k + 1} "):
        solve([[int(i == j != k) for j in range(3)] for i in range(3)], [1, 1, 1])


def test_the_answer_is_rounded_once_unless_it_was_asked_in_fractions():
    assert solve([[3]], [1]) == solve([[F(3)]], [1.0]) == [1 / 3]
    assert solve([[F(3)]], [1]) == solve([[3]], [F(1)]) == [F(1, 3)]


@given(matrices(4, 4), vectors(4))
def test_it_finds_the_b_that_made_c(A, b):
    assume(exact_fit(A, b))
    assert solve(A, (A @ Matrix.column(b)).flat()) == b


def test_each_operation_is_reported_as_it_is_done():
    rows = [[F(v) for v in row] for row in ([0, 2, 1, 7], [-4, 0, 4, 8], [2, 4, 2, 16])]
    assert [(operation, Matrix(rows).rows) for operation in eliminate(rows)] == [
        ("swap rows 1 and 2", [[-4, 0, 4, 8], [0, 2, 1, 7], [2, 4, 2, 16]]),
        ("clear column 1 of row 2", [[-4, 0, 4, 8], [0, 2, 1, 7], [2, 4, 2, 16]]),
        ("clear column 1 of row 3", [[-4, 0, 4, 8], [0, 2, 1, 7], [0, 4, 4, 20]]),
        ("swap rows 2 and 3", [[-4, 0, 4, 8], [0, 4, 4, 20], [0, 2, 1, 7]]),
        ("clear column 2 of row 3", [[-4, 0, 4, 8], [0, 4, 4, 20], [0, 0, -1, -3]]),
    ]
    assert back_substitute(rows) == [1, 2, 3]


def test_a_square_matrix_needs_no_c():
    rows = [[4, 2], [1, 1]]
    assert list(eliminate(rows)) == ["clear column 1 of row 2"] and rows == [[4, 2], [0, 0.5]]


def test_an_array_of_floats_is_eliminated_and_one_of_ints_is_refused():
    numpy = pytest.importorskip("numpy")
    rows = numpy.array([[1.0, 2, 5], [4, 1, 6]])
    list(eliminate(rows))
    assert rows.tolist() == [[4, 1, 6], [0, 1.75, 3.5]]
    for sign in (1, -1):  # cutting off the fraction goes down for one, and up for the other
        with pytest.raises(ValueError, match="Give a list"):
            list(eliminate(sign * numpy.array([[1, 2, 5], [4, 1, 6]])))


@cases(
    "work, message",
    oblong=(lambda: solve([[1, 2]], [1]), "square"),
    tall=(lambda: list(eliminate([[1], [2]])), "square"),
    no_c=(lambda: back_substitute([[1, 2, 3], [0, 4, 5], [0, 0, 6]]), "square"),
    two_cs=(lambda: back_substitute([[1, 2, 3]]), "square"),
    long_c=(lambda: solve([[1]], [1, 2]), "length 1 and 2"),
    ragged=(lambda: list(eliminate([[1, 2, 3], [4, 5]])), "one length"),
)
def test_a_misshapen_system_is_refused(work, message):
    with pytest.raises(ValueError, match=message):
        work()
