"""Numbers, names and terms as text. Nothing here changes a result."""

from .._portable import (
    DESKTOP,
    TYPE_CHECKING,
    Any,
    Decimal,
    Fraction,
    Number,
    Sequence,
    Vector,
    difference,
)
from .terms import product
from .wide import narrow

if TYPE_CHECKING:
    from .design import Design
    from .prediction import Model
if DESKTOP:
    from keyword import iskeyword
    from unicodedata import normalize


def decimal(value: Number, digits: int = 6) -> str:
    """A number to so many significant digits, even a Fraction beyond the range of floats."""
    if isinstance(value, Fraction) and value and not 1 < abs(value) * 10**300 < 10**600:
        return f"{Decimal(value.numerator) / value.denominator:.{digits - 1}e}"
    return ("%." + str(digits) + "g") % (float(value) + 0.0)


def identifiers(names: Sequence[str]) -> list[str]:
    """The names as distinct Python variables, so that an equation can be pasted.

    >>> identifiers(["Weight (g)", "Weight-g", "2020", "pi"])
    ['Weight_g', 'Weight_g_', 'x_2020', 'pi_']
    """
    made: list[str] = []
    for name in names:
        if DESKTOP:
            letters = [c if ("_" + c).isidentifier() else " " for c in normalize("NFKC", name)]
        else:
            letters = [c if c.isalpha() or c in "_0123456789" or c > "~" else " " for c in name]
        name = "_".join("".join(letters).split())
        if not (name.isidentifier() if DESKTOP else name and not name[0].isdigit()):
            name = "x_" + name
        while name in made + ["sin", "cos", "pi"] or (DESKTOP and iskeyword(name)):
            name += "_"
        made.append(name)
    return made


def bracketed(name: str) -> str:
    """A name that stays in one piece beside * and ^.

    >>> [bracketed(name) for name in ("a+b", "1", "log(a+b)", "floor area")]
    ['(a+b)', '(1)', 'log(a+b)', 'floor area']
    """
    depth = 0
    for c in name:
        depth += (c in "([") - (c in ")]")
        if depth <= 0 and c in "+-*/^":
            return f"({name})"
    return f"({name})" if name.replace(".", "").isdigit() else name


def term_names(
    design: "Design", intercept: bool, names: Sequence[str] = (), power: str = "^"
) -> list[str]:
    """A name for each term, from the design's own names for the inputs, or from these."""
    if design.custom:
        own = list(design.term_names or [f"psi[{j}]" for j in range(design.width)])
        if names:
            own = list(map(bracketed, own))
        if intercept and (names or not design.term_names):
            own[0] = "1"
        return own
    alone = list(names or design.names)
    factors = list(map(bracketed, alone))
    if design.fourier:
        waves = design.fourier.names(factors[design.powered[0]])
        alone, factors = alone + waves, factors + waves
    written = []
    for term in design.monomials:
        if not names and len(term) == 1 and alone[term[0]] != "1":
            written.append(alone[term[0]])
        else:
            counts = [(factors[j], term.count(j)) for j in sorted(set(term))]
            written.append("*".join(x if k == 1 else f"{x}{power}{k}" for x, k in counts) or "1")
    return written


def peaks(model: "Model", scaled: bool = True) -> list[Number]:
    """The most that each term can be in size."""
    reach = []
    for ends, centre, spread in zip(model.bounds, *model.frame):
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
