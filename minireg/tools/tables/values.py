"""The chosen columns become values, and rows with a missing cell are left out."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

from ..terminal import counted, note, on_lines, some
from .cells import is_value
from .codes import check_codes
from .columns import Column, Style
from .features import Cells, Feature, Formula, Values
from .levels import read_texts
from .numbers import read_numbers
from .results import below_the_data
from .roles import Roles, places_of
from .table import Table
from .times import read_times


class Rows(NamedTuple):
    """Those that are fitted. `shared` has the columns of times that have one origin."""

    lines: Sequence[int]
    values: Values
    styles: dict[int, Style]
    shared: list[int]


def read_rows(table: Table, roles: Roles, columns: dict[int, Column]) -> Rows:
    target, features, weight, group = roles
    formulas = [f for f in [*features, target, weight] if isinstance(f, Formula)]
    for column in [columns[j] for j in places_of(target, *formulas, weight)]:
        if column.style.is_category:
            raise ValueError(f"Column {column.name} must hold numbers. Take it out of --category.")
        if column.kind == "text":
            cell = next((c for c in column.distinct if not is_value(c)), column.cells[0])
            cause = f"{column.where(cell)} is text, but this column must hold numbers."
            raise ValueError(f"{cause} Remove any units, or choose another column.")
    meeting = [dated(formula, columns) for formula in formulas]
    shared = sorted({j for places in meeting if len(places) > 1 for j in places})
    values, styles = read_columns(columns, shared, -1 if target.is_computed else target.places[0])
    for formula in formulas:
        formula.check_units([styles[j].unit for j in formula.places])
        formula.check_angles()

    used = {j: columns[j] for j in places_of(*features, target, group)}
    lines, filled = complete(used, values, set(), "Left out")
    if not lines:
        emptying = some([used[j].name for j in used if None in values[j]])
        cause = f"Every row has a missing cell in {emptying}."
        raise ValueError(f"{cause} Fill them in, or choose other columns.")
    numeric = [j for j in places_of(*features, target) if columns[j].kind != "text"]
    _refuse_summaries(table, lines, [filled[j] for j in numeric])
    check_codes({j: columns[j] for j in places_of(*features, target, weight)}, values, filled, {})
    return Rows(lines, filled, styles, shared)


def _refuse_summaries(table: Table, used: Sequence[int], numbers: list[Cells]) -> None:
    lines = sorted({*table.doubtful, *below_the_data(table, used, numbers)}.intersection(used))
    if lines:
        # Skipping one subtotal would spoil the sums by which the others were known.
        skip = table.options.skipping(sorted([*lines, *table.summed]))
        raise ValueError(
            f"In {table.path}, {on_lines(lines)} may be a total, a mean or another result from the "
            f"other rows. If so, {skip}; or {table.options.keeping(lines)} if it is data."
        )


def dated(feature: Feature, columns: dict[int, Column]) -> list[int]:
    return [j for j in feature.places if columns[j].kind == "date"]


def read_columns(
    columns: dict[int, Column], shared: list[int], target: int = -1
) -> tuple[Values, dict[int, Style]]:
    """A value for each row, or None where the cell is missing. The `shared` have one origin."""
    together = [j for j in columns if j in shared and columns[j].kind == "date"]
    found: dict[int, tuple[Cells, Style]] = {}
    for j, column in columns.items():
        if column.kind != "date":
            found[j] = read_texts(column) if column.kind == "text" else read_numbers(column)
        elif j not in together or shared[0] not in together:
            [found[j]] = read_times([column], from_zero=j == target)
        elif j not in found:
            times = read_times([columns[k] for k in together], together.index(shared[0]))
            found.update(zip(together, times))
    return {j: found[j][0] for j in found}, {j: found[j][1] for j in found}


def complete(
    columns: dict[int, Column], values: Values, gone: set[int], verb: str = ""
) -> tuple[Sequence[int], Values]:
    """The lines that have not gone and miss no cell in `columns`, and `values` cut down to them.

    Given a `verb`, a notice names the lines that miss a cell.
    """
    table = next(iter(columns.values())).table
    gaps = {j: {n for n, cell in zip(table.lines, values[j]) if cell is None} for j in columns}
    lost = set().union(*gaps.values()) - gone
    if lost and verb:
        names = some([columns[j].name for j, gap in gaps.items() if gap])
        where = f"{on_lines(sorted(lost))} of {table.path}"
        note(f"{verb} {counted(len(lost), 'row')} with a missing cell in {names}: {where}.")
    if not (lost or gone):
        return table.lines, values
    kept = [line not in lost and line not in gone for line in table.lines]
    return list(compress(table.lines, kept)), {j: list(compress(values[j], kept)) for j in values}
