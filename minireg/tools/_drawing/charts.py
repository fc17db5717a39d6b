"""The charts of a regression: a curve over its data, errors by degree, and the cost by step."""

from collections.abc import Sequence
from typing import Any

from ..._engine.inference import Summary
from ..._engine.prediction import Model
from ..._engine.selection import Choice
from ..._portable import Number, Rows, Vector
from ...cost import residuals
from .svg import BLACK, BLUE, GREEN, GREY, ORANGE, Axis, Chart

MOST_WAVES = 24  # more would be a solid block


def spaced(low: float, high: float, count: int) -> list[float]:
    return [low + (high - low) * k / count for k in range(count + 1)]


def trend(model: Model) -> Model:
    """The model without its waves."""
    count = 2 * model.design.fourier.harmonics if model.design.fourier else 0
    return model.with_weights(model.weights[: len(model.weights) - count] + [0] * count)


class Scatter:
    """The rows of a problem with one input, ready for the curves of models to be drawn over.

    With too many waves to draw, it is `dense`, and a curve is only the trend.
    """

    def __init__(
        self, X: Rows, y: Vector, names: Sequence[str], waves: Any = None, calendar: Any = None
    ) -> None:
        self.points = [(float(row[0]), float(value)) for row, value in zip(X, y)]
        low, high = min(self.points)[0], max(self.points)[0]
        count = int((high - low) * waves.harmonics / waves.period) if waves else 0
        self.dense = count > MOST_WAVES
        self.grid = spaced(low, high, 120 if self.dense else 120 + 16 * count)
        self.across, self.target = Axis(names[0], self.grid, calendar=calendar), names[1]
        self.heights = [float(min(y)), float(max(y))]

    def chart(self, title: str, also: Vector = ()) -> Chart:
        """Axes that hold the data, and any other heights."""
        bottom, top = min(*self.heights, *also), max(*self.heights, *also)
        room = (top - bottom) / 8
        return Chart(title, self.across, Axis(self.target, [bottom - room, top + room]))

    def dots(self, chart: Chart, rows: Sequence[int], name: str) -> str:
        held = name == "validation"
        return chart.dots([self.points[i] for i in rows], ORANGE if held else BLUE, name, held)

    def curve(self, chart: Chart, model: Model) -> str:
        name, model = ("trend", trend(model)) if self.dense else ("fit", model)
        width = 2 if len(self.grid) < 300 else 1
        return chart.line(zip(self.grid, model.predict(self.grid)), name=name, width=width)


def _bands(chart: Chart, summary: Summary, x: Vector, across: Vector, less: Vector) -> list[str]:
    """The intervals at each x, drawn at `across` and lowered by `less`."""
    marks = []
    for mean, opacity, name in ((False, 0.15, "new y"), (True, 0.4, "mean")):
        if mean or not summary.known:
            ends = summary.interval(x, mean)
            low, high = ([(u, e[k] - d) for u, e, d in zip(across, ends, less)] for k in (0, 1))
            marks.append(chart.band(low, high, opacity, f"{summary.level * 100:g}% {name}"))
    return marks


def season_chart(model: Model, scatter: Scatter, name: str, summary: Summary | None = None) -> str:
    """One period, with every row folded onto it and any trend taken off."""
    waves: Any = model.design.fourier
    period, slow = waves.period, trend(model)
    x, y = zip(*scatter.points)
    phases = spaced(0, period, 120 + 16 * waves.harmonics)
    grid = [scatter.grid[len(scatter.grid) // 2] // period * period + phase for phase in phases]
    under_rows, under_grid = (slow.predict(v) if model.degree else [0] * len(v) for v in (x, grid))
    heights, curve = residuals(y, under_rows), residuals(model.predict(grid), under_grid)
    label = f"less trend: {scatter.target}" if model.degree else scatter.target
    axes = Axis(f"within the period: {name}", phases), Axis(label, heights + curve)
    chart = Chart("Every row, folded onto one period", *axes)
    marks = [chart.dots(zip([value % period for value in x], heights), BLUE, "data")]
    marks.append(chart.line(zip(phases, curve), name="fit"))
    return chart.svg(*(_bands(chart, summary, grid, phases, under_grid) if summary else []), *marks)


def fit_charts(
    model: Model,
    X: Rows,
    y: Vector,
    names: Sequence[str],
    summary: Summary | None = None,
    calendar: Any = None,
) -> list[str]:
    """The model over its data, or its predictions against the truth, and then its residuals."""
    y, y_hat = list(map(float, y)), list(map(float, model.predict(X)))
    residual = residual_chart(y, y_hat, names[-1])
    if len(names) > 2 or model.design.indicators:
        chart, diagonal = agreement_chart(y, y_hat, names[-1])
        return [chart.svg(diagonal, chart.dots(zip(y, y_hat))), residual]
    scatter = Scatter(X, y, names, model.design.fourier, calendar)
    banded = summary and not scatter.dense
    ends = summary.interval(scatter.grid, summary.known) if summary and banded else []
    chart = scatter.chart("The fit", [*y_hat, *(end for pair in ends for end in pair)])
    marks = [scatter.dots(chart, range(len(y)), "data"), scatter.curve(chart, model)]
    if summary and banded:
        marks[:0] = _bands(chart, summary, scatter.grid, scatter.grid, [0] * len(scatter.grid))
    if scatter.dense:
        return [chart.svg(*marks), season_chart(model, scatter, names[0], summary), residual]
    return [chart.svg(*marks), residual]


def error_chart(choice: Choice) -> tuple[Chart, list[str]]:
    """Training error can reach zero, which no log scale holds: there it leaves by the bottom."""
    training, validation = sorted(choice.training.items()), sorted(choice.validation.items())
    floor = min(choice.validation.values()) / 10
    errors = Axis("MSE", [max(error, floor) for _, error in training + validation], log=True)
    chart = Chart("Error against degree", Axis("degree M", choice.validation), errors)
    marks = [chart.line(training, BLUE), chart.dots(training, BLUE, "training")]
    marks.append(chart.line(validation, ORANGE, dash="5 3"))
    marks.append(chart.dots(validation, ORANGE, "validation", cross=True))
    return chart, [upright(chart, choice.degree, GREEN, "chosen"), *marks]


def upright(chart: Chart, x: Number, colour: str = BLACK, name: str = "") -> str:
    """A marker across the whole height of a chart: solid if it has a name, and otherwise dotted."""
    ends = [10**end if chart.y.log else end for end in (chart.y.low, chart.y.high)]
    return chart.line([(x, end) for end in ends], colour, name, "0" if name else "2 3")


def agreement_chart(y: Vector, y_hat: Vector, target: str) -> tuple[Chart, str]:
    """Axes for predicted against actual, and the diagonal on which they are equal."""
    ends = [min(*y, *y_hat), max(*y, *y_hat)]
    axes = Axis(f"actual {target}", ends), Axis(f"predicted {target}", ends)
    chart = Chart("Predicted against actual", *axes)
    return chart, chart.line(zip(ends, ends), GREY, "equal")


def residual_chart(y: Vector, y_hat: Vector, target: str) -> str:
    r = residuals(y, y_hat)
    axes = Axis(f"predicted {target}", y_hat), Axis("actual − predicted", [*r, 0])
    chart = Chart("Residuals", *axes)
    zero = chart.line([(chart.x.low, 0), (chart.x.high, 0)], GREY)
    return chart.svg(zero, chart.dots(zip(y_hat, r)))
