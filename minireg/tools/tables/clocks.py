"""Clock times without a date: minutes or hours, and whether they pass midnight."""

import re
from fractions import Fraction

from .columns import Column
from .dates import DAY, Moment

SAYS_MINUTES = r"(?i)\bm(m|in|inutes)?[:_ ]s(s|ec|econds)?\b(?<!h:mm:ss)"


def is_in_minutes(column: Column) -> bool:
    """Whether 01:02 is minutes and seconds."""
    pairs = [cell for cell in column.distinct if re.fullmatch(r"\d+:\d\d(\.\d+)?", cell)]
    if not pairs:
        return False
    if column.table.option("clock"):
        return column.options.clock == "mm:ss"
    if column.like and column.like.kind == "date":
        return column.like.in_minutes
    if re.search(SAYS_MINUTES, column.name) or any("." in cell for cell in pairs):
        return True
    past_a_day = [cell for cell in pairs if int(cell.partition(":")[0]) > 24]
    has_hours = any(re.fullmatch(r"\d+:\d+:[\d.]+", cell) for cell in column.distinct)
    if bool(past_a_day) != has_hours and not re.search(r"(?i)h:mm|hours", column.name):
        raise ValueError(
            f"{column.where((past_a_day or pairs)[0])} may be minutes and seconds, or hours and "
            "minutes. Add --clock mm:ss or --clock hh:mm."
        )
    return bool(past_a_day) and has_hours  # 59:30 beside 1:02:10


def past_midnight(column: Column, moments: dict[str, Moment]) -> dict[str, Moment]:
    """The moments, where a cell of a later day has been given a name of its own."""
    if any(moment.day for moment in moments.values()):
        return moments
    cycle = 3600 if column.in_minutes else DAY
    rows = [i for i, cell in enumerate(column.cells) if cell in moments]
    times = [moments[column.cells[i]].seconds for i in rows]
    if not times or max(times) > cycle:
        return moments
    if column.partners:
        days = _after_the_start(column, rows, times, cycle)
    elif column.like:
        days = _as_fitted(column, column.like, times, cycle)
    else:
        days = _in_a_log(column, rows, times, cycle)
    if not any(days):
        return moments
    column.cells, moved = list(column.cells), {}
    for i, day in zip(rows, days):
        moment = moments[column.cells[i]]
        column.cells[i] += f" ({day:+d})" if day else ""
        moved[column.cells[i]] = moment._replace(seconds=moment.seconds + day * cycle)
    if not column.like:
        turn = "the hour" if column.in_minutes else "midnight"
        column.note(f"Column {column.name} passes {turn}, so the times after that count on.")
    return moved


def _in_a_log(column: Column, rows: list[int], times: list[Fraction], cycle: int) -> list[int]:
    """From each row to the next, take the shorter way round the clock."""
    days = [0]
    for before, now in zip(times, times[1:]):
        days.append(days[-1] + round((before - now) / cycle))
    if not any(days) or column.table.option("clock") == "hh:mm":
        return []
    first = min(days)
    days = [day - first for day in days]
    onward = [time + day * cycle for time, day in zip(times, days)]
    span, is_log = max(onward) - min(onward), _in_order(onward)
    if column.options.clock == "log" or (is_log and span < cycle and not _in_order(times)):
        return days
    has_dates = list(column.table.kinds.values()).count("date") > 1  # then this is the time of day
    if column.options.clock or has_dates or _in_order(times) or not (is_log or span < cycle / 2):
        return []
    turn = next(i for i, day in zip(rows, days) if day != days[0])
    raise _doubt(column, turn, "may have passed midnight")


def _after_the_start(
    column: Column, rows: list[int], times: list[Fraction], cycle: int
) -> list[int]:
    """In out - in, a night shift ends at an earlier time than it began."""
    start = min(column.partners, key=lambda other: other.fitted_place)
    starts = [start.moments.get(start.cells[i]) for i in rows]
    early = [m.seconds - time if m and not m.day else 0 for m, time in zip(starts, times)]
    if max(early) <= cycle / 4 or column.table.option("clock") in ("hh:mm", "mm:ss"):
        return []
    if column.options.clock != "log":
        raise _doubt(column, rows[early.index(max(early))], f"is earlier than {start.name}")
    return [int(by > 0) for by in early]


def _as_fitted(column: Column, fitted: Column, times: list[Fraction], cycle: int) -> list[int]:
    """A new time falls on the day that brings it nearest to a fitted log."""
    known = [moment.seconds for moment in fitted.moments.values()]
    if not any(cell.endswith(")") for cell in fitted.moments):
        return []
    if max(known) - min(known) >= cycle:
        cause = f"{column.where(column.distinct[0])} may be on any day of the log."
        raise ValueError(f"{cause} Write it as the hours since the first midnight, such as 25.5.")
    middle = (min(known) + max(known)) / 2
    return [round((middle - time) / cycle) for time in times]


def _in_order(times: list[Fraction]) -> bool:
    return sorted(times) in (times, times[::-1])


def _doubt(column: Column, row: int, why: str) -> ValueError:
    written = "mm:ss" if column.in_minutes else "hh:mm"
    return ValueError(
        f"{column.where(column.cells[row], row)} {why}. Add --clock log if the clock passes "
        f"midnight, or --clock {written} to take every time as it is written."
    )
