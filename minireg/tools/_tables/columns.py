"""A column of cells becomes numbers, or the levels of a text feature. Doubts are said aloud."""

import math
import re
from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from typing import Any

from ..._portable import Number
from ...design import MAX_TERMS
from .._terminal import note, some
from .cells import DATE, decimal_year, exactly, is_missing, is_value, marks, plain, tidy
from .lines import SAMPLE
from .table import Table

# Money, percentages, limits, times and dates in other orders: numbers, though not plain ones.
DRESSED = r"[-(<>~]?[$€£¥]? ?-?\d[\d.,' ]*[%$€£)-]?|\d+([/. -])\w+\1\d{4}.*|\d+/\d+/\d+|\d+:\d\d.*"


class Column:
    def __init__(self, table: Table, j: int, like: "Column | None" = None) -> None:
        self.table, self.name = table, table.names[j]
        self.cells = list(map(tidy, table.columns[j]))
        self.filled = [cell for cell in self.cells if cell[-1:].isdigit() or not is_missing(cell)]
        sample = self.filled[:: len(self.filled) // SAMPLE + 1]
        self.is_text: bool = like.is_text if like else 10 * sum(map(is_value, sample)) < len(sample)

    def require_numbers(self) -> None:
        if self.is_text:
            raise ValueError(
                f"{self.where(self.filled[0])} is text, but this column must hold numbers. "
                "Remove any units or symbols, or choose another column."
            )

    def read(self, options: Namespace) -> Sequence[Any]:
        mark = {"point": ".", "comma": ","}.get(options.decimal)
        return self.texts() if self.is_text else self.numbers(options.exact, mark)

    def where(self, cell: str) -> str:
        shown = cell if len(cell) < 40 else cell[:37] + "..."
        line = self.table.lines[self.cells.index(cell)]
        return f"{shown!r} in column {self.name}, line {line} of {self.table.path},"

    def texts(self) -> list[str | None]:
        """None is a missing cell. The word "None" is a level, as in "no garage"."""
        return [
            None if is_missing(cell) and cell.lower() != "none" else " ".join(cell.split())
            for cell in self.cells
        ]

    def levels(self, texts: list[str]) -> list[str]:
        """The different texts in the rows that are used, provided that they are categories."""
        levels = sorted(set(texts))
        dressed = 2 * sum(bool(re.fullmatch(DRESSED, level)) for level in levels) > len(levels)
        if dressed or len(levels) > max(3, 0.8 * len(texts)):
            raise ValueError(
                f"{self.where(self.filled[0])} is not a plain number, and the column does not "
                "look like categories. Write numbers without units or symbols, and dates as "
                "2024-01-31, or leave the column out."
            )
        if len(levels) == 1:
            raise ValueError(f"Column {self.name} is constant ({levels[0]}). Leave it out.")
        if len(levels) > MAX_TERMS:
            raise ValueError(f"Column {self.name} has over {MAX_TERMS} levels. Leave it out.")
        spellings = Counter(level.casefold() for level in levels)
        twins = [level for level in levels if spellings[level.casefold()] > 1]
        if twins:
            note(f"In column {self.name}, {some(twins)} differ only in case but are kept apart.")
        return levels

    def numbers(self, exact: bool, mark: str | None) -> list[Number | None]:
        """None is a missing cell. `mark` is the decimal mark, if the user has named it."""
        read = self._reader(mark)
        values: dict[str, Number] = {}
        for cell in dict.fromkeys(self.filled):
            try:
                value = read(cell)
                if exact:
                    values[cell] = exactly(str(value))
                elif not math.isfinite(float(value)):
                    raise OverflowError("is too large for a float. Correct it or change the units.")
                else:  # a Decimal keeps every digit, and `fit` answers in floats
                    values[cell] = Decimal(value) if isinstance(value, str) else value
            except OverflowError as fault:
                raise ValueError(f"{self.where(cell)} {fault}") from None
            except (ValueError, ArithmeticError):
                kind = "a valid date" if read is decimal_year else "a number"
                raise ValueError(
                    f"{self.where(cell)} is not {kind} written like the rest. "
                    "Correct it, or write NA to leave the row out."
                ) from None
        return list(map(values.get, self.cells))

    def _reader(self, mark: str | None) -> Callable[[str], str | Fraction]:
        """A function that rewrites one cell in a form that Python reads."""
        if 2 * sum(bool(DATE.fullmatch(cell)) for cell in self.filled[:5]) > len(self.filled[:5]):
            note(f"Column {self.name} holds dates, which are read as decimal years.")
            return decimal_year
        mark = mark or self._mark()
        if mark == "." and not re.search(r"[^0-9.eE+-]", "".join(self.filled)):
            return str  # nothing to rewrite
        return lambda cell: plain(cell, mark)

    def _mark(self) -> str:
        """The decimal mark that this column shows, or failing that, the rest of the table."""
        marked = [cell for cell in self.filled if "." in cell or "," in cell]
        shown = _marks_shown(marked)
        mark = shown[0] if shown else "."
        other = "," if mark == "." else "."
        doubts = (c for c in marked if (not shown or other in c) and len(marks(c)) == 2)
        doubt = next(doubts, None)
        if doubt and not shown:
            shown = _marks_shown(tidy(c) for column in self.table.columns for c in column[:SAMPLE])
            commas = "," in "".join(marked)
            if len(shown) == 1:
                mark = shown[0]
            elif commas or self.table.separator == ";":
                raise ValueError(
                    f"{self.where(doubt)} is ambiguous: it may be {plain(doubt, '.')} or "
                    f"{plain(doubt, ',')}. Add --decimal point or --decimal comma."
                )
            # 1.234 needs no remark, unless it stands beside the likes of 980.
            hundreds = any(len(cell) == 3 and cell.isdigit() for cell in self.filled)
            if mark == "." and not commas and (shown or not hundreds):
                return mark
        if doubt:
            flag = "--decimal " + ("comma" if mark == "." else "point")
            note(f"Read {self.where(doubt)} as {plain(doubt, mark)}. If that is wrong, add {flag}.")
        return mark


def _marks_shown(cells: Iterable[str]) -> list[str]:
    """The decimal marks that the first cells leave no doubt of, the commonest first."""
    votes = Counter(islice((mark for mark in map(marks, cells) if len(mark) == 1), 25))
    return [mark for mark, _ in votes.most_common()]
