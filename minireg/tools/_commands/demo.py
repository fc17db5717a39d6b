"""`minireg demo`: ten noisy points of a sine, and every degree from 0 to 9."""

import math
import random
from argparse import Namespace

from ...model import fit
from ...notation import decimal
from ...selection import Choice, choose_degree
from .._drawing.page import Page, Split, verdict
from .._terminal import aligned, note

SEED, NOISE = 6, 0.25
STORY = f"y = sin(2*pi*x) plus noise of deviation {NOISE}: 10 points to train on, 40 to validate."


def noisy_sine() -> tuple[list[list[float]], list[float], Split, Choice]:
    """X, y, their split, and the errors at each degree."""
    rng = random.Random(SEED)
    X = [[i / 9] for i in range(10)] + [[rng.random()] for _ in range(40)]
    y = [math.sin(2 * math.pi * x) + rng.gauss(0, NOISE) for (x,) in X]
    split = list(range(10)), list(range(10, 50))
    return X, y, split, choose_degree(X, y, splits=[split])


def run(options: Namespace) -> None:
    X, y, split, choice = noisy_sine()
    normal, descent = (fit(X[:10], y[:10], choice.degree, solver=s) for s in ("normal", "gd"))
    if options.html:
        page = Page(X, y, ["x", "y"], {})
        page.add_degrees(choice, split, STORY)
        page.add_descent(descent, split[0])
        page.save(options.html, "Fitting a noisy sine")
        note(f"Wrote {options.html}. Open it in a browser.")

    rows = [["M", "training MSE", "validation MSE", "verdict"]] + [
        [str(M), f"{choice.training[M]:.4f}", f"{error:.4f}", verdict(M, choice.degree)]
        for M, error in choice.validation.items()
    ]
    gap = max(abs(a - b) for a, b in zip(normal.predict(X), descent.predict(X)))
    print(STORY, "", *aligned(rows), "", sep="\n")
    print("Training error only falls: with 10 terms, M = 9 passes through all 10 points.")
    print(f"Validation error falls and then rises. It is least at M = {choice.degree}.\n")
    print(f"normal equations  {normal}\ngradient descent  {descent}")
    print(f"After {descent.steps} steps, their predictions differ by at most {decimal(gap, 1)}.")
