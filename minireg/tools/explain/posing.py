"""From the arguments of `explain` to the problem as it stands on paper."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain
from typing import Any, NamedTuple

from ... import scaling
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
)
from ...features import product
from ...matrix import Matrix
from ...rounding import Number, Vector, fractions
from .document import Document
from .problem import PaperWaves, Problem, as_fractions, symbols_for

MAX_TERMS = 60  # the working is in fractions, and would be slow with more
Columns = list[list[Number]]  # of inputs: a value for each row, and then for any point to predict


class Posed(NamedTuple):
    """`inputs` are as they were given, by symbol. `points` are scaled as the rows are, by place."""

    problem: Problem
    definitions: Document
    inputs: dict[str, list[Number]]
    points: dict[int, Vector]
    table: Table
    labels: Sequence[str]


def pose(asked: Namespace) -> Posed:
    X, y, degree = asked.X, asked.y, asked.degree
    if X is None:
        y = vector(y, "y")
        X, degree = [0] * len(y), 0
    table = Table(X, y, asked.names, None, None)
    points = [] if asked.at is None else _points(asked.at, table.names)
    inputs = [as_fractions(x + [point[j] for point in points]) for j, x in enumerate(table.inputs)]
    m, labels, intercept, indicators = table.m, table.names, asked.intercept, asked.indicators
    if asked.design:
        intercept = len(inputs) > 1 and set(inputs[0][:m]) == {1}
        if intercept:
            if set(inputs[0]) != {1}:
                raise ValueError("The first column of X is ones. To predict, start the row with 1.")
            inputs, indicators = inputs[1:], ()
            labels = input_names(None, len(inputs)) if asked.names is None else labels[1:]

    doc, symbols = Document(asked.markdown), symbols_for(labels)
    doc.follow(chain(as_fractions(table.y), *(x[:m] for x in inputs)))
    raw = dict(zip(symbols, inputs))
    if legend := {symbol: name for symbol, name in zip(symbols, labels) if name != symbol}:
        doc.text(" ".join(f"`{symbol}` is {{}}." for symbol in legend), *legend.values())
    waves = asked.features and PaperWaves(asked.features.harmonics, asked.features.period)
    options: Any = {"features": waves, "intercept": intercept, "scale": False}
    terms = Design(symbols, degree, indicators=indicators, **options)
    if len(terms.monomials) > MAX_TERMS:
        raise ValueError(f"explain takes up to {MAX_TERMS} terms. Use a lower degree, or fit.")
    if asked.scale_terms and any(terms.monomials):
        inputs = [[product(x, t) for x in zip(*inputs)] for t in terms.monomials if t]
        symbols, degree, indicators = [t for t in terms.terms() if t != "1"], 1, ()
    if asked.z_scores or asked.scale_terms:
        inputs, symbols = _show_z_scores(doc, inputs, m, symbols, asked.z_scores or "sample")
        terms = Design(symbols, degree, indicators=indicators, **options)
    doc.fractions = doc.fractions and not waves
    rows = list(zip(*inputs))
    problem = _problem(asked, terms, rows[:m], table.y)
    return Posed(problem, doc, raw, dict(enumerate(rows[m:], m)), table, labels)


def _problem(asked: Namespace, terms: Design, rows: Sequence[Vector], y: Sequence[Real]) -> Problem:
    given = {"sample_weight": asked.sample_weight, "sigma": asked.sigma}
    weighting: Any = {k: vector(v, k) for k, v in given.items() if v is not None}
    spare = asked.ones == "spare" if asked.ones else None
    problem = Problem(terms, rows, y, asked.ridge, asked.cost, spare, **weighting)
    if asked.ones and problem.ones is None:
        raise ValueError(f"X has no column of ones to {asked.ones}. Add one, or drop that option.")
    return problem


def check_columns(asked: Namespace, posed: Posed) -> None:
    """Taken as exact, Celsius and Fahrenheit in floats would give an answer that means nothing."""
    problem, table = posed.problem, posed.table
    if asked.X is None or table.exact:
        return
    rows = list(zip(*table.inputs[-len(posed.labels) :]))  # without any column of ones
    model: Any = {"features": asked.features, "intercept": problem.design.intercept}
    model |= {"names": posed.labels, "ridge": problem.our_ridge, **problem.weighting}
    try:
        fit(
            rows,
            table.y,
            asked.degree,
            indicators=() if asked.design else asked.indicators,
            **model,
        )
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
