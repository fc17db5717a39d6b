"""What cells hold: numbers, missing values and the codes for them."""

from fractions import Fraction

import pytest

from ...support import cases
from .examples import CLEAN, LINE, advice, on_the_line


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
        "-127",
        "-999.25",
        "-196.6 -196.6",
        "9.96921e36",
        "9.969209968386869e+36",
        "500000 500000",
        "-1 -1",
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


@pytest.mark.parametrize("code", [2**15, 2**31 - 1, -(2**31), 2**32 - 1, "9.91E+37"])
def test_a_full_scale_reading_is_a_code(minireg, code):
    assert "--missing" in minireg.fit(f"n,x,y\n{LINE}f,3,{code}\n", "--target=y").refusal


def test_one_code_of_nines_is_refused(minireg):
    def notices(code):
        return minireg.fit(f"x,y\n1,2\n2,5\n3,{code}\n4,11\n5,14\n", "--target", "y").err

    assert "Add --missing 999 if" in notices(999) and not notices(873)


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
    "x, y",
    a_curved_design=("-1 -1 0 0 1 1", "9 9.1 0 0.1 11 11.1"),
    a_parabola=("-1 -1 0 0 1 1 2 2 3 3 4 4", "50 50.1 32 32 18 18.1 8 8 2 2 0 0.1"),
    a_fall_below_zero=("1 2 3 4 5 6 6", "9 7.1 5 2.9 1 -1 -1"),
    no_trend=("-1 -1 0 1 2 3 4", "5 3 4 6 2 5 3"),
    a_lone_fraction=("-200.5 1 2 3 4 5", "5 3 4 6 2 5"),
    a_giant=("1 2 3 4 5000", "5 3 4 6 2"),
)
def test_an_end_that_the_other_rows_allow_is_data(minireg, x, y):
    rows = [f"{a},{b}\n" for a, b in zip(x.split(), y.split(), strict=True)]
    assert minireg.fit("x,y\n" + "".join(rows), "--target=y").json["rows_used"] == len(rows)


@cases(
    "table, code",
    where_the_trend_is_weak=("1,5\n2,3\n3,4\n4,6\n5,2\n99,4\n", "99"),
    in_both_columns=("1,1\n2,2.1\n3,3\n4,3.9\n-999,-999\n", "-999"),
    with_too_few_rows_to_ask=("1,3\n2,5\n-99,4\n", "-99"),
    among_counts=("0,1\n1,3\n2,5\n3,7.1\n4,9\n5,11\n-1,8\n-1,6\n", "-1"),
)
def test_a_code_in_an_input(minireg, table, code):
    assert advice(minireg.fit("x,y\n" + table, "--target=y").refusal, "--missing")[1:] == [code]
