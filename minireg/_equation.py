"""A model as one line of Python that gives its predictions when pasted."""

from ._checks import epsilon
from ._design import Design
from ._portable import Any, Decimal, Fraction, Number, Sequence, Vector
from .matrix import dot


def decimal(value: Number, digits: int = 6) -> str:
    """A number to so many significant digits, even a Fraction beyond the range of floats."""
    if isinstance(value, Fraction) and value and not 1e-300 < abs(value) < 1e300:
        return f"{Decimal(value.numerator) / value.denominator:.{digits - 1}e}"
    return ("%." + str(digits) + "g") % (float(value) + 0.0)


def rounded(value: Number, budget: Number, most: int) -> str | None:
    """The shortest text, of 6 to `most` digits or a simple fraction, within budget of value."""
    kind: Any = Fraction if isinstance(value, Fraction) else float
    if isinstance(value, Fraction) and max(abs(value.numerator), value.denominator) < 10**12:
        return str(value)
    for digits in range(6, most + 1):
        text = decimal(value, digits)
        if abs(kind(text) - kind(value)) <= budget:
            return text
    return None


def uncentred(design: Design, weights: Vector, allowed: Number, names: Sequence[str]) -> str | None:
    """The right-hand side in the caller's units, if 12 digits are enough for that."""
    raw, peaks = design.coefficients(weights), design.peaks(scaled=False)
    reach = dot([abs(b) for b in raw], peaks)
    if not 8 * max(reach * epsilon(design.kind), reach / 2**52) <= allowed:
        return None
    return _sum(raw, design.term_names(names, "**"), peaks, allowed, 12)


def centred(design: Design, weights: Vector, allowed: Number, names: Sequence[str]) -> str:
    """The right-hand side in the solver's frame."""
    scaled = []
    for name, centre, spread in zip(names, design.scaler.centres, design.scaler.spreads):
        if centre != 0:
            name = f"({name} {'-' if centre > 0 else '+'} {_in_full(abs(centre))})"
        scaled.append(name if spread == 1 else f"({name}/{_in_full(spread)})")
    count = len(design.monomials)
    terms = design.term_names(scaled, "**")[:count] + design.term_names(names)[count:]
    if design.kind is Fraction and not fits_doubles(design, weights, allowed):
        exact = [f"({weight})*{term}" for weight, term in zip(weights, terms)]
        return " + ".join(exact) + "  # in fractions only: floats lose too many digits"
    return _sum(weights, terms, design.peaks(), allowed, 0) or ""


def fits_doubles(design: Design, weights: Vector, allowed: Number) -> bool:
    """Whether doubles can evaluate the model. An exact one may need more digits than they have."""
    scaler = design.scaler
    blur = sum(abs(centre) / spread for centre, spread in zip(scaler.centres, scaler.spreads))
    return dot([abs(b) for b in weights], design.peaks()) * (2 + blur / 2) <= allowed * 2**52


def _in_full(value: Number) -> str:
    if isinstance(value, Fraction):
        return str(value) if value.denominator == 1 else f"({value})"
    text = repr(float(value))
    return text[:-2] if text.endswith(".0") else text


def _sum(b: Vector, terms: list[str], peaks: Vector, allowed: Number, most: int) -> str | None:
    """Each term gets an equal share of the allowed error. most=0 allows any number of digits."""
    share, text = allowed / (2 * len(b)), ""
    for weight, term, peak in zip(b, terms, peaks):
        if weight == 0 or (not isinstance(weight, Fraction) and abs(weight) * peak * 10**6 < share):
            continue  # rounding dust where the answer is zero
        number = rounded(abs(weight), share / (peak or 1), most or 16)
        if number is None and most:
            return None
        number = number or decimal(abs(weight), 17)
        text += (" - " if weight < 0 else " + ") + (number if term == "1" else f"{number}*{term}")
    return ("-" if text.startswith(" -") else "") + (text[3:] or "0")
