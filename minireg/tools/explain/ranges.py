"""How far the rounding of the givens could move a figure.

The same steps are worked again with each given at one end or the other of its rounding. Such a
choice of ends is a corner. A figure is least and greatest at corners, unless something on the way
to it passes through 0, as Sxy may on the way to Sxy².
"""

import math
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

from .formulas import LEAST_COUNTS, divisors_in, names_in, value_of
from .working_out import Reworked, Working, limits

EVERY_CORNER = 8  # rounded givens. More have over 256 corners, so only the likeliest are tried


class Span(NamedTuple):
    """The least and the greatest value. If it `may_turn` between the corners, it was widened."""

    low: Any
    high: Any
    may_turn: bool = False

    def furthest_from(self, value: Any) -> Any:
        return max(self.high - value, value - self.low)


def span_of(expression: str, working: Working) -> Span | None:
    """None if it has no bound, since a divisor could be 0."""
    names = [name for name in working.needed_for(names_in(expression)) if name not in LEAST_COUNTS]
    steps = [expression, *(working.steps[name] for name in names if name in working.steps)]
    divisors = [divisor for step in steps for divisor in divisors_in(step)]
    tries = [working.again({}), *_corners([*steps, *divisors], working)]
    values = [value_of(expression, again) for again in tries]
    if None in values or any(_changes_sign(divisor, tries) for divisor in divisors):
        return None
    on_the_way = [name for name in names if name != expression]
    if not any(_changes_sign(name, tries) for name in on_the_way):
        return Span(min(values), max(values))
    # A curve that turns stays on one side of its tangent, so go as far as that would.
    reach, (least, most) = sum(working.effects(expression).values()), limits(expression)
    low, high = min(*values, values[0] - reach), max(*values, values[0] + reach)
    return Span(max(low, least), min(high, most), True) if reach < math.inf else None


def _corners(expressions: list[str], working: Working) -> list[Reworked]:
    rounded = list(working.rounding)
    if len(rounded) <= EVERY_CORNER:
        ways = list(product([-1, 1], repeat=len(rounded)))
    else:
        rising = [tuple(_way_up(each, name, working) for name in rounded) for each in expressions]
        ways = list({*rising, *(tuple(-way for way in up) for up in rising)})
    return [working.again(dict(zip(rounded, map(Fraction, way)))) for way in ways]


def _way_up(expression: str, given: str, working: Working) -> int:
    """1 if it rises with this given, and otherwise -1."""
    down, up = (value_of(expression, again) for again in working.nudged[given])
    return 1 if None in (down, up) or up >= down else -1


def _changes_sign(expression: str, tries: list[Reworked]) -> bool:
    values = [value_of(expression, again) for again in tries]
    return bool(min(values) < 0 < max(values))
