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
from .formulas import Formula, named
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
        self.weight = named(weights, table) if weights else None
        weighed = self.weight.places if self.weight else []
        grouped = [table.find(options.group)] if options.group else []
        self.columns: dict[int, Column] = {}
        self.categories = [table.find(name) for name in options.category or []]
        self.features = self._choose(grouped + weighed)
        self.target = self.goal.name
        self.feature_names = [feature.name for feature in self.features]
        self.places = list(dict.fromkeys(j for feature in self.features for j in feature.places))

        formulas = [f for f in [*self.features, self.goal, self.weight] if f and f.is_computed]
        for j in self.goal.places + [j for f in formulas for j in f.places] + weighed:
            self._column(j).require_numbers()
        times = [[c for c in map(self._column, f.places) if c.kind == "date"] for f in formulas]
        sharing = [column for columns in times if len(columns) > 1 for column in columns]
        for column in sharing:
            column.partners = sharing
        for line in set(options.keep or []).difference(table.lines):
            raise ValueError(f"Line {line} of {table.path} is not a row. Take it out of --keep.")
        used = {j: self._column(j) for j in self.places + self.goal.places + grouped}
        values: Values = {j: column.read() for j, column in used.items()}
        summaries = summary_rows(used, values, options.keep or [])
        weighing = {j: values[j] if j in used else self._column(j).read() for j in weighed}
        kept, values = complete(used, values, "Left out", summaries)
        if not kept:
            raise ValueError("Every row has a missing cell. Fill them in, or choose other columns.")
        self.left_out, self.lines = len(table.lines) - len(kept), [table.lines[i] for i in kept]
        self.groups = values[grouped[0]] if grouped else None
        self.weighting = self._weighting(self.weight, weighing, kept) if self.weight else {}

        for j, column in used.items():
            notice_codes(column, values[j])
        self._notice_period(values)
        self._name_inputs(values)
        self.values, self.X = values, self.rows(values, self.lines)
        self.y = self.worked_out(self.goal, values, self.lines)
        results = {**dict(zip(self.sources, zip(*self.X))), self.goal: self.y} if formulas else {}
        for source, column_values in results.items():
            if isinstance(source, Formula) and not options.exact:
                source.check_rounding([values[j] for j in source.places], column_values)
        if not options.exact and isinstance(self.y[0], Fraction):  # dates
            self.y = list(map(float, self.y))

    def _column(self, j: int) -> Column:
        if j not in self.columns:
            self.columns[j] = Column(self.table, j, self.options, j in self.categories)
        return self.columns[j]

    def _choose(self, busy: list[int]) -> list[Feature]:
        """A column that is `busy` with groups or weights is a default feature as a last resort."""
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
        taken = self.goal.places + (
            busy[-1:] if self.weight and not self.weight.is_computed else []
        )
        others = [j for j in range(len(table.names)) if j not in taken]
        if table.header and table.header[0] in ("", "Unnamed: 0", "rownames"):
            candidates = [self._column(j) for j in others if j]
        else:
            candidates = [self._column(j) for j in others]
        usable = [c.place for c in candidates if c.distinct and c.kind != "text"]
        plain = [c.place for c in candidates if c.is_plain] or usable
        chosen = sorted([j for j in plain if j not in busy] + self.categories) or plain
        if not chosen:
            raise ValueError(f"No other column is numeric. Name --features. {table.describe()}")
        unused = [table.names[j] for j in others if j not in chosen]
        if unused:
            note(
                f"Not used: {some(unused)}. The default is the plain numbers with no other job, "
                "but --features also takes text, dates, money and row names."
            )
        return [Feature(table.names[j], [j]) for j in chosen]

    def _weighting(self, weight: Feature, values: Values, kept: list[int]) -> dict[str, Any]:
        """A row is never left out for want of a weight, since that may be a slip."""
        sigma = bool(self.options.sigma)
        what = "an error bar above 0" if sigma else "a weight of 0 or more"
        for j, i in [(j, i) for j in values for i in kept if values[j][i] is None][:1]:
            column = self.columns[j]
            raise ValueError(f"{column.where(column.cells[i])} is not {what}. Correct it.")
        cells = self.worked_out(
            weight, {j: [values[j][i] for i in kept] for j in values}, self.lines
        )
        for line, cell in zip(self.lines, cells):
            if cell < 0 or (sigma and cell == 0):
                where = f"{weight.name}, line {line} of {self.table.path},"
                raise ValueError(f"{float(cell):g} in {where} is not {what}. Correct it.")
        zeros = [line for line, cell in zip(self.lines, cells) if cell == 0]
        if len(zeros) == len(kept):
            raise ValueError(f"{weight.name} is 0 on every row: {on_lines(zeros)}. Correct it.")
        if zeros:
            note(f"A weight of 0 leaves out {on_lines(zeros)}.")
        if sigma and self.goal.is_computed and not weight.is_computed:
            note(
                f"--sigma {weight.name} is taken as the error bar of {self.target} itself. Convert "
                'it if it is not: the bars s of N become --sigma "s/N" for log(N).'
            )
        self.left_out += len(zeros)
        return {"sigma" if sigma else "sample_weight": cells}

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

    def worked_out(self, feature: Feature, values: Values, lines: Any, blur: Any = None) -> Any:
        exact = self.options.exact and not blur
        return feature.values([values[j] for j in feature.places], lines, exact, blur)

    def rows(self, values: Values, lines: Sequence[int], blur: Any = None) -> list[Vector]:
        columns: list[Vector] = []
        for feature in self.features:
            j = feature.places[0]
            if j in self.levels:
                columns += [[int(cell == level) for cell in values[j]] for level in self.flagged[j]]
            else:
                columns.append(self.worked_out(feature, values, lines, blur))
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


def _wanted(options: Namespace) -> list[str]:
    """The names that the user expects in the header, including those within formulas."""
    names = [options.target or "", *(options.features or [])]
    inner = [word for name in names for word in re.split(r"[-+*/^(),]", name) if word != name]
    return names + [word for word in inner if word.strip(" .0123456789")]


def complete(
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
