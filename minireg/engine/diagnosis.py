"""Why a fit is refused, in the caller's terms. A remedy is offered only where it can work."""

import copy
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction

from .design import times
from .refusals import NoUniqueFit, Refusal, Remedy
from .solve import (
    MARGIN,
    MAX_DIGITS,
    MAX_EXACT_WORK,
    ROUNDINGS,
    BeyondFloats,
    DependentColumn,
    System,
    TermsCancel,
    best_fit,
    wide,
)
from .text import decimal

PRIME = 2**61 - 1  # so large that a pivot is a multiple of it only by being 0
SEEN = 10**10  # a column is named as part of another if its square is one such part of the other's
MOST_LISTED = 6  # terms in a refusal
ONE_POINT = 1 - 1e-6  # waves whose mean is this near the unit circle are all at one point of it
MOST_TERMS_TRIED = 100  # trying a remedy takes as long as the fit did


@contextmanager
def diagnosed(system: System) -> Iterator[None]:
    """Whatever the solve finds wrong in here becomes a `Refusal`."""
    try:
        yield
    except DependentColumn as fault:
        refusal = _dependent(system, fault)
        if first := _last_digits(system):
            refusal = NoUniqueFit(f"{refusal.cause} Also, {first.cause}", first.remedies[0])
        raise refusal from None
    except TermsCancel as fault:
        raise _last_digits(system) or _cancelling(system, fault.j) from None
    except BeyondFloats as fault:
        name = system.terms()[fault.j]
        cause = f"The coefficient of {name} is too large or too small for a float."
        raise Refusal(cause, "change the units", _try_exact(system)) from None


def _try_exact(system: System) -> Remedy:
    """Fractions, unless the terms are not rational, or they would fail too."""
    if system.exact or system.design.features or len(system.A) > MOST_TERMS_TRIED:
        return None
    terms = system.design.monomials
    rows = [[system.sums.totals[times(s, t)] for t in terms] for s in terms]
    bits = sum(rows[j][j].bit_length() for j in range(len(rows)))
    # Centring and solving make them about three times as long, which is a digit for each bit.
    is_too_long = bits > MAX_DIGITS or 3 * bits * len(rows) ** 3 > MAX_EXACT_WORK
    if is_too_long or (_is_singular(rows) and not system.ridge):
        return None
    return "exact", "use Fractions"


def _is_singular(rows: list[list[int]]) -> bool:
    """Whether Fractions would meet a zero pivot. Remainders on a large prime show it quickly."""
    for k, top in enumerate(rows):
        if not top[k] % PRIME:
            return True
        for row in rows[k + 1 :]:
            row[:] = [(a * top[k] - row[k] * t) % PRIME for a, t in zip(row, top)]
    return False


def _would_fit(system: System, scale: bool, ridge: float | Fraction) -> bool:
    """The sums are exact, so a remedy can be tried without the rows."""
    design = copy.copy(system.design)
    design.scale = scale
    try:
        if len(system.A) <= MOST_TERMS_TRIED:
            best_fit(System(design, system.sums, ridge, system.bounds))
    except (DependentColumn, TermsCancel, BeyondFloats, Refusal):
        return False
    return True


def try_scaling(system: System) -> Remedy:
    if system.design.scale or system.design.custom or not _would_fit(system, True, system.ridge):
        return None
    return "scale", "turn scaling on"


def _try_ridge(system: System) -> Remedy:
    if not _would_fit(system, system.design.scale, max(100 * system.ridge, 0.01)):
        return None
    return "ridge", "raise ridge" if system.ridge else "add ridge"


def _last_digits(system: System) -> Refusal | None:
    """No change to the terms would help with this, so it is said first."""
    if system.largest_y * system.epsilon * ROUNDINGS <= system.allowed:
        return None
    cause = "y varies only in its last digits, so floats cannot hold the fitted values."
    return Refusal(cause, "subtract a constant from y", _try_exact(system))


def _cancelling(system: System, j: int) -> Refusal:
    cause = (
        f"The terms of this fit, above all {system.terms()[j]}, cancel beyond what floats can hold."
    )
    centre = "centre the inputs in the feature map" if system.design.custom else None
    fewer = system.design.fewer_terms()
    return Refusal(
        cause, try_scaling(system), centre, fewer, _try_ridge(system), _try_exact(system)
    )


def _dependent(system: System, fault: DependentColumn) -> Refusal:
    design, A, k, names = system.design, system.A, fault.k, system.terms()
    term, ridge = design.monomials[k], _try_ridge(system)
    earlier = range(system.first_slope, k)
    others = [j for j in earlier if fault.g[j] ** 2 * A[j][j] * SEEN > A[k][k]]  # that make it up
    if design.is_wave(term):
        return _aliased(system, k, ridge)
    if design.custom and wide(A[k][k]) <= MARGIN * system.epsilon**2 * system.sizes()[k]:
        return NoUniqueFit(f"{names[k]} is zero, or only the dust of rounding.", "remove it", ridge)
    if not design.custom and len(set(term)) == 1:
        x, (low, high) = design.names[term[0]], system.bounds[term[0]]
        if len(term) == 1 and not others and (fault.exactly or low == high):
            value = f" ({decimal(low, 15)})" if low == high else ""
            there = " (the intercept is already there)" if system.intercept else ""
            cause = f"Column {x} is constant{value}, so no slope can be found."
            return NoUniqueFit(cause, "remove it" + there, ridge)
        if len(term) == 1 and not others and system.intercept:
            cause = f"{x} varies only in its last digits, which may be rounding."
            return NoUniqueFit(cause, "subtract a constant from it", _try_exact(system))
        of_lower_powers = all(set(design.monomials[j]) == set(term) for j in others)
        if fault.exactly and of_lower_powers and system.intercept and design.scale:
            cause = f"{names[k]} needs {len(term) + 1} distinct values of {x}, but there are only "
            return NoUniqueFit(f"{cause}{len(term)}.", ("degree", "lower the degree"), ridge)

    parts = [names[j] for j in others]
    if len(parts) > MOST_LISTED + 1:
        parts[MOST_LISTED:] = [f"{len(parts) - MOST_LISTED} more terms"]
    listed = ", ".join(parts)
    if system.intercept and (not others or _needs_ones(system, fault)):
        listed += " and the intercept" if listed else "the intercept"
    made_of = f"a linear combination of {listed}" if listed else "zero"
    cause = f"{names[k]} is{'' if fault.exactly else ', but for rounding,'} {made_of}."
    if len(term) == 1:  # Fractions would fit the rounding, and the fit would mean nothing
        return NoUniqueFit(cause, "remove one of them", ridge)
    exact = None if fault.exactly else _try_exact(system)
    return NoUniqueFit(cause, try_scaling(system), ("degree", "lower the degree"), ridge, exact)


def _needs_ones(system: System, fault: DependentColumn) -> bool:
    """Whether the combination has a constant in it, once the centres have been put back."""
    if system.design.custom:
        return True
    k, terms, sums = fault.k, system.design.monomials, system.sums
    g = [*fault.g, Fraction(-1), *[Fraction(0)] * (len(terms) - k - 1)]
    constant = system.uncentred(g, system.origin)[0] * system.y_unit / system.centred.unit(terms[k])
    mean_square = sums.total(times(terms[k], terms[k])) / sums.total(())
    return constant**2 * SEEN > mean_square


def _aliased(system: System, k: int, ridge: Remedy) -> Refusal:
    design, sums, D = system.design, system.sums, len(system.design.names)
    assert design.fourier
    sine, cosine = (sums.total((j,)) / sums.total(()) for j in (D, D + 1))
    if sine**2 + cosine**2 > ONE_POINT:
        cause = f"Every {design.names[design.powered[0]]} falls at the same point of the period "
        cause += f"{decimal(design.fourier.period)}, so this cycle cannot be seen."
        return NoUniqueFit(cause, ("period", "check the period"), "sample within it")
    harmonic = design.harmonic(design.monomials[k])
    cause = f"Harmonic {harmonic} is aliased: at these rows, {system.terms()[k]} is zero or a "
    fewer = ("features", "use fewer harmonics") if harmonic > 1 else None
    more = "sample more points of the period"
    return NoUniqueFit(cause + "combination of other terms.", fewer, ridge, more)
