"""The normal equations: go straight to where the gradient is zero.

Set (10) to zero. Then Xᵀ(Xb − y) = 0, and so XᵀX·b = Xᵀy.
"""

from ._inputs import checked_data
from ._portable import Data, Number
from ._retired import BLOCK, cross_products  # noqa: F401  (not part of the lesson)
from .elimination import solve
from .matrix import Matrix


def normal_equations(X: Data, y: Data) -> list[Number]:
    """(15)  The b that solves XᵀX·b = Xᵀy.

    In Fractions the answer is exact, and `fit` gives that answer, rounded. Floats lose digits
    here when one column of X is nearly a combination of the others.

    >>> normal_equations([[1, 0], [1, 1], [1, 2]], [1, 3, 5])
    [1.0, 2.0]
    """
    X, y = checked_data(X, y)
    X, Y = Matrix(X), Matrix.column(y)
    return solve(X.T @ X, X.T @ Y)
