"""`fit`: check the rows, sum them exactly, solve, and round once."""

from collections.abc import Sequence

from .descent import MAX_STEPS, descend
from .design import Design, FeatureMap
from .diagnosis import diagnosed
from .inputs import Table
from .model import Model
from .options import indicator_positions, whole
from .refusals import Refusal
from .solve import Solution, System, best_fit, wide_arithmetic
from .sums import sum_rows
from .values import Data, Labels, Real


@wide_arithmetic()
def fit(
    X: Data,
    y: Data,
    degree: int | None = None,
    *,
    features: FeatureMap | None = None,
    solver: str = "normal",
    intercept: bool = True,
    ridge: Real = 0,
    scale: bool = True,
    alpha: Real | None = None,
    steps: int | None = None,
    start: Data | None = None,
    names: Labels = None,
    indicators: Sequence[int] = (),
    sample_weight: Data | None = None,
    sigma: Data | None = None,
    term_names: Labels = None,
) -> Model:
    """The least-squares model of y, or a ValueError that says why there is none.

    X           rows of inputs, a flat sequence for one input, or a data frame; Fractions give
                exact answers
    degree      M: 1 if left out, except beside Fourier features, which then have no trend
    features    a `Fourier`, or any ψ from a row of inputs to a whole row of the design matrix
    solver      "normal", or "gd" for gradient descent
    intercept   whether there is a constant term
    ridge       λ, charged on the weights that the solver sees
    scale       map each input to [-1, 1] before taking powers
    alpha       the step size; a safe one if left out
    steps       take exactly this many; if left out, descend until converged
    start       the b to descend from, in the units of X; zeros if left out
    names       a name for each input
    indicators  the positions of 0/1 inputs, which are neither raised to powers nor multiplied;
                or a True or False for each input
    sample_weight  how much each row counts, relative to the others
    sigma       each y's known error bar: it weighs 1/σ², and standard errors are not rescaled
    term_names  a name for each term of your own ψ

    >>> model = fit([[1, 2], [2, 1], [3, 5], [4, 3]], [9, 8, 22, 18])
    >>> model
    y = 1 + 2*x1 + 3*x2
    >>> model.coefficients
    [1.0, 2.0, 3.0]
    """
    if solver not in ("normal", "gd"):
        raise Refusal(f"solver must be 'normal' or 'gd', not {solver!r}.")
    if solver == "normal" and any(option is not None for option in (alpha, steps, start)):
        raise Refusal("alpha, steps and start belong to gradient descent.", "set solver='gd'")
    if steps is not None and whole(steps, "steps") > MAX_STEPS:
        raise Refusal(f"The limit is {MAX_STEPS} steps.", "take fewer")

    table = Table(X, y, names, sample_weight, sigma)
    design = Design(  # (2), (4)  which terms there are
        table.names,
        degree,
        features=features,
        intercept=intercept,
        scale=scale,
        indicators=indicator_positions(indicators, len(table.names)),
        example=table.row(table.used[0]),
        term_names=term_names,
    )
    design.check_rows(len(table.used), bool(ridge) or steps is not None, table.exact)
    for i in table.used if design.custom else ():
        design.keep_probe(table.row(i), i + 1)
    system = System(design, sum_rows(design, table, table.used), ridge)  # (45), (16), (35)
    with diagnosed(system):
        if solver == "normal":
            return Model(best_fit(system), labels=table.labels)  # (15)
        descent = descend(system, alpha, steps, start)  # (37)
        return Model(Solution(system, system.counted(descent.end)), descent, table.labels)
