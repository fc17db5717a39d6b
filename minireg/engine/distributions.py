"""Tail areas: how often chance alone gives a t or an F as large as this one."""

import math
from decimal import Decimal
from functools import lru_cache

from .design import EPSILON
from .solve import wide, wide_arithmetic

ENDLESS = 10**18  # with so many degrees of freedom, t is normal
SETTLED = 10**20  # a continued fraction has settled once it changes by one such part
NEAR_ONE = 0.25  # within this of 1, the series for log reaches a float's last digit by term 30
LARGE = 15  # from here on, four terms of Stirling's series give about 14 digits


def t_tail(t: float, df: int) -> float:
    """The chance that |T| > |t|. The square of a t is an F.

    >>> round(t_tail(1, df=1), 9)
    0.5
    """
    return f_tail(t * t, 1, df)


def chi_squared_tail(value: float, df: int) -> float:
    """χ² / df is an F whose denominator is known exactly."""
    return f_tail(value / df, df, ENDLESS)


@lru_cache
def critical_t(level: float, df: int) -> float:
    """The t for which this share of T lies between −t and t. Halve the interval that holds it.

    >>> round(critical_t(0.95, df=1), 3)
    12.706
    """
    low, high = 0.0, 1.0
    while t_tail(high, df) > 1 - level:
        low, high = high, 2 * high
    while high - low > 4 * EPSILON * high:
        middle = (low + high) / 2
        low, high = (middle, high) if t_tail(middle, df) > 1 - level else (low, middle)
    return high


@wide_arithmetic()
def f_tail(F: float, df1: int, df2: int) -> float:
    """The chance of an F above this one: I_x(df2/2, df1/2), at x = df2 / (df2 + df1·F).

    F is large when SSE is a small share x of SSR + SSE. Under the null hypothesis, the chance of a
    share below x is a known integral, the incomplete beta function I.

    >>> round(f_tail(3, 2, 2), 9)
    0.25
    """
    if not 0 < F < math.inf:
        return 0.0 if F > 0 else 1.0
    a, b, total = Decimal(df2) / 2, Decimal(df1) / 2, df2 + df1 * wide(F)
    if df2 / total < (a + 1) / (a + b + 2):
        return _incomplete_beta(df2 / total, a, b)
    return 1 - _incomplete_beta(df1 * wide(F) / total, b, a)  # the same area, from its far end


def _incomplete_beta(x: Decimal, a: Decimal, b: Decimal) -> float:
    """I_x(a, b) = xᵃ·(1 − x)ᵇ / (a·B(a, b)) / (1 + d1/(1 + d2/(1 + ...)))"""
    fraction, top, bottom, change, n = Decimal(1), Decimal(1), Decimal(0), Decimal(0), 0
    while abs(change - 1) * SETTLED > 1:  # Lentz's way: each level multiplies the whole
        odd = -x * (a + n) * (a + b + n) / ((a + 2 * n) * (a + 2 * n + 1))
        n += 1
        even = x * n * (b - n) / ((a + 2 * n - 1) * (a + 2 * n))
        change = Decimal(1)
        for d in (odd, even):
            top, bottom = 1 + d / top, 1 / (1 + d * bottom)
            change = change * top * bottom
        fraction *= change

    # Stirling's formula for each Γ in B(a, b), arranged so that nothing large cancels.
    logs = float(a) * _log_gap(x * (a + b) / a) + float(b) * _log_gap((1 - x) * (a + b) / b)
    logs += _stirling(float(a + b)) - _stirling(float(a)) - _stirling(float(b))
    rest = float(b / (a * (a + b) * fraction * fraction))
    return math.exp(logs) * math.sqrt(rest / (2 * math.pi))


def _log_gap(r: Decimal) -> float:
    """log r − (r − 1), by its series where the two nearly cancel."""
    e = float(r - 1)
    if abs(e) < NEAR_ONE:
        return -sum((-e) ** k / k for k in range(2, 30))
    return math.log(r) - e if float(r) else -math.inf


def _stirling(z: float) -> float:
    """What Stirling's formula leaves out of log Γ(z). A small z climbs by Γ(z + 1) = z·Γ(z)."""
    total = 0.0
    while z < LARGE:
        total, z = total + (z + 0.5) * math.log(1 + 1 / z) - 1, z + 1
    u = 1 / z / z
    return total + (1 / 12 - u * (1 / 360 - u * (1 / 1260 - u / 1680))) / z
