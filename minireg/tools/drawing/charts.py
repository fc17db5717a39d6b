"""The charts of a regression: the fit over its rows, its residuals, and errors by degree."""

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
GRID, PER_WAVE = 120, 8  # the steps that make a curve look smooth, and more for each of its waves
BUSY_GRID = 220  # a curve with so many waves is drawn thinner
FLATTENS = 1.5  # an error of degree 0 that is so many times the others would flatten their curve


def spaced(low: float, high: float, count: int) -> list[float]:
    return [low + (high - low) * k / count for k in range(count + 1)]


def trend(model: Model) -> Model:
    """The model without its waves."""
    count = 2 * model.design.fourier.harmonics if model.design.fourier else 0
    return with_weights(model, model.weights[: len(model.weights) - count] + [0] * count)


class Sample(NamedTuple):
    """The rows to draw. `names` has the inputs' names, and then the target's.

    `weights` are 1/σ² if it `has_error_bars`. `calendar` is for an input of dates.
    """

    X: Sequence[Sequence[Real]]
    y: Vector
    names: Sequence[str]
    weights: Sequence[float] = ()
    has_error_bars: bool = False
    calendar: Calendar | None = None

    def weighted(self, sample_weight: Data | None = None, sigma: Data | None = None) -> "Sample":
        """A row of weight 0 is no part of the fit, and so is not drawn."""
        if not (weights := row_weights(len(self.y), sample_weight, sigma)):
            return self
        X, y, kept = zip(
            *[(x, y, float(w)) for x, y, w in zip(self.X, self.y, weights) if float(w)]
        )
        return self._replace(X=X, y=y, weights=kept, has_error_bars=sigma is not None)

    def typical(self) -> float:
        """The weight that a band is drawn for."""
        return median_low(self.weights or [1.0])

    def sigmas(self) -> list[float]:
        """Each row's error bar, or none."""
        return [weight**-0.5 for weight in self.weights] if self.has_error_bars else []

    def dots(self, chart: Chart, across: Vector, up: Vector) -> str:
        """Every row, with its error bar or its weight where there is room."""
        if self.has_error_bars and len(up) <= MOST_DOTS:
            bars = chart.bars(zip(across, up), self.sigmas(), "±σ")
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
        self.grid = spaced(low, high, GRID if self.dense else GRID + PER_WAVE * count)
        self.across = Axis(sample.names[0], self.grid, calendar=sample.calendar)

    def chart(self, title: str, also: Vector = ()) -> Chart:
        """Axes that hold the data, and any other heights."""
        heights = [*self.y, *also]
        for y, sigma in zip(self.y, self.sample.sigmas()):
            heights += [y - sigma, y + sigma]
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
        width = 2 if len(self.grid) < BUSY_GRID else 1
        return chart.line(zip(self.grid, model.predict(self.grid)), name=name, width=width)


def _intervals(summary: Summary | None, sample: Sample, x: Vector) -> list[Any]:
    """Two lists, of a (low, high) at each x: for a new y of typical weight, and for the mean."""
    if not summary:
        return []
    weights = [sample.typical()] * len(x)
    return [summary.interval(x, weights=weights), summary.interval(x, mean=True)]


def _bands(chart: Chart, intervals: Any, level: float, across: Vector, base: Vector) -> list[str]:
    """Both kinds of interval, drawn at `across` as heights above `base`."""
    marks = []
    for ends, opacity, name in zip(intervals, (0.15, 0.4), (f"{level * 100:g}% new y", "mean")):
        lows = _above(base, [low for low, _ in ends])
        highs = _above(base, [high for _, high in ends])
        marks.append(chart.band(zip(across, lows), zip(across, highs), opacity, name))
    return marks


def _above(base: Vector, heights: Vector) -> list[Number]:
    return [height - level for height, level in zip(heights, base)]


def about_bands(summary: Summary, sample: Sample) -> str:
    x, y, level = [float(row[0]) for row in sample.X], list(map(float, sample.y)), summary.level
    words = (
        f"The pale band should hold {100 * level:g}% of new values of y. At any one x, the darker "
        f"band holds the mean of y with {100 * level:g}% confidence. It is less sure to hold the "
        "whole curve at once. Both hold only if the model has the right form, and the noise is as "
        "it assumes."
    )
    widest = max(
        high - low for low, high in summary.interval(spaced(min(x), max(x), 20), mean=True)
    )
    if widest < THIN * (max(y) - min(y)):
        words += " Here the darker band is too thin to see beside the line."
    return words


def _trend_at(model: Model, x: Vector) -> Vector:
    return trend(model).predict(x) if model.degree else [0] * len(x)


def season_chart(model: Model, scatter: Scatter, summary: Summary | None) -> str:
    """One period, with every row folded onto it and any trend taken off."""
    waves: Any = model.design.fourier
    period, sample = waves.period, scatter.sample
    phases = spaced(0, period, GRID + PER_WAVE * waves.harmonics)
    across = Axis(f"{sample.names[0]}, within a period of {period:g}", phases)
    middle = scatter.grid[len(scatter.grid) // 2]
    start = middle // period * period  # of the period that is drawn
    if cycle := sample.calendar and sample.calendar.cycle(period, middle):
        start, across.label, across.ticks = cycle
    grid = [start + phase for phase in phases]
    under_rows, under_grid = _trend_at(model, scatter.x), _trend_at(model, grid)
    heights, curve = _above(under_rows, scatter.y), _above(under_grid, model.predict(grid))
    label = f"less trend: {scatter.target}" if model.degree else scatter.target
    chart = Chart("Every row, folded onto one period", across, Axis(label, heights + curve))
    dots = sample.dots(chart, [(x - start) % period for x in scatter.x], heights)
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
        return [
            chart.svg(diagonal, sample._replace(has_error_bars=False).dots(chart, y, y_hat)),
            residual,
        ]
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
    past_0 = [max(error, floor) for key, error in training + validation if key]
    has_a_curve = len(past_0) > 2 * 2  # three degrees or more, with two errors each
    if choice.of == "degree" and has_a_curve and max(heights) > FLATTENS * max(past_0):
        heights, label = past_0, label + " (0 is off the top)"
    errors, axis = Axis("MSE", heights, log=True), Axis(label, across)
    if choice.of == "ridge":  # there is room to label every other one
        powers = {k: round(math.log10(key)) for k, key in zip(across, keys) if k % 2}
        axis.ticks = {k: f"1e{power}".replace("-", "−") for k, power in powers.items()}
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
        unit = 1 if sample.has_error_bars else sample.typical()
        r = [miss * math.sqrt(weight / unit) for miss, weight in zip(r, sample.weights)]
        label = "residual / σ" if sample.has_error_bars else f"residual × √(weight / {unit:g})"
    axes = Axis(f"predicted {sample.names[-1]}", y_hat), Axis(label, [*r, 0])
    chart = Chart("Weighted residuals" if sample.weights else "Residuals", *axes)
    zero = chart.line([(chart.x.low, 0), (chart.x.high, 0)], GREY)
    return chart.svg(zero, chart.dots(zip(y_hat, r)))
