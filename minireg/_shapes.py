"""The one check at the top of a chapter's function: lists, a Matrix or arrays, whose shapes fit."""

import math

from ._checks import Checked, Refusal, arithmetic, as_list, epsilon
from ._door import Table, as_columns, finite_vector, frame_labels, vector
from ._portable import DESKTOP, Any, Callable, Data, Decimal, Fraction, Number, Vector, refusals
from .matrix import Matrix
from .wide import narrow, wide_arithmetic, wide_type, widen


def matrix(X: Data) -> Matrix:
    return X if isinstance(X, Matrix) else Matrix(X)


def sized(values: Data, name: str, count: int, per: str) -> list[Number]:
    numbers = vector(values, name)
    if len(numbers) != count:
        raise Refusal(f"{name} has {len(numbers)} values, not {count}.", f"give one for each {per}")
    return numbers


def pair(y: Data, y_hat: Data) -> tuple[list[Number], list[Number]]:
    y, y_hat = vector(y, "y"), vector(y_hat, "y_hat")
    if len(y) != len(y_hat) or not y:
        raise Refusal(f"There are {len(y)} targets and {len(y_hat)} predictions.", "give one a row")
    if {float, Decimal} <= set(map(type, y + y_hat)):  # Python will not mix them
        return list(map(float, y)), list(map(float, y_hat))
    return y, y_hat


def points(x: Data, y: Data) -> tuple[list[Number], list[Number]]:
    x = vector(x, "x")
    if len(set(x)) < 2:
        raise Refusal("A line needs two different values of x.", "add rows")
    return x, sized(y, "y", len(x), "x")


def data(X: Data, y: Data) -> tuple[Matrix, list[Number]]:
    X = matrix(X)
    return X, sized(y, "y", X.shape[0], "row of X")


def problem(X: Data, y: Data, b: Data) -> tuple[Matrix, list[Number], list[Number]]:
    X, y = data(X, y)
    return X, y, sized(b, "b", X.shape[1], "column of X")


def square(A: Data) -> Matrix:
    A = matrix(A)
    if A.shape[0] != A.shape[1]:
        raise Refusal(f"A has the shape {A.shape}.", "give a square matrix")
    return A  # type: ignore[no-any-return]


def system(A: Data, c: Data, b: Data) -> tuple[Any, list[Number], list[Number]]:
    if type(A) is Checked:
        return A, c, b
    rows = square(A).rows
    return rows, sized(c, "c", len(rows), "row of A"), sized(b, "b", len(rows), "column of A")


def augmented(A: Data, c: Data) -> list[list[Number]]:
    """A with c as one more column, all in one kind of number."""
    A = square(A)
    rows = [list(row) + [value] for row, value in zip(A, sized(c, "c", A.shape[0], "row of A"))]
    kind = arithmetic(type(a) for row in rows for a in row)
    return [[kind(a) for a in row] for row in rows]


def with_sizes(A: Data, sizes: Data) -> tuple[Checked, list[Number]]:
    rows = augmented(A, sizes)
    return Checked(row[:-1] for row in rows), [row[-1] for row in rows]


def augmented_rows(rows: Data) -> Data:
    rows = matrix(rows) if len(rows) else []
    if rows and rows.shape[1] != len(rows) + 1:
        raise Refusal(f"The rows have the shape {rows.shape}.", "put c beside a square A")
    return rows


def check_in_place(rows: Data) -> Callable[[int, int], None]:
    """Check rows for elimination. Returns a check for the pivot that row i offers column k."""
    given = matrix(rows)
    if given.shape[0] > given.shape[1]:
        raise Refusal(f"The rows have the shape {given.shape}.", "put c beside a square A")
    if getattr(getattr(rows, "dtype", None), "kind", "f") not in "fO":
        raise Refusal("An array of ints cannot hold the results.", "use .astype(float)")
    before = list(given)
    rounding = 4 * len(given) * epsilon(arithmetic(map(type, given.flat())))

    def check_pivot(i: int, k: int) -> None:
        """An entry is rounded a few times for each column, which leaves dust of a true zero."""
        if abs(rows[i][k]) <= rounding * abs(before[i][k]):
            raise refusals.zero_pivot(k, floats=rounding > 0)
        before[i], before[k] = before[k], before[i]

    return check_pivot


def columns(inputs: Data, D: int) -> list[list[Number]]:
    if len(inputs) != D:
        raise Refusal(f"The scaler takes rows of {D} inputs, not {len(inputs)}.")
    return [sized(column, "An input", len(inputs[0]), "row") for column in inputs]


def pairs(bounds: Data) -> list[list[Number]]:
    return [sized(pair, "A pair of bounds", 2, "end") for pair in as_list(bounds, "bounds")]


def varying_columns(X: Data) -> list[list[Number]]:
    """The columns of X in one kind of number. z-scores need each to vary."""
    rows = list(zip(*as_columns(X)))
    table = Table(rows, [0] * len(rows), frame_labels(X))
    kind = arithmetic(table.types)
    inputs = [list(map(kind, column)) for column in table.inputs]
    for column, name in zip(inputs, table.names):
        if min(column) == max(column):
            raise Refusal(f"Column {name} is constant, so it has no z-scores.", "remove it")
    return inputs


def exact_root(variance: Number) -> Number:
    """The square root, as a Fraction where there is one."""
    if isinstance(variance, Fraction):
        root = Fraction(math.isqrt(variance.numerator), math.isqrt(variance.denominator))
        if root * root == variance:
            return root
    if not (0 < variance < float("inf") and float(variance) * epsilon(float) > 0):
        raise Refusal("A variance is beyond the range of floats.", "change the units")
    return math.sqrt(variance)


def in_wide_numbers(measure: Callable[[Vector, Vector], Any]) -> Callable[..., Any]:
    """Run a function of y and ŷ on wide numbers, whose squares neither overflow nor vanish."""

    def widened(y: Data, y_hat: Data) -> Any:
        y, y_hat = finite_vector(y, "y"), finite_vector(y_hat, "y_hat")
        kind = arithmetic(map(type, y + y_hat))
        wide = wide_type(kind)
        with wide_arithmetic():
            result = measure([widen(v, wide) for v in y], [widen(v, wide) for v in y_hat])
            return narrow(result, kind) if isinstance(result, wide) else result

    return __import__("functools").wraps(measure)(widened) if DESKTOP else widened
