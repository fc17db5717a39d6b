"""Equations for inputs far from zero, whose plain form would lose the answer to rounding."""

from .._portable import TYPE_CHECKING, Fraction, Number, Sequence, ratio
from .notation import bracketed, peaks, term_names, written_sum
from .wide import gap

if TYPE_CHECKING:
    from .prediction import Model


def centred(model: "Model", inputs: Sequence[str]) -> str:
    """The right-hand side in the solver's frame."""
    terms = centred_terms(model, inputs)
    if model.kind is Fraction and not holds_in(model, 2.0**-52):
        exact = [f"({weight})*{term}" for weight, term in zip(model.weights, terms)]
        return " + ".join(exact) + "  # in fractions only: floats lose too many digits"
    return written_sum(model, model.weights, terms, peaks(model), 0) or ""


def centred_terms(model: "Model", inputs: Sequence[str]) -> list[str]:
    scaled = []
    for name, centre, spread in zip(inputs, *model.frame):
        parts = [abs(centre)]
        if isinstance(centre, float) and float(repr(centre)) != centre:  # a board cuts it short
            parts = [int(abs(centre)), abs(centre) % 1]
        if centre != 0:
            sign = " - " if centre > 0 else " + "
            name = "(" + sign.join([name] + [_in_full(part) for part in parts if part]) + ")"
        scaled.append(name if spread == 1 else f"({bracketed(name)}/{_in_full(spread)})")
    return written_terms(model, scaled, inputs)


def written_terms(model: "Model", factors: Sequence[str], inputs: Sequence[str]) -> list[str]:
    terms = term_names(model.design, model.intercept, factors, "**")
    if model.design.fourier:
        terms[-2 * model.design.fourier.harmonics :] = wave_terms(model, inputs)
    return terms


def wave_terms(model: "Model", inputs: Sequence[str]) -> list[str]:
    """Waves take the input itself. Far from 0, whole periods are taken off it first, exactly."""
    fourier, x = model.design.fourier, bracketed(inputs[model.design.powered[0]])
    if not fourier:
        return []
    waves = fourier.names(x)
    if _wave_error(model, gap(model.kind)) > model.allowed / 100:
        n, d = ratio(fourier.period)
        turn = f"({x}*{d} % {n})/{n}" if d > 1 else f"({x} % {n})/{n}"
        waves = [f"{wave[: wave.index('*')]}*pi*{turn})" for wave in waves]
    return waves


def _wave_error(model: "Model", eps: float) -> Number:
    """How far rounding x or the period may move the waves' sum."""
    design = model.design
    if not design.fourier:
        return 0
    turns = max(abs(float(end)) for end in model.bounds[design.powered[0]]) / design.fourier.period
    heights = model.weights[-2 * design.fourier.harmonics :]
    return 7 * eps * turns * sum(abs(w) * (j // 2 + 1) for j, w in enumerate(heights))


def holds_in(model: "Model", eps: float, whole_first: bool = False) -> bool:
    """Whether numbers with this gap after 1 can take the inputs and give the predictions.

    `whole_first` says that the whole part of each centre, and whole periods, come off exactly.
    """
    n, d = ratio(eps)
    tolerance = max(1, 8192 * eps / max(1e-6, 8192 * gap(model.kind)))
    blur = [(min(abs(c), 1) if whole_first else abs(c)) / spread for c, spread in zip(*model.frame)]
    error: Number = 0
    for term, weight, peak in zip(model.design.monomials, model.weights, peaks(model)):
        error += abs(weight) * peak * (2 + sum(blur[j] for j in term) / 2) * n / d
    error += 0 if whole_first else _wave_error(model, eps) / 2
    return bool(error / model.allowed <= tolerance)


def _in_full(value: Number) -> str:
    if isinstance(value, (int, Fraction)):
        return f"({value})" if value % 1 else str(value)
    text = repr(float(value))
    return text[:-2] if text.endswith(".0") else text
