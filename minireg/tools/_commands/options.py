"""The model options of the command line, as arguments for the chapters."""

from argparse import Namespace
from collections.abc import Callable, Iterator
from typing import Any

from ..._portable import Rows, Vector
from ...features import Fourier, count_monomials
from ...selection import Choice, Folds, choose_degree, hold_out, k_fold

Split = tuple[list[int], list[int]]


def model_options(options: Namespace) -> dict[str, Any]:
    """The keywords that `fit` and `choose_degree` share."""
    if (options.fourier is None) != (options.period is None):
        raise ValueError("--fourier and --period go together, as in --fourier 2 --period 12.")
    if options.solver == "normal" and (options.alpha, options.steps) != (None, None):
        raise ValueError("--alpha and --steps belong to gradient descent. Add --solver gd.")
    validates = options.degree == "auto" or getattr(options, "html", None)
    if not validates and (options.folds, options.holdout, options.max_degree) != (None,) * 3:
        raise ValueError("--folds, --holdout and --max-degree belong to --degree auto. Add it.")
    for name in ("alpha", "ridge", "period"):
        if (getattr(options, name) or 0) < 0:
            raise ValueError(f"--{name} cannot be negative. Remove the minus sign.")
    waves = None if options.fourier is None else Fourier(options.fourier, float(options.period))
    return {"features": waves, "intercept": options.intercept, "ridge": options.ridge}


def splits(options: Namespace, m: int) -> tuple[Folds, int, str]:
    """The splits, their number, and their name."""
    if options.holdout is not None:
        share = float(options.holdout)
        [(_, held)] = hold_out(m, share, options.seed)
        return Folds(m, [held]), 1, f"a hold-out of {share:.0%}"
    k = {"loo": m, None: max(2, min(m, 5))}.get(options.folds, options.folds)
    return k_fold(m, k, options.seed), k, "leave-one-out" if k == m else f"{k} folds"


def validate(
    options: Namespace,
    X: Rows,
    y: Vector,
    keywords: dict[str, Any],
    stage: Callable[[str], None],
    also: int = 0,
) -> Choice:
    """Try every degree up to --max-degree, or up to `also` if that is higher."""
    D = len(X[0]) - len(keywords.get("indicators", ()))
    top = options.max_degree
    if top is None:
        top = max([2] + [M for M in range(10) if count_monomials(D, M) <= 100]) if D else 0
    parts, count, _ = splits(options, len(y))

    def watched(groups: Iterator[list[int]]) -> Iterator[list[int]]:
        for k, held in enumerate(groups, 1):
            stage(f"Validating on split {k} of {count}")
            yield held

    parts.held = watched(parts.held)
    first = int(not (options.intercept or options.fourier or len(X[0]) > D))
    return choose_degree(X, y, range(first, max(top, also) + 1), splits=parts, **keywords)
