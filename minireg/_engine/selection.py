"""Choosing the degree or λ by validation, which cross_validation.py describes."""

from .._inputs import group_labels
from .._portable import Any, Data, Iterable, Number, Refusal, Sequence
from ..cross_validation import deal
from ..features import Fourier
from . import door
from .checks import amount
from .design import Design
from .reports import choice_text
from .validation import validate

MAX_DEGREES = 1000
RIDGES = (0, 1e-8, 1e-7, 1e-6, 1e-5, 1e-4, 0.001, 0.01, 0.1, 1, 10, 100)


class Folds:
    """Splits that hold back each of these groups of rows in turn. They can be used once."""

    def __init__(self, m: int, held: Iterable[list[int]]) -> None:
        self.m, self.held = m, iter(held)

    def others(self, held: Sequence[int]) -> list[int]:
        return sorted(set(range(self.m)) - set(held))

    def __iter__(self) -> "Folds":
        return self

    def __next__(self) -> tuple[list[int], list[int]]:
        held = next(self.held)
        return self.others(held), held


def k_fold(m: int, k: int = 5, seed: int = 0) -> Folds:
    """The lesson's k splits, made one at a time: leave-one-out's lists would hold m² numbers."""
    return Folds(m, deal(m, k, seed))


def leave_one_out(m: int) -> Folds:
    return k_fold(m, m)


def grouped(groups: Data, split: Any = k_fold, *arguments: Any) -> Folds:
    """The lesson's `grouped`, made one split at a time."""
    members: dict[Any, list[int]] = {}
    groups = group_labels(groups)
    for i, group in enumerate(groups):
        members.setdefault(group, []).append(i)
    rows = sorted(members.values())
    splits = split(len(rows), *arguments)
    chosen = splits.held if isinstance(splits, Folds) else [held for _, held in splits]
    return Folds(len(groups), [sorted(i for g in held for i in rows[g]) for held in chosen])


class Choice:
    """`training` and `validation` map each candidate to its MSE, and `skipped` to why it has none.

    The candidates are degrees or values of λ, as `of` says. `degree` and `ridge` are the winner's.
    `held` counts the rows held back, and `rounding` is the MSE that rounding alone can explain.
    `r2` has each candidate's R² on the held-back rows, unless their y is constant.
    `ridges` has each degree's own λ, where both were chosen.
    """

    def __init__(self, of: str = "degree") -> None:
        self.training: dict[Any, Number] = {}
        self.validation: dict[Any, Number] = {}
        self.r2: dict[Any, float] = {}
        self.ridges: dict[int, Number] = {}
        self.skipped: dict[Any, str] = {}
        self.of, self.degree = of, 0
        self.ridge: Number = 0
        self.held = 0
        self.rounding: Number = 0
        self._refusals: dict[Any, Refusal] = {}
        self._sums: Any = None  # of both halves of the first split

    def _skip(self, key: Any, refusal: Refusal) -> None:
        self.skipped[key], self._refusals[key] = str(refusal), refusal

    def is_close(self, key: Any) -> bool:
        """Whether it is within one standard error of the least: that of a mean of n squares."""
        least = min(self.validation.values())
        return bool(self.validation[key] <= least * (1 + (2 / self.held) ** 0.5) + self.rounding)

    def winner(self) -> Any:
        """The least validation error wins. Of those that tie but for rounding, the lowest does."""
        tie = min(self.validation.values()) + self.rounding
        return min(key for key, error in self.validation.items() if error <= tie)

    @property
    def best(self) -> Any:
        return getattr(self, self.of)

    def __repr__(self) -> str:
        return choice_text(self)


def choose_degree(
    X: Data,
    y: Data,
    degrees: Iterable[int] = range(10),
    *,
    splits: Iterable[tuple[Sequence[int], Sequence[int]]] | None = None,
    features: Fourier | None = None,
    intercept: bool = True,
    ridge: Number = 0,
    scale: bool = True,
    names: Sequence[str] | None = None,
    indicators: Sequence[int] = (),
    sample_weight: Data = None,
    sigma: Data = None,
) -> Choice:
    """(18)  Each degree's squared errors, pooled over the splits (five folds by default).

    The other options are those of `fit`. Fit the chosen degree to all the rows afterwards.

    >>> choose_degree(range(8), [x * x for x in range(8)]).degree
    2
    """
    wanted = door.degrees(degrees, MAX_DEGREES, features is None or isinstance(features, Fourier))
    table = door.Table(X, y, names, sample_weight, sigma)
    options = {"features": features, "intercept": intercept, "scale": scale}
    candidates = {M: (M, ridge) for M in wanted}
    return _choose("degree", candidates, table, splits, indicators=indicators, **options)


def choose_ridge(
    X: Data,
    y: Data,
    degree: int | None = None,
    ridges: Iterable[Number] = RIDGES,
    *,
    splits: Iterable[tuple[Sequence[int], Sequence[int]]] | None = None,
    names: Sequence[str] | None = None,
    sample_weight: Data = None,
    sigma: Data = None,
    **options: Any,
) -> Choice:
    """The same for λ, at one degree. `options` are features, intercept, scale and indicators.

    >>> choose_ridge([1, 2, 3], [4, 3, 8], ridges=[0, 1]).ridge
    1
    """
    table = door.Table(X, y, names, sample_weight, sigma)
    return _choose("ridge", {ridge: (degree, ridge) for ridge in ridges}, table, splits, **options)


def _choose(of: str, candidates: Any, table: door.Table, splits: Any, **options: Any) -> Choice:
    """Validate each (degree, ridge) that has enough rows, and record the winner's."""
    choice, models = Choice(of), {}
    for key, (M, ridge) in candidates.items():
        amount(ridge, "ridge", zero=True)
        try:
            design = Design(table.names, M, example=table.row(0), **options)
            design.check_rows(table.used, ridge)
            models[key] = design, ridge
        except Refusal as refusal:
            choice._skip(key, refusal)
    if splits is None:
        splits = k_fold(table.m, max(2, min(table.m, 5)))
    if models:
        validate(models, table, splits, choice)
    if not choice.validation:
        why = choice._refusals[min(candidates)] if candidates else Refusal("There are none.")
        raise Refusal(f"No {of} can be validated. {why.cause}", *why.remedies)
    design, choice.ridge = models[choice.winner()]
    choice.degree = design.degree
    return choice
