"""12. Fitting a stream: the normal equations need only sums, so the rows can be forgotten."""

from ._checks import amount, finite, input_names, read_bounds, read_reading
from ._design import Design, check_size
from ._portable import Data, Number, Sequence
from ._refusals import REMEDY, allowed_error, check_rounding, check_unique, surely_within
from .elimination import solve
from .features import Fourier
from .model import Model
from .ridge import add_ridge


def add_compensated(total: Number, lost: Number, value: Number) -> tuple[Number, Number]:
    """(28)  Kahan's sum: the new total, and what rounding lost, to be put back next time.

    >>> add_compensated(1e16, 0.0, 1.0)
    (1e+16, 1.0)
    """
    value = value + lost
    new = total + value
    return new, value - (new - total)


class RunningFit:
    """`fit` for readings that arrive one at a time, in memory that does not grow with them.

    Scaling cannot wait for the data, so `bounds` gives each input's (low, high). Keep them
    tight. Fourier features with no degree need none. The other options are those of `fit`.

    >>> running = RunningFit(degree=1, bounds=[(0, 10)])
    >>> for x in range(4):
    ...     running.add([x], 1 + 2 * x)
    >>> running.model()
    y = 1 + 2*x
    """

    def __init__(
        self,
        degree: int | None = None,
        bounds: Data | None = None,
        *,
        features: Fourier | None = None,
        intercept: bool = True,
        ridge: Number = 0,
        names: Sequence[str] | None = None,
    ) -> None:
        if not (features is None or isinstance(features, Fourier)):
            raise ValueError("RunningFit takes polynomial or Fourier features. Use fit for others.")
        self._bounded = bounds is not None or features is None or bool(degree)
        self._bounds = read_bounds(bounds if self._bounded else [(0, 1)])
        self._names = input_names(names, len(self._bounds))
        self._options, self._ridge = (
            (degree, features, intercept),
            amount(ridge, "ridge", zero=True),
        )
        self.m = 0  # readings so far
        self._start(0.0)

    def _start(self, y: Number) -> None:
        """Empty sums, in the same kind of number as y."""
        kind = type(y)
        bounds = [[kind(end) for end in pair] for pair in self._bounds]
        self._design = Design(bounds, self._names, *self._options)
        self._low = self._high = y
        self._offset = y if self._design.intercept else kind(0)  # keeps a large y out of the sums
        # Row j holds (total, lost) for XᵀX up to its diagonal, then for entry j of Xᵀy.
        self._sums = [[(kind(0), kind(0))] * (j + 2) for j in range(len(self._design.terms))]
        self._seen: list[set[Number]] = [set() for _ in bounds]  # a few, to explain a refusal

    def add(self, x: Data | Number, y: Number) -> None:
        """(27)  Learn from a row of inputs and its y. A bad reading raises and changes nothing."""
        kind = self._design.kind if self.m else None
        sines = self._design.fourier is not None
        x, y = read_reading(x, y, self._names, self._bounds if self._bounded else [], kind, sines)
        if not finite(y * y):
            raise ValueError(f"y is {y}, too large to add up. Skip the reading or rescale y.")
        if not self.m:
            self._start(y)
        psi = [column[0] for column in self._design.columns([[value] for value in x])]
        for j, row in enumerate(self._sums):
            for k, other in enumerate(psi[: j + 1] + [y - self._offset]):
                row[k] = add_compensated(row[k][0], row[k][1], psi[j] * other)
        self.m, self._low, self._high = self.m + 1, min(self._low, y), max(self._high, y)
        for seen, value in zip(self._seen, x):
            if len(seen) <= len(psi):
                seen.add(value)

    def model(self) -> Model:
        """The fit to the readings so far. More can be added afterwards."""
        design, m, p = self._design, self.m, len(self._sums)
        check_size(p, m, unique=self._ridge == 0 or m == 0)
        ridge = amount(self._ridge, "ridge", design.kind, zero=True)
        XtX = [[self._sums[max(j, k)][min(j, k)][0] for k in range(p)] for j in range(p)]
        A = add_ridge(XtX, m, ridge, design.intercept)
        condition = check_unique(design, A, m, [list(seen) for seen in self._seen], ridge)
        b = solve(A, [row[-1][0] for row in self._sums])
        allowed = allowed_error(self._low, self._high)
        check_rounding(design, b, self._offset, allowed)
        reach = max(self._high - self._offset, self._offset - self._low)
        if not surely_within(allowed, design, A, m, b, condition, reach):  # no rows to refine on
            raise ValueError(f"These sums have lost too many digits. Use tighter bounds, {REMEDY}.")
        return Model(design, [b[0] + self._offset] + b[1:], allowed)
