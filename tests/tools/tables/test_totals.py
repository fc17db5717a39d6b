"""Rows that sum up the others."""

import re
from decimal import Decimal

import pytest

from ...support import cases
from .examples import LINE, NOISY, advice, line_of, on_the_line


@cases(
    "table",
    above="All,25,55\n" + LINE,
    sorted_in=LINE.replace("d,", "Total,25,55\nd,"),
    groups=LINE.replace("d,", "North total,7,17\nd,") + "South total,18,38\nGrand Total,25,55\n",
    heads="Total,7,17\n" + LINE.replace("d,", "Total,18,38\nd,"),
    means=LINE.replace("d,", "Mean,2.33,5.67\nd,") + "Mean,9,19\n",
    both=LINE + "Total (n=5),25,55\nAverage:,5,11\n",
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
    one_column=(LINE + "Total (n=5),6.2,55\n", 1),
    ends=(LINE + "\nMin,1,3\nMax,11,23\n", 2),
    described=(LINE + "count,5,5\nmean,5,11\nstd,4.06,8.12\nmin,1,3\nmax,11,23\n", 4),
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


@pytest.mark.parametrize(
    "label", ["CV%", "SEM", "Variance", "Range", "Median", "Std. dev.", "N", "Weighted mean"]
)
def test_any_other_statistic_below_the_data_is_asked_about(minireg, label):
    assert verdict(minireg, f"{LINE}{label},4,9") == "doubt 7"


@pytest.mark.parametrize("name", ["Total return", "All weather", "Wheat total", "Above average"])
@pytest.mark.parametrize("place", "ace")
def test_a_name_that_only_contains_a_word_is_data_in_any_place(minireg, name, place):
    assert verdict(minireg, LINE.replace(place + ",", name + ",")) == "data"


@cases(
    "table, used, notice",
    german=(NOISY + "Summe,16,36.5\n", 5, "Left out line 7"),
    both_ends=("Mittel,3.2,7.3\n" + NOISY + "Summe,16,36.5\n", 5, "Left out lines 2, 8"),
    rounded=(NOISY + "all,16,37\n", 5, "Left out line 7"),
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


def test_small_counts_that_add_up_by_luck_are_data(minireg):
    run = minireg.fit("x,y\n0,1\n1,0\n2,1\n3,2\n", "--target", "y")
    assert run.json["rows_used"] == 4 and not run.err


def verdict(minireg, rows, header="n,x,y"):
    """What becomes of the rows: "data", or the lines that are "gone" or in "doubt"."""
    run = minireg.fit(f"{header}\n{rows}", "--target=y", "--features=x", "--degree=0")
    if run.code:
        assert "may be a total" in run.refusal
        return " ".join(["doubt", *advice(run.refusal, "--keep")[1:]])
    gone = re.search(r"To fit it, add --keep (.*)\.", run.err)
    return f"gone {gone[1]}" if gone else "data"


@pytest.mark.parametrize(
    "mean, agreeing, others",
    [
        ("23.456", "23.46 23.5 23", "23.45 23.47 23.4 24 23.50"),
        ("23.125", "23.12 23.13", "23.11 23.14"),
        ("2300.4", "2300", "2301 2299"),
        ("2.3456", "2.346e0 2.35E0", "2.345e0 2.34E0"),
        ("0.00234", "2.3e-3 2.34E-03", "2.2e-3 2.5e-3"),
    ],
)
def test_a_mean_agrees_to_half_a_unit_in_its_last_digit(minireg, mean, agreeing, others):
    rows = f"a,1,0\nb,2,{3 * Decimal(mean)}\nc,6,0\nSite mean,3,"
    for cell in agreeing.split():
        assert verdict(minireg, rows + cell) == "gone 5", cell
    for cell in others.split():
        assert verdict(minireg, rows + cell) == "data", cell


@pytest.mark.parametrize("cell, fate", [("23,46", "gone 5"), ("23,45", "data")])
def test_the_last_digit_may_follow_a_decimal_comma(minireg, cell, fate):
    assert verdict(minireg, f"a;1;0,5\nb;2;68,368\nc;6;1,5\nA mean;3;{cell}", "n;x;y") == fate


@pytest.mark.parametrize(
    "total, fate", [(3003, "gone 5"), (3004, "doubt 5"), (3030, "doubt 5"), (3031, "data")]
)
def test_a_total_may_be_off_by_a_thousandth_and_is_in_doubt_to_a_hundredth(minireg, total, fate):
    assert verdict(minireg, f"a,1,900\nb,2,1000\nc,3,1100\nSite total,4,{total}") == fate


MORE = line_of(range(20, 33), "d,")


@cases(
    "row, fate",
    bare_word_and_all=("Total,7,17,12", "gone 5"),
    bare_word_and_two_thirds=("Total,7,17,50", "doubt 5"),
    bare_word_alone=("Total,8,50,50", "doubt 5"),
    phrase_and_a_third=("Site total,7,50,50", "data"),
    phrase_and_half=("Site total,7,50,", "doubt 5"),
    phrase_and_all=("Site total,7,17,", "gone 5"),
    mean_and_two_thirds=("Site mean,2.33,5.67,50", "data"),
    mean_and_all=("Site mean,2.33,5.67,4", "gone 5"),
    a_name_or_a_statistic=("Max,7,17,12", "data"),
)
def test_a_row_goes_only_if_every_column_agrees(minireg, row, fate):
    rows = f"a,1,3,1\nb,2,5,8\nc,4,9,3\n{row}\n" + MORE.replace("\n", ",6\n")
    assert verdict(minireg, rows, "n,x,y,z") == fate


@cases(
    "rows, fate",
    only_counters=("a,1,10\nb,2,20\nTotal,3,30\nd,4,40", "doubt 4"),
    a_rank=("a,1,93\nb,2,67\nTotal return,3,101\nd,4,32", "data"),
    an_index_that_goes_on=("a,0,93\nb,1,67\nc,2,40\nTotal,3,200", "gone 5"),
    a_year_for_each_group=("m,20,4\nf,20,7\nAll,20,11\nm,21,5\nf,21,9\nAll,21,14", "gone 4 7"),
    the_middle_of_a_scale=("a,1,48\nb,3,57\nAverage,5,65\nd,6,74\ne,10,82", "doubt 4"),
    even_steps_of_a_scale=("a,1,10\nb,2,20\nAverage,3,30\nd,4,40\ne,5,50", "data"),
)
def test_a_counter_is_no_evidence(minireg, rows, fate):
    assert verdict(minireg, rows) == fate


@cases(
    "rows, fate",
    total_of_one=("a,1,3\nA total,1,3\n", "gone 3"),
    half_a_total_of_one=("a,1,3\nA total,1,4\n", "data"),
    mean_of_one=("a,1,3\nA mean,1,3\n", "data"),
    mean_of_two=("a,1,3\nb,3,7\nA mean,2,5\n", "gone 4"),
    a_deviation_too=("a,1,3\nb,7,15\nMean,4,9\nSD,4.24,8.49\n", "doubt 5"),
    a_group_that_disagrees=("a,1,3\nb,7,15\nA total,8,18\nc,1,3\nB total,9,9\n", "doubt 6"),
)
def test_a_summary_of_a_group_far_from_the_end(minireg, rows, fate):
    assert verdict(minireg, rows + MORE) == fate


def test_levels_in_another_column_do_not_hide_a_subtotal(minireg):
    rows = "a,1,3,All\nb,2,5,All\nc,4,9,N\nA total,7,17,\n" + MORE.replace("\n", ",N\n")
    assert verdict(minireg, rows, "n,x,y,z") == "gone 5"


def test_a_pivot_table_has_totals_of_totals(minireg):
    towns = ",a,1,3\n,b,4,9\n,ab total,5,12\n,c,2,5\n,d,7,15\n,cd total,9,20\n"
    rows = f"East{towns}East total,,14,32\nWest{towns}West total,,14,32\nGrand total,,28,64"
    words = "region,town,x,y\n" + rows, "--target=y"
    on_the_line(minireg.fit(*words, *advice(minireg.fit(*words).refusal, "--skip")), 8)


@pytest.mark.parametrize(
    "label, above, goes",
    [
        ("All sites", 11, True),
        ("All sites", 12, False),
        ("All sites", 17, False),
        ("All sites", 18, True),
        ("Total", 15, True),
    ],
)
def test_a_phrase_sums_up_the_whole_only_within_twelve_rows_of_an_end(minireg, label, above, goes):
    rows = line_of(range(above), "a,") + f"{label},406,841\n" + line_of(range(above, 29), "a,")
    assert verdict(minireg, rows) == (f"gone {above + 2}" if goes else "data")


def test_a_total_at_the_top_does_not_count_subtotals(minireg):
    rows = "All sites,25,55\n" + LINE.replace("d,", "A total,7,17\nd,") + "B total,18,38\n"
    assert verdict(minireg, rows) == "gone 2 6 9"


@cases(
    "label, below, fate",
    one_row=("Total", line_of([30], "f,"), "doubt 8"),
    eleven_rows=("Total", line_of(range(30, 41), "f,"), "doubt 8-18"),
    twelve_rows=("Total", line_of(range(30, 42), "f,"), "gone 7"),
    after_a_subtotal=("Subtotal", line_of([30, 31], "f,"), "gone 7"),
)
def test_a_few_rows_below_a_closing_total_are_in_doubt(minireg, label, below, fate):
    assert verdict(minireg, f"{LINE}{label},25,55\n{below}") == fate


@cases(
    "rows, fate",
    three_labels=("Max,3,7\nMin,6,13\nN,8,17", "doubt 7-9"),
    labels_before_the_end=("Max,3,7\nMin,6,13\nf,8,17", "data"),
    a_label_twice=("Max,3,7\nMax,6,13", "data"),
    a_level_called_all=("All,3,7\nf,6,13\nAll,9,19", "data"),
)
def test_a_label_at_the_end_without_its_arithmetic(minireg, rows, fate):
    assert verdict(minireg, LINE + rows) == fate


@pytest.mark.parametrize(
    "right, wrong, fate",
    [(2, 0, "gone 4 7"), (1, 1, "doubt 4 7"), (1, 2, "data"), (2, 3, "data")],
)
def test_a_repeated_label_is_luck_if_it_agrees_on_under_half_its_rows(minireg, right, wrong, fate):
    rows = "a,1,3\nb,3,7\nAverage,2,5\n" * right + "a,1,3\nb,3,7\nAverage,8,17\n" * wrong
    assert verdict(minireg, rows + MORE) == fate


@pytest.mark.parametrize("length, fate", [(39, "gone 7"), (40, "doubt 7")])
def test_a_long_remark_is_no_label(minireg, length, fate):
    assert verdict(minireg, LINE + "Total of ".ljust(length, "s") + ",25,55") == fate


@cases(
    "rows, fate",
    last=("a,4,5\nb,4,6\nc,5,6\nd,13,17", "doubt 5"),
    first=("d,13,17\na,4,5\nb,4,6\nc,5,6", "doubt 2"),
    neither=(LINE + "f,25,55\ng,3,7", "data"),
    two_rows=("a,111,222\nb,123,234\nc,234,456", "data"),
    over_twice=("a,10,10\nb,6,5\nc,6,6\nd,22,21", "doubt 5"),
    twice=("a,10,10\nb,6,5\nc,6,5\nd,22,20", "data"),
    negative=("a,-10,-10\nb,-6,-5\nc,-6,-6\nd,-22,-21", "doubt 5"),
    three_digits=("a,101,201\nb,32,52\nc,22,52\nd,155,305", "doubt 5"),
    three_by_a_zero=("a,101,201\nb,37,52\nc,22,52\nd,160,305", "data"),
    even_steps=("a,0,0\nb,0.98,12.4\nc,1.96,24.5\nd,2.94,36.9", "data"),
    one_column=("a,4,5\nb,4,6\nc,5,6\nd,13,27", "data"),
    multiples=("a,1,3\nb,2,6\nc,3,9\nd,4,12\ne,10,30", "data"),
    sums_of_a_textbook=("a,1,3\nb,2,5\nc,3,9\nd,4,12\ne,10,29", "doubt 6"),
    percentages=("a,30,25\nb,33,35\nc,37,40\nd,100,100", "doubt 5"),
    rounded=("a,400,400\nb,410,420\nc,420,420\nd,1231,1241", "doubt 5"),
    past_rounding=("a,400,400\nb,410,420\nc,420,420\nd,1232,1241", "data"),
    past_a_gap=("a,4,5\nb,4,6\ne,8,\nc,5,6\nd,21,17", "doubt 6"),
    a_mean=("a,101,201\nb,112,222\nc,162,312\nd,125,245", "data"),
    a_long_table=("a,120,241\n" * 300 + "b,130,250\n" * 301 + "c,75130,147550", "doubt 603"),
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


def test_a_summary_counts_among_the_rows_left_out(minireg):
    rows = f"n,x,y\n{LINE}f,NA,NA\ng,NA,NA\nh,NA,NA\nSum,25,55\nMean,5,11\n"
    assert minireg.fit(rows, "--target=y").json["rows_left_out"] == 5


def test_a_total_in_the_middle_of_a_long_table_goes(minireg):
    rows = line_of(range(300), "a,") + "Total,179700,360000\n" + line_of(range(300, 600), "a,")
    assert verdict(minireg, rows) == "gone 302"


@pytest.mark.parametrize("last, used", [("8,18", 4000), ("9,18", None)])
def test_no_message_lists_more_than_a_few_lines(minireg, last, used):
    table = "n,x,y\n" + "a,1,3\nb,7,15\nTotal,8,18\n\n" * 1999 + f"a,1,3\nb,7,15\nTotal,{last}\n"
    run = minireg.fit(table, "--target=y")
    assert len(run.err) < 600
    assert run.json["rows_used"] == used if used else "delete all such lines" in run.refusal
    assert (
        minireg.fit(
            table, "--target=y", *advice(run.err.splitlines()[-1 if run.code else 0], "--keep")
        ).json["rows_used"]
        == 6000
    )


def test_a_standard_is_a_sample_and_no_deviation(minireg):
    table = "sample,x,y\nBlank,0,1\nLow,1,3\nMid,3,8\nHigh,7,15\n{},4,9\n"
    assert minireg.fit(table.format("Standard"), "--target=y").json["rows_used"] == 5
    for label in ("Std", "St. dev.", "Standard deviation"):
        assert "--skip 6" in minireg.fit(table.format(label), "--target=y").refusal
