"""The columns that the user chose, as the X and y that `fit` takes."""

import re
from argparse import Namespace
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from ..._engine.notation import identifiers
from ..._portable import Vector
from .._terminal import counted, note, on_lines, some
from .columns import Column
from .feature import Feature
from .formulas import named
from .suspects import notice_codes, summary_rows
from .table import Table

Values = dict[int, list[Any]]  # by the column's position in the fitted table


class Dataset:
    """Rows with a missing cell are left out, and a text feature becomes 0/1 inputs.

    names, indicators  those of `fit`; `weighting` has its sample_weight or sigma, if any
    groups             each row's group, if a column of them was named
    """

    def __init__(self, options: Namespace) -> None:
        self.options = options
        self.table = table = Table(options.file, options, _wanted(options))
        if options.target is None:
            raise ValueError(f"Name the column to predict with --target. {table.describe()}")
        self.goal = named(options.target, table)
        weights = options.sigma or options.weights
        weighed = [table.find(weights)] if weights else []
        grouped = [table.find(options.group)] if options.group else []
        self.columns: dict[int, Column] = {}
        self.categories = [table.find(name) for name in options.category or []]
        self.features = self._choose(self.goal.places + weighed, grouped)
        self.target = self.goal.name
        self.feature_names = [feature.name for feature in self.features]
        self.places = list(dict.fromkeys(j for feature in self.features for j in feature.places))

        computed = [j for feature in self.features if feature.is_computed for j in feature.places]
        for j in self.goal.places + computed + weighed:
            self._column(j).require_numbers()
        used = {j: self._column(j) for j in self.places + self.goal.places + grouped}
        values: Values = {j: column.read() for j, column in used.items()}
        kept, values = _complete(used, values, "Left out", summary_rows(used, values))
        if not kept:
            raise ValueError("Every row has a missing cell. Fill them in, or choose other columns.")
        self.left_out, self.lines = len(table.lines) - len(kept), [table.lines[i] for i in kept]
        self.groups = values[grouped[0]] if grouped else None
        self.weighting = self._weighting(weighed[0], kept) if weighed else {}

        for j, column in used.items():
            notice_codes(column, values[j])
        self._notice_period(values)
        self._name_inputs(values)
        self.X = self._rows(values, self.lines)
        self.y = self._values(self.goal, values, self.lines)
        if not options.exact and isinstance(self.y[0], Fraction):  # dates
            self.y = list(map(float, self.y))

    def _column(self, j: int) -> Column:
        if j not in self.columns:
            self.columns[j] = Column(self.table, j, self.options, j in self.categories)
        return self.columns[j]

    def _choose(self, taken: list[int], grouped: list[int]) -> list[Feature]:
        table, names = self.table, self.options.features
        if names:
            if len(names) == 1 and not table.has(names[0]):
                names = names[0].split(",")
            features = [named(name, table) for name in names]
            used = [self.goal.name] + [feature.name for feature in features]
            for name in used:
                if used.count(name) > 1:
                    raise ValueError(f"Column {name} is named twice. Use it only once.")
            return features
        others = [j for j in range(len(table.names)) if j not in taken]
        if table.header and table.header[0] in ("", "Unnamed: 0", "rownames"):
            candidates = [self._column(j) for j in others if j]
        else:
            candidates = [self._column(j) for j in others]
        usable = [c.place for c in candidates if c.distinct and c.kind != "text"]
        plain = [c.place for c in candidates if c.is_plain] or usable
        chosen = sorted([j for j in plain if j not in grouped] + self.categories) or plain
        if not chosen:
            raise ValueError(f"No other column is numeric. Name --features. {table.describe()}")
        unused = [table.names[j] for j in others if j not in chosen]
        if unused:
            note(
                f"Not used, as only plain numbers are by default: {some(unused)}. --features "
                "also takes text, dates, money and row names."
            )
        return [Feature(table.names[j], [j]) for j in chosen]

    def _weighting(self, j: int, kept: list[int]) -> dict[str, Any]:
        """A row is never left out for want of a weight, since that may be a slip."""
        column, sigma = self._column(j), bool(self.options.sigma)
        cells = column.read()
        for i in kept:
            if cells[i] is None or cells[i] < 0 or (sigma and cells[i] == 0):
                what = "an error bar above 0" if sigma else "a weight of 0 or more"
                raise ValueError(f"{column.where(column.cells[i])} is not {what}. Correct it.")
        zeros = [self.table.lines[i] for i in kept if cells[i] == 0]
        if len(zeros) == len(kept):
            raise ValueError(f"{column.name} is 0 on every row: {on_lines(zeros)}. Correct it.")
        if zeros:
            note(f"A weight of 0 leaves out {on_lines(zeros)}.")
        self.left_out += len(zeros)
        return {"sigma" if sigma else "sample_weight": [cells[i] for i in kept]}

    def _notice_period(self, values: Values) -> None:
        period, options = self.options.period, self.options
        times = [j for j in self.places if self.columns[j].kind == "date"]
        if options.time_unit and not times:
            raise ValueError(
                "--time-unit needs a feature of dates or times. Name it in --features."
            )
        for j in self.places if period and period > 1 and not options.time_unit else []:
            if self.columns[j].kind != "text":
                low, high = min(values[j]), max(values[j])
                if (j in times and self.columns[j].has_day) or (
                    low > 1800 and high < min(2200, float(low) + period)
                ):
                    note(
                        f"Column {self.columns[j].name} is in years, so --period counts years too. "
                        "For one year use --period 1, or give dates a --time-unit."
                    )

    def _name_inputs(self, values: Values) -> None:
        self.names: list[str] = []
        self.indicators: list[int] = []
        self.sources: list[Feature | None] = []  # for each input; None for an indicator
        self.levels: dict[int, list[str]] = {}
        self.flagged: dict[int, list[str]] = {}  # the levels that have an input of their own
        for feature in self.features:
            j = feature.places[0]
            column = self._column(j)
            if column.kind != "text":
                self.names.append(feature.name)
                self.sources.append(feature)
                continue
            levels = self.levels[j] = column.levels(list(values[j]))
            has_baseline = self.options.intercept or self.indicators
            flagged = self.flagged[j] = levels[1:] if has_baseline else levels
            self.indicators += range(len(self.names), len(self.names) + len(flagged))
            self.names += [f"{column.name}[{level}]" for level in flagged]
            self.sources += [None] * len(flagged)
            against = f", measured against {levels[0]!r}" if has_baseline else ""
            made = counted(len(flagged), "column") + " of 0 and 1"
            note(f"Column {column.name} holds categories, so it becomes {made}{against}.")

    def _values(self, feature: Feature, values: Values, lines: Sequence[int]) -> Sequence[Any]:
        return feature.values([values[j] for j in feature.places], lines, self.options.exact)

    def _rows(self, values: Values, lines: Sequence[int]) -> list[Vector]:
        columns: list[Vector] = []
        for feature in self.features:
            j = feature.places[0]
            if j in self.levels:
                columns += [[int(cell == level) for cell in values[j]] for level in self.flagged[j]]
            else:
                columns.append(self._values(feature, values, lines))
        return list(zip(*columns))

    def expressions(self, numbered: bool = False) -> tuple[list[str], list[str], str]:
        """The names that the model depends on, each input in terms of those, and the target.

        The names become Python variables, or x1, x2, ... if `numbered`.
        """
        needs = [
            [self.table.names[j] for j in source.places] if source else [name]
            for name, source in zip(self.names, self.sources)
        ]
        raw = list(dict.fromkeys(name for names in needs for name in names))
        goal = [self.table.names[j] for j in self.goal.places]
        everything = list(dict.fromkeys(raw + goal))
        numbers = [f"x{j}" for j in range(1, len(everything) + 1)]
        variable = dict(zip(everything, numbers if numbered else identifiers(everything)))
        inputs = []
        for source, names in zip(self.sources, needs):
            variables = [variable[name] for name in names]
            inputs.append(source.written(variables) if source else variables[0])
        return raw, inputs, self.goal.written([variable[name] for name in goal])

    def new_rows(self, path: str) -> dict[int, Vector | None]:
        """The inputs on each line of another table, or None where a cell is missing."""
        names = [self.table.names[j] for j in self.places]
        commas = self.table.separator != "," and any(c.mark == "," for c in self.columns.values())
        table = Table(path, self.options, names, never="," if commas and len(names) == 1 else "")
        width = 0 if self.table.header else len(self.table.names)  # of new rows without names
        places: Sequence[int] = range(len(names))
        if width == len(table.names):
            places = self.places
        elif len(table.names) == len(places) and (width or not table.header):
            note(f"The columns of {table.path} are taken to be {some(names)}, in order.")
        elif width:
            raise ValueError(
                f"Without names to match, {table.path} needs {len(places)} columns (the features) "
                f"or {width} (as in the fitted table), but it has {len(table.names)}."
            )
        else:
            places = [table.find(name, by_number=False) for name in names]
        columns, values = {}, {}
        for j, place in zip(self.places, places):
            like = self.columns[j]
            columns[j] = Column(table, place, self.options, like.is_category, like)
            values[j] = columns[j].read()
        for j, levels in self.levels.items():
            for cell, text in zip(columns[j].cells, values[j]):
                if text is not None and text not in levels:
                    where = columns[j].where(cell)
                    raise ValueError(f"{where} was not fitted. Use {some(levels)}.")
        kept, values = _complete(columns, values, "No prediction for", set())
        lines, empty = [table.lines[i] for i in kept], table.empty_rows()
        if empty:
            note(f"No prediction for {on_lines(empty)} of {table.path}, with nothing in it.")
        try:
            rows = dict(zip(lines, self._rows(values, lines)))
        except ValueError as fault:  # a formula knows the line, but not which file it is in
            raise ValueError(f"In {table.path}, {fault}") from None
        return {line: rows.get(line) for line in sorted(table.lines + empty)}


def _wanted(options: Namespace) -> list[str]:
    """The names that the user expects in the header, including those within formulas."""
    names = [options.target or "", *(options.features or [])]
    inner = [word for name in names for word in re.split(r"[-+*/^(),]", name) if word != name]
    return names + [word for word in inner if word.strip()]


def _complete(
    columns: dict[int, Column], values: Values, verb: str, gone: set[int]
) -> tuple[list[int], Values]:
    """The rows that have not gone and have no missing cell, and the columns cut down to them."""
    table = next(iter(columns.values())).table
    gaps = {j: {i for i, cell in enumerate(cells) if cell is None} for j, cells in values.items()}
    lost = set().union(*gaps.values()) - gone
    if lost:
        names = some([columns[j].name for j, gap in gaps.items() if gap])
        where = f"{on_lines([table.lines[i] for i in sorted(lost)])} of {table.path}"
        note(f"{verb} {counted(len(lost), 'row')} with a missing cell in {names}: {where}.")
    if not (lost or gone):
        return list(range(len(table.lines))), values
    kept = sorted(set(range(len(table.lines))) - lost - gone)
    return kept, {j: [cells[i] for i in kept] for j, cells in values.items()}
