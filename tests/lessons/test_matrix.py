"""Matrices, against the laws that they must obey."""

from fractions import Fraction as F

import pytest
from hypothesis import given

from minireg.matrix import Matrix, dot

from ..strategies import matrices, numbers
from ..support import cases


@given(matrices(2, 3), matrices(3, 2), matrices(3, 2), matrices(2, 4), numbers)
def test_matrix_laws(A, B, C, D, k):
    assert (A @ B) @ D == A @ (B @ D)
    assert A @ (B + C) == A @ B + A @ C
    assert (A @ B).T == B.T @ A.T
    assert k * (B - C) == B * k - k * C
    assert A.T.T == A
    assert A.T != A


def test_the_matrix_update_can_be_typed_as_printed():
    X, y = Matrix([[1, 1], [1, 2], [1, 3]]), Matrix.column([2, 4, 6])
    b, alpha, m = Matrix.column([0, 0]), F(1, 10), F(3)
    b = b - alpha * (1 / m) * X.T @ (X @ b - y)
    assert b == Matrix([[F(2, 5)], [F(14, 15)]])


@cases(
    "work, message",
    inner_sizes=(lambda A: A @ A, r"multiply \(1, 2\) by \(1, 2\)"),
    short_inner=(lambda A: A.T @ A.T, r"multiply \(2, 1\) by \(2, 1\)"),
    add_smaller=(lambda A: A.T + A, r"\(2, 1\) and \(1, 2\) differ"),
    add=(lambda A: A + A.T, r"\(1, 2\) and \(2, 1\) differ"),
    subtract=(lambda A: A - A.T, r"\(1, 2\) and \(2, 1\) differ"),
    dot=(lambda A: dot(A[0], [1]), "length 2 and 1"),
    star=(lambda A: A * A, "use @"),
    ragged=(lambda A: Matrix([[1, 2], [3]]), "one length"),
    empty=(lambda A: Matrix([]), "one or more rows"),
    times_list=(lambda A: A @ [1, 2], "Matrix.column"),
    plus_list=(lambda A: A + [1, 2], "Matrix.column"),  # noqa: RUF005
    less_list=(lambda A: A - [1, 2], "Matrix.column"),
)
def test_misshapen_input_is_refused(work, message):
    with pytest.raises(ValueError, match=message):
        work(Matrix([[1, 2]]))


def test_each_operation_by_hand():
    A, B = Matrix([[1, 2, 3], [4, 5, 6]]), Matrix([[1, 0, -1], [2, 2, 20]])
    assert ((A - B).flat(), (-A / 2).flat()[:2]) == ([0, 2, 4, 2, 3, -14], [-0.5, -1])
    assert repr(B) == "Matrix([[1, 0, -1],\n        [2, 2, 20]])"
    assert A != B and B != A and A.rows != A
    assert repr(Matrix.column([10, 1000])) == "Matrix([[  10],\n        [1000]])"


def test_a_matrix_is_a_copy_of_its_rows():
    rows = [[1, 2], [3, 4]]
    A = Matrix(rows)
    A[0][1] = 9
    assert (list(A), rows) == ([[1, 9], [3, 4]], [[1, 2], [3, 4]])


def test_a_long_row_times_a_long_column():
    A = Matrix.column([2] * 300)
    assert Matrix([[1200]]) == A.T @ A
