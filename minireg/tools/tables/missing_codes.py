"""Numbers that may stand for a missing value, as -999 does."""

import heapq
import re

from ..terminal import counted
from .columns import Column
from .feature import Cells


def notice_codes(column: Column, values: Cells) -> None:
    """A value far from the rest may stand for "missing", if it repeats or is made of nines."""
    distinct = set(values)
    if column.kind != "number" or len(distinct) < 4:
        return
    sample = sorted(set(values[:: len(values) // 1000 + 1]))
    for outermost in (heapq.nsmallest(4, distinct), heapq.nlargest(4, distinct)):
        for k in range(1, 4):
            codes, edge = outermost[:k], outermost[k]
            rest = [value for value in sample if value not in codes] or [edge]
            middle, gap = rest[3 * len(rest) // 4] - rest[len(rest) // 4], abs(codes[-1] - edge)
            if not (gap > 3 * middle or (codes[-1] < 0 <= edge and 2 * gap > middle)):
                continue
            code = max(codes, key=values.count)
            count, text = values.count(code), f"{float(code):.15g}"
            nines = re.fullmatch(r"-?99+(\.9+)?", text)
            if (nines and len(rest) > 2) or (count > 1 and len(rest) > 4):
                column.note(
                    f"Column {column.name} has {text} in {counted(count, 'row')}, far from its "
                    f"other values. If that means missing, add --missing {text}."
                )
                break
