"""Exact sums: all that a fit needs to remember of its rows.

Every entry of A = XᵀX and c = Xᵀy is the sum, over the rows, of one product. Its factors are
numbered: first the inputs and any waves, then y. So with one input, the term (0, 0, 1) stands
for Σ x²·y. Each factor is counted in a unit that makes its values whole numbers, and Python adds
and multiplies those without rounding.
"""

from ._checks import Checked, epsilon
from ._portable import Any, Fraction, Number, Sequence, Term, Vector
from .terms import product, times
from .wide import lcm, ratio, wide_type


class Sums:
    """The sums for a model with these terms, whose factors before y number `width`.

    totals   Σ weight · term, for the product of each pair of terms, 1 and y
    units    for each factor and then the weight: a value v is counted as the whole number v · unit
    bounds   each factor's (low, high)
    rounded  for each factor, whether its values may have been rounded before they reached us
    kind     the type of number to answer in
    weighting  what the weights mean: "relative", "sigma", "forget", or "" for none
    """

    def __init__(self, terms: Sequence[Term], width: int) -> None:
        columns = [(), (width,)] + list(terms)
        products = (times(s, t) for j, s in enumerate(columns) for t in columns[j:])
        self.totals: dict[Term, Any] = dict.fromkeys(products, 0)
        self.units = [1] * (width + 2)
        self.bounds: list[Any] = [None] * (width + 1)
        self.rounded = [False] * (width + 1)
        self.kind: Any = float
        self.m, self.weighting = 0, ""

    def copy(self) -> "Sums":
        twin = Sums([], 0)
        twin.totals, twin.units, twin.bounds = dict(self.totals), self.units[:], self.bounds[:]
        twin.rounded, twin.kind, twin.m = self.rounded[:], self.kind, self.m
        twin.weighting = self.weighting
        return twin

    def note(self, j: int, value: Number, d: int) -> None:
        """Widen the bounds of factor j to hold a value, which was read with the denominator d."""
        low, high = self.bounds[j] or (value, value)
        self.bounds[j] = min(low, value), max(high, value)
        if not (self.rounded[j] or isinstance(value, (int, Fraction))):
            past_whole = isinstance(value, float) and abs(value) * epsilon(type(value)) > 1
            self.rounded[j] = d > 1 or past_whole

    def make_room(self, j: int, d: int) -> int:
        """Refine unit j until it can count in 1/d, and say how many of it make 1/d."""
        if self.units[j] % d:
            finer = lcm(self.units[j], d) // self.units[j]
            for term in self.totals:
                self.totals[term] *= finer ** (term + (len(self.bounds),)).count(j)
            self.units[j] *= finer
        return self.units[j] // d

    def whole_numbers(self, row: Vector) -> list[int]:
        """A row's factors, y and weight, each counted in its unit."""
        counts = Checked()
        for j, value in enumerate(row):
            n, d = ratio(value)
            counts.append(n * self.make_room(j, d))
            if j < len(self.bounds):
                self.note(j, value, d)
        return counts

    def scaled(self, centres: Vector, spreads: Vector) -> dict[Term, Number]:
        """The sums that u = (x − centre) / spread would have given, as wide numbers.

        This is the first rounding. Call it inside `wide_arithmetic`.
        """
        moved, wide = self.copy(), wide_type(self.kind)
        for j, centre in enumerate(centres):
            if centre != 0:
                n, d = ratio(centre)
                _move_origin(moved.totals, j, n * moved.make_room(j, d))
        units = Checked(wide(unit) for unit in moved.units)
        for j, (n, d) in enumerate(map(ratio, spreads)):
            units[j] = units[j] * n / d
        return {t: wide(total) / product(units, t) / units[-1] for t, total in moved.totals.items()}


def _move_origin(totals: dict[Term, int], j: int, centre: int) -> None:
    """(41)  Σ (x − centre)·t = Σ x·t − centre · Σ t, once for each x in a term."""
    longest_first = sorted((term for term in totals if j in term), key=len, reverse=True)
    for power in range(1, len(longest_first[0]) + 1 if longest_first else 0):
        for term in longest_first:
            if term.count(j) >= power:
                at = term.index(j)
                totals[term] -= centre * totals[term[:at] + term[at + 1 :]]
