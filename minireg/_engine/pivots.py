"""The pivots show how far rounding is magnified, and which column adds nothing new."""

from ._checks import Checked, epsilon
from ._portable import Data, Number, Vector, shapes
from .elimination import SingularError, back_substitute, clear_below

MARGIN = 256  # how far a pivot must stand above rounding


class DependentColumn(SingularError):
    """Column k of X is the sum of the earlier columns times the numbers g, or too nearly so."""

    def __init__(self, k: int, g: Vector) -> None:
        super().__init__(f"Column {k + 1} is a combination of those before it. Remove it.")
        self.k, self.g = k, g


def condition(A: Data, sizes: Data, rounding: Number | None = None) -> Number:
    """(40)  How many times solving with A = XᵀX magnifies rounding, unless a column is dependent.

    Without swaps, pivot k is the sum of squares of column k that the earlier columns cannot
    explain. Testing it for zero is not enough: rounding leaves dust in proportion to the sums of
    squares, `sizes`, of the columns that cancelled. `rounding` is that proportion. If it is left
    out, it is that of A's own numbers.

    >>> condition([[3.0, 6.0], [6.0, 14.0]], sizes=[3, 14])
    14.0
    """
    rows, sizes = (Checked(A), sizes) if type(A) is Checked else shapes.with_sizes(A, sizes)
    rounding = epsilon(type(rows[0][0])) if rounding is None else rounding
    total: Number = 0
    for k in range(len(rows)):
        g = back_substitute(Checked(rows[i][: k + 1] for i in range(k)))  # column k, by the earlier
        cancelled = sizes[k] + sum(g[j] * g[j] * sizes[j] for j in range(k))
        if not rows[k][k] > MARGIN * rounding * cancelled:
            raise DependentColumn(k, g)
        total += cancelled / rows[k][k]
        for _ in clear_below(rows, k):
            pass
    return total
