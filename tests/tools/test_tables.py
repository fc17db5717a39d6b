"""One table, saved in every way, gives one answer or a message that names the cause."""

import pytest

ROWS = [["area", "rooms", "price"], ["1.5", "1", "7"], ["2.5", "3", "15"], ["-4", "2", "-1"]]
ROWS += [["6.25", "4", "25.5"], ["8", "2", "23"]]  # price = 1 + 2 area + 3 rooms


def saved(separator=",", end="\n", cell="{}", rows=ROWS):
    return "".join(separator.join(map(cell.format, row)) + end for row in rows)


CLEAN = saved()
WAYS = {
    "clean": CLEAN,
    "Windows": "\ufeff" + saved(end="\r\n"),
    "old Mac": saved(end="\r"),
    "no last line break": CLEAN.strip(),
    "semicolons": saved(";"),
    "decimal commas": saved(";").replace(".", ","),
    "quoted decimal commas": saved(cell='"{}"').replace(".", ","),
    "Excel's hint": "sep=;\n" + saved(";"),
    "tabs": saved("\t"),
    "tabs and decimal commas": saved("\t").replace(".", ","),
    "spaces and decimal commas": saved(" ").replace(".", ","),
    "aligned": saved(" ", cell="{:>9}"),
    "padded": saved(cell=" {} "),
    "no-break spaces": saved(cell="{}\u00a0").replace("-", "−"),
    "Markdown": saved("|", "|\n").replace("price|\n", "price|\n---|---|---|\n"),
    "capitals": CLEAN.upper(),
    "title": "Flats sold in 2024\n\n" + CLEAN,
    "spreadsheet title": "Flats,,\n,,\n" + CLEAN + ",,\n",
    "comments": "# from the survey\n" + CLEAN.replace("\n8", "\n# checked\n8"),
    "header in a comment": "# " + saved(" "),
    "units": CLEAN.replace("price\n", "price\nm2,count,k$\n"),
    "blank lines": saved(end="\n\n"),
    "trailing separators": saved(end=",\n"),
    "total": CLEAN + "Total,12,69.5\n",
    "footnote": CLEAN + "\nSource: the survey\n",
    "R's write.csv": saved(rows=[[f'"{i or ""}"', *row] for i, row in enumerate(ROWS)]),
    "R's write.table": saved(" ", rows=ROWS[:1] + [[i, *r] for i, r in enumerate(ROWS[1:], 1)]),
    "a text column": saved(rows=[[*row, '"a, ""b""\nc"'] for row in ROWS]),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("flags", [[], ["--exact"]])
def test_every_way_of_saving(minireg, way, flags):
    result = minireg.fit(WAYS[way], "--target", " Price", *flags).json
    assert list(map(float, result["coefficients"])) == pytest.approx([1, 2, 3])
    assert result["rows_used"] == 5


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_other_encodings_need_the_flag(minireg, encoding):
    table = CLEAN.replace("area", "m²").encode(encoding)
    assert "--encoding" in minireg.fit(table, "--target", 3).refusal
    assert minireg.fit(table, "--target", 3, "--encoding", encoding).json["terms"][1] == "m²"


@pytest.mark.parametrize("cell", ["", "NA", "NaN", "?", "***", "n/a", "#N/A", "-", "null"])
def test_a_row_with_a_missing_cell_is_left_out_aloud(minireg, cell):
    result = minireg.fit(CLEAN + f"{cell},1,98\n", "--target", "price")
    assert result.json["coefficients"] == pytest.approx([1, 2, 3])
    assert "Left out 1 row with a missing cell in area: line 7" in result.err
    unused = minireg.fit(CLEAN + f"{cell},1,98\n", "--target", "price", "--features", "rooms")
    assert unused.json["rows_used"] == 6


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (CLEAN.replace("2.5,", "2.5 m,"), "'2.5 m' in column area, line 3"),
        (CLEAN.replace("2.5,", "#DIV/0!,"), "'#DIV/0!' in column area, line 3"),
        (CLEAN.replace("2.5,", "inf,"), "'inf' in column area, line 3"),
        (CLEAN.replace("2.5,", "1_0,"), "'1_0' in column area, line 3"),
        (CLEAN.replace("2.5,", "1e999,"), "too large"),
        (CLEAN.replace("2.5,", "2,5,"), "Line 3 of t.csv has 4 cells"),
        (CLEAN.replace("2.5,", ""), "Line 3 of t.csv has 2 cells"),
        (CLEAN.replace("2.5,", '"2.5,'), "quote on line 3"),
        (CLEAN.replace("price", "prices"), "Did you mean 'prices'?"),
        (CLEAN.replace("area", "price"), "Columns 1, 3 are all named"),
        ('x,price\n1,"1,234"\n2,"2,345"\n3,900\n', "'1,234' in column price, line 2"),
        ("x;price\n1;1.234\n2;2.345\n3;900\n", "ambiguous"),
        ("x,price\n1,5 kg\n2,7 kg\n3,8 kg\n", "is text"),
        ("x,price\n2024-01-31,1\n2024-02-30,2\n2024-03-31,4\n", "not a valid date"),
        ("x,price\n", "no rows"),
        ("", "no rows"),
    ],
)
def test_what_cannot_be_read_is_named(minireg, table, message):
    assert message in minireg.fit(table, "--target", "price").refusal


@pytest.mark.parametrize(("mark", "slope"), [("point", 1111), ("comma", 1.111)])
def test_the_decimal_flag_settles_a_doubt(minireg, mark, slope):
    result = minireg.fit("x;y\n1;1,234\n2;2,345\n", "--target", "y", "--decimal", mark)
    assert result.json["coefficients"][1] == pytest.approx(slope)


def test_a_text_feature_becomes_indicators_that_are_not_raised_to_powers(minireg, tmp_path):
    extra = {"01 TO 03": 0, "04 TO 06": 10, "07 TO 09": 30}
    rows = "".join(f"{x},{storey},{x * x + extra[storey]}\n" for x in range(3) for storey in extra)
    (tmp_path / "new.csv").write_text("Storey,note,x\n07 TO 09,a,2\n01 TO 03,b,NA\n")
    flags = [
        "--target",
        "y",
        "--features",
        "x",
        "storey",
        "--degree",
        "2",
        "--exact",
        "--predict",
        "new.csv",
    ]
    result = minireg.fit("x,storey,y\n" + rows, *flags).json
    found = dict(zip(result["terms"], result["coefficients"]))
    assert found == {
        "1": "0",
        "x": "0",
        "storey[04 TO 06]": "10",
        "storey[07 TO 09]": "30",
        "x^2": "1",
    }
    assert result["predictions"] == ["34", None]
    (tmp_path / "new.csv").write_text("storey,x\n10 TO 12,2\n")
    assert "was not fitted" in minireg.fit("x,storey,y\n" + rows, *flags).refusal


@pytest.mark.parametrize("header", ["", "x,storey,y\n"])
def test_spaces_within_text_do_not_part_columns(minireg, header):
    table = header + "1,01 TO 03,12\n2,04 TO 06,14\n3,04 TO 06,16\n"
    assert minireg.fit(table, "--target", 3).json["coefficients"] == pytest.approx([10, 2])


def test_months_are_decimal_years(minireg):
    rows = "".join(f"{y}-{m:02},{t}\n" for y in (2001, 2002) for m, t in [(1, 7), (4, 8), (7, 3)])
    result = minireg.fit("month,t\n" + rows, "--target", "t", "--fourier", 1, "--period", 1)
    assert result.json["coefficients"] == pytest.approx([5, 3, 2])


LOG = "Date,Time,Stamp,T\n" + "".join(
    f"2024-03-0{day},{hour:02}:00,2024-03-0{day} {hour:02}:30,{24 * (day - 1) + hour}\n"
    for day, hour in [(1, 6), (1, 18), (2, 6), (2, 18), (3, 7)]
)


@pytest.mark.parametrize("formula", ["Date+Time", "-Time-(Date+1)", "log(Time+Date)"])
def test_hours_are_not_added_to_years(minireg, formula):
    words = "--target", "T", f"--features={formula}"
    assert "--time-unit hours" in minireg.fit(LOG, *words).refusal
    assert minireg.fit(LOG, *words, "--time-unit", "hours").code == 0


@pytest.mark.parametrize("formula", ["Date*Time", "Date+Time/8784", "Stamp-Date"])
def test_dates_and_times_may_meet_in_other_ways(minireg, formula):
    assert minireg.fit(LOG, "--target", "T", "--features", formula).code == 0


def test_a_date_plus_a_time_is_that_moment(minireg):
    words = "--features", "Date+Time", "--time-unit", "hours"
    assert minireg.fit(LOG, "--target", "T", *words).json["coefficients"] == [0, 1]
    late = minireg.fit(LOG, "--target", "Stamp-(Date+Time)", *words, "--degree", 0).json
    assert late["coefficients"] == [0.5]


def test_the_unit_of_a_date_goes_with_the_result(minireg):
    words = "--target", "T", "--features", "Date", "--time-unit", "days"
    assert minireg.fit(LOG, *words).json["units"] == {"Date": "days since 2024-03-01"}
    source = minireg("fit", "t.csv", *words, "--export", "c").out
    assert '// "Date" is in "days since 2024-03-01".' in source


def test_a_settled_decimal_mark_is_not_offered_as_a_flag(minireg):
    result = minireg.fit("x;y\n1,5;3\n2,5;5\n1.000;2000\n", "--target", "y")
    assert result.json["coefficients"] == [0, 2]
    assert "as 1000" in result.err and "--decimal" not in result.err


@pytest.mark.parametrize(
    "words, notice",
    [
        ("--clock log", "--clock changes nothing"),
        ("--case keep", "--case changes nothing"),
        ("--first-year 1950", "--first-year changes nothing"),
        ("--seed 3", "--seed changes nothing"),
        ("--dates dmy", "--dates changes nothing"),
        ("--category rooms", "--category rooms changes nothing"),
        ("--sigma rooms --seed 3 --folds 2", ""),
    ],
)
def test_an_option_that_may_not_do_what_was_meant_gets_a_notice(minireg, words, notice):
    result = minireg.fit(CLEAN, "--target", "price", "--features", "area", *words.split())
    assert result.code == 0 and (notice in result.err if notice else not result.err)


@pytest.mark.parametrize(
    ("zone", "minutes"), [("+05:30", 30), ("+0545", 15), ("+05", 60), ("-03:30", 570)]
)
def test_the_minutes_of_a_zone_count(minireg, zone, minutes):
    """06:00 at +05:30 is 00:30 in UTC."""
    table = f"t,y\n2024-03-01T00:00Z,0\n2024-03-01T06:00{zone},{minutes}\n"
    assert minireg.fit(table, "--target=y", "--time-unit=minutes").json["coefficients"] == [0, 1]


@pytest.mark.parametrize("years", [(1969, 1970, 1968), (1998, 2003), (1967, 1969), (2038, 2039)])
def test_two_digit_years_are_one_run(minireg, years):
    table = "t,y\n" + "".join(f"1 Jan {year % 100:02},{year}\n" for year in years)
    assert minireg.fit(table, "--target=y", "--features=t").json["coefficients"] == [0, 1]


def test_notices_come_before_a_refusal_once_and_in_order(minireg, tmp_path):
    table = "Survey\nx,y\n1,2\nNA,3\n2,4\n3,7\n"
    said = minireg.fit(table, "--target=z").err.splitlines()
    assert len(said) == 2 and "Skipped line 1 of t.csv" in said[0] and "no column 'z'" in said[1]
    for cells, last in (("3,oops", "Did not use y in new.csv"), ("oops,9", "is not a number")):
        (tmp_path / "new.csv").write_text(f"# 2 rows\nx,y\n2,4\n2,4\n{cells}\n1,2\n")
        said = minireg.fit(table, "--target=y", "--predict=new.csv").err.splitlines()
        expected = ["Skipped line 1 of t.csv", "Left out 1 row", "Skipped line 1 of new.csv", last]
        assert all(words in line for words, line in zip(expected, said, strict=True))
