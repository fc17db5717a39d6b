"""6. The normal equations: go straight to where the gradient is zero."""

import math

from ._portable import Any, Fraction, Number, Rows, Vector
from .elimination import solve
from .matrix import Matrix, dot

BLOCK = 1000  # rows to a sum


def normal_equations(X: Matrix, y: Vector) -> list[Number]:
    """(17)  The b that solves XᵀX·b = Xᵀy.

    This is the plain form: exact in Fractions, and in floats only as good as X allows.
    `fit` adds the checks of chapter 9.

    >>> normal_equations(Matrix([[1, 0], [1, 1], [1, 2]]), [1, 3, 5])
    [1.0, 2.0]
    """
    return solve(X.T @ X, (X.T @ Matrix.column(y)).flat())


def cross_products(columns: Rows) -> list[list[Number]]:
    """XᵀX from the columns of X. With y as one more column, Xᵀy is the last row.

    >>> cross_products([[1, 1, 1], [1, 2, 3]])
    [[3, 6], [6, 14]]
    """
    if not isinstance(columns[0][0], Fraction):
        return _sum_rows(columns, 0, len(columns[0]))
    # Adding Fractions is slow, so take each column's common denominator out of its sums.
    exact: Any = columns
    under = [math.lcm(*{x.denominator for x in column}) for column in exact]
    tops = [[x.numerator * (d // x.denominator) for x in column] for column, d in zip(exact, under)]
    sums: Any = cross_products(tops)
    return [[Fraction(s, d * e) for s, e in zip(row, under)] for row, d in zip(sums, under)]


def _sum_rows(columns: Rows, start: int, stop: int) -> list[list[Number]]:
    if stop - start > BLOCK:  # a long sum gathers rounding, so add up each half on its own
        middle = (start + stop) // 2
        halves = zip(_sum_rows(columns, start, middle), _sum_rows(columns, middle, stop))
        return [[a + b for a, b in zip(u, v)] for u, v in halves]
    columns = [column[start:stop] for column in columns]
    # XᵀX is symmetric: compute the lower triangle and mirror it.
    lower = [[dot(u, v) for v in columns[: j + 1]] for j, u in enumerate(columns)]
    return [row + [below[j] for below in lower[j + 1 :]] for j, row in enumerate(lower)]
