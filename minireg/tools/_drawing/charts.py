"""The charts of a regression: a curve over its data, errors by degree, and the cost by step."""

from collections.abc import Sequence
from typing import TypeVar

from ..._portable import Number, Rows, Vector
from ...cost import residuals
from ...features import Fourier
from ...model import Model
from ...selection import Choice
from .svg import BLUE, GREY, ORANGE, Axis, Chart

MOST_POINTS = 300
MOST_WAVES = 24
Item = TypeVar("Item")


def thinned(items: Sequence[Item], most: int = MOST_POINTS) -> list[Item]:
    """At most so many, evenly spread, with both ends.

    >>> thinned(range(101), 5)
    [0, 25, 50, 75, 100]
    """
    if len(items) <= most:
        return list(items)
    return [items[k * (len(items) - 1) // (most - 1)] for k in range(most)]


class Scatter:
    """The rows of a problem with one input, ready for the curves of models to be drawn over."""

    def __init__(self, X: Rows, y: Vector, names: Sequence[str], waves: Fourier | None) -> None:
        self.points = [(float(row[0]), float(value)) for row, value in zip(X, y)]
        low, high = min(self.points)[0], max(self.points)[0]
        count, self.start = 120, low
        if waves:  # more waves than this would be a solid block, so show the last ones
            self.start = max(low, high - MOST_WAVES * waves.period / waves.harmonics)
            count += int(16 * (high - self.start) * waves.harmonics / waves.period)
        self.cut = self.start > low
        self.grid = [self.start + (high - self.start) * k / count for k in range(count + 1)]
        bottom, top = float(min(y)), float(max(y))
        room = (top - bottom) / 8
        self.axes = Axis(names[0], self.grid), Axis(names[1], [bottom - room, top + room])

    def chart(self, title: str) -> Chart:
        return Chart(title, *self.axes)

    def dots(self, chart: Chart, rows: Sequence[int], name: str) -> str:
        points = thinned(sorted(self.points[i] for i in rows if self.points[i][0] >= self.start))
        held = name == "validation"
        return chart.dots(points, ORANGE if held else BLUE, name, cross=held)

    def curve(self, chart: Chart, model: Model) -> str:
        width = 2 if len(self.grid) < 300 else 1
        return chart.line(zip(self.grid, model.predict(self.grid)), name="fit", width=width)


def error_chart(choice: Choice) -> tuple[Chart, list[str]]:
    """Training error can reach zero, which no log scale holds: there it leaves by the bottom."""
    training, validation = sorted(choice.training.items()), sorted(choice.validation.items())
    floor = min(choice.validation.values()) / 10
    errors = Axis("MSE", [max(error, floor) for _, error in training + validation], log=True)
    chart = Chart("Error against degree", Axis("degree M", choice.validation), errors)
    marks = [chart.line(training, BLUE), chart.dots(training, BLUE, "training")]
    marks.append(chart.line(validation, ORANGE, dash="5 3"))
    return chart, [*marks, chart.dots(validation, ORANGE, "validation", cross=True)]


def upright(chart: Chart, x: Number) -> str:
    """A marker across the whole height of a chart."""
    ends = [10**end if chart.y.log else end for end in (chart.y.low, chart.y.high)]
    return chart.line([(x, end) for end in ends], dash="2 3")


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
