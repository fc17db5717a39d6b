"""Problems on what a fitted model says: its tests, its coefficients and their units."""

import math
from collections.abc import Sequence
from fractions import Fraction
from random import Random

from ...cost import hypothesis
from ...engine import fit
from ...further.testing import nested_f, sums_of_squares
from ...rounding import Number, Vector
from .question import Question, coefficient_labels
from .solving import draw

T_STAR = {5: 2.571, 8: 2.306, 10: 2.228, 20: 2.086}  # at 5%, by the degrees of freedom
NO, MORE_WORDS = r"\b(no|(\w+ ?n[o']t|not|fail to) reject)", r"\b(,? (?!t\b)[a-z']+0?)*"
CHANGES = {
    "{} is added to every x": "The line moves right, so b0 loses b1 times the shift.",
    "every x is multiplied by {}": "Multiplying x divides b1 and its standard error.",
    "every y is multiplied by {}": "Multiplying y multiplies b0, as well as b1 and its error.",
    "every row is entered twice": "Copies leave b, and double SSE and Sxx. But m - p goes from 4 "
    "to 10, so se^2 is 4/10 of what it was: a false gain, as copies are not independent.",
}


def t_test(rng: Random, q: Question) -> None:
    (spare, limit), claim = rng.choice(list(T_STAR.items())), rng.choice([0, 0, 1, 2])
    b, se = draw(rng, -9, 9, 1)[0], Fraction(rng.randint(3, 8), 2)
    q.ask.text(
        f"A line on {spare + 2} rows has `b1 = {b}`, with `se = {q.ask.number(se)}`. Test whether "
        f"the true slope is {claim}, at the 5% level, where the critical value is {limit}. Give "
        "`t`, and say whether you reject that: yes or no."
    )
    t = (b - claim) / se
    reject = abs(t) > limit
    verdict = f"The size of t is within {limit}, so the slope may be {claim}. That is not proof."
    if reject:
        verdict = f"The size of t is beyond {limit}, so reject: the slope differs from {claim}."
    q.solution.maths("t", f"= ({b} - {claim})/{q.ask.number(se)}", t)
    q.solution.text(verdict)
    q.answers, q.labels = [[t, reject]], [r"\bt$"]
    q.words = {NO + MORE_WORDS: "0", r"\b(yes|reject)" + MORE_WORDS: "1"}
    q.slip(f"Your t is right. {verdict}", [t, not reject])
    q.slip("You divided by the variance, se^2.", [t / se, abs(t / se) > limit], rare=True)
    q.slip("Subtract the claimed slope.", [b / se, abs(b / se) > limit], rare=True)
    q.slip("The sign is flipped: t is (b1 - claim)/se.", [-t, reject], rare=True)
    added = (b + claim) / se
    q.slip("Subtract the claimed slope. You added it.", [added, abs(added) > limit], rare=True)


def _experiment(rng: Random) -> tuple[Sequence[Vector], Vector, int, int]:
    """X, y, m and p. The columns are perpendicular, and every sum of squares comes out whole."""
    m, p = rng.choice([8, 16]), rng.randint(4, 5)
    X = [[(-1) ** (i & j).bit_count() for j in range(p)] for i in range(m)]
    return X, [4 * Fraction(x[1] + rng.randint(0, 3)) for x in X], m, p


def anova(rng: Random, q: Question) -> None:
    X, y, m, p = _experiment(rng)
    SSR, SSE, SST = sums_of_squares(X, y)
    if not SSE:
        return
    q.ask.text(
        f"A fit with {p - 1} inputs and an intercept has `SST = {SST}` and `SSE = {SSE}` on {m} "
        "rows. From its ANOVA table, give the regression's mean square, the residual one, and `F`."
    )

    def table(explained: Number, used: int, spare: int) -> Vector:
        return [explained / used, SSE / spare, explained / used / (SSE / spare)]

    MSR, MSE, F = right = table(SSR, p - 1, m - p)
    q.solution.maths("MSR", f"= (SST - SSE)/(p - 1) = {SSR}/{p - 1}", MSR)
    q.solution.maths("s^2", f"= SSE/(m - p) = {SSE}/{m - p}", MSE)
    q.solution.maths("F", "= MSR/s^2", F)
    q.answers, q.labels = [right], ["msr|regression", r"mse|residual|s\^?2", r"\bf$"]
    q.slip("The regression has p - 1 degrees of freedom, not p.", table(SSR, p, m - p))
    q.slip("The residuals have m - p, and p counts the intercept.", table(SSR, p - 1, m - p + 1))
    q.slip("The regression explains SST - SSE, not all of SST.", table(SST, p - 1, m - p))


def f_test(rng: Random, q: Question) -> None:
    X, y, m, p = _experiment(rng)
    line, added = [x[:2] for x in X], p - 2
    before, after = sums_of_squares(line, y)[1], sums_of_squares(X, y)[1]
    if not after:
        return
    q.ask.text(
        f"On {m} rows, a line with an intercept has `SSE = {before}`. With {added} more terms, "
        f"`SSE = {after}`. Give the `F` that tests whether those terms are needed."
    )
    F = nested_f(line, X, y)
    q.solution.text("Set the fall in `SSE` for each added term against the larger model's `s^2`.")
    numbers = f"= (({before} - {after})/{added}) / ({after}/({m} - {p}))"
    q.solution.maths("F", numbers, F)
    q.answers = [[F]]
    q.slip("Divide the fall in SSE by the number of terms added.", [F * added])
    q.slip("The noise comes from the larger model's SSE.", [F * after / before])
    q.slip("The degrees of freedom, m - p, are the larger model's.", [F * (m - 2) / (m - p)])


def omitted(rng: Random, q: Question) -> None:
    b0, b1, b2, drift = *draw(rng, 2, 9, 3), rng.choice([-3, -2, 2, 3])
    q.ask.text(
        f"A fit gives `y_hat = {b0} + {b1}*x1 + {b2}*x2`. On the same rows, the line of `x2` on "
        f"`x1` has slope {drift}. Give the change in `y_hat` for one more `x1` with `x2` held "
        "still, and then the slope of `y` on `x1` if `x2` is left out of the fit."
    )
    alone = hypothesis([1, drift], [b1, b2])
    q.solution.text(f"With `x2` held still it is `b1 = {b1}`. Left out, `x2` moves with `x1`:")
    q.solution.maths(f"{b1} + {b2}*{q.solution.factor(drift)}", f"= {alone}")
    q.answers = [[b1, alone]]
    q.slip("Left out, x2 is no longer held still, and x1 takes its credit.", [b1, b1])
    q.slip("The second is only the bias. Add it to b1.", [b1, alone - b1])
    q.slip("Held still, x2 adds nothing: that is what b1 means.", [alone, alone])


def logs(rng: Random, q: Question) -> None:
    b1, b2 = rng.randint(1, 7) / 10, rng.randint(2, 9) / 10
    q.ask.text(
        f"In natural logarithms, a fit gives `log y = 2 + {b1}*x1 + {b2}*log x2`. By exactly what "
        "percentage does `y` rise for one more `x1`? And by about what percentage for 1% more `x2`?"
    )
    rise = 100 * math.expm1(b1)
    q.solution.text(f"One more `x1` multiplies `y` by `exp({b1})`, which adds {rise:.2f}%.")
    q.solution.text(f"1% more `x2` multiplies it by 1.01 to the power {b2}: about {b2}% more.")
    q.answers, q.words = [[rise, b2]], {"%|per ?cent": ""}
    q.slip("100*b1 is near only for a small b1. Take 100*(exp(b1) - 1).", [100 * b1, b2])
    q.slip("exp(b1) is the factor. The rise is 1 less.", [100 + rise, b2])
    q.slip("With logarithms on both sides, b2 is a percentage already.", [rise, 100 * b2])


def interaction(rng: Random, q: Question) -> None:
    b0, b1, b2, b3 = draw(rng, 2, 9, 4)
    x = rng.randint(2, 6)
    q.ask.text(
        f"A fit gives `y_hat = {b0} + {b1}*x + {b2}*z + {b3}*z*x`, where `z` is 1 in group B and 0 "
        f"in group A. Give the slope in group B, and how far B lies above A at `x = {x}`."
    )
    slope, gap = b1 + b3, hypothesis([1, x], [b2, b3])
    q.solution.text(f"At `z = 1` the slope is `{b1} + {b3} = {slope}`.")
    q.solution.text(f"The terms with `z` make the gap: `{b2} + {b3}*{x} = {gap}`.")
    q.answers, q.labels = [[slope, gap]], ["slope", "gap"]
    q.slip("The coefficient of z*x is the difference between the slopes.", [b3, gap])
    q.slip("The coefficient of x is the slope in the baseline, A.", [b1, gap])
    q.slip("The coefficient of z is the gap only at x = 0.", [slope, b2])


def units(rng: Random, q: Question) -> None:
    b0, se, k = draw(rng, 2, 9, 3)
    t = Fraction(rng.choice([1, 2, 4, 6]))
    b1, r2 = t * se, t * t / (t * t + 4)  # on 6 rows, t settles R^2
    outcomes: list[tuple[Vector, Vector]] = [  # for each of CHANGES, right and wrong
        ([b0 - k * b1, b1, se], [b0 + k * b1, b1, se]),
        ([b0, b1 / k, se / k], [b0, k * b1, k * se]),
        ([k * b0, k * b1, k * se], [b0, k * b1, k * se]),
        ([b0, b1, se * math.sqrt(4 / 10)], [b0, b1, se / math.sqrt(2)]),
    ]
    (change, rule), (right, wrong) = rng.choice(list(zip(CHANGES.items(), outcomes)))
    q.ask.text(
        f"A line on 6 rows has `b0 = {b0}`, `b1 = {b1}`, `se = {se}` for the slope, and `R^2 = "
        f"{q.ask.number(r2)}`. Then {change.format(k)}. Give those four numbers for the new fit."
    )
    q.solution.text(f"{rule} `R^2` is a ratio of sums that change alike, so it stays.")
    q.answers, q.labels = [[*right, r2]], [*coefficient_labels(2), "se|error", r"r\^?2"]
    q.slip(rule, [*wrong, r2])
    q.slip("The standard error changes too.", [*right[:2], se, r2], rare=True)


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
    flipped = "The signs are flipped: a dummy is its level's mean less the baseline's."
    q.slip(flipped, [A, A - B, A - C], rare=True)
