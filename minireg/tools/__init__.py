"""The desktop side. It reads files and shows what the lessons and the engine compute.

Programs may use `plot`, `cli.main`, `explain.explain` and `export.export`. The rest is private.
"""

from typing import TYPE_CHECKING

from ..engine import Data

if TYPE_CHECKING:
    from ..engine import Model
    from .drawing.picture import Picture


def plot(
    model: "Model",
    X: Data,
    y: Data,
    *,
    sample_weight: Data | None = None,
    sigma: Data | None = None,
) -> "Picture":
    """The model over these rows, and its residuals. It shows itself in a notebook.

    Give the weights or the error bars as you gave them to `fit`, and they are drawn too.
    """
    from .drawing.picture import Picture  # only now, so that the command starts quickly

    return Picture(model, X, y, sample_weight, sigma)
