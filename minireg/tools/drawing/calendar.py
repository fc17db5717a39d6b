"""Ticks that read as dates and times, for an axis in decimal years or in a unit of time."""

from datetime import datetime, timedelta
from fractions import Fraction
from typing import NamedTuple

from ..tables.dates import DAY, Moment

YEAR = 365.2425 * DAY
SECONDS = [1, 2, 5, 15, 30, 60, 120, 300, 900, 1800, 3600, 7200, 21600, 43200]
SECONDS += [DAY, 2 * DAY, 7 * DAY, 14 * DAY]
MONTHS = [1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 2400, 6000, 12000, 24000, 60000]
MOST = 5  # ticks
CYCLES = {
    1: ("hour of the day", ["0", "3", "6", "9", "12", "15", "18", "21"]),
    7: ("day of the week", ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]),
    365: ("month of the year", ["Jan", "Mar", "May", "Jul", "Sep", "Nov"]),
}


class Calendar(NamedTuple):
    """A value counts `unit` seconds from `origin` or, with no unit, is a decimal year."""

    unit: int | None = None
    origin: Fraction = Fraction(0)
    zone: str = ""  # for an axis that shows the time of day
    has_days: bool = True  # or else it is only a clock, and the day is not to be shown

    def _moment(self, value: float) -> datetime:
        if self.unit:
            return datetime.min + timedelta(seconds=float(self.origin) - DAY + value * self.unit)
        start = datetime(int(value), 1, 1)
        return start + (datetime(int(value) + 1, 1, 1) - start) * (value % 1)

    def _value(self, at: datetime) -> float:
        moment = Moment(at.date(), Fraction(3600 * at.hour + 60 * at.minute + at.second))
        if self.unit:
            return float((moment.since_origin() - self.origin) / self.unit)
        return float(moment.decimal_year())

    def ticks(self, low: float, high: float) -> tuple[dict[float, str], str] | None:
        """The labels, and what they leave to be said in the name of the axis."""
        try:
            first, last = self._moment(low), self._moment(high)
        except (ValueError, OverflowError):  # the margin runs off the calendar
            return None
        span = (last - first).total_seconds()
        if span < 2 or (span > MOST * DAY / 2 and not self.has_days):
            return None
        if span > MOST * SECONDS[-1]:
            step = next(k for k in MONTHS if span <= MOST * k * YEAR / 12)
            counts = range(12 * first.year, 12 * last.year + 12)
            moments = [datetime(k // 12, k % 12 + 1, 1) for k in counts if k % step == 0]
            form, rest = "%Y" if step >= 12 else "%b %Y", ""
        else:
            step = next(k for k in SECONDS if span <= MOST * k)
            midnight = datetime(first.year, first.month, first.day)
            skip = int((first - midnight).total_seconds() // step)
            moments = [midnight + timedelta(seconds=(skip + k) * step) for k in range(MOST + 2)]
            form = "%d %b" if step >= DAY else "%H:%M" if step >= 60 else "%H:%M:%S"
        moments = [at for at in moments if first <= at <= last]
        if not self.has_days:
            rest = ""
        elif span <= MOST * SECONDS[-1]:
            rest = f", from {moments[0].strftime('%Y' if step >= DAY else '%Y-%m-%d')}"
            rest += self.zone * (step < DAY)
        return {self._value(at): at.strftime(form) for at in moments}, rest

    def cycle(self, period: float, near: float) -> tuple[float, str, dict[float, str]] | None:
        """For a period of a day, a week or a year: where one starts, its axis's name, and ticks."""
        for days, (name, labels) in CYCLES.items():
            if abs(period * (self.unit or YEAR) / (days * DAY) - 1) < 0.005:
                at = self._moment(near)
                back = {1: 0, 7: at.weekday(), 365: at.timetuple().tm_yday - 1}[days]
                start = datetime(at.year, at.month, at.day) - timedelta(back)
                ticks = {period * k / len(labels): label for k, label in enumerate(labels)}
                return self._value(start), name + self.zone * (days == 1), ticks
        return None
