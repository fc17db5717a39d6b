"""A model as the source of a stand-alone function, in Python or C."""

import json
import math
import re
from collections.abc import Callable, Iterator, Sequence
from keyword import iskeyword
from pathlib import Path
from typing import Any

from ..engine import Model, holds_in
from ..features import Term
from ..rounding import Number

_Holds = Callable[[int], bool]  # whether floats of so many bits can work out the inputs
NESTING = 40  # brackets within brackets: C99 promises 63, and Python takes 200
DOUBLE, SINGLE = 2**-52, 2**-23  # the gap after 1
TAKEN = "sin cos log log10 sqrt exp pow int double ValueError"  # by the exported source
NEEDS_64_BITS = [
    "#include <float.h>",
    "#if DBL_MANT_DIG < 53",
    '#error "This model needs a 64-bit double, and double is shorter here. Centre the inputs."',
    "#endif",
]
NEEDS_64_BITS_IN_PYTHON = [
    "if 1 + 0.5**52 == 1:",
    '    raise ValueError("This model needs 64-bit floats. Centre the data, or lower the degree.")',
]
OUT_OF_NUMPY = [
    'if hasattr({x}, "astype"):',
    "    {x} = {x}.astype(float) if {x}.ndim else {x}.item()",
]


def export(
    model: Model,
    language: str = "python",
    target: str = "y",
    name: str = "predict",
    computed: tuple[Sequence[str], Sequence[str]] | None = None,
) -> str:
    """The source of `name(x1, x2, ...)`. `language` is "python", "c" or "c-float".

    Where the model's inputs are worked out from other columns, `computed` has those columns'
    names, and an expression in x1, x2, ... for each input. Their own rounding is not judged.
    """
    return source_of(model, language, target, name, computed, {}, lambda bits: True)


def source_of(
    model: Model, language: str, target: str, name: str, computed: Any, units: Any, holds: _Holds
) -> str:
    """`units` says how each column of dates became numbers."""
    if language not in ("python", "c", "c-float"):
        raise ValueError(f"language must be 'python', 'c' or 'c-float', not {language!r}.")
    if model.design.custom:
        raise ValueError("Only polynomial and Fourier terms can be exported, not your own map.")
    if not (name.isascii() and name.isidentifier()) or iskeyword(name) or name in TAKEN.split():
        raise ValueError(f"{name!r} cannot name a function. Use a name such as to_celsius.")
    if language != "python" and _belongs_to_c(name):
        raise ValueError(f"C's headers or compilers own the name {name}. Try my_{name.lower()}.")
    single = _fits_single(model, whole_first=language == "python") and holds(24)
    _check(model, language, single, holds(53))
    columns = computed[0] if computed else model.design.names
    inputs = [f"x{j}" for j in range(1, len(columns) + 1)]
    values = computed[1] if computed else inputs
    comments = list(_comments(model, target, columns, values))
    comments += [f"{json.dumps(column)} is in {json.dumps(units[column])}." for column in units]
    statements = list(_statements(model, language, values))
    functions = sorted(set(re.findall(r"(\w+)\(", " ".join(statements))) - {"int"})
    if language == "python":
        head = [f"from math import {', '.join(functions)}", "", ""] if functions else []
        head += ["# Exported by minireg.", f"def {name}({', '.join(inputs)}):"]
        guard = [] if single else NEEDS_64_BITS_IN_PYTHON
        is_in_ints = any(" % " in line for line in statements) or list(values) != inputs
        if is_in_ints:  # numpy's own would wrap round
            guard = guard + [line.format(x=x) for x in inputs for line in OUT_OF_NUMPY]
        body = [f"# {line}" for line in comments] + guard + statements + ["return y"]
        return "\n".join(head + ["    " + line for line in body]) + "\n"

    kind = "float" if language == "c-float" else "double"
    head = ["#include <math.h>"] if functions else []
    if not single:
        head += NEEDS_64_BITS
    if head:
        head.append("")
    parameters = ", ".join(f"{kind} {x}" for x in inputs)
    head += ["// Exported by minireg.", f"{kind} {name}({parameters}) {{"]
    body = [f"// {line}" for line in comments]
    for line in statements:
        if kind == "float":  # or C would work in doubles after all
            line = re.sub(r"\b(\d+\.\d+(e[+-]\d+)?|\d+e[+-]\d+|\w+(?=\())(?!\w)", r"\1f", line)
        body.append(f"{kind} {line};" if " = " in line else line + ";")
    return "\n".join(head + ["    " + line for line in [*body, "return y;"]]) + "\n}\n"


def _belongs_to_c(name: str) -> bool:
    """Compilers call their own y1, whatever the source says, and headers make NAN a number."""
    listed = (Path(__file__).with_name("data") / "c_names.txt").read_text("ascii").split()
    stem = re.sub(r"([fl]|[fd](16|32|64|128)x?)(_r)?$", "", name)  # as in sinf and sinf64
    reserved = re.match(r"_|(FLT|L?DBL|DEC|FP|M|MATH|HUGE|SNAN)[0-9X]*_", name)
    return bool(reserved) or name in listed or stem + "*" in listed


def _fits_single(model: Model, whole_first: bool = False) -> bool:
    numbers = [*model.weights, *model.scaler.spreads, *model.scaler.centres]
    in_range = all(1e-37 < abs(v) < 1e37 for v in numbers if v)
    frame = zip(model.scaler.centres, model.scaler.spreads)
    takes_timestamps = any(abs(centre) > max(2**24, 16 * spread) for centre, spread in frame)
    loses_digits = takes_timestamps and not whole_first
    return in_range and not loses_digits and holds_in(model.solution, SINGLE, whole_first)


def _comments(
    model: Model, target: str, columns: Sequence[str], values: Sequence[str]
) -> Iterator[str]:
    """Names go nowhere else. As JSON strings they hold no line break, and end in a quote."""
    yield f"Returns {json.dumps(target)}."
    for j, name in enumerate(columns, 1):
        if f"x{j}" not in values:
            yield f"x{j} is {json.dumps(name)}."
    for value, name, (low, high) in zip(values, model.design.names, model.bounds):
        yield f"{value} is {json.dumps(name)}, fitted from {float(low):.15g} to {float(high):.15g}."
    if not model.converged:
        yield f"Descent had not converged after its {model.steps} steps."


def _check(model: Model, language: str, single: bool, double: bool) -> None:
    """Python's ints keep every digit of the inputs, but C is given doubles."""
    keeps_digits = language == "python" and not model.solution.system.exact
    if not (double and (keeps_digits or holds_in(model.solution, DOUBLE))):
        raise ValueError(
            "This model needs more digits than a double has. "
            "Use scaling or a lower degree, or subtract a constant from the inputs."
        )
    if language == "c-float" and not single:
        raise ValueError(
            "This model needs more digits or range than a float has. Subtract a constant from "
            "the inputs or change their units, or export it as c for a chip with 64-bit doubles."
        )


def _less(number: float) -> str:
    return f" {'+' if number < 0 else '-'} {abs(number)!r}" if number else ""


def _centred(x: str, centre: Number, language: str) -> str:
    """x less the centre. Its whole part comes off first, since a short float would drop digits."""
    whole, fraction = int(centre), _less(float(centre - int(centre)))
    if language != "python" or abs(whole) <= 2**20:  # a board's floats would round a larger one
        return x + _less(float(whole)) + fraction
    return f"int({x} // 1){_less(whole)} + {x} % 1{fraction}"


def _statements(model: Model, language: str, values: Sequence[str]) -> Iterator[str]:
    """Assignments that leave the prediction in y."""
    design, D = model.design, len(model.design.names)
    terms = [term for term in design.monomials if max(term, default=0) < D]
    b = list(map(float, model.weights))
    if language == "python":  # so that whole inputs stay whole
        values = [re.sub(r"(?<=\d)\.0\b", "", value) for value in values]
    for j in sorted({j for term in terms for j in term}):
        centre, spread = model.scaler.centres[j], float(model.scaler.spreads[j])
        yield f"u{j + 1} = ({_centred(values[j], centre, language)}) / {spread!r}"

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
        x, period, waves = values[design.powered[0]], design.fourier.period, b[len(terms) :]
        if language == "python":  # in whole numbers, if x is one
            n, d = period.as_integer_ratio()
            turn = f"{x} * {d} % {n} / {n}" if d > 1 else f"{x} % {n} / {n}"
        else:
            turn = f"fmod({x}, {float(period)!r}) / {float(period)!r}"
        yield f"angle = {math.tau!r} * ({turn})"
        for k, (sine, cosine) in enumerate(zip(waves[::2], waves[1::2]), 1):
            yield f"y += {sine!r} * sin({k} * angle) + {cosine!r} * cos({k} * angle)"
