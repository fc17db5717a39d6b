"""Why a fit is refused, in the caller's terms."""

from ._checks import epsilon, tolerance
from ._design import Design
from ._portable import Any, Fraction, Number, Rows, Vector
from .accuracy import DependentColumn, condition
from .elimination import SingularError
from .matrix import dot

MAX_DIGITS = 30_000  # in an exact answer
REMEDY = "a lower degree, ridge or exact arithmetic"


def allowed_error(low: Number, high: Number) -> Number:
    """How far a fitted value may be from the exact one, when y runs from low to high."""
    allowed = tolerance((high - low) or abs(high) or high + 1)
    eps = epsilon(type(high))
    if eps and not 0 < allowed * eps < float("inf"):
        raise ValueError(f"y is too large or too small for floats. Rescale it, or use {REMEDY}.")
    return allowed


def check_squares(allowed: Number) -> None:
    """Descent and validation compare squared errors, so those must be within range."""
    if not 0 < allowed * allowed * 10**24 < float("inf") or allowed * allowed / 10**6 == 0:
        raise ValueError("The squares of y are too large or too small for floats. Rescale y.")


def check_unique(design: Design, A: Rows, m: int, inputs: Rows, ridge: Number) -> Number:
    """The condition of A, or a refusal that names the term at fault."""
    try:
        return condition(A, design.sizes(A, m))
    except DependentColumn as fault:
        reason = _reason(design, A, inputs, fault.k, fault.g)
    if not design.scale and design.kind is not Fraction:
        reason += " Without scaling, floats fail much sooner."
    raise SingularError(reason + (" This ridge is too small to help." if ridge else ""))


def _reason(design: Design, A: Rows, inputs: Rows, k: int, g: Vector) -> str:
    name, wave = design.terms[k], k - len(design.monomials)
    if design.fourier and wave >= 0:
        period, x = design.fourier.period, design.powered[0]
        if len({round(float(v) % period / period, 9) % 1 for v in inputs[x]}) == 1:
            return (
                f"Every {design.names[x]} falls at the same point of the period {period:g}, "
                "so this cycle cannot be seen. Check the period, or sample within it."
            )
        return (
            f"Harmonic {wave // 2 + 1} is aliased: at these rows, {name} is zero or a combination "
            "of other terms. Use fewer harmonics or ridge, or sample more points of the period."
        )
    term = design.monomials[k]
    for j in term:
        values = set(inputs[j])
        if len(values) == 1 and (design.intercept or min(values) == 0):
            added = " (the intercept is already there)" if design.intercept else ""
            return (
                f"Column {design.names[j]} is constant ({min(values)}), so no slope can be found. "
                f"Remove it{added}, or use ridge."
            )
        if design.intercept and len(values) <= term.count(j):
            return (
                f"{name} needs {term.count(j) + 1} distinct values of {design.names[j]}, but there "
                f"are only {len(values)}. Use a lower degree or ridge."
            )
    others = [design.terms[j] for j in range(k) if g[j] * g[j] * A[j][j] * 10**10 > A[k][k]]
    others = [other for other in others if other != "1"]
    listed = ", ".join(others[:6] + [f"{len(others) - 6} more"] * (len(others) > 6))
    listed = " and ".join([listed] * bool(others) + ["the intercept"] * bool(design.intercept))
    cause = f"a linear combination of {listed}" if listed else "zero or out of range"
    if design.kind is Fraction:
        return f"{name} is {cause}. Remove one of them, or use a lower degree or ridge."
    return f"{name} is, as far as floats can tell, {cause}. Remove one of them, or use {REMEDY}."


def check_rounding(design: Design, b: Vector, offset: Number, allowed: Number) -> None:
    """Even the right b is no use if adding up its terms loses the answer."""
    eps = epsilon(design.kind)
    if 2 * eps * abs(offset) > allowed and any(weight != 0 for weight in b):
        raise ValueError(
            "y varies only in its last digits, so floats cannot hold the fitted values. "
            "Subtract a constant from y, or use exact arithmetic."
        )
    if eps and not 8 * eps * dot([abs(v) for v in b], design.peaks()) <= allowed:
        raise ValueError(f"The terms of this fit cancel beyond what floats can hold. Use {REMEDY}.")


def surely_within(
    allowed: Number, design: Design, A: Rows, m: int, b: Vector, condition: Number, y: Number
) -> bool:
    """Whether b is good enough unrefined, by a bound that needs no rows. y is its largest size.

    Rounding disturbs A·b = c in proportion to the sums of squares of the terms and of y.
    At any one row that is magnified by √condition, or by less if no row stands out.
    """
    eps, sizes = epsilon(design.kind), design.sizes(A, m)
    b, y = [weight / allowed for weight in b], y / allowed
    squares = dot([weight * weight for weight in b], sizes) + m * y * y
    standing = max(peak * peak / size for peak, size in zip(design.peaks(), sizes))
    return not eps or 4 * eps * eps * squares * condition * min(1, condition * standing) <= 1


def check_exact_size(values: Any, remedy: str) -> None:
    """Fractions grow with every operation: stop before one sum takes seconds."""
    if isinstance(values[0], Fraction):
        bits = sum(max(v.numerator.bit_length(), v.denominator.bit_length()) for v in values)
        if bits * 0.3 > MAX_DIGITS:
            raise ValueError(f"Exact numbers would pass the limit of {MAX_DIGITS} digits. {remedy}")
