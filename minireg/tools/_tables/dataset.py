"""The columns that the user chose, as the X and y that `fit` takes."""

from argparse import Namespace
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from ..._portable import Vector
from .._terminal import counted, note, on_lines, some
from .columns import Column
from .table import Table


class Dataset:
    """Rows with a missing cell are left out, and a text feature becomes 0/1 inputs."""

    def __init__(self, options: Namespace) -> None:
        self.options = options
        wanted = [options.target or "", *(options.features or [])]
        table = Table(options.file, options.encoding, wanted, options.header)
        if options.target is None:
            raise ValueError(f"Name the column to predict with --target. {table.describe()}")
        target = table.find(options.target)
        features = self._choose(table, target)
        self.target, self.features = table.names[target], [c.name for c in features.values()]
        self.places = list(features)
        self.width = 0 if table.header else len(table.names)  # that new rows without names may have
        column = Column(table, target)
        if column.is_text:
            raise ValueError(
                f"{column.where(column.filled[0])} is text, but the target must be plain numbers. "
                "Remove any units or symbols, or choose another target."
            )
        columns = [*features.values(), column]
        values = [self._read(column, column.is_text) for column in columns]
        kept, (*inputs, self.y) = _complete(columns, values, "Left out")
        if not kept:
            raise ValueError("Every row has a missing cell. Fill them in, or choose other columns.")
        self.left_out = len(table.lines) - len(kept)

        self.names: list[str] = []
        self.indicators: list[int] = []
        self.levels: list[list[str] | None] = []
        self.baselines: list[int] = []  # 1 where a feature's first level has no input of its own
        for column, cells in zip(columns, inputs):
            levels = column.levels(cells) if column.is_text else None
            baseline = int(options.intercept or bool(self.indicators))
            self.levels.append(levels)
            self.baselines.append(baseline)
            if levels:
                first = len(self.names)
                self.names += [f"{column.name}[{level}]" for level in levels[baseline:]]
                self.indicators += range(first, len(self.names))
                made = counted(len(self.names) - first, "0/1 column")
                against = f", each measured against {levels[0]!r}" * baseline
                note(f"Column {column.name} is text, so it becomes {made}{against}.")
            else:
                self.names.append(column.name)
        if not options.exact and isinstance(self.y[0], Fraction):  # dates
            self.y = list(map(float, self.y))
        self.X = self._rows(inputs)

    def _choose(self, table: Table, target: int) -> dict[int, Column]:
        if self.options.features:
            names = self.options.features
            if len(names) == 1 and names[0] not in table.names and "," in names[0]:
                names = names[0].split(",")
            places = [table.find(name) for name in names]
            for j in places:
                if j == target or places.count(j) > 1:
                    raise ValueError(f"Column {table.names[j]} is named twice. Use it only once.")
            return {j: Column(table, j) for j in places}
        numbering = table.header and table.header[0] in ("", "Unnamed: 0", "rownames")
        others = {j: Column(table, j) for j in range(len(table.names)) if j != target}
        used = {
            j: c for j, c in others.items() if c.filled and not c.is_text and (j or not numbering)
        }
        if not used:
            raise ValueError(f"No other column is numeric. Name --features. {table.describe()}")
        unused = [column.name for j, column in others.items() if j not in used]
        if unused:
            note(
                f"Not used, as text, row names or empty: {some(unused)}. --features overrides this."
            )
        return used

    def _read(self, column: Column, text: bool) -> Sequence[Any]:
        mark = {"point": ".", "comma": ","}.get(self.options.decimal)
        return column.texts() if text else column.numbers(self.options.exact, mark)

    def _rows(self, inputs: Sequence[Sequence[Any]]) -> list[Vector]:
        columns: list[Vector] = []
        for cells, levels, baseline in zip(inputs, self.levels, self.baselines):
            if levels:
                columns += [[int(cell == level) for cell in cells] for level in levels[baseline:]]
            else:
                columns.append(cells)
        return list(zip(*columns))

    def new_rows(self, path: str) -> dict[int, Vector | None]:
        """The inputs on each line of another table, or None where a cell is missing."""
        table = Table(path, self.options.encoding, self.features, self.options.header)
        places: Sequence[int] = range(len(self.features))
        if self.width == len(table.names):
            places = self.places
        elif len(table.names) == len(places) and (self.width or not table.header):
            note(f"The columns of {table.path} are taken to be {some(self.features)}, in order.")
        elif self.width:
            raise ValueError(
                f"Without names to match, {table.path} needs {len(places)} columns (the features) "
                f"or {self.width} (as in the fitted table), but it has {len(table.names)}."
            )
        else:
            places = [table.find(name, by_number=False) for name in self.features]
        columns = [Column(table, j) for j in places]
        values = [self._read(column, bool(levels)) for column, levels in zip(columns, self.levels)]
        for column, cells, levels in zip(columns, values, self.levels):
            for cell, text in zip(column.cells, cells if levels else []):
                if levels and text is not None and text not in levels:
                    raise ValueError(f"{column.where(cell)} was not fitted. Use {some(levels)}.")
        kept, inputs = _complete(columns, values, "No prediction for")
        rows = dict(zip(kept, self._rows(inputs)))
        return {line: rows.get(i) for i, line in enumerate(table.lines)}


def _complete(
    columns: Sequence[Column], values: Sequence[Sequence[Any]], verb: str
) -> tuple[list[int], list[list[Any]]]:
    """The positions of the rows without a missing cell, and the columns cut down to them."""
    table = columns[0].table
    gaps = [{i for i, cell in enumerate(cells) if cell is None} for cells in values]
    lost = set().union(*gaps)
    if lost:
        names = some([column.name for column, gap in zip(columns, gaps) if gap])
        where = f"{on_lines([table.lines[i] for i in sorted(lost)])} of {table.path}"
        note(f"{verb} {counted(len(lost), 'row')} with a missing cell in {names}: {where}.")
    kept = [i for i in range(len(table.lines)) if i not in lost]
    return kept, [[cells[i] for i in kept] for cells in values]
