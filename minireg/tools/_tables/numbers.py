"""How a column writes its numbers: the decimal mark, and any currency or per cent sign."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import islice
from typing import TYPE_CHECKING

from .._terminal import note
from .cells import marks, plain, tidy, undressed
from .lines import SAMPLE

if TYPE_CHECKING:
    from .columns import Column


def number_reader(column: "Column") -> Callable[[str], str]:
    """A function that rewrites one cell in a form that Python reads."""
    bare = {cell: cell for cell in column.distinct}
    text = "".join(bare)
    if re.search(r"[^-+\d.,eE' ]", text):
        bare = _without_symbol(column)
    named = {"point": ".", "comma": ","}.get(column.options.decimal)
    column.mark = named or ""
    mark = named or _mark(column, bare)
    if mark == "." and not re.search(r"[^0-9.eE+-]", text):
        return str  # nothing to rewrite
    return lambda cell: plain(bare[cell], mark)


def _without_symbol(column: "Column") -> dict[str, str]:
    """Each cell's number. One with another symbol is left as it is, and so is refused."""
    split = {cell: undressed(cell) for cell in column.distinct}
    symbols = Counter(symbol for _, symbol in split.values() if symbol)
    if not symbols:
        return {cell: cell for cell in split}
    usual = column.symbol = (column.like and column.like.symbol) or symbols.most_common(1)[0][0]
    for cell, (number, symbol) in split.items():
        if usual == "%" and not symbol and number.strip("0.,") and marks(number):
            raise ValueError(f"{column.where(cell)} has no %, unlike the rest. Write it with one.")
    meaning = "per cent, so 5% is read as 5" if usual == "%" else f"{usual}, and is read without it"
    note(f"Column {column.name} is in {meaning}.")
    return {cell: n if symbol in (usual, "") else cell for cell, (n, symbol) in split.items()}


def table_mark(column: "Column") -> str:
    """The decimal mark, if the whole table shows just one."""
    cells = (undressed(tidy(c))[0] for cells in column.table.columns for c in cells[:SAMPLE])
    shown = _marks_shown(cells)
    return shown[0] if len(shown) == 1 else ""


def _mark(column: "Column", bare: dict[str, str]) -> str:
    """The mark that this column shows, or else the fitted table, or else the rest of its own."""
    marked = [cell for cell, number in bare.items() if "." in number or "," in number]
    shown = _marks_shown(bare[cell] for cell in marked)
    if not shown and column.like:
        shown = list(column.like.mark or table_mark(column.like))
    mark = shown[0] if shown else "."
    other = "," if mark == "." else "."
    doubts = (c for c in marked if (not shown or other in c) and len(marks(bare[c])) == 2)
    doubt = next(doubts, None)
    if doubt and not shown:
        shown, commas = list(table_mark(column)), "," in "".join(marked)
        mark = shown[0] if shown else "."
        if not shown and (commas or column.table.separator == ";"):
            raise ValueError(
                f"{column.where(doubt)} is ambiguous: it may be {plain(bare[doubt], '.')} or "
                f"{plain(bare[doubt], ',')}. Add --decimal point or --decimal comma."
            )
        # 1.234 needs no remark, unless it stands beside the likes of 980.
        hundreds = any(len(number) == 3 and number.isdigit() for number in bare.values())
        if mark == "." and not commas and (shown or not hundreds):
            doubt = None
    if doubt:
        flag, number = "comma" if mark == "." else "point", plain(bare[doubt], mark)
        note(f"Read {column.where(doubt)} as {number}. If that is wrong, add --decimal {flag}.")
    column.mark = mark if shown or marked else ""
    return mark


def _marks_shown(cells: Iterable[str]) -> list[str]:
    """The decimal marks that the first cells leave no doubt of, the commonest first."""
    votes = Counter(islice((mark for mark in map(marks, cells) if len(mark) == 1), 25))
    return [mark for mark, _ in votes.most_common()]
