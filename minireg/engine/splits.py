"""The sums of each split's training rows, and of its validation rows.

Exact sums can be subtracted. So a fold's training sums are those of all the rows less those of
the rows held back, and leave-one-out takes time in proportion to the rows, not to their square.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from ..cross_validation import Split, holding_back
from ..further.groups import members
from .design import Design
from .inputs import Table
from .refusals import Refusal
from .sums import Sums, ends, sum_rows
from .values import Real, as_list, unwrapped

Splits = Iterable[tuple[Sequence[int], Sequence[int]]]

FAR_LARGER = 2**30  # the sums keep 200 bits of their largest value, and the solve needs 170


@dataclass
class Folds:
    """Splits that hold back each of these lists of rows in turn, and train on the rest of m.

    `Folds(m, deal(m, k))` is the lesson's `k_fold(m, k)`, without its m·k row numbers.
    """

    m: int
    held: Iterable[list[int]]

    @staticmethod
    def of_groups(groups: Iterable[Hashable], held: Iterable[list[int]]) -> "Folds":
        """The same, where `held` lists whole groups, numbered in the order of their first rows."""
        rows = members(groups)
        folds = [sorted(i for group in chosen for i in rows[group]) for chosen in held]
        return Folds(sum(map(len, rows)), folds)

    def __iter__(self) -> Iterator[Split]:
        return (holding_back(rows, self.m) for rows in self.held)


def split_sums(design: Design, table: Table, splits: Splits) -> Iterator[tuple[Sums, Sums | None]]:
    """The sums of each split's training rows, and of its validation rows, in the same units."""
    used, columns = set(table.used), [*table.inputs, table.y]
    extremes = {end(used, key=column.__getitem__) for column in columns for end in (min, max)}
    everything = None  # the sums of all the rows, once a split has given them
    for training, validation in _halves(splits, table.m):
        held_rows = [i for i in validation if i in used]
        held = sum_rows(design, table, held_rows) if held_rows else None
        rest = everything.plus(held, -1) if everything and held and training is None else None
        if not rest or extremes.intersection(held_rows):  # then its bounds are not yet known
            rows = _training_rows(training, used, held_rows)
            rest = _with_own_bounds(rest, columns, rows) if rest and not design.custom else None
            rest = rest or sum_rows(design, table, rows)
        if not everything and training is None:
            everything = rest.plus(held) if held else rest
        if held:
            yield rest.in_units(held.units), held.in_units(rest.units)
        else:
            yield rest, None


def _training_rows(training: list[int] | None, used: set[int], held: list[int]) -> list[int]:
    rows = sorted(used - set(held)) if training is None else [i for i in training if i in used]
    if not rows:
        raise Refusal("A split leaves no weighted row to fit.", "leave out rows of weight 0")
    return rows


def _with_own_bounds(rest: Sums, columns: list[list[Real]], rows: list[int]) -> Sums | None:
    """The scaling must not learn from held-back rows, so the bounds are found afresh.

    Beside a far larger value small ones are rounded, and subtracting cannot undo that: then None.
    """
    bounds = list(rest.bounds)
    for j, column in zip([*range(len(columns) - 1), -1], columns):
        bounds[j] = ends([column[i] for i in rows])
        if max(abs(v) for v in bounds[j]) < max(abs(v) for v in rest.bounds[j]) / FAR_LARGER:
            return None
    return replace(rest, bounds=bounds)


def _halves(splits: Splits, m: int) -> Iterator[tuple[list[int] | None, list[int]]]:
    """The training rows are None where they are just the rest."""
    if isinstance(splits, Folds):
        if splits.m != m:
            raise Refusal(f"The folds are for {splits.m} rows, not {m}.", "make new ones")
        yield from ((None, held) for held in splits.held)
        return
    if not isinstance(splits, Iterable) or isinstance(splits, str):
        raise _not_splits(m)
    for split in splits:
        halves = list(split) if isinstance(split, Iterable) else []
        if len(halves) != 2:
            raise _not_splits(m)
        training, held = (_row_numbers(half, m) for half in halves)
        is_the_rest = sorted(training + held) == list(range(m))
        yield None if is_the_rest else training, held


def _not_splits(m: int) -> Refusal:
    return Refusal(
        "splits must list pairs of training rows and validation rows.",
        f"give k_fold({m}, k) from minireg.cross_validation",
        "what a splitter's .split(X) returns",
    )


def _row_numbers(rows: Sequence[int], m: int) -> list[int]:
    """Half of a split: some of m rows, by their numbers or by a mask of True and False."""
    half = as_list(rows, "Each half of a split")
    half = half if set(map(type, half)) == {int} else list(map(unwrapped, half))
    if len(half) == m and all(type(i) is bool for i in half):
        half = [i for i in range(m) if half[i]]
    numbers = [i for i in half if type(i) is int and 0 <= i < m]
    if not numbers or len(numbers) < len(half):
        raise Refusal(f"Each half of a split needs row numbers, 0 to {m - 1}, or a mask of {m}.")
    return numbers
