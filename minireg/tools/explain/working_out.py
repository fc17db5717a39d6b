"""All that follows from some givens: look for a formula with one unknown, solve it, and repeat.

The steps can then be worked again with the givens moved, to see what their rounding could do.
"""

import math
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from .formulas import LEAST_COUNTS, names_in, rules, value_of

NEVER_NEGATIVE = "Sxx sx Syy sy SST sum_x2 sum_y2 SSE SSR s s2 MSR F F_nested"
ZERO, ONE = Fraction(0), Fraction(1)
LIMITS = {"r": (-ONE, ONE), "R2": (ZERO, ONE), "adjusted_R2": (-math.inf, ONE)}
LOOSE = 0.05  # the share of itself by which rounding may move a figure unremarked
NOISE = 1e-12  # the share by which a figure may be off after a square root, which is in floats
Values = dict[str, Any]  # Fractions or floats, and None where there is no such number
Shifts = Mapping[str, Fraction]  # how far to move each given, from -1 to 1 times its rounding


def limits(name: str) -> tuple[Any, Any]:
    if name in NEVER_NEGATIVE.split() or name.startswith("se_"):
        return ZERO, math.inf
    return LIMITS.get(name, (-math.inf, math.inf))


class Drawbacks(NamedTuple):
    """Of one way to find a figure, the worst first. So the least, as tuples compare, is best."""

    may_be_undefined: bool = False  # within the rounding of the givens
    is_loose: bool = False  # that rounding could move it by more than LOOSE
    has_a_root: bool = False  # so it is no longer exact


class Working:
    """The steps from the givens to all that follows.

    typed       the givens
    rounding    how far each may be from the truth, for those that are not exact
    solve       a function that gives b and C from the matrices, if those are among the givens
    known       the value of each name that is given or follows, in the order that it was found
    steps       the expression that gave each of those that follow
    nudged      for each rounded given, all the values with that one at its lowest, and its highest
    impossible  the expression for each name that, as typed, could only be past its limits
    """

    def __init__(
        self,
        typed: Values,
        rounding: Values,
        formulas: list[str],
        solve: Callable[[Values], Values] | None = None,
    ) -> None:
        self.typed, self.rounding, self.solve = typed, rounding, solve
        self.known = typed | (solve(typed) if solve else {})
        self.steps: dict[str, str] = {}
        self.impossible: dict[str, str] = {}
        self._again: dict[tuple[tuple[str, Fraction], ...], Reworked] = {}
        self.nudged = {
            name: [self.again({name: Fraction(way)}) for way in (-1, 1)] for name in rounding
        }
        self._work_out(formulas)

    def again(self, shifts: Shifts) -> "Reworked":
        key = tuple(sorted(shifts.items()))
        if key not in self._again:
            self._again[key] = Reworked(self, shifts)
        return self._again[key]

    def _work_out(self, formulas: list[str]) -> None:
        """A rule is a name and an expression for it. Each formula gives one for each of its names.

        Of the rules that can be used, the most accurate goes first. Of those, the first is a
        formula as it is usually written, and not turned round.
        """
        as_written = [rules(formula)[0] for formula in formulas]
        turned_round = [rule for formula in formulas for rule in rules(formula)[1:]]
        waiting = as_written + turned_round
        ready: dict[tuple[str, str], Any] = {}
        drawbacks: dict[tuple[str, str], Drawbacks] = {}
        while True:
            for name, how in waiting:
                is_new = name not in self.known and (name, how) not in ready
                if is_new and names_in(how) <= self.known.keys():
                    ready[name, how] = self._possible(name, how)
                    drawbacks[name, how] = self._drawbacks(name, how)
            steps = [rule for rule in waiting if ready.get(rule) is not None]
            steps = [rule for rule in steps if rule[0] not in self.known]
            if not steps:
                return
            name, how = min(steps, key=drawbacks.__getitem__)
            self.known[name], self.steps[name] = ready[name, how], how
            self.impossible.pop(name, None)

    def _possible(self, name: str, how: str) -> Any:
        """Its value, if it can have that. A count must be the one whole number that it could be."""
        value = value_of(how, self.known)
        if value is None:
            return None
        if name in LEAST_COUNTS:
            doubt = sum(self.effects(how).values()) + self.noise(how)
            if doubt == math.inf:
                return None
            first, last = (
                max(math.ceil(value - doubt), LEAST_COUNTS[name]),
                math.floor(value + doubt),
            )
            if first > last:
                self.impossible[name] = how
            return Fraction(first) if first == last else None
        nearest = _within_limits(name, value)
        if abs(value - nearest) > (self.noise(how) if isinstance(value, float) else 0):
            self.impossible[name] = how
            return None
        return nearest

    def _drawbacks(self, name: str, how: str) -> Drawbacks:
        value = value_of(how, self.known)
        if value is None or name in LEAST_COUNTS:
            return Drawbacks()
        doubt = sum(self.effects(how).values())
        return Drawbacks(
            may_be_undefined=doubt == math.inf,
            is_loose=doubt > LOOSE * abs(value),
            has_a_root=isinstance(value, float),
        )

    def noise(self, expression: str) -> float:
        return NOISE * float(max(abs(self.known[name]) for name in names_in(expression)))

    def effects(self, expression: str) -> dict[str, float]:
        """How far the rounding of each given, on its own, could move it."""
        value, effects = value_of(expression, self.known), {}
        for name, both in self.nudged.items():
            ends = [value_of(expression, again) for again in both]
            is_undefined = value is None or None in ends
            effects[name] = math.inf if is_undefined else max(abs(end - value) for end in ends)
        return effects

    def needed_for(self, names: Iterable[str]) -> list[str]:
        """Those of these that are known, each after all that was used in working it out."""
        found: list[str] = []
        for name in names:
            if name in self.known:
                found += [*self.needed_for(sorted(names_in(self.steps.get(name, "")))), name]
        return list(dict.fromkeys(found))

    def sources(self, names: Iterable[str]) -> list[str]:
        """The givens from which these follow."""
        used = self.needed_for(names)
        return [name for name in self.known if name in used and name not in self.steps]


class Reworked(dict[str, Any]):
    """The same steps with the givens moved. Each is worked only when its value is looked up."""

    def __init__(self, working: Working, shifts: Shifts) -> None:
        self.working, self.shifts = working, shifts
        for name, value in working.typed.items():
            moved = value + shifts.get(name, 0) * working.rounding.get(name, 0)
            self[name] = _within_limits(name, moved)

    def __missing__(self, name: str) -> Any:
        working = self.working
        if name in LEAST_COUNTS:
            self[name] = working.known[name]
        elif name in working.steps:
            self[name] = _within_limits(name, value_of(working.steps[name], self))
        elif working.solve:
            self.update(working.solve(self))
        return self.get(name)


def _within_limits(name: str, value: Any) -> Any:
    low, high = limits(name)
    return None if value is None else min(max(value, low), high)
