"""Equations for inputs far from zero, whose plain form would lose the answer to rounding."""

from ._checks import epsilon
from ._portable import Any, Fraction, Number, Sequence
from .notation import bracketed, peaks, written_sum, written_terms
from .wide import ratio


def centred(model: Any, inputs: Sequence[str]) -> str:
    """The right-hand side in the solver's frame."""
    scaled = []
    for name, centre, spread in zip(inputs, model.scaler.centres, model.scaler.spreads):
        parts = [abs(centre)]
        if isinstance(centre, float) and float(repr(centre)) != centre:  # a board cuts it short
            parts = [int(abs(centre)), abs(centre) % 1]
        if centre != 0:
            sign = " - " if centre > 0 else " + "
            name = "(" + sign.join([name] + [_in_full(part) for part in parts if part]) + ")"
        scaled.append(name if spread == 1 else f"({bracketed(name)}/{_in_full(spread)})")
    terms = written_terms(model, scaled, inputs)
    if model.kind is Fraction and not holds_in(model, 2.0**-52):
        exact = [f"({weight})*{term}" for weight, term in zip(model.weights, terms)]
        return " + ".join(exact) + "  # in fractions only: floats lose too many digits"
    return written_sum(model, model.weights, terms, peaks(model), 0) or ""


def wave_terms(model: Any, inputs: Sequence[str]) -> list[str]:
    """Waves take the input itself. Far from 0, whole periods are taken off it first, exactly."""
    design = model.design
    x = bracketed(inputs[design.powered[0]])
    waves: list[str] = design.fourier.names(x)
    if _wave_error(model, epsilon(model.kind)) > model.allowed / 100:
        n, d = ratio(design.fourier.period)
        turn = f"({x}*{d} % {n})/{n}" if d > 1 else f"({x} % {n})/{n}"
        waves = [f"{wave[: wave.index('*')]}*pi*{turn})" for wave in waves]
    return waves


def _wave_error(model: Any, eps: float) -> Number:
    """How far rounding x or the period may move the waves' sum."""
    design = model.design
    turns = max(abs(float(end)) for end in model.bounds[design.powered[0]]) / design.fourier.period
    heights = model.weights[-2 * design.fourier.harmonics :]
    return 7 * eps * turns * sum(abs(w) * (j // 2 + 1) for j, w in enumerate(heights))


def holds_in(model: Any, eps: float) -> bool:
    """Whether numbers with this gap after 1 can take the inputs and give the predictions."""
    n, d = ratio(eps)
    tolerance = max(1, 8192 * eps / max(1e-6, 8192 * epsilon(model.kind)))
    blur = [abs(c) / spread for c, spread in zip(model.scaler.centres, model.scaler.spreads)]
    error: Number = 0
    for term, weight, peak in zip(model.design.monomials, model.weights, peaks(model)):
        error += abs(weight) * peak * (2 + sum(blur[j] for j in term) / 2) * n / d
    if model.design.fourier:
        error += _wave_error(model, eps) / 2
    return bool(error / model.allowed <= tolerance)


def _in_full(value: Number) -> str:
    if isinstance(value, (int, Fraction)):
        return f"({value})" if value % 1 else str(value)
    text = repr(float(value))
    return text[:-2] if text.endswith(".0") else text
