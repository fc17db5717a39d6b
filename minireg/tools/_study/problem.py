"""A problem as it is set on paper: X, y, and the cost that its course uses."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from ..._engine.blocks import sum_rows
from ..._engine.convergence import ridge_cost_from_sums
from ..._engine.design import Design
from ..._engine.door import Table
from ..._engine.notation import term_names
from ..._engine.system import System
from ..._portable import Number, Rows, Vector
from ...descent import step_by_sums
from ...features import product
from ...matrix import Matrix

COSTS = ("half-mean", "mean", "half-sum", "sum")


class Problem:
    """Every course's cost is `times` ours, provided that a sum's λ is first divided by m.

    X        the design matrix, in Fractions
    weights  each row's, or nothing
    system   A and c, as `fit` forms them but unscaled
    """

    def __init__(
        self,
        design: Design,
        rows: Rows,
        y: Vector,
        ridge: Number = 0,
        cost: str = "half-mean",
        **weighting: Any,
    ) -> None:
        self.design, self.rows, self.y = design, rows, y
        self.ridge, self.weighting = ridge, weighting
        self.is_half, self.is_mean = "half" in cost, "mean" in cost
        table = Table(rows, y, None, weighting.get("sample_weight"), weighting.get("sigma"))
        self.X, self.weights = Matrix(map(self.terms_at, rows)), table.weights
        self.m = sum(self.weights) or len(y)
        self.times = (1 if self.is_half else 2) * (1 if self.is_mean else self.m)
        our_ridge = ridge if self.is_mean else Fraction(ridge) / self.m
        self.system = System(design, sum_rows(design, table), our_ridge)
        self.terms = term_names(design, design.intercept)
        self.first = 0 if design.intercept else 1  # the number of the first b

    @staticmethod
    def linear(names: Sequence[str], rows: Rows, y: Vector, ridge: Number = 0) -> "Problem":
        return Problem(Design(names, scale=False), rows, y, ridge)

    def terms_at(self, x: Vector) -> list[Fraction]:
        factors = self.design.factors(x, "")
        return [Fraction(product(factors, term)) for term in self.design.monomials]

    def cost(self, b: Vector) -> Number:
        return self.times * ridge_cost_from_sums(self.system, b)

    def step(self, b: Vector, alpha: Number) -> list[Number]:
        return step_by_sums(self.system.A, self.system.c, self.m, b, self.times * alpha)
