"""The right and wrong ways to work each kind."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from ..._portable import Number, Rows, Vector
from ...descent import gradient, step_by_coefficient
from ...least_squares import normal_equations
from ...one_page import predict
from ...scaling import z_scores
from .._study.mistakes import (
    COST,
    GRADIENT,
    IN_TURN,
    LAST_ONLY,
    NORMAL,
    PREDICT,
    STEP,
    SUM,
    TWO,
    WAYS,
    Way,
)
from .problems import new_rows

Step = Callable[..., Vector]


def _descent(step: Step, count: Callable[[int], int] = lambda steps: steps) -> Step:
    def work(X: Rows, y: Vector, b: Vector, alpha: Number, steps: int) -> Vector:
        for _ in range(count(steps)):
            b = step(X, y, b, alpha)
        return b

    return work


def _row_by_row(X: Rows, y: Vector, b: Vector, alpha: Number) -> Vector:
    for x, target in zip(X, y):
        b = step_by_coefficient([x], [target], b, alpha)
    return b


def _in_two(first: slice, X: Rows, y: Vector, b: Vector, alpha: Number) -> Vector:
    """The intercept and the slopes take turns."""
    moved = list(b)
    moved[first] = step_by_coefficient(X, y, b, alpha)[first]
    new = step_by_coefficient(X, y, moved, alpha)
    new[first] = moved[first]
    return new


def _uneven(k: Callable[[int], tuple[int, int]], X: Rows, y: Vector, b: Vector) -> Vector:
    """The gradient, with one factor on the intercept's slope and another on the rest."""
    return [k(len(y))[j > 0] * slope for j, slope in enumerate(gradient(X, y, b))]


def _along(slopes: Step, X: Rows, y: Vector, b: Vector, alpha: Number) -> Vector:
    return [old - alpha * slope for old, slope in zip(b, slopes(X, y, b))]


def _last_error(X: Rows, y: Vector, b: Vector) -> Vector:
    return [gradient(X[-1:], y[-1:], b)[0] / len(y), *gradient(X, y, b)[1:]]


def _never_reset(X: Rows, y: Vector, b: Vector, alpha: Number, steps: int) -> Vector:
    total: Vector = [0] * len(b)
    for _ in range(steps):
        total = [old + slope for old, slope in zip(total, gradient(X, y, b))]
        b = [old - alpha * slope for old, slope in zip(b, total)]
    return b


UNEVEN = [
    Way(LAST_ONLY + " Look at the intercept.", _last_error),
    Way(SUM + " The intercept lacks it.", partial(_uneven, lambda m: (m, 1))),
    Way(SUM + " The slopes lack it.", partial(_uneven, lambda m: (1, m))),
    Way("The sign is flipped for the intercept.", partial(_uneven, lambda m: (-1, 1))),
    Way("The sign is flipped for the slopes.", partial(_uneven, lambda m: (1, -1))),
]
STEPS = [
    *STEP,
    Way(IN_TURN, partial(_in_two, slice(1))),
    Way("You updated the slopes before computing the intercept.", partial(_in_two, slice(1, None))),
    *(way._replace(work=partial(_along, way.work)) for way in UNEVEN),
]
PLAIN, BY_ROWS = _descent(step_by_coefficient), _descent(_row_by_row)
DESCENT = [
    *(way._replace(work=_descent(way.work)) for way in STEPS),
    Way(None, BY_ROWS),
    Way("You took one step too few.", _descent(step_by_coefficient, lambda n: n - 1)),
    Way("You took one step too many.", _descent(step_by_coefficient, lambda n: n + 1)),
    Way(
        "Only one step counts. Does the loop end at once, or is the new b not kept?",
        _descent(step_by_coefficient, lambda n: 1),
    ),
    Way("Set the gradient back to 0 for each step.", _never_reset),
    Way("b never moves. Keep the result of each step.", lambda X, y, b, alpha, steps: b),
    Way("You ignored the b given.", lambda X, y, b, *rest: PLAIN(X, y, [0] * len(b), *rest)),
    Way(
        "You computed the errors once. Compute them anew in each step.",
        lambda X, y, b, alpha, steps: step_by_coefficient(X, y, b, alpha * steps),
    ),
]
REMARKS = {  # on the ways that are right in other courses
    COST[1].work: "the MSE, which is twice J",
    BY_ROWS: "a step for each row in turn",
    **{w.work: "2/m, as for the MSE" for w in GRADIENT + STEPS + DESCENT if w.diagnosis == TWO},
}
FIT = [way._replace(work=lambda X, y, *_, w=way.work: w(X, y)) for way in NORMAL]


def _predicting(fit: Step, predict: Step, X: Rows, *rest: Any) -> Any:
    return predict(new_rows(X), fit(X, *rest))


def _rescaled(X: Rows, y: Vector, *_: Any, own: bool) -> Vector:
    train, new = [x[1:] for x in X], [x[1:] for x in new_rows(X)]
    b = normal_equations([[1, *z] for z in z_scores(train, False)(train)], y)
    return predict([[1, *z] for z in (z_scores(new, False)(new) if own else new)], b)


@cache
def ways(kind: str, is_class: bool, mse: bool) -> list[Way]:
    """With `mse`, the MSE and its gradient are right too, as they are in many courses."""
    more = {"gradient": GRADIENT + UNEVEN, "step": STEPS, "descent": DESCENT, "fit": FIT}
    found = {**WAYS, **more}[kind]
    if mse:
        found = [Way(None, way.work) if way.work in REMARKS else way for way in found]
    if not is_class:
        return found
    fit, own = found[0].work, "predict scales by the new rows' statistics. Use the training ones."
    return [
        *(way._replace(work=partial(_predicting, way.work, predict)) for way in found),
        *(way._replace(work=partial(_predicting, fit, way.work)) for way in PREDICT[1:]),
        Way(
            "fit adds the column of ones, but predict does not.",
            partial(_predicting, fit, lambda X, b: predict([x[1:] for x in X], b)),
        ),
        Way("predict used the training rows.", lambda X, *rest: predict(X, fit(X, *rest))),
        Way("fit scales the inputs, but predict does not.", partial(_rescaled, own=False)),
        Way(own, partial(_rescaled, own=True)),
        Way(
            "The ones stand first in one of fit and predict, and last in the other.",
            partial(_predicting, fit, lambda X, b: predict([[*x[1:], 1] for x in X], b)),
        ),
        Way(
            "The ones stand first in one of fit and predict, and last in the other.",
            partial(_predicting, fit, lambda X, b: predict(X, [*b[1:], b[0]])),
        ),
    ]


@cache
def histories(descent: Way) -> list[Way]:
    """The costs on a descent's way: before each step, after each, or both."""

    def work(cost: Step, part: slice, X: Rows, y: Vector, b: Vector, alpha: Number, n: int) -> Any:
        return [cost(X, y, descent.work(X, y, b, alpha, k)) for k in range(n + 1)][part]

    return [
        Way(way.diagnosis and f"b is right, but its costs are not. {way.diagnosis}", costs)
        for way in ways("cost", False, True)
        for part in (slice(-1), slice(1, None), slice(None))
        for costs in [partial(work, way.work, part)]
    ]
