"""The normal equations: go straight to where the gradient is zero."""

from ._portable import BLOCK as BLOCK
from ._portable import Data, Number, shapes
from .elimination import solve
from .matrix import Matrix, dot


def normal_equations(X: Data, y: Data) -> list[Number]:
    """(15)  The b that solves XᵀX·b = Xᵀy.

    This is the plain form: exact in Fractions, and in floats only as good as X allows.
    `fit` solves the same equations in wide numbers.

    >>> normal_equations([[1, 0], [1, 1], [1, 2]], [1, 3, 5])
    [1.0, 2.0]
    """
    X, y = shapes.data(X, y)
    return solve(X.T @ X, X.T @ Matrix.column(y))


def cross_products(columns: Data) -> list[list[Number]]:
    """XᵀX from the columns of X: each one dotted with each. With y as one more, Xᵀy is the last.

    >>> cross_products([[1, 1, 1], [1, 2, 3]])
    [[3, 6], [6, 14]]
    """
    columns = shapes.matrix(columns)
    return [[dot(u, v) for v in columns] for u in columns]
