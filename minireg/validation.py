"""Validation from the sums: for each split, fit each candidate, then measure it.

Exact sums can be subtracted. So a fold's training sums are those of all the rows less those of
the rows held back, and leave-one-out takes time in proportion to the rows, not to their square.
"""

from ._checks import Checked, Refusal
from ._door import Table
from ._portable import Any, Iterable, Iterator, Number, Sequence
from .blocks import sum_rows
from .design import Design
from .elimination import solve
from .scores import sse
from .sums import Sums
from .system import System
from .terms import product
from .wide import narrow, wide_arithmetic


def split_sums(design: Design, table: Table, splits: Any) -> Iterator[tuple[Sums, Sums]]:
    """The sums of each split's training rows, and of its validation rows."""
    if not hasattr(splits, "held"):
        for split in splits:
            if not all(len(rows) and min(rows) >= 0 and max(rows) < table.m for rows in split):
                raise Refusal(f"Each half of a split needs row numbers, from 0 to {table.m - 1}.")
            yield sum_rows(design, table, list(split[0])), sum_rows(design, table, list(split[1]))
        return
    if splits.m != table.m:
        raise Refusal(f"The folds are for {splits.m} rows, not {table.m}.", "make new ones")
    everything = sum_rows(design, table)
    edges = {column.index(f(column)) for column in table.inputs + [table.y] for f in (min, max)}
    for held in splits.held:
        validation = sum_rows(design, table, held)
        if edges.isdisjoint(held):
            yield without(everything, validation), validation
        else:  # the scaling must not learn from held-back rows, so the bounds are needed afresh
            yield sum_rows(design, table, splits.others(held)), validation


def without(whole: Sums, part: Sums) -> Sums:
    rest = whole.copy()
    finer = Checked(rest.make_room(j, unit) for j, unit in enumerate(part.units))
    for term, total in part.totals.items():
        rest.totals[term] -= total * product(finer, term) * finer[-1]
    rest.m -= part.m
    return rest


def validate(
    candidates: dict[Any, tuple[Design, Number]],
    table: Table,
    splits: Iterable[tuple[Sequence[int], Sequence[int]]],
    choice: Any,
) -> Number:
    """Fill in `choice` for each (design, ridge). Returns the MSE that rounding can explain."""
    top = max((design for design, _ in candidates.values()), key=lambda design: design.degree)
    squares: dict[Any, list[Number]] = {key: [0, 0] for key in candidates}  # training, validation
    rows: list[Number] = [0, 0]
    allowed = None
    for training, validation in split_sums(top, table, splits):
        with wide_arithmetic():
            frame = System(top, training)  # the highest degree's sums include everyone else's
            held = validation.scaled(frame.scaler.centres, frame.scaler.spreads)
            for key in list(squares):
                design, ridge = candidates[key]
                try:
                    design.check_rows(training.m, ridge)
                    system = System(design, training, ridge, totals=frame.totals)
                    system.test_pivots()
                    w = solve(system.A, system.c)
                    system.test_cancelling(w)
                except Refusal as refusal:
                    choice.skipped[key] = str(refusal)
                    del squares[key]
                else:
                    squares[key][0] += sse(system, w)
                    squares[key][1] += sse(system, w, held)
            rows = [rows[0] + frame.m, rows[1] + held[()]]
            allowed = max(allowed or frame.allowed, frame.allowed)
        if not squares:
            return 0
    if allowed is None:
        raise Refusal("splits is empty, and k_fold's can be used only once.", "make new ones")
    with wide_arithmetic():
        for key, (seen, unseen) in squares.items():
            choice.training[key] = narrow(seen / rows[0], frame.kind)
            choice.validation[key] = narrow(unseen / rows[1], frame.kind)
        rounding = narrow(allowed * allowed / 10**6, frame.kind)
    if not 0 < rounding <= rounding + min(choice.validation.values()) < float("inf"):
        raise Refusal("The squares of y are too large or too small for floats.", "change its units")
    return rounding
