"""The lessons' steps, written out as they happen. `explain` and the quiz both use these."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from ...cost import hypothesis, mse, r_squared, residuals
from ...elimination import back_substitute, clear_entry
from ...further.line import correlation, line, means_and_sums
from ...matrix import dot
from ...rounding import Number, Rows, SingularError, Vector
from .document import MOST, Document
from .problem import Problem

MOST_OPERATIONS = 36  # enough for 8 unknowns
SMALL = 3  # equations, which are few enough to show again after every row operation


def products(doc: Document, u: Vector, v: Vector, joint: str = " + ") -> str:
    """u[0]*v[0] + u[1]*v[1] + ..., with the numbers put in."""
    return joint.join(doc.cut(list(zip(u, v)), lambda pair: "*".join(map(doc.factor, pair))))


def squares(doc: Document, values: Vector, weights: Vector = ()) -> str:
    def written(i: int) -> str:
        weight = f"{doc.factor(weights[i])}*" if weights else ""
        return f"{weight}{doc.factor(values[i])}^2"

    return " + ".join(doc.cut(range(len(values)), written))


def show_errors(doc: Document, problem: Problem, b: Vector) -> list[Number]:
    """ŷ − y."""
    y_hat = [hypothesis(x, b) for x in problem.X]
    errors = residuals(y_hat, problem.y)
    doc.maths("y_hat", f"= X b = {doc.vector(y_hat)}")
    doc.maths("y_hat - y", errors)
    return errors


def _in_front(problem: Problem, top: int, bottom: int) -> tuple[str, str]:
    """The factor before a sum, top/(bottom·m) or for a sum top/bottom: in symbols and numbers."""
    if not problem.is_mean:
        return (f"({Fraction(top, bottom)}) * ",) * 2 if top != bottom else ("", "")
    m = bottom * problem.m
    symbols = f"({top}/({bottom}m)) * " if bottom > 1 else f"({top}/m) * "
    return symbols, f"({top}/{m}) * " if m % 1 == 0 else f"({top}/({m})) * "


def show_cost(doc: Document, problem: Problem, b: Vector) -> Number:
    r = residuals([hypothesis(x, b) for x in problem.X], problem.y)
    symbols, numbers = _in_front(problem, 1, 2 if problem.is_half else 1)
    formula = f"= {symbols}sum {'w*' if problem.weights else ''}(y_hat - y)^2"
    numbers = f"= {numbers}({squares(doc, r, problem.weights)})"
    if problem.ridge:
        lam = "({}/2)" if problem.is_half else "{}"
        charged = squares(doc, [v for v, pays in zip(b, problem.charged) if pays]) or 0
        formula += f" + {lam.format('lambda')} * sum b_j^2"
        numbers += f" + {lam.format(doc.factor(problem.ridge))} * ({charged})"
    J = problem.cost(b)
    doc.maths("J", formula, numbers, J)
    return J


def show_step(doc: Document, problem: Problem, b: Vector, alpha: Number) -> list[Number]:
    """Each update three ways: the equation, the numbers put in, the result."""
    errors, new_b = show_errors(doc, problem, b), problem.step(b, alpha)
    error = "w*(y_hat - y)" if problem.weights else "(y_hat - y)"
    if problem.weights:
        errors = [w * e for w, e in zip(problem.weights, errors)]
        doc.maths(error, errors)
    two = 1 if problem.is_half else 2
    symbols, numbers = _in_front(problem, two, 1)
    lam, columns = [two * problem.ridge * pays for pays in problem.charged], problem.X.T
    for j in doc.each(len(b)):
        name, old = f"b{j + problem.first}", f"{doc.number(b[j])} - {doc.factor(alpha)}"
        slope = (b[j] - new_b[j]) / alpha - lam[j] * b[j]
        pull = f" - alpha * {'' if problem.is_half else '2*'}lambda * {name}" if lam[j] else ""
        charge = " - " + " * ".join(map(doc.factor, (alpha, lam[j], b[j]))) if lam[j] else ""
        rule = f"<- {name} - alpha * {symbols}sum {error}*{problem.terms[j]}{pull}"
        put_in = f"= {old} * {numbers}({products(doc, errors, columns[j])}){charge}"
        doc.maths(name, rule, put_in, f"= {old} * {doc.factor(slope)}{charge}", new_b[j])
    return new_b


def _operations(rows: list[list[Number]], exact: bool) -> Iterator[tuple[int, int, Number | None]]:
    """`eliminate`, but where nothing is rounded it swaps only for a zero. A swap has no factor."""
    for k in range(len(rows)):
        pivots = [i for i in range(k, len(rows)) if rows[i][k]]
        if not pivots:
            raise SingularError
        best = pivots[0] if exact else max(pivots, key=lambda i: abs(rows[i][k]))
        if best != k:
            rows[k], rows[best] = rows[best], rows[k]
            yield best, k, None
        for i in range(k + 1, len(rows)):
            if factor := rows[i][k] / rows[k][k]:
                clear_entry(rows, i, k)
                yield i, k, factor


def show_solve(
    doc: Document, A: Rows, c: Vector, first: int = 0, dust: float = 0
) -> list[Number] | None:
    """Elimination, then back substitution. None at a zero pivot. Entries under `dust` are zero."""
    rows, p = [[*row, value] for row, value in zip(A, c)], len(c)
    doc.heading("Elimination")
    doc.text("Put the two sides together, and clear each column below its pivot.")
    doc.matrix("", rows, augmented=True)
    count, singular = 0, False
    try:
        for count, (i, k, factor) in enumerate(_operations(rows, doc.fractions), 1):
            rows[i][:] = [value if abs(value) > dust else 0 * value for value in rows[i]]
            if count > (MOST_OPERATIONS if p <= MOST else MOST):
                continue
            if factor is None:
                why = "the pivot is zero" if doc.fractions else "a large pivot rounds least"
                doc.text(f"`R{k + 1} <-> R{i + 1}`, because {why}.")
            else:
                multiple = f"{'-' if factor > 0 else '+'} {doc.factor(abs(factor))}*R{k + 1}"
                result = f" = {doc.vector(rows[i])}" if p > SMALL else ""
                doc.text(f"`R{i + 1} <- R{i + 1} {multiple}{result}`")
            if p <= SMALL:
                doc.matrix("", rows, augmented=True)
    except SingularError:
        singular = True
    if p > SMALL:
        doc.text(f"After {count} row operations in all:")
        doc.matrix("", rows, augmented=True)
    if singular or dust:
        k = next((k for k in range(p) if not rows[k][k]), p - 1)
        doc.text(
            f"The pivot in column {k + 1} is zero, and no swap can mend it. "
            "So `X^T X` is singular: many different `b` fit equally well."
        )
        return None

    b = back_substitute(rows)
    doc.heading("Back substitution")
    for j in doc.each(p, order=-1):
        known = products(doc, rows[j][j + 1 : -1], b[j + 1 :], " - ")
        top = f"({doc.number(rows[j][-1])} - {known})" if known else doc.factor(rows[j][-1])
        doc.maths(f"b{j + first}", f"= {top} / {doc.factor(rows[j][j])}", b[j])
    return b


def show_scores(doc: Document, y: Vector, y_hat: Vector) -> None:
    r, mean = residuals(y, y_hat), sum(y) / len(y)
    deviations, r2 = residuals(y, [mean] * len(y)), r_squared(y, y_hat)
    SSE, SST = dot(r, r), dot(deviations, deviations)
    doc.maths("SSE", "= sum (y - y_hat)^2", f"= {squares(doc, r)}", SSE)
    doc.maths("MSE", f"= SSE/m = {doc.factor(SSE)} / {len(y)} {doc.result(mse(y, y_hat))}")
    if r2 is None:
        doc.text("`R^2` is undefined, because `y` is constant.")
        return
    formula = f"= sum (y - mean)^2, mean {doc.result(mean)}"
    doc.maths("SST", formula, f"= {squares(doc, deviations)}", SST)
    doc.maths("R^2", f"= 1 - SSE/SST = 1 - {doc.factor(SSE)} / {doc.factor(SST)}", r2)


def show_anova_table(
    doc: Document,
    SSR: Number,
    SSE: Number,
    df_R: Number,
    df_E: Number,
    F: Number | str | None = None,
) -> None:
    """It has a column for F if that is given, even as a blank."""
    rows: list[list[Any]] = [
        ["Source", "SS", "df", "MS", "F"],
        ["Regression", SSR, df_R, SSR / df_R if df_R else "", F],
        ["Residual", SSE, df_E, SSE / df_E if df_E else "", ""],
        ["Total", SSR + SSE, df_R + df_E, "", ""],
    ]
    head, *body = [row[:-1] if F is None else row for row in rows]
    doc.table(head, body)


def show_line(doc: Document, x: Vector, y: Vector) -> None:
    """The line from the means, and r."""
    (x_mean, y_mean, Sxx, Sxy, Syy), (b0, b1) = means_and_sums(x, y), line(x, y)
    dx, dy = residuals(x, [x_mean] * len(x)), residuals(y, [y_mean] * len(y))
    doc.maths("x_bar", f"{doc.result(x_mean)},  y_bar {doc.result(y_mean)}")
    doc.maths("Sxx", "= sum (x - x_bar)^2", f"= {squares(doc, dx)}", Sxx)
    doc.maths("Sxy", "= sum (x - x_bar)*(y - y_bar)", f"= {products(doc, dx, dy)}", Sxy)
    doc.maths("b1", f"= Sxy/Sxx = {doc.factor(Sxy)} / {doc.factor(Sxx)}", b1)
    numbers = f"{doc.number(y_mean)} - {doc.factor(b1)}*{doc.factor(x_mean)}"
    doc.maths("b0", f"= y_bar - b1*x_bar = {numbers}", b0)
    if Syy:
        doc.maths("Syy", "= sum (y - y_bar)^2", f"= {squares(doc, dy)}", Syy)
        numbers = f"{doc.factor(Sxy)} / sqrt({doc.factor(Sxx)}*{doc.factor(Syy)})"
        doc.maths("r", f"= Sxy / sqrt(Sxx*Syy) = {numbers}", correlation(x, y))
