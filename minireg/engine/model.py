"""A fitted model, as its user meets it."""

from decimal import Decimal
from fractions import Fraction
from functools import cached_property

from ..cost import r_squared
from ..rounding import Number, Vector
from .descent import Descent
from .design import FeatureMap
from .diagnosis import diagnosed
from .formulas import Formulas
from .inputs import check_row_order, new_rows, reading, vector
from .refusals import Refusal
from .solve import Solution, best_fit, root, rounded, wide_arithmetic
from .states import State, model_parts, model_state
from .summary import Summary
from .values import Data, Labels, Real

SAFE_INT = 2**99  # a far larger one could overflow on its way to a float


class Model:
    """What `fit` returns. It prints as its equation, and `model(x)` is one prediction.

    terms         a name for each coefficient, intercept first
    coefficients  b, in the units of the caller's X
    weights       w: b as the solver saw it, on the scaled inputs
    degree        M
    m             how many rows were fitted
    bounds        the (low, high) of each input, and last of y
    converged     whether b is the optimum; only descent with `steps` can leave it False
    alpha, steps  the step size of descent, and how many steps it took
    """

    def __init__(
        self, solution: Solution, descent: Descent | None = None, labels: Labels = None
    ) -> None:
        """Make one with `fit`, `RunningFit.model` or `Model.restore`."""
        system = solution.system
        self._solution, self.descent, self.labels = solution, descent, labels
        self.design, self.terms = solution.design, system.terms()
        self.coefficients, self.weights = list(solution.coefficients), list(solution.weights)
        self.degree, self.m, self.ridge = solution.design.degree, system.sums.m, system.ridge
        self.bounds, self.scaler, self.intercept = system.bounds, system.scaler, system.intercept
        self.are_whole = [unit == 1 for unit in system.sums.units[: len(self.design.names)]]
        self.exact, self.weighting = system.exact, system.sums.weighting
        self.allowed = solution.allowed  # how far a fitted value may be from the exact one
        self.formulas = Formulas(solution)
        self.converged = descent.converged if descent else True
        self.alpha = descent.path.alpha if descent else None
        self.steps = descent.steps if descent else None
        centres, spreads = self.scaler.centres, self.scaler.spreads
        self._fast_path = solution.is_curve and (centres[0], spreads[0], solution.horner)

    @cached_property
    def history(self) -> list[Number]:
        """J at the start of descent and after each step. Empty for the normal solver."""
        return self.descent.costs(self._solution.system) if self.descent else []

    def __call__(self, x: Real | Data, *more: Real) -> Number:
        """ŷ for one reading: model(3.0), or model(a, b)."""
        if (
            self._fast_path
            and not more
            and (type(x) is float or (type(x) is int and abs(x) < SAFE_INT))
        ):
            centre, spread, weights = self._fast_path  # `Solution.predict`, without its calls
            u, y_hat = (x - centre) / spread, 0.0
            for weight in weights:
                y_hat = y_hat * u + weight
            if y_hat - y_hat == 0.0:  # neither infinite nor NaN
                return y_hat
        row = reading((x, *more) if more else x, self.design.names, self.labels)
        return self._solution.predict(row, "this reading")

    def predict(self, X: Data) -> list[Number]:
        """ŷ for each row. The columns of a data frame are matched by name."""
        rows = new_rows(X, self.design.names, self.labels)
        return [self._solution.predict(x, f"row {i}") for i, x in enumerate(rows, 1)]

    def score(self, X: Data, y: Data) -> Number | None:
        """R² on these rows, or None if y is constant."""
        check_row_order(X, y)
        y_hat = self.predict(X)
        if not y_hat:
            raise Refusal("X and y are empty.", "give at least one row")
        targets = vector(y, "y", len(y_hat))
        return r_squared([Fraction(v) if isinstance(v, Decimal) else v for v in targets], y_hat)

    def equation(self, names: Labels = None, target: str = "y") -> str:
        """Python that gives the predictions, given `sin`, `cos` and `pi` from `math`."""
        return self.formulas.equation(names, target)

    @wide_arithmetic()
    def summary(self, level: float = 0.95) -> Summary:
        """Standard errors, t, p and the rest. It prints as a table."""
        if not (self.converged or self.ridge):  # with ridge, more steps would not help
            cause = "Descent has not converged, so these are not the least-squares coefficients."
            raise Refusal(cause, ("steps", "take more steps"), ("solver", "use the normal solver"))
        with diagnosed(self._solution.system):
            # Solve again after descent, whose leftover error would be counted as noise.
            solution = best_fit(self._solution.system) if self.descent else self._solution
            return Summary(solution, level, self.labels)

    def interval(
        self, X: Data, level: float = 0.95, mean: bool = False, weights: Data | None = None
    ) -> list[tuple[float, float]]:
        """A (low, high) for each row: for a new y there, or for the mean of many.

        `weights` are those of the new rows, which are 1/σ² if the fit had `sigma`.
        """
        return self.summary(level).interval(X, mean, weights)

    @wide_arithmetic()
    def state(self) -> State:
        """Plain data that json can hold, from which `restore` makes the same model.

        A pickle is not a format: it may not open in another version.
        """
        return model_state(self._solution, self.descent, self.labels)

    @staticmethod
    @wide_arithmetic()
    def restore(state: State, features: FeatureMap | None = None) -> "Model":
        """The model whose `state` this is. Give any feature map of your own again."""
        return Model(*model_parts(state, features))

    def __repr__(self) -> str:
        return self.equation()


def r_squared_and_rmse(model: Model) -> tuple[Number | None, float]:
    """(9) and (8), on the rows that the model was fitted to: from their sums, with no `predict`."""
    (SSE, SST), sums = model._solution.sums_of_squares(), model._solution.system.sums
    return rounded(1 - SSE / SST, sums.exact) if SST > 0 else None, root(SSE / sums.total(()))


@wide_arithmetic()
def with_weights(model: Model, w: Vector) -> Model:
    """The same terms and scaling with other weights, such as those of a step of descent."""
    with diagnosed(system := model._solution.system):
        return Model(Solution(system, system.counted(w)), labels=model.labels)
