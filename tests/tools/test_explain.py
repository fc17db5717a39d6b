import re
from fractions import Fraction

import pytest

from minireg import Fourier
from minireg.elimination import eliminate
from minireg.tools.explain import explain

from ..support import cases


def in_order(text, *pieces):
    text = " ".join(text.split())
    for piece in pieces:
        assert piece in text
        text = text.partition(piece)[2]


def test_the_normal_equations_as_on_paper(minireg):
    in_order(
        minireg("explain", "--x", 1, 2, 3, "--y", "2,4,7").out,
        "psi = (1, x)", "X is 3 by 2", "X^T X = [ 3 6 ] [ 6 14 ]", "X^T y = [ 13 ] [ 31 ]",
        "R2 <- R2 - 2*R1", "[ 0 2 | 5 ]", "= 5/2 = 2.5", "b0 = (13 - 6*2.5) / 3 = -2/3 ~ -0.666667",
        "Sxy/Sxx = 5 / 2", "r = ", "~ 0.993399", "2 11/6 1/6", "= 1/36", "= 75/76",
    )  # fmt: skip


def test_each_update_three_ways(minireg):
    flags = "--x 1 2 3 --y 2 4 6 --solver gd --alpha 0.1 --steps 2"
    text = minireg("explain", *flags.split()).out
    in_order(
        text, "Step 1", "= 2/5", "b1 <- b1 - alpha * (1/m) * sum (y_hat - y)*x",
        "= 0 - 0.1 * (1/3) * ((-2)*1 + (-4)*2 + (-6)*3)", "= 14/15 ~ 0.933333", "J =", "= 254/135",
        "Step 2", "= 43/75", "= 304/225", "J =",
    )  # fmt: skip
    assert text.isascii()
    assert text == explain([1, 2, 3], [2.0, 4.0, 6.0], solver="gd", alpha=0.1)


@pytest.mark.parametrize("solver", [{}, {"solver": "gd", "alpha": 0.1, "steps": 3}])
@cases(
    "options",
    plain={},
    ridge={"ridge": 2},
    no_intercept={"intercept": False, "ridge": 0.5},
    mean={"ridge": 2, "cost": "mean"},
    half_sum={"ridge": 2, "cost": "half-sum"},
    weighted_sum={"ridge": 2, "cost": "sum", "sample_weight": [1, 2, 1, 0.5]},
    error_bars={"sigma": [1, 2, 1, 3]},
)
def test_the_numbers_put_in_give_the_result(solver, options):
    text = explain([[0, 1], [1, 1], [2, 0], [3, 2]], [1, 3, 2, 6], **solver, **options)
    checked = 0
    for block in text.split("\n\n"):
        sides = re.findall(r"[=~] ([-+*/^().\d ]+)(?=\n|$| [=~])", block)
        if len(sides) > 1 and "mean" not in block and "[" not in block and "With" not in block:
            values = [eval(side.replace("^", "**")) for side in sides]
            assert values == pytest.approx([values[0]] * len(values), rel=1e-4)
            checked += 1
    assert checked >= 4


def test_a_singular_system_stops_at_its_zero_pivot():
    text = explain([[1, 2], [2, 4], [3, 6]], [1, 2, 2])
    in_order(text, "[ 0 0 0 | 0 ]", "pivot in column 3 is zero", "x2 is a linear combination of x1")
    assert "Back substitution" not in text
    table_2 = [[7, 12], [9, 6], [10, 18]], [4.3, 2.8, 7.6], 2
    in_order(explain(*table_2), "pivot in column 4 is zero", "6 terms", "3 rows")
    assert "Back substitution" in explain(*table_2, ridge=1)
    shifted = explain([[1, 2], [2, 3], [4, 5]], [1, 2, 2], z_scores="sample")
    assert "pivot in column 3 is zero" in shifted


def test_sines_are_decimals_and_aliasing_is_a_zero_pivot():
    text = explain(range(4), [3, 4, 1, 0], features=Fourier(1, 4))
    in_order(text, "[ 1 0 -1 ]", "y_hat = 2 + 2*sin(2*pi*x/4) + 1*cos(2*pi*x/4)")
    assert not re.search(
        r"= -?\d+/\d+ ", explain(range(5), [3, 4, 1, 0, 2], features=Fourier(1, 7))
    )
    in_order(explain(range(6), range(6), features=Fourier(2, 3)), "column 4 is zero", "aliased")


def test_z_scores():
    in_order(explain([2, 4, 6], [1, 2, 6], z_scores="sample"), "(x - 4) / 2", "y_hat = 3 + 5/2*z")
    in_order(explain([1, 5], [1, 2], z_scores="population"), "(x - 3) / 2", "3/2 + 1/2*z")


def test_large_data_and_long_descents_are_shortened():
    x = [Fraction(i, 1000) for i in range(1000)]
    text = explain(x, [1 + 2 * v for v in x], solver="gd", alpha=1, steps=1500)
    in_order(text, "Step 2", "Steps 3 to 1500", "y_hat = 1 + 2*x", "shortened")
    assert len(text.splitlines()) < 140


def test_divergence_is_named():
    text = explain([1, 2, 3, 4], [3, 7.1, 14.9, 31.2], 3, solver="gd", alpha=0.01, steps=50)
    in_order(text, "Step 1", "J rose", "is safe")


def test_markdown_keeps_names_as_text():
    text = explain([1, 2, 3], [2, 4, 7], names=["<b>$x$</b> `{}`\n# a"], markdown=True)
    assert r"$x$ is \<b\>\$x\$\</b\> \`{}\` \# a." in text
    assert r"\frac{75}{76}" in text and r"\begin{array}{rr|r}" in text
    assert "```math" in text and "$$" not in text


def test_a_table_and_a_chosen_degree(minireg, tmp_path):
    (tmp_path / "t.csv").write_text("t;d\n" + "".join(f"{t},5;{t * t + t},25\n" for t in range(7)))
    text = minireg("explain", "t.csv", "--target", "d", "--degree", "auto", "--max-degree", 3).out
    in_order(text, "<- chosen", "x is t.", "y_hat = 1*x**2")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("", "either a table"),
        ("--x 1 2", "either a table"),
        ("--x 1 2 --y 1 2 3", "--x has 2 values"),
        ("--x 1,5 2,5 --y 1 2 3 4", "ambiguous"),
        ("--x 1 two --y 1 2", "'two' in --x"),
        ("--x 1 nan --y 1 2", "'nan' in --x"),
        ("--x 1 1e999999999 --y 1 2", "limit"),
        ("--x 1 2 --y 1 2 --degree 100", "60 terms"),
    ],
)
def test_mistakes(minireg, flags, message):
    assert message in minireg("explain", *flags.split()).refusal


@cases(
    "flags, pieces",  # by hand, on (1, 4), (2, 3), (3, 8)
    start=("--start 1 1 --alpha 0.1 --steps 1", ["= 6/5", "= 22/15"]),
    mean=("--start 1 1 --alpha 0.1 --steps 1 --cost mean", ["(2/m)", "= 7/5", "= 29/15"]),
    ridge_on_a_sum=("--ridge 1 --cost sum", ["lambda = 1 ", "= 4/3", "= 7/3"]),
    cost_at_a_b=("--start 1 1 --steps 0", ["J =", "= 10/3"]),
    prediction=("--degree 2 --at 4", ["The prediction", "(1, 4, 16)", "= 19"]),
    scaled_prediction=("--z-scores --at 4", ["The prediction", "(1, 2)", "= 9"]),
    scaled_terms=(
        "--degree 2 --scale-terms --at 4",
        ["z2 = (x^2 - mean)", "(1, 2, 2.80427)", " 19"],
    ),
    statistics=("--stats", ["s^2", "= 6", "[ 7/3 -1 ]", "~ 3.74166", "~ 1.73205"]),
    weights=("--weights 1 2 1", ["[ 4 8 ] [ 8 18 ]", "= 2", "= 1/2"]),
    long_descent=("--start 9 9 --alpha 0.02 --steps 5000 --cost sum", ["y_hat = 1 + 2*x"]),
)
def test_the_question_as_it_is_set(minireg, flags, pieces):
    in_order(minireg("explain", "--x", 1, 2, 3, "--y", 4, 3, 8, *flags.split()).out, *pieces)


def test_columns_that_are_already_the_design(minireg):
    line = "explain --x 1 1 1 --x 1 2 3 --y 4 3 8 --solver gd --alpha 0.1 --steps 1"
    words = line.split()
    assert "two columns of ones" in minireg(*words).out
    in_order(minireg(*words, "--design").out, "X is 3 by 2", "= 1/2", "= 17/15")


def test_rows_are_swapped_only_for_a_zero_pivot():
    rows = [[Fraction(0), 1, 1], [1, 1, 1], [5, 1, 1]]
    assert next(eliminate([row[:] for row in rows], on_paper=True)) == (1, 0, None)
    assert next(eliminate(rows)) == (2, 0, None)


def test_fit_says_when_scaling_changes_the_working(minireg):
    for flags in (["--ridge", 1], ["--solver", "gd", "--steps", 1]):
        assert "--no-scale" in minireg.fit("1,4\n2,3\n3,8\n", "--target", 2, *flags).err
        assert "--no-scale" not in minireg("fit", "t.csv", "--target", 2, *flags, "--no-scale").err
