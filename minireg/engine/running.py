"""Fitting a stream: the normal equations need only sums, so the rows can be forgotten."""

import copy
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from .. import tinyfit
from . import states
from .design import Design, FeatureMap, times
from .diagnosis import diagnosed
from .inputs import chosen_labels, labelled_reading, reading
from .model import Model
from .options import amount, as_names, input_names, pair, whole
from .readings import (
    Readings,
    faded,
    outer_bounds,
    rounded_counts,
    usual_bounds,
)
from .refusals import Refusal
from .solve import System, best_fit, scaler_for, wide_arithmetic
from .sums import Bounds, Sums, allowing_for_rounding, ends, sum_one, widest
from .values import Data, Labels, Real, are_exact, as_list

FADED_BITS = 64  # at the end of a faded total, which its roundings may have spoilt


class RunningFit:
    """`fit` for readings that arrive one at a time, in memory that does not grow with them.

    bounds  each input's (low, high), if readings outside them are to be refused
    forget  what the weights of all earlier readings are multiplied by at each new one

    The other options are those of `fit`.

    >>> running = RunningFit(degree=1)
    >>> for x in range(4):
    ...     running.add(x, 1 + 2 * x)
    >>> running.model()
    y = 1 + 2*x
    """

    @wide_arithmetic()
    def __init__(
        self,
        degree: int | None = None,
        bounds: Data | None = None,
        *,
        features: FeatureMap | None = None,
        intercept: bool = True,
        ridge: Real = 0,
        names: Labels = None,
        forget: Real = 1,
        term_names: Labels = None,
    ) -> None:
        given = [] if bounds is None else as_list(bounds, "bounds")
        self.bounds: Bounds = [ends(pair(each, "A (low, high) in bounds")) for each in given]
        self.ridge = amount(ridge, "ridge", isinstance(ridge, Fraction), zero=True)
        self.forget = amount(forget, "forget", isinstance(forget, Fraction))
        if self.forget > 1:
            raise Refusal("forget must be 1 or less.", "try 0.99")
        self.degree = None if degree is None else whole(degree, "degree")
        self.features, self.intercept = features, intercept
        self.names, self.term_names = as_names(names), as_names(term_names)
        self._readings: Readings | None = None
        if self.bounds and features is None:
            self._first_design([low for low, _ in self.bounds])  # to refuse bad options now

    @property
    def m(self) -> int:
        """How many readings there are."""
        return self._readings.sums.m if self._readings else 0

    def _labels(self, x: object) -> list[str] | None:
        """The names to match readings by: those that were given, or else the first one's own."""
        if self.names or self._readings:
            return self.names
        return as_names(chosen_labels(labelled_reading(x)[0]))

    def _first_design(self, x: object) -> Design:
        """The first reading shows how many inputs there are, and any labels."""
        known, values = self._labels(x), labelled_reading(x)[1]
        names = input_names(known, len(self.bounds or known or values))
        return Design(
            names,
            self.degree,
            features=self.features,
            intercept=self.intercept,
            example=reading(x, names, known),
            term_names=self.term_names,
        )

    @wide_arithmetic()
    def _one(self, x: Real | Data, y: Real, weight: Real) -> Readings | None:
        """A checked reading on its own, or None if it has no weight."""
        old = self._readings
        design = old.design if old else self._first_design(x)
        inputs = reading(x, design.names, self._labels(x))
        for value, name, (low, high) in zip(inputs, design.names, self.bounds):
            if not low <= value <= high:
                cause = f"{name} is {value}, outside its bounds ({low}, {high})."
                raise Refusal(cause, "skip this reading", "start again with wider bounds")
        row = design.factors(inputs, "this reading") + reading([y], ["y"])
        exact = old.sums.exact if old else are_exact([row, *self.bounds])
        if not (share := amount(weight, "weight", exact, zero=True)):
            return None
        sums = sum_one(design, row, share, exact)
        if self.forget < 1:
            sums = replace(sums, weighting="forget")
        counts = [int(rounding > 0) for rounding in sums.rounded]
        if design.custom:
            design = copy.copy(design)  # since the reading may yet be refused
            design.keep_probe(inputs, self.m + 1)
            sums = _with_rounding_allowed_for(sums, old, design, inputs)
        return Readings(design, sums, self.forget < 1, share, counts, sums.bounds)

    def add(self, x: Real | Data, y: Real, weight: Real = 1) -> None:
        """(45)  Learn from a row of inputs and its y. A bad reading raises and changes nothing."""
        x = list(x) if isinstance(x, Iterator) else x
        old, new = self._readings, self._one(x, y, weight)
        self.names = self._labels(x)
        if old and new:
            if self.forget < 1:
                old = faded(old, self.forget)
            lightest, counts = min(old.lightest, new.lightest), rounded_counts(old, new, 1)
            sums, recent = old.sums.plus(new.sums), widest(old.recent or new.recent, new.recent)
            new = Readings(new.design, sums, old.shrunk, lightest, counts, recent)
        self._readings = new or old

    def remove(self, x: Real | Data, y: Real, weight: Real = 1) -> None:
        """Take back a reading, given just as it was added. Not every wrong one can be noticed."""
        x = list(x) if isinstance(x, Iterator) else x
        old, gone = self._readings, self._one(x, y, weight)
        if self.forget < 1:
            raise Refusal(
                "A reading that has faded cannot be removed.", "use forget or remove alone"
            )
        if not gone:
            return
        never_added = Refusal("This reading was not added.", "give the x, y and weight that were")
        if not old:
            raise never_added
        counts, sums = rounded_counts(old, gone, -1), old.sums.plus(gone.sums, -1)
        squares = [
            sums.totals[times(t, t)] for t in [(), (old.design.width,), *old.design.monomials]
        ]
        is_outside = sums.bounds != old.sums.bounds and not old.design.custom
        if is_outside or min(squares) < 0 or (not sums.m and any(sums.totals.values())):
            raise never_added
        # A column is exact again once all its rounded readings have gone.
        roundings = [
            rounding if count > 0 else False for count, rounding in zip(counts, old.sums.rounded)
        ]
        sums = replace(sums, bounds=old.sums.bounds, rounded=roundings)
        values = [value for value, _ in gone.sums.bounds]  # one reading's low is its high
        at_an_end = any(value in low_and_high for value, low_and_high in zip(values, sums.bounds))
        rest = replace(old, sums=sums, shrunk=old.shrunk or at_an_end, rounded=counts)
        self._readings = rest if sums.m else None

    @wide_arithmetic()
    def model(self) -> Model:
        """The fit to the readings so far. More can be added afterwards."""
        if not (readings := self._readings):
            raise Refusal("There are 0 rows.", "add readings")
        design, sums = readings.design, readings.sums
        design.check_rows(sums.m, bool(self.ridge), sums.exact)
        outer, usual = self._bounds_now(readings)
        if usual != outer and not self.ridge:
            with diagnosed(system := System(design, sums, 0, outer)):
                best_fit(system)  # only to refuse what `fit` would, with its own scaling
        system = System(design, sums, self.ridge, outer, scaler_for(design, usual, sums.exact))
        with diagnosed(system):
            fit = best_fit(system)
        if self.forget == 1 and system.centred.sse(design.monomials, fit.v) < 0:
            raise Refusal("A reading was removed that was not added.", "add it", "start again")
        return Model(fit, labels=self.names and design.names)

    def _bounds_now(self, readings: Readings) -> tuple[Bounds, Bounds]:
        """Bounds that hold every reading, and bounds that hold most of them, to scale by."""
        design, sums = readings.design, readings.sums
        outer, usual = list(sums.bounds), list(sums.bounds)
        if readings.shrunk and not sums.exact:
            usual = usual_bounds(design, sums)
            if self.forget == 1:  # a faded reading never quite goes
                outer = [*outer_bounds(readings), usual[-1]]
        if self.ridge and not design.custom:  # the penalty depends on the scaling, so that is fixed
            for j, given in enumerate(self.bounds):
                outer[j] = usual[j] = given
        return outer, usual

    def tiny(self) -> tinyfit.TinyFit:
        """These sums as a `TinyFit`, to carry on with on a board.

        Beside waves, or with a feature map of your own, each term is one of its inputs; the 1 of
        an intercept is not, unless your map gives it. It has no bounds, and to go on forgetting,
        call `fade` before each `add`.
        """
        if not self._readings:
            raise Refusal("There are 0 rows.", "add readings", "start a new TinyFit")
        if self.ridge:
            raise Refusal("TinyFit has no ridge.", "set this stream's ridge to 0 first")
        design, sums = self._readings.design, self._readings.sums
        if any(unit.bit_count() > 1 for unit in sums.units):  # its units are powers of two
            raise Refusal(
                "TinyFit cannot hold these readings exactly.", "add them as ints or floats"
            )
        inputs = [term for term in design.monomials if term]
        if design.features:
            tiny = tinyfit.TinyFit(1, len(inputs), intercept=() in design.monomials)
        else:
            inputs = [(j,) for j in range(design.width)]
            tiny = tinyfit.TinyFit(design.degree, design.width, design.intercept)
        columns = [*inputs, (design.width,)]
        totals = {}
        for theirs in tiny.sums.totals:  # a product of its inputs, each of which is a term of ours
            ours = tuple(sorted(factor for j in theirs for factor in columns[j]))
            totals[theirs] = sums.totals[ours]
        units = [*map(sums.unit, columns), sums.units[-1]]  # the last is that of the weights
        shifts = [unit.bit_length() - 1 for unit in units]
        sure_bits = 0  # which says that the sums are exact
        if self.forget < 1 and sums.m > 1:
            sure_bits = max(totals[()].bit_length() - FADED_BITS, 1)
        tiny.sums = tinyfit.Sums(totals, shifts, sums.m, sure_bits)
        return tiny

    def state(self) -> states.State:
        """Plain data that json can hold, from which `restore` carries on."""
        kept = self._readings
        data = {
            "degree": self.degree,
            "intercept": bool(self.intercept),
            "names": as_names(self.names),
            "term_names": as_names(self.term_names),
            "features": states.features_state(self.features),
            "shrunk": kept.shrunk if kept else self.forget < 1,
            "sums": kept and states.sums_state(kept.design, kept.sums),
            "reach": kept and states.to_text([kept.lightest, kept.rounded, kept.recent]),
        }
        data |= {
            name: states.to_text(getattr(self, name)) for name in ("bounds", "ridge", "forget")
        }
        return states.sealed("stream", data)

    @staticmethod
    def restore(state: states.State, features: FeatureMap | None = None) -> "RunningFit":
        """The stream whose `state` this is. Give any feature map of your own again."""
        data = states.opened(state, "stream")
        options = {name: data[name] for name in ("degree", "intercept", "names", "term_names")}
        options |= {name: states.from_text(data[name]) for name in ("bounds", "ridge", "forget")}
        running = RunningFit(features=states.features_from(data["features"], features), **options)
        if data["sums"]:
            design, sums = states.design_and_sums(data, running.features)
            if "reach" in data:
                lightest, counts, recent = states.from_text(data["reach"])
            else:  # before version 3 these were not stored, so assume the worst of each
                lightest, recent = Fraction(1, sums.units[-1]), sums.bounds
                counts = [sums.m * rounding for rounding in sums.rounded]
            recent = [(low, high) for low, high in recent]
            running._readings = Readings(design, sums, data["shrunk"], lightest, counts, recent)
        return running


def _with_rounding_allowed_for(
    one: Sums, old: Readings | None, design: Design, x: list[Real]
) -> Sums:
    """One reading's sums, with wider bounds for any term of a caller's ψ that is only rounding.

    That is judged on all the readings so far, since a real term may be tiny in just this one.
    """
    so_far = widest(one.bounds, old.sums.bounds) if old else one.bounds
    allowed = allowing_for_rounding(replace(one, bounds=so_far), design, x).bounds
    bounds = list(one.bounds)
    for j in range(len(bounds)):
        if allowed[j] != so_far[j]:
            bounds[j] = allowed[j]
    return replace(one, bounds=bounds)
