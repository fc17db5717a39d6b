"""Two remedies for those who have only floats. `fit` has wide numbers, and needs neither."""

from ._portable import Data, Number, Vector, refusals, shapes
from .elimination import solve
from .pivots import MARGIN as MARGIN
from .pivots import DependentColumn as DependentColumn
from .pivots import condition as condition


def refine(columns: Data, y: Data, A: Data, extra: Data, b: Data, goal: Number) -> Vector:
    """(43)  Fit the residuals too, and add that fit to b, until no ŷ moves by more than `goal`.

    In exact arithmetic the correction d would be zero, so its size is the size of the error.
    `extra` is what ridge added to the diagonal of A.
    """
    X, y, b = shapes.problem(shapes.matrix(columns).T, y, b)
    A, extra, b = shapes.system(A, extra, b)
    for _ in range(10):
        slopes = (X.T @ (X.column(y) - X @ X.column(b))).flat()
        d = solve(A, [slopes[j] - extra[j] * b[j] for j in range(len(b))])
        b = [old + change for old, change in zip(b, d)]
        if max(map(abs, (X @ X.column(d)).flat())) <= goal:
            return b  # type: ignore[no-any-return]
    raise refusals.unsettled()


def add_compensated(total: Number, lost: Number, value: Number) -> tuple[Number, Number]:
    """(46)  Kahan's sum: the new total, and what rounding lost, to be put back next time.

    >>> add_compensated(1e16, 0.0, 1.0)
    (1e+16, 1.0)
    """
    value = value + lost
    new = total + value
    return new, value - (new - total)
