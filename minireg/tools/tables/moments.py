"""A column of dates or times: the order of day, month and year, and the century.

Each cell becomes a `Moment`, which is a day, a time, or both.
"""

import re

from ..terminal import note
from .cells import YEAR_FIRST, marks, respelt
from .columns import Column, Style
from .dates import ORDERS, Moment, orders_that_fit, read
from .sheet import SAMPLE

SAYS_MINUTES = r"(?i)(?<![a-z])(m+[:_ ]s|min(ute)?s?(?![a-z]| (?!sec)\w)|sec(ond)?s?\W*$)|\(s\)"
SAYS_HOURS = r"(?i)(?<![a-z])(h+:|hrs?\b|hours?\b)"
Moments = list[Moment | None]  # one for each row
QUARTERS = 4  # so more dates than this are of more than one year
PIVOT = 69  # POSIX reads 69 as 1969, and 68 as 2068
LATEST = 2039  # a year that would be later is as likely to be of the century before


def read_moments(column: Column) -> tuple[Moments, Style]:
    style, options = column.style, column.table.options
    told = options.heed("dates")
    if not style.unit:
        _check_packed(column, told)
    shown = told if told not in (None, "none") else style.order or _order(column)
    in_minutes, first_year = _is_in_minutes(column), style.first_year
    order = shown if shown in (*ORDERS, "md") else "dmy"
    if order == "md" and not options.heed("first_year"):
        raise ValueError("--dates md gives no year. Add it, as in --first-year 2024.")
    moments = column.each(lambda cell: read(cell, order, options.first_year or 1969, in_minutes))
    if short := [i for i, moment in enumerate(moments) if moment and not moment.has_century]:
        years = sorted({m.day.year % 100 for m in moments if m and m.day and not m.has_century})
        example = column.cells[short[0]]
        where = column.where(example)
        first_year = options.heed("first_year") or first_year or _first_year(years, where)
        moments = column.each(lambda cell: read(cell, order, first_year))
        note(f"Read the date {where} as {read(example, order, first_year).day}.")
    if not (told or style.unit) and _may_be_quarters(column, moments):
        raise ValueError(
            f"{column.where(column.distinct[0])} may be a month or a quarter, since no year goes "
            "past 04. Add --dates ymd for months. Write quarters as 2019, 2019.25 and so on."
        )
    style = style._replace(order=shown, in_minutes=in_minutes, first_year=first_year or 1969)
    return moments, style


def _check_packed(column: Column, told: str | None) -> None:
    """Bare digits are a date only if the heading or --dates says so: 200101 may be a meter's."""
    cell = next((c for c in column.distinct[:SAMPLE] if marks(c) and respelt(c) != c), "")
    if not cell:
        return
    is_year_first = re.fullmatch(YEAR_FIRST, cell)
    if told in (("ymd", "ym") if is_year_first else ("dmy", "mdy")):
        return
    if re.fullmatch(r"\d{10}(\.0)?", cell):
        cause = f"{column.where(cell)} may be a date and its hour, or Unix seconds."
        raise ValueError(f"{cause} Add --dates ymd for a date, or --dates none.")
    if not column.says_date():
        order = "--dates ymd" if is_year_first else "--dates dmy or --dates mdy"
        raise ValueError(
            f"{column.where(cell)} may be a date or a number. For dates, add {order}, or put "
            "'date' in the heading. For numbers, add --dates none."
        )


def _may_be_quarters(column: Column, moments: Moments) -> bool:
    if not all(re.fullmatch(r"\d{4}-?0[1-4]", cell) for cell in column.distinct):
        return False
    return len({moment.day for moment in moments if moment}) > QUARTERS


def _order(column: Column) -> str:
    short = [cell.lower() for cell in column.distinct if re.fullmatch(r"(?i)[a-z.]+-\d\d", cell)]
    numbers = [int(cell[-2:]) for cell in short]
    turns = (f"jan-{int(c[-2:]) + 1:02}" in short for c in short if c.startswith("dec"))
    are_years = len(set(numbers)) < len(short) / 2 and any(turns)
    if short and not (are_years or max(numbers) > 31 or min(numbers) == 0):
        raise ValueError(
            f"{column.where(column.distinct[0])} may be a month and its year, or a day with no "
            "year. Add --dates my or, if all are days of one year, --dates md --first-year YEAR."
        )
    orders = orders_that_fit(column.distinct)
    if len(orders) > 1:
        cell = next(c for c in column.distinct if len(orders_that_fit([c])) > 1)
        raise ValueError(
            f"{column.where(cell)} may be {' or '.join(ORDERS[order] for order in orders)}, and so "
            f"may the rest. Add {' or '.join('--dates ' + order for order in orders)}."
        )
    return "my" if short and not orders else "".join(orders)


def _first_year(years: list[int], where: str) -> int:
    """The start of the hundred years that these two-digit years, in order, belong to.

    Round a circle of 100, they are taken to end where the longest gap between them begins.
    """
    after = zip(years, [*years[1:], years[0] + 100])
    (gap, last), *others = sorted(((b - a, a) for a, b in after), reverse=True)
    end = last + (2000 if last < PIVOT else 1900)
    start = end + gap - 100
    is_clear = not others or gap >= min(50, 2 * others[0][0])  # half the circle, or twice any other
    if end > LATEST or not is_clear:
        raise ValueError(
            f"{where} has a year of two digits, and its century is in doubt. Give the "
            f"earliest year in four digits, as in --first-year {1900 + start % 100}."
        )
    return start - gap // 2


def _is_in_minutes(column: Column) -> bool:
    """Whether 01:02 is minutes and seconds."""
    pairs = [cell for cell in column.distinct if re.fullmatch(r"\d+:\d\d(\.\d+)?", cell)]
    if not pairs:
        return False
    if (clock := column.table.options.heed("clock")) in ("mm:ss", "hh:mm"):
        return bool(clock == "mm:ss")
    if column.style.unit:  # the fitted table has settled it
        return column.style.in_minutes
    says_hours = re.search(SAYS_HOURS, column.name)
    says_minutes = re.search(SAYS_MINUTES, column.name) and not says_hours
    if says_minutes or any("." in cell for cell in pairs):
        return True
    past_a_day = [cell for cell in pairs if int(cell.partition(":")[0]) > 24]
    has_hours = any(re.fullmatch(r"\d+:\d+:[\d.]+", cell) for cell in column.distinct)
    if bool(past_a_day) != has_hours and not (says_hours or clock):
        raise ValueError(
            f"{column.where((past_a_day or pairs)[0])} may be minutes and seconds, or hours and "
            "minutes. Add --clock mm:ss or --clock hh:mm."
        )
    is_fine_unit = column.table.options.time_unit in ("seconds", "minutes")
    if is_fine_unit and not (past_a_day or says_hours or clock):
        raise ValueError(
            f"{column.where(pairs[-1])} may be minutes and seconds, or hours and minutes. Add "
            "--clock mm:ss or --clock hh:mm, or --clock log if it is a clock that passes midnight."
        )
    return bool(past_a_day) and has_hours  # 59:30 beside 1:02:10
