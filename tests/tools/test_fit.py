"""What `minireg fit` does with a table once it is read."""

import re
from fractions import Fraction

import pytest

from minireg import fit
from minireg.tools import plot

from ..support import cases
from .tables.examples import LINE, NOISY


def test_rows_in_time_are_held_back_in_runs(minireg):
    """y is 0 for eight years and then 10. The rows are out of order, and a constant is fitted."""
    table = "t,y\n" + "".join(
        f"200{k}-01-01,{10 * (k > 7)}\n" for k in (3, 9, 0, 5, 8, 1, 2, 4, 6, 7)
    )
    latest = minireg.fit(table, "--target=y", "--degree=0", "--holdout=0.2").json
    assert (latest["split"], latest["validation_mse"]) == ("a hold-out of the latest 20%", 100)
    runs = minireg.fit(table, "--target=y", "--degree=auto", "--max-degree=0").json
    assert runs["split"] == "5 runs of consecutive rows"
    assert runs["validation_mse"] == (8 * 2.5**2 + 2 * 10**2) / 10
    assert minireg.fit(table, "--target=y", "--folds=5").json["split"] == "5 shuffled folds"


def test_replicates_are_held_back_together(minireg):
    """Without its twins, a constant misses the three levels by 4.5, 0 and 4.5."""
    table = "x,y\n" + "1,0\n2,3\n3,6\n" * 3
    result = minireg.fit(table, "--target=y", "--degree=auto", "--max-degree=0").json
    assert "replicates" in result["split"] and result["validation_mse"] == 13.5


@pytest.mark.parametrize("flags", [[], ["--stats"]])
def test_the_printed_coefficients_predict(minireg, tmp_path, flags):
    def y(year):
        return Fraction((year - 2003) ** 4, 700) + Fraction(year % 2, 10**6)

    rows = "".join(f"{year},{float(y(year))!r}\n" for year in range(1990, 2021))
    (tmp_path / "t.csv").write_text("x,y\n" + rows)
    out = minireg("fit", "t.csv", "--target=y", "--degree=4", *flags).out
    b = [Fraction(text) for text in re.findall(r"(?m)^(?:1|x|x\^\d) +(\S+)", out)]
    assert float(sum(b_k * 2017**k for k, b_k in enumerate(b))) == pytest.approx(y(2017), abs=0.02)


def test_only_a_file_that_minireg_wrote_is_replaced(minireg, tmp_path):
    picture, theirs = plot(fit([1, 2], [3, 5]), [1, 2], [3, 5]), tmp_path / "theirs.html"
    for text in ("<!doctype html>\n<title>Thesis</title>", '<svg xmlns="x"></svg>', "x,y\n"):
        theirs.write_text(text)
        assert "overwrite" in minireg.fit(LINE, "--target=3", "--html", theirs).refusal
        with pytest.raises(ValueError, match="overwrite"):
            picture.save(theirs)
        assert theirs.read_text() == text
    for _ in range(2):
        picture.save(tmp_path / "ours.svg")
        assert minireg.fit(LINE, "--target=3", "--html=ours.html").code == 0


@cases(
    "words, refusal",
    exact=("fit t.csv --target y --degree 9 --ridge 0.1 --exact", "drop --exact"),
    degree=("fit t.csv --target y --features a --degree 400", "lower the degree"),
    steps=("explain --x 1 2 --y 1 2 --solver gd --steps 1000001", "The limit is 1000000"),
)
def test_a_job_past_a_limit_is_refused(minireg, tmp_path, words, refusal):
    rows = 12 if "--exact" in words else 1200
    lines = (f"{k},{k * k % 17}.5,{k * k * k % 23}.25,{k % 7}\n" for k in range(rows))
    (tmp_path / "t.csv").write_text("a,b,c,y\n" + "".join(lines))
    assert refusal.lower() in minireg(*words.split()).refusal.lower()


def test_coefficients_that_floats_cannot_predict_with_are_printed_in_u(minireg, tmp_path):
    """y = 1 + 2u + 3u³, where u runs from −1 to 1."""
    rows = [f"{1_700_000_000 + 2 * k},{1 + k + 3 * (k / 2) ** 3}\n" for k in range(-2, 3)]
    (tmp_path / "t.csv").write_text("t,y\n" + "".join(rows))
    lines = minireg("fit", "t.csv", "--target=y", "--degree=3").out.splitlines()
    assert lines[2] == "u = (t - 1700000000)/4"
    assert [line.split() for line in lines[4:8]] == [
        ["1", "1"],
        ["u", "2"],
        ["u^2", "0"],
        ["u^3", "3"],
    ]


def test_ridge_says_when_it_reaches_the_top_of_its_range(minireg):
    table = "x,y\n" + "".join(f"{1000 * k},{(7 * k) % 5}\n" for k in range(11))
    notice = minireg.fit(table, "--target=y", "--ridge=auto", "--no-scale").err
    assert "the top of its range" in notice and "drop --no-scale" in notice
    line = "x,y\n" + "".join(f"{k},{k}\n" for k in range(9))
    assert "top" not in minireg.fit(line, "--target=y", "--ridge=auto").err


def test_two_dashes_are_no_value(minireg):
    assert "is not a" in minireg.fit(NOISY, "--target=3", "--ridge=--").refusal
