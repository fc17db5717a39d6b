"""The catalogue of mistakes, which `check` and the quiz share.

A `Way` is a function with the signature of one in one_page.py. It works the problem rightly, or
with one classic slip. A student whose answer equals a way's is given its diagnosis. One diagnosis
may cover several ways, and a right way has none.
"""

import itertools
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from ..cost import cost, hypothesis, mse, r_squared
from ..descent import gradient, step_by_coefficient
from ..elimination import back_substitute, clear_entry, eliminate, solve
from ..features import Term, monomials, product
from ..further.line import correlation
from ..least_squares import normal_equations
from ..matrix import Matrix, dot
from ..rounding import Number, Vector
from ..scaling import Scaler, z_scores

Work = Callable[..., Any]


class Way(NamedTuple):
    diagnosis: str | None
    work: Work
    classic: bool = False  # then every quiz problem must be able to tell it from the others


ONES = "You forgot the column of ones, which carries the intercept."
NO_B0 = "You left out b0, which multiplies the column of ones."
ONE_SLOPE = "You used one slope for all. For each b_j, multiply the errors by its own x_j."
LAST_ONLY = "Only the last term of a sum counts. Is there an = where += belongs?"
CHANGED = "You changed the caller's {}. Build a new list and return that."
BROADCAST = (
    "numpy broadcast an (m, 1) array against an (m,) one, which gives (m, m). Keep every vector "
    "flat, or every one upright; --columns gives you upright ones."
)


def _terms(keep: Callable[[Term, int], bool], more: int = 0) -> Work:
    """A polynomial of degree M + more, with only the terms that pass a test."""
    return lambda x, M: [product(x, t) for t in monomials(len(x), M + more) if keep(t, M)]


def _ordered_products(x: Vector, M: int) -> Vector:
    terms = [t for k in range(M + 1) for t in itertools.product(range(len(x)), repeat=k)]
    return [product(x, t) for t in terms]


def _each_power(x: Vector, M: int) -> Vector:
    terms = monomials(len(x), M * len(x))
    return [product(x, t) for t in terms if all(t.count(j) <= M for j in t)]


CROSS = "The cross terms, such as x1*x2, are missing."
POLYNOMIAL = [
    Way(None, _terms(lambda t, M: True)),
    Way("The constant term is missing. " + ONES, _terms(lambda t, M: t != ()), classic=True),
    Way(CROSS, _terms(lambda t, M: len(set(t)) < 2), classic=True),
    Way(
        "Cross terms are doubled: x1*x2 and x2*x1 are one column.", _ordered_products, classic=True
    ),
    Way("The squares, such as x1^2, are missing.", _terms(lambda t, M: len(set(t)) == len(t))),
    Way("The degree is one too low: M itself counts.", _terms(lambda t, M: len(t) < M)),
    Way("The degree is one too low: M itself counts.", _terms(lambda t, M: len(t) < max(M, 1))),
    Way("The degree is one too high.", _terms(lambda t, M: True, more=1)),
    Way("That is degree M only. Lower degrees count too.", _terms(lambda t, M: len(t) == M)),
    Way(CROSS + " So is the constant term.", _terms(lambda t, M: len(set(t)) == 1)),
    Way(CROSS + " The 1 is repeated.", lambda x, M: [v**k for v in x for k in range(M + 1)]),
    Way("M limits the total degree of a term, not each input's power.", _each_power),
]


def _predict(X: Sequence[Vector], b: Vector) -> list[Number]:
    return [hypothesis(x, b) for x in X]


def _without_b0(b: Vector) -> Vector:
    return [0, *b[1:]]


EACH_INPUT = "You added the intercept once for each input. Add it once, outside the sum."
NOT_ADDED = "You multiplied, but did not add up each row."
SECOND_ONES = "You added the intercept again, but X already has its column of ones."
PREDICT = [
    Way(None, _predict),
    Way(NO_B0, lambda X, b: _predict(X, _without_b0(b))),
    Way(SECOND_ONES, lambda X, b: [b[0] + y_hat for y_hat in _predict(X, b)]),
    Way(SECOND_ONES, lambda X, b: _predict([[1, *x[:-1]] for x in X], b)),
    Way(NOT_ADDED, lambda X, b: [u * v for x in X for u, v in zip(x, b)]),
    Way(LAST_ONLY, lambda X, b: [x[-1] * b[-1] for x in X]),
    Way(EACH_INPUT, lambda X, b: _predict(X, [b[0] * (len(b) - 1), *b[1:]])),
    Way(
        "Set the total back to 0 for each row.",
        lambda X, b: list(itertools.accumulate(_predict(X, b))),
    ),
    Way("You added up the predictions. Give one for each row.", lambda X, b: sum(_predict(X, b))),
]


def _times_cost(k: Callable[[int, int], Number]) -> Work:
    """The right cost times k(m, p), for m rows and p terms."""
    return lambda X, y, b: k(len(y), len(b)) * cost(X, y, b)


def _errors(X: Sequence[Vector], y: Vector, b: Vector) -> list[Number]:
    return [y_hat - target for y_hat, target in zip(_predict(X, b), y)]


def _every_pair(y: Vector, y_hat: Vector) -> Number:
    return sum((u - v) ** 2 for u in y for v in y_hat)


MSE = "That is the MSE. J divides by 2m, not by m."
HALF_SUM = "You halved the sum of squares but left out the 1/m."
WHOLE_SUM = "That is the sum of squares. J divides it by 2m."
ADDED_FIRST = "You added the errors before squaring. Square each one first."
UNSQUARED = "You did not square the errors."
NO_SUM = "You did not add up the squares."
FIRST_ONLY = "Only the first row counts. Is the return inside the loop?"
LESS_ONE = "You divided by m - 1. A mean divides by m, the number of rows."
BY_TERMS = "You divided by the number of columns. m is the number of rows."
TIMES_M = "You multiplied by m: 1/2*m means m/2. Write 1/(2*m)."
COST = [
    Way(None, cost),
    Way(MSE, _times_cost(lambda m, p: 2), classic=True),
    Way(HALF_SUM, _times_cost(lambda m, p: m), classic=True),
    Way(WHOLE_SUM, _times_cost(lambda m, p: 2 * m), classic=True),
    Way(NO_B0, lambda X, y, b: cost(X, y, _without_b0(b)), classic=True),
    Way(ADDED_FIRST, lambda X, y, b: sum(_errors(X, y, b)) ** 2 / (2 * len(y))),
    Way(UNSQUARED, lambda X, y, b: sum(_errors(X, y, b)) / (2 * len(y))),
    Way("The sign is flipped: a cost is never negative.", _times_cost(lambda m, p: -1)),
    Way("You halved twice. J has 1/(2m).", _times_cost(lambda m, p: Fraction(1, 2))),
    Way("That is 2/m. J has 1/(2m).", _times_cost(lambda m, p: 4)),
    Way(LAST_ONLY, lambda X, y, b: cost(X[-1:], y[-1:], b) / len(y)),
    Way(NO_SUM, lambda X, y, b: [e * e / (2 * len(y)) for e in _errors(X, y, b)]),
    Way(FIRST_ONLY, lambda X, y, b: cost(X[:1], y[:1], b) / len(y)),
    Way(TIMES_M, _times_cost(lambda m, p: m * m)),
    Way(LESS_ONE, _times_cost(lambda m, p: Fraction(m, m - 1))),
    Way(BY_TERMS, _times_cost(lambda m, p: Fraction(m, p))),
    Way("You divided by m twice.", _times_cost(lambda m, p: Fraction(1, m))),
    Way(BROADCAST, lambda X, y, b: _every_pair(y, _predict(X, b)) / (2 * len(y))),
    Way(BROADCAST, lambda X, y, b: _every_pair(y, _predict(X, b)) / (2 * len(y) ** 2)),
]


def _times_gradient(k: Callable[[int, int], Number]) -> Work:
    return lambda X, y, b: [k(len(y), len(b)) * slope for slope in gradient(X, y, b)]


FLIPPED = "The sign is flipped: the error is y_hat - y, and a step subtracts the gradient."
TWO = "You used 2/m. The 2 from the square cancels the 2 in J's 1/(2m), which leaves 1/m."
SUM = "You left out the 1/m: the gradient is a mean over the rows, not a sum."
TWICE_SUM = SUM + " You also kept the 2."
HALF = "You kept 1/(2m). Differentiating the square brings down a 2 that cancels it."
GRADIENT = [
    Way(None, gradient),
    Way(TWO, _times_gradient(lambda m, p: 2), classic=True),
    Way(SUM, _times_gradient(lambda m, p: m), classic=True),
    Way(HALF, _times_gradient(lambda m, p: Fraction(1, 2)), classic=True),
    Way(FLIPPED, _times_gradient(lambda m, p: -1), classic=True),
    Way(ONE_SLOPE, lambda X, y, b: [gradient(X, y, b)[0]] * len(b), classic=True),
    Way(NO_B0, lambda X, y, b: gradient(X, y, _without_b0(b)), classic=True),
    Way(ONE_SLOPE, lambda X, y, b: [sum(gradient(X, y, b))] * len(b)),
    Way(ONE_SLOPE, lambda X, y, b: [gradient(X, y, b)[1]] * len(b)),
    Way(ONE_SLOPE, lambda X, y, b: [gradient(X, y, b)[-1]] * len(b)),
    Way(TWICE_SUM, _times_gradient(lambda m, p: 2 * m)),
    Way(FLIPPED, _times_gradient(lambda m, p: -2)),
    Way(FLIPPED, _times_gradient(lambda m, p: -m)),
    Way(FLIPPED, _times_gradient(lambda m, p: -2 * m)),
    Way(LESS_ONE, _times_gradient(lambda m, p: Fraction(m, m - 1))),
    Way(BY_TERMS, _times_gradient(lambda m, p: Fraction(m, p))),
    Way("You divided by m twice.", _times_gradient(lambda m, p: Fraction(1, m))),
    Way(LAST_ONLY, lambda X, y, b: [v / len(y) for v in gradient(X[-1:], y[-1:], b)]),
    Way("You did not move b0. It has a slope too.", lambda *at: _without_b0(gradient(*at))),
]


def step_along(slopes: Work, X: Sequence[Vector], y: Vector, b: Vector, alpha: Number) -> Any:
    return [old - alpha * slope for old, slope in zip(b, slopes(X, y, b))]


def one_at_a_time(
    step: Work, X: Sequence[Vector], y: Vector, b: Vector, alpha: Number, parts: Any = ()
) -> Any:
    """Update each coefficient in turn or, if `parts` lists slices of b, each of those."""
    b = list(b)
    for j in parts or range(len(b)):
        b[j] = step(X, y, b, alpha)[j]
    return b


IN_TURN = "You updated b0 before computing b1. All must use the predictions from the old b."
STEP = [way._replace(work=partial(step_along, way.work)) for way in GRADIENT]
STEP.insert(1, Way(IN_TURN, partial(one_at_a_time, step_by_coefficient), classic=True))
STEP += [
    Way("That is the gradient. Subtract alpha times it from b.", lambda *at: gradient(*at[:3])),
    Way("You left out alpha.", lambda X, y, b, alpha: step_by_coefficient(X, y, b, 1)),
]


def _without_swaps(A: Sequence[Vector], c: Vector) -> Vector:
    rows = [[*row, value] for row, value in zip(A, c)]
    for k in range(len(rows)):
        for i in range(k + 1, len(rows)):
            clear_entry(rows, i, k)
    return back_substitute(rows)


def _leaving_c(A: Sequence[Vector], c: Vector, swaps_c: bool) -> Vector:
    """Elimination that takes c through only its swaps, or through only its subtractions."""
    rows, c = [list(row) for row in A], list(c)
    for k in range(len(rows)):
        largest = max(range(k, len(rows)), key=lambda i: abs(rows[i][k]))
        rows[k], rows[largest] = rows[largest], rows[k]
        if swaps_c:
            c[k], c[largest] = c[largest], c[k]
        for i in range(k + 1, len(rows)):
            if not swaps_c:
                c[i] -= rows[i][k] / rows[k][k] * c[k]
            clear_entry(rows, i, k)
    return back_substitute([[*row, value] for row, value in zip(rows, c)])


def _diagonal(A: Sequence[Vector], c: Vector) -> Vector:
    rows = [[*row, value] for row, value in zip(A, c)]
    list(eliminate(rows))
    return [row[-1] / row[k] for k, row in enumerate(rows)]


SOLVE = [
    Way(None, solve),
    Way("There is no row swap, so a zero pivot is divided by.", _without_swaps),
    Way("You swapped the rows of A, but not those of c.", partial(_leaving_c, swaps_c=False)),
    Way("You subtracted the rows of A, but not those of c.", partial(_leaving_c, swaps_c=True)),
    Way("Back substitution must work upwards, and subtract the terms already known.", _diagonal),
    Way("The answer is in reverse order.", lambda A, c: solve(A, c)[::-1]),
    Way("You took rows for columns.", lambda A, c: solve(Matrix(A).T, c)),
    Way("The sign is flipped.", lambda A, c: [-value for value in solve(A, c)]),
]


def _through_the_origin(X: Sequence[Vector], y: Vector) -> Vector:
    return normal_equations([x[1:] for x in X], y)


def _by_reciprocals(X: Sequence[Vector], y: Vector) -> Vector:
    """(1 / XᵀX) Xᵀy, entry by entry. u and v are columns, so u·v is an entry of XᵀX."""
    return [sum(dot(v, y) / dot(u, v) for v in zip(*X)) for u in zip(*X)]


NOT_SOLVED = "That is X^T y. It remains to solve X^T X b = X^T y."
ONE_SIDE = "You divided only one side by m."
ORIGIN = "You forgot the column of ones, and fitted through the origin."
NORMAL = [
    Way(None, normal_equations),
    Way(ORIGIN, _through_the_origin, classic=True),
    Way(ORIGIN, lambda X, y: [0, *_through_the_origin(X, y)], classic=True),
    Way("You inverted each entry of X^T X, not the matrix. Use a solver.", _by_reciprocals),
    Way("The order is reversed: b0 is the intercept.", lambda *at: normal_equations(*at)[::-1]),
    Way(NOT_SOLVED, lambda X, y: [dot(column, y) for column in zip(*X)]),
    Way(ONE_SIDE, lambda X, y: [v * len(y) for v in normal_equations(X, y)]),
    Way(ONE_SIDE, lambda X, y: [v / len(y) for v in normal_equations(X, y)]),
]


def _share(y: Vector, y_hat: Vector, centre: Number | None = None) -> Any:
    """SSE/SST, with SST about the mean unless another centre is given."""
    return mse(y, y_hat) / mse(y, [sum(y) / len(y) if centre is None else centre] * len(y))


def _explained(y: Vector, y_hat: Vector) -> Number:
    mean = [sum(y) / len(y)] * len(y)
    return mse(y_hat, mean) / mse(y, mean)


def _broadcast_r_squared(y: Vector, y_hat: Vector) -> Number:
    SST = len(y) * mse(y, [sum(y) / len(y)] * len(y))
    return 1 - _every_pair(y, y_hat) / SST


UNEXPLAINED = "R^2 is upside down. SSE/SST is the share left unexplained, and R^2 is 1 minus it."
UPSIDE_DOWN = "R^2 is upside down. It is 1 - SSE/SST."
WRONG_MEAN = "SST is about the mean of y, not of y_hat."
CORRELATION = "The squared correlation is R^2 only for a fitted line."
R_SQUARED = [
    Way(None, r_squared),
    Way(UNEXPLAINED, _share, classic=True),
    Way(
        "SST is about the mean of y, not about zero.",
        lambda y, f: 1 - _share(y, f, 0),
        classic=True,
    ),
    Way(UPSIDE_DOWN, lambda y, y_hat: 1 - 1 / _share(y, y_hat)),
    Way(UPSIDE_DOWN, lambda y, y_hat: 1 / _share(y, y_hat)),
    Way("The sign is flipped: R^2 is 1 - SSE/SST.", lambda y, y_hat: _share(y, y_hat) - 1),
    Way("You swapped y and y_hat: SST is of y.", lambda y, y_hat: r_squared(y_hat, y)),
    Way(WRONG_MEAN, lambda y, y_hat: 1 - _share(y, y_hat, sum(y_hat) / len(y_hat))),
    Way(CORRELATION, lambda y, y_hat: correlation(y, y_hat) ** 2),
    Way("Explained over total is R^2 only for a least-squares fit.", _explained),
    Way(BROADCAST, _broadcast_r_squared),
]


def z_ways(sample: bool) -> list[Way]:
    """With the sample deviation, or with the population's."""

    def altered(centred: bool = True, power: int = 1) -> Work:
        """(x − mean) / deviation**power, or the same without the mean."""

        def work(train: Sequence[Vector], new: Sequence[Vector]) -> Sequence[Vector]:
            scaler = z_scores(train, sample)
            centres = [mean if centred else 0 for mean in scaler.centres]
            spreads = [deviation**power for deviation in scaler.spreads]
            return Scaler(centres, spreads)(new)

        return work

    def unbracketed(train: Sequence[Vector], new: Sequence[Vector]) -> Sequence[Vector]:
        shift = z_scores(train, sample)([[0] * len(new[0])])[0]  # −mean / deviation
        return [[x + s for x, s in zip(row, shift)] for row in new]

    def all_at_once(train: Sequence[Vector], new: Sequence[Vector]) -> Sequence[Vector]:
        scaler = z_scores([[x] for row in train for x in row], sample)
        return [[z for (z,) in scaler(Matrix.column(row))] for row in new]

    own = "You scaled by the new rows' statistics. Use the training ones."
    pooled = "You pooled new and training rows. Use training only."
    return [
        Way(None, altered()),
        Way(own, lambda train, new: z_scores(new, sample)(new), classic=True),
        Way(pooled, lambda train, new: z_scores([*train, *new], sample)(new), classic=True),
        Way("You divided by the variance, not by its square root.", altered(power=2), classic=True),
        Way("You did not subtract the mean.", altered(centred=False), classic=True),
        Way("You did not divide by the deviation.", altered(power=0)),
        Way("Brackets are missing: it is (x - mean) / deviation.", unbracketed),
        Way("Each column needs its own mean and deviation. With numpy, use axis=0.", all_at_once),
        Way("You returned the training rows.", lambda train, _: z_scores(train, sample)(train)),
    ]


WAYS = {
    "polynomial": POLYNOMIAL,
    "predict": PREDICT,
    "cost": COST,
    "step": STEP,
    "solve": SOLVE,
    "normal_equations": NORMAL,
    "r_squared": R_SQUARED,
    "z_scores": z_ways(sample=True) + z_ways(sample=False),  # either deviation is right
}
