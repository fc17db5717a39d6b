"""Choosing the degree or λ by validation, which cross_validation.py describes."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from itertools import islice

from ..cross_validation import deal
from ..features import Fourier
from .choice import Choice
from .design import Design, FeatureMap
from .diagnosis import diagnosed
from .inputs import Table
from .options import amount, indicator_positions, whole
from .refusals import Refusal
from .solve import (
    NOISE,
    DependentColumn,
    System,
    rounded,
    scaler_for,
    wide,
    wide_arithmetic,
)
from .splits import Folds, Splits, split_sums
from .sums import Sums, sum_rows
from .values import Data, Labels, Real

MAX_DEGREES = 1000  # to try, so that an endless range is refused
# The values of λ to try: on inputs in [-1, 1], from one that does nothing to one that flattens.
RIDGES = (0, 1e-8, 1e-7, 1e-6, 1e-5, 1e-4, 0.001, 0.01, 0.1, 1, 10, 100)


@wide_arithmetic()
def choose_degree(
    X: Data,
    y: Data,
    degrees: Iterable[int] = range(10),
    *,
    splits: Splits | None = None,
    features: Fourier | None = None,
    intercept: bool = True,
    ridge: Real = 0,
    scale: bool = True,
    names: Labels = None,
    indicators: Sequence[int] = (),
    sample_weight: Data | None = None,
    sigma: Data | None = None,
) -> Choice:
    """(18)  Each degree's squared errors, pooled over the splits (five folds by default).

    The other options are those of `fit`. Fit the chosen degree to all the rows afterwards.

    >>> choose_degree(range(8), [x * x for x in range(8)]).degree
    2
    """
    if not (features is None or isinstance(features, Fourier)):
        raise Refusal("A feature map of your own has no degree to choose.", "use fit")
    if isinstance(degrees, int):
        raise Refusal("degrees lists those to try.", f"write range({degrees + 1})")
    wanted = [whole(M, "A degree") for M in islice(degrees, MAX_DEGREES + 1)]
    if not 0 < len(wanted) <= MAX_DEGREES:
        raise Refusal(f"Give between 1 and {MAX_DEGREES} degrees to try.")
    trial = _Trial(Table(X, y, names, sample_weight, sigma), features, intercept, scale, indicators)
    return trial.choose("degree", {M: (M, ridge) for M in wanted}, splits)


@wide_arithmetic()
def choose_ridge(
    X: Data,
    y: Data,
    degree: int | None = None,
    ridges: Iterable[Real] = RIDGES,
    *,
    splits: Splits | None = None,
    features: FeatureMap | None = None,
    intercept: bool = True,
    scale: bool = True,
    names: Labels = None,
    indicators: Sequence[int] = (),
    sample_weight: Data | None = None,
    sigma: Data | None = None,
) -> Choice:
    """The same as `choose_degree`, but for λ at one degree.

    >>> choose_ridge([1, 2, 3], [4, 3, 8], ridges=[0, 1]).ridge
    1
    """
    if not isinstance(ridges, Iterable):
        raise Refusal("ridges lists those to try.", f"write [{ridges}]")
    trial = _Trial(Table(X, y, names, sample_weight, sigma), features, intercept, scale, indicators)
    return trial.choose("ridge", {ridge: (degree, ridge) for ridge in ridges}, splits)


@dataclass
class _Tally:
    """One candidate's squared errors, added up over the splits."""

    training: Fraction = Fraction(0)
    validation: Fraction = Fraction(0)
    squares: Decimal = Decimal(0)  # Σ weight · MSE², over the sets of held-back rows
    splits: int = 0

    def add_held_back(self, SSE: Fraction, weight: Fraction) -> None:
        self.validation += SSE
        self.squares += wide(SSE) ** 2 / wide(weight)
        self.splits += 1

    def standard_error(self, weight: Fraction) -> Decimal:
        """Of the mean of the splits' MSEs. `weight` is that of all their rows."""
        variance = self.squares / wide(weight) - wide(self.validation / weight) ** 2
        return (max(variance, Decimal(0)) / (self.splits - 1)).sqrt()


@dataclass
class _Trial:
    """A table, the options that all candidates share, and why any of them is out."""

    table: Table
    features: FeatureMap | None
    intercept: bool
    scale: bool
    indicators: Sequence[int]
    refusals: dict[Real, Refusal] = field(default_factory=dict)
    everything: Sums | None = None  # the sums of all the rows, once they are needed
    allowed: Decimal = Decimal(0)  # the most that rounding may have moved a fitted value

    def choose(
        self, of: str, options: dict[Real, tuple[int | None, Real]], splits: Splits | None
    ) -> Choice:
        """Validate each (degree, ridge) that has enough rows, and record the winner's."""
        table, choice = self.table, Choice(of)
        indicators = indicator_positions(self.indicators, len(table.names))
        for key, (M, ridge) in options.items():
            amount(ridge, "ridge", zero=True)
            try:
                design = Design(
                    table.names,
                    M,
                    features=self.features,
                    intercept=self.intercept,
                    scale=self.scale,
                    indicators=indicators,
                    example=table.row(table.used[0]),
                )
                design.check_rows(len(table.used), bool(ridge), table.exact)
                choice._candidates[key] = design, ridge
            except Refusal as refusal:
                self.refusals[key] = refusal
        if splits is None:
            splits = Folds(table.m, deal(table.m, max(2, min(table.m, 5))))
        if choice._candidates:
            self._validate(choice, splits)
        if not choice.validation:
            why = self.refusals[min(options)] if options else Refusal("There are none.")
            raise Refusal(f"No {of} can be validated. {why.cause}", *why.remedies)
        choice.skipped = {key: str(refusal) for key, refusal in self.refusals.items()}
        design, choice.ridge = choice._candidates[choice.winner()]
        choice.degree = design.degree
        return choice

    def _validate(self, choice: Choice, splits: Splits) -> None:
        """The highest degree's sums include all the others', so the rows are summed only for it."""
        top = max((design for design, _ in choice._candidates.values()), key=lambda d: d.degree)
        tallies = {key: _Tally() for key in choice._candidates}
        trained, all_held = Fraction(0), None  # the weight in training, and the held-back sums
        for training, held in split_sums(top, self.table, splits):
            choice._sums = choice._sums or (training.plus(held) if held else training)
            self._try_split(choice, tallies, top, training, held)
            if not tallies:
                return
            trained += training.total(())
            if held:
                all_held = all_held.plus(held) if all_held else held
        if not trained:
            raise Refusal("splits is empty, or was a generator that is used up.", "make new ones")
        if not all_held:
            raise Refusal("The held-back rows all have weight 0.", "leave out rows of weight 0")
        self._record(choice, tallies, trained, all_held)

    def _try_split(
        self,
        choice: Choice,
        tallies: dict[Real, _Tally],
        top: Design,
        training: Sums,
        held: Sums | None,
    ) -> None:
        """Fit each candidate, and add its errors to its tally. One that is refused drops out."""
        scaler = scaler_for(top, training.bounds, training.exact)
        centred = training.centred(scaler.centres)
        centred_held = held.centred(scaler.centres)[0] if held else None
        for key, tally in list(tallies.items()):
            design, ridge = choice._candidates[key]
            try:
                design.check_rows(training.m, bool(ridge), training.exact)
                system = System(design, training, ridge, None, scaler, centred)
                v = self._solve(system, top)
            except Refusal as refusal:
                self.refusals[key] = refusal
                del tallies[key]
                continue
            error = Decimal(0) if system.exact else NOISE * system.magnitude(v) ** 2
            tally.training += _sse(system.centred, design, v, error)
            if centred_held:
                tally.add_held_back(_sse(centred_held, design, v, error), centred_held.total(()))
            self.allowed = max(self.allowed, system.allowed)

    def _record(
        self, choice: Choice, tallies: dict[Real, _Tally], trained: Fraction, held: Sums
    ) -> None:
        """Turn the totals into means. `held` has the sums of every row that was held back."""
        exact, y, weight = held.exact, (len(held.bounds) - 1,), held.total(())
        SST = held.total(y + y) - held.total(y) ** 2 / weight
        for key, tally in tallies.items():
            choice.training[key] = rounded(tally.training / trained, exact)
            choice.validation[key] = rounded(tally.validation / weight, exact)
            if tally.splits > 1:
                choice.standard_errors[key] = rounded(tally.standard_error(weight), exact)
            if SST:
                choice.r2[key] = float(rounded(1 - tally.validation / SST))
        choice.held = held.m
        choice.rounding = rounded(self.allowed**2 / 1000**2, exact)  # a thousandth of it, squared
        least = min(choice.validation.values())
        if not (choice.rounding > 0 and choice.rounding + least < math.inf):
            cause = "The squares of y are too large or too small for floats."
            raise Refusal(cause, "change its units")

    def _solve(self, system: System, top: Design) -> list[Fraction]:
        """v. A term with a 0/1 input that only this fold's rows cannot pin down is left out."""
        with diagnosed(system):
            while True:
                try:
                    v = system.eliminated().solve(system.c)
                    system.check_cancelling(v)
                    return v
                except DependentColumn as fault:
                    columns = [] if top.custom else self.table.inputs
                    factors = [j for j in system.design.monomials[fault.k] if j < len(columns)]
                    if not any(len(set(columns[j])) == 2 for j in factors):
                        raise
                    self.everything = self.everything or sum_rows(top, self.table, self.table.used)
                    with diagnosed(whole := System(system.design, self.everything, system.ridge)):
                        whole.eliminated()
                    system.leave_out(fault.k)


def _sse(sums: Sums, design: Design, v: list[Fraction], error: Decimal) -> Fraction:
    """v is not refined. If its mean squared `error` could account for the SSE, that is 0."""
    SSE = sums.sse(design.monomials, v)
    return SSE if wide(SSE) > wide(sums.total(())) * error else Fraction(0)
