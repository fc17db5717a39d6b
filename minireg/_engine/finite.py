"""Whether floats can hold a column's numbers."""

import math

from .._inputs import only_numbers
from .._portable import Any, Decimal, Fraction, Number, Refusal, Vector


def only_finite(column: list[Any], name: str) -> list[Number]:
    """A column of numbers, provided that each is a Fraction or within the range of floats."""
    from_a_file = set(map(type, column)) == {Decimal} and all(map(Decimal.is_finite, column))
    if from_a_file and max(map(abs, map(Decimal.adjusted, column))) < 300:
        return column
    column = only_numbers(column, name)
    if not _all_finite(column):
        for i, value in enumerate(column, 1):
            if not _all_finite([value]):
                fault = (
                    "NaN" if "nan" in str(value).lower() else "infinite or too large for a float"
                )
                raise Refusal(f"{name} is {fault} in row {i}.", "correct it", "leave the row out")
    if Decimal in set(map(type, column)):  # as a ratio, 1e-999999999 would fill the memory
        return [float(v) if type(v) is Decimal and v.adjusted() < -999 else v for v in column]
    return column


def _all_finite(column: Vector) -> bool:
    try:
        return all(map(math.isfinite, column))
    except (OverflowError, ValueError):
        return all(type(value) is Fraction for value in column)
