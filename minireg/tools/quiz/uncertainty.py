"""Problems on how far a fit can be trusted: noise, standard errors, leverage and bias."""

import math
from fractions import Fraction
from random import Random

from ...cost import mse
from ...engine import fit
from ...further.bias import bias_and_variance
from ...further.line import means_and_sums
from ...further.standard_errors import inverse
from ..explain.steps import squares
from .question import Question
from .solving import draw, points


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
    model = fit(problem.rows, problem.y)
    SSE, C = problem.sse(model.coefficients), inverse(problem.A)[1][1]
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


def bias(rng: Random, q: Question) -> None:
    guesses, truth, noise = draw(rng, 1, 9, 4), Fraction(rng.randint(2, 8)), rng.randint(1, 3)
    (mean,), bias2, var = bias_and_variance([[guess] for guess in guesses], [truth])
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
