"""A whole fit, worked as it would be in an exam: raw inputs, in fractions."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from .. import scaling
from .._checks import amount, input_names, whole
from .._door import Table
from .._portable import Data, Number, Rows, Vector
from ..blocks import sum_rows
from ..cost import residuals
from ..descent import safe_alpha
from ..design import Design
from ..elimination import SingularError
from ..features import Fourier, product
from ..matrix import Matrix
from ..model import Model, fit
from ..notation import term_names
from ..system import System
from ._study.document import Document
from ._study.working import show_cost, show_scores, show_solve, show_step

MAX_TERMS = 60
MOST_STEPS = 5  # that are written out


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
) -> str:
    """The working, as text or Markdown. The options are those of `fit`, except for these.

    steps     2 if left out
    z_scores  "sample" or "population", to scale the inputs first

    >>> print(explain([1, 2, 3], [2, 4, 7]).splitlines()[-1].strip())
    = 75/76 ~ 0.986842
    """
    if not (features is None or isinstance(features, Fourier)):
        raise ValueError("explain takes polynomial or Fourier features. Pass your own as X.")
    if solver != "gd" and (solver, alpha, steps) != ("normal", None, None):
        raise ValueError("solver must be 'normal', or 'gd' with or without alpha and steps.")
    if z_scores not in (None, "sample", "population") or (z_scores and features):
        raise ValueError("z-scores are 'sample' or 'population', and never go with Fourier terms.")
    table = Table(X, y, names)
    inputs, y = [_exact(column) for column in table.inputs], _exact(table.y)
    m, ridge = len(y), amount(ridge, "ridge", Fraction, zero=True)

    doc, symbols = Document(markdown), input_names(None, len(inputs))
    doc.heading("The model")
    for symbol, name in zip(symbols, table.names):
        if name != symbol:
            doc.text(f"`{symbol}` is {{}}.", name)
    if z_scores:
        inputs = _show_z_scores(doc, inputs, symbols, z_scores)
        symbols = [symbol.replace("x", "z") for symbol in symbols]
    waves = _OnPaper(features.harmonics, features.period) if features else None
    design = Design(
        symbols, degree, features=waves, intercept=intercept, scale=False, indicators=indicators
    )
    if len(design.monomials) > MAX_TERMS:
        raise ValueError(f"explain takes up to {MAX_TERMS} terms. Use a lower degree, or fit.")
    doc.fractions = doc.fractions and not features
    factors = [design.factors(x, "") for x in zip(*inputs)]
    design_matrix = Matrix([Fraction(product(x, t)) for t in design.monomials] for x in factors)
    _show_design(doc, design, design_matrix, y)

    system = System(design, sum_rows(design, Table(zip(*inputs), y)), ridge)
    problem: dict[str, Any] = {"X": list(zip(*inputs)), "y": y, "degree": degree, "ridge": ridge}
    problem.update(features=features, intercept=intercept, indicators=indicators, names=symbols)
    if solver == "gd":
        alpha = safe_alpha(system.A, m) if alpha is None else amount(alpha, "alpha", Fraction)
        steps = 2 if steps is None else whole(steps, "steps")
        b = _show_descent(doc, design, design_matrix, problem, alpha, steps)
    else:
        b = _show_normal(doc, system, problem)

    if b is not None:
        y_hat = (design_matrix @ Matrix.column(b)).flat()
        doc.heading("Predictions and residuals")
        doc.code(Model(system, b).equation(target="y_hat"))
        values = [y, y_hat, residuals(y, y_hat)]
        rows = [["..." if i is None else doc.number(v[i]) for v in values] for i in doc.shown(m)]
        doc.table(["y", "y_hat", "y - y_hat"], rows)
        doc.heading("How good the fit is")
        show_cost(doc, design_matrix, y, b, ridge, intercept)
        show_scores(doc, y, y_hat)
    if doc.shortened:
        doc.text("Long lists are shortened with dots. Every row and term is in the arithmetic.")
    return str(doc)


def _exact(column: Vector) -> list[Number]:
    """As Fractions. 0.1 means 1/10, as it does on paper."""
    return [Fraction(str(value) if isinstance(value, float) else value) for value in column]


class _OnPaper(Fourier):
    """Waves to 12 places, so that sin(pi) is 0."""

    def waves(self, x: Number) -> list[Number]:
        return _exact([round(value, 12) for value in super().waves(x)])


def _show_z_scores(
    doc: Document, inputs: Rows, symbols: Sequence[str], kind: str
) -> list[list[Number]]:
    scaler = scaling.z_scores(zip(*inputs), kind == "sample")
    doc.fractions = all(isinstance(spread, Fraction) for spread in scaler.spreads)
    divisor = "m - 1" if kind == "sample" else "m"
    doc.text(f"Take z-scores with the {kind} deviation, whose variance divides by `{divisor}`.")
    for x, mean, spread in zip(symbols, scaler.centres, scaler.spreads):
        numbers = f"({x} - {doc.factor(mean)}) / {doc.factor(spread)}"
        doc.maths(x.replace("x", "z"), f"= ({x} - mean) / deviation = {numbers}")
    scaler.spreads = list(map(Fraction, scaler.spreads))  # dependent columns then stay dependent
    return scaler.columns(inputs)


def _show_design(doc: Document, design: Design, X: Matrix, y: Vector) -> None:
    (m, p), first = X.shape, not design.intercept
    psi = term_names(design, design.intercept)
    terms = [f"b{j}" if term == "1" else f"b{j}*{term}" for j, term in enumerate(psi, first)]
    doc.maths("psi", f"= ({', '.join(doc.cut(psi))})")
    doc.maths("y_hat", "= " + " + ".join(doc.cut(terms)))
    doc.text(f"Each row of `X` is `psi` of one point. `X` is {m} by {p}, and `y` is {m} by 1.")
    doc.matrix("X", X.rows)
    doc.matrix("y", Matrix.column(y).rows)


def _show_normal(doc: Document, system: System, problem: dict[str, Any]) -> Vector | None:
    design, A, c, m, ridge = system.design, system.A, system.c, system.m, system.ridge
    p = len(A)
    doc.heading("The normal equations")
    doc.text(f"Solve `X^T X b = X^T y`, where `X^T X` is {p} by {p} and `X^T y` is {p} by 1.")
    doc.matrix("X^T X", System(design, system.sums).A)
    doc.matrix("X^T y", Matrix.column(c).rows)
    if ridge:
        spared = ", except for the intercept" * design.intercept
        doc.text(f"Ridge adds `m*lambda = {doc.number(m * ridge)}` down the diagonal{spared}.")
    reason = ""
    try:
        fit(**problem)
    except ValueError as refusal:
        if not (isinstance(refusal, SingularError) or p > m):
            raise
        reason = str(refusal)
    dust = 1e-9 * m if reason and design.fourier and not ridge else 0  # sines are rounded
    b = show_solve(doc, A, c, not design.intercept, dust)
    if b is None:
        doc.text("{}", reason)
    return b


def _show_descent(
    doc: Document, design: Design, X: Matrix, problem: dict[str, Any], alpha: Number, steps: int
) -> Vector | None:
    y, ridge, b = problem["y"], problem["ridge"], [0 * alpha] * X.shape[1]
    terms = term_names(design, design.intercept)
    doc.heading("Gradient descent")
    penalty = f", `lambda = {doc.number(ridge)}`" * bool(ridge)
    doc.text(
        f"Start at `b = 0`, with `m = {len(y)}`{penalty} and `alpha = {doc.number(alpha)}`. "
        "Every update in a step uses the predictions from before that step."
    )
    J = show_cost(doc, X, y, b, ridge, design.intercept)
    for step in range(1, (steps if steps <= MOST_STEPS else 2) + 1):
        doc.heading(f"Step {step}")
        b = show_step(doc, X, y, b, alpha, ridge, terms, design.intercept)
        before, J = J, show_cost(doc, X, y, b, ridge, design.intercept)
        if before < J:
            doc.text("`J` rose, so descent diverges. Use a smaller `alpha`, or z-scores.")
    if steps <= MOST_STEPS:
        return b

    doc.heading(f"Steps 3 to {steps}")
    doc.text("These go the same way, so they are taken in floats and not written out.")
    doc.fractions, problem = False, {**problem, "y": list(map(float, y))}
    try:
        b = fit(**problem, solver="gd", scale=False, alpha=alpha, steps=steps).coefficients
    except ValueError as refusal:
        doc.text("{}", str(refusal))
        return None
    doc.maths("b", f"~ {doc.vector(b)}")
    return list(map(Fraction, b))
