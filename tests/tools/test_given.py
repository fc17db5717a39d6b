"""`minireg explain --given`: from summaries, what `fit` gives from the rows."""

import math
import random
import re
from decimal import Decimal
from fractions import Fraction as F

import pytest

from minireg import fit

from ..support import cases

COUNTS = "m", "p", "df_E", "df_R"
SUFFICIENT = [
    "m sum_x sum_y sum_x2 sum_xy sum_y2",
    "m x_bar y_bar Sxx Sxy Syy",
    "m x_bar y_bar sx sy r",
    "m sum_x b0 b1 Sxx SSE",
    "m x_bar b0 b1 sx s",
    "m x_bar y_bar b1 SSR R2",
    "m sum_x sum_x2 y_bar b0 s",
    "m x_bar sum_y sy b1 r",
    "m sum_x sum_xy sum_x2 b0 SST",
    "df_E x_bar b0 b1 se_b1 SSE",
    "x_bar sum_x y_bar Sxy SSR F",
]


def summaries(seed, offset=0):
    """Of a random table, by their definitions, and what `fit` makes of its rows."""
    rng = random.Random(seed)
    m, slope = rng.randint(4, 12), rng.choice([-3, 2])
    x = [F(offset + v) for v in rng.sample(range(1, 30), m)]
    y = [slope * v + rng.randint(-20, 20) for v in x]
    model = fit(x, y)
    (b0, b1), s, x_bar, y_bar = model.coefficients, model.summary(0.9), sum(x) / m, sum(y) / m
    Sxx, Syy = sum((u - x_bar) ** 2 for u in x), sum((v - y_bar) ** 2 for v in y)
    Sxy = sum((u - x_bar) * (v - y_bar) for u, v in zip(x, y))
    SSE = sum((v - b0 - b1 * u) ** 2 for u, v in zip(x, y))
    found = {"m": m, "p": 2, "df_E": m - 2, "sum_x": sum(x), "sum_y": sum(y), "b0": b0, "b1": b1}
    found |= {"sum_x2": sum(u * u for u in x), "sum_y2": sum(v * v for v in y), "x_bar": x_bar}
    found |= {"sum_xy": sum(u * v for u, v in zip(x, y)), "y_bar": y_bar, "Sxx": Sxx, "Sxy": Sxy}
    found |= {"Syy": Syy, "SST": Syy, "SSE": SSE, "SSR": Syy - SSE, "R2": s.r2, "F": s.f}
    found |= {"sx": (Sxx / (m - 1)) ** 0.5, "sy": (Syy / (m - 1)) ** 0.5, "s": s.residual_sd}
    found |= {"r": Sxy / (Sxx * Syy) ** 0.5, "t": s.t[1], "adjusted_R2": s.adjusted_r2}
    return found | dict(zip(("se_b0", "se_b1"), s.standard_errors)), s, model


def answers(out):
    lines = re.findall(
        r"(?m)^    (\w+) [=~] (?:.* )?([^\s?]+)$",
        out.partition("The working")[0],
    )
    return {name: float(value) for name, value in lines if name != "y_hat"}


@pytest.mark.parametrize("seed", range(3 * len(SUFFICIENT)))
def test_a_sufficient_set_gives_the_fit(minireg, seed):
    truth, s, model = summaries(seed)
    names = SUFFICIENT[seed % len(SUFFICIENT)].split()
    exact = {n: "{}/{}".format(*F(value).as_integer_ratio()) for n, value in truth.items()}
    words = [
        f"{n}={truth[n]:.14g}" if type(truth[n]) is float else f"{n}={exact[n]}" for n in names
    ]
    run = minireg("explain", "--given", *words, "--at", 40, "--level", 0.9)
    found = answers(run.out)
    assert len(found) >= 13 and found == pytest.approx({n: truth[n] for n in found}, rel=1e-5)
    ends = [float(v) for pair in re.findall(r"is\s\((\S+), (\S+)\)", run.out) for v in pair]
    expected = [*s.intervals, *s.interval([40], True), *s.interval([40])]
    assert ends == pytest.approx([v for pair in expected for v in pair], rel=1e-5)
    assert run.out.count(f"is {s.f_p:.3g}.") == 2 and f"{float(model(40)):.6g}" in run.out


@pytest.mark.parametrize(
    "words",
    ["n=25 p=5 SST=200 R^2=60%", "SSR=120 MSR=30 df_E=20 F=7.5", "m=25, p = 5, s=2, F=15/2"],
)
def test_half_an_anova_table(minireg, words):
    """The exercise of section 14."""
    out = " ".join(minireg("explain", "--given", *words.split()).out.split())
    assert "Regression 120 4 30 7.5 Residual 80 20 4 Total 200 24" in out and "= 0.52" in out


@cases(
    "words, asked",
    a_line=("m=5 Sxx=10 Sxy=9 --at 1", ["r: Syy", "b0 and y_hat: x_bar and y_bar"]),
    a_table=("m=9 SSE=2 SST=8", ["adjusted_R2, s and F: p"]),
    a_lone_t=("m=12 t=2.5", []),
    its_rows=("t=2.5", ["a p-value: m"]),
    a_printout=("m=30 b2=3 se_b2=1.2", ["a p-value: p"]),
    a_coefficient=("p=3 b0=1 b2=3 --at 1 2", ["y_hat: b1"]),
)
def test_it_asks_for_the_least_that_it_needs(minireg, words, asked):
    found = re.findall(r"For (.*), also give (.*)\.", given(minireg, words))
    assert [": ".join(pair) for pair in found] == asked


def test_what_would_divide_by_zero_is_undefined(minireg):
    assert "divide by 0: F and t" in given(minireg, "m=5 Sxx=2 Syy=8 r=1")


@cases(
    "words, message",
    slope=("Sxx=11 Sxy=9 b1=0.6", "From Sxx and Sxy, b1 is 0.818182, but it is given as 0.6"),
    past_rounding=("Sxx=3 Sxy=2 b1=0.666 --exact", "given as 0.666"),
    short_whole_numbers=("SSE=2 SSR=8 SST=12", "From SSE and SSR, SST is 10, but"),
    too_correlated=("Sxx=11 Sxy=14 Syy=11", "From Sxx, Sxy and Syy, "),
    signs=("r=-0.9 Sxy=9 Syy=11", "r, Sxy and Syy"),
    unsigned=("R2=0.81 r=0.5", "R2 is 0.25, but it is given as 0.81"),
    negative=("m=5 sum_x=15 sum_x2=35", "Sxx is -10, but it cannot be negative"),
    above_one=("R2=1.2", "R2 is given as 1.2"),
    constant=("Sxx=0", "needs x to vary"),
    no_such_term=("p=2 b2=3", "There is no b2 if p is 2"),
    a_line_and_more=("Sxx=3 b2=3", "Sxx is for a line, but there is a b2"),
    too_many_terms=("b60=1", "up to 60 terms"),
    t_twice=("t=1 t_b1=1", "t is given twice"),
    another_p=("XtX=3,6;6,14 Xty=15,34 p=3", "XtX has 2 rows"),
    a_negative_error=("se_b2=-3", "cannot be negative"),
    half_a_row=("sum_y=9.0 y_bar=2.0", "m is 4.5, but it must be a whole number"),
    counts=("m=9 p=2 df_E=6", "From m and p, df_E is 7, but"),
    few_rows=("m=3 p=5", "df_E is -2"),
    inputs_for_terms=("p=1 Sxx=3", "p counts the intercept"),
    unknown=("MSE=3", "residual mean square is s2"),
    a_covariance=("n=10 sxy=6 sx=2", "cov_xy for the sample covariance"),
    which_error=("n=10 s_e=2", "two meanings"),
    half_the_matrices=("XtX=3,6;6,14", "Xty must have a number for each"),
    lopsided=("XtX=3,6;5,14 Xty=1,2", "same down as across"),
    singular=("XtX=3,6;6,12 Xty=1,2", "XtX is singular"),
    no_such_matrix=("XtX=3,6;6,11 Xty=1,2", "No X has"),
    another_slope=("XtX=3,6;6,14 Xty=15,34 b1=3 --exact", "b1 is"),
    twice=("m=5 n=5", "m is given twice"),
    no_number=("m=five", "needs a number"),
    with_points=("m=5 --x 1 2", "--x cannot go with --given"),
    with_an_option=("m=5 --ridge 1", "--ridge cannot go with --given"),
    no_line=("m=5 p=3 --at 1", "a value for each of x1, x2"),
    no_model=("m=5 --at 1", "--at needs an equation"),
    per_cent=("m=5 --level 95", "0.95 for 95%"),
)
def test_refusals(minireg, words, message):
    assert message in minireg("explain", "--given", *words.split()).refusal


@cases(
    "words, name, value",
    decimals=("Sxx=3 Sxy=2 b1=0.667", "b1", 0.667),
    long_whole_numbers=("SSE=1235 SSR=3457 SST=4691", "R2", 3457 / 4691),
    whole_cells=("m=25 p=4 SSR=1612 SSE=1800 s2=86", "R2", 1612 / 3412),
    three_figures=("m=10 Sxx=4930 Sxy=11500 b1=2.34", "b1", 2.34),
    a_covariance=("n=10 xbar=5 ybar=10 cov_xy=6 sx=2", "b1", 1.5),
    total_freedom=("df_T=24 df_R=4 SSE=80", "s", 2),
    a_count=("sum_y=10 y_bar=3.33 Syy=8 p=2 SSE=4", "s", 2),
)
def test_givens_may_differ_by_their_own_rounding(minireg, words, name, value):
    out = minireg("explain", "--given", *words.split()).out
    assert answers(out)[name] == pytest.approx(value, rel=1e-5) and "Take care" not in out


def test_a_claimed_slope_and_a_smaller_model_are_tested(minireg):
    """With 2 and 20 degrees of freedom, an F above 2 has the chance (1 + 2·2/20)⁻¹⁰."""
    out = minireg("explain", "--given", "m=25", "p=5", "SSE=80", "SSE_small=96", "q=2").out
    assert (
        answers(out)["F_nested"] == 2 and f"2 and 20 degrees of freedom, is {1.2**-10:.3g}" in out
    )
    assert "for 4 inputs" in out
    assert (
        "For F_nested, also give q."
        in minireg("explain", "--given", "m=25", "p=5", "SSE=80", "SSE_small=96").out
    )
    out = minireg("explain", "--given", "m=3", "b1=3", "se_b1=2", "beta1=1").out
    assert "t_beta1, on 1 degrees of freedom, is 0.5." in out


def allowed(out):
    """For each figure of the answer, and each p-value: the ends between which the truth must be."""
    answer = out.partition("The working")[0]
    text = " ".join(answer.split())
    values = answers(answer)
    for name, p in re.findall(r"p-value of (\w+), on [^.]*? is ([\d.e-]*\d)", text):
        values[f"p-value of {name}"] = float(p)
    ends = {name: (v - 0.056 * abs(v), v + 0.056 * abs(v)) for name, v in values.items()}
    for name, low, high in re.findall(r"(?m)^    (.*?) +from (\S+) to (\S+)$", answer):
        ends[name] = float(low), float(high)
    for name in "".join(re.findall(r"Not settled: (.*?)\.(?: |$)", text)).split(", "):
        ends[name] = ends[f"p-value of {name}"] = -math.inf, math.inf
    return ends


def typed(truth, names, write):
    return [f"{n}={truth[n]}" if n in COUNTS else f"{n}={write(float(truth[n]))}" for n in names]


@pytest.mark.parametrize("seed", range(150))
def test_true_figures_are_never_refused_and_the_truth_is_within_what_is_printed(minireg, seed):
    (truth, s, _), rng = summaries(seed, 90 * (seed % 3)), random.Random(seed)
    names = {*SUFFICIENT[seed % len(SUFFICIENT)].split(), *rng.sample(sorted(truth), seed % 4)}
    words = typed(truth, sorted(names), lambda value: f"{value:.{rng.randint(1, 3)}f}")
    run = minireg("explain", "--given", *words)
    truth = truth | {"p-value of t": s.f_p, "p-value of F": s.f_p}
    ends = allowed(run.out)
    assert run.code == 0 and ends, (words, run.err)
    for name in truth.keys() & ends.keys() - names:
        assert ends[name][0] <= truth[name] <= ends[name][1], (words, name)
    for name, (low, high) in zip(("b0", "b1"), s.intervals):
        least, most = ends.get(f"interval for {name}", (low, high))
        assert least <= low and high <= most


@pytest.mark.parametrize("seed", range(60))
def test_figures_to_two_or_three_digits_are_never_refused(minireg, seed):
    (truth, _, _), rng = summaries(seed, 90 * (seed % 3)), random.Random(seed)
    names = {*SUFFICIENT[seed % len(SUFFICIENT)].split(), *rng.sample(sorted(truth), seed % 4)}
    words = typed(truth, sorted(names), lambda value: f"{Decimal(f'{value:.{2 + seed % 2}g}'):f}")
    assert minireg("explain", "--given", *words).code == 0, words


@pytest.mark.parametrize("seed", range(60))
def test_an_anova_table_with_whole_cells_is_never_refused(minireg, seed):
    rng = random.Random(seed)
    m, p = rng.randint(9, 40), rng.randint(2, 6)
    SSR, SSE = rng.uniform(5, 3000), rng.uniform(20, 3000)
    MSR, s2 = SSR / (p - 1), SSE / (m - p)
    truth = {"m": m, "p": p, "df_E": m - p, "df_R": p - 1, "SSR": SSR, "SSE": SSE, "SST": SSR + SSE}
    truth |= {"MSR": MSR, "s2": s2, "F": MSR / s2}
    words = typed(truth, rng.sample(sorted(truth), rng.randint(4, 10)), round)
    assert minireg("explain", "--given", *words).code == 0, words


def given(minireg, words):
    return minireg("explain", "--given", *words.split()).out


def test_the_answer_is_as_typed_and_one_block_follows_it(minireg):
    """R² runs from 0.55 to 0.65, so F = 5·R²/(1 − R²) runs from 55/9 to 65/7."""
    answer, working = given(minireg, "m=25 p=5 SST=200 R2=0.6").split("The working")
    figures, block = answer.split("Rounding in the givens")
    assert "F = 7.5\n" in figures and "from" not in figures + working and "Take care" not in answer
    assert allowed(answer)["F"] == (6.11, 9.29) and "digits of R2," in block and "0.6 " not in block
    assert "from" not in given(minireg, "m=25 p=5 SST=200 R2=0.6 --exact")


def test_a_loose_line_keeps_its_equation(minireg):
    assert "y_hat = -190 + 5*x\n" in given(minireg, "x_bar=70 y_bar=160 sx=3 sy=30 r=0.5")


def test_a_loose_answer_has_its_range_and_names_the_given_to_mend(minireg):
    """Sxx is 1000 − 10·x̄², which runs from 9.975 to 29.775 as x̄ runs from 9.95 to 9.85."""
    out = given(minireg, "m=10 x_bar=9.9 sum_x2=1000/1 Sxy=19.900")
    assert allowed(out)["b1"] == (0.668, 2) and "more digits of x_bar," in " ".join(out.split())
    assert "from" not in given(minireg, "m=10 x_bar=9.9000 sum_x2=1000/1 Sxy=19.900")


@cases(
    "words, warning",
    unsettled=("m=10 x_bar=9.9 sum_x2=990. Sxy=9.90", "they do not settle b1"),
    a_divisor_through_zero=("x_bar=1 y_bar=1.03 b0=1.0 Sxy=2", "do not settle"),
    an_intercept=("x_bar=2 y_bar=4.1 b1=2.0", "the sign of b0 could change"),
    impossible_as_typed=("m=5 sum_x=15 sum_x2=40", "Sxx is -5, which it cannot be"),
    a_clash=("Sxx=10 Sxy=9 b1=0.8", "b1 is 0.9, but it is given as 0.8. Only coarse"),
    whole_sums=(
        "m=42 sum_x=7149 sum_y=-8651 sum_x2=1217016 sum_xy=-1472644 sum_y2=1782997",
        "they do not settle b0, b1",
    ),
)
def test_what_could_undo_the_answer_is_said_above_it(minireg, words, warning):
    first = " ".join(given(minireg, words).split("\n\n")[1].split())
    assert first.startswith("Take care") and warning in first


def test_a_square_is_least_where_its_base_is_zero(minireg):
    """Sxy runs from −0.2 to 0.8, so SSR = Sxy² runs from 0 to 0.64."""
    out = given(minireg, "m=10 x_bar=1 y_bar=-3/100 sum_xy=0. Sxx=1")
    assert allowed(out)["SSR"] == (0, 0.64)


def test_the_sse_of_matrices_is_greatest_between_corners(minireg):
    """These are rounded from rows whose s is 0.2016. No corner gives more than 0.176."""
    out = given(minireg, "XtX=15.0,755.7;755.7,38082.5 Xty=-41.9,-2112.6 sum_y2=117.7")
    assert allowed(out)["s"][1] > 0.2016


def test_a_range_is_near_that_over_every_corner(minireg):
    """Over all 512 corners, SSE runs from 616 to 623, and b1 from −0.324 to −0.240."""
    XtX = "XtX=31,1549.52,1553.96;1549.52,77477.37,77694.25;1553.96,77694.25,77952.88"
    out = given(minireg, f"{XtX} Xty=-770.91,-38503.41,-38546.12 sum_y2=19961.70")
    assert "settle" not in out and not re.search(r"(?m)^    (SSE|F) +from", out)
    assert allowed(out)["b1"] == pytest.approx((-0.324, -0.240), abs=0.002)


def test_a_printout_with_several_inputs(minireg):
    """On 27 degrees of freedom a table has t* = 2.052, and 0.019 for a t of 2.5."""
    words = "m=30 b0=30 b1=0.7 b2=3 se_b2=1.2 t_b1=7/2 --at 24 0 --at 0 1"
    out = " ".join(given(minireg, words).split())
    assert "y_hat = 30 + 0.7*x1 + 3*x2" in out and "t_b2 = 2.5" in out and "se_b1 = 0.2 " in out
    assert "t_b2, on 27 degrees of freedom, is 0.0188" in out and "b2 is (0.537803, 5.4622)" in out
    assert "x1 = 24, x2 = 0: y_hat = 46.8." in out and "x1 = 0, x2 = 1: y_hat = 33." in out


def test_a_lone_t_is_that_of_a_line(minireg):
    assert "t, on 10 degrees of freedom, is 0.0314" in given(minireg, "m=12 t=2.5")
    assert "t_b1, on 8 degrees of freedom" in given(minireg, "m=12 p=4 t=2.5")


def test_a_count_follows_only_if_one_whole_number_fits(minireg):
    line = "n=38 b1=-1.15 R2=0.85 adjusted_R2=0.84 "
    assert answers(given(minireg, line + "se_b1=0.08"))["F"] == 204
    assert "p = 2 " in given(minireg, line + "b0=0.1")
    assert "also give p" in given(minireg, "n=100 R2=0.85 adjusted_R2=0.84")
    assert "p = 4 " in given(minireg, "n=20 SSR=300 SSE=160 F=10")  # (300/3) / (160/16)
    assert "p = 7 " in given(minireg, "n=100 R2=0.8500 adjusted_R2=0.8403")


def test_a_given_is_never_replaced(minireg):
    assert answers(given(minireg, "m=25 b1=2.96 se_b1=0.02 R2=1.00 SST=16937.9"))["se_b1"] == 0.02


def test_a_per_cent_is_rounded_in_its_own_last_digit(minireg):
    assert allowed(given(minireg, "R2=99.9% SST=1000/1"))["SSE"] == (0.5, 1.5)


def test_the_answer_has_what_was_found_on_the_way_and_asks_only_for_the_rest(minireg):
    assert answers(given(minireg, "b0=3 b1=2 x_bar=5"))["y_bar"] == 13
    assert answers(given(minireg, "m=5 sum_x=15 sum_x2=55"))["Sxx"] == 10
    assert "would need x_bar and Sxx." in given(minireg, "m=9 s=2 b0=3 b1=2 --at 1")
    assert "SSE is the residual sum of squares" in given(minireg, "SSR=2 SST=8")


def test_a_decimal_comes_back_as_it_was_typed(minireg):
    assert "SST = 5843.15\n" in given(minireg, "SST=5843.15")


@pytest.mark.parametrize("XtX", ["3,6;6,14", "3 6; 6 14", "[3, 6; 6, 14]"])
def test_matrices_by_hand(minireg, XtX):
    """x is 1, 2, 3 and y is 4, 3, 8. The line is 1 + 2x, and misses by 1, −2 and 1."""
    out = minireg("explain", "--given", f"XtX={XtX}", "Xty=15,34", "sum_y2=89", "--at", 4).out
    expected = {"b0": 1, "b1": 2, "SSE": 6, "s": 6**0.5, "se_b1": 3**0.5, "se_b0": 14**0.5}
    assert {name: answers(out)[name] for name in expected} == pytest.approx(expected, rel=1e-5)
    assert "R2 <- R2 - 2*R1" in out and "At x = 4: y_hat = 9." in out


@pytest.mark.parametrize("seed", range(12))
def test_matrices_give_what_the_rows_give(minireg, seed):
    rng, has_ones, places = random.Random(seed), seed % 2, seed // 4
    X = [[F(rng.randint(-900, 900), 97) for _ in range(2)] for _ in range(9)]
    y = [3 * x[0] - x[1] + F(rng.randint(-300, 300), 97) for x in X]
    model = fit(X, y, intercept=bool(has_ones))
    columns, s = list(zip(*[[1] * has_ones + x for x in X])), model.summary()

    def text(u, v):
        value = F(sum(a * b for a, b in zip(u, v)))
        return f"{float(value):.{places}f}" if places and value % 1 else str(value)

    XtX = ";".join(",".join(text(u, v) for v in columns) for u in columns)
    words = f"m=9 XtX={XtX} Xty={','.join(text(u, y) for u in columns)} sum_y2={text(y, y)}"
    out = given(minireg, words)
    truth = {f"b{j}": b for j, b in enumerate(model.coefficients)} | {"s": s.residual_sd}
    truth |= {f"se_b{j}": se for j, se in enumerate(s.standard_errors)}
    ends = allowed(out)
    assert all(ends[name][0] <= truth[name] <= ends[name][1] for name in truth)
    if has_ones and not places:
        low, high = s.interval([[1, 2]])[0]
        assert f"({low:.6g}, {high:.6g})" in given(minireg, f"{words} --at 1 2")
    assert places or all(f"({low:.6g}, {high:.6g})" in out for low, high in s.intervals)


@pytest.mark.parametrize("S", ["3/2", "7", "10/3", "1.5", "11"])
def test_a_perfect_line_is_possible(minireg, S):
    assert answers(given(minireg, f"m=6 Sxx={S} Sxy={S} Syy={S}"))["r"] == 1


@cases(
    "words, b1",  # the second has Sxy = 121/3 and Sxx = 254/3
    matrices=("XtX=5,15,25;15,55,81;25,81,129 Xty=20,76,109 sum_y2=108", 2.5),
    sums=("n=12 sum_x=800 sum_y=811 sum_x2=53418 sum_xy=54107 sum_y2=54849", 121 / 254),
)
def test_whole_sums_are_exact_for_the_answer_but_not_for_the_block(minireg, words, b1):
    out = given(minireg, words)
    assert answers(out)["b1"] == pytest.approx(b1, rel=1e-5) and "Rounding" in out
    assert "Rounding" not in given(minireg, words + " --exact")


def test_two_inputs_with_no_ones_are_not_written_as_a_line(minireg):
    assert "y_hat = 29/46 + 8/23*x" in given(minireg, "XtX=10,2;2,5 Xty=7,3 n=10")
    assert "y_hat" not in given(minireg, "XtX=10,2;2,5 Xty=7,3 n=20")


def test_a_matrix_that_may_be_singular_is_named(minireg):
    out = given(minireg, "XtX=5,15,25;15,55,81;25,81,129 Xty=20,76,109 sum_y2=108.0")
    assert re.search(r"more\sdigits\sof\sXtX", out)


def test_a_product_of_rounded_givens_is_not_written_out_in_full(minireg):
    assert "SSE ~ 194.986\n" in given(minireg, "n=32 p=3 s=2.593")
    assert "SSE = 194.985821\n" in given(minireg, "n=32 p=3 s=2593/1000")


def test_a_huge_count_of_terms_lists_none_of_them(minireg):
    assert "SSR = 3" in given(minireg, "p=1e200 SSR=3")
