"""The door: callers' data becomes columns of one kind of number, or is refused by row."""

from ._portable import Any, Data, Decimal, Fraction, Iterable, Number, Sequence, Vector


def finite(value: Number) -> bool:
    """Neither infinite nor NaN, for any kind of number."""
    return value - value == 0


def is_number(value: Any) -> bool:
    return isinstance(value, (int, float)) or hasattr(type(value), "__float__")


def epsilon(kind: Any) -> Number:
    """The gap between 1 and the next number of this kind: 2⁻⁵² on a desktop, 0 if exact."""
    if kind is not Fraction:
        one = gap = kind(1)
        for bits in range(200):
            gap = gap / 2
            if one + gap == one:
                return 0.5**bits
    return 0


def arithmetic(columns: Iterable[Data], sines: bool = False) -> Any:
    """The kind of number to work in. Ints follow their neighbours, and no sine is exact."""
    kinds = {kind for column in columns for kind in set(map(type, column))}
    kinds = {kind for kind in kinds if not issubclass(kind, int)}
    others = [kind for kind in kinds if kind not in (float, Decimal, Fraction)]
    return others[0] if others else Fraction if kinds == {Fraction} and not sines else float


def as_list(values: Any, what: str) -> list[Any]:
    values = values.tolist() if hasattr(values, "tolist") else values
    if not isinstance(values, (str, bytes, dict, set)):
        try:
            return list(values)
        except TypeError:
            pass
    raise ValueError(f"{what} must be a list or another sequence, not {type(values).__name__}.")


def as_columns(X: Data, what: str = "X") -> list[list[Any]]:
    """The columns of a sequence of rows. A flat sequence is one column."""
    rows = as_list(X, what)
    if not rows or not (
        isinstance(rows[0], (list, tuple, range)) or getattr(rows[0], "shape", None)
    ):
        return [rows]
    if not set(map(type, rows)) <= {list, tuple}:
        rows = [as_list(row, f"Row {i} of {what}") for i, row in enumerate(rows, 1)]
    D = len(rows[0])
    if set(map(len, rows)) != {D}:
        i = [len(row) == D for row in rows].index(False)
        raise ValueError(
            f"Row {i + 1} of {what} has {len(rows[i])} values but row 1 has {D}. Make them equal."
        )
    if not D:
        raise ValueError(f"The rows of {what} are empty. Give at least one value in each.")
    return [[row[j] for row in rows] for j in range(D)]


def only_numbers(column: list[Any], name: str) -> list[Any]:
    """The column with numpy's scalars unwrapped, provided that it holds nothing but numbers."""
    if set(map(type, column)) <= {float, int, Fraction}:
        return column
    column = [value.tolist() if hasattr(value, "tolist") else value for value in column]
    for i, value in enumerate(column, 1):
        if value is None:
            raise ValueError(f"{name} is missing in row {i}. Fill it in or leave the row out.")
        if not is_number(value):
            text = "the text " if isinstance(value, str) else ""
            raise ValueError(f"{name} in row {i} is {text}{value!r}, not a number. Convert it.")
    return column


def convert(column: Sequence[Any], name: str, kind: Any) -> list[Number]:
    """The column as finite numbers of one kind."""
    try:
        numbers = list(map(kind, column))
        if kind is Fraction or finite(sum(numbers)):
            return numbers
    except (OverflowError, ValueError):
        pass
    for i, value in enumerate(column, 1):
        try:
            if finite(kind(value)):
                continue
        except (OverflowError, ValueError):
            pass
        fault = "NaN" if "nan" in str(value).lower() else "infinite or too large for a float"
        raise ValueError(f"{name} is {fault} in row {i}. Correct it or leave the row out.")
    return numbers


def check_digits(given: Vector, kept: Vector, name: str) -> None:
    """Refuse values such as 10**18 + 1, whose differences were lost on the way to a float."""
    if given != kept and max(given) > min(given):
        low, high = min(kept), max(kept)
        if max(-low, high) * epsilon(type(low)) > tolerance(high - low) / 20:
            raise ValueError(
                f"{name} varies only in digits that floats cannot hold. "
                "Subtract a constant from it, or use exact arithmetic."
            )


def tolerance(size: Number) -> Number:
    """The error allowed in a quantity of this size: 10⁻⁶ of it, or 10⁻³ in single precision."""
    return max(size / 10**6, size * (8192 * epsilon(type(size))))


def read_data(
    X: Data, y: Data, names: Sequence[str] | None, sines: bool = False
) -> tuple[list[list[Number]], list[Number], list[str]]:
    """The columns of X, then y, then the columns' names."""
    inputs, targets = as_columns(X), as_columns(y, "y")
    D, m = len(inputs), len(inputs[0])
    if len(targets) != 1:
        raise ValueError(f"y has {len(targets)} columns. Fit one target at a time.")
    if m != len(targets[0]):
        raise ValueError(f"X has {m} rows but y has {len(targets[0])} values. Give one per row.")
    if not m:
        raise ValueError("X and y are empty. Give at least one row.")
    labels = input_names(names, D) + ["y"]
    given = [only_numbers(column, name) for column, name in zip(inputs + targets, labels)]
    kind = arithmetic(given, sines)
    columns = [convert(column, name, kind) for column, name in zip(given, labels)]
    for before, after, name in zip(given, columns, labels):
        check_digits(before, after, name)
    return columns[:-1], columns[-1], labels[:-1]


def read_inputs(X: Data, names: Sequence[str], kind: Any) -> list[list[Number]]:
    """The columns of new rows, for a model that already has its inputs and its arithmetic."""
    inputs = as_columns(X)
    if not inputs[0]:
        return [[] for _ in names]
    if len(inputs) != len(names):
        raise ValueError(
            f"The model takes rows of {len(names)}, but X has rows of {len(inputs)}. "
            "Give a list of rows, each with a value for every input."
        )
    return [convert(only_numbers(column, name), name, kind) for column, name in zip(inputs, names)]


def read_bounds(bounds: Any) -> list[list[Any]]:
    pairs = as_list(bounds, "bounds, with a (low, high) for each input,")
    pairs = [only_numbers(as_list(pair, "Each (low, high) in bounds"), "A bound") for pair in pairs]
    ends = [convert(pair, "A bound", float) for pair in pairs]
    if not pairs or not all(len(pair) == 2 and pair[0] < pair[1] for pair in ends):
        raise ValueError("bounds needs a (low, high) for each input, with low below high.")
    return pairs


def read_reading(
    x: Any, y: Any, names: list[str], bounds: list[list[Any]], kind: Any, sines: bool
) -> tuple[list[Number], Number]:
    """One row and its y. With no `kind` yet, they and the bounds decide the arithmetic."""
    x = x.tolist() if hasattr(x, "tolist") else x
    given = ([x] if is_number(x) else as_list(x, "x")) + [y]
    if len(given) != len(names) + 1:
        raise ValueError(f"x has {len(given) - 1} values. Give {len(names)}, one for each input.")
    given = [value.tolist() if hasattr(value, "tolist") else value for value in given]
    for value, name in zip(given, names + ["y"]):
        if not (is_number(value) and value == value and abs(value) < 1e308):
            raise ValueError(f"{name} is {value!r}, not a finite number. Skip this reading.")
    kind = kind or arithmetic([given] + bounds, sines)
    kept = list(map(kind, given))
    for j, (low, high) in enumerate(bounds):
        ends = [kind(low), kind(high)]
        if not ends[0] <= kept[j] <= ends[1]:
            raise ValueError(
                f"{names[j]} is {given[j]}, outside its bounds ({low}, {high}). "
                "Skip this reading, or start again with wider bounds."
            )
        check_digits([given[j]] + ends, [kept[j]] + ends, names[j])
    return kept[:-1], kept[-1]


def input_names(names: Sequence[str] | None, D: int) -> list[str]:
    if names is None:
        return ["x"] if D == 1 else [f"x{j + 1}" for j in range(D)]
    names = [str(name) for name in as_list(names, "names")]
    if len(names) != D:
        raise ValueError(f"There are {len(names)} names for {D} inputs. Give one per input.")
    return names


def whole(value: Any, name: str, least: int = 0) -> int:
    """An option that counts something."""
    if not (is_number(value) and finite(value) and value == int(value) and value >= least):
        raise ValueError(f"{name} must be a whole number, {least} or more, not {value!r}.")
    return int(value)


def amount(value: Any, name: str, kind: Any = float, zero: bool = False) -> Number:
    """An option that measures something. Among Fractions, 0.1 means 1/10."""
    if not (is_number(value) and finite(value) and (value > 0 or (zero and value == 0))):
        least = "0 or more" if zero else "above 0"
        raise ValueError(f"{name} must be a number, {least}, not {value!r}.")
    return Fraction(str(value)) if kind is Fraction else convert([value], name, kind)[0]
