"""Times with no date: on which turn of the clock each one falls."""

from fractions import Fraction

from ..terminal import note
from .columns import Column
from .dates import DAY, HOUR
from .moments import Moments


def past_midnight(
    column: Column, moments: Moments, in_minutes: bool, start: tuple[str, Moments] | None
) -> Moments:
    """Times alone, each moved to the day on which it falls."""
    cycle = HOUR if in_minutes else DAY
    times = {i: moment.seconds for i, moment in enumerate(moments) if moment}
    if any(moment and moment.day for moment in moments) or max(times.values()) > cycle:
        return moments
    if start:
        days = _after_the_start(column, times, cycle, *start)
    elif column.table.options.is_new:
        days = _as_fitted(column, times, cycle)
    else:
        days = _in_a_log(column, times, cycle)
    if any(days) and not column.table.options.is_new:
        turn = "the hour" if in_minutes else "midnight"
        note(f"Column {column.name} passes {turn}, so the times after that count on.")
    turns = dict(zip(times, days))
    return [
        m._replace(seconds=m.seconds + turns[i] * cycle, turns=turns[i]) if m and i in turns else m
        for i, m in enumerate(moments)
    ]


def _in_a_log(column: Column, by_row: dict[int, Fraction], cycle: int) -> list[int]:
    """From each row to the next, take the shorter way round the clock."""
    days, times = [0], list(by_row.values())
    for before, now in zip(times, times[1:]):
        days.append(days[-1] + round((before - now) / cycle))
    if not any(days) or (clock := column.table.options.heed("clock")) == "hh:mm":
        return []
    first = min(days)
    days = [day - first for day in days]
    onward = [time + day * cycle for time, day in zip(times, days)]
    span, is_log = max(onward) - min(onward), _in_order(onward)
    if clock == "log" or (is_log and span < cycle and not _in_order(times)):
        return days
    has_dates = list(column.table.kinds.values()).count("date") > 1  # then this is the time of day
    if clock or has_dates or _in_order(times) or not (is_log or span < cycle / 2):
        return []
    turn = next(i for i, day in zip(by_row, days) if day != days[0])
    raise _doubt(column, turn, cycle, "may have passed midnight")


def _after_the_start(
    column: Column, times: dict[int, Fraction], cycle: int, name: str, starts: Moments
) -> list[int]:
    """In out - in, a night shift ends at an earlier time than it began."""
    early = {i: m.seconds - times[i] if (m := starts[i]) and not m.day else 0 for i in times}
    if max(early.values()) <= cycle / 4 or column.table.options.heed("clock") in ("hh:mm", "mm:ss"):
        return []
    if column.table.options.clock != "log":
        raise _doubt(column, max(early, key=early.__getitem__), cycle, f"is earlier than {name}")
    return [int(by > 0) for by in early.values()]


def _as_fitted(column: Column, times: dict[int, Fraction], cycle: int) -> list[int]:
    """A new time falls on the day that brings it nearest to a fitted log."""
    known = [moment.seconds for moment in column.style.moments]
    if not any(moment.turns for moment in column.style.moments):
        return []
    if max(known) - min(known) >= cycle:
        cause = f"{column.where(column.distinct[0])} may be on any day of the log."
        raise ValueError(f"{cause} Write it as the hours since the first midnight, such as 25.5.")
    middle = (min(known) + max(known)) / 2
    return [round((middle - time) / cycle) for time in times.values()]


def _in_order(times: list[Fraction]) -> bool:
    return sorted(times) in (times, times[::-1])


def _doubt(column: Column, row: int, cycle: int, why: str) -> ValueError:
    written = "mm:ss" if cycle == HOUR else "hh:mm"
    return ValueError(
        f"{column.where(column.cells[row], row)} {why}. Add --clock log if the clock passes "
        f"midnight, or --clock {written} to take every time as it is written."
    )
