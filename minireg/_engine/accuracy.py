"""Released tools for those who have only floats. `fit` has wide numbers, and needs none."""

from .._inputs import as_rows, checked_data, checked_problem, in_one_kind, square
from .._portable import Data, Number, Refusal, Vector, epsilon
from ..elimination import SingularError, solve
from .pivots import Elimination
from .wide import sumprod


class DependentColumn(SingularError):
    """Column k of X is the sum of the earlier columns times the numbers g, or too nearly so."""

    def __init__(self, k: int, g: Vector) -> None:
        super().__init__(f"Column {k + 1} is a combination of those before it. Remove it.")
        self.k, self.g = k, g


def condition(A: Data, sizes: Data, rounding: Number | None = None) -> Number:
    """(40)  κ for a caller's XᵀX. If `rounding` is left out, it is that of A's own numbers.

    >>> condition([[3.0, 6.0], [6.0, 14.0]], sizes=[3, 14])
    14.0
    """
    A, sizes = checked_data(square(A), sizes)
    rows = in_one_kind(A + [sizes])
    rounding = epsilon(type(rows[0][0])) if rounding is None else rounding
    done = Elimination(rows[:-1], rows[-1], rounding)
    if done.dependent:
        raise DependentColumn(*done.dependent)
    return done.kappa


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
