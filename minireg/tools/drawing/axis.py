"""An axis of a chart: its range, its ticks and their labels."""

import math
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal

from ...rounding import Number
from .calendar import Calendar

LONGEST = 40  # letters in the name of an axis
LONGEST_LABEL = 7  # characters that fit beside a tick
MOST_TICKS = 6
LOG_FROM = 100  # the ratio of the ends, past which a plain scale would hide the small values
FINEST = 1e12  # a narrower range than this part of its values would give ticks that floats blur


class Axis:
    """A range that holds the values. With `log`, it is logarithmic if they differ enough."""

    def __init__(
        self,
        label: str,
        values: Iterable[Number],
        log: bool = False,
        calendar: Calendar | None = None,
    ) -> None:
        values = list(values)
        low, high = float(min(values)), float(max(values))
        self.label = _shortened(label)
        self.log = log and 0 < LOG_FROM * low < high
        self.whole = all(isinstance(value, int) for value in values)
        if self.log:
            self.label += " (log scale)"
            low, high = math.log10(low), math.log10(high)
        if low < high:
            half_the_range = high / 2 - low / 2  # the whole could overflow
            margin = max(half_the_range / 10, abs(low) / FINEST)
        else:
            margin = abs(low) or 1
        self.low, self.high = low - margin, high + margin
        dated = calendar.ticks(self.low, self.high) if calendar else None
        self.ticks: dict[float, str] = dated[0] if dated else self._ticks()
        if dated:
            self.label += dated[1]
            if all(map(str.isdigit, self.ticks.values())) and "year" not in label.lower():
                self.label = f"year (column {self.label})"

    def _ticks(self) -> dict[float, str]:
        """A few round numbers, and their labels."""
        low, high = Decimal(self.low), Decimal(self.high)
        least = (high - low) / MOST_TICKS
        if self.whole or self.log:
            least = max(least, Decimal(1))
        step = _round_step(least)
        ticks = [k * step for k in range(math.ceil(low / step), math.floor(high / step) + 1)]
        if self.log:
            powers = [Decimal(10) ** int(tick) for tick in ticks]
            return dict(zip(map(float, powers), _labels(powers)))
        are_long = max(map(len, _labels(ticks))) > LONGEST_LABEL
        digits = ticks[-1].normalize().as_tuple().digits
        start = ticks[0] if are_long and len(digits) > 2 else Decimal(0)
        if start:  # labels that share their first digits say those once, in the name of the axis
            self.label += f" {'−' if start > 0 else '+'} {_labels([abs(start)])[0]}"
        return dict(zip(map(float, ticks), _labels([tick - start for tick in ticks])))

    def share(self, value: Number) -> float:
        """How far along the axis a value is. One far outside is brought nearer, still unseen."""
        value = math.log10(max(value, 1e-320)) if self.log else float(value)
        return min(max((value - self.low) / (self.high - self.low), -20), 20)


def _round_step(least: Decimal) -> Decimal:
    """The first number from here on that is 1, 2 or 5 times a power of ten.

    >>> _round_step(Decimal("0.03"))
    Decimal('0.05')
    """
    power = least.adjusted()  # that of its first digit
    steps = [Decimal(k).scaleb(power) for k in (1, 2, 5, 10)]
    return min(step for step in steps if step >= least)


def _shortened(label: str) -> str:
    """Cut from the middle, since a name ends with its units.

    >>> _shortened("Mean sea surface temperature off the coast of Peru (°C)")
    'Mean sea surface temperature off t… (°C)'
    """
    units = re.search(r" ?[(\[].{1,20}[)\]]$", label) or re.search(".{12}$", label)
    if len(label) <= LONGEST or not units:
        return label
    return label[: LONGEST - 1 - len(units[0])] + "…" + units[0]


def _labels(numbers: Sequence[Decimal]) -> list[str]:
    """All in one style: in full, unless that is long and powers of ten are shorter."""
    full = [f"{number.normalize():f}" for number in numbers]
    powered = [f"{n.normalize():e}".replace("+", "") if n else "0" for n in numbers]
    longest = max(map(len, full), default=0)
    labels = powered if longest > LONGEST_LABEL and longest > max(map(len, powered)) else full
    return [label.replace("-", "−") for label in labels]
