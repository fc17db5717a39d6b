"""Problems on the cost and the two solvers. A mistake is the real code, wrongly called."""

from fractions import Fraction
from random import Random

from ..._portable import Number, Vector
from ...cost import cost, mse, r_squared, rmse
from ...descent import gradient, gradient_descent, step_by_coefficient
from ...elimination import SingularError
from ...least_squares import normal_equations
from ...matrix import Matrix, dot
from ...ridge import ridge_step
from .question import Question
from .working import products, show_cost, show_errors, show_scores, show_solve, show_step

COST = "`J = (1/(2m)) * sum (y_hat - y)^2`"
FACTORS: dict[str, Number] = {
    "You used 2/m. The 2 from the square cancels the 2 in J's 1/(2m), which leaves 1/m.": 2,
    "You left out the 1/m: the gradient is a mean over the rows, not a sum.": 3,  # m is 3
    "You kept 1/(2m). Differentiating the square brings down a 2 that cancels it.": Fraction(1, 2),
    "The sign is flipped: the error is y_hat - y, and a step subtracts the gradient.": -1,
}


def draw(rng: Random, low: int, high: int, count: int) -> list[Number]:
    return [Fraction(value) for value in rng.sample(range(low, high + 1), count)]


def points(rng: Random, q: Question) -> tuple[Matrix, Vector]:
    x, y = sorted(draw(rng, 0, 4, 3)), draw(rng, 1, 9, 3)
    q.ask.text("The model is `y_hat = b0 + b1*x`, and the data are:")
    q.ask.table(["x", "y"], [[str(u), str(v)] for u, v in zip(x, y)])
    return Matrix([Fraction(1), value] for value in x), y


def evaluate_cost(rng: Random, q: Question) -> None:
    (X, y), b = points(rng, q), draw(rng, 1, 3, 2)
    q.ask.text(f"What is the cost `J`, as gradient descent uses it, at `b = {q.ask.vector(b)}`?")
    errors = show_errors(q.solution, X, y, b)
    J = show_cost(q.solution, X, y, b)
    q.answers = [[J]]
    q.mistakes = [
        ("That is the MSE. J divides by 2m, not by m.", [2 * J]),
        ("You halved the sum of squares but left out the 1/m.", [3 * J]),
        ("That is the sum of squares. J divides it by 2m.", [6 * J]),
        ("You added the errors before squaring. Square each one first.", [sum(errors) ** 2 / 6]),
        ("You left out b0, which multiplies the column of ones.", [cost(X, y, [0, b[1]])]),
    ]


def scores(rng: Random, q: Question) -> None:
    y = draw(rng, 1, 9, 4)
    y_hat = [value + rng.randint(-2, 2) for value in y]
    error, r2 = mse(y, y_hat), r_squared(y, y_hat)
    if r2 is None or sum(y) % 4:
        return
    q.ask.table(["y", "y_hat"], [[str(u), str(v)] for u, v in zip(y, y_hat)])
    q.ask.text("Give the MSE and `R^2` of these predictions.")
    show_scores(q.solution, y, y_hat)
    q.answers = [[error, r2]]
    q.mistakes = [
        ("Your first number is J. The MSE divides by m, not by 2m.", [error / 2, r2]),
        ("Your first number is the SSE. Divide it by m.", [4 * error, r2]),
        ("Your first number is the RMSE. The MSE has no square root.", [rmse(y, y_hat), r2]),
        ("SSE/SST is the share left unexplained. R^2 is 1 minus it.", [error, 1 - r2]),
        ("SST is taken about the mean of y, not about zero.", [error, 1 - 4 * error / dot(y, y)]),
    ]


def find_gradient(rng: Random, q: Question) -> None:
    (X, y), b = points(rng, q), draw(rng, 0, 3, 2)
    q.ask.text(f"With {COST}, give the gradient of `J` at `b = {q.ask.vector(b)}`: two numbers.")
    errors, slopes = show_errors(q.solution, X, y, b), gradient(X, y, b)
    for j, term in enumerate(["1", "x"]):
        numbers = f"= (1/3) * ({products(q.solution, errors, X.T[j])})"
        result = q.solution.result(slopes[j])
        q.solution.maths(f"dJ/d b{j}", f"= (1/m) * sum (y_hat - y)*{term}", numbers, result)
    q.answers = [slopes]
    q.mistakes = [(why, [k * slope for slope in slopes]) for why, k in FACTORS.items()]
    q.mistakes.append(("For b1, each error must be multiplied by its x.", [slopes[0]] * 2))


def step(rng: Random, q: Question) -> None:
    (X, y), b, alpha = points(rng, q), draw(rng, 0, 2, 2), Fraction(rng.randint(1, 3), 10)
    q.ask.text(
        f"With {COST}, take one step of gradient descent from `b = {q.ask.vector(b)}` at "
        f"`alpha = {q.ask.number(alpha)}`. Give the new `b0` and `b1`."
    )
    new = show_step(q.solution, X, y, b, alpha, 0, ["1", "x"])
    q.answers = [new]
    q.mistakes = [(why, step_by_coefficient(X, y, b, k * alpha)) for why, k in FACTORS.items()]
    q.mistakes += [
        (
            "You updated b0 before computing b1. Both must use the predictions from the old b.",
            [new[0], step_by_coefficient(X, y, [new[0], b[1]], alpha)[1]],
        ),
        ("For b1, each error must be multiplied by its x.", [new[0], b[1] + new[0] - b[0]]),
    ]


def ridge(rng: Random, q: Question) -> None:
    (X, y), b, alpha = points(rng, q), draw(rng, 1, 3, 2), Fraction(1, 10)
    lam = Fraction(rng.randint(1, 4))
    q.ask.text(
        f"The cost is {COST}, plus the ridge penalty `(lambda/2) * b1^2`. Take one step of "
        f"descent from `b = {q.ask.vector(b)}` at `alpha = 0.1`, with `lambda = {lam}`. "
        "Give the new `b0` and `b1`."
    )
    q.answers = [show_step(q.solution, X, y, b, alpha, lam, ["1", "x"])]
    wrong = {
        "You left out the penalty, which takes alpha*lambda*b1 off b1.": 0 * lam,
        "The penalty's sign is flipped: it pulls b1 towards zero.": -lam,
        "The slope of (lambda/2)*b1^2 is lambda*b1: the 2s cancel.": 2 * lam,
        "You divided the penalty by m, but here it stands outside the mean.": lam / 3,
    }
    q.mistakes = [(why, ridge_step(X, y, b, alpha, used)) for why, used in wrong.items()]
    charged = ridge_step(X, y, b, alpha, lam, intercept=False)
    q.mistakes.append(("You penalised b0 too. The intercept is free.", charged))


def diverge(rng: Random, q: Question) -> None:
    x = sorted(sign * value for value in draw(rng, 1, 6, rng.randint(1, 2)) for sign in (1, -1))
    alphas = sorted(Fraction(k, 100) for k in rng.sample([1, 2, 3, 5, 8, 15, 20, 30, 60, 150], 5))
    X, mu = Matrix([1, value] for value in x), dot(x, x)
    limit = 2 * len(x) / mu
    q.ask.text(
        f"Gradient descent fits `y_hat = b0 + b1*x` at `x = {q.ask.vector(x)}`, with {COST}. "
        "At which of these `alpha` does it diverge? Name all that do."
    )
    q.offer([q.ask.number(alpha) for alpha in alphas])
    q.solution.matrix("X^T X", (X.T @ X).rows)
    q.solution.text(
        f"This is diagonal, so its eigenvalues are on show, and the largest is `mu = "
        f"{q.solution.number(mu)}`. Each step multiplies the error in `b1` by `1 - alpha*mu/m`, "
        f"which grows once `alpha` is above `2m/mu {q.solution.result(limit)}`."
    )

    def rises(k: Number) -> set[str]:
        runs = [list(gradient_descent(X, x, k * alpha, 1)) for alpha in alphas]
        return q.picked([after > before for (_, before), (_, after) in runs])

    if limit not in alphas:
        q.answers = [rises(1)]
    q.mistakes = [
        ("The limit is 2m/mu, not m/mu. Between them descent overshoots but converges.", rises(2)),
        ("You left the m out of the limit, 2m/mu.", rises(len(x))),
        ("You took the smallest eigenvalue. The largest sets the limit.", rises(len(x) / mu)),
    ]


def normal(rng: Random, q: Question) -> None:
    X, y = points(rng, q)
    q.ask.text("Solve the normal equations. Give `b0` and `b1`.")
    A, c = X.T @ X, (X.T @ Matrix.column(y)).flat()
    q.solution.matrix("X^T X", A.rows)
    q.solution.matrix("X^T y", Matrix.column(c).rows)
    b = show_solve(q.solution, A.rows, c)
    assert b
    q.answers, slope = [b], normal_equations(Matrix.column(X.T[1]), y)
    forgot = "You forgot the column of ones, and fitted a line through the origin."
    determinant = A[0, 0] * A[1, 1] - A[0, 1] * A[1, 0]
    q.mistakes = [
        (forgot, [0, *slope]),
        (forgot, slope),
        ("The order is swapped: b0 is the intercept, and b1 the slope.", b[::-1]),
        ("That is X^T y. It remains to solve X^T X b = X^T y.", c),
        ("You inverted X^T X without dividing by its determinant.", [determinant * v for v in b]),
    ]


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
    q.mistakes = [
        ("You forgot the column of ones, which can be part of the combination.", fails(x)),
        ("x1^2 is a function of x1, but only a linear combination does harm.", right | squares),
    ]


def _is_singular(columns: list[Vector]) -> bool:
    try:
        normal_equations(Matrix(columns).T, columns[0])
    except SingularError:
        return True
    return False
