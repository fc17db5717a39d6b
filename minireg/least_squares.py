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
    """(15)  In Fractions, since XᵀX squares the data and a float would lose half its digits."""
    X, Y = X.exact(), Matrix.column(y).exact()
    return solve(X.T @ X, (X.T @ Y).flat())


def check_rounding(X: Matrix, y: Vector, b: Vector) -> None:
    """(43)  Fitting the residuals should find nothing. What it does find is due to rounding.

    That is large if a column is nearly a combination of the others, as Fahrenheit is of Celsius.
    """
    changes = exact_solution(X, residuals(y, [hypothesis(x, b) for x in X]))
    for j, column in enumerate(X.T):
        moves_b = size(changes[j]) > size(b[j]) / 10**5
        moves_y_hat = size(changes[j]) * max(map(size, column)) > max(map(size, y)) / 10**12
        if moves_b and moves_y_hat:  # a b_j of 0 is moved by anything, but that does not show in ŷ
            cause = f"Rounding decides b{j}: its column is nearly a combination of the others."
            raise SingularError(f"{cause} Scale the inputs, or remove a redundant column.")
