"""9. Knowing when floats have failed, and winning back the digits that they lose."""

from ._checks import epsilon
from ._portable import Number, Rows, Vector
from .cost import residuals
from .elimination import SingularError, back_substitute, clear_below, solve
from .matrix import combine, dot

MARGIN = 256  # how far a pivot must stand above rounding: the worst that a BLOCK of rows gathers


class DependentColumn(SingularError):
    """Column k of X is the sum of the earlier columns times the numbers g, or too nearly so."""

    def __init__(self, k: int, g: Vector) -> None:
        super().__init__(f"Column {k + 1} is a combination of those before it. Remove it.")
        self.k, self.g = k, g


def condition(A: Rows, sizes: Vector) -> Number:
    """(23)  How many times solving with A = XᵀX magnifies rounding, unless a column is dependent.

    Without swaps, pivot k is the sum of squares of column k that the earlier columns cannot
    explain. Testing it for zero is not enough: rounding leaves dust in proportion to the
    sums of squares, `sizes`, of the columns that cancelled.

    >>> condition([[3.0, 6.0], [6.0, 14.0]], sizes=[3, 14])
    14.0
    """
    rows, eps = [list(row) for row in A], epsilon(type(A[0][0]))
    total: Number = 0
    for k in range(len(rows)):
        g = back_substitute([row[: k + 1] for row in rows[:k]])  # column k, fitted by the earlier
        cancelled = sizes[k] + dot([v * v for v in g], sizes[:k])
        if not rows[k][k] > MARGIN * eps * cancelled:
            raise DependentColumn(k, g)
        total += cancelled / rows[k][k]
        for _ in clear_below(rows, k):
            pass
    return total


def refine(columns: Rows, y: Vector, A: Rows, extra: Vector, b: Vector, goal: Number) -> Vector:
    """(24)  Fit the residuals too, and add that fit to b, until ŷ moves by less than `goal`.

    In exact arithmetic the correction d would be zero, so its size is the size of the error.
    `extra` is what ridge added to the diagonal of A.
    """
    for _ in range(10):
        r = residuals(y, combine(columns, b))
        right = [dot(columns[j], r) - extra[j] * b[j] for j in range(len(b))]
        d = solve(A, right)
        b = [old + change for old, change in zip(b, d)]
        # ŷ moved by Xd. Since d·right = d·Ad ≥ Σ (Xd)², no one move is above the root of that.
        squares = dot([v / goal for v in d], [v / goal for v in right])
        if abs(squares) <= 1 or all(abs(move) <= goal for move in combine(columns, d)):
            return b
    raise ValueError(
        "Floats cannot settle on this fit. Use a lower degree, ridge or exact arithmetic."
    )
