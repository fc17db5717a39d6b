"""Numbers, names and terms as text. Nothing here changes a result."""

from .._portable import DESKTOP, TYPE_CHECKING, Decimal, Fraction, Number, Sequence
from ..features import term_name

if TYPE_CHECKING:
    from .design import Design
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
    plain = [not names and len(term) == 1 and alone[term[0]] != "1" for term in design.monomials]
    return [
        alone[term[0]] if is_plain else term_name(term, factors, power)
        for term, is_plain in zip(design.monomials, plain)
    ]
