"""A table to predict at is read as the fitted one was."""

import pytest

from ...support import cases
from .examples import LINE, SHIFTS, line_of, predict


def test_a_night_shift_and_new_times_after_midnight(minireg, tmp_path):
    words = ["--target=y"]
    assert "--clock log" in minireg.fit(SHIFTS, *words, "--features=out-in").refusal
    (tmp_path / "new.csv").write_text("in,out,t\n23:00,1:00,0:30\n")
    words.append("--predict=new.csv")
    run = minireg.fit(SHIFTS, *words, "--features=out-in", "--clock=log")
    assert run.json["predictions"] == pytest.approx([5])
    run = minireg.fit("t,y\n22:00,1\n23:00,3\n1:00,7\n", *words, "--clock=log")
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


def test_notices_come_before_a_refusal_once_and_in_order(minireg, tmp_path):
    table = "Survey\nx,y\n1,2\nNA,3\n2,4\n3,7\n"
    said = minireg.fit(table, "--target=z").err.splitlines()
    assert len(said) == 2 and "Skipped line 1 of t.csv" in said[0] and "no column 'z'" in said[1]
    for cells, last in (("3,oops", "Did not use y in new.csv"), ("oops,9", "is not a number")):
        (tmp_path / "new.csv").write_text(f"# 2 rows\nx,y\n2,4\n2,4\n{cells}\n1,2\n")
        said = minireg.fit(table, "--target=y", "--predict=new.csv").err.splitlines()
        expected = ["Skipped line 1 of t.csv", "Left out 1 row", "Skipped line 1 of new.csv", last]
        assert all(words in line for words, line in zip(expected, said, strict=True))


def test_new_times_beside_a_log_that_passes_noon(minireg, tmp_path):
    (tmp_path / "new.csv").write_text("t\n3:00\n9:00\n21:00\n3:00 am\n")
    words = "--target=y", "--predict=new.csv", "--clock=12h"
    run = minireg.fit("t,y\n11:00,11\n12:00,12\n1:00,13\n", *words)
    assert run.json["predictions"] == pytest.approx([15, 9, 21, 3]) and "passes noon" in run.err


@cases(
    "cells, is_code",
    nines=("-999", True),
    unplugged=("-127", True),
    cold=("-20", False),
    warm=("500", False),
)
def test_new_rows_may_lie_far_out_but_hold_no_code(minireg, tmp_path, cells, is_code):
    (tmp_path / "new.csv").write_text("x\n" + cells.replace(" ", "\n"))
    run = minireg.fit("n,x,y\n" + LINE, "--target=y", "--predict=new.csv")
    assert ("--real" in run.err, run.code) == (is_code, is_code)
    assert is_code or "Extrapolating on line 2: x is outside the fitted range, 1 to 11" in run.err


@cases(
    "fitted, new, prediction",
    shares=("0.02 0.04", "3%", None),
    as_a_share=("2% 4%", "0.03", None),
    plain_and_marked=("2 4", "3%", 7),
    marked_and_plain=("2% 4%", "3", 7),
    both_marked=("2% 4%", "0.5%", 2),
)
def test_per_cent_in_one_table_only(minireg, tmp_path, fitted, new, prediction):
    (tmp_path / "new.csv").write_text(f"x\n{new}\n")
    run = minireg.fit(
        "x,y\n{},5\n{},9\n".format(*fitted.split()), "--target=y", "--predict=new.csv"
    )
    assert run.json["predictions"] == [prediction] if prediction else "in per cent" in run.refusal


def test_skip_is_for_the_fitted_table_alone(minireg, tmp_path):
    (tmp_path / "new.csv").write_text("x\n2\n3\n")
    run = minireg.fit("x,y\n1,3\n9,9\n4,9\n", "--target=y", "--skip=3", "--predict=new.csv")
    assert run.json["predictions"] == [5, 7]


STRAIGHT = "x,y\n" + line_of([0, 2, 5, 7, 10])
PLANE = "x,y,z\n0,1,0\n1,3,0\n0,4,1\n2,11,2\n"  # y = 1 + 2x + 3z


@cases(
    "new, predictions",
    a_blank_line=("x\n1\n\n2\n", [3, None, 5]),
    a_blank_first=("x\n\n1\n2\n", [None, 3, 5]),
    below_a_title=("Title\n\n\nx\n\n1\n2\n", [None, 3, 5]),
    blank_lines_at_the_end=("x\n1\n2\n\n\n", [3, 5]),
    no_header=("\n\n1\n\n2\n", [3, None, 5]),
    double_spaced=("x\n1\n\n2\n\n3\n", [3, 5, 7]),
    double_spaced_throughout=("x\n\n1\n\n2\n\n3\n\n", [3, 5, 7]),
    four_double_spaced=("x\n1\n\n2\n\n3\n\n4\n", [3, 5, 7, 9]),
    five_double_spaced=("x\n1\n\n2\n\n3\n\n4\n\n5\n", [3, 5, 7, 9, 11]),
    nearly_double_spaced=("x\n1\n\n2\n\n3\n4\n", [3, None, 5, None, 7, 9]),
    five_nearly_so=("x\n1\n\n2\n\n3\n\n4\n5\n", [3, None, 5, None, 7, None, 9, 11]),
    two_columns=("x,n\n1,a\n\n2,b\n", [3, 5]),
    empty_cells=("x,n\n,\n1,a\n2,b\n,", [None, 3, 5, None]),
    empty_cells_on_an_even_line=("x,n\n1,a\n,", [3, None]),
    empty_cells_above_the_header=(",\nx,n\n1,a\n", [3]),
    empty_quotes=('x\n1\n""\n', [3, None]),
)
def test_an_empty_row_keeps_its_place_but_spacing_does_not(minireg, new, predictions):
    run = predict(minireg, STRAIGHT, new)
    assert run.json["predictions"] == predictions
    assert ("with nothing in it" in run.err) == (None in predictions)


@cases(
    "has_names, new, outcome",
    by_name=(True, "z,n,x\n2,a,1\n", [9]),
    by_name_alone=(True, "z,x\n2,1\n", [9]),
    in_order=(True, "1,2\n", [9]),
    like_counts=(True, "0,1\n1.5,0.5\n", [4, 5.5]),
    too_many=(True, "1,0,2\n", "no column 'x' in new.csv"),
    too_few=(True, "1\n", "no column 'x' in new.csv"),
    other_names=(True, "u,v\n1,2\n", "no column 'x' in new.csv"),
    as_fitted=(False, "1,0,2\n", [9]),
    the_features=(False, "1,2\n", [9]),
    the_features_with_names=(False, "u,v\n1,2\n", [9]),
    wider=(
        False,
        "1,0,2,5\n",
        "2 columns (the features) or 3 (as in the fitted table), but it has 4",
    ),
    narrower=(False, "1\n", "but it has 1"),
)
def test_new_columns_go_by_name_or_else_by_their_count(minireg, tmp_path, has_names, new, outcome):
    (tmp_path / "new.csv").write_text(new)
    run = minireg.fit(PLANE if has_names else PLANE[6:], "--target=2", "--predict=new.csv")
    assert outcome in run.refusal if run.code else run.json["predictions"] == outcome


@pytest.mark.parametrize("new, scored", [("1,10,2\n", 1), ("1,2\n", None)])
def test_rows_without_names_are_scored_only_if_they_are_as_wide(minireg, tmp_path, new, scored):
    (tmp_path / "new.csv").write_text(new)
    assert minireg.fit(PLANE[6:], "--target=2", "--predict=new.csv").json.get("test_mse") == scored


@cases(
    "rows, notice",
    a_total=("4,9\n4,9\n5,11\n13,29\n", "It may have a total. If so, start line 5 with '# '."),
    a_code=("4,9\n5,-999\n", "Column y has -999 on line 3"),
)
def test_a_doubtful_target_is_not_scored(minireg, rows, notice):
    run = predict(minireg, STRAIGHT, "x,y\n" + rows)
    assert "test_mse" not in run.json and f"Did not use y in new.csv. {notice}" in run.err


def test_only_rows_with_inputs_and_a_target_are_scored(minireg):
    run = predict(minireg, STRAIGHT, "x,y\n1,5\nNA,7\n2,NA\n")
    assert (run.json["test_rows"], run.json["test_mse"]) == (1, 4)
    assert run.err.count("missing cell") == 1


@cases(
    "new, outcome",
    two=("2", [5]),
    under_two=("1.9", "which is in per cent. Write it with %"),
    negative=("-2", [-3]),
    zeros=("0\n0", [1, 1]),
    mostly_large=("0.5\n3\n4", [2, 7, 9]),
)
def test_plain_numbers_under_two_may_be_shares(minireg, new, outcome):
    run = predict(minireg, "x,y\n2%,5\n4%,9\n", "x\n" + new)
    assert outcome in run.refusal if run.code else run.json["predictions"] == outcome


DATED = "x,y\n2020-01-01,0\n2021-01-01,1\n2023-01-01,3\n"
LOGGED = "x,y\n8:00,8\n16:00,16\n0:00,24\n"


@cases(
    "table, new, words, predictions",
    decimal_commas=("x;y\n0,5;2\n1,5;4\n", "2,5\n1,250", "", [6, 3.5]),
    thousands=("x;y\n0.5;2\n1.5;4\n", "x;n\n1,250;a", "--real=1250", [2501]),
    commas_that_part=("x;y\n0.5;2\n1.5;4\n", "n,x\na,2", "", [5]),
    commas_in_both=('x,y\n"0,5",2\n"1,5",4\n', "n,x\na,2", "", [5]),
    commas_between_two=("x;z;y\n0,5;0;2\n1,5;0;4\n0;1;4\n", "x,z\n1,2", "", [9]),
    years_as_numbers=(DATED, "x\n2022.5", "", [2.5]),
    one_packed_date=(DATED, "x\n20220101", "", [2]),
    a_number_like_a_date=(
        "x,y\n200000,0\n300000,1\n",
        "x\n202301\n202302\n202303",
        "",
        [0.02301, 0.02302, 0.02303],
    ),
    a_month_like_a_span=(DATED, "x\n2006-07", "", [-13.5]),
    spans=("x,y\n2005-06,5\n2006-07,6\n", "x\n2009-10", "", [9]),
    half_way_round=(
        "x,y\n1Jan90,1990\n1Jan10,2010\n",
        "x\n1Jan50\n1Jan49",
        "--features=x",
        [1950, 2049],
    ),
    an_odd_gap=(
        "x,y\n1Jan90,1990\n1Jan11,2011\n",
        "x\n1Jan51\n1Jan50",
        "--features=x",
        [1951, 2050],
    ),
    no_century_was_fitted=(DATED, "x\n1Jan69\n1Jan68", "", [-51, 48]),
    stopwatch=("x,y\n1:00.0,1\n2:30.0,2.5\n", "x\n3:30", "", [3.5]),
    nearest_the_log=(
        LOGGED + "7:00,31\n",
        "x\n7:15\n7:45\n20:00",
        "--clock=log",
        [31.25, 7.75, 20],
    ),
    no_log=("x,y\n20:00,20\n23:00,23\n", "x\n22:00\n23:00\n1:00", "", [22, 23, 1]),
    hours_as_numbers=(LOGGED + "8:00,32\n", "x\n25.5", "--clock=log", [25.5]),
    another_case=("x,y\nred,1\nRed,1\nred,1\nblue,2\n", "x\nRED", "--features=x", [1]),
    a_region=("x,y\nNA,1\nEU,2\nEU,2\n", "x\nNA\nnil\nnil", "--features=x", [1, None, None]),
)
def test_new_cells_are_read_in_the_fitted_style(minireg, table, new, words, predictions):
    run = predict(minireg, table, new, *words.split())
    assert run.json["predictions"] == pytest.approx(predictions)


@cases(
    "table, new, words, message",
    a_day_long=(
        LOGGED + "8:00,32\n",
        "x\n9:00\n1:00",
        "--clock=log",
        "line 2 of new.csv, may be on any day",
    ),
    longer=(LOGGED + "9:00,33\n", "x\n9:00", "--clock=log", "may be on any day"),
    a_serial=(DATED, "x\n45000", "", "has numbers that are no years"),
    no_date=(DATED, "x\n9:00", "", "has no date"),
    a_date=(LOGGED, "x\n2024-03-01", "--clock=log", "has a date"),
    another_currency=("x,y\n$1,3\n$2,5\n", "x\n€3", "--features=x", "'€3' in column x, line 2"),
    per_cent=(
        "x,y\n0.1,3\n0.2,5\n",
        "x\n3%\n4%",
        "",
        "'3%' in column x, line 2 of new.csv, is unlike the fitted column, which is not",
    ),
    no_value=(
        "x,y\n1,3\n2,5\n",
        "x\n1\n0",
        "--features=1/x",
        "In new.csv, 1/x has no finite value on line 3",
    ),
    a_hash=(
        STRAIGHT,
        "n,x\na,1\n#b,2\nc,3",
        "",
        "put its name in quotes; for a comment, start line 3",
    ),
)
def test_new_cells_unlike_the_fitted_ones_are_refused(minireg, table, new, words, message):
    assert message in predict(minireg, table, new, *words.split()).refusal
