"""Other people's data, and the answers that they or exact arithmetic give for it."""

import csv
import json
from decimal import Context, Decimal
from fractions import Fraction

import pytest

from minireg import Matrix, choose_degree, fit
from minireg.cross_validation import leave_one_out
from minireg.descent import gradient_descent
from minireg.scaling import z_scores

from ..support import DATA, NIST, digits, read_nist, reference

CASES = json.loads((DATA / "cases.json").read_bytes()) if DATA.exists() else [{"id": "absent"}]
AUTO = [24.23151, 19.24821, 19.33498, 19.42443, 19.03321]  # ISLR, chapter 5


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_published_cases(case, minireg):
    reference("cases.json")
    result = minireg("fit", DATA / case["file"], *case["args"], "--json").json
    expected = [float(b) for b in case["coefficients"]]
    assert result["coefficients"] == pytest.approx(expected, rel=1e-9, abs=0)
    assert result["rows_used"] == case["rows_used"]


def test_nist_in_floats():
    scores = []
    for name in NIST:
        X, y, options, certified = read_nist(reference(f"nist/{name}.dat"), float)
        scores.append(digits(fit(X, y, **options).coefficients, certified))
    assert min(scores) >= 13


@pytest.mark.parametrize("name", NIST)
def test_nist_to_every_certified_digit(name, minireg):
    path = reference(f"nist/{name}.dat")
    X, y, options, certified = read_nist(path, Fraction)
    b = fit(X, y, **options).coefficients
    fifteen_digits = [Context(prec=15).divide(v.numerator, v.denominator) for v in b]
    assert fifteen_digits == [Decimal(c) for c in certified]

    table = "\n".join(path.read_text().splitlines()[60:])
    flags = ["--degree", options["degree"], *["--no-intercept"] * (not options["intercept"])]
    result = minireg.fit(table, "--target", 1, "--exact", *flags).json
    assert [Fraction(text) for text in result["coefficients"]] == b
    assert minireg.fit(table, "--target", 1, *flags).json["coefficients"] == list(map(float, b))


def test_leave_one_out_on_auto(minireg):
    path = reference("tables/Auto.csv")
    rows = [
        row for row in csv.DictReader(path.read_text().splitlines()) if row["horsepower"] != "?"
    ]
    x, y = ([float(row[name]) for row in rows] for name in ("horsepower", "mpg"))
    choice = choose_degree(x, y, range(1, 6), splits=leave_one_out(len(y)))
    assert list(choice.validation.values()) == pytest.approx(AUTO, abs=5e-6)

    flags = "--target mpg --features horsepower --degree auto --max-degree 2 --folds loo --json"
    table = minireg("fit", path, *flags.split()).json["validation"]
    assert [row["validation_mse"] for row in table[1:]] == pytest.approx(AUTO[:2], abs=5e-6)


@pytest.mark.parametrize(
    ("sample", "published"),
    [
        (True, [334302.063993, 100087.116006, 3673.548451]),
        (False, [334302.063993, 99411.449474, 3267.012854]),
    ],
)
def test_descent_on_z_scores(sample, published):
    lines = reference("tables/ex1data2.txt").read_text().split()
    rows = [[float(cell) for cell in line.split(",")] for line in lines]
    inputs, y = [row[:2] for row in rows], [row[2] for row in rows]
    X = Matrix([1, *z] for z in z_scores(inputs, sample)(inputs))
    *_, (b, _) = gradient_descent(X, y, alpha=0.01, steps=400)
    assert b == pytest.approx(published, abs=1e-6)


def test_windows_1252_without_the_flag(minireg):
    result = minireg("fit", reference("tables/SeoulBikeData.csv"), "--target", 2)
    assert "not utf-8 text" in result.refusal and "--encoding cp1252" in result.refusal
