"""Numbers, tables and names as text. Nothing here changes a result."""

from collections.abc import Sequence
from fractions import Fraction
from keyword import iskeyword
from unicodedata import normalize

from .solve import wide, wide_arithmetic
from .values import Real

NEAR_THE_LIMIT = 10**300  # of floats


def decimal(value: Real, digits: int = 6) -> str:
    """A number to so many significant digits, even a Fraction beyond the range of floats."""
    if isinstance(value, Fraction) and value and max(abs(value), 1 / abs(value)) >= NEAR_THE_LIMIT:
        with wide_arithmetic():
            return f"{wide(value):.{digits - 1}e}"
    return f"{float(value) + 0.0:.{digits}g}"


def p_text(p: float | None, equals: str = "") -> str:
    """A p-value is never 0, but it may be too small for a float."""
    if p is None:
        return equals + "-"
    return "< 1e-300" if p < 1e-300 else equals + decimal(p, 3)


def aligned(rows: Sequence[Sequence[str]], left: int = 0) -> list[str]:
    """Lines of a table whose first `left` columns are flush left, and the rest flush right."""
    widths, lines = [max(map(len, column)) for column in zip(*rows)], []
    for row in rows:
        cells = [*map(str.ljust, row[:left], widths), *map(str.rjust, row[left:], widths[left:])]
        lines.append("  ".join(cells).rstrip())
    return lines


def identifiers(names: Sequence[str]) -> list[str]:
    """The names as distinct Python variables, so that an equation can be pasted.

    >>> identifiers(["Weight (g)", "Weight-g", "2020", "pi"])
    ['Weight_g', 'Weight_g_', 'x_2020', 'pi_']
    """
    made: list[str] = []
    for name in names:
        letters = [c if ("_" + c).isidentifier() else " " for c in normalize("NFKC", name)]
        name = "_".join("".join(letters).split())
        name = name if name.isidentifier() else "x_" + name
        while name in [*made, "sin", "cos", "pi"] or iskeyword(name):
            name += "_"
        made.append(name)
    return made
