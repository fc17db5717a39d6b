"""Validation on a small table, fold by fold: each fit, and how far it misses."""

from typing import Any

from ..._engine.checks import input_names
from ..._engine.design import Design
from ..._engine.prediction import Model
from ..._engine.selection import Choice, Folds
from ..._engine.validation import solve_in_fold
from ..._portable import Number, Rows, Vector
from ...cost import hypothesis
from ...matrix import dot
from .document import Document
from .problem import PaperWaves, Problem, symbols_for
from .sections import show_equation
from .steps import squares

MOST_ROWS, MOST_TERMS = 20, 10


def show_folds(
    doc: Document, X: Rows, y: Vector, splits: Folds, choice: Choice, **options: Any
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
    misses: dict[int, Number] = {}  # by row
    for k, (rest, held) in enumerate(sorted(splits, key=lambda split: split[1]), 1):
        system = problem.part(rest).system
        model = Model(system, solve_in_fold(system, range(len(symbols)), lambda: None))
        doc.text(f"Fold {k}. Solve the normal equations without the rows below, and predict them:")
        show_equation(doc, model)
        y_hat = {i: hypothesis(problem.X[i], model.coefficients) for i in held}
        misses |= {i: problem.y[i] - y_hat[i] for i in held}
        rows = [[i + 1, problem.y[i], y_hat[i], misses[i]] for i in held]
        doc.table(["Row", "y", "y_hat", "y - y_hat"], rows)
    weights = problem.weights and [problem.weights[i] for i in misses]
    shares, errors = weights or [1] * len(misses), list(misses.values())
    numbers = f"= ({squares(doc, errors, weights)}) / {doc.factor(sum(shares))}"
    doc.text("The validation error pools the misses:")
    doc.maths("MSE", numbers, dot(shares, [r * r for r in errors]) / sum(shares))
