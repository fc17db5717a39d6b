"""The points that `explain` works on, in fractions: from a table, or typed as options."""

import re
from argparse import Namespace
from collections.abc import Sequence
from typing import Any

from ...engine import input_names
from ...rounding import Number, Vector
from ..fit.extrapolation import beyond
from ..tables.cells import tidy, typed
from ..tables.dataset import Dataset
from ..tables.features import Cells, Feature, Values, named
from ..tables.sheet import Options
from ..tables.table import Table
from ..terminal import note, some


class Points:
    """`keywords` has the names and weights for `fit`, and `at` has the rows to predict at.

    `rounded` says whether a formula, such as log(x), had to leave fractions.
    """

    def __init__(self, options: Namespace) -> None:
        self.rounded, self.strict = False, options.exact
        self.keywords: dict[str, Any] = {}
        self.at: Sequence[Vector] | None = None
        if options.file:
            self._read(options)
        else:
            self._take(options)

    def worked_out(self, feature: Feature, values: Values, lines: Sequence[int]) -> Cells:
        try:
            return feature.values(values, lines, True, None)
        except ValueError:
            if self.strict:
                raise
            self.rounded = True
            return list(map(float, feature.values(values, lines, False, None)))

    def _read(self, options: Namespace) -> None:
        weights, sigma = " ".join(options.weights or []), " ".join(options.sigma or [])
        data = Dataset(Options(options, exact=True, weights=weights, sigma=sigma), self.worked_out)
        self.X, self.y, self.groups, self.times = data.X, data.y, data.groups, data.times
        self.keywords.update(names=data.names, indicators=data.indicators, **data.weighting)
        for flag in data.idle_flags():
            raise ValueError(f"No column that is used needs {flag}. Drop it.")
        if set(data.categories).difference(data.places):
            raise ValueError("--category names a column that is not used. Add it to --features.")
        if options.degree not in (None, 1) and len(data.indicators) == len(data.names):
            raise ValueError("Categories have no powers, so --degree does nothing. Drop it.")
        if options.at:
            self.at = _rows(options.at, data.names)
            for name in [feature.name for feature in data.features if feature.is_computed]:
                note(f"Beside a table, --at gives the value of {name} itself, not of its columns.")

    def _take(self, options: Namespace) -> None:
        self.y, self.groups, self.times = numbers(options.y, "--y"), None, None
        inputs = [numbers(words, "--x") for words in options.x or [["0"] * len(self.y)]]
        for column in inputs:
            if len(column) != len(self.y):
                raise ValueError(f"--x has {len(column)} values, --y {len(self.y)}. Give one each.")
        for key, name in (("sample_weight", "weights"), ("sigma", "sigma")):
            if words := getattr(options, name):
                self.keywords[key] = numbers(words, f"--{name}")
        names = input_names(None, len(inputs))
        table = Table(Options(options), "the typed inputs", names, names)
        self.X, self.at = list(zip(*inputs)), options.at and _rows(options.at, table.names)
        if options.features:
            texts = [text for words in options.features for text in words.split(",")]
            features = [named(text, table) for text in texts]
            self.keywords["names"] = names = [feature.name for feature in features]
            if len(set(names)) < len(names):
                raise ValueError("A feature is named twice. Use it only once.")
            for j in sorted({j for feature in features for j in feature.places}):
                if beyond(inputs[j], [x[j] for x in self.at or []]):
                    note(f"--at extrapolates: it takes {table.names[j]} outside the range of --x.")
            self.X = self._mapped(features, self.X, "--x")
            self.at = self.at and self._mapped(features, self.at, "--at")

    def _mapped(self, features: list[Feature], rows: Sequence[Vector], flag: str) -> list[Vector]:
        values, lines = dict(enumerate(map(list, zip(*rows)))), list(range(1, len(rows) + 1))
        try:
            columns = [self.worked_out(f, values, lines) for f in features]
        except ValueError as fault:
            message = re.sub(r"on line (\d+)", rf"at point \1 of {flag}", str(fault))
            raise ValueError(message) from None
        return list(zip(*columns))


def _rows(repeats: list[list[str]], names: Sequence[str]) -> list[list[Number]]:
    """A point for each --at, or with one input, for each value."""
    rows = [numbers(words, "--at") for words in repeats]
    if not all(rows) or (len(names) > 1 and any(len(row) != len(names) for row in rows)):
        raise ValueError(f"To predict, give each --at a value for each of {some(names)}.")
    return rows if len(names) > 1 else [[x] for row in rows for x in row]


def numbers(words: list[str], flag: str) -> list[Number]:
    """Numbers between spaces or commas. 1,5 2,5 might be two numbers or four, so it is refused."""
    text = tidy(" ".join(words)).strip("[]()")
    if re.search(r"\d,\d", text) and re.search(r"\d[ ;]+-?\d", text):
        raise ValueError(f"The commas in {flag} are ambiguous. Write decimals with a point: 1.5.")
    refusal = f"in {flag} is not a number such as 1.5 or 3/2."
    return [typed(word, f"{word!r} {refusal}", flag) for word in re.findall(r"[^\s,;]+", text)]
