"""Checks on options and on single readings. door.py has those on whole tables."""

from .._portable import (
    DESKTOP,
    Any,
    Data,
    Fraction,
    Number,
    Refusal,
    Sequence,
    as_list,
    finite,
    is_number,
    unwrapped,
)

if DESKTOP:
    from .finite import only_finite
    from .labels import in_order, labelled_row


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
    least, shown = "0 or more" if zero else "above 0", str(value)[:30]
    raise Refusal(f"{name} must be a number, {least} and within the range of floats, not {shown}.")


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


def reading(x: Data, names: Sequence[str], *y: Any, labels: Data = None) -> list[Number]:
    """One row of inputs, or a single input, and then any y."""
    if DESKTOP and type(x) not in (float, int, list):
        x = in_order(*labelled_row(x), names, labels)
    values = as_row(x) + list(y)
    if len(values) - len(y) != len(names):
        raise Refusal(f"x has {len(values) - len(y)} values.", f"give {len(names)}")
    for j, value in enumerate(values):
        name, value = names[j] if j < len(names) else "y", unwrapped(value)
        if not (is_number(value) and finite(value)):
            raise Refusal(f"{name} is {value!r}, not a finite number.", "skip this reading")
        values[j] = only_finite([value], name)[0] if DESKTOP else value
    return values
