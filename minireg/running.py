"""Fitting a stream: the normal equations need only sums, so the rows can be forgotten."""

from ._checks import amount, arithmetic, default_names
from ._portable import Any, Data, Number, Sequence, door, refusals
from .accuracy import add_compensated as add_compensated
from .design import Design
from .elimination import solve
from .features import Fourier, product
from .model import Model
from .system import System
from .wide import wide_arithmetic


class RunningFit:
    """`fit` for readings that arrive one at a time, in memory that does not grow with them.

    `bounds` gives each input's (low, high), and a reading outside them is refused. Fourier
    features with no degree need none. The other options are those of `fit`.

    >>> running = RunningFit(degree=1, bounds=[(0, 10)])
    >>> for x in range(4):
    ...     running.add([x], 1 + 2 * x)
    >>> running.model()
    y = 1 + 2*x
    """

    def __init__(
        self,
        degree: int | None = None,
        bounds: Data = None,
        *,
        features: Any = None,
        intercept: bool = True,
        ridge: Number = 0,
        names: Sequence[str] | None = None,
    ) -> None:
        if not (features is None or isinstance(features, Fourier)):
            raise ValueError("RunningFit takes polynomial or Fourier features. Use fit for others.")
        self.bounds = [] if bounds is None and features and not degree else door.bounds(bounds)
        D = len(self.bounds) or 1
        self.names = default_names(D) if names is None else door.input_names(names, D)
        self.design = Design(self.names, degree, features=features, intercept=intercept)
        self.sums, self.ridge = self.design.empty_sums(), ridge
        amount(ridge, "ridge", zero=True)

    @property
    def m(self) -> int:
        """How many readings there have been."""
        return self.sums.m

    def add(self, x: Data, y: Number) -> None:
        """(27)  Learn from a row of inputs and its y. A bad reading raises and changes nothing."""
        row = self._read(x, y)
        for term in self.sums.totals:  # each entry of A and c
            self.sums.totals[term] += product(row, term)
        self.sums.m += 1

    def _read(self, x: Data, y: Number) -> list[int]:
        """Check a reading, then count its factors and y in the units of the sums."""
        values = door.reading(x, y, self.names)
        for value, name, (low, high) in zip(values, self.names, self.bounds):
            if not low <= value <= high:
                raise refusals.out_of_bounds(name, value, low, high)
        row = self.design.factors(values[:-1], "this reading") + values[-1:]
        if not self.sums.m:
            ends = [end for pair in self.bounds for end in pair]
            self.sums.kind = arithmetic(map(type, row + ends))
        return self.sums.whole_numbers(row)

    def model(self) -> Model:
        """The fit to the readings so far. More can be added afterwards."""
        door.check_rows(self.design, self.m, self.ridge)
        bounds = self.sums.bounds[:]
        if self.ridge:  # the charge depends on the scaling, so keep that fixed
            bounds[: len(self.bounds)] = self.bounds
        with wide_arithmetic():
            system = System(self.design, self.sums.copy(), self.ridge, bounds)
            kappa = system.test_pivots()
            return Model(system, solve(system.A, system.c), kappa)
