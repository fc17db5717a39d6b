"""Small tables. Most lie on y = 1 + 2x, so that a stray row or a misread cell shows."""

import re
import shlex
from pathlib import Path

import pytest

LINE = "a,1,3\nb,2,5\nc,4,9\nd,7,15\ne,11,23\n"
SHIFTS = "in,out,y\n9:00,17:00,17\n22:00,5:00,15\n8:00,12:00,9\n"  # y = 1 + 2·hours
NOISY = "a,1,3\nb,2,5\nc,3,7.5\nd,4,9\ne,6,12\n"
ROWS = [["area", "rooms", "price"], ["1.5", "1", "7"], ["2.5", "3", "15"], ["-4", "2", "-1"]]
ROWS += [["6.25", "4", "25.5"], ["8", "2", "23"]]  # price = 1 + 2 area + 3 rooms


def saved(separator=",", end="\n", cell="{}", rows=ROWS):
    return "".join(separator.join(map(cell.format, row)) + end for row in rows)


CLEAN = saved()


def advice(refusal, flag):
    """The first `flag` in a refusal, with the values that it was given there."""
    value = r'(?:"[^"]+"|[-\d][\d.e+-]*\d|\d|NA\b)'
    found = re.search(rf"{flag}( {value})+", refusal)
    assert found, refusal
    return shlex.split(found[0])


def on_the_line(run, rows):
    assert run.json["coefficients"] == pytest.approx([1, 2]) and run.json["rows_used"] == rows


def line_of(xs, label=""):
    """Rows on y = 1 + 2x."""
    return "".join(f"{label}{x},{1 + 2 * x}\n" for x in xs)


def side_by_side(**columns):
    """A table, from the cells of each column with spaces between them."""
    rows = zip(*(cells.split() for cells in columns.values()), strict=True)
    return saved(rows=[list(columns), *rows])


def predict(minireg, table, new, *words):
    Path("new.csv").write_text(new, "utf-8")
    return minireg.fit(table, "--target=y", "--predict=new.csv", *words)
