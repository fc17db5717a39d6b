"""Numbers that may stand for a missing value, as -999 does. Each column is judged on its own."""

import re
from collections import Counter

from ..terminal import on_lines
from .cells import numbers_in
from .columns import Column
from .features import Values

NINES = r"-?999+|-99|-?99+\.9+|-999+\.\d+"
SENSOR_LIMITS = r"-127|-888+|-?32767|-32768|6553\.?5|-?214748364[78]|4294967295"
SPELLING = re.compile(f"{NINES}|{SENSOR_LIMITS}")
OVERFLOW = 1e35  # instruments write 9.9e37 for a reading that is off the scale
FAR = 3  # times the range of the other values. Prices reach 99.99, and counts 999, from nearer
MANY = 10  # different values. Fewer may be the settings of an experiment, such as -1, 0 and 1


def is_spelt_as_a_code(value: float) -> bool:
    return abs(value) > OVERFLOW or bool(SPELLING.fullmatch(f"{value:.12g}"))


def codes(values: list[float]) -> list[float]:
    """Those to ask about.

    >>> codes([3, 5, 999]), codes([300, 500, 999]), codes([-9, -9, 3, 5])
    ([999], [], [-9])
    """
    counts = Counter(values)
    spelt = sorted(filter(is_spelt_as_a_code, counts), key=abs)
    rest = sorted(counts.keys() - spelt)
    if len(rest) < 2:
        return []

    # 1. It is spelt as a code, and is negative where nothing else is, or lies far from the rest.
    low, high, found = rest[0], rest[-1], []
    for value in spelt:
        reach = FAR * (high - low)
        if value < 0 <= low or not low - reach <= value <= high + reach:
            found.append(value)
        else:  # it is data, as 32767 may be on the way to 65535
            low, high = min(low, value), max(high, value)

    # 2. It is the only negative, and repeats. It is -9, or is whole or large among measurements.
    least = rest[0]
    if least < 0 <= rest[1] and counts[least] > 1:
        are_measurements = len(rest) >= MANY and 1 in counts.values()
        if least == -9 or (are_measurements and (least % 1 == 0 or -least > rest[-1])):
            found.append(least)
    return found


def check_codes(columns: dict[int, Column], values: Values, used: Values, fitted: Values) -> None:
    """Refuse every code among the `used` values at once. `values` has those of every line.

    Rows to predict at are judged together with the `fitted` values, which are known to be data.
    """
    numbers, found = {}, []
    for j, column in columns.items():
        if column.kind == "number":
            numbers[j] = [float(value) for value in used[j] if value is not None]
            known = list(map(float, fitted.get(j, [])))
            for code in codes(known + numbers[j]):
                real = map(float, numbers_in(column.table.options.heed("real")))
                if code in numbers[j] and code not in known and code not in real:
                    found.append((j, code))
    if not found:
        return

    missing = []
    for j, code in found:  # where it is data in another column, it goes with its column's name
        is_data = any(code in numbers[k] and (k, code) not in found for k in numbers)
        missing.append(f'"{columns[j].name}={_text(code)}"' if is_data else _text(code))
    as_missing = " ".join(dict.fromkeys(missing))
    as_real = " ".join(dict.fromkeys(_text(code) for _, code in found))
    j, code = found[0]
    table = columns[j].table
    lines = [n for n, v in zip(table.lines, values[j]) if v is not None and float(v) == code]
    raise ValueError(
        f"Column {columns[j].name} has {_text(code)} on {on_lines(lines)} of {table.path}, "
        f"apart from its other values. Add --missing {as_missing} if that is a code for a missing "
        f"value, or --real {as_real} if it is data."
    )


def _text(code: float) -> str:
    return repr(code).removesuffix(".0")
