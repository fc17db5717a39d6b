"""The sections of a page that have a slider: the degree, and the steps of descent."""

from collections.abc import Callable, Sequence
from typing import Any

from ..._engine.notation import decimal
from ..._engine.prediction import Model
from ..._engine.selection import Choice
from ..._portable import Rows, Vector
from .charts import Scatter, agreement_chart, error_chart, spaced, upright
from .page import charts, code, frames, paragraph, slider, table
from .svg import BLUE, Axis, Chart

MOST_FRAMES = 30
DOTS_IN_A_FRAME = 200


def verdict(M: int, choice: Choice) -> str:
    if choice.degree == M:
        return "chosen"
    if choice.is_close(M):
        return "about as good"
    return "underfits" if choice.degree > M else "overfits"


def coefficient_table(model: Model) -> str:
    return table(["term", "coefficient"], zip(model.terms, map(decimal, model.coefficients)))


class Sliders:
    """`names` has the inputs' names, then the target's. `equation` writes a model out."""

    def __init__(
        self,
        X: Rows,
        y: Vector,
        names: Sequence[str],
        equation: Callable[[Model], str],
        scatter: Scatter | None,
    ) -> None:
        self.X, self.y, self.names = X, list(map(float, y)), names
        self.equation, self.scatter = equation, scatter

    def _written(self, model: Model) -> str:
        return code(self.equation(model)) + coefficient_table(model)

    def _curves(self, models: Sequence[Model], start: int, also: Vector = (), **rows: Any) -> str:
        assert self.scatter
        chart = self.scatter.chart("The fit", also)
        dots = [self.scatter.dots(chart, part, name) for name, part in rows.items()]
        marks = [self.scatter.curve(chart, model) for model in models]
        return chart.svg(*dots, frames("g", marks, start))

    def _agreement(self, models: Sequence[Model], start: int) -> str:
        y_hat, target = list(map(float, models[start].predict(self.X))), self.names[-1]
        chart, _ = agreement_chart(self.y, y_hat, target)
        rows = chart.sample(list(zip(self.y, y_hat)), DOTS_IN_A_FRAME)
        X, y = [self.X[i] for i in rows], [self.y[i] for i in rows]
        y_hats = [list(map(float, model.predict(X))) for model in models]
        chart, diagonal = agreement_chart(y, y_hats[0] + y_hats[start], target)
        return chart.svg(diagonal, frames("g", [chart.dots(zip(y, v)) for v in y_hats], start))

    def degrees(
        self, choice: Choice, models: dict[int, Model], first: int, *more: str, **rows: Any
    ) -> list[str]:
        """A frame for each model, starting at degree `first`. `more` are further charts."""
        start = list(models).index(first) if first in models else 0
        readings = [
            (
                f"M = {M}: {verdict(M, choice)}",
                f"MSE: training {decimal(choice.training[M], 5)}, validation "
                f"{decimal(choice.validation[M], 5)}. Validation prefers M = {choice.degree}.",
            )
            for M in models
        ]
        fits = list(models.values())
        picture = (
            self._curves(fits, start, **rows) if self.scatter else self._agreement(fits, start)
        )
        chart, marks = error_chart(choice)
        errors = chart.svg(*marks, frames("g", [upright(chart, M) for M in models], start))
        written = frames("div", map(self._written, fits), start)
        return [slider("Degree M", readings, start), charts(picture, errors), *more, written]

    def descent(self, model: Model, rows: Sequence[int]) -> list[str]:
        """Early steps do the most, so later frames are further apart."""
        assert model.path
        last, J = model.path.steps, model.history
        spread = [round(last ** (k / MOST_FRAMES)) for k in range(1, MOST_FRAMES + 1)]
        steps = list(range(last + 1)) if last <= 2 * MOST_FRAMES else sorted({0, 1, *spread})
        path = zip(range(last + 1), model.path)
        models = [model.with_weights(b) for step, (b, _) in path if step in steps]
        readings = [(f"Step {k} of {last}", f"J = {decimal(J[k])}") for k in steps]
        costs = Axis("cost J", [J[0], max(J[-1], J[0] / 10**12)], log=True)
        chart, start = Chart("Cost against step", Axis("step", [0, last]), costs), len(steps) - 1
        drawn = sorted({*steps, *map(round, spaced(0, last, 300))})
        curve = chart.line([(k, J[k]) for k in drawn], BLUE)
        markers = frames("g", [upright(chart, k) for k in steps], start)
        if self.scatter and not self.scatter.dense:
            heights = [float(v) for frame in models for v in frame.predict(self.scatter.grid)]
            picture = self._curves(models, start, heights, data=rows)
        else:
            picture = self._agreement(models, start)
        return [
            paragraph(_about_descent(model)),
            slider("Step", readings, start),
            charts(picture, chart.svg(curve, markers)),
            frames("div", map(self._written, models), start),
        ]


def _about_descent(model: Model) -> str:
    mean = "weighted mean" if model.sums.weighting else "mean"
    cost = f"J is half the {mean} of the squared errors"
    if model.ridge:
        cost += ", plus λ/2 times the sum of the squared weights but for the intercept"
    scaling = "The steps are taken on the inputs as they are."
    if model.design.scale:
        scaling = (
            "The steps are taken on inputs scaled to [−1, 1], but equations are in your units."
        )
    state = "converged" if model.converged else "had not converged"
    start = f"Degree {model.degree}, from zero, with α = {decimal(model.alpha)}. It {state}."
    return f"{start} {cost}. {scaling}"
