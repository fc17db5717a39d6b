"""Rows that sum up the others."""

import pytest

from ...support import cases
from .examples import LINE, NOISY, advice, on_the_line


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
