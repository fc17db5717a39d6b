"""An axis of a chart: its range, its ticks and their labels."""

import math
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal

from ...rounding import Number
from .calendar import Calendar

LONGEST = 40  # letters in the name of an axis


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
        self.log = log and 0 < 100 * low < high
        self.whole = all(isinstance(value, int) for value in values)
        if self.log:
            self.label += " (log scale)"
            low, high = math.log10(low), math.log10(high)
        margin = max((high / 2 - low / 2) / 10, abs(low) / 1e12) if low < high else abs(low) or 1
        self.low, self.high = low - margin, high + margin
        dated = calendar.ticks(self.low, self.high) if calendar else None
        self.ticks: dict[float, str] = dated[0] if dated else self._ticks()
        if dated:
            self.label += dated[1]
            if all(map(str.isdigit, self.ticks.values())) and "year" not in label.lower():
                self.label = f"year (column {self.label})"

    def _ticks(self) -> dict[float, str]:
        """Up to six round numbers, and their labels."""
        low, high = Decimal(self.low), Decimal(self.high)
        least = max((high - low) / 6, Decimal(self.whole or self.log))
        step = min(s for k in (1, 2, 5, 10) if (s := Decimal(k).scaleb(least.adjusted())) >= least)
        ticks = [k * step for k in range(math.ceil(low / step), math.floor(high / step) + 1)]
        if self.log:
            powers = [Decimal(10) ** int(tick) for tick in ticks]
            return dict(zip(map(float, powers), _labels(powers)))
        start = Decimal(0)
        if max(map(len, _labels(ticks))) > 7 and len(ticks[-1].normalize().as_tuple().digits) > 2:
            start = ticks[0]
        if start:  # labels that share their first digits say those once
            self.label += f" {'−' if start > 0 else '+'} {_labels([abs(start)])[0]}"
        return dict(zip(map(float, ticks), _labels([tick - start for tick in ticks])))

    def share(self, value: Number) -> float:
        """How far along the axis a value is. One far outside is brought nearer, still unseen."""
        value = math.log10(max(value, 1e-320)) if self.log else float(value)
        return min(max((value - self.low) / (self.high - self.low), -20), 20)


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
    labels = powered if longest > 7 and longest > max(map(len, powered)) else full
    return [label.replace("-", "−") for label in labels]
