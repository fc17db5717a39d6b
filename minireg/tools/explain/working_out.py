"""All that follows from some givens: look for a formula with one unknown, solve it, and repeat.

The steps can then be worked again with the givens moved, to see what their rounding could do.
"""

import math
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Any

from .formulas import COUNTS, names_in, rules, value_of

NEVER_NEGATIVE = "Sxx sx Syy sy SST sum_x2 sum_y2 SSE SSR s s2 MSR F F_nested"
ZERO, ONE = Fraction(0), Fraction(1)
LIMITS = {"r": (-ONE, ONE), "R2": (ZERO, ONE), "adjusted_R2": (-math.inf, ONE)}
LOOSE = 0.05  # the share of itself by which rounding may move a figure unremarked
NOISE = 1e-12  # the share by which roots, which are floats, may leave a figure out
Values = dict[str, Any]  # Fractions or floats, and None where there is no such number
Shifts = Mapping[str, Fraction]  # how far to move each given, from -1 to 1 times its rounding


def limits(name: str) -> tuple[Any, Any]:
    if name in NEVER_NEGATIVE.split() or name.startswith("se_"):
        return ZERO, math.inf
    return LIMITS.get(name, (-math.inf, math.inf))


class Working:
    """The steps from the givens to all that follows.

    typed       the givens
    rounding    how far each may be from the truth, for those that are not exact
    solved      gives b and C from the entries of the matrices, if those are among the givens
    known       the value of each name that is given or follows, in the order that it was found
    steps       the expression that gave each of those that follow
    impossible  the expression for each name that, as typed, could only be past its limits
    """

    def __init__(
        self,
        typed: Values,
        rounding: Values,
        formulas: list[str],
        solved: Callable[[Values], Values] | None = None,
    ) -> None:
        self.typed, self.rounding, self.solved = typed, rounding, solved
        self.known = typed | (solved(typed) if solved else {})
        self.steps: dict[str, str] = {}
        self.impossible: dict[str, str] = {}
        self._again: dict[tuple[tuple[str, Fraction], ...], Again] = {}
        self.nudged = {
            name: [self.again({name: Fraction(way)}) for way in (-1, 1)] for name in rounding
        }
        self._work_out(formulas)

    def again(self, shifts: Shifts) -> "Again":
        key = tuple(sorted(shifts.items()))
        if key not in self._again:
            self._again[key] = Again(self, shifts)
        return self._again[key]

    def _work_out(self, formulas: list[str]) -> None:
        """A loose step waits until no other is left, and so does a root, since it rounds."""
        forwards = [rules(formula)[0] for formula in formulas]
        waiting = forwards + [rule for formula in formulas for rule in rules(formula)[1:]]
        ready: dict[tuple[str, str], Any] = {}
        reluctance: dict[tuple[str, str], tuple[bool, bool, bool]] = {}
        while True:
            for name, how in waiting:
                is_new = name not in self.known and (name, how) not in ready
                if is_new and names_in(how) <= self.known.keys():
                    ready[name, how] = self._possible(name, how)
                    reluctance[name, how] = self._reluctance(name, how)
            steps = [rule for rule in waiting if ready.get(rule) is not None]
            steps = [rule for rule in steps if rule[0] not in self.known]
            if not steps:
                return
            name, how = min(steps, key=reluctance.__getitem__)
            self.known[name], self.steps[name] = ready[name, how], how
            self.impossible.pop(name, None)

    def _possible(self, name: str, how: str) -> Any:
        """Its value, if it can have that. A count needs just one whole number to be in reach."""
        value = value_of(how, self.known)
        if value is None:
            return None
        if name in COUNTS:
            reach = sum(self.effects(how).values()) + self.noise(how)
            if reach == math.inf:
                return None
            first, last = max(math.ceil(value - reach), COUNTS[name]), math.floor(value + reach)
            if first > last:
                self.impossible[name] = how
            return Fraction(first) if first == last else None
        low, high = limits(name)
        nearest = min(max(value, low), high)
        if abs(value - nearest) > (self.noise(how) if isinstance(value, float) else 0):
            self.impossible[name] = how
            return None
        return nearest

    def _reluctance(self, name: str, how: str) -> tuple[bool, bool, bool]:
        value, reach = value_of(how, self.known), sum(self.effects(how).values())
        if value is None or name in COUNTS:
            return False, False, False
        return reach == math.inf, reach > LOOSE * abs(value), isinstance(value, float)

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

    def behind(self, names: Iterable[str]) -> list[str]:
        """Those of these that are known, each after all that was used in working it out."""
        found: list[str] = []
        for name in names:
            if name in self.known:
                found += [*self.behind(sorted(names_in(self.steps.get(name, "")))), name]
        return list(dict.fromkeys(found))

    def sources(self, names: Iterable[str]) -> list[str]:
        """The givens from which these follow."""
        used = self.behind(names)
        return [name for name in self.known if name in used and name not in self.steps]


class Again(dict[str, Any]):
    """The same steps with the givens moved. Each is worked only when its value is looked up."""

    def __init__(self, working: Working, shifts: Shifts) -> None:
        self.working, self.shifts = working, shifts
        for name, value in working.typed.items():
            moved = value + shifts.get(name, 0) * working.rounding.get(name, 0)
            self[name] = _within_limits(name, moved)

    def __missing__(self, name: str) -> Any:
        working = self.working
        if name in COUNTS:
            self[name] = working.known[name]
        elif name in working.steps:
            self[name] = _within_limits(name, value_of(working.steps[name], self))
        elif working.solved:
            self.update(working.solved(self))
        return self.get(name)


def _within_limits(name: str, value: Any) -> Any:
    low, high = limits(name)
    return None if value is None else min(max(value, low), high)
