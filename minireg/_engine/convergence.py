"""When to stop descending.

A small step or a flat J also happens far from the bottom of a long valley. So convergence is
judged by the distance to the optimum, which the sums give cheaply. Descent itself is in floats.
"""

from .._inputs import vector
from .._portable import Data, Fraction, Iterator, Number, Vector, finite
from ..descent import safe_alpha
from ..elimination import SingularError
from .checks import amount
from .door import MAX_STEPS
from .finite import only_finite
from .scores import sse
from .system import System
from .terms import unscale
from .wide import check_exact_size, narrow, sumprod

LOOK_EVERY = 100  # steps
WELL_WITHIN = 1e-8  # of the allowed distance, squared: go on to 10⁻⁴ of it, if floats can


class Path:
    """A descent. It is replayed when asked for, since a board has no room to store it.

    steps      how many were taken
    end, cost  where it stopped, and J there
    """

    def __init__(self, system: System, alpha: Number | None, start: Data) -> None:
        kind, p = system.kind, len(system.c)
        self.A = [[narrow(a / system.m, kind) for a in row] for row in system.A]
        self.c = [narrow(value / system.m, kind) for value in system.c]  # so m is 1 from here on
        self.safe = safe_alpha(self.A, 1)
        if not (finite(self.safe) and self.safe > 0 and all(map(finite, self.c))):
            raise system.refusal("beyond_descent")
        self.alpha = self.safe if alpha is None else amount(alpha, "alpha", kind)
        self.start = [kind(0)] * p if start is None else _scaled_start(system, start)
        self.steps, self.end, self.cost, self.converged = 0, self.start, kind(0), False

    def _step(self, b: Vector) -> list[Number]:
        """(37)  `descent.step_by_sums` without its check."""
        return [v - self.alpha * (sumprod(row, b) - c) for v, row, c in zip(b, self.A, self.c)]

    def __iter__(self) -> Iterator[tuple[list[Number], Number]]:
        """Each b without end, and how far J falls in the step that follows it."""
        b = self.start
        after = self._step(b)
        while True:
            if type(b[0]) is Fraction:
                check_exact_size(b, "take fewer steps")
            later = self._step(after)
            # J is a quadratic, so it falls by the step times the mean slope at its two ends.
            fall = sum([(u - v) * (u - w) for u, v, w in zip(b, after, later)]) / (2 * self.alpha)
            yield b, fall
            b, after = after, later

    def stop(self, system: System, steps: int, b: list[Number], converged: bool) -> None:
        self.steps, self.end, self.converged = steps, b, bool(converged)
        self.cost = narrow(ridge_cost_from_sums(system, b), system.kind)

    def costs(self) -> list[Number]:
        """J at every step, added up from the end, where it is smallest, so that nothing cancels."""
        costs = [self.cost] * (self.steps + 1)
        for k, (_, fall) in zip(range(self.steps), self):
            costs[k] = fall
        for k in range(self.steps - 1, -1, -1):
            costs[k] += costs[k + 1]
        return costs


def converged(b: Vector, best: Vector | None, near: Number) -> bool:
    """Whether b is so close to the optimum that every ŷ is within the allowed error."""
    return best is not None and distance_squared(b, best) <= near


def distance_squared(u: Vector, v: Vector) -> Number:
    return sum((a - b) * (a - b) for a, b in zip(u, v))


def descend(system: System, alpha: Number | None, steps: int | None, start: Data) -> Path:
    """Take `steps` steps or, without it, as many as it takes to converge."""
    path, kind = Path(system, alpha, start), system.kind
    best = _optimum(system, needed=steps is None)
    # No ŷ is off by more than the length of the peaks times the distance from the optimum.
    lengths = sumprod(system.peaks, system.peaks)
    near = narrow(system.allowed * system.allowed / (4 * lengths if lengths > 0 else 1), kind)
    rounding = narrow(
        ridge_cost_from_sums(system, path.start) / 10**8 + system.allowed * system.allowed, kind
    )
    if not (near / 10**8 > 0 and finite(rounding * 10**12)):
        raise system.refusal("beyond_descent")

    before = float("inf")
    for step, (b, fall) in enumerate(path):
        if step == steps:
            break
        if not fall >= -rounding:
            raise system.refusal("diverges", step + 1, path)
        if best and steps is None and step % LOOK_EVERY == 0:
            now = float(distance_squared(b, best) / near)
            if now < WELL_WITHIN or _hopeless(before, now, MAX_STEPS - step):
                break
            before = now
    if not all(map(finite, b)):
        raise system.refusal("diverges", step, path)
    path.stop(system, step, b, converged(b, best, near))
    if steps is None and not path.converged:
        raise system.refusal("too_slow", path, MAX_STEPS)
    return path


def _hopeless(before: float, now: float, steps_left: int) -> bool:
    """Descent only ever slows down, so its present rate is the most that it can achieve."""
    if not (now < before and steps_left):
        return True
    return bool(now * (now / before) ** (steps_left / LOOK_EVERY) > 1)


def _optimum(system: System, needed: bool) -> list[Number] | None:
    try:
        best, _ = system.solve()
    except SingularError:
        if needed:
            raise
        return None
    system.test_cancelling(best)
    return [narrow(weight, system.kind) for weight in best]


def ridge_cost_from_sums(system: System, b: Vector) -> Number:
    """(6), (33)  J from the sums."""
    w = [system.widen(weight) for weight in b]
    charged = w[1:] if system.intercept else w
    return (sse(system, w) / system.m + system.widen(system.ridge) * sumprod(charged, charged)) / 2


def _scaled_start(system: System, start: Data) -> list[Number]:
    """A starting b for x, as weights for u: (17) again, as x = (u + centre/spread) · spread."""
    terms, frame = system.design.monomials, system.wide_frame
    b = only_finite(vector(start, "start", len(terms)), "start")
    if system.kind is Fraction:
        b = [Fraction(str(value)) for value in b]  # as on paper, 0.1 is 1/10
    centres = [-centre / spread for centre, spread in zip(*frame)]
    w = unscale(list(map(system.widen, b)), terms, centres, [system.wide(1) / s for s in frame[1]])
    return [narrow(weight, system.kind) for weight in w]
