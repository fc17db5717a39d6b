"""The values in columns, and the rows that have them all."""

from collections.abc import Sequence
from itertools import compress

from ..terminal import counted, on_lines, some
from .columns import Column
from .feature import Cells, Values
from .levels import read_texts
from .numbers import read_numbers
from .times import read_times


def read(column: Column) -> Cells:
    """A value for each row, or None where the cell is missing."""
    if column.kind == "date":
        return read_times(column)
    return read_texts(column) if column.kind == "text" else read_numbers(column)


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
        table.note(f"{verb} {counted(len(lost), 'row')} with a missing cell in {names}: {where}.")
    if not (lost or gone):
        return table.lines, values
    kept = [line not in lost and line not in gone for line in table.lines]
    return list(compress(table.lines, kept)), {j: list(compress(values[j], kept)) for j in values}
