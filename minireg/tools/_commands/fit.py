"""`minireg fit`: read the table, fit it, and report."""

import os
from argparse import Namespace

from ..._portable import Number, Vector
from ...model import Model, fit
from ...notation import decimal, uncentred
from .._tables.dataset import Dataset
from .._terminal import counted, note, on_lines, working
from .options import model_options, splits, validate
from .report import print_report, print_values, result_of


def run(options: Namespace) -> None:
    _check(options)
    keywords = model_options(options)
    with working("Reading") as stage:
        data = Dataset(options)
        new_rows = data.new_rows(options.predict) if options.predict else {}
        keywords.update(scale=options.scale, names=data.names, indicators=data.indicators)
        auto = options.degree == "auto"
        choice = validate(options, data.X, data.y, keywords, stage) if auto else None
        stage("Fitting")
        descent = {"solver": options.solver, "alpha": options.alpha, "steps": options.steps}
        model = fit(
            data.X, data.y, choice.degree if choice else options.degree, **keywords, **descent
        )
        stage("Measuring the fit")
        result = result_of(model, data)
        predictions = _predict(model, new_rows)
        _warn(model, data, options)
        if options.html:
            if len(data.names) == 1 and not data.indicators and len(data.y) > 2:
                choice = choice or validate(options, data.X, data.y, keywords, stage, model.degree)
            stage("Drawing")
            from .html import write_page

            write_page(options, data, keywords, model, choice, result)

    if options.export:
        from ..export import export

        print(export(model, options.export, data.target, options.name or "predict"), end="")
    elif options.json:
        import json

        if auto and choice:
            result["validation"] = [
                {"degree": M, "training_mse": float(choice.training[M]), "validation_mse": float(e)}
                for M, e in choice.validation.items()
            ]
            result["skipped"] = choice.skipped
        if options.predict:
            result["predictions"] = list(predictions.values())
        print(json.dumps(result, default=str))
    else:
        if auto and choice:
            print(f"Validation by {splits(options, len(data.y))[2]}:\n{choice}\n")
        print_report(model, result)
        if options.predict:
            print()
            head = ["line", f"predicted {data.target}"]
            print_values(head, list(map(str, predictions)), list(predictions.values()))


def _check(options: Namespace) -> None:
    if options.exact and options.fourier is not None:
        raise ValueError("Sines are not fractions, so --exact cannot go with --fourier. Drop one.")
    if options.name is not None and not options.export:
        raise ValueError("--name names an exported function. Add --export.")
    if options.export and options.predict:
        raise ValueError("--export prints only the source. Run --predict on its own.")
    if options.file == options.predict == "-":
        raise ValueError("Standard input can be read only once. Put one of the tables in a file.")
    for path in filter(os.path.exists, [options.file, options.predict or ""]):
        if options.html and os.path.exists(options.html) and os.path.samefile(path, options.html):
            raise ValueError(f"--html would overwrite the table {path}. Name another file.")


def _predict(model: Model, new_rows: dict[int, Vector | None]) -> dict[int, Number | None]:
    """A prediction for each line, with a notice for those outside the fitted range."""
    rows = {line: x for line, x in new_rows.items() if x}
    design = model.design
    for j in design.powered if design.degree else []:  # waves alone hold everywhere
        low, high = model.bounds[j]
        outside = [line for line, x in rows.items() if not low <= x[j] <= high]
        if outside:
            note(
                f"Extrapolating on {on_lines(outside)}: {design.names[j]} is outside the fitted "
                f"range, {decimal(low, 12)} to {decimal(high, 12)}."
            )
    values = dict(zip(rows, model.predict(rows.values())))
    return {line: values.get(line) for line in new_rows}


def _warn(model: Model, data: Dataset, options: Namespace) -> None:
    p = len(model.terms)
    if not options.export and not uncentred(model, data.names):
        note("Predict with the equation: the coefficients nearly cancel, so rounding spoils them.")
    if not model.converged:
        note(f"Descent has not converged: this is step {model.steps}, not the best fit.")
    elif not options.ridge and p == len(data.y):
        note(
            f"With {counted(p, 'term')} for {counted(p, 'row')}, the fit passes through every "
            "point by construction, so R^2 says nothing. Use a lower degree or more rows."
        )
