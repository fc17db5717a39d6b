"""With no flags a table is read rightly, or refused with flags that settle it either way.

Unless a case says otherwise, its data lie on y = 1 + 2x, so any stray row or misread cell shows.
"""

import re
import shlex
from fractions import Fraction

import pytest

from minireg import fit
from minireg.tools import plot

from ..support import cases

LINE = "a,1,3\nb,2,5\nc,4,9\nd,7,15\ne,11,23\n"
SHIFTS = "in,out,y\n9:00,17:00,17\n22:00,5:00,15\n8:00,12:00,9\n"  # y = 1 + 2·hours


def advice(refusal, flag):
    """The first `flag` in a refusal, with the values that it was given there."""
    value = r'(?:"[^"]+"|[-\d][\d.e+-]*\d|\d|NA\b)'
    found = re.search(rf"{flag}( {value})+", refusal)
    assert found, refusal
    return shlex.split(found[0])


def on_the_line(run, rows):
    assert run.json["coefficients"] == pytest.approx([1, 2]) and run.json["rows_used"] == rows


@pytest.mark.parametrize(
    "codes",
    [
        "-999",
        "999",
        "99",
        "9999.9",
        "-99.99",
        "65535",
        "-32767",
        "9.9E+37",
        "-200 -200",
        "-9 -9 -8 -8",
    ],
)
def test_a_code_is_refused_until_it_is_called_missing_or_real(minireg, codes):
    table = "x,y\n" + "".join(f"{x},{1 + 2 * x}\n" for x in range(9))
    table = table.replace("3,7\n", "3,7\n" + "".join(f"3,{code}\n" for code in codes.split()))
    refusal = minireg.fit(table, "--target=y").refusal
    on_the_line(minireg.fit(table, "--target=y", *advice(refusal, "--missing")), 9)
    real = minireg.fit(table, "--target=y", *advice(refusal, "--real"))
    assert real.json["rows_used"] == 9 + len(codes.split()) and not real.err


def test_one_refusal_names_every_code_and_spares_a_column_where_it_is_data(minireg):
    table = "x,y\n" + "".join(f"{x},{1 + 2 * x}\n" for x in range(97, 104)) + "-999,5\n"
    table += "-999,7\n100,99\n"
    words = advice(
        minireg.fit(table.replace("100,99", "100,99\n101,99"), "--target=y").refusal, "--missing"
    )
    assert words == ["--missing", "-999", "y=99"]
    on_the_line(minireg.fit(table, "--target=y", *words), 7)


@cases(
    "column",
    marks="52 61 58 70 99",
    prices="4.99 9.99 14.99 19.99 99.99",
    levels="-1 -1 0 0 1 1",
    freezer="-80 -80 4 4 25 25 37 37",
    counts="0 9000 21000 48000 65535",
    logs="-0.43 -0.16 -0.16 -0.16 0.37 0.77 0.78 0.85 1.05 1.05",
    winter="-9 3 5 6 8",
    dilutions="1 2 4 8 16 32 64 128",
    weights="100 200 200 500",
    counting="0 10 20 30",
)
def test_an_ordinary_column_is_data(minireg, column):
    rows = [f"{x},{float(2 * Fraction(x))}\n" for x in column.split()]
    run = minireg.fit("x,y\n" + "".join(rows), "--target=y")
    assert run.json["coefficients"] == [0, 2] and run.json["rows_used"] == len(rows)


@cases(
    "table",
    above="All,25,55\n" + LINE,
    sorted_in=LINE.replace("d,", "Total,25,55\nd,"),
    groups=LINE.replace("d,", "North total,7,17\nd,") + "South total,18,38\nGrand Total,25,55\n",
    heads="Total,7,17\n" + LINE.replace("d,", "Total,18,38\nd,"),
    means=LINE.replace("d,", "Mean,2.33,5.67\nSD,1.53,3.06\nd,") + "Mean,9,19\nSD,2.83,5.66\n",
    described=LINE + "count,5,5\nmean,5,11\nstd,4.06,8.12\nmin,1,3\nmax,11,23\n",
    ends=LINE + "\nMin,1,3\nMax,11,23\n",
    one_column=LINE + "Total (n=5),6.2,55\n",
)
def test_a_summary_goes_wherever_it_stands(minireg, table):
    on_the_line(minireg.fit("name,x,y\n" + table, "--target=y"), 5)


def test_a_subtotal_may_have_its_label_among_the_numbers(minireg):
    table = "x,y\n1,3\n2,5\nSubtotal,8\n4,9\n7,15\nSubtotal,24\n"
    on_the_line(minireg.fit(table, "--target=y"), 4)


@cases(
    "table, more",
    bare=(LINE + ",25,55\n", 1),
    named=(LINE + "World,25,55\n", 1),
    first=("World,25,55\n" + LINE, 1),
    label_alone=(LINE + "Total,70,14\n", 1),
    weighted=(LINE + "Average,5.9,12.1\n", 1),
    unknown_statistics=(LINE + "Mean,5,11\nSkewness,0.8,0.8\n", 1),
)
def test_a_summary_in_doubt_is_settled_either_way(minireg, table, more):
    table = "name,x,y\n" + table
    refusal = minireg.fit(table, "--target=y").refusal
    on_the_line(minireg.fit(table, "--target=y", *advice(refusal, "--skip")), 5)
    assert (
        minireg.fit(table, "--target=y", *advice(refusal, "--keep")).json["rows_used"] == 5 + more
    )


@pytest.mark.parametrize("name", ["Max", "SD", "N", "All Saints", "Total Recall", "Mean Girls"])
def test_a_name_like_a_statistic_is_data(minireg, name):
    on_the_line(minireg.fit("name,x,y\n" + LINE.replace("c,", name + ","), "--target=y"), 5)


@pytest.mark.parametrize("name", ["id", "PassengerId", "user_id", "Obs", "index", "No.", "S.No"])
def test_a_column_that_numbers_the_rows_is_no_default_input(minireg, name):
    table = f"{name},x,y\n" + re.sub("[a-e]", lambda c: str(ord(c[0]) - 96), LINE)
    on_the_line(minireg.fit(table, "--target=y"), 5)


@pytest.mark.parametrize("name", ["index", "acid", "number", "n"])
def test_a_measurement_with_such_a_name_is_an_input(minireg, name):
    on_the_line(minireg.fit(f"{name},y\n100,201\n103,207\n109,219\n", "--target=y"), 3)


@cases(
    "name, cells, unit",
    tenths=("t", "00:59.5 01:00.5 01:02.5", "seconds"),
    headed=("t (m:ss)", "0:59 1:00 1:02", "seconds"),
    past_an_hour=("t", "59:59 1:00:00 1:00:02", "seconds"),
    hour_cut_off=("t", "59:59.0 00:00.0 00:02.0", "seconds"),
    with_hours=("t (hh:mm:ss)", "0:59 1:00:00 1:02:00", "minutes"),
    unpadded=("t", "16:8:59 16:9:0 16:9:2", "seconds"),
    midnight=("t", "23:59 00:00 00:02", "minutes"),
    school_years=("t", "1998/99 1999/00 2001/02", ""),
    named_years=("t", "Jan-98 Jan-99 Jan-01", ""),
)
def test_times_whose_meaning_is_clear(minireg, name, cells, unit):
    """The second is 1 after the first, and the third is 3 after it."""
    rows = [f"{cell},{y}\n" for cell, y in zip(cells.split(), (1, 3, 7))]
    for order in (rows, rows[::-1]):
        flags = ["--time-unit", unit] if unit else []
        run = minireg.fit(f"{name},y\n" + "".join(order), "--target=y", *flags)
        assert run.json["coefficients"][1] == pytest.approx(2) and run.json["r2"] == 1


@cases(
    "cells, unit, slopes",
    laps=("25:00 26:00 27:00", "minutes", {"--clock mm:ss": 1, "--clock hh:mm": 1 / 60}),
    days=("0:00 9:00 18:00 3:00", "hours", {"--clock log": 1 / 9, "--clock hh:mm": 1 / 21}),
    births=("1Jan55 1Jan56 1Jan57", "years", {"--first-year 1955": 1}),
    weeks=("Jan-05 Jan-06 Jan-07", "years", {"--dates my": 1, "--dates md --first-year": 365}),
)
def test_times_in_doubt_are_settled_either_way(minireg, cells, unit, slopes):
    table = "t,y\n" + "".join(f"{cell},{y}\n" for y, cell in enumerate(cells.split()))
    words = "--target=y", "--time-unit", unit
    for flags, slope in slopes.items():
        assert flags in minireg.fit(table, *words).refusal
        flags += " 2023" if flags.endswith("year") else ""
        assert minireg.fit(table, *words, *flags.split()).json["coefficients"][1] == pytest.approx(
            slope
        )


def test_a_night_shift_and_new_times_after_midnight(minireg, tmp_path):
    words = ["--target=y"]
    assert "--clock log" in minireg.fit(SHIFTS, *words, "--features=out-in").refusal
    (tmp_path / "new.csv").write_text("in,out,t\n23:00,1:00,0:30\n")
    words.append("--predict=new.csv")
    run = minireg.fit(SHIFTS, *words, "--features=out-in", "--clock=log")
    assert run.json["predictions"] == pytest.approx([5])
    run = minireg.fit("t,y\n22:00,1\n23:00,3\n1:00,7\n", *words)
    assert run.json["predictions"] == pytest.approx([6])


@pytest.mark.parametrize(
    "new", ["in,out\n1:00,\n22:00,3:00\n8:00,15:00\n", "out,in\n,\n3:00,22:00\n15:00,8:00\n"]
)
def test_new_shifts_keep_their_start_past_a_gap_and_in_any_order(minireg, tmp_path, new):
    (tmp_path / "new.csv").write_text(new)
    run = minireg.fit(SHIFTS, "--target=y", "--features=out-in", "--clock=log", "--predict=new.csv")
    assert run.json["predictions"] == [None, pytest.approx(11), pytest.approx(15)]


def test_a_new_end_with_no_start_falls_on_the_day_that_was_fitted(minireg, tmp_path):
    (tmp_path / "new.csv").write_text("out\n3:00\n23:30\n")
    nights, words = "in,out\n22:00,6:00\n22:00,5:00\n22:00,23:00\n", ["--predict=new.csv"]
    run = minireg.fit(nights, *words, "--target=out-in", "--features=out", "--clock=log")
    assert run.json["predictions"] == pytest.approx([5, 1.5])


def test_new_shifts_are_scored_when_their_length_is_the_target(minireg, tmp_path):
    (tmp_path / "new.csv").write_text("in,out,y\n22:00,3:00,13\n8:00,15:00,13\n")  # 6 ± 1 hours
    run = minireg.fit(SHIFTS, "--target=out-in", "--features=y", "--clock=log", "--predict=new.csv")
    assert run.json["test_mse"] == pytest.approx(1)


@cases(
    "table, words",
    ragged=("x,y\n1,3\n2,5,8\n3,7\n4,9\n5\n6,13\n", "--target y"),
    unreadable=("x,y\n1,3\n2,<5\n3,7\n4,9\n5,9 or so\n6,13\n", "--target y"),
    quote=('x,y\n1,3\n"2"5,5\n3,7\n4,9\n6,13\n', "--target y"),
    stray_quotes=('x,y,n\n1,3,a\n2,8,"b\n3,7,c\n4,9,d"\n6,13,e\n', "--target y"),
    two_tables=("x,y\n1,3\n3,7\n4,9\n6,13\n\nu,v\n5,5\n8,2\n", "--target 2"),
    a_unit_like_the_name=("x,,m\ns,m,kg\n1,2,3\n3,4,7\n4,1,9\n6,3,13\n", "--target m --features 1"),
    a_bad_first_row=("2,5?\n1,3\n3,7\n4,9\n6,13\n", "--target 2"),
)
def test_the_lines_that_a_refusal_names_are_the_ones_to_skip(minireg, table, words):
    refusal = minireg.fit(table, *words.split()).refusal
    on_the_line(minireg.fit(table, *words.split(), *advice(refusal, "--skip")), 4)


@cases(
    "table",
    dittos='n,x,y\na,1,3\n",",3\nb,2,5\n",4,9\n',
    tags="n,x,y\n#1,1,3\n#2,2,5\n# 3 more\n#3,3,7\n#ff0000,4,9\n",
    commented_out="x,y\n1,3\n#2,50\n3,7\n4,9\n6,13\n",
    padded_quotes='"x" ,"y" \n"1" ,3\n3,7\n4,9\n6,13\n',
    header_and_units_again="x,y\ns,m\n1,3\n3,7\nx,y\ns,m\n4,9\n6,13\n",
    settings_padded="low,high,step\n0,9,1\n,,\nx,y,\n1,3,\n3,7,\n4,9,\n6,13,\n",
)
def test_no_row_is_lost_and_none_is_gained(minireg, table):
    by_number = ["--target=2", "--features=1"]
    on_the_line(minireg.fit(table, *["--target=y"] if table[0] == "n" else by_number), 4)


@cases(
    "levels, counts",
    words=("male Male FEMALE female", {"": 2}),
    typed_otherwise=("male male. ｍａｌｅ female", {"": 2}),
    regions=("NA EU AS", {"": 3}),
    genotypes=("AA Aa aa Bb", {"--case keep": 4, "--case ignore": 2}),
    states=("NA NY CA", {"--real NA": 3, "--missing NA": 2}),
    answers=("NA YES NO", {"": 2}),
)
def test_levels_are_counted_rightly(minireg, levels, counts):
    table = "g,y\n" + "".join(f"{g},{k}\n" for k, g in enumerate(levels.split() * 3))
    for flags, count in counts.items():
        assert not flags or flags in minireg.fit(table, "--target=y", "--features=g").refusal
        run = minireg.fit(table, "--target=y", "--features=g", *flags.split())
        assert len(run.json["terms"]) == count


def test_rows_in_time_are_held_back_in_runs(minireg):
    """y is 0 for eight years and then 10. The rows are out of order, and a constant is fitted."""
    table = "t,y\n" + "".join(
        f"200{k}-01-01,{10 * (k > 7)}\n" for k in (3, 9, 0, 5, 8, 1, 2, 4, 6, 7)
    )
    latest = minireg.fit(table, "--target=y", "--degree=0", "--holdout=0.2").json
    assert (latest["split"], latest["validation_mse"]) == ("a hold-out of the latest 20%", 100)
    runs = minireg.fit(table, "--target=y", "--degree=auto", "--max-degree=0").json
    assert runs["split"] == "5 runs of consecutive rows"
    assert runs["validation_mse"] == (8 * 2.5**2 + 2 * 10**2) / 10
    assert minireg.fit(table, "--target=y", "--folds=5").json["split"] == "5 shuffled folds"


def test_replicates_are_held_back_together(minireg):
    """Without its twins, a constant misses the three levels by 4.5, 0 and 4.5."""
    table = "x,y\n" + "1,0\n2,3\n3,6\n" * 3
    result = minireg.fit(table, "--target=y", "--degree=auto", "--max-degree=0").json
    assert "replicates" in result["split"] and result["validation_mse"] == 13.5


@pytest.mark.parametrize("target", ["log(N)", "log10(N)", "sqrt(N)", "1/N"])
def test_an_error_bar_is_converted_by_the_formula_in_the_refusal(minireg, target):
    """The mean of two rows of N = 4 ± 0.2 has the bar of one, over √2."""
    table, words = "x,N,s\n1,4,0.2\n2,4,0.2\n", ["--target", target, "--features=x", "--degree=0"]
    flags = advice(minireg.fit(table, *words, "--sigma=s").refusal, "convert it with --sigma")[-2:]
    slope = {"log(N)": 1 / 4, "log10(N)": 0.4342945 / 4, "sqrt(N)": 1 / 4, "1/N": 1 / 16}[target]
    errors = minireg.fit(table, *words, *flags, "--stats").json["standard_errors"]
    assert errors == pytest.approx([0.2 * slope / 2**0.5])


def test_a_number_for_sigma_is_a_column_or_a_value(minireg):
    table = "x,s,y\n1,1,3\n2,1,5\n"
    assert '"2+0*s"' in minireg.fit(table, "--target=y", "--sigma=2").refusal
    words = "--target=y", "--features=x", "--sigma=2+0*s", "--degree=0", "--stats"
    assert minireg.fit(table, *words).json["standard_errors"] == pytest.approx([2**0.5])


def test_a_period_of_years_can_be_insisted_on(minireg):
    table = "t,y\n" + "".join(f"{2000 + 3 * k}-01-01,{y}\n" for k, y in enumerate([6, 5, 4, 5, 6]))
    words = "--target=y", "--fourier=1", "--period=12"
    assert "Use --period 1," in minireg.fit(table, *words).refusal
    assert minireg.fit(table, *words, "--time-unit=years").json["r2"] == pytest.approx(1)


@pytest.mark.parametrize("flags", [[], ["--stats"]])
def test_the_printed_coefficients_predict(minireg, tmp_path, flags):
    def y(year):
        return Fraction((year - 2003) ** 4, 700) + Fraction(year % 2, 10**6)

    rows = "".join(f"{year},{float(y(year))!r}\n" for year in range(1990, 2021))
    (tmp_path / "t.csv").write_text("x,y\n" + rows)
    out = minireg("fit", "t.csv", "--target=y", "--degree=4", *flags).out
    b = [Fraction(text) for text in re.findall(r"(?m)^(?:1|x|x\^\d) +(\S+)", out)]
    assert float(sum(b_k * 2017**k for k, b_k in enumerate(b))) == pytest.approx(y(2017), abs=0.02)


def test_only_a_file_that_minireg_wrote_is_replaced(minireg, tmp_path):
    picture, theirs = plot(fit([1, 2], [3, 5]), [1, 2], [3, 5]), tmp_path / "theirs.html"
    for text in ("<!doctype html>\n<title>Thesis</title>", '<svg xmlns="x"></svg>', "x,y\n"):
        theirs.write_text(text)
        assert "overwrite" in minireg.fit(LINE, "--target=3", "--html", theirs).refusal
        with pytest.raises(ValueError, match="overwrite"):
            picture.save(theirs)
        assert theirs.read_text() == text
    for _ in range(2):
        picture.save(tmp_path / "ours.svg")
        assert minireg.fit(LINE, "--target=3", "--html=ours.html").code == 0


@cases(
    "words, refusal",
    exact=("fit t.csv --target y --degree 9 --ridge 0.1 --exact", "drop --exact"),
    degree=("fit t.csv --target y --features a --degree 400", "lower the degree"),
    steps=("explain --x 1 2 --y 1 2 --solver gd --steps 1000001", "The limit is 1000000"),
)
def test_a_job_past_a_limit_is_refused(minireg, tmp_path, words, refusal):
    rows = 12 if "--exact" in words else 1200
    lines = (f"{k},{k * k % 17}.5,{k * k * k % 23}.25,{k % 7}\n" for k in range(rows))
    (tmp_path / "t.csv").write_text("a,b,c,y\n" + "".join(lines))
    assert refusal.lower() in minireg(*words.split()).refusal.lower()


def test_a_number_too_small_for_floats_is_zero_in_a_formula(minireg):
    run = minireg.fit("x,y\n1e-999999,1\n1,3\n2,9\n3,19\n", "--target=y", "--features=x*x")
    on_the_line(run, 4)


def test_coefficients_that_floats_cannot_predict_with_are_printed_in_u(minireg, tmp_path):
    """y = 1 + 2u + 3u³, where u runs from −1 to 1."""
    rows = [f"{1_700_000_000 + 2 * k},{1 + k + 3 * (k / 2) ** 3}\n" for k in range(-2, 3)]
    (tmp_path / "t.csv").write_text("t,y\n" + "".join(rows))
    lines = minireg("fit", "t.csv", "--target=y", "--degree=3").out.splitlines()
    assert lines[2] == "u = (t - 1700000000)/4"
    assert [line.split() for line in lines[4:8]] == [
        ["1", "1"],
        ["u", "2"],
        ["u^2", "0"],
        ["u^3", "3"],
    ]


@pytest.mark.parametrize("code", [2**15, 2**31 - 1, -(2**31), 2**32 - 1, "9.91E+37"])
def test_a_full_scale_reading_is_a_code(minireg, code):
    assert "--missing" in minireg.fit(f"n,x,y\n{LINE}f,3,{code}\n", "--target=y").refusal


def test_rows_that_are_left_out_are_counted(minireg):
    result = minireg.fit(f"n,x,y\n{LINE}f,,7\ng,NA,7\nh,3,\n", "--target=y").json
    assert (result["rows_used"], result["rows_left_out"]) == (5, 3)


@cases(
    "label, cells",
    cv=("CV%", "81.2,73.9"),
    sem=("SEM", "1.82,3.63"),
    variance=("Variance", "16.5,66"),
    spread=("Range", "10,20"),
    median=("Median", "4,9"),
)
def test_one_statistic_below_the_data_goes_if_its_arithmetic_agrees(minireg, label, cells):
    on_the_line(minireg.fit(f"n,x,y\n{LINE}{label},{cells}\n", "--target=y"), 5)


def test_the_second_of_two_tables_can_be_chosen(minireg):
    table = "u,v\n5,5\n8,2\n9,9\n7,1\n\nx,y\n1,3\n3,7\n4,9\n"
    refusal = minireg.fit(table, "--target=2").refusal
    assert "--skip 7-10;" in refusal and "--skip 1-6." in refusal
    on_the_line(minireg.fit(table, "--target=2", "--skip", "1-6"), 3)


def test_a_night_shift_ends_on_the_next_day(minireg):
    shifts = "in,out,y\n9:00,17:00,17\n22:00,5:00,15\n23:30,23:00,48\n8:00,12:00,9\n"
    on_the_line(minireg.fit(shifts, "--target=y", "--features=out-in", "--clock=log"), 4)


@cases("cells", all_different="a b c d e", nearly_numbers="<5 <5 >9 >9 <5")
def test_text_that_is_no_category_is_refused(minireg, cells):
    table = "g,y\n" + "".join(f"{cell},{k * k}\n" for k, cell in enumerate(cells.split()))
    refusal = minireg.fit(table, "--target=y", "--features=g").refusal
    assert (
        refusal.startswith(f"minireg: '{cells.split()[0]}' in column g") and "--category" in refusal
    )


def test_a_column_with_text_on_many_rows_is_to_be_left_out(minireg):
    rows = [f"{x}{'B' * (x % 3 == 0)},{x},{1 + 2 * x}\n" for x in range(1, 900)]
    refusal = minireg.fit("block,x,y\n" + "".join(rows), "--target=y").refusal
    assert "--features" in refusal and "--skip" not in refusal
