"""A file becomes lines, and its lines become records of cells."""

import csv
import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from .._terminal import some
from .cells import is_value, tidy

MAX_CHARACTERS = 300_000_000
SAMPLE = 200  # the rows that decide the layout
EXAMPLES = os.path.join(os.path.dirname(os.path.dirname(__file__)), "data")
COMMENT = re.compile(r"\s*(#(?!N/A|[A-Z/0]+[!?])|```|\"?sep=)")  # #N/A and #REF! are cells
PARTED = re.compile(r"\d\s+[-+.]?\d")

Record = tuple[int, list[str]]  # a line number and its cells


def key(name: str) -> str:
    return " ".join(tidy(name).casefold().split())


def read_lines(path: str, encoding: str) -> list[str]:
    if path.startswith("example:"):
        known = sorted(name[:-4] for name in os.listdir(EXAMPLES) if name.endswith(".csv"))
        if path[8:] not in known:
            raise ValueError(f"There is no {path}. The examples are {some(known)}.")
        path, encoding = os.path.join(EXAMPLES, path[8:] + ".csv"), "utf-8"
    advice = "Name its encoding, as in --encoding cp1252 or --encoding utf-16, or save it as CSV."
    try:
        with open(0 if path == "-" else path, encoding=encoding, closefd=path != "-") as file:
            text = file.read(MAX_CHARACTERS + 1)
    except LookupError:
        raise ValueError(f"--encoding {encoding} is unknown. Try cp1252 or utf-16.") from None
    except UnicodeError:
        raise ValueError(f"{path} is not {encoding} text. {advice}") from None
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"{path} is over the limit of {MAX_CHARACTERS} characters. Cut it down.")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise ValueError(f"{path} is not {encoding} text: line {line} has a NUL. {advice}")
    return text.removeprefix("\ufeff").split("\n")


def records(lines: Sequence[str], separator: str) -> Iterator[Record]:
    """The lines that are neither blank nor comments, split."""
    numbered = enumerate(lines, 1)
    for number, line in numbered:
        if COMMENT.match(line):
            continue
        if separator in " |":  # these also pad the ends of a line
            line = line.replace("\t", " ").strip().removeprefix("|").removesuffix("|")
        if '"' in line:
            # The reader takes further lines only while a quote is open.
            rest = chain([line + "\n"], (more + "\n" for _, more in numbered), ["\ufffe"])
            try:
                cells = next(csv.reader(rest, delimiter=separator, skipinitialspace=True))
            except csv.Error:
                cells = ["\ufffe"]
            if cells[-1].endswith("\ufffe"):
                raise ValueError(f"A quote on line {number} is never closed. Close or remove it.")
        else:
            cells = line.split(None if separator == " " else separator)
        if "".join(cells).strip():
            yield number, cells


def layout(lines: Sequence[str], wanted: set[str]) -> tuple[str, int]:
    """The separator that shows the wanted names, then the most numbers; and the table's width."""
    best, faults, spaced = ((0, 0, 0), "\n", 1), [], True
    for separator in "\t;|, ":
        try:
            rows = [list(map(tidy, row)) for _, row in islice(records(lines, separator), SAMPLE)]
        except ValueError as fault:
            faults.append(fault)
            continue
        if rows and len(wanted) == len(rows[0]) == 1 and {key(rows[0][0])} == wanted:
            break  # one named column, in which 1,5 is one number
        full = [row for row in rows if any(map(is_value, row))] or rows
        widths = Counter(map(len, full))
        usual = max(widths, key=lambda width: (widths[width], width), default=0)
        rows = [row for row in rows if len(row) == usual]
        cells = [cell for row in rows for cell in row]
        digits = sum(len(cell) for cell in cells if is_value(cell))
        names = len(wanted & {key(cell) for cell in cells if cell and not is_value(cell)})
        # Spaces are also found in text, as in "04 TO 06": they count once they part two numbers.
        merit = names, digits * (separator != " " or spaced), len(rows)
        if usual > 1 and merit > best[0]:
            best = merit, separator, max(j for r in rows for j, cell in enumerate(r, 1) if cell)
            spaced = not digits or any(map(PARTED.search, cells))
    if faults and not best[0][1]:
        raise faults[0]
    return best[1:]
