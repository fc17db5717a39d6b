"""Ticks that read as dates and times, for an axis in decimal years or in a unit of time."""

from datetime import datetime, timedelta
from fractions import Fraction
from typing import NamedTuple

from ..tables.dates import DAY, Moment

YEAR = 365.2425 * DAY
MOST_GAPS = 5  # between ticks, so that their labels do not collide
# The gaps that may be used, in seconds and then in months.
SECONDS = [1, 2, 5, 15, 30, 60, 120, 300, 900, 1800, 3600, 7200, 21600, 43200]
SECONDS += [DAY, 2 * DAY, 7 * DAY, 14 * DAY]
MONTHS = [1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 2400, 6000, 12000, 24000, 60000]
CYCLES = {  # by their length in days
    1: ("hour of the day", ["0", "3", "6", "9", "12", "15", "18", "21"]),
    7: ("day of the week", ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]),
    365: ("month of the year", ["Jan", "Mar", "May", "Jul", "Sep", "Nov"]),
}
NEARLY = 0.005  # so that a period of 365, 365.25 or 366 days is a year

Ticks = dict[float, str]  # each label, by its place on the axis


class Calendar(NamedTuple):
    """A value counts `unit` seconds from `origin` or, with no unit, is a decimal year.

    `origin` is in seconds, as `Moment.since_origin` gives them.
    """

    unit: int | None = None
    origin: Fraction = Fraction(0)
    zone: str = ""  # for an axis that shows the time of day
    has_days: bool = True  # or else it is only a clock, and the day is not to be shown

    def _moment(self, value: float) -> datetime:
        if self.unit:
            seconds = float(self.origin) - DAY + value * self.unit  # `min` is day 1, not day 0
            return datetime.min + timedelta(seconds=seconds)
        start = datetime(int(value), 1, 1)
        return start + (datetime(int(value) + 1, 1, 1) - start) * (value % 1)

    def _value(self, at: datetime) -> float:
        moment = Moment(at.date(), Fraction(3600 * at.hour + 60 * at.minute + at.second))
        if self.unit:
            return float((moment.since_origin() - self.origin) / self.unit)
        return float(moment.decimal_year())

    def ticks(self, low: float, high: float) -> tuple[Ticks, str] | None:
        """The ticks, and words to add to the name of the axis. None if plain numbers do better."""
        try:
            first, last = self._moment(low), self._moment(high)
        except (ValueError, OverflowError):  # the margin runs off the calendar
            return None
        span = (last - first).total_seconds()
        if span < 2 * SECONDS[0]:  # there might not be two ticks
            return None
        if span > MOST_GAPS * DAY / 2 and not self.has_days:  # they would all be at midnight
            return None
        if span > MOST_GAPS * SECONDS[-1]:
            return self._by_months(first, last), ""
        return self._by_seconds(first, last)

    def _by_months(self, first: datetime, last: datetime) -> Ticks:
        span = (last - first).total_seconds()
        gap = next(gap for gap in MONTHS if span <= MOST_GAPS * gap * YEAR / 12)
        months = range(12 * first.year, 12 * last.year + 12)  # counted from the year 0
        moments = [datetime(month // 12, month % 12 + 1, 1) for month in months if month % gap == 0]
        form = "%Y" if gap >= 12 else "%b %Y"
        return {self._value(at): at.strftime(form) for at in moments if first <= at <= last}

    def _by_seconds(self, first: datetime, last: datetime) -> tuple[Ticks, str]:
        span = (last - first).total_seconds()
        gap = next(gap for gap in SECONDS if span <= MOST_GAPS * gap)
        midnight = datetime(first.year, first.month, first.day)
        passed = int((first - midnight).total_seconds() // gap)
        moments = [midnight + timedelta(seconds=(passed + k) * gap) for k in range(MOST_GAPS + 2)]
        moments = [at for at in moments if first <= at <= last]
        if gap >= DAY:
            form, start = "%d %b", moments[0].strftime("%Y")
        else:
            form = "%H:%M" if gap >= 60 else "%H:%M:%S"
            start = moments[0].strftime("%Y-%m-%d") + self.zone
        ticks = {self._value(at): at.strftime(form) for at in moments}
        return ticks, f", from {start}" if self.has_days else ""

    def cycle(self, period: float, near: float) -> tuple[float, str, Ticks] | None:
        """For a period of a day, a week or a year: where one starts, its axis's name, and ticks."""
        seconds = period * (self.unit or YEAR)
        days = next((days for days in CYCLES if abs(seconds / (days * DAY) - 1) < NEARLY), 0)
        if not days:
            return None
        (name, labels), at = CYCLES[days], self._moment(near)
        start = datetime(at.year, at.month, at.day)
        if days == 1:
            name += self.zone
        elif days == 7:
            start -= timedelta(days=at.weekday())
        else:
            start = datetime(at.year, 1, 1)
        ticks = {period * k / len(labels): label for k, label in enumerate(labels)}
        return self._value(start), name, ticks
