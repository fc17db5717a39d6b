"""The checks on options: counts, amounts, ranges, names and positions."""

import sys
from collections.abc import Iterable
from fractions import Fraction

from ..rounding import Number
from .refusals import Refusal
from .values import NUMBERS, Real, as_list, is_finite, unwrapped


def as_names(names: Iterable[object] | None) -> list[str] | None:
    """A list of text, from a list, an array or a frame's `columns`."""
    if names is None:
        return None
    names = list(names) if hasattr(names, "dtype") else names  # labels may be dates or categories
    return [str(name) for name in as_list(names, "names")]


def input_names(names: Iterable[object] | None, D: int, what: str = "inputs") -> list[str]:
    given = as_names(names)
    if given is None:
        return ["x"] if D == 1 else [f"x{j + 1}" for j in range(D)]
    if len(given) != D:
        raise Refusal(f"There are {len(given)} names for {D} {what}.", "give one each")
    return given


def whole(value: object, name: str) -> int:
    """An option that counts something."""
    value = unwrapped(value)
    if isinstance(value, NUMBERS) and is_finite(value) and value == int(value) >= 0:
        return int(value)
    raise Refusal(f"{name} must be a whole number, 0 or more, not {value!r}.")


def indicator_positions(indicators: Iterable[object], D: int) -> list[int]:
    """Which of D inputs are indicators, given their positions or a True or False for each."""
    listed = sorted(indicators) if isinstance(indicators, (set, frozenset)) else indicators
    given = [unwrapped(each) for each in as_list(listed, "indicators")]
    flags = [each for each in given if isinstance(each, bool)]
    if len(flags) == len(given) == D:
        return [j for j in range(D) if flags[j]]
    positions = [j for j in range(D) if j in given]
    if flags or len(positions) != len(given):
        raise Refusal(
            f"indicators is {given}.",
            f"give different positions of inputs, from 0 to {D - 1}",
            f"a True or False for each of the {D}",
        )
    return positions


def amount(value: object, name: str, exact: bool = False, zero: bool = False) -> Number:
    """An option that measures something, and may be 0 if `zero`. If `exact`, 0.1 means 1/10."""
    value = unwrapped(value)
    if isinstance(value, NUMBERS) and is_finite(value) and (value > 0 or (zero and value == 0)):
        if exact:
            return Fraction(value if isinstance(value, int) else str(value))
        if value == 0 or (value <= sys.float_info.max and float(value) > 0):  # a float can hold it
            return float(value)
    least = "0 or more" if zero else "above 0"
    shown = str(value) if isinstance(value, NUMBERS) else repr(value)
    raise Refusal(
        f"{name} must be a number, {least} and within the range of floats, not {shown[:30]}."
    )


def pair(values: object, name: str) -> tuple[Real, Real]:
    """An option that is a (low, high)."""
    given = [unwrapped(value) for value in as_list(values, name)]
    ends = [value for value in given if isinstance(value, NUMBERS) and is_finite(value)]
    if not (len(given) == len(ends) == 2 and ends[0] < ends[1]):
        raise Refusal(f"{name} is {given}.", "give two finite numbers, with low below high")
    return ends[0], ends[1]
