"""A whole fit, worked as it would be in an exam: raw inputs, in fractions."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from .. import scaling
from .._engine.checks import amount, input_names
from .._engine.design import Design
from .._engine.door import Table, finite_vector
from .._engine.notation import term_names
from .._engine.prediction import Model
from .._portable import Data, Number, Vector, whole
from ..descent import safe_alpha
from ..features import Fourier, product
from ._study import stages
from ._study.document import Document, Markdown
from ._study.problem import COSTS, Problem

MAX_TERMS = 60
Columns = list[list[Number]]  # of inputs: a value for each row, and then for any point to predict


def explain(
    X: Data,
    y: Data,
    degree: int | None = None,
    *,
    features: Fourier | None = None,
    solver: str = "normal",
    intercept: bool = True,
    ridge: Number = 0,
    alpha: Number | None = None,
    steps: int | None = None,
    z_scores: str | None = None,
    names: Sequence[str] | None = None,
    indicators: Sequence[int] = (),
    markdown: bool = False,
    start: Data = None,
    at: Data = None,
    design: bool = False,
    cost: str = "half-mean",
    scale_terms: bool = False,
    stats: bool = False,
    level: float = 0.95,
    sample_weight: Data = None,
    sigma: Data = None,
) -> str:
    """The working, as text or Markdown. The options are those of `fit`, except for these.

    steps        2 if left out; 0 gives the cost at `start`
    z_scores     "sample" or "population", to scale the inputs first
    scale_terms  take the z-scores of the terms, after the powers
    design       the columns given are already X
    cost         "half-mean", "mean", "half-sum" or "sum" of the squared errors; ridge adds
                 λ·Σb² to it, or half that to a half
    at           a row of inputs to predict at
    stats        work out the standard errors, with intervals at `level`

    >>> print(explain([1, 2, 3], [2, 4, 7]).splitlines()[-1].strip())
    = 75/76 ~ 0.986842
    """
    if not (features is None or isinstance(features, Fourier)):
        raise ValueError("explain takes polynomial or Fourier features. Pass your own as X.")
    if solver != "gd" and (solver, alpha, steps, start is None) != ("normal", None, None, True):
        raise ValueError("solver must be 'normal', or 'gd' with any of alpha, steps and start.")
    if z_scores not in (None, "sample", "population") or ((z_scores or scale_terms) and features):
        raise ValueError("z-scores are 'sample' or 'population', and never go with Fourier terms.")
    if cost not in COSTS:
        raise ValueError(f"cost must be one of {', '.join(COSTS)}.")
    if design and (features or degree not in (None, 1)):
        raise ValueError("Columns that are already X take no degree or Fourier terms. Drop those.")
    if stats and solver == "gd":
        raise ValueError("Standard errors are for the least-squares b. Use the normal solver.")
    table, point = Table(X, y, names), [] if at is None else finite_vector(at, "at")
    if at is not None and len(point) != len(table.inputs):
        raise ValueError(f"To predict, give a value for each of {', '.join(table.names)}.")
    inputs = [_exact(column + point[j : j + 1]) for j, column in enumerate(table.inputs)]
    m, labels = table.m, table.names
    if design:
        intercept = len(inputs) > 1 and set(inputs[0]) == {1}
        if intercept:
            inputs, indicators = inputs[1:], ()
            labels = input_names(None, len(inputs)) if names is None else labels[1:]

    doc, symbols = Document(markdown), input_names(None, len(inputs))
    doc.heading("The model")
    for symbol, name in zip(symbols, labels):
        if name != symbol:
            doc.text(f"`{symbol}` is {{}}.", name)
    waves = _OnPaper(features.harmonics, features.period) if features else None
    options: Any = {"features": waves, "intercept": intercept, "scale": False}
    terms = Design(symbols, degree, indicators=indicators, **options)
    if len(terms.monomials) > MAX_TERMS:
        raise ValueError(f"explain takes up to {MAX_TERMS} terms. Use a lower degree, or fit.")
    if scale_terms and any(terms.monomials):
        inputs = [[product(x, t) for x in zip(*inputs)] for t in terms.monomials if t]
        symbols, degree, indicators = [t for t in term_names(terms, intercept) if t != "1"], 1, ()
    if z_scores or scale_terms:
        inputs, symbols = _show_z_scores(doc, inputs, m, symbols, z_scores or "sample")
        terms = Design(symbols, degree, indicators=indicators, **options)
    doc.fractions = doc.fractions and not features

    given = {"sample_weight": sample_weight, "sigma": sigma}
    weighting = {k: _exact(finite_vector(v, k)) for k, v in given.items() if v is not None}
    rows, ridge = list(zip(*inputs)), amount(ridge, "ridge", Fraction, zero=True)
    problem = Problem(terms, rows[:m], _exact(table.y), ridge, cost, **weighting)
    stages.show_design(doc, problem)
    if solver == "gd":
        b = _descend(doc, problem, start, alpha, steps)
    else:
        b = stages.show_normal(doc, problem)

    if b is not None:
        model = Model(problem.system, b)
        stages.show_fit(doc, problem, model)
        summary = model.summary(level) if stats else None
        if summary:
            stages.show_statistics(doc, problem, summary)
        if point:
            doc.heading("The prediction")
            doc.text(f"At `{doc.vector(_exact(point))}`:")
            stages.show_prediction(doc, problem, b, rows[m])
            if summary:
                stages.show_intervals(doc, summary, rows[m])
    if doc.shortened:
        doc.text("Long lists are shortened with dots. Every row and term is in the arithmetic.")
    return Markdown(doc) if markdown else str(doc)


def _descend(doc: Document, problem: Problem, start: Data, alpha: Any, steps: Any) -> Vector | None:
    p = len(problem.terms)
    b = _exact([0] * p if start is None else finite_vector(start, "start"))
    if len(b) != p:
        raise ValueError(f"To start, give one b each for {', '.join(problem.terms)}.")
    if alpha is None:
        alpha = safe_alpha(problem.system.A, problem.m) / problem.times
    steps = 2 if steps is None else whole(steps, "steps")
    return stages.show_descent(doc, problem, b, amount(alpha, "alpha", Fraction), steps)


def _exact(column: Vector) -> list[Number]:
    """As Fractions. 0.1 means 1/10, as it does on paper."""
    return [Fraction(str(value) if isinstance(value, float) else value) for value in column]


class _OnPaper(Fourier):
    """Waves to 12 places, so that sin(pi) is 0."""

    def waves(self, x: Number) -> list[Number]:
        return _exact([round(value, 12) for value in super().waves(x)])


def _show_z_scores(
    doc: Document, inputs: Columns, m: int, symbols: Sequence[str], kind: str
) -> tuple[Columns, list[str]]:
    """The columns scaled by their first m values, and their new symbols."""
    scaler = scaling.z_scores(list(zip(*inputs))[:m], kind == "sample")
    doc.fractions = all(isinstance(spread, Fraction) for spread in scaler.spreads)
    divisor = "m - 1" if kind == "sample" else "m"
    doc.text(f"Take z-scores with the {kind} deviation, whose variance divides by `{divisor}`.")
    scaled = [x.replace("x", "z") for x in input_names(None, len(inputs))]
    for x, z, mean, spread in zip(symbols, scaled, scaler.centres, scaler.spreads):
        numbers = f"({x} - {doc.factor(mean)}) / {doc.factor(spread)}"
        doc.maths(z, f"= ({x} - mean) / deviation = {numbers}")
    scaler.spreads = list(map(Fraction, scaler.spreads))  # dependent columns then stay dependent
    return scaler.columns(inputs), scaled
