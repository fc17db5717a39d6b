"""Every table is fitted rightly, or refused with advice that leads to the right fit.

Each kind of damage knows what the user knows: which of the ways out in a refusal is the true one.
"""

import random
import re
import shlex
from fractions import Fraction

import pytest

from ...support import close, design_rows, exact_fit

VALUE = r'(?: (?:"[^"]+"|[-\d][\d.e+-]*\d|\d))+'


class Sheet:
    """`rows` are the cells of name, x and y. `ways` are patterns for the advice that is true."""

    def __init__(self, rng):
        self.rng, self.above, self.below, self.ways, self.flags = rng, [], [], [], []
        self.x = sorted(rng.sample(range(11, 60), rng.randint(8, 14)))
        self.y = [Fraction(round(100 * (20 + x / 2 + rng.gauss(0, 0.4))), 100) for x in self.x]
        self.header = ["name", "x", "y"]
        self.rows = [[f"r{x}", str(x), f"{float(y):.2f}"] for x, y in zip(self.x, self.y)]
        self.strays = []

    def text(self):
        rng, rows = self.rng, list(self.rows)
        for stray in self.strays:
            rows.insert(rng.randrange(1, len(rows)), stray)
        separator = rng.choice(",;\t|")
        text = "\n".join(map(separator.join, [*self.above, self.header, *rows, *self.below]))
        return re.sub(r"(?<=\d)\.(?=\d)", ",", text) if separator == ";" else text


def a_code(sheet):
    code = sheet.rng.choice(["-999", "-127", "9999", "65535", "-999.25"])
    sheet.strays += [["probe", "30", code]] * sheet.rng.randint(1, 2)
    sheet.ways.append("--missing" + VALUE)


def a_gap(sheet):
    sheet.strays.append(["lost", "31", sheet.rng.choice(["", "NA", "?", "-"])])


def a_slip(sheet):
    sheet.strays.append(["typed", "3O", "35.10"])
    sheet.ways.append("--skip" + VALUE)


def a_comment(sheet):
    sheet.strays.append(["# checked 2 times"])
    sheet.above += [["Survey of 2024"], [""]]


def a_name_like_a_total(sheet):
    sheet.rows[3][0] = sheet.rng.choice(["Wheat Total", "All-Bran", "#2 pencil", "Mean Girls"])


def a_total(sheet):
    """It leaves out the damaged rows, so beside those it needs its label."""
    label = sheet.rng.choice(["Total", "Sum"] if sheet.strays else ["Total", "", "World"])
    sheet.below = [[label, str(sum(sheet.x)), f"{float(sum(sheet.y)):.2f}"]]
    sheet.ways.append("--skip" + VALUE)


def results_below(sheet):
    sheet.below = [[""], ["fit", "0.5012", "19.9731"], ["se", "0.0121", "0.4410"]]
    sheet.ways.append("--skip" + VALUE)


def a_twelve_hour_clock(sheet):
    """x becomes the time, in tenths of an hour from 8:00."""
    sheet.x = [8 + Fraction(x, 10) for x in sheet.x]
    for row, x in zip(sheet.rows, sheet.x):
        row[1] = f"{(int(x) - 1) % 12 + 1}:{int(x % 1 * 60):02}"
    sheet.ways.append("--clock 12h")
    sheet.flags.append("--features=x")


def packed_dates(sheet):
    """x becomes the day of January and February."""
    for row, x in zip(sheet.rows, sheet.x):
        row[1] = str(20240100 + x + 69 * (x > 31))
    sheet.x = [x - sheet.x[0] for x in sheet.x]
    sheet.flags.append("--time-unit=days")
    sheet.ways.append("--dates ymd")


@pytest.mark.parametrize("seed", range(150))
def test_a_damaged_table_is_fitted_rightly_or_refused_with_advice_that_works(minireg, seed):
    rng = random.Random(seed)
    sheet, kinds = Sheet(rng), [a_comment, a_name_like_a_total]
    if seed % 3:
        kinds += [a_code, a_gap, a_slip, rng.choice([a_total, results_below])]
    else:
        rng.choice([a_twelve_hour_clock, packed_dates])(sheet)
    for damage in sorted(rng.sample(kinds, rng.randint(1, min(3, len(kinds)))), key=kinds.index):
        damage(sheet)
    text, flags = sheet.text(), ["--target=y", *sheet.flags]
    for _ in range(4):
        if (run := minireg.fit(text, *flags)).code:
            way = re.search("|".join(sheet.ways) or "^$", run.refusal)
            assert way, (text, run.refusal)
            flags += shlex.split(way[0])
    b, _ = exact_fit(design_rows([[x] for x in sheet.x], 1), sheet.y)
    assert run.json["coefficients"] == close(b), (text, flags)
