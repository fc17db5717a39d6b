"""Which columns are inputs, weights and error bars."""

import json
import re

import pytest

from ...support import cases, reference
from .examples import CLEAN, LINE, advice, line_of, on_the_line, side_by_side


@pytest.mark.parametrize("name", ["id", "PassengerId", "user_id", "Obs", "index", "No.", "S.No"])
def test_a_column_that_numbers_the_rows_is_no_default_input(minireg, name):
    table = f"{name},x,y\n" + re.sub("[a-e]", lambda c: str(ord(c[0]) - 96), LINE)
    on_the_line(minireg.fit(table, "--target=y"), 5)


@pytest.mark.parametrize("name", ["index", "acid", "number", "n"])
def test_a_measurement_with_such_a_name_is_an_input(minireg, name):
    on_the_line(minireg.fit(f"{name},y\n100,201\n103,207\n109,219\n", "--target=y"), 3)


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


def test_a_missing_weight_is_named_on_a_row_that_is_used(minireg):
    table = "x,y,w\n1,NA,NA\n2,5,1\n3,7,NA\n4,8,2\n"
    assert "column w, line 4 of" in minireg.fit(table, "--target=y", "--weights=w").refusal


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


@cases(
    "cells, is_refused",
    drives=("4 4 4 4 4 f r f", False),
    grouped_counts=("0 1 2+ 0 1 2+ 2+ 0", False),
    mostly_limits=("<1 <1 <1 <1 <1 3 7 2", False),
    over_half_limits=("<1 <1 <1 <1 3 7 2", False),
    half_limits=("<1 <1 <1 3 7 2", True),
    one_slip=("0 1 0 1 l 0 1 1", True),
    two_slips=("0 1 O 1 l 0 1 1", True),
    some_limits=("<1 <1 <1 4 9 3 7 2", True),
)
def test_labels_with_digits_are_no_default_input_but_a_slip_is_refused(minireg, cells, is_refused):
    rows = "".join(f"{cell},{x},{1 + 2 * x}\n" for x, cell in enumerate(cells.split()))
    run = minireg.fit("g,x,y\n" + rows, "--target=y")
    assert "in column g" in run.refusal if is_refused else run.json["terms"] == ["1", "x"]


@pytest.mark.sweep
def test_the_tables_that_people_publish_are_fitted(minireg):
    path = reference("ordinary.json")
    for case in json.loads(path.read_text()):
        result = minireg("fit", path.parent / case["file"], *case["args"], "--json").json
        for name, value in case["result"].items():
            assert result[name] == pytest.approx(value), case["id"]


def test_results_past_an_empty_column_are_no_input_but_a_full_column_is(minireg):
    table = "x,y,,slope,z\n1,3,,2,0\n2,5,,2.1,1\n4,9,,1.9,0\n7,15,,,1\n8,17,,,1\n"
    assert minireg.fit(table, "--target=y").json["terms"] == ["1", "x", "z"]


@pytest.mark.parametrize("name", ["a (deg)", "a_degrees", "a°"])
def test_an_angle_in_degrees_must_be_converted(minireg, name):
    table = f"{name},y\n0,1\n30,2\n90,3\n"
    for inside in ("{}", "2*{}", "{}/2 + 90", "-{}"):
        run = minireg.fit(table, "--target=y", f"--features=sin({inside.format(name)})")
        assert f"Write {name}*pi/180" in run.refusal
    for inside in ("{}*pi/180", "{}/57.295779513"):
        on_the_line(minireg.fit(table, "--target=y", f"--features=sin({inside.format(name)})"), 3)
    assert (
        "Drop --exact" in minireg.fit(table, "--target=y", f"--features={name}*pi", "--exact").err
    )


@cases(
    "name, cells, is_input",
    an_id_in_any_order=("id", "70 12 12 45", False),
    an_id_with_decimals=("id", "1.5 2 3 5", True),
    counting_from_anywhere=("no", "13 11 12 14", False),
    counting_five=("no", "3 4 5 6 7", False),
    counting_six=("no", "3 4 5 6 7 8", False),
    with_a_gap=("no", "1 2 3 5", True),
    with_a_repeat=("no", "1 2 2 4", True),
    an_index_near_zero=("index", "3 8 9 20", False),
    an_index_from_zero=("idx", "0 8 9 20", False),
    an_index_further_out=("index", "4 8 9 20", True),
    an_index_with_a_repeat=("index", "0 8 8 20", True),
    seconds=("s", "1 2 3 4", True),
    no_name=("Unnamed: 0", "7 1 9 4", False),
    row_names=("rownames", "7.5 1 9 4", False),
)
def test_row_numbers_are_known_by_their_name_and_their_values(minireg, name, cells, is_input):
    rows = "".join(f"{cell},{k * k},{k}\n" for k, cell in enumerate(cells.split()))
    run = minireg.fit(f"{name},x,y\n{rows}", "--target=y")
    assert (name in run.json["terms"]) == is_input == (f"Not used: {name}." not in run.err)


@cases(
    "words, inputs",
    plain=("", "a b c"),
    weights=("--weights=b", "a c"),
    a_formula_of_weights=("--weights=1/b", "a c"),
    a_group=("--group=a --folds=6", "b c"),
    a_category=("--category=g", "a b g[v] c"),
    listed=("--features=c,a", "c a"),
)
def test_the_default_inputs_are_the_numbers_with_no_other_job(minireg, words, inputs):
    table = side_by_side(
        a="1 2 3 4 5 6", b="2 1 4 3 9 1", g="u v u v v u", c="0 1 1 0 5 2", y="1 4 2 8 5 7"
    )
    assert minireg.fit(table, "--target=y", *words.split()).json["terms"][1:] == inputs.split()


@cases(
    "table, words, outcome",
    money=("x,y\n$1,3\n$2,5\n", "", ["1", "x"]),
    money_beside_numbers=("m,x,y\n$1,1,3\n$7,2,5\n", "", ["1", "x"]),
    used_for_weights=("x,y\n1,3\n2,5\n", "--weights=1/x", ["1", "x"]),
    the_weights=("x,y\n1,3\n2,5\n", "--weights=x", "No other column is numeric"),
    text=("x,y\na,3\nb,5\n", "", "No other column is numeric"),
    empty=("x,y\n,3\n,5\n", "", "No other column is numeric"),
    row_numbers=("id,y\n1,3\n2,5\n", "", "The other numbers, in id, have no name or"),
    a_comma_in_a_name=('"a,b",y\n1,3\n2,5\n', "--features=a,b", ["1", "a,b"]),
    a_short_column=("x,z,y\n1,0,3\n2,0,5\n1,1,4\n3,,7\n", "", ["1", "x", "z"]),
    after_an_index=(",x,y\n,1,3\n,2,5\n,,7\n", "", ["1", "x"]),
)
def test_the_last_resorts_for_a_default_input(minireg, table, words, outcome):
    run = minireg.fit(table, "--target=y", *words.split())
    assert outcome in run.refusal if run.code else run.json["terms"] == outcome


@pytest.mark.parametrize(
    "bare, rows, is_input", [(1, 10, True), (1, 11, False), (2, 20, True), (2, 21, False)]
)
def test_a_column_of_money_is_a_default_input_if_a_tenth_of_it_is_bare(
    minireg, bare, rows, is_input
):
    table = "m,x,y\n" + "".join(f"{'$' * (k >= bare)}{k * k},{k},{k % 3}\n" for k in range(rows))
    assert ("m" in minireg.fit(table, "--target=y").json["terms"]) == is_input


@cases(
    "flag, cells, message",
    a_negative_weight=("--weights", "1 -0.5 1", "-0.5 in w, line 3 of t.csv, is not a weight of 0"),
    a_negative_bar=("--sigma", "1 -0.5 1", "-0.5 in w, line 3 of t.csv, is not an error bar"),
    a_bar_of_zero=("--sigma", "1 1 0", "0 in w, line 4 of t.csv, is not an error bar"),
    no_weight_at_all=("--weights", "0 0 0", "w is 0 on every row: lines 2 to 4"),
    text=("--weights", "a b c", "'a' in column w, line 2 of t.csv, is text"),
)
def test_a_weight_is_not_negative_and_an_error_bar_is_positive(minireg, flag, cells, message):
    table = side_by_side(x="1 2 4", y="3 5 9", w=cells)
    assert message in minireg.fit(table, "--target=y", flag, "w").refusal


def test_a_weight_of_zero_leaves_its_row_out_aloud(minireg):
    table = side_by_side(x="1 2 4 5 NA", y="3 8 9 11 4", w="0.5 0 1 2 1")
    run = minireg.fit(table, "--target=y", "--weights=w")
    on_the_line(run, 3)
    assert "A weight of 0 leaves out line 3." in run.err and run.json["rows_left_out"] == 2


def test_weights_go_by_number_if_the_target_does(minireg):
    rows = "1,3,3\n2,7,1\n"
    run = minireg.fit("x,y,w\n" + rows, "--target=2", "--weights=3", "--degree=0")
    assert run.json["coefficients"] == [4] and "Column 3, w, weighs the rows" in run.err
    run = minireg.fit(rows, "--target=2", "--weights=3", "--degree=0")
    assert run.json["coefficients"] == [4] and not run.err


def test_an_error_bar_of_an_unknown_formula_is_left_to_the_user(minireg):
    words = "x,N,s\n1,4,0.2\n2,5,0.2\n", "--target=N^3", "--features=x"
    assert "a formula: s times the slope" in minireg.fit(*words, "--sigma=s").refusal
    assert minireg.fit(*words, "--sigma=1*s").json["coefficients"] == [3, 61]
    assert minireg.fit(*words, "--weights=s").json["coefficients"] == [3, 61]


def test_a_long_count_of_rows_is_no_default_input(minireg):
    rows = "".join(line_of([k % 7], f"{k},") for k in range(1, 301))
    assert minireg.fit("no,x,y\n" + rows, "--target=y").json["terms"] == ["1", "x"]


def test_a_category_cannot_be_the_target(minireg):
    refusal = minireg.fit("x,y\n1,3\n2,5\n", "--target=y", "--category=y").refusal
    assert "Column y must hold numbers. Take it out of --category" in refusal


def test_a_category_cannot_also_be_the_weights(minireg):
    words = "--target=y", "--features=x", "--category=x", "--weights=x"
    assert "out of --category" in minireg.fit("x,y\n1,3\n2,5\n3,7\n", *words).refusal
