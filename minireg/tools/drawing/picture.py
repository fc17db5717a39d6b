"""A picture for a notebook."""

from os import PathLike
from pathlib import Path

from ...engine import Data, Model, new_rows, vector
from .charts import Sample, fit_charts
from .svg import panels


class Picture:
    """It shows itself as the last value of a notebook's cell. `svg` is its source."""

    def __init__(self, model: Model, X: Data, y: Data) -> None:
        target = getattr(y, "name", None) or "y"
        rows, y = list(new_rows(X, model.design.names, model.labels)), vector(y, "y")
        if len(rows) != len(y) or not y:
            raise ValueError(f"X has {len(rows)} rows but y has {len(y)} values. Give one per row.")
        self.svg = panels(fit_charts(model, Sample(rows, y, [*model.design.names, str(target)])))

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return "<a picture of a fit: .save(path) writes it as SVG>"

    def save(self, path: str | PathLike[str]) -> None:
        Path(path).write_text(self.svg + "\n", "utf-8")
