"""The normal equations: go straight to where the gradient is zero.

Set (10) to zero. Then Xᵀ(Xb − y) = 0, and so XᵀX·b = Xᵀy.
"""

from .elimination import solve
from .matrix import Matrix
from .rounding import Number, Rows, Vector, in_fractions


@in_fractions
def normal_equations(X: Rows, y: Vector) -> list[Number]:
    """(15)  The b that solves XᵀX·b = Xᵀy.

    >>> normal_equations([[1, 0], [1, 1], [1, 2]], [1, 3, 5])
    [1.0, 2.0]
    """
    X, Y = Matrix(X), Matrix.column(y)
    return solve(X.T @ X, (X.T @ Y).flat())
