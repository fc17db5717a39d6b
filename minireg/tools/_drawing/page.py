"""One self-contained page. Every frame is drawn here; its script only picks which to show."""

from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from ..._portable import Rows, Vector
from ...model import Model, fit
from ...notation import decimal, identifiers
from ...selection import Choice, shuffled
from .charts import (
    MOST_POINTS,
    Scatter,
    agreement_chart,
    error_chart,
    residual_chart,
    thinned,
    upright,
)
from .svg import BLUE, Axis, Chart

MOST_FRAMES = 30
Split = tuple[list[int], list[int]]


def verdict(M: int, chosen: int) -> str:
    return "underfits" if chosen > M else "overfits" if chosen < M else "chosen"


class Page:
    """Sections about one set of rows. `names` has the inputs' names, then the target's."""

    def __init__(self, X: Rows, y: Vector, names: Sequence[str], keywords: dict[str, Any]) -> None:
        self.X, self.y, self.names, self.keywords = X, y, names, keywords
        self.sections: list[str] = []
        self.scatter = Scatter(X, y, names, keywords.get("features")) if len(X[0]) == 1 else None
        self.sample = sorted(shuffled(len(y))[:MOST_POINTS])

    def _section(self, name: str, heading: str, caption: str, *parts: str) -> None:
        if len(self.y) > MOST_POINTS:
            caption += f" The charts show a sample of the {len(self.y):,} rows."
        if self.scatter and self.scatter.cut:
            caption += " Only the last waves are drawn."
        head = f'<section id="{name}"><h2>{heading}</h2><p>{caption}</p>'
        self.sections.append("\n".join([head, *parts, "</section>"]))

    def _written(self, model: Model) -> str:
        *names, target = identifiers(self.names)
        rows = "".join(
            f"<tr><td>{escape(term)}<td>{decimal(b)}"
            for term, b in zip(model.terms, model.coefficients)
        )
        table = f"<table><tr><th>term<th>coefficient{rows}</table>"
        return f"<code>{escape(model.equation(names, target))}</code>{table}"

    def _against(self, models: Sequence[Model], rows: Sequence[int], start: int) -> str:
        """A chart with a frame for each model: its curve, or its predictions against the truth."""
        if self.scatter:
            chart = self.scatter.chart("The fit")
            ground = self.scatter.dots(chart, rows, "data")
            marks = [self.scatter.curve(chart, model) for model in models]
        else:
            X, y = [self.X[i] for i in self.sample], [self.y[i] for i in self.sample]
            y_hats = [model.predict(X) for model in models]
            chart, ground = agreement_chart(y, [*y_hats[0], *y_hats[-1]], self.names[-1])
            marks = [chart.dots(zip(y, y_hat)) for y_hat in y_hats]
        return chart.svg(ground, _frames("g", marks, start))

    def add_fit(self, model: Model, caption: str) -> None:
        y, y_hat = [self.y[i] for i in self.sample], model.predict(self.X[i] for i in self.sample)
        charts = _charts(
            self._against([model], range(len(self.y)), 0), residual_chart(y, y_hat, self.names[-1])
        )
        self._section("fit", "The fit to all rows", caption, charts, self._written(model))

    def add_degrees(self, choice: Choice, split: Split, caption: str) -> None:
        """A frame for each degree in `choice`, fitted to the training half of `split`."""
        assert self.scatter
        X, y = [self.X[i] for i in split[0]], [self.y[i] for i in split[0]]
        models, skipped = {}, dict(choice.skipped)
        for M in sorted(choice.validation):
            try:
                models[M] = fit(X, y, M, **self.keywords)
            except ValueError as refusal:  # validation needs no coefficients in the user's units
                skipped[M] = str(refusal)
        start = sum(choice.degree > M for M in list(models)[:-1])
        readings = [
            f"<strong>M = {M}: {verdict(M, choice.degree)}</strong><br>MSE: training "
            f"{decimal(choice.training[M], 5)}, validation {decimal(choice.validation[M], 5)}"
            for M in models
        ]
        chart = self.scatter.chart("The fit at degree M")
        curves = chart.svg(
            self.scatter.dots(chart, split[0], "training"),
            self.scatter.dots(chart, split[1], "validation"),
            _frames("g", [self.scatter.curve(chart, model) for model in models.values()], start),
        )
        chart, marks = error_chart(choice)
        errors = chart.svg(*marks, _frames("g", [upright(chart, M) for M in models], start))
        reasons = [f"<p>M = {M} is left out. {escape(skipped[M])}</p>" for M in sorted(skipped)]
        self._section(
            "degrees",
            "Choosing the degree",
            caption,
            _slider("Degree M", readings, start),
            _charts(curves, errors),
            _frames("div", map(self._written, models.values()), start),
            *reasons[:3],
        )

    def add_descent(self, model: Model, rows: Sequence[int]) -> None:
        """Early steps do the most, so later frames are further apart."""
        assert model.path
        last, J = model.path.steps, model.history
        spaced = [round(last ** (k / MOST_FRAMES)) for k in range(1, MOST_FRAMES + 1)]
        steps = list(range(last + 1)) if last <= 2 * MOST_FRAMES else sorted({0, 1, *spaced})
        models = [
            model.with_weights(b)
            for step, (b, _) in zip(range(last + 1), model.path)
            if step in steps
        ]
        readings = [f"<strong>Step {k} of {last}</strong><br>J = {decimal(J[k])}" for k in steps]
        costs = Axis("cost J", [J[0], max(J[-1], J[0] / 10**12)], log=True)
        chart = Chart("Cost against step", Axis("step", [0, last]), costs)
        curve = chart.line([(k, J[k]) for k in sorted({*steps, *thinned(range(last + 1))})], BLUE)
        start = len(steps) - 1
        markers = _frames("g", [upright(chart, k) for k in steps], start)
        state = "converged" if model.converged else "had not converged"
        self._section(
            "descent",
            "Gradient descent",
            f"Degree {model.degree}, from zero, with α = {decimal(model.path.alpha)}. It {state}.",
            _slider("Step", readings, start),
            _charts(self._against(models, rows, start), chart.svg(curve, markers)),
            _frames("div", map(self._written, models), start),
        )

    def save(self, path: str, title: str) -> None:
        template = Template(Path(__file__).with_name("page.html").read_text("utf-8"))
        page = template.substitute(title=escape(title), sections="\n".join(self.sections))
        Path(path).write_text(page, "utf-8")


def _frames(tag: str, contents: Iterable[str], shown: int) -> str:
    return "\n".join(
        f'<{tag} data-frame="{k}"{" hidden" * (k != shown)}>{content}</{tag}>'
        for k, content in enumerate(contents)
    )


def _slider(label: str, readings: Sequence[str], start: int) -> str:
    control = f'<input type="range" min="0" max="{len(readings) - 1}" value="{start}">'
    frames = _frames("span", readings, start)
    return f'<label>{label}{control}</label><p class="reading">{frames}</p>'


def _charts(*charts: str) -> str:
    return f'<div class="charts">{"".join(charts)}</div>'
