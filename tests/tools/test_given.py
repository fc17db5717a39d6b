"""`minireg explain --given`: from summaries, what `fit` gives from the rows."""

import random
import re
from fractions import Fraction as F

import pytest

from minireg import fit

from ..support import cases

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
        re.sub(r" \(.*", "", out.partition("The working")[0]),
    )
    return {name: float(value) for name, value in lines if name != "y_hat"}


@pytest.mark.parametrize("seed", range(3 * len(SUFFICIENT)))
def test_a_sufficient_set_gives_the_fit_and_more_givens_rounded_change_nothing(minireg, seed):
    truth, s, model = summaries(seed)
    names, rng = SUFFICIENT[seed % len(SUFFICIENT)].split(), random.Random(seed)
    exact = {n: "{}/{}".format(*F(value).as_integer_ratio()) for n, value in truth.items()}
    words = [
        f"{n}={truth[n]:.14g}" if type(truth[n]) is float else f"{n}={exact[n]}" for n in names
    ]
    words += [
        f"{n}={float(truth[n]):.2f}" for n in rng.sample(sorted({*truth} - {*names}), seed % 4)
    ]
    run = minireg("explain", "--given", *words, "--at", 40, "--level", 0.9)
    found = answers(run.out)
    assert len(found) >= 13 and found == pytest.approx({n: truth[n] for n in found}, rel=1e-5)
    ends = [float(v) for pair in re.findall(r"is \((\S+), (\S+)\)", run.out) for v in pair]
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


def test_it_says_what_more_it_would_need(minireg):
    out = minireg("explain", "--given", "m=5", "Sxx=10", "Sxy=9", "--at", 1).out
    assert "For b0 and y_hat, also give x_bar and y_bar." in out and answers(out)["b1"] == 0.9
    out = minireg("explain", "--given", "m=9", "SSE=2", "SST=8").out
    assert "For adjusted_R2, s and F, also give p." in out
    assert (
        "divide by 0: F and t" in minireg("explain", "--given", "m=5", "Sxx=2", "Syy=8", "r=1").out
    )


@cases(
    "words, message",
    slope=("Sxx=10 Sxy=9 b1=0.8", "From Sxx and Sxy, b1 is 0.9, but it is given as 0.8"),
    past_rounding=("Sxx=3 Sxy=2 b1=0.666", "given as 0.666"),
    short_whole_numbers=("SSE=2 SSR=8 SST=11", "SSE and SST"),
    too_correlated=("Sxx=10 Sxy=12 Syy=10", "From Sxx, Sxy and Syy, "),
    signs=("r=-0.9 Sxy=9 Syy=10", "r, Sxy and Syy contradict"),
    unsigned=("R2=0.81 r=0.5", "R2 and r contradict"),
    negative=("m=5 sum_x=15 sum_x2=40", "Sxx is -5, but it cannot be negative"),
    above_one=("R2=1.2", "R2 is given as 1.2"),
    constant=("Sxx=0", "needs x to vary"),
    half_a_row=("sum_y=9 y_bar=2", "m is 4.5, but it must be a whole number"),
    counts=("m=9 p=2 df_E=6", "m, p and df_E contradict"),
    few_rows=("m=3 p=5", "df_E is -2"),
    inputs_for_terms=("p=1 Sxx=3", "p counts the intercept"),
    unknown=("MSE=3", "residual mean square is s2"),
    a_covariance=("n=10 sxy=6 sx=2", "cov_xy for the sample covariance"),
    which_error=("n=10 s_e=2", "two meanings"),
    half_the_matrices=("XtX=3,6;6,14", "Xty must have a number for each"),
    lopsided=("XtX=3,6;5,14 Xty=1,2", "same down as across"),
    singular=("XtX=3,6;6,12 Xty=1,2", "XtX is singular"),
    no_such_matrix=("XtX=3,6;6,11 Xty=1,2", "No X has"),
    another_slope=("XtX=3,6;6,14 Xty=15,34 b1=3", "b1 is"),
    twice=("m=5 n=5", "m is given twice"),
    no_number=("m=five", "needs a number"),
    with_points=("m=5 --x 1 2", "--x cannot go with --given"),
    with_an_option=("m=5 --ridge 1", "--ridge cannot go with --given"),
    no_line=("m=5 p=3 --at 1", "--at needs a line. This has other terms"),
    no_model=("m=5 --at 1", "--at needs a line. Give its b0 and b1"),
    per_cent=("m=5 --level 95", "0.95 for 95%"),
)
def test_refusals(minireg, words, message):
    assert message in minireg("explain", "--given", *words.split()).refusal


@cases(
    "words, name, value",
    decimals=("Sxx=3 Sxy=2 b1=0.667", "b1", 2 / 3),
    long_whole_numbers=("SSE=1235 SSR=3457 SST=4691", "R2", 3457 / 4691),
    a_covariance=("n=10 xbar=5 ybar=10 cov_xy=6 sx=2", "b1", 1.5),
    total_freedom=("df_T=24 df_R=4 SSE=80", "s", 2),
    a_count=("sum_y=10 y_bar=3.33 Syy=8 p=2 SSE=4", "s", 2),
)
def test_givens_may_differ_by_their_own_rounding(minireg, words, name, value):
    out = minireg("explain", "--given", *words.split()).out
    assert answers(out)[name] == pytest.approx(value, rel=1e-5)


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


def printed(out):
    """For each line of working or of the answer, and each p-value: the ends that it allows."""
    text = re.sub(r"\n +(?=[=~])", " ", out).replace("two-sided p-value", "p-value")
    text = re.sub(r"The p-value of (\w+),[^.]*?is\s", r"\n    p_\1 = ", text).replace(").\n", ")\n")
    for name, rest in re.findall(r"(?m)^    (\w+) [=~] (.*)$", text):
        if found := re.search(r"\(from (\S+) to (\S+)\)$", rest):
            yield name, float(found[1]), float(found[2])
        elif "do not settle" not in rest and name not in ("y_hat", "C"):
            value = float(F(rest.split()[-1].rstrip(".")))
            yield name, value - 0.056 * abs(value), value + 0.056 * abs(value)


@pytest.mark.parametrize("seed", range(150))
def test_true_figures_are_never_refused_and_the_truth_is_within_what_is_printed(minireg, seed):
    (truth, s, _), rng = summaries(seed, 90 * (seed % 3)), random.Random(seed)
    names = {*SUFFICIENT[seed % len(SUFFICIENT)].split(), *rng.sample(sorted(truth), seed % 4)}
    words = [
        f"{n}={truth[n]}"
        if n in ("m", "p", "df_E")
        else f"{n}={float(truth[n]):.{rng.randint(1, 3)}f}"
        for n in sorted(names)
    ]
    run, truth = minireg("explain", "--given", *words), truth | {"p_t": s.f_p, "p_F": s.f_p}
    found = [line for line in printed(run.out) if line[0] in truth]
    assert run.code == 0 and found, (words, run.err)
    assert [line for line in found if not line[1] <= truth[line[0]] <= line[2]] == [], words
    for name, (low, high) in zip(("b0", "b1"), s.intervals):
        text = " ".join(run.out.split())
        if ends := re.search(rf"interval for {name} is [^A-Z]*?\(from (\S+) to (\S+)\)", text):
            assert float(ends[1]) <= low and high <= float(ends[2])


def given(minireg, words):
    return minireg("explain", "--given", *words.split()).out


def test_a_loose_answer_has_its_range_and_names_the_given_to_mend(minireg):
    """Sxx is 1000 − 10·x̄², which runs from 9.975 to 29.775 as x̄ runs from 9.95 to 9.85."""
    out = given(minireg, "m=10 x_bar=9.9 sum_x2=1000/1 Sxy=19.900")
    assert "b1 = 1 (from 0.668 to 2)" in out and "more digits of x_bar." in " ".join(out.split())
    assert "b1 = 1 (the givens do not settle it)" in given(
        minireg, "m=10 x_bar=9.9 sum_x2=990. Sxy=9.90"
    )
    assert "from" not in given(minireg, "m=10 x_bar=9.9000 sum_x2=1000/1 Sxy=19.900")
    assert r"\text{ (from 0.668 to 2)}" in given(
        minireg, "m=10 x_bar=9.9 sum_x2=1000/1 Sxy=19.900 --markdown"
    )


def test_a_count_follows_only_if_one_whole_number_fits(minireg):
    line = "n=38 b1=-1.15 R2=0.85 adjusted_R2=0.84 "
    assert answers(given(minireg, line + "se_b1=0.08"))["F"] == 204
    assert "p = 2 " in given(minireg, line + "b0=0.1")
    assert "also give p" in given(minireg, "n=100 R2=0.85 adjusted_R2=0.84")
    assert "p = 4 " in given(minireg, "n=20 SSR=300 SSE=160 F=10")  # (300/3) / (160/16)
    assert "p = 7 " in given(minireg, "n=100 R2=0.8500 adjusted_R2=0.8403")


def test_a_given_is_never_replaced_by_a_looser_value(minireg):
    assert answers(given(minireg, "m=25 b1=2.96 se_b1=0.02 R2=1.00 SST=16937.9"))["se_b1"] == 0.02


def test_a_per_cent_is_rounded_in_its_own_last_digit(minireg):
    assert "SSE = 1 (from 0.5 to 1.5)" in given(minireg, "R2=99.9% SST=1000/1")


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
    out = given(
        minireg, f"m=9 XtX={XtX} Xty={','.join(text(u, y) for u in columns)} sum_y2={text(y, y)}"
    )
    truth = {f"b{j}": b for j, b in enumerate(model.coefficients)} | {"s": s.residual_sd}
    truth |= {f"se_b{j}": se for j, se in enumerate(s.standard_errors)}
    found = [line for line in printed(out) if line[0] in truth]
    assert {name for name, low, high in found if low <= truth[name] <= high} == set(truth)
    assert places or all(f"({low:.6g}, {high:.6g})" in out for low, high in s.intervals)


@pytest.mark.parametrize("S", ["3/2", "7", "10/3", "1.5", "11"])
def test_a_perfect_line_is_possible(minireg, S):
    assert answers(given(minireg, f"m=6 Sxx={S} Sxy={S} Syy={S}"))["r"] == 1


@cases(
    "words, b1",  # the second has Sxy = 121/3 and Sxx = 254/3
    matrices=("XtX=5,15,25;15,55,81;25,81,129 Xty=20,76,109 sum_y2=108", 2.5),
    sums=("n=12 sum_x=800 sum_y=811 sum_x2=53418 sum_xy=54107 sum_y2=54849", 121 / 254),
)
@pytest.mark.parametrize("rounded", [".", ".0", "e0"])
def test_sums_are_exact_if_all_are_whole(minireg, words, b1, rounded):
    out = given(minireg, words)
    assert answers(out)["b1"] == pytest.approx(b1, rel=1e-5) and "more digits" not in out
    assert "more digits" in " ".join(given(minireg, words + rounded).split())


def test_the_answer_says_that_a_given_gave_way_to_a_closer_value(minireg):
    """From R² = 1/5, t² is 18/4."""
    out = given(minireg, "n=20 b1=1/2 se_b1=0.2 R2=1/5")
    assert answers(out)["se_b1"] == pytest.approx(0.5 / 4.5**0.5, rel=1e-5)
    assert "other givens settle se_b1" in out.partition("The working")[0]


def test_two_inputs_with_no_ones_are_not_written_as_a_line(minireg):
    assert "y_hat = 29/46 + 8/23*x" in given(minireg, "XtX=10,2;2,5 Xty=7,3 n=10")
    assert "y_hat" not in given(minireg, "XtX=10,2;2,5 Xty=7,3 n=20")


def test_a_matrix_that_may_be_singular_is_named(minireg):
    out = given(minireg, "XtX=5,15,25;15,55,81;25,81,129 Xty=20,76,109 sum_y2=108.0")
    assert re.search(r"more\sdigits\sof\sXtX", out)


def test_a_product_of_rounded_givens_is_not_written_out_in_full(minireg):
    assert "SSE ~ 194.986\n" in given(minireg, "n=32 p=3 s=2.593")
    assert "SSE = 194.985821\n" in given(minireg, "n=32 p=3 s=2593/1000")
