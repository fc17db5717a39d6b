"""The options that commands share: checked, and turned into arguments for the engine."""

from argparse import Namespace
from typing import Any

from ..features import Fourier, count_monomials


def model_options(options: Namespace) -> dict[str, Any]:
    """The keywords that `fit` and `choose_degree` share, but for ridge."""
    if (options.fourier is None) != (options.period is None):
        raise ValueError("--fourier and --period go together, as in --fourier 2 --period 12.")
    if options.solver == "normal" and (options.alpha, options.steps) != (None, None):
        raise ValueError("--alpha and --steps belong to gradient descent. Add --solver gd.")
    has_page = getattr(options, "html", None)
    if options.max_degree is not None and options.degree != "auto" and not has_page:
        raise ValueError("--max-degree belongs to --degree auto. Add it.")
    if options.level is not None and not options.stats:
        raise ValueError("--level sets the intervals of --stats. Add it.")
    for name in ("alpha", "ridge", "period"):
        value = getattr(options, name)
        if value not in (None, "auto") and value < 0:
            raise ValueError(f"--{name} cannot be negative. Remove the minus sign.")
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
    return max([2] + [M for M in range(10) if count_monomials(D, M) <= 100]) if D else 0


def level(options: Namespace) -> float:
    return 0.95 if options.level is None else float(options.level)
