"""A model as the source of a stand-alone function, in Python or C."""

import json
import math
from collections.abc import Iterator

from .._checks import convert
from .._design import CustomDesign
from .._equation import fits_doubles
from .._portable import Fraction, Term
from ..model import Model

NESTING = 40  # brackets within brackets: C99 promises 63, and Python takes 200


def export(model: Model, language: str = "python", target: str = "y") -> str:
    """The source of `predict(x1, x2, ...)`. `language` is "python" or "c"."""
    if language not in ("python", "c"):
        raise ValueError(f"language must be 'python' or 'c', not {language!r}.")
    if isinstance(model.design, CustomDesign):
        raise ValueError("Only polynomial and Fourier terms can be exported, not your own map.")
    inputs = [f"x{j}" for j in range(1, len(model.design.names) + 1)]
    statements = list(_statements(model))
    comments = list(_comments(model, target))
    if language == "python":
        head = ["from math import cos, fmod, sin", "", ""] * bool(model.design.fourier)
        head += ["# Exported by minireg.", f"def predict({', '.join(inputs)}):"]
        body = [f"# {line}" for line in comments] + statements + ["return y"]
    else:
        head = ["#include <math.h>", ""] * bool(model.design.fourier)
        head += ["// Exported by minireg.", f"double predict(double {', double '.join(inputs)}) {{"]
        body = [f"// {line}" for line in comments]
        body += ["double " * (" = " in line) + line + ";" for line in statements] + ["return y;"]
    return "\n".join(head + ["    " + line for line in body] + ["}"] * (language == "c")) + "\n"


def _comments(model: Model, target: str) -> Iterator[str]:
    """Names go nowhere else. As JSON strings they hold no line break, and end in a quote."""
    yield f"Returns {json.dumps(target)}."
    for j, (name, (low, high)) in enumerate(zip(model.design.names, model.design.bounds), 1):
        yield f"x{j} is {json.dumps(name)}, fitted from {float(low):.15g} to {float(high):.15g}."
    if not model.converged:
        yield f"Descent had not converged after its {model.steps} steps."


def _weights(model: Model) -> list[float]:
    """As doubles, provided that those can hold the model."""
    if model.design.kind is Fraction and not fits_doubles(
        model.design, model.weights, model.allowed
    ):
        raise ValueError(
            "This exact model needs more digits than a double has. "
            "Use scaling or a lower degree, or subtract a constant from the inputs."
        )
    return convert(model.weights, "A weight", float)


def _statements(model: Model) -> Iterator[str]:
    """Assignments that read the same in both languages, and leave the prediction in y."""
    design, b = model.design, _weights(model)
    for j in sorted({j for term in design.monomials for j in term}):
        centre, spread = float(design.scaler.centres[j]), float(design.scaler.spreads[j])
        yield f"u{j + 1} = (x{j + 1} {'+' if centre < 0 else '-'} {abs(centre)!r}) / {spread!r}"

    # Horner's rule, inside out: a term's bracket is its weight, plus u times each longer term's.
    brackets: dict[Term, list[str]] = {(): ["0.0"]}
    brackets.update({term: [repr(weight)] for term, weight in zip(design.monomials, b)})
    for k, term in reversed(list(enumerate(design.monomials))):
        if term:
            inner = " + ".join(brackets[term])
            if len(term) % NESTING == 0:
                yield f"h{k} = {inner}"
                inner = f"h{k}"
            inner = f"({inner})" if " " in inner else inner
            brackets[term[:-1]].insert(1, f"u{term[-1] + 1} * {inner}")
    yield f"y = {brackets[()][0]}"
    yield from (f"y += {part}" for part in brackets[()][1:])

    if design.fourier:
        x, period, waves = design.powered[0] + 1, design.fourier.period, b[len(design.monomials) :]
        yield f"angle = {math.tau!r} * (fmod(x{x}, {period!r}) / {period!r})"
        for k, (sine, cosine) in enumerate(zip(waves[::2], waves[1::2]), 1):
            yield f"y += {sine!r} * sin({k} * angle) + {cosine!r} * cos({k} * angle)"
