"""Which columns are inputs, weights and error bars."""

import json
import re

import pytest

from ...support import cases, reference
from .examples import CLEAN, LINE, advice, on_the_line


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
