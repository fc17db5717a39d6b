"""`minireg fit`: read the table, fit it, and report."""

from argparse import Namespace

from ...engine import Model, decimal, fit
from ...rounding import Vector
from ..drawing.saving import check_replaceable
from ..options import level, model_options, wants_validation
from ..rules import FIT, check
from ..tables.dataset import Dataset
from ..tables.new_rows import NewRows
from ..tables.sheet import Options
from ..terminal import counted, note, on_lines, working
from .extrapolation import beyond
from .report import Report


def run(options: Namespace) -> None:
    check(options, FIT)
    if options.html:
        check_replaceable(options.html)
    keywords = model_options(options)
    with working("Reading") as stage:
        data = Dataset(Options(options))
        new_rows = NewRows(data, options.predict) if options.predict else None
        _notice_idle(options, data)
        keywords.update(scale=options.scale, names=data.names, indicators=data.indicators)
        keywords.update(data.weighting)
        degree, ridge, choice, validator = options.degree, options.ridge, None, None
        if wants_validation(options) or options.html:
            from .validation import Validator

            validator = Validator(options, data.X, data.y, keywords, stage, data.groups, data.times)
            if wants_validation(options):
                choice = validator.choose()
                degree, ridge = choice.degree, choice.ridge
        stage("Fitting")
        descent = {"solver": options.solver, "alpha": options.alpha, "steps": options.steps}
        model = fit(data.X, data.y, degree, ridge=ridge, **keywords, **descent)
        stage("Measuring the fit")
        report = Report(options, model, data)
        if choice and validator:
            report.add_validation(choice, validator.name)
        if options.stats:
            report.add_statistics(model.summary(level(options)))
        if new_rows:
            _notice_extrapolation(model, new_rows.filled)
            report.add_predictions(new_rows)
        _warn(model, data, options)
        if options.html and validator:
            stage("Drawing")
            from .page import write_page

            write_page(report, validator)

    if options.export:
        from .exporting import exported

        print(exported(model, data, options.export, options.name), end="")
    elif options.json:
        import json

        print(json.dumps(report.result, default=str))
    else:
        print(report)


def _notice_idle(options: Namespace, data: Dataset) -> None:
    if options.seed and not (wants_validation(options) or options.html):
        note("--seed changes nothing without validation, such as --folds 5.")
    for flag in data.idle_flags():
        note(f"{flag} changes nothing, since no column that is used needs it.")
    for j in set(data.categories).difference(data.places, data.grouped):
        note(f"--category {data.table.names[j]} changes nothing, since it is not in --features.")


def _notice_extrapolation(model: Model, rows: dict[int, Vector]) -> None:
    design, lines = model.design, list(rows)
    for j in design.powered if design.degree else []:  # waves alone hold everywhere
        low, high = model.bounds[j]
        outside = [lines[i] for i in beyond((low, high), [x[j] for x in rows.values()])]
        if outside:
            note(
                f"Extrapolating on {on_lines(outside)}: {design.names[j]} is outside the fitted "
                f"range, {decimal(low, 12)} to {decimal(high, 12)}."
            )


def _warn(model: Model, data: Dataset, options: Namespace) -> None:
    p = len(model.terms)
    if options.json and not model.formulas.uncentred(data.names):
        note("The coefficients nearly cancel, so the equation is centred, which keeps more digits.")
    chosen = [
        f"--{name} {decimal(getattr(model, name))}"
        for name in ("degree", "ridge")
        if getattr(options, name) == "auto"
    ]
    if chosen and options.export:
        note(f"Validation chose {' '.join(chosen)}.")
    if chosen and options.stats:
        note("These rows also chose the model, so the p-values flatter it.")
    by_hand = options.alpha is not None or options.steps is not None
    if (by_hand or model.ridge) and (any(model.scaler.centres) or set(model.scaler.spreads) != {1}):
        what = "the steps of descent differ" if by_hand else "ridge differs"
        note(f"Inputs are scaled to [-1, 1], so {what} from work by hand. --no-scale matches it.")
    if data.target_feature.is_computed and (options.predict or options.export):
        note(f"The predictions are of {data.target}. Undo that to get the column's own units.")
    if not model.converged:
        note(f"Descent has not converged: this is step {model.steps}, not the best fit.")
    elif not model.ridge and p == model.m:
        note(
            f"With {counted(p, 'term')} for {counted(p, 'row')}, the fit passes through every "
            "point by construction, so R^2 says nothing. Use a lower degree or more rows."
        )
