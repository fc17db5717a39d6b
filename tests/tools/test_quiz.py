"""Each problem is solved again from its printed text, by schoolbook formulas."""

import io
import itertools
import math
import re
import statistics
from fractions import Fraction as F

import pytest

from minireg.tools.quiz.topics import questions

from ..support import ROOT, exact_fit

TOPICS = """shapes design count fourier linear cost scores gradient step normal singular z-score
degree overfitting line leverage noise errors units t-test anova f-test omitted logs dummies
interaction collinearity weights bias ridge lasso alpha minibatch""".split()  # noqa: SIM905


def numbers(pattern, text):
    return [F(word) for word in re.split(r",\s", re.search(pattern, text, re.S)[1])]


def table(text):
    rows = [line.split() for line in text.splitlines() if re.fullmatch(r" {4}[-\d. ]+", line)]
    return [[F(cell) for cell in column] for column in zip(*rows)]


def choices(text):
    return dict(re.findall(r"^\((.)\) (.*)", text, re.M))


def errors(X, y, b):
    return [sum(u * v for u, v in zip(x, b)) - target for x, target in zip(X, y)]


def slopes(X, y, b):
    return [sum(e * v for e, v in zip(errors(X, y, b), column)) / len(y) for column in zip(*X)]


def descent(topic, text):
    *inputs, y = table(text)
    X, b = [[1, *x] for x in zip(*inputs)], numbers(r"b = \((.*?)\)", text)
    if topic == "minibatch":
        first = int(re.search(r"rows\s(\d)", text)[1]) - 1
        X, y = X[first : first + 3], y[first : first + 3]
    g, J = slopes(X, y, b), sum(e * e for e in errors(X, y, b)) / 6
    factors = {None: 1, "2/m": 2, "left out the 1/m": 3, "flipped": -1}
    if topic == "cost":
        return {None: [J], "MSE": [2 * J], "1/m": [3 * J]}
    if topic == "gradient":
        return {why: [k * slope for slope in g] for why, k in factors.items()}
    (alpha,) = numbers(r"alpha = (0\.\d)", text)
    lam = numbers(r"lambda = (\d)", text)[0] if topic == "ridge" else 0

    def stepped(b, k=1, lam=lam, free=0):
        g = slopes(X, y, b)
        return [v - alpha * (k * g[j] + (0 if j == free else lam * v)) for j, v in enumerate(b)]

    in_turn = list(b)
    for j in range(len(b)):
        in_turn[j] = stepped(in_turn)[j]
    found = {why: stepped(b, k) for why, k in factors.items()} | {"before": in_turn}
    if lam:
        found |= {"left out the penalty": stepped(b, lam=0), "b0 too": stepped(b, free=None)}
    return found


def part_two(topic, text):
    """The right answer to a problem on Part II."""
    given = [F(word) for word in re.findall(r"(?<![\w^/])-?\d+(?:\.\d+)?(?:/\d+)?", text)]
    if topic in ("line", "errors"):
        x, y = (list(map(int, column)) for column in table(text))
        slope, intercept = statistics.linear_regression(x, y)
        r = statistics.correlation(x, y)
        t = r * math.sqrt(2 / (1 - r * r + 1e-15))
        SSE = sum((intercept + slope * u - v) ** 2 for u, v in zip(x, y))
        error = math.sqrt(SSE / 2 / (3 * statistics.variance(x)))
        return [intercept, slope, r] if topic == "line" else [error, t]
    if topic == "leverage":
        return [exact_fit([[1, x] for x in given], [0, 0, 0, 1])[1][3], 2]
    if topic == "noise":
        D, SSE, m = given
        return [SSE / m, SSE / (m - D - 1)]
    if topic == "collinearity":
        return [1 / (1 - given[0] ** 2), (1 - given[0] ** 2) ** -0.5]
    if topic == "weights":
        y, sigma = table(text)
        return exact_fit([[1 / s] for s in sigma], [v / s for v, s in zip(y, sigma)])[0]
    if topic == "dummies":
        return [given[0], given[1] - given[0], given[2] - given[0]]
    if topic == "bias":
        *guesses, truth, noise = given
        total = statistics.mean((g - truth) ** 2 for g in guesses) + noise
        return [(statistics.mean(guesses) - truth) ** 2, statistics.pvariance(guesses), total]
    b, lam = numbers(r"b = \((.*?)\)", text), given[-1]  # the lasso, by trying every whole number
    return [min(range(-9, 10), key=lambda w: (w - v) ** 2 / 2 + lam * abs(w)) for v in b]


def refitted(text, given):
    """Make six points that have the figures given, change them as told, and fit them again."""
    _, b0, b1, se, r2, *k = given
    x = [-1, -1, 0, 0, 1, 1]  # Sxx = 4 and SSE = 16 se^2
    y = [b0 + b1 * u + 2 * se * r for u, r in zip(x, [1, -1, 0, 0, 1, -1])]
    assert statistics.correlation(x, y) ** 2 == pytest.approx(r2)

    def figures(x, y):
        b, fitted = exact_fit([[1, u] for u in x], y)
        SSE, m = sum((u - v) ** 2 for u, v in zip(y, fitted)), len(y)
        error = math.sqrt(SSE / (m - 2) / (m * statistics.pvariance(x)))
        return [*b, error, 1 - SSE / (m * statistics.pvariance(y))]

    if "twice" in text:
        return {None: figures(2 * x, 2 * y), "changes too": figures(x, y)}
    if "added" in text:
        shifts = {None: k[0], "loses": -k[0]}
        return {why: figures([u + shift for u in x], y) for why, shift in shifts.items()}
    if "every x" in text:
        factors = {None: k[0], "divides": 1 / k[0]}
        return {why: figures([u * factor for u in x], y) for why, factor in factors.items()}
    return {None: figures(x, [v * k[0] for v in y])}


def interpreted(topic, text):
    given = [F(word) for word in re.findall(r"(?<![\w^])-?\d+(?:\.\d+)?", text)]
    if topic == "units":
        return refitted(text, given)
    if topic == "t-test":
        m, b, se, claim, _, limit = given
        assert float(limit) == {7: 2.571, 10: 2.306, 12: 2.228, 22: 2.086}[m]  # Student's table
        inside = b - limit * se <= claim <= b + limit * se
        return {None: [(b - claim) / se, not inside], "t is right": [(b - claim) / se, inside]}
    if topic == "anova":
        D, SST, SSE, m = given
        r2, spare = 1 - SSE / SST, m - D - 1
        f = r2 / (1 - r2) * spare / D
        MSR, MSE = r2 * SST / D, SSE / spare
        return {None: [MSR, MSE, f], "not p": [MSR * D / (D + 1), MSE, f * D / (D + 1)]}
    if topic == "f-test":
        m, before, added, after = given
        f = (before / after - 1) * (m - 2 - added)
        return {None: [f / added], "terms added": [f]}
    if topic == "omitted":
        b0, b1, b2, drift = given
        rows = [(u, drift * u + wobble) for u, wobble in zip(range(3), (1, -2, 1))]
        slope = exact_fit([[1, u] for u, _ in rows], [b0 + b1 * u + b2 * v for u, v in rows])[0][1]
        return {None: [b1, slope], "no longer held": [b1, b1]}
    if topic == "logs":
        b0, b1, b2, _ = given
        y, *moved = (math.exp(b0 + b1 * u) * v**b2 for u, v in ((3, 5), (4, 5), (3, 5.05)))
        rises = [100 * (new / y - 1) for new in moved]
        return {None: rises, "small b1": [100 * b1, b2]}
    b0, b1, b2, b3, _, _, x = given
    A, B, further = (b0 + b1 * u + b2 * d + b3 * d * u for u, d in ((x, 0), (x, 1), (x + 1, 1)))
    return {None: [further - B, B - A], "only at x = 0": [further - B, b2]}


def worked(topic, text):
    """The right answer under None, and wrong ones under a phrase of their diagnosis."""
    if topic in ("cost", "gradient", "step", "ridge", "minibatch"):
        return descent(topic, text)
    if topic in (
        "line",
        "errors",
        "leverage",
        "noise",
        "collinearity",
        "weights",
        "dummies",
        "bias",
        "lasso",
    ):
        return {None: part_two(topic, text)}
    if topic in ("units", "t-test", "anova", "f-test", "omitted", "logs", "interaction"):
        return interpreted(topic, " ".join(text.split()))
    if topic == "normal":
        *inputs, y = table(text)
        origin = exact_fit(list(zip(*inputs)), y)[0]
        return {
            None: exact_fit([[1, *x] for x in zip(*inputs)], y)[0],
            "column of ones": [0, *origin],
        }
    if topic == "scores":
        y, y_hat = table(text)
        error = sum((u - v) ** 2 for u, v in zip(y, y_hat)) / 4
        share = error / statistics.pvariance(y)
        return {None: [error, 1 - share], "is J": [error / 2, 1 - share], "1 minus": [error, share]}
    return modelled(topic, text)


def modelled(topic, text):
    if topic == "design":
        rows = [[1, u, v, u * u, u * v, v * v] for u, v in zip(*table(text))]
        kept = {None: range(6), "ones": range(1, 6), "cross": (0, 1, 2, 3, 5)}
        return {why: [row[j] for row in rows for j in js] for why, js in kept.items()}
    if topic == "count":
        M, D = map(int, re.findall(r"\d+", text))
        count = sum(
            sum(powers) <= M for powers in itertools.product(range(M + 1), repeat=min(D, 5))
        )
        count = count if D <= 5 else math.comb(D + M, M)
        return {None: [count], "cross": [1 + D * M], "ones": [count - 1]}
    if topic == "fourier":
        angle = math.tau * numbers(r"x = (\d+)", text)[0] / numbers(r"period\s(\d+)", text)[0]
        waves = [f(k * angle) for k in (1, 2) for f in (math.sin, math.cos)]
        return {None: [1, *waves], "ones": waves}
    if topic == "shapes":
        m, D = map(int, re.findall(r"\d+", text)[:2])
        name = re.search(r"then\sof\s(.*?),", text)[1]
        return {
            why: [m, p, *{"X^T X": (p, p), "X^T y": (p, 1), "X b": (m, 1)}[name]]
            for why, p in ((None, D + 1), ("ones", D))
        }
    if topic == "z-score":
        old, new = ([int(v) for v in s.split(",")] for s in re.findall(r"\((.*?)\)", text))
        (x,) = numbers(r"x = (\d+)", text)
        sets = {None: old, "new rows' statistics": new}
        return {why: [(x - statistics.mean(s)) / statistics.stdev(s)] for why, s in sets.items()}
    if topic == "degree":
        degrees, training, validation = table(text)
        columns = {None: validation, "training error": training}
        return {why: [min(zip(errors, degrees))[1]] for why, errors in columns.items()}
    return chosen(topic, text, choices(text))


def chosen(topic, text, offered):
    def those(test):
        return {letter for letter, choice in offered.items() if test(choice)}

    if topic == "overfitting":
        noise, t, v = map(float, re.findall(r"\d+\.\d+", text))
        return {None: {"a" if t > 2 * noise else "b" if v > 2 * noise else "c"}}
    if topic == "alpha":
        x = numbers(r"x = \((.*?)\)", text)
        mu = statistics.mean(u * u for u in x)
        return {None: those(lambda a: F(a) * mu > 2), "not m/mu": those(lambda a: F(a) * mu > 1)}
    if topic == "singular":
        x = numbers(r"x1 = \((.*?)\)", text)

        def collinear(choice):
            v = numbers(r"\((.*)\)", choice)
            return (x[1] - x[0]) * (v[2] - v[0]) == (x[2] - x[0]) * (v[1] - v[0])

        multiple = those(lambda c: len({v / u for u, v in zip(x, numbers(r"\((.*)\)", c))}) == 1)
        return {None: those(collinear), "column of ones": multiple}

    def additive(choice):
        formula = choice.partition("=")[2].replace("^", "**")
        u, v, both = (
            eval(formula, {**vars(math), "x": 1.3, "b0": b0, "b1": b1, "b2": b2})
            for b0, b1, b2 in ((1, 2, 3), (2, 1, 4), (3, 3, 7))
        )
        return math.isclose(u + v, both)

    return {None: those(additive)}


def typed(answer, places=2):
    if isinstance(answer, set):
        return " ".join(answer) or "none"
    return ", ".join(f"{float(value):.{places}f}" for value in answer)


@pytest.fixture
def sit(minireg, monkeypatch):
    """Sit a quiz, typing a line for each problem. Each comes back as (question, reply)."""

    def run(topic, seed, *lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines)))
        out = minireg("quiz", "--topic", topic, "--seed", seed, "--count", len(lines)).out
        problems = re.split(r"=== Problem .* ===\n\n", out.split("\ntopic  ")[0])[1:]
        return [problem.split("\n> ", 1) for problem in problems]

    run.skipping = lambda topic, count, seed=0: run(topic, seed, *["?"] * count)
    run.reply = lambda topic, seed, *lines: run(topic, seed, *lines)[-1][1].strip()
    return run


def shown(reply):
    return re.search(r"^Answer: (.*)", reply, re.M)[1]


def mark_a_paper(sit, topic, count):
    """It is sat with the answers that it shows, then with ours, then with each wrong one."""
    paper = sit.skipping(topic, count)
    assert len(paper) == count and all((ask + reply).isascii() for ask, reply in paper)
    tries = [
        [(None, shown(reply)), *((why, typed(v)) for why, v in worked(topic, ask).items())]
        for ask, reply in paper
    ]
    for sitting in itertools.zip_longest(*tries, fillvalue=("Skipped", "?")):
        replies = sit(topic, 0, *[text for _, text in sitting])
        for (phrase, _), (ask, reply) in zip(sitting, replies, strict=True):
            verdict = " ".join(reply.split("\n\n")[0].split())
            assert verdict == "Right." if phrase is None else phrase in verdict, ask


@pytest.mark.parametrize("topic", TOPICS)
def test_answers_and_diagnoses(sit, topic):
    mark_a_paper(sit, topic, 2)


@pytest.mark.sweep
@pytest.mark.parametrize("topic", TOPICS)
def test_answers_and_diagnoses_on_a_long_paper(sit, topic):
    mark_a_paper(sit, topic, 8 if topic in ("degree", "errors") else 25)  # those are slow to set


LINE = "normal", 1  # its first answer is b = (109/26, 23/26)


def test_the_line_that_answers_are_typed_for(sit):
    ((ask, _),) = sit(*LINE, "?")
    assert worked("normal", ask)[None] == [F(109, 26), F(23, 26)]


@pytest.mark.parametrize(
    "text",
    [
        "109/26 23/26", "4.19,0.885", "(4.19, .88)", "[4.19; 0.8846154]", "109 / 26 and 46/52",
        "b0 = 4.19, b1 = 23/26 = 0.885", "b = (4.19, 0.88).", "b0=419e-2 b1≈0.885",
        "b0 is 4.19 and b1 is 0.88", "y = 4.19 + 0.88x", "b1 0.88 b0 4.19", "[10.9/2.6, 88%]^T",
        "4.20 0.89", "4.1923 0.8845",
        "b1=0.88, b0=4.19", "slope: 0.88 intercept: 109/26", "θ₁ = 0.88; θ₀ = 4.19",
        "0.88, b0=4.19",
    ],
)  # fmt: skip
def test_answers_as_people_type_them(sit, text):
    assert sit.reply(*LINE, text) == "Right."


@pytest.mark.parametrize("last", ["-9/10", "-.9", "−0.90", "b2=-9e-1", "b2 is -0.9", "b2 -0.9"])
def test_a_minus_sign_as_people_type_it(sit, last):
    assert sit.reply("step", 1, "?", f"0.9 0.4 {last}") == "Right."


def test_shapes_and_roots(sit):
    assert sit.reply("shapes", 0, "63x3, 3 by 1") == "Right."
    assert sit.reply("fourier", 0, "1 sqrt(2)/2, √2/2 1 0") == "Right."  # at 9/8 of a turn
    assert sit.reply("fourier", 0, "1 sqrt(2)/2, -√2/2 1 0").startswith("Not quite.")


@pytest.mark.parametrize("text", ["4.19 0.90", "4.21 0.88", "4 1", "4.19 22/25", "b1=4.19 b0=0.88"])
def test_near_misses_are_wrong(sit, text):
    assert sit.reply(*LINE, text).startswith("Not quite.")


@pytest.mark.parametrize("text", ["4.19", "4,19 0,88", "4.2 0.9", "what", "1/0 2", "1e999999999 1"])
def test_an_unclear_answer_is_asked_for_again(sit, text):
    assert re.match(r".*(number|decimals).* Try again", sit.reply(*LINE, text))


def test_choices_by_letter_or_by_text(sit):
    """At x = ±3, descent diverges above 2/9: at (b) 0.3 and (c) 0.6."""
    for text in ("b c", "CB", "(b) and (c)", "0.3, 0.6"):
        assert sit.reply("alpha", 1, text) == "Right."
    assert all(sit.reply("alpha", 1, text).startswith("Not quite.") for text in ("all", "none"))
    assert "letters from a to e" in sit.reply("alpha", 1, "why")
    assert sit.reply("overfitting", 0, "Overfitting") == "Right."


def test_a_sitting(minireg, sit, monkeypatch, tmp_path):
    first, second = (worked("step", ask) for ask, _ in sit.skipping("step", 2, seed=3))
    lines = ["", "eh", typed(first[None]), typed(second["before"])]
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines)))
    result = minireg("quiz", "--seed", 3, "--topic", "step")
    assert result.code == 0 and not list(tmp_path.iterdir())
    assert re.search(
        r"Try again.*Right\..*before computing b1.*b1 <- .*section 4", result.out, re.S
    )
    assert result.out.split()[-4:] == ["step", "1/2", "total", "1/2"]


def test_a_sheet_is_the_same_for_the_same_seed(minireg):
    one, again, other = (minireg("quiz", "--sheet", "--seed", seed).out for seed in (1, 1, 2))
    assert one == again != other
    paper, solutions = one.split("\n# Solutions\n")
    assert paper.count("## Problem") == solutions.count("## Solution") == 10


def test_topics(minireg):
    assert "Did you mean ridge?" in minireg("quiz", "--topic", "rigde").refusal
    headings = (ROOT / "walkthrough.md").read_text("utf-8").splitlines()
    listed = dict(re.findall(r"(\S+) +(\d.*\S)", minireg("quiz", "--topic", "list").out))
    assert list(listed) == TOPICS
    assert all(f"### {section}" in headings for section in listed.values())
    assert minireg("read", 4).out.startswith("4. Gradient descent\n")


def test_a_quiz_keeps_to_its_part(minireg, monkeypatch):
    for part, taught in ((1, {1, 2, 3, 4, 6, 7, 8}), (2, set(range(10, 24)))):
        listed = minireg("quiz", "--part", part, "--topic", "list").out
        assert set(map(int, re.findall(r"(\d+)\. ", listed))) == taught
        monkeypatch.setattr("sys.stdin", io.StringIO("?\n" * 20))
        for flags in ([], ["--sheet"]):
            out = minireg("quiz", "--part", part, "--seed", 1, "--count", 19, *flags).out
            assert set(map(int, re.findall(r"minireg read (\d+)", out))) == taught
    assert "is in part 2" in minireg("quiz", "--part", 1, "--topic", "anova").refusal
    assert "anova" not in minireg("quiz", "--part", 1, "--topic", "anov").refusal
    assert minireg("quiz", "--part", 2, "--topic", "anova", "--sheet", "--count", 1).code == 0


def test_conclusions_and_percentages_as_people_type_them(sit):
    said = {
        True: ["yes", "Reject H0", "yes, reject the null"],
        False: ["no", "no, do not reject", "fail to reject", "can't reject"],
    }
    answers = [worked("t-test", ask)[None] for ask, _ in sit.skipping("t-test", 12)]
    assert {reject for _, reject in answers} == {True, False}
    for conclusion, phrases in said.items():
        for text in phrases:
            paper = sit("t-test", 0, *[f"t = {t}, {text}" for t, _ in answers])
            marks = [reply.startswith("Right.") for _, reply in paper]
            assert marks == [reject == conclusion for _, reject in answers]
    ((ask, _),) = sit.skipping("logs", 1)
    text = "{:.2f}%, {:.2f} per cent".format(*worked("logs", ask)[None])
    assert sit.reply("logs", 0, text) == "Right."


@pytest.mark.parametrize("topic", ["gradient", "step", "ridge", "normal", "errors"])
def test_what_a_solution_prints_is_accepted(sit, topic):
    lines = []
    for _, solution in sit.skipping(topic, 8):
        blocks = [b.strip().splitlines() for b in solution.strip().split("\n\n")]
        results = [b for b in blocks if re.match(r"(dJ/d )?b\d [=<]|se =|t =", b[0])]
        lines.append(", ".join(re.split(" [=<]", b[0])[0] + b[-1] for b in results))
    assert [reply.strip() for _, reply in sit(topic, 0, *lines)] == ["Right."] * 8


def test_a_matrix_may_be_typed_a_row_to_a_line(sit):
    ((_, solution),) = sit.skipping("design", 1, seed=2)
    printed = solution.split("\n\n")[2]
    assert "\n" in printed and sit.reply("design", 2, printed) == "Right."


@pytest.mark.sweep
def test_problems_vary_and_are_clear(sit):
    def answers(topic):
        return [shown(reply).split(", ") for _, reply in sit.skipping(topic, 30)]

    assert set(map(len, answers("step"))) == {2, 3}
    for topic in ("alpha", "linear", "singular"):
        assert not set.intersection(*map(set, answers(topic)))
    for ask, _ in sit.skipping("degree", 15):
        best, second = sorted(table(ask)[2])[:2]
        assert second - best > 0.01


@pytest.mark.parametrize("seed", range(20))
def test_slips_of_sign_and_answers_left_out_are_named(seed):
    t_test, dummies, singular, linear = (
        next(questions(seed, [topic])) for topic in ("t-test", "dummies", "singular", "linear")
    )
    (t, reject), (b0, b1, b2) = t_test.answers[0], dummies.answers[0]
    assert not t or t_test.mark(f"{-t} {int(reject)}")[1]
    assert "signs are flipped" in dummies.mark(f"{b0} {-b1} {-b2}")[1]
    for letter in singular.answers[0] if len(singular.answers[0]) > 1 else ():
        assert singular.mark(" ".join(singular.answers[0] - {letter}))[1]
    assert "polynomials" not in (linear.mark("none")[1] or "")
