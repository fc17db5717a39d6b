"""What the rounding of the givens could do to the answer: a warning above it, and a block below."""

from collections.abc import Callable
from decimal import ROUND_CEILING, ROUND_FLOOR, Context
from typing import Any

from ...engine import decimal
from ..terminal import aligned, some
from .contradictions import given_names, quoted
from .document import Document
from .formulas import names_in, value_of
from .ranges import Span, span_of
from .working_out import LOOSE, Working

CHIEF = 1 / 3  # of the largest effect on a figure. A given with less is not worth more digits
MOST_NAMED = 4  # figures in the warning. The block has them all


class Doubts:
    """Each figure of the answer is added, and kept if rounding could move it by more than 5%."""

    def __init__(self) -> None:
        self.spans: dict[str, Span | None] = {}  # by label
        self.signs: list[str] = []  # the figures whose sign could change
        self.culprits: set[str] = set()  # the givens that need more digits

    def add_figure(self, label: str, name: str, working: Working) -> None:
        span = span_of(name, working)
        self._keep(label, span, working.known[name], name, working)
        if span and span.low < 0 < span.high:
            self.signs.append(label)

    def add_p_value(self, name: str, tail: Callable[[float], float], working: Working) -> None:
        """It falls as its statistic moves away from 0."""
        span = span_of(name, working)
        if not span:
            return  # the statistic is listed as not settled
        low, high = sorted(tail(float(end)) for end in (span.low, span.high))
        span = Span(low, 1 if span.low < 0 < span.high else high)
        self._keep(f"p-value of {name}", span, tail(float(working.known[name])), name, working)

    def add_interval(self, label: str, centre: str, margin: str, working: Working) -> None:
        """Its ends may move by 5% of the larger."""
        ends = f"{centre} - {margin}", f"{centre} + {margin}"
        values = [value_of(end, working.known) for end in ends]
        lower, upper = (span_of(end, working) for end in ends)
        if not (lower and upper):
            self.spans[label] = None
            return self._blame(ends[1], working)
        move = max(lower.furthest_from(values[0]), upper.furthest_from(values[1]))
        if move > LOOSE * max(abs(value) for value in values):
            self.spans[label] = Span(lower.low, upper.high)
            self._blame(ends[1], working)

    def _keep(self, label: str, span: Span | None, value: Any, name: str, working: Working) -> None:
        if not span or span.furthest_from(value) > LOOSE * abs(value):
            self.spans[label] = span
            self._blame(name, working)

    def _blame(self, expression: str, working: Working) -> None:
        effects = working.effects(expression)
        most = max(effects.values(), default=0)
        chief = [name for name, effect in effects.items() if effect and effect >= CHIEF * most]
        behind = [name for name in working.sources(names_in(expression)) if name in effects]
        self.culprits.update(given_names(chief or behind or effects))

    def unsettled(self) -> list[str]:
        return [label for label, span in self.spans.items() if not span]

    def warn(self, doc: Document) -> None:
        warnings = []
        if unsettled := self.unsettled():
            warnings.append(f"they do not settle {some(unsettled, MOST_NAMED)}")
        if self.signs:
            warnings.append(f"the sign of {some(self.signs, MOST_NAMED)} could change")
        if warnings:
            doc.text("Take care. If the givens were rounded, {}.", "; and ".join(warnings))

    def show(self, doc: Document) -> None:
        if not self.spans:
            return
        names = quoted(sorted(self.culprits))
        doc.text(
            f"Rounding in the givens could move these by more than {LOOSE:.0%}. Give more digits "
            f"of {names}, or add --exact if nothing was rounded."
        )
        rows = [[label, _written(span)] for label, span in self.spans.items() if span]
        if rows:
            doc.code("\n".join(aligned(rows, left=2)))
        if unsettled := self.unsettled():
            doc.text("Not settled: {}.", ", ".join(unsettled))


def _written(span: Span) -> str:
    """To three digits, rounded outwards."""
    least = Context(3, ROUND_FLOOR).create_decimal(f"{float(span.low):.9g}")
    most = Context(3, ROUND_CEILING).create_decimal(f"{float(span.high):.9g}")
    return f"from {decimal(float(least))} to {decimal(float(most))}"
