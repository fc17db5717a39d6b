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
from .solve import DependentColumn, System, check_exact_size, ratio, rounded, wide
from .text import decimal
from .values import Data, Real

MAX_STEPS = 1_000_000
LOOK_EVERY, EARLY = 100, 20  # steps
WELL_WITHIN = 1e-8  # of the allowed distance, squared: go on to 10⁻⁴ of it, if floats can


class Path:
    """The steps of descent from `start`, without end. They are taken again whenever they are read.

    A, c  those of (37), for the scaled inputs and already divided by m
    safe  the step size of (38), which `alpha` is unless it is given
    """

    def __init__(self, system: System, alpha: Real | None, start: Vector) -> None:
        scales, exact = [scale.as_integer_ratio() for scale in system.scales], system.exact
        self.A: list[list[Number]] = []
        self.c: list[Number] = []
        for j, (n, d) in enumerate(scales):
            row = [*system.A[j][:j], system.A[j][j] + system.charges[j], *system.A[j][j + 1 :]]
            scaled = []
            for a, (n_k, d_k) in zip([*row, system.c[j]], [*scales, (system.y_unit, 1)]):
                top, bottom = a.numerator * d * d_k, a.denominator * n * n_k * system.weight
                scaled.append(ratio(top, bottom, exact))
            self.A.append(scaled[:-1])
            self.c.append(scaled[-1])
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
            yield w, sum([(a - b) * (a - c) for a, b, c in zip(w, after, later)]) / (2 * self.alpha)
            w, after = after, later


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
    charge = Fraction(system.ridge) * sum(v * v for v in fractions(w[system.intercept :]))
    return rounded((SSE / system.sums.total(()) + charge) / 2, system.exact)


def descend(system: System, alpha: Real | None, steps: int | None, start: Data | None) -> Descent:
    """Take `steps` steps or, without it, as many as it takes to converge."""
    path, exact = Path(system, alpha, _scaled_start(system, start)), system.exact
    best = _optimum(system, is_needed=steps is None)
    # No ŷ is off by more than the length of the peaks times the distance from the optimum.
    length_squared = sum((peak / wide(s)) ** 2 for peak, s in zip(system.peaks, system.scales))
    near = rounded(system.allowed**2 / (4 * length_squared or 1), exact)
    noise = _cost(system, path.start) / 10**8 + rounded(system.allowed**2, exact)
    if not (near / 10**8 > 0 and noise * 10**12 < math.inf):
        raise _beyond_floats(system)

    def distance(w: Vector) -> Number:
        """From the optimum, squared, as a share of what is allowed."""
        return sum((a - b) * (a - b) for a, b in zip(w, best)) / near if best else math.inf

    before, seen = math.inf, list[float]()
    for step, (w, fall) in enumerate(path):
        if step == steps:
            break
        if not fall >= -noise:
            raise _diverges(path, step + 1)
        if exact and step in (EARLY, 2 * EARLY):  # each step lengthens the Fractions alike
            seen.append(float(distance(w)))
            growth = 0.9 * (steps or _fewest_steps(seen)) / step  # less a tenth, to be sure
            check_exact_size(w, ("steps", "set fewer steps"), growth=growth)
        if steps is None and step % LOOK_EVERY == 0:
            now = float(distance(w))
            if now < WELL_WITHIN or _is_hopeless(before, now, MAX_STEPS - step):
                break
            before = now
    if not all(abs(weight) < math.inf for weight in w):
        raise _diverges(path, step)
    if steps is None and distance(w) > 1:
        raise _too_slow(system, path)
    return Descent(path, step, w, distance(w) <= 1)


def _fewest_steps(distances: list[float]) -> float:
    """To converge, at the rate between two early looks, which is the best that it will have."""
    before, now = distances[0], distances[-1]
    if not WELL_WITHIN < now < before:
        return 0
    return EARLY * math.log(WELL_WITHIN / now) / math.log(now / before)


def _is_hopeless(before: float, now: float, steps_left: int) -> bool:
    """Descent only ever slows down, so its present rate is the most that it can achieve."""
    if now >= before or not steps_left:
        return True
    return now * math.pow(now / before, steps_left / LOOK_EVERY) > 1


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
