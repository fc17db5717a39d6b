"""Validation on a small table, fold by fold: each fit, and how far it misses."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import chain
from typing import Any

from ...cost import hypothesis
from ...elimination import solve
from ...engine import Choice, Design, Folds, input_names
from ...matrix import dot
from ...rounding import Number, SingularError, Vector
from .document import Document
from .problem import PaperWaves, Problem, symbols_for
from .sections import show_equation
from .steps import squares

MOST_ROWS, MOST_TERMS = 20, 10  # more would be no exercise to follow by hand


def _solve(problem: Problem) -> list[Number]:
    """b. A term that these rows cannot tell from the earlier ones is left out, with a b of 0."""
    A, c = problem.A, problem.sums[1]
    b: dict[int, Number] = {}
    for k in range(len(c)):
        kept = [*b, k]
        with suppress(SingularError):
            b = dict(
                zip(kept, solve([[A[i][j] for j in kept] for i in kept], [c[i] for i in kept]))
            )
    return [b.get(k, Fraction(0)) for k in range(len(c))]


def show_folds(
    doc: Document, X: Sequence[Vector], y: Vector, splits: Folds, choice: Choice, **options: Any
) -> None:
    """The chosen model's folds. `options` are those that `choose_degree` was given."""
    symbols = symbols_for(input_names(options.pop("names", None), len(X[0])))
    weighting = {k: options.pop(k, None) for k in ("sample_weight", "sigma")}
    if waves := options["features"]:
        options["features"], doc.fractions = PaperWaves(waves.harmonics, waves.period), False
    design = Design(symbols, choice.degree, **options)
    if len(y) > MOST_ROWS or len(design.monomials) > MOST_TERMS:
        doc.text(f"Each fold is shown only up to {MOST_ROWS} rows and {MOST_TERMS} terms.")
        return

    problem = Problem(design, X, y, choice.ridge, **weighting)
    doc.follow(chain(problem.y, *problem.rows))
    misses: dict[int, Number] = {}  # by row
    for k, (rest, held) in enumerate(sorted(splits, key=lambda split: split[1]), 1):
        part = problem.part(rest)
        b = _solve(part)
        doc.text(f"Fold {k}. Solve the normal equations without the rows below, and predict them:")
        show_equation(doc, part, b)
        y_hat = {i: hypothesis(problem.X[i], b) for i in held}
        misses |= {i: problem.y[i] - y_hat[i] for i in held}
        rows = [[i + 1, problem.y[i], y_hat[i], misses[i]] for i in held]
        doc.table(["Row", "y", "y_hat", "y - y_hat"], rows)
    weights = problem.weights and [problem.weights[i] for i in misses]
    shares, errors = weights or [1] * len(misses), list(misses.values())
    numbers = f"= ({squares(doc, errors, weights)}) / {doc.factor(sum(shares))}"
    doc.text("The validation error pools the misses:")
    doc.maths("MSE", numbers, dot(shares, [r * r for r in errors]) / sum(shares))
