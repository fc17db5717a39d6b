"""Why a fit is refused, in the caller's terms. A remedy is offered only where it can work."""

from .._portable import DESKTOP, TYPE_CHECKING, Any, Fraction, Number, Refusal, Vector
from ..elimination import SingularError
from .notation import decimal, term_names
from .terms import times
from .wide import MAX_DIGITS, NOISE_BITS, sumprod

if TYPE_CHECKING:
    from .convergence import Path
    from .design import Design
    from .system import System

PRIME = 2**61 - 1


def _exact(system: "System") -> tuple[str, str] | None:
    """Fractions, unless this Python has none, the terms are not rational, or they would fail."""
    if not DESKTOP or system.kind is Fraction or system.design.features or len(system.A) > 100:
        return None
    terms = system.design.monomials
    rows = [[system.sums.totals[times(s, t)] for t in terms] for s in terms]
    digits = sum(rows[j][j].bit_length() for j in range(len(rows)))  # three times 0.3 a bit
    if digits > MAX_DIGITS or (_singular(rows) and not system.ridge):
        return None
    return "exact", "use Fractions"


def _singular(rows: list[list[int]]) -> bool:
    """Whether Fractions would meet a zero pivot. Remainders on a large prime show it quickly."""
    for k, top in enumerate(rows):
        if not top[k] % PRIME:
            return True
        for row in rows[k + 1 :]:
            row[:] = [(a * top[k] - row[k] * t) % PRIME for a, t in zip(row, top)]
    return False


def _would_fit(system: "System", scale: bool, ridge: Number) -> bool:
    """Try a remedy before offering it. The sums are exact, so the rows are not needed again."""
    if isinstance(system.design, _Trial) or len(system.A) > 100:  # trials take time
        return True
    try:
        design: Design = _Trial(system.design, scale)  # type: ignore[assignment]
        trial = type(system)(design, system.sums, ridge, system.bounds)
        return bool(trial.round_once(*trial.solve()))
    except Refusal:
        return False


class _Trial:
    """A design with its scaling changed."""

    def __init__(self, design: "Design", scale: bool) -> None:
        self._design, self.scale = design, scale

    def __getattr__(self, name: str) -> Any:
        return getattr(self._design, name)


def _scale(system: "System") -> tuple[str, str] | None:
    if system.design.scale or system.design.custom or not _would_fit(system, True, system.ridge):
        return None
    return "scale", "turn scaling on"


def _ridge(system: "System") -> tuple[str, str] | None:
    if not _would_fit(system, system.design.scale, max(100 * system.ridge, 0.01)):
        return None
    return ("ridge", "raise ridge") if system.ridge else ("ridge", "add ridge")


def _last_digits(system: "System") -> Refusal | None:
    """No change to the terms would help with this, so it is said first."""
    if system.largest_y * system.eps * 8 > system.allowed:
        cause = "y varies only in its last digits, so floats cannot hold the fitted values."
        return Refusal(cause, "subtract a constant from y", _exact(system))
    return None


def dependent_column(system: "System", k: int, g: Vector) -> Refusal:
    """Term k is the earlier terms times g, exactly or but for rounding."""
    fault = _dependent(system, k, g)
    first = _last_digits(system)
    if first:
        return SingularError(f"{fault.cause} Also, {first.cause}", first.remedies[0])
    return fault


def _dependent(system: "System", k: int, g: Vector) -> Refusal:
    design, A, sizes = system.design, system.A, system.sizes()
    cancelled = sizes[k] + sumprod([v * v for v in g], sizes[:k])
    exactly = not abs(A[k][k] - sumprod(g, A[k][:k])) * (1 << NOISE_BITS) > cancelled
    others = [j for j in range(k) if g[j] * g[j] * A[j][j] * 10**10 > A[k][k]]
    ridge = _ridge(system)
    term, names = design.monomials[k], term_names(design, system.intercept)

    if design.fourier and term[0] >= len(design.names):
        return _aliased(system, k, names[k], design.fourier.period, ridge)
    if system.intercept:
        others = [j for j in others if j]
    if not A[k][k] > 256 * system.eps * system.eps * sizes[k] and design.custom:
        return SingularError(
            f"{names[k]} is zero, or only the dust of rounding.", "remove it", ridge
        )
    if not design.custom and len(set(term)) == 1:
        x, (low, high) = design.names[term[0]], system.bounds[term[0]]
        if len(term) == 1 and not others and (exactly or low == high):
            value = f" ({low})" if low == high else ""
            added = " (the intercept is already there)" if system.intercept else ""
            cause = f"Column {x} is constant{value}, so no slope can be found."
            return SingularError(cause, "remove it" + added, ridge)
        if len(term) == 1 and not others and system.intercept:
            cause = f"{x} varies only in its last digits, which may be rounding."
            return SingularError(cause, "subtract a constant from it", _exact(system))
        lower = all(set(design.monomials[j]) == set(term) for j in others)
        if exactly and lower and system.intercept and design.scale:
            cause = f"{names[k]} needs {len(term) + 1} distinct values of {x}, but there are only "
            return SingularError(f"{cause}{len(term)}.", ("degree", "lower the degree"), ridge)

    parts = [names[j] for j in others[:6]]
    if len(others) > 6:
        parts.append(f"{len(others) - 6} more terms" if len(others) > 7 else names[others[6]])
    listed = ", ".join(parts)
    if system.intercept:
        listed += " and the intercept" if listed else "the intercept"
    cause = f"a linear combination of {listed}" if listed else "zero"
    remove = ("degree", "lower the degree") if len(term) > 1 else "remove one of them"
    if exactly:
        return SingularError(
            f"{names[k]} is {cause}.", len(term) > 1 and _scale(system), remove, ridge
        )
    cause = f"{names[k]} is, but for rounding, {cause}."
    if len(term) == 1:  # Fractions would fit the rounding, and the fit would mean nothing
        return SingularError(cause, remove, ridge)
    return SingularError(cause, _scale(system), remove, ridge, _exact(system))


def _aliased(system: "System", k: int, name: str, period: Number, ridge: Any) -> Refusal:
    design, totals = system.design, system.totals
    D, m = len(design.names), system.m
    sine, cosine = totals[(D,)] / m, totals[(D + 1,)] / m
    if (sine * sine + cosine * cosine) * 10**6 > 10**6 - 1:  # their mean is on the circle
        cause = f"Every {design.names[design.powered[0]]} falls at the same point of the period "
        cause += f"{decimal(period)}, so this cycle cannot be seen."
        return SingularError(cause, ("period", "check the period"), "sample within it")
    harmonic = (design.monomials[k][0] - D) // 2 + 1
    cause = f"Harmonic {harmonic} is aliased: at these rows, {name} is zero or a combination of "
    fewer = harmonic > 1 and ("features", "use fewer harmonics")
    return SingularError(cause + "other terms.", fewer, ridge, "sample more points of the period")


def terms_cancel(system: "System", parts: Vector) -> Refusal:
    first = _last_digits(system)
    if first:
        return first
    design = system.design
    name = term_names(design, system.intercept)[max(range(len(parts)), key=lambda j: parts[j])]
    cause = f"The terms of this fit, above all {name}, cancel beyond what floats can hold."
    centre = design.custom and "centre the inputs in the feature map"
    return Refusal(
        cause, _scale(system), centre, design.fewer_terms(), _ridge(system), _exact(system)
    )


def beyond_floats(system: "System", j: int) -> Refusal:
    name = term_names(system.design, system.intercept)[j]
    cause = f"The coefficient of {name} is too large or too small for a float."
    return Refusal(cause, "change the units", _exact(system))


def beyond_descent(system: "System") -> Refusal:
    cause = "The squares of these numbers are too large or too small for descent in floats."
    return Refusal(cause, _scale(system), "change the units")


def diverges(system: "System", step: int, path: "Path") -> Refusal:
    cause = f"Gradient descent diverges: J rose at step {step}, so alpha={decimal(path.alpha)} is "
    return Refusal(f"{cause}too large; alpha={decimal(float(path.safe) * 0.95, 2)} is safe.")


def too_slow(system: "System", path: "Path", most: int) -> Refusal:
    cause = f"Gradient descent will not converge within {most} steps at alpha="
    cause += decimal(path.alpha, 3)
    if path.alpha != path.safe:
        cause += f" (alpha={decimal(float(path.safe) * 0.95, 2)} is safe)"
    normal = "solver", "use the normal solver"
    return Refusal(cause + ".", normal, _scale(system), ("steps", "set steps"))
