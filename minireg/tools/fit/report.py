"""What `minireg fit` prints: the result as data, and as text."""

from argparse import Namespace
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from ...cost import mse, r_squared
from ...engine import Model, decimal, r_squared_and_rmse
from ...further.absolute_error import mae
from ...rounding import Number
from ..equations import coefficient_rows
from ..tables.dataset import Dataset
from ..tables.new_rows import NewRows
from ..terminal import aligned, counted, note, on_lines

if TYPE_CHECKING:
    from ...engine import Choice, Summary

STATISTICS = "standard_errors t p intervals vif residual_sd adjusted_r2 f f_p df level"


class Report:
    """`result` is what --json prints."""

    def __init__(self, options: Namespace, model: Model, data: Dataset) -> None:
        self.options, self.model, self.data = options, model, data
        self.choice: Choice | None = None
        self.summary: Summary | None = None
        self._predictions: list[str] = []
        _, inputs, target = data.expressions()
        r2, rmse = r_squared_and_rmse(model)
        self.result: dict[str, Any] = {
            "target": data.target,
            "equation": f"{target} = {model.formulas.plainest(inputs)}",
            "terms": model.terms,
            "coefficients": model.coefficients,
            "degree": model.degree,
            "rows_used": model.m,
            "rows_left_out": data.left_out,
            "r2": None if r2 is None else float(r2),
            "rmse": rmse,
        }
        if data.units:
            self.result["units"] = data.units
        if model.ridge or options.ridge == "auto":
            self.result["ridge"] = float(model.ridge)
        if model.descent:
            alpha = float(model.descent.path.alpha)
            self.result.update(converged=model.converged, alpha=alpha, steps=model.steps)

    def add_validation(self, choice: "Choice", name: str) -> None:
        self.choice, self.splits = choice, name
        self.result["validation"] = [
            {
                choice.of: key,
                **({"ridge": float(choice.ridges[key])} if choice.ridges else {}),
                "training_mse": float(choice.training[key]),
                "validation_mse": float(e),
            }
            for key, e in choice.validation.items()
        ]
        error = float(choice.validation[choice.best])
        self.result.update(skipped=choice.skipped, validation_mse=error, validation_rmse=error**0.5)
        self.result["split"] = name
        self.result["validation_r2"] = choice.r2.get(choice.best)
        if not self.model.converged:
            note("Validation measures the best fit, which this descent has not reached.")

    def add_statistics(self, summary: "Summary") -> None:
        self.summary = summary
        names = STATISTICS.split() + (["chi_squared", "chi_squared_p"] if summary.known else [])
        self.result.update({name: getattr(summary, name) for name in names})

    def add_predictions(self, new: NewRows) -> None:
        def add(key: str, lines: Iterable[int], values: Sequence[Any]) -> list[Any]:
            found = dict(zip(lines, values))
            self.result[key] = lined_up = [found.get(line) for line in new.lines]
            return lined_up

        def add_intervals(kind: str, title: str, lines: Iterable[int], **how: Any) -> None:
            assert self.summary
            ends = self.summary.interval([new.filled[line] for line in lines], **how)
            ends = add(f"{kind}_intervals", lines, ends)
            columns.extend([pair and pair[k] for pair in ends] for k in (0, 1))
            head.extend([f"{title} from", "to"])

        head = ["line", f"predicted {self.data.target}"]
        columns = [add("predictions", new.filled, self.model.predict(list(new.filled.values())))]
        if self.summary:
            add_intervals("mean", "mean", new.filled, mean=True)
            weights = self._weights_of(new)
            if weights or not self.summary.known:
                add_intervals("prediction", "new value", weights, weights=list(weights.values()))
        rows = [
            [
                str(line),
                *("NA" if v is None else decimal(v, 6 if j else 10) for j, v in enumerate(row)),
            ]
            for line, *row in zip(new.lines, *columns)
        ]
        self._predictions = ["", *_table(head, rows, columns[0])]
        truths = new.beside(self.data.goal)
        self._add_test(truths, dict(zip(new.lines, columns[0])))

    def _add_test(self, truths: dict[int, Number], predictions: dict[int, Number]) -> None:
        """New rows that have the target are a test."""
        if truths:
            y, y_hat = ([Fraction(v[line]) for line in truths] for v in (truths, predictions))
            scores = {"mse": mse(y, y_hat), "r2": r_squared(y, y_hat), "mae": mae(y, y_hat)}
            for name, score in scores.items():
                self.result[f"test_{name}"] = None if score is None else float(score)
            self.result["test_rows"] = len(y)
            text = "MSE {}, R^2 {}, MAE {}".format(*map(_score, scores.values()))
            unweighted = ", unweighted" if self.data.weighting else ""
            self._predictions += ["", f"test  {text}, on {counted(len(y), 'row')}{unweighted}"]

    def _weights_of(self, new: NewRows) -> dict[int, Number]:
        """Each new row's own weight, if the file has them, since that sets its noise."""
        weight, sigma = self.data.weight, self.options.sigma
        own = new.beside(weight) if weight else {}
        if not (weight and own):
            if self.options.weights:
                note("The intervals for a new value are for one of weight 1.")
            return {} if sigma else dict.fromkeys(new.filled, 1)
        lacking = [line for line in new.filled if not own.get(line, 0) > 0]
        if lacking:
            note(f"No interval for a new value on {on_lines(lacking)}: it needs {weight.name} > 0.")
        return {line: 1 / Fraction(v) ** 2 if sigma else v for line, v in own.items() if v > 0}

    def scores(self) -> list[tuple[str, str]]:
        """The lines under the coefficients, as labels and values."""
        result, model, lines = self.result, self.model, []
        weighted = " (weighted)" if self.data.weighting else ""
        if not self.summary:
            r2 = result["r2"]
            text = "undefined (the target is constant)" if r2 is None else decimal(r2) + weighted
            lines += [("R^2", text), ("RMSE", decimal(result["rmse"]) + weighted)]
        if self.choice:
            rmse, r2 = decimal(result["validation_rmse"]), _score(result["validation_r2"])
            lines.append(("held back", f"RMSE {rmse}, R^2 {r2}, by {self.splits}"))
        left_out = f" ({result['rows_left_out']} left out)" if result["rows_left_out"] else ""
        lines.append(("rows used", f"{result['rows_used']}{left_out}"))
        if self.options.ridge == "auto":
            lines.append(("ridge", decimal(model.ridge)))
        if model.descent:
            state = "converged" if model.converged else "not converged"
            steps = counted(model.descent.steps, "step")
            lines.append(
                ("descent", f"{steps} at alpha = {decimal(model.descent.path.alpha)}, {state}")
            )
        return lines

    def __str__(self) -> str:
        lines, model = [], self.model
        if "auto" in (self.options.degree, self.options.ridge):
            lines += [f"Validation by {self.splits}:", str(self.choice), ""]
        lines += [self.result["equation"], ""]
        if self.summary:
            lines.append(str(self.summary))
        else:
            where, rows = coefficient_rows(model, self.data.expressions()[1])
            lines += [*where, *_table(["term", "coefficient"], rows, model.coefficients), ""]
        width = 13 if self.summary else 11
        lines += [label.ljust(width) + text for label, text in self.scores()]
        return "\n".join(lines + self._predictions)


def _score(value: Number | None) -> str:
    return "undefined" if value is None else decimal(value)


def _table(head: list[str], rows: list[list[str]], values: Sequence[Number | None]) -> list[str]:
    """Aligned columns, then each row's value as an exact fraction, which may be very long."""
    lines = aligned([head, *rows], left=1)
    for k, value in enumerate(values, 1):
        if isinstance(value, Fraction) and value.denominator > 1:
            lines[k] += f"  = {value}"
    return lines
