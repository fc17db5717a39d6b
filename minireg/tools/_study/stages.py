"""The sections of a worked fit. Each takes the document and the problem."""

from fractions import Fraction

from ..._engine.inference import Summary
from ..._engine.model import fit
from ..._engine.prediction import Model
from ..._engine.scores import r_squared_and_rmse, sse
from ..._engine.system import System
from ..._portable import Number, Vector
from ...cost import hypothesis, residuals
from ...elimination import SingularError
from ...further.standard_errors import inverse
from ...matrix import Matrix
from .document import Document
from .problem import Problem
from .working import products, show_cost, show_line, show_scores, show_solve, show_step

MOST_STEPS = 5  # that are written out


def _refit(problem: Problem, y: Vector, **options: object) -> Model:
    """The same problem through `fit`."""
    design = problem.design
    options.update(problem.weighting, features=design.features, intercept=design.intercept)
    options.update(indicators=design.indicators, names=design.names, ridge=problem.system.ridge)
    return fit(problem.rows, y, design.degree, scale=False, **options)  # type: ignore[arg-type]


def show_design(doc: Document, problem: Problem) -> None:
    (m, p), psi = problem.X.shape, problem.terms
    terms = [f"b{j}" if t == "1" else f"b{j}*{t}" for j, t in enumerate(psi, problem.first)]
    doc.maths("psi", f"= ({', '.join(doc.cut(psi))})")
    doc.maths("y_hat", "= " + " + ".join(doc.cut(terms)))
    doc.text(f"Each row of `X` is `psi` of one point. `X` is {m} by {p}, and `y` is {m} by 1.")
    doc.matrix("X", problem.X.rows)
    doc.matrix("y", Matrix.column(problem.y).rows)
    if problem.design.intercept and any(set(column) == {1} for column in problem.X.T.rows[1:]):
        doc.text("`X` has two columns of ones. If your columns are already `X`, add --design.")
    if problem.weights:
        rule = "= 1/sigma^2 " if "sigma" in problem.weighting else ""
        doc.maths("w", f"{rule}= {doc.vector(problem.weights)}")
        total = doc.number(problem.m)
        doc.text(f"`W` has `w` down its diagonal. In the cost, `m` is their sum, `{total}`.")


def show_normal(doc: Document, problem: Problem) -> Vector | None:
    system, design, p = problem.system, problem.design, len(problem.terms)
    left, right = ("X^T W X", "X^T W y") if problem.weights else ("X^T X", "X^T y")
    doc.heading("The normal equations")
    doc.text(f"Solve `{left} b = {right}`, where `{left}` is {p} by {p} and `{right}` is {p} by 1.")
    doc.matrix(left, System(design, system.sums).A)
    doc.matrix(right, Matrix.column(system.c).rows)
    if problem.ridge:
        spared = ", except for the intercept" if design.intercept else ""
        added = f"{'m*' if problem.is_mean else ''}lambda = {doc.number(system.m * system.ridge)}"
        doc.text(f"Ridge adds `{added}` down the diagonal{spared}.")
    reason = ""
    try:
        _refit(problem, problem.y)
    except ValueError as refusal:
        if not (isinstance(refusal, SingularError) or p > system.sums.m):
            raise
        reason = str(refusal)
    dust = 1e-9 * system.m if reason and design.fourier and not problem.ridge else 0  # of sines
    b = show_solve(doc, system.A, system.c, problem.first, dust)
    if b is None:
        doc.text("{}", reason)
    elif (
        design.monomials == [(), (0,)]
        and design.names == ["x"]
        and not (problem.ridge or problem.weights)
    ):
        doc.heading("The same line, from the means")
        show_line(doc, problem.X.T[1], problem.y)
    return b


def show_descent(
    doc: Document, problem: Problem, b: Vector, alpha: Number, steps: int
) -> Vector | None:
    start = doc.vector(b) if any(b) else 0
    if not steps:
        doc.heading("The given b")
        doc.maths("b", f"= {doc.vector(b)}")
        return b
    doc.heading("Gradient descent")
    penalty = f", `lambda = {doc.number(problem.ridge)}`" if problem.ridge else ""
    doc.text(
        f"Start at `b = {start}`, with `m = {doc.number(problem.m)}`{penalty} and `alpha = "
        f"{doc.number(alpha)}`. Every update in a step uses the predictions from before that step."
    )
    first, J = b, show_cost(doc, problem, b)
    for step in range(1, (steps if steps <= MOST_STEPS else 2) + 1):
        doc.heading(f"Step {step}")
        b = show_step(doc, problem, b, alpha)
        before, J = J, show_cost(doc, problem, b)
        if before < J:
            doc.text("`J` rose, so descent diverges. Use a smaller `alpha`, or z-scores.")
    if steps <= MOST_STEPS:
        return b

    doc.heading(f"Steps 3 to {steps}")
    doc.text("These go the same way, so they are taken in floats and not written out.")
    doc.fractions, y = False, list(map(float, problem.y))
    try:
        ours = problem.times * alpha
        b = _refit(problem, y, solver="gd", alpha=ours, steps=steps, start=first).coefficients
    except ValueError as refusal:
        doc.text("{}", str(refusal))
        if problem.times != 1:
            doc.text(f"For your cost, divide those values of `alpha` by `{problem.times}`.")
        return None
    doc.maths("b", f"~ {doc.vector(b)}")
    return list(map(Fraction, b))


def show_fit(doc: Document, problem: Problem, model: Model) -> None:
    b, y = model.wide_weights, problem.y
    y_hat = [hypothesis(x, b) for x in problem.X]
    doc.heading("Predictions and residuals")
    doc.code(model.equation(target="y_hat"))
    values = [y, y_hat, residuals(y, y_hat)]
    rows = [["..." if i is None else doc.number(v[i]) for v in values] for i in doc.shown(len(y))]
    doc.table(["y", "y_hat", "y - y_hat"], rows)
    doc.heading("How good the fit is")
    show_cost(doc, problem, b)
    if not problem.weights:
        show_scores(doc, y, y_hat)
        return
    doc.maths("SSE", f"= sum w*(y - y_hat)^2 {doc.result(sse(problem.system, b))}")
    r2, _ = r_squared_and_rmse(model)
    if r2 is not None:
        doc.text(f"With `SST` weighted alike, `R^2 = 1 - SSE/SST {doc.result(r2)}`.")


def show_statistics(doc: Document, problem: Problem, summary: Summary) -> None:
    C = inverse(problem.system.A)
    doc.heading("Standard errors")
    variance: Number = 1
    if summary.known:
        doc.text("The error bars are known, so `s = 1`.")
    else:
        SSE = sse(problem.system, summary.model.wide_weights)
        variance = SSE / summary.df
        if problem.weights:
            doc.text(f"Here `m` counts the rows, {problem.system.sums.m}, and not their weights.")
        doc.maths("s^2", f"= SSE/(m - p) = {doc.factor(SSE)} / {summary.df}", doc.result(variance))
    doc.matrix(f"C = (X^T {'W ' if problem.weights else ''}X)^-1", C)
    for j in doc.shown(len(C)):
        if j is not None:
            k, numbers = j + problem.first, f"{doc.factor(variance)}*{doc.factor(C[j][j])}"
            error = doc.result(summary.standard_errors[j])
            doc.maths(f"se(b{k})", f"= sqrt(s^2*C_jj) = sqrt({numbers})", error)
    critical = doc.number(summary.critical)
    t = "z" if summary.known else "t"
    doc.text(f"Each `{t}` is `b/se`, and each interval reaches `{critical}*se` either side of `b`.")
    doc.code(str(summary))


def show_prediction(doc: Document, problem: Problem, b: Vector, x: Vector) -> None:
    psi = problem.terms_at(x)
    doc.maths("psi", f"= {doc.vector(psi)}")
    doc.maths("y_hat", f"= {products(doc, b, psi)}", doc.result(hypothesis(psi, b)))


def show_intervals(doc: Document, summary: Summary, x: Vector) -> None:
    doc.maths("h", f"= psi^T C psi {doc.result(summary.leverage([x])[0])}")
    for mean, name, root in ((True, "the mean", "h"), (False, "a new `y`", "1 + h")):
        if mean or not summary.known:
            ends = doc.vector(summary.interval([x], mean)[0])
            reach = f"{doc.number(summary.critical)}*s*sqrt({root})"
            doc.text(f"The interval for {name} reaches `{reach}` either side: `{ends}`.")
