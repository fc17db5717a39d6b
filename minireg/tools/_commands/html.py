"""`minireg fit --html`: choose the sections of the page."""

from ...notation import decimal
from .._drawing.page import Page
from .._terminal import note, some
from .choosing import Validator
from .report import Report


def write_page(report: Report, validator: Validator) -> None:
    options, data, model = report.options, report.data, report.model
    keywords = {k: v for k, v in validator.keywords.items() if k not in data.weighting}
    page = Page(data.X, data.y, [*data.names, data.target], keywords | {"ridge": model.ridge})
    if len(data.names) == 1 and not data.indicators and len(data.y) > 2:
        choice = validator.by_degree(validator.degrees(model.degree), model.ridge)
        page.add_degrees(
            choice, next(validator.splits()), f"The errors come from {validator.name}."
        )
    if model.path:
        page.add_descent(model, range(len(data.y)))
    page.add_fit(model, f"Degree {model.degree}: RMSE is {decimal(report.result['rmse'])}.")
    page.save(options.html, f"{data.target} against {some(data.features, 4)}")
    note(f"Wrote {options.html}. Open it in a browser.")
