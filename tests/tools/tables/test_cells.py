"""What cells hold: numbers and missing values."""

from fractions import Fraction

import pytest

from ...support import cases
from .examples import CLEAN, LINE, on_the_line, side_by_side


@pytest.mark.parametrize("cell", ["", "NA", "NaN", "?", "***", "n/a", "#N/A", "-", "null"])
def test_a_row_with_a_missing_cell_is_left_out_aloud(minireg, cell):
    result = minireg.fit(CLEAN + f"{cell},1,98\n", "--target", "price")
    assert result.json["coefficients"] == pytest.approx([1, 2, 3])
    assert "Left out 1 row with a missing cell in area: line 7" in result.err
    unused = minireg.fit(CLEAN + f"{cell},1,98\n", "--target", "price", "--features", "rooms")
    assert unused.json["rows_used"] == 6


@pytest.mark.parametrize(("mark", "slope"), [("point", 1111), ("comma", 1.111)])
def test_the_decimal_flag_settles_a_doubt(minireg, mark, slope):
    result = minireg.fit("x;y\n1;1,234\n2;2,345\n", "--target", "y", "--decimal", mark)
    assert result.json["coefficients"][1] == pytest.approx(slope)


def test_a_settled_decimal_mark_is_not_offered_as_a_flag(minireg):
    result = minireg.fit("x;y\n1,5;3\n2,5;5\n1.000;2000\n", "--target", "y")
    assert result.json["coefficients"] == [0, 2]
    assert "as 1000" in result.err and "--decimal" not in result.err


def test_rows_that_are_left_out_are_counted(minireg):
    result = minireg.fit(f"n,x,y\n{LINE}f,,7\ng,NA,7\nh,3,\n", "--target=y").json
    assert (result["rows_used"], result["rows_left_out"]) == (5, 3)


def test_flags_settle_what_is_in_doubt(minireg):
    money = minireg.fit(
        "x:y\n1:(2,50 €)\n2:-1,50 €\n3:M\n", "--target", "y", "--separator", ":", "--missing", "M"
    )
    assert money.json["coefficients"] == [-3.5, 1]
    dates = "t,y\n01/02/2024,0\n01/03/2024,29\n"
    for order, slope in (("dmy", 1), ("mdy", 29)):
        run = minireg.fit(dates, "--target", "y", "--dates", order, "--time-unit", "days")
        assert run.json["coefficients"] == [0, slope]


def test_a_number_too_small_for_floats_is_zero_in_a_formula(minireg):
    run = minireg.fit("x,y\n1e-999999,1\n1,3\n2,9\n3,19\n", "--target=y", "--features=x*x")
    on_the_line(run, 4)


def test_a_column_with_text_on_many_rows_is_to_be_left_out(minireg):
    rows = [f"{x}{'B' * (x % 3 == 0)},{x},{1 + 2 * x}\n" for x in range(1, 900)]
    refusal = minireg.fit("block,x,y\n" + "".join(rows), "--target=y").refusal
    assert "--features" in refusal and "--skip" not in refusal


@cases(
    "cells, values",
    spaces=("1 234;2 000;15", [1234, 2000, 15]),
    apostrophes=("1'234.5;2'000;15", [1234.5, 2000, 15]),
    points=("1.234,5;2.000;15", [1234.5, 2000, 15]),
    commas=("1,234.5;2,000;15", [1234.5, 2000, 15]),
    signs=("-$2;$-1;+$4", [-2, -1, 4]),
    brackets=("($2);$(1);$4", [-2, -1, 4]),
    one_bare_sum=("$2;1;$4", [2, 1, 4]),
    after=("2 kr;1 kr;4 kr", [2, 1, 4]),
    a_bare_zero=("2%;0.0;4 %", [2, 0, 4]),
    tiny=("1e-998;1e-1000;4", [0, 0, 4]),
)
def test_numbers_as_people_write_them(minireg, cells, values):
    rows = [f"{cell}\t{1 + 2 * x}\n" for cell, x in zip(cells.split(";"), values)]
    on_the_line(minireg.fit("x\ty\n" + "".join(rows), "--target=y", "--features=x"), 3)


@pytest.mark.parametrize("cell", ["($2", "$2)", "$(2", "$2%", "$2$", "$1.2.3", "£2"])
def test_a_sum_of_money_must_be_whole_and_like_the_rest(minireg, cell):
    table = side_by_side(x="1 2 3 4", y=f"$1 {cell} $4 $5")
    assert f"{cell!r} in column y, line 3" in minireg.fit(table, "--target=y").refusal


@pytest.mark.parametrize("cell, notice", [("{}%", "per cent, so 5%"), ("${}", "$, and is read")])
def test_a_symbol_that_is_dropped_is_named(minireg, cell, notice):
    table = "x,y\n" + "".join(f"{x},{cell.format(x)}\n" for x in (1, 2, 4))
    assert f"Column y is in {notice}" in minireg.fit(table, "--target=y").err


@cases(
    "rows, mean, notice",
    points_alone=("1\t1.120\n2\t2.240", 1.68, ""),
    beside_tens=("1\t1.120\n2\t98", 49.56, ""),
    beside_hundreds=("1\t1.120\n2\t980", None, "may be 1.120 or 1120"),
    euros=("1\t€150.000\n2\t€210.000", None, "may be 150.000 or 150000"),
    euros_beside_points=("1.5\t150.000 €\n2\t210.000 €", None, "may be 150.000 or 150000"),
    euros_beside_commas=("1,5\t€150.000\n2\t€210.000", 180000, "as 150000"),
    dollars_beside_points=("1.5\t$150,000\n2\t$210,000", 180000, "as 150000"),
    per_cent=("1\t1.120%\n2\t2.240%", 1.68, "per cent"),
    commas_alone=("1\t1,120\n2\t2,240", None, "may be 1120 or 1.120"),
    shown_by_the_column=("1\t1,120\n2\t2,5", 1.81, ""),
    shown_by_the_table=("1,5\t1,120\n2\t2,240", 1.68, ""),
    thousands=("1.5\t1,120\n2\t2,240", 1680, "as 1120: the decimal mark is '.'"),
    the_column_wins=("1.5\t1,120\n2\t2,5", 1.81, ""),
)
def test_three_digits_after_a_mark_are_settled_by_other_cells(minireg, rows, mean, notice):
    run = minireg.fit("x\ty\n" + rows, "--target=y", "--degree=0")
    assert notice in run.err if notice else not run.err
    assert run.json["coefficients"] == pytest.approx([mean]) if mean else run.refusal


def test_points_in_a_table_of_semicolons_may_group_thousands(minireg):
    table = "x;y\n1;1.120\n2;2.240\n"
    assert "ambiguous" in minireg.fit(table, "--target=y").refusal
    for other in ",|":
        assert minireg.fit(table.replace(";", other), "--target=y").json["coefficients"] == [
            0,
            1.12,
        ]


@pytest.mark.parametrize("cell", ["1.797e308", "-1.797e308", "-1e309"])
def test_a_number_past_floats_is_refused_whatever_its_sign(minireg, cell):
    refusal = minireg.fit(f"x,y\n1,3\n2,{cell}\n", "--target=y").refusal
    assert f"'{cell}' in column y, line 3 of t.csv, is too large for a float" in refusal


@cases(
    "most, more",
    digits=("1." + "1" * 398, "1." + "1" * 399),
    exponent=("1e-400", "1e-401"),
)
def test_an_exact_number_has_400_digits_and_an_exponent_of_400(minireg, most, more):
    run = minireg.fit(f"x,y\n0,0\n1,{most}\n", "--target=y", "--exact")
    assert Fraction(run.json["coefficients"][1]) == Fraction(most)
    refusal = minireg.fit(f"x,y\n0,0\n1,{more}\n", "--target=y", "--exact").refusal
    assert "line 3 of t.csv, is beyond the limit" in refusal


@pytest.mark.parametrize("length, shown", [(39, "a" * 39), (40, "a" * 37 + "...")])
def test_a_long_cell_is_cut_short_in_a_refusal(minireg, length, shown):
    table = f"x,y\n1,3\n2,{'a' * length}\n3,7\n4,9\n"
    assert f"'{shown}' in column y, line 3" in minireg.fit(table, "--target=y").refusal


@cases(
    "numbers, words, is_text",
    one_word=("1", "a", False),
    a_quarter=("1 1 1 1 1 1", "a b", False),
    over_a_quarter=("1 1 1 1 1", "a b", True),
    half_of_the_values=("1 2 1 2", "a b a", False),
    most_of_the_values=("1 2 1 2", "a b c", True),
    six_values=("1 2 3", "a b c", False),
    seven_values=("1 2 3", "a b c d", True),
    dates_among_them=("1 1 1 1 1", "a 2024-03-01", True),
    a_tenth_are_numbers=("1 2", "a " * 18, False),
    under_a_tenth=("1 2", "a " * 19, True),
)
def test_a_column_is_text_if_its_words_are_too_many_for_slips(minireg, numbers, words, is_text):
    cells = f"{words} {numbers}".split()
    rows = "".join(f"{x},{x % 3},{cell}\n" for x, cell in enumerate(cells))
    refusal = minireg.fit("x,z,y\n" + rows, "--target=y", "--header", "--keep=2").refusal
    assert ("is text" if is_text else "is not a number") in refusal
    assert "'a' in column y, line 2" in refusal


@pytest.mark.parametrize(
    "values, rows, are_few", [(3, 6, True), (3, 5, False), (20, 60, True), (21, 60, False)]
)
def test_a_category_is_suggested_for_up_to_20_values_that_repeat(minireg, values, rows, are_few):
    cells = [k % (values - 1) for k in range(rows - 1)]
    cells.insert(2, "one")
    table = "x,y\n" + "".join(f"{cell},{k}\n" for k, cell in enumerate(cells))
    refusal = minireg.fit(table, "--target=y").refusal
    assert "add --skip 4." in refusal and ("--category" in refusal) == are_few


def test_only_the_columns_with_a_gap_are_blamed(minireg):
    table = side_by_side(x="1 NA 3 4", z="1 2 3 4", y="NA 2 NA NA")
    assert "Every row has a missing cell in x, y." in minireg.fit(table, "--target=y").refusal
