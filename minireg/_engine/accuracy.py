"""Two remedies for those who have only floats. `fit` has wide numbers, and needs neither."""

from .._inputs import Refusal, as_rows, checked_problem, square
from .._portable import Data, Number, Vector
from ..elimination import solve
from .wide import sumprod


def refine(columns: Data, y: Data, A: Data, extra: Data, b: Data, goal: Number) -> Vector:
    """(43)  Fit the residuals too, and add that fit to b, until no ŷ moves by more than `goal`.

    In exact arithmetic the correction d would be zero, so its size is the size of the error.
    `extra` is what ridge added to the diagonal of A.
    """
    X, y, b = checked_problem(list(zip(*as_rows(columns))), y, b)
    A, extra, b = checked_problem(square(A), extra, b)
    for _ in range(10):
        residuals = [target - sumprod(x, b) for x, target in zip(X, y)]
        d = solve(A, [sumprod(u, residuals) - e * v for u, e, v in zip(zip(*X), extra, b)])
        b = [old + change for old, change in zip(b, d)]
        if max(abs(sumprod(x, d)) for x in X) <= goal:
            return b  # type: ignore[no-any-return]
    raise Refusal("Floats cannot settle on this fit.", "use `fit`, which works in wide numbers")


def add_compensated(total: Number, lost: Number, value: Number) -> tuple[Number, Number]:
    """(46)  Kahan's sum: the new total, and what rounding lost, to be put back next time.

    >>> add_compensated(1e16, 0.0, 1.0)
    (1e+16, 1.0)
    """
    value = value + lost
    new = total + value
    return new, value - (new - total)
