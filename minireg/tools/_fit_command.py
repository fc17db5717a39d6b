"""`minireg fit`: read the table, fit it, and report."""

import os
from argparse import Namespace
from fractions import Fraction
from typing import Any

from .._equation import decimal, uncentred
from .._portable import Number, Vector
from ..cost import r_squared, rmse
from ..model import Model, fit
from ..selection import Choice
from ._dataset import Dataset, identifiers
from ._options import model_options, splits, validate
from ._terminal import aligned, counted, note, on_lines, some, working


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
        result = _summary(model, data)
        predictions = _predict(model, new_rows)
        _warn(model, data, options)
        if options.html:
            if len(data.names) == 1 and not data.indicators and len(data.y) > 2:
                choice = choice or validate(options, data.X, data.y, keywords, stage, model.degree)
            stage("Drawing")
            _draw(options, data, keywords, model, choice, result)

    if options.export:
        from .export import export

        print(export(model, options.export, data.target), end="")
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
        _report(model, result)
        if options.predict:
            rows = [
                [str(line), *_shown(value, options.exact)] for line, value in predictions.items()
            ]
            print("", *_table([["line", f"predicted {data.target}"], *rows]), sep="\n")


def _check(options: Namespace) -> None:
    if options.exact and options.fourier is not None:
        raise ValueError("Sines are not fractions, so --exact cannot go with --fourier. Drop one.")
    if options.export and options.predict:
        raise ValueError("--export prints only the source. Run --predict on its own.")
    if options.file == options.predict == "-":
        raise ValueError("Standard input can be read only once. Put one of the tables in a file.")
    for path in filter(os.path.exists, [options.file, options.predict or ""]):
        if options.html and os.path.exists(options.html) and os.path.samefile(path, options.html):
            raise ValueError(f"--html would overwrite the table {path}. Name another file.")


def _summary(model: Model, data: Dataset) -> dict[str, Any]:
    y_hat = model.predict(data.X)
    *names, target = identifiers([*data.names, data.target])
    r2 = r_squared(data.y, y_hat)
    result = {
        "target": data.target,
        "equation": model.equation(names, target),
        "terms": model.terms,
        "coefficients": model.coefficients,
        "degree": model.degree,
        "rows_used": len(data.y),
        "rows_left_out": data.left_out,
        "r2": None if r2 is None else float(r2),
        "rmse": rmse(data.y, y_hat),
    }
    if model.path:
        result.update(converged=model.converged, alpha=float(model.path.alpha), steps=model.steps)
    return result


def _predict(model: Model, new_rows: dict[int, Vector | None]) -> dict[int, Number | None]:
    """A prediction for each line, with a notice for those outside the fitted range."""
    rows = {line: x for line, x in new_rows.items() if x}
    design = model.design
    for j in design.powered if design.degree else []:  # waves alone hold everywhere
        low, high = design.bounds[j]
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
    if not options.export and not uncentred(model.design, model.weights, model.allowed, data.names):
        note("Predict with the equation: the coefficients nearly cancel, so rounding spoils them.")
    if not model.converged:
        note(f"Descent has not converged: this is step {model.steps}, not the best fit.")
    elif not options.ridge and p == len(data.y):
        note(
            f"With {counted(p, 'term')} for {counted(p, 'row')}, the fit passes through every "
            "point by construction, so R^2 says nothing. Use a lower degree or more rows."
        )


def _draw(
    options: Namespace,
    data: Dataset,
    keywords: dict[str, Any],
    model: Model,
    choice: Choice | None,
    result: dict[str, Any],
) -> None:
    from ._page import Page

    page, m = Page(data.X, data.y, [*data.names, data.target], keywords), len(data.y)
    if choice and len(data.names) == 1:
        parts, count, name = splits(options, m)
        caption = f"The errors come from {name}. The curves are fitted to the training rows"
        page.add_degrees(choice, next(parts), caption + " of the first split" * (count > 1) + ".")
    if model.path:
        page.add_descent(model, range(m))
    r2 = _r2_text(result["r2"])
    page.add_fit(model, f"Degree {model.degree}: R² is {r2}, and RMSE {decimal(result['rmse'])}.")
    page.save(options.html, f"{data.target} against {some(data.features, 4)}")
    note(f"Wrote {options.html}. Open it in a browser.")


def _r2_text(r2: float | None) -> str:
    """R² is a difference from 1, so digits past the twelfth place are only rounding.

    >>> _r2_text(-6.7e-16), _r2_text(0.75)
    ('0', '0.75')
    """
    return "undefined (the target is constant)" if r2 is None else decimal(round(r2, 12) or 0)


def _shown(value: Number | None, exact: bool) -> list[str]:
    fraction = isinstance(value, Fraction) and value.denominator > 1
    return ["NA" if value is None else decimal(value, 10)] + [f"= {value}" * fraction] * exact


def _table(rows: list[list[str]]) -> list[str]:
    """Two aligned columns, then the exact fraction, which may be very long."""
    lines = aligned([row[:2] for row in rows], left=1)
    return ["  ".join([line, *row[2:]]).rstrip() for line, row in zip(lines, rows)]


def _report(model: Model, result: dict[str, Any]) -> None:
    exact = model.design.kind is Fraction
    rows = [[term, *_shown(b, exact)] for term, b in zip(model.terms, model.coefficients)]
    print(result["equation"], "", *_table([["term", "coefficient"], *rows]), "", sep="\n")
    print(f"R^2        {_r2_text(result['r2'])}\nRMSE       {decimal(result['rmse'])}")
    left_out = f" ({result['rows_left_out']} left out)" * bool(result["rows_left_out"])
    print(f"rows used  {result['rows_used']}{left_out}")
    if model.path:
        steps, state = counted(model.path.steps, "step"), "not " * (not model.converged)
        print(f"descent    {steps} at alpha = {decimal(model.path.alpha)}, {state}converged")
