"""One least-squares problem, solved either way with every check of chapter 9 applied."""

from ._checks import epsilon, tolerance
from ._design import Design
from ._portable import Iterator, Number, Rows, Sequence, Vector
from ._refusals import (
    allowed_error,
    check_exact_size,
    check_rounding,
    check_squares,
    check_unique,
    surely_within,
)
from .accuracy import MARGIN, refine
from .cost import mse, residuals
from .descent import safe_alpha, step_by_sums
from .elimination import SingularError, solve
from .least_squares import BLOCK, cross_products
from .matrix import combine, dot
from .ridge import add_ridge, penalties

MAX_STEPS = 1_000_000


class Path:
    """Descent from zero. It is replayed when asked for, since a board has no room to store it."""

    def __init__(self, A: Rows, c: Vector, m: int, alpha: Number) -> None:
        self.A, self.c, self.m, self.alpha = A, c, m, alpha
        self.steps, self.cost = 0, 0.0  # where it stopped, and J there

    def __iter__(self) -> Iterator[tuple[list[Number], Number]]:
        """Each b without end, and how far J falls in the step that follows it."""
        b = [0 * self.alpha] * len(self.c)
        after = step_by_sums(self.A, self.c, self.m, b, self.alpha)
        while True:
            check_exact_size(b, "Take fewer steps, or use floats.")
            later = step_by_sums(self.A, self.c, self.m, after, self.alpha)
            # J is a quadratic, so it falls by the step times the mean slope at its two ends.
            yield b, dot(residuals(after, b), residuals(later, b)) / (2 * self.alpha)
            b, after = after, later

    def costs(self) -> list[Number]:
        """J at every step, added up from the end, where it is smallest, so that nothing cancels."""
        costs = [self.cost] * (self.steps + 1)
        for k, (_, fall) in zip(range(self.steps), self):
            costs[k] = fall
        for k in reversed(range(self.steps)):
            costs[k] += costs[k + 1]
        return costs


class Problem:
    """The design matrix and its sums, A·b = c, built once."""

    def __init__(self, design: Design, inputs: Rows, y: Vector, ridge: Number) -> None:
        self.design, self.inputs, self.y, self.ridge, self.m = design, inputs, y, ridge, len(y)
        low, high = min(y), max(y)
        self.allowed = allowed_error(low, high)
        # Solving for y less its middle keeps a large offset out of the sums.
        self.offset = low + (high - low) / 2 if design.intercept else 0 * low
        self.reach = max(high - self.offset, self.offset - low)
        self.centred = [value - self.offset for value in y]
        self.columns = design.columns(inputs)
        sums = cross_products(self.columns + [self.centred])
        self.A = add_ridge([row[:-1] for row in sums[:-1]], self.m, ridge, design.intercept)
        self.c = sums[-1][:-1]

    def optimum(self, design: Design | None = None, keep: Sequence[int] = ()) -> list[Number]:
        """The best b, or that of a smaller `design` whose terms are numbers `keep` here.

        Refining takes two more passes over the rows, so a long table is spared it when b is
        surely good to 11 digits, and a smaller design, which is only compared, when to 8.
        """
        always = design is None and self.m <= BLOCK
        enough = self.allowed / (10**5 if design is None else MARGIN)
        design, keep = design or self.design, keep or range(len(self.c))
        A, c = [[self.A[j][k] for k in keep] for j in keep], [self.c[j] for j in keep]
        check_exact_size([A[j][j] for j in range(len(c))], "Use a lower degree or floats.")
        condition = check_unique(design, A, self.m, self.inputs, self.ridge)
        b = solve(A, c)
        bound = design, A, self.m, b, condition, self.reach
        if epsilon(design.kind) and (always or not surely_within(enough, *bound)):
            extra = penalties(len(b), self.m * self.ridge, design.intercept)
            columns = [self.columns[j] for j in keep]
            b = list(refine(columns, self.centred, A, extra, b, self.allowed / 10))
        check_rounding(design, b, self.offset, self.allowed)
        return [b[0] + self.offset] + b[1:]

    def descend(self, alpha: Number, steps: int | None) -> tuple[list[Number], Path, bool]:
        """The last b, the way there, and whether b is the optimum.

        A small step or a flat J also happens far from the bottom of a long valley. So
        convergence is judged by the distance to the optimum, which the sums give cheaply.
        """
        check_squares(self.allowed)
        try:
            best = self.optimum()
        except SingularError:
            if steps is None:
                raise
            best = None
        peaks = self.design.peaks()
        near = self.allowed * self.allowed / (4 * dot(peaks, peaks) or 1)  # then so is every ŷ
        slack = tolerance(dot(self.y, self.y) / self.m) / 100  # a rise that rounding can explain
        safe = safe_alpha(self.A, self.m)
        advice = f"alpha={float(safe) * 0.95:.2g} is safe"

        path = Path(self.A, [dot(column, self.y) for column in self.columns], self.m, alpha)
        before = 0.0
        for step, (b, fall) in enumerate(path):
            if step == steps:
                break
            if not fall >= -slack:
                raise ValueError(
                    f"Gradient descent diverges: J rose at step {step + 1}, so "
                    f"alpha={float(alpha):g} is too large; {advice}."
                )
            if best and steps is None and step % 100 == 0:
                # Descent only ever slows down, so the present rate is the most it can achieve.
                now = float(_apart(b, best) / near)
                rate, spans = now / before if before else 0, (MAX_STEPS - step) / 100
                if now < 1e-8 or not rate < 1 or not spans or now * rate**spans > 1:
                    break
                before = now
        converged = best is not None and _apart(b, best) <= near
        if steps is None and not converged:
            remedy = "a lower degree" if self.design.scale else "scaling, a lower degree"
            raise ValueError(
                f"Gradient descent will not converge within {MAX_STEPS} steps at "
                f"alpha={float(alpha):.3g}{'' if alpha == safe else ' (' + advice + ')'}. "
                f"Use the normal solver, {remedy} or ridge, or set steps."
            )
        charge = dot(penalties(len(b), self.ridge, self.design.intercept), [v * v for v in b])
        path.steps, path.cost = step, (mse(self.y, combine(self.columns, b)) + charge) / 2
        return b, path, converged


def _apart(u: Vector, v: Vector) -> Number:
    gap = residuals(u, v)
    return dot(gap, gap)
