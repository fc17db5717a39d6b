"""Values that may be no data, as -999 is. The question is whether the other rows predict them."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median_low

from ...engine import Refusal, fit
from ..terminal import on_lines
from .cells import numbers_in
from .columns import Column
from .features import Cells, Values

FULL_SCALE = {32767, 32768, 65535, 2**31 - 1, 2**31, 2**32 - 1}
ALL_ONES = {str(2**bits - 1) for bits in range(8, 33)}  # the digits of 255, 4095 or 6553.5
NINES = r"-?(99|(?=(\.?9){3})9+\.?9*)|-999+\.\d+"  # as 99, 9.99 or -999.25
MISS = 5  # standard errors, beyond which a row is not predicted
MOST_ROWS, MOST_INPUTS = 200, 10  # that are asked
MOST_SUSPECTS = 15  # rows that they are asked about
Columns = dict[int, Column]


def misses(
    plane: Values, rows: Sequence[int], others: Sequence[int], asked: int, bend: bool
) -> tuple[list[float], float]:
    """Fit the other rows. By how many standard errors does that miss these? And its R².

    `plane` has the inputs, and then the target. With `bend`, the input `asked` about gets a square.
    """
    *places, target = plane
    others = others[:: len(others) // MOST_ROWS + 1]
    places = sorted(places, key=lambda j: j != asked)[:MOST_INPUTS]
    places = [j for j in places if len({plane[j][i] for i in others}) > 1]

    def inputs(i: int) -> list[float]:
        x = [float(plane[j][i]) for j in places]
        return x + [v * v for j, v in zip(places, x) if bend and j == asked] or [0]

    y, new = [float(plane[target][i]) for i in others], list(map(inputs, rows[:MOST_SUSPECTS]))
    try:
        model = fit(list(map(inputs, others)), y, 1 if places else 0)
        summary = model.summary()
        spreads = [(summary.residual_sd or 0) * math.sqrt(1 + h) for h in summary.leverage(new)]
        errors = [float(plane[target][i]) - float(v) for i, v in zip(rows, model.predict(new))]
    except (Refusal, OverflowError):  # they are too few to tell
        return [], 0
    least = (max(y) - min(y)) / 100 or 1  # rows on an exact line have no noise to judge by
    return [abs(e) / max(spread, least) for e, spread in zip(errors, spreads)], summary.r2 or 0


def _suspects(counts: Counter[float]) -> Iterator[tuple[list[float], float, bool]]:
    """Up to three values at an end, their gap to the rest in spans of those, and if it is far."""
    is_design = 1 not in counts.values()  # every value repeats, so a repeat means little
    for ordered in sorted(counts), sorted(counts, reverse=True):
        for k in range(1, min(4, len(ordered) - 1)):
            value, nearest, rest = ordered[k - 1], ordered[k], ordered[k + 1 :]
            furthest = rest[-2] if rest[1:] and _is_special(rest[-1]) else rest[-1]
            gap, repeats = (nearest - value) / (furthest - nearest), counts[value] > 1
            is_negative = value < min(0, nearest) and (value % 1 == 0 or repeats)
            is_only_negative = k == 1 and nearest >= 0
            stands_out = repeats and not is_design
            is_far = (
                (is_negative and gap > (0.5 if stands_out and is_only_negative else 1))
                or (_is_special(value) and gap > (0.5 if repeats else 1))
                or (gap > 20 and (stands_out or _text(value).replace(".", "") in ALL_ONES))
                or (gap > 1e4 and (repeats or abs(value) > 1e35))
            )
            is_just_below = repeats and value % 1 == 0 and value < 0 <= nearest
            if is_far or (is_just_below and len(ordered) - k > 2):
                ends = [v for v in ordered[: k - 1] if v < 0 or counts[v] > 1 or _is_special(v)]
                yield [*ends, value], gap, is_far


def _is_special(value: float) -> bool:
    """Nines, or the most that a sensor can say."""
    return abs(value) in FULL_SCALE or bool(re.fullmatch(NINES, _text(value)))


def _codes(j: int, cells: Cells, plane: Values) -> Iterator[float]:
    values = list(map(float, cells))
    for ends, gap, is_far in _suspects(Counter(values)):
        rows = [i for i, value in enumerate(values) if value in ends]
        others = [i for i, value in enumerate(values) if value not in ends]
        t, r2 = misses(plane, rows, others, j, not is_far) if j in plane else ([], 0)
        if median_low(t or [0]) > MISS or (is_far and (r2 <= 0.8 or gap > 10)):
            yield from ends


def check_codes(columns: Columns, values: Values, used: Values, plane: Values) -> None:
    """Refuse every code among the `used` values at once."""
    numeric = [j for j in columns if columns[j].kind == "number"]
    known = {j: [value for value in used[j] if value is not None] for j in numeric}
    _refuse({j: list(_codes(j, known[j], plane)) for j in known}, columns, values, known)


def check_new_codes(columns: Columns, values: Values, used: Values, fitted: Values) -> None:
    """New rows have no y to go by, and may well lie beyond the fitted ones. So few count."""
    found, known = {}, {j: used[j] for j in columns if columns[j].kind == "number"}
    for j, cells in known.items():
        old, new = Counter(map(float, fitted[j])), Counter(map(float, cells))
        found[j] = [
            value
            for ends, gap, is_far in _suspects(old + new)
            for value in ends
            if is_far and value not in old and (gap > 10 or new[value] > 1 or _is_special(value))
        ]
    _refuse(found, columns, values, known)


def _refuse(found: dict[int, list[float]], columns: Columns, values: Values, used: Values) -> None:
    pairs = [
        (j, code)
        for j, codes in found.items()
        for code in codes
        if code not in map(float, numbers_in(columns[j].table.options.heed("real")))
    ]
    if not pairs:
        return
    j, code = pairs[0]
    column, missing = columns[j], []
    lines = [n for n, v in zip(column.table.lines, values[j]) if v is not None and float(v) == code]
    for k, value in pairs:  # where it is data in another column, it goes with its column's name
        is_data = any((i, value) not in pairs and value in map(float, used[i]) for i in used)
        missing.append(f'"{columns[k].name}={_text(value)}"' if is_data else _text(value))
    real = " ".join(dict.fromkeys(_text(value) for _, value in pairs))
    raise ValueError(
        f"Column {column.name} has {_text(code)} on {on_lines(lines, 8)} of {column.table.path}, "
        f"apart from its other values. Add --missing {' '.join(dict.fromkeys(missing))} if that is "
        f"a code for a missing value, or --real {real} if it is data."
    )


def _text(code: float) -> str:
    return repr(code).removesuffix(".0")
