"""Exact sums: all that a fit needs to remember of its rows.

Every entry of A = XᵀX and c = Xᵀy is the sum, over the rows, of one product. Its factors are
numbered: first the inputs and any waves, then y. So with one input, the term (0, 0, 1) stands
for Σ x²·y. Each factor is counted in a unit that makes its values whole numbers, and Python adds
and multiplies those without rounding.
"""

from .._portable import Any, Fraction, Number, Sequence, Term, Vector, ratio
from .terms import product, times
from .wide import gap, lcm, wide_type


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
        columns = [(), (width,)] + list(terms) if width else []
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
            past_whole = isinstance(value, float) and abs(value) * gap(type(value)) > 1
            self.rounded[j] = d > 1 or past_whole

    def refine(self, denominators: Sequence[int]) -> list[int]:
        """Refine each unit until it can count in 1/d, and say how many of it make 1/d."""
        if any(unit % d for unit, d in zip(self.units, denominators)):
            units = [lcm(unit, d) for unit, d in zip(self.units, denominators)]
            finer = [new // old for new, old in zip(units, self.units)]
            self.totals = {t: v * product(finer, t) * finer[-1] for t, v in self.totals.items()}
            self.units = units
        return [unit // d for unit, d in zip(self.units, denominators)]

    def make_room(self, j: int, d: int) -> int:
        """`refine`, for unit j alone."""
        return self.refine([d if k == j else 1 for k in range(len(self.units))])[j]

    def whole_numbers(self, row: Vector) -> list[int]:
        """A row's factors, y and weight, each counted in its unit."""
        tops, bottoms = zip(*map(ratio, row))
        for j in range(len(self.bounds)):
            self.note(j, row[j], bottoms[j])
        return [n * count for n, count in zip(tops, self.refine(bottoms + (1,)))]

    def scaled(self, centres: Vector, spreads: Vector) -> dict[Term, Number]:
        """The sums that u = (x − centre) / spread would have given, as wide numbers.

        This is the first rounding. Call it inside `wide_arithmetic`.
        """
        moved, wide = self.copy(), wide_type(self.kind)
        ratios = list(map(ratio, centres))
        counts = moved.refine([d for _, d in ratios] + [1] * (len(self.units) - len(ratios)))
        _move_origin(moved.totals, [n * count for (n, _), count in zip(ratios, counts)])
        units = [wide(unit) for unit in moved.units]
        for j, (n, d) in enumerate(map(ratio, spreads)):
            units[j] = units[j] * n / d
        for term, total in moved.totals.items():  # in place, to spare a small heap
            moved.totals[term] = wide(total) / product(units, term) / units[-1]
        return moved.totals


def _move_origin(totals: dict[Term, int], centres: Sequence[int]) -> None:
    """(41)  Σ (x − centre)·t = Σ x·t − centre · Σ t, once for each x in a term."""
    holding: dict[int, list[Term]] = {j: [] for j, centre in enumerate(centres) if centre}
    for term in sorted(totals, key=len, reverse=True):
        for j in set(term):
            if j in holding:
                holding[j].append(term)
    for j, terms in holding.items():
        for power in range(1, len(terms[0]) + 1 if terms else 0):
            for term in terms:
                if term.count(j) >= power:
                    at = term.index(j)
                    totals[term] -= centres[j] * totals[term[:at] + term[at + 1 :]]


def add_compensated(total: Number, lost: Number, value: Number) -> tuple[Number, Number]:
    """(46)  Kahan's sum: the new total, and what rounding lost, to be put back next time.

    It is released, for those who have only floats. These sums have no need of it.

    >>> add_compensated(1e16, 0.0, 1.0)
    (1e+16, 1.0)
    """
    value = value + lost
    new = total + value
    return new, value - (new - total)
