"""Three short tools: the mean absolute error, min-max scaling and the bootstrap."""

import math

from .._inputs import checked_data, row_numbers
from .._portable import Data, Number
from ..cost import residuals
from ..least_squares import normal_equations
from ..scaling import Scaler, _varying_columns


def mae(y: Data, y_hat: Data) -> Number:
    """Σ |y − ŷ| / m

    >>> mae([1, 2], [2, 9])
    4.0
    """
    r = residuals(y, y_hat)
    return sum(abs(r_i) for r_i in r) / len(r)


def min_max(X: Data) -> Scaler:
    """(16), with each input's least value as its centre and its range as its spread.

    >>> min_max([10, 20, 50])([10, 30, 60])
    [[0.0], [0.5], [1.25]]
    """
    columns = _varying_columns(X)
    return Scaler([min(x) for x in columns], [max(x) - min(x) for x in columns])


def bootstrap(X: Data, y: Data, samples: Data) -> list[float]:
    """The deviation of each coefficient over refits: a standard error that needs no formula.

    Each sample is m row numbers drawn with replacement, as by `random.choices(range(m), k=m)`.
    """
    X, y = checked_data(X, y)
    fits = []
    for sample in samples:
        rows = row_numbers(sample, len(y))
        fits.append(normal_equations([X[i] for i in rows], [y[i] for i in rows]))
    return [_deviation(values) for values in zip(*fits)]


def _deviation(values: Data) -> float:
    mean = sum(values) / len(values)
    return math.sqrt(sum((value - mean) ** 2 for value in values) / (len(values) - 1))
