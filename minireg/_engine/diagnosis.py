"""Why a fit is refused, in the caller's terms. A remedy is offered only where it can work."""

from ._checks import Refusal
from ._portable import DESKTOP, Any, Fraction, Later, Number, Vector, sumprod
from .elimination import SingularError, solve
from .notation import decimal, term_names
from .terms import times
from .wide import NOISE_BITS

MAX_DIGITS = 30_000  # in an exact answer
PRIME = 2**61 - 1
RIDGE = "ridge", "add ridge"


def not_whole(value: Any, name: str, least: int) -> Refusal:
    return Refusal(f"{name} must be a whole number, {least} or more, not {value!r}.")


def not_an_amount(value: Any, name: str, zero: bool) -> Refusal:
    least = "0 or more" if zero else "above 0"
    shown = decimal(value) if isinstance(value, Fraction) else repr(value)
    return Refusal(f"{name} must be a number, {least} and within the range of floats, not {shown}.")


def too_many_terms(D: int, M: int) -> Refusal:
    return Refusal(f"Degree {M} on {D} inputs makes too many terms to list.", "lower the degree")


def too_many_harmonics(harmonics: int, most: int) -> Refusal:
    return Refusal(f"The limit is {most} harmonics, not {harmonics}.", "use fewer")


def zero_pivot(k: int, floats: bool) -> Refusal:
    cause = f"The pivot in column {k + 1} is zero"
    if floats:
        cause += ", or lost in rounding: that column is too nearly a combination of the others."
        exact = "use Fractions" if DESKTOP else None
        return SingularError(cause, "scale the inputs", exact, "remove a redundant column")
    return SingularError(cause + ": there is no unique solution.", "remove that column")


def unsettled() -> Refusal:
    return Refusal("Floats cannot settle on this fit.", "use `fit`, which works in wide numbers")


def no_error_bar() -> Refusal:
    cause = "With sigma, a new y has an error bar that only you know."
    return Refusal(cause, "ask for the interval of the mean, with mean=True")


def overflows(where: str) -> Refusal:
    return Refusal(f"The prediction for {where} overflows.", "stay nearer the data")


def _fewer_terms(design: Any) -> tuple[str, str]:
    if design.degree > 1:
        return "degree", "lower the degree"
    return "features", "use fewer harmonics" if design.fourier else "use fewer features"


def _size(design: Any, p: int) -> str:
    D, count = len(design.names), f"{p if p < 10**18 else 'countless'} term{'' if p == 1 else 's'}"
    if design.custom:
        return f"The feature map has {count}"
    return f"Degree {design.degree} on {D} column{'' if D == 1 else 's'} has {count}"


def bad_size(design: Any, p: int, most: int) -> Refusal:
    if not p:
        return Refusal(
            "Degree 0 without an intercept has no terms.", ("degree", "raise the degree")
        )
    return Refusal(f"{_size(design, p)}. The limit is {most} terms.", _fewer_terms(design))


def too_few_rows(design: Any, m: int) -> Refusal:
    cause = _size(design, len(design.monomials))
    there = "is 1 row" if m == 1 else f"are {m} rows"
    cause += f", which need at least as many rows, but there {there}."
    return Refusal(cause, "add rows", m and RIDGE, m and _fewer_terms(design))


def _exact(system: Any) -> tuple[str, str] | None:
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


def _would_fit(system: Any, scale: bool, ridge: Number) -> bool:
    """Try a remedy before offering it. The sums are exact, so the rows are not needed again."""
    if isinstance(system.design, _Trial) or len(system.A) > 100:  # trials take time
        return True
    try:
        trial = type(system)(_Trial(system.design, scale), system.sums, ridge, system.bounds)
        kappa = trial.test_pivots()
        return bool(Later("model").Model(trial, solve(trial.A, trial.c), kappa))
    except Refusal:
        return False


class _Trial:
    """A design with its scaling changed."""

    def __init__(self, design: Any, scale: bool) -> None:
        self._design, self.scale = design, scale

    def __getattr__(self, name: str) -> Any:
        return getattr(self._design, name)


def _scale(system: Any) -> tuple[str, str] | None:
    if system.design.scale or system.design.custom or not _would_fit(system, True, system.ridge):
        return None
    return "scale", "turn scaling on"


def _ridge(system: Any) -> tuple[str, str] | None:
    if not _would_fit(system, system.design.scale, max(100 * system.ridge, 0.01)):
        return None
    return ("ridge", "raise ridge") if system.ridge else RIDGE


def _last_digits(system: Any) -> Refusal | None:
    """No change to the terms would help with this, so it is said first."""
    if system.largest_y * system.eps * 8 > system.allowed:
        cause = "y varies only in its last digits, so floats cannot hold the fitted values."
        return Refusal(cause, "subtract a constant from y", _exact(system))
    return None


def dependent_column(system: Any, k: int, g: Vector) -> Refusal:
    """Term k is the earlier terms times g, exactly or but for rounding."""
    fault = _dependent(system, k, g)
    first = _last_digits(system)
    if first:
        return SingularError(f"{fault.cause} Also, {first.cause}", first.remedies[0])
    return fault


def _dependent(system: Any, k: int, g: Vector) -> Refusal:
    design, A, sizes = system.design, system.A, system.sizes()
    cancelled = sizes[k] + sumprod([v * v for v in g], sizes[:k])
    exactly = not abs(A[k][k] - sumprod(g, A[k][:k])) * (1 << NOISE_BITS) > cancelled
    others = [j for j in range(k) if g[j] * g[j] * A[j][j] * 10**10 > A[k][k]]
    ridge = _ridge(system)
    term, names = design.monomials[k], term_names(design, system.intercept)

    if design.fourier and term[0] >= len(design.names):
        return _aliased(system, k, names[k], ridge)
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
        parts.append(f"{len(others) - 6} more")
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


def _aliased(system: Any, k: int, name: str, ridge: Any) -> Refusal:
    design, totals = system.design, system.totals
    D, m = len(design.names), system.m
    sine, cosine = totals[(D,)] / m, totals[(D + 1,)] / m
    if (sine * sine + cosine * cosine) * 10**6 > 10**6 - 1:  # their mean is on the circle
        cause = f"Every {design.names[design.powered[0]]} falls at the same point of the period "
        cause += f"{decimal(design.fourier.period)}, so this cycle cannot be seen."
        return SingularError(cause, ("period", "check the period"), "sample within it")
    harmonic = (design.monomials[k][0] - D) // 2 + 1
    cause = f"Harmonic {harmonic} is aliased: at these rows, {name} is zero or a combination of "
    fewer = harmonic > 1 and ("features", "use fewer harmonics")
    return SingularError(cause + "other terms.", fewer, ridge, "sample more points of the period")


def terms_cancel(system: Any, parts: Vector) -> Refusal:
    first = _last_digits(system)
    if first:
        return first
    design = system.design
    name = term_names(design, system.intercept)[max(range(len(parts)), key=lambda j: parts[j])]
    cause = f"The terms of this fit, above all {name}, cancel beyond what floats can hold."
    centre = design.custom and "centre the inputs in the feature map"
    return Refusal(
        cause, _scale(system), centre, _fewer_terms(design), _ridge(system), _exact(system)
    )


def beyond_floats(system: Any, j: int) -> Refusal:
    name = term_names(system.design, system.intercept)[j]
    cause = f"The coefficient of {name} is too large or too small for a float."
    return Refusal(cause, "change the units", _exact(system))


def check_exact_size(values: Any, remedy: str) -> None:
    """Fractions grow with every operation: stop before one sum takes seconds."""
    bits = sum(max(v.numerator.bit_length(), v.denominator.bit_length()) for v in values)
    if bits * 0.3 > MAX_DIGITS:
        cause = f"Exact numbers would pass the limit of {MAX_DIGITS} digits."
        raise Refusal(cause, remedy, ("floats", "use floats"))


def beyond_descent(system: Any) -> Refusal:
    cause = "The squares of these numbers are too large or too small for descent in floats."
    return Refusal(cause, _scale(system), "change the units")


def diverges(step: int, path: Any) -> Refusal:
    cause = f"Gradient descent diverges: J rose at step {step}, so alpha={decimal(path.alpha)} is "
    return Refusal(f"{cause}too large; alpha={decimal(float(path.safe) * 0.95, 2)} is safe.")


def too_slow(system: Any, path: Any, most: int) -> Refusal:
    cause = f"Gradient descent will not converge within {most} steps at alpha="
    cause += decimal(path.alpha, 3)
    if path.alpha != path.safe:
        cause += f" (alpha={decimal(float(path.safe) * 0.95, 2)} is safe)"
    normal = "solver", "use the normal solver"
    return Refusal(cause + ".", normal, _scale(system), ("steps", "set steps"))
