"""Validation for rows that come in groups, such as repeats on one subject.

A held-back row whose twin is still in training is too easy to predict. So hold back whole groups,
or in a series, whole runs of rows.
"""

from collections.abc import Callable, Hashable, Iterable

from ..cross_validation import Split, holding_back, k_fold


def grouped(
    groups: Iterable[Hashable], split: Callable[..., list[Split]] = k_fold, *arguments: float
) -> list[Split]:
    """Splits that keep the rows of each group together: `split` deals out groups, and not rows.

    >>> sorted(grouped(["a", "b", "a"], k_fold, 2))
    [([0, 2], [1]), ([1], [0, 2])]
    """
    rows = members(groups)
    m, splits = sum(map(len, rows)), split(len(rows), *arguments)
    return [holding_back(sorted(i for g in held for i in rows[g]), m) for _, held in splits]


def runs(m: int, k: int) -> list[list[int]]:
    """k folds of consecutive rows. In a series a row's neighbours are nearly its twins.

    >>> runs(7, 3)
    [[0, 1], [2, 3], [4, 5, 6]]
    """
    return [list(range(m * fold // k, m * (fold + 1) // k)) for fold in range(k)]


def members(groups: Iterable[Hashable]) -> list[list[int]]:
    """The rows of each group, given the group of each row."""
    rows: dict[Hashable, list[int]] = {}
    for i, group in enumerate(groups):
        if group != group:  # only NaN differs from itself
            raise ValueError(f"The group of row {i + 1} is NaN. Give it one, or leave the row out.")
        rows.setdefault(group, []).append(i)
    return list(rows.values())
