"""Axes, lines and dots as SVG. A chart has its own white ground, so it suits any page."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from html import escape
from itertools import accumulate, product

from ...rounding import Number
from .axis import LONGEST, Axis

# Okabe and Ito's colours, which stay apart for colour-blind readers. Shapes and dashes differ too.
BLUE, ORANGE, GREEN, BLACK, GREY = "#0072b2", "#d55e00", "#009e73", "#222", "#aaa"
WIDTH, HEIGHT = 400, 310
LEFT, TOP, WIDE, TALL = 68, 48, 312, 216  # the plotting area
MOST_DOTS = 1000
FEW_DOTS = 60  # which have room to be larger
SIDE, SHADES = 4, 8  # of the squares that stand for more
RING = "m-4,0a4,4 0 0 0 8,0a4,4 0 0 0 -8,0"
CROSS = "m-3,-3l6,6m0,-6l-6,6"
NARROWEST, WIDEST = 2.5, 18  # of the dots that show weights or counts
ROOM_FOR_A_COUNT = 10  # the width of a dot that a figure can be read in

Points = Iterable[Sequence[Number]]


class Chart:
    """`line` and `dots` return marks, and `svg` puts marks on the axes."""

    def __init__(self, title: str, x: Axis, y: Axis) -> None:
        self.title, self.x, self.y = title, x, y
        self.legend: dict[str, str] = {}
        self.counts = ""  # the figures in the dots, which go on top of every other mark

    def _places(self, points: Points) -> list[str]:
        shares = ((self.x.share(x), 1 - self.y.share(y)) for x, y in points)
        return [f"{WIDE * x:.1f},{TALL * y:.1f}" for x, y in shares]

    def line(
        self, points: Points, colour: str = BLACK, name: str = "", dash: str = "0", width: float = 2
    ) -> str:
        style = f'fill="none" stroke="{colour}" stroke-width="{width}" stroke-dasharray="{dash}"'
        self.legend[name] = f'<path d="M-9,0H9" {style}/>'
        return f'<path d="M{" ".join(self._places(points))}" {style} stroke-linejoin="round"/>'

    def dots(
        self, points: Points, colour: str = BLUE, name: str = "", weights: Sequence[float] = ()
    ) -> str:
        """Rows at one point share a dot, whose size shows their weight or else their number.

        Too many rows to tell apart become shaded squares.
        """
        points = list(points)
        if len(points) > MOST_DOTS:
            return self._density(points, colour, weights)
        held = defaultdict[tuple[Number, ...], float](int)
        for point, weight in zip(points, weights or [1] * len(points)):
            held[tuple(point)] += weight
        places, amounts = self._places(held), list(held.values())
        width = 7 if len(points) < FEW_DOTS else 4
        sizes, meaning = [float(width)] * len(places), ""
        if weights:
            sizes, by_area = _sizes(amounts, 1.7 * width)
            meaning = "area ∝ weight" if by_area else "bigger is heavier"
        elif max(amounts) > 1:
            sizes, _ = _sizes(amounts, min(width * math.sqrt(max(amounts)), WIDEST))
            meaning = "bigger is more rows"
            self.counts = _counts(places, amounts, sizes, colour)
        style = f'stroke="{colour}" stroke-linecap="round"'
        key = ", ".join(filter(None, [name, meaning]))
        self.legend[key] = f'<path d="M0,0h0" {style} stroke-width="{width}"/>'
        paths = defaultdict[float, str](str)  # one for each size
        for place, size in zip(places, sizes):
            paths[size] += f"M{place}h0"
        return "".join(f'<path d="{d}" {style} stroke-width="{w:g}"/>' for w, d in paths.items())

    def crosses(self, points: Points, colour: str, name: str) -> str:
        style = f'stroke="{colour}" stroke-linecap="round" stroke-width="1.4"'
        self.legend[name] = f'<path d="M0,0{CROSS}" {style}/>'
        path = "".join(f"M{place}{CROSS}" for place in self._places(points))
        return f'<path d="{path}" {style}/>'

    def _density(self, points: Points, colour: str, weights: Sequence[float]) -> str:
        """The shade goes with the count or the weight, and the darkest squares hold half of it."""
        places = [
            (WIDE * self.x.share(x) // SIDE, TALL * (1 - self.y.share(y)) // SIDE)
            for x, y in points
        ]
        counts, held = Counter(places), defaultdict[tuple[float, float], float](float)
        for place, weight in zip(places, weights or [1] * len(places)):
            held[place] += weight
        ranked = sorted(held.values())
        half = sum(ranked) / 2
        full = next(each for each, total in zip(ranked, accumulate(ranked)) if total >= half)
        full = full if weights else max(full, SHADES)
        paths, rings = [""] * SHADES, ""
        for (x, y), total in held.items():
            middle = f"M{x * SIDE + SIDE / 2:g},{y * SIDE + SIDE / 2:g}"
            paths[min(math.ceil(SHADES * total / full) or 1, SHADES) - 1] += middle + "h0"
            spot, near = (
                sum(counts[x + i, y + j] for i, j in product(range(-k, k + 1), repeat=2))
                for k in (1, 3)
            )
            is_alone = near <= 2 or spot == near <= SHADES  # a spot this faint would be overlooked
            rings += middle + RING if is_alone else ""
        style = f'stroke="{colour}" stroke-width="{SIDE}" stroke-linecap="square" opacity='
        styles = [f'{style}"{0.22 + 0.78 * k / (SHADES - 1):.2f}"' for k in range(SHADES)]
        few, many = int(full / SHADES), int(full * (SHADES - 1) / SHADES) + 1
        labels = (
            ["light", "heavy"] if weights else [f"1–{few} rows" if few > 1 else "1 row", f"{many}+"]
        )
        for label, k in zip(labels, (0, -1)):
            self.legend[label] = f'<path d="M4,0h0" {styles[k]}/>'
        marks = [f'<path d="{d}" {style}/>' for d, style in zip(paths, styles)]
        if rings:
            self.legend["alone"] = f'<path d="M4,0{RING}" fill="none" stroke="{colour}"/>'
            marks.append(f'<path class="alone" d="{rings}" fill="none" stroke="{colour}"/>')
        return "".join(marks)

    def bars(self, points: Points, sizes: Sequence[float], name: str) -> str:
        ends = self._places((x, y + d) for (x, y), s in zip(points, sizes) for d in (-s, s))
        self.legend[name] = f'<path d="M4,-6v12" stroke="{BLUE}"/>'
        path = "".join(f"M{low} {high}" for low, high in zip(ends[::2], ends[1::2]))
        return f'<path class="bars" d="{path}" stroke="{BLUE}"/>'

    def band(self, low: Points, high: Points, opacity: float, name: str) -> str:
        style = f'fill="{GREEN}" fill-opacity="{opacity}" stroke="{GREEN}" stroke-width="0.5"'
        self.legend[name] = f'<path d="M-9,-5h18v10h-18z" {style}/>'
        outline = self._places(low) + self._places(high)[::-1]
        return f'<path class="band" d="M{" ".join(outline)}z" {style}/>'

    def svg(self, *marks: str) -> str:
        parts = [f'<rect width="{WIDTH}" height="{HEIGHT}" fill="#fff"/>']
        parts.append(_text(WIDTH / 2, 19, self.title, 'font-weight="bold"'))
        for value, label in self.x.ticks.items():
            x = LEFT + WIDE * self.x.share(value)
            parts.append(f'<path d="M{x:.1f},{TOP}v{TALL + 4}" stroke="#e4e4e4"/>')
            parts.append(_text(x, TOP + TALL + 17, label, 'font-size="11"'))
        for value, label in self.y.ticks.items():
            y = TOP + TALL * (1 - self.y.share(value))
            parts.append(f'<path d="M{LEFT - 4},{y:.1f}h{WIDE + 4}" stroke="#e4e4e4"/>')
            parts.append(_text(LEFT - 6, y + 4, label, 'font-size="11" text-anchor="end"'))
        parts.append(_text(LEFT + WIDE / 2, HEIGHT - 10, self.x.label, _size(self.x.label)))
        upright = 'transform="rotate(-90)" ' + _size(self.y.label)
        parts.append(_text(-TOP - TALL / 2, 14, self.y.label, upright))
        room = sum(36 + 6 * len(name) for name in self.legend if name)
        x, scale = 9, min(1, WIDTH / (room or 1))  # a long legend shrinks to fit
        place = f"translate({min(LEFT, WIDTH + 4 - room * scale):g},{TOP - 11}) scale({scale:.3g})"
        parts.append(f'<g class="legend" transform="{place}">')
        for name, symbol in self.legend.items():
            if name:
                parts.append(f'<g transform="translate({x},0)">{symbol}</g>')
                parts.append(_text(x + 13, 4, name, 'font-size="12" text-anchor="start"'))
                x += 36 + 6 * len(name)
        parts.append("</g>")
        area = f'x="{LEFT}" y="{TOP}" width="{WIDE}" height="{TALL}"'
        parts += [f'<rect {area} fill="none" stroke="#777"/>', f"<svg {area}>"]
        parts += [*marks, self.counts + "</svg>"]
        return _svg(WIDTH, HEIGHT, parts, f'role="img" aria-label="{escape(self.title)}"')


def _sizes(amounts: Sequence[float], largest: float) -> tuple[list[float], bool]:
    """Each dot's width, and whether its area goes with its amount.

    The largest grows, if it must, for the least to be seen. If that is not enough, the sizes are
    squeezed together.
    """
    lightest, span = min(amounts), math.log(max(amounts)) - math.log(min(amounts))
    power = min(0.5, math.log(WIDEST / NARROWEST) / (span or 1))
    least = max(NARROWEST, largest / math.exp(power * span))
    return [round(least * each**power / lightest**power, 1) for each in amounts], power == 0.5


def _counts(
    places: Sequence[str], counts: Sequence[float], sizes: Sequence[float], colour: str
) -> str:
    """The number of rows, written in each dot that has room for it."""
    style = 'class="count" y="3" font-size="9" fill="#fff"'
    style += f' stroke="{colour}" stroke-width="2.5" stroke-linejoin="round" paint-order="stroke"'
    return "".join(
        f'<text transform="translate({place})" {style}>{count}</text>'
        for place, count, size in zip(places, counts, sizes)
        if size >= ROOM_FOR_A_COUNT
    )


def _size(label: str) -> str:
    return "" if len(label) <= LONGEST else f'font-size="{13 * LONGEST / len(label):.1f}"'


def _text(x: float, y: float, text: str, style: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {style}>{escape(text)}</text>'


def _svg(width: int, height: int, parts: Sequence[str], extra: str = "") -> str:
    size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    font = f'font-family="sans-serif" font-size="13" text-anchor="middle" fill="{BLACK}"'
    start = f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font} {extra}>'
    return "\n".join([start, *parts, "</svg>"])


def panels(charts: Sequence[str]) -> str:
    """Charts two abreast, as one picture."""
    parts = [
        f'<g transform="translate({k % 2 * WIDTH},{k // 2 * HEIGHT})">{chart}</g>'
        for k, chart in enumerate(charts)
    ]
    return _svg(min(len(charts), 2) * WIDTH, (len(charts) + 1) // 2 * HEIGHT, parts)
