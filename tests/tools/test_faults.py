"""Tables that are easy to misread, and the rules that read them rightly."""

import json
import random
import re
from pathlib import Path

import pytest

from ..support import cases

FILES = [
    Path(__file__).with_name(name) for name in ("faults.json", "guesses.json", "defaults.json")
]
FAULTS = [case for path in FILES for case in json.loads(path.read_text())]


def near(value):
    return list(map(near, value)) if isinstance(value, list) else pytest.approx(value)


@pytest.mark.parametrize("case", FAULTS, ids=lambda case: case["id"])
def test_a_known_fault(case, minireg, tmp_path):
    for name, text in case["files"].items():
        (tmp_path / name).write_text(text)
    run = minireg("fit", "t.csv", *case["args"], "--json")

    def holds(result=(), stderr=""):
        if result is None and (run.code == 0 or run.out):
            return False
        if result and (run.code or any(run.json[k] != near(v) for k, v in result.items())):
            return False
        return re.search(stderr, run.err)

    assert any(holds(**outcome) for outcome in case["accept"]), run


def named_lines(notices):
    named = set()
    for listed in re.findall(r"(?:Skipped|Left out|cell in [^:]*:) lines? ([\d, to]+)", notices):
        for first, last in re.findall(r"(\d+)(?: to (\d+))?", listed):
            named.update(range(int(first), int(last or first) + 1))
    return named


@pytest.mark.parametrize("seed", range(150))
def test_every_line_with_a_number_is_used_or_named(minireg, seed):
    rng = random.Random(seed)
    label, gap = rng.choice([[], ["tag"]]), rng.choice([",", ";", "\t", " ", "|", ", "])
    rows = [[*label, str(x), f"{rng.uniform(1, 99):.2f}"] for x in rng.sample(range(99), 9)]
    total = [f"{sum(float(row[j]) for row in rows):.2f}" for j in (-2, -1)]
    strays = ["", "# 2 more", "#" + gap.join(rows[0]), gap.join([*label, "NA", "5"])]
    body = [gap.join(row) for row in rows]
    for _ in range(rng.randrange(4)):
        body.insert(rng.randrange(len(body) + 1), rng.choice(strays))
    above = rng.sample(["Survey of 2024", "# run 7", ""], rng.randrange(3))
    header = [gap.join([*label, "x", "y"]), *rng.choice([[], [gap.join([*label, "m2", "kg"])]])]
    below = rng.choice([[], [gap.join([*label, *total])], ["", "Source: table 3"], ["# end 9"]])
    lines = above + header + body + below
    run = minireg.fit("\n".join(lines), "--target", "y", "--features", "x")
    if skip := re.search(r"may be a total.*--skip (\d+)", run.err):
        assert lines[int(skip[1]) - 1] == gap.join([*label, *total])
        run = minireg.fit("\n".join(lines), "--target", "y", "--features", "x", "--skip", skip[1])
    with_digits = {number for number, line in enumerate(lines, 1) if re.search(r"\d", line)}
    assert run.json["rows_used"] == len(with_digits - named_lines(run.err)) >= 9


ROWS = "a,1,3\nb,2,5\nc,3,7.5\nd,4,9\ne,6,12\n"


@cases(
    "table, used, notice",
    german=(ROWS + "Summe,16,36.5\n", 5, "Left out line 7"),
    both_ends=("Mittel,3.2,7.3\n" + ROWS + "Summe,16,36.5\n", 5, "Left out lines 2, 8"),
    a_block=(ROWS + "min,1,3\nmean,3.2,7.3\nsd,1.92,3.49\n", 5, "Left out lines 7 to 9"),
    rounded=(ROWS + "all,16,36.7\n", 5, "Left out line 7"),
    proportional=("a,1,2\nb,2,4\nc,3,6\nd,6,12\n", 4, ""),
    a_centre_point=("a,-1,2\nb,1,9\nc,-1,3\nd,1,10\ne,0,6\n", 5, ""),
)
def test_a_summary_row_is_known_by_its_label_and_its_arithmetic(minireg, table, used, notice):
    run = minireg.fit("name,x,y\n" + table, "--target", "y")
    assert run.json["rows_used"] == used and notice in run.err


@cases(
    "first, second, hours",
    iso=("2024-02-28T23:00Z", "2024-03-01T01:30:00.0+01:00", 25.5),
    dotted=("28.2.2024", "1.3.2024 6:00", 54),
    american=("2/28/24 11:00 PM", "3/1/24 12:15 am", 25.25),
    named=('"Wed, Feb 28, 2024"', "1st March 2024 9am", 57),
    spreadsheet=("28-Feb-24", "01-Mar-24", 48),
    months=("Feb 2024", "03/2024", 29 * 24),
    times_alone=("9:05", "2.35 p.m.", 5.5),
)
def test_dates_and_times_as_people_write_them(minireg, first, second, hours):
    run = minireg.fit(
        f"t;y\n{second};{hours}\n{first};0\n", "--target", "y", "--time-unit", "hours"
    )
    assert run.json["coefficients"] == [0, 1]


def test_new_rows_are_read_like_the_fitted_ones(minireg, tmp_path):
    (tmp_path / "new.csv").write_text('t,g\n02/01/2024,"NA"\n,\n03/01/2024,EU\n04/01/2024,NA\n')
    table = 't,g,y\n01/01/2024,EU,0\n21/01/2024,EU,20\n11/01/2024,"NA",110\n'
    flags = "--target y --features t g --category g --time-unit days --predict new.csv"
    assert minireg.fit(table, *flags.split()).json["predictions"] == [
        101,
        None,
        pytest.approx(2),
        None,
    ]


@cases(
    "table, flags, message",
    two_currencies=("x,y\n1,$3\n2,€5\n3,$8\n", "--target y", "'€5' in column y, line 3"),
    half_in_per_cent=("x,y\n1,3%\n2,0.05\n3,8%\n", "--target y", "has no %"),
    a_name_or_a_place=("a,b,2\n1,2,3\n2,5,4\n4,4,9\n", "--target 2", "--target 'b'"),
    a_separator=("1,5 200\n2,5 310\n3,5 470\n", "--target 2", "--separator comma"),
)
def test_a_doubt_is_said_aloud(minireg, table, flags, message):
    assert message in minireg.fit(table, *flags.split()).err


def test_flags_settle_what_is_in_doubt(minireg):
    money = minireg.fit(
        "x:y\n1:(2,50 €)\n2:-1,50 €\n3:M\n", "--target", "y", "--separator", ":", "--missing", "M"
    )
    assert money.json["coefficients"] == [-3.5, 1]
    dates = "t,y\n01/02/2024,0\n01/03/2024,29\n"
    for order, slope in (("dmy", 1), ("mdy", 29)):
        run = minireg.fit(dates, "--target", "y", "--dates", order, "--time-unit", "days")
        assert run.json["coefficients"] == [0, slope]


def test_control_characters_do_not_reach_the_terminal(minireg, tmp_path):
    (tmp_path / "t.csv").write_text("g\x1b[2J,y\x07\na\x9b,1\nb\x1b,2\nb\x1b,4\n", "utf-8")
    for command in ("fit", "explain"):
        run = minireg(command, "t.csv", "--target", 2, "--features", 1)
        assert run.code == 0 and (run.out + run.err).replace("\n", "").isprintable()


def test_a_row_that_was_left_out_can_be_kept(minireg):
    table = "name,x,y\n" + ROWS + "Summe,16,36.5\n"
    assert "add --keep 7." in minireg.fit(table, "--target", "y").err
    kept = minireg.fit(table, "--target", "y", "--keep", 7)
    assert kept.json["rows_used"] == 6 and "Left out" not in kept.err
    assert "Line 9 of t.csv is not a row" in minireg.fit(table, "--target=y", "--keep=9").refusal


def test_a_mean_is_in_doubt_only_if_every_column_agrees(minireg):
    rows = "site,x,y,z\na,1,3,2\nb,2,5,9\nc,3,7.5,4\nd,4,9,1\ne,6,12,4\nmid,3.200,7.300,"
    assert "--keep 7" in minireg.fit(rows + "4.000", "--target=y", "--features=x").refusal
    assert minireg.fit(rows + "7.000", "--target=y", "--features=x").json["rows_used"] == 6


def test_one_code_of_nines_is_refused(minireg):
    def notices(code):
        return minireg.fit(f"x,y\n1,2\n2,5\n3,{code}\n4,11\n5,14\n", "--target", "y").err

    assert "Add --missing -999 if" in notices(-999) and not notices(-873)


def test_ridge_says_when_it_reaches_the_top_of_its_range(minireg):
    table = "x,y\n" + "".join(f"{1000 * k},{(7 * k) % 5}\n" for k in range(11))
    notice = minireg.fit(table, "--target=y", "--ridge=auto", "--no-scale").err
    assert "the top of its range" in notice and "drop --no-scale" in notice
    line = "x,y\n" + "".join(f"{k},{k}\n" for k in range(9))
    assert "top" not in minireg.fit(line, "--target=y", "--ridge=auto").err


def test_two_dashes_are_no_value(minireg):
    assert "is not a" in minireg.fit(ROWS, "--target=3", "--ridge=--").refusal


def test_a_baseline_is_named_only_if_there_is_one(minireg):
    table, flags = "g,y\na,1\nb,4\nb,6\n", ["--target=y", "--features=g"]
    assert "1 column of 0 and 1, measured against 'a'." in minireg.fit(table, *flags).err
    without = minireg.fit(table, *flags, "--no-intercept")
    assert without.json["coefficients"] == [1, 5] and "2 columns of 0 and 1." in without.err


def test_a_missing_weight_is_named_on_a_row_that_is_used(minireg):
    table = "x,y,w\n1,NA,NA\n2,5,1\n3,7,NA\n4,8,2\n"
    assert "column w, line 4 of" in minireg.fit(table, "--target=y", "--weights=w").refusal


def test_small_counts_that_add_up_by_luck_are_data(minireg):
    run = minireg.fit("x,y\n0,1\n1,0\n2,1\n3,2\n", "--target", "y")
    assert run.json["rows_used"] == 4 and not run.err
