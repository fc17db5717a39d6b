"""The walkthrough's pictures. Each function draws the SVG file of its name in minireg/pictures/."""

import csv
import math
import random
from functools import partial

from minireg import Fourier, Matrix, fit
from minireg.cost import cost, residuals
from minireg.descent import gradient_descent
from minireg.further.lasso import lasso
from minireg.further.ridge import ridge_equations
from minireg.further.step_size import safe_alpha
from minireg.least_squares import normal_equations
from minireg.tools.demo import (
    GRID,
    POWERS,
    TRUTH,
    noisy_sine,
    refitted,
)
from minireg.tools.drawing.axis import Axis
from minireg.tools.drawing.calendar import Calendar
from minireg.tools.drawing.charts import Sample, Scatter, error_chart, fit_charts
from minireg.tools.drawing.refits import curves, curves_chart, parts_chart
from minireg.tools.drawing.sliders import verdict
from minireg.tools.drawing.svg import BLACK, BLUE, GREEN, GREY, ORANGE, Chart, panels
from minireg.tools.tables.dates import read

from .support import ROOT


def wave():
    x = list(range(12))
    y = [3 + 2 * math.sin(2 * math.pi * value / 12) for value in x]
    scatter, charts = Scatter(Sample([[value] for value in x], y, ["x", "y"])), []
    for title, features in (("ψ = (1, x)", None), ("ψ = (1, sin, cos)", Fourier(1, 12))):
        chart = scatter.chart(title)
        curve = scatter.curve(chart, fit(x, y, features=features))
        charts.append(chart.svg(curve, scatter.dots(chart)))
    return panels(charts)


def steps():
    X, y = Matrix([[1, 1], [1, 2], [1, 3]]), [4, 3, 8]
    chart = Chart("Cost against step", Axis("step", [0, 12]), Axis("cost J", [0, 35]))
    marks = []
    for alpha, colour, dash in ((0.01, GREEN, "2 3"), (0.1, BLUE, "0"), (0.37, ORANGE, "7 3")):
        costs = [J for _, J in gradient_descent(X, y, alpha, 12)]
        marks.append(chart.line(enumerate(costs), colour, f"α = {alpha}", dash))
    return chart.svg(*marks)


def contour(X, y, best, height):
    """Where J is `height` above its minimum. Along any ray, the excess grows as distance²."""
    for k in range(241):
        ray = math.cos(k * math.pi / 120), math.sin(k * math.pi / 120)
        excess = cost(X, y, [b + d for b, d in zip(best, ray)]) - cost(X, y, best)
        yield [b + d * math.sqrt(height / excess) for b, d in zip(best, ray)]


def valley():
    y, charts = [3.0, 7.1, 14.9, 31.2], []
    for title, inputs, left, letter in (
        ("Unscaled", [1, 2, 3, 4], -20, "b"),
        ("Scaled", [-1, -1 / 3, 1 / 3, 1], -3, "a"),
    ):
        X = Matrix([1, x] for x in inputs)
        best, alpha = normal_equations(X, y), safe_alpha((X.T @ X).rows, 4)
        path = [b for b, _ in gradient_descent(X, y, alpha, 20)]
        axes = Axis(f"intercept {letter}₀", [left, left + 29]), Axis(f"slope {letter}₁", [0, 20])
        chart = Chart(f"{title}: 20 steps at α = {alpha:.2g}", *axes)
        marks = [
            chart.line(contour(X, y, best, height), GREY, "equal J", width=1)
            for height in (1, 4, 16, 36, 64, 100, 144)
        ]
        marks += [chart.line(path, BLUE, width=1), chart.dots(path, BLUE, "steps")]
        charts.append(chart.svg(*marks, chart.crosses([best], BLACK, "least J")))
    return panels(charts)


def degrees():
    X, y, choice = noisy_sine()
    scatter, charts = Scatter(Sample(X, y, ["x", "y"])), []
    for M in (0, 1, 3, 9):
        chart = scatter.chart(f"M = {M}: {verdict(M, choice)}")
        marks = [scatter.dots(chart, 40), scatter.curve(chart, fit(X[:10], y[:10], M))]
        charts.append(chart.svg(*marks))
    return panels(charts)


def errors():
    *_, choice = noisy_sine()
    chart, marks = error_chart(choice)
    return chart.svg(*marks)


def seasons():
    with open(ROOT / "minireg" / "tools" / "data" / "elnino.csv") as file:
        rows = list(csv.DictReader(file))
    X = [[float(read(row["month"], "ymd").decimal_year())] for row in rows]
    y = [float(row["temperature"]) for row in rows]
    sample = Sample(X, y, ["year", "°C"], calendar=Calendar())
    return panels(fit_charts(fit(X, y, features=Fourier(2, 1)), sample)[:2])


def refits(title, shown, label, places, every):
    left, (right, marks) = curves_chart(title), parts_chart(label, places, every)
    return panels([left.svg(curves(left, GRID, TRUTH, shown)), right.svg(*marks)])


def variance():
    return refits(
        "M = 9, refitted", refitted(9), "degree M", range(10), list(map(refitted, range(10)))
    )


def tamed():
    every = [refitted(9, 10.0**k) for k in POWERS]
    return refits("M = 9 with λ = 0.001", refitted(9, 10.0**-3), "log₁₀ λ", POWERS, every)


def dotted(title, labels, points):
    axes = [Axis(label, values) for label, values in zip(labels, zip(*points))]
    return Chart(title, *axes)


def diagnosis():
    rng, x, charts = random.Random(3), [k / 5 for k in range(1, 51)], []
    for title, y in (
        ("A level band: all is well", [2 * v + rng.gauss(0, 1) for v in x]),
        ("A curve: a term is missing", [v * v / 4 + rng.gauss(0, 0.6) for v in x]),
        ("A funnel: heteroscedasticity", [2 * v + rng.gauss(0, v / 3) for v in x]),
    ):
        y_hat = fit(x, y).predict(x)
        points = list(zip(y_hat, residuals(y, y_hat)))
        chart = dotted(title, ["prediction ŷ", "residual"], points)
        charts.append(chart.svg(chart.line([(-99, 0), (99, 0)], width=1), chart.dots(points)))
    points = [(v, v + rng.gauss(0, 0.6)) for v in x[:25:2]] + [(10, 1)]
    chart = dotted("An influential row", "xy", [*points, (0, 10)])
    marks = [chart.dots(points[:-1]), chart.crosses(points[-1:], ORANGE, "")]
    for rows, *style in ((points, ORANGE, "with it"), (points[:-1], BLUE, "without it", "7 3")):
        line = fit(*zip(*rows))
        marks.append(chart.line([(v, line(v)) for v in (0, 10)], *style))
    return panels([*charts, chart.svg(*marks)])


def penalties():
    """y = 3·x1 − 2·x2 + noise, with four idle inputs: 12 rows to train on, and 100 to test."""
    rng, powers = random.Random(23), [k / 4 for k in range(-10, 7)]
    X = [[1] + [rng.gauss(0, 1) for _ in range(6)] for _ in range(112)]
    y = [3 * x[1] - 2 * x[2] + rng.gauss(0, 2) for x in X]
    paths, errors, across = [], [], Axis("log₁₀ λ", powers)
    for name, solver in (("Ridge", ridge_equations), ("Lasso", partial(lasso, sweeps=40))):
        path = [solver(X[:12], y[:12], 10**k) for k in powers]
        chart = Chart(f"{name}: the coefficients", across, Axis("coefficient", [-4.5, 2.5]))
        styles = [(BLUE, "matters")] * 2 + [(ORANGE, "is idle", "4 2", 1.2)] * 4
        columns = zip(list(zip(*path))[1:], styles)
        paths.append(chart.svg(*[chart.line(zip(powers, b), *style) for b, style in columns]))
        chart = Chart(f"{name}: the errors", across, Axis("MSE", [0, 21]))
        marks = [
            chart.line(zip(powers, [2 * cost(X[rows], y[rows], b) for b in path]), *style)
            for rows, *style in (
                (slice(12), BLUE, "training"),
                (slice(12, None), ORANGE, "test", "7 3"),
            )
        ]
        errors.append(chart.svg(*marks))
    return panels(paths + errors)


PICTURES = [wave, steps, valley, degrees, errors, seasons, variance, tamed, diagnosis, penalties]
