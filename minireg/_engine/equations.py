"""A model as an equation that can be pasted. It is centred if its plain form would lose digits."""

from .._portable import TYPE_CHECKING, Any, Fraction, Number, Sequence, Vector, difference, ratio
from .checks import input_names
from .notation import bracketed, decimal, identifiers, term_names
from .terms import product
from .wide import gap, narrow, sumprod

if TYPE_CHECKING:
    from .prediction import Model


def equation(model: "Model", names: Sequence[str] | None, target: str) -> str:
    """What `Model.equation` returns. A caller's `row[0]` or `self.t` is left as it is."""
    given = model.design.names if names is None else input_names(names, len(model.design.names))
    given = given + [target]
    safe = identifiers(given)
    for j, name in enumerate(given):
        bare = name.replace(".", "_").replace("[", "_").replace("]", "")
        asked = names is not None or j == len(given) - 1
        if asked and identifiers([bare]) == [bare] != [name] and given.count(name) == 1:
            safe[j] = name
    return safe[-1] + " = " + formula(model, safe[:-1])


def formula(model: "Model", inputs: Sequence[str]) -> str:
    """The right-hand side, given an expression for each input."""
    return uncentred(model, inputs) or centred(model, inputs)


def uncentred(model: "Model", inputs: Sequence[str]) -> str | None:
    """The right-hand side in the caller's units, if 12 digits are enough for that."""
    most = peaks(model, scaled=False)
    reach = sumprod(map(abs, model.coefficients), most)
    if not 8 * max(reach * gap(model.kind), reach / 2**52) <= model.allowed:
        return None
    return written_sum(model, model.coefficients, written_terms(model, inputs, inputs), most, 12)


def written_terms(model: "Model", factors: Sequence[str], inputs: Sequence[str]) -> list[str]:
    terms = term_names(model.design, model.intercept, factors, "**")
    if model.design.fourier:
        terms[-2 * model.design.fourier.harmonics :] = wave_terms(model, inputs)
    return terms


def peaks(model: "Model", scaled: bool = True) -> list[Number]:
    """The most that each term can be in size."""
    reach = []
    for ends, centre, spread in zip(model.bounds, model.scaler.centres, model.scaler.spreads):
        if scaled:
            reach.append(max(abs(difference(end, centre)) for end in ends) / spread)
        else:
            reach.append(max(abs(narrow(end, model.kind)) for end in ends))
    return [product(reach, term) for term in model.design.monomials]


def written_sum(
    model: "Model", b: Vector, terms: list[str], peaks: Vector, most: int
) -> str | None:
    """Each term gets an equal share of the allowed error. most=0 allows any number of digits."""
    share, text = model.allowed / (2 * len(b)), ""
    for weight, term, peak in zip(b, terms, peaks):
        if weight == 0 or (not isinstance(weight, Fraction) and abs(weight) * peak * 10**6 < share):
            continue  # the dust of rounded inputs, where the answer is zero
        number = _shortest(abs(weight), share / (peak or 1), most or 16)
        if number is None and most:
            return None
        number = number or decimal(abs(weight), 17)
        text += (" - " if weight < 0 else " + ") + (number if term == "1" else f"{number}*{term}")
    return ("-" if text.startswith(" -") else "") + (text[3:] or "0")


def _shortest(value: Number, budget: Number, most: int) -> str | None:
    """The shortest text, of 6 to `most` digits or a simple fraction, within budget of value."""
    kind: Any = Fraction if isinstance(value, Fraction) else float
    if isinstance(value, Fraction) and max(abs(value.numerator), value.denominator) < 10**12:
        return str(value)
    for digits in range(6, most + 1):
        text = decimal(value, digits)
        if abs(kind(text) - kind(value)) <= budget:
            return text
    return None


def centred(model: "Model", inputs: Sequence[str]) -> str:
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


def holds_in(model: "Model", eps: float) -> bool:
    """Whether numbers with this gap after 1 can take the inputs and give the predictions."""
    n, d = ratio(eps)
    tolerance = max(1, 8192 * eps / max(1e-6, 8192 * gap(model.kind)))
    blur = [abs(c) / spread for c, spread in zip(model.scaler.centres, model.scaler.spreads)]
    error: Number = 0
    for term, weight, peak in zip(model.design.monomials, model.weights, peaks(model)):
        error += abs(weight) * peak * (2 + sum(blur[j] for j in term) / 2) * n / d
    error += _wave_error(model, eps) / 2
    return bool(error / model.allowed <= tolerance)


def _in_full(value: Number) -> str:
    if isinstance(value, (int, Fraction)):
        return f"({value})" if value % 1 else str(value)
    text = repr(float(value))
    return text[:-2] if text.endswith(".0") else text
