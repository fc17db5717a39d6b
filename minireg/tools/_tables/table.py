"""Records become named columns of cells, with the line that each came from."""

import re
from collections.abc import Sequence

from .._terminal import counted, note, on_lines, some
from .cells import is_missing, is_value, tidy
from .lines import SAMPLE, Record, key, layout, read_lines, records

TOTAL = re.compile(r"(grand )?(totals?|sum|mean|average):?", re.IGNORECASE)


class Table:
    """`wanted` has the names that the user asked for, which help to find the header."""

    def __init__(self, path: str, encoding: str, wanted: Sequence[str], header: bool) -> None:
        self.path = "standard input" if path == "-" else path
        lines, names = read_lines(path, encoding), {key(name) for name in wanted}
        self.separator, width = layout(lines, names)
        rows = list(records(lines, self.separator))
        above, self.header, rows = self._divide(lines, rows, width, names, header)
        width = max(width, len(self.header))
        below: list[int] = []
        while len(rows) > 1 and _is_footer(rows[-1][1], width):
            below.insert(0, rows.pop()[0])
        if not rows:
            raise ValueError(f"There are no rows of numbers in {self.path}. Check the file.")
        for number, cells in rows:
            if len(cells) != width and (len(cells) < width or "".join(cells[width:]).strip()):
                raise ValueError(self._ragged(number, len(cells), width))
        self.lines = [number for number, _ in rows]
        self.columns = [[cells[j] for _, cells in rows] for j in range(width)]
        self.header += [""] * (width - len(self.header)) * bool(self.header)
        self.names = [name or f"col{j}" for j, name in enumerate(self.header or [""] * width, 1)]

        among = set(range(self.lines[0], len(lines) + 1)).difference(self.lines, below)
        among = {
            n for n in among if self.separator in lines[n - 1] and re.search(r"\d", lines[n - 1])
        }
        for skipped, reason in (
            (above, "above the data"),
            (sorted(among), "as comments or the rest of a quoted cell"),
            (below, "below the data, as totals or footnotes"),
        ):
            if skipped:
                note(f"Skipped {on_lines(skipped)} of {self.path}, {reason}.")

    def _ragged(self, number: int, cells: int, width: int) -> str:
        return (
            f"Line {number} of {self.path} has {counted(cells, 'cell')}, but the table has "
            f"{counted(width, 'column')}. Write NA for a missing cell, put quotes round one "
            "that holds a separator, or start the line with # to skip it."
        )

    def _divide(
        self, lines: Sequence[str], rows: list[Record], width: int, wanted: set[str], forced: bool
    ) -> tuple[list[int], list[str], list[Record]]:
        """The lines skipped above the data, the header if there is one, and the data."""
        sample = [[tidy(cell) for cell in cells] for _, cells in rows[:SAMPLE]]
        full = [row for row in sample if len(row) >= width and any(map(is_value, row))]
        numeric = [j for j in range(width) if 2 * sum(is_value(r[j]) for r in full) > len(full)]

        def words(row: list[str]) -> set[str]:
            return {key(cell) for cell in row if not (is_missing(cell) or is_value(cell))}

        def is_data(row: list[str]) -> bool:
            return row in full and not words([row[j] for j in numeric])

        def merit(i: int) -> tuple[bool, int, int]:
            return (
                len(sample[i]) >= width - 1,
                len(words(sample[i]) & wanted),
                len(words(sample[i])),
            )

        start = next((i for i, row in enumerate(sample) if is_data(row)), len(sample))
        named = [i for i, row in enumerate(sample) if i < start or words(row) & wanted]
        top = 0 if forced and rows else max(named, key=merit, default=-1)
        header = list(sample[top]) if top >= 0 else []
        while len(header) > width and not header[-1]:
            header.pop()
        if header and len(header) != width:
            data, quoted = sample[top + 1 :], '"' in lines[rows[top][0] - 1]
            labelled = len({row[0] for row in data}) == len(data) and all(r[-1] for r in data)
            if len(header) == width - 1 and labelled and (quoted or self.separator != ","):
                note(f"The header of {self.path} is one name short, so column 1 is row names.")
                header.insert(0, "")
            elif forced or words(header) & wanted or (len(header) > 1 and self.separator != " "):
                raise ValueError(self._ragged(rows[top][0], len(header), width))
            else:
                header = []
        if header:
            if any(map(is_value, header)) and not forced:
                note(
                    f"Took line {rows[top][0]} of {self.path} as the header, though it has numbers."
                )
            start = top + 1
            while start < len(sample) and _is_units(sample[start], numeric):
                start += 1
        elif start < len(rows):  # numpy and gnuplot put the header in a comment
            comment = lines[rows[start][0] - 2].strip() if rows[start][0] > 1 else ""
            split = records([comment.lstrip("#").replace('"', "")], self.separator)
            header = [tidy(cell) for _, cells in split for cell in cells]
            if comment[:1] != "#" or len(header) != width or any(map(is_value, header)):
                header = []
        above = [rows[i][0] for i in range(start) if i != top or not header]
        return above, [" ".join(name.split()) for name in header], rows[start:]

    def has(self, name: str) -> bool:
        return key(name) in map(key, self.names)

    def find(self, name: str, by_number: bool = True) -> int:
        """The position of a column, given its name or its number from 1."""
        keys = [key(known) for known in self.names]
        found = [j for j, known in enumerate(self.names) if known == name]
        found = found or [j for j, known in enumerate(keys) if known == key(name)]
        if len(found) > 1:
            places = some([j + 1 for j in found])
            raise ValueError(
                f"Columns {places} are all named {name!r}. Rename one, or use numbers."
            )
        if found:
            return found[0]
        if by_number and name.strip().isdecimal() and 1 <= int(name) <= len(keys):
            return int(name) - 1
        from difflib import get_close_matches

        near = get_close_matches(key(name), keys, 1) or [k for k in keys if key(name) in k]
        hint = f"Did you mean {self.names[keys.index(near[0])]!r}? " if near else ""
        raise ValueError(f"There is no column {name!r} in {self.path}. {hint}{self.describe()}")

    def describe(self) -> str:
        if self.header:
            return f"The columns are {some(self.names, 20)}."
        return (
            f"No header was found, so columns go by number, from 1 to {len(self.names)}. "
            "If the first line holds names, add --header."
        )


def _is_units(row: list[str], numeric: Sequence[int]) -> bool:
    """Words without digits where numbers belong, or Markdown's rule."""
    cells = [row[j] for j in numeric if j < len(row)]
    worded = any(not is_missing(cell) for cell in cells) or all("--" in cell for cell in row)
    return worded and not any(re.match(r"[^\w\[]*\d", cell) for cell in cells)


def _is_footer(cells: list[str], width: int) -> bool:
    filled = [tidy(cell) for cell in cells if cell.strip()]
    if filled and TOTAL.fullmatch(filled[0]):
        return True
    worded = not any(map(is_value, filled)) and not all(map(is_missing, filled))
    return worded and width > 1 and (len(filled) == 1 or len(cells) != width)
