"""Fitting a stream: the normal equations need only sums, so the rows can be forgotten."""

from .._portable import (
    DESKTOP,
    Any,
    Data,
    Number,
    Refusal,
    Sequence,
    arithmetic,
    as_list,
    ratio,
    whole,
)
from .checks import amount, as_row, input_names, reading
from .design import Design
from .sums import Sums
from .system import System
from .terms import product
from .wide import wide_arithmetic

from .prediction import Model  # isort: skip  # last, so that the imports nest less deeply

if DESKTOP:
    from .labels import chosen, in_order, labelled_row


class RunningFit:
    """`fit` for readings that arrive one at a time, in memory that does not grow with them.

    bounds  each input's (low, high), if readings outside them are to be refused
    forget  what the weights of all earlier readings are multiplied by at each new one
    m       how many readings there are

    The other options are those of `fit`.

    >>> running = RunningFit(degree=1)
    >>> for x in range(4):
    ...     running.add(x, 1 + 2 * x)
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
        forget: Number = 1,
        term_names: Sequence[str] | None = None,
    ) -> None:
        self.bounds = []
        for pair in [] if bounds is None else as_list(bounds, "bounds"):
            low, high = reading(as_list(pair, "Each (low, high) in bounds"), ["low", "high"])
            if not low < high:
                raise Refusal("bounds needs each low below high.")
            self.bounds.append((low, high))
        amount(ridge, "ridge", zero=True)
        whole(degree or 0, "degree")
        if amount(forget, "forget") > 1:
            raise Refusal("forget must be 1 or less.", "try 0.99")
        self.degree, self.features, self.intercept = degree, features, intercept
        self.names, self.term_names, self.ridge, self.forget = names, term_names, ridge, forget
        self.sums, self._labels = Sums([], 0), names
        self.shrunk = forget < 1  # whether the readings may no longer fill their range
        if self.bounds and features is None:
            self._start([low for low, _ in self.bounds])

    def _start(self, x: Data) -> list[Number]:
        """The first reading shows how many inputs there are, and any labels. Returns its values."""
        given, x = labelled_row(x) if DESKTOP else (None, x)
        x, self._labels = as_row(x), self.names or (given if given and chosen(given) else None)
        names = input_names(self._labels, len(self.bounds or self.names or x))
        x = in_order(given, x, names, self._labels) if given else x
        self.design = Design(
            names,
            self.degree,
            features=self.features,
            intercept=self.intercept,
            example=reading(x, names),
            term_names=self.term_names,
        )
        self.sums = Sums(self.design.monomials, self.design.width)
        if self.forget < 1:  # spare bits, so that rounding the faded sums costs nothing
            self.sums.make_room(self.design.width + 1, 1 << 128 * (self.design.degree + 1))
            self.sums.weighting = "forget"
        return x  # type: ignore[no-any-return]

    @property
    def m(self) -> int:
        return self.sums.m

    def add(self, x: Data, y: Number, weight: Number = 1) -> None:
        """(45)  Learn from a row of inputs and its y. A bad reading raises and changes nothing."""
        sums, row = self._read(x, y, weight)
        if weight:
            n, d = ratio(self.forget)
            counts, totals = sums.whole_numbers(row), sums.totals
            for term in totals:  # each entry of A and c
                totals[term] = totals[term] * n // d + counts[-1] * product(counts, term)
            sums.m += 1
            self.sums = sums  # the one change, so an error on the way spoils nothing

    def remove(self, x: Data, y: Number, weight: Number = 1) -> None:
        """Take back a reading, given just as it was added. Whole numbers leave no trace of it."""
        from .recent import remove

        remove(self, self._read(x, y, weight)[1])

    def _read(self, x: Data, y: Number, weight: Number) -> tuple[Sums, list[Number]]:
        """Check a reading. Returns a copy of the sums, and its factors, y and weight."""
        if not self.m:
            x = self._start(x)
        values, sums = reading(x, self.design.names, y, labels=self._labels), self.sums.copy()
        for value, name, (low, high) in zip(values, self.design.names, self.bounds):
            if not low <= value <= high:
                cause = f"{name} is {value}, outside its bounds ({low}, {high})."
                raise Refusal(cause, "skip this reading", "start again with wider bounds")
        row = self.design.factors(values[:-1], "this reading") + values[-1:]
        if not self.m:
            sums.kind = arithmetic(map(type, row + list(sum(self.bounds, ()))))
        elif self.design.custom:
            from .door import allow_for_dust, keep_probe

            allow_for_dust(self.design, sums, values[:-1])
            keep_probe(self.design, values[:-1], self.m + 1)
        if weight != 1:
            weight = amount(weight, "weight", sums.kind, zero=True)
            sums.weighting = sums.weighting or "relative"
        return sums, row + [weight]

    def model(self) -> Model:
        """The fit to the readings so far. More can be added afterwards."""
        if not self.m:
            raise Refusal("There are 0 rows.", "add readings")
        self.design.check_rows(self.m, self.ridge)
        with wide_arithmetic():  # the model may share the sums, since `add` changes only a copy
            bounds = self.sums.bounds[:]
            if self.shrunk:
                from .recent import ranges

                bounds = ranges(self.design, self.sums)
            if self.ridge and not self.design.custom:  # the charge depends on the scaling: fix it
                bounds[: len(self.bounds)] = self.bounds
            system = System(self.design, self.sums, self.ridge, bounds)
            w, kappa = system.solve()
            if self.sums.weighting != "forget" and DESKTOP:
                from .recent import check_removals

                check_removals(system)
            return Model(system, w, kappa, labels=self._labels and self.design.names)

    def tiny(self) -> Any:
        """These sums as a `TinyFit`, to carry on with on a board."""
        from .recent import as_tinyfit

        return as_tinyfit(self)

    def state(self) -> dict[str, Any]:
        """Plain data that json can hold, from which `restore` carries on."""
        from .storage import stream_state

        return stream_state(self)

    @staticmethod
    def restore(state: Any, features: Any = None) -> "RunningFit":
        """A feature map of your own is not stored: give it again."""
        from .storage import refill, stream_options

        return refill(RunningFit(**stream_options(state, features)), state)
