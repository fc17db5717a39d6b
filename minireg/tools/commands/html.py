"""`minireg fit --html`: the command's own result, and then the sliders."""

from collections.abc import Sequence
from typing import Any

from ...engine import Choice, Model, decimal, row_weights, uncentred
from ..drawing.calendar import Calendar
from ..drawing.charts import Sample, fit_charts
from ..drawing.page import Page, charts, code, paragraph, table, text
from ..drawing.sliders import Sliders, coefficient_table
from ..drawing.svg import MOST_DOTS
from ..tables.dataset import Dataset
from ..tables.dates import UNITS
from ..terminal import counted, note, printed, some
from .report import Report
from .validation import Validator

TREND = 3  # the highest degree that is compared beside waves, unless more is asked for


def write_page(report: Report, validator: Validator) -> None:
    options, data, model, choice = report.options, report.data, report.model, report.choice
    page, sample = Page(), _sample(data)
    sliders = Sliders(sample, model, *data.expressions()[1:])
    page.add("fit", "Your fit", *_your_fit(report, sample))
    if choice and "auto" in (options.degree, options.ridge):
        name, letter = ("degrees", "M") if choice.of == "degree" else ("ridge", "λ")
        caption = f"Validation prefers {letter} = {decimal(choice.best)}."
        if choice.ridges:
            caption += " Each degree has its own best λ."
        parts = _compared(report, validator, sliders, choice, caption, "chosen")
        page.add(name, f"Choosing the {choice.of}", *parts)
    if sliders.scatter and options.degree != "auto":
        page.add("degrees", "Other degrees", *_other_degrees(report, validator, sliders))
    if model.descent:
        page.add("descent", "Gradient descent", *sliders.descent(model))
    page.save(options.html, f"{data.target} against {some([f.name for f in data.features], 4)}")
    note(f"Wrote {options.html}. Open it in a browser.")


def _sample(data: Dataset) -> Sample:
    """A row of weight 0 is no part of the fit, and so is not drawn."""
    feature, calendar = data.features[0], None
    column = data.columns[feature.places[0]]
    if not feature.is_computed and column.kind == "date" and column.has_day:
        zone = " (UTC)" if any(moment.zone for moment in column.moments.values()) else ""
        calendar = Calendar(UNITS.get(data.options.time_unit), column.origin, zone)
    X, y = data.X, data.y
    weights: Any = ()
    if data.weighting:
        weights = row_weights(len(y), *map(data.weighting.get, ("sample_weight", "sigma")))
        X, y, weights = zip(*[(x, v, float(w)) for x, v, w in zip(X, y, weights) if float(w)])
    return Sample(X, y, [*data.names, data.target], weights, "sigma" in data.weighting, calendar)


def _your_fit(report: Report, sample: Sample) -> list[str]:
    model, summary = report.model, report.summary
    scores = "; ".join(f"{label} {value}" for label, value in report.scores()).replace("^2", "²")
    if model.ridge and report.options.ridge != "auto":
        scores += f"; ridge λ = {decimal(model.ridge)}"
    degree = f"Degree {model.degree}"
    if waves := model.design.fourier:
        degree = f"A trend of degree {model.degree}, and {counted(waves.harmonics, 'harmonic')}"
    parts = [code(report.result["equation"]), paragraph(f"{degree}; {scores}.")]
    if printed:
        items = "".join(f"<li>{text(notice)}" for notice in printed)
        parts.append(f'<ul class="notices">{items}</ul>')
    drawn = fit_charts(model, sample, summary)
    parts += [charts(*row) for row in (drawn[:-2], drawn[-2:]) if row]
    if len(sample.y) > MOST_DOTS:
        parts.append(paragraph("The darker a square, the more rows it holds. None is hidden."))
    if sample.weights and 'class="band"' in drawn[0]:
        weight = sample.typical()
        typical = f"error bar, {weight**-0.5:g}" if sample.known else f"weight, {weight:g}"
        parts.append(paragraph(f"The band for a new y is for a row with the median {typical}."))
    if not uncentred(model.solution, report.data.names):
        parts.append(
            paragraph("The equation is centred, since in your units it would need many digits.")
        )
    if summary:
        head, *rows = summary.rows()
        return [*parts, table(head, rows), *map(paragraph, summary.notes())]
    return [*parts, coefficient_table(model, report.data.expressions()[1])]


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
    caption = "Every other option is held fixed. "
    if model.ridge or report.options.ridge == "auto":
        prefers = "at this λ " + prefers
        caption = (
            f"Every degree here is held at your fit's λ = {decimal(model.ridge)}. With --degree "
            "auto --ridge auto each gets its own, and another may win. "
        )
    but = "and" if choice.degree == model.degree else "but"
    caption += f"Your fit has M = {model.degree}, {but} {prefers} M = {choice.degree}."
    return _compared(report, validator, sliders, choice, caption, "least error here")


def _compared(
    report: Report, validator: Validator, sliders: Sliders, choice: Choice, caption: str, best: str
) -> list[str]:
    fits = choice.models()
    models = {key: model for key, model in fits.items() if isinstance(model, Model)}
    left_out = choice.reasons()
    left_out += [(decimal(key), str(why)) for key, why in fits.items() if key not in models]
    skipped = [paragraph(f"Left out: {choice.of} {keys}. {why}") for keys, why in left_out[:3]]
    caption += (
        f" The errors come from {validator.name}, and those within one standard error of the least "
        f"are about as good. The slider shows the best fit to all {report.model.m:,} rows."
    )
    if choice.of == "ridge":
        caption += f" The degree is held at {choice.degree}."
    elif report.model.design.fourier:
        caption += " M is the degree of the trend, and every M has the same harmonics."
    first = getattr(report.model, choice.of)
    head, *rows = choice.rows()
    parts = sliders.candidates(choice, models, first, best) if models else []
    return [paragraph(caption), *parts, table(head, rows), *skipped]
