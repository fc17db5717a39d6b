"""The options that commands share, turned into arguments for the engine."""

from argparse import Namespace
from typing import Any

from ..features import Fourier, count_monomials

USUAL_TOP = 9  # the highest degree that is tried unasked, as in the walkthrough
QUICK_TERMS = 100  # more would make the search slow


def model_options(options: Namespace) -> dict[str, Any]:
    """The keywords that `fit` and `choose_degree` share, but for ridge."""
    waves = None
    if options.fourier is not None:
        period = options.period if options.period % 1 == 0 else float(options.period)
        waves = Fourier(options.fourier, period)
    return {"features": waves, "intercept": options.intercept}


def wants_validation(options: Namespace) -> bool:
    asked = (options.folds, options.holdout, options.group) != (None, None, None)
    return asked or "auto" in (options.degree, options.ridge)


def fixed_degree(options: Namespace) -> int:
    """--degree where it is not auto, or else the default of `fit`."""
    usual = 0 if options.fourier else 1
    return usual if options.degree is None else int(options.degree)


def top_degree(options: Namespace, D: int) -> int:
    """The highest degree that validation tries, on D numeric inputs."""
    if options.max_degree is not None:
        return int(options.max_degree)
    if not D:
        return 0
    degrees = [M for M in range(USUAL_TOP + 1) if count_monomials(D, M) <= QUICK_TERMS]
    return max([2, *degrees])  # a curve is always tried


def level(options: Namespace) -> float:
    return 0.95 if options.level is None else float(options.level)
