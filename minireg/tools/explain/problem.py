"""A problem as it is set on paper: X, y, and the cost that its course uses."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from ..._engine.blocks import sum_rows
from ..._engine.checks import amount, input_names
from ..._engine.design import Design
from ..._engine.door import Table
from ..._engine.notation import term_names
from ..._engine.scores import sse
from ..._engine.system import System
from ..._portable import Number, Rows, Vector
from ...descent import step_by_sums
from ...features import Fourier, product
from ...further.ridge import penalties
from ...matrix import Matrix, dot

COSTS = ("half-mean", "mean", "half-sum", "sum")
FACTOR = r"(x\d*|(log|sqrt|exp|sin|cos)\(x\d*\))(\^\d+)?"


def as_fractions(column: Vector) -> list[Number]:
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

    def waves(self, x: Number) -> list[Number]:
        return as_fractions([round(value, 12) for value in super().waves(x)])


class Problem:
    """Every course's cost is `times` ours, provided that a sum's λ is first divided by m.

    X        the design matrix, in Fractions
    weights  each row's, or nothing
    system   A and c, as `fit` forms them but unscaled
    ones     the position in X of a column of ones, if there is one
    charged  for each b, 1 if ridge charges it and 0 if not; `spare` settles that for the ones
    """

    def __init__(
        self,
        design: Design,
        rows: Rows,
        y: Vector,
        ridge: Number = 0,
        cost: str = "half-mean",
        spare: bool | None = None,
        **weighting: Any,
    ) -> None:
        rows, y = list(map(as_fractions, rows)), as_fractions(y)
        weighting = {k: as_fractions(v) for k, v in weighting.items() if v is not None}
        self.design, self.rows, self.y, self.weighting = design, rows, y, weighting
        self.ridge = amount(ridge, "ridge", Fraction, zero=True)
        self.is_half, self.is_mean = "half" in cost, "mean" in cost
        table = Table(rows, y, None, weighting.get("sample_weight"), weighting.get("sigma"))
        self.X, self.weights = Matrix(map(self.terms_at, rows)), table.weights
        self.m = sum(self.weights) or len(y)
        self.times = (1 if self.is_half else 2) * (1 if self.is_mean else self.m)
        our_ridge = self.ridge if self.is_mean else self.ridge / self.m
        self.system = System(design, sum_rows(design, table), our_ridge)
        self.terms = term_names(design, design.intercept)
        self.first = 0 if design.intercept else 1  # the number of the first b
        self.ones = next((j for j, x in enumerate(self.X.T.rows) if set(x) == {1}), None)
        self.charged = penalties(len(self.terms), 1, design.intercept)
        if spare is not None and self.ones is not None:
            j, charge = self.ones, int(not spare)
            self.system.A[j][j] += (charge - self.charged[j]) * self.m * our_ridge
            self.charged[j] = charge

    def part(self, kept: Sequence[int]) -> "Problem":
        """The same model and ridge on some of the rows, with our own cost."""
        weighting: Any = {k: [column[i] for i in kept] for k, column in self.weighting.items()}
        rows, y = [self.rows[i] for i in kept], [self.y[i] for i in kept]
        return Problem(self.design, rows, y, self.ridge, **weighting)

    def terms_at(self, x: Vector) -> list[Fraction]:
        factors = self.design.factors(x, "")
        return [Fraction(product(factors, term)) for term in self.design.monomials]

    def cost(self, b: Vector) -> Number:
        charge = self.system.ridge * dot(self.charged, [v * v for v in b])
        return self.times * (sse(self.system, b) / self.system.m + charge) / 2

    def step(self, b: Vector, alpha: Number) -> list[Number]:
        return step_by_sums(self.system.A, self.system.c, self.m, b, self.times * alpha)
