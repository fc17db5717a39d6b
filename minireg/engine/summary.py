"""Standard errors, tests and intervals: those of further/standard_errors.py and testing.py.

They are worked from the sums. A row's noise has variance σ² / weight.
"""

import math
from collections.abc import Sequence
from fractions import Fraction

from ..rounding import Number
from .design import times
from .distributions import ENDLESS, chi_squared_tail, critical_t, f_tail, t_tail
from .formulas import Formulas
from .inputs import check_row_order, new_rows, vector
from .options import amount
from .refusals import Refusal
from .solve import Solution, root, wide_arithmetic
from .sums import centring_steps
from .text import aligned, decimal, p_text
from .values import NUMBERS, Data, Labels, Real, is_finite, unwrapped


class Summary:
    """A model's statistics, which print as a table. None stands for one that is undefined.

    For each of `terms`:
        coefficients                        those of least squares, also after descent
        standard_errors, t, p, intervals    in the caller's units; p is two-sided
        vif                                 how many times the other terms inflate its variance
    For the model:
        m, df, residual_sd                  the rows, the rows to spare m − p, and s
        r2, adjusted_r2, f, f_p             F tests every coefficient but the intercept
        chi_squared, chi_squared_p          only with `sigma`, under which t is normal
    """

    r2: float | None = None
    adjusted_r2: float | None = None
    f: float | None = None
    f_p: float | None = None
    chi_squared: float | None = None
    chi_squared_p: float | None = None

    @wide_arithmetic()
    def __init__(self, solution: Solution, level: float, labels: Labels) -> None:
        self._solution, self._labels, self.level = solution, labels, _checked(solution, level)
        self.terms, self.coefficients = solution.system.terms(), solution.coefficients
        self.m, self.known = solution.system.sums.m, solution.system.sums.weighting == "sigma"
        self.df = self.m - len(self.terms)  # (22) would divide SSE by m, which flatters
        self._t_df = ENDLESS if self.known else self.df
        self.critical = critical_t(self.level, self._t_df)
        self._eliminated = solution.system.eliminated()
        SSE, SST = solution.sums_of_squares()
        self._variance = Fraction(1) if self.known else SSE / self.df  # (23)
        self.residual_sd = root(SSE / self.df) if self.df else None
        self._judge_terms()
        self._judge_model(SSE, SST)

    def _spread(self, psi: Sequence[int | Fraction]) -> Fraction:
        """ψᵀCψ, for terms ψ as the system counts them."""
        return self._eliminated.inverse_form(psi) * self._solution.system.centred.units[-1]

    def _judge_terms(self) -> None:
        """(24), (25), (29)  b_j is the prediction at a row whose only term is term j."""
        system, terms = self._solution.system, self._solution.design.monomials
        steps, sums, C = list(centring_steps(terms, system.origin)), system.sums, []
        for own in terms:
            psi = dict.fromkeys(terms, 0) | {own: system.centred.unit(own)}
            for term, shorter, centre in steps:
                psi[term] -= centre * psi[shorter]
            C.append(self._spread(list(psi.values())))  # the diagonal of the caller's (XᵀX)⁻¹

        self.standard_errors = [root(self._variance * C_jj) for C_jj in C]
        pairs = list(zip(map(float, self.coefficients), self.standard_errors))
        self.t = [b / error if error else None for b, error in pairs]
        self.p = [None if t is None else t_tail(t, self._t_df) for t in self.t]
        self.intervals = [(b - self.critical * e, b + self.critical * e) for b, e in pairs]
        self.vif: list[float | None] = [None] if system.intercept else []
        for term, C_jj in list(zip(terms, C))[system.first_slope :]:
            of_the_mean = sums.total(term) ** 2 / sums.total(()) if system.intercept else 0
            self.vif.append(float(C_jj * (sums.total(times(term, term)) - of_the_mean)))

    def _judge_model(self, SSE: Fraction, SST: Fraction) -> None:
        """(27)  R² charged for its terms, and F."""
        system, y = self._solution.system, self._solution.design.width
        if SST > 0:
            self.r2 = float(1 - SSE / SST)
            self.adjusted_r2 = float(1 - SSE / self.df / (SST / (self.m - 1))) if self.df else None
        if not system.intercept:  # the model with no terms predicts 0, and not the mean
            SST = system.sums.total((y, y))
        tested = len(self.terms) - system.first_slope
        self.f_df = tested, self.df
        if self.known:
            self.chi_squared = float(SSE)  # (31)
            self.chi_squared_p = chi_squared_tail(self.chi_squared, self.df) if self.df else None
        elif tested and SSE > 0:
            self.f = float((SST - SSE) / tested / self._variance)
            self.f_p = f_tail(self.f, tested, self.df)

    def _leverage(self, x: Sequence[Real], i: int) -> Fraction:
        design, system = self._solution.design, self._solution.system
        counted = zip(design.factors(x, f"row {i}"), system.centred.units, system.origin)
        u = [Fraction(value) * unit - centre for value, unit, centre in counted]
        return self._spread([math.prod([u[j] for j in term]) for term in design.monomials])

    @wide_arithmetic()
    def leverage(self, X: Data) -> list[float]:
        """(26), (21)  h = ψᵀ(XᵀX)⁻¹ψ for each row. Multiply it by any weight that the row has."""
        rows = new_rows(X, self._solution.design.names, self._labels)
        return [float(self._leverage(x, i)) for i, x in enumerate(rows, 1)]

    @wide_arithmetic()
    def interval(
        self, X: Data, mean: bool = False, weights: Data | None = None
    ) -> list[tuple[float, float]]:
        """(26)  ŷ ± t·s·√h for the mean, or ŷ ± t·s·√(1/weight + h) for a new y."""
        if mean and weights is not None:
            raise Refusal("The mean does not depend on a new row's weight.", "drop one of them")
        if self.known and not mean and weights is None:
            cause = "With sigma, a new y has an error bar that only you know."
            raise Refusal(cause, "give weights of 1/sigma**2", "ask about the mean, with mean=True")
        check_row_order(X, weights)
        rows, found = new_rows(X, self._solution.design.names, self._labels), []
        given = [1] * len(rows) if weights is None else vector(weights, "weights", len(rows))
        for i, (x, weight) in enumerate(zip(rows, given), 1):
            own_noise = 0 if mean else 1 / Fraction(amount(weight, "A weight"))
            margin = self.critical * root(self._variance * (self._leverage(x, i) + own_noise))
            y_hat = float(self._solution.predict(x, f"row {i}"))
            found.append((y_hat - margin, y_hat + margin))
        return found

    def rows(self) -> list[list[str]]:
        """The cells of the table, with its heading first."""
        ends = [decimal(50 + sign * 50 * self.level) + "%" for sign in (-1, 1)]
        rows = [
            ["term", "coefficient", "std. error", "z" if self.known else "t", "p", *ends, "VIF"]
        ]
        digits = Formulas(self._solution).digits_to_predict()
        for j, term in enumerate(self.terms):
            row = [term, _shown(self.coefficients[j], digits), _shown(self.standard_errors[j], 4)]
            row += [_shown(self.t[j], 4), p_text(self.p[j]), *map(_shown, self.intervals[j])]
            rows.append([*row, _shown(self.vif[j], 3)])
        return rows

    def notes(self) -> list[str]:
        """The lines under the table."""
        freedom = f"on {self.df} degree{'' if self.df == 1 else 's'} of freedom"
        lines = [f"residual sd  {_shown(self.residual_sd)} {freedom}"]
        if self.known:
            p = p_text(self.chi_squared_p, "= ")
            lines = [f"chi^2        {_shown(self.chi_squared)} {freedom}, p {p}"]
        lines.append(f"R^2          {_shown(self.r2)}, adjusted {_shown(self.adjusted_r2)}")
        if self.f is not None:
            freedom = f"on {self.f_df[0]} and {self.df} degrees of freedom"
            lines.append(f"F            {_shown(self.f)} {freedom}, p {p_text(self.f_p, '= ')}")
        if Formulas(self._solution).cancels():
            lines.append("These terms cancel too much for floats. Predict with the equation.")
        if not self._solution.system.intercept:
            lines.append("With no intercept, R^2 is still taken about the mean, but F about zero.")
        if self.known:
            lines.append("The error bars are taken as known, so the errors are not rescaled.")
        elif self.residual_sd == 0:
            lines.append("The fit is exact, so there is no noise to judge it against.")
        elif self._solution.system.sums.weighting == "relative":
            lines.append(
                "The weights are relative: the size of the noise comes from the residuals."
            )
        return lines

    def __repr__(self) -> str:
        return "\n".join([*aligned(self.rows(), left=1), "", *self.notes()])


def _shown(value: Number | None, digits: int = 6) -> str:
    return "-" if value is None else decimal(value, digits)


def _checked(solution: Solution, level: object) -> float:
    """The formulas hold only for least squares with rows to spare. Returns the level."""
    sums, level = solution.system.sums, unwrapped(level)
    if not (isinstance(level, NUMBERS) and is_finite(level) and 0 < 1 - float(level) < 1):
        raise Refusal(f"The level must be between 0 and 1, not {level}.", "write 0.95 for 95%")
    if solution.system.ridge:
        cause = "Ridge biases the coefficients on purpose, so standard errors would mislead."
        raise Refusal(cause, ("ridge", "fit without ridge"))
    if sums.weighting == "forget":
        cause = "Faded readings are old, not noisy, so standard errors would mislead."
        raise Refusal(cause, "use forget=1, and slide a window with remove")
    if sums.m <= len(solution.v) and sums.weighting != "sigma":
        cause = f"With as many terms as rows ({sums.m}), none is left to measure the noise by."
        raise Refusal(cause, "add rows", "use fewer terms")
    return float(level)
