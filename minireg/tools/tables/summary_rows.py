"""Rows that are not data, since they sum up the others: a total, a mean and the like."""

import math
import re
from array import array
from collections.abc import Callable

from ..terminal import on_lines
from .cells import marks, plain, tidy
from .columns import Column
from .feature import Cells, Values
from .table import Table

MOST_ABOVE, MOST_BELOW = 3, 8  # the summary rows that are looked for at each end
SURE, SURE_IF_LABELLED = 1e-3, 1 / 50  # how unlikely a coincidence must be for a row to go


class _Numbers:
    """One column. `ends` are the rows that may be summaries, and the rest are the body.

    `values` has None where a cell is missing, and `known` has the others.
    """

    def __init__(self, cells: list[str], values: Cells, mark: str) -> None:
        self.cells, self.values, self.mark = cells, values, mark or "."
        self.known = array("d", (float(value) for value in values if value is not None))
        self.total = sum(self.known)

    def agrees(self, i: int, figure: float, slack: float = 1e-12) -> bool:
        return abs(float(self.values[i]) - figure) <= 0.51 * self.unit(i) + slack * abs(figure)

    def unit(self, i: int) -> float:
        """What the last digit of row i is worth."""
        digits, _, exponent = self.cells[i].lower().partition("e")
        places = sum(map(str.isdigit, digits.partition(self.mark)[2]))
        power = int(exponent) if re.fullmatch(r"[-+]?\d{1,4}", exponent) else 0
        return 10.0 ** min(max(power - places, -300), 300)

    def role(self, i: int, ends: list[int], slack: float = 1e-12) -> str:
        """Whether row i is the "sum" of the body, its "mean", or neither."""
        taken = [float(self.values[k]) for k in ends if self.values[k] is not None]
        total, count = self.total - sum(taken), len(self.known) - len(taken)
        if count > 2 and self.agrees(i, total, slack):
            return "sum"
        return "mean" if count > 2 and self.agrees(i, total / count) else ""

    def luck(self, i: int, role: str) -> float:
        """The chance that a row of data would have this role."""
        size = abs(float(self.values[i])) if role == "sum" else max(self.known) - min(self.known)
        return self.unit(i) / max(size, self.unit(i))

    def is_statistic(self, i: int, ends: list[int]) -> bool:
        import statistics as s

        body = [float(v) for k, v in enumerate(self.values) if v is not None and k not in ends]
        measures: list[Callable[[list[float]], float]] = [sum, len, min, max, s.fmean, s.median]
        measures += [s.stdev, s.pstdev, s.variance]
        figures = (measure(body) for measure in measures if len(body) > 1)
        return self.values[i] is None or any(self.agrees(i, figure) for figure in figures)

    def follows(self, other: "_Numbers", i: int) -> bool:
        """Whether it is in proportion to the other column, and so agrees whenever that does."""
        ours, theirs = float(self.values[i]), float(other.values[i])
        pairs = ((u, v or 0) for u, v in zip(self.values, other.values) if u is not None)
        return all(math.isclose(float(u) * theirs, float(v) * ours) for u, v in pairs)


def summary_lines(used: dict[int, Column], values: Values) -> set[int]:
    """The lines to leave out, since they sum up the rest and the user has not said to keep them."""
    table = next(iter(used.values())).table
    keep = table.options.keep
    lines = [table.lines[i] for i in _summaries(table, used, values) if table.lines[i] not in keep]
    if lines:
        table.note(
            f"Left out {on_lines(lines)} of {table.path}, as the sum, mean or other summary of the "
            f"other rows. If that is data, add --keep {' '.join(map(str, lines))}."
        )
    return set(lines)


def _summaries(table: Table, used: dict[int, Column], values: Values) -> list[int]:
    """The fewest rows at the ends that hold a sum, or a labelled mean. In doubt, a row is data."""
    numbers = [_Numbers(c.cells, values[j], c.mark) for j, c in used.items() if c.kind == "number"]
    m, doubt = len(table.lines), None
    shapes = [(a, b) for a in range(MOST_ABOVE + 1) for b in range(MOST_BELOW + 1) if 0 < a + b < m]
    for above, below in sorted(shapes, key=sum):
        ends = [*range(above), *range(m - below, m)]
        for i in ends:
            roles = {n: n.role(i, ends) for n in numbers if n.values[i] is not None}
            is_sums = 2 * list(roles.values()).count("sum") > len(roles)
            is_means = any(roles.values()) and all(roles.values()) and _has_label(table, i)
            could_be = is_sums or (is_means and _others_agree(table, used, i, ends))
            if could_be and _is_sure(roles, i, _has_label(table, i)):
                found = [k for k in ends if all(n.is_statistic(k, ends) for n in numbers) or k == i]
                return [k for k in found if is_sums or _has_label(table, k)]
            near = [n.role(i, ends, slack=0.01) == "sum" for n in roles]
            if len(ends) == 1 and (is_sums or is_means or (near and all(near))):
                doubt = table.lines[i], "mean" if "mean" in roles.values() else "sum"
    if doubt and doubt[0] not in table.options.keep:
        table.note(
            f"Line {doubt[0]} of {table.path} looks like the {doubt[1]} of the other rows, but is "
            "kept as data. If it is a summary, start it with #."
        )
    return []


def _has_label(table: Table, i: int) -> bool:
    """Whether some text is this row's alone. r9 among r1 to r8 is only the next in a series."""
    texts = [cells for j, cells in enumerate(table.columns) if j not in table.kinds]
    stems = ([cell.strip(" 0123456789") for cell in cells] for cells in texts)
    return any(column.count(column[i]) == 1 for column in stems)


def _others_agree(table: Table, used: dict[int, Column], i: int, ends: list[int]) -> bool:
    """Whether the row is a statistic in the columns of numbers that the fit does not use, too."""
    for j in [j for j, kind in table.kinds.items() if kind == "number" and j not in used]:
        cells = list(map(tidy, table.columns[j]))
        values = [plain(cell, marks(cell)[0]) if marks(cell) else None for cell in cells]
        if not _Numbers(cells, values, marks(cells[i])[:1]).is_statistic(i, ends):
            return False
    return True


def _is_sure(roles: dict[_Numbers, str], i: int, is_labelled: bool) -> bool:
    """Whether luck is unlikely, counting only the columns that do not follow from one another.

    Among small whole numbers, a real row is often the sum or the rounded mean of the others.
    """
    agreeing = [n for n in roles if roles[n]]
    apart = [n for k, n in enumerate(agreeing) if not any(n.follows(o, i) for o in agreeing[:k])]
    luck = math.prod(n.luck(i, roles[n]) for n in apart)
    if len(apart) == 1:
        return is_labelled and luck < SURE
    return luck < (SURE_IF_LABELLED if is_labelled else SURE)
