"""Numbers that may stand for a missing value."""

from fractions import Fraction

import pytest

from ...support import cases
from .examples import advice, line_of, on_the_line, predict

CODES = """-999, 999, -99, 9999.9, -99.99, 65535, 6553.5, 32767, -32767, -32768, -127, -8888,
2147483647, -2147483648, 4294967295, 9.9E+37, 9.969209968386869e+36, -999.25, -999 999, -200 -200,
-196.6 -196.6, -1 -1, -9 -9"""


@pytest.mark.parametrize("codes", [codes.strip() for codes in CODES.split(",")])
def test_a_code_is_refused_until_it_is_called_missing_or_real(minireg, codes):
    table = "x,y\n" + line_of(range(9))
    table = table.replace("3,7\n", "3,7\n" + "".join(f"3,{code}\n" for code in codes.split()))
    refusal = minireg.fit(table, "--target=y").refusal
    on_the_line(minireg.fit(table, "--target=y", *advice(refusal, "--missing")), 9)
    real = minireg.fit(table, "--target=y", *advice(refusal, "--real"))
    assert real.json["rows_used"] == 9 + len(codes.split()) and not real.err


def test_one_refusal_names_every_code_and_spares_a_column_where_it_is_data(minireg):
    table = "x,y\n" + line_of(range(997, 1004)) + "-999,2000\n1000,999\n"
    words = advice(minireg.fit(table, "--target=y").refusal, "--missing")
    assert words == ["--missing", "-999", "y=999"]
    on_the_line(minireg.fit(table, "--target=y", *words), 7)


@cases(
    "column",
    marks="52 61 58 70 99",
    prices="4.99 9.99 19.99 29.99 99.99",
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


def codes_in(minireg, table):
    """The values that are refused as codes, in order of size."""
    run = minireg.fit(table, "--target=y", "--degree=0")
    return sorted(map(float, advice(run.refusal, "--real")[1:])) if run.code else []


TEN = "0 1 2 3 4 5 6 7 10"  # with a negative, ten different values


@cases(
    "column, codes",
    three_ranges_above=("599 650 699 999", []),
    further_above=("600 650 699 999", [999]),
    three_ranges_below=("1299 1350 1399 999", []),
    further_below=("1299 1350 1398 999", [999]),
    on_the_way_up=("8191 16383 32767 65535", []),
    the_only_negative=("0 3000 9000 -999", [-999]),
    beside_another_negative=("-1 3000 9000 -999", []),
    far_below_another_negative=("-1 3 9 -999", [-999]),
    two_nines=("1 2 3 99 9.99", []),
    a_far_number=("1 2 3 998 998", []),
    nearly_a_limit=("1 2 3 65534", []),
    at_1e35=("1 2 3 1e35", []),
    past_1e35=("1 2 3 -2e35", [-2e35]),
    nothing_to_compare_with=("5 5 -999", []),
    minus_nine_twice=("0 20 -9 -9", [-9]),
    minus_nine_once=("0 20 -9", []),
    minus_nine_among_negatives=("-1 0 20 -9 -9", []),
    a_whole_negative=(TEN + " -2 -2", [-2]),
    once=(TEN + " -2", []),
    among_nine_values=(TEN[2:] + " -2 -2", []),
    among_settings_that_all_repeat=(f"{TEN} {TEN} -2 -2", []),
    a_small_fraction=(TEN + " -9.5 -9.5", []),
    a_large_fraction=(TEN + " -10.5 -10.5", [-10.5]),
    zero=("0 0 1 2 3 4 5 6 7 8 10", []),
)
def test_the_two_rules(minireg, column, codes):
    rows = [f"{x},{i % 3}\n" for i, x in enumerate(column.split())]
    assert codes_in(minireg, "x,y\n" + "".join(rows)) == codes


@cases(
    "fitted, new, is_code",
    nines=([], "-999", True),
    far_nines=([], "999", True),
    near_nines=([400], "999", False),
    far=([], "-500", False),
    a_repeated_negative=([], "-20 -20", True),
    as_fitted=([-20], "-20 -20", False),
    beside_a_fitted_negative=([-1], "-20 -20", False),
)
def test_new_rows_are_judged_beside_the_fitted_ones(minireg, fitted, new, is_code):
    table = "x,y\n" + line_of([*range(10), *fitted])
    run = predict(minireg, table, "x\n" + new.replace(" ", "\n"))
    assert ("--real" in run.err, run.code) == (is_code, is_code)


def test_a_refusal_gives_the_lines_of_the_first_code(minireg):
    table = "x,y\n1,3\n-999,4\n2,5\nNA,1\n-999,8\n4,9\n7,15\n5,9999\n-127,3\n"
    refusal = minireg.fit(table, "--target=y", "--real=-127").refusal
    assert "Column x has -999 on lines 3, 6 of t.csv" in refusal
    assert advice(refusal, "--missing") == ["--missing", "-999", "9999"]


def test_a_code_may_be_for_one_column_which_must_exist(minireg):
    table = "x,y\n1,3\n2,5\n3,7\n4,2.0\n"
    on_the_line(minireg.fit(table, "--target=y", "--missing=y=2"), 3)
    assert "no column 'z'" in minireg.fit(table, "--target=y", "--missing=z=2").refusal
    on_the_line(minireg.fit(table.replace("2.0", "="), "--target=y", "--missing", "="), 3)


def test_codes_at_both_ends_do_not_hide_each_other(minireg):
    table = "x,y\n" + "".join(f"{x},{1 + 2 * x}\n" for x in range(-5, 5)) + "1,-32768\n2,32767\n"
    refusal = minireg.fit(table, "--target=y").refusal
    on_the_line(minireg.fit(table, "--target=y", *advice(refusal, "--missing")), 10)
