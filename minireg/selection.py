"""Choosing the degree: judge each one on rows that it was not fitted to.

A split is a pair of lists of row numbers, counted from 0: (training rows, validation rows).
"""

from ._checks import Refusal, amount, whole
from ._portable import Any, Data, Iterable, Number, Sequence, door
from .design import Design
from .features import Fourier
from .notation import decimal
from .validation import validate

MAX_DEGREES = 1000


def shuffled(m: int, seed: int = 0) -> list[int]:
    """0 to m − 1 in an order that depends on the seed alone, on any Python."""
    order, state = list(range(m)), whole(seed, "seed") + 1
    for i in range(m - 1, 0, -1):  # Fisher and Yates's shuffle, on a linear congruential generator
        state = (state * 6364136223846793005 + 1442695040888963407) & 0xFFFFFFFFFFFFFFFF
        j = (state >> 32) % (i + 1)
        order[i], order[j] = order[j], order[i]
    return order


def hold_out(m: int, share: float = 0.2, seed: int = 0) -> list[tuple[list[int], list[int]]]:
    """One split, with this share of the m rows kept back."""
    held = max(1, round(m * amount(share, "The share held out")))
    if held >= m:
        raise Refusal(f"Holding out {share} of {m} rows leaves none to fit.", "hold out less")
    order = shuffled(m, seed)
    return [(sorted(order[held:]), sorted(order[:held]))]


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
    """k splits that between them validate on every row once."""
    k = whole(k, "The number of folds", 2)
    if k > m:
        raise Refusal(f"{k} folds need {k} rows, but there are {m}.", "use fewer folds")
    held: list[list[int]] = [[] for _ in range(k)]
    for i, place in enumerate(shuffled(m, seed)):
        held[place % k].append(i)
    return Folds(m, held)


def leave_one_out(m: int) -> Folds:
    """m splits, each validating on one row.

    >>> sorted(leave_one_out(3))
    [([0, 1], [2]), ([0, 2], [1]), ([1, 2], [0])]
    """
    return k_fold(m, m)


class Choice:
    """`training` and `validation` map each degree to its MSE, and `skipped` to why it has none.

    `degree` has the least validation error; of those that tie but for rounding, the lowest.
    """

    def __init__(self) -> None:
        self.training: dict[int, Number] = {}
        self.validation: dict[int, Number] = {}
        self.skipped: dict[int, str] = {}
        self.degree = 0

    def __repr__(self) -> str:
        lines = ["degree  training MSE  validation MSE"]
        for M in sorted(self.validation):
            errors = f"{decimal(self.training[M]):>14}{decimal(self.validation[M]):>16}"
            lines.append(f"{M:>6}" + errors + ("  <- chosen" if self.degree == M else ""))
        lines += [f"{M:>6}  left out. In training: {self.skipped[M]}" for M in sorted(self.skipped)]
        return "\n".join(lines)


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
) -> Choice:
    """(30)  Each degree's squared errors, pooled over the splits (five folds by default).

    The other options are those of `fit`. Fit the chosen degree to all the rows afterwards.

    >>> choose_degree(range(8), [x * x for x in range(8)]).degree
    2
    """
    wanted = door.degrees(degrees, MAX_DEGREES, features is None or isinstance(features, Fourier))
    table, choice = door.Table(X, y, names), Choice()
    amount(ridge, "ridge", zero=True)
    options: Any = {"intercept": intercept, "scale": scale, "indicators": indicators}
    candidates = {}
    for M in wanted:
        try:
            design = Design(table.names, M, features=features, **options)
            design.check_rows(table.m, ridge)
            candidates[M] = design, ridge
        except Refusal as refusal:
            choice.skipped[M] = str(refusal)
    if splits is None:
        splits = k_fold(table.m, max(2, min(table.m, 5)))
    rounding = validate(candidates, table, splits, choice) if candidates else 0
    if not choice.validation:
        raise Refusal("No degree can be validated. " + choice.skipped[min(wanted)])
    tie = min(choice.validation.values()) + rounding
    choice.degree = min(M for M, error in choice.validation.items() if error <= tie)
    return choice
