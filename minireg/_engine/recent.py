"""For a stream that lets readings go: taking one back, and finding where the rest lie."""

from .._portable import TYPE_CHECKING, Any, Fraction, Refusal, Vector
from ..tinyfit import Sums as TinySums
from ..tinyfit import TinyFit
from .design import Design
from .pivots import Elimination
from .sums import Sums
from .terms import product, times
from .wide import narrow, root, size, wide_type

if TYPE_CHECKING:
    from .running import RunningFit
    from .system import System


def remove(running: "RunningFit", row: Vector) -> None:
    """(45) backwards. The sums cannot show every reading that was never added, only some."""
    sums = running.sums.copy()
    if running.forget < 1:
        raise Refusal("A reading that has faded cannot be removed.", "use forget or remove alone")
    if not row[-1]:
        return
    never_added = Refusal("This reading was not added.", "give the x, y and weight that were")
    if not sums.m or not all(low <= v <= high for v, (low, high) in zip(row, sums.bounds)):
        raise never_added
    counts = sums.whole_numbers(row)
    totals = {t: total - counts[-1] * product(counts, t) for t, total in sums.totals.items()}
    squares = [totals[times(t, t)] for t in [(), (len(row) - 2,)] + running.design.monomials]
    if min(squares) < 0 or (sums.m == 1 and any(totals.values())):
        raise never_added
    sums.totals, sums.m = totals, sums.m - 1
    running.shrunk = running.shrunk or any(v in ends for v, ends in zip(row, sums.bounds))
    running.sums = sums  # last, so that an error on the way removes nothing


def ranges(design: Design, sums: Sums) -> list[Any]:
    """Each factor's mean ± 2 deviations, within the range that it has ever had.

    A glitch, or last year's timestamps, would otherwise set the scaling long after they had gone.
    """
    bounds, totals, wide = sums.bounds[:], sums.totals, wide_type(sums.kind)
    for j, (low, high) in enumerate(bounds):
        if wide is not Fraction and (j in design.powered or j == design.width) and (j, j) in totals:
            m, unit = totals[()], sums.units[j]
            variance = wide(max(m * totals[j, j] - totals[j,] ** 2, 0)) / (m * unit) ** 2
            mean, half = narrow(wide(totals[j,]) / (m * unit)), 2 * root(variance)
            if unit == 1:  # whole numbers stay whole
                mean, half = totals[j,] // m, int(half) + 1
            else:
                half += narrow(wide(1) / unit)
            bounds[j] = max(low, min(mean - half, high)), min(high, max(mean + half, low))
    return bounds


def check_removals(system: "System") -> None:
    """No rows can leave a negative SSE, so one that does shows a removal that was wrong."""
    y, terms = (system.design.width,), system.design.monomials
    A = [[system.totals[times(s, t)] for t in terms] for s in terms]
    done, squares = Elimination(A, system.sizes(), system.eps * system.eps), system.totals[y + y]
    if not done.dependent and done.inverse_form(system.c) - squares > squares * done.kappa / 2**170:
        raise Refusal("A reading was removed that was not added.", "add it", "start again")


def as_tinyfit(running: "RunningFit") -> TinyFit:
    """Beside waves, or with a feature map of the caller's own, each term becomes an input."""
    if not running.m:
        raise Refusal("There are 0 rows.", "add readings", "start a new TinyFit")
    if running.ridge:
        raise Refusal("TinyFit has no ridge.", "set this stream's ridge to 0 first")
    design, sums = running.design, running.sums
    if any(unit & (unit - 1) for unit in sums.units):
        raise Refusal("TinyFit cannot hold these readings exactly.", "add them as ints or floats")
    if design.features:
        inputs = [term for term in design.monomials if term]
        tiny = TinyFit(1, len(inputs), intercept=() in design.monomials)
    else:
        inputs = [(j,) for j in range(design.width)]
        tiny = TinyFit(design.degree, design.width, design.intercept)
    columns = inputs + [(design.width,)]
    totals = {t: sums.totals[times(sum((columns[j] for j in t), ()), ())] for t in tiny.sums.totals}
    units = [int(product(sums.units, column)) for column in columns] + [sums.units[-1]]
    sure_bits = max(size(totals[()]) - 64, 1) if running.forget < 1 else 0
    tiny.sums = TinySums(totals, [size(unit) - 1 for unit in units], sums.m, sure_bits)
    return tiny
