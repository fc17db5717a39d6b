"""What `minireg fit` prints: the result as data, and as text."""

from fractions import Fraction
from typing import Any

from ..._portable import Number
from ...model import Model
from ...notation import decimal, formula, identifiers
from ...scores import r_squared_and_rmse
from .._tables.dataset import Dataset
from .._terminal import aligned, counted


def result_of(model: Model, data: Dataset) -> dict[str, Any]:
    """What --json prints."""
    *names, target = identifiers([*data.names, data.target])
    r2, rmse = r_squared_and_rmse(model)
    result = {
        "target": data.target,
        "equation": f"{target} = {formula(model, names)}",
        "terms": model.terms,
        "coefficients": model.coefficients,
        "degree": model.degree,
        "rows_used": len(data.y),
        "rows_left_out": data.left_out,
        "r2": None if r2 is None else float(r2),
        "rmse": rmse,
    }
    if model.path:
        result.update(converged=model.converged, alpha=float(model.path.alpha), steps=model.steps)
    return result


def r2_text(r2: float | None) -> str:
    return "undefined (the target is constant)" if r2 is None else decimal(r2)


def print_values(head: list[str], labels: list[str], values: list[Number | None]) -> None:
    """Two aligned columns, then any exact fraction, which may be very long."""
    rows = [[label, "NA" if v is None else decimal(v, 10)] for label, v in zip(labels, values)]
    for line, value in zip(aligned([head, *rows], left=1), [None, *values]):
        is_fraction = isinstance(value, Fraction) and value.denominator > 1
        print(f"{line}  = {value}" if is_fraction else line)


def print_report(model: Model, result: dict[str, Any]) -> None:
    print(result["equation"], end="\n\n")
    print_values(["term", "coefficient"], model.terms, list(model.coefficients))
    print(f"\nR^2        {r2_text(result['r2'])}\nRMSE       {decimal(result['rmse'])}")
    left_out = f" ({result['rows_left_out']} left out)" if result["rows_left_out"] else ""
    print(f"rows used  {result['rows_used']}{left_out}")
    if model.path:
        state = "converged" if model.converged else "not converged"
        steps = counted(model.path.steps, "step")
        print(f"descent    {steps} at alpha = {decimal(model.path.alpha)}, {state}")
