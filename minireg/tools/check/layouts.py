"""What names cannot say: how code wants its data laid out, and where its answer stands."""

from collections.abc import Iterator
from itertools import permutations, product
from operator import itemgetter
from typing import Any, NamedTuple

from ...one_page import predict
from .problems import Call, new_rows
from .signatures import Reading
from .verdicts import flat

AS_SET, ONES, BARE, ONE_INPUT = "", "X with its ones", "X without ones", "one input"
TWO_ONLY = "X with its ones, for two coefficients only"
LISTS, ARRAYS, UPRIGHT = "lists", "numpy arrays", "numpy arrays, vectors upright"
MATRICES, ROW = (f"numpy {kind}, y upright and b as a row" for kind in ("matrices", "arrays"))


class Layout(NamedTuple):
    """One way to call the code, as one kind of function."""

    reading: Reading
    kind: str
    posed: list[Call]
    shape: str
    each: str  # the parameter that is given one row at a time, if any
    holder: str

    def in_words(self) -> list[str]:
        each = "a row at a time" if self.each else ""
        return [self.reading.in_words(self.kind), self.shape, each, self.holder]

    @property
    def calls(self) -> list[Call]:
        """Those of the problems that it can be given."""
        calls = self.posed
        if {"steps", "b"} <= set(calls[0]) and "b" not in self.reading.roles:
            calls = [{**call, "b": [0.0] * len(call["b"])} for call in calls]
        if self.shape == ONE_INPUT and self.kind == "z_scores":
            return [{role: [row[0] for row in rows] for role, rows in c.items()} for c in calls]
        return [
            call
            for call in calls
            if self.shape not in (ONE_INPUT, TWO_ONLY) or len(call["X"][0]) == 2
        ]

    def job(self, call: Call, number: type) -> dict[str, Any]:
        """What the process needs to make a call. The data is made of floats or of ints."""
        values = {"penalty": 0.0, "tolerance": 1e-12, **call}
        values["m"] = len(call.get("y", ()))
        if "X" in call:
            X, inputs = call["X"], 1 if self.shape == ONE_INPUT else slice(1, None)
            values.update(m=len(X), D=len(X[0]) - 1, new_X=new_rows(X))
            if "b" in call:
                values["y_hat"] = predict(X, call["b"])
            if "b0" in self.reading.roles:
                values.update(b0=call["b"][0], b=call["b"][inputs])
            if self.shape in (BARE, ONE_INPUT):
                values.update(X=[x[inputs] for x in X], new_X=[x[inputs] for x in new_rows(X)])

        def made(role: str) -> Any:
            value, cast = values.get(role), float if role == "b" else number
            if not isinstance(value, list):
                return value
            if isinstance(value[0], list):
                return [list(map(cast, row)) for row in value]
            if self.holder in (MATRICES, ROW) and role == "b":
                return [list(map(cast, value))]
            upright = self.holder in (UPRIGHT, MATRICES, ROW) and role != "x"
            return [[cast(v)] if upright else cast(v) for v in value]

        stages = [
            {name: made("new_X" if (k, role) == (2, "X") else role) for name, role in stage.items()}
            for k, stage in enumerate(self.reading.stages)
        ]
        numpy_type = {LISTS: None, MATRICES: "matrix"}.get(self.holder, "array")
        job = {"name": self.reading.name, "in_order": self.reading.in_order, "each": self.each}
        return {**job, "outside": self.reading.outside, "stages": stages, "numpy_type": numpy_type}

    def views(self, value: Any) -> Iterator[tuple[str, Any]]:
        """Where b might stand in a result such as (w, b, costs): in words, and as a function."""
        yield "", lambda value: value
        if self.reading.in_order or self.reading.is_class or self.kind in ("predict", "solve"):
            return
        if isinstance(value, list) and len(value) <= 4:
            if 0 not in value:  # else an intercept that never moved could be overlooked
                yield "its answer is the last item", itemgetter(-1)
                for i in range(len(value) - 1):
                    yield f"its answer is item {i + 1}", itemgetter(i)
            for i, j in permutations(range(len(value)), 2):
                if self.shape not in (ONES, TWO_ONLY) and len(flat(value[i])) == 1:
                    both = f"the intercept as item {i + 1} and the slopes as item {j + 1}"
                    yield f"it returns {both}", lambda value, i=i, j=j: [value[i], *flat(value[j])]
        if self.shape == BARE:
            yield "it returns the intercept last", lambda value: value[-1:] + value[:-1]


def layouts(
    reading: Reading, kind: str, posed: list[Call], numpy: bool, columns: bool
) -> Iterator[Layout]:
    """The likeliest first."""
    holders = [UPRIGHT] if columns else [ARRAYS] if reading.in_order else [ARRAYS, UPRIGHT]
    if not reading.in_order or kind == "polynomial":  # one row is list work, even beside numpy
        holders.append(LISTS)
    if reading.in_order or "X" not in reading.roles:
        shapes = [AS_SET, ONE_INPUT] if kind == "z_scores" else [AS_SET]
    else:
        own_intercept = "b0" in reading.roles or reading.is_class
        shapes = [BARE, ONE_INPUT] if own_intercept else [ONES, BARE, ONE_INPUT]
        shapes += [TWO_ONLY] if reading.width == 2 and not own_intercept else []
    by_rows = ["", reading.roles["X"]] if kind == "predict" and not reading.in_order else [""]
    for shape, each, holder in product(shapes, by_rows, holders if numpy else [LISTS]):
        yield Layout(reading, kind, posed, shape, each, holder)
    for shape, holder in product((ONES, TWO_ONLY), (MATRICES, ROW)):
        if numpy and shape in shapes and "b" in reading.roles:
            yield Layout(reading, kind, posed, shape, "", holder)
