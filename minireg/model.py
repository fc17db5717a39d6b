"""`fit` and `Model`: the chapters put together."""

from ._checks import Checked, epsilon, finite
from ._portable import TYPE_CHECKING, Any, Data, Later, Number, Sequence, Vector, door, refusals
from .design import Design
from .elimination import solve
from .features import product
from .scaling import Scaler
from .system import System
from .wide import difference, narrow, wide_arithmetic

if TYPE_CHECKING:
    from . import blocks, convergence, cost, notation
else:
    blocks, convergence, cost, notation = map(Later, ["blocks", "convergence", "cost", "notation"])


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
) -> "Model":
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

    >>> model = fit([[1, 2], [2, 1], [3, 5], [4, 3]], [9, 8, 22, 18])
    >>> model
    y = 1 + 2*x1 + 3*x2
    >>> model.coefficients
    [1.0, 2.0, 3.0]
    """
    door.check_solver(solver, alpha, steps, start, ridge)
    table = door.Table(X, y, names)
    design = Design(  # (2), (4)  which terms there are
        table.names,
        degree,
        features=features,
        intercept=intercept,
        scale=scale,
        indicators=indicators,
        example=table.row(0),
    )
    door.check_rows(design, table.m, ridge or steps is not None)
    sums = blocks.sum_rows(design, table)  # (27)  XᵀX and Xᵀy, exactly
    with wide_arithmetic():
        system = System(design, sums, ridge)  # (21), (20)  A and c: scaled, and with any ridge
        if solver == "gd":
            path = convergence.descend(system, alpha, steps, start)  # (13)
            return Model(system, path.end, path=path, labels=table.labels)
        kappa = system.test_pivots()  # (23)
        w = solve(system.A, system.c)  # (17)
        return Model(system, w, kappa, labels=table.labels)  # (22), and the one rounding


class Model:
    """A fitted model. It prints as its equation, and `model(x)` is one prediction.

    terms         a name for each coefficient, intercept first
    coefficients  b, in the units of the caller's X
    weights       w: b as the solver saw it, on the scaled inputs
    degree        M
    converged     whether b is the optimum; only descent with `steps` can leave it False
    alpha, steps  the step size of descent, and how many steps it took
    path          the descent itself, which `history` replays
    allowed       how far a fitted value may be from the exact one
    """

    def __init__(
        self,
        system: System,
        w: Vector,
        kappa: Number = None,
        path: Any = None,
        labels: Sequence[str] | None = None,
    ) -> None:
        """w is the system's wide solution, at the condition κ. Without κ it is taken as it is."""
        self.design, self.sums, self.ridge = system.design, system.sums, system.ridge
        self.bounds, self.scaler, self.intercept = system.bounds, system.scaler, system.intercept
        self.kind, self.degree, self.labels = system.kind, system.design.degree, labels
        self.allowed = narrow(system.allowed, self.kind)
        self.path, self.converged = path, path.converged if path else True
        self.alpha: Number | None = path.alpha if path else None
        self.steps: int | None = path.steps if path else None
        self.wide_weights = w if kappa else [system.widen(weight) for weight in w]
        self.weights, self.coefficients = _round_once(system, self.wide_weights, kappa)
        self._history: list[Number] = []
        self._horner = None  # for a polynomial in one input: w from the highest power down
        if self.design.width == 1 and self.design.powered and self.kind is float:
            self._horner = self.weights[::-1] + ([] if self.intercept else [0.0])

    @property
    def terms(self) -> list[str]:
        return notation.term_names(self.design, self.intercept)

    @property
    def history(self) -> list[Number]:
        """J at the start of descent and after each step. Empty for the normal solver."""
        if self.path and not self._history:
            self._history = self.path.costs()
        return self._history

    def system(self) -> System:
        """The system that this model came from."""
        return System(self.design, self.sums, self.ridge, self.bounds)

    def with_weights(self, w: Vector) -> "Model":
        """The same terms and scaling with other weights, such as those of a step on the path."""
        with wide_arithmetic():
            return Model(self.system(), w, labels=self.labels)

    def scaled_terms(self, x: Vector, where: str) -> list[Number]:
        """ψ(u) for one row of inputs: the row of X that the solver would see."""
        factors, u = self.design.factors(x, where), Checked()
        for value, centre, spread in zip(factors, self.scaler.centres, self.scaler.spreads):
            u.append(difference(value if self.kind is float else self.kind(value), centre) / spread)
        return [product(u, term) for term in self.design.monomials]

    def _at(self, x: Vector, where: str) -> Number:
        """(25)  ŷ = ψ(u)·w, worked in the scaled frame, where few digits cancel."""
        y_hat: Number = 0
        try:
            if self._horner:  # the same sum in fewer steps: w0 + u·(w1 + u·(w2 + ...))
                u = difference(x[0], self.scaler.centres[0]) / self.scaler.spreads[0]
                for weight in self._horner:
                    y_hat = y_hat * u + weight
            else:
                psi = self.scaled_terms(x, where)
                for j in range(len(psi) - 1, -1, -1):  # the intercept, often the largest, is last
                    y_hat += psi[j] * self.weights[j]
            if finite(y_hat):
                return y_hat
        except OverflowError:
            pass
        raise refusals.overflows(where)

    def predict(self, X: Data) -> list[Number]:
        """ŷ for each row. The columns of a data frame are matched by name."""
        rows = door.new_rows(X, self.design.names, self.labels)
        return [self._at(x, f"row {i}") for i, x in enumerate(rows, 1)]

    def score(self, X: Data, y: Data) -> Number | None:
        """R² on these rows, or None if y is constant."""
        return cost.r_squared(y, self.predict(X))

    def equation(self, names: Sequence[str] | None = None, target: str = "y") -> str:
        """Python that gives the predictions, given `sin`, `cos` and `pi` from `math`."""
        return notation.equation(self, names, target)

    def __repr__(self) -> str:
        return self.equation()


def _round_once(system: System, w: Vector, kappa: Number) -> tuple[list[Number], list[Number]]:
    """w, and (22) the same polynomial in the caller's units, as the caller's kind of number."""
    kind, terms, scaler = system.kind, system.design.monomials, system.wide_scaler
    w, noise = Checked(w), Checked(system.noise(w, kappa or 0))
    for j in range(len(w)):
        if not abs(w[j]) > noise[j]:  # a true zero, whose dust (22) would magnify
            w[j] = noise[j] = system.wide(0)
    if kappa:
        system.test_cancelling(w)
    worst = Scaler([-abs(centre) for centre in scaler.centres], scaler.spreads)  # nothing cancels
    b = scaler.unscale(w, terms)
    rounded, eps = [], epsilon(kind)
    for values, dust in ((w, noise), (b, worst.unscale(noise, terms))):
        rounded.append([narrow(value, kind, least) for value, least in zip(values, dust)])
        for j, value in enumerate(rounded[-1]):
            too_small = value * eps == 0 and eps and abs(values[j]) > dust[j] * (1 << 16)
            if too_small or not finite(value):
                raise refusals.beyond_floats(system, j)
    return rounded[0], rounded[1]
