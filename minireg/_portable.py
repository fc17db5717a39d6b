"""Single values, on a desktop and on a board, and `Refusal`. A reader needs only these names:

Number  a float, or a Fraction, which never rounds
Data    whatever a caller passes in: lists, a Matrix, a numpy array or a data frame
Term    a monomial, as a tuple that lists the inputs to multiply
"""

__all__ = ["Any", "Callable", "Decimal", "Fraction", "Iterable", "Iterator", "Sequence"]

TYPE_CHECKING = False
try:
    from collections.abc import Callable, Iterable, Iterator, Sequence
    from decimal import Decimal
    from fractions import Fraction
    from typing import Any, TypeAlias

    DESKTOP = True
except ImportError:
    DESKTOP = False

if TYPE_CHECKING or DESKTOP:
    Number: TypeAlias = float | Any
    Vector: TypeAlias = Sequence[Number]
    Rows: TypeAlias = Sequence[Vector]
    Term: TypeAlias = tuple[int, ...]
    Data: TypeAlias = Any
else:  # a board never evaluates annotations, so placeholders do
    Any = Callable = Data = Iterable = Iterator = Number = Rows = Sequence = Term = Vector = None
    Decimal = Fraction = type("Absent", (), {})


def arithmetic(types: Iterable[Any]) -> Any:
    """The kind of number to answer in. Ints follow their neighbours, and Decimals give floats."""
    kinds = [kind for kind in set(types) if not issubclass(kind, (int, bool))]
    others = [kind for kind in kinds if kind not in (float, Decimal, Fraction)]
    return others[0] if others else Fraction if kinds == [Fraction] else float


def epsilon(kind: Any) -> Number:
    """The gap between 1 and the next number of this kind: 2⁻⁵² for a float, 0 for a Fraction."""
    one = gap = kind(1)
    for bits in range(0 if kind is Fraction else 1000):
        gap = gap / 2
        if one + gap == one:
            return 0.5**bits
    return 0


EPSILON = epsilon(float)


def ratio(value: Any) -> tuple[int, int]:
    """Any number is exactly one whole number over another.

    >>> ratio(0.75), ratio(0.1)
    ((3, 4), (3602879701896397, 36028797018963968))
    """
    if hasattr(value, "as_integer_ratio"):
        return value.as_integer_ratio()  # type: ignore[no-any-return]
    if DESKTOP:  # a caller's own type of number: peel floats off it until nothing is left
        total = Fraction(0)
        for _ in range(20):
            total, value = total + Fraction(float(value)), value - type(value)(float(value))
        return total.as_integer_ratio()
    d = 1
    while isinstance(value, float) and value % 1:
        value, d = value * 256, d << 8
    return int(value), d


def difference(x: Number, centre: Number) -> Number:
    """x − centre. Python would round a Decimal or a Fraction to a float before subtracting."""
    if isinstance(x, (Decimal, Fraction)) and isinstance(centre, (int, float)):
        (a, b), (c, d) = ratio(x), ratio(centre)
        return x - centre if type(x) is Fraction and d == 1 else (a * d - c * b) / (b * d)
    return x - centre


def part_of_turn(k: int, x: Number, period: Number) -> float:
    """k·x/period less its whole part, which is taken off before anything is rounded."""
    (a, b), (c, d) = ratio(x), ratio(period)
    top, bottom = k * a * d % (b * c), b * c
    return top / bottom if DESKTOP else ((top << 64) // bottom) / (1 << 64)


class Refusal(ValueError):
    """Why there is no answer, and the ways out.

    Each of `remedies` is a pair: the name of the option that it concerns, or None, and the advice.

    >>> refusal = Refusal("That is too steep.", ("degree", "lower the degree"), "add rows")
    >>> str(refusal), refusal.remedies[1]
    ('That is too steep. Lower the degree or add rows.', (None, 'add rows'))
    """

    __module__ = "minireg"

    def __init__(self, cause: str, *remedies: Any) -> None:
        self.cause = cause
        self.remedies: list[Any] = [(None, r) if isinstance(r, str) else r for r in remedies if r]
        advice = [words for _, words in self.remedies]
        text = ", ".join(advice[:-1]) + " or " + advice[-1] if advice[1:] else "".join(advice)
        super().__init__(f"{cause} {text[0].upper()}{text[1:]}." if text else cause)


def is_number(value: Any) -> bool:
    return isinstance(value, (int, float, bool)) or hasattr(type(value), "__float__")


def finite(value: Number) -> bool:
    """Neither infinite nor NaN, for any kind of number."""
    return value.is_finite() if isinstance(value, Decimal) else value - value == 0


def whole(value: Any, name: str, least: int = 0) -> int:
    """An option that counts something."""
    if not (is_number(value) and finite(value) and value == int(value) and value >= least):
        raise Refusal(f"{name} must be a whole number, {least} or more, not {value!r}.")
    return int(value)


def unwrapped(value: Any) -> Any:
    """numpy's, pandas's and polars's containers and scalars, as Python's own."""
    for method in ("tolist", "to_list"):
        if hasattr(value, method):
            return getattr(value, method)()
    return value


def as_list(values: Any, what: str) -> list[Any]:
    values = unwrapped(values)
    if not (isinstance(values, (str, bytes, dict, set)) or hasattr(type(values), "columns")):
        try:
            return list(values)
        except TypeError:
            pass
    raise Refusal(f"{what} must be a list or another sequence, not {type(values).__name__}.")
