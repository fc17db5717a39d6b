"""Whatever has labels is matched by them: a frame, a pandas Series as a row, or a named tuple."""

from .._inputs import as_columns
from .._portable import Any, Data, Refusal, Sequence, as_list


def chosen(labels: Sequence[str]) -> bool:
    """Whether somebody named these columns: pandas and polars otherwise just number them."""
    return any(label not in (str(j), f"column_{j}") for j, label in enumerate(labels))


def _labels_of(row: Data) -> list[str] | None:
    found = row.index if hasattr(row, "iloc") else getattr(row, "_fields", None)
    return None if found is None else [str(label) for label in found]


def labelled_columns(X: Data) -> tuple[list[str] | None, list[list[Any]]]:
    """The labels, if there are any, and the columns."""
    if hasattr(type(X), "columns") and hasattr(X, "shape"):
        labels = [str(label) for label in X.columns]
        if hasattr(X, "iloc"):  # by place, since pandas lets a label repeat
            return labels, [as_list(X.iloc[:, j], "X") for j in range(len(labels))] or [[]]
        return labels, as_columns(X)
    rows = as_list(X, "X")
    first = _labels_of(rows[0]) if rows else None
    if first:
        rows = [in_order(_labels_of(row), as_list(row, "A row"), first, first) for row in rows]
    return first, as_columns(rows)


def labelled_row(x: Data) -> tuple[list[str] | None, Any]:
    """The labels, if there are any, and the values of one reading."""
    if hasattr(type(x), "columns"):
        labels, columns = labelled_columns(x)
        if len(columns[0]) != 1:
            raise Refusal(f"A reading is one row, not {len(columns[0])}.", "give one at a time")
        return labels, [column[0] for column in columns]
    labels = _labels_of(x)
    is_column = labels and len(labels) == 1 and labels[0].isdigit()  # so that is its row's number
    return (labels, as_list(x, "x")) if labels and not is_column else (None, x)


def in_order(given: Data, values: Any, names: Sequence[str], labels: Sequence[str] | None) -> Any:
    """Values with these `given` labels, in the order of a model that has these names and labels."""
    if not given:
        return values
    places = [str(j) for j in range(len(given))]
    for wanted in (labels, names, not labels and places):
        if wanted and set(wanted) <= set(given):
            check_once_each(wanted, given)
            return [values[given.index(label)] for label in wanted]
    if labels and chosen(given) and (chosen(labels) or given[0].isdigit()):
        check_once_each(labels, given)
    return values  # one side has no labels to match


def check_once_each(wanted: Sequence[str], given: list[str]) -> None:
    for label in wanted:
        if given.count(label) != 1:
            cause = f"There are {given.count(label)} columns named {label!r}."
            raise Refusal(cause, "give one each of " + ", ".join(sorted(set(wanted))))


def check_row_order(*parts: Data) -> None:
    """pandas labels rows too. The same rows in another order are probably a slip."""
    indexes = [list(part.index) for part in parts if hasattr(part, "iloc")]
    if any(index != indexes[0] and set(index) == set(indexes[0]) for index in indexes):
        cause = "These have the same row labels, but in different orders."
        raise Refusal(
            cause, "line them up, as in y.loc[X.index]", "drop the labels with .to_numpy()"
        )
