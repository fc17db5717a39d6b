"""The charts of a regression: a curve over its data, errors by degree, and the cost by step."""

import math
from collections.abc import Sequence
from statistics import median_low
from typing import Any, NamedTuple

from ...cost import residuals
from ...engine import RIDGES, Choice, Data, Model, Real, Summary, row_weights, with_weights
from ...rounding import Number, Vector
from .axis import Axis
from .calendar import Calendar
from .svg import BLACK, BLUE, GREEN, GREY, MOST_DOTS, ORANGE, Chart

THIN = 0.03  # of the range of y: about six pixels
MOST_WAVES = 24  # more would be a solid block


def spaced(low: float, high: float, count: int) -> list[float]:
    return [low + (high - low) * k / count for k in range(count + 1)]


def trend(model: Model) -> Model:
    """The model without its waves."""
    count = 2 * model.design.fourier.harmonics if model.design.fourier else 0
    return with_weights(model, model.weights[: len(model.weights) - count] + [0] * count)


class Sample(NamedTuple):
    """The rows to draw. `names` has the inputs' names, and then the target's.

    `weights` are 1/σ² if the error bars are `known`. `calendar` is for an input of dates.
    """

    X: Sequence[Sequence[Real]]
    y: Vector
    names: Sequence[str]
    weights: Sequence[float] = ()
    known: bool = False
    calendar: Calendar | None = None

    def weighted(self, sample_weight: Data | None = None, sigma: Data | None = None) -> "Sample":
        """A row of weight 0 is no part of the fit, and so is not drawn."""
        if not (weights := row_weights(len(self.y), sample_weight, sigma)):
            return self
        X, y, kept = zip(
            *[(x, y, float(w)) for x, y, w in zip(self.X, self.y, weights) if float(w)]
        )
        return self._replace(X=X, y=y, weights=kept, known=sigma is not None)

    def typical(self) -> float:
        """The weight that a band is drawn for."""
        return median_low(self.weights or [1.0])

    def dots(self, chart: Chart, across: Vector, up: Vector) -> str:
        """Every row, with its error bar or its weight where there is room."""
        if self.known and len(up) <= MOST_DOTS:
            bars = chart.bars(zip(across, up), [w**-0.5 for w in self.weights], "±σ")
            return bars + chart.dots(zip(across, up))
        name = "" if self.weights else "data"
        return chart.dots(zip(across, up), BLUE, name, weights=self.weights)


class Scatter:
    """The rows of a problem with one input, ready for the curves of models to be drawn over.

    With too many waves to draw, it is `dense`, and a curve is only the trend.
    """

    def __init__(self, sample: Sample, waves: Any = None) -> None:
        self.sample, self.target = sample, sample.names[1]
        self.x, self.y = [float(row[0]) for row in sample.X], list(map(float, sample.y))
        low, high = min(self.x), max(self.x)
        count = int((high - low) * waves.harmonics / waves.period) if waves else 0
        self.dense = count > MOST_WAVES
        self.grid = spaced(low, high, 120 if self.dense else 120 + 8 * count)
        self.across = Axis(sample.names[0], self.grid, calendar=sample.calendar)

    def chart(self, title: str, also: Vector = ()) -> Chart:
        """Axes that hold the data, and any other heights."""
        bars = zip(self.y, self.sample.weights if self.sample.known else ())
        heights = [*self.y, *also, *(y + sign * w**-0.5 for y, w in bars for sign in (-1, 1))]
        bottom, top = min(heights), max(heights)
        room = (top - bottom) / 8
        return Chart(title, self.across, Axis(self.target, [bottom - room, top + room]))

    def dots(self, chart: Chart, held: int = 0) -> str:
        """The last `held` rows are for validation."""
        if not held:
            return self.sample.dots(chart, self.x, self.y)
        points = list(zip(self.x, self.y))
        training = chart.dots(points[:-held], BLUE, "training")
        return training + "\n" + chart.crosses(points[-held:], ORANGE, "validation")

    def curve(self, chart: Chart, model: Model) -> str:
        name, model = ("trend", trend(model)) if self.dense else ("fit", model)
        width = 2 if len(self.grid) < 220 else 1
        return chart.line(zip(self.grid, model.predict(self.grid)), name=name, width=width)


def _intervals(summary: Summary | None, sample: Sample, x: Vector) -> list[Any]:
    """Those of a new y of a typical weight, and then those of the mean."""
    if not summary:
        return []
    return [summary.interval(x, weights=[sample.typical()] * len(x)), summary.interval(x, True)]


def _bands(chart: Chart, intervals: Any, level: float, across: Vector, less: Vector) -> list[str]:
    """The intervals, drawn at `across` and lowered by `less`."""
    marks = []
    for ends, opacity, name in zip(intervals, (0.15, 0.4), (f"{level * 100:g}% new y", "mean")):
        low, high = ([(u, e[k] - d) for u, e, d in zip(across, ends, less)] for k in (0, 1))
        marks.append(chart.band(low, high, opacity, name))
    return marks


def about_bands(summary: Summary, sample: Sample) -> str:
    x, y, sure = [float(row[0]) for row in sample.X], list(map(float, sample.y)), summary.level
    words = (
        f"The pale band should hold {100 * sure:g}% of new values of y. At any one x, the darker "
        f"band holds the mean of y with {100 * sure:g}% confidence. It is less sure to hold the "
        "whole curve at once. Both hold only if the model has the right form, and the noise is as "
        "it assumes."
    )
    widest = max(high - low for low, high in summary.interval(spaced(min(x), max(x), 20), True))
    if widest < THIN * (max(y) - min(y)):
        words += " Here the darker band is too thin to see beside the line."
    return words


def season_chart(model: Model, scatter: Scatter, summary: Summary | None) -> str:
    """One period, with every row folded onto it and any trend taken off."""
    waves: Any = model.design.fourier
    period, slow, sample = waves.period, trend(model), scatter.sample
    middle, phases = scatter.grid[60], spaced(0, period, 120 + 8 * waves.harmonics)
    across = Axis(f"{sample.names[0]}, within a period of {period:g}", phases)
    start = middle // period * period
    if cycle := sample.calendar and sample.calendar.cycle(period, middle):
        start, across.label, across.ticks = cycle
    grid, x = [start + phase for phase in phases], scatter.x
    under_rows, under_grid = (slow.predict(v) if model.degree else [0] * len(v) for v in (x, grid))
    heights, curve = residuals(scatter.y, under_rows), residuals(model.predict(grid), under_grid)
    label = f"less trend: {scatter.target}" if model.degree else scatter.target
    chart = Chart("Every row, folded onto one period", across, Axis(label, heights + curve))
    dots = sample.dots(chart, [(value - start) % period for value in x], heights)
    line, intervals = chart.line(zip(phases, curve), name="fit"), _intervals(summary, sample, grid)
    bands = _bands(chart, intervals, summary.level, phases, under_grid) if summary else []
    return chart.svg(dots, *bands, line)


def has_curve(model: Model, sample: Sample) -> bool:
    """Only with one input of numbers can the model, and its bands, be drawn over the rows."""
    return len(sample.names) == 2 and not model.design.indicators


def fit_charts(model: Model, sample: Sample, summary: Summary | None = None) -> list[str]:
    """The model over its data, or its predictions against the truth, and then its residuals."""
    y, y_hat = list(map(float, sample.y)), list(map(float, model.predict(sample.X)))
    residual = residual_chart(sample, y_hat)
    if not has_curve(model, sample):
        chart, diagonal = agreement_chart(y, y_hat, sample.names[-1])
        return [chart.svg(diagonal, sample._replace(known=False).dots(chart, y, y_hat)), residual]
    scatter = Scatter(sample, model.design.fourier)
    if scatter.dense:
        chart = scatter.chart("The trend")
        whole = chart.svg(scatter.dots(chart), scatter.curve(chart, model))
        return [season_chart(model, scatter, summary), whole, residual]
    grid, intervals = scatter.grid, _intervals(summary, sample, scatter.grid)
    reach = [v for ends in intervals for pair in ends for v in pair]
    chart = scatter.chart("The fit", y_hat + reach)
    dots, curve = scatter.dots(chart), scatter.curve(chart, model)
    bands = _bands(chart, intervals, summary.level, grid, [0] * len(grid)) if summary else []
    return [chart.svg(dots, *bands, curve), residual]


def error_chart(choice: Choice) -> tuple[Chart, list[str]]:
    """Training error can reach zero, which no log scale holds: there it leaves by the bottom."""
    keys, floor = sorted(choice.validation), min(choice.validation.values()) / 10
    across = [place(choice, key) for key in keys]
    training = list(zip(across, map(choice.training.__getitem__, keys)))
    validation = list(zip(across, map(choice.validation.__getitem__, keys)))
    heights = [max(error, floor) for _, error in training + validation]
    label = "degree M" if choice.of == "degree" else "ridge λ"
    later = [max(error, floor) for k, error in training + validation if k]
    if choice.of == "degree" and len(later) > 4 and max(heights) > 1.5 * max(later):
        heights, label = later, label + " (0 is off the top)"  # it would flatten the rest
    errors, axis = Axis("MSE", heights, log=True), Axis(label, across)
    if choice.of == "ridge":
        powers = [(k, round(math.log10(key))) for k, key in zip(across, keys) if k % 2]
        axis.ticks = {k: f"1e{power}".replace("-", "−") for k, power in powers}
    chart = Chart(f"Error against {choice.of}", axis, errors)
    marks = [chart.line(training, BLUE), chart.dots(training, BLUE, "training")]
    marks.append(chart.line(validation, ORANGE, dash="5 3"))
    marks.append(chart.crosses(validation, ORANGE, "validation"))
    return chart, [upright(chart, place(choice, choice.best), GREEN, "least"), *marks]


def place(choice: Choice, key: Real) -> int:
    """Where a candidate stands on its axis. The values of λ are 0 and then powers of ten."""
    return int(key) if choice.of == "degree" else RIDGES.index(key)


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


def residual_chart(sample: Sample, y_hat: Vector) -> str:
    """Weighted residuals all have the same noise, so a light row is not taken for an outlier."""
    r, label = residuals(list(map(float, sample.y)), y_hat), "actual − predicted"
    if sample.weights:
        unit = 1 if sample.known else sample.typical()
        r = [miss * math.sqrt(weight / unit) for miss, weight in zip(r, sample.weights)]
        label = "residual / σ" if sample.known else f"residual × √(weight / {unit:g})"
    axes = Axis(f"predicted {sample.names[-1]}", y_hat), Axis(label, [*r, 0])
    chart = Chart("Weighted residuals" if sample.weights else "Residuals", *axes)
    zero = chart.line([(chart.x.low, 0), (chart.x.high, 0)], GREY)
    return chart.svg(zero, chart.dots(zip(y_hat, r)))
