"""`minireg fit --html`: choose the sections of the page."""

from argparse import Namespace
from typing import Any

from ...model import Model
from ...notation import decimal
from ...selection import Choice
from .._drawing.page import Page
from .._tables.dataset import Dataset
from .._terminal import note, some
from .options import splits
from .report import r2_text


def write_page(
    options: Namespace,
    data: Dataset,
    keywords: dict[str, Any],
    model: Model,
    choice: Choice | None,
    result: dict[str, Any],
) -> None:
    page, m = Page(data.X, data.y, [*data.names, data.target], keywords), len(data.y)
    if choice and len(data.names) == 1:
        parts, count, name = splits(options, m)
        caption = f"The errors come from {name}. The curves are fitted to the training rows"
        page.add_degrees(choice, next(parts), caption + " of the first split" * (count > 1) + ".")
    if model.path:
        page.add_descent(model, range(m))
    r2 = r2_text(result["r2"])
    page.add_fit(model, f"Degree {model.degree}: R² is {r2}, and RMSE {decimal(result['rmse'])}.")
    page.save(options.html, f"{data.target} against {some(data.features, 4)}")
    note(f"Wrote {options.html}. Open it in a browser.")
