"""`minireg explain`: take the points from a table or from the options, and print the working."""

import re
from argparse import Namespace
from fractions import Fraction

from ..._portable import Rows
from .._study.document import Document
from .._tables.cells import exactly, tidy
from .._tables.dataset import Dataset
from .._terminal import working
from ..explain import explain
from .choosing import Validator
from .options import model_options, wants_validation


def run(options: Namespace) -> None:
    keywords, options.exact = model_options(options), True
    if bool(options.file) == bool(options.x or options.y) or bool(options.x) != bool(options.y):
        raise ValueError("Give either a table with --target, or points, as in --x 1 2 3 --y 2 4 6.")
    preface = Document(options.markdown)
    with working("Working") as stage:
        if options.file:
            data = Dataset(options)
            X: Rows = data.X
            y = data.y
            keywords.update(names=data.names, indicators=data.indicators)
        else:
            y, inputs = _typed(options.y, "--y"), [_typed(words, "--x") for words in options.x]
            for column in inputs:
                if len(column) != len(y):
                    raise ValueError(f"--x has {len(column)} values, --y {len(y)}. Give one each.")
            X = list(zip(*inputs))
        degree, keywords_ridge = options.degree, options.ridge
        if wants_validation(options):
            validator = Validator(options, X, list(map(float, y)), keywords, stage)
            choice = validator.choose()
            preface.heading(f"The {choice.of}, by {validator.name}")
            preface.code(str(choice))
            degree, keywords_ridge = choice.degree, choice.ridge
        keywords["ridge"] = keywords_ridge
        for name in ("solver", "alpha", "steps", "z_scores", "markdown"):
            keywords[name] = getattr(options, name)
        text = explain(X, y, degree, **keywords)
    print(*preface.blocks, text, sep="\n\n", end="")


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
