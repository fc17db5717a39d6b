"""From sums to coefficients: centre, eliminate in 57 digits, refine exactly, and round once.

The sums hold whole numbers: each input is "counted" in a unit so small that its values are whole,
as a price may be counted in cents. So three sets of coefficients give the same curve:

    b  for the caller's inputs x
    w  for the scaled inputs u of (16). It is `Model.weights`, and the a of (17)
    v  for x − centre, counted. Its equations A·v = c are in whole numbers
"""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import MAX_EMAX, MIN_EMIN, ROUND_HALF_EVEN, Context, Decimal, localcontext
from fractions import Fraction
from functools import cached_property
from operator import mul
from typing import Generic, TypeVar

from ..further.min_max import unit_range
from ..rounding import Number
from ..scaling import Scaler
from .design import EPSILON, Design, times
from .options import amount
from .refusals import Refusal, Remedy
from .sums import Bounds, Sums, centring_steps, dot, whole_numbers
from .values import Real

Exact = int | Fraction
Wide = TypeVar("Wide", Decimal, Fraction)

WIDE = Context(57, ROUND_HALF_EVEN, MIN_EMIN, MAX_EMAX, traps=[])
NOISE = Decimal(f"{2.0**-170}")  # 57 digits are 189 bits, and the last few gather rounding
MARGIN = 16**2  # a column must stand 16 roundings clear of the others, and a pivot is a square
PARTS_OF_THE_RANGE = 10**6  # a fitted value may be off by one such part of y's range
ROUNDINGS = 8  # as many as a term may meet, from the scaling of x to the last addition
MAX_DIGITS = 30_000  # in an exact answer
DIGITS_IN_A_BIT = 0.3
HALVES_KEPT = 2**51  # up to here a float holds the middle of two whole numbers, with a bit to spare
LONGEST_INT = 2**64  # a longer whole centre stays a float, which is shorter to print
NEGLIGIBLE = 10**12  # a term so many times smaller than the allowed error may round to 0
MAX_EXACT_WORK = 3 * 10**9  # terms³ × bits on the diagonal of A, which takes about ten seconds
MOST_REFINEMENTS = 30  # each gains 25 digits or more, and floats span about 630


@contextmanager
def wide_arithmetic() -> Iterator[None]:
    """Decimals have 57 digits and no traps in here, whatever the caller's context is."""
    with localcontext(WIDE):
        yield


def wide(value: Number) -> Decimal:
    if isinstance(value, int):
        return WIDE.create_decimal(value)
    return WIDE.divide(*value.as_integer_ratio())


def ratio(n: int, d: int, exact: bool = False) -> Number:
    """n/d as a Fraction, or else as the nearest float, which may be infinite. d is above 0."""
    try:
        return Fraction(n, d) if exact else n / d
    except OverflowError:
        return math.inf if n > 0 else -math.inf


def rounded(value: Real, exact: bool = False) -> Number:
    return ratio(*value.as_integer_ratio(), exact)


def root(value: Exact) -> float:
    """The square root as a float. The value itself may be beyond the range of floats."""
    half = (value.numerator.bit_length() - value.denominator.bit_length()) // 2
    return math.ldexp(math.sqrt(value / Fraction(4) ** half), half)


def check_exact_size(
    values: Sequence[Number], remedy: Remedy, operations: int = 1, growth: float = 1
) -> None:
    """Stop before the work takes minutes. The Fractions will get `growth` times as long."""
    bits = sum(max(n.bit_length() for n in value.as_integer_ratio()) for value in values)
    if bits * growth * DIGITS_IN_A_BIT > MAX_DIGITS:
        cause = f"Exact numbers would pass the limit of {MAX_DIGITS} digits."
        raise Refusal(cause, remedy, ("floats", "use floats"))
    if bits * operations > MAX_EXACT_WORK:
        cause = f"Solving exactly for {len(values)} terms of this size would take too long."
        raise Refusal(cause, remedy, ("floats", "use floats"))


@dataclass
class DependentColumn(Exception):
    """Column k is the earlier ones times g: exactly, or else but for the rounding of the inputs."""

    k: int
    g: list[Fraction]
    exactly: bool


@dataclass
class TermsCancel(Exception):
    """Adding up the terms in floats would lose the answer. Term j is the largest."""

    j: int


@dataclass
class BeyondFloats(Exception):
    """Coefficient j is too large or too small for a float."""

    j: int


class Elimination(Generic[Wide]):
    """(13), (40)  A = XᵀX, eliminated without swaps. A mirrors itself, so its lower half is enough.

    Pivot k is the sum of squares of column k that the earlier columns cannot explain. Testing it
    for zero is not enough: rounding leaves a little, in proportion to the sums of squares, `sizes`,
    of the columns that cancelled. `rounding` is that proportion.

    number  turns an exact number into the kind that this works in
    """

    def __init__(
        self,
        A: Sequence[Sequence[Exact]],
        sizes: list[Wide],
        rounding: Wide,
        number: Callable[[Exact], Wide],
    ) -> None:
        self.number: Callable[[Exact], Wide] = number
        self.pivots: list[Wide] = []
        self.rows: list[list[Wide]] = []  # the factors of (13), by the row that they change
        self.columns: list[list[Wide]] = []  # the same, by the column that they clear
        for k, row in enumerate(A):
            cleared = self._forward(row[:k])
            factors = [a / pivot for a, pivot in zip(cleared, self.pivots)]
            pivot = number(row[k]) - sum(map(mul, factors, cleared))
            g = self._backward(factors)  # column k, as nearly as the earlier ones can make it
            cancelled = sizes[k] + sum(map(mul, map(mul, g, g), sizes))
            if pivot <= MARGIN * rounding * cancelled:
                exactly = abs(pivot) <= cancelled * number(Fraction(NOISE))
                raise DependentColumn(k, [Fraction(value) for value in g], exactly)
            for column, factor in zip(self.columns, factors):
                column.append(factor)
            self.pivots.append(pivot)
            self.rows.append(factors)
            self.columns.append([])

    def _forward(self, c: Sequence[Exact]) -> list[Wide]:
        """What the row operations make of a column beside A."""
        done: list[Wide] = []
        for value, factors in zip(c, self.rows):
            done.append(self.number(value) - sum(map(mul, factors, done)))
        return done

    def _backward(self, c: list[Wide]) -> list[Wide]:
        """(14), where each row has been divided by its pivot."""
        v = list(c)
        for k in reversed(range(len(v) - 1)):
            v[k] -= sum(map(mul, self.columns[k], v[k + 1 :]))
        return v

    def solve(self, c: Sequence[Exact]) -> list[Fraction]:
        """A⁻¹c: exactly in Fractions, or else to 25 digits or more."""
        v = self._backward([a / pivot for a, pivot in zip(self._forward(c), self.pivots)])
        return [Fraction(value) for value in v]

    def inverse_form(self, t: Sequence[Exact]) -> Fraction:
        """tᵀA⁻¹t"""
        return Fraction(sum(a * a / pivot for a, pivot in zip(self._forward(t), self.pivots)))


def scaler_for(design: Design, bounds: Bounds, exact: bool) -> Scaler:
    """(16)  The map of each input to [-1, 1], in numbers that a prediction can use as they are."""
    centres: list[Number] = []
    spreads: list[Number] = []
    for j, pair in enumerate(bounds[:-1]):
        low, high = (Fraction(end if exact or end % 1 == 0 else rounded(end)) for end in pair)
        if not design.scale or design.is_wave((j,)):  # an aliased wave is tiny, and must look it
            low, high = Fraction(-1), Fraction(1)
        elif not design.intercept:  # moving the origin would bring an intercept back
            low, high = min(low, -high), max(-low, high)
        scaler = unit_range([(low, high)])
        centre, spread = scaler.centres[0], rounded(scaler.spreads[0], exact)
        if not exact:
            are_ints = low % 1 == high % 1 == 0 and float not in map(type, pair)
            centre = _float_or_int(centre, are_ints and max(-low, high) > HALVES_KEPT)
        centres.append(Fraction(centre) if exact else centre)
        spreads.append(spread or 1)
    return Scaler(centres, spreads)


def _float_or_int(centre: Number, of_long_ints: bool) -> Number:
    """A whole centre is an int, so that an int x loses no digit when it is taken off."""
    if of_long_ints:
        return math.floor(centre)  # a float would drop its last digits
    centre = rounded(centre)
    return int(centre) if centre % 1 == 0 and abs(centre) < LONGEST_INT else centre


class System:
    """The equations of one fit. Work with it inside `wide_arithmetic`.

    `bounds` and `scaler` are those of the sums unless they are given. `centred` spares centring
    the same sums twice.

    A, c          XᵀX and Xᵀy, centred and counted
    origin        each centre, counted
    total_weight  that of all the rows, counted. Without weights it is m
    y_unit        how many counts make 1 of y
    first_slope   the place of the first term that is not the intercept
    charges       what ridge adds to the diagonal of A
    scales        each term's count when its u is 1, so that w = v · scale / y_unit
    peaks         each term's largest count
    allowed       how far a fitted value may be from the exact one
    """

    def __init__(
        self,
        design: Design,
        sums: Sums,
        ridge: Real = 0,
        bounds: Bounds | None = None,
        scaler: Scaler | None = None,
        centred: tuple[Sums, list[int]] | None = None,
    ) -> None:
        self.design, self.sums, self.bounds = design, sums, bounds or sums.bounds
        self.exact, self.ridge = sums.exact, amount(ridge, "ridge", sums.exact, zero=True)
        self.intercept = design.intercept and (not design.custom or self.bounds[0] == (1, 1))
        self.epsilon = wide(0 if self.exact and sums.weighting != "forget" else EPSILON)
        self.scaler = scaler or scaler_for(design, self.bounds, self.exact)
        self.centred, self.origin = centred or sums.centred(self.scaler.centres)  # (41)

        terms, totals, units = design.monomials, self.centred.totals, self.centred.units
        self.A = [[totals[times(s, t)] for t in terms] for s in terms]
        self.c = [totals[(*term, design.width)] for term in terms]
        self.total_weight, self.y_unit = totals[()], units[design.width]
        self.first_slope = 1 if self.intercept else 0
        self.charges: list[Exact] = [0] * len(terms)
        if ridge:  # (35)
            for j in range(self.first_slope, len(terms)):
                self.charges[j] = self.total_weight * Fraction(self.ridge) * self.scales[j] ** 2

        reach = []  # how far each factor gets from its centre, counted
        for j, centre in enumerate(self.origin):
            low, high = (-1, 1) if design.is_wave((j,)) else self.bounds[j]
            reach.append(max(centre - wide(low) * units[j], wide(high) * units[j] - centre))
        self.peaks = [math.prod([reach[j] for j in term], start=Decimal(1)) for term in terms]
        low_y, high_y = map(wide, self.bounds[-1])
        self.largest_y = max(-low_y, high_y)
        self.allowed = (high_y - low_y or self.largest_y or Decimal(1)) / PARTS_OF_THE_RANGE

    @cached_property
    def scales(self) -> list[Fraction]:
        steps = [Fraction(s) * unit for s, unit in zip(self.scaler.spreads, self.centred.units)]
        return [math.prod([steps[j] for j in t], start=Fraction(1)) for t in self.design.monomials]

    def terms(self) -> list[str]:
        """A name for each term. A caller's ψ that always starts with 1 has an intercept."""
        names = self.design.terms()
        return ["1", *names[1:]] if self.intercept and not self.design.term_names else names

    def leave_out(self, k: int) -> None:
        """Turn equation k into v_k = 0, for a fold whose rows say nothing of term k.

        Its pivot is made as large as its column was, so that it does not pass for rounding.
        """
        for j in range(len(self.A)):
            self.A[j][k] = self.A[k][j] = self.c[k] = 0
        self.charges[k] = Fraction(self.sizes()[k])

    def sizes(self) -> list[Decimal]:
        """The sum of squares that each column's rounding is in proportion to."""
        sizes = []
        for k in range(len(self.A)):
            peak = self._peak_as_rounded(k) or wide(self.scales[k])
            sizes.append(max(wide(self.total_weight) * peak * peak, wide(self.A[k][k])))
        return sizes

    def _peak_as_rounded(self, k: int) -> Decimal:
        """The count that term k may be off by ε times. It can be far more than its peak.

        An input was rounded before it was centred, and before whole periods were taken off it.
        """
        design, term, peak = self.design, self.design.monomials[k], self.peaks[k]
        if design.custom:
            return peak * (self.sums.rounded[k] or 1)  # short floats are off by many ε
        if len(term) != 1:
            return peak
        is_wave, unit = design.is_wave(term), self.centred.units[term[0]]
        j = design.powered[0] if is_wave else term[0]
        low, high = map(wide, self.bounds[j])
        size_of_x = max(-low, high) * self.sums.rounded[j]  # 0 if x is exact
        if not (design.fourier and is_wave):
            return max(peak, size_of_x * unit)
        period = design.fourier.period
        if period % 1:  # then the period may have been rounded, which shows over the span of x
            size_of_x = max(size_of_x, high - low)
        harmonic = design.harmonic(term)
        return peak + 6 * harmonic * size_of_x / wide(period) * unit  # its angle, with 2π as 6

    def eliminated(self) -> Elimination[Decimal] | Elimination[Fraction]:
        """The first test: no column may be lost in the rounding of the inputs."""
        A = [[*row[:k], row[k] + self.charges[k]] for k, row in enumerate(self.A)]
        if not self.exact:
            return Elimination(A, self.sizes(), self.epsilon**2, wide)
        check_exact_size([row[-1] for row in A], self.design.fewer_terms(), len(A) ** 3)
        sizes = list(map(Fraction, self.sizes()))
        return Elimination(A, sizes, Fraction(self.epsilon) ** 2, Fraction)

    def parts(self, v: Sequence[Fraction]) -> list[Decimal]:
        """The most that each term adds to ŷ."""
        return [abs(wide(value)) * peak / self.y_unit for value, peak in zip(v, self.peaks)]

    def magnitude(self, v: Sequence[Fraction]) -> Decimal:
        """The size of the numbers that cancel in a residual."""
        return self.largest_y + sum(self.parts(v))

    def check_cancelling(self, v: Sequence[Fraction]) -> None:
        """The second test: even the right v is no use if adding up its terms loses the answer."""
        parts = self.parts(v)
        if self.intercept:
            parts[0] /= 4  # it is added last, so it meets only a quarter of the roundings
        if not self.exact and ROUNDINGS * self.epsilon * sum(parts) > self.allowed:
            raise TermsCancel(parts.index(max(parts)))

    def uncentred(self, v: Sequence[Fraction], origin: Sequence[int]) -> list[Fraction]:
        """(17)  b from v: the steps that centre the sums, taken backwards.

        This is `Scaler.unscale` in whole numbers, which a high degree needs for its speed.
        """
        terms, (V, d) = self.design.monomials, whole_numbers(v)
        B = dict(zip(terms, V))
        for term, shorter, centre in reversed(list(centring_steps(terms, origin))):
            B[shorter] -= centre * B[term]
        return [Fraction(B[t] * self.centred.unit(t), d * self.y_unit) for t in terms]

    def scaled(self, v: Sequence[Fraction]) -> list[Fraction]:
        """w from v."""
        return [value * scale / self.y_unit for value, scale in zip(v, self.scales)]

    def counted(self, w: Sequence[Number]) -> list[Fraction]:
        """v from w."""
        return [Fraction(weight) * self.y_unit / scale for weight, scale in zip(w, self.scales)]


class Solution:
    """A system's v, and the `weights` w and `coefficients` b that are rounded from it.

    `error` is the most by which any term's part of ŷ may be off. The rounding is `certain` if
    no such error could change it.
    """

    def __init__(self, system: System, v: list[Fraction], error: Decimal = Decimal(0)) -> None:
        self.system, self.design, self.v, self.error = system, system.design, v, error
        errors = [Fraction(error * system.y_unit / (peak or 1)) for peak in system.peaks]
        worst = [-abs(centre) for centre in system.origin]  # so that no two errors cancel
        self.certain = True
        self._matters = [part > system.allowed / NEGLIGIBLE for part in system.parts(v)]
        self.weights = self._rounded(system.scaled(v), system.scaled(errors))
        b = system.uncentred(v, system.origin)
        self.coefficients = self._rounded(b, system.uncentred(errors, worst))
        self.allowed = rounded(system.allowed, system.exact)

    def _rounded(self, values: list[Fraction], errors: list[Fraction]) -> list[Number]:
        if self.system.exact:
            return list(values)
        found: list[Number] = []
        for j, (value, error) in enumerate(zip(values, errors)):
            low, high = rounded(value - error), rounded(value + error)
            self.certain = self.certain and low == high
            is_underflowing = high * EPSILON == 0  # so small that floats are losing its digits
            if abs(value) <= error:
                found.append(0.0)
            elif math.isinf(low) or math.isinf(high) or (is_underflowing and self._matters[j]):
                raise BeyondFloats(j)
            else:  # low and high differ for good only if the value is halfway between two floats
                found.append(float((Fraction(low) + Fraction(high)) / 2))
        return found

    def predict(self, x: Sequence[Real], where: str) -> Number:
        """(42)  ŷ = ψ(u)·w, worked on the scaled inputs, where few digits cancel.

        `Model.__call__` has a fast copy for curves, and formulas.py and the exports write it out.
        """
        scaler, exact, u = self.system.scaler, self.system.exact, []
        y_hat: Number = 0
        try:
            for value, centre, spread in zip(
                self.design.factors(x, where), scaler.centres, scaler.spreads
            ):
                if exact or not isinstance(value, (int, float)):  # so that it is not rounded first
                    value, centre = Fraction(value), Fraction(centre)
                u.append((value - centre) / spread)
            if self.is_curve:  # the same sum in fewer steps: w0 + u·(w1 + u·(w2 + ...))
                for weight in self.horner:
                    y_hat = y_hat * u[0] + weight
            else:  # the intercept, often the largest part, is added last
                for term, weight in zip(reversed(self.design.monomials), reversed(self.weights)):
                    y_hat += math.prod([u[j] for j in term]) * weight
            if exact or math.isfinite(y_hat):
                return y_hat
        except OverflowError:
            pass
        raise Refusal(f"The prediction for {where} overflows.", "stay nearer the data")

    @cached_property
    def is_curve(self) -> bool:
        """Whether it is a polynomial in one input, in floats."""
        return self.design.width == len(self.design.powered) == 1 and not self.system.exact

    @cached_property
    def horner(self) -> list[Number]:
        """A curve's w, from the highest power down to the constant."""
        return self.weights[::-1] + ([] if self.system.intercept else [0.0])

    @wide_arithmetic()
    def sums_of_squares(self) -> tuple[Fraction, Fraction]:
        """(44), (9)  SSE and SST."""
        sums, y = self.system.centred, (self.design.width,)
        SSE, m = sums.sse(self.design.monomials, self.v), sums.total(())
        low, high = self.system.bounds[-1]
        SST = sums.total(y + y) - sums.total(y) ** 2 / m if low < high else Fraction(0)
        noise = m * Fraction(len(self.v) * self.error) ** 2  # what the error in v may add to SSE
        if noise >= SSE:  # the fit is perfect
            return Fraction(0), SST
        if abs(SSE - SST) <= noise:  # the fit explains nothing
            return SST, SST
        return SSE, SST


def best_fit(system: System) -> Solution:
    """(15), (43)  Solve, and then fit the exact residuals until the rounding is certain."""
    eliminated = system.eliminated()
    v = eliminated.solve(system.c)
    system.check_cancelling(v)
    if system.exact:
        return Solution(system, v)
    is_faded = system.sums.weighting == "forget"  # then the sums themselves are not quite exact
    least = NOISE * system.magnitude(v) if is_faded else Decimal(0)
    for _ in range(MOST_REFINEMENTS):
        V, d = whole_numbers(v)
        rows = zip(system.A, system.c, system.charges, V)
        residuals = [
            Fraction(c * d - dot(row, V) - charge * V_j, d) for row, c, charge, V_j in rows
        ]
        changes = eliminated.solve(residuals)
        v = [value + change for value, change in zip(v, changes)]
        error = max(system.parts(changes))  # the error that is left is far smaller
        solution = Solution(system, v, max(error, least))
        if solution.certain or error <= least:
            break
    return solution
