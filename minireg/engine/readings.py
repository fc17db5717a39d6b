"""What a stream remembers of its readings, and where they must lie now that some have gone.

A stream keeps the least and greatest value that each input has ever had. Once readings have faded
or been removed, those bounds may be far too wide, so narrower ones are worked out from the sums.
"""

import math
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction

from ..rounding import Number
from .design import Design
from .solve import rounded, wide
from .sums import Bounds, Sums

SPARE_BITS = 128  # for each power in the sums, so that rounding them down is never seen
LOG_OF_NO_WEIGHT = -745  # e to this power is below any float


@dataclass(frozen=True)
class Readings:
    """What a stream knows of its readings. A change makes a new one, so an error spoils nothing.

    shrunk    whether a reading has faded or gone, so that the bounds of the sums may be too wide
    lightest  the least weight that any reading was added with
    rounded   for each of the sums' columns, how many readings may have been rounded in it
    recent    the bounds of the latest readings, which will replace those of the sums: see `faded`
    """

    design: Design
    sums: Sums
    shrunk: bool
    lightest: Number
    rounded: list[int]
    recent: Bounds


def rounded_counts(old: Readings, one: Readings, sign: int) -> list[int]:
    """`rounded`, once one reading is added or, at a sign of −1, removed."""
    return [count + sign * more for count, more in zip(old.rounded, one.rounded)]


def faded(old: Readings, forget: Number) -> Readings:
    """Every weight times `forget`. The totals are rounded down, so they are given spare bits."""
    *units, weight_unit = old.sums.units  # a finer unit of weight makes every total longer
    spare = max(SPARE_BITS * (old.design.degree + 2) - old.sums.totals[()].bit_length(), 0)
    sums = old.sums.in_units([*units, weight_unit << spare])
    n, d = forget.as_integer_ratio()
    sums = replace(sums, totals={term: total * n // d for term, total in sums.totals.items()})

    # After a lifetime of steps a reading has no weight left, so it need not set the bounds.
    shrinking = math.log(forget)  # it is 0 for a Fraction that rounds to 1
    if shrinking and sums.m % math.ceil(LOG_OF_NO_WEIGHT / shrinking) == 0:
        return replace(old, sums=replace(sums, bounds=old.recent), recent=[])
    return replace(old, sums=sums)


def _about_the_mean(sums: Sums, j: int, half: Decimal) -> tuple[Number, Number]:
    """Factor j's mean ± half, and one more step, within the range that it has ever had."""
    (low, high), mean = sums.bounds[j], sums.total((j,)) / sums.total(())
    step = Fraction(half) + Fraction(1, sums.units[j])
    left, right = rounded(mean - step), rounded(mean + step)
    if sums.units[j] == 1 or not sums.rounded[j]:  # the values are exact, so the bounds are ints
        left, right = math.floor(mean) - int(half) - 1, math.floor(mean) + int(half) + 1
    return max(low, min(left, high)), min(high, max(right, low))


def _moment(sums: Sums, j: int, power: int) -> Decimal:
    """Σ weight · (v − mean)^power, for factor j. The power is even."""
    mean = sums.total((j,)) / sums.total(())
    terms = [
        math.comb(power, k) * sums.total((j,) * k) * (-mean) ** (power - k)
        for k in range(power + 1)
    ]
    return wide(max(sum(terms), 0))


def usual_bounds(design: Design, sums: Sums) -> Bounds:
    """Where most readings are: within two deviations of the mean. These set the scaling.

    A glitch, or last year's timestamps, would otherwise set it long after they had gone.
    """
    bounds = list(sums.bounds)
    for j in [*design.powered, design.width]:
        if (j, j) in sums.totals:
            deviation = (_moment(sums, j, 2) / wide(sums.total(()))).sqrt()
            bounds[j] = _about_the_mean(sums, j, 2 * deviation)
    return bounds


def outer_bounds(readings: Readings) -> Bounds:
    """Bounds that hold every reading that is left. These set the tests for rounding.

    No reading's own share of a moment, weight · (v − mean)^power, can exceed the whole of it.
    """
    design, sums, bounds = readings.design, readings.sums, readings.sums.bounds[:-1]
    for j, (low, high) in enumerate(bounds):
        power = 2 * design.degree if j in design.powered else 2
        # Bounds of ±high are the mark that `allowing_for_rounding` leaves. They must stay.
        is_only_rounding = design.custom and low == -high
        if power and not is_only_rounding:
            furthest = (_moment(sums, j, power) / wide(readings.lightest)) ** (Decimal(1) / power)
            if sums.units[j] == 1:  # whole numbers are rounded down, so allow one more
                furthest += 1
            bounds[j] = _about_the_mean(sums, j, furthest)
    return bounds
