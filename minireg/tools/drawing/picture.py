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
        names, rows = model.design.names, new_rows(X, model.design.names, model.labels)
        heights = [float(value) for value in vector(y, "y")]
        if len(rows) != len(heights) or not rows:
            cause = f"X has {len(rows)} rows but y has {len(heights)} values."
            raise ValueError(f"{cause} Give one per row.")
        self.svg = panels(fit_charts(model, Sample(rows, heights, [*names, str(target)])))

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return "<a picture of a fit: .save(path) writes it as SVG>"

    def save(self, path: str | PathLike[str]) -> None:
        Path(path).write_text(self.svg + "\n", "utf-8")
