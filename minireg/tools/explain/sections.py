"""The sections of a worked fit. Each takes the document and the problem."""

from fractions import Fraction

from ...cost import hypothesis, residuals
from ...engine import Model, Summary, fit, p_text, written_sum
from ...further.standard_errors import inverse
from ...matrix import Matrix
from ...rounding import Number, SingularError, Vector
from .document import Document
from .problem import Problem
from .steps import products, show_anova_table, show_cost, show_line, show_scores, show_solve

SAFE = 1e99  # a larger coefficient, or a smaller one, could overflow a float when it is used


def refit(problem: Problem) -> Model:
    """The same problem through `fit`."""
    design, options = problem.design, dict(problem.weighting)
    options.update(features=design.features, intercept=design.intercept, scale=False)
    options.update(indicators=design.indicators, names=design.names, ridge=problem.our_ridge)
    return fit(problem.rows, problem.y, design.degree, **options)


def show_equation(doc: Document, problem: Problem, b: Vector) -> None:
    """If b must be rounded, it keeps the digits to predict to a millionth of the range of y."""
    if not (text := doc.exact_sum(b, problem.terms)):
        y, peaks = problem.y, [max(abs(v) for v in column) for column in problem.X.T]
        allowed = (max(y) - min(y) or abs(y[0]) or Fraction(1)) / 10**6
        b = [float(v) if 1 / SAFE < abs(v) < SAFE else v for v in b]
        text = written_sum(b, problem.terms, peaks, allowed)
    doc.code(f"y_hat = {text}")


def show_answer(doc: Document, problem: Problem, b: Vector) -> None:
    show_equation(doc, problem, b)
    for j in doc.each(len(b)):
        doc.maths(f"b{j + problem.first}", b[j])
    doc.maths("J", problem.cost(b))
    if (r2 := problem.r_squared(b)) is not None:
        doc.maths("R^2", r2)
    if problem.ridge:
        doc.text(f"This is with ridge, at `lambda = {doc.number(problem.ridge)}`.")


def show_design(doc: Document, problem: Problem) -> None:
    (m, p), psi = problem.X.shape, problem.terms
    terms = [f"b{j}" if t == "1" else f"b{j}*{t}" for j, t in enumerate(psi, problem.first)]
    doc.maths("psi", f"= ({', '.join(doc.cut(psi))})")
    doc.maths("y_hat", "= " + " + ".join(doc.cut(terms)))
    doc.text(f"Each row of `X` is `psi` of one point. `X` is {m} by {p}, and `y` is {m} by 1.")
    doc.matrix("X", problem.X.rows)
    doc.matrix("y", Matrix.column(problem.y).rows)
    if problem.design.intercept and m > 1 and any(set(x) == {1} for x in problem.X.T.rows[1:]):
        doc.text("`X` has two columns of ones. If your columns are already `X`, add --design.")
    if problem.ridge and problem.ones is not None:
        verb = "charges" if problem.charged[problem.ones] else "spares"
        doc.text(f"Ridge {verb} `b{problem.ones + problem.first}`, which multiplies the ones.")
    if problem.weights:
        rule = "= 1/sigma^2 " if "sigma" in problem.weighting else ""
        doc.maths("w", f"{rule}= {doc.vector(problem.weights)}")
        total = doc.number(problem.m)
        doc.text(f"`W` has `w` down its diagonal. In the cost, `m` is their sum, `{total}`.")


def show_normal(doc: Document, problem: Problem) -> Vector | None:
    (XtX, c), design, p = problem.sums, problem.design, len(problem.terms)
    left, right = ("X^T W X", "X^T W y") if problem.weights else ("X^T X", "X^T y")
    doc.heading("The normal equations")
    doc.text(f"Solve `{left} b = {right}`, where `{left}` is {p} by {p} and `{right}` is {p} by 1.")
    doc.matrix(left, XtX.rows)
    doc.matrix(right, Matrix.column(c).rows)
    if problem.ridge:
        spared = ", except for the intercept" if 0 in problem.charged else ""
        added = (
            f"{'m*' if problem.is_mean else ''}lambda = {doc.number(problem.m * problem.our_ridge)}"
        )
        doc.text(f"Ridge adds `{added}` down the diagonal{spared}.")
    reason = ""
    try:
        refit(problem)
    except ValueError as refusal:
        if not (isinstance(refusal, SingularError) or p > sum(map(bool, problem.w))):
            raise
        reason = str(refusal)
    dust = 1e-9 * problem.m if reason and design.fourier and not problem.ridge else 0  # of sines
    b = show_solve(doc, problem.A, c, problem.first, dust)
    if b is None:
        doc.text("{}", reason)
    elif problem.terms == ["1", "x"] and not (problem.ridge or problem.weights):
        doc.heading("The same line, from the means")
        show_line(doc, problem.X.T[1], problem.y)
    return b


def show_fit(doc: Document, problem: Problem, b: Vector) -> None:
    y = problem.y
    y_hat = [hypothesis(x, b) for x in problem.X]
    doc.heading("Predictions and residuals")
    show_equation(doc, problem, b)
    values = [y, y_hat, residuals(y, y_hat)]
    rows = [["..." if i is None else v[i] for v in values] for i in doc.shown(len(y))]
    doc.table(["y", "y_hat", "y - y_hat"], rows)
    doc.heading("How good the fit is")
    show_cost(doc, problem, b)
    if not problem.weights:
        show_scores(doc, y, y_hat)
        return
    doc.maths("SSE", f"= sum w*(y - y_hat)^2 {doc.result(problem.sse(b))}")
    if (r2 := problem.r_squared(b)) is not None:
        doc.text(f"With `SST` weighted alike, `R^2 = 1 - SSE/SST {doc.result(r2)}`.")


def show_statistics(doc: Document, problem: Problem, summary: Summary) -> None:
    C = inverse(problem.A)
    doc.heading("Standard errors")
    variance: Number = 1
    if summary.known:
        doc.text("The error bars are known, so `s = 1`.")
    else:
        SSE = problem.sse(summary.coefficients)
        variance = SSE / summary.df
        if problem.weights:
            doc.text(f"Here `m` counts the rows, {summary.m}, and not their weights.")
        doc.maths("s^2", f"= SSE/(m - p) = {doc.factor(SSE)} / {summary.df}", variance)
    doc.matrix(f"C = (X^T {'W ' if problem.weights else ''}X)^-1", C)
    for j in doc.each(len(C)):
        numbers = f"= sqrt(s^2*C_jj) = sqrt({products(doc, [variance], [C[j][j]])})"
        doc.maths(f"se(b{j + problem.first})", numbers, summary.standard_errors[j])
    critical = doc.number(summary.critical)
    t = "z" if summary.known else "t"
    doc.text(f"Each `{t}` is `b/se`, and each interval reaches `{critical}*se` either side of `b`.")
    doc.code(str(summary))


def show_anova(doc: Document, problem: Problem, summary: Summary) -> None:
    tested, df = summary.f_df
    doc.heading("The ANOVA table")
    SSE, SST = problem.sse(summary.coefficients), problem.sst()
    if not problem.design.intercept:
        SST = problem.sse([0] * len(problem.terms))
        doc.text("`F` tests every `b` here, so the total is measured from 0 and not from the mean.")
        if problem.ones:
            doc.text("To leave the ones out of the test, put their column first.")
    if problem.weights:
        doc.text("Each square is multiplied by its row's `w`.")
    show_anova_table(doc, SST - SSE, SSE, tested, df)
    if summary.f_p is None:
        why = "no residual is left" if tested else "there is only the intercept"
        doc.text(f"There is no `F`: {'the error bars are known' if summary.known else why}.")
    else:
        MSR, MSE = (SST - SSE) / tested, SSE / df
        numbers = f"= (SSR/{tested}) / (SSE/{df}) = {doc.factor(MSR)} / {doc.factor(MSE)}"
        doc.maths("F", numbers, f"{doc.result(MSR / MSE)},  p {p_text(summary.f_p, '= ')}")


def show_prediction(doc: Document, problem: Problem, b: Vector, x: Vector) -> None:
    psi = problem.terms_at(x)
    doc.maths("psi", psi)
    doc.maths("y_hat", f"= {products(doc, b, psi)}", hypothesis(psi, b))


def show_intervals(doc: Document, summary: Summary, x: Vector) -> None:
    doc.text("Its leverage is:")
    doc.maths("h", f"= psi^T C psi {doc.result(summary.leverage([x])[0])}")
    for mean, name, root in ((True, "the mean", "h"), (False, "a new `y`", "1 + h")):
        if mean or not summary.known:
            ends = doc.vector(summary.interval([x], mean)[0])
            reach = f"{doc.number(summary.critical)}*s*sqrt({root})"
            doc.text(f"The interval for {name} reaches `{reach}` either side: `{ends}`.")
