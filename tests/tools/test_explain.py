import functools
import re
from fractions import Fraction

import pytest

from minireg import Fourier, fit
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
        if len(sides) > 1 and "mean" not in block and not re.search(r"\[|With|y +y_hat", block):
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
    in_order(explain([2, 4, 6], [1, 2, 6], z_scores="sample"), "(x - 4) / 2", "y_hat = 3 + 2.5*z")
    in_order(explain([1, 5], [1, 2], z_scores="population"), "(x - 3) / 2", "1.5 + 0.5*z")


def test_large_data_and_long_descents_are_shortened():
    x = [Fraction(i, 1000) for i in range(1000)]
    text = explain(x, [1 + 2 * v for v in x], solver="gd", alpha=1, steps=1500)
    in_order(text, "Step 2", "Steps 3 to 1500", "y_hat = 1 + 2*x", "shortened")
    assert len(text.splitlines()) < 180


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
    in_order(text, "<- chosen", "x is t.", "y_hat = 1*x^2")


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
    assert "<->" not in explain([1, 2, 3], [4, 3, 8])  # though 6 is a larger pivot than 3


def test_fit_says_when_scaling_changes_the_working(minireg):
    for flags in (["--ridge", 1], ["--solver", "gd", "--steps", 1]):
        assert "--no-scale" in minireg.fit("1,4\n2,3\n3,8\n", "--target", 2, *flags).err
        assert "--no-scale" not in minireg("fit", "t.csv", "--target", 2, *flags, "--no-scale").err


POINTS = "--x 1 2 3 --y 4 3 8"


def answer(minireg, flags):
    run = minireg("explain", *flags.split())
    assert run.code == 0, run.err
    return run.out.partition("\nThe model\n")[0]


def test_it_opens_with_the_answer(minireg):
    top = answer(minireg, POINTS + " --at 4")
    in_order(top, "The answer", "y_hat = 1 + 2*x", "b0 = 1", "b1 = 2", "J = 1", "4/7", "y_hat = 9")
    assert top.startswith("The answer") and len(top.splitlines()) < 20
    in_order(answer(minireg, POINTS + " --alpha 0.1 --steps 1"), "After 1 step", "b1 = 17/15")
    assert "singular" in answer(minireg, POINTS + " --degree 3 --at 4")
    assert "Descent fails" in answer(minireg, POINTS + " --alpha 9 --steps 50")
    assert answer(minireg, POINTS + " --folds 3").startswith("The answer")


@cases(
    "flags, pieces",
    square=("--x 1 2 3 --y 3 9 19 --features x^2 --at 4", ["1 + 2*x^2", "x^2 = 16: y_hat = 33"]),
    both=(POINTS + " --features x x^2 --at 4", ["11 - 10*x + 3*x^2", "y_hat = 19"]),
    product=("--x 1 2 3 --x 2 1 1 --y 4 4 6 --features x1*x2", ["y_hat = 2*x1*x2"]),
    inverse=("--x 1 2 4 --y 5 3 2 --features 1/x --at 8", ["1 + 4*u", "u is 1/x", "= 1.5"]),
    logarithm=("--x 1 10 100 --y 1 3 5 --features log10(x) --at 1000", ["1 + 2*u", "y_hat = 7"]),
    constant=("--y 1 2 6", ["y_hat = 3 ", "J = 7/3"]),
    weighted_constant=("--y 1 2 6 --weights 1 1 2", ["b0 = 15/4"]),
    each_at=(POINTS + " --at 5 --at 9 2", ["5: y_hat = 11", "9: y_hat = 19", "2: y_hat = 5"]),
)
def test_the_answer(minireg, flags, pieces):
    in_order(answer(minireg, flags), *pieces)


def test_a_logarithm_beside_a_table(minireg, tmp_path):
    (tmp_path / "t.csv").write_text("a,y\n1,1\n10,3\n100,5\n")
    run = minireg("explain", "t.csv", "--target", "y", "--features", "log10(a)", "--at", 3)
    in_order(run.out, "y_hat = 1 + 2*x", "x is log10(a)", "y_hat = 7")
    assert "the value of log10(a) itself" in run.err


def test_extrapolation_is_named(minireg):
    assert "extrapolates" not in answer(minireg, POINTS + " --at 1 --at 3")
    in_order(answer(minireg, POINTS + " --z-scores --at 0"), "extrapolates", "x only from 1 to 3")
    assert "from 1 to 2" in answer(minireg, POINTS + " --weights 1 1 0 --at 3")
    two = explain([[1, 5], [2, 7], [3, 6]], [1, 2, 4], at=[[2, 6], [2, 8]])
    assert two.count("extrapolates") == 1 and "x1 only" not in two
    assert "extrapolates" in minireg("explain", *POINTS.split(), "--features=x^2", "--at=-2").err


@cases(
    "options, table",
    plain=({}, "Regression 8 1 8 Residual 6 1 6 Total 14 2"),
    weighted=({"sample_weight": [1, 2, 1]}, "Regression 8 1 8 Residual 9 1 9 Total 17 2"),
    through_0=(
        {"intercept": False},
        "Regression 578/7 ~ 82.5714 1 578/7 ~ 82.5714 Residual 45/7 2 45/14 ~ 3.21429 Total 89 3",
    ),
)
def test_the_anova_table_agrees_with_the_summary(options, table):
    text = explain([1, 2, 3], [4, 3, 8], stats=True, **options)
    f = fit([1, 2, 3], [4, 3, 8], **options).summary().f
    in_order(text, "The ANOVA table", table, "F =", f"~ {f:.6g},")


def test_an_anova_table_with_no_f():
    assert "no F: the error bars" in explain([1, 2], [4, 3], stats=True, sigma=[1, 2])
    assert "no F: no residual" in explain([1, 2, 3], [2, 4, 6], stats=True)
    assert "no F: there is only the intercept" in explain(None, [2, 4, 6], stats=True)


def test_each_fold_is_shown(minireg):
    in_order(
        answer(minireg, POINTS + " --folds loo"),
        "Fold 1", "y_hat = -7 + 5*x", "1 4 -2 6", "Fold 2", "y_hat = 2 + 2*x", "2 3 6 -3",
        "Fold 3", "y_hat = 5 - 1*x", "3 8 2 6", "(6^2 + (-3)^2 + 6^2) / 3 = 27",
    )  # fmt: skip
    assert "Fold 1" not in answer(minireg, "example:stackloss --target loss --folds 3")


@pytest.mark.parametrize(
    "flags",
    [
        "--folds 3 --ridge 2 --weights 1 2 3 1 0 2",
        "--holdout 0.3 --sigma 1 2 3 1 1 2 --no-intercept",
        "--folds 2 --degree auto --ridge auto --max-degree 1",
        "--folds loo --fourier 1 --period 7",
        "--folds loo --x 0 0 0 0 0 1",
    ],
)
def test_the_folds_add_up_to_the_validation_error(minireg, flags):
    text = answer(minireg, "--x 1 2 3 4 5 7 --y 4 3 8 9 7 15 " + flags)
    assert ("<- chosen" in text) == ("auto" in flags)
    chosen = (
        re.search(r"(\S+) +<- chosen", text) or re.search(r"validation MSE\s+\S+ +\S+ +(\S+)", text)
    )[1]
    assert float(text.split()[-1]) == pytest.approx(float(chosen), rel=1e-5)


@pytest.mark.parametrize("solver", ["", " --alpha 0.02 --steps 3000"])
@cases(
    "flags, b, J",  # X^T X = [3 6; 6 14] and X^T y = (15, 34), with 1 added where it is charged
    first=("--x 1 1 1 --x 1 2 3 --design", (7 / 3, 4 / 3), 26 / 3),
    first_charged=("--x 1 1 1 --x 1 2 3 --design --ones charge", (7 / 8, 23 / 12), 257 / 24),
    added_charged=("--x 1 2 3 --ones charge", (7 / 8, 23 / 12), 257 / 24),
    last=("--x 1 2 3 --x 1 1 1 --design", (23 / 12, 7 / 8), 257 / 24),
    last_spared=("--x 1 2 3 --x 1 1 1 --design --ones spare", (4 / 3, 7 / 3), 26 / 3),
)
def test_ridge_charges_or_spares_the_ones(minireg, flags, b, J, solver):
    run = minireg("explain", *f"{flags} --y 4 3 8 --ridge 1 --cost sum{solver}".split())
    found = re.findall(r"(?m)^    (?:b\d|J) .*?(\S+)$", run.out)[:3]
    assert list(map(float, found)) == pytest.approx([*b, J], rel=1e-5)
    assert ("--ones spare" in run.err) == flags.endswith("1 1 1 --design")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--solver normal --start 1 1", "--start belongs"),
        ("--solver normal --alpha 1", "gradient descent"),
        ("--steps 0 --alpha 1", "--alpha does nothing"),
        ("--seed 0", "Add --folds"),
        ("--design --no-intercept", "none to remove"),
        ("--ones charge", "Add ridge"),
        ("--ones spare --ridge 1 --no-intercept", "no column of ones"),
        ("--z-scores --ridge 1 --folds 3", "on its own"),
        ("--x 2 1 1 --at 4 --at 5", "each --at"),
        ("--features log(x) --at 0", "point 1 of --at"),
        ("--features log(x) log(x^3)", "combination"),
        ("--features t^2", "The columns are x."),
    ],
)
def test_options_that_cannot_apply_are_refused(minireg, flags, message):
    assert message in minireg("explain", *f"{POINTS} {flags}".split()).refusal


def test_a_point_to_predict_at_never_changes_the_model():
    with pytest.raises(ValueError, match="start the row with 1"):
        explain([[1, 1], [1, 2], [1, 3]], [4, 3, 8], design=True, at=[2, 4])


# For each option: a value, another for when it is repeated, and what it needs beside it.
WALK = {
    "--x": ("2 1 1 5 3", "1 1 2 2 9", ""),
    "--y": ("1 2 3 5 9", "1 2 3 5 8", ""),
    "--z-scores": ("sample", "population", ""),
    "--ones": ("charge", "spare", "--ridge 1"),
    "--start": ("1 1", "1 2", ""),
    "--at": ("5", "9", ""),
    "--cost": ("sum", "mean", ""),
    "--target": ("w", "g", ""),
    "--features": ("x^2", "x^3", ""),
    "--decimal": ("comma", "point", ""),
    "--separator": ("tab", "pipe", ""),
    "--missing": ("7", "9.5", ""),
    "--keep": ("7", "99", ""),
    "--category": ("x", "g", ""),
    "--dates": ("dmy", "mdy", ""),
    "--time-unit": ("days", "hours", ""),
    "--encoding": ("utf-16", "ascii", ""),
    "--degree": ("2", "3", ""),
    "--fourier": ("1", "2", "--period 7"),
    "--period": ("7", "9", "--fourier 1"),
    "--ridge": ("1", "2", ""),
    "--solver": ("gd", "normal", ""),
    "--alpha": ("0.01", "0.02", ""),
    "--steps": ("1", "3", ""),
    "--weights": ("w", "g", ""),
    "--sigma": ("w", "g", ""),
    "--level": ("0.9", "0.8", "--stats"),
    "--max-degree": ("1", "2", "--degree auto"),
    "--seed": ("1", "2", "--folds 2"),
    "--group": ("g", "w", ""),
    "--folds": ("2", "3", ""),
    "--holdout": ("0.2", "0.4", ""),
    "--batch": ("1", "2", ""),
    "--given": ("m=3", "m=4", ""),
    "--skip": ("2", "3", ""),
    "--real": ("7", "8", ""),
    "--case": ("keep", "ignore", ""),
    "--clock": ("log", "mm:ss", ""),
    "--first-year": ("1900", "1950", ""),
}
TABLE = "n;x;y;w;g\na;1;4;1;1\nb;2;3;2;1\nc;3;8;1;2\nd;4;9.5;3;2\ne;6;7;1;3\nTotal;16;31.5;8;9\n"


@pytest.mark.sweep
@pytest.mark.parametrize("solver", ["normal", "gd"])
@cases(
    "source",
    typed="--x 1 2 3 4 6 --y 4 3 8 9 7",
    table="t.csv --target y --features x",
    constant="--y 4 3 8 9 7",
)
def test_every_option_in_the_help_changes_the_output_or_is_refused(
    minireg, tmp_path, source, solver
):
    (tmp_path / "t.csv").write_text(TABLE)
    (tmp_path / "years.csv").write_text("1;2\n1;4\n2;3\n3;8\n")  # a header that looks like data

    @functools.cache
    def run(line):
        return minireg("explain", *line.split())

    for_tables = minireg("fit", "--help").out.split("the table:")[1].split("the model:")[0]
    listed = re.findall(r"(?m)^  (--[a-z-]+)( \S)?", minireg("explain", "--help").out + for_tables)
    assert {flag for flag, takes_a_value in listed if takes_a_value} == set(WALK)
    for flag, _ in listed:
        value, other, needs = WALK.get(flag, ("", "", ""))
        if value == "w" and "t.csv" not in source:
            value, other = "1 2 1 3 1", "1 2 1 3 2"
        base = "years.csv --target 2" if flag == "--header" and "t.csv" in source else source
        base += " --solver gd" if solver == "gd" and flag != "--solver" else ""
        assert run(base).code == 0
        for without in (base, f"{base} {needs}".strip()):
            given = run(f"{without} {flag} {value}")
            assert given.refusal if given.code else given != run(without), flag
        if value and not given.code:
            both = run(f"{without} {flag} {value} {flag} {other}")
            assert both.code or both not in (given, run(f"{without} {flag} {other}")), flag


def test_markdown_stays_valid(minireg):
    flags = POINTS + " --features x^2 --stats --folds loo --at 2 --at 5 --markdown"
    text = minireg("explain", *flags.split()).out
    in_order(text, "## The answer", "## Validation", "| Row |", "## The model", "| Total |")
    assert "$$" not in text and text.count("```") == 2 * text.count("```math")
    for block in text.split("\n\n"):
        assert block.count("$") % 2 == 0 and block.count("{") == block.count("}")
        if block.startswith("|"):
            assert len({line.count("|") for line in block.splitlines()}) == 1


def test_dots_mark_the_standard_errors_that_are_left_out():
    text = explain(range(11), [k * k % 7 for k in range(11)], 8, stats=True)
    assert re.search(r"se\(b3\)(.+\n)+\n +\.\.\.\n\n +se\(b7\)", text)


def test_batches_are_taken_in_the_rows_own_order(minireg):
    """The first two steps are those of the walkthrough. Then (3, 8) is missed by 5.14."""
    line = "explain --x 1 2 3 --y 4 3 8 --batch 1 --alpha 0.1 --steps"
    for steps in (3, 7):
        text = " ".join(minireg(*line.split(), steps).out.split())
        in_order(
            text, "The batch is row 2", "Every step", "1 0.4 0.4", "2 0.58 0.76", "3 1.094 2.302"
        )
        assert "diverges" not in text
    summed = minireg(*line.replace("batch 1", "batch 2").split(), 1, "--cost=sum").out
    assert "y_hat = 1.4 + 2*x" in summed
    assert "limit is 10000" in minireg(*line.split(), 10_001).refusal


@pytest.mark.parametrize("steps, shown", [(4, 5), (200, 201), (1500, 25)])
def test_a_descent_has_a_table_of_its_steps(steps, shown):
    """Each step closes a hundredth of the gap from b to 8, and J is half of its square."""
    text = explain(None, [8], solver="gd", alpha=0.01, steps=steps)
    rows = [row.split() for row in re.search(r"Step +b0 +J\n((.+\n)+)", text)[1].splitlines()]
    gaps = [8 * 0.99 ** int(row[0]) for row in rows]
    assert (len(rows), rows[-1][0]) == (shown, str(steps))
    assert [float(row[1]) for row in rows] == pytest.approx([8 - gap for gap in gaps], rel=1e-5)
    assert [float(row[2]) for row in rows] == pytest.approx([gap**2 / 2 for gap in gaps], rel=1e-5)


@pytest.mark.parametrize(
    "flags", ["--stats --at 7/3", "--steps 3 --alpha 1/70", "--degree 2 --folds loo"]
)
def test_no_long_fraction_stands_without_its_decimal(minireg, flags):
    out = minireg(*f"explain --x 1 2 4 7 13 --y 3.1 4 8 9 20 {flags}".split()).out
    found = 0
    for block in out.split("\n\n"):
        decimals = list(
            map(float, re.findall(r"[\d.]+(?:e-\d+)?(?![\d/])", re.sub(r"\.\s|\.$", " ", block)))
        )
        for top, bottom in re.findall(r"(?<![\w.^])(\d{3,})/(\d+)", block):
            assert pytest.approx(int(top) / int(bottom), rel=1e-3) in decimals, block
            found += 1
    assert found > 5


def test_one_row_gets_no_hint_about_a_design_matrix():
    assert "--design" not in explain([1], [2], solver="gd")


def test_the_answer_says_that_descent_diverges():
    assert "diverges" in explain([1, 2, 4], [2, 5, 7], solver="gd", alpha=0.3).split("The model")[0]


def test_floats_that_differ_only_by_rounding_are_refused_unless_ridge_settles_them():
    X, y = [[c, c * 1.8 + 32] for c in (10.1, 20.3, 30.7, 15.9, 25.2)], [1, 3, 4, 2, 2]
    for rows, options in (X, {}), ([[1, *x] for x in X], {"design": True}), (X, {"stats": True}):
        with pytest.raises(ValueError, match="x2 is, but for rounding, a linear combination"):
            explain(rows, y, **options)
    assert "This is with ridge" in explain(X, y, ridge=1)


def test_the_options_for_reading_a_table_work_but_have_their_help_under_fit(minireg, tmp_path):
    shown = minireg("explain", "--help").out
    assert "fit --help" in shown and "--encoding" not in shown and "--target" in shown
    (tmp_path / "t.csv").write_text("g,y\n1,3\n2,5\n2,5\n9,8\n", "utf-16")
    words = "--target y --category g --encoding utf-16 --skip 5"
    assert "y_hat = 3 + 2*x" in minireg("explain", "t.csv", *words.split()).out


@cases(
    "words, equation",
    decimals=("--x 1 2 3 4 --y 3.0 7.1 14.9 31.2 --degree 3", "-2.2 + 7.35*x - 2.95*x^2 + 0.8*x^3"),
    thirds=("--x 1 2 3 --y 1 2 4", "-2/3 + 3/2*x"),
    thirds_of_decimals=("--x 1 2 3 --y 0.5 1 2", "-0.333333 + 0.75*x"),
    long_decimals=("--x 0 1 --y 1234.5678 1234.56781", "1234.5678 + 1e-05*x"),
)
def test_an_equation_is_all_in_decimals_or_all_in_fractions(minireg, words, equation):
    out = minireg("explain", *words.split()).out
    assert out.count(f"y_hat = {equation}\n") == 2 and "**" not in out and "147/20" not in out
