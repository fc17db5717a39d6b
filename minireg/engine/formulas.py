"""A fitted model written as a formula, with enough digits to predict with."""

import math
from collections.abc import Container, Sequence
from decimal import Decimal
from fractions import Fraction

from ..rounding import Number, Vector
from .design import EPSILON, bracketed
from .options import input_names
from .solve import Solution, rounded
from .text import decimal, identifiers
from .values import Labels


def equation(fit: Solution, names: Labels, target: str) -> str:
    """What `Model.equation` returns. A caller's `row[0]` or `self.t` is left as it is."""
    own = fit.design.names
    given = [*(own if names is None else input_names(names, len(own))), target]
    safe = identifiers(given)
    for j, name in enumerate(given):
        bare = name.replace(".", "_").replace("[", "_").replace("]", "")
        was_asked_for = names is not None or j == len(own)
        if was_asked_for and identifiers([bare]) == [bare] != [name] and given.count(name) == 1:
            safe[j] = name
    return f"{safe[-1]} = {formula(fit, safe[:-1])}"


def formula(fit: Solution, inputs: Sequence[str]) -> str:
    """The right-hand side, given an expression for each input. It is centred if it must be."""
    if plain := uncentred(fit, inputs):
        return plain
    terms = centred_terms(fit, inputs)
    if fit.system.exact and not holds_in(fit, EPSILON):
        exact = [f"({weight})*{term}" for weight, term in zip(fit.weights, terms)]
        return " + ".join(exact) + "  # in fractions only: floats lose too many digits"
    return written_sum(fit.weights, terms, _peaks(fit, scaled=True), fit.allowed)


def uncentred(fit: Solution, inputs: Sequence[str]) -> str:
    """The right-hand side in the caller's units, or nothing if 12 digits are not enough."""
    peaks = _peaks(fit, scaled=False)
    if (
        not 8 * sum(abs(b) * peak for b, peak in zip(fit.coefficients, peaks))
        <= fit.allowed * 2**52
    ):
        return ""
    return written_sum(fit.coefficients, _terms(fit, inputs, inputs), peaks, fit.allowed, 12)


def digits_to_predict(fit: Solution, scaled: bool = False) -> int:
    """How many b needs, or w if `scaled`, to give each ŷ to 10⁻⁴ of y's range. Six at least."""
    pairs = zip(fit.weights if scaled else fit.coefficients, _peaks(fit, scaled))
    parts = sum(abs(b) * peak for b, peak in pairs)
    return next((n for n in range(6, 18) if 5 * parts <= 100 * fit.allowed * 10**n), 18)


def _scaled(fit: Solution, inputs: Sequence[str]) -> list[str]:
    """(16)  Each u as a formula."""
    scaled, scaler = [], fit.system.scaler
    for name, centre, spread in zip(inputs, scaler.centres, scaler.spreads):
        if centre:
            name = f"({name} {'-' if centre > 0 else '+'} {_in_full(abs(centre))})"
        scaled.append(name if spread == 1 else f"({bracketed(name)}/{_in_full(spread)})")
    return scaled


def centred_terms(fit: Solution, inputs: Sequence[str]) -> list[str]:
    """The terms that the `weights` multiply."""
    return _terms(fit, _scaled(fit, inputs), inputs)


def in_u(fit: Solution, inputs: Sequence[str]) -> tuple[list[str], list[str], str]:
    """The same, made short: a line that defines each u, the terms in u, and their weighted sum."""
    letters = [f"u{j + 1}" for j in range(len(inputs))] if inputs[1:] else ["u"]
    letters = identifiers([*inputs, *letters])[len(inputs) :]
    lines = [
        f"{u} = {text[1:-1] if text[0] == '(' else text}"
        for u, text in zip(letters, _scaled(fit, inputs))
    ]
    terms = _terms(fit, letters, inputs)
    return lines, terms, written_sum(fit.weights, terms, _peaks(fit, scaled=True), fit.allowed)


def coefficient_rows(fit: Solution, inputs: Sequence[str]) -> tuple[list[str], list[list[str]]]:
    """Each term beside a coefficient to predict with, after any lines that define u for them."""
    is_centred = digits_to_predict(fit) > 15 and not fit.system.exact
    lines, terms, _ = in_u(fit, inputs) if is_centred else ([], fit.system.terms(), "")
    digits = min(max(digits_to_predict(fit, is_centred), 10), 17)
    values = fit.weights if is_centred else fit.coefficients
    return lines, [
        [term.replace("**", "^") if is_centred else term, decimal(b, digits)]
        for term, b in zip(terms, values)
    ]


def holds_in(fit: Solution, epsilon: float, as_ints: Container[int] = ()) -> bool:
    """Whether floats with this gap after 1 can take the inputs and give the predictions.

    They may be off by what is allowed, or by 8192 such gaps of y's range if that is more.
    The inputs in `as_ints` lose the whole part of their centre, and whole periods, exactly.
    """
    frame = enumerate(zip(fit.system.scaler.centres, fit.system.scaler.spreads))
    blur = [(min(abs(c), 1) if j in as_ints else abs(c)) / spread for j, (c, spread) in frame]
    has_exact_turns = fit.design.fourier and fit.design.powered[0] in as_ints
    error = 0 if has_exact_turns else _wave_error(fit, epsilon) / 2
    for term, weight, peak in zip(fit.design.monomials, fit.weights, _peaks(fit, scaled=True)):
        error += abs(weight) * peak * (2 + sum(blur[j] for j in term) / 2) * Fraction(epsilon)
    return error / fit.allowed <= max(1, 8192 * epsilon * 10**6)


def _terms(fit: Solution, factors: Sequence[str], inputs: Sequence[str]) -> list[str]:
    """Waves take the input itself. Far from 0, whole periods are taken off it first, exactly."""
    design, terms = fit.design, fit.design.written_terms(factors, "**")
    if design.fourier:
        x, (n, d) = bracketed(inputs[design.powered[0]]), design.fourier.period.as_integer_ratio()
        turn = f"({x}*{d} % {n})/{n}" if d > 1 else f"({x} % {n})/{n}"
        is_far = _wave_error(fit, EPSILON) > fit.allowed / 100
        terms[-2 * design.fourier.harmonics :] = design.wave_names(
            turn if is_far else design.turn(x)
        )
    return ["1", *terms[1:]] if fit.system.intercept else terms


def _wave_error(fit: Solution, epsilon: float) -> Number:
    """How far rounding x or the period may move the waves' sum."""
    if not (fourier := fit.design.fourier):
        return 0
    turns = max(abs(end) for end in fit.system.bounds[fit.design.powered[0]]) / fourier.period
    heights = fit.weights[-2 * fourier.harmonics :]
    return 7 * epsilon * turns * sum(abs(w) * (j // 2 + 1) for j, w in enumerate(heights))


def _peaks(fit: Solution, scaled: bool) -> list[Number]:
    """The most that each term can be in size."""
    system, reach = fit.system, []
    for ends, centre, spread in zip(system.bounds, system.scaler.centres, system.scaler.spreads):
        centre, spread = (centre, spread) if scaled else (0, 1)
        furthest = max(abs(Fraction(end) - Fraction(centre)) for end in ends)
        reach.append(rounded(furthest / Fraction(spread), system.exact))
    return [math.prod([reach[j] for j in term]) for term in fit.design.monomials]


def written_sum(b: Vector, terms: list[str], peaks: Vector, allowed: Number, most: int = 17) -> str:
    """Each term gets an equal share of the allowed error. Empty if that takes too many digits."""
    share, text = allowed / (2 * len(b)), ""
    for weight, term, peak in zip(b, terms, peaks):
        if weight == 0 or (isinstance(weight, float) and abs(weight) * peak * 10**6 < share):
            continue  # what the rounding of the inputs left, where the answer is zero
        number = _shortest(abs(weight), share / (peak or 1), most)
        if number is None:
            return ""
        text += (" - " if weight < 0 else " + ") + (number if term == "1" else f"{number}*{term}")
    return ("-" if text.startswith(" -") else "") + (text[3:] or "0")


def _shortest(value: Number, budget: Number, most: int) -> str | None:
    """The shortest text, of 6 to `most` digits or a simple fraction, within budget of the value."""
    if isinstance(value, Fraction) and max(value.numerator, value.denominator) < 10**12:
        return str(value)
    for digits in range(6, most + 1):
        text = decimal(value, digits)
        read = Fraction(Decimal(text)) if isinstance(value, Fraction) else float(text)
        if abs(read - value) <= budget or digits == 17:  # no float has more
            return text
    return None


def _in_full(value: Number) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return f"({value})" if value % 1 else str(value)
