"""`minireg demo`: ten noisy points of a sine, and every degree from 0 to 9."""

import math
import random
from argparse import Namespace
from functools import cache

from ..cost import mse
from ..engine import Choice, Model, choose_degree, decimal, fit
from ..further.bias import bias_and_variance
from .drawing.charts import Sample, spaced
from .drawing.page import Page, paragraph, slider
from .drawing.refits import SHOWN, Refits, both_charts
from .drawing.saving import check_replaceable
from .drawing.sliders import Sliders, verdict
from .terminal import aligned, note, working

SEED, NOISE, SAMPLES = 6, 0.25, 100
STORY = f"y = sin(2*pi*x) plus noise of deviation {NOISE}: 10 points to train on, 40 to validate."
WHY = """Training error only falls: with 10 terms, M = 9 passes through all 10 points.
Validation error falls and then rises. It is least at M = {}."""
TERMS = (
    "The MSE is the mean of the squared misses. Validation takes it on the 40 that were not fitted."
)
FITS = (
    "So that one is chosen. A lower degree underfits: it is too stiff to follow the sine. A much "
    "higher one overfits: it follows the noise of the 10, and so misses new points."
)
HUGE = "The coefficients are huge, up to {:,.0f} in x. That is a sign of overfitting."
RIDGE = (
    "Ridge adds a penalty to the cost: λ/2 times the sum of the squared coefficients, but for the "
    "intercept. That keeps them small, and so keeps the curve smooth. A little λ removes much "
    "variance for little bias. Too much flattens the curve."
)
TRAINING, VALIDATION = list(range(10)), list(range(10, 50))
POINTS, GRID = spaced(0, 1, 9), spaced(0, 1, 60)
TRUTH = [math.sin(2 * math.pi * x) for x in GRID]
POWERS = list(range(-9, 1))  # of ten, for λ


def _noisy(rng: random.Random, xs: list[float]) -> list[float]:
    return [math.sin(2 * math.pi * x) + rng.gauss(0, NOISE) for x in xs]


def noisy_sine() -> tuple[list[list[float]], list[float], Choice]:
    """X, y, and the errors at each degree."""
    rng = random.Random(SEED)
    xs = POINTS + [rng.random() for _ in VALIDATION]
    y = _noisy(rng, xs)
    return [[x] for x in xs], y, choose_degree(xs, y, splits=[(TRAINING, VALIDATION)])


@cache
def refitted(M: int, ridge: float = 0) -> Refits:
    """Every setting meets the same fresh samples, at the same ten x."""
    rng = random.Random(SEED + 1)
    samples = [_noisy(rng, POINTS) for _ in range(SAMPLES)]
    curves = [fit(POINTS, y, M, ridge=ridge).predict(GRID) for y in samples]
    noise = mse(_noisy(rng, GRID * SAMPLES), TRUTH * SAMPLES)
    return Refits(curves, *bias_and_variance(curves, TRUTH), noise)


def run(options: Namespace) -> None:
    if options.html:
        check_replaceable(options.html)
    X, y, choice = noisy_sine()
    normal, descent = (fit(X[:10], y[:10], choice.degree, solver=s) for s in ("normal", "gd"))
    with working("Refitting"):
        rows = [["M", "training MSE", "validation MSE", "bias^2", "variance", "verdict"]]
        for M, error in choice.validation.items():
            figures = choice.training[M], error, refitted(M).bias, refitted(M).variance
            rows.append([str(M), *(f"{figure:.4f}" for figure in figures), verdict(M, choice)])
        if options.html:
            _page(X, y, choice, descent).save(options.html, "Fitting a noisy sine")
            note(f"Wrote {options.html}. Open it in a browser.")

    gap = max(abs(a - b) for a, b in zip(normal.predict(X), descent.predict(X)))
    print(STORY, "", *aligned(rows), "", sep="\n")
    print(WHY.format(choice.degree))
    print(f"Refitted to {SAMPLES} fresh samples, a higher M has less bias but more variance.\n")
    print(f"normal equations  {normal}\ngradient descent  {descent}")
    print(f"After {descent.steps} steps, their predictions differ by at most {decimal(gap, 1)}.")


def _page(X: list[list[float]], y: list[float], choice: Choice, descent: Model) -> Page:
    page, best, sample = Page(), choice.degree, Sample(X, y, ["x", "y"])
    models = {M: fit(X[:10], y[:10], M) for M in map(int, choice.validation)}
    story = paragraph(f"{STORY} The curve and the equation are fitted to the 10. {TERMS}")
    sliders = Sliders(sample, descent, ["x"], "y", len(VALIDATION))
    largest = max(abs(b_j) for b_j in models[9].coefficients)
    sliders.remarks[models[9]] = paragraph(HUGE.format(largest))
    parts = sliders.candidates(choice, models, best)
    page.add(
        "degrees", "Choosing the degree", story, paragraph(f"{WHY.format(best)} {FITS}"), *parts
    )

    refits = [refitted(M) for M in models]
    page.add(
        "bias",
        "Bias and variance",
        paragraph(
            f"Each degree is refitted to {SAMPLES} fresh samples, of which {SHOWN} are drawn. Bias "
            "is how far their mean is from the sine. Variance is how far they stray from that mean."
        ),
        slider("Degree M", [(f"M = {M}", str(each)) for M, each in zip(models, refits)], best),
        both_charts("degree M", list(models), refits, GRID, TRUTH, best),
    )

    refits = [refitted(9, 10.0**k) for k in POWERS]
    readings = [(f"λ = {10.0**k:g}", str(each)) for k, each in zip(POWERS, refits)]
    page.add(
        "ridge",
        "Taming M = 9 with ridge",
        paragraph(RIDGE),
        slider("Ridge λ", readings, 0),
        both_charts("log₁₀ λ", POWERS, refits, GRID, TRUTH, 0),
    )
    training = Sliders(Sample(X[:10], y[:10], sample.names), descent, ["x"], "y")
    page.add("descent", "Gradient descent", *training.descent(descent))
    return page
