"""A whole fit, worked as it would be in an exam: raw inputs, in fractions."""

from argparse import Namespace
from collections.abc import Sequence
from typing import NamedTuple

from ...cost import hypothesis
from ...engine import Data, whole
from ...features import Fourier
from ...rounding import Number, Vector
from ..fit.extrapolation import beyond
from ..rules import QUESTION, check
from ..terminal import counted
from . import sections
from .descent import show_descent
from .document import Document, Markdown
from .posing import Posed, check_columns, pose


class Solution(NamedTuple):
    answer: Document
    working: Document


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
    answer, working = solution(Namespace(**locals()))
    text = f"{answer}\n{working}"
    return Markdown(text) if markdown else text


def solution(asked: Namespace) -> Solution:
    """`asked` has every argument of `explain`."""
    asked.given = {name for name, value in vars(asked).items() if value is not None}
    check(asked, QUESTION)
    posed = pose(asked)
    if asked.solver == "gd":
        asked.steps = 2 if asked.steps is None else whole(asked.steps, "steps")
    working, b = _work(asked, posed)
    answer = _answer(asked, posed, working, b)
    if working.shortened or answer.shortened:
        working.text("Long lists are shortened with dots. Every row and term is in the arithmetic.")
    return Solution(answer, working)


def _work(asked: Namespace, posed: Posed) -> tuple[Document, Vector | None]:
    """The working, and b if there is one."""
    doc, problem = posed.definitions.sequel("The model"), posed.problem
    doc.include(posed.definitions)
    sections.show_design(doc, problem)
    if asked.solver == "gd":
        b = show_descent(doc, problem, asked.start, asked.alpha, asked.steps, asked.batch)
    elif b := sections.show_normal(doc, problem):
        check_columns(asked, posed)
    if b is None:
        return doc, None

    sections.show_fit(doc, problem, b)
    summary = sections.refit(problem).summary(asked.level) if asked.stats else None
    if summary:
        sections.show_statistics(doc, problem, summary)
        sections.show_anova(doc, problem, summary)
    if posed.points:
        doc.heading("The predictions" if len(posed.points) > 1 else "The prediction")
    for i, x in posed.points.items():
        doc.text(f"At {_place(doc, posed, i)}:")
        sections.show_prediction(doc, problem, b, x)
        if summary:
            sections.show_intervals(doc, summary, x)
    return doc, b


def _answer(asked: Namespace, posed: Posed, working: Document, b: Vector | None) -> Document:
    doc, problem = working.sequel("The answer"), posed.problem
    if b is None:
        singular = "`X^T X` is singular, so no one `b` is best"
        fault = "Descent fails" if asked.solver == "gd" else singular
        doc.text(f"{fault}. The working shows why, and stops there.")
        return doc
    if asked.steps is not None:
        taken = counted(asked.steps, "step")
        doc.text(f"After {taken} of descent:" if asked.steps else "At the given `b`:")
    sections.show_answer(doc, problem, b)
    for warning in working.warnings:
        doc.text(warning)
    doc.include(posed.definitions)
    for i, x in posed.points.items():
        y_hat = doc.result(hypothesis(problem.terms_at(x), b))
        doc.text(f"At {_place(doc, posed, i)}: `y_hat {y_hat}`.{_extrapolation(doc, posed, i)}")
    return doc


def _place(doc: Document, posed: Posed, i: int) -> str:
    return ", ".join(f"`{x} = {doc.number(column[i])}`" for x, column in posed.inputs.items())


def _extrapolation(doc: Document, posed: Posed, i: int) -> str:
    """A warning, if point i is outside the range of the rows that count."""
    spans = []
    for x, column in posed.inputs.items():
        fitted = [value for value, weight in zip(column, posed.problem.w) if weight]
        if beyond(fitted, [column[i]]):
            low, high = doc.number(min(fitted)), doc.number(max(fitted))
            spans.append(f"`{x}` only from `{low}` to `{high}`")
    return f" This extrapolates: the data have {', and '.join(spans)}." if spans else ""
