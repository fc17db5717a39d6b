"""Summing a whole table. `RunningFit.add` gives the same sums a row at a time, but more slowly.

Here a block of rows is held as columns, so that each sum is one dot product. Only one block of
the design matrix exists at a time.
"""

from .._portable import Fraction, Sequence, Term, Vector, arithmetic, ratio
from .._retired import BLOCK
from .design import Design
from .door import Table, allow_for_dust, keep_probe
from .sums import Sums
from .terms import product
from .wide import lcm, mul, size, sumprod

MOST_BITS = 200  # kept below the largest value in a block, so that one 1e-300 slows nothing


def sum_rows(design: Design, table: Table, rows: Sequence[int] | None = None) -> Sums:
    """(30)  The exact, weighted sums of these rows of the table, or of them all."""
    sums, types = Sums(design.monomials, design.width), set(table.types)
    rows, sums.weighting = range(table.m) if rows is None else rows, table.weighting
    sums.kind = arithmetic(types)
    if table.used < table.m:
        rows = [i for i in rows if table.weights[i] > 0]
    for start in range(0, len(rows), BLOCK):
        block = rows[start : start + BLOCK]
        if design.features:
            factors = list(zip(*[design.factors(table.row(i), f"row {i + 1}") for i in block]))
            types.update(type(value) for column in factors for value in column)
        else:
            factors = [tuple([column[i] for i in block]) for column in table.inputs]
        sums.kind = arithmetic(types)
        weights = [table.weights[i] for i in block] if table.weights else None
        _add_block(sums, factors + [tuple([table.y[i] for i in block])], weights)
        if design.custom:
            for i in block:
                keep_probe(design, table.row(i), i + 1)
            for i in (block[0], block[len(block) // 2], block[-1]):
                allow_for_dust(design, sums, table.row(i))
    return sums


def _add_block(sums: Sums, factors: Sequence[Vector], weights: Vector | None) -> None:
    columns: dict[Term, list[int]] = {}
    denominators = []
    for j, values in enumerate(list(factors) + [weights or [1]]):
        columns[(j,)], d = over_one_denominator(values, sums.kind is Fraction)
        denominators.append(d)
        if j < len(factors):
            sums.note(j, min(values), d)
            sums.note(j, max(values), d)
    finer = sums.refine(denominators)  # how many of the sums' units make one of this block's
    weight = (len(factors),) if weights else ()
    columns[()] = [1] * len(factors[0])

    def column(term: Term) -> list[int]:
        for length in range(2, len(term) + 1):  # each column extends a shorter one
            if term[:length] not in columns:
                last = columns[term[length - 1 : length]]
                columns[term[:length]] = list(map(mul, columns[term[: length - 1]], last))
        return columns[term]

    half = (max(map(len, sums.totals)) + 1) // 2  # no column needs more factors than this
    for term in sums.totals:
        left, right = column(term[:half]), term[half:]
        total = sumprod(left, column(weight + right)) if weight + right else sum(left)
        sums.totals[term] += total * product(finer, term) * finer[-1]
    sums.m += len(factors[0])


def over_one_denominator(values: Vector, exact: bool = True) -> tuple[list[int], int]:
    """The values as whole numbers over a common denominator.

    >>> over_one_denominator([0.5, 1.25, 3])
    ([2, 5, 12], 4)
    """
    first = type(values[0])  # where all are of one type, its own method is `ratio`, and faster
    alike = len(set(map(type, values))) == 1
    tops, bottoms = zip(*map(getattr(first, "as_integer_ratio", ratio) if alike else ratio, values))
    ends = [ratio(end) for end in (min(values), max(values)) if end != 0] or [(1, 1)]
    largest = max(size(n) - size(d) for n, d in ends)  # in bits
    finest, common, different = 1 << max(MOST_BITS - largest, 0), 1, set(bottoms)
    for d in different:
        common = lcm(common, d)
        if common > finest and not exact:
            return [n * finest // d for n, d in zip(tops, bottoms)], finest
    multipliers = {d: common // d for d in different}
    return list(map(mul, tops, map(multipliers.get, bottoms))), common
