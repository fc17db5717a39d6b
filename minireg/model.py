"""10. `fit` and `Model`: the chapters put together."""

from ._checks import amount, convert, finite, read_data, whole
from ._design import CustomDesign, Design, apply
from ._equation import centred, uncentred
from ._portable import Any, Callable, Data, Number, Sequence, Vector
from ._problem import MAX_STEPS, Path, Problem
from .cost import r_squared
from .descent import safe_alpha
from .features import Fourier
from .matrix import combine


class Model:
    """A fitted model. It prints as its equation.

    terms         a name for each coefficient, intercept first
    coefficients  b, in the units of the caller's X
    weights       b as the solver saw it, on the scaled inputs
    degree        M
    converged     whether b is the optimum; only descent with `steps` can leave it False
    alpha, steps  the step size of descent, and how many steps it took
    path          the descent itself, which `history` replays
    allowed       how far a fitted value may be from the exact one
    """

    def __init__(
        self,
        design: Design,
        weights: Vector,
        allowed: Number,
        path: Path | None = None,
        converged: bool = True,
    ) -> None:
        self.design, self.weights, self.allowed = design, list(weights), allowed
        self.terms, self.degree = list(design.terms), design.degree
        self.coefficients = design.coefficients(weights)
        self.path, self.converged = path, converged
        self.alpha = path.alpha if path else None
        self.steps = path.steps if path else None
        self._history: list[Number] = []

    @property
    def history(self) -> list[Number]:
        """J at the start of descent and after each step. Empty for the normal solver."""
        if self.path and not self._history:
            self._history = self.path.costs()
        return self._history

    def predict(self, X: Data) -> list[Number]:
        """(25)  ŷ for each row, worked in the scaled frame, where few digits cancel."""
        y_hat = combine(self.design.columns(self.design.read(X)), self.weights)
        if not all(map(finite, y_hat)):
            i = [finite(value) for value in y_hat].index(False)
            raise ValueError(f"The prediction for row {i + 1} overflows. Stay nearer the data.")
        return y_hat

    def score(self, X: Data, y: Data) -> Number | None:
        """R² on these rows, or None if y is constant."""
        inputs, y, _ = read_data(X, y, None)
        return r_squared(convert(y, "y", self.design.kind), self.predict(zip(*inputs)))

    def equation(self, names: Sequence[str] | None = None, target: str = "y") -> str:
        """Python that gives the predictions, given `sin`, `cos` and `pi` from `math`."""
        parts = self.design, self.weights, self.allowed, names or self.design.names
        return target + " = " + (uncentred(*parts) or centred(*parts))

    def __repr__(self) -> str:
        return self.equation()


def fit(
    X: Data,
    y: Data,
    degree: int | None = None,
    *,
    features: Fourier | Callable[[list[Any]], Data] | None = None,
    solver: str = "normal",
    intercept: bool = True,
    ridge: Number = 0,
    scale: bool = True,
    alpha: Number | None = None,
    steps: int | None = None,
    names: Sequence[str] | None = None,
    indicators: Sequence[int] = (),
) -> Model:
    """The least-squares model of y, or a ValueError that says why there is none.

    X           rows of inputs, or a flat sequence for one input; Fractions give exact answers
    degree      M: 1 if left out, except beside Fourier features, which then have no trend
    features    a `Fourier`, or any ψ from a row of inputs to a whole row of the design matrix
    solver      "normal", or "gd" for gradient descent from zero
    ridge       λ, charged on the weights that the solver sees
    scale       map each input to [-1, 1] before taking powers
    alpha       the step size; a safe one if left out
    steps       take exactly this many; if left out, descend until converged
    names       a name for each input
    indicators  the positions of 0/1 inputs, which are neither raised to powers nor multiplied

    >>> model = fit([[1, 2], [2, 1], [3, 5], [4, 3]], [9, 8, 22, 18])
    >>> model
    y = 1 + 2*x1 + 3*x2
    >>> round(model.predict([[5, 6]])[0], 9)
    29.0
    """
    if solver not in ("normal", "gd"):
        raise ValueError(f"solver must be 'normal' or 'gd', not {solver!r}.")
    if solver == "normal" and not (alpha is None and steps is None):
        raise ValueError("alpha and steps belong to gradient descent. Choose the solver 'gd'.")
    if steps is not None and whole(steps, "steps") > MAX_STEPS:
        raise ValueError(f"The limit is {MAX_STEPS} steps. Take fewer.")
    # There must be one best b, unless ridge breaks the tie or only a few steps are wanted.
    unique = steps is None and amount(ridge, "ridge", zero=True) == 0

    inputs, y, names = read_data(X, y, names, sines=isinstance(features, Fourier))
    if features is None or isinstance(features, Fourier):
        bounds = [(min(column), max(column)) for column in inputs]
        design = Design(
            bounds, names, degree, features, intercept, scale, indicators, len(y), unique
        )
    elif callable(features) and degree in (None, 1) and not indicators:
        rows = apply(features, inputs)
        inputs, y, _ = read_data(rows, y, [f"psi[{j}]" for j in range(len(rows[0]))])
        bounds = [(min(column), max(column)) for column in inputs]
        design = CustomDesign(features, names, bounds, intercept, len(y), unique)
    else:
        raise ValueError("features must be a Fourier, or a function that builds the whole row.")

    # A Problem sums A and c. Its `optimum` is (23), (17) and (24), and `descend` repeats (13).
    problem = Problem(design, inputs, y, amount(ridge, "ridge", design.kind, zero=True))
    if solver == "normal":
        return Model(design, problem.optimum(), problem.allowed)
    alpha = safe_alpha(problem.A, len(y)) if alpha is None else amount(alpha, "alpha", design.kind)
    b, path, converged = problem.descend(alpha, steps)
    return Model(design, b, problem.allowed, path, converged)
