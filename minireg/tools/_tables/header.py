"""Which line names the columns, and where the data starts."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from .cells import is_missing, is_value, kind, tidy
from .lines import SAMPLE, Record, key, records


class Top(NamedTuple):
    names: list[str]  # empty if there is no header
    line: int  # of the header, or 0
    start: int  # the first record of data
    kinds: dict[int, str]  # "number" or "date", for the columns that mostly hold one
    guess: str  # what was assumed, if the answer hangs on it


def fits(row: Sequence[str], kinds: dict[int, str]) -> bool:
    """Whether the row has a number, or a gap, wherever the table has numbers. Likewise dates."""
    return all(j < len(row) and kind(tidy(row[j])) in (k, "missing") for j, k in kinds.items())


def find_top(
    lines: Sequence[str],
    rows: list[Record],
    separator: str,
    width: int,
    wanted: set[str],
    forced: bool,
) -> Top:
    sample = [[tidy(cell) for cell in cells] for _, cells in rows[:SAMPLE]]
    full = [row for row in sample if len(row) >= width and any(map(is_value, row))]
    kinds = {}
    for j in range(width):
        votes = Counter(kind(row[j]) for row in reversed(full))
        if 2 * (votes["number"] + votes["date"]) > len(full):
            kinds[j] = max((k for k in votes if k in ("number", "date")), key=votes.__getitem__)

    # A numeral that the user asked for, and that is no column's number, can only be a name.
    numerals = {name for name in wanted if name.isdecimal() and float(name) > width}

    def words(i: int) -> set[str]:
        found = {key(cell) for cell in sample[i] if kind(cell) in ("text", "date")}
        return found | (numerals & set(sample[i]) if i == start else set())

    def merit(i: int) -> tuple[bool, int, int]:
        return len(sample[i]) > max(kinds, default=0) - 1, len(words(i) & wanted), len(words(i))

    is_data = (any(map(is_value, row)) and fits(row, kinds) for row in sample)
    start = next((i for i, found in enumerate(is_data) if found), len(sample))
    named = [
        i
        for i, row in enumerate(sample)
        if i < start or (wanted & set(map(key, row)) and words(i) & wanted)
    ]
    top = 0 if forced and rows else max(named, key=merit, default=-1)
    names, guess = list(sample[top]) if top >= 0 else [], ""
    while len(names) > width and not names[-1]:
        names.pop()
    is_title = len(names) != width and (len(names) == 1 or separator == " ")
    if names and is_title and not (forced or words(top) & wanted or len(names) == width - 1 > 1):
        names = []
    if not names:
        return _without_header(lines, rows, separator, sample, start, kinds)

    start, line = top + 1, rows[top][0]
    while start < len(sample) and _is_units(sample[start], kinds):
        start += 1
    others = [rows[i][0] for i in range(start) if i != top and 2 * len(words(i)) > len(names) > 1]
    if others and not forced:
        guess = f"Took line {line} as the header, and not line {others[0]}. "
        guess += "--header takes the first line, and a # hides any line."
    elif any(map(is_value, names)) and not forced:
        guess = f"Took line {line} as the header, though it has numbers. --header confirms that."
    data, quoted = sample[start:], '"' in lines[line - 1]
    labelled = len(names) == width - 1 and len({row[0] for row in data}) == len(data)
    if labelled and (quoted or (separator != "," and width - 1 in kinds)):  # R's write.table
        names, guess = ["", *names], "The header is one name short, so column 1 is row names."
    return Top(names, line, start, kinds, guess)


def _without_header(
    lines: Sequence[str],
    rows: list[Record],
    separator: str,
    sample: list[list[str]],
    start: int,
    kinds: dict[int, str],
) -> Top:
    if start == len(sample):
        return Top([], 0, start, kinds, "")
    line, first = rows[start][0], sample[start]
    comment = lines[line - 2].strip() if line > 1 else ""  # numpy and gnuplot put the header here
    split = records([comment.lstrip("#").replace('"', "")], separator)
    names = [tidy(cell) for _, cells in split for cell in cells]
    if comment[:1] == "#" and len(names) == len(first) and not any(map(is_value, names)):
        return Top(names, line - 1, start, kinds, "")
    counts = [int(first[j]) for j in kinds if first[j].isdecimal() and len(first[j]) < 5]
    years = len(set(counts)) == len(counts) > 1 and min(counts) > 1800 and max(counts) < 2200
    places = len(counts) > 2 and counts == list(range(len(first)))
    guess = f"Took line {line} as data. If its numbers are the columns' names, add --header."
    return Top([], 0, start, kinds, guess if years or places else "")


def _is_units(row: list[str], kinds: dict[int, str]) -> bool:
    """Words without digits where numbers belong, or Markdown's rule."""
    cells = [row[j] for j in kinds if j < len(row)]
    worded = any(not is_missing(cell) for cell in cells) or all("--" in cell for cell in row)
    return worded and not any(is_value(c) or re.match(r"[^\w\[]*\d", c) for c in cells)
