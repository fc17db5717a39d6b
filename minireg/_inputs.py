"""Checks on single numbers and options, and the exception that every check raises."""

from ._portable import (
    DESKTOP,
    Any,
    Data,
    Decimal,
    Fraction,
    Iterable,
    Number,
    Sequence,
    door,
    refusals,
    shapes,
)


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
        if advice:
            text = advice.pop()
            if advice:
                text = ", ".join(advice) + " or " + text
            cause += " " + text[0].upper() + text[1:] + "."
        super().__init__(cause)


def finite(value: Number) -> bool:
    """Neither infinite nor NaN, for any kind of number."""
    return value.is_finite() if isinstance(value, Decimal) else value - value == 0


def is_number(value: Any) -> bool:
    return isinstance(value, (int, float, bool)) or hasattr(type(value), "__float__")


def epsilon(kind: Any) -> Number:
    """The gap between 1 and the next number of this kind: 2⁻⁵² on a desktop, 0 if exact."""
    return _FLOAT_GAP if kind is float else _measure_gap(kind)


def _measure_gap(kind: Any) -> Number:
    if kind is not Fraction:
        one = gap = kind(1)
        for bits in range(1000):
            gap = gap / 2
            if one + gap == one:
                return 0.5**bits
    return 0


_FLOAT_GAP = _measure_gap(float)  # once, since a stream can ask for it at every reading


def arithmetic(types: Iterable[Any]) -> Any:
    """The kind of number to answer in. Ints follow their neighbours, and Decimals give floats."""
    kinds = [kind for kind in set(types) if not issubclass(kind, (int, bool))]
    for kind in kinds:
        if kind not in (float, Decimal, Fraction):
            return kind
    return Fraction if kinds == [Fraction] else float


def whole(value: Any, name: str, least: int = 0) -> int:
    """An option that counts something."""
    if not (is_number(value) and finite(value) and value == int(value) and value >= least):
        raise refusals.not_whole(value, name, least)
    return int(value)


def amount(value: Any, name: str, kind: Any = float, zero: bool = False) -> Number:
    """An option that measures something. Among Fractions, 0.1 means 1/10."""
    if is_number(value) and finite(value) and (value > 0 or (zero and value == 0)):
        if kind is Fraction:
            return Fraction(str(value))
        try:
            number: Number = kind(value)
            if finite(number) and (number > 0 or value == 0):
                return number
        except OverflowError:
            pass
    raise refusals.not_an_amount(value, name, zero)


def unwrapped(value: Any) -> Any:
    """numpy's, pandas's and polars's containers and scalars, as Python's own."""
    for method in ("tolist", "to_list"):
        if hasattr(value, method):
            return getattr(value, method)()
    return value


def as_list(values: Any, what: str) -> list[Any]:
    values = unwrapped(values)
    if not isinstance(values, (str, bytes, dict, set)):
        try:
            return list(values)
        except TypeError:
            pass
    raise Refusal(f"{what} must be a list or another sequence, not {type(values).__name__}.")


def input_names(names: Data, D: int, what: str = "inputs") -> list[str]:
    if names is None:
        return ["x"] if D == 1 else [f"x{j + 1}" for j in range(D)]
    names = [str(name) for name in as_list(names, "names")]
    if len(names) != D:
        raise Refusal(f"There are {len(names)} names for {D} {what}.", "give one each")
    return list(names)


def as_row(x: Data) -> list[Any]:
    x = unwrapped(x)
    return [x] if x is None or is_number(x) else as_list(x, "x")


def reading(x: Data, names: Sequence[str], *y: Any) -> list[Number]:
    """One row of inputs, or a single input, and then any y."""
    values = as_row(x) + list(y)
    if len(values) - len(y) != len(names):
        raise Refusal(f"x has {len(values) - len(y)} values.", f"give {len(names)}")
    for j, value in enumerate(values):
        name, value = names[j] if j < len(names) else "y", unwrapped(value)
        if not (is_number(value) and finite(value)):
            raise Refusal(f"{name} is {value!r}, not a finite number.", "skip this reading")
        values[j] = door.only_finite([value], name)[0] if DESKTOP else value
    return values


class Checked(list):  # type: ignore[type-arg]
    """A list that the chapters made themselves, which needs no checks on its way in."""


def checked_rows(rows: Data) -> Data:
    return rows if type(rows) is Checked else shapes.augmented_rows(rows)


def augmented(A: Data, c: Data) -> Data:
    if type(A) is Checked:
        return Checked(list(row) + [value] for row, value in zip(A, c))
    return shapes.augmented(A, c)


def check_in_place(rows: Data) -> Any:
    """Check rows that are to be eliminated. Returns a check for each pivot."""
    return (lambda i, k: None) if type(rows) is Checked else shapes.check_in_place(rows)
