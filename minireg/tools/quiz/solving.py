"""Problems on the cost, and on each way to find the b that makes it least.

Each function fills in a Question. If it gives no answer, topics.py draws the problem again.
"""

from fractions import Fraction
from functools import partial
from random import Random

from ...cost import mse, r_squared, rmse
from ...descent import gradient_descent
from ...engine import Design, fit, input_names
from ...further.lasso import shrink
from ...further.line import correlation, means_and_sums
from ...further.line import line as best_line
from ...further.ridge import penalties, ridge_step
from ...least_squares import normal_equations
from ...matrix import Matrix, dot
from ...rounding import Number, SingularError, Vector, fractions
from .. import mistakes
from ..explain import steps
from ..explain.problem import Problem
from .question import Question, coefficient_labels

COST = "`J = (1/(2m)) * sum (y_hat - y)^2`"
SIMPLE = 6  # the largest denominator in the answer to three equations, for work by hand


def draw(rng: Random, low: int, high: int, count: int) -> list[Number]:
    return [Fraction(value) for value in rng.sample(range(low, high + 1), count)]


def points(rng: Random, q: Question, ridge: Number = 0, m: int = 3) -> Problem:
    """A small table with the question's number of inputs."""
    inputs, y = [sorted(draw(rng, 0, 4, m))], draw(rng, 1, 9, m)
    inputs += [draw(rng, -1, 3, m) for _ in range(q.inputs - 1)]
    names = input_names(None, q.inputs)
    terms = "".join(f" + b{j}*{name}" for j, name in enumerate(names, 1))
    q.ask.text(f"The model is `y_hat = b0{terms}`, and the data are:")
    q.ask.table([*names, "y"], zip(*inputs, y))
    q.labels = coefficient_labels(q.inputs + 1)
    return Problem(Design(names, scale=False), list(zip(*inputs)), y, ridge)


def each_b(q: Question) -> str:
    return "`b0` and `b1`" if q.inputs == 1 else "`b0`, `b1` and `b2`"


def cost(rng: Random, q: Question) -> None:
    problem, b = points(rng, q), draw(rng, 1, 3, q.inputs + 1)
    q.ask.text(f"What is the cost `J`, as gradient descent uses it, at `b = {q.ask.vector(b)}`?")
    steps.show_errors(q.solution, problem, b)
    steps.show_cost(q.solution, problem, b)
    q.add(mistakes.COST, problem.X, problem.y, b)


def scores(rng: Random, q: Question) -> None:
    y = draw(rng, 1, 9, 4)
    y_hat = [value + rng.randint(-2, 2) for value in y]
    error, r2 = mse(y, y_hat), r_squared(y, y_hat)
    if r2 is None or sum(y) % 4:  # a whole mean keeps the arithmetic light
        return
    q.ask.table(["y", "y_hat"], zip(y, y_hat))
    q.ask.text("Give the MSE and `R^2` of these predictions.")
    steps.show_scores(q.solution, y, y_hat)
    q.labels = ["mse", r"r\^?2|squared"]
    q.add(mistakes.R_SQUARED, y, y_hat, then=lambda second: [error, second])
    q.slip("Your first number is J. The MSE divides by m, not by 2m.", [error / 2, r2])
    q.slip("Your first number is the SSE. Divide it by m.", [4 * error, r2])
    q.slip("Your first number is the RMSE. The MSE has no square root.", [rmse(y, y_hat), r2])


def gradient(rng: Random, q: Question) -> None:
    problem, b = points(rng, q), draw(rng, 0, 3, q.inputs + 1)
    q.ask.text(f"With {COST}, give the gradient of `J` at `b = {q.ask.vector(b)}`.")
    errors = steps.show_errors(q.solution, problem, b)
    q.add(mistakes.GRADIENT, problem.X, problem.y, b)
    for j, (term, slope) in enumerate(zip(problem.terms, q.answers[0])):
        numbers = f"= (1/3) * ({steps.products(q.solution, errors, problem.X.T[j])})"
        q.solution.maths(f"dJ/d b{j}", f"= (1/m) * sum (y_hat - y)*{term}", numbers, slope)


def step(rng: Random, q: Question) -> None:
    problem, b = points(rng, q), draw(rng, 0, 2, q.inputs + 1)
    alpha = Fraction(rng.randint(1, 3), 10)
    q.ask.text(
        f"With {COST}, take one step of gradient descent from `b = {q.ask.vector(b)}` at "
        f"`alpha = {q.ask.number(alpha)}`. Give the new {each_b(q)}."
    )
    steps.show_step(q.solution, problem, b, alpha)
    q.add(mistakes.STEP, problem.X, problem.y, b, alpha)


def ridge(rng: Random, q: Question) -> None:
    lam, alpha = Fraction(rng.randint(1, 4)), Fraction(1, 10)
    problem, b = points(rng, q, lam), draw(rng, 1, 3, q.inputs + 1)
    charged = "b1^2" if q.inputs == 1 else "(b1^2 + b2^2)"
    q.ask.text(
        f"The cost is {COST}, plus the ridge penalty `(lambda/2) * {charged}`. Take one step of "
        f"descent from `b = {q.ask.vector(b)}` at `alpha = 0.1`, with `lambda = {lam}`. "
        f"Give the new {each_b(q)}."
    )
    steps.show_step(q.solution, problem, b, alpha)
    given = problem.X.rows, problem.y, b, alpha
    step_with = partial(ridge_step, *given)
    plain = step_with(Fraction(0))
    q.slip("You left out the penalty, which takes alpha*lambda*b1 off b1.", plain)
    pulls = [alpha * k * old for k, old in zip(penalties(len(b), lam), b)]  # towards zero
    pushed = [value + pull for value, pull in zip(plain, pulls)]
    q.slip("The penalty's sign is flipped: it pulls b1 towards zero.", pushed)
    q.slip("The slope of (lambda/2)*b1^2 is lambda*b1: the 2s cancel.", step_with(2 * lam))
    q.slip("You divided the penalty by m, but here it stands outside the mean.", step_with(lam / 3))
    q.slip("You penalised b0 too. The intercept is free.", step_with(lam, intercept=False))
    q.slip(mistakes.IN_TURN, mistakes.one_at_a_time(partial(ridge_step, ridge=lam), *given))
    others = [way for way in mistakes.STEP if way.diagnosis != mistakes.IN_TURN]
    q.add(others, *given, then=lambda slip: [v - pull for v, pull in zip(slip, pulls)])


def alpha(rng: Random, q: Question) -> None:
    x = sorted(sign * value for value in draw(rng, 1, 6, rng.randint(1, 2)) for sign in (1, -1))
    alphas = [Fraction(k, 100) for k in rng.sample([1, 2, 3, 5, 8, 15, 20, 30, 60, 150], 5)]
    X, mu = Matrix([1, value] for value in x), dot(x, x)
    limit = 2 * len(x) / mu
    q.ask.text(
        f"Gradient descent fits `y_hat = b0 + b1*x` at `x = {q.ask.vector(x)}`, with {COST}. "
        "At which of these `alpha` does it diverge? Name all that do, or say none."
    )
    q.offer([q.ask.number(rate) for rate in alphas])
    q.solution.matrix("X^T X", (X.T @ X).rows)
    q.solution.text(
        f"This is diagonal, so its eigenvalues are on show, and the largest is `mu = "
        f"{q.solution.number(mu)}`. Each step multiplies the error in `b1` by `1 - alpha*mu/m`, "
        f"which grows once `alpha` is above `2m/mu {q.solution.result(limit)}`."
    )

    def rises(k: Number) -> set[str]:
        """The choices that diverge at k times their rate: the answer if the limit were over k.

        Any y will do, so it is x.
        """
        runs = [list(gradient_descent(X, x, k * rate, 1)) for rate in alphas]
        return q.picked([after > before for (_, before), (_, after) in runs])

    if limit not in alphas:
        q.answers = [rises(1)]
    overshoots = "The limit is 2m/mu, not m/mu. Between them descent overshoots but converges."
    smallest = "You took the smallest eigenvalue. The largest sets the limit."
    q.slip(overshoots, rises(2))
    q.slip("You left the m out of the limit, 2m/mu.", rises(len(x)), rare=True)
    q.slip(smallest, rises(len(x) / mu), rare=True)


def normal(rng: Random, q: Question) -> None:
    problem = points(rng, q, m=q.inputs + 2)
    q.ask.text(f"Solve the normal equations. Give {each_b(q)}.")
    A, (_, c) = problem.A.rows, problem.sums
    q.solution.matrix("X^T X", A)
    q.solution.matrix("X^T y", Matrix.column(c).rows)
    b = steps.show_solve(q.solution, A, c)
    if b and (q.inputs == 1 or max(value.denominator for value in fractions(b)) <= SIMPLE):
        q.add(mistakes.NORMAL, problem.X, problem.y)
        if q.inputs == 1:
            determinant = A[0][0] * A[1][1] - A[0][1] * A[1][0]
            why = "You inverted X^T X without dividing by its determinant."
            q.slip(why, [determinant * value for value in b])


def singular(rng: Random, q: Question) -> None:
    x, k, c = sorted(draw(rng, 1, 5, 3)), rng.randint(2, 3), rng.randint(1, 4)
    columns: list[tuple[Vector, str]] = [
        ([k * v for v in x], f"`x2 = {k}*x1`, a multiple of a column."),
        ([v + c for v in x], f"`x2 = x1 + {c}*1`, a combination of `x1` and the column of ones."),
        ([Fraction(c)] * 3, "`x2` is constant, a multiple of the column of ones."),
        ([v * v for v in x], "`x2 = x1^2` depends on `x1`, but not linearly: that is fine."),
        ([x[1], x[0], x[2] + c], "The points `(x1, x2)` are not on one line: that is fine."),
    ]
    columns = rng.sample(columns, 4)
    q.ask.text(
        f"The model is `y_hat = b0 + b1*x1 + b2*x2`, on three rows with `x1 = {q.ask.vector(x)}`. "
        "Which of these make `X^T X` singular? Name all that do."
    )
    q.offer([f"x2 = {q.ask.vector(column)}" for column, _ in columns])
    for letter, (_, why) in zip(q.choices, columns):
        q.solution.text(f"({letter}) {why}")

    def fails(*first: Vector) -> set[str]:
        return q.picked([_is_singular([*first, column]) for column, _ in columns])

    right, squares = fails([1] * 3, x), q.picked([u == [v * v for v in x] for u, _ in columns])
    q.answers = [right]
    q.slip("You forgot the column of ones, which can be part of the combination.", fails(x))
    q.slip("x1^2 is a function of x1, but only a linear combination does harm.", right | squares)
    for letter in sorted(right) if len(right) > 1 else ():
        why = dict(zip(q.choices, columns))[letter][1].replace("`", "")
        q.slip(f"You left out ({letter}): {why}", right - {letter}, rare=True)


def _is_singular(columns: list[Vector]) -> bool:
    try:
        normal_equations(Matrix(columns).T, columns[0])
    except SingularError:
        return True
    return False


def line(rng: Random, q: Question) -> None:
    q.inputs = 1
    problem = points(rng, q)
    x, y = problem.X.T[1], problem.y
    if sum(x) % 3 or sum(y) % 3:  # whole means keep the arithmetic light
        return
    q.ask.text("From the means, `Sxx` and `Sxy`, give `b0`, `b1` and the correlation `r`.")
    steps.show_line(q.solution, x, y)
    (x_mean, y_mean, *_), (b0, b1), r = means_and_sums(x, y), best_line(x, y), correlation(x, y)
    q.answers, q.labels = [[b0, b1, r]], [*coefficient_labels(2), r"\br$"]
    q.slip("That is r^2. r is its root, with the sign of the slope.", [b0, b1, r * r])
    q.slip("You fitted x on y. The slope divides by Sxx, not Syy.", [*best_line(y, x), r])
    q.slip("b0 subtracts b1 times the mean of x.", [y_mean + b1 * x_mean, b1, r])


def weights(rng: Random, q: Question) -> None:
    y, sigma = draw(rng, 1, 9, 3), [Fraction(rng.randint(1, 3)) for _ in range(3)]
    q.ask.table(["y", "sigma"], zip(y, sigma))
    q.ask.text("Fit the constant `y_hat = b0` to these values with their error bars. Give `b0`.")

    def mean(power: int) -> list[Fraction]:
        """With weights of sigma**power. A constant ignores its input, so that is any list."""
        model = fit(range(3), y, degree=0, sample_weight=[s**power for s in sigma])
        return model.coefficients  # type: ignore[return-value]

    w = [1 / s**2 for s in sigma]
    q.solution.maths("w", f"= 1/sigma^2 = {q.solution.vector(w)}")
    numbers = f"= ({steps.products(q.solution, w, y)}) / {q.solution.factor(sum(w))}"
    q.solution.maths("b0", "= sum w*y / sum w", numbers, mean(-2)[0])
    q.answers = [mean(-2)]
    q.slip("You weighed by 1/sigma. The weight is 1/sigma^2.", mean(-1))
    q.slip("You left out the weights.", mean(0))
    q.slip("A large error bar means a small weight.", mean(2))


def lasso(rng: Random, q: Question) -> None:
    b, lam = draw(rng, -6, 6, 2), Fraction(rng.randint(2, 4))
    q.ask.text(
        f"Two inputs have `X^T X/m = I`, and least squares gives `b = {q.ask.vector(b)}`. The "
        f"lasso adds `lambda * sum |b_j|` to {COST}, with `lambda = {lam}`. Give its `b`."
    )
    shrunk = [shrink(value, lam) for value in b]
    q.answers, q.labels = [shrunk], [r"\D1$", r"\D2$"]
    q.solution.text(f"Each coefficient moves {lam} towards zero, and stops if it gets there.")
    q.solution.maths("b", shrunk)
    q.slip("That is ridge, which divides. The lasso subtracts.", [v / (1 + lam) for v in b])
    q.slip("A coefficient stops at zero.", [v - lam if v > 0 else v + lam for v in b])
    q.slip("Those that survive are shrunk too.", [v if abs(v) > lam else 0 for v in b])


def minibatch(rng: Random, q: Question) -> None:
    q.inputs, first, alpha = 1, rng.randint(0, 2), Fraction(1, 10)
    problem, b = points(rng, q, m=5), draw(rng, 1, 3, 2)
    q.ask.text(
        f"With {COST}, take one step of minibatch descent from `b = {q.ask.vector(b)}` at "
        f"`alpha = 0.1`, on rows {first + 1} to {first + 3}. Give the new `b0` and `b1`."
    )
    part = problem.part(range(first, first + 3))
    q.solution.text("Work on the batch alone, so `m = 3`.")
    steps.show_step(q.solution, part, b, alpha)
    q.slip("You used every row, not only the batch.", problem.step(b, alpha))
    q.slip("You divided by 5. Here m is the size of the batch.", part.step(b, alpha * 3 / 5))
    q.add(mistakes.STEP, part.X, part.y, b, alpha)
