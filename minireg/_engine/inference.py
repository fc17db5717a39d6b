"""further/standard_errors.py, from the sums and in wide numbers. Noise has variance σ² / weight."""

from .._inputs import positive, vector
from .._portable import TYPE_CHECKING, Any, Data, Number, Refusal
from .distributions import ENDLESS, chi_squared_tail, critical_t, f_tail, t_tail
from .door import check_statistics, new_rows
from .pivots import Elimination
from .reports import summary_text
from .scores import sse, sst
from .system import System
from .terms import product, times, unscale
from .wide import root, wide_arithmetic

if TYPE_CHECKING:
    from .prediction import Model


class Summary:
    """A model's statistics, which print as a table. None stands for one that is undefined.

    For each term:
        standard_errors, t, p, intervals    in the caller's units; p is two-sided
        vif                                 how many times the other terms inflate its variance
    For the model:
        df, residual_sd                     the rows to spare, m − p, and s
        r2, adjusted_r2, f, f_p             F tests every coefficient but the intercept
        chi_squared, chi_squared_p          only with `sigma`, under which t is normal
    """

    r2: float | None = None
    adjusted_r2: float | None = None
    f: float | None = None
    f_p: float | None = None
    chi_squared: float | None = None
    chi_squared_p: float | None = None

    def __init__(self, model: "Model", level: float = 0.95) -> None:
        self.model, self.level = model, check_statistics(model, level)
        self.m = model.sums.m
        self.df = model.sums.m - len(model.weights)  # (22) would divide SSE by m, which flatters
        self.known = model.sums.weighting == "sigma"
        self._t_df = ENDLESS if self.known else self.df
        self.critical = critical_t(self.level, self._t_df)
        with wide_arithmetic():
            self._system = system = model.system()
            self._eliminated = Elimination(system.A, system.sizes(), 0)
            if self._eliminated.dependent:
                raise system.refusal("dependent_column", *self._eliminated.dependent)
            SSE = sse(system, model.wide_weights)
            self._variance = system.wide(1) if self.known else SSE / self.df  # (23)
            self.residual_sd = root(SSE / self.df) if self.df else None
            self._judge_terms(system)
            self._judge_model(system, SSE)

    def _judge_terms(self, system: System) -> None:
        """(24), (25), (29)  w has covariance s²·A⁻¹, and each b is a row of T times w."""
        terms, p = system.design.monomials, len(system.A)
        units = [[system.wide(int(j == k)) for j in range(p)] for k in range(p)]
        T = zip(*[unscale(unit, terms, *system.wide_frame) for unit in units])  # (17)
        diagonal = [self._eliminated.inverse_form(row) for row in T]  # of the caller's (XᵀX)⁻¹

        self.standard_errors = [root(self._variance * entry) for entry in diagonal]
        pairs = list(zip(map(float, self.model.coefficients), self.standard_errors))
        self.t = [b / error if error else None for b, error in pairs]
        self.p = [None if t is None else t_tail(t, self._t_df) for t in self.t]
        self.intervals = [(b - self.critical * e, b + self.critical * e) for b, e in pairs]

        raw = system.sums.scaled([], [])  # the sums in the caller's units
        self.vif: list[float | None] = []
        for term, entry in zip(terms, diagonal):
            spread = raw[times(term, term)]  # (29)  VIF = C_jj · Σ (x − x̄)²
            if system.intercept:
                spread = spread - raw[term] * raw[term] / system.m
            self.vif.append(None if system.intercept and not self.vif else float(entry * spread))

    def _judge_model(self, system: System, SSE: Number) -> None:
        """(27)  R² charged for its terms, and F."""
        m, tested, SST = system.sums.m, len(system.A), sst(system)
        if SST > 0:
            self.r2 = float(1 - SSE / SST)
            self.adjusted_r2 = float(1 - (SSE / self.df) / (SST / (m - 1))) if self.df else None
        if system.intercept:
            tested -= 1
        else:  # the model with no terms predicts 0, and not the mean
            SST = system.totals[system.design.width, system.design.width]
        self.f_df = tested, self.df
        if self.known:
            self.chi_squared = float(SSE)  # (31)
            self.chi_squared_p = chi_squared_tail(self.chi_squared, self.df) if self.df else None
        elif tested and SSE > 0:
            self.f = float((SST - SSE) / tested / self._variance)
            self.f_p = f_tail(self.f, tested, self.df)

    def _leverages(self, X: Data) -> list[Number]:
        design, system, found = self.model.design, self._system, []
        scaling = list(zip(*system.wide_frame))
        for i, x in enumerate(new_rows(X, design.names, self.model.labels), 1):
            factors = map(system.widen, design.factors(x, f"row {i}"))
            u = [(v - centre) / spread for v, (centre, spread) in zip(factors, scaling)]
            psi = [system.wide(1) * product(u, term) for term in design.monomials]
            found.append(self._eliminated.inverse_form(psi))
        return found

    def leverage(self, X: Data) -> list[float]:
        """(26), (21)  h = ψᵀ(XᵀX)⁻¹ψ for each row. Multiply it by any weight that the row has."""
        with wide_arithmetic():
            return list(map(float, self._leverages(X)))

    def interval(self, X: Data, mean: bool = False, weights: Data = None) -> list[Any]:
        """(26)  ŷ ± t·s·√h for the mean, or ŷ ± t·s·√(1/weight + h) for a new y."""
        if mean and weights is not None:
            raise Refusal("The mean does not depend on a new row's weight.", "drop one of them")
        if self.known and not mean and weights is None:
            cause = "With sigma, a new y has an error bar that only you know."
            raise Refusal(cause, "give weights of 1/sigma**2", "ask about the mean, with mean=True")
        X = list(X) if iter(X) is X else X  # it is read twice
        with wide_arithmetic():
            h = self._leverages(X)
            weights = [1] * len(h) if weights is None else vector(weights, "weights", len(h))
            own = [self._system.widen(positive(weight, "A weight")) for weight in weights]
            shares = h if mean else [(v * w + 1) / w for v, w in zip(h, own)]
            errors = [root(self._variance * share) for share in shares]
        pairs = zip(map(float, self.model.predict(X)), errors)
        return [(y_hat - self.critical * e, y_hat + self.critical * e) for y_hat, e in pairs]

    def __repr__(self) -> str:
        return summary_text(self)
