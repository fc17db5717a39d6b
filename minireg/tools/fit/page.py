"""`minireg fit --html`: a page with the fit, and then sliders to try other degrees, λ or steps."""

import os
from collections.abc import Sequence

from ...engine import Choice, Model, decimal
from ..drawing.calendar import Calendar
from ..drawing.charts import Sample, about_bands, fit_charts, has_curve
from ..drawing.page import Page, charts, paragraph, table, text
from ..drawing.sliders import Sliders, coefficient_table, equation
from ..drawing.svg import MOST_DOTS
from ..tables.dataset import Dataset
from ..tables.dates import DAY, UNITS
from ..terminal import counted, note, notices, printable, some
from .report import Report
from .validation import Validator

TREND = 3  # with Fourier terms, compare trends up to this degree, unless more is asked for
SOME_DAY = 9 * DAY  # to put a clock on, far enough into the calendar for a margin before it


def write_page(report: Report, validator: Validator) -> None:
    options, data, model, choice = report.options, report.data, report.model, report.choice
    page, sample = Page(), _rows_to_draw(data)
    sliders = Sliders(sample, model, *data.expressions()[1:])
    page.add("fit", "Your fit", *_your_fit(report, sample))
    if choice and "auto" in (options.degree, options.ridge):
        name, letter = ("degrees", "M") if choice.of == "degree" else ("ridge", "λ")
        caption = f"Validation prefers {letter} = {decimal(choice.best)}."
        if choice.ridges:
            caption += " Each degree has its own best λ."
        parts = _compared(report, validator, sliders, choice, caption, True)
        page.add(name, f"Choosing the {choice.of}", *parts)
    if has_curve(model, sample) and options.degree != "auto":
        page.add("degrees", "Other degrees", *_other_degrees(report, validator, sliders))
    if model.descent:
        page.add("descent", "Gradient descent", *sliders.descent(model))
    page.save(options.html, f"{data.target} against {some([f.name for f in data.features], 4)}")
    note(f"Wrote {options.html}. Open it in a browser.")


def _rows_to_draw(data: Dataset) -> Sample:
    sample = Sample(data.X, data.y, [*data.names, data.target], calendar=_calendar(data))
    return sample.weighted(**data.weighting)


def _calendar(data: Dataset) -> Calendar | None:
    """For the ticks of the first input, if it is a column of dates or a clock past midnight."""
    feature = data.features[0]
    if feature.is_computed:
        return None
    style = data.styles[feature.places[0]]  # how its column is written
    if any(moment.day for moment in style.moments):
        zone = " (UTC)" if any(moment.zone for moment in style.moments) else ""
        return Calendar(UNITS.get(data.options.time_unit), style.origin, zone)
    if any(moment.turn_length == DAY for moment in style.moments):
        return Calendar(UNITS[style.unit], style.origin + SOME_DAY, has_days=False)
    return None


def _shared(notice: str, *paths: str | None) -> str:
    """A page gets passed on, so it has a file's name and not its folder."""
    for path in sorted(filter(None, paths), key=len, reverse=True):
        notice = notice.replace(printable(path), printable(os.path.basename(path)))
    return notice


def _your_fit(report: Report, sample: Sample) -> list[str]:
    model, summary, (_, inputs, target) = report.model, report.summary, report.data.expressions()
    scores = "; ".join(f"{label} {value}" for label, value in report.scores()).replace("^2", "²")
    if model.ridge and report.options.ridge != "auto":
        scores += f"; ridge λ = {decimal(model.ridge)}"
    degree = f"Degree {model.degree}"
    if waves := model.design.fourier:
        degree = f"A trend of degree {model.degree}, and {counted(waves.harmonics, 'harmonic')}"
    parts = [equation(model, inputs, target), paragraph(f"{degree}; {scores}.")]
    if notices:
        paths = report.options.file, report.options.predict
        items = "".join(f"<li>{text(_shared(notice, *paths))}" for notice in notices)
        parts.append(f'<ul class="notices">{items}</ul>')
    *seasons, fitted, residuals = fit_charts(model, sample, summary)
    if seasons:
        parts.append(charts(*seasons))
    parts.append(charts(fitted, residuals))
    if len(sample.y) > MOST_DOTS:
        what = "weight it holds or, among residuals, rows" if sample.weights else "rows it holds"
        parts.append(paragraph(f"The darker a square, the more {what}. None is hidden."))
    if summary and has_curve(model, sample):
        parts.append(paragraph(about_bands(summary, sample) + _whose_band(sample)))
    if summary:
        head, *rows = summary.rows()
        return [*parts, table(head, rows), *map(paragraph, summary.notes())]
    return [*parts, coefficient_table(model, inputs)]


def _whose_band(sample: Sample) -> str:
    """Where rows differ in their noise, the band can be right for only one of them."""
    if not sample.weights:
        return ""
    weight = sample.typical()
    sigma = weight**-0.5
    typical = f"error bar, {sigma:g}" if sample.has_error_bars else f"weight, {weight:g}"
    return f" The band for a new y is for a row with the median {typical}."


def _other_degrees(report: Report, validator: Validator, sliders: Sliders) -> list[str]:
    """A comparison that the command did not make, so it says what it holds fixed."""
    model, prefers = report.model, "validation prefers"
    degrees: Sequence[int] = validator.degrees(model.degree)
    if model.design.fourier and report.options.max_degree is None:
        degrees = range(max(TREND, model.degree) + 1)
    try:
        choice = validator.by_degree(degrees, model.ridge)
    except ValueError as refusal:
        return [paragraph(f"There is nothing to compare. {refusal}")]
    caption = "The rest of the model is held fixed. "
    if model.ridge or report.options.ridge == "auto":
        prefers = "at this λ " + prefers
        caption = (
            f"Every degree here is held at your fit's λ = {decimal(model.ridge)}. With --degree "
            "auto --ridge auto each gets its own, and another may win. "
        )
    if model.descent:
        caption = "These are solved exactly, not by descent. " + caption
    but = "and" if choice.degree == model.degree else "but"
    caption += f"Your fit has M = {model.degree}, {but} {prefers} M = {choice.degree}."
    return _compared(report, validator, sliders, choice, caption, False)


def _about_as_good(choice: Choice) -> str:
    words = "Those within one standard error of the least are about as good. "
    words += f"That standard error is {decimal(choice.standard_error(), 4)}"
    if choice.standard_errors:
        return words + ", as measured from how the splits differ."
    return words + " if the noise is normal and of one size, which a single split must assume."


def _compared(
    report: Report,
    validator: Validator,
    sliders: Sliders,
    choice: Choice,
    caption: str,
    is_chosen: bool,
) -> list[str]:
    fits = choice.models()
    models = {key: model for key, model in fits.items() if isinstance(model, Model)}
    left_out = choice.reasons()
    left_out += [(decimal(key), str(why)) for key, why in fits.items() if key not in models]
    skipped = [paragraph(f"Left out: {choice.of} {keys}. {why}") for keys, why in left_out]
    caption += f" The errors come from {validator.name}. {_about_as_good(choice)}"
    caption += f" The slider shows the best fit to all {report.model.m:,} rows."
    if choice.of == "ridge":
        caption += f" The degree is held at {choice.degree}."
    elif report.model.design.fourier:
        caption += " M is the degree of the trend, and every M has the same harmonics."
    head, *rows = choice.rows()
    marked = sorted(choice.validation).index(choice.best)
    rows[marked][0] += " ← chosen" if is_chosen else " ← least"
    best = "chosen" if is_chosen else "least error here"
    errors = [table(head, rows, marked), *skipped]
    if not models:
        return [paragraph(caption), *errors]
    own = report.model.degree if choice.of == "degree" else report.model.ridge
    slider, pictures, equations = sliders.candidates(choice, models, own, best)
    return [paragraph(caption), slider, pictures, *errors, equations]
