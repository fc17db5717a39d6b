"""Values that may not be data: a row that sums up the others, or a code for a missing value."""

import heapq
import math
from collections.abc import Sequence
from functools import cache
from typing import Any

from .._terminal import counted, note, on_lines
from .columns import Column
from .table import Table

MOST_ABOVE, MOST_BELOW = 3, 8  # the summary rows that are looked for at each end
SURE, SURE_IF_LABELLED = 1e-3, 1 / 50  # how unlikely a coincidence must be for a row to go
Floats = list[float | None]


class _Numbers:
    """One column, with the totals from which those of any stretch of its rows follow quickly."""

    def __init__(self, column: Column, values: Sequence[Any]) -> None:
        self.column = column
        floats = {v: float(v) for v in set(values) if v is not None}
        self.values: Floats = list(map(floats.get, values))
        self.filled = [v for v in self.values if v is not None]
        self.total = sum(self.filled)
        self._last_digit = cache(self._unit)

    def _figures(self, ends: Sequence[int]) -> dict[str, float]:
        taken = [v for k in ends if (v := self.values[k]) is not None]
        count, total = len(self.filled) - len(taken), self.total - sum(taken)
        return {"sum": total, "mean": total / count} if count > 1 else {}

    def near(self, ends: Sequence[int]) -> list[int]:
        """The rows among `ends` that are worth a closer look."""
        rows = [(i, v, self._last_digit(i)) for i in ends if (v := self.values[i]) is not None]
        figures = self._figures(ends).values()
        return [i for f in figures for i, v, unit in rows if abs(v - f) <= unit + abs(v) / 100]

    def chance(self, i: int, ends: Sequence[int], slack: float = 0) -> tuple[float, str]:
        """If row i is the sum or mean of the rows outside `ends`, the chance that it is luck."""
        value, unit = self.values[i], self._last_digit(i)
        for name, figure in self._figures(ends).items():
            share = 1e-12 + (slack if name == "sum" else 0)
            if value is not None and abs(value - figure) <= 0.51 * unit + share * abs(value):
                size = abs(value) if name == "sum" else max(self.filled) - min(self.filled)
                return min(1, unit / (size or unit)), name
        return 1, ""

    def is_statistic(self, i: int, ends: Sequence[int]) -> bool:
        import statistics as s

        body = [v for k, v in enumerate(self.values) if v is not None and k not in ends]
        ways: Any = sum, len, min, max, s.fmean, s.median, s.stdev, s.pstdev, s.variance
        value, unit = self.values[i], self._last_digit(i)
        return value is None or any(abs(value - way(body)) <= 0.51 * unit for way in ways)

    def _unit(self, i: int) -> float:
        """What the last digit of row i is worth."""
        digits, _, exponent = self.column.cells[i].lower().partition("e")
        places = sum(map(str.isdigit, digits.partition(self.column.mark or ".")[2]))
        power = int(exponent) if exponent.lstrip("+-").isdigit() and len(exponent) < 5 else 0
        return 10.0 ** min(max(power - places, -300), 300)

    def repeats(self, other: "_Numbers", name: str) -> bool:
        """Whether the other column's being a sum, or a mean, already makes this one so."""
        pairs = [(u, v) for u, v in zip(self.values, other.values) if None not in (u, v)][:200]
        u0, v0 = pairs[0] if name == "mean" else (0, 0)
        moved: Any = [(u - u0, v - v0) for u, v in pairs]  # type: ignore[operator]
        a, b = max(moved, key=lambda pair: abs(pair[0]))
        return all(math.isclose(u * b, v * a, rel_tol=1e-9, abs_tol=1e-12) for u, v in moved)


def summary_rows(columns: dict[int, Column], values: dict[int, list[Any]]) -> set[int]:
    """The positions of rows at either end that sum up the rest. In doubt, a row is kept."""
    numbers = [_Numbers(c, values[j]) for j, c in columns.items() if c.kind == "number"]
    table = next(iter(columns.values())).table
    m, doubt = len(table.lines), None
    shapes = [(a, b) for a in range(MOST_ABOVE + 1) for b in range(MOST_BELOW + 1) if a + b]
    for above, below in sorted(shapes, key=lambda shape: (sum(shape), shape)):
        ends = [*range(above), *range(m - below, m)]
        near = {i for n in numbers for i in n.near(ends)} if m - len(ends) >= 2 else set()
        for i in sorted(near):
            if _is_sure(numbers, table, i, ends):
                found = [k for k in ends if all(n.is_statistic(k, ends) for n in numbers) or k == i]
                where = f"{on_lines([table.lines[k] for k in found])} of {table.path}"
                note(
                    f"Left out {where}, as the sum, mean or other summary of the other rows. "
                    "To fit such a row, move it in among them."
                )
                return set(found)
            names = {n.chance(i, ends, slack=0.01 if m > 4 else 0)[1] for n in numbers}
            chance = math.prod(n.chance(i, ends)[0] for n in numbers)
            suspect = names == {"sum"} or ("sum" in names and chance < SURE and m > 4)
            if len(ends) == 1 and (suspect or ("" not in names and chance < SURE_IF_LABELLED)):
                doubt = doubt or (table.lines[i], max(names))
    if doubt:
        note(
            f"Line {doubt[0]} of {table.path} looks like the {doubt[1]} of the other rows, but is "
            "kept as data. If it is a summary, start it with #."
        )
    return set()


def _is_sure(numbers: list[_Numbers], table: Table, i: int, ends: Sequence[int]) -> bool:
    """Most columns agree, in ways that do not follow from one another, and luck is unlikely."""
    matches = [(n, *n.chance(i, ends)) for n in numbers if n.values[i] is not None]
    agreeing = [match for match in matches if match[2]]
    if 2 * len(agreeing) <= len(matches) or len(table.lines) - len(ends) < 3:
        return False
    chances = [
        chance
        for k, (n, chance, name) in enumerate(agreeing)
        if not any(n.repeats(other, name) for other, _, _ in agreeing[:k])
    ]
    labels = [cells for j, cells in enumerate(table.columns) if j not in table.kinds]
    labelled = any(cells.count(cells[i]) == 1 for cells in labels)
    if len(chances) > 1:
        return math.prod(chances) < (SURE_IF_LABELLED if labelled else SURE)
    return labelled and agreeing[0][2] == "sum" and chances[0] < SURE


def notice_codes(column: Column, values: Sequence[Any]) -> None:
    """A value that repeats, across a wide gap from all the rest, may stand for "missing"."""
    distinct = set(values)
    if column.kind != "number" or len(distinct) < 6:
        return
    sample = sorted(set(values[:: len(values) // 1000 + 1]))
    for outermost in (heapq.nsmallest(4, distinct), heapq.nlargest(4, distinct)):
        for k in range(1, 4):
            codes, edge = outermost[:k], outermost[k]
            rest = [value for value in sample if value not in codes] or [edge]
            middle = rest[3 * len(rest) // 4] - rest[len(rest) // 4]
            gap = abs(codes[-1] - edge)
            far = gap > 3 * middle or (codes[-1] < 0 <= edge and 2 * gap > middle)
            code = max(codes, key=values.count) if far and len(rest) > 4 else None
            if code is not None and values.count(code) > 1:
                text = f"{float(code):.15g}"
                note(
                    f"Column {column.name} has {text} in {counted(values.count(code), 'row')}, far "
                    f"from its other values. If that means missing, add --missing {text}."
                )
                break
