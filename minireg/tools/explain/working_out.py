"""All that follows from some givens: look for a formula with one unknown, solve it, and repeat."""

import math
from collections.abc import Iterable
from fractions import Fraction

from ...engine import decimal
from .formulas import COUNTS, Figure, Known, exact, figure_of, names_in, rules
from .ranges import Range

NEVER_NEGATIVE = "Sxx sx Syy sy SST sum_x2 sum_y2 SSE SSR s s2 MSR F se_b0 se_b1 F_nested"
LIMITS: dict[str, tuple[float, float]] = dict.fromkeys(NEVER_NEGATIVE.split(), (0, math.inf))
LIMITS |= {"r": (-1, 1), "R2": (0, 1), "adjusted_R2": (-math.inf, 1)}


def work_out(given: Known, formulas: list[str]) -> Known:
    """A loose step waits until no other is left, and so does a root, since it rounds."""
    known = {name: _possible(name, figure, given) or figure for name, figure in given.items()}
    forwards = [rules(formula)[0] for formula in formulas]
    waiting = forwards + [rule for formula in formulas for rule in rules(formula)[1:]]
    found: dict[tuple[str, str], Figure | None] = {}
    while True:
        for name, how in waiting:
            if name not in known and (name, how) not in found and names_in(how) <= set(known):
                figure = figure_of(how, known)
                found[name, how] = figure and _possible(name, figure, known)
        steps = [
            (name, f)
            for name, how in waiting
            if name not in known and (f := found.get((name, how)))
        ]
        if not steps:
            return known
        name, first = min(steps, key=lambda step: _reluctance(step[1]))
        closest = min((f for other, f in steps if other == name), key=lambda f: f.span.width)
        known[name] = closest if closest.span.width < first.span.width / 2 else first


def _reluctance(figure: Figure) -> tuple[bool, bool, bool]:
    return not figure.is_settled, figure.is_loose, isinstance(figure.value, float)


def _possible(name: str, figure: Figure, known: Known) -> Figure | None:
    """Kept to what it can be. A count is None unless exactly one whole number fits."""
    value, span, how = figure
    if name in COUNTS:
        if not figure.is_settled:
            return None
        first, last = max(math.ceil(span.low - 1e-9), COUNTS[name]), math.floor(span.high + 1e-9)
        if first > last:
            why = f"it must be a whole number, {COUNTS[name]} or more"
            raise impossible(name, known | {name: figure}, why)
        return exact(Fraction(first), how) if first == last else None
    if name == "Sxx" and span.low == span.high == 0:
        raise impossible(name, known | {name: figure}, "a line needs x to vary")
    low, high = LIMITS.get(name, (-math.inf, math.inf))
    noise = 1e-12 * max([0, *(abs(known[used].span) for used in names_in(how))])  # type: ignore
    if isinstance(value, float) and 0 < max(low - value, value - high) <= noise:  # from a root
        value = low if value < low else high
        span = span if span.width else Range(value)
    if span.high < low or span.low > high:
        why = "it cannot be negative" if span.high < 0 == low else "its size cannot be above 1"
        raise impossible(name, known | {name: figure}, why)
    is_possible = value is not None and low <= value <= high
    return Figure(value if is_possible else None, span.within(low, high), how)


def behind(names: Iterable[str], known: Known) -> list[str]:
    """Those of these that are known, each after all that was used in working it out."""
    found: list[str] = []
    for name in filter(known.__contains__, names):
        found += [*behind(sorted(names_in(known[name].how)), known), name]
    return list(dict.fromkeys(found))


def sources(names: Iterable[str], known: Known) -> str:
    used = behind(names, known)
    return listed(name for name in known if name in used and not known[name].how)


def listed(names: Iterable[str]) -> str:
    *rest, last = names
    return f"{', '.join(rest)} and {last}" if rest else last


def impossible(name: str, known: Known, why: str) -> ValueError:
    value, span, how = known[name]
    shown = span if value is None else decimal(value)
    if not how:
        return ValueError(f"{name} is given as {shown}, but {why}. Correct it.")
    return ValueError(
        f"From {sources([name], known)}, {name} is {shown}, but {why}. Correct one of them, or "
        "leave it out."
    )
