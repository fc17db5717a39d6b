"""--stats, weights, formulas and validation, from the command line."""

import json
import math
import subprocess

import pytest

from ..support import DATA, cases, program, reference

CASES = json.loads((DATA / "statistics.json").read_bytes()) if DATA.exists() else [{"id": "absent"}]
TABLE = "a,b c,y,w\n" + "".join(
    f"{a},{b},{1 + 2 * math.log(a) + 3 * a / b!r},{a}\n" for a in (1, 2, 5) for b in (1, 4)
)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_against_statsmodels(case, minireg, tmp_path):
    reference("statistics.json")
    flags = case["args"]
    if "predict" in case:
        (tmp_path / "new.csv").write_text(case["predict"])
        flags = [*flags, "--predict", "new.csv"]
    result = minireg.fit(case.get("text") or (DATA / case["file"]).read_bytes(), *flags).json
    for key, expected in case["result"].items():
        found = result[key]
        if key.endswith("intervals"):
            found, expected = ([end for pair in ends for end in pair] for ends in (found, expected))
        assert found == pytest.approx(expected, rel=1e-8, abs=0), key


def test_formulas_are_fitted_printed_predicted_and_exported(minireg, tmp_path):
    (tmp_path / "new.csv").write_text("b c,a\n2,4\n")
    flags = ["--target", "y", "--features", "ln(A)", "a * b c^-1"]
    result = minireg.fit(TABLE, *flags, "--predict", "new.csv").json
    expected = pytest.approx(7 + 2 * math.log(4))
    assert result["coefficients"] == pytest.approx([1, 2, 3])
    assert result["predictions"][0] == expected
    assert eval(result["equation"][4:], vars(math) | {"a": 4, "b_c": 2}) == expected
    space = {}
    exec(minireg("fit", "t.csv", *flags, "--export", "python").out, space)
    assert space["predict"](4, 2) == expected
    for language in ("c", "c-float"):
        main = '#include <stdio.h>\nint main(void) { printf("%.9f", (double) predict(4, 2)); }'
        source = minireg("fit", "t.csv", *flags, "--export", language).out
        (tmp_path / "a.c").write_text(source + main)
        subprocess.run([program("cc"), "-Werror", "-Wdouble-promotion", "a.c", "-lm"], check=True)
        assert float(subprocess.check_output("./a.out")) == expected


def test_a_column_that_has_the_name_wins(minireg):
    result = minireg.fit("x,log(x),y\n0,1,3\n0,2,5\n", "--target", "y", "--features", "log(x)")
    assert result.json["coefficients"] == [1, 2]


def test_a_prediction_of_a_logarithm_says_so(minireg):
    flags = "--target log(y) --features a --predict t.csv"
    assert "predictions are of log(y)" in minireg.fit(TABLE, *flags.split()).err


def test_a_formula_that_fails_on_a_new_row_names_that_file(minireg, tmp_path):
    (tmp_path / "new.csv").write_text("a\n3\n0\n")
    flags = "--target y --features log(a) --predict new.csv"
    refusal = minireg.fit(TABLE, *flags.split()).refusal
    assert "In new.csv, log(a) has no finite value on line 3" in refusal


@cases(
    "feature, message",
    log_of_zero=("log(a - 1)", "no finite value on line 2"),
    division_by_zero=("1/(a-2)", "no finite value on line 4"),
    overflow=("9^9^9^a", "no finite value on line"),
    unknown_column=("log(q)", "no column 'q'"),
    unknown_function=("tanh(a)", "neither a column nor a formula"),
    code=("__import__('os').getcwd()", "column"),
    attribute=("(a).a", "neither a column nor a formula"),
    unclosed=("log(a", "neither a column nor a formula"),
    no_column=("1+2", "neither a column nor a formula"),
)
def test_a_bad_formula_is_named(minireg, feature, message):
    assert message in minireg.fit(TABLE, "--target", "y", "--features", feature).refusal


def test_the_column_of_weights_is_no_feature_and_is_checked_by_line(minireg):
    assert minireg.fit(TABLE, "--target", "y", "--weights", "w").json["terms"] == ["1", "a", "b c"]
    for cell, named in (("-1", "-1 in w, line 8"), ("NA", "'NA' in column w, line 8")):
        result = minireg.fit(TABLE + f"3,3,3,{cell}\n", "--target", "y", "--sigma", "w")
        assert named in result.refusal


def test_a_fixed_degree_reports_its_held_back_error(minireg):
    result = minireg.fit("1,4\n2,3\n3,8\n", "--target", 2, "--folds", "loo").json
    assert (result["degree"], result["validation_mse"]) == (1, pytest.approx(27))
    assert "held back  RMSE 5.19615" in minireg("fit", "t.csv", "--target", 2, "--folds", 3).out


def test_a_choice_is_told_to_statistics_and_to_export(minireg):
    command = ["fit", "example:engel", "--target", "food", "--degree", "auto", "--max-degree", 1]
    assert "p-values flatter" in minireg(*command, "--stats").err
    assert "Validation chose --degree 1" in minireg(*command, "--export", "c").err


def test_ridge_auto_shrinks_a_slope_that_is_only_noise(minireg):
    for degree in (1, "auto"):
        result = minireg.fit(
            "1,4\n2,3\n3,8\n", "--target", 2, "--ridge", "auto", "--degree", degree
        )
        assert sum(result.json["coefficients"][1:]) < 0.5  # where least squares has 2


def test_new_rows_that_have_the_target_are_a_test(minireg, tmp_path):
    """1 + 2x misses them by 1, 0 and −3, and their SST about 8 is 4 + 9 + 25."""
    (tmp_path / "new.csv").write_text("y,x\n10,4\n,9\n11,5\n3,2.5\n")
    result = minireg.fit("x,y\n1,4\n2,3\n3,8\n", "--target=y", "--predict=new.csv").json
    scores = [result[f"test_{name}"] for name in ("rows", "mse", "mae", "r2")]
    assert scores == pytest.approx([3, 10 / 3, 4 / 3, 1 - 10 / 38])
    shown = minireg("fit", "t.csv", "--target=y", "--predict=new.csv").out
    assert "test  MSE 3.33333, R^2 0.736842, MAE 1.33333, on 3 rows" in shown


def test_held_back_rows_have_an_r_squared(minireg):
    """Left out in turn, they are missed by 6, 3 and 6, and SST is 14. One row has no SST."""
    table = "1,4\n2,3\n3,8\n", "--target=2"
    assert minireg.fit(*table, "--folds=loo").json["validation_r2"] == pytest.approx(1 - 81 / 14)
    assert minireg.fit(*table, "--holdout=0.3").json["validation_r2"] is None
