"""Gradient descent on the scaled inputs, and when to stop.

A small step or a flat J also happens far from the bottom of a long valley. So convergence is
judged by the distance to the optimum, which the sums give cheaply. Descent itself is in floats.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, islice
from operator import mul

from ..further.step_size import safe_alpha
from ..rounding import Number, Vector, fractions
from ..scaling import Scaler
from .diagnosis import try_scaling
from .inputs import vector
from .options import amount
from .refusals import Refusal
from .solve import DependentColumn, Exact, System, check_exact_size, ratio, rounded, wide
from .text import decimal
from .values import Data, Real

MAX_STEPS = 1_000_000  # about a second for a line
LOOK_EVERY = 100  # steps, since measuring the distance takes as long as a step
EARLY = 20  # steps, which in Fractions are still quick
HALF_THE_DIGITS = 10**8  # of a float. J may seem to rise by its first value over this
HEADROOM = 10**12  # times the noise in J, which floats must still be able to hold
WELL_WITHIN = 1e-8  # of the allowed distance, squared: go on to 10⁻⁴ of it, if floats can


class Path:
    """The steps of descent from `start`, without end. They are taken again whenever they are read.

    A, c  those of (37), for the scaled inputs and already divided by m
    safe  the step size of (38), which `alpha` is unless it is given
    """

    def __init__(self, system: System, alpha: Real | None, start: Vector) -> None:
        exact = system.exact
        self.A: list[list[Number]] = []
        self.c: list[Number] = []
        for j, scale in enumerate(system.scales):
            row: list[Exact] = list(system.A[j])
            row[j] += system.charges[j]
            by_row = scale * system.total_weight
            self.A.append([_over(a, by_row, s, exact) for a, s in zip(row, system.scales)])
            self.c.append(_over(system.c[j], by_row, system.y_unit, exact))
        are_finite = all(abs(v) < math.inf for row in [*self.A, self.c] for v in row)
        self.safe = safe_alpha(self.A, 1) if are_finite else 0
        if not 0 < self.safe < math.inf:
            raise _beyond_floats(system)
        self.alpha = self.safe if alpha is None else amount(alpha, "alpha", exact)
        self.start = [rounded(weight, exact) for weight in start]

    def _step(self, w: Vector) -> list[Number]:
        """(37)  `step_by_sums` without its checks, which take most of its time."""
        return [
            v - self.alpha * (sum(map(mul, row, w)) - c) for v, row, c in zip(w, self.A, self.c)
        ]

    def __iter__(self) -> Iterator[tuple[list[Number], Number]]:
        """Each w, and how far J falls in the step that follows it."""
        w = self.start
        after = self._step(w)
        while True:
            if type(w[0]) is Fraction:
                check_exact_size(w, "take fewer steps")
            later = self._step(after)
            # J is a quadratic, so it falls by the step times the mean slope at its two ends.
            # Those are (w0 − w1)/α and (w1 − w2)/α, so their mean is (w0 − w2)/2α.
            falls = [(w0 - w1) * (w0 - w2) for w0, w1, w2 in zip(w, after, later)]
            yield w, sum(falls) / (2 * self.alpha)
            w, after = after, later


def _over(a: Exact, b: Exact, c: Exact, exact: bool) -> Number:
    """a / (b·c), without the search for common factors that makes Fractions slow."""
    top = a.numerator * b.denominator * c.denominator
    return ratio(top, a.denominator * b.numerator * c.numerator, exact)


@dataclass(frozen=True)
class Descent:
    """A path, and where it stopped."""

    path: Path
    steps: int
    end: list[Number]
    converged: bool

    def costs(self, system: System) -> list[Number]:
        """J at every step, added up from the end, where it is smallest, so that nothing cancels."""
        falls = [fall for _, fall in islice(self.path, self.steps)]
        return list(accumulate(reversed(falls), initial=_cost(system, self.end)))[::-1]


def _cost(system: System, w: Vector) -> Number:
    """(6), (33)  J, from the sums."""
    SSE = system.centred.sse(system.design.monomials, system.counted(w))
    charge = Fraction(system.ridge) * sum(v * v for v in fractions(w[system.first_slope :]))
    return rounded((SSE / system.sums.total(()) + charge) / 2, system.exact)


def descend(system: System, alpha: Real | None, steps: int | None, start: Data | None) -> Descent:
    """Take `steps` steps or, without it, as many as it takes to converge."""
    path = Path(system, alpha, _scaled_start(system, start))
    goal = _Goal(system, path, steps)
    for step, (w, fall) in enumerate(path):
        if step == steps:
            break
        if not fall >= -goal.noise:  # so too if it is NaN
            raise _diverges(path, step + 1)
        if system.exact and step in (EARLY, 2 * EARLY):
            goal.check_growth(w, step)
        if steps is None and step % LOOK_EVERY == 0 and goal.is_time_to_stop(w, step):
            break
    if not all(abs(weight) < math.inf for weight in w):
        raise _diverges(path, step)
    converged = goal.distance(w) <= 1
    if steps is None and not converged:
        raise _too_slow(system, path)
    return Descent(path, step, w, converged)


class _Goal:
    """The optimum, and how descent is getting on towards it.

    near   the squared distance from the optimum at which descent has converged
    noise  a rise in J that rounding could explain
    """

    def __init__(self, system: System, path: Path, steps: int | None) -> None:
        self.steps, self.best = steps, _optimum(system, is_needed=steps is None)
        # No ŷ is off by more than the length of the peaks times the distance from the optimum.
        # That must be within half of what is allowed, and a half squared is the 4 below.
        peaks = [peak / wide(scale) for peak, scale in zip(system.peaks, system.scales)]
        length_squared = sum(peak**2 for peak in peaks)
        self.near = rounded(system.allowed**2 / (4 * length_squared or 1), system.exact)
        self.noise = _cost(system, path.start) / HALF_THE_DIGITS
        self.noise += rounded(system.allowed**2, system.exact)
        would_underflow = not self.near / HALF_THE_DIGITS > 0
        would_overflow = not self.noise * HEADROOM < math.inf
        if would_underflow or would_overflow:
            raise _beyond_floats(system)
        self._last_look = self._early_look = math.inf

    def distance(self, w: Vector) -> Number:
        """From the optimum, squared, as a share of what is allowed."""
        if not self.best:
            return math.inf
        return sum((a - b) * (a - b) for a, b in zip(w, self.best)) / self.near

    def is_time_to_stop(self, w: Vector, step: int) -> bool:
        """It is well within what is allowed, or it cannot converge in the steps that are left."""
        before, now = self._last_look, float(self.distance(w))
        self._last_look = now
        if now < WELL_WITHIN or step == MAX_STEPS:
            return True
        return _fewest_steps(before, now, LOOK_EVERY, 1) > MAX_STEPS - step

    def check_growth(self, w: Vector, step: int) -> None:
        """Each step lengthens Fractions alike, so an early one shows if they will get too long."""
        before, now = self._early_look, float(self.distance(w))
        self._early_look = now
        steps = self.steps or _fewest_steps(before, now, EARLY, WELL_WITHIN)
        if steps < math.inf:
            growth = 0.9 * steps / step  # less a tenth, to be sure
            check_exact_size(w, ("steps", "set fewer steps"), growth=growth)


def _fewest_steps(before: float, now: float, gap: int, wanted: float) -> float:
    """To reach the `wanted` distance, if the last `gap` steps went from `before` to `now`.

    Descent only ever slows down, so its present rate is the best that it will have.
    """
    if now >= before:
        return math.inf
    if now <= wanted or before == math.inf:  # it is there, or no rate is known yet
        return 0
    return gap * math.log(wanted / now) / math.log(now / before)


def _optimum(system: System, is_needed: bool) -> list[Number] | None:
    try:
        v = system.eliminated().solve(system.c)
    except DependentColumn:
        if is_needed:
            raise
        return None
    system.check_cancelling(v)
    return [rounded(weight, system.exact) for weight in system.scaled(v)]


def _scaled_start(system: System, start: Data | None) -> Vector:
    """A starting b for x, as weights for u: (17) again, as x = (u + centre/spread) · spread."""
    terms = system.design.monomials
    if start is None:
        return [0] * len(terms)
    given = vector(start, "start", len(terms))
    b = [Fraction(str(value) if system.exact else value) for value in given]  # on paper 0.1 is 1/10
    centres, spreads = fractions(system.scaler.centres), fractions(system.scaler.spreads)
    back = Scaler([-c / s for c, s in zip(centres, spreads)], [1 / s for s in spreads])
    return back.unscale(b, terms)


def _beyond_floats(system: System) -> Refusal:
    cause = "The squares of these numbers are too large or too small for descent in floats."
    return Refusal(cause, try_scaling(system), "change the units")


def _safe(path: Path) -> str:
    return f"alpha={decimal(path.safe * Fraction(95, 100), 2)} is safe"


def _diverges(path: Path, step: int) -> Refusal:
    cause = f"Gradient descent diverges: J rose at step {step}, so alpha={decimal(path.alpha)} is "
    return Refusal(f"{cause}too large; {_safe(path)}.")


def _too_slow(system: System, path: Path) -> Refusal:
    cause = f"Gradient descent will not converge within {MAX_STEPS} steps at alpha="
    cause += decimal(path.alpha, 3) + ("." if path.alpha == path.safe else f" ({_safe(path)}).")
    normal = "solver", "use the normal solver"
    return Refusal(cause, normal, try_scaling(system), ("steps", "set steps"))
