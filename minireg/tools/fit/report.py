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
PREDICTION_DIGITS = 10  # enough to give a timestamp to the second


class Report:
    """`result` is what --json prints."""

    def __init__(self, options: Namespace, model: Model, data: Dataset) -> None:
        self.options, self.model, self.data = options, model, data
        self.choice: Choice | None = None
        self.summary: Summary | None = None
        self.split_name = ""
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
        self.choice, self.split_name = choice, name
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
        names = STATISTICS.split() + (
            ["chi_squared", "chi_squared_p"] if self.options.sigma else []
        )
        self.result.update({name: getattr(summary, name) for name in names})

    def add_predictions(self, new: NewRows) -> None:
        """`new.lines` has each new row's line, and `new.filled` the inputs of the whole ones."""
        y_hat = self.model.predict(list(new.filled.values()))
        predictions = self._by_line("predictions", new, new.filled, y_hat)
        head = ["line", f"predicted {self.data.target}"]
        rows = [[str(line), _cell(v, PREDICTION_DIGITS)] for line, v in zip(new.lines, predictions)]
        for title, intervals in self._intervals(new).items():
            head += [f"{title} from", "to"]
            for row, ends in zip(rows, intervals):
                row += map(_cell, ends or (None, None))
        self._predictions = ["", *_table(head, rows, predictions)]
        self._add_test(new.beside(self.data.target_feature), dict(zip(new.lines, predictions)))

    def _by_line(
        self, key: str, new: NewRows, lines: Iterable[int], values: Sequence[Any]
    ) -> list[Any]:
        """Put these lines' values into the result, with None for each other new row."""
        found = dict(zip(lines, values))
        self.result[key] = lined_up = [found.get(line) for line in new.lines]
        return lined_up

    def _intervals(self, new: NewRows) -> dict[str, list[Any]]:
        """With --stats, each new row's (low, high): for the mean, and for a new value."""
        if not self.summary:
            return {}
        ends = self.summary.interval(list(new.filled.values()), mean=True)
        found = {"mean": self._by_line("mean_intervals", new, new.filled, ends)}
        weights = self._weights_of(new)
        if weights or not self.options.sigma:
            rows = [new.filled[line] for line in weights]
            ends = self.summary.interval(rows, weights=list(weights.values()))
            found["new value"] = self._by_line("prediction_intervals", new, weights, ends)
        return found

    def _add_test(self, truths: dict[int, Number], predictions: dict[int, Number]) -> None:
        """New rows that have the target are a test."""
        if truths:
            y = [Fraction(truths[line]) for line in truths]
            y_hat = [Fraction(predictions[line]) for line in truths]
            scores = {"mse": mse(y, y_hat), "r2": r_squared(y, y_hat), "mae": mae(y, y_hat)}
            for name, score in scores.items():
                self.result[f"test_{name}"] = None if score is None else float(score)
            self.result["test_rows"] = len(y)
            text = "MSE {}, R^2 {}, MAE {}".format(*map(_score, scores.values()))
            unweighted = ", unweighted" if self.data.weighting else ""
            self._predictions += ["", f"test  {text}, on {counted(len(y), 'row')}{unweighted}"]

    def _weights_of(self, new: NewRows) -> dict[int, Number]:
        """The weight of each new row whose noise is known, by its line."""
        column = self.data.weight  # of weights or of error bars
        cells = new.beside(column) if column else {}
        if not (column and cells):
            if self.options.sigma:
                return {}
            if self.options.weights:
                note("The intervals for a new value are for one of weight 1.")
            return dict.fromkeys(new.filled, 1)
        positive = {line: value for line, value in cells.items() if value > 0}
        if lacking := [line for line in new.filled if line not in positive]:
            note(f"No interval for a new value on {on_lines(lacking)}: it needs {column.name} > 0.")
        if self.options.sigma:
            return {line: 1 / Fraction(sigma) ** 2 for line, sigma in positive.items()}
        return positive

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
            lines.append(("held back", f"RMSE {rmse}, R^2 {r2}, by {self.split_name}"))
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
            lines += [f"Validation by {self.split_name}:", str(self.choice), ""]
        lines += [self.result["equation"], ""]
        if self.summary:
            lines.append(str(self.summary))
        else:
            _, inputs, _ = self.data.expressions()
            definitions, rows = coefficient_rows(model, inputs)
            lines += [*definitions, *_table(["term", "coefficient"], rows, model.coefficients), ""]
        width = len("residual sd  " if self.summary else "rows used  ")  # the longest label
        lines += [label.ljust(width) + text for label, text in self.scores()]
        return "\n".join(lines + self._predictions)


def _cell(value: Number | None, digits: int = 6) -> str:
    return "NA" if value is None else decimal(value, digits)


def _score(value: Number | None) -> str:
    return "undefined" if value is None else decimal(value)


def _table(head: list[str], rows: list[list[str]], values: Sequence[Number | None]) -> list[str]:
    """Aligned columns, then each row's value as an exact fraction, which may be very long."""
    lines = aligned([head, *rows], left=1)
    for k, value in enumerate(values, 1):
        if isinstance(value, Fraction) and value.denominator > 1:
            lines[k] += f"  = {value}"
    return lines
