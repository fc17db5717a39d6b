"""A fitted model. What it seldom needs is imported on use, to spare a small heap."""

import gc

from .._portable import (
    DESKTOP,
    TYPE_CHECKING,
    Any,
    Data,
    Number,
    Refusal,
    Sequence,
    Vector,
    difference,
    finite,
)
from .checks import reading
from .system import System, as_scaler
from .terms import product
from .wide import narrow, wide_arithmetic

if TYPE_CHECKING:
    from ..scaling import Scaler
    from .convergence import Path
    from .inference import Summary

HUGE = 10**30  # any float can hold an int below this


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
        path: "Path | None" = None,
        labels: Sequence[str] | None = None,
    ) -> None:
        """w is the system's wide solution, at the condition κ. Without κ it is taken as it is."""
        self.design, self.sums, self.ridge = system.design, system.sums, system.ridge
        self.bounds, self.frame, self.intercept = system.bounds, system.frame, system.intercept
        self.kind, self.degree, self.labels = system.kind, system.design.degree, labels
        self.allowed = narrow(system.allowed, self.kind)
        self.kappa, self.path, self.converged = kappa, path, path.converged if path else True
        self.alpha: Number | None = path.alpha if path else None
        self.steps: int | None = path.steps if path else None
        self.wide_weights = w if kappa else [system.widen(weight) for weight in w]
        self.weights, self.coefficients = system.round_once(self.wide_weights, kappa)
        self._history: list[Number] = []
        self._horner = None  # for a polynomial in one input: w from the highest power down
        if self.design.width == 1 and self.design.powered and self.kind is float:
            self._horner = self.weights[::-1] + ([] if self.intercept else [0.0])
        self._centre, self._spread = self.frame[0][0], self.frame[1][0]

    @property
    def scaler(self) -> "Scaler":
        return as_scaler(self.frame)

    @property
    def terms(self) -> list[str]:
        from .notation import term_names

        return term_names(self.design, self.intercept)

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
        factors, u = self.design.factors(x, where), []
        for value, centre, spread in zip(factors, *self.frame):
            u.append(difference(value if self.kind is float else self.kind(value), centre) / spread)
        return [product(u, term) for term in self.design.monomials]

    def _at(self, x: Vector, where: str) -> Number:
        """(42)  ŷ = ψ(u)·w, worked in the scaled frame, where few digits cancel."""
        y_hat: Number = 0
        try:
            if self._horner:  # the same sum in fewer steps: w0 + u·(w1 + u·(w2 + ...))
                u = difference(x[0], self._centre) / self._spread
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
        raise Refusal(f"The prediction for {where} overflows.", "stay nearer the data")

    def __call__(self, x: Data, *more: Number) -> Number:
        """ŷ for one reading: model(3.0), or model(a, b)."""
        if self._horner and not more and (type(x) is float or (type(x) is int and abs(x) < HUGE)):
            u, y_hat = (x - self._centre) / self._spread, 0.0  # `_at`, without its calls
            for weight in self._horner:
                y_hat = y_hat * u + weight
            if y_hat - y_hat == 0.0:  # neither infinite nor NaN
                return y_hat
        row = reading((x,) + more if more else x, self.design.names, labels=self.labels)
        return self._at(row, "this reading")

    def predict(self, X: Data) -> list[Number]:
        """ŷ for each row. The columns of a data frame are matched by name."""
        if not DESKTOP:  # a board has no frames, and no room for the code that reads them
            return [self(x) for x in X]
        from .door import new_rows

        rows = new_rows(X, self.design.names, self.labels)
        return [self._at(x, f"row {i}") for i, x in enumerate(rows, 1)]

    def score(self, X: Data, y: Data) -> Number | None:
        """R² on these rows, or None if y is constant."""
        from ..cost import r_squared
        from .labels import check_row_order

        check_row_order(X, y)
        return r_squared(y, self.predict(X))

    def equation(self, names: Sequence[str] | None = None, target: str = "y") -> str:
        """Python that gives the predictions, given `sin`, `cos` and `pi` from `math`."""
        if not DESKTOP:  # code that is loaded among garbage leaves the heap in small pieces
            gc.collect()
        from .equations import equation

        return equation(self, names, target)

    def summary(self, level: float = 0.95) -> "Summary":
        """Standard errors, t, p and the rest. It prints as a table."""
        from .inference import Summary

        return Summary(self, level)

    def interval(
        self, X: Data, level: float = 0.95, mean: bool = False, weights: Data = None
    ) -> list[tuple[float, float]]:
        """A (low, high) for each row: for a new y there, or for the mean of many.

        `weights` are those of the new rows, which are 1/σ² if the fit had `sigma`.
        """
        return self.summary(level).interval(X, mean, weights)

    def state(self) -> dict[str, Any]:
        """Plain data that json can hold, from which `restore` makes the same model."""
        from .storage import model_state

        return model_state(self)

    @staticmethod
    def restore(state: Any, features: Any = None) -> "Model":
        """A feature map of your own is not stored: give it again."""
        from .storage import model_parts

        with wide_arithmetic():
            return Model(*model_parts(state, features))

    def __repr__(self) -> str:
        return self.equation()
