"""Matrices, against the laws that they must obey."""

from fractions import Fraction as F

import pytest
from hypothesis import given

from minireg import Matrix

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


def test_a_slice_gives_a_column():
    A = Matrix([[1, 2], [3, 4], [5, 6]])
    assert (A[:, 0], A[1:, 1], A[2], A[2, 0]) == ((1, 3, 5), (4, 6), (5, 6), 5)


@cases(
    "work, message",
    inner_sizes=(lambda A: A @ A, r"multiply shapes \(1, 2\) and \(1, 2\)"),
    short_inner=(lambda A: A.T @ A.T, r"multiply shapes \(2, 1\) and \(2, 1\)"),
    add_smaller=(lambda A: A.T + A, r"add shapes \(2, 1\) and \(1, 2\)"),
    add=(lambda A: A + A.T, r"add shapes \(1, 2\) and \(2, 1\)"),
    subtract=(lambda A: A - A.T, r"subtract shapes \(1, 2\) and \(2, 1\)"),
    star=(lambda A: A * A, "use @"),
    a_list=(lambda A: A @ [1, 2], "Make both a Matrix"),
    ragged=(lambda A: Matrix([[1, 2], [3]]), "one length"),
    empty=(lambda A: Matrix([]), "one length"),
    text=(lambda A: Matrix([[1, "2"]]), "Column 2 in row 1 is the text '2'"),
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
    A[0] = [7, 8, 9]
    assert list(A) == [(7, 8, 9), (4, 5, 6)]
