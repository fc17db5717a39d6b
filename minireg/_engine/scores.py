"""How good a fit is, from its sums alone. Work with a System inside `wide_arithmetic`."""

from .._portable import TYPE_CHECKING, Fraction, Number, Term, Vector
from .system import System
from .terms import times
from .wide import NOISE_BITS, narrow, root, sumprod, wide_arithmetic

if TYPE_CHECKING:
    from .prediction import Model


def sse(system: System, w: Vector, totals: dict[Term, Number] | None = None) -> Number:
    """(44)  Σ (y − ŷ)² = Σ y² − 2·w·c + w·Aw, on the system's rows or on others scaled alike."""
    totals, terms, y = totals or system.totals, system.design.monomials, (system.design.width,)
    c = [totals[t + y] for t in terms]
    Aw = [sumprod([totals[times(s, t)] for t in terms], w) for s in terms]  # without any ridge
    SSE = totals[y + y] - 2 * sumprod(w, c) + sumprod(w, Aw)
    if system.wide is Fraction:
        return SSE
    cancelled = totals[y + y] + sumprod([v * v for v in w], [totals[times(t, t)] for t in terms])
    return SSE if cancelled / (1 << NOISE_BITS) < SSE else system.wide(0)


def sst(system: System) -> Number:
    """Σ (y − ȳ)² = Σ y² − (Σ y)² / m"""
    y, (low, high) = (system.design.width,), system.bounds[-1]
    if low == high:
        return system.wide(0)
    return system.totals[y + y] - system.totals[y] * system.totals[y] / system.m


def r_squared_and_rmse(model: "Model") -> tuple[Number | None, float]:
    """(9) and (8), on the rows that the model was fitted to."""
    with wide_arithmetic():
        system = model.system()
        SSE, SST = sse(system, model.wide_weights), sst(system)
        noise = 0 if system.wide is Fraction else system.wide(1) / 10**30
        r2 = narrow(1 - SSE / SST, model.kind, noise) if SST > 0 else None
        return r2, root(SSE / system.m)
