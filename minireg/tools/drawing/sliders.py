"""The sections of a page that have a slider: the degree or λ, and the steps of descent."""

from collections.abc import Sequence
from random import Random
from typing import Any

from ...engine import Choice, Model, Real, decimal, with_weights
from ...rounding import Number, Vector
from ..equations import coefficient_rows, in_u
from .axis import Axis
from .charts import Sample, Scatter, agreement_chart, error_chart, has_curve, place, spaced, upright
from .page import charts, code, frames, paragraph, slider, table, texts
from .svg import BLUE, Chart

MOST_FRAMES, DOTS_IN_A_FRAME = 30, 200  # every frame is in the page, which should stay small
CENTRED = (
    "The equation is centred, which makes its numbers smaller. In your own units, large "
    "coefficients nearly cancel."
)


def verdict(key: Real, choice: Choice, best: str = "chosen") -> str:
    """A worse model underfits if it is stiffer than the winner, and overfits if it is freer."""
    if key == choice.best:
        return best
    if choice.is_close(key):
        return "about as good"
    if choice.ridges:  # both M and λ vary, so neither alone says which model is stiffer
        return "worse on new rows"
    is_stiffer = key < choice.best if choice.of == "degree" else key > choice.best
    return "underfits" if is_stiffer else "overfits"


def equation(model: Model, inputs: Sequence[str], target: str) -> str:
    """The terminal's own. If that is centred, each scaled input is written once, and called u."""
    if plain := model.formulas.uncentred(inputs):
        return code(f"{target} = {plain}")
    where, terms = in_u(model, inputs)
    total = model.formulas.weighted_sum(terms)
    return code("\n".join([*where, f"{target} = {total}"])) + paragraph(CENTRED)


def coefficient_table(model: Model, inputs: Sequence[str]) -> str:
    """The terminal's own, in the user's units wherever floats can predict with those."""
    where, rows = coefficient_rows(model, inputs)
    words = "They cancel too much for floats, so these are for " + " and ".join(where)
    return (paragraph(words + ".") if where else "") + table(["term", "coefficient"], rows)


class Sliders:
    """`inputs` and `target` are as in an equation. The last `held` rows were not fitted."""

    def __init__(
        self, sample: Sample, model: Model, inputs: Sequence[str], target: str, held: int = 0
    ) -> None:
        self.sample, self.inputs, self.target, self.held = sample, inputs, target, held
        self.scatter = Scatter(sample, model.design.fourier) if has_curve(model, sample) else None
        self.remarks: dict[Model, str] = {}  # to stand beside a model's equation

    def _written(self, model: Model) -> str:
        written = equation(model, self.inputs, self.target) + self.remarks.get(model, "")
        return written + coefficient_table(model, self.inputs)

    def _curves(self, models: Sequence[Model], start: int, also: Vector = ()) -> str:
        assert self.scatter
        chart = self.scatter.chart("The trend" if self.scatter.dense else "The fit", also)
        dots = self.scatter.dots(chart, self.held)
        marks = [self.scatter.curve(chart, model) for model in models]
        return chart.svg(dots, frames("g", marks, start))

    def _agreement(self, models: Sequence[Model], start: int) -> str:
        m = len(self.sample.y)
        rows = Random(0).sample(range(m), min(m, DOTS_IN_A_FRAME))
        X, y = [self.sample.X[i] for i in rows], [float(self.sample.y[i]) for i in rows]
        y_hats = [list(map(float, model.predict(X))) for model in models]
        chart, diagonal = agreement_chart(y, y_hats[0] + y_hats[start], self.sample.names[-1])
        name = f"{len(rows)} rows, drawn at random" if len(rows) < m else ""
        weights = self.sample.weights and [self.sample.weights[i] for i in rows]
        dots = [chart.dots(zip(y, y_hat), BLUE, name, weights=weights) for y_hat in y_hats]
        chart.counts = ""  # they would be those of one frame, and of only the rows drawn
        return chart.svg(diagonal, frames("g", dots, start))

    def candidates(
        self, choice: Choice, models: dict[Any, Model], first: Number, best: str = "chosen"
    ) -> list[str]:
        """A frame for each degree or each λ, starting at `first`. `best` describes the winner."""
        start, readings = list(models).index(first) if first in models else 0, []
        label, letter = ("Degree M", "M") if choice.of == "degree" else ("Ridge λ", "λ")
        for key in models:
            ridge = f", λ = {decimal(choice.ridges[key])}" if choice.ridges else ""
            errors = decimal(choice.training[key]), decimal(choice.validation[key])
            head = f"{letter} = {decimal(key)}{ridge}: {verdict(key, choice, best)}"
            readings.append((head, "MSE: training {}, validation {}.".format(*errors)))
        fits = list(models.values())
        picture = self._curves(fits, start) if self.scatter else self._agreement(fits, start)
        chart, marks = error_chart(choice)
        markers = frames("g", [upright(chart, place(choice, key)) for key in models], start)
        drawn = charts(picture, chart.svg(*marks, markers))
        written = texts(map(self._written, fits), start)
        return [slider(label, readings, start), drawn, written]

    def descent(self, model: Model) -> list[str]:
        """Early steps do the most, so later frames are further apart."""
        assert model.descent
        last, J = model.descent.steps, model.history
        spread = [round(last ** (k / MOST_FRAMES)) for k in range(1, MOST_FRAMES + 1)]
        steps = list(range(last + 1)) if last <= 2 * MOST_FRAMES else sorted({0, 1, *spread})
        path = zip(range(last + 1), model.descent.path)
        models = [with_weights(model, b) for step, (b, _) in path if step in steps]
        readings = [(f"Step {k} of {last}", f"J = {decimal(J[k])}") for k in steps]
        costs = Axis("cost J", [J[0], max(J[-1], J[0] / 10**12)], log=True)
        chart, start = Chart("Cost against step", Axis("step", [0, last]), costs), len(steps) - 1
        drawn = sorted({*steps, *map(round, spaced(0, last, 300))})
        curve = chart.line([(k, J[k]) for k in drawn], BLUE)
        markers = frames("g", [upright(chart, k) for k in steps], start)
        if self.scatter and not self.scatter.dense:
            heights = [float(v) for frame in models for v in frame.predict(self.scatter.grid)]
            picture = self._curves(models, start, heights)
        else:
            picture = self._agreement(models, start)
        return [
            paragraph(_about_descent(model)),
            slider("Step", readings, start),
            charts(picture, chart.svg(curve, markers)),
            texts(map(self._written, models), start),
        ]


def _about_descent(model: Model) -> str:
    assert model.descent
    mean = "weighted mean" if model.weighting else "mean"
    cost = f"J is half the {mean} of the squared errors"
    if model.ridge:
        cost += ", plus λ/2 times the sum of the squared weights but for the intercept"
    scaled = "inputs scaled to [−1, 1], but equations are in your units"
    inputs = scaled if model.design.scale else "the inputs as they are"
    state = "converged" if model.converged else "had not converged"
    alpha = decimal(model.descent.path.alpha)
    start = f"Degree {model.degree}, from zero, with α = {alpha}. It {state}."
    return f"{start} {cost}. The steps are taken on {inputs}."
