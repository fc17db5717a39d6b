"""Arithmetic on numbers that are known only within their rounding.

Ends alone would overstate it: x − x is 0, however loose x is. So a range also keeps how far each
given moves it, to first order, and those effects can cancel. The truth is always within it.
"""

import math
from collections.abc import Callable, Mapping
from decimal import ROUND_CEILING, ROUND_FLOOR, Context
from typing import Any

from ...engine import decimal

NOISE = 1e-15  # of floats themselves


class Range:
    """centre ± each of the `effects` ± `slack`, and also from `low` to `high`."""

    def __init__(
        self,
        centre: float,
        effects: Mapping[str, float] | None = None,
        slack: float = 0,
        ends: tuple[float, float] = (-math.inf, math.inf),
    ) -> None:
        self.centre, self.effects, self.slack = centre, effects or {}, slack
        self.reach = sum(map(abs, self.effects.values())) + slack
        self.low, self.high = max(ends[0], centre - self.reach), min(ends[1], centre + self.reach)
        self.width = self.high - self.low

    def __str__(self) -> str:
        low = Context(3, ROUND_FLOOR).create_decimal(f"{self.low:.9g}")
        high = Context(3, ROUND_CEILING).create_decimal(f"{self.high:.9g}")
        return f"from {decimal(float(low))} to {decimal(float(high))}"

    def within(self, low: float, high: float) -> "Range":
        ends = max(low, self.low), min(high, self.high)
        return Range(self.centre, self.effects, self.slack, ends)

    def __add__(self, other: Any) -> "Range":
        a, b = self, _range(other)
        effects = {k: a.effects.get(k, 0) + b.effects.get(k, 0) for k in {**a.effects, **b.effects}}
        noise = NOISE * (abs(a.centre) + abs(b.centre))
        ends = a.low + b.low - noise, a.high + b.high + noise
        return Range(a.centre + b.centre, effects, a.slack + b.slack + noise, ends)

    def __mul__(self, other: Any) -> "Range":
        a, b = self, _range(other)
        effects = {
            k: a.effects.get(k, 0) * b.centre + b.effects.get(k, 0) * a.centre
            for k in {**a.effects, **b.effects}
        }
        rest = (a.slack, abs(b.centre)), (b.slack, abs(a.centre)), (a.reach, b.reach)
        slack = sum(u and v and u * v for u, v in rest)  # since 0 times infinity is no number
        ends = [u and v and u * v for u in (a.low, a.high) for v in (b.low, b.high)]
        return Range(a.centre * b.centre, effects, slack, (min(ends), max(ends)))

    def _through(self, f: Callable[[float], float], *turns: float) -> "Range":
        """A curve that bends one way is off its chord by at most twice what it is in the middle."""
        first, last = f(self.low), f(self.high)
        lowest, *_, highest = sorted([first, last, *map(f, turns)])
        if not 0 < self.width < math.inf:
            return Range(0, {}, math.inf, (lowest, highest)) if self.width else Range(first)
        bend = f((self.low + self.high) / 2) - (first + last) / 2
        chord = (self - self.low) * ((last - first) / self.width) + first
        return (chord + Range(bend, {}, abs(bend))).within(lowest, highest)

    def __pow__(self, two: int) -> "Range":
        return self._through(lambda v: v * v, *[0] * (self.low < 0 < self.high))

    def sqrt(self) -> "Range":
        return self.within(0, math.inf)._through(math.sqrt)

    def sign(self) -> "Range":
        return Range(0, {}, 1) if self.low <= 0 <= self.high else Range(math.copysign(1, self.low))

    def __truediv__(self, other: Any) -> "Range":
        b = _range(other)
        if b.low <= 0 <= b.high and b.width:
            return Range(0, {}, math.inf)
        return self * b._through(lambda v: 1 / v)

    def __rtruediv__(self, other: Any) -> "Range":
        return _range(other) / self

    def __sub__(self, other: Any) -> "Range":
        return self + _range(other) * -1

    def __rsub__(self, other: Any) -> "Range":
        return self * -1 + _range(other)

    def __abs__(self) -> float:
        return abs(self.centre)

    __radd__, __rmul__ = __add__, __mul__


def _range(value: Any) -> Range:
    return value if isinstance(value, Range) else Range(float(value))
