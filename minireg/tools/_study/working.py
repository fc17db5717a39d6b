"""The chapters' steps, written out as they happen. `explain` and the quiz both use these."""

from collections.abc import Sequence

from ..._portable import Number, Rows, Vector
from ...cost import hypothesis, mse, r_squared, residuals
from ...descent import gradient
from ...elimination import SingularError, back_substitute, eliminate
from ...matrix import Matrix, dot
from ...ridge import penalties, ridge_cost, ridge_step
from .document import MOST, Document

MOST_OPERATIONS = 36  # enough for 8 unknowns


def products(doc: Document, u: Vector, v: Vector, joint: str = " + ") -> str:
    """u[0]*v[0] + u[1]*v[1] + ..., with the numbers put in."""
    pairs = list(zip(u, v))
    return joint.join(doc.cut(pairs, lambda pair: "*".join(map(doc.factor, pair))))


def squares(doc: Document, values: Vector) -> str:
    return " + ".join(doc.cut(values, lambda value: f"{doc.factor(value)}^2"))


def show_errors(doc: Document, X: Matrix, y: Vector, b: Vector) -> list[Number]:
    """ŷ − y."""
    y_hat = [hypothesis(x, b) for x in X]
    errors = residuals(y_hat, y)
    doc.maths("y_hat", f"= X b = {doc.vector(y_hat)}")
    doc.maths("y_hat - y", f"= {doc.vector(errors)}")
    return errors


def show_cost(
    doc: Document, X: Matrix, y: Vector, b: Vector, ridge: Number = 0, intercept: bool = True
) -> Number:
    r, J = residuals([hypothesis(x, b) for x in X], y), ridge_cost(X, y, b, ridge, intercept)
    formula, numbers = "= (1/(2m)) * sum (y_hat - y)^2", f"= (1/{2 * len(y)}) * ({squares(doc, r)})"
    if ridge:
        formula += " + (lambda/2) * sum b_j^2"
        numbers += f" + ({doc.factor(ridge)}/2) * ({squares(doc, b[intercept:]) or 0})"
    doc.maths("J", formula, numbers, doc.result(J))
    return J


def show_step(
    doc: Document,
    X: Matrix,
    y: Vector,
    b: Vector,
    alpha: Number,
    ridge: Number,
    inputs: Sequence[str],
    intercept: bool = True,
) -> list[Number]:
    """Each update three ways: the equation, the numbers put in, the result."""
    errors, new_b = show_errors(doc, X, y, b), ridge_step(X, y, b, alpha, ridge, intercept)
    lam, slopes, columns = penalties(len(b), ridge, intercept), gradient(X, y, b), X.T
    for j in doc.shown(len(b)):
        if j is None:
            doc.maths("...")
            continue
        name, old = f"b{j + (not intercept)}", f"{doc.number(b[j])} - {doc.factor(alpha)}"
        sides = [
            f"<- {name} - alpha * (1/m) * sum (y_hat - y)*{inputs[j]}",
            f"= {old} * (1/{len(y)}) * ({products(doc, errors, columns[j])})",
            f"= {old} * {doc.factor(slopes[j])}",
        ]
        if lam[j]:
            charge = " - " + " * ".join(map(doc.factor, (alpha, ridge, b[j])))
            sides = [sides[0] + f" - alpha * lambda * {name}", sides[1] + charge, sides[2] + charge]
        doc.maths(name, *sides, doc.result(new_b[j]))
    return new_b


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
        for count, (i, k, factor) in enumerate(eliminate(rows), 1):
            rows[i][:] = [value if abs(value) > dust else 0 * value for value in rows[i]]
            if count > (MOST_OPERATIONS if p <= MOST else MOST):
                continue
            if factor is None:
                doc.text(f"`R{k + 1} <-> R{i + 1}`, to make the largest entry the pivot.")
            else:
                multiple = f"{'-' if factor > 0 else '+'} {doc.factor(abs(factor))}*R{k + 1}"
                result = f" = {doc.vector(rows[i])}" if p > 3 else ""
                doc.text(f"`R{i + 1} <- R{i + 1} {multiple}{result}`")
            if p <= 3:
                doc.matrix("", rows, augmented=True)
    except SingularError:
        singular = True
    if p > 3:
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
    for j in reversed(doc.shown(p)):
        if j is None:
            doc.maths("...")
            continue
        known = products(doc, rows[j][j + 1 : -1], b[j + 1 :], " - ")
        top = f"({doc.number(rows[j][-1])} - {known})" if known else doc.factor(rows[j][-1])
        doc.maths(f"b{j + first}", f"= {top} / {doc.factor(rows[j][j])}", doc.result(b[j]))
    return b


def show_scores(doc: Document, y: Vector, y_hat: Vector) -> None:
    r, mean = residuals(y, y_hat), sum(y) / len(y)
    deviations, r2 = residuals(y, [mean] * len(y)), r_squared(y, y_hat)
    SSE, SST = dot(r, r), dot(deviations, deviations)
    doc.maths("SSE", "= sum (y - y_hat)^2", f"= {squares(doc, r)}", doc.result(SSE))
    doc.maths("MSE", f"= SSE/m = {doc.factor(SSE)} / {len(y)} {doc.result(mse(y, y_hat))}")
    if r2 is None:
        doc.text("`R^2` is undefined, because `y` is constant.")
        return
    spread = f"= sum (y - mean)^2, mean {doc.result(mean)}"
    doc.maths("SST", spread, f"= {squares(doc, deviations)}", doc.result(SST))
    doc.maths("R^2", f"= 1 - SSE/SST = 1 - {doc.factor(SSE)} / {doc.factor(SST)}", doc.result(r2))
