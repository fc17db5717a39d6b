"""Where the answer may stand among all that a call returns, changes or stores."""

from collections.abc import Iterator
from itertools import permutations, product
from typing import NamedTuple

from .process import Outcome
from .watch import Parts

ORDERS = ["", " with the intercept last", " reversed"]


class View(NamedTuple):
    """One part, or an intercept and then the slopes. With no names, it is all that was returned."""

    names: tuple[str, ...]
    order: int = 0

    def __str__(self) -> str:
        is_plain = self in (WHOLE, View(("its answer",)))
        return "" if is_plain else f"judged by {' and '.join(self.names)}{ORDERS[self.order]}"

    def of(self, parts: Parts) -> list[float]:
        b = [value for name in self.names for value in parts[name]]
        return [b, b[-1:] + b[:-1], b[::-1]][self.order]

    def narrowed(self, outcome: Outcome) -> Outcome:
        """The outcome, with this as its value. Or else with the fault that kept it from being."""
        if self.names and set(self.names) <= set(outcome.get("parts", ())):
            return outcome | {"value": self.of(outcome["parts"])}
        return outcome | outcome.get("predicting", {}) if self.names else outcome


WHOLE, PREDICTIONS, REFITTED = View(()), View(("predictions",)), View(("refitted",))


def views(parts: Parts, p: int, any_order: bool) -> Iterator[View]:
    """Each way to read p coefficients."""
    sized = {size: [name for name in parts if len(parts[name]) == size] for size in (1, p - 1, p)}
    yield from (View((name,), k) for k in range(min(p, 3) if any_order else 1) for name in sized[p])
    yield from (View(pair) for pair in product(sized[1], sized[p - 1]) if pair[0] != pair[1])
    yield from map(View, permutations(sized[1][:6], 3) if p == 3 else ())
