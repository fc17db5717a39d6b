"""`minireg fit --html`: the fit that was asked for, and then the sliders."""

from ..._engine.model import fit
from ..._engine.notation import decimal
from ..._engine.reports import reasons, summary_notes, summary_rows
from .._drawing.calendar import Calendar
from .._drawing.charts import Scatter, fit_charts
from .._drawing.page import Page, charts, code, paragraph, table, text
from .._drawing.sliders import Sliders, coefficient_table
from .._drawing.svg import MOST_DOTS
from .._tables.dataset import Dataset
from .._tables.dates import UNITS
from .._terminal import note, notices, some
from .choosing import Validator
from .report import Report


def write_page(report: Report, validator: Validator) -> None:
    options, data, model = report.options, report.data, report.model
    names, calendar, scatter = [*data.names, data.target], _calendar(data), None
    if len(data.names) == 1 and not data.indicators:
        scatter = Scatter(data.X, data.y, names, model.design.fourier, calendar)
    page, sliders = Page(), Sliders(data.X, data.y, names, report.equation, scatter)
    drawn = fit_charts(model, data.X, data.y, names, report.summary, calendar)
    page.add("fit", "Your fit", *_your_fit(report, drawn))
    if scatter or options.degree == "auto":
        try:
            parts = _degrees(report, validator, sliders)
        except ValueError as refusal:
            parts = [paragraph(f"There is nothing to compare. {refusal}")]
        page.add("degrees", "Other degrees", *parts)
    if model.path:
        page.add("descent", "Gradient descent", *sliders.descent(model, range(len(data.y))))
    page.save(options.html, f"{data.target} against {some(data.feature_names, 4)}")
    note(f"Wrote {options.html}. Open it in a browser.")


def _calendar(data: Dataset) -> Calendar | None:
    feature, unit = data.features[0], data.options.time_unit
    column = data.columns[feature.places[0]]
    if feature.is_computed or column.kind != "date" or not column.has_day:
        return None
    return Calendar(UNITS.get(unit), column.origin)


def _your_fit(report: Report, drawn: list[str]) -> list[str]:
    model, summary = report.model, report.summary
    scores = "; ".join(f"{label} {value}" for label, value in report.scores()).replace("^2", "²")
    if model.ridge and report.options.ridge != "auto":
        scores += f"; ridge λ = {decimal(model.ridge)}"
    parts = [code(report.result["equation"]), paragraph(f"Degree {model.degree}; {scores}.")]
    if notices:
        items = "".join(f"<li>{text(notice)}" for notice in notices)
        parts.append(f'<ul class="notices">{items}</ul>')
    parts.append(charts(*drawn))
    if len(report.data.y) > MOST_DOTS:
        parts.append(
            paragraph("Where rows crowd, one dot stands for many. Lone rows are all drawn.")
        )
    if summary:
        head, *rows = summary_rows(summary)
        return [*parts, table(head, rows), *map(paragraph, summary_notes(summary))]
    return [*parts, coefficient_table(model)]


def _degrees(report: Report, validator: Validator, sliders: Sliders) -> list[str]:
    options, data, model, choice = report.options, report.data, report.model, report.choice
    if not choice or options.degree != "auto" or options.ridge == "auto":
        choice = validator.by_degree(validator.degrees(model.degree), model.ridge)
    models, left_out = {}, reasons(choice)
    for M in sorted(choice.validation):
        try:
            models[M] = fit(data.X, data.y, M, ridge=model.ridge, **validator.keywords)
        except ValueError as refusal:  # validation needs no coefficients in the user's units
            left_out.append((str(M), str(refusal)))
    if not models:
        raise ValueError(left_out[-1][1])
    caption = (
        f"The slider shows the best fit to all {len(data.y):,} rows at each degree M. The errors "
        f"come from {validator.name}, and those within one standard error of the least are "
        "about as good. "
    )
    if choice.degree == model.degree:
        caption += f"Validation prefers M = {model.degree}, the degree of your fit."
    else:
        caption += f"Your fit has M = {model.degree}, but validation prefers M = {choice.degree}."
    parts = sliders.degrees(choice, models, model.degree, data=range(len(data.y)))
    skipped = [paragraph(f"M = {degrees} is left out. {why}") for degrees, why in left_out[:3]]
    return [paragraph(caption), *parts, *skipped]
