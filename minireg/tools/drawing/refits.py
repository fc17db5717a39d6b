"""Pictures of one kind of model refitted to many samples: its bias and its variance."""

from collections.abc import Sequence
from typing import NamedTuple

from ...rounding import Number, Vector
from .axis import Axis
from .charts import upright
from .page import charts, frames
from .svg import BLACK, BLUE, GREEN, ORANGE, Chart

SHOWN = 20  # of the curves
FAINT = "#9cc5de"


class Refits(NamedTuple):
    """Curves on a grid, their mean, and the three parts of the expected squared error."""

    curves: Sequence[Vector]
    mean: Vector
    bias: Number  # squared
    variance: Number
    noise: Number

    @property
    def total(self) -> Number:
        return self.bias + self.variance + self.noise

    def __str__(self) -> str:
        total = sum(round(float(part), 4) for part in (self.bias, self.variance, self.noise))
        parts = f"bias² {self.bias:.4f} + variance {self.variance:.4f} + noise {self.noise:.4f}"
        return f"{parts} = expected error {total:.4f}"


def curves_chart(title: str) -> Chart:
    return Chart(title, Axis("x", [0.0, 1.0]), Axis("y", [-1.7, 1.7]))


def curves(chart: Chart, grid: Vector, truth: Vector, refits: Refits) -> str:
    marks = [chart.line(zip(grid, y), FAINT, "fits", width=1) for y in refits.curves[:SHOWN]]
    marks.append(chart.line(zip(grid, refits.mean), BLACK, "their mean"))
    return "".join([*marks, chart.line(zip(grid, truth), ORANGE, "true sine", "6 4")])


def parts_chart(label: str, places: Vector, refits: Sequence[Refits]) -> tuple[Chart, list[str]]:
    """The three parts and their sum, across the settings."""
    heights = [part for each in refits for part in (each.bias, each.variance, each.total)]
    chart = Chart("Parts of the error", Axis(label, places), Axis("MSE", heights, True))
    styles = [("bias", "bias²", ORANGE, "6 3"), ("variance", "variance", BLUE, "2 2")]
    styles += [("noise", "noise", GREEN, "9 3 2 3"), ("total", "sum", BLACK, "0")]
    return chart, [
        chart.line(zip(places, [getattr(each, part) for each in refits]), colour, name, dash)
        for part, name, colour, dash in styles
    ]


def both_charts(
    label: str, places: Vector, refits: Sequence[Refits], grid: Vector, truth: Vector, start: int
) -> str:
    """The curves beside the parts, with a frame for each setting."""
    left = curves_chart("Refitted to fresh samples")
    many = frames("g", [curves(left, grid, truth, each) for each in refits], start)
    right, marks = parts_chart(label, places, refits)
    markers = frames("g", [upright(right, place) for place in places], start)
    return charts(left.svg(many), right.svg(*marks, markers))
