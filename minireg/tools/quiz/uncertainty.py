"""Problems on what exams add to the lessons."""

import math
from fractions import Fraction
from random import Random

from ..._engine.model import fit
from ..._engine.scores import sse
from ...cost import mse
from ...further.bias import bias_and_variance
from ...further.lasso import shrink
from ...further.line import correlation, means_and_sums
from ...further.line import line as best_line
from ...further.standard_errors import inverse
from ..check import mistakes
from ..explain.steps import products, show_line, show_step, squares
from .question import Question, coefficient_labels
from .solving import COST, draw, points


def line(rng: Random, q: Question) -> None:
    q.inputs = 1
    problem = points(rng, q)
    x, y = problem.X.T[1], problem.y
    if sum(x) % 3 or sum(y) % 3:
        return
    q.ask.text("From the means, `Sxx` and `Sxy`, give `b0`, `b1` and the correlation `r`.")
    show_line(q.solution, x, y)
    (x_mean, y_mean, *_), (b0, b1), r = means_and_sums(x, y), best_line(x, y), correlation(x, y)
    q.answers, q.labels = [[b0, b1, r]], [*coefficient_labels(2), r"\br$"]
    q.slip("That is r^2. r is its root, with the sign of the slope.", [b0, b1, r * r])
    q.slip("You fitted x on y. The slope divides by Sxx, not Syy.", [*best_line(y, x), r])
    q.slip("b0 subtracts b1 times the mean of x.", [y_mean + b1 * x_mean, b1, r])


def leverage(rng: Random, q: Question) -> None:
    x = sorted(draw(rng, 0, 7, 4))
    mean, _, Sxx, _, _ = means_and_sums(x, x)
    if mean % 1:
        return
    q.ask.text(
        f"A line with an intercept is fitted at `x = {q.ask.vector(x)}`. Give the leverage `h` of "
        "the last point, and then the sum of all four leverages."
    )
    far = (x[-1] - mean) ** 2 / Sxx
    h = Fraction(1, 4) + far
    q.solution.maths("h", "= 1/m + (x - x_bar)^2/Sxx", f"= 1/4 + ({x[-1]} - {mean})^2/{Sxx}", h)
    q.solution.text("The leverages add up to the number of terms, `p = 2`.")
    q.answers, q.labels = [[h, 2]], [r"\bh$|leverage", "sum|p$"]
    q.slip("You left out the 1/m, which the intercept brings.", [far, 2])
    q.slip("The sum is p, and the intercept counts as a term.", [h, 1])
    q.slip("The sum is the number of terms, not of rows.", [h, 4])


def noise(rng: Random, q: Question) -> None:
    m, D, SSE = rng.randint(8, 14), rng.randint(2, 4), Fraction(rng.randint(20, 90))
    q.ask.text(
        f"A fit with {D} inputs and an intercept has `SSE = {SSE}` on {m} rows. With normal noise, "
        "give the maximum-likelihood estimate of its variance, and then the unbiased one."
    )
    likely, unbiased = SSE / m, SSE / (m - D - 1)
    q.solution.maths("SSE/m", f"= {SSE}/{m}", likely)
    q.solution.maths("SSE/(m - p)", f"= {SSE}/({m} - {D + 1})", unbiased)
    q.answers, q.labels = [[likely, unbiased]], ["ml|likelihood", r"unbiased|s\^?2"]
    q.slip("p counts the intercept too.", [likely, SSE / (m - D)])
    q.slip("m - 1 is for a mean alone. Each term uses up a row.", [likely, SSE / (m - 1)])
    q.slip("They are swapped: likelihood divides by m.", [unbiased, likely])


def errors(rng: Random, q: Question) -> None:
    q.inputs = 1
    problem = points(rng, q, m=4)
    model, system = fit(problem.rows, problem.y), problem.system
    SSE, C = sse(system, model.coefficients), inverse(system.A)[1][1]
    slope, summary = model.coefficients[1], model.summary()
    if not SSE or SSE % 1:
        return
    q.ask.text(
        f"The best line has `b1 = {q.ask.number(slope)}` and `SSE = {SSE}`. Give the standard "
        "error of `b1`, and its `t`."
    )
    se = summary.standard_errors[1]
    q.solution.maths("s^2", f"= SSE/(m - p) = {SSE}/2")
    numbers = f"sqrt({q.solution.factor(SSE / 2)} / {q.solution.factor(1 / C)})"
    q.solution.maths("se", f"= sqrt(s^2/Sxx) = {numbers}", se)
    q.solution.maths("t", "= b1/se", slope / se)
    q.answers, q.labels = [[se, slope / se]], ["se|error", r"\bt$"]
    by_4, by_3 = math.sqrt(SSE / 4 * C), math.sqrt(SSE / 3 * C)
    q.slip("You divided SSE by m. It has m - p degrees of freedom.", [by_4, slope / by_4])
    q.slip("You divided SSE by m - 1. A line uses up two rows.", [by_3, slope / by_3])
    q.slip("That is the variance. The standard error is its root.", [se * se, slope / (se * se)])


def collinearity(rng: Random, q: Question) -> None:
    r = Fraction(rng.choice([50, 60, 70, 75, 80, 90, 95]), 100) * rng.choice([1, -1])
    q.ask.text(
        f"Two inputs have correlation `r = {q.ask.number(r)}`. Give the variance inflation factor, "
        "and how many times as large it makes each slope's standard error."
    )
    vif = 1 / (1 - r * r)
    q.solution.maths("VIF", f"= 1/(1 - {q.solution.factor(r)}^2)", vif)
    q.solution.maths("sqrt(VIF)", math.sqrt(vif))
    q.answers = [[vif, math.sqrt(vif)]]
    q.slip("The factor has r^2, not r.", [1 / (1 - abs(r)), math.sqrt(1 / (1 - abs(r)))])
    q.slip("The factor is for the variance. An error grows by its root.", [vif, vif])


def weights(rng: Random, q: Question) -> None:
    y, sigma = draw(rng, 1, 9, 3), [Fraction(rng.randint(1, 3)) for _ in range(3)]
    q.ask.table(["y", "sigma"], zip(y, sigma))
    q.ask.text("Fit the constant `y_hat = b0` to these values with their error bars. Give `b0`.")

    def mean(power: int) -> list[Fraction]:
        return fit(y, y, 0, sample_weight=[s**power for s in sigma]).coefficients  # type: ignore[return-value]

    w = [1 / s**2 for s in sigma]
    q.solution.maths("w", f"= 1/sigma^2 = {q.solution.vector(w)}")
    numbers = f"= ({products(q.solution, w, y)}) / {q.solution.factor(sum(w))}"
    q.solution.maths("b0", "= sum w*y / sum w", numbers, mean(-2)[0])
    q.answers = [mean(-2)]
    q.slip("You weighed by 1/sigma. The weight is 1/sigma^2.", mean(-1))
    q.slip("You left out the weights.", mean(0))
    q.slip("A large error bar means a small weight.", mean(2))


def dummies(rng: Random, q: Question) -> None:
    A, B, C = draw(rng, 2, 20, 3)
    q.ask.text(
        f"Groups A, B and C have mean `y` of {A}, {B} and {C}. The model has an intercept and "
        "dummy variables, with A as the baseline. Give all of its coefficients."
    )
    b = fit([[0, 0], [1, 0], [0, 1]], [A, B, C]).coefficients
    q.solution.text("The intercept is the baseline's mean, and each dummy adds the difference.")
    q.solution.maths("b", f"= ({A}, {B} - {A}, {C} - {A})", b)
    q.answers, q.labels = [b], coefficient_labels(3)
    q.slip("Those are the means. A dummy gives the difference from the baseline.", [A, B, C])
    q.slip("Each level is measured against the baseline, not the one before.", [A, B - A, C - B])
    q.slip("A has no dummy: with it, the dummies would add up to the ones.", [A, 0, B - A, C - A])


def bias(rng: Random, q: Question) -> None:
    guesses, truth, noise = draw(rng, 1, 9, 4), Fraction(rng.randint(2, 8)), rng.randint(1, 3)
    (mean,), bias2, var = bias_and_variance(guesses, [truth])
    if mean % 1:
        return
    q.ask.text(
        f"Four equally likely samples give the predictions `{q.ask.vector(guesses)}` at one `x`, "
        f"where the true mean is {truth} and the noise has variance {noise}. Give the squared "
        "bias, the variance, and the expected squared error on a new `y`."
    )
    total, spread = bias2 + var + noise, squares(q.solution, [g - mean for g in guesses])
    q.solution.text(f"The mean is {mean}, so the squared bias is `({mean} - {truth})^2 = {bias2}`.")
    q.solution.text(f"The variance is `({spread})/4 {q.solution.result(var)}`.")
    q.solution.text(f"With the noise, they add up to `{q.solution.number(total)}`.")
    q.answers, q.labels = [[bias2, var, total]], ["bias", "var", "error|total|mse"]
    error, gap = mse(guesses, [truth] * 4), abs(mean - truth)
    q.slip("You left out the noise, which no model removes.", [bias2, var, total - noise])
    q.slip("Variance is about the mean prediction, not the truth.", [bias2, error, total + bias2])
    q.slip("The samples are equally likely, so divide by 4.", [bias2, var * 4 / 3, total + var / 3])
    q.slip("You did not square the bias.", [gap, var, gap + var + noise])


def lasso(rng: Random, q: Question) -> None:
    b, lam = draw(rng, -6, 6, 2), Fraction(rng.randint(2, 4))
    q.ask.text(
        f"Two inputs have `X^T X/m = I`, and least squares gives `b = {q.ask.vector(b)}`. The "
        f"lasso adds `lambda * sum |b_j|` to {COST}, with `lambda = {lam}`. Give its `b`."
    )
    shrunk = [shrink(value, lam) for value in b]
    q.answers, q.labels = [shrunk], [r"\D1$", r"\D2$"]
    q.solution.text(f"Each coefficient moves {lam} towards zero, and stops if it gets there.")
    q.solution.maths("b", shrunk)
    q.slip("That is ridge, which divides. The lasso subtracts.", [v / (1 + lam) for v in b])
    q.slip("A coefficient stops at zero.", [v - lam if v > 0 else v + lam for v in b])
    q.slip("Those that survive are shrunk too.", [v if abs(v) > lam else 0 for v in b])


def minibatch(rng: Random, q: Question) -> None:
    q.inputs, first, alpha = 1, rng.randint(0, 2), Fraction(1, 10)
    problem, b = points(rng, q, m=5), draw(rng, 1, 3, 2)
    q.ask.text(
        f"With {COST}, take one step of minibatch descent from `b = {q.ask.vector(b)}` at "
        f"`alpha = 0.1`, on rows {first + 1} to {first + 3}. Give the new `b0` and `b1`."
    )
    part = problem.part(range(first, first + 3))
    q.solution.text("Work on the batch alone, so `m = 3`.")
    show_step(q.solution, part, b, alpha)
    q.slip("You used every row, not only the batch.", problem.step(b, alpha))
    q.slip("You divided by 5. Here m is the size of the batch.", part.step(b, alpha * 3 / 5))
    q.add(mistakes.STEP, part.X, part.y, b, alpha)
