"""A model as the source of a stand-alone function, in Python or C.

The code may run where floats have 32 bits, so much of this file asks whether those will do.
"""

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

_FormulasHold = Callable[[int], bool]  # whether floats of so many bits can work out the inputs
DOUBLE_BITS, SINGLE_BITS = 53, 24
SINGLE_LEAST, SINGLE_MOST = 1e-37, 1e37  # within the range of 32-bit floats, with room to spare
FAR_OFF = 16  # spreads. A centre that is further from 0 costs u over four of its bits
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
ONE_AT_A_TIME = [  # "d" asks for doubles, and [()] makes an array of no dimensions a number
    "if {any_from_numpy}:  # one at a time, as Python's own numbers",
    "    from numpy import asarray, vectorize",
    '    return vectorize({name}, "d")({inputs})[()]',
]
LARGE = 2**20  # the 30-bit floats of some microcontrollers would round a larger whole number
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
    model: Model,
    language: str,
    target: str,
    name: str,
    computed: Any,
    units: Any,
    formulas_hold: _FormulasHold,
) -> str:
    """`export`, for the command. `units` says how each column of dates became numbers."""
    _check_request(model, language, name)
    columns = computed[0] if computed else model.design.names
    inputs = [f"x{j}" for j in range(1, len(columns) + 1)]
    values = computed[1] if computed else inputs
    as_ints = _taken_as_ints(model, language, values)
    single = _fits_single(model, as_ints) and formulas_hold(SINGLE_BITS)
    _check_digits(model, language, single, formulas_hold(DOUBLE_BITS))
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
        if kind == "float":  # 1.5 becomes 1.5f, and sin becomes sinf, or C would work in doubles
            line = re.sub(r"\b(\d+\.\d+(e[+-]\d+)?|\d+e[+-]\d+|\w+(?=\())(?!\w)", r"\1f", line)
        body.append(f"{kind} {line};" if " = " in line else line + ";")
    return "\n".join(lines + ["    " + line for line in [*body, "return y;"]]) + "\n}\n"


def _belongs_to_c(name: str) -> bool:
    """Compilers call their own y1, whatever the source says, and headers make NAN a number."""
    # In that list, sin* stands for sin with any of the endings below.
    listed = (Path(__file__).with_name("data") / "c_names.txt").read_text("ascii").split()
    stem = re.sub(r"([fl]|[fd](16|32|64|128)x?)(_r)?$", "", name)  # as in sinf and sinf64
    reserved = re.match(r"_|(FLT|L?DBL|DEC|FP|M|MATH|HUGE|SNAN)[0-9X]*_", name)
    return bool(reserved) or name in listed or stem + "*" in listed


def _taken_as_ints(model: Model, language: str, values: Sequence[str]) -> list[int]:
    """The inputs that stay ints until their centre is taken off, and so lose no digits.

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
    """Whether 32-bit floats give the predictions, if these inputs are taken as ints."""
    centres, spreads = model.scaler.centres, model.scaler.spreads
    numbers = [*model.weights, *spreads, *centres]
    if not all(SINGLE_LEAST < abs(number) < SINGLE_MOST for number in numbers if number):
        return False
    for j, (centre, spread) in enumerate(zip(centres, spreads)):
        is_like_a_timestamp = abs(centre) > max(2**SINGLE_BITS, FAR_OFF * spread)
        if is_like_a_timestamp and j not in as_ints:
            return False
    return model.formulas.holds_in(SINGLE, as_ints)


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
    """Refuse a model that would lose its answer in the floats of this language."""
    # Python does just what `predict` does, unless that is in Fractions. C rounds its inputs first.
    is_like_predict = language == "python" and not model.exact
    if not (double and (is_like_predict or model.formulas.holds_in(DOUBLE))):
        raise ValueError(
            "This model needs more digits than a double has. "
            "Use scaling or a lower degree, or subtract a constant from the inputs."
        )
    if language == "c-float" and not single:
        raise ValueError(
            "This model needs more digits or range than a float has. Subtract a constant from "
            "the inputs or change their units, or export it as c for a chip with 64-bit doubles."
        )


def _minus(number: float) -> str:
    """The code that subtracts it, such as " - 3"."""
    return f" {'+' if number < 0 else '-'} {abs(number)!r}" if number else ""


def _centred(x: str, centre: Number, language: str, is_int: bool) -> str:
    """x less the centre. Its whole part comes off first, since a short float would drop digits."""
    whole, fraction = int(centre), _minus(float(centre - int(centre)))
    if is_int and language == "c-float":
        return f"(float) ({x}{_minus(whole)}){fraction}"
    if is_int and abs(whole) > LARGE:
        return f"int({x} // 1){_minus(whole)} + {x} % 1{fraction}"
    return x + _minus(float(whole)) + fraction


def _statements(
    model: Model, language: str, values: Sequence[str], as_ints: list[int]
) -> Iterator[str]:
    """Assignments that leave the prediction in y."""
    design = model.design
    terms = [term for term in design.monomials if not design.is_wave(term)]
    b = list(map(float, model.weights))
    if language == "python":  # so that whole inputs stay whole
        values = [re.sub(r"(?<=\d)\.0\b", "", value) for value in values]
    for j in sorted({j for term in terms for j in term}):
        centre, spread = model.scaler.centres[j], float(model.scaler.spreads[j])
        yield f"u{j + 1} = ({_centred(values[j], centre, language, j in as_ints)}) / {spread!r}"

    yield from _horner(terms, b)

    if design.fourier:
        x, period, waves = values[design.powered[0]], design.fourier.period, b[len(terms) :]
        turn = _part_of_a_turn(x, period, language, design.powered[0] in as_ints)
        yield f"angle = {math.tau!r} * ({turn})"
        for k, (sine, cosine) in enumerate(zip(waves[::2], waves[1::2]), 1):
            yield f"y += {sine!r} * sin({k} * angle) + {cosine!r} * cos({k} * angle)"


def _horner(terms: list[Term], weights: list[float]) -> Iterator[str]:
    """y by Horner's rule, which needs no powers: w0 + u·(w1 + u·(w2 + ...)).

    A term lists the inputs that it multiplies, so (0, 0) is u1². Each has a bracket: its weight,
    plus a u times the bracket of each term that is one longer. They are built from the inside.
    """
    brackets: dict[Term, list[str]] = {(): ["0.0"]}
    brackets.update({term: [repr(weight)] for term, weight in zip(terms, weights)})
    for k, term in reversed(list(enumerate(terms))):
        if not term:
            continue
        inner = " + ".join(brackets[term])
        if len(term) % NESTING == 0:
            yield f"h{k} = {inner}"
            inner = f"h{k}"
        inner = f"({inner})" if " " in inner else inner
        shorter, last = term[:-1], term[-1]
        brackets[shorter].insert(1, f"u{last + 1} * {inner}")  # just after its weight
    first, *others = brackets[()]
    yield f"y = {first}"
    yield from (f"y += {part}" for part in others)


def _part_of_a_turn(x: str, period: float, language: str, is_int: bool) -> str:
    """x/period less its whole turns, which come off in whole numbers if x is one."""
    if not is_int:
        return f"fmod({x}, {float(period)!r}) / {float(period)!r}"
    if language == "c-float":
        return f"(float) ({x} % {period}) / {float(period)!r}"
    n, d = period.as_integer_ratio()
    return f"{x} * {d} % {n} / {n}" if d > 1 else f"{x} % {n} / {n}"
