"""`minireg explain`: take the points from a table or from the options, and print the working."""

import re
from argparse import Namespace
from fractions import Fraction
from typing import Any

from ..._portable import Rows, Vector
from .._study.document import Document
from .._tables.cells import exactly, tidy
from .._tables.dataset import Dataset
from .._terminal import working
from ..explain import explain
from .choosing import Validator
from .options import level, model_options, wants_validation

PASSED_ON = "solver alpha steps z_scores scale_terms design cost stats markdown"


def run(options: Namespace) -> None:
    if (options.start, options.alpha, options.steps) != (None, None, None):
        options.solver = "gd"
    keywords, options.exact = model_options(options), True
    if bool(options.file) == bool(options.x or options.y) or bool(options.x) != bool(options.y):
        raise ValueError("Give either a table with --target, or points, as in --x 1 2 3 --y 2 4 6.")
    preface = Document(options.markdown)
    with working("Working") as stage:
        X, y, groups = (
            _from_table(options, keywords) if options.file else _points(options, keywords)
        )
        degree, ridge = options.degree, options.ridge
        if wants_validation(options):
            if options.design or options.scale_terms or "sum" in options.cost:
                raise ValueError("Validation takes the model as fit builds it. Run it on its own.")
            validator = Validator(options, X, list(map(float, y)), keywords, stage, groups)
            validator.keywords = {**keywords, "scale": not ridge}  # ridge as it is on paper
            choice = validator.choose()
            preface.heading(f"The {choice.of}, by {validator.name}")
            preface.code(str(choice))
            degree, ridge = choice.degree, choice.ridge
        for name in ("start", "at"):
            words = getattr(options, name)
            keywords[name] = words and _typed(words, f"--{name}")
        for name in PASSED_ON.split():
            keywords[name] = getattr(options, name)
        text = explain(X, y, degree, ridge=ridge, level=level(options), **keywords)
    print(*preface.blocks, text, sep="\n\n", end="")


def _from_table(options: Namespace, keywords: dict[str, Any]) -> tuple[Rows, Vector, Any]:
    options.weights, options.sigma = (w and " ".join(w) for w in (options.weights, options.sigma))
    data = Dataset(options)
    keywords.update(names=data.names, indicators=data.indicators, **data.weighting)
    return data.X, data.y, data.groups


def _points(options: Namespace, keywords: dict[str, Any]) -> tuple[Rows, Vector, None]:
    if options.group:
        raise ValueError("--group names a column. Give a table, or drop it.")
    y, inputs = _typed(options.y, "--y"), [_typed(words, "--x") for words in options.x]
    for column in inputs:
        if len(column) != len(y):
            raise ValueError(f"--x has {len(column)} values, --y {len(y)}. Give one each.")
    if options.weights:
        keywords["sample_weight"] = _typed(options.weights, "--weights")
    if options.sigma:
        keywords["sigma"] = _typed(options.sigma, "--sigma")
    return list(zip(*inputs)), y, None


def _typed(words: list[str], flag: str) -> list[Fraction]:
    """Numbers between spaces or commas. 1,5 2,5 might be two numbers or four, so it is refused."""
    text = tidy(" ".join(words)).strip("[]()")
    if re.search(r"\d,\d", text) and re.search(r"\d[ ;]+-?\d", text):
        raise ValueError(f"The commas in {flag} are ambiguous. Write decimals with a point: 1.5.")
    values = []
    for word in re.findall(r"[^\s,;]+", text):
        try:
            values.append(exactly(word))
        except OverflowError as fault:
            raise ValueError(f"{word[:20]} in {flag} {fault}") from None
        except (ValueError, ArithmeticError):
            raise ValueError(f"{word!r} in {flag} is not a number such as 1.5 or 3/2.") from None
    return values
