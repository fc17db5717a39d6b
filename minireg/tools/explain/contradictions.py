"""Givens that cannot all be true, however they were rounded, are refused."""

import math
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any

from ...engine import decimal
from .formulas import LEAST_COUNTS, names_in, value_of
from .givens import Givens
from .ranges import Span, span_of
from .working_out import Working, limits

MEND = "Correct one of them, or leave it out."


def check(givens: Givens) -> None:
    for name, value in givens.typed.items():
        reach = givens.at_most.get(name, 0)
        if why := _fault(name, value - reach, value + reach):
            raise ValueError(f"{name} is given as {decimal(value)}, but {why}. Correct it.")
    if givens.typed.get("Sxx") == 0 and "Sxx" not in givens.rounding:
        raise ValueError("Sxx is given as 0, but a line needs x to vary. Correct it.")
    working = givens.working(givens.at_most, {})
    for name, how in working.impossible.items():
        span, noise = _sure_span(how, working), working.noise(how)
        if span and (why := _fault(name, span.low - noise, span.high + noise)):
            raise ValueError(f"{worked_out(name, how, working)}, but {why}. {MEND}")
    for clash in clashes(working, givens):
        raise ValueError(f"{clash}. {MEND}")


def _fault(name: str, low: Any, high: Any) -> str:
    """Why it can have no value from `low` to `high`, if it cannot."""
    if name in LEAST_COUNTS:
        has_one = max(math.ceil(low), LEAST_COUNTS[name]) <= high
        return "" if has_one else f"it must be a whole number, {LEAST_COUNTS[name]} or more"
    least, most = limits(name)
    if high < least == 0:
        return "it cannot be negative"
    return "its size cannot be above 1" if high < least or low > most else ""


def clashes(working: Working, givens: Givens, share: float = 0) -> Iterator[str]:
    """A sentence for each formula that the figures miss by more than their rounding allows.

    A miss of this `share` of a figure is allowed too.
    """
    known = working.known
    if givens.matrices:
        typed_too = [name for name in givens.matrices.names() if name in givens.typed]
        for name in typed_too:
            value = givens.typed[name]
            reach = givens.at_most.get(name, 0) + Fraction(share) * abs(value)
            if not _may_be(name, value - reach, value + reach, working):
                found, typed = decimal(known[name]), decimal(value, 12)
                yield f"From XtX and Xty, {name} is {found}, but it is given as {typed}"
    for formula in givens.formulas:
        name, how = formula.split(" = ")
        if not names_in(formula) <= known.keys():
            continue
        allowed = working.noise(formula) + share * abs(known[name])
        if _may_be(f"{name} - ({how})", -allowed, allowed, working):
            continue
        if name in givens.typed and name not in working.needed_for(names_in(how)):
            yield f"{worked_out(name, how, working)}, but it is given as {decimal(known[name], 12)}"
        else:
            sources = listed(given_names(working.sources(names_in(formula))))
            yield f"{sources} contradict each other: they miss {formula.replace('**', '^')}"


def _may_be(expression: str, low: Any, high: Any, working: Working) -> bool:
    value = value_of(expression, working.known)
    if value is None or low <= value <= high:
        return True
    span = _sure_span(expression, working)
    return not span or bool(span.low <= high and low <= span.high)


def _sure_span(expression: str, working: Working) -> Span | None:
    """Only the corners are sure enough to call givens impossible by."""
    span = span_of(expression, working)
    return span if span and not span.may_turn else None


def worked_out(name: str, how: str, working: Working) -> str:
    sources = listed(given_names(working.sources(names_in(how))))
    return f"From {sources}, {name} is {decimal(value_of(how, working.known))}"


def given_names(names: Iterable[str]) -> list[str]:
    """As they were typed: XtX01 is an entry of XtX, and C comes from that too."""
    typed = ["XtX" if name.startswith("C") else name for name in names]
    return list(dict.fromkeys(name[:3] if name.startswith("Xt") else name for name in typed))


def listed(names: Iterable[str]) -> str:
    *rest, last = names
    return f"{', '.join(rest)} and {last}" if rest else last


def quoted(names: Iterable[str]) -> str:
    return listed(f"`{name}`" for name in names)
