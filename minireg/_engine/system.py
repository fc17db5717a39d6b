"""The system A·w = c of one fit, in wide numbers, and the two tests that it must pass.

w holds the coefficients of the scaled inputs u. Work with a System inside `wide_arithmetic`.
"""

from .._portable import (
    EPSILON,
    TYPE_CHECKING,
    Any,
    Fraction,
    Number,
    Refusal,
    Term,
    Vector,
    finite,
    ratio,
)
from .checks import amount
from .design import Design
from .pivots import Elimination
from .sums import Sums
from .terms import product, times, unscale
from .wide import NOISE_BITS, check_exact_size, gap, narrow, sumprod, wide_type, widen

if TYPE_CHECKING:
    from ..scaling import Scaler


class System:
    """`bounds` sets the scaling, if it is not that of the sums. `totals` spares scaling them twice.

    A, c     XᵀX with any ridge, and Xᵀy
    m        the sum of the rows' weights, which is their number unless weights were given
    frame    the centres and spreads of (16), in the caller's numbers; `wide_frame` is its twin
    peaks    the most that each term can be in size
    allowed  how far a fitted value may be from the exact one
    """

    def __init__(
        self,
        design: Design,
        sums: Sums,
        ridge: Number = 0,
        bounds: Any = None,
        totals: dict[Term, Number] | None = None,
    ) -> None:
        self.design, self.sums, self.bounds = design, sums, bounds or sums.bounds
        self.kind, self.wide = sums.kind, wide_type(sums.kind)
        self.eps = self.widen(gap(self.kind))
        self.intercept = design.intercept and (not design.custom or self.bounds[0] == (1, 1))

        centres, spreads = self.frame = self._frame()
        self.totals = totals or sums.scaled(centres, spreads)  # (16), (41)
        centres, spreads = list(map(self.widen, centres)), list(map(self.widen, spreads))
        self.wide_frame = centres, spreads
        self.m, terms, y = self.totals[()], design.monomials, (design.width,)
        self.A = [[self.totals[times(s, t)] for t in terms] for s in terms]
        self.c = [self.totals[t + y] for t in terms]
        self.ridge = amount(ridge, "ridge", self.kind, zero=True)
        for j in range(1 if self.intercept else 0, len(terms)):
            self.A[j][j] += self.m * self.widen(self.ridge)  # (35)

        self.reach: list[Number] = []  # of each factor u
        for j in range(design.width):
            low, high = (self.widen(end) - centres[j] for end in self.bounds[j])
            is_wave = design.fourier and j >= len(design.names)
            self.reach.append(self.wide(1) if is_wave else max(-low, high) / spreads[j])
        self.peaks = [self.wide(1) * product(self.reach, term) for term in terms]
        low, high = map(self.widen, self.bounds[-1])
        self.largest_y = max(-low, high)
        size = high - low if high > low else self.largest_y if high != 0 else self.wide(1)
        self.allowed = max(size / 10**6, 8192 * self.eps * size)  # 10⁻³ in single precision

    def widen(self, value: Number) -> Number:
        return widen(value, self.wide)

    def _frame(self) -> tuple[list[Number], list[Number]]:
        """As `scaling.unit_range`. Waves never move: an aliased one is dust, and must look it."""
        centres, spreads, kind = [], [], self.kind
        for j, ends in enumerate(self.bounds[:-1]):
            low, high = (self._plain(end) for end in ends)
            if j >= len(self.design.names) or not self.design.scale:
                low, high = kind(-1), kind(1)
            elif not self.intercept:  # moving the origin would bring an intercept back
                low, high = min(low, -high), max(-low, high)
            centre, spread = low / 2 + high / 2, high / 2 - low / 2
            if type(low) is type(high) is int and max(-low, high) > 0.5 / EPSILON:
                centre, spread = (low + high) // 2, (high - low) / 2
            if kind is float and centre % 1 == 0 and abs(centre) < 2**64:
                centre = int(centre)  # so that ints lose nothing to it
            centres.append(centre)
            spreads.append(spread or 1)
        return centres, spreads

    @property
    def scaler(self) -> "Scaler":
        return as_scaler(self.frame)

    @property
    def wide_scaler(self) -> "Scaler":
        return as_scaler(self.wide_frame)

    def _plain(self, value: Number) -> Number:
        n, d = ratio(value)
        whole = d == 1 and self.kind is float and not isinstance(value, float)
        return n if whole else narrow(value, self.kind)

    def sizes(self) -> list[Number]:
        """The sum of squares that each column's rounding is in proportion to.

        An input was rounded before it was centred, and before whole periods were taken off it.
        """
        design, sizes = self.design, []
        for term, peak in zip(design.monomials, self.peaks):
            if len(term) == 1 and not design.custom:
                j = term[0]
                x = j if j < len(design.names) else design.powered[0]
                low, high = map(self.widen, self.bounds[x])
                before = max(-low, high) if self.sums.rounded[x] else self.wide(0)
                if j == x:
                    peak = max(peak, before / self.wide_frame[1][j])
                elif design.fourier:
                    if design.fourier.period % 1:
                        before = max(before, high - low)
                    k = (j - len(design.names)) // 2 + 1
                    peak = peak + 6 * k * before / self.widen(design.fourier.period)
            sizes.append(self.m * peak * peak)
        return sizes

    def check_size(self) -> None:
        if self.kind is Fraction:
            diagonal = [self.A[j][j] for j in range(len(self.A))]
            check_exact_size(diagonal, "lower the degree")

    def solve(self) -> tuple[list[Number], Number]:
        """(15), (40)  w and κ. The first test: no column may be lost in the inputs' rounding."""
        self.check_size()
        done = Elimination(self.A, self.sizes(), self.eps * self.eps)
        if done.dependent:
            raise self.refusal("dependent_column", *done.dependent)
        return done.solve(self.c), done.kappa

    def test_pivots(self) -> Number:
        return self.solve()[1]

    def test_cancelling(self, w: Vector) -> None:
        """The second test: even the right w is no use if adding up its terms loses the answer."""
        parts = [abs(weight) * peak for weight, peak in zip(w, self.peaks)]
        if self.intercept:  # it is added last, so it is rounded less often
            parts[0] = parts[0] / 4
        if 8 * self.eps * sum(parts) > self.allowed:
            raise self.refusal("terms_cancel", parts)

    def noise(self, w: Vector, kappa: Number) -> list[Number]:
        """How far wide arithmetic itself may have moved each of w, at the condition κ."""
        if self.wide is Fraction:
            return [0 * weight for weight in w]
        size = self.largest_y + sumprod(map(abs, w), self.peaks)
        return [kappa * size / (peak if peak > 0 else 1) / (1 << NOISE_BITS) for peak in self.peaks]

    def round_once(self, w: Vector, kappa: Number) -> tuple[list[Number], list[Number]]:
        """w, and (17) the same polynomial in the caller's units, in the caller's numbers."""
        kind, terms, (centres, spreads) = self.kind, self.design.monomials, self.wide_frame
        w, noise = list(w), self.noise(w, kappa or 0)
        for j in range(len(w)):
            if not abs(w[j]) > noise[j]:  # a true zero, whose dust (17) would magnify
                w[j] = noise[j] = self.wide(0)
        if kappa:
            self.test_cancelling(w)
        worst = [-abs(centre) for centre in centres]  # so that nothing cancels
        b = unscale(w, terms, centres, spreads)
        rounded, eps = [], gap(kind)
        for values, dust in ((w, noise), (b, unscale(noise, terms, worst, spreads))):
            rounded.append([narrow(value, kind, least) for value, least in zip(values, dust)])
            for j, value in enumerate(rounded[-1]):
                too_small = value * eps == 0 and eps and abs(values[j]) > dust[j] * (1 << 16)
                if too_small or not finite(value):
                    raise self.refusal("beyond_floats", j)
        return rounded[0], rounded[1]

    def refusal(self, fault: str, *details: Any) -> Refusal:
        """What diagnosis.py says of a fault. A small heap may have no room for its wording."""
        try:
            from . import diagnosis
        except MemoryError:
            cause = "Refused: " + fault.replace("_", " ") + "."
            return Refusal(cause, "use a larger heap to see the details")
        refusal: Refusal = getattr(diagnosis, fault)(self, *details)
        return refusal


def as_scaler(frame: tuple[Vector, Vector]) -> "Scaler":
    from ..scaling import Scaler

    return Scaler(*frame)
