"""A picture for a notebook."""

from os import PathLike

from ...engine import Data, Model, check_row_order, new_rows, vector, wide_arithmetic
from .charts import Sample, fit_charts
from .saving import save
from .svg import panels


class Picture:
    """It shows itself as the last value of a notebook's cell. `svg` is its source."""

    @wide_arithmetic()
    def __init__(
        self, model: Model, X: Data, y: Data, sample_weight: Data | None, sigma: Data | None
    ) -> None:
        check_row_order(X, y, sample_weight, sigma)
        target = getattr(y, "name", None) or "y"
        names, rows = model.design.names, new_rows(X, model.design.names, model.labels)
        heights = [float(value) for value in vector(y, "y")]
        if len(rows) != len(heights) or not rows:
            cause = f"X has {len(rows)} rows but y has {len(heights)} values."
            raise ValueError(f"{cause} Give one per row.")
        sample = Sample(rows, heights, [*names, str(target)]).weighted(sample_weight, sigma)
        self.svg = panels(fit_charts(model, sample))

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return "<a picture of a fit: .save(path) writes it as SVG>"

    def save(self, path: str | PathLike[str]) -> None:
        save(path, self.svg + "\n")
