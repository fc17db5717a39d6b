"""Validation on a small table, fold by fold: each fit, and how far it misses."""

from typing import Any

from ..._engine.checks import amount, input_names
from ..._engine.design import Design
from ..._engine.prediction import Model
from ..._engine.selection import Choice, Folds
from ..._engine.validation import solve_in_fold
from ..._portable import Fraction, Rows, Vector
from ...cost import hypothesis
from ...matrix import dot
from .document import Document
from .problem import PaperWaves, Problem, as_fractions, symbols_for
from .stages import show_equation
from .working import squares

MOST_ROWS, MOST_TERMS = 20, 10


def show_folds(
    doc: Document, X: Rows, y: Vector, splits: Folds, choice: Choice, **options: Any
) -> None:
    """The chosen model's folds. `options` are those that `choose_degree` was given."""
    symbols = symbols_for(input_names(options.pop("names", None), len(X[0])))
    weighting: Any = {
        k: as_fractions(options.pop(k)) for k in ("sample_weight", "sigma") if k in options
    }
    if waves := options["features"]:
        options["features"], doc.fractions = PaperWaves(waves.harmonics, waves.period), False
    design, ridge = (
        Design(symbols, choice.degree, **options),
        amount(choice.ridge, "ridge", Fraction, True),
    )
    if len(y) > MOST_ROWS or len(design.monomials) > MOST_TERMS:
        doc.text(f"Each fold is shown only up to {MOST_ROWS} rows and {MOST_TERMS} terms.")
        return

    X, y, misses, weights = list(map(as_fractions, X)), as_fractions(y), [], []
    everything = Problem(design, X, y, **weighting)
    for k, (rest, held) in enumerate(sorted(splits, key=lambda split: split[1]), 1):
        own: Any = {name: [column[i] for i in rest] for name, column in weighting.items()}
        system = Problem(design, [X[i] for i in rest], [y[i] for i in rest], ridge, **own).system
        model = Model(system, solve_in_fold(system, range(len(symbols)), lambda: None))
        doc.text(f"Fold {k}. Solve the normal equations without the rows below, and predict them:")
        show_equation(doc, model)
        rows = []
        for i in held:
            y_hat = hypothesis(everything.X[i], model.coefficients)
            misses.append(y[i] - y_hat)
            weights += everything.weights[i : i + 1]
            rows.append([str(i + 1), *map(doc.number, (y[i], y_hat, misses[-1]))])
        doc.table(["Row", "y", "y_hat", "y - y_hat"], rows)
    shares = weights or [1] * len(misses)
    numbers = f"= ({squares(doc, misses, weights)}) / {doc.factor(sum(shares))}"
    doc.text("The validation error pools the misses:")
    doc.maths("MSE", numbers, doc.result(dot(shares, [r * r for r in misses]) / sum(shares)))
