"""How a column of dates or times becomes numbers: years, or a unit since the earliest row."""

from collections.abc import Callable
from fractions import Fraction
from typing import TYPE_CHECKING

from .._terminal import note
from .dates import DAY, ORDERS, UNITS, Moment, orders_that_fit, read

if TYPE_CHECKING:
    from .columns import Column


def time_reader(column: "Column") -> Callable[[str], Fraction]:
    like, unit = column.like, column.options.time_unit
    order = column.order = column.options.dates or (like and like.order) or _order(column)
    moments: dict[str, Moment] = column.each(lambda cell: read(cell, order or "dmy"))
    if not moments:
        return Fraction
    earliest = min(moments, key=lambda cell: moments[cell].since_origin())
    has_day = like.has_day if like and like.kind == "date" else moments[earliest].day is not None
    for cell, moment in moments.items():
        if (moment.day is not None) != has_day:
            fault = "has no date" if has_day else "has a date"
            raise ValueError(
                f"{column.where(cell)} {fault}, unlike the rest. Write them all alike."
            )
    column.has_day, column.origin = has_day, moments[earliest].since_origin()
    if like and like.kind == "date":
        column.origin = like.origin
    else:
        span = max(moment.since_origin() for moment in moments.values()) - column.origin
        note(_notice(column, earliest, span))

    if unit:
        return lambda cell: (moments[cell].since_origin() - column.origin) / UNITS[unit]
    return lambda cell: moments[cell].decimal_year() if has_day else moments[cell].seconds / 3600


def _order(column: "Column") -> str:
    orders = orders_that_fit(column.distinct)
    if len(orders) > 1:
        cell = next(c for c in column.distinct if orders_that_fit([c]))
        raise ValueError(
            f"{column.where(cell)} may have its day or its month first, and so may the rest. "
            "Add --dates dmy or --dates mdy."
        )
    return "".join(orders)


def _notice(column: "Column", earliest: str, span: Fraction) -> str:
    what = "dates" if column.has_day else "hours and minutes, all of one day"
    if column.order:
        what += f", {ORDERS[column.order]}"
    unit = column.options.time_unit
    if unit:
        return f"Column {column.name} holds {what}, which are read as {unit} since {earliest}."
    if not column.has_day:
        return f"Column {column.name} holds {what}, which are read as hours since midnight."
    hint = " For so short a span, --time-unit is clearer." if span < 60 * DAY else ""
    return f"Column {column.name} holds {what}, which are read as decimal years.{hint}"
