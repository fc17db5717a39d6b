"""A whole fit, worked as it would be in an exam: raw inputs, in fractions."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from ... import scaling
from ...cost import hypothesis
from ...engine import (
    Data,
    Design,
    NoUniqueFit,
    Real,
    Refusal,
    Table,
    as_list,
    fit,
    input_names,
    vector,
    whole,
)
from ...features import Fourier, product
from ...matrix import Matrix
from ...rounding import Number, fractions
from ..rules import QUESTION, check
from ..terminal import counted
from . import sections
from .descent import show_descent
from .document import Document, Markdown
from .problem import PaperWaves, Problem, as_fractions, symbols_for

MAX_TERMS = 60
Columns = list[list[Number]]  # of inputs: a value for each row, and then for any point to predict


def explain(
    X: Data | None,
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
    start: Data | None = None,
    at: Data | None = None,
    design: bool = False,
    cost: str = "half-mean",
    scale_terms: bool = False,
    stats: bool = False,
    level: float = 0.95,
    sample_weight: Data | None = None,
    sigma: Data | None = None,
    ones: str | None = None,
    batch: int | None = None,
) -> str:
    """The answer and its working, as text or Markdown. The options are `fit`'s, except for these.

    X            None fits a constant
    steps        2 if left out; 0 gives the cost at `start`
    batch        take each step on so many rows, in their own order
    z_scores     "sample" or "population", to scale the inputs first
    scale_terms  take the z-scores of the terms, after the powers
    design       the columns given are already X
    cost         "half-mean", "mean", "half-sum" or "sum" of the squared errors; ridge adds
                 λ·Σb² to it, or half that to a half
    ones         "charge" or "spare": what ridge does to the column of ones, which is otherwise
                 spared only if it stands first
    at           a row of inputs to predict at, or several
    stats        work out the standard errors, with intervals at `level`, and the ANOVA table

    >>> print(explain([1, 2, 3], [2, 4, 7]).splitlines()[-1].strip())
    = 75/76 ~ 0.986842
    """
    asked = Namespace(**locals())
    asked.given = {name for name, value in vars(asked).items() if value is not None}
    check(asked, QUESTION)
    if X is None:
        y = vector(y, "y")
        X, degree = [0] * len(y), 0
    table = Table(X, y, names, None, None)
    points = [] if at is None else _points(at, table.names)
    inputs = [as_fractions(x + [point[j] for point in points]) for j, x in enumerate(table.inputs)]
    m, labels = table.m, table.names
    if design:
        intercept = len(inputs) > 1 and set(inputs[0][:m]) == {1}
        if intercept:
            if set(inputs[0]) != {1}:
                raise ValueError("The first column of X is ones. To predict, start the row with 1.")
            inputs, indicators = inputs[1:], ()
            labels = input_names(None, len(inputs)) if names is None else labels[1:]

    doc, symbols = Document(markdown), symbols_for(labels)
    raw = dict(zip(symbols, inputs))
    doc.heading("The model")
    legend = {symbol: name for symbol, name in zip(symbols, labels) if name != symbol}
    if legend:
        doc.text(" ".join(f"`{symbol}` is {{}}." for symbol in legend), *legend.values())
    waves = PaperWaves(features.harmonics, features.period) if features else None
    options: Any = {"features": waves, "intercept": intercept, "scale": False}
    terms = Design(symbols, degree, indicators=indicators, **options)
    if len(terms.monomials) > MAX_TERMS:
        raise ValueError(f"explain takes up to {MAX_TERMS} terms. Use a lower degree, or fit.")
    model: Any = {"degree": degree, "features": features, "intercept": intercept}
    model |= {"indicators": indicators, "names": labels}
    if scale_terms and any(terms.monomials):
        inputs = [[product(x, t) for x in zip(*inputs)] for t in terms.monomials if t]
        symbols, degree, indicators = [t for t in terms.terms() if t != "1"], 1, ()
    if z_scores or scale_terms:
        inputs, symbols = _show_z_scores(doc, inputs, m, symbols, z_scores or "sample")
        terms = Design(symbols, degree, indicators=indicators, **options)
    doc.fractions, definitions = doc.fractions and not features, doc.blocks[1:]

    given = {"sample_weight": sample_weight, "sigma": sigma}
    weighting: Any = {k: vector(v, k) for k, v in given.items() if v is not None}
    rows, spare = list(zip(*inputs)), ones == "spare" if ones else None
    problem = Problem(terms, rows[:m], table.y, ridge, cost, spare, **weighting)
    if ones and problem.ones is None:
        raise ValueError(f"X has no column of ones to {ones}. Add one, or drop that option.")
    sections.show_design(doc, problem)
    if solver == "gd":
        steps = 2 if steps is None else whole(steps, "steps")
        b = show_descent(doc, problem, start, alpha, steps, batch)
    else:
        b = sections.show_normal(doc, problem)
    if b is not None and solver == "normal" and not table.exact:
        _check_columns(table.inputs[design and intercept :], table.y, model, problem)

    if b is not None:
        sections.show_fit(doc, problem, b)
        summary = sections.refit(problem).summary(level) if stats else None
        if summary:
            sections.show_statistics(doc, problem, summary)
            sections.show_anova(doc, problem, summary)
        if points:
            doc.heading("The predictions" if points[1:] else "The prediction")
        for i in range(m, len(rows)):
            doc.text(f"At {_place(doc, raw, i)}:")
            sections.show_prediction(doc, problem, b, rows[i])
            if summary:
                sections.show_intervals(doc, summary, rows[i])

    working, doc.blocks = doc.blocks, []  # the answer is known last, but is read first
    doc.heading("The answer")
    if b is None:
        fault = "Descent fails" if solver == "gd" else "`X^T X` is singular, so no one `b` is best"
        doc.text(f"{fault}. The working shows why, and stops there.")
    else:
        if steps is not None:
            taken = counted(steps, "step")
            doc.text(f"After {taken} of descent:" if steps else "At the given `b`:")
        sections.show_answer(doc, problem, b)
        for warning in doc.warnings:
            doc.text(warning)
        doc.blocks += definitions
        for i in range(m, len(rows)):
            y_hat = doc.result(hypothesis(problem.terms_at(rows[i]), b))
            doc.text(f"At {_place(doc, raw, i)}: `y_hat {y_hat}`.{_beyond(doc, problem, raw, i)}")
    doc.blocks += working
    if doc.shortened:
        doc.text("Long lists are shortened with dots. Every row and term is in the arithmetic.")
    return Markdown(doc) if markdown else str(doc)


def _check_columns(inputs: Any, y: Data, model: Any, problem: Problem) -> None:
    """Taken as exact, Celsius and Fahrenheit in floats would give an answer that means nothing."""
    try:
        fit(list(zip(*inputs)), y, ridge=problem.our_ridge, **model, **problem.weighting)
    except Refusal as refusal:
        if isinstance(refusal, NoUniqueFit):
            raise


def _points(at: Data, names: Sequence[str]) -> list[list[Real]]:
    """A flat list is one point, or with one input, a point for each value."""
    at = list(at) if isinstance(at, Iterator) else at
    try:
        flat = vector(at, "at")
        points = [[x] for x in flat] if len(names) == 1 else [flat]
    except ValueError:
        points = [vector(row, "at") for row in as_list(at, "at")]
    if set(map(len, points)) != {len(names)}:
        raise ValueError(f"To predict, give a value for each of {', '.join(names)}.")
    return points


def _place(doc: Document, inputs: dict[str, list[Number]], i: int) -> str:
    return ", ".join(f"`{x} = {doc.number(column[i])}`" for x, column in inputs.items())


def _beyond(doc: Document, problem: Problem, inputs: dict[str, list[Number]], i: int) -> str:
    """A warning, if point i is outside the range of the rows that count."""
    used = [k for k, weight in enumerate(problem.weights or [1] * len(problem.y)) if weight]
    spans = []
    for x, column in inputs.items():
        low, high = (end(column[k] for k in used) for end in (min, max))
        if not low <= column[i] <= high:
            spans.append(f"`{x}` only from `{doc.number(low)}` to `{doc.number(high)}`")
    return f" This extrapolates: the data have {', and '.join(spans)}." if spans else ""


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
    exact = scaling.Scaler(scaler.centres, fractions(scaler.spreads))  # dependent columns stay so
    return Matrix(exact(zip(*inputs))).T.rows, scaled
