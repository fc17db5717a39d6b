"""What names cannot say: how code wants its data laid out, and where its answer stands."""

from collections.abc import Iterator
from itertools import permutations, product
from typing import Any, NamedTuple

from ...one_page import predict
from .judging import flat
from .problems import Call, new_rows
from .reading import Reading

AS_SET, ONES, BARE, ONE_INPUT = "", "X with its ones", "X without ones", "one input"
LISTS, ARRAYS, UPRIGHT = "lists", "numpy arrays", "numpy arrays, vectors upright"
MATRICES = "numpy matrices, y upright and b as a row"


class Layout(NamedTuple):
    holder: str
    shape: str
    each: bool  # X is given one row at a time


def layouts(reading: Reading, kind: str, numpy: bool, columns: bool) -> list[Layout]:
    """The likeliest first."""
    holders = [UPRIGHT] if columns else [ARRAYS] if reading.in_order else [ARRAYS, UPRIGHT]
    if not reading.in_order or kind == "polynomial":  # one row is list work, even beside numpy
        holders.append(LISTS)
    if reading.in_order or "X" not in reading.roles:
        shapes = [AS_SET, ONE_INPUT] if kind == "z_scores" else [AS_SET]
    else:
        own_intercept = "b0" in reading.roles or reading.is_class
        shapes = [BARE, ONE_INPUT] if own_intercept else [ONES, BARE, ONE_INPUT]
    each = [False, True] if kind == "predict" and not reading.in_order else [False]
    found = [Layout(h, s, e) for s, e, h in product(shapes, each, holders if numpy else [LISTS])]
    by_matrices = numpy and ONES in shapes and "b" in reading.roles
    return [*found, Layout(MATRICES, ONES, False)] if by_matrices else found


def suited(calls: list[Call], reading: Reading, layout: Layout) -> list[Call]:
    if "steps" in calls[0] and "b" not in reading.roles:
        calls = [{**call, "b": [0.0] * len(call["b"])} for call in calls]
    if layout.shape == ONE_INPUT and "train" in calls[0]:
        return [{role: [row[0] for row in rows] for role, rows in c.items()} for c in calls]
    return [call for call in calls if layout.shape != ONE_INPUT or len(call["X"][0]) == 2]


def arguments(call: Call, reading: Reading, layout: Layout, number: type) -> list[dict[str, Any]]:
    """For each stage, its parameters' values. The data is made of floats or of ints."""
    values = {"penalty": 0.0, "tolerance": 1e-12, **call}
    if "X" in call:
        X, one = call["X"], layout.shape == ONE_INPUT
        values.update(m=len(X), D=len(X[0]) - 1, new_X=new_rows(X))
        if "b" in call:
            values["y_hat"] = predict(X, call["b"])
        if "b0" in reading.roles:
            values.update(b0=call["b"][0], b=call["b"][1] if one else call["b"][1:])
        for role in ("X", "new_X") if layout.shape in (BARE, ONE_INPUT) else ():
            values[role] = [x[1] if one else x[1:] for x in values[role]]

    def made(role: str) -> Any:
        value = values[role]
        if not isinstance(value, list):
            return value
        cast = float if role == "b" else number
        if isinstance(value[0], list):
            return [list(map(cast, row)) for row in value]
        upright = (layout.holder == UPRIGHT and role != "x") or (layout.holder, role) == (
            MATRICES,
            "y",
        )
        return [[cast(v)] if upright else cast(v) for v in value]

    return [
        {name: made("new_X" if (k, role) == (2, "X") else role) for name, role in stage.items()}
        for k, stage in enumerate(reading.stages)
    ]


def views(value: Any, layout: Layout) -> Iterator[tuple[str, Any]]:
    """Where b might stand in a result such as (w, b, costs): in words, and as a function."""
    yield "", lambda value: value
    if isinstance(value, list) and len(value) <= 4:
        places = range(len(value))
        if 0 not in value:  # else an intercept that never moved could be overlooked
            yield "its answer is the last item", lambda value: value[-1]
            for i in places[:-1]:
                yield f"its answer is item {i + 1}", lambda value, i=i: value[i]
        for i, j in permutations(places, 2) if layout.shape != ONES else ():
            if len(flat(value[i])) == 1:
                words = f"it returns the intercept as item {i + 1} and the slopes as item {j + 1}"
                yield words, lambda value, i=i, j=j: [value[i], *flat(value[j])]
    if layout.shape == BARE:
        yield "it returns the intercept last", lambda value: value[-1:] + value[:-1]
