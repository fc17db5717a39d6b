"""The checks that open each lesson's functions. A first reading can skip this file.

Each takes lists, a Matrix, an array or a data frame, and gives back plain lists of numbers whose
shapes fit. If they do not, it raises a `Refusal`.
"""

from ._portable import (
    Any,
    Data,
    Decimal,
    Fraction,
    Number,
    Refusal,
    arithmetic,
    as_list,
    finite,
    is_number,
    unwrapped,
)

PLAIN = {int, float, Decimal, Fraction}


def positive(value: Any, name: str) -> float:
    """An option that measures something."""
    if not (is_number(value) and finite(value) and 0 < value < 2**1023 and float(value)):
        raise Refusal(f"{name} must be above 0 and within the range of floats, not {value}.")
    return float(value)


def as_columns(X: Data, what: str = "X") -> list[list[Any]]:
    """The columns of a frame, or of a sequence of rows. A flat sequence is one column."""
    if hasattr(type(X), "columns") and hasattr(X, "shape") and len(X.columns):
        return [as_list(X[label], f"Column {label}") for label in X.columns]
    rows = as_list(X, what)
    first = rows[0] if rows else None
    if not (isinstance(first, (list, tuple, range)) or getattr(first, "shape", None)):
        return [rows]
    if not set(map(type, rows)) <= {list, tuple}:
        rows = [as_list(row, f"Row {i} of {what}") for i, row in enumerate(rows, 1)]
    for i, row in enumerate(rows, 1):
        if len(row) != len(rows[0]) or not row:
            cause = f"Row {i} of {what} has {len(row)} values and row 1 has {len(rows[0])}."
            raise Refusal(cause, "give them one length, 1 or more")
    return [[row[j] for row in rows] for j in range(len(rows[0]))]


def only_numbers(column: list[Any], name: str) -> list[Any]:
    """The column with numpy's scalars unwrapped, provided that it holds nothing but numbers."""
    if set(map(type, column)) <= PLAIN:
        return column
    column = [int(v) if isinstance(v, bool) else v for v in map(unwrapped, column)]
    for i, value in enumerate(column, 1):
        if value is None or type(value).__name__ == "NAType":
            raise Refusal(f"{name} is missing in row {i}.", "fill it in", "leave the row out")
        if not is_number(value):
            text = "the text " if isinstance(value, str) else ""
            raise Refusal(f"{name} in row {i} is {text}{value!r}, not a number.", "convert it")
    return column


def as_rows(X: Data) -> list[tuple[Number, ...]]:
    """The rows of a matrix."""
    columns = as_columns(X, "a matrix")
    if not columns[0]:
        raise Refusal("A matrix cannot be empty.", "give rows of one length, 1 or more")
    return list(zip(*[only_numbers(c, f"Column {j}") for j, c in enumerate(columns, 1)]))


def vector(values: Data, name: str, length: int | None = None) -> list[Number]:
    """A flat list of numbers, from a list, one number, or a matrix of one column or one row."""
    if not (type(values) in (list, tuple) and PLAIN.issuperset(map(type, values))):
        columns = as_columns([values] if is_number(unwrapped(values)) else values, name)
        if len(columns) > 1 and len(columns[0]) != 1:
            shape = len(columns[0]), len(columns)
            raise Refusal(f"{name} has the shape {shape}.", "give one flat list", "one column")
        values = only_numbers([value for column in columns for value in column], name)
    if length not in (None, len(values)):
        raise Refusal(f"{name} has {len(values)} values, not {length}.", f"give {length}")
    return list(values)


def same_length(u: Data, v: Data, names: str = "u v") -> tuple[list[Number], list[Number]]:
    """Two vectors, with a value in one for each value in the other."""
    first, second = names.split()
    u, v = vector(u, first), vector(v, second)
    if len(u) != len(v):
        raise Refusal(f"{first} has {len(u)} values but {second} has {len(v)}.", "make them match")
    return u, v


def square(A: Data) -> list[tuple[Number, ...]]:
    rows = as_rows(A)
    if len(rows) != len(rows[0]):
        raise Refusal(f"A has the shape {(len(rows), len(rows[0]))}.", "give a square matrix")
    return rows


def checked_data(X: Data, y: Data) -> tuple[list[tuple[Number, ...]], list[Number]]:
    """X, and a y for each of its rows."""
    rows = as_rows(X)
    return rows, vector(y, "y", len(rows))


def checked_problem(X: Data, y: Data, b: Data) -> tuple[Data, list[Number], list[Number]]:
    """X, a y for each of its rows, and a b for each of its columns."""
    rows, y = checked_data(X, y)
    return rows, y, vector(b, "b", len(rows[0]))


def checked_pair(y: Data, y_hat: Data) -> tuple[list[Number], list[Number]]:
    """Targets, and a prediction for each."""
    y, y_hat = vector(y, "y"), vector(y_hat, "y_hat")
    if len(y) != len(y_hat) or not y:
        raise Refusal(f"There are {len(y)} targets and {len(y_hat)} predictions.", "give one a row")
    if {float, Decimal} <= set(map(type, y + y_hat)):  # Python will not mix them
        return list(map(float, y)), list(map(float, y_hat))
    return y, y_hat


def in_one_kind(rows: Data) -> list[list[Number]]:
    """Rows of finite numbers, which are all Fractions or all floats."""
    rows = as_rows(rows)
    kind = arithmetic(type(value) for row in rows for value in row)
    for i, row in enumerate(rows, 1):
        if not all(map(finite, row)):
            raise Refusal(f"Row {i} holds NaN or infinity.", "correct it", "leave the row out")
    return [list(map(kind, row)) for row in rows]


def row_numbers(rows: Data, m: int) -> list[int]:
    """Half of a split: some of m rows, by their numbers or by a mask of True and False."""
    half = list(map(unwrapped, as_list(rows, "Each half of a split")))
    if len(half) == m and all(type(i) is bool for i in half):
        half = [i for i in range(m) if half[i]]
    if not (half and all(type(i) is int and 0 <= i < m for i in half)):
        raise Refusal(f"Each half of a split needs row numbers, 0 to {m - 1}, or a mask of {m}.")
    return half


def group_labels(groups: Data) -> list[Any]:
    labels = list(map(unwrapped, as_list(groups, "groups")))
    for i, label in enumerate(labels, 1):
        if (label != label) is True:
            raise Refusal(f"The group of row {i} is NaN.", "give it a group", "leave the row out")
    return labels
