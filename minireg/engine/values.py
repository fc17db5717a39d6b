"""One number, or one column of them, as Python's own: checked, or refused by its row."""

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from typing import cast

from .refusals import Refusal

Real = float | Fraction | Decimal  # a number as a caller or a file gives it
Data = Iterable[object]  # a list, an array or a data frame that is not yet checked
Labels = Sequence[str] | None
NUMBERS = (int, float, Fraction, Decimal)


SURELY_FINITE = 300  # a power of ten that is within the range of floats
TINY = -999  # a smaller power of ten is 0 as a float, and as a ratio it could fill the memory


class Single(float):
    """A float that came from a float32, and so was rounded to this many bits after its first.

    The type is only a mark. sums.py reads it, to know how much of a column may be rounding.
    """

    bits = 23


class Half(Single):
    bits = 10


NARROW: dict[str, type[Single]] = {  # by the name of the type, in each library
    "float32": Single,
    "float[pyarrow]": Single,
    "f": Single,  # of the array module
    "float16": Half,
    "halffloat[pyarrow]": Half,
}
CONVERSIONS = {  # for types that would be fitted as their codes, by how their names start
    ("categor", "enum"): "make 0/1 columns of it, as with pandas.get_dummies(drop_first=True), or "
    "convert levels that are measurements with .astype(float)",
    ("timedelta", "duration"): "divide it by a unit of time, as in t / numpy.timedelta64(1, 'D')",
    ("date", "timestamp", "period"): "count the time since a start, as in "
    "(t - start) / numpy.timedelta64(1, 'D')",
}


def unwrapped(value: object, name: str = "A value") -> object:
    """numpy's, pandas's and polars's containers and scalars, as Python's own."""
    convert = getattr(value, "tolist", None) or getattr(value, "to_list", None)
    if not convert:
        return value
    dtype = getattr(value, "dtype", getattr(value, "typecode", ""))
    kind = str(getattr(dtype, "name", dtype)).lower()
    for starts, remedy in CONVERSIONS.items():
        if kind.startswith(starts):
            raise Refusal(f"{name} has the type {kind}, which is not a number.", remedy)
    narrow = NARROW.get(kind)
    return _marked(convert(), narrow) if narrow else convert()


def _marked(value: object, kind: type[Single]) -> object:
    if isinstance(value, list):
        return [_marked(item, kind) for item in value]
    return kind(value) if isinstance(value, float) else value


def is_frame(value: object) -> bool:
    return hasattr(type(value), "columns")


def as_list(values: object, what: str) -> list[object]:
    values = values if is_frame(values) else unwrapped(values, what)
    is_sequence = not (isinstance(values, (str, bytes, dict, set, frozenset)) or is_frame(values))
    if is_sequence and isinstance(values, Iterable):
        return list(values)
    raise Refusal(f"{what} must be a list or another sequence, not {type(values).__name__}.")


def is_finite(value: Real) -> bool:
    """Whether it is a Fraction, or else within the range of floats."""
    try:
        return type(value) is Fraction or math.isfinite(value)
    except (OverflowError, ValueError):
        return False


def are_exact(columns: Iterable[Iterable[Real]]) -> bool:
    """Whether to answer in Fractions: there are some, and beside them only ints."""
    return {kind for column in columns for kind in set(map(type, column))} - {int} == {Fraction}


def number(value: object, name: str, where: str) -> Real:
    """The value, provided that it is a finite number. A refusal says `name` and `where`."""
    if type(value) is float and math.isfinite(value):
        return value
    value = unwrapped(value, f"{name} in {where}")
    if value is None or type(value).__name__ == "NAType":
        raise Refusal(f"{name} is missing in {where}.", "fill it in", "skip that row")
    if not isinstance(value, NUMBERS):
        text = "the text " if isinstance(value, str) else ""
        raise Refusal(f"{name} in {where} is {text}{value!r}, not a number.", "convert it")
    if not is_finite(value):
        is_nan = not isinstance(value, int) and "nan" in str(value).lower()
        fault = "NaN" if is_nan else "infinite or too large for a float"
        raise Refusal(f"{name} is {fault} in {where}.", "correct it", "skip that row")
    if isinstance(value, Decimal) and value.adjusted() < TINY:
        return float(value)
    return int(value) if isinstance(value, int) else value


def checked(column: Sequence[object], name: str) -> list[Real]:
    """The column, provided that it holds only finite numbers. The usual ones are seen at once."""
    types, values = set(map(type, column)), cast(list[Real], column)
    if types == {Decimal}:
        decimals = cast(list[Decimal], column)
        exponents = map(abs, map(Decimal.adjusted, decimals))
        if all(map(Decimal.is_finite, decimals)) and max(exponents) < SURELY_FINITE:
            return values
    elif types <= {int, float, Fraction}:
        with suppress(OverflowError):
            if all(map(math.isfinite, values)):
                return values
    return [number(value, name, f"row {i}") for i, value in enumerate(column, 1)]
