"""Do some terms explain more than noise would? The examples fit (1, 4), (2, 3) and (3, 8)."""

from .._inputs import checked_data
from .._portable import Data, Number, Refusal
from .standard_errors import _sse, noise_variance


def sums_of_squares(X: Data, y: Data) -> tuple[Number, Number, Number]:
    """The ANOVA table's SSR, SSE and SST, for an X that has a column of ones.

    >>> sums_of_squares([[1, 1], [1, 2], [1, 3]], [4, 3, 8])
    (8.0, 6.0, 14.0)
    """
    X, y = checked_data(X, y)
    SSE, SST = _sse(X, y), _sse([[1] for _ in X], y)  # SST is what a constant leaves
    return SST - SSE, SSE, SST


def nested_f(X_small: Data, X_big: Data, y: Data) -> Number:
    """F = (SSE_small − SSE_big) / q / s², where X_big has the columns of X_small and q more."""
    q = _extra_terms(X_small, X_big, y)
    return (_sse(X_small, y) - _sse(X_big, y)) / q / noise_variance(X_big, y)


def f_statistic(X: Data, y: Data) -> Number:
    """(27)  The F of the whole model, for which the small one is a constant.

    >>> round(f_statistic([[1, 1], [1, 2], [1, 3]], [4, 3, 8]), 4)
    1.3333
    """
    X, y = checked_data(X, y)
    return nested_f([[1] for _ in X], X, y)


def _extra_terms(X_small: Data, X_big: Data, y: Data) -> int:
    small, big = (set(zip(*checked_data(X, y)[0])) for X in (X_small, X_big))
    if not small < big:
        raise Refusal("One model is not inside the other.", "make X_big by adding to X_small")
    return len(big) - len(small)
