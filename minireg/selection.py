"""11. Choosing the degree: judge each one on rows that it was not fitted to.

A split is a pair of lists of row numbers, counted from 0: (training rows, validation rows).
"""

from ._checks import amount, read_data, whole
from ._design import Design
from ._equation import decimal
from ._portable import Data, Iterable, Iterator, Number, Rows, Sequence, Vector
from ._problem import Problem
from ._refusals import allowed_error, check_squares
from .cost import mse
from .features import Fourier
from .matrix import combine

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
        raise ValueError(f"Holding out {share} of {m} rows leaves none to fit. Hold out less.")
    order = shuffled(m, seed)
    return [(sorted(order[held:]), sorted(order[:held]))]


def k_fold(m: int, k: int = 5, seed: int = 0) -> Iterator[tuple[list[int], list[int]]]:
    """k splits that between them validate on every row once."""
    if whole(k, "The number of folds", 2) > m:
        raise ValueError(f"{k} folds need {k} rows, but there are {m}. Use fewer folds.")
    fold = [place % k for place in shuffled(m, seed)]
    for f in range(k):
        yield [i for i in range(m) if fold[i] != f], [i for i in range(m) if fold[i] == f]


def leave_one_out(m: int) -> Iterator[tuple[list[int], list[int]]]:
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
            lines.append(f"{M:>6}" + errors + "  <- chosen" * (self.degree == M))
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
    """(26)  Each degree's squared errors, pooled over the splits (five folds by default).

    The other options are those of `fit`. Fit the chosen degree to all the rows afterwards.

    >>> choose_degree(range(8), [x * x for x in range(8)]).degree
    2
    """
    if not (features is None or isinstance(features, Fourier)):
        raise ValueError("A feature map of your own has no degree to choose. Use fit.")
    if isinstance(degrees, int):
        raise ValueError(f"degrees lists those to try: write range({degrees + 1}).")
    wanted = [whole(M, "A degree") for M, _ in zip(degrees, range(MAX_DEGREES + 1))]
    if not 0 < len(wanted) <= MAX_DEGREES:
        raise ValueError(f"Give between 1 and {MAX_DEGREES} degrees to try.")
    inputs, y, names = read_data(X, y, names, sines=features is not None)
    m, ridge = len(y), amount(ridge, "ridge", type(y[0]), zero=True)
    allowed = allowed_error(min(y), max(y))
    check_squares(allowed)

    choice, counts = Choice(), [0, 0]
    totals: dict[int, list[Number]] = {M: [0, 0] for M in wanted}
    for split in k_fold(m, max(2, min(m, 5))) if splits is None else splits:
        if not all(len(rows) and min(rows) >= 0 and max(rows) < m for rows in split):
            raise ValueError(f"Each half of a split needs row numbers, from 0 to {m - 1}.")
        training, validation = [[[c[i] for i in rows] for c in inputs + [y]] for rows in split]
        bounds = [(min(column), max(column)) for column in training[:-1]]  # never the held rows'
        designs = {}
        for M in totals:
            try:
                rows = len(split[0])
                designs[M] = Design(
                    bounds, names, M, features, intercept, scale, indicators, rows, ridge == 0
                )
            except ValueError as refusal:
                choice.skipped[M] = str(refusal)
        errors = _errors(designs, training, validation, ridge, choice.skipped)
        totals = {M: [a + b for a, b in zip(totals[M], errors[M])] for M in errors}
        counts = [count + len(rows) for count, rows in zip(counts, split)]
    if not counts[0]:
        raise ValueError("splits is empty. k_fold's splits can be used only once: make new ones.")
    if not totals:
        raise ValueError("No degree can be validated. " + choice.skipped[min(wanted)])

    for M, (seen, unseen) in totals.items():
        choice.training[M], choice.validation[M] = seen / counts[0], unseen / counts[1]
    rounding = allowed / 1000  # what a perfect fit may still miss by, in floats
    tie = min(choice.validation.values()) + rounding * rounding
    choice.degree = min(M for M in totals if choice.validation[M] <= tie)
    return choice


def _errors(
    designs: dict[int, Design],
    training: Rows,
    validation: Rows,
    ridge: Number,
    skipped: dict[int, str],
) -> dict[int, list[Number]]:
    """Each degree's SSE on the two halves of one split, whose last column is y.

    The highest degree's columns include everyone else's, so they are built and summed once.
    """
    errors: dict[int, list[Number]] = {}
    if designs:
        top = designs[max(designs)]
        problem = Problem(top, training[:-1], training[-1], ridge)
        halves: list[tuple[Rows, Vector]] = [
            (problem.columns, training[-1]),
            (top.columns(validation[:-1]), validation[-1]),
        ]
    for M, design in designs.items():
        keep = [top.monomials.index(term) for term in design.monomials]
        keep += range(len(top.monomials), len(top.terms))
        try:
            b = problem.optimum(design, keep)
        except ValueError as refusal:
            skipped[M] = str(refusal)
            continue
        errors[M] = [len(y) * mse(y, combine([X[j] for j in keep], b)) for X, y in halves]
    return errors
