"""A model as the source of a stand-alone function, in Python or C."""

import json
import math
import re
from collections.abc import Callable, Iterator, Sequence
from keyword import iskeyword
from pathlib import Path
from typing import Any

from ..engine import Model
from ..features import Term
from ..rounding import Number

_Holds = Callable[[int], bool]  # whether floats of so many bits can work out the inputs
NESTING = 40  # brackets within brackets: C99 promises 63, and Python takes 200
DOUBLE, SINGLE = 2**-52, 2**-23  # the gap after 1
# The names that the exported source uses.
TAKEN = "sin cos log log10 sqrt exp pow int double int64_t hasattr asarray vectorize ValueError"
TAKEN += " object"
VARIABLE = r"y|angle|[xuh]\d+"  # those inside the function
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
OUT_OF_NUMPY = [  # whose ints would wrap round
    'if hasattr({x}, "astype"):',
    "    {x} = {x}.astype(float) if {x}.ndim else {x}.item()",
]
ONE_AT_A_TIME = [
    "if {any_from_numpy}:  # one at a time, as Python's own numbers",
    "    from numpy import asarray, vectorize",
    '    return vectorize({name}, "d")({inputs})[()]',
]
LARGE = 2**20  # a board's floats would round a larger whole number
LARGEST_INTEGER = 2**62  # so that an int64_t can hold the difference of two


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
    _check_request(model, language, name)
    columns = computed[0] if computed else model.design.names
    inputs = [f"x{j}" for j in range(1, len(columns) + 1)]
    values = computed[1] if computed else inputs
    as_ints = _taken_as_ints(model, language, values)
    single = _fits_single(model, as_ints) and holds(24)
    _check_digits(model, language, single, holds(53))
    comments = list(_comments(model, target, columns, values))
    comments += [f"{json.dumps(column)} is in {json.dumps(units[column])}." for column in units]
    statements = list(_statements(model, language, values, as_ints))
    if language == "python":
        guard = [] if single else NEEDS_64_BITS_IN_PYTHON
        guard = guard + _for_numpy(name, inputs, values, statements)
        return _in_python(name, inputs, [f"# {line}" for line in comments] + guard, statements)
    kind = "float" if language == "c-float" else "double"
    integers = [values[j] for j in as_ints]
    parameters = [f"{'int64_t' if x in integers else kind} {x}" for x in inputs]
    head = ["#include <math.h>"] if _functions(statements) else []
    head += ["#include <stdint.h>"] if integers else []
    head += [] if single else NEEDS_64_BITS
    return _in_c(f"{kind} {name}({', '.join(parameters)})", kind, head, comments, statements)


def _check_request(model: Model, language: str, name: str) -> None:
    if language not in ("python", "c", "c-float"):
        raise ValueError(f"language must be 'python', 'c' or 'c-float', not {language!r}.")
    if model.design.custom:
        raise ValueError("Only polynomial and Fourier terms can be exported, not your own map.")
    if not (name.isascii() and name.isidentifier()) or iskeyword(name) or name in TAKEN.split():
        raise ValueError(f"{name!r} cannot name a function. Use a name such as to_celsius.")
    if language != "python" and _belongs_to_c(name):
        raise ValueError(f"C's headers or compilers own the name {name}. Try my_{name.lower()}.")


def _functions(statements: list[str]) -> list[str]:
    """Those of the math library that these call."""
    return sorted(set(re.findall(r"(\w+)\(", " ".join(statements))) - {"int"})


def _for_numpy(name: str, inputs: list[str], values: Sequence[str], lines: list[str]) -> list[str]:
    """The lines that let a Python function take arrays. Plain arithmetic needs none."""
    if any(re.search(r"\w\(", line) for line in lines):  # int and sin take only one number
        test = " or ".join(f'hasattr({x}, "astype")' for x in inputs)
        objects = ", ".join(f"asarray({x}).astype(object)" for x in inputs)
        is_shadowed = re.fullmatch(VARIABLE, name)
        itself = f'globals()["{name}"]' if is_shadowed else name
        words = {"any_from_numpy": test, "name": itself, "inputs": objects}
        return [line.format(**words) for line in ONE_AT_A_TIME]
    if list(values) != inputs:
        return [line.format(x=x) for x in inputs for line in OUT_OF_NUMPY]
    return []


def _in_python(name: str, inputs: list[str], opening: list[str], statements: list[str]) -> str:
    functions = _functions(statements)
    head = [f"from math import {', '.join(functions)}", "", ""] if functions else []
    head += ["# Exported by minireg.", f"def {name}({', '.join(inputs)}):"]
    return "\n".join(head + ["    " + line for line in [*opening, *statements, "return y"]]) + "\n"


def _in_c(
    signature: str, kind: str, head: list[str], comments: list[str], statements: list[str]
) -> str:
    lines = [*head, ""] if head else []
    lines += ["// Exported by minireg.", signature + " {"]
    body = [f"// {line}" for line in comments]
    for line in statements:
        if kind == "float":  # or C would work in doubles after all
            line = re.sub(r"\b(\d+\.\d+(e[+-]\d+)?|\d+e[+-]\d+|\w+(?=\())(?!\w)", r"\1f", line)
        body.append(f"{kind} {line};" if " = " in line else line + ";")
    return "\n".join(lines + ["    " + line for line in [*body, "return y;"]]) + "\n}\n"


def _belongs_to_c(name: str) -> bool:
    """Compilers call their own y1, whatever the source says, and headers make NAN a number."""
    listed = (Path(__file__).with_name("data") / "c_names.txt").read_text("ascii").split()
    stem = re.sub(r"([fl]|[fd](16|32|64|128)x?)(_r)?$", "", name)  # as in sinf and sinf64
    reserved = re.match(r"_|(FLT|L?DBL|DEC|FP|M|MATH|HUGE|SNAN)[0-9X]*_", name)
    return bool(reserved) or name in listed or stem + "*" in listed


def _taken_as_ints(model: Model, language: str, values: Sequence[str]) -> list[int]:
    """The inputs whose centre comes off before they become floats.

    Python can do that for any. In c-float it is for large whole columns, if floats would not do.
    """
    if language == "python":
        return list(range(len(values)))
    fourier = model.design.fourier
    if language == "c" or _fits_single(model, []) or (fourier and fourier.period % 1):
        return []
    plain = [j for j, value in enumerate(values) if value.isidentifier()]
    in_formulas = " ".join(value for value in values if not value.isidentifier())
    plain = [j for j in plain if not re.search(rf"\b{values[j]}\b", in_formulas)]
    sizes = [max(abs(low), abs(high)) for low, high in model.bounds]
    return [j for j in plain if model.are_whole[j] and LARGE < sizes[j] < LARGEST_INTEGER]


def _fits_single(model: Model, as_ints: list[int]) -> bool:
    numbers = [*model.weights, *model.scaler.spreads, *model.scaler.centres]
    in_range = all(1e-37 < abs(v) < 1e37 for v in numbers if v)
    frame = enumerate(zip(model.scaler.centres, model.scaler.spreads))
    timestamps = {j for j, (centre, spread) in frame if abs(centre) > max(2**24, 16 * spread)}
    return in_range and timestamps <= set(as_ints) and model.formulas.holds_in(SINGLE, as_ints)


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


def _check_digits(model: Model, language: str, single: bool, double: bool) -> None:
    """Python's ints keep every digit of the inputs, but C is given doubles."""
    keeps_digits = language == "python" and not model.exact
    if not (double and (keeps_digits or model.formulas.holds_in(DOUBLE))):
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


def _centred(x: str, centre: Number, language: str, is_int: bool) -> str:
    """x less the centre. Its whole part comes off first, since a short float would drop digits."""
    whole, fraction = int(centre), _less(float(centre - int(centre)))
    if is_int and language == "c-float":
        return f"(float) ({x}{_less(whole)}){fraction}"
    if is_int and abs(whole) > LARGE:
        return f"int({x} // 1){_less(whole)} + {x} % 1{fraction}"
    return x + _less(float(whole)) + fraction


def _statements(
    model: Model, language: str, values: Sequence[str], as_ints: list[int]
) -> Iterator[str]:
    """Assignments that leave the prediction in y."""
    design, D = model.design, len(model.design.names)
    terms = [term for term in design.monomials if max(term, default=0) < D]
    b = list(map(float, model.weights))
    if language == "python":  # so that whole inputs stay whole
        values = [re.sub(r"(?<=\d)\.0\b", "", value) for value in values]
    for j in sorted({j for term in terms for j in term}):
        centre, spread = model.scaler.centres[j], float(model.scaler.spreads[j])
        yield f"u{j + 1} = ({_centred(values[j], centre, language, j in as_ints)}) / {spread!r}"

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
        turn = _part_of_a_turn(x, period, language, design.powered[0] in as_ints)
        yield f"angle = {math.tau!r} * ({turn})"
        for k, (sine, cosine) in enumerate(zip(waves[::2], waves[1::2]), 1):
            yield f"y += {sine!r} * sin({k} * angle) + {cosine!r} * cos({k} * angle)"


def _part_of_a_turn(x: str, period: float, language: str, is_int: bool) -> str:
    """x/period less its whole turns, which come off in whole numbers if x is one."""
    if not is_int:
        return f"fmod({x}, {float(period)!r}) / {float(period)!r}"
    if language == "c-float":
        return f"(float) ({x} % {period}) / {float(period)!r}"
    n, d = period.as_integer_ratio()
    return f"{x} * {d} % {n} / {n}" if d > 1 else f"{x} % {n} / {n}"
