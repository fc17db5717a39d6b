"""Do some terms explain more than noise would? The examples fit (1, 4), (2, 3) and (3, 8)."""

from ..matrix import Matrix
from ..rounding import Number, Rows, Vector, check_lengths, in_fractions
from .standard_errors import noise_variance, sse, sst


@in_fractions
def sums_of_squares(X: Rows, y: Vector) -> tuple[Number, Number, Number]:
    """The ANOVA table's SSR, SSE and SST, for an X that has a column of ones.

    >>> sums_of_squares([[1, 1], [1, 2], [1, 3]], [4, 3, 8])
    (8.0, 6.0, 14.0)
    """
    if not any(len(set(column)) == 1 for column in Matrix(X).T):
        raise ValueError("SST is SSR + SSE only with an intercept. Add a column of ones to X.")
    SSE, SST = sse(X, y), sst(y)
    return SST - SSE, SSE, SST


@in_fractions
def nested_f(X_small: Rows, X_big: Rows, y: Vector) -> Number:
    """(28)  F = (SSE_small − SSE_big) / q / s². X_big has the columns of X_small and q more."""
    X_small, X_big = Matrix(X_small), Matrix(X_big)
    check_lengths(X_small, X_big)
    q = X_big.shape[1] - X_small.shape[1]
    if q < 1 or not all(column in X_big.T for column in X_small.T):
        raise ValueError("One model is not inside the other. Make X_big by adding to X_small.")
    s_squared = noise_variance(X_big, y)
    if s_squared == 0:
        raise ValueError("The fit is exact, so there is no noise to judge it against.")
    return (sse(X_small, y) - sse(X_big, y)) / q / s_squared


@in_fractions
def f_statistic(X: Rows, y: Vector) -> Number:
    """(27)  The F of the whole model, for which the small one is a constant.

    >>> round(f_statistic([[1, 1], [1, 2], [1, 3]], [4, 3, 8]), 4)
    1.3333
    """
    return nested_f([[1]] * len(y), X, y)
