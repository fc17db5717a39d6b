"""A rough guess at how long a fit will take, so that a long one can say so at its start."""

from argparse import Namespace

from ..._engine.design import MAX_TERMS
from ...features import count_monomials
from .._tables.dataset import Dataset
from .._terminal import note
from .options import fixed_degree, top_degree, wants_validation

# Seconds on an ordinary desktop: for one row of one sum, for each p³ of a solve, and for each p²
# of a step of descent.
SUM, SOLVE, STEP = 1.2e-7, 2e-7, 5e-8
LONG = 60


def notice_effort(options: Namespace, data: Dataset) -> None:
    m, flags = len(data.y), len(data.indicators)
    D = len(data.names) - flags
    if options.degree == "auto":
        degree = min(top_degree(options, D), MAX_TERMS)
    else:
        degree = fixed_degree(options)
    powers, alone = count_monomials(D, degree), flags + 2 * (options.fourier or 0)
    p = powers + alone
    if p > MAX_TERMS and options.degree != "auto":
        return  # it will be refused at once
    p = min(p, MAX_TERMS)
    sums = min(count_monomials(D, 2 * degree) + alone * p, p * p) + p
    solves = 3 if options.stats else 1
    if wants_validation(options):
        folds = {"loo": m, None: 1 if options.holdout else 5}.get(options.folds, options.folds)
        solves += (
            min(folds, m)
            * (12 if options.ridge == "auto" else 1)
            * (3 if options.degree == "auto" else 1)
        )
        m *= 5
    seconds = (
        m * sums * SUM + solves * (p**3 * SOLVE + sums * 1e-5) + (options.steps or 0) * p * p * STEP
    )
    if seconds > LONG:
        note(
            f"With {p} terms on {len(data.y):,} rows, this may take minutes (roughly "
            f"{seconds / 60:.0f}). Fewer terms, rows or folds are faster."
        )
