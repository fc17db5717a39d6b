"""What cells hold: numbers, missing values and the codes for them."""

import random
from fractions import Fraction

import pytest

from ...support import cases
from .examples import CLEAN, LINE, advice, line_of, on_the_line, side_by_side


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
        "-999 999",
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


def codes_in(minireg, table):
    """The values that are refused as codes, in order of size."""
    run = minireg.fit(table, "--target=y", "--degree=0")
    return sorted(map(float, advice(run.refusal, "--real")[1:])) if run.code else []


@cases(
    "low, ends, codes",
    a_span_below=(0, "-10", []),
    over_a_span_below=(0, "-11", [-11]),
    a_span_below_positives=(8, "-2", []),
    minus_one=(20, "-1", [-1]),
    zero=(20, "0 0", []),
    above_negatives=(-40, "-1 -1", []),
    below_negatives=(-40, "-51", [-51]),
    a_fraction=(0, "-10.5", []),
    a_fraction_twice=(0, "-10.5 -10.5", [-10.5]),
    nines_a_span_above=(79, "99", []),
    nines_further=(78, "99", [99]),
    nines_twice_half_a_span_above=(84, "99 99", []),
    nines_twice_further=(83, "99 99", [99]),
    nines_below=(120, "99", [99]),
    two_nines=(20, "9.9", []),
    three_nines=(20, "9.99", [9.99]),
    once_at_1e35=(0, "1e35", []),
    once_further=(0, "2e35", [2e35]),
    three_values=(0, "-30 -31 -32", [-32, -31, -30]),
    four_values=(0, "-30 -31 -32 -33", []),
    behind_a_fraction=(20, "-0.5 -0.25 -0.25", [-0.5, -0.25]),
    beside_an_ordinary_value=(0, "999 1000", [999]),
    beside_a_repeated_value=(0, "999 1000 1000", [999, 1000]),
    beside_other_nines=(0, "999 999.9", [999, 999.9]),
    beside_zero=(120, "0 99", [99]),
)
def test_how_far_out_a_code_must_lie_where_there_is_no_trend(minireg, low, ends, codes):
    """The other values run from `low` to ten above it."""
    rows = [f"{low + step},{y}\n" for step, y in [(0, 5), (2, 3), (5, 6), (7, 2), (10, 5)]]
    rows[2:2] = [f"{end},4\n" for end in ends.split()]
    assert codes_in(minireg, "x,y\n" + "".join(rows)) == codes


@pytest.mark.parametrize("full", [32767, 32768, 65535, 2147483647, 2147483648, 4294967295])
def test_only_the_very_end_of_a_scale_is_a_code(minireg, full):
    assert codes_in(minireg, f"n,x,y\n{LINE}f,3,{full}\n") == [full]
    assert codes_in(minireg, f"n,x,y\n{LINE}f,3,{full - 2}\n") == []


@cases(
    "others, ends, codes",
    from_zero=("0 5 10", "-1 -1", [-1]),
    from_one=("1 5 7 10", "-2 -2", [-2]),
    once=("0 5 10", "-1", []),
    a_fraction=("0 5 10", "-1.5 -1.5", []),
    among_negatives=("-0.5 5 10", "-1 -1", []),
    two_other_levels=("0 10", "-1 -1", []),
)
def test_a_whole_negative_that_repeats_just_below_the_rest(minireg, others, ends, codes):
    rows = line_of(list(map(float, others.split())) * 2) + "".join(
        f"{x},15\n" for x in ends.split()
    )
    assert codes_in(minireg, "x,y\n" + rows) == codes


@cases(
    "scatter, row, codes",
    ten_spans_out=(0, "-100,300", []),
    further=(0, "-101,298", [-101]),
    five_errors_off=(0, "-20,460.9", []),
    further_off=(0, "-20,461.1", [-20]),
    r2_above_four_fifths=(4.9, "-20,460", []),
    r2_below_it=(5.1, "-20,460", [-20]),
)
def test_a_far_value_is_data_if_a_good_line_predicts_it(minireg, scatter, row, codes):
    """R² is 100 / (100 + scatter²). With no scatter, an error is a hundredth of the span of y."""
    rows = [f"{x},{500 + 2 * x + sign * scatter}\n" for x in (0, 10) for sign in (-1, 1)]
    assert codes_in(minireg, "x,y\n" + "".join(rows) + row) == codes


@pytest.mark.parametrize("place", [0, 5, 11])
def test_among_many_inputs_the_suspect_is_one_of_those_asked(minireg, place):
    rng, rows = random.Random(0), [[f"u{j}" for j in range(11)] + ["y"]]
    rows[0].insert(place, "x")
    for x in [-40, *range(20)]:
        rows.append([str(rng.randrange(10)) for _ in range(11)] + [str(200 + 2 * x)])
        rows[-1].insert(place, str(x))
    assert codes_in(minireg, "\n".join(map(",".join, rows))) == []


def test_a_long_table_is_judged_by_rows_from_all_of_it(minireg):
    table = "x,y\n" + "".join(f"{x},{5000 + 2 * x}\n" for x in range(450))
    assert codes_in(minireg, table + "-500,4040") == []  # 5 hundredths of the span are 45
    assert codes_in(minireg, table + "-500,4050") == [-500]


def test_a_refusal_gives_the_lines_of_the_first_code(minireg):
    table = "x,y\n1,3\n-999,4\n2,5\nNA,1\n-999,8\n4,9\n7,15\n5,9999\n-1000,3\n-1000,4\n"
    refusal = minireg.fit(table, "--target=y", "--real=-1000").refusal
    assert "Column x has -999 on lines 3, 6 of t.csv" in refusal
    assert advice(refusal, "--missing") == ["--missing", "-999", "9999"]


def test_a_code_may_be_for_one_column_which_must_exist(minireg):
    table = "x,y\n1,3\n2,5\n3,7\n4,2.0\n"
    on_the_line(minireg.fit(table, "--target=y", "--missing=y=2"), 3)
    assert "no column 'z'" in minireg.fit(table, "--target=y", "--missing=z=2").refusal
    on_the_line(minireg.fit(table.replace("2.0", "="), "--target=y", "--missing", "="), 3)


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


def test_codes_at_both_ends_do_not_hide_each_other(minireg):
    table = "x,y\n" + "".join(f"{x},{1 + 2 * x}\n" for x in range(-5, 5)) + "1,-32768\n2,32767\n"
    refusal = minireg.fit(table, "--target=y").refusal
    on_the_line(minireg.fit(table, "--target=y", *advice(refusal, "--missing")), 10)


@cases(
    "rows, codes",
    a_byte_of_ones=("3,255", [255]),
    in_tenths=("3,6553.5", [6553.5]),
    one_less=("3,254", []),
    twice=("3,8888 4,8888", [8888]),
    once=("3,8888", []),
    twenty_spans_out=("3,223 4,223", []),
    further=("3,224 4,224", [224]),
)
def test_a_far_value_that_repeats_or_is_all_ones_in_binary(minireg, rows, codes):
    table = "x,y 1,13 2,23 3,15 4,21 5,17 6,20 " + rows
    assert codes_in(minireg, table.replace(" ", "\n")) == codes


@pytest.mark.parametrize("far, codes", [(100010, []), (100011, [100011])])
def test_where_every_level_repeats_a_code_lies_10000_spans_out(minireg, far, codes):
    assert codes_in(minireg, "x,y\n" + f"0,1\n5,5\n10,7\n{far},9\n" * 2) == codes


@cases(
    "rows, codes",
    twice=("3,-1.5 4,-1.5", [-1.5]),
    at_half_a_span=("3,-0.5 4,-0.5 5,4.5 6,14.5", []),
    beside_a_lower_one=("3,-1.5 4,-1.5 5,-2.5", []),
    beside_a_higher_one=("3,-12.5 4,-12.5 5,-1.5", []),
)
def test_a_negative_half_a_span_out_is_a_code_if_it_repeats_and_is_the_only_one(
    minireg, rows, codes
):
    table = "x,y 1,5 2,14 3,7 4,13 5,9 6,12 " + rows
    assert codes_in(minireg, table.replace(" ", "\n")) == codes
