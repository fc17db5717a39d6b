"""Choosing the degree or λ by validation, which cross_validation.py describes.

Exact sums can be subtracted. So a fold's training sums are those of all the rows less those of
the rows held back, and leave-one-out takes time in proportion to the rows, not to their square.
"""

import math
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from itertools import groupby, islice

from ..cross_validation import Split, deal, holding_back
from ..features import Fourier
from ..further.groups import members
from ..rounding import Number
from .design import Design, FeatureMap
from .diagnosis import diagnosed
from .inputs import Table
from .model import Model
from .options import amount, indicator_positions, whole
from .refusals import Refusal
from .solve import (
    NOISE,
    DependentColumn,
    System,
    best_fit,
    rounded,
    scaler_for,
    wide,
    wide_arithmetic,
)
from .sums import Sums, ends, sum_rows
from .text import aligned, decimal
from .values import Data, Labels, Real, as_list, unwrapped

Splits = Iterable[tuple[Sequence[int], Sequence[int]]]

MAX_DEGREES = 1000
RIDGES = (0, 1e-8, 1e-7, 1e-6, 1e-5, 1e-4, 0.001, 0.01, 0.1, 1, 10, 100)


@dataclass
class Folds:
    """Splits that hold back each of these lists of rows in turn, and train on the rest of m.

    `Folds(m, deal(m, k))` is the lesson's `k_fold(m, k)`, without its m·k row numbers.
    """

    m: int
    held: Iterable[list[int]]

    @staticmethod
    def of_groups(groups: Iterable[Hashable], held: Iterable[list[int]]) -> "Folds":
        """The same, where `held` lists whole groups, numbered in the order of their first rows."""
        rows = members(groups)
        folds = [sorted(i for group in chosen for i in rows[group]) for chosen in held]
        return Folds(sum(map(len, rows)), folds)

    def __iter__(self) -> Iterator[Split]:
        return (holding_back(rows, self.m) for rows in self.held)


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
        rows = [[self.of, *["ridge"] * bool(self.ridges), "training MSE", "validation MSE"]]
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
        for training, held in _split_sums(top, self.table, splits):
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
        choice.rounding = rounded(self.allowed**2 / 10**6, exact)  # (y's range / 10⁹)²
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


def _split_sums(design: Design, table: Table, splits: Splits) -> Iterator[tuple[Sums, Sums | None]]:
    """The sums of each split's training rows, and of its validation rows, in the same units."""
    everything, used, columns = None, set(table.used), [*table.inputs, table.y]
    edges = {end(used, key=column.__getitem__) for column in columns for end in (min, max)}
    for training, validation in _halves(splits, table.m):
        rows = [i for i in validation if i in used]
        held = sum_rows(design, table, rows) if rows else None
        if everything and held and training is None and edges.isdisjoint(rows):
            rest = everything.plus(held, -1)
        else:
            rows = (
                sorted(used - set(rows)) if training is None else [i for i in training if i in used]
            )
            if not rows:
                raise Refusal(
                    "A split leaves no weighted row to fit.", "leave out rows of weight 0"
                )
            subtracted = None
            if everything and held and training is None and not design.custom:
                subtracted = _with_own_bounds(everything.plus(held, -1), columns, rows)
            rest = subtracted or sum_rows(design, table, rows)
            if not everything and training is None:
                everything = rest.plus(held) if held else rest
        yield (rest.in_units(held.units), held.in_units(rest.units)) if held else (rest, None)


def _with_own_bounds(rest: Sums, columns: list[list[Real]], rows: list[int]) -> Sums | None:
    """The scaling must not learn from held-back rows, so the bounds are found afresh.

    Beside a far larger value small ones are rounded, and subtracting cannot undo that: then None.
    """
    bounds = list(rest.bounds)
    for j, column in zip([*range(len(columns) - 1), -1], columns):
        bounds[j] = ends([column[i] for i in rows])
        if max(abs(v) for v in bounds[j]) < max(abs(v) for v in rest.bounds[j]) / 2**30:
            return None
    return replace(rest, bounds=bounds)


def _halves(splits: Splits, m: int) -> Iterator[tuple[list[int] | None, list[int]]]:
    """The training rows are None where they are just the rest."""
    if isinstance(splits, Folds):
        if splits.m != m:
            raise Refusal(f"The folds are for {splits.m} rows, not {m}.", "make new ones")
        yield from ((None, held) for held in splits.held)
        return
    if not isinstance(splits, Iterable) or isinstance(splits, str):
        raise _not_splits(m)
    for split in splits:
        halves = list(split) if isinstance(split, Iterable) else []
        if len(halves) != 2:
            raise _not_splits(m)
        training, held = (_row_numbers(half, m) for half in halves)
        is_the_rest = sorted(training + held) == list(range(m))
        yield None if is_the_rest else training, held


def _not_splits(m: int) -> Refusal:
    return Refusal(
        "splits must list pairs of training rows and validation rows.",
        f"give k_fold({m}, k) from minireg.cross_validation",
        "what a splitter's .split(X) returns",
    )


def _row_numbers(rows: Sequence[int], m: int) -> list[int]:
    """Half of a split: some of m rows, by their numbers or by a mask of True and False."""
    half = as_list(rows, "Each half of a split")
    half = half if set(map(type, half)) == {int} else list(map(unwrapped, half))
    if len(half) == m and all(type(i) is bool for i in half):
        half = [i for i in range(m) if half[i]]
    numbers = [i for i in half if type(i) is int and 0 <= i < m]
    if not numbers or len(numbers) < len(half):
        raise Refusal(f"Each half of a split needs row numbers, 0 to {m - 1}, or a mask of {m}.")
    return numbers
