"""Validation from the sums: for each split, fit each candidate, then measure it.

Exact sums can be subtracted. So a fold's training sums are those of all the rows less those of
the rows held back, and leave-one-out takes time in proportion to the rows, not to their square.
"""

from .._inputs import row_numbers
from .._portable import TYPE_CHECKING, Any, Iterable, Iterator, Number, Refusal, Sequence
from .blocks import sum_rows
from .design import Design
from .door import Table
from .pivots import Elimination
from .scores import sse
from .sums import Sums
from .system import System
from .terms import product
from .wide import narrow, wide_arithmetic

if TYPE_CHECKING:
    from .selection import Choice


def split_sums(design: Design, table: Table, splits: Any) -> Iterator[tuple[Sums, Sums]]:
    """The sums of each split's training rows, and of its validation rows."""
    everything: Sums | None = None
    used = [i for i in range(table.m) if not table.weights or table.weights[i] > 0]
    columns = table.inputs + [table.y]
    edges = {end(used, key=lambda i: column[i]) for column in columns for end in (min, max)}
    for training, held in _halves(splits, table.m):
        validation = sum_rows(design, table, held)
        if everything and not training and edges.isdisjoint(held):
            yield without(everything, validation), validation
            continue
        rows = training or sorted(set(used) - set(held))
        if everything and not training and rows and not design.custom:
            # The scaling must not learn from held-back rows, so the bounds are found afresh.
            rest = without(everything, validation)
            for j, column in zip(list(range(len(table.inputs))) + [-1], columns):
                rest.bounds[j] = min(column[i] for i in rows), max(column[i] for i in rows)
            if all(map(_of_like_size, rest.bounds, everything.bounds)):
                yield rest, validation
                continue
        rest = sum_rows(design, table, rows)
        if not (everything or training) and rest.m:
            everything = _combined(rest, validation, 1)
        yield rest, validation


def _of_like_size(part: Any, whole: Any) -> bool:
    """Beside a far larger value, small ones are rounded, and subtracting would not undo that."""
    return bool(max(map(abs, part)) >= max(map(abs, whole)) / 2**30)


def _halves(splits: Any, m: int) -> Iterator[tuple[list[int] | None, list[int]]]:
    """The training rows are None where they are just the rest."""
    if hasattr(splits, "held"):
        if splits.m != m:
            raise Refusal(f"The folds are for {splits.m} rows, not {m}.", "make new ones")
        yield from ((None, held) for held in splits.held)
    else:
        for split in splits:
            training, held = (row_numbers(half, m) for half in split)
            yield None if sorted(training + held) == list(range(m)) else training, held


def without(whole: Sums, part: Sums) -> Sums:
    return _combined(whole, part, -1)


def _combined(sums: Sums, part: Sums, sign: int) -> Sums:
    """The sums with some rows added, or with a sign of −1, taken out."""
    new = sums.copy()
    finer = new.refine(part.units)
    for term, total in part.totals.items():
        new.totals[term] += sign * total * product(finer, term) * finer[-1]
    new.m += sign * part.m
    if part.m:
        new.bounds = [(min(a + b), max(a + b)) for a, b in zip(sums.bounds, part.bounds)]
        new.rounded = [a or b for a, b in zip(sums.rounded, part.rounded)]
    return new


def solve_in_fold(system: System, flags: Sequence[int], check_all_rows: Any) -> list[Number]:
    """w. A term with a flag that this fold's rows cannot pin down is left out of this fold."""
    A, terms, sizes = system.A, system.design.monomials, system.sizes()
    system.check_size()
    while True:
        done = Elimination(A, sizes, system.eps * system.eps)
        if not done.dependent:
            break
        k = done.dependent[0]
        if not any(j in flags for j in terms[k]):
            system.test_pivots()  # to refuse in its words
        check_all_rows()
        for j in range(len(A)):  # equation k becomes w[k] = 0
            A[j][k] = A[k][j] = system.c[k] = system.wide(0)
        A[k][k] = system.m + sizes[k]
    w = done.solve(system.c)
    system.test_cancelling(w)
    return w


def validate(
    candidates: dict[Any, tuple[Design, Number]],
    table: Table,
    splits: Iterable[tuple[Sequence[int], Sequence[int]]],
    choice: "Choice",
) -> None:
    """Fill in `choice` for each (design, ridge)."""
    top = max((design for design, _ in candidates.values()), key=lambda design: design.degree)
    squares: dict[Any, list[Number]] = {key: [0, 0] for key in candidates}  # training, validation
    rows: list[Number] = [0, 0]
    targets: list[Number] = [0, 0]  # Σy and Σy² of the held-back rows
    ends: set[Number] = set()  # their least and greatest y
    allowed = None
    everything: list[Sums] = []
    flags = [j for j, column in enumerate(table.inputs) if len(set(column)) == 2 and not top.custom]

    def check_all_rows() -> None:
        if not everything:
            everything.append(sum_rows(top, table))
        System(design, everything[0], ridge).test_pivots()

    for training, validation in split_sums(top, table, splits):
        if not training.m:
            raise Refusal("A split leaves no weighted row to fit.", "leave out rows of weight 0")
        choice._sums = choice._sums or _combined(training, validation, 1)
        with wide_arithmetic():
            widest = System(top, training)  # the highest degree's sums include everyone else's
            held = validation.scaled(*widest.frame)
            for key in list(squares):
                design, ridge = candidates[key]
                try:
                    design.check_rows(training.m, ridge)
                    system = System(design, training, ridge, totals=widest.totals)
                    w = solve_in_fold(system, flags, check_all_rows)
                except Refusal as refusal:
                    choice._skip(key, refusal)
                    del squares[key]
                else:
                    squares[key][0] += sse(system, w)
                    squares[key][1] += sse(system, w, held)
            rows = [rows[0] + widest.m, rows[1] + held[()]]
            targets = [targets[0] + held[top.width,], targets[1] + held[top.width, top.width]]
            ends.update(validation.bounds[-1] if validation.m else ())
            choice.held += validation.m
            allowed = max(allowed or widest.allowed, widest.allowed)
        if not squares:
            return
    if allowed is None:
        raise Refusal("splits is empty, and k_fold's can be used only once.", "make new ones")
    if not rows[1] > 0:
        raise Refusal("The held-back rows all have weight 0.", "leave out rows of weight 0")
    with wide_arithmetic():
        for key, (seen, unseen) in squares.items():
            choice.training[key] = narrow(seen / rows[0], widest.kind)
            choice.validation[key] = narrow(unseen / rows[1], widest.kind)
            if len(ends) > 1:
                choice.r2[key] = float(
                    1 - unseen / (targets[1] - targets[0] * targets[0] / rows[1])
                )
        rounding = narrow(allowed * allowed / 10**6, widest.kind)
    if not 0 < rounding <= rounding + min(choice.validation.values()) < float("inf"):
        raise Refusal("The squares of y are too large or too small for floats.", "change its units")
    choice.rounding = rounding
