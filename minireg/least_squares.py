"""The normal equations: go straight to where the gradient is zero.

Set (10) to zero. Then Xᵀ(Xb − y) = 0, and so XᵀX·b = Xᵀy.
"""

from .cost import hypothesis, residuals
from .elimination import SingularError, solve
from .matrix import Matrix, Number, Rows, Vector, answer_type, numbers, size


def normal_equations(X: Rows, y: Vector) -> list[Number]:
    """(15)  The b that solves XᵀX·b = Xᵀy, provided that the digits of X can pin it down.

    >>> normal_equations([[1, 0], [1, 1], [1, 2]], [1, 3, 5])
    [1.0, 2.0]
    """
    X, y = Matrix(X), numbers(y)
    rounded = answer_type(X.flat(), y)
    b = [rounded(b_j) for b_j in exact_solution(X, y)]
    check_rounding(X, y, b)
    return b


def exact_solution(X: Matrix, y: Vector) -> list[Number]:
    """The same b with nothing rounded. XᵀX has twice the digits of X, which floats would lose."""
    X, Y = X.exact(), Matrix.column(y).exact()
    return solve(X.T @ X, (X.T @ Y).flat())


def check_rounding(X: Matrix, y: Vector, b: Vector) -> None:
    """(43)  Fitting the residuals should find nothing. What it does find is due to rounding.

    That is large if a column is nearly a combination of the others, as Fahrenheit is of Celsius.
    Section 27 of the walkthrough explains why.
    """
    y_hat = [hypothesis(x, b) for x in X]
    changes = exact_solution(X, residuals(y, y_hat))
    for j, column in enumerate(X.T):
        unit = max(map(size, y)) / max(map(size, column))  # a b_j that makes its term as big as y
        is_unsure = size(changes[j]) > max(size(b[j]) / 10**5, unit / 10**12)
        is_huge = isinstance(b[j], float) and size(b[j]) > unit * 10**12  # ŷ is what others cancel
        if is_unsure or is_huge:
            cause = f"Rounding decides b{j}: its column is nearly a combination of the others."
            raise SingularError(f"{cause} Scale the inputs, or remove a redundant column.")
