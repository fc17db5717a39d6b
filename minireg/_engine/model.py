"""`fit`: sum the rows exactly, solve in wide numbers, and round once."""

from .._portable import Any, Data, Number, Sequence
from .design import Design
from .door import Table, check_solver
from .system import System
from .wide import wide_arithmetic

from .blocks import sum_rows  # isort: skip  # last, so that the imports nest less deeply
from .prediction import Model  # isort: skip


def fit(
    X: Data,
    y: Data,
    degree: int | None = None,
    *,
    features: Any = None,
    solver: str = "normal",
    intercept: bool = True,
    ridge: Number = 0,
    scale: bool = True,
    alpha: Number | None = None,
    steps: int | None = None,
    start: Data = None,
    names: Sequence[str] | None = None,
    indicators: Sequence[int] = (),
    sample_weight: Data = None,
    sigma: Data = None,
    term_names: Sequence[str] | None = None,
) -> Model:
    """The least-squares model of y, or a ValueError that says why there is none.

    X           rows of inputs, a flat sequence for one input, or a data frame; Fractions give
                exact answers
    degree      M: 1 if left out, except beside Fourier features, which then have no trend
    features    a `Fourier`, or any ψ from a row of inputs to a whole row of the design matrix
    solver      "normal", or "gd" for gradient descent
    ridge       λ, charged on the weights that the solver sees
    scale       map each input to [-1, 1] before taking powers
    alpha       the step size; a safe one if left out
    steps       take exactly this many; if left out, descend until converged
    start       the b to descend from, in the units of X; zeros if left out
    names       a name for each input
    indicators  the positions of 0/1 inputs, which are neither raised to powers nor multiplied
    sample_weight  how much each row counts, relative to the others
    sigma       each y's known error bar: it weighs 1/σ², and standard errors are not rescaled
    term_names  a name for each term of your own ψ

    >>> model = fit([[1, 2], [2, 1], [3, 5], [4, 3]], [9, 8, 22, 18])
    >>> model
    y = 1 + 2*x1 + 3*x2
    >>> model.coefficients
    [1.0, 2.0, 3.0]
    """
    check_solver(solver, alpha, steps, start, ridge)
    table = Table(X, y, names, sample_weight, sigma)
    design = Design(  # (2), (4)  which terms there are
        table.names,
        degree,
        features=features,
        intercept=intercept,
        scale=scale,
        indicators=indicators,
        example=table.row(0),
        term_names=term_names,
    )
    design.check_rows(table.used, ridge or steps is not None)
    sums = sum_rows(design, table)  # (45)  XᵀX and Xᵀy, exactly
    with wide_arithmetic():
        system = System(design, sums, ridge)  # (16), (35)  A and c: scaled, and with any ridge
        if solver == "gd":
            from .convergence import descend  # only now, to spare a small heap

            path = descend(system, alpha, steps, start)  # (37)
            return Model(system, path.end, path=path, labels=table.labels)
        w, kappa = system.solve()  # (15), (40)
        return Model(system, w, kappa, labels=table.labels)  # (17), and the one rounding
