"""A model as the source of a stand-alone function, in Python or C."""

import json
import math
from collections.abc import Iterator

from .._portable import Term
from ..model import Model
from ..notation import holds_in
from ..wide import ratio

NESTING = 40  # brackets within brackets: C99 promises 63, and Python takes 200


def export(model: Model, language: str = "python", target: str = "y") -> str:
    """The source of `predict(x1, x2, ...)`. `language` is "python" or "c"."""
    if language not in ("python", "c"):
        raise ValueError(f"language must be 'python' or 'c', not {language!r}.")
    if model.design.custom:
        raise ValueError("Only polynomial and Fourier terms can be exported, not your own map.")
    inputs = [f"x{j}" for j in range(1, len(model.design.names) + 1)]
    statements = list(_statements(model, language))
    comments = list(_comments(model, target))
    if language == "python":
        head = ["from math import cos, sin", "", ""] * bool(model.design.fourier)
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
    for j, (name, (low, high)) in enumerate(zip(model.design.names, model.bounds), 1):
        yield f"x{j} is {json.dumps(name)}, fitted from {float(low):.15g} to {float(high):.15g}."
    if not model.converged:
        yield f"Descent had not converged after its {model.steps} steps."


def _check(model: Model, language: str) -> None:
    """Python's ints keep every digit of the inputs, but C is given doubles."""
    if (language == "c" or model.kind is not float) and not holds_in(model, 2**-52):
        raise ValueError(
            "This model needs more digits than a double has. "
            "Use scaling or a lower degree, or subtract a constant from the inputs."
        )


def _statements(model: Model, language: str) -> Iterator[str]:
    """Assignments that leave the prediction in y."""
    _check(model, language)
    design, D = model.design, len(model.design.names)
    terms = [term for term in design.monomials if max(term, default=0) < D]
    b = list(map(float, model.weights))
    for j in sorted({j for term in terms for j in term}):
        centre, spread = model.scaler.centres[j], float(model.scaler.spreads[j])
        if not (language == "python" and isinstance(centre, int)):
            centre = float(centre)
        yield f"u{j + 1} = (x{j + 1} {'+' if centre < 0 else '-'} {abs(centre)!r}) / {spread!r}"

    # Horner's rule, inside out: a term's bracket is its weight, plus u times each longer term's.
    brackets: dict[Term, list[str]] = {(): ["0.0"]}
    brackets.update({term: [repr(weight)] for term, weight in zip(terms, b)})
    for k, term in reversed(list(enumerate(terms))):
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
        x, period, waves = f"x{design.powered[0] + 1}", design.fourier.period, b[len(terms) :]
        if language == "python":  # in whole numbers, if x is one
            n, d = ratio(period)
            turn = f"{x} * {d} % {n} / {n}" if d > 1 else f"{x} % {n} / {n}"
        else:
            turn = f"fmod({x}, {float(period)!r}) / {float(period)!r}"
        yield f"angle = {math.tau!r} * ({turn})"
        for k, (sine, cosine) in enumerate(zip(waves[::2], waves[1::2]), 1):
            yield f"y += {sine!r} * sin({k} * angle) + {cosine!r} * cos({k} * angle)"
