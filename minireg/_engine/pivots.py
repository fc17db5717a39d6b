"""The pivots show how far rounding is magnified, and which column adds nothing new."""

from .._portable import Number, Rows, Vector
from .wide import sumprod

MARGIN = 256  # how far a pivot must stand above rounding


class Elimination:
    """(13), (40)  A = XᵀX, eliminated without swaps. A mirrors itself, so half of it is enough.

    Pivot k is the sum of squares of column k that the earlier columns cannot explain. Testing it
    for zero is not enough: rounding leaves dust in proportion to the sums of squares, `sizes`, of
    the columns that cancelled. `rounding` is that proportion.

    kappa      how many times solving with A magnifies rounding
    dependent  None, or (k, g) if it stopped because column k is the earlier ones times g
    """

    def __init__(self, A: Rows, sizes: Vector, rounding: Number) -> None:
        self.pivots: list[Number] = []
        self.rows: list[list[Number]] = []  # the factors of (13), by the row that they change
        self.columns: list[list[Number]] = []  # the same, by the column that they clear
        self.kappa: Number = 0
        self.dependent: tuple[int, list[Number]] | None = None
        for k, row in enumerate(A):
            cleared = self._down(row[:k])
            factors = [a / pivot for a, pivot in zip(cleared, self.pivots)]
            pivot = row[k] - sumprod(factors, cleared)
            g = self._up(factors)  # column k, as nearly as the earlier ones can make it
            cancelled = sizes[k] + sumprod([v * v for v in g], sizes[:k])
            if not pivot > MARGIN * rounding * cancelled:
                self.dependent = k, g
                return
            self.kappa += cancelled / pivot
            for column, factor in zip(self.columns, factors):
                column.append(factor)
            self.pivots.append(pivot)
            self.rows.append(factors)
            self.columns.append([])

    def _down(self, c: Vector) -> list[Number]:
        """What the row operations make of a column beside A."""
        done: list[Number] = []
        for value, factors in zip(c, self.rows):
            done.append(value - sumprod(factors, done))
        return done

    def _up(self, c: Vector) -> list[Number]:
        """(14), where each row has been divided by its pivot."""
        b = list(c)
        for k in range(len(b) - 2, -1, -1):
            b[k] -= sumprod(self.columns[k], b[k + 1 :])
        return b

    def solve(self, c: Vector) -> list[Number]:
        return self._up([a / pivot for a, pivot in zip(self._down(c), self.pivots)])

    def inverse_form(self, v: Vector) -> Number:
        """vᵀA⁻¹v"""
        return sum(a * a / pivot for a, pivot in zip(self._down(v), self.pivots))
