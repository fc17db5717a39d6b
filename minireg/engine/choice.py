"""What validation found: the errors of each degree or λ that was tried, and the winner."""

import math
from dataclasses import dataclass, field, replace
from itertools import groupby

from ..rounding import Number
from .design import Design
from .diagnosis import diagnosed
from .model import Model
from .refusals import Refusal
from .solve import (
    System,
    best_fit,
    wide_arithmetic,
)
from .sums import Sums
from .text import aligned, decimal
from .values import Real


@dataclass(repr=False)
class Choice:
    """`training` and `validation` map each candidate to its MSE, and `skipped` to why it has none.

    The candidates are degrees or values of λ, as `of` says. `degree` and `ridge` are the winner's.
    `held` counts the rows held back, and `rounding` is the MSE that rounding alone can explain.
    `standard_errors` has that of each validation MSE, if there were two splits or more.
    `r2` has each candidate's R² on the held-back rows, unless their y is constant.
    `ridges` has each degree's own λ, where both were chosen.
    """

    of: str = "degree"
    degree: int = 0
    ridge: Real = 0
    training: dict[Real, Number] = field(default_factory=dict)
    validation: dict[Real, Number] = field(default_factory=dict)
    standard_errors: dict[Real, Number] = field(default_factory=dict)
    r2: dict[Real, float] = field(default_factory=dict)
    ridges: dict[Real, Real] = field(default_factory=dict)
    skipped: dict[Real, str] = field(default_factory=dict)
    held: int = 0
    rounding: Number = 0
    _candidates: dict[Real, tuple[Design, Real]] = field(default_factory=dict)
    _sums: Sums | None = None  # of both halves of the first split

    @property
    def best(self) -> Real:
        return self.degree if self.of == "degree" else self.ridge

    def standard_error(self) -> Number:
        """That of the winner's validation MSE, from how much it differs between the splits.

        One split cannot show that. Then it is what normal noise of one size would give.
        """
        if self.standard_errors:
            return self.standard_errors[self.best]
        return self.validation[self.best] * math.sqrt(2 / self.held)

    def is_close(self, key: Real) -> bool:
        """Whether its validation MSE is within one standard error of the least."""
        least = min(self.validation.values())
        return self.validation[key] <= least + self.standard_error() + self.rounding

    def winner(self) -> Real:
        """The least validation error wins. Of those that tie but for rounding, the lowest does."""
        tie = min(self.validation.values()) + self.rounding
        return min(key for key, error in self.validation.items() if error <= tie)

    @wide_arithmetic()
    def models(self) -> dict[Real, Model | Refusal]:
        """Each candidate that was validated, fitted to all the rows from the sums at hand."""
        assert self._sums
        models: dict[Real, Model | Refusal] = {}
        for key in sorted(self.validation):
            design, ridge = self._candidates[key]
            sums = replace(self._sums, totals={t: self._sums.totals[t] for t in design.products})
            try:
                with diagnosed(system := System(design, sums, self.ridges.get(key, ridge))):
                    models[key] = Model(best_fit(system))
            except Refusal as refusal:  # validation needs no coefficients in the caller's units
                models[key] = refusal
        return models

    def rows(self) -> list[list[str]]:
        """The cells of the table, with its heading first."""
        settings = [self.of, "ridge"] if self.ridges else [self.of]
        rows = [[*settings, "training MSE", "validation MSE"]]
        for key in sorted(self.validation):
            ridge = [self.ridges[key]] if self.ridges else []
            rows.append(list(map(decimal, [key, *ridge, self.training[key], self.validation[key]])))
        return rows

    def reasons(self) -> list[tuple[str, str]]:
        """Each run of candidates whose reasons differ only in their numbers, and the first one."""

        def words(key: Real) -> list[str]:
            return [letter for letter in self.skipped[key] if not letter.isdigit()]

        found = []
        for _, run in groupby(sorted(self.skipped), words):
            first, *rest = run
            keys = decimal(first) + (f" to {decimal(rest[-1])}" if rest else "")
            found.append((keys, "In training: " + self.skipped[first]))
        return found

    def __repr__(self) -> str:
        return self.table("  <- chosen")

    def table(self, mark: str) -> str:
        lines = aligned([[key.rjust(6), *cells] for key, *cells in self.rows()])
        lines[1 + sorted(self.validation).index(self.best)] += mark
        return "\n".join(lines + [f"{keys:>6}  left out. {why}" for keys, why in self.reasons()])
