"""Rows that sum up the others."""

import re

import pytest

from ...support import cases
from .examples import LINE, NOISY, advice, line_of, on_the_line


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


@pytest.mark.parametrize(
    "name",
    [
        "Max",
        "SD",
        "N",
        "All Saints",
        "Total Recall",
        "Mean Girls",
        "All-Bran",
        "Wheat Total",
        "Subtotal resection",
    ],
)
def test_a_name_like_a_statistic_is_data(minireg, name):
    on_the_line(minireg.fit("name,x,y\n" + LINE.replace("c,", name + ","), "--target=y"), 5)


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


@cases(
    "table, used, notice",
    german=(NOISY + "Summe,16,36.5\n", 5, "Left out line 7"),
    both_ends=("Mittel,3.2,7.3\n" + NOISY + "Summe,16,36.5\n", 5, "Left out lines 2, 8"),
    a_block=(NOISY + "min,1,3\nmean,3.2,7.3\nsd,1.92,3.49\n", 5, "Left out lines 7 to 9"),
    rounded=(NOISY + "all,16,36.7\n", 5, "Left out line 7"),
    proportional=("a,1,2\nb,2,4\nc,3,6\nd,6,12\n", 4, ""),
    a_centre_point=("a,-1,2\nb,1,9\nc,-1,3\nd,1,10\ne,0,6\n", 5, ""),
)
def test_a_summary_row_is_known_by_its_label_and_its_arithmetic(minireg, table, used, notice):
    run = minireg.fit("name,x,y\n" + table, "--target", "y")
    assert run.json["rows_used"] == used and notice in run.err


def test_a_row_that_was_left_out_can_be_kept(minireg):
    table = "name,x,y\n" + NOISY + "Summe,16,36.5\n"
    assert "add --keep 7." in minireg.fit(table, "--target", "y").err
    kept = minireg.fit(table, "--target", "y", "--keep", 7)
    assert kept.json["rows_used"] == 6 and "Left out" not in kept.err
    assert "Line 9 of t.csv is not a row" in minireg.fit(table, "--target=y", "--keep=9").refusal


def test_a_mean_is_in_doubt_only_if_every_column_agrees(minireg):
    rows = "site,x,y,z\na,1,3,2\nb,2,5,9\nc,3,7.5,4\nd,4,9,1\ne,6,12,4\nmid,3.200,7.300,"
    assert "--keep 7" in minireg.fit(rows + "4.000", "--target=y", "--features=x").refusal
    assert minireg.fit(rows + "7.000", "--target=y", "--features=x").json["rows_used"] == 6


def test_small_counts_that_add_up_by_luck_are_data(minireg):
    run = minireg.fit("x,y\n0,1\n1,0\n2,1\n3,2\n", "--target", "y")
    assert run.json["rows_used"] == 4 and not run.err


def verdict(minireg, rows, header="n,x,y"):
    """What becomes of the rows: "data", or the lines that are "gone" or in "doubt"."""
    run = minireg.fit(f"{header}\n{rows}", "--target=y", "--features=x", "--degree=0")
    if run.code:
        assert "may be a total" in run.refusal
        return " ".join(["doubt", *advice(run.refusal, "--skip")[1:]])
    gone = re.search(r"To fit it all the same, add --keep (.*)\.", run.err)
    return f"gone {gone[1]}" if gone else "data"


@pytest.mark.parametrize(
    "most, agreeing, others",
    [
        ("23.456", "23.46 23.5 23", "23.45 23.47 23.4 24 23.50"),
        ("23.125", "23.12 23.13", "23.11 23.14"),
        ("2300.4", "2300", "2301 2299"),
        ("2.3456", "2.346e0 2.35E0", "2.345e0 2.34E0"),
        ("0.00234", "2.3e-3 2.34E-03", "2.2e-3 2.5e-3"),
    ],
)
def test_a_statistic_agrees_to_half_a_unit_in_its_last_digit(minireg, most, agreeing, others):
    rows = f"a,1,0\nb,2,{most}\nc,4,0.001\nMax,4,"
    for cell in agreeing.split():
        assert verdict(minireg, rows + cell) == "gone 5", cell
    for cell in others.split():
        assert verdict(minireg, rows + cell) == "data", cell


@pytest.mark.parametrize("cell, fate", [("23,46", "gone 5"), ("23,45", "data")])
def test_the_last_digit_may_follow_a_decimal_comma(minireg, cell, fate):
    assert verdict(minireg, f"a;1;0,5\nb;2;23,456\nc;4;1,5\nMax;4;{cell}", "n;x;y") == fate


@cases(
    "count, each, total, fate",
    three_off_in_nine_rows=(9, 111, 1002, "gone"),
    four_off_in_nine_rows=(9, 111, 1003, "doubt"),
    five_off_in_25_rows=(25, 41, 1020, "gone"),
    six_off_in_25_rows=(25, 41, 1019, "doubt"),
    in_hundredths=(9, 1.11, 10.02, "gone"),
    too_many_hundredths=(9, 1.11, 10.03, "doubt"),
    within_two_per_cent=(9, 11, 101, "gone"),
    past_two_per_cent=(9, 11, 97, "doubt"),
    rounded_itself=(4, 2.6, 10, "gone"),
)
def test_a_sum_of_n_rounded_rows_may_be_off_by_root_n_units(minireg, count, each, total, fate):
    rows = f"a,2,{each}\n" * count + f"Site total,{2 * count},{total}"
    assert verdict(minireg, rows) == f"{fate} {count + 2}"


@cases(
    "row, fate",
    bare_word_and_one_column=("Total,7,50,50", "gone 5"),
    bare_word_alone=("Total,8,50,50", "doubt 5"),
    phrase_and_a_third=("Site total,7,50,50", "data"),
    phrase_and_half=("Site total,7,50,", "doubt 5"),
    phrase_and_two_thirds=("Site total,7,17,50", "gone 5"),
    mean_and_two_thirds=("Site mean,2.33,5.67,50", "data"),
    mean_and_half=("Site mean,2.33,50,", "data"),
    mean_and_all=("Site mean,2.33,5.67,4", "gone 5"),
    median=("Median,2,5,3", "gone 5"),
    a_weak_word=("Max,4,9,8", "data"),
)
def test_the_vaguer_the_label_the_more_columns_must_agree(minireg, row, fate):
    rows = f"a,1,3,1\nb,2,5,8\nc,4,9,3\n{row}\n" + line_of(range(20, 33), "d,").replace(
        "\n", ",6\n"
    )
    assert verdict(minireg, rows, "n,x,y,z") == fate


@cases(
    "rows, fate",
    total_of_one=("a,1,3\nA total,1,3\n", "gone 3"),
    half_a_total_of_one=("a,1,3\nA total,1,4\n", "data"),
    mean_of_one=("a,1,3\nA mean,1,3\n", "data"),
    mean_of_two=("a,1,3\nb,3,7\nA mean,2,5\n", "gone 4"),
    deviation_of_two=("a,1,3\nb,7,15\nMean,4,9\nSD,4.24,8.49\n", "gone 4-5"),
    deviation_of_four=("a,1,3\nb,1,3\nc,1,3\nd,7,15\nSum,10,24\nSD,3.00,6.00\n", "gone 6-7"),
    wrong_deviation=("a,1,3\nb,7,15\nMean,4,9\nSD,3,6\n", "gone 4"),
    a_row_between=("a,1,3\nb,7,15\nMean,4,9\nc,2,5\nMax,7,15\n", "gone 4"),
    after_a_name=("Mean Girls,9,1\na,1,3\nb,7,15\nA total,8,18\n", "gone 5"),
    over_a_name=("a,1,3\nMean Girls,9,1\nb,7,15\nA total,17,19\n", "gone 5"),
    above_a_name=("A total,8,18\na,1,3\nb,7,15\nMean Girls,9,1\n", "gone 2"),
)
def test_a_summary_of_a_group_far_from_the_end(minireg, rows, fate):
    assert verdict(minireg, rows + line_of(range(20, 33), "d,")) == fate


@pytest.mark.parametrize(
    "label, above, goes",
    [
        ("All sites", 12, True),
        ("All sites", 13, False),
        ("All sites", 17, False),
        ("All sites", 18, True),
        ("Total", 15, True),
    ],
)
def test_a_phrase_sums_up_the_whole_only_within_twelve_rows_of_an_end(minireg, label, above, goes):
    rows = line_of(range(above), "a,") + f"{label},406,841\n" + line_of(range(above, 29), "a,")
    assert verdict(minireg, rows) == (f"gone {above + 2}" if goes else "data")


@cases(
    "rows, fate",
    with_a_name=("All sites,25,55\n" + LINE.replace("c,", "Max Mean,"), "gone 2"),
    without_subtotals=(
        "All sites,25,55\n" + LINE.replace("d,", "A total,7,17\nd,") + "B total,18,38\n",
        "gone 2 6 9",
    ),
)
def test_a_total_at_the_top_counts_names_but_not_subtotals(minireg, rows, fate):
    assert verdict(minireg, rows) == fate


@cases(
    "label, below, fate",
    one_row=("Total", line_of([30], "f,"), "doubt 8"),
    eleven_rows=("Total", line_of(range(30, 41), "f,"), "doubt 8-18"),
    twelve_rows=("Total", line_of(range(30, 42), "f,"), "gone 7"),
    after_a_subtotal=("Subtotal", line_of([30, 31], "f,"), "gone 7"),
    with_the_same_sum=("Total", "f,10,21\ng,15,34\n", "gone 7"),
    any_named_statistic=("Total", "SD,1,1\nN,2,2\n", "gone 7-9"),
)
def test_a_few_rows_below_a_closing_total_are_in_doubt(minireg, label, below, fate):
    assert verdict(minireg, f"{LINE}{label},25,55\n{below}") == fate


@cases(
    "rows, fate",
    a_total=("Wheat total,3,7", "doubt 7"),
    all_but_a_total=("All Saints,3,7", "data"),
    two_labels=("Max,3,7\nMin,6,13", "doubt 7-8"),
    three_labels=("Max,3,7\nMin,6,13\nN,8,17", "doubt 7-9"),
    one_label=("Max,6,13", "data"),
    labels_before_the_end=("Max,3,7\nMin,6,13\nf,8,17", "data"),
    a_label_twice=("Max,3,7\nMax,6,13", "data"),
    a_deviation_above=("Mean,9,19", "doubt 7"),
    further_above=("Mean,9.1,19", "data"),
    a_deviation_below=("Median,1,3", "doubt 7"),
    further_below=("Median,1,2.8", "data"),
)
def test_a_label_at_the_end_without_its_arithmetic(minireg, rows, fate):
    """The means are 5 and 11, and the deviations 4.06 and 8.12."""
    assert verdict(minireg, LINE + rows) == fate


@pytest.mark.parametrize(
    "right, wrong, fate",
    [
        (2, 0, "gone 4 7"),
        (1, 1, "doubt 4 7"),
        (1, 2, "data"),
        (2, 2, "doubt 4 7 10 13"),
        (2, 3, "data"),
        (3, 3, "doubt 4 7 10 13 16 19"),
    ],
)
def test_a_repeated_label_is_luck_if_it_agrees_on_under_half_its_rows(minireg, right, wrong, fate):
    rows = "a,1,3\nb,3,7\nAverage,2,5\n" * right + "a,1,3\nb,3,7\nAverage,8,17\n" * wrong
    assert verdict(minireg, rows + line_of(range(20, 33), "d,")) == fate


@pytest.mark.parametrize(
    "count, others, fate", [(3, 3, "doubt 2-4"), (3, 2, "data"), (1, 2, "doubt 2"), (5, 4, "data")]
)
def test_a_word_on_most_rows_is_no_label(minireg, count, others, fate):
    rows = line_of([1, 30, 7, 12, 45][:count], "Total,") + line_of([60, 71, 80, 95][:others], "a,")
    assert verdict(minireg, rows) == fate


@pytest.mark.parametrize("length, fate", [(39, "gone 7"), (40, "doubt 7"), (41, "doubt 7")])
def test_a_long_remark_is_no_label(minireg, length, fate):
    assert verdict(minireg, LINE + "Total of ".ljust(length, "s") + ",25,55") == fate


@cases(
    "rows, fate",
    three_rows=("a,4,5\nb,4,6\nc,5,6\nd,13,17", "doubt 5"),
    three_rows_below=("d,13,17\na,4,5\nb,4,6\nc,5,6", "doubt 2"),
    two_rows=("a,111,222\nb,123,234\nc,234,456", "data"),
    two_rows_and_more=("a,111,222\nb,123,234\nc,234,456\nd,5,6", "data"),
    fourth_from_the_end=(LINE + "f,25,55\n" + line_of([3, 5, 6], "g,"), "doubt 7-10"),
    fifth_from_the_end=(LINE + "f,25,55\n" + line_of([3, 5, 6, 8], "g,"), "data"),
    towering=("a,10,10\nb,6,6\nc,6,6\nd,22,22", "doubt 5"),
    not_towering=("a,10,10\nb,6,6\nc,5,5\nd,21,21", "data"),
    negative=("a,-10,-10\nb,-6,-6\nc,-6,-6\nd,-22,-22", "doubt 5"),
    long=("a,101,201\nb,12,22\nc,12,22\nd,125,245", "doubt 5"),
    longer=("a,1001,2001\nb,12,22\nc,12,22\nd,1025,2045", "doubt 5"),
    one_is_long=("a,101,21\nb,12,2\nc,12,2\nd,125,25", "data"),
    long_by_zeros=("a,101,201\nb,12,22\nc,7,17\nd,120,240", "data"),
    one_column=("a,4,5\nb,4,6\nc,5,6\nd,13,27", "data"),
    round_numbers=("a,9,9\nb,10,10\nc,11,11\nd,30,30", "data"),
    percentages=("a,30,25\nb,33,35\nc,37,40\nd,100,100", "doubt 5"),
    within_one_per_cent=("a,40,40\nb,41,41\nc,42,42\nd,124,124", "doubt 5"),
    past_one_per_cent=("a,40,40\nb,41,41\nc,42,42\nd,125,125", "data"),
    of_the_full_rows=("a,4,5\nb,4,6\ne,7,\nc,5,6\nd,13,17", "doubt 6"),
    of_every_cell=("a,4,5\nb,4,6\ne,8,\nc,5,6\nd,21,17", "doubt 6"),
    a_long_mean=("a,101,201\nb,112,222\nc,162,312\nd,125,245", "doubt 5"),
    a_short_mean=("a,11,21\nb,12,22\nc,22,32\nd,15,25", "data"),
)
def test_a_row_with_no_label_is_in_doubt_if_it_adds_up_by_more_than_luck(minireg, rows, fate):
    assert verdict(minireg, rows) == fate


@cases(
    "last, fate",
    two_of_three=("13,17,1,", "doubt 5"),
    two_of_four=("13,17,1,1", "data"),
    three_of_four=("13,17,11,1", "doubt 5"),
    one_of_one=("13,,,", "data"),
)
def test_most_columns_must_add_up_if_there_is_no_label(minireg, last, fate):
    assert verdict(minireg, f"4,5,3,2\n4,6,4,2\n5,6,4,3\n{last}", "x,y,u,v") == fate


@pytest.mark.parametrize(
    "count, last, fate",
    [
        (200, "125,245", "doubt 202"),
        (201, "125,245", "data"),
        (201, "25125,49245", "doubt 203"),
    ],
)
def test_past_200_rows_a_bare_mean_is_harmless_but_a_total_is_not(minireg, count, last, fate):
    rows = "a,120,240\n" * 100 + "a,130,250\n" * 100 + "a,125,245\n" * (count - 200)
    if count > 200:  # so that the odd row is at neither end
        rows = rows[-110:] + rows[:-110]
    assert verdict(minireg, f"{rows}b,{last}") == fate


def test_a_cv_about_a_mean_of_zero_is_no_summary(minireg):
    assert verdict(minireg, "a,-1,3\nb,0,5\nc,1,9\nCV,7,7") == "data"


def test_a_summary_counts_among_the_rows_left_out(minireg):
    rows = f"n,x,y\n{LINE}f,NA,NA\ng,NA,NA\nh,NA,NA\nMin,1,3\nMax,11,23\n"
    assert minireg.fit(rows, "--target=y").json["rows_left_out"] == 5


def test_a_total_in_the_middle_of_a_long_table_goes(minireg):
    rows = line_of(range(300), "a,") + "Total,179700,360000\n" + line_of(range(300, 600), "a,")
    assert verdict(minireg, rows) == "gone 302"


def test_a_summary_in_scientific_notation(minireg):
    table = "n,x,y\na,1,111000\nb,2,222000\nc,4,445000\nSD,1.53,1.70E+05\n"
    assert minireg.fit(table, "--target=y").json["rows_used"] == 3


def test_a_last_row_with_a_mean_in_one_column_and_a_sum_in_another(minireg):
    table = "x,y\n" + line_of([13, 25, 14, 37, 22, 16, 29]) + "22.3,319\n"  # 156/7, and 2·156 + 7
    refusal = minireg.fit(table, "--target=y").refusal
    on_the_line(minireg.fit(table, "--target=y", *advice(refusal, "--skip")), 7)
