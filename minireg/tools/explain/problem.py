"""A problem as it is set on paper: X, y, and the cost that its course uses."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

from ...cost import hypothesis
from ...engine import Design, Real, amount, input_names, row_weights
from ...features import Fourier, product
from ...further.ridge import add_penalties, penalties
from ...further.step_size import step_by_sums
from ...further.weights import weighted_mse, weighted_sums
from ...matrix import Matrix, dot
from ...rounding import Number, Vector

FACTOR = r"(x\d*|(log|sqrt|exp|sin|cos)\(x\d*\))(\^\d+)?"


def as_fractions(column: Iterable[Real]) -> list[Number]:
    """0.1 means 1/10, as it does on paper."""
    return [Fraction(str(value) if isinstance(value, float) else value) for value in column]


def symbols_for(names: Sequence[str]) -> list[str]:
    """What formulas call the inputs. A name stands for itself only if it is in their language.

    >>> symbols_for(["x", "x^2"]), symbols_for(["air", "water"]), symbols_for(["1/x"])
    (['x', 'x^2'], ['x1', 'x2'], ['u'])
    """
    symbols, formula = input_names(None, len(names)), rf"{FACTOR}(\*{FACTOR})*"
    if len({name for name in names if re.fullmatch(formula, name, re.ASCII)}) == len(names):
        return list(names)
    renamed = " ".join(name for x, name in zip(symbols, names) if name != x)
    words = set(re.split(r"[-+*/^() ]", renamed))
    return symbols if words.isdisjoint(symbols) else [x.replace("x", "u") for x in symbols]


class PaperWaves(Fourier):
    """Waves to 12 places, so that sin(pi) is 0."""

    def __call__(self, x: Vector) -> list[Number]:
        return as_fractions([round(float(value), 12) for value in super().__call__(x)])


class Problem:
    """Every course's cost is `times` ours, provided that a sum's λ is first divided by m.

    X        the design matrix, in Fractions
    weights  each row's, or nothing
    w        the same, with 1 for each row where there are none
    ones     the position in X of a column of ones, if there is one
    charged  for each b, 1 if ridge charges it and 0 if not; `spare` settles that for the ones
    """

    def __init__(
        self,
        design: Design,
        rows: Sequence[Vector],
        y: Sequence[Real],
        ridge: Real = 0,
        cost: str = "half-mean",
        spare: bool | None = None,
        **weighting: Any,
    ) -> None:
        rows, y = list(map(as_fractions, rows)), as_fractions(y)
        weighting = {k: as_fractions(v) for k, v in weighting.items() if v is not None}
        self.design, self.rows, self.y, self.weighting = design, rows, y, weighting
        self.ridge = amount(ridge, "ridge", exact=True, zero=True)
        self.cost_name, self.is_half, self.is_mean = cost, "half" in cost, "mean" in cost
        given = row_weights(len(y), weighting.get("sample_weight"), weighting.get("sigma"))
        self.X, self.weights = Matrix(map(self.terms_at, rows)), as_fractions(given)
        self.w = self.weights or [1] * len(y)
        self.m = sum(self.w)
        self.times = (1 if self.is_half else 2) * (1 if self.is_mean else self.m)
        self.our_ridge = self.ridge if self.is_mean else self.ridge / self.m
        self.terms = design.terms()
        self.first = 0 if design.intercept else 1  # the number of the first b
        self.ones = next((j for j, x in enumerate(self.X.T.rows) if set(x) == {1}), None)
        self.charged = penalties(len(self.terms), 1, design.intercept)
        if spare is not None and self.ones is not None:
            self.charged[self.ones] = int(not spare)

    @property
    def lam(self) -> list[Number]:
        """For each b, the λ of our own cost."""
        return [self.our_ridge * pays for pays in self.charged]

    @cached_property
    def sums(self) -> tuple[Matrix, list[Number]]:
        """(30)  XᵀWX and XᵀWy."""
        return weighted_sums(self.X, self.y, self.w)

    @cached_property
    def A(self) -> Matrix:
        """(35)  XᵀWX with any ridge."""
        return add_penalties(self.sums[0], self.m, self.lam)

    def part(self, kept: Sequence[int]) -> "Problem":
        """The same model, ridge and cost on some of the rows."""
        weighting: Any = {k: [column[i] for i in kept] for k, column in self.weighting.items()}
        rows, y = [self.rows[i] for i in kept], [self.y[i] for i in kept]
        part = Problem(self.design, rows, y, self.ridge, self.cost_name, **weighting)
        part.charged = self.charged  # a column may be all ones in these rows alone
        return part

    def terms_at(self, x: Vector) -> list[Fraction]:
        factors = as_fractions(self.design.factors(x, ""))
        return [Fraction(product(factors, term)) for term in self.design.monomials]

    def sse(self, b: Vector) -> Number:
        return self.m * weighted_mse(self.y, [hypothesis(x, b) for x in self.X], self.w)

    def sst(self) -> Number:
        return self.m * weighted_mse(self.y, [dot(self.w, self.y) / self.m] * len(self.y), self.w)

    def r_squared(self, b: Vector) -> Number | None:
        return 1 - self.sse(b) / SST if (SST := self.sst()) else None

    def cost(self, b: Vector) -> Number:
        return self.times * (self.sse(b) / self.m + dot(self.lam, [v * v for v in b])) / 2

    def step(self, b: Vector, alpha: Number) -> list[Number]:
        return step_by_sums(self.A, self.sums[1], self.m, b, self.times * alpha)
