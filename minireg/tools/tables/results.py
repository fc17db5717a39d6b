"""Results that were worked out below a table, such as a slope and its standard error."""

import math
from bisect import bisect
from collections.abc import Sequence
from itertools import pairwise

from .features import Cells
from .sheet import SAMPLE
from .table import Table

FEWEST_ABOVE = 4  # rows of data, to show how many decimals a measurement has
MOST_RESULTS = 6  # rows. A spreadsheet's LINEST writes five
MORE_DECIMALS = 2  # one more is common among measurements


def below_the_data(table: Table, lines: Sequence[int], columns: list[Cells]) -> Sequence[int]:
    """The last few lines, if they follow an empty one and have more decimals in every column."""
    starts = sorted({bisect(lines, gap) for gap in table.gaps})
    starts = [i for i in starts if i >= FEWEST_ABOVE and 0 < len(lines) - i <= MOST_RESULTS]
    for start, end in pairwise([*starts, len(lines)]):
        more = [_decimals(cells[start:end]) - _decimals(cells[:start]) for cells in columns]
        if min(more) >= MORE_DECIMALS and not table.options.keeps(lines[start]):
            return lines[start:]
    return ()


def _decimals(cells: Cells) -> int:
    """The most decimals that any of the last cells has, up to nine."""
    denominator = math.lcm(*(cell.as_integer_ratio()[1] for cell in cells[-SAMPLE:]))
    return next((k for k in range(9) if 10**k % denominator == 0), 9)
