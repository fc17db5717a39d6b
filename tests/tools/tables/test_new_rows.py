"""A table to predict at is read as the fitted one was."""

import pytest

from ...support import cases
from .examples import LINE, SHIFTS


def test_a_night_shift_and_new_times_after_midnight(minireg, tmp_path):
    words = ["--target=y"]
    assert "--clock log" in minireg.fit(SHIFTS, *words, "--features=out-in").refusal
    (tmp_path / "new.csv").write_text("in,out,t\n23:00,1:00,0:30\n")
    words.append("--predict=new.csv")
    run = minireg.fit(SHIFTS, *words, "--features=out-in", "--clock=log")
    assert run.json["predictions"] == pytest.approx([5])
    run = minireg.fit("t,y\n22:00,1\n23:00,3\n1:00,7\n", *words)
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
    run = minireg.fit("t,y\n11:00,11\n12:00,12\n1:00,13\n", "--target=y", "--predict=new.csv")
    assert run.json["predictions"] == pytest.approx([15, 9, 21, 3]) and "passes noon" in run.err


@cases(
    "cells, is_code",
    nines=("-999", True),
    unplugged=("-127", True),
    repeated=("-20 -20", True),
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
