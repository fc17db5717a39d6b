"""The whole method on one page, with plain lists and no guards. Write it from memory."""

import math


def polynomial(x: list[float], M: int) -> list[float]:
    """One row of inputs as a row of X: 1, then every product of at most M inputs, once each."""
    row: list[float] = [1]
    newest: list[tuple[float, int]] = [(1, 0)]  # each product, and the last input in it
    for _ in range(M):
        newest = [(value * x[j], j) for value, last in newest for j in range(last, len(x))]
        row += [value for value, _ in newest]
    return row


def predict(X: list[list[float]], b: list[float]) -> list[float]:
    """y_hat for each row of X. X already has its column of ones."""
    return [sum(x_j * b_j for x_j, b_j in zip(x, b)) for x in X]


def cost(X: list[list[float]], y: list[float], b: list[float]) -> float:
    """J: half the mean squared error."""
    return sum((guess - truth) ** 2 for guess, truth in zip(predict(X, b), y)) / (2 * len(y))


def step(X: list[list[float]], y: list[float], b: list[float], alpha: float) -> list[float]:
    """A new list: b after one step of gradient descent on J."""
    errors = [guess - truth for guess, truth in zip(predict(X, b), y)]
    slopes = [sum(error * x[j] for error, x in zip(errors, X)) / len(y) for j in range(len(b))]
    return [b_j - alpha * slope for b_j, slope in zip(b, slopes)]


def descend(X: list[list[float]], y: list[float], alpha: float, steps: int) -> list[float]:
    """The training loop: b after so many steps from zero."""
    b = [0 * alpha] * len(X[0])
    for _ in range(steps):
        b = step(X, y, b, alpha)
    return b


def solve(A: list[list[float]], c: list[float]) -> list[float]:
    """The b for which A b = c, for any square A that has just one."""
    p = len(A)
    rows = [A[i] + [c[i]] for i in range(p)]
    for k in range(p):
        largest = max(range(k, p), key=lambda i: abs(rows[i][k]))
        rows[k], rows[largest] = rows[largest], rows[k]
        for i in range(k + 1, p):
            factor = rows[i][k] / rows[k][k]
            rows[i] = [a - factor * top for a, top in zip(rows[i], rows[k])]
    b = [0.0] * p
    for k in reversed(range(p)):
        known = sum(rows[k][j] * b[j] for j in range(k + 1, p))
        b[k] = (rows[k][p] - known) / rows[k][k]
    return b


def normal_equations(X: list[list[float]], y: list[float]) -> list[float]:
    """The b with the least J. X already has its column of ones."""
    p = len(X[0])
    A = [[sum(x[j] * x[k] for x in X) for k in range(p)] for j in range(p)]
    c = [sum(x[j] * truth for x, truth in zip(X, y)) for j in range(p)]
    return solve(A, c)


def r_squared(y: list[float], y_hat: list[float]) -> float:
    """R^2 of the predictions y_hat for the targets y."""
    mean = sum(y) / len(y)
    SSE = sum((truth - guess) ** 2 for truth, guess in zip(y, y_hat))
    SST = sum((truth - mean) ** 2 for truth in y)
    return 1 - SSE / SST


def z_scores(train: list[list[float]], new: list[list[float]]) -> list[list[float]]:
    """The new rows as z-scores, for a model trained on `train`. Either deviation will do."""
    m, columns = len(train), list(zip(*train))
    means = [sum(column) / m for column in columns]
    squares = [sum((v - mean) ** 2 for v in column) for column, mean in zip(columns, means)]
    deviations = [math.sqrt(total / (m - 1)) for total in squares]
    return [[(x[j] - means[j]) / deviations[j] for j in range(len(x))] for x in new]


def choose_degree(inputs: list[list[float]], y: list[float], held: int, most: int) -> int:
    """Fit each degree up to `most` without the last `held` rows, and judge it on those.

    Shuffle the rows first. If they are sorted, the last lie beyond the rest, where curves fail.
    """
    costs = []
    for M in range(most + 1):
        X = [polynomial(x, M) for x in inputs]
        b = normal_equations(X[:-held], y[:-held])
        costs.append(cost(X[-held:], y[-held:], b))
    return costs.index(min(costs))
